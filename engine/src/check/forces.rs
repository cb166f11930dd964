//! The formation tree and the counters.

use super::{Report, Severity};
use crate::layers::InForce;
use crate::model::{Game, Kind, paths};
use std::collections::{HashMap, HashSet};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    formations(game, report);
    let mut placed = HashSet::new();
    for scenario in game.scenarios.values() {
        placed.extend(scenario.setup.keys());
        placed.extend(scenario.reinforcements.values().flat_map(|reinforcement| game.units_in(reinforcement)));
    }
    // A set-up or reinforcement that cannot be read may be just the one that places a unit.
    let is_sure = !game.scenarios.is_empty()
        && !in_force.reading.problems.iter().any(|problem| {
            matches!(
                problem.path.words()[..],
                ["scenarios", _] | ["scenarios", _, "setup", ..] | ["scenarios", _, "reinforcements", _, "units"]
            )
        });
    let mut names = HashMap::new();
    for (id, unit) in game.units.iter() {
        let (name, path) = (game.name_of(Kind::Unit, id), paths::unit(id));
        if is_sure && !placed.contains(id) {
            report.warning(
                "never-placed",
                path.clone(),
                format!("{name} is in no scenario."),
                "Set it up on the map, or schedule it as a reinforcement.",
            );
        }
        if let Some(other) = names.insert(name.clone(), unit) {
            let severity = if other.formation == unit.formation { Severity::Warning } else { Severity::Hint };
            report.add(
                severity,
                "duplicate-name",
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
                report.warning(
                    "stronger-when-reduced",
                    path.key(key).member(step + 1),
                    headline,
                    "Put the full strength first.",
                );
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
                report.error(
                    "formation-cycle",
                    path.key("parent"),
                    format!("{name} is, through its parents, part of itself."),
                    "Give it another parent, or none.",
                );
            }
            in_circle.extend(above);
        } else if formation.parent.is_none() && formation.side.is_none() {
            report.error(
                "no-side",
                path.key("side"),
                format!("{name} belongs to no side."),
                "Give it a side, or a parent formation.",
            );
        } else if let Some((own, root)) =
            formation.side.as_ref().zip(game.side_of(Some(id))).filter(|(own, root)| own != root)
        {
            let headline = format!(
                "{name} is marked {}, but is part of a {} formation.",
                game.name_of(Kind::Side, own),
                game.name_of(Kind::Side, root)
            );
            report.error("no-side", path.key("side"), headline, "Remove its side, or give it another parent.");
        }
    }
}
