//! The position at the start of a scenario.

use super::{Mark, Report, Severity, Subject};
use crate::board::{Place, UnitIx};
use crate::model::{StackingMeasure, paths};
use crate::play::{Event, State};
use crate::rules::{Situation, flood};
use std::collections::HashMap;

pub(super) fn run(subject: &Subject, report: &mut Report) {
    let Subject { board, start, .. } = subject;
    let path = |unit: UnitIx| paths::setup(subject.id, &board[unit].id);
    // The unit that was set up last is taken to be the one too many.
    let last_of = |units: &mut dyn Iterator<Item = UnitIx>| {
        units.max_by_key(|&unit| board.scenario.setup.get_index_of(&board[unit].id)).map(path).unwrap_or_default()
    };
    // Units that start hidden take no room.
    let opening =
        (!board.scenario.hidden.is_empty() && !board.sequence.is_empty()).then(|| State::start((*board).clone()));
    let in_the_open = opening.as_ref().map_or(*start, |state| Situation { position: state.position(), ..*start });
    for place in in_the_open.overfull() {
        let (code, advice) = if let Place::Box(_) = place {
            ("box-overfull", "Move some to another box, or raise its capacity.")
        } else {
            ("overstacked", "Move some to another hex.")
        };
        let severity =
            if code == "box-overfull" || start.limit_binds_in_passing() { Severity::Error } else { Severity::Warning };
        let by_strength = start.chart.rules.stacking.is_some_and(|rule| rule.by == StackingMeasure::Strength);
        let what = if by_strength && code == "overstacked" { "points of strength" } else { "combat units" };
        let headline = format!(
            "{} {what} start in {}, which holds {}.",
            in_the_open.taken(place),
            board.place_name(place),
            start.limit(place).unwrap_or(0)
        );
        report
            .add(severity, code, last_of(&mut in_the_open.combat_units(place)), headline, advice)
            .mark(Mark::of(board, place));
    }
    opening.iter().filter(|_| board.markers().next().is_some()).for_each(|state| unhidden(subject, state, report));
    let mut ways_home = HashMap::new();
    for (place, units) in start.position.stacks() {
        for &unit in units.iter().filter(|&&unit| start.position[unit].step > board.counter(unit).steps()) {
            let headline = format!(
                "{} starts on step {}, but has only {}.",
                board.unit_name(unit),
                start.position[unit].step,
                board.counter(unit).steps()
            );
            report
                .error("no-such-step", path(unit).key("step"), headline, "Start it on a step that it has.")
                .mark(Mark::of(board, place));
        }
        let Place::Hex(hex) = place else { continue };
        let label = board.place_name(place);
        if let Some(&enemy) = units.iter().find(|&&unit| start.holds_enemy(unit, hex)) {
            let headline = format!("{} starts in {label} together with the enemy.", board.unit_name(enemy));
            report
                .error(
                    "enemies-share-hex",
                    last_of(&mut units.iter().copied()),
                    headline,
                    "Move one side to another hex.",
                )
                .mark([Mark::Hex(hex)]);
        }
        for &unit in units {
            let (class, name) = (board[unit].class, board.unit_name(unit));
            let home = board[unit].side.map(|side| &board[side].home).filter(|home| !home.is_empty());
            if !super::entries::can_stand(subject, class, hex) {
                let headline =
                    format!("{name} starts in the {} of {label}, which it cannot enter.", board.terrain_name(hex));
                report
                    .error("impassable-setup", path(unit), headline, "Move the unit, or change the terrain.")
                    .mark([Mark::Hex(hex)]);
            } else if let Some(home) = home.filter(|_| board.is_combat(unit)) {
                let ways = ways_home
                    .entry((board[unit].side, class))
                    .or_insert_with(|| flood(board.ground(), start.chart, class, home.iter().copied(), true));
                if !ways[board.ground().index(hex)] {
                    let headline = format!("{name} starts in {label}, from where it has no way to its side's home.");
                    report
                        .warning(
                            "no-way-home",
                            path(unit),
                            headline,
                            "Open a way through the terrain, or move the unit.",
                        )
                        .mark([Mark::Hex(hex)]);
                }
            }
        }
    }
}

fn unhidden(subject: &Subject, opening: &State, report: &mut Report) {
    let board = subject.board;
    for event in opening.events() {
        if let Event::NotHidden(units, why) = event {
            let headline = format!("{} cannot start hidden. {}", board.group_name(units), why.in_words(board));
            let place = units.first().and_then(|&unit| Mark::of(board, subject.start.position[unit].at));
            report
                .warning(
                    "cannot-hide",
                    paths::scenario(subject.id).key("hidden"),
                    headline,
                    "Change the set-up, or what is hidden.",
                )
                .mark(place);
        }
    }
}
