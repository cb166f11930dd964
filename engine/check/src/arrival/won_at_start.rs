//! A scenario that is decided before anyone has moved.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, Order, paths};
use sandtable_rules::board::{Objective, SideIx};

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&WON_AT_START]);

pub(crate) const WON_AT_START: Code = Code {
    name: "won-at-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "At set-up a side already has the points at which a condition wins at once: for hexes \
        that it stands on or is said to hold, say, or for enemies that start reduced.",
    matters: "The game ends with its first phase.",
    cure: "Raise the mark, give the condition to the other side alone, or change the set-up.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Victory],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    for objective in &scenario.board.objectives {
        for side in scenario.board.sides() {
            check_side(scenario, objective, side, report);
        }
    }
}

fn check_side(
    scenario: &ScenarioAtStart,
    objective: &Objective,
    side: SideIx,
    report: &mut Report,
) {
    let board = scenario.board;
    let Some(goal) = objective.wins_at else {
        return;
    };
    let points = scenario.start.points(objective, side);
    if points < goal.into() {
        return;
    }
    let winner = board.side_name(side);
    let name = scenario.objective_name(objective);
    let path = paths::victory(scenario.id, &objective.id);
    let headline =
        format!("{winner} has won at set-up: “{name}” wins at {goal}, and gives it {points}.");
    let advice = "The game would end with its first phase. Change the condition, or the set-up.";
    let finding = report.warning(&WON_AT_START, path.key("wins_at"), headline, advice);
    finding
        .about(&board[side].id)
        .mark_hexes(scoring_hexes(scenario, objective, side));

    let rivals: Vec<_> = board.sides().filter(|&other| other != side).collect();
    if let [rival] = rivals[..]
        && objective.side.is_none()
        && objective.goal == Goal::Hexes
    {
        let title = format!("Let only {} score it", board.side_name(rival));
        finding.propose(Fix::set(title, path.key("side"), &board[rival].id));
    }
    let title = "Count it only at the end of the game";
    finding.propose(Fix::remove(title, path.key("wins_at")));
}

/// Where on the map a side's points come from.
fn scoring_hexes(scenario: &ScenarioAtStart, objective: &Objective, side: SideIx) -> Vec<Hex> {
    let board = scenario.board;
    let position = scenario.start.position;
    match objective.goal {
        Goal::Hexes => {
            let is_held = |&hex: &Hex| position.holder(hex).or(objective.held_by) == Some(side);
            objective.hexes.iter().copied().filter(is_held).collect()
        }
        Goal::RoutedOrReduced => {
            let enemies = board.units().filter(|&unit| board[unit].side != Some(side));
            let shaken = enemies
                .filter(|&unit| position[unit].step > 1 || position[unit].order == Order::Routed);
            shaken.filter_map(|unit| position.hex_of(unit)).collect()
        }
        Goal::Eliminated | Goal::Exits => Vec::new(),
    }
}
