//! A start that is legal, but may not be what was meant.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::hex::Hex;
use sandtable_format::model::paths;
use sandtable_rules::board::{Board, SideIx, UnitIx};
use std::collections::BTreeSet;

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[
        &NO_HOME,
        &STARTS_IN_ENEMY_ZONE,
        &STARTS_OUT_OF_SUPPLY,
        &ODD_COMMAND_POINTS,
    ],
);

pub(crate) const NO_HOME: Code = Code {
    name: "no-home",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "A side has no home, though its units can rout or be replaced.",
    matters: "Routed units can run only toward a leader, and eliminated ones cannot return.",
    cure: "Give the side an edge of the map, or a zone.",
    rests_on: &[Part::Ground, Part::Forces],
};

pub(crate) const STARTS_IN_ENEMY_ZONE: Code = Code {
    name: "starts-in-enemy-zone",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "Combat units start in enemy zones of control, in a game where those hinder movement.",
    matters: "They can be attacked at once, and may not be free to move.",
    cure: "Set them up farther apart. Dismiss it for a battle that has begun.",
    rests_on: &[Part::Forces, Part::Placing],
};

pub(crate) const STARTS_OUT_OF_SUPPLY: Code = Code {
    name: "starts-out-of-supply",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning, Severity::Hint],
    means: "Combat units can trace no line of supply at the start. It is a warning where that is a \
        whole side.",
    matters: "They fight at a loss from the first phase.",
    cure: "Add a source, lengthen the line, or move them. Dismiss it for a pocket.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Rules],
};

pub(crate) const ODD_COMMAND_POINTS: Code = Code {
    name: "odd-command-points",
    chapter: Chapter::Forces,
    severities: &[Severity::Hint],
    means: "A side starts with more command points than its limit.",
    matters: "The two numbers may have changed places.",
    cure: "Raise the limit, or start with fewer.",
    rests_on: &[],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    check_enemy_zones(scenario, report);
    let unsupplied = scenario.start.unsupplied();
    for side in scenario.board.sides() {
        check_supply(scenario, side, &unsupplied, report);
        check_home(scenario, side, report);
        check_command_points(scenario, side, report);
    }
}

fn combat_units_on_map(scenario: &ScenarioAtStart) -> impl Iterator<Item = (UnitIx, Hex)> {
    let ScenarioAtStart { board, start, .. } = scenario;
    board
        .units()
        .filter(|&unit| board.is_combat(unit))
        .filter_map(|unit| Some((unit, start.position.hex_of(unit)?)))
}

fn hexes_of(scenario: &ScenarioAtStart, units: &[UnitIx]) -> Vec<Hex> {
    units
        .iter()
        .filter_map(|&unit| scenario.start.position.hex_of(unit))
        .collect()
}

/// The start of a sentence: the name of some units, then “start” or “starts”.
fn units_start(board: &Board, units: &[UnitIx]) -> String {
    let verb = if units.len() == 1 { "starts" } else { "start" };
    format!("{} {verb}", board.group_name(units))
}

fn check_enemy_zones(scenario: &ScenarioAtStart, report: &mut Report) {
    // In a position that was saved from play, the fighting has begun.
    if scenario.board.scenario.is_under_way() {
        return;
    }
    let zones = scenario.start.chart.rules.zoc;
    let hinders_movement = zones.stop || zones.lock || zones.leave_cost > 0.0;
    let engaged: Vec<_> = combat_units_on_map(scenario)
        .filter(|&(unit, hex)| scenario.start.in_enemy_zone(unit, hex))
        .map(|(unit, _)| unit)
        .collect();
    if engaged.is_empty() || !hinders_movement {
        return;
    }
    let who = units_start(scenario.board, &engaged);
    let if_locked = if zones.lock { ", and may not move" } else { "" };
    let path = paths::scenario(scenario.id).key("setup");
    let headline = format!("{who} in an enemy zone of control{if_locked}.");
    let advice = "Set them up farther apart, unless the fighting has begun.";
    report
        .hint(&STARTS_IN_ENEMY_ZONE, path, headline, advice)
        .mark_hexes(hexes_of(scenario, &engaged));
}

fn check_supply(
    scenario: &ScenarioAtStart,
    side: SideIx,
    unsupplied: &BTreeSet<UnitIx>,
    report: &mut Report,
) {
    let board = scenario.board;
    let is_own = |unit: &UnitIx| board[*unit].side == Some(side);
    let cut_off: Vec<_> = unsupplied.iter().copied().filter(is_own).collect();
    if cut_off.is_empty() {
        return;
    }
    let on_map = combat_units_on_map(scenario)
        .filter(|(unit, _)| is_own(unit))
        .count();
    let is_whole_side = cut_off.len() > 1 && cut_off.len() == on_map;
    let severity = if is_whole_side {
        Severity::Warning
    } else {
        Severity::Hint
    };
    let path = paths::scenario(scenario.id).key("setup");
    let headline = format!("{} out of supply.", units_start(board, &cut_off));
    let advice = "Add a source or lengthen the line, unless they are meant to be cut off.";
    report
        .add(severity, &STARTS_OUT_OF_SUPPLY, path, headline, advice)
        .about(&board[side].id)
        .mark_hexes(hexes_of(scenario, &cut_off));
}

fn check_home(scenario: &ScenarioAtStart, side: SideIx, report: &mut Report) {
    let board = scenario.board;
    let needs_home = scenario.start.chart.rules.rout.is_some() || scenario.has_replacements(side);
    if needs_home && board[side].home.is_empty() && scenario.first_combat_unit(side).is_some() {
        let name = board.side_name(side);
        let path = paths::side(&board[side].id).key("home");
        let headline = format!("{name} has no home for its units to run to, or return at.");
        let advice = "Give it an edge of the map, or a zone.";
        report.hint(&NO_HOME, path, headline, advice);
    }
}

fn check_command_points(scenario: &ScenarioAtStart, side: SideIx, report: &mut Report) {
    let board = scenario.board;
    let start = board[side].command_points.start;
    if let Some(max) = board[side].command_points.max
        && max < start
    {
        let name = board.side_name(side);
        let path = paths::command_points(scenario.id, &board[side].id);
        let headline =
            format!("{name} starts with {start} command points, but its limit is {max}.");
        let advice = "Raise the limit, or start with fewer.";
        let raise = Fix::set(
            format!("Raise the limit to {start}"),
            path.key("max"),
            start,
        );
        let lower = Fix::set(format!("Start with {max}"), path.key("start"), max);
        report
            .hint(&ODD_COMMAND_POINTS, path.key("max"), headline, advice)
            .propose_all([raise, lower]);
    }
}
