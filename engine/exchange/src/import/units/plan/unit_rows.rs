//! Telling the rows of units from the titles, totals and remarks among them.

use super::super::cells::{self, quoted};
use super::super::table::Row;
use super::super::{Attribute, Column, column_letters};
use super::reader::Planner;
use sandtable_format::pattern;

/// Rows left out past this many are only counted.
const MAX_NOTED_ROWS: usize = 20;

/// Remarks on the cells of one column past this many are only counted.
const MAX_NOTED_CELLS: usize = 5;

impl<'a> Planner<'a> {
    /// False if the columns are such that no row can be read.
    pub(super) fn screen_columns(&mut self) -> bool {
        let table = self.table;
        let mapping = self.mapping;
        if let Some(excess) = table.excess() {
            let name = quoted(table.name.as_deref().unwrap_or_default());
            self.fault(None, None, || {
                format!("The sheet {name} cannot be read: {excess}.")
            });
            return false;
        }
        if !mapping.names_units() {
            self.fault(None, None, || {
                "No column is headed Id or Name, so the units cannot be told apart.".into()
            });
            return false;
        }
        for (index, &column) in mapping.columns.iter().enumerate() {
            if let Some(column) = column
                && let Some(first) = mapping.index_of(column)
                && first < index
            {
                self.fault(mapping.heading_row(), Some(index), || {
                    let letters = column_letters(first);
                    format!(
                        "Column {letters} is {} too. Rename one, or leave it out.",
                        column.heading()
                    )
                });
            }
        }
        self.plan
            .notes
            .extend(mapping.notes_of_columns_left_out(table));
        self.plan.faults.is_empty()
    }

    /// Notes the cells that are read, but perhaps not as the designer expects.
    pub(super) fn note_remarks(&mut self, rows: &[&Row]) {
        for (index, column) in self.mapping.columns.iter().enumerate() {
            let Some(column) = column else { continue };
            let place = self.mapping.describe(index);
            let remark = |row: &&Row| {
                Some((
                    row.number,
                    cells::remark(column.attribute, row.cell(index))?,
                ))
            };
            let mut remarks = rows.iter().filter_map(remark);
            for (row, remark) in remarks.by_ref().take(MAX_NOTED_CELLS) {
                self.plan
                    .notes
                    .push(format!("In row {row}, {place}: {remark}"));
            }
            let more = remarks.count();
            if more > 0 {
                self.plan
                    .notes
                    .push(format!("And {more} more like that in {place}."));
            }
        }
    }

    /// A row may be hidden because its unit was cut, or only because the sheet is filtered.
    pub(super) fn note_hidden_rows(&mut self, rows: &[&Row]) {
        let is_hidden = |number: &usize| self.table.hidden_rows.binary_search(number).is_ok();
        let hidden: Vec<_> = rows
            .iter()
            .map(|row| row.number)
            .filter(is_hidden)
            .collect();
        let note = match hidden[..] {
            [] => return,
            [only] => format!("Row {only} is hidden in the sheet, and is read like the others."),
            [first, ..] => format!(
                "{} rows are hidden in the sheet, and are read like the others. The first is row {first}.",
                hidden.len()
            ),
        };
        self.plan.notes.push(note);
    }

    /// The rows that are units. The others are noted, or are faults.
    pub(super) fn screen_rows(&mut self) -> Vec<&'a Row> {
        let length = self
            .rows_of_headings()
            .filter_map(|headings| headings.length)
            .max();
        let mut units = Vec::new();
        let mut others = Vec::new();
        for row in self.mapping.body(self.table) {
            if self.is_headings(row) {
                continue;
            }
            if self.is_remark(row) {
                others.push(row);
            } else if length.is_some_and(|length| row.cells.len() > length) {
                let problem = "The row has more cells than there are headings. A name or a number with a comma needs quotes.";
                self.fault(Some(row.number), length, || problem.into());
            } else {
                units.push(row);
            }
        }
        self.note_rows_left_out(&others);
        if units.is_empty() && self.plan.faults.is_empty() {
            self.plan
                .notes
                .push("There are no units under the headings.".into());
        }
        units
    }

    fn note_rows_left_out(&mut self, rows: &[&Row]) {
        let notes = &mut self.plan.notes;
        for row in rows.iter().take(MAX_NOTED_ROWS) {
            let first = quoted(row.filled().next().map_or("", |(_, text)| text));
            notes.push(format!(
                "Left out: row {}, {first}, which is no unit.",
                row.number
            ));
        }
        if rows.len() > MAX_NOTED_ROWS {
            let more = rows.len() - MAX_NOTED_ROWS;
            notes.push(format!("Left out: {more} more such rows."));
        }
    }

    fn rows_of_headings(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        let table = self.table;
        let headings = self.mapping.heading_rows.into_iter();
        headings.flat_map(move |rows| rows.rows_in(table))
    }

    /// The headings again, as at the top of each printed page.
    fn is_headings(&self, row: &Row) -> bool {
        let mut cells = row
            .filled()
            .filter(|&(index, _)| self.column(index).is_some())
            .peekable();
        cells.peek().is_some()
            && row.filled().count() > 1
            && cells.all(|(index, text)| {
                self.rows_of_headings()
                    .any(|headings| text.eq_ignore_ascii_case(&headings.cell(index).text))
                    || Column::named(text) == self.column(index)
            })
    }

    /// A subtitle, a footnote or a line of sums.
    fn is_remark(&self, row: &Row) -> bool {
        let filled: Vec<_> = row
            .filled()
            .filter(|&(index, _)| self.column(index).is_some())
            .collect();
        if filled.is_empty() {
            return true;
        }
        if let [(index, text)] = filled[..] {
            let all = 0..self.mapping.columns.len();
            let mapped: Vec<_> = all.filter(|&it| self.column(it).is_some()).collect();
            let is_merged_across = mapped
                .iter()
                .any(|&other| other > index && row.cell(other).continues_merge);
            if is_merged_across {
                return true;
            }
            if mapped.len() > 2 && mapped[0] == index {
                let is_id = self.column(index) == Some(Attribute::Id.into());
                return !(is_id && self.game.units.contains_key(text));
            }
        }
        let says = |attribute| {
            let column = self.mapping.index_of(attribute);
            filled.iter().any(|&(index, _)| column == Some(index))
        };
        let is_whole = says(Attribute::Formation) && says(Attribute::Type);
        let is_known = says(Attribute::Id) && says(Attribute::Name);
        !is_whole
            && !is_known
            && row
                .filled()
                .next()
                .is_some_and(|(_, text)| heads_sums(text))
    }
}

/// “Total”, “Subtotal” or “Corps totals:”.
fn heads_sums(text: &str) -> bool {
    pattern!(r"(?i)^((grand|sub)[ -]?)?(totals?|sum)\b|\btotals?:?$").is_match(text)
}
