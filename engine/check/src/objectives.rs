//! Victory conditions.

use super::{Chapter, Check, Code, Part, Report, Run, Severity, Subject};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Goal, Kind, name_or_id, paths};

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&NO_VICTORY_CONDITIONS, &UNREACHABLE_OBJECTIVE],
);

pub(super) const NO_VICTORY_CONDITIONS: Code = Code {
    name: "no-victory-conditions",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A scenario has no victory conditions.",
    matters: "Every game of it is a draw.",
    cure: "Add one in the Schedule.",
    rests_on: &[],
};

pub(super) const UNREACHABLE_OBJECTIVE: Code = Code {
    name: "unreachable-objective",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "An objective has no hexes, no combat unit can reach them, or none is a way off the map.",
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

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let ground = subject.board.ground();
    if board.scenario.victory.is_empty() {
        let headline = format!(
            "“{}” has no victory conditions, so it always ends in a draw.",
            subject.name(Kind::Scenario, subject.id)
        );
        report.warning(
            &NO_VICTORY_CONDITIONS,
            paths::scenario(subject.id).key("victory"),
            headline,
            "Add one in the Schedule.",
        );
    }
    for objective in board
        .objectives
        .iter()
        .filter(|objective| matches!(objective.goal, Goal::Hexes | Goal::Exits))
    {
        let path = paths::victory(subject.id, &objective.id).key("where");
        let written = &board.scenario.victory[&objective.id];
        let name = name_or_id(written.name.as_deref(), &objective.id);
        if objective.goal == Goal::Hexes && written.areas.is_empty() {
            report.warning(
                &UNREACHABLE_OBJECTIVE,
                path.clone(),
                format!("The objective “{name}” names no hexes to hold."),
                "Pick its hexes on the map.",
            );
        }
        let is_way_out = |hex: &_| {
            ground.is_edge(*hex) || board.sides().any(|side| board[side].home.contains(hex))
        };
        if objective.goal == Goal::Exits
            && !objective.hexes.is_empty()
            && !objective.hexes.iter().any(is_way_out)
        {
            let headline =
                format!("No unit can leave the map from any hex of the objective “{name}”.");
            report
                .warning(
                    &UNREACHABLE_OBJECTIVE,
                    path,
                    headline,
                    "Pick hexes on the edge of the map.",
                )
                .mark(objective.hexes.iter().copied().map(SheetPlace::Hex));
            continue;
        }
        let mut scorers = subject
            .ranges()
            .iter()
            .filter(|range| objective.side.is_none() || objective.side == range.side)
            .peekable();
        if scorers.peek().is_none() {
            continue;
        }
        let beyond: Vec<_> = objective
            .hexes
            .iter()
            .copied()
            .filter(|&hex| !scorers.clone().any(|range| range.hexes.contains(hex)))
            .collect();
        // One way out is enough, but every hex to hold should be within reach.
        if let Some(&first) = beyond
            .first()
            .filter(|_| objective.goal == Goal::Hexes || beyond.len() == objective.hexes.len())
        {
            let headline = format!(
                "No combat unit can reach {}, which the objective “{name}” needs.",
                ground.label(first)
            );
            report
                .warning(
                    &UNREACHABLE_OBJECTIVE,
                    path,
                    headline,
                    "Open a way to it, or pick another hex.",
                )
                .mark(beyond.into_iter().map(SheetPlace::Hex));
        }
    }
}
