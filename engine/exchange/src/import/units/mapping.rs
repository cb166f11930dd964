//! What each column of a table is taken to be.

use super::table::{Row, Table};
use super::{Attribute, Column, HeadingRows, cells, column_letters};
use sandtable_format::model::SideId;
use sandtable_format::pattern;

/// How a table is to be read. It is guessed, and the designer may correct it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// Units are in the rows below these or, with none, in all.
    pub heading_rows: Option<HeadingRows>,
    /// For each column of the table, the words of all its rows of headings.
    pub headings: Vec<String>,
    /// For each column of the table; `None` leaves it out.
    pub columns: Vec<Option<Column>>,
    /// Whether formations and unit types that the game lacks are made. If not, they are faults.
    pub adds_missing: bool,
    /// The side of a new formation whose row names none.
    pub side: Option<SideId>,
}

impl Mapping {
    /// Finds the headings, and takes each column for what its heading says.
    pub fn guess(table: &Table) -> Self {
        Self::with_headings_in(table, HeadingRows::find(table))
    }

    /// The indices of the sheets that have headings for units, in order. Those that are past a limit come last.
    pub fn sheets_of_units(tables: &[Table]) -> Vec<usize> {
        let has_units =
            |mapping: Self| mapping.names_units() && mapping.columns.iter().flatten().count() > 1;
        let mut sheets: Vec<_> = (0..tables.len())
            .filter(|&index| has_units(Self::guess(&tables[index])))
            .collect();
        sheets.sort_by_key(|&index| tables[index].excess.is_some());
        sheets
    }

    /// The index of the first sheet of units or, failing that, of the one with the most known headings.
    pub fn likeliest_sheet(tables: &[Table]) -> usize {
        if let Some(&first) = Self::sheets_of_units(tables).first() {
            return first;
        }
        let likelihood = |&index: &usize| {
            let known = Self::guess(&tables[index]).columns.iter().flatten().count();
            (known, tables[index].excess.is_none())
        };
        (0..tables.len()).rev().max_by_key(likelihood).unwrap_or(0)
    }

    /// Takes each column for what it is called in these rows.
    pub fn with_headings_in(table: &Table, heading_rows: Option<HeadingRows>) -> Self {
        let Some(rows) = heading_rows else {
            return Self {
                columns: vec![None; table.width()],
                ..Self::default()
            };
        };
        let (headings, meanings): (_, Vec<_>) = rows
            .read(table)
            .into_iter()
            .map(|it| (it.text, it.meaning))
            .unzip();
        let mut mapping = Self {
            heading_rows,
            headings,
            ..Self::default()
        };
        for (index, meaning) in meanings.into_iter().enumerate() {
            let meaning =
                meaning.filter(|&meaning| mapping.objection(table, index, meaning).is_none());
            mapping.columns.push(meaning);
        }
        if mapping.index_of(Attribute::Formation).is_none()
            && let Some(index) = mapping.lowest_command()
        {
            mapping.columns[index] = Some(Attribute::Formation.into());
        }
        mapping
    }

    /// The column of the smallest command, in an order of battle that is headed by their sizes.
    fn lowest_command(&self) -> Option<usize> {
        for command in ["brigade", "bde", "division", "div", "corps"] {
            let is_its = |heading: &String| {
                let heading = heading.trim().trim_end_matches('.');
                heading.eq_ignore_ascii_case(command)
            };
            if let Some(index) = self.headings.iter().position(is_its) {
                return Some(index);
            }
        }
        None
    }

    /// Why a column is not what its heading says.
    fn objection(&self, table: &Table, index: usize, meaning: Column) -> Option<String> {
        if self
            .heading_rows
            .is_some_and(|rows| rows.is_merged_with_left(table, index))
        {
            return Some(
                "It shares its heading with the column before it, and needs one of its own.".into(),
            );
        }
        // Beside “Combat”, a column of “Strength” is something else, such as a count of men.
        if !meaning.is_called(self.heading(index))
            && let Some(better) = self
                .headings
                .iter()
                .position(|other| meaning.is_called(other))
        {
            return Some(format!(
                "Column {} is {} already.",
                column_letters(better),
                meaning.heading()
            ));
        }
        // A “Size” may as well be a count of men, and a “Symbol” some other program's.
        let wanted = match meaning.attribute {
            Attribute::Size => "size marks such as II, XX or battalion",
            Attribute::Look => "Sandtable's symbols, such as infantry",
            _ => return None,
        };
        let first = cells::quoted(self.values(table, index).next()?);
        if self
            .values(table, index)
            .any(|text| cells::read(meaning.attribute, text, None).is_ok())
        {
            return None;
        }
        Some(format!(
            "It holds values such as {first}, and not {wanted}."
        ))
    }

    /// For each column that is left out though it holds something, a note that names it and says why.
    pub(super) fn notes_of_columns_left_out(&self, table: &Table) -> Vec<String> {
        let headings = self
            .heading_rows
            .map(|rows| rows.read(table))
            .unwrap_or_default();
        let mut notes = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            if column.is_some() || self.values(table, index).next().is_none() {
                continue;
            }
            let reason = match headings.get(index).and_then(|heading| heading.meaning) {
                Some(meaning) => self
                    .objection(table, index, meaning)
                    .unwrap_or("You chose to leave it out.".into()),
                None if self.heading(index).is_empty() => "It has no heading.".into(),
                None => self.why_unknown(table, index).into(),
            };
            notes.push(format!("Left out: {}. {reason}", self.describe(index)));
        }
        notes
    }

    /// What is said of a column whose heading is not known.
    fn why_unknown(&self, table: &Table, index: usize) -> &'static str {
        let has_factors = |text: &str| pattern!(r"^\d{{1,2}}(?:-\d{{1,2}}){{1,3}}$").is_match(text);
        if self.values(table, index).any(has_factors) {
            "Games print their factors in different orders, so give each a column with its own \
             heading, such as Attack, Defence and Move."
        } else if pattern!(r"(?i)\b(?:hex|starts?|set[ -]?up)\b").is_match(self.heading(index)) {
            "An import sets no unit up. Paste the hexes into the Starts column in Forces."
        } else {
            "Its heading names nothing that an import gives a unit."
        }
    }

    /// The number of the row of headings or, of two, the lower.
    pub fn heading_row(&self) -> Option<usize> {
        self.heading_rows.map(|rows| rows.lower)
    }

    /// The words over a column, which may be none.
    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    /// “column C (Combat)”.
    pub fn describe(&self, column: usize) -> String {
        let letters = column_letters(column);
        match (self.heading(column), self.columns.get(column)) {
            ("", Some(Some(meaning))) => format!("column {letters} ({})", meaning.heading()),
            ("", _) => format!("column {letters}"),
            (heading, _) => format!("column {letters} ({heading})"),
        }
    }

    /// The cells of a column that hold anything, but for those that are merged with the column before.
    pub fn values<'a>(
        &self,
        table: &'a Table,
        column: usize,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = self.body(table).iter().map(move |row| row.cell(column));
        cells
            .filter(|cell| !cell.is_empty() && !cell.continues_merge)
            .map(|cell| &*cell.text)
    }

    /// The rows below the headings.
    pub(super) fn body<'a>(&self, table: &'a Table) -> &'a [Row] {
        let is_above = |row: &Row| Some(row.number) <= self.heading_row();
        &table.rows[table.rows.partition_point(is_above)..]
    }

    pub(super) fn index_of(&self, column: impl Into<Column>) -> Option<usize> {
        let column = Some(column.into());
        self.columns.iter().position(|other| *other == column)
    }

    pub(super) fn names_units(&self) -> bool {
        self.index_of(Attribute::Id)
            .or(self.index_of(Attribute::Name))
            .is_some()
    }
}
