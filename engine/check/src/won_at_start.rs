//! A scenario that is decided before anyone has moved.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use sandtable_format::hex::Hex;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Goal, name_or_id, paths};
use sandtable_rules::board::{Objective, SideIx, Status};
use sandtable_rules::rules::victory;

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&WON_AT_START]);

pub(super) const WON_AT_START: Code = Code {
    name: "won-at-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "At set-up a side already has the points at which a condition wins at once: for hexes that it stands on \
        or is said to hold, say, or for enemies that start reduced.",
    matters: "The game ends with its first phase.",
    cure: "Raise the mark, give the condition to the other side alone, or change the set-up.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Victory],
};

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for objective in &board.objectives {
        let Some(mark) = objective.wins_at else {
            continue;
        };
        let path = paths::victory(subject.id, &objective.id);
        let name = name_or_id(
            board.scenario.victory[&objective.id].name.as_deref(),
            &objective.id,
        );
        for side in board.sides() {
            let points = victory::points(board, subject.start.position, objective, side);
            if points < mark.into() {
                continue;
            }
            let winner = board.side_name(side);
            let headline = format!(
                "{winner} has won at set-up: “{name}” wins at {mark}, and gives it {points}."
            );
            let advice =
                "The game would end with its first phase. Change the condition, or the set-up.";
            let finding = report.warning(&WON_AT_START, path.key("wins_at"), headline, advice);
            finding.about(&board[side].id).mark(
                scoring_hexes(subject, objective, side)
                    .into_iter()
                    .map(SheetPlace::Hex),
            );
            let rivals: Vec<_> = board.sides().filter(|&other| other != side).collect();
            if let [rival] = rivals[..]
                && objective.side.is_none()
                && objective.goal == Goal::Hexes
            {
                let title = format!("Let only {} score it", board.side_name(rival));
                finding.fix([Fix::set(title, path.key("side"), &board[rival].id)]);
            }
            finding.fix([Fix::remove(
                "Count it only at the end of the game",
                path.key("wins_at"),
            )]);
        }
    }
}

/// Where on the map a side's points come from.
fn scoring_hexes(subject: &Subject, objective: &Objective, side: SideIx) -> Vec<Hex> {
    let board = subject.board;
    let position = subject.start.position;
    match objective.goal {
        Goal::Hexes => {
            let is_held = |&hex: &Hex| position.holder(hex).or(objective.held_by) == Some(side);
            objective.hexes.iter().copied().filter(is_held).collect()
        }
        Goal::RoutedOrReduced => {
            let enemies = board.units().filter(|&unit| board[unit].side != Some(side));
            let shaken = enemies
                .filter(|&unit| position[unit].step > 1 || position[unit].status == Status::Routed);
            shaken.filter_map(|unit| position.hex_of(unit)).collect()
        }
        Goal::Eliminated | Goal::Exits => Vec::new(),
    }
}
