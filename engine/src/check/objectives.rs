//! Victory conditions.

use super::{Mark, Report, Subject};
use crate::board::{Place, SideIx};
use crate::hex::Hex;
use crate::model::{Goal, Kind, name_or_id, paths};
use crate::rules::flood;
use std::collections::BTreeMap;

pub(super) fn run(subject: &Subject, report: &mut Report) {
    let (board, ground) = (subject.board, subject.board.ground());
    if board.scenario.victory.is_empty() {
        let headline = format!(
            "“{}” has no victory conditions, so it always ends in a draw.",
            subject.name(Kind::Scenario, subject.id)
        );
        report.warning(
            "no-victory-conditions",
            paths::scenario(subject.id).key("victory"),
            headline,
            "Add one in the Schedule.",
        );
    }
    let reach = std::cell::LazyCell::new(|| reach_by_side(subject));
    for objective in board.objectives.iter().filter(|objective| matches!(objective.goal, Goal::Hexes | Goal::Exits)) {
        let (path, written) =
            (paths::victory(subject.id, &objective.id).key("where"), &board.scenario.victory[&objective.id]);
        let name = name_or_id(written.name.as_deref(), &objective.id);
        if objective.goal == Goal::Hexes && written.areas.is_empty() {
            report.warning(
                "unreachable-objective",
                path.clone(),
                format!("The objective “{name}” names no hexes to hold."),
                "Pick its hexes on the map.",
            );
        }
        let mut scorers =
            reach.iter().filter(|(side, _)| objective.side.is_none() || objective.side == *side).peekable();
        if scorers.peek().is_none() {
            continue;
        }
        let beyond: Vec<_> = objective
            .hexes
            .iter()
            .copied()
            .filter(|&hex| !scorers.clone().any(|(_, reached)| reached[ground.index(hex)]))
            .collect();
        // One way out is enough, but every hex to hold should be within reach.
        if let Some(&first) =
            beyond.first().filter(|_| objective.goal == Goal::Hexes || beyond.len() == objective.hexes.len())
        {
            let headline =
                format!("No combat unit can reach {}, which the objective “{name}” needs.", ground.label(first));
            report
                .warning("unreachable-objective", path, headline, "Open a way to it, or pick another hex.")
                .mark(beyond.into_iter().take(50).map(Mark::Hex));
        }
    }
}

/// For each side and way of moving that it has, the hexes that its combat units could ever reach.
fn reach_by_side(subject: &Subject) -> Vec<(Option<SideIx>, Vec<bool>)> {
    let (board, ground, chart) = (subject.board, subject.board.ground(), subject.start.chart);
    let arriving = board
        .arrivals()
        .flat_map(|arrival| board[arrival].places.iter().map(move |&place| (place, &board[arrival].units[..])));
    let mut starts = BTreeMap::<_, std::collections::BTreeSet<Hex>>::new();
    for (place, units) in subject.start.position.stacks().chain(arriving) {
        let hexes: Vec<Hex> = match place {
            Place::Hex(hex) => vec![hex],
            Place::Box(start) => board
                .boxes()
                .filter(|&index| board[index].track == board[start].track)
                .flat_map(|index| board[index].hexes.iter().copied())
                .collect(),
            Place::Off => Vec::new(),
        };
        for spec in units.iter().filter(|&&unit| board.is_combat(unit)).map(|&unit| &board[unit]) {
            starts
                .entry((spec.side, spec.class))
                .or_default()
                .extend(hexes.iter().filter(|&&hex| super::entries::can_stand(subject, spec.class, hex)));
        }
    }
    starts
        .into_iter()
        .filter(|(_, hexes)| !hexes.is_empty())
        .map(|((side, class), hexes)| (side, flood(ground, chart, class, hexes, false)))
        .collect()
}
