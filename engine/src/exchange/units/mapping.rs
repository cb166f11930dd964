//! Which row has the headings, and what each column is taken to be.

use super::table::{Row, Table};
use super::{Attribute, Column, cells, column_letters};
use crate::model::SideId;
use std::collections::HashSet;

/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 100;

/// How a table is to be read. It is guessed, and the designer may correct it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// The number of the row of headings. Units are in the rows below it or, with none, in all.
    pub heading_row: Option<usize>,
    /// For each column of the table; `None` leaves it out.
    pub columns: Vec<Option<Column>>,
    /// Whether formations and unit types that the game lacks are made. If not, they are faults.
    pub adds_missing: bool,
    /// The side of a new formation whose row names none.
    pub side: Option<SideId>,
}

/// How many different columns some cells are the headings of.
pub(super) fn headings_in<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells.filter_map(Column::named).collect::<HashSet<_>>().len()
}

/// The row most like headings, and how like them it is.
fn likeliest(table: &Table) -> Option<(usize, &Row)> {
    let rows = table.rows.iter().take(MAX_TITLE_ROWS).rev();
    let rated = rows.map(|row| (headings_in(row.filled().map(|(_, text)| text)), row));
    rated.max_by_key(|&(headings, row)| (headings, row.filled().count()))
}

impl Mapping {
    pub fn guess(table: &Table) -> Self {
        Self::with_headings_in(table, likeliest(table).map(|(_, row)| row.number))
    }

    /// The indices of the sheets that have headings for units, in order.
    pub fn sheets_of_units(tables: &[Table]) -> Vec<usize> {
        let has_units = |mapping: Self| mapping.names_units() && mapping.columns.iter().flatten().count() > 1;
        (0..tables.len()).filter(|&index| has_units(Self::guess(&tables[index]))).collect()
    }

    pub fn with_headings_in(table: &Table, heading_row: Option<usize>) -> Self {
        let mut mapping = Self { heading_row, ..Self::default() };
        let headings: Vec<_> = (0..table.width()).map(|index| mapping.heading(table, index)).collect();
        // Beside “Combat”, a column of “Strength” is something else, such as a count of men.
        let has_better = |column: Column, heading: &str| {
            !column.is_called(heading) && headings.iter().any(|other| column.is_called(other))
        };
        let meaning = |heading: &&str| Column::named(heading).filter(|&column| !has_better(column, heading));
        mapping.columns = headings.iter().map(meaning).collect();
        // A “Size” may as well be a count of men, and a “Symbol” some other program's.
        for attribute in [Attribute::Size, Attribute::Look] {
            let is_foreign = |&index: &usize| {
                let mut values = mapping.values(table, index).peekable();
                values.peek().is_some() && values.all(|text| cells::read(attribute, text, None).is_err())
            };
            if let Some(index) = mapping.index_of(attribute).filter(is_foreign) {
                mapping.columns[index] = None;
            }
        }
        mapping
    }

    pub fn heading<'a>(&self, table: &'a Table, column: usize) -> &'a str {
        self.heading_row.and_then(|number| table.row(number)).map_or("", |row| &row.cell(column).text)
    }

    /// “column C (Combat)”.
    pub fn describe(&self, table: &Table, column: usize) -> String {
        let letters = column_letters(column);
        match (self.heading(table, column), self.columns.get(column)) {
            ("", Some(Some(meaning))) => format!("column {letters} ({})", meaning.heading()),
            ("", _) => format!("column {letters}"),
            (heading, _) => format!("column {letters} ({heading})"),
        }
    }

    /// The cells of a column that hold anything.
    pub fn values<'a>(&self, table: &'a Table, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.body(table).iter().map(move |row| &*row.cell(column).text).filter(|text| !text.is_empty())
    }

    pub(super) fn body<'a>(&self, table: &'a Table) -> &'a [Row] {
        &table.rows[table.rows.partition_point(|row| Some(row.number) <= self.heading_row)..]
    }

    pub(super) fn index_of(&self, column: impl Into<Column>) -> Option<usize> {
        let column = Some(column.into());
        self.columns.iter().position(|other| *other == column)
    }

    pub(super) fn names_units(&self) -> bool {
        self.index_of(Attribute::Id).or(self.index_of(Attribute::Name)).is_some()
    }
}
