//! Things that are defined and never used.

use crate::machinery::{Aspect, Chapter, Check, Code, Fix, Part, Report, Run, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Path, Verb};
use sandtable_format::edit::{SYSTEMS, has_own_rulebook};
use sandtable_format::file::Source;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Game, Kind, Usage, paths, references_within};
use sandtable_format::wording::listed;
use std::sync::LazyLock;

pub(crate) const CHECK: Check =
    Check::new(Run::Game(run), &[&NEVER_USED, &NOT_PRINTED]).blind_to(&[
        Aspect::Terrain,
        Aspect::WetHexes,
        Aspect::Lines,
        Aspect::PlaceNames,
        Aspect::StartHexes,
    ]);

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

pub(crate) const NOT_PRINTED: Code = Code {
    name: "not-printed",
    chapter: Chapter::File,
    severities: &[Severity::Hint],
    means: "The game has terrain or results that a new game comes with and that it does not use, or \
        markers for rules that are off. It is told once the game has units and a rulebook of its own.",
    matters: "No export shows them, so they only lengthen the charts in the editor.",
    cure: "Delete them, or keep them for later.",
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
    let game = in_force.game();
    let mut left_over = Vec::new();
    for (kind, path) in find_unused(in_force) {
        let is_stock = STOCK
            .iter()
            .any(|stock| stock.document().get(&path).is_some());
        if !is_stock {
            report_unused(game, kind, path, report);
        } else if matches!(
            kind,
            Kind::Terrain | Kind::Hexside | Kind::Road | Kind::Result
        ) {
            left_over.push((game.name_of(kind, path.last()), path));
        }
    }
    if !game.units.is_empty() && has_own_rulebook(&in_force.reading) {
        left_over.extend(idle_markers(in_force));
        report_left_over(left_over, report);
    }
}

/// The things in force that nothing names, each with the path that defines it.
fn find_unused(in_force: &InForce) -> Vec<(Kind, Path)> {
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
    for &index in in_force.reading.ground.terrains_in_use() {
        if let Some((id, _)) = game.terrain.get_index(index) {
            used.insert(Kind::Terrain, id.as_str());
        }
    }
    let mut unused = Vec::new();
    for (kind, path) in defined {
        let is_in_force = in_force.reading.document.get(&path).is_some();
        if is_in_force && !used.contains(kind, path.last()) {
            unused.push((kind, path));
        }
    }
    unused
}

/// The last first, since the members of a list move up as one is deleted.
fn idle_markers(in_force: &InForce) -> Vec<(String, Path)> {
    let usage = Usage::of(&in_force.reading);
    let mut idle = Vec::new();
    for (index, marker) in in_force.game().rules.markers.iter().enumerate().rev() {
        if usage.is_idle(marker) {
            let path = paths::rules().key("markers").member(index);
            idle.push((format!("the {} markers", marker.name()), path));
        }
    }
    idle
}

fn report_left_over(left_over: Vec<(String, Path)>, report: &mut Report) {
    let (names, places): (Vec<_>, Vec<_>) = left_over.into_iter().unzip();
    let Some(first) = places.first() else {
        return;
    };
    let headline = format!("The game does not use {}.", listed(&names));
    let advice = "What is not used is not printed. Delete it, or keep it for later.";
    let title = if names.len() == 1 {
        "Delete it"
    } else {
        "Delete them"
    };
    let fix = Fix::new(
        title,
        places.iter().map(|path| (path.clone(), Verb::Remove)),
    );
    let finding = report.hint(&NOT_PRINTED, first.clone(), headline, advice);
    finding.propose(fix).places = places;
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
