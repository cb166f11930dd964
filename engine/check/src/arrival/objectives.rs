//! Scenarios with no victory conditions, and objectives that no unit can get to.

use crate::machinery::{Chapter, Check, Code, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, Kind, paths};
use sandtable_rules::board::{Board, Objective};

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&NO_VICTORY_CONDITIONS, &UNREACHABLE_OBJECTIVE],
);

pub(crate) const NO_VICTORY_CONDITIONS: Code = Code {
    name: "no-victory-conditions",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A scenario has no victory conditions, outcomes or events that give points.",
    matters: "Every game of it is a draw.",
    cure: "Add one in the Schedule.",
    rests_on: &[],
};

pub(crate) const UNREACHABLE_OBJECTIVE: Code = Code {
    name: "unreachable-objective",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "An objective has no hexes, no combat unit can reach them, or none is a way off the \
        map.",
    matters: "Its points can never be won.",
    cure: "Open a way to it, or pick other hexes.",
    rests_on: &[
        Part::Ground,
        Part::Forces,
        Part::Placing,
        Part::Tracks,
        Part::Victory,
    ],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let has_outcomes = board.outcomes().next().is_some();
    if board.scenario.victory.is_empty() && !has_outcomes && !scenario.has_special_scoring() {
        let name = scenario.name(Kind::Scenario, scenario.id);
        let path = paths::scenario(scenario.id).key("victory");
        let headline = format!("“{name}” has no victory conditions, so it always ends in a draw.");
        let advice = "Add one in the Schedule.";
        report.warning(&NO_VICTORY_CONDITIONS, path, headline, advice);
    }
    for objective in &board.objectives {
        if matches!(objective.goal, Goal::Hexes | Goal::Exits) {
            check_hexes(scenario, objective, report);
        }
    }
}

fn check_hexes(scenario: &ScenarioAtStart, objective: &Objective, report: &mut Report) {
    let board = scenario.board;
    let name = scenario.objective_name(objective);
    let path = paths::victory(scenario.id, &objective.id).key("where");
    let hexes = &objective.hexes;
    if objective.goal == Goal::Hexes && board.scenario.victory[&objective.id].areas.is_empty() {
        let headline = format!("The objective “{name}” names no hexes to hold.");
        let advice = "Pick its hexes on the map.";
        report.warning(&UNREACHABLE_OBJECTIVE, path.clone(), headline, advice);
    }

    let is_exit = objective.goal == Goal::Exits;
    if is_exit && !hexes.is_empty() && !hexes.iter().any(|&hex| is_way_out(board, hex)) {
        let headline = format!("No unit can leave the map from any hex of the objective “{name}”.");
        let advice = "Pick hexes on the edge of the map.";
        report
            .warning(&UNREACHABLE_OBJECTIVE, path, headline, advice)
            .mark_hexes(hexes.iter().copied());
        return;
    }

    let beyond = hexes_beyond_reach(scenario, objective);
    // One way out is enough, but every hex to hold should be within reach.
    if beyond.is_empty() || (is_exit && beyond.len() < hexes.len()) {
        return;
    }
    let label = board.ground().label(beyond[0]);
    let headline = format!("No combat unit can reach {label}, which the objective “{name}” needs.");
    let advice = "Open a way to it, or pick another hex.";
    report
        .warning(&UNREACHABLE_OBJECTIVE, path, headline, advice)
        .mark_hexes(beyond);
}

fn is_way_out(board: &Board, hex: Hex) -> bool {
    board.ground().is_edge(hex) || board.sides().any(|side| board[side].home.contains(&hex))
}

/// The hexes that no unit which could score them can get to. With no such units, there are none.
fn hexes_beyond_reach(scenario: &ScenarioAtStart, objective: &Objective) -> Vec<Hex> {
    let reaches: Vec<_> = scenario
        .reaches()
        .iter()
        .filter(|reach| objective.side.is_none() || objective.side == reach.side)
        .collect();
    if reaches.is_empty() || scenario.may_open_steps() {
        return Vec::new();
    }
    let is_beyond = |&hex: &Hex| !reaches.iter().any(|reach| reach.hexes.contains(hex));
    objective.hexes.iter().copied().filter(is_beyond).collect()
}
