//! Telling the rows of units from the titles, totals and remarks among them.

use super::super::cells::quoted;
use super::super::table::Row;
use super::super::{Attribute, Column, column_letters};
use super::reader::Reader;

/// Rows left out past this many are only counted.
const MAX_NOTED_ROWS: usize = 20;

impl<'a> Reader<'a> {
    /// False if the columns are such that no row can be read.
    pub(super) fn screen_columns(&mut self) -> bool {
        let (table, mapping) = (self.table, self.mapping);
        if !mapping.names_units() {
            self.fault(None, None, || "No column is headed Id or Name, so the units cannot be told apart.".into());
            return false;
        }
        for (index, column) in mapping.columns.iter().enumerate() {
            match column.and_then(|column| Some((column, mapping.index_of(column)?))) {
                Some((column, first)) if first < index => self.fault(mapping.heading_row, Some(index), || {
                    format!(
                        "Column {} is {} too. Rename one, or leave it out.",
                        column_letters(first),
                        column.heading()
                    )
                }),
                None if mapping.values(table, index).next().is_some() => {
                    self.plan.notes.push(format!("Left out: {}.", mapping.describe(table, index)))
                }
                _ => {}
            }
        }
        self.plan.faults.is_empty()
    }

    pub(super) fn screen_rows(&mut self) -> Vec<&'a Row> {
        let headings = self.mapping.heading_row.and_then(|number| self.table.row(number));
        let (mut units, mut others) = (Vec::new(), Vec::new());
        for row in self.mapping.body(self.table) {
            match headings.and_then(|headings| headings.length) {
                _ if self.is_headings(row) => {}
                _ if self.is_remark(row) => others.push(row),
                Some(length) if row.cells.len() > length => self.fault(Some(row.number), Some(length), || {
                    "The row has more cells than there are headings. A name or a number with a comma needs quotes."
                        .into()
                }),
                _ => units.push(row),
            }
        }
        self.plan.notes.extend(others.iter().take(MAX_NOTED_ROWS).map(|row| {
            let first = row.filled().next().map_or("", |(_, text)| text);
            format!("Left out: row {}, {}, which is no unit.", row.number, quoted(first))
        }));
        if others.len() > MAX_NOTED_ROWS {
            self.plan.notes.push(format!("Left out: {} more such rows.", others.len() - MAX_NOTED_ROWS));
        }
        if units.is_empty() && self.plan.faults.is_empty() {
            self.plan.notes.push("There are no units under the headings.".into());
        }
        units
    }

    /// The headings again, as at the top of each printed page.
    fn is_headings(&self, row: &Row) -> bool {
        let mut cells = row.filled().filter(|&(index, _)| self.column(index).is_some()).peekable();
        cells.peek().is_some()
            && row.filled().count() > 1
            && cells.all(|(index, text)| {
                text.eq_ignore_ascii_case(self.mapping.heading(self.table, index))
                    || Column::named(text) == self.column(index)
            })
    }

    /// A subtitle, a footnote or a line of sums.
    fn is_remark(&self, row: &Row) -> bool {
        let mapped = || self.mapping.columns.iter().enumerate().filter(|(_, column)| column.is_some());
        let filled: Vec<_> = row.filled().filter(|&(index, _)| self.column(index).is_some()).collect();
        let is_sum = |text: &str| pattern!(r"(?i)^((grand|sub)[ -]?)?(totals?|sum)\b|\btotals?:?$").is_match(text);
        let says = |attribute| self.mapping.index_of(attribute).is_some_and(|index| !row.cell(index).is_empty());
        match filled[..] {
            [] => true,
            [(index, text)] if mapped().count() > 2 && mapped().next().is_some_and(|(first, _)| first == index) => {
                !(self.column(index) == Some(Attribute::Id.into()) && self.game.units.contains_key(text))
            }
            _ => {
                let is_whole = [Attribute::Formation, Attribute::Type].into_iter().all(says);
                let is_known = says(Attribute::Id) && says(Attribute::Name);
                !is_whole && !is_known && row.filled().next().is_some_and(|(_, text)| is_sum(text))
            }
        }
    }
}
