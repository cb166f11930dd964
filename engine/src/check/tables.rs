//! Results tables that could not be read for every attack and every roll.

use super::Report;
use crate::board::in_words;
use crate::document::Path;
use crate::layers::InForce;
use crate::model::{Heading, Kind, ResultsTable, TableKind};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, table) in game.tables.iter() {
        let (name, path) =
            (format!("the table “{}”", game.name_of(Kind::Table, id)), Path::of(["tables", id.as_str()]));
        columns(table, &name, &path.key("columns"), report);
        rows(table, &name, &path.key("rows"), report);
    }
}

fn columns(table: &ResultsTable, name: &str, path: &Path, report: &mut Report) {
    let Some(kind) = table.kind else { return };
    if table.columns.is_empty() {
        report.error("table-gap", path.clone(), format!("{name} has no columns."), "Give it at least one.");
    }
    let mut before: Option<(Heading, &str)> = None;
    for (index, text) in table.columns.iter().enumerate() {
        let Some(heading) = Heading::parse(text, kind) else {
            let advice =
                if kind == TableKind::Odds { "Write odds, such as 3:2." } else { "Write the column's lowest number." };
            report.error(
                "bad-column",
                path.member(index),
                format!("{name} has a column headed “{text}”, which is no heading for its kind of table."),
                advice,
            );
            continue;
        };
        if let Some((_, earlier)) = before.filter(|(earlier, _)| heading.is_reached_by(earlier.above, earlier.below)) {
            let headline = format!("In {name}, column {text} comes after {earlier}.");
            report.error(
                "columns-out-of-order",
                path.member(index),
                headline,
                "Headings must rise from left to right.",
            );
        }
        before = Some((heading, text));
    }
}

fn rows(table: &ResultsTable, name: &str, path: &Path, report: &mut Report) {
    let (die, rows) = (table.die.unwrap_or_default(), table.rows_by_roll());
    let ends = || rows.keys().copied().chain([*die.totals().start(), *die.totals().end()]);
    let rolls = ends().min().unwrap_or(0)..=ends().max().unwrap_or(0);
    let missing: Vec<_> = rolls.filter(|roll| !rows.contains_key(roll)).take(12).map(|roll| roll.to_string()).collect();
    if !missing.is_empty() {
        let headline = format!("{name} has no row for a roll of {}.", in_words(&missing, "or"));
        report.error(
            "table-gap",
            path.clone(),
            headline,
            "Add the row, with “-” for no effect, or change the table's die.",
        );
    }
    let mut seen = std::collections::HashSet::new();
    for (roll, cells) in &table.rows {
        let (columns, path) = (table.columns.len(), path.key(roll));
        if !roll.trim().parse::<i32>().is_ok_and(|roll| roll.unsigned_abs() <= 9999 && seen.insert(roll)) {
            let headline = format!("{name} has a row headed “{roll}”, which is not a roll of its own.");
            report.error("bad-row", path, headline, "Head each row with a different whole number.");
        } else if cells.len() != columns && columns > 0 {
            let headline = format!("In {name}, row {roll} has {} cells for {columns} columns.", cells.len());
            report.error("table-gap", path, headline, "Give it one cell for each column, with “-” for no effect.");
        } else if let Some(index) = cells.iter().position(|cell| cell.trim().is_empty()).filter(|_| columns > 0) {
            let headline = format!("In {name}, row {roll} has nothing under {}.", table.columns[index]);
            report.error("table-gap", path.member(index), headline, "Write a result, or “-” for no effect.");
        }
    }
}
