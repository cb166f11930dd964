//! Names of things that do not exist, and hexes that the map does not have.

use crate::machinery::path_in_words::describe_path;
use crate::machinery::spelling::{Guess, nearest, respelt};
use crate::machinery::{Aspect, Chapter, Check, Code, Finding, Fix, Report, Run, Severity};
use crate::map::grid;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Key, Path, Value, Verb};
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Kind, Reading, Reference, Shape, TextKind, definitions, kind_at, references_within,
};
use std::collections::{HashMap, HashSet};

pub(crate) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&UNKNOWN_REFERENCE, &UNKNOWN_RESULT, &HEX_OFF_MAP],
)
.also_under_conditions()
.blind_to(&[
    Aspect::Terrain,
    Aspect::WetHexes,
    Aspect::TerrainsInUse,
    Aspect::Lines,
    Aspect::StartHexes,
    Aspect::Figures,
]);

pub(crate) const UNKNOWN_REFERENCE: Code = Code {
    name: "unknown-reference",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A name stands for nothing in the game, or a track links to another track's box. All \
        mentions of one name are one finding.",
    matters: "What names it is left without its side, type, place or value.",
    cure: "Correct the spelling, choose something that exists, or bring back what was deleted.",
    rests_on: &[],
};

pub(crate) const UNKNOWN_RESULT: Code = Code {
    name: "unknown-result",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A cell holds a code that is not among the game's results.",
    matters: "Nothing says what that result does.",
    cure: "Correct the cell, or define the code.",
    rests_on: &[],
};

pub(crate) const HEX_OFF_MAP: Code = Code {
    name: "hex-off-map",
    chapter: Chapter::Map,
    severities: &[Severity::Error],
    means: "A hex number names no hex of the map.",
    matters: "Whatever is put there is nowhere.",
    cure: "Choose a hex of the map. Column and row may have changed places.",
    rests_on: &[],
};

/// Each guess at a misspelt name goes through all the names that there are.
const MOST_GUESSES: usize = 100;

/// Every mention of one name that stands for nothing. Together they are one mistake.
struct Dangling {
    name: String,
    kind: Kind,
    places: IndexSet<Path>,
}

/// The names to guess from. They are taken from the document, so that an entry that cannot be read
/// still counts as there.
#[derive(Default)]
struct Names {
    defined: HashMap<Kind, IndexMap<String, Path>>,
    mentioned: HashSet<String>,
}

impl Names {
    fn of(document: &Value) -> Self {
        let mut names = Self::default();
        references_within(
            document,
            |shape| !shape.is_of_links(),
            |reference| {
                if reference.quoted {
                    return;
                }
                if reference.defines {
                    let of_kind = names.defined.entry(reference.kind).or_default();
                    of_kind.insert(reference.name.into(), reference.path.clone());
                } else if reference.kind != Kind::Hex {
                    names.mentioned.insert(reference.name.into());
                }
            },
        );
        names
    }

    /// Each id that may stand where a kind is wanted, with the path that defines it.
    fn candidates<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = (&'a String, &'a Path)> {
        kind.targets()
            .iter()
            .filter_map(|target| self.defined.get(target))
            .flatten()
    }
}

/// What earlier checks have found missing, so that a mention of it is not told again.
struct Excuses<'a> {
    lost: Vec<&'a Path>,
    lost_names: FxHashSet<&'a str>,
    /// For each kind that has been asked about, whether a table that defines such things is lost.
    lost_kinds: FxHashMap<Kind, bool>,
    is_map_unsure: bool,
}

impl<'a> Excuses<'a> {
    fn of(report: &'a Report) -> Self {
        let lost: Vec<_> = report.lost().collect();
        let lost_names = lost
            .iter()
            .filter(|path| kind_at(path).is_some())
            .map(|path| path.last())
            .collect();
        let shapes_map = |path: &&Path| {
            matches!(
                path.words()[..],
                ["map"] | ["map", "terrain" | "columns" | "rows" | "numbering", ..]
            )
        };
        let is_map_unsure = report.has(&grid::RAGGED_MAP)
            || report.has(&grid::BAD_NUMBERING)
            || lost.iter().any(shapes_map);
        Self {
            lost,
            lost_names,
            lost_kinds: FxHashMap::default(),
            is_map_unsure,
        }
    }

    fn cover(&mut self, kind: Kind, name: &str) -> bool {
        if self.lost_names.contains(name) {
            return true;
        }
        *self.lost_kinds.entry(kind).or_insert_with(|| {
            let mut shapes = self.lost.iter().filter_map(|path| Shape::at(path));
            shapes.any(|shape| would_define(shape, kind))
        })
    }
}

fn run(in_force: &InForce, report: &mut Report) {
    let reading = &*in_force.reading;
    let all_dangling = find_dangling(reading, Excuses::of(report));
    if all_dangling.is_empty() {
        return;
    }
    let mut names = Names::of(&reading.document);
    for (index, dangling) in all_dangling.values().enumerate() {
        if index == MOST_GUESSES {
            // With no names to guess from, the rest are reported without a guess.
            names.defined.clear();
        }
        dangling.report(reading, &names, report);
    }
}

fn find_dangling(reading: &Reading, mut excuses: Excuses) -> IndexMap<String, Dangling> {
    let Reading {
        document, ground, ..
    } = reading;
    let mut defined = FxHashMap::<_, FxHashSet<Key>>::default();
    definitions(document, |definition| {
        if let Some(id) = definition.path.keys().last() {
            defined
                .entry(definition.kind)
                .or_default()
                .insert(id.clone());
        }
    });

    // Most of a large game's mentions are in its rivers and roads, which the ground has read
    // already.
    let are_links_sound = reading.problems.is_empty() && ground.has_sound_links();
    let is_searched: fn(&Shape) -> bool = if are_links_sound {
        |shape| !shape.is_of_links()
    } else {
        |_| true
    };
    let mut all_dangling = IndexMap::<String, Dangling>::new();
    references_within(document, is_searched, |reference| {
        let Reference {
            path, kind, name, ..
        } = reference;
        let is_defined = |kind| defined.get(kind).is_some_and(|ids| ids.contains(name));
        if !needs_definition(&reference) || kind.targets().iter().any(is_defined) {
            return;
        }
        let is_hex = kind == Kind::Hex
            || (kind.targets().contains(&Kind::Hex) && ground.numbering.resembles_label(name));
        let is_excused = if is_hex {
            ground.hex(name).is_some() || excuses.is_map_unsure
        } else {
            excuses.cover(kind, name)
        };
        if is_excused {
            return;
        }
        let dangling = all_dangling.entry(name.into()).or_insert_with(|| Dangling {
            name: name.into(),
            kind: if is_hex { Kind::Hex } else { kind },
            places: IndexSet::new(),
        });
        dangling.places.insert(path.clone());
    });
    all_dangling
}

fn needs_definition(reference: &Reference) -> bool {
    let is_relative_side =
        reference.kind == Kind::PhaseSide && matches!(reference.name, "active" | "enemy");
    !(reference.defines
        || reference.quoted
        || is_relative_side
        || matches!(reference.kind, Kind::MoveClass | Kind::Tag))
}

/// Whether things of a kind are defined somewhere within a shape.
fn would_define(shape: &Shape, kind: Kind) -> bool {
    match shape {
        Shape::Map {
            key: TextKind::Id(own),
            defines: true,
            ..
        } if kind.targets().contains(own) => true,
        Shape::Map { value, .. } => would_define(value, kind),
        Shape::Record(fields) => fields
            .values()
            .any(|field| would_define(&field.shape, kind)),
        _ => false,
    }
}

impl Dangling {
    fn report(&self, reading: &Reading, names: &Names, report: &mut Report) {
        let Some(path) = self.places.first() else {
            return;
        };
        let guess = nearest(
            &self.name,
            names.candidates(&self.kind).map(|(id, _)| id.as_str()),
        );
        let finding = self.add_finding(reading, path, report);
        match self.places.len() - 1 {
            0 => {}
            1 => finding.headline += " It is named in one more place.",
            more => finding.headline += &format!(" It is named in {more} more places."),
        }
        finding.places = self.places.iter().cloned().collect();
        if let Some(guess) = guess {
            if self.kind != Kind::Hex {
                finding.advice = guess.question();
            }
            self.propose_respellings(&reading.document, names, guess, finding);
        }
        if self.can_be_taken_out(&reading.document, path) {
            let title = format!("Take “{}” out", self.name);
            finding.propose(Fix::remove(title, path.clone()));
        }
    }

    /// Words the finding for the first mention, which is at `path`.
    fn add_finding<'r>(
        &self,
        reading: &Reading,
        path: &Path,
        report: &'r mut Report,
    ) -> &'r mut Finding {
        let Reading { game, ground, .. } = reading;
        let name = &self.name;
        if self.kind == Kind::Result
            && let ["tables", id, "rows", roll, number] = path.words()[..]
        {
            let index = number.parse::<usize>().unwrap_or(1).saturating_sub(1);
            let heading = game
                .tables
                .get(id)
                .and_then(|table| table.columns.get(index));
            let column = heading.map_or(number, String::as_str);
            let table = game.name_of(Kind::Table, id);
            let headline = format!(
                "In the table “{table}”, a roll of {roll} under {column} gives “{name}”, \
                 which is no result code."
            );
            let advice = "Define the code, or change the cell.";
            return report.error(&UNKNOWN_RESULT, path.clone(), headline, advice);
        }
        let owner = if path.last() == name {
            describe_path(game, &path.parent())
        } else {
            describe_path(game, path)
        };
        if self.kind == Kind::Hex {
            let first = ground.label(Hex::new(0, 0));
            let last = ground.label(Hex::new(ground.columns - 1, ground.rows - 1));
            let headline = format!("{owner} names hex {name}, which is not on the map.");
            let advice = format!("Choose a hex of the map, which runs from {first} to {last}.");
            return report.error(&HEX_OFF_MAP, path.clone(), headline, advice);
        }
        let noun = self.kind.noun();
        let headline = match name.as_str() {
            "" => format!("{owner} has no {noun} chosen yet."),
            _ => format!("{owner} names “{name}”, but there is no such {noun}."),
        };
        let advice = format!("Choose a {noun} that the game has.");
        report.error(&UNKNOWN_REFERENCE, path.clone(), headline, advice)
    }

    /// Either the mentions are misspelt, or the id that they were meant for is.
    fn propose_respellings(
        &self,
        document: &Value,
        names: &Names,
        guess: Guess,
        finding: &mut Finding,
    ) {
        let mut fixes = Vec::new();
        if let Some(fix) = self.respelling(document, guess.word) {
            fixes.push(fix);
        }
        if let Some((_, definition)) = names
            .candidates(&self.kind)
            .find(|(id, _)| *id == guess.word)
        {
            finding.lost.push(definition.parent().key(&self.name));
            if !names.mentioned.contains(guess.word)
                && let Some(fix) = Fix::rekey(document, definition, &self.name)
            {
                fixes.push(fix);
            }
        }
        // If several mentions agree, the slip is likelier to be in the id.
        if self.places.len() > 1 {
            fixes.reverse();
        }
        finding.propose_all(fixes.into_iter().map(|fix| fix.plain_if(guess.is_sure)));
    }

    /// Whether the only mention is a key of a table, or a whole member of a list.
    fn can_be_taken_out(&self, document: &Value, path: &Path) -> bool {
        if self.places.len() > 1 || self.kind == Kind::Result {
            return false;
        }
        let is_key = path.last() == self.name;
        let is_in_list = document
            .get(&path.parent())
            .is_some_and(|holder| holder.as_list().is_some());
        let is_whole_text = document.get(path).and_then(Value::as_text) == Some(&self.name);
        is_key || (is_in_list && is_whole_text)
    }

    fn respelling(&self, document: &Value, word: &str) -> Option<Fix> {
        let mut changes = Vec::new();
        for path in &self.places {
            if let Some(old) = document.get(path)?.as_text() {
                let new = respelt(old, &self.name, word);
                if new != old {
                    changes.push((path.clone(), Verb::To(new.into())));
                    continue;
                }
            }
            for change in Fix::rekey(document, path, word)?.changes {
                changes.push((change.path, change.verb));
            }
        }
        Some(Fix::new(
            format!("Change “{}” to “{word}”", self.name),
            changes,
        ))
    }
}
