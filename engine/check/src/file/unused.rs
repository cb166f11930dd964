//! Things that are defined and never used.

use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::Path;
use sandtable_format::edit::SYSTEMS;
use sandtable_format::file::Source;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Kind, references_within};
use std::sync::LazyLock;

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&NEVER_USED]);

pub(crate) const NEVER_USED: Code = Code {
    name: "never-used",
    chapter: Chapter::File,
    severities: &[Severity::Hint],
    means: "A side, terrain, hexside, road, zone, unit type, formation, phase, table or result is \
        defined, and nothing uses it. Those that a new game comes with are not counted.",
    matters: "It may be left over, or something else was chosen in its place.",
    cure: "Use it, or delete it.",
    rests_on: Part::ALL,
};

/// What a new game comes with is a palette, and need not all be used.
static STOCK: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let systems = SYSTEMS.into_iter();
    systems
        .filter_map(|text| Source::parse(text).ok())
        .collect()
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
    let mut defined = Vec::new();
    let mut used = UsedNames::default();
    // The file names all that any edition uses, in its changes if nowhere else.
    references_within(
        &in_force.printed,
        |shape| !shape.is_of_links(),
        |reference| {
            if reference.defines {
                if !reference.quoted && KINDS.contains(&reference.kind) {
                    defined.push((reference.kind, reference.path.clone()));
                }
            } else if !is_designers_note(reference.path) {
                for &kind in reference.kind.targets() {
                    used.insert(kind, reference.name);
                }
            }
        },
    );
    let game = in_force.game();
    for index in in_force.reading.ground.terrains_in_use() {
        if let Some((id, _)) = game.terrain.get_index(index) {
            used.insert(Kind::Terrain, id.as_str());
        }
    }
    for (kind, path) in defined {
        let is_stock = || {
            STOCK
                .iter()
                .any(|stock| stock.document().get(&path).is_some())
        };
        let is_in_force = in_force.reading.document.get(&path).is_some();
        if is_in_force && !used.contains(kind, path.last()) && !is_stock() {
            report_unused(game, kind, path, report);
        }
    }
}

/// The names that something mentions, of those kinds that matter here.
#[derive(Default)]
struct UsedNames(FxHashMap<Kind, FxHashSet<String>>);

impl UsedNames {
    fn contains(&self, kind: Kind, name: &str) -> bool {
        self.0.get(&kind).is_some_and(|names| names.contains(name))
    }

    fn insert(&mut self, kind: Kind, name: &str) {
        if KINDS.contains(&kind) && !self.contains(kind, name) {
            self.0.entry(kind).or_default().insert(name.into());
        }
    }
}

/// A mention in a note or a dismissal is no use of a thing.
fn is_designers_note(path: &Path) -> bool {
    path.keys()
        .first()
        .is_some_and(|key| matches!(&**key, "dismissed" | "notes"))
}

fn report_unused(game: &Game, kind: Kind, path: Path, report: &mut Report) {
    let name = game.name_of(kind, path.last());
    let headline = format!("Nothing uses the {} “{name}”.", kind.noun());
    let advice = match kind {
        Kind::Terrain | Kind::Hexside | Kind::Road => "Put it on the map, or delete it.",
        Kind::Phase => "Put it in the sequence, or delete it.",
        Kind::Table => "Choose it for combat or fire, or delete it.",
        Kind::Result => "Put it in a table, or delete it.",
        Kind::UnitType | Kind::Formation => "Give it units, or delete it.",
        _ => "Use it, or delete it.",
    };
    report
        .hint(&NEVER_USED, path.clone(), headline, advice)
        .propose(Fix::remove(format!("Delete “{name}”"), path));
}
