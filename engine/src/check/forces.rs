//! The formation tree and the counters.

use super::{Code, Fix, Part, Report, Severity};
use crate::document::{Path, Value, Verb};
use crate::layers::InForce;
use crate::model::{Game, Kind, paths};
use std::collections::{HashMap, HashSet};

pub(super) const FORMATION_CYCLE: Code = Code {
    name: "formation-cycle",
    severities: &[Severity::Error],
    means: "A formation is, through its parents, part of itself.",
    matters: "The chain of command has no top to give its units a side.",
    cure: "Give one formation of the circle another parent, or none.",
    rests_on: &[],
};

pub(super) const NO_SIDE: Code = Code {
    name: "no-side",
    severities: &[Severity::Error],
    means: "A formation or a phase belongs to no side, or a formation's side is not that of its parent.",
    matters: "Nobody can be asked to play it.",
    cure: "Choose its side, or its parent.",
    rests_on: &[],
};

pub(super) const DUPLICATE_NAME: Code = Code {
    name: "duplicate-name",
    severities: &[Severity::Warning, Severity::Hint],
    means: "Two units have the same name. It is a warning within one formation.",
    matters: "Players and the log cannot tell them apart.",
    cure: "Rename one.",
    rests_on: &[Part::Forces],
};

pub(super) const STRONGER_WHEN_REDUCED: Code = Code {
    name: "stronger-when-reduced",
    severities: &[Severity::Warning],
    means: "A unit's strength rises as it loses a step.",
    matters: "Losses would reward it. Usually the steps are written backward.",
    cure: "Put the full strength first.",
    rests_on: &[],
};

pub(super) const NEVER_PLACED: Code = Code {
    name: "never-placed",
    severities: &[Severity::Warning],
    means: "A unit is neither set up nor scheduled in any scenario.",
    matters: "Its counter is printed and never played.",
    cure: "Set it up, schedule it, or delete it.",
    rests_on: &[Part::Forces, Part::Placing],
};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    formations(game, report);
    let mut placed = HashSet::new();
    for scenario in game.scenarios.values() {
        placed.extend(scenario.setup.keys());
        placed.extend(scenario.reinforcements.values().flat_map(|reinforcement| game.units_in(reinforcement)));
    }
    // A set-up or reinforcement with a mistake in it, in whichever scenario, may be just the one that places a unit.
    let faults = || report.lost().chain(report.findings.iter().flat_map(|finding| &finding.places));
    let is_sure = !game.scenarios.is_empty()
        && !faults().any(|path| {
            matches!(path.words()[..], ["scenarios", _] | ["scenarios", _, "setup" | "reinforcements", ..])
        });
    let mut names = HashMap::new();
    for (id, unit) in game.units.iter() {
        let (name, path) = (game.name_of(Kind::Unit, id), paths::unit(id));
        if is_sure && !placed.contains(id) {
            report.warning(
                &NEVER_PLACED,
                path.clone(),
                format!("{name} is in no scenario."),
                "Set it up on the map, or schedule it as a reinforcement.",
            );
        }
        if let Some(other) = names.insert(name.clone(), unit) {
            let severity = if other.formation == unit.formation { Severity::Warning } else { Severity::Hint };
            report.add(
                severity,
                &DUPLICATE_NAME,
                path.key("name"),
                format!("Two units are called {name}."),
                "Rename one, so that players can tell them apart.",
            );
        }
        for (key, factor) in
            unit.factors().into_iter().filter(|(key, _)| matches!(*key, "combat" | "attack" | "defense" | "fire"))
        {
            if let Some(step) = factor.windows(2).position(|pair| pair[1].0 > pair[0].0) {
                let headline = format!(
                    "{name} gets stronger when reduced: its {key} goes from {} to {}.",
                    factor[step].0,
                    factor[step + 1].0
                );
                let reversed = Value::list(factor.iter().rev().map(|rating| Value::number(rating.0)));
                let steps = reversed.members().iter().enumerate();
                let changes = steps.map(|(index, rating)| (path.key(key).member(index), Verb::To(rating.clone())));
                let fix = Fix::new(format!("Reverse its steps to {reversed}"), changes);
                report
                    .warning(
                        &STRONGER_WHEN_REDUCED,
                        path.key(key).member(step + 1),
                        headline,
                        "Put the full strength first.",
                    )
                    .fix([fix.plain_if(true)]);
            }
        }
    }
}

fn formations(game: &Game, report: &mut Report) {
    let mut in_circle = HashSet::new();
    for (id, formation) in game.formations.iter() {
        let (name, path) = (game.name_of(Kind::Formation, id), paths::formation(id));
        let above: Vec<_> = game.chain_of_command(formation.parent.as_ref()).collect();
        if above.contains(&id) {
            if !in_circle.contains(id) {
                report
                    .error(
                        &FORMATION_CYCLE,
                        path.key("parent"),
                        format!("{name} is, through its parents, part of itself."),
                        "Give it another parent, or none.",
                    )
                    .fix([Fix::remove(format!("Give {name} no parent"), path.key("parent"))]);
            }
            in_circle.extend(above);
        } else if formation.parent.is_none() && formation.side.is_none() {
            report
                .error(
                    &NO_SIDE,
                    path.key("side"),
                    format!("{name} belongs to no side."),
                    "Give it a side, or a parent formation.",
                )
                .fix(side_choices(game, &path));
        } else if let Some((own, root)) = formation
            .side
            .as_ref()
            .zip(game.side_of(Some(id)))
            .filter(|(own, root)| own != root && [own, root].iter().all(|&&side| game.sides.contains_key(side)))
        {
            let headline = format!(
                "{name} is marked {}, but is part of a {} formation.",
                game.name_of(Kind::Side, own),
                game.name_of(Kind::Side, root)
            );
            report
                .error(&NO_SIDE, path.key("side"), headline, "Remove its side, or give it another parent.")
                .fix([Fix::remove("Let it take its parent's side", path.key("side"))]);
        }
    }
}

/// A fix for each side that a formation or phase could be given to.
pub(super) fn side_choices(game: &Game, thing: &Path) -> Vec<Fix> {
    let give = |id| Fix::set(format!("Give it to {}", game.name_of(Kind::Side, id)), thing.key("side"), id);
    game.sides.keys().take(4).map(give).collect()
}
