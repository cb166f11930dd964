//! The hexes, boxes and counters that are not as printed, each with what changed it.

use sandtable_format::document::Ordered;
use sandtable_format::layers::{InForce, Layer};
use sandtable_format::model::SheetPlace;
use sandtable_format::model::{Game, UnitId};
use sandtable_format::wording::{Subject, tell_applied};
use std::collections::HashMap;

#[derive(Default)]
pub struct Amendments {
    pub places: HashMap<SheetPlace, Vec<String>>,
    pub counters: Ordered<UnitId, Vec<String>>,
}

impl Amendments {
    pub fn of(in_force: &InForce) -> Self {
        let mut all = Self::default();
        for applied in &in_force.applied {
            let told = || tell_applied(applied, &in_force.reading);
            let line = || {
                format!(
                    "{}.\n{}",
                    told().sentence(),
                    changed_by(in_force.game(), &applied.layer)
                )
            };
            let is_shown = |scenario: &str| {
                in_force
                    .scenario_id
                    .as_ref()
                    .is_some_and(|id| id.as_str() == scenario)
            };
            match applied.change.path.words()[..] {
                ["scenarios", scenario, "setup", _, ..] if !is_shown(scenario) => {}
                ["units", id, ..] | ["scenarios", _, "setup", id, ..] => {
                    all.counters.entry(id.into()).or_default().push(line())
                }
                ["tracks", _, "boxes", id, ..] => all
                    .places
                    .entry(SheetPlace::Box(id.into()))
                    .or_default()
                    .push(line()),
                [
                    "map",
                    "terrain" | "elevation" | "labels" | "hexsides" | "roads",
                    ..,
                ] => {
                    let Subject::Hexes { before, after } = told().subject else {
                        continue;
                    };
                    let line = line();
                    for hex in before
                        .into_iter()
                        .chain(after)
                        .collect::<indexmap::IndexSet<_>>()
                    {
                        all.places
                            .entry(SheetPlace::Hex(hex))
                            .or_default()
                            .push(line.clone());
                    }
                }
                _ => {}
            }
        }
        all
    }
}

/// “Changed by the addendum “Longer rout” of 15 Jun 2025.”
pub fn changed_by(game: &Game, layer: &Layer) -> String {
    let date = if let Layer::Addendum(id) = layer {
        game.addenda.get(id).and_then(|entry| entry.date)
    } else {
        None
    };
    format!(
        "Changed by the {}{}.",
        layer.describe(game),
        date.map_or(String::new(), |day| format!(" of {}", day.in_words()))
    )
}
