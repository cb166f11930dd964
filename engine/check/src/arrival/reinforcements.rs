//! Reinforcements that never arrive, are placed twice, or come on the enemy's track.

use crate::forces::formations;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use crate::tracks::boxes;
use sandtable_format::document::{Path, Verb};
use sandtable_format::model::{Kind, PhaseKind, paths};
use sandtable_format::wording::agreeing;
use sandtable_rules::board::{ArrivalIx, Board, BoxIx, Place, UnitIx};
use std::collections::HashMap;

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[
        &PLACED_TWICE,
        &ENEMY_TRACK,
        &EMPTY_REINFORCEMENT,
        &ARRIVES_AFTER_END,
        &NEVER_ARRIVES,
    ],
);

pub(crate) const PLACED_TWICE: Code = Code {
    name: "placed-twice",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit is both set up and scheduled, or scheduled twice.",
    matters: "One counter cannot be in two places.",
    cure: "Take it out of one. It may be there through its formation.",
    rests_on: &[],
};

pub(crate) const ENEMY_TRACK: Code = Code {
    name: "enemy-track",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A unit is set up or arrives on another side's track.",
    matters: "It marches among the enemy, and takes their room.",
    cure: "Place it elsewhere, or change the track's side.",
    rests_on: &[Part::Tracks, Part::Forces],
};

pub(crate) const EMPTY_REINFORCEMENT: Code = Code {
    name: "empty-reinforcement",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A reinforcement has no units, or only formations that have none.",
    matters: "Nothing arrives.",
    cure: "Give it units, or delete it.",
    rests_on: &[Part::Forces, Part::Placing],
};

pub(crate) const ARRIVES_AFTER_END: Code = Code {
    name: "arrives-after-end",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A reinforcement's turn is after the scenario's last.",
    matters: "It never takes part.",
    cure: "Bring it on earlier, or lengthen the scenario.",
    rests_on: &[],
};

pub(crate) const NEVER_ARRIVES: Code = Code {
    name: "never-arrives",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "A force's roll to arrive cannot be made, no phase brings it on, or its speed on the \
        track is 0.",
    matters: "It never takes part.",
    cure: "Change the roll, the sequence or the speed, as the message says.",
    rests_on: &[Part::Forces, Part::Rules],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let mut scheduled = HashMap::new();
    for arrival in board.arrivals() {
        check_turn(scenario, arrival, report);
        check_units_and_places(scenario, arrival, report);
        check_roll(scenario, arrival, report);
        // In a circle, every formation takes in the others' units.
        if !report.has(&formations::FORMATION_CYCLE) {
            check_also_set_up(scenario, arrival, report);
            check_also_scheduled(scenario, arrival, &mut scheduled, report);
        }
        check_phase(scenario, arrival, report);
        for &place in board[arrival].places.iter() {
            if let Place::Box(index) = place {
                let path = scenario.arrival_path(arrival).key("enter");
                check_side_of_track(scenario, &board[arrival].units, index, path, report);
            }
        }
    }
    for (place, units) in scenario.start.position.stacks() {
        if let Place::Box(index) = place {
            for &unit in units {
                check_side_of_track(scenario, &[unit], index, scenario.setup_path(unit), report);
            }
        }
    }
}

/// The fix that gives a scenario so many turns.
pub(crate) fn lengthen(scenario: &ScenarioAtStart, turns: u32) -> Fix {
    let title = format!("Lengthen the scenario to {turns} turns");
    Fix::set(title, paths::scenario(scenario.id).key("turns"), turns)
}

fn check_turn(scenario: &ScenarioAtStart, arrival: ArrivalIx, report: &mut Report) {
    let board = scenario.board;
    let turn = board[arrival].turn;
    let last = board.turns;
    if turn <= last || board.scenario.turns.is_none() {
        return;
    }
    let name = board.arrival_name(arrival);
    let path = scenario.arrival_path(arrival).key("turn");
    let headline = agreeing(
        &name,
        &format!("arrives on turn {turn}, but the scenario ends after turn {last}."),
    );
    let advice = "Bring it on earlier, or lengthen the scenario.";
    report
        .warning(&ARRIVES_AFTER_END, path.clone(), headline, advice)
        .propose(Fix::set(format!("Bring it on in turn {last}"), path, last))
        .propose(lengthen(scenario, turn));
}

fn check_units_and_places(scenario: &ScenarioAtStart, arrival: ArrivalIx, report: &mut Report) {
    let board = scenario.board;
    let name = board.arrival_name(arrival);
    let path = scenario.arrival_path(arrival);
    if board[arrival].units.is_empty() {
        let headline = agreeing(&name, "has no units in it.");
        let advice = "Give it some, or delete it.";
        report
            .warning(&EMPTY_REINFORCEMENT, path.key("units"), headline, advice)
            .propose(Fix::remove("Delete the reinforcement", path.clone()));
    }
    // A name that stands for nothing is left to the check of references.
    let zones = board.game().ids(Kind::Zone);
    let written = &board.scenario.reinforcements[arrival.index()];
    let names_only_zones = written
        .enter()
        .iter()
        .all(|name| zones.contains(&name.as_str()));
    if board[arrival].places.is_empty() && names_only_zones {
        let code = &boxes::ENTRY_WITHOUT_HEXES;
        let headline = agreeing(&name, "has nowhere to enter.");
        let advice = "Pick a box, a zone or hexes for it.";
        report.error(code, path.key("enter"), headline, advice);
    }
}

fn check_roll(scenario: &ScenarioAtStart, arrival: ArrivalIx, report: &mut Report) {
    if let Some((die, span)) = scenario.board[arrival].chance
        && die.chance(span) == 0.0
    {
        let name = scenario.board.arrival_name(arrival);
        let path = scenario.arrival_path(arrival).key("chance").key("on");
        let headline = agreeing(
            &name,
            &format!("arrives on {span}, which a {die} never rolls."),
        );
        let advice = "Choose rolls that the die can give.";
        report.warning(&NEVER_ARRIVES, path, headline, advice);
    }
}

fn check_phase(scenario: &ScenarioAtStart, arrival: ArrivalIx, report: &mut Report) {
    let board = scenario.board;
    let is_sequence_unfinished = board.sequence.is_empty()
        || board
            .phases()
            .any(|phase| phase.side.is_none() && phase.kind != PhaseKind::Free);
    if is_sequence_unfinished || board[arrival].turn == 0 {
        return;
    }
    let has_phase = |unit: UnitIx| {
        board.phases().any(|phase| {
            phase.kind == board.arrival_phase(phase.side) && board.acts_in(unit, phase)
        })
    };
    if let Some(&unit) = board[arrival].units.iter().find(|&&unit| !has_phase(unit)) {
        let name = board.unit_name(unit);
        let path = scenario.arrival_path(arrival).key("units");
        let headline = agreeing(
            &name,
            "never arrives, because no phase of the sequence brings it on.",
        );
        let advice = "Give its side a move or reinforce phase for its type.";
        report.warning(&NEVER_ARRIVES, path, headline, advice);
    }
}

fn check_side_of_track(
    scenario: &ScenarioAtStart,
    units: &[UnitIx],
    index: BoxIx,
    path: Path,
    report: &mut Report,
) {
    let board = scenario.board;
    let track_id = &board[index].track;
    let track = board.game().tracks.get(track_id);
    let Some(owner) = track.and_then(|track| track.side.as_ref()) else {
        return;
    };
    let is_enemy = |&&unit: &&UnitIx| {
        board[unit]
            .side
            .is_some_and(|side| board[side].id != *owner)
    };
    if let Some(&unit) = units.iter().find(is_enemy) {
        let headline = format!(
            "{} is put on {}, a track of the {} side.",
            board.unit_name(unit),
            scenario.name(Kind::Track, track_id),
            scenario.name(Kind::Side, owner)
        );
        let advice = "Place it elsewhere, or change the track's side.";
        report
            .warning(&ENEMY_TRACK, path, headline, advice)
            .mark_place(board, Place::Box(index));
    }
}

fn is_set_up(board: &Board, unit: UnitIx) -> bool {
    board.scenario.setup.contains_key(&board[unit].id)
}

/// A formation that is listed by mistake doubles all its units, so they are told together.
fn check_also_set_up(scenario: &ScenarioAtStart, arrival: ArrivalIx, report: &mut Report) {
    let board = scenario.board;
    let units: Vec<_> = board[arrival]
        .units
        .iter()
        .copied()
        .filter(|&unit| is_set_up(board, unit))
        .collect();
    let Some(&first) = units.first() else {
        return;
    };
    let is = if units.len() == 1 { "is" } else { "are" };
    let headline = format!(
        "{} {is} set up at the start and also {} with {}.",
        board.group_name(&units),
        arrive_or_arrives(&units),
        board.arrival_name(arrival)
    );
    let advice = "Take it out of one of the two.";
    let marks = units
        .iter()
        .filter_map(|&unit| board.sheet_place(scenario.start.position[unit].at));
    let removals = units
        .iter()
        .map(|&unit| (scenario.setup_path(unit), Verb::Remove));
    report
        .error(&PLACED_TWICE, scenario.setup_path(first), headline, advice)
        .mark(marks)
        .propose(Fix::new("Take it out of the set-up", removals))
        .propose(unschedule(scenario, arrival, &units));
}

/// `scheduled` has the units of the reinforcements before this one, and gains its own.
fn check_also_scheduled(
    scenario: &ScenarioAtStart,
    arrival: ArrivalIx,
    scheduled: &mut HashMap<UnitIx, ArrivalIx>,
    report: &mut Report,
) {
    let board = scenario.board;
    let mut units = Vec::new();
    let mut first_other = None;
    for &unit in &board[arrival].units {
        if !is_set_up(board, unit)
            && let Some(other) = scheduled.insert(unit, arrival)
        {
            units.push(unit);
            first_other.get_or_insert(other);
        }
    }
    let Some(other) = first_other else {
        return;
    };
    let path = scenario.arrival_path(arrival).key("units");
    let headline = format!(
        "{} {} with both {} and {}.",
        board.group_name(&units),
        arrive_or_arrives(&units),
        board.arrival_name(other),
        board.arrival_name(arrival)
    );
    let advice = "Take it out of one of the two.";
    report
        .error(&PLACED_TWICE, path, headline, advice)
        .propose(unschedule(scenario, arrival, &units));
}

fn arrive_or_arrives(units: &[UnitIx]) -> &'static str {
    if units.len() == 1 {
        "arrives"
    } else {
        "arrive"
    }
}

fn unschedule(scenario: &ScenarioAtStart, arrival: ArrivalIx, units: &[UnitIx]) -> Fix {
    let board = scenario.board;
    let list = scenario.arrival_path(arrival).key("units");
    let deletions = units
        .iter()
        .map(|&unit| (list.clone(), Verb::Delete((&board[unit].id).into())));
    let title = format!("Take it out of {}", board.arrival_name(arrival));
    Fix::new(title, deletions)
}
