//! The moment at which a scenario starts, and what it says has happened before.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject, schedule, setup};
use rustc_hash::FxHashMap;
use sandtable_format::document::Path;
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{BoxId, Goal, Kind, PhaseKind, Spot, paths};
use sandtable_rules::board::Place;

pub(super) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&NO_SUCH_START, &IMPOSSIBLE_FACING, &IDLE_START],
);

pub(super) const NO_SUCH_START: Code = Code {
    name: "no-such-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error],
    means: "A scenario starts on a turn after its last, or at a phase, chit or step that the sequence of play does \
        not have.",
    matters: "Play has nowhere to begin.",
    cure: "Choose its start again in the Schedule.",
    rests_on: &[Part::Forces, Part::Rules],
};

pub(super) const IMPOSSIBLE_FACING: Code = Code {
    name: "impossible-facing",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A unit or decoy is said to have come from a box that is not linked to its own, or it starts in a town \
        or on the map, where nothing has a facing.",
    matters: "It starts facing no way, and may leave by any link.",
    cure: "Choose a box that is linked to its own, or none.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(super) const IDLE_START: Code = Code {
    name: "idle-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "Something that is said of a scenario's start cannot be so: a held hex is worth no points or is held by \
        two sides, more has been drawn or spent than there is, or a hidden force has no unit that is set up.",
    matters: "The scenario does not start as it says.",
    cure: "Correct the entry, or take it out.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Victory],
};

fn run(subject: &Subject, report: &mut Report) {
    first_turn(subject, report);
    first_phase(subject, report);
    out_of_play(subject, report);
    facings(subject, report);
    held_hexes(subject, report);
    used_up(subject, report);
    hidden_forces(subject, report);
}

fn start_path(subject: &Subject, key: &str) -> Path {
    paths::scenario(subject.id).key("start").key(key)
}

fn first_turn(subject: &Subject, report: &mut Report) {
    let scenario = &subject.board.scenario;
    if let (Some(first), Some(last)) = (scenario.start.turn, scenario.turns)
        && first > last
    {
        let headline = format!("The scenario starts on turn {first}, but ends after turn {last}.");
        report
            .error(
                &NO_SUCH_START,
                start_path(subject, "turn"),
                headline,
                "Start it earlier, or lengthen it.",
            )
            .fix([schedule::lengthen(subject, first)]);
    }
}

fn first_phase(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let start = &board.scenario.start;
    let advice = "Choose its start again in the Schedule.";
    let Some(phase) = board.named_first_phase() else {
        if let Some(id) = &start.phase
            && board.game().rules.phases.contains_key(id)
            && !board.sequence.is_empty()
        {
            let name = subject.name(Kind::Phase, id);
            let headline = match start.occurrence {
                Some(times @ 2..) => {
                    format!(
                        "The scenario starts in “{name}”, but the sequence does not have it {times} times."
                    )
                }
                _ => format!(
                    "The scenario starts in “{name}”, which is not in the sequence of play."
                ),
            };
            report.error(
                &NO_SUCH_START,
                start_path(subject, "phase"),
                headline,
                advice,
            );
        }
        return;
    };
    let spec = &board.sequence[phase];
    let drawn = start
        .chit
        .iter()
        .map(|formation| (start_path(subject, "chit"), formation));
    let in_cup = start.cup.iter().flatten().enumerate();
    let in_cup =
        in_cup.map(|(index, formation)| (start_path(subject, "cup").member(index), formation));
    for (path, formation) in drawn.chain(in_cup) {
        if board.chit_of(phase, formation).is_none()
            && board.game().formations.contains_key(formation)
        {
            let name = subject.name(Kind::Formation, formation);
            let why = if spec.kind == PhaseKind::Activate {
                "has none for it"
            } else {
                "is no activation"
            };
            let headline = format!(
                "The scenario starts with a chit of {name}, but “{}” {why}.",
                spec.name
            );
            report
                .error(&NO_SUCH_START, path.clone(), headline, advice)
                .fix([Fix::remove("Take the chit out", path)]);
        }
    }
    if let (Some(chit), Some(step)) = (board.chit(board.first_phase()), start.step)
        && step as usize > chit.steps.len()
    {
        let headline = format!(
            "The scenario starts at step {step} of “{}”, which has {}.",
            spec.name,
            chit.steps.len()
        );
        report.error(
            &NO_SUCH_START,
            start_path(subject, "step"),
            headline,
            advice,
        );
    }
}

fn out_of_play(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for (id, entry) in &board.scenario.out_of_play {
        let Some(unit) = board.unit(id.as_str()) else {
            continue;
        };
        let path = paths::out_of_play(subject.id, id);
        let name = board.unit_name(unit);
        let also = match board[unit].arrival {
            _ if board.scenario.setup.contains_key(id) => Some("is also set up".to_owned()),
            Some(arrival) => Some(format!("also arrives with {}", board.arrival_name(arrival))),
            None => None,
        };
        if let Some(also) = also {
            let headline = format!("{name} is out of play at the start and {also}.");
            report
                .error(
                    &schedule::PLACED_TWICE,
                    path.clone(),
                    headline,
                    "Take it out of one of the two.",
                )
                .fix([Fix::remove("Have it in play", path.clone())]);
        }
        let steps = board.counter(unit).steps();
        if let Some(step) = entry.step
            && step > steps
        {
            let headline = format!("{name} went out of play on step {step}, but has only {steps}.");
            report
                .error(
                    &setup::NO_SUCH_STEP,
                    path.key("step"),
                    headline,
                    "Give it a step that it has.",
                )
                .fix([Fix::set("Put it on its last step", path.key("step"), steps)]);
        }
    }
}

fn facings(subject: &Subject, report: &mut Report) {
    let scenario = &subject.board.scenario;
    for (id, setup) in &scenario.setup {
        if let (Some(spot), Some(came_from)) = (setup.at(), setup.came_from()) {
            facing(
                subject,
                &subject.name(Kind::Unit, id),
                spot,
                came_from,
                paths::setup(subject.id, id),
                report,
            );
        }
    }
    for (index, force) in scenario.hidden_forces.iter().enumerate() {
        if let Some(decoy) = &force.decoy
            && let (Some(spot), Some(came_from)) = (&decoy.at, &decoy.came_from)
        {
            facing(
                subject,
                "A decoy",
                spot,
                came_from,
                paths::hidden_force(subject.id, index).key("decoy"),
                report,
            );
        }
    }
}

fn facing(
    subject: &Subject,
    who: &str,
    spot: &Spot,
    came_from: &BoxId,
    entry: Path,
    report: &mut Report,
) {
    let board = subject.board;
    let Some(place) = board.place(spot.as_str()) else {
        return;
    };
    let Some(behind) = board.track_box(came_from.as_str()) else {
        return;
    };
    if board.facing_in(place, Some(came_from), false).is_some() {
        return;
    }
    let why = match place {
        Place::Box(here) if !board[here].links.contains(&behind) => "the two are not linked",
        _ => "nothing has a facing there",
    };
    let from = board.place_name(Place::Box(behind));
    let headline = format!(
        "{who} has come to {} from {from}, but {why}.",
        board.place_name(place)
    );
    let path = entry.key("came_from");
    report
        .warning(
            &IMPOSSIBLE_FACING,
            path.clone(),
            headline,
            "Choose a box that is linked to its own, or none.",
        )
        .mark(board.sheet_place(place))
        .fix([Fix::remove("Let it face no way", path)]);
}

fn held_hexes(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let mut holders = FxHashMap::default();
    for (side, areas) in &board.scenario.held {
        let path = paths::scenario(subject.id).key("held").key(side);
        let name = subject.name(Kind::Side, side);
        let hexes = board.ground().resolve(areas);
        let to_hold = || {
            board
                .objectives
                .iter()
                .filter(|objective| objective.goal == Goal::Hexes)
        };
        // A zone may well take in more than the objectives.
        let labels = areas
            .iter()
            .filter_map(|area| board.ground().hex(area.as_str()));
        let idle: Vec<_> = labels
            .filter(|hex| !to_hold().any(|objective| objective.hexes.contains(hex)))
            .collect();
        if let Some(&hex) = idle.first() {
            let headline = format!(
                "{name} starts holding {}, which no victory condition counts.",
                board.ground().label(hex)
            );
            report
                .warning(
                    &IDLE_START,
                    path.clone(),
                    headline,
                    "Take it out, or make it an objective.",
                )
                .mark(idle.into_iter().map(SheetPlace::Hex));
        }
        if let Some((&hex, other)) = hexes.iter().find_map(|hex| Some((hex, holders.get(hex)?))) {
            let headline = format!(
                "Both {other} and {name} start holding {}.",
                board.ground().label(hex)
            );
            report
                .warning(&IDLE_START, path, headline, "Give it to one of them.")
                .mark([SheetPlace::Hex(hex)]);
        }
        holders.extend(hexes.into_iter().map(|hex| (hex, name.clone())));
    }
}

/// Points and draws that the first turn is said to have used.
fn used_up(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for (id, spent) in &board.scenario.start.points_spent {
        let Some(unit) = board.unit(id.as_str()) else {
            continue;
        };
        let points = board[unit].points;
        if spent.0 > points {
            let path = start_path(subject, "points_spent").key(id);
            let headline = format!(
                "{} has spent {} of his own command points, but has {points}.",
                board.unit_name(unit),
                spent.0
            );
            report
                .warning(&IDLE_START, path.clone(), headline, "Lower the number.")
                .fix([Fix::set(format!("Make it {points}"), path, points)]);
        }
    }
    for (arrival, entry) in board.arrivals().zip(board.scenario.reinforcements.values()) {
        let most = entry.draw.unwrap_or(0);
        if entry.drawn > most {
            let path = paths::reinforcement(subject.id, &board[arrival].id).key("drawn");
            let name = board.arrival_name(arrival);
            let headline = format!(
                "{name} has had {} of its draws in the first turn, but has {most}.",
                entry.drawn
            );
            report
                .warning(&IDLE_START, path.clone(), headline, "Lower the number.")
                .fix([Fix::set(format!("Make it {most}"), path, most)]);
        }
    }
}

fn hidden_forces(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for (index, force) in board.scenario.hidden_forces.iter().enumerate() {
        let path = paths::hidden_force(subject.id, index);
        let units = board.members_of(force);
        if units.is_empty() {
            let headline =
                "A hidden force has no unit that is set up, so it has no markers.".to_owned();
            report
                .warning(
                    &IDLE_START,
                    path.key("units"),
                    headline,
                    "Give it units that are set up, or delete it.",
                )
                .fix([Fix::remove("Delete the hidden force", path.clone())]);
        }
        let decoy = force
            .decoy
            .as_ref()
            .and_then(|decoy| board.ground().hex(decoy.at.as_ref()?.as_str()));
        if let Some(hex) = decoy
            && units
                .iter()
                .any(|&unit| !super::entries::can_stand(subject, board[unit].class, hex))
        {
            let headline = format!(
                "A decoy starts in the {} of {}, which its force cannot enter.",
                board.terrain_name(hex),
                board.ground().label(hex)
            );
            report
                .warning(
                    &setup::IMPASSABLE_SETUP,
                    path.key("decoy").key("at"),
                    headline,
                    "Move the decoy.",
                )
                .mark([SheetPlace::Hex(hex)]);
        }
    }
}
