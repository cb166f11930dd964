//! Results tables that could not be read for every attack and every roll.

use crate::machinery::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Heading, Kind, ResultsTable, TableKind};
use sandtable_format::wording::one_of;
use std::collections::HashSet;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&TABLE_GAP, &BAD_COLUMN, &BAD_ROW, &COLUMNS_OUT_OF_ORDER],
)
.also_under_conditions();

pub(crate) const TABLE_GAP: Code = Code {
    name: "table-gap",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A table lacks its columns, a row for some roll, or a cell.",
    matters: "An attack could come to a result that is not written.",
    cure: "Fill the gap, with “-” for no effect, or change the die.",
    rests_on: &[],
};

pub(crate) const BAD_COLUMN: Code = Code {
    name: "bad-column",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A column's heading is not odds, or not a number, as the kind of table needs.",
    matters: "No attack can be matched to the column.",
    cure: "Write odds such as 3:2, or the column's lowest number.",
    rests_on: &[],
};

pub(crate) const BAD_ROW: Code = Code {
    name: "bad-row",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A row is not headed by a whole number, or two rows have the same one.",
    matters: "No roll can be matched to the row.",
    cure: "Head each row with a roll of its own.",
    rests_on: &[],
};

pub(crate) const COLUMNS_OUT_OF_ORDER: Code = Code {
    name: "columns-out-of-order",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A table's headings do not rise from left to right. Its results may be in any order.",
    matters: "An attack uses the highest heading that it reaches, and shifts count along the \
        columns.",
    cure: "Put the headings, or the whole columns, in order.",
    rests_on: &[],
};

/// A results table that is being checked.
struct TableCheck<'a> {
    in_force: &'a InForce,
    table: &'a ResultsTable,
    /// It is named as within a sentence: the table “Combat”.
    name: String,
    path: Path,
}

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, table) in game.tables.iter() {
        let check = TableCheck {
            in_force,
            table,
            name: format!("the table “{}”", game.name_of(Kind::Table, id)),
            path: Path::of(["tables", id.as_str()]),
        };
        if let Some(kind) = table.kind {
            check.check_headings(kind, report);
        }
        check.check_rows(report);
    }
}

impl TableCheck<'_> {
    fn columns_path(&self) -> Path {
        self.path.key("columns")
    }

    fn rows_path(&self) -> Path {
        self.path.key("rows")
    }

    fn check_headings(&self, kind: TableKind, report: &mut Report) {
        let Self { table, name, .. } = self;
        if table.columns.is_empty() {
            let headline = format!("{name} has no columns.");
            let advice = "Give it at least one.";
            report.error(&TABLE_GAP, self.columns_path(), headline, advice);
        }
        let mut previous: Option<(Heading, &str)> = None;
        for (index, text) in table.columns.iter().enumerate() {
            let path = self.columns_path().member(index);
            let Some(heading) = Heading::parse(text, kind) else {
                let headline = format!(
                    "{name} has a column headed “{text}”, \
                     which is no heading for its kind of table."
                );
                let advice = match kind {
                    TableKind::Odds => "Write odds, such as 3:2.",
                    _ => "Write the column's lowest number.",
                };
                report.error(&BAD_COLUMN, path, headline, advice);
                continue;
            };
            if let Some((earlier, earlier_text)) = previous
                && heading.is_reached_by(earlier.above, earlier.below)
            {
                let headline = format!("In {name}, column {text} comes after {earlier_text}.");
                let advice = "Headings must rise from left to right.";
                report
                    .error(&COLUMNS_OUT_OF_ORDER, path, headline, advice)
                    .propose_all(self.sortings(kind));
                // One heading out of place puts several pairs out of order.
                return;
            }
            previous = Some((heading, text));
        }
    }

    /// Either only the headings have changed places, or whole columns have.
    fn sortings(&self, kind: TableKind) -> Vec<Fix> {
        let table = self.table;
        let headings: Option<Vec<_>> = table
            .columns
            .iter()
            .map(|text| Heading::parse(text, kind))
            .collect();
        let Some(headings) = headings else {
            return Vec::new();
        };
        let mut order: Vec<_> = (0..headings.len()).collect();
        let value = |index: usize| headings[index].above as f64 / headings[index].below as f64;
        order.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        let sorted = |cells: &[String]| {
            let cells = order.iter().filter_map(|&index| cells.get(index).cloned());
            Verb::To(Value::list(cells))
        };

        let mut changes = vec![(self.columns_path(), sorted(&table.columns))];
        let of_headings = Fix::new("Sort the headings, and leave the cells", changes.clone());
        for (roll, cells) in &table.rows {
            changes.push((self.rows_path().key(roll), sorted(cells)));
        }
        let of_columns = Fix::new("Sort the columns, cells and all", changes);
        vec![of_headings, of_columns]
    }

    fn check_rows(&self, report: &mut Report) {
        let Self { table, name, .. } = self;
        let columns = table.columns.len();
        let mut can_judge_cells = columns > 0;
        // If all rows agree with each other, it is the headings that are wrong.
        if columns > 0
            && let Some(length) = self.common_row_length()
            && length != columns
        {
            let headline =
                format!("{name} has {columns} headings, but {length} cells in every row.");
            let advice = "Give it one heading for each column.";
            report.error(&TABLE_GAP, self.columns_path(), headline, advice);
            can_judge_cells = false;
        }

        let missing = self.missing_rolls();
        let mut rolls_seen = HashSet::new();
        let mut has_bad_row = false;
        for (roll, cells) in &table.rows {
            let is_roll_of_its_own = match roll.trim().parse::<i32>() {
                Ok(number) => number.unsigned_abs() <= 9999 && rolls_seen.insert(number),
                Err(_) => false,
            };
            if !is_roll_of_its_own {
                self.report_bad_row(roll, &missing, report);
                has_bad_row = true;
            } else if can_judge_cells {
                self.check_cells(roll, cells, report);
            }
        }

        // A row with a bad heading may well be the one that is missing.
        if !missing.is_empty() && !has_bad_row {
            let rolls = one_of(&missing[..missing.len().min(12)]);
            let headline = format!("{name} has no row for a roll of {rolls}.");
            let advice = "Add the row, with “-” for no effect, or change the table's die.";
            report
                .error(&TABLE_GAP, self.rows_path(), headline, advice)
                .propose(self.add_blank_rows(&missing));
        }
    }

    /// How many cells each row has, if there are several rows and they agree.
    fn common_row_length(&self) -> Option<usize> {
        let rows = &self.table.rows;
        let length = rows.values().next()?.len();
        if rows.len() > 1 && rows.values().all(|cells| cells.len() == length) {
            Some(length)
        } else {
            None
        }
    }

    /// The first 200 rolls that have no row, from the lowest row or roll of the die to the highest.
    fn missing_rolls(&self) -> Vec<String> {
        let totals = self.table.die.unwrap_or_default().totals();
        let rows = self.table.rows_by_roll();
        let lowest = rows.keys().copied().fold(*totals.start(), i32::min);
        let highest = rows.keys().copied().fold(*totals.end(), i32::max);
        (lowest..=highest)
            .filter(|roll| !rows.contains_key(roll))
            .take(200)
            .map(|roll| roll.to_string())
            .collect()
    }

    fn report_bad_row(&self, roll: &str, missing: &[String], report: &mut Report) {
        let name = &self.name;
        let path = self.rows_path().key(roll);
        let headline = format!("{name} has a row headed “{roll}”, which is not a roll of its own.");
        let advice = "Head each row with a different whole number.";
        let finding = report.error(&BAD_ROW, path.clone(), headline, advice);
        if let Some(meant) = missing.first()
            && let Some(fix) = Fix::rekey(&self.in_force.reading.document, &path, meant)
        {
            finding.propose(fix);
        }
    }

    fn check_cells(&self, roll: &str, cells: &[String], report: &mut Report) {
        let Self { table, name, .. } = self;
        let columns = table.columns.len();
        let row = self.rows_path().key(roll);
        let finding = if cells.len() != columns {
            let headline = format!(
                "In {name}, row {roll} has {} cells for {columns} columns.",
                cells.len()
            );
            let advice = "Give it one cell for each column, with “-” for no effect.";
            report.error(&TABLE_GAP, row.clone(), headline, advice)
        } else if let Some(index) = cells.iter().position(|cell| cell.trim().is_empty()) {
            let heading = &table.columns[index];
            let headline = format!("In {name}, row {roll} has nothing under {heading}.");
            let advice = "Write a result, or “-” for no effect.";
            report.error(&TABLE_GAP, row.member(index), headline, advice)
        } else {
            return;
        };
        let title = if cells.len() > columns {
            "Drop the cells at its end"
        } else {
            "Fill the gaps with “-”"
        };
        finding.propose(Fix::set(title, row, fitted_row(cells, columns)));
    }

    fn add_blank_rows(&self, rolls: &[String]) -> Fix {
        let title = match rolls.len() {
            1 => "Add the row, with no effects",
            _ => "Add the rows, with no effects",
        };
        let path = self.rows_path();
        let blank = fitted_row(&[], self.table.columns.len());
        let written = self.in_force.printed.get(&path);
        // Each goes in its place, unless a layer has a hand in the table.
        if written == self.in_force.reading.document.get(&path)
            && let Some(rows) = written.and_then(Value::as_table)
        {
            let mut rows = rows.clone();
            for roll in rolls {
                rows.insert(roll.as_str().into(), blank.clone());
            }
            rows.sort_by_cached_key(|roll, _| roll.trim().parse().unwrap_or(i32::MAX));
            return Fix::set(title, path, Value::table(rows));
        }
        let additions = rolls
            .iter()
            .map(|roll| (path.key(roll), Verb::To(blank.clone())));
        Fix::new(title, additions)
    }
}

/// A row with one cell for each column, and “-” where it had none.
fn fitted_row(cells: &[String], columns: usize) -> Value {
    Value::list(
        (0..columns).map(|index| match cells.get(index).map(|cell| cell.trim()) {
            None | Some("") => "-",
            Some(cell) => cell,
        }),
    )
}
