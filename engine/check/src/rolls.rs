//! Rows of a table that no roll reaches.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Verb};
use sandtable_format::model::Matchup;
use sandtable_format::wording::one_of;
use sandtable_rules::board::{Chart, Table};
use std::collections::HashSet;

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&UNREACHABLE_ROW]);

pub(super) const UNREACHABLE_ROW: Code = Code {
    name: "unreachable-row",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "No roll of a table's die comes to a row, even with every modifier.",
    matters: "Its results never happen. The die may be wrong, or a modifier forgotten.",
    cure: "Change the die, add the modifier, or delete the row.",
    rests_on: &[Part::Tables, Part::Rules, Part::Ground],
};

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let mut charts: Vec<_> = (1..=board.turns).map(|turn| board.chart(turn)).collect();
    charts.dedup_by(|a, b| std::ptr::eq(*a, *b));
    let mut reached = IndexMap::<_, (&Table, HashSet<i32>)>::new();
    for chart in charts {
        let melee = chart
            .melee_table
            .as_ref()
            .zip(chart.rules.combat.as_ref().map(|rule| &rule.matchups));
        let fire = chart
            .fire_table
            .as_ref()
            .zip(chart.rules.fire.as_ref().map(|rule| &rule.matchups));
        for (table, matchups) in melee.into_iter().chain(fire) {
            let totals = table.printed.die.unwrap_or_default().totals();
            let (down, up) = widest_modifiers(chart, matchups);
            let rows = (totals.start() + down..=totals.end() + up)
                .filter_map(|roll| Some(table.row(roll)?.0));
            reached
                .entry(&table.id)
                .or_insert((table, HashSet::new()))
                .1
                .extend(rows);
        }
    }
    for (table, reached) in reached.into_values() {
        let is_beyond = |roll: &&String| {
            roll.trim()
                .parse()
                .is_ok_and(|roll| !reached.contains(&roll))
        };
        let beyond: Vec<_> = table
            .printed
            .rows
            .keys()
            .filter(is_beyond)
            .cloned()
            .collect();
        let Some(first) = beyond.first() else {
            continue;
        };
        let rows = Path::of(["tables", table.id.as_str(), "rows"]);
        let die = table.printed.die.unwrap_or_default();
        let listed = one_of(&beyond[..beyond.len().min(12)]);
        let headline = format!(
            "In the table “{}”, no roll of a {die} reaches row {listed}, modifiers and all.",
            table.name
        );
        report
            .hint(
                &UNREACHABLE_ROW,
                rows.key(first),
                headline,
                "Change the die, add a modifier, or delete the rows.",
            )
            .fix([Fix::new(
                "Delete those rows",
                beyond.iter().map(|roll| (rows.key(roll), Verb::Remove)),
            )]);
    }
}

/// Bounds that no attack's modifiers to the roll can pass: all that lower it, and all that raise it.
fn widest_modifiers(chart: &Chart, matchups: &[Matchup]) -> (i32, i32) {
    let terrain = || chart.terrain_cover.iter().map(|cover| cover.die_modifier);
    let others = chart
        .hexside_cover
        .iter()
        .map(|cover| cover.die_modifier)
        .chain(matchups.iter().map(|it| it.die_modifier));
    let start = (terrain().fold(0, i32::min), terrain().fold(0, i32::max));
    others.fold(start, |(down, up), amount| {
        (down + amount.min(0), up + amount.max(0))
    })
}
