//! The position at the start of a scenario.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{StackingMeasure, paths};
use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{Event, State};
use sandtable_rules::rules::Situation;

pub(super) const CHECK: Check = Check::new(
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

pub(super) const NO_SUCH_STEP: Code = Code {
    name: "no-such-step",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit starts on a step that its counter does not have.",
    matters: "It has no factors there.",
    cure: "Start it on a step that it has, or give it more steps.",
    rests_on: &[],
};

pub(super) const IMPASSABLE_SETUP: Code = Code {
    name: "impassable-setup",
    chapter: Chapter::Forces,
    severities: &[Severity::Error, Severity::Warning],
    means: "A unit or decoy starts in a hex that it could not enter. It is a warning for a decoy, and in a scenario \
        that names a phase to start in, where the weather or an umpire may have left it there.",
    matters: "It stands where the rules say that it cannot be.",
    cure: "Move the unit, or change the terrain.",
    rests_on: &[],
};

pub(super) const ENEMIES_SHARE_HEX: Code = Code {
    name: "enemies-share-hex",
    chapter: Chapter::Forces,
    severities: &[Severity::Error],
    means: "A unit starts in one hex with an enemy combat unit.",
    matters: "No rule of movement or combat covers that.",
    cure: "Move one of them.",
    rests_on: &[],
};

pub(super) const OVERSTACKED: Code = Code {
    name: "overstacked",
    chapter: Chapter::Forces,
    severities: &[Severity::Error, Severity::Warning],
    means: "A hex starts over the stacking limit. It is a warning where the limit binds only as a phase ends, and in \
        a scenario that names a phase to start in.",
    matters: "The set-up breaks the game's own rule.",
    cure: "Move some units, or raise the limit.",
    rests_on: &[],
};

pub(super) const CANNOT_HIDE: Code = Code {
    name: "cannot-hide",
    chapter: Chapter::Forces,
    severities: &[Severity::Warning],
    means: "A force that is to start hidden would start in the open.",
    matters: "The enemy sees what the scenario meant to keep from him.",
    cure: "Change its set-up or the rule for hidden movement, as the message says.",
    rests_on: &[Part::Forces, Part::Placing, Part::Rules],
};

pub(super) const BOX_OVERFULL: Code = Code {
    name: "box-overfull",
    chapter: Chapter::Tracks,
    severities: &[Severity::Error, Severity::Warning],
    means: "A box starts with more combat units than it holds. It is a warning in a scenario that names a phase to \
        start in.",
    matters: "The set-up breaks the track's own rule.",
    cure: "Move some to another box, or raise its capacity.",
    rests_on: &[],
};

fn run(subject: &Subject, report: &mut Report) {
    let Subject { board, start, .. } = subject;
    let path = |unit: UnitIx| paths::setup(subject.id, &board[unit].id);
    // The unit that was set up last is taken to be the one too many.
    let last_of = |units: &mut dyn Iterator<Item = UnitIx>| {
        units.max_by_key(|&unit| board.scenario.setup.get_index_of(&board[unit].id))
    };
    // Play can lead to a position that no order could make: a limit may fall, and an umpire heeds none.
    let breach = if board.scenario.is_under_way() {
        Severity::Warning
    } else {
        Severity::Error
    };
    // With its type unknown, a leader would count as a combat unit.
    let is_sure = |place| {
        start
            .position
            .stack(place)
            .iter()
            .all(|&unit| board.game().type_of(board.counter(unit)).is_some())
    };
    // Units that start hidden take no room.
    let opening = (board.scenario.hides_forces() && !board.sequence.is_empty())
        .then(|| State::start((*board).clone()));
    let in_the_open = opening.as_ref().map_or(*start, |state| Situation {
        position: state.position(),
        ..*start
    });
    for place in in_the_open.overfull().filter(|&place| is_sure(place)) {
        let Some(last) = last_of(&mut in_the_open.combat_units(place)) else {
            continue;
        };
        let (code, advice) = if let Place::Box(_) = place {
            (
                &BOX_OVERFULL,
                "Move some to another box, or raise its capacity.",
            )
        } else {
            (&OVERSTACKED, "Move some to another hex.")
        };
        let severity = if matches!(place, Place::Box(_)) || start.limit_binds_in_passing() {
            breach
        } else {
            Severity::Warning
        };
        let by_strength = start
            .chart
            .rules
            .stacking
            .is_some_and(|rule| rule.by == StackingMeasure::Strength);
        let what = if by_strength && matches!(place, Place::Hex(_)) {
            "points of strength"
        } else {
            "combat units"
        };
        let headline = format!(
            "{} {what} start in {}, which holds {}.",
            in_the_open.taken(place),
            board.place_name(place),
            start.limit(place).unwrap_or(0)
        );
        report
            .add(severity, code, path(last), headline, advice)
            .mark(board.sheet_place(place))
            .fix(step_aside(subject, last));
    }
    for state in opening.iter().filter(|_| board.markers().next().is_some()) {
        unhidden(subject, state, report);
    }
    for (place, units) in start.position.stacks() {
        for &unit in units
            .iter()
            .filter(|&&unit| start.position[unit].step > board.counter(unit).steps())
        {
            let headline = format!(
                "{} starts on step {}, but has only {}.",
                board.unit_name(unit),
                start.position[unit].step,
                board.counter(unit).steps()
            );
            report
                .error(
                    &NO_SUCH_STEP,
                    path(unit).key("step"),
                    headline,
                    "Start it on a step that it has.",
                )
                .mark(board.sheet_place(place))
                .fix([Fix::set(
                    "Start it on its last step",
                    path(unit).key("step"),
                    board.counter(unit).steps(),
                )]);
        }
        let Place::Hex(hex) = place else { continue };
        if let Some(&enemy) = units
            .iter()
            .find(|&&unit| start.holds_enemy(unit, hex) && is_sure(place))
        {
            let last = last_of(&mut units.iter().copied()).unwrap_or(enemy);
            let headline = format!(
                "{} starts in {} together with the enemy.",
                board.unit_name(enemy),
                board.place_name(place)
            );
            report
                .error(
                    &ENEMIES_SHARE_HEX,
                    path(last),
                    headline,
                    "Move one side to another hex.",
                )
                .fix(step_aside(subject, last))
                .mark([SheetPlace::Hex(hex)]);
        }
        for &unit in units {
            if !super::entries::can_stand(subject, board[unit].class, hex) {
                let name = board.unit_name(unit);
                let label = board.place_name(place);
                let headline = format!(
                    "{name} starts in the {} of {label}, which it cannot enter.",
                    board.terrain_name(hex)
                );
                report
                    .add(
                        breach,
                        &IMPASSABLE_SETUP,
                        path(unit),
                        headline,
                        "Move the unit, or change the terrain.",
                    )
                    .fix(step_aside(subject, unit))
                    .mark([SheetPlace::Hex(hex)]);
            }
        }
    }
}

/// Moves a unit to a neighbouring hex that has room for it.
fn step_aside(subject: &Subject, unit: UnitIx) -> Option<Fix> {
    let Subject { board, start, .. } = subject;
    let has_room = |&hex: &_| start.arrive(&[unit], Place::Hex(hex), false).is_ok();
    let free = board
        .ground()
        .neighbours(start.position.hex_of(unit)?)
        .filter(has_room);
    let label = board
        .ground()
        .label(free.min_by_key(|&hex| start.in_enemy_zone(unit, hex))?);
    let path = paths::setup(subject.id, &board[unit].id);
    let is_long = subject
        .in_force
        .reading
        .document
        .get(&path)?
        .as_table()
        .is_some();
    Some(Fix::set(
        format!("Move {} to {label}", board.unit_name(unit)),
        if is_long { path.key("at") } else { path },
        &label,
    ))
}

fn unhidden(subject: &Subject, opening: &State, report: &mut Report) {
    let board = subject.board;
    for event in opening.events() {
        if let Event::NotHidden(units, why) = event {
            let headline = format!(
                "{} cannot start hidden. {}",
                board.group_name(units),
                why.in_words(board)
            );
            let place = units
                .first()
                .and_then(|&unit| board.sheet_place(subject.start.position[unit].at));
            let path = match board
                .scenario
                .hidden_forces
                .iter()
                .position(|force| board.members_of(force) == *units)
            {
                Some(index) => paths::hidden_force(subject.id, index).key("units"),
                None => paths::scenario(subject.id).key("hidden"),
            };
            report
                .warning(
                    &CANNOT_HIDE,
                    path,
                    headline,
                    "Change the set-up, or what is hidden.",
                )
                .about(units.first().map_or("", |&unit| board[unit].id.as_str()))
                .mark(place);
        }
    }
}
