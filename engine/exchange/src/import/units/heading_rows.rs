//! Finding the one or two rows of headings in a table, and reading them.

use super::columns::step_headed;
use super::table::{Row, Table};
use super::{Attribute, Column};
use std::collections::HashSet;

/// How far down the headings are looked for.
const MAX_TITLE_ROWS: usize = 100;

/// The numbers of the rows that hold a table's headings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadingRows {
    /// A row of headings that each stand over several columns, such as Front and Back.
    pub upper: Option<usize>,
    pub lower: usize,
}

/// What stands over one column.
pub(super) struct ColumnHeading {
    pub text: String,
    pub meaning: Option<Column>,
}

/// How many different columns some cells are the headings of.
pub(super) fn headings_in<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    cells
        .filter_map(Column::named)
        .collect::<HashSet<_>>()
        .len()
}

impl HeadingRows {
    /// A row by itself.
    pub fn one(row: usize) -> Self {
        Self {
            upper: None,
            lower: row,
        }
    }

    /// The rows themselves, from the top.
    pub(super) fn rows_in(self, table: &Table) -> impl DoubleEndedIterator<Item = &Row> {
        let numbers = self.upper.into_iter().chain([self.lower]);
        numbers.filter_map(|number| table.row(number))
    }

    /// A row together with the last one above it that holds anything.
    pub fn two(table: &Table, lower: usize) -> Option<Self> {
        let upper = table
            .rows
            .iter()
            .take_while(|row| row.number < lower)
            .last()?;
        Some(Self {
            upper: Some(upper.number),
            lower,
        })
    }

    /// The row most like headings, with the row above or below it if that tells more of the columns.
    pub(super) fn find(table: &Table) -> Option<Self> {
        let known_in = |row: &Row| headings_in(row.filled().map(|(_, text)| text));
        let rows = table.rows.iter().take(MAX_TITLE_ROWS).enumerate().rev();
        let (index, likeliest) =
            rows.max_by_key(|(_, row)| (known_in(row), row.filled().count()))?;
        let mut best = Self::one(likeliest.number);
        let mut most_known = known_in(likeliest);
        for lower in index.max(1)..table.rows.len().min(index + 2) {
            let upper_row = &table.rows[lower - 1];
            let lower_row = &table.rows[lower];
            let pair = Self {
                upper: Some(upper_row.number),
                lower: lower_row.number,
            };
            let meanings: Vec<_> = pair
                .read(table)
                .into_iter()
                .map(|heading| heading.meaning)
                .collect();
            let known = meanings.iter().flatten().collect::<HashSet<_>>().len();
            let settles_a_tie = if lower == index {
                upper_row
                    .filled()
                    .any(|(_, text)| has_letters(text) && step_headed(text).is_some())
            } else {
                best.upper.is_none()
                    && !lower_row
                        .filled()
                        .any(|(_, text)| text.contains(char::is_numeric))
            };
            let tells_more = known > most_known || (known == most_known && settles_a_tie);
            if tells_more && has_no_unit_below(upper_row, &meanings) {
                best = pair;
                most_known = known;
            }
        }
        Some(best)
    }

    /// The heading of each column.
    pub(super) fn read(self, table: &Table) -> Vec<ColumnHeading> {
        let upper_row = self.upper.and_then(|number| table.row(number));
        let lower_row = table.row(self.lower);
        let has_merges =
            upper_row.is_some_and(|row| row.cells.iter().any(|cell| cell.continues_merge));
        let mut headings = Vec::new();
        let mut guessed = Vec::new();
        let mut group = "";
        for index in 0..table.width() {
            let upper = upper_row.map_or("", |row| &row.cell(index).text);
            let lower = lower_row.map_or("", |row| &row.cell(index).text);
            // A CSV file has blanks where a heading was merged over the columns to its right.
            let is_under_group = upper.is_empty() && !lower.is_empty() && !has_merges;
            if is_under_group && joint_meaning(group, lower).is_some() {
                guessed.push((index, lower));
                headings.push(ColumnHeading::of(group, lower));
                continue;
            }
            if !is_under_group {
                group = if lower.is_empty() { "" } else { upper };
            }
            headings.push(ColumnHeading::of(upper, lower));
        }
        // Blanks do not show where “Back” ends. A factor that is missing from the front is past that end.
        let known: HashSet<_> = headings
            .iter()
            .filter_map(|heading| heading.meaning)
            .collect();
        let has_front = known
            .iter()
            .any(|column| column.attribute.has_steps() && column.step == 1);
        for (index, lower) in guessed {
            let lacks_front =
                |column: Column| column.step > 1 && !known.contains(&column.attribute.into());
            if has_front && headings[index].meaning.is_some_and(lacks_front) {
                headings[index] = ColumnHeading::of("", lower);
            }
        }
        headings
    }

    /// Whether a column has no heading but one that is merged with that of the column before it.
    pub(super) fn is_merged_with_left(self, table: &Table, column: usize) -> bool {
        let lowest = self
            .rows_in(table)
            .map(|row| row.cell(column))
            .rfind(|cell| !cell.is_empty());
        lowest.is_some_and(|cell| cell.continues_merge)
    }
}

/// Under a heading such as Name, a row of headings has a blank or more of that heading, and a unit has its name.
fn has_no_unit_below(upper_row: &Row, meanings: &[Option<Column>]) -> bool {
    let names_units = |column: &Column| matches!(column.attribute, Attribute::Id | Attribute::Name);
    let has_lost_its_heading = |(index, text): (usize, &str)| {
        let is_of_words =
            Column::named(text).is_some_and(|column| !column.attribute.may_be_cleared());
        is_of_words && meanings[index].is_none() && !upper_row.cell(index + 1).continues_merge
    };
    meanings.iter().flatten().any(names_units) && !upper_row.filled().any(has_lost_its_heading)
}

impl ColumnHeading {
    fn of(upper: &str, lower: &str) -> Self {
        if upper.is_empty() || lower.is_empty() || upper == lower {
            let text = if lower.is_empty() { upper } else { lower };
            return Self {
                text: text.into(),
                meaning: Column::named(text),
            };
        }
        let text = format!("{upper} {lower}");
        if let Some(meaning) = joint_meaning(upper, lower) {
            return Self {
                text,
                meaning: Some(meaning),
            };
        }
        // “Reduced” under a heading that is not known is not the reduced combat factor.
        if let Some(meaning) = Column::named(lower)
            && step_headed(lower).is_none()
        {
            return Self {
                text: lower.into(),
                meaning: Some(meaning),
            };
        }
        let is_remark = lower.starts_with(['(', '[']) || lower.eq_ignore_ascii_case("hexes");
        Self {
            text,
            meaning: if is_remark {
                Column::named(upper)
            } else {
                None
            },
        }
    }
}

fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// What two headings mean together, as “Back” over “Move”, “Combat” over “Full” or “Unit” over “Type”.
fn joint_meaning(upper: &str, lower: &str) -> Option<Column> {
    // Numbers above the headings count the columns or add them up.
    if !has_letters(upper) {
        return None;
    }
    let at_step = |step: &str, factor: &str| {
        let step = step_headed(step)?;
        let attribute = Column::named(factor)
            .filter(|column| column.attribute.has_steps())?
            .attribute;
        Some(Column { attribute, step })
    };
    at_step(upper, lower)
        .or_else(|| at_step(lower, upper))
        .or_else(|| Column::spelt(&format!("{upper} {lower}")))
}
