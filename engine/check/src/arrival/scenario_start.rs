//! The moment at which a scenario starts, and what it says has happened before.

use super::reinforcements;
use crate::forces::setup;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use rustc_hash::FxHashMap;
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::model::{BoxId, Departure, FormationId, Goal, Kind, PhaseKind, Spot, paths};
use sandtable_rules::board::{Board, Objective, Place, UnitIx};

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[&NO_SUCH_START, &IMPOSSIBLE_FACING, &IDLE_START],
);

pub(crate) const NO_SUCH_START: Code = Code {
    name: "no-such-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Error],
    means: "A scenario starts on a turn after its last, or at a phase, chit or step that the \
        sequence of play does not have.",
    matters: "Play has nowhere to begin.",
    cure: "Choose its start again in the Schedule.",
    rests_on: &[Part::Forces, Part::Rules],
};

pub(crate) const IMPOSSIBLE_FACING: Code = Code {
    name: "impossible-facing",
    chapter: Chapter::Tracks,
    severities: &[Severity::Warning],
    means: "A unit or decoy is said to have come from a box that is not linked to its own, or it \
        starts in a town or on the map, where nothing has a facing.",
    matters: "It starts facing no way, and may leave by any link.",
    cure: "Choose a box that is linked to its own, or none.",
    rests_on: &[Part::Tracks, Part::Placing],
};

pub(crate) const IDLE_START: Code = Code {
    name: "idle-start",
    chapter: Chapter::Arrival,
    severities: &[Severity::Warning],
    means: "Something that is said of a scenario's start cannot be so: a held hex is worth no \
        points or is held by two sides, more has been drawn or spent than there is, or a hidden \
        force has no unit that is set up.",
    matters: "The scenario does not start as it says.",
    cure: "Correct the entry, or take it out.",
    rests_on: &[Part::Ground, Part::Forces, Part::Placing, Part::Victory],
};

const CHOOSE_START_AGAIN: &str = "Choose its start again in the Schedule.";

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    check_first_turn(scenario, report);
    if let Some(phase) = scenario.board.named_first_phase() {
        check_chits(scenario, phase, report);
        check_first_step(scenario, phase, report);
    } else {
        check_phase_is_played(scenario, report);
    }
    check_out_of_play(scenario, report);
    check_facings(scenario, report);
    check_held_hexes(scenario, report);
    check_points_spent(scenario, report);
    check_draws_made(scenario, report);
    check_hidden_forces(scenario, report);
}

fn start_path(scenario: &ScenarioAtStart, key: &str) -> Path {
    paths::scenario(scenario.id).key("start").key(key)
}

fn check_first_turn(scenario: &ScenarioAtStart, report: &mut Report) {
    let written = &scenario.board.scenario;
    if let Some(first) = written.start.turn
        && let Some(last) = written.turns
        && first > last
    {
        let path = start_path(scenario, "turn");
        let headline = format!("The scenario starts on turn {first}, but ends after turn {last}.");
        let advice = "Start it earlier, or lengthen it.";
        report
            .error(&NO_SUCH_START, path, headline, advice)
            .propose(reinforcements::lengthen(scenario, first));
    }
}

/// Says why the phase that the start names was not found, unless another check does.
fn check_phase_is_played(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let start = &board.scenario.start;
    let Some(id) = &start.phase else {
        return;
    };
    if !board.game().rules.phases.contains_key(id) || board.sequence.is_empty() {
        return;
    }
    let name = scenario.name(Kind::Phase, id);
    let headline = match start.occurrence {
        Some(times @ 2..) => format!(
            "The scenario starts in “{name}”, but the sequence does not have it {times} times."
        ),
        _ => format!("The scenario starts in “{name}”, which is not in the sequence of play."),
    };
    let path = start_path(scenario, "phase");
    report.error(&NO_SUCH_START, path, headline, CHOOSE_START_AGAIN);
}

/// The chit that has been drawn, and those that are still in the cup.
fn check_chits(scenario: &ScenarioAtStart, phase: usize, report: &mut Report) {
    let start = &scenario.board.scenario.start;
    if let Some(formation) = &start.chit {
        let path = start_path(scenario, "chit");
        check_chit(scenario, phase, formation, path, report);
    }
    if let Some(cup) = &start.cup {
        for (index, formation) in cup.iter().enumerate() {
            let path = start_path(scenario, "cup").member(index);
            check_chit(scenario, phase, formation, path, report);
        }
    }
}

fn check_chit(
    scenario: &ScenarioAtStart,
    phase: usize,
    formation: &FormationId,
    path: Path,
    report: &mut Report,
) {
    let board = scenario.board;
    let is_known = board.game().formations.contains_key(formation);
    if !is_known || board.chit_of(phase, formation).is_some() {
        return;
    }
    let spec = &board.sequence[phase];
    let name = scenario.name(Kind::Formation, formation);
    let why = match spec.kind {
        PhaseKind::Activate => "has none for it",
        _ => "is no activation",
    };
    let headline = format!(
        "The scenario starts with a chit of {name}, but “{}” {why}.",
        spec.name
    );
    report
        .error(&NO_SUCH_START, path.clone(), headline, CHOOSE_START_AGAIN)
        .propose(Fix::remove("Take the chit out", path));
}

fn check_first_step(scenario: &ScenarioAtStart, phase: usize, report: &mut Report) {
    let board = scenario.board;
    if let Some(chit) = board.chit(board.first_phase())
        && let Some(step) = board.scenario.start.step
        && step as usize > chit.steps.len()
    {
        let path = start_path(scenario, "step");
        let headline = format!(
            "The scenario starts at step {step} of “{}”, which has {}.",
            board.sequence[phase].name,
            chit.steps.len()
        );
        report.error(&NO_SUCH_START, path, headline, CHOOSE_START_AGAIN);
    }
}

fn check_out_of_play(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    for (id, entry) in &board.scenario.out_of_play {
        let Some(unit) = board.unit(id.as_str()) else {
            continue;
        };
        let path = paths::out_of_play(scenario.id, id);
        let name = board.unit_name(unit);
        if let Some(also) = how_also_placed(board, unit) {
            let headline = format!("{name} is out of play at the start and {also}.");
            let advice = "Take it out of one of the two.";
            let code = &reinforcements::PLACED_TWICE;
            report
                .error(code, path.clone(), headline, advice)
                .propose(Fix::remove("Have it in play", path.clone()));
        }
        let steps = board.counter(unit).steps();
        if let Some(step) = entry.step
            && step > steps
        {
            let headline = format!("{name} went out of play on step {step}, but has only {steps}.");
            let advice = "Give it a step that it has.";
            report
                .error(&setup::NO_SUCH_STEP, path.key("step"), headline, advice)
                .propose(Fix::set("Put it on its last step", path.key("step"), steps));
        }
    }
}

fn how_also_placed(board: &Board, unit: UnitIx) -> Option<String> {
    if board.scenario.setup.contains_key(&board[unit].id) {
        return Some("is also set up".into());
    }
    // A withdrawn unit is waiting, and so may come back.
    if board.scenario.out_of_play[&board[unit].id].status == Departure::Withdrawn {
        return None;
    }
    let arrival = board[unit].arrival?;
    Some(format!("also arrives with {}", board.arrival_name(arrival)))
}

fn check_facings(scenario: &ScenarioAtStart, report: &mut Report) {
    let written = &scenario.board.scenario;
    for (id, entry) in &written.setup {
        if let Some(spot) = entry.at()
            && let Some(came_from) = entry.came_from()
        {
            let name = scenario.name(Kind::Unit, id);
            let path = paths::setup(scenario.id, id);
            check_facing(scenario.board, &name, spot, came_from, path, report);
        }
    }
    for (index, force) in written.hidden_forces.iter().enumerate() {
        if let Some(decoy) = &force.decoy
            && let Some(spot) = &decoy.at
            && let Some(came_from) = &decoy.came_from
        {
            let path = paths::hidden_force(scenario.id, index).key("decoy");
            check_facing(scenario.board, "A decoy", spot, came_from, path, report);
        }
    }
}

fn check_facing(
    board: &Board,
    who: &str,
    spot: &Spot,
    came_from: &BoxId,
    entry: Path,
    report: &mut Report,
) {
    let Some(place) = board.place(spot.as_str()) else {
        return;
    };
    let Some(behind) = board.track_box(came_from.as_str()) else {
        return;
    };
    let has_turned = false;
    let facing = board.facing_in(place, Some(came_from), has_turned);
    if facing.is_some() {
        return;
    }
    let why = match place {
        Place::Box(here) if !board[here].links.contains(&behind) => "the two are not linked",
        _ => "nothing has a facing there",
    };
    let to = board.place_name(place);
    let from = board.place_name(Place::Box(behind));
    let path = entry.key("came_from");
    let headline = format!("{who} has come to {to} from {from}, but {why}.");
    let advice = "Choose a box that is linked to its own, or none.";
    report
        .warning(&IMPOSSIBLE_FACING, path.clone(), headline, advice)
        .mark_place(board, place)
        .propose(Fix::remove("Let it face no way", path));
}

fn check_held_hexes(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let ground = board.ground();
    let mut holders = FxHashMap::default();
    for (side, areas) in &board.scenario.held {
        let path = paths::scenario(scenario.id).key("held").key(side);
        let name = scenario.name(Kind::Side, side);
        // A zone may well take in more than the objectives, so only single hexes are judged.
        let worthless: Vec<_> = areas
            .iter()
            .filter_map(|area| ground.hex(area.as_str()))
            .filter(|&hex| !is_worth_holding(board, hex))
            .collect();
        if let Some(&hex) = worthless.first() {
            let label = ground.label(hex);
            let headline =
                format!("{name} starts holding {label}, which no victory condition counts.");
            let advice = "Take it out, or make it an objective.";
            report
                .warning(&IDLE_START, path.clone(), headline, advice)
                .mark_hexes(worthless);
        }

        let hexes = ground.resolve(areas);
        if let Some((&hex, other)) = hexes.iter().find_map(|hex| Some((hex, holders.get(hex)?))) {
            let label = ground.label(hex);
            let headline = format!("Both {other} and {name} start holding {label}.");
            report
                .warning(&IDLE_START, path, headline, "Give it to one of them.")
                .mark_hexes([hex]);
        }
        holders.extend(hexes.into_iter().map(|hex| (hex, name.clone())));
    }
}

fn is_worth_holding(board: &Board, hex: Hex) -> bool {
    let counts =
        |objective: &Objective| objective.goal == Goal::Hexes && objective.hexes.contains(&hex);
    board.asks_for_holders || board.objectives.iter().any(counts)
}

fn check_points_spent(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    for (id, spent) in &board.scenario.start.points_spent {
        let Some(unit) = board.unit(id.as_str()) else {
            continue;
        };
        let points = board[unit].points;
        if spent.0 > points {
            let path = start_path(scenario, "points_spent").key(id);
            let headline = format!(
                "{} has spent {} of his own command points, but has {points}.",
                board.unit_name(unit),
                spent.0
            );
            report
                .warning(&IDLE_START, path.clone(), headline, "Lower the number.")
                .propose(Fix::set(format!("Make it {points}"), path, points));
        }
    }
}

fn check_draws_made(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    for (arrival, entry) in board.arrivals().zip(board.scenario.reinforcements.values()) {
        let most = entry.draw.unwrap_or(0);
        if entry.drawn > most {
            let path = scenario.arrival_path(arrival).key("drawn");
            let name = board.arrival_name(arrival);
            let headline = format!(
                "{name} has had {} of its draws in the first turn, but has {most}.",
                entry.drawn
            );
            report
                .warning(&IDLE_START, path.clone(), headline, "Lower the number.")
                .propose(Fix::set(format!("Make it {most}"), path, most));
        }
    }
}

fn check_hidden_forces(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    for (index, force) in board.scenario.hidden_forces.iter().enumerate() {
        let path = paths::hidden_force(scenario.id, index);
        let units = board.members_of(force);
        if units.is_empty() {
            let headline = "A hidden force has no unit that is set up, so it has no markers.";
            let advice = "Give it units that are set up, or delete it.";
            report
                .warning(&IDLE_START, path.key("units"), headline.into(), advice)
                .propose(Fix::remove("Delete the hidden force", path.clone()));
        }
        if let Some(decoy) = &force.decoy
            && let Some(spot) = &decoy.at
            && let Some(hex) = board.ground().hex(spot.as_str())
            && units
                .iter()
                .any(|&unit| !scenario.can_stand(board[unit].class, hex))
        {
            let path = path.key("decoy").key("at");
            let headline = format!(
                "A decoy starts in the {} of {}, which its force cannot enter.",
                board.terrain_name(hex),
                board.ground().label(hex)
            );
            report
                .warning(&setup::IMPASSABLE_SETUP, path, headline, "Move the decoy.")
                .mark_hexes([hex]);
        }
    }
}
