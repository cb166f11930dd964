//! States that are tested and never set, or set and never tested, and tallies that never move.

use super::things_with_tests;
use crate::machinery::path_in_words::describe_path;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Effect, Game, Kind, StateId, TallyId, Tested, paths, references_within, tested_keys,
};
use std::ops::RangeInclusive;

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&STATE_NEVER_SET, &IDLE_STATE, &IDLE_TALLY],
);

pub(crate) const STATE_NEVER_SET: Code = Code {
    name: "state-never-set",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "A rule asks whether a unit or a hex has a state, and no event or set-up gives one that \
        state. A game with a phase that is played by hand is not held to this.",
    matters: "The answer is always no.",
    cure: "Add an event that sets it, or set it at the start. A marker on a hex is not on the units \
        in it.",
    rests_on: &[Part::Rules, Part::Placing],
};

pub(crate) const IDLE_STATE: Code = Code {
    name: "idle-state",
    chapter: Chapter::Special,
    severities: &[Severity::Hint],
    means: "No rule asks about a state.",
    matters: "Its marker makes no difference to play.",
    cure: "Write the rule that says what it does. Dismiss it for a marker that is only a reminder.",
    rests_on: &[Part::Rules, Part::Placing],
};

pub(crate) const IDLE_TALLY: Code = Code {
    name: "idle-tally",
    chapter: Chapter::Special,
    severities: &[Severity::Warning],
    means: "No event changes a tally. A game with a phase that is played by hand is not held to \
        this.",
    matters: "It stays where it starts, so a test of it always gives the same answer.",
    cure: "Add an event that changes it, or delete it.",
    rests_on: &[Part::Rules, Part::Placing],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    for id in game.rules.states.keys() {
        if !is_left_open(in_force, Kind::State, id.as_str()) {
            check_state(in_force, id, report);
        }
    }
    for id in game.rules.tallies.keys() {
        let is_changed = game
            .rules
            .effects()
            .any(|effect| effect.tally.as_ref() == Some(id));
        if !is_changed && !is_left_open(in_force, Kind::Tally, id.as_str()) {
            report_idle_tally(in_force, id, report);
        }
    }
}

fn report_idle_tally(in_force: &InForce, id: &TallyId, report: &mut Report) {
    let name = in_force.game().name_of(Kind::Tally, id);
    let headline = format!("Nothing changes the tally “{name}”.");
    let advice = "Add an event that does, or delete it.";
    let finding = report.warning(&IDLE_TALLY, paths::tally(id), headline, advice);
    for (path, rule) in things_with_tests(&in_force.reading) {
        for key in tested_keys(&path, rule) {
            if key.path.last() == "tally" && key.value.child(id.as_str()).is_some() {
                finding.places.push(key.path);
            }
        }
    }
    if finding.places.is_empty() {
        finding.propose(Fix::remove(format!("Delete “{name}”"), paths::tally(id)));
    }
}

/// Whether more may be done with a state or a tally than the rules in force say: by the players in
/// a free phase, or by the changes of a variant, a scenario or a turn condition.
fn is_left_open(in_force: &InForce, kind: Kind, id: &str) -> bool {
    let mut is_open = in_force.game().rules.has_free_phase();
    for key in ["variants", "scenarios"] {
        let Some(part) = in_force.printed.child(key) else {
            continue;
        };
        let part = Value::table([(key, part.clone())]);
        references_within(
            &part,
            |_| true,
            |it| {
                is_open |= it.kind == kind && it.name == id && it.path.words().contains(&"changes");
            },
        );
    }
    is_open
}

/// Bounds that a tally never passes.
pub(super) fn values_of_tally(in_force: &InForce, id: &str) -> RangeInclusive<i64> {
    if is_left_open(in_force, Kind::Tally, id) {
        return i64::MIN..=i64::MAX;
    }
    in_force.game().values_of_tally(id)
}

fn check_state(in_force: &InForce, id: &StateId, report: &mut Report) {
    let game = in_force.game();
    let name = game.name_of(Kind::State, id);
    let mut is_tested = false;
    for (path, rule) in things_with_tests(&in_force.reading) {
        for key in tested_keys(&path, rule) {
            if key.path.last() != "state" || !key.value.members().contains(&id.into()) {
                continue;
            }
            is_tested = true;
            if is_ever_set(game, id, key.table) {
                continue;
            }
            let (bearer, other) = match key.table {
                Tested::Hex => ("hex", Tested::Unit),
                _ => ("unit", Tested::Hex),
            };
            let asker = describe_path(game, &path);
            let headline = format!(
                "{asker} asks whether a {bearer} is marked {name}, and no {bearer} ever is."
            );
            let advice = match (is_ever_set(game, id, other), other) {
                (true, Tested::Hex) => "That marker is put on hexes. Ask about the hex instead.",
                (true, _) => "That marker is put on units. Ask about a unit instead.",
                _ => "Add an event that puts the marker there, or set it at the start.",
            };
            report.warning(&STATE_NEVER_SET, key.path, headline, advice);
            return;
        }
    }
    if !is_tested {
        report_idle_state(game, id, paths::state(id), report);
    }
}

fn report_idle_state(game: &Game, id: &StateId, path: Path, report: &mut Report) {
    let name = game.name_of(Kind::State, id);
    let headline = format!("No rule asks about the marker “{name}”, so it makes no difference.");
    let advice = "Write the rule that says what it does.";
    let finding = report.hint(&IDLE_STATE, path.clone(), headline, advice);
    if !is_ever_set(game, id, Tested::Unit) && !is_ever_set(game, id, Tested::Hex) {
        finding.propose(Fix::remove(format!("Delete “{name}”"), path));
    }
}

fn is_ever_set(game: &Game, id: &StateId, bearer: Tested) -> bool {
    let is_of_hex = bearer == Tested::Hex;
    let sets =
        |effect: &Effect| effect.set.as_ref() == Some(id) && effect.hex.is_some() == is_of_hex;
    let mut at_start = Vec::new();
    for scenario in game.scenarios.values() {
        if is_of_hex {
            let hexes = scenario.hex_states.values();
            at_start.extend(hexes.flat_map(|states| states.iter()));
        } else {
            at_start.extend(scenario.setup.values().flat_map(|entry| entry.states()));
            let out_of_play = scenario.out_of_play.values();
            at_start.extend(out_of_play.flat_map(|entry| entry.states.iter()));
        }
    }
    game.rules.effects().any(sets) || at_start.contains(&id)
}
