//! The hexes, boxes and counters that are not as printed, each with what changed it.

use indexmap::IndexSet;
use sandtable_format::document::Ordered;
use sandtable_format::layers::{Applied, InForce, Layer};
use sandtable_format::model::{Game, SheetPlace, UnitId};
use sandtable_format::wording::{Subject, tell_applied};
use std::collections::HashMap;

/// For each changed place and counter, a line of its tooltip for each change.
#[derive(Default)]
pub struct Amendments {
    pub places: HashMap<SheetPlace, Vec<String>>,
    pub counters: Ordered<UnitId, Vec<String>>,
}

impl Amendments {
    pub(super) fn of(in_force: &InForce) -> Self {
        let mut all = Self::default();
        for applied in &in_force.applied {
            all.add(applied, in_force);
        }
        all
    }

    fn add(&mut self, applied: &Applied, in_force: &InForce) {
        let shown_scenario = in_force.scenario_id.as_ref().map(|id| id.as_str());
        match applied.change.path.words()[..] {
            ["scenarios", scenario, "setup", ..] if shown_scenario != Some(scenario) => {}
            ["units", id, ..] | ["scenarios", _, "setup", id, ..] => {
                let lines = self.counters.entry(id.into()).or_default();
                lines.push(describe(applied, in_force));
            }
            ["tracks", _, "boxes", id, ..] => {
                self.add_to_place(SheetPlace::Box(id.into()), describe(applied, in_force));
            }
            [
                "map",
                "terrain" | "elevation" | "labels" | "hexsides" | "roads",
                ..,
            ] => {
                self.add_to_hexes(applied, in_force);
            }
            _ => {}
        }
    }

    fn add_to_hexes(&mut self, applied: &Applied, in_force: &InForce) {
        let told = tell_applied(applied, &in_force.reading);
        let Subject::Hexes { before, after } = told.subject else {
            return;
        };
        let line = describe(applied, in_force);
        let hexes: IndexSet<_> = before.into_iter().chain(after).collect();
        for hex in hexes {
            self.add_to_place(SheetPlace::Hex(hex), line.clone());
        }
    }

    fn add_to_place(&mut self, place: SheetPlace, line: String) {
        self.places.entry(place).or_default().push(line);
    }
}

fn describe(applied: &Applied, in_force: &InForce) -> String {
    let what = tell_applied(applied, &in_force.reading).sentence();
    format!("{what}.\n{}", changed_by(in_force.game(), &applied.layer))
}

/// A sentence such as “Changed by the addendum “Longer rout” of 15 Jun 2025.”
pub fn changed_by(game: &Game, layer: &Layer) -> String {
    let name = layer.describe(game);
    if let Layer::Addendum(id) = layer
        && let Some(day) = game.addenda.get(id).and_then(|entry| entry.date)
    {
        return format!("Changed by the {name} of {}.", day.in_words());
    }
    format!("Changed by the {name}.")
}
