//! Rows of a table that no roll reaches.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Verb};
use sandtable_format::model::{Affected, Matchup};
use sandtable_format::wording::one_of;
use sandtable_rules::board::{Chart, Table};
use std::collections::HashSet;
use std::ops::RangeInclusive;

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&UNREACHABLE_ROW]);

pub(crate) const UNREACHABLE_ROW: Code = Code {
    name: "unreachable-row",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "No roll of a table's die comes to a row, even with every modifier.",
    matters: "Its results never happen. The die may be wrong, or a modifier forgotten.",
    cure: "Change the die, add the modifier, or delete the row.",
    rests_on: &[Part::Tables, Part::Rules, Part::Ground],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let charts = &scenario.charts;
    // The designer's own modifiers can add up to anything.
    if charts
        .iter()
        .any(|chart| chart.special.modifies(Affected::Roll))
    {
        return;
    }
    let mut by_table = IndexMap::<_, (&Table, HashSet<i32>)>::new();
    for chart in charts {
        for (table, matchups) in tables_in_use(chart) {
            let (_, reached) = by_table.entry(&table.id).or_insert((table, HashSet::new()));
            let totals = table.printed.die.unwrap_or_default().totals();
            let modifiers = modifier_range(chart, matchups);
            for roll in totals.start() + modifiers.start()..=totals.end() + modifiers.end() {
                if let Some((row, _)) = table.row(roll) {
                    reached.insert(row);
                }
            }
        }
    }
    for (table, reached) in by_table.into_values() {
        check_rows(table, &reached, report);
    }
}

/// The combat table and the fire table, each with the matchups of its rule.
fn tables_in_use(chart: &Chart) -> Vec<(&Table, &[Matchup])> {
    let mut tables = Vec::new();
    if let Some(table) = &chart.melee_table
        && let Some(rule) = &chart.rules.combat
    {
        tables.push((table.as_ref(), &rule.matchups[..]));
    }
    if let Some(table) = &chart.fire_table
        && let Some(rule) = &chart.rules.fire
    {
        tables.push((table.as_ref(), &rule.matchups[..]));
    }
    tables
}

fn check_rows(table: &Table, reached: &HashSet<i32>, report: &mut Report) {
    let mut beyond = Vec::new();
    for heading in table.printed.rows.keys() {
        if let Ok(roll) = heading.trim().parse()
            && !reached.contains(&roll)
        {
            beyond.push(heading.clone());
        }
    }
    let Some(first) = beyond.first() else {
        return;
    };
    let rows = Path::of(["tables", table.id.as_str(), "rows"]);
    let die = table.printed.die.unwrap_or_default();
    let listed = one_of(&beyond[..beyond.len().min(12)]);
    let headline = format!(
        "In the table “{}”, no roll of a {die} reaches row {listed}, modifiers and all.",
        table.name
    );
    let advice = "Change the die, add a modifier, or delete the rows.";
    let removals = beyond.iter().map(|roll| (rows.key(roll), Verb::Remove));
    report
        .hint(&UNREACHABLE_ROW, rows.key(first), headline, advice)
        .propose(Fix::new("Delete those rows", removals));
}

/// Bounds that no attack's modifiers to the roll can pass: all that lower it, and all that raise
/// it.
fn modifier_range(chart: &Chart, matchups: &[Matchup]) -> RangeInclusive<i32> {
    // One terrain counts in an attack, while hexsides and matchups may all add up.
    let of_terrain = || chart.terrain_cover.iter().map(|cover| cover.die_modifier);
    let mut lowest = of_terrain().fold(0, i32::min);
    let mut highest = of_terrain().fold(0, i32::max);
    let of_hexsides = chart.hexside_cover.iter().map(|cover| cover.die_modifier);
    let of_matchups = matchups.iter().map(|matchup| matchup.die_modifier);
    for amount in of_hexsides.chain(of_matchups) {
        lowest += amount.min(0);
        highest += amount.max(0);
    }
    lowest..=highest
}
