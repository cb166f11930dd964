//! Telling the rows of units from the titles, totals and remarks among them.

use super::super::cells::{self, quoted};
use super::super::table::Row;
use super::super::{Attribute, Column, column_letters};
use super::reader::Reader;
use sandtable_format::pattern;

/// Rows left out past this many are only counted.
const MAX_NOTED_ROWS: usize = 20;

/// Remarks on the cells of one column past this many are only counted.
const MAX_NOTED_CELLS: usize = 5;

impl<'a> Reader<'a> {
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

    pub(super) fn screen_rows(&mut self) -> Vec<&'a Row> {
        let length = self
            .rows_of_headings()
            .filter_map(|headings| headings.length)
            .max();
        let mut units = Vec::new();
        let mut others = Vec::new();
        for row in self.mapping.body(self.table) {
            match length {
                _ if self.is_headings(row) => {}
                _ if self.is_remark(row) => others.push(row),
                Some(length) if row.cells.len() > length => self.fault(Some(row.number), Some(length), || {
                    "The row has more cells than there are headings. A name or a number with a comma needs quotes."
                        .into()
                }),
                _ => units.push(row),
            }
        }
        self.plan
            .notes
            .extend(others.iter().take(MAX_NOTED_ROWS).map(|row| {
                let first = row.filled().next().map_or("", |(_, text)| text);
                format!(
                    "Left out: row {}, {}, which is no unit.",
                    row.number,
                    quoted(first)
                )
            }));
        if others.len() > MAX_NOTED_ROWS {
            self.plan.notes.push(format!(
                "Left out: {} more such rows.",
                others.len() - MAX_NOTED_ROWS
            ));
        }
        if units.is_empty() && self.plan.faults.is_empty() {
            self.plan
                .notes
                .push("There are no units under the headings.".into());
        }
        units
    }

    fn rows_of_headings(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        let table = self.table;
        let numbers = self
            .mapping
            .heading_rows
            .into_iter()
            .flat_map(|rows| rows.upper.into_iter().chain([rows.lower]));
        numbers.filter_map(move |number| table.row(number))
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
        let mapped = || {
            self.mapping
                .columns
                .iter()
                .enumerate()
                .filter(|(_, column)| column.is_some())
        };
        let filled: Vec<_> = row
            .filled()
            .filter(|&(index, _)| self.column(index).is_some())
            .collect();
        let is_sum = |text: &str| {
            pattern!(r"(?i)^((grand|sub)[ -]?)?(totals?|sum)\b|\btotals?:?$").is_match(text)
        };
        let says = |attribute| {
            filled
                .iter()
                .any(|&(index, _)| self.mapping.index_of(attribute) == Some(index))
        };
        match filled[..] {
            [] => true,
            [(index, _)]
                if mapped().any(|(other, _)| other > index && row.cell(other).continues_merge) =>
            {
                true
            }
            [(index, text)]
                if mapped().count() > 2
                    && mapped().next().is_some_and(|(first, _)| first == index) =>
            {
                !(self.column(index) == Some(Attribute::Id.into())
                    && self.game.units.contains_key(text))
            }
            _ => {
                let is_whole = [Attribute::Formation, Attribute::Type]
                    .into_iter()
                    .all(says);
                let is_known = says(Attribute::Id) && says(Attribute::Name);
                !is_whole && !is_known && row.filled().next().is_some_and(|(_, text)| is_sum(text))
            }
        }
    }
}
