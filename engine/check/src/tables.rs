//! Results tables that could not be read for every attack and every roll.

use super::{Chapter, Check, Code, Fix, Report, Run, Severity};
use sandtable_format::document::{Path, Value, Verb};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Heading, Kind, ResultsTable, TableKind};
use sandtable_format::wording::one_of;

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&TABLE_GAP, &BAD_COLUMN, &BAD_ROW, &COLUMNS_OUT_OF_ORDER],
)
.also_under_conditions();

pub(super) const TABLE_GAP: Code = Code {
    name: "table-gap",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A table lacks its columns, a row for some roll, or a cell.",
    matters: "An attack could come to a result that is not written.",
    cure: "Fill the gap, with “-” for no effect, or change the die.",
    rests_on: &[],
};

pub(super) const BAD_COLUMN: Code = Code {
    name: "bad-column",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A column's heading is not odds, or not a number, as the kind of table needs.",
    matters: "No attack can be matched to the column.",
    cure: "Write odds such as 3:2, or the column's lowest number.",
    rests_on: &[],
};

pub(super) const BAD_ROW: Code = Code {
    name: "bad-row",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A row is not headed by a whole number, or two rows have the same one.",
    matters: "No roll can be matched to the row.",
    cure: "Head each row with a roll of its own.",
    rests_on: &[],
};

pub(super) const COLUMNS_OUT_OF_ORDER: Code = Code {
    name: "columns-out-of-order",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A table's headings do not rise from left to right. Its results may be in any order.",
    matters: "An attack uses the highest heading that it reaches, and shifts count along the columns.",
    cure: "Put the headings, or the whole columns, in order.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for (id, table) in game.tables.iter() {
        let name = format!("the table “{}”", game.name_of(Kind::Table, id));
        let path = Path::of(["tables", id.as_str()]);
        columns(table, &name, &path.key("columns"), report);
        rows(in_force, table, &name, &path.key("rows"), report);
    }
}

fn columns(table: &ResultsTable, name: &str, path: &Path, report: &mut Report) {
    let Some(kind) = table.kind else { return };
    if table.columns.is_empty() {
        report.error(
            &TABLE_GAP,
            path.clone(),
            format!("{name} has no columns."),
            "Give it at least one.",
        );
    }
    let mut before: Option<(Heading, &str)> = None;
    for (index, text) in table.columns.iter().enumerate() {
        let Some(heading) = Heading::parse(text, kind) else {
            let advice = if kind == TableKind::Odds {
                "Write odds, such as 3:2."
            } else {
                "Write the column's lowest number."
            };
            report.error(
                &BAD_COLUMN,
                path.member(index),
                format!("{name} has a column headed “{text}”, which is no heading for its kind of table."),
                advice,
            );
            continue;
        };
        if let Some((_, earlier)) =
            before.filter(|(earlier, _)| heading.is_reached_by(earlier.above, earlier.below))
        {
            let headline = format!("In {name}, column {text} comes after {earlier}.");
            report
                .error(
                    &COLUMNS_OUT_OF_ORDER,
                    path.member(index),
                    headline,
                    "Headings must rise from left to right.",
                )
                .fix(sortings(table, kind, &path.parent()));
            // One heading out of place puts several pairs out of order.
            return;
        }
        before = Some((heading, text));
    }
}

/// Either whole columns have changed places, or only their headings.
fn sortings(table: &ResultsTable, kind: TableKind, path: &Path) -> Vec<Fix> {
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
        Verb::To(Value::list(
            order.iter().filter_map(|&index| cells.get(index).cloned()),
        ))
    };
    let heads = || [(path.key("columns"), sorted(&table.columns))];
    let cells = table
        .rows
        .iter()
        .map(|(roll, cells)| (path.key("rows").key(roll), sorted(cells)));
    vec![
        Fix::new("Sort the headings, and leave the cells", heads()),
        Fix::new(
            "Sort the columns, cells and all",
            heads().into_iter().chain(cells),
        ),
    ]
}

fn rows(in_force: &InForce, table: &ResultsTable, name: &str, path: &Path, report: &mut Report) {
    let die = table.die.unwrap_or_default();
    let rows = table.rows_by_roll();
    let ends = || {
        rows.keys()
            .copied()
            .chain([*die.totals().start(), *die.totals().end()])
    };
    let rolls = ends().min().unwrap_or(0)..=ends().max().unwrap_or(0);
    let missing: Vec<_> = rolls
        .filter(|roll| !rows.contains_key(roll))
        .take(200)
        .map(|roll| roll.to_string())
        .collect();
    let columns = table.columns.len();
    let mut seen = std::collections::HashSet::new();
    let common_length = table
        .rows
        .values()
        .next()
        .map(Vec::len)
        .filter(|&first| table.rows.values().all(|it| it.len() == first));
    let is_heading_at_fault =
        table.rows.len() > 1 && common_length.is_some_and(|length| length != columns);
    if let Some(length) = common_length.filter(|_| is_heading_at_fault && columns > 0) {
        let headline = format!("{name} has {columns} headings, but {length} cells in every row.");
        report.error(
            &TABLE_GAP,
            path.parent().key("columns"),
            headline,
            "Give it one heading for each column.",
        );
    }
    let mut has_bad_row = false;
    for (roll, cells) in &table.rows {
        let path = path.key(roll);
        let filled = || {
            let cell = |index| {
                cells
                    .get(index)
                    .map(|cell: &String| cell.trim())
                    .filter(|cell| !cell.is_empty())
            };
            Fix::set(
                "Fill the gaps with “-”",
                path.clone(),
                Value::list((0..columns).map(|it| cell(it).unwrap_or("-"))),
            )
        };
        if !roll
            .trim()
            .parse::<i32>()
            .is_ok_and(|roll| roll.unsigned_abs() <= 9999 && seen.insert(roll))
        {
            let headline =
                format!("{name} has a row headed “{roll}”, which is not a roll of its own.");
            let fix = missing
                .first()
                .and_then(|roll| Fix::rekey(&in_force.reading.document, &path, roll));
            report
                .error(
                    &BAD_ROW,
                    path,
                    headline,
                    "Head each row with a different whole number.",
                )
                .fix(fix);
            has_bad_row = true;
        } else if columns == 0 || is_heading_at_fault {
            continue;
        } else if cells.len() != columns {
            let headline = format!(
                "In {name}, row {roll} has {} cells for {columns} columns.",
                cells.len()
            );
            let fix = if cells.len() < columns {
                filled()
            } else {
                Fix {
                    title: "Drop the cells at its end".into(),
                    ..filled()
                }
            };
            report
                .error(
                    &TABLE_GAP,
                    path,
                    headline,
                    "Give it one cell for each column, with “-” for no effect.",
                )
                .fix([fix]);
        } else if let Some(index) = cells.iter().position(|cell| cell.trim().is_empty()) {
            let headline = format!(
                "In {name}, row {roll} has nothing under {}.",
                table.columns[index]
            );
            report
                .error(
                    &TABLE_GAP,
                    path.member(index),
                    headline,
                    "Write a result, or “-” for no effect.",
                )
                .fix([filled()]);
        }
    }
    if !missing.is_empty() && !has_bad_row {
        let headline = format!(
            "{name} has no row for a roll of {}.",
            one_of(&missing[..missing.len().min(12)])
        );
        let advice = "Add the row, with “-” for no effect, or change the table's die.";
        report
            .error(&TABLE_GAP, path.clone(), headline, advice)
            .fix([blank_rows(in_force, path, &missing, columns)]);
    }
}

fn blank_rows(in_force: &InForce, path: &Path, rolls: &[String], columns: usize) -> Fix {
    let title = if rolls.len() == 1 {
        "Add the row, with no effects"
    } else {
        "Add the rows, with no effects"
    };
    let blank = Value::list(vec!["-"; columns]);
    let rows = in_force.reading.document.get(path);
    // Each goes in its place, unless a layer has a hand in the table.
    match rows
        .filter(|_| in_force.printed.get(path) == rows)
        .and_then(Value::as_table)
    {
        Some(rows) => {
            let mut rows = rows.clone();
            rows.extend(
                rolls
                    .iter()
                    .map(|roll| (roll.as_str().into(), blank.clone())),
            );
            rows.sort_by_cached_key(|roll, _| roll.trim().parse().unwrap_or(i32::MAX));
            Fix::set(title, path.clone(), Value::table(rows))
        }
        None => Fix::new(
            title,
            rolls
                .iter()
                .map(|roll| (path.key(roll), Verb::To(blank.clone()))),
        ),
    }
}
