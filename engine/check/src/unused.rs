//! Things that are defined and never used.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::FxHashSet;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::new_game;
use sandtable_format::hex::Orientation;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, references_within};
use std::sync::LazyLock;

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&NEVER_USED]);

pub(super) const NEVER_USED: Code = Code {
    name: "never-used",
    chapter: Chapter::File,
    severities: &[Severity::Hint],
    means: "A side, terrain, hexside, road, zone, unit type, formation, phase, table or result is defined, and \
        nothing uses it. Those that a new game comes with are not counted.",
    matters: "It may be left over, or something else was chosen in its place.",
    cure: "Use it, or delete it.",
    rests_on: Part::ALL,
};

/// What a new game comes with is a palette, and need not all be used.
static STOCK: LazyLock<Option<Value>> = LazyLock::new(|| {
    new_game("Stock", 2, 2, Orientation::Flat)
        .ok()
        .map(|game| game.document().clone())
});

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

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let ground = &in_force.reading.ground;
    let mut defined = Vec::new();
    let mut used = KINDS.map(|_| FxHashSet::<String>::default());
    // The file names all that any edition uses, in its changes if nowhere else.
    let mut note = |kind: &Kind, name: &str| {
        if let Some(place) = KINDS
            .iter()
            .position(|other| other == kind)
            .filter(|&place| !used[place].contains(name))
        {
            used[place].insert(name.into());
        }
    };
    let is_private = |path: &Path| {
        path.keys()
            .first()
            .is_some_and(|key| matches!(&**key, "dismissed" | "notes"))
    };
    references_within(
        &in_force.printed,
        |shape| !shape.is_of_links(),
        |it| match it.defines {
            true if !it.quoted && KINDS.contains(&it.kind) => {
                defined.push((it.kind, it.path.clone()))
            }
            false if !is_private(it.path) => {
                for kind in it.kind.targets() {
                    note(kind, it.name);
                }
            }
            _ => {}
        },
    );
    for (id, _) in ground
        .terrains_in_use()
        .filter_map(|kind| game.terrain.get_index(kind))
    {
        note(&Kind::Terrain, id.as_str());
    }

    for (kind, path) in defined {
        let is_used = KINDS
            .iter()
            .zip(&used)
            .any(|(other, names)| *other == kind && names.contains(path.last()));
        let is_stock = STOCK
            .as_ref()
            .is_some_and(|stock| stock.get(&path).is_some());
        if is_stock || is_used || in_force.reading.document.get(&path).is_none() {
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
        report
            .hint(&NEVER_USED, path.clone(), headline, advice)
            .fix([Fix::remove(format!("Delete “{name}”"), path)]);
    }
}
