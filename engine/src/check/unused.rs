//! Things that are defined and never used.

use super::{Code, Fix, Part, Report, Severity};
use crate::document::Value;
use crate::edit::new_game;
use crate::hex::Orientation;
use crate::layers::InForce;
use crate::model::{Kind, references};
use std::collections::HashSet;
use std::sync::LazyLock;

pub(super) const NEVER_USED: Code = Code {
    name: "never-used",
    severities: &[Severity::Hint],
    means: "A side, terrain, hexside, road, zone, unit type, formation, phase, table or result is defined, and \
        nothing uses it. Those that a new game comes with are not counted.",
    matters: "It may be left over, or something else was chosen in its place.",
    cure: "Use it, or delete it.",
    rests_on: Part::ALL,
};

/// What a new game comes with is a palette, and need not all be used.
static STOCK: LazyLock<Option<Value>> =
    LazyLock::new(|| new_game("Stock", 2, 2, Orientation::Flat).ok().map(|game| game.document().clone()));

/// The kinds that have no effect until something names them.
const KINDS: [Kind; 10] = [
    Kind::Side,
    Kind::Terrain,
    Kind::Hexside,
    Kind::Road,
    Kind::Zone,
    Kind::UnitType,
    Kind::Formation,
    Kind::Phase,
    Kind::Table,
    Kind::Result,
];

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let (game, ground) = (in_force.game(), &in_force.reading.ground);
    let (mut defined, mut used) = (Vec::new(), HashSet::<(Kind, String)>::new());
    // The file names all that any edition uses, in its changes if nowhere else.
    references(&in_force.printed, |it| match it.defines {
        true if !it.quoted && KINDS.contains(&it.kind) => defined.push((it.kind, it.path.clone())),
        false if !matches!(it.path.words()[..], ["dismissed" | "notes", ..]) => used
            .extend(it.kind.targets().iter().filter(|kind| KINDS.contains(kind)).map(|&kind| (kind, it.name.into()))),
        _ => {}
    });
    let mut is_painted = vec![false; game.terrain.len()];
    ground.hexes().flat_map(|hex| ground.terrain(hex)).for_each(|&kind| is_painted[kind] = true);
    let painted = game.terrain.keys().zip(is_painted).filter(|(_, is_painted)| *is_painted);
    used.extend(painted.map(|(id, _)| (Kind::Terrain, id.to_string())));

    for (kind, path) in defined {
        let is_stock = STOCK.as_ref().is_some_and(|stock| stock.get(&path).is_some());
        if is_stock || used.contains(&(kind, path.last().into())) || in_force.reading.document.get(&path).is_none() {
            continue;
        }
        let name = game.name_of(kind, path.last());
        let advice = match kind {
            Kind::Terrain | Kind::Hexside | Kind::Road => "Put it on the map, or delete it.",
            Kind::Phase => "Put it in the sequence, or delete it.",
            Kind::Table => "Choose it for combat or fire, or delete it.",
            Kind::Result => "Put it in a table, or delete it.",
            Kind::UnitType | Kind::Formation => "Give it units, or delete it.",
            _ => "Use it, or delete it.",
        };
        let headline = format!("Nothing uses the {} “{name}”.", kind.noun());
        report.hint(&NEVER_USED, path.clone(), headline, advice).fix([Fix::remove(format!("Delete “{name}”"), path)]);
    }
}
