//! Who arrives, and when.

use super::{Mark, Report, Subject};
use crate::board::{Place, UnitIx};
use crate::model::{Kind, paths};
use std::collections::HashMap;

pub(super) fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let mut scheduled = HashMap::new();
    for arrival in board.arrivals() {
        let (spec, name) = (&board[arrival], board.arrival_name(arrival));
        let path = paths::reinforcement(subject.id, &spec.id);
        if spec.turn > board.turns && board.scenario.turns.is_some() {
            let headline =
                format!("{name} arrives on turn {}, but the scenario ends after turn {}.", spec.turn, board.turns);
            report.warning(
                "arrives-after-end",
                path.key("turn"),
                headline,
                "Bring it on earlier, or lengthen the scenario.",
            );
        }
        let entry = &board.scenario.reinforcements[arrival.index()];
        if spec.places.is_empty()
            && entry.enter().iter().all(|name| board.game().ids(Kind::Zone).contains(&name.as_str()))
        {
            report.error(
                "entry-without-hexes",
                path.key("enter"),
                format!("{name} has nowhere to enter."),
                "Pick a box, a zone or hexes for it.",
            );
        }
        if let Some((die, span)) = spec.chance.filter(|&(die, span)| die.chance(span) == 0.0) {
            report.warning(
                "never-arrives",
                path.key("chance").key("on"),
                format!("{name} arrives on {span}, which a {die} never rolls."),
                "Choose rolls that the die can give.",
            );
        }
        for &unit in &spec.units {
            let (id, unit_name) = (&board[unit].id, board.unit_name(unit));
            if board.scenario.setup.contains_key(id) {
                let headline = format!("{unit_name} is set up at the start and also arrives with {name}.");
                let mark = Mark::of(board, subject.start.position[unit].at);
                report
                    .error("placed-twice", paths::setup(subject.id, id), headline, "Take it out of one of the two.")
                    .mark(mark);
            } else if let Some(other) = scheduled.insert(unit, name.clone()) {
                report.error(
                    "placed-twice",
                    path.key("units"),
                    format!("{unit_name} arrives with both {other} and {name}."),
                    "Take it out of one of the two.",
                );
            }
        }
        let has_phase = |&unit: &UnitIx| {
            board.phases().any(|phase| phase.kind == board.arrival_phase(phase.side) && board.acts_in(unit, phase))
        };
        let is_unfinished = board.sequence.is_empty() || board.phases().any(|phase| phase.side.is_none());
        if let Some(unit) = spec.units.iter().find(|unit| !has_phase(unit) && !is_unfinished) {
            let headline =
                format!("{} never arrives, because no phase of the sequence brings it on.", board.unit_name(*unit));
            report.warning(
                "never-arrives",
                path.key("units"),
                headline,
                "Give its side a move or reinforce phase for its type.",
            );
        }
        for &place in &spec.places {
            wrong_track(subject, &spec.units, place, path.key("enter"), report);
        }
    }
    for (place, units) in subject.start.position.stacks() {
        for &unit in units {
            wrong_track(subject, &[unit], place, paths::setup(subject.id, &board[unit].id), report);
        }
    }
}

fn wrong_track(subject: &Subject, units: &[UnitIx], place: Place, path: crate::document::Path, report: &mut Report) {
    let (board, Place::Box(index)) = (subject.board, place) else { return };
    let Some(owner) = board.game().tracks.get(&board[index].track).and_then(|track| track.side.as_ref()) else {
        return;
    };
    if let Some(&unit) = units.iter().find(|&&unit| board[unit].side.is_some_and(|side| board[side].id != *owner)) {
        let headline = format!(
            "{} is put on {}, a track of the {} side.",
            board.unit_name(unit),
            subject.name(Kind::Track, &board[index].track),
            subject.name(Kind::Side, owner)
        );
        report
            .warning("enemy-track", path, headline, "Place it elsewhere, or change the track's side.")
            .mark(Mark::of(board, place));
    }
}
