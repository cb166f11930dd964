//! Who arrives, and when.

use super::{
    Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject, formations, track_boxes,
};
use sandtable_format::document::Verb;
use sandtable_format::model::{Kind, paths};
use sandtable_rules::board::{ArrivalIx, Place, UnitIx};
use std::collections::HashMap;

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[
        &PLACED_TWICE,
        &ENEMY_TRACK,
        &EMPTY_REINFORCEMENT,
        &ARRIVES_AFTER_END,
        &NEVER_ARRIVES,
    ],
);

pub(super) const PLACED_TWICE: Code = Code {
    name: "placed-twice",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit is both set up and scheduled, or scheduled twice.",
    matters: "One counter cannot be in two places.",
    cure: "Take it out of one. It may be there through its formation.",
    rests_on: &[],
};

pub(super) const ENEMY_TRACK: Code = Code {
    name: "enemy-track",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A unit is set up or arrives on another side's track.",
    matters: "It marches among the enemy, and takes their room.",
    cure: "Place it elsewhere, or change the track's side.",
    rests_on: &[Part::Tracks, Part::Forces],
};

pub(super) const EMPTY_REINFORCEMENT: Code = Code {
    name: "empty-reinforcement",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A reinforcement has no units, or only formations that have none.",
    matters: "Nothing arrives.",
    cure: "Give it units, or delete it.",
    rests_on: &[Part::Forces, Part::Placing],
};

pub(super) const ARRIVES_AFTER_END: Code = Code {
    name: "arrives-after-end",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A reinforcement's turn is after the scenario's last.",
    matters: "It never takes part.",
    cure: "Bring it on earlier, or lengthen the scenario.",
    rests_on: &[],
};

pub(super) const NEVER_ARRIVES: Code = Code {
    name: "never-arrives",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A force's roll to arrive cannot be made, no phase brings it on, or its speed on the track is 0.",
    matters: "It never takes part.",
    cure: "Change the roll, the sequence or the speed, as the message says.",
    rests_on: &[Part::Forces, Part::Rules],
};

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let mut scheduled = HashMap::new();
    for arrival in board.arrivals() {
        let spec = &board[arrival];
        let name = board.arrival_name(arrival);
        let path = paths::reinforcement(subject.id, &spec.id);
        if spec.turn > board.turns && board.scenario.turns.is_some() {
            let headline = format!(
                "{name} arrives on turn {}, but the scenario ends after turn {}.",
                spec.turn, board.turns
            );
            report
                .warning(
                    &ARRIVES_AFTER_END,
                    path.key("turn"),
                    headline,
                    "Bring it on earlier, or lengthen the scenario.",
                )
                .fix([
                    Fix::set(
                        format!("Bring it on in turn {}", board.turns),
                        path.key("turn"),
                        board.turns,
                    ),
                    lengthen(subject, spec.turn),
                ]);
        }
        let entry = &board.scenario.reinforcements[arrival.index()];
        if spec.units.is_empty() {
            report
                .warning(
                    &EMPTY_REINFORCEMENT,
                    path.key("units"),
                    format!("{name} has no units in it."),
                    "Give it some, or delete it.",
                )
                .fix([Fix::remove("Delete the reinforcement", path.clone())]);
        }
        if spec.places.is_empty()
            && entry
                .enter()
                .iter()
                .all(|name| board.game().ids(Kind::Zone).contains(&name.as_str()))
        {
            report.error(
                &track_boxes::ENTRY_WITHOUT_HEXES,
                path.key("enter"),
                format!("{name} has nowhere to enter."),
                "Pick a box, a zone or hexes for it.",
            );
        }
        if let Some((die, span)) = spec.chance.filter(|&(die, span)| die.chance(span) == 0.0) {
            report.warning(
                &NEVER_ARRIVES,
                path.key("chance").key("on"),
                format!("{name} arrives on {span}, which a {die} never rolls."),
                "Choose rolls that the die can give.",
            );
        }
        // In a circle, every formation takes in the others' units.
        if !report.has(&formations::FORMATION_CYCLE) {
            placed_twice(subject, arrival, &mut scheduled, report);
        }
        let has_phase = |&unit: &UnitIx| {
            board.phases().any(|phase| {
                phase.kind == board.arrival_phase(phase.side) && board.acts_in(unit, phase)
            })
        };
        let is_unfinished =
            board.sequence.is_empty() || board.phases().any(|phase| phase.side.is_none());
        if let Some(unit) = spec
            .units
            .iter()
            .find(|unit| !has_phase(unit) && !is_unfinished)
        {
            let headline = format!(
                "{} never arrives, because no phase of the sequence brings it on.",
                board.unit_name(*unit)
            );
            report.warning(
                &NEVER_ARRIVES,
                path.key("units"),
                headline,
                "Give its side a move or reinforce phase for its type.",
            );
        }
        for &place in spec
            .places
            .iter()
            .filter(|place| matches!(place, Place::Box(_)))
        {
            wrong_track(subject, &spec.units, place, path.key("enter"), report);
        }
    }
    for (place, units) in subject
        .start
        .position
        .stacks()
        .filter(|(place, _)| matches!(place, Place::Box(_)))
    {
        for &unit in units {
            wrong_track(
                subject,
                &[unit],
                place,
                paths::setup(subject.id, &board[unit].id),
                report,
            );
        }
    }
}

pub(super) fn lengthen(subject: &Subject, turns: u32) -> Fix {
    Fix::set(
        format!("Lengthen the scenario to {turns} turns"),
        paths::scenario(subject.id).key("turns"),
        turns,
    )
}

fn wrong_track(
    subject: &Subject,
    units: &[UnitIx],
    place: Place,
    path: sandtable_format::document::Path,
    report: &mut Report,
) {
    let board = subject.board;
    let Place::Box(index) = place else {
        return;
    };
    let Some(owner) = board
        .game()
        .tracks
        .get(&board[index].track)
        .and_then(|track| track.side.as_ref())
    else {
        return;
    };
    if let Some(&unit) = units.iter().find(|&&unit| {
        board[unit]
            .side
            .is_some_and(|side| board[side].id != *owner)
    }) {
        let headline = format!(
            "{} is put on {}, a track of the {} side.",
            board.unit_name(unit),
            subject.name(Kind::Track, &board[index].track),
            subject.name(Kind::Side, owner)
        );
        report
            .warning(
                &ENEMY_TRACK,
                path,
                headline,
                "Place it elsewhere, or change the track's side.",
            )
            .mark(board.sheet_place(place));
    }
}

/// A formation that is listed by mistake doubles all its units, so they are told together.
fn placed_twice(
    subject: &Subject,
    arrival: ArrivalIx,
    scheduled: &mut HashMap<UnitIx, ArrivalIx>,
    report: &mut Report,
) {
    let board = subject.board;
    let advice = "Take it out of one of the two.";
    let name = board.arrival_name(arrival);
    let setup = |unit: UnitIx| paths::setup(subject.id, &board[unit].id);
    let list = paths::reinforcement(subject.id, &board[arrival].id).key("units");
    let unlist = |units: &[UnitIx]| {
        Fix::new(
            format!("Take it out of {name}"),
            units
                .iter()
                .map(|&unit| (list.clone(), Verb::Delete((&board[unit].id).into()))),
        )
    };
    let (set_up, others): (Vec<_>, Vec<_>) = board[arrival]
        .units
        .iter()
        .partition(|&&unit| board.scenario.setup.contains_key(&board[unit].id));
    if let Some(&first) = set_up.first() {
        let (is, arrives) = if set_up.len() == 1 {
            ("is", "arrives")
        } else {
            ("are", "arrive")
        };
        let headline = format!(
            "{} {is} set up at the start and also {arrives} with {name}.",
            board.group_name(&set_up)
        );
        report
            .error(&PLACED_TWICE, setup(first), headline, advice)
            .mark(
                set_up
                    .iter()
                    .filter_map(|&unit| board.sheet_place(subject.start.position[unit].at)),
            )
            .fix([
                Fix::new(
                    "Take it out of the set-up",
                    set_up.iter().map(|&unit| (setup(unit), Verb::Remove)),
                ),
                unlist(&set_up),
            ]);
    }
    let twice: Vec<_> = others
        .into_iter()
        .filter_map(|unit| Some((unit, scheduled.insert(unit, arrival)?)))
        .collect();
    if let Some(&(_, other)) = twice.first() {
        let units: Vec<_> = twice.iter().map(|&(unit, _)| unit).collect();
        let arrives = if units.len() == 1 {
            "arrives"
        } else {
            "arrive"
        };
        let headline = format!(
            "{} {arrives} with both {} and {name}.",
            board.group_name(&units),
            board.arrival_name(other)
        );
        report
            .error(&PLACED_TWICE, list.clone(), headline, advice)
            .fix([unlist(&units)]);
    }
}
