//! Roads into closed terrain, and open ground that no unit can get to.

use crate::arrival::objectives;
use crate::machinery::{Chapter, Check, Code, Part, Report, Run, ScenarioAtStart, Severity};
use crate::tracks::routes;
use sandtable_format::hex::Hexside;
use sandtable_format::model::paths;
use sandtable_rules::board::{Board, HexSet};
use std::collections::BTreeSet;

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&ROAD_INTO_IMPASSABLE, &UNREACHABLE_GROUND],
);

pub(crate) const ROAD_INTO_IMPASSABLE: Code = Code {
    name: "road-into-impassable",
    chapter: Chapter::Map,
    severities: &[Severity::Warning, Severity::Hint],
    means: "A road enters a hex that no unit could otherwise enter, such as a lake. It is a \
        warning where the road ends there, away from the edge.",
    matters: "A road opens any hex, so units can march into the water and stand there.",
    cure: "Move the road or repaint the hex. Dismiss it for a bridge or a pier.",
    rests_on: &[Part::Ground],
};

pub(crate) const UNREACHABLE_GROUND: Code = Code {
    name: "unreachable-ground",
    chapter: Chapter::Map,
    severities: &[Severity::Hint],
    means: "Open ground is cut off from every combat unit of a scenario.",
    matters: "A bridge or a ford may be missing.",
    cure: "Open a way there. Dismiss it for an island that is only scenery.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Tracks],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    check_roads(scenario, report);
    let is_told =
        report.has(&objectives::UNREACHABLE_OBJECTIVE) || report.has(&routes::NO_ROUTE_TO_MAP);
    if !is_told && !scenario.reaches().is_empty() && !scenario.may_open_steps() {
        check_open_ground(scenario, report);
    }
}

/// Whether a mix of terrains lets any of these ways of moving in on the first turn.
fn is_open_at_first(board: &Board, classes: &BTreeSet<usize>, mix: &[usize]) -> bool {
    classes
        .iter()
        .any(|&class| board.chart(1).cost_of_mix(class, mix).is_some())
}

fn check_roads(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let ground = board.ground();
    let classes = (0..scenario.move_class_count()).collect();
    let closed = HexSet::by_terrain(ground, |mix| {
        mix.is_some_and(|mix| !is_open_at_first(board, &classes, mix))
    });
    for hex in closed.iter() {
        let roads_out = ground
            .neighbours(hex)
            .filter(|&next| !ground.roads(Hexside::between(hex, next)).is_empty())
            .count();
        let is_ever_open = |&class: &usize| scenario.is_ever_open(class, hex);
        if roads_out == 0 || classes.iter().any(is_ever_open) {
            continue;
        }
        // A road through closed terrain may be a bridge; one that stops in it leads nowhere.
        let (severity, verb) = if roads_out == 1 && !ground.is_edge(hex) {
            (Severity::Warning, "ends in")
        } else {
            (Severity::Hint, "runs through")
        };
        let label = ground.label(hex);
        let terrain = board.terrain_name(hex);
        let path = paths::hex_terrain(&label);
        let headline = format!(
            "A road {verb} the {terrain} of {label}, which only the road lets units enter."
        );
        let advice = "Move the road or change the terrain, unless it is a bridge or a pier.";
        report
            .add(severity, &ROAD_INTO_IMPASSABLE, path, headline, advice)
            .mark_hexes([hex]);
    }
}

fn check_open_ground(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let ground = board.ground();
    let classes = scenario
        .forces()
        .filter(|&unit| board.is_combat(unit))
        .map(|unit| board[unit].class)
        .collect();
    let mut beyond = HexSet::by_terrain(ground, |mix| {
        mix.is_some_and(|mix| is_open_at_first(board, &classes, mix))
    });
    for reach in scenario.reaches() {
        beyond.subtract(&reach.hexes);
    }
    let beyond: Vec<_> = beyond.iter().collect();
    let Some(&first) = beyond.first() else {
        return;
    };
    let label = ground.label(first);
    let more = match beyond.len() - 1 {
        0 => String::new(),
        count => format!(", nor {count} more"),
    };
    let path = paths::hex_terrain(&label);
    let headline = format!("No combat unit can reach {label}{more}, though the ground is open.");
    let advice = "Open a way there, unless it is only scenery.";
    report
        .hint(&UNREACHABLE_GROUND, path, headline, advice)
        .mark_hexes(beyond);
}
