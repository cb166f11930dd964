//! The position at the start of a scenario.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use sandtable_format::hex::Hex;
use sandtable_format::model::{StackingMeasure, paths};
use sandtable_format::wording::agreeing;
use sandtable_rules::board::{Board, Place, UnitIx};
use sandtable_rules::play::{LogEntry, State};
use sandtable_rules::rules::Situation;

pub(crate) const CHECK: Check = Check::new(
    Run::Scenario(run),
    &[
        &NO_SUCH_STEP,
        &IMPASSABLE_SETUP,
        &ENEMIES_SHARE_HEX,
        &OVERSTACKED,
        &CANNOT_HIDE,
        &BOX_OVERFULL,
    ],
);

pub(crate) const NO_SUCH_STEP: Code = Code {
    name: "no-such-step",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit starts on a step that its counter does not have.",
    matters: "It has no factors there.",
    cure: "Start it on a step that it has, or give it more steps.",
    rests_on: &[],
};

pub(crate) const IMPASSABLE_SETUP: Code = Code {
    name: "impassable-setup",
    chapter: Chapter::Forces,
    severities: &[Severity::Error, Severity::Warning],
    means: "A unit or decoy starts in a hex that it could not enter. It is a warning for a decoy, \
        and in a scenario that names a phase to start in, where the weather or an umpire may have \
        left it there.",
    matters: "It stands where the rules say that it cannot be.",
    cure: "Move the unit, or change the terrain.",
    rests_on: &[],
};

pub(crate) const ENEMIES_SHARE_HEX: Code = Code {
    name: "enemies-share-hex",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit starts in one hex with an enemy combat unit.",
    matters: "No rule of movement or combat covers that.",
    cure: "Move one of them.",
    rests_on: &[],
};

pub(crate) const OVERSTACKED: Code = Code {
    name: "overstacked",
    chapter: Chapter::Forces,
    severities: &[Severity::Error, Severity::Warning],
    means: "A hex starts over the stacking limit. It is a warning where the limit binds only as a \
        phase ends, and in a scenario that names a phase to start in.",
    matters: "The set-up breaks the game's own rule.",
    cure: "Move some units, or raise the limit.",
    rests_on: &[],
};

pub(crate) const CANNOT_HIDE: Code = Code {
    name: "cannot-hide",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "A force that is to start hidden would start in the open.",
    matters: "The enemy sees what the scenario meant to keep from him.",
    cure: "Change its set-up or the rule for hidden movement, as the message says.",
    rests_on: &[Part::Forces, Part::Placing, Part::Rules],
};

pub(crate) const BOX_OVERFULL: Code = Code {
    name: "box-overfull",
    chapter: Chapter::Tracks,
    severities: &[Severity::Error, Severity::Warning],
    means: "A box starts with more combat units than it holds. It is a warning in a scenario that \
        names a phase to start in.",
    matters: "The set-up breaks the track's own rule.",
    cure: "Move some to another box, or raise its capacity.",
    rests_on: &[],
};

fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    if board.scenario.hides_forces() && !board.sequence.is_empty() {
        // Units that start hidden take no room, and only starting the game shows which those are.
        let state = State::start(board.clone());
        let in_the_open = Situation {
            position: state.position(),
            ..scenario.start
        };
        check_stacking(scenario, &in_the_open, report);
        if board.markers().next().is_some() {
            check_hiding(scenario, &state, report);
        }
    } else {
        check_stacking(scenario, &scenario.start, report);
    }

    for (place, units) in scenario.start.position.stacks() {
        for &unit in units {
            check_step(scenario, unit, place, report);
        }
        if let Place::Hex(hex) = place {
            check_enemies(scenario, units, hex, report);
            for &unit in units {
                check_terrain(scenario, unit, hex, report);
            }
        }
    }
}

/// Play can lead to a position that no order could make: a limit may fall, and an umpire heeds
/// none.
fn severity_of_breach(board: &Board) -> Severity {
    if board.scenario.is_under_way() {
        Severity::Warning
    } else {
        Severity::Error
    }
}

/// The unit that was set up last is taken to be the one too many.
fn last_set_up(board: &Board, units: impl Iterator<Item = UnitIx>) -> Option<UnitIx> {
    units.max_by_key(|&unit| board.scenario.setup.get_index_of(&board[unit].id))
}

/// With its type unknown, a leader would count as a combat unit.
fn are_types_known(scenario: &ScenarioAtStart, place: Place) -> bool {
    let board = scenario.board;
    let stack = scenario.start.position.stack(place);
    stack
        .iter()
        .all(|&unit| board.game().type_of(board.counter(unit)).is_some())
}

fn check_stacking(scenario: &ScenarioAtStart, in_the_open: &Situation, report: &mut Report) {
    let ScenarioAtStart { board, start, .. } = scenario;
    let stacking = start.chart.rules.stacking;
    let is_by_strength = stacking.is_some_and(|rule| rule.by == StackingMeasure::Strength);
    for place in in_the_open.overfull() {
        if !are_types_known(scenario, place) {
            continue;
        }
        let Some(last) = last_set_up(board, in_the_open.combat_units(place)) else {
            continue;
        };
        let is_box = matches!(place, Place::Box(_));
        let (code, advice) = if is_box {
            (
                &BOX_OVERFULL,
                "Move some to another box, or raise its capacity.",
            )
        } else {
            (&OVERSTACKED, "Move some to another hex.")
        };
        let severity = if is_box || start.limit_binds_in_passing() {
            severity_of_breach(board)
        } else {
            Severity::Warning
        };
        let measure = if is_by_strength && !is_box {
            "points of strength"
        } else {
            "combat units"
        };
        let headline = format!(
            "{} {measure} start in {}, which holds {}.",
            in_the_open.taken(place),
            board.place_name(place),
            start.limit(place).unwrap_or(0)
        );
        let finding = report.add(severity, code, scenario.setup_path(last), headline, advice);
        finding.mark_place(board, place);
        if let Some(fix) = step_aside(scenario, last) {
            finding.propose(fix);
        }
    }
}

fn check_step(scenario: &ScenarioAtStart, unit: UnitIx, place: Place, report: &mut Report) {
    let board = scenario.board;
    let step = scenario.start.position[unit].step;
    let steps = board.counter(unit).steps();
    if step > steps {
        let name = board.unit_name(unit);
        let path = scenario.setup_path(unit).key("step");
        let headline = agreeing(
            &name,
            &format!("starts on step {step}, but has only {steps}."),
        );
        let advice = "Start it on a step that it has.";
        report
            .error(&NO_SUCH_STEP, path.clone(), headline, advice)
            .mark_place(board, place)
            .propose(Fix::set("Start it on its last step", path, steps));
    }
}

fn check_enemies(scenario: &ScenarioAtStart, units: &[UnitIx], hex: Hex, report: &mut Report) {
    let ScenarioAtStart { board, start, .. } = scenario;
    let place = Place::Hex(hex);
    let Some(&unit) = units.iter().find(|&&unit| start.holds_enemy(unit, hex)) else {
        return;
    };
    if !are_types_known(scenario, place) {
        return;
    }
    let last = last_set_up(board, units.iter().copied()).unwrap_or(unit);
    let path = scenario.setup_path(last);
    let headline = format!(
        "{} starts in {} together with the enemy.",
        board.unit_name(unit),
        board.place_name(place)
    );
    let advice = "Move one side to another hex.";
    let finding = report.error(&ENEMIES_SHARE_HEX, path, headline, advice);
    finding.mark_hexes([hex]);
    if let Some(fix) = step_aside(scenario, last) {
        finding.propose(fix);
    }
}

fn check_terrain(scenario: &ScenarioAtStart, unit: UnitIx, hex: Hex, report: &mut Report) {
    let board = scenario.board;
    if scenario.can_stand(board[unit].class, hex) {
        return;
    }
    let severity = severity_of_breach(board);
    let name = board.unit_name(unit);
    let label = board.place_name(Place::Hex(hex));
    let terrain = board.terrain_name(hex);
    let path = scenario.setup_path(unit);
    let headline = agreeing(
        &name,
        &format!("starts in the {terrain} of {label}, which it cannot enter."),
    );
    let advice = "Move the unit, or change the terrain.";
    let finding = report.add(severity, &IMPASSABLE_SETUP, path, headline, advice);
    finding.mark_hexes([hex]);
    if let Some(fix) = step_aside(scenario, unit) {
        finding.propose(fix);
    }
}

/// Moves a unit to a neighbouring hex that has room for it, out of enemy zones if it can.
fn step_aside(scenario: &ScenarioAtStart, unit: UnitIx) -> Option<Fix> {
    let ScenarioAtStart { board, start, .. } = scenario;
    let ground = board.ground();
    let free = ground
        .neighbours(start.position.hex_of(unit)?)
        .filter(|&hex| scenario.has_room(unit, hex))
        .min_by_key(|&hex| start.in_enemy_zone(unit, hex))?;
    let label = ground.label(free);
    // A set-up is written as a bare place, or as a table with the place under `at`.
    let mut path = scenario.setup_path(unit);
    let written = scenario.in_force.reading.document.get(&path)?;
    if written.as_table().is_some() {
        path = path.key("at");
    }
    let title = format!("Move {} to {label}", board.unit_name(unit));
    Some(Fix::set(title, path, &label))
}

/// Tells of each force that the rules left in the open when the game started.
fn check_hiding(scenario: &ScenarioAtStart, started: &State, report: &mut Report) {
    let board = scenario.board;
    for event in started.log() {
        let LogEntry::NotHidden(units, why) = event else {
            continue;
        };
        let mut forces = board.scenario.hidden_forces.iter();
        let path = match forces.position(|force| board.members_of(force) == *units) {
            Some(index) => paths::hidden_force(scenario.id, index).key("units"),
            None => paths::scenario(scenario.id).key("hidden"),
        };
        let headline = format!(
            "{} cannot start hidden. {}",
            board.group_name(units),
            why.in_words(board)
        );
        let advice = "Change the set-up, or what is hidden.";
        let finding = report.warning(&CANNOT_HIDE, path, headline, advice);
        finding.about(units.first().map_or("", |&unit| board[unit].id.as_str()));
        if let Some(&first) = units.first() {
            finding.mark_place(board, scenario.start.position[first].at);
        }
    }
}
