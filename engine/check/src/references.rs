//! Names of things that do not exist, and hexes that the map does not have.

use super::spelling::{Guess, nearest, respelt};
use super::values::describe_path;
use super::{Chapter, Check, Code, Fix, Report, Run, Severity, grid};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::{Key, Path, Value, Verb};
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Kind, Reading, Reference, Shape, TextKind, definitions, kind_at, references_within,
};
use std::collections::{HashMap, HashSet};

pub(super) const CHECK: Check = Check::new(
    Run::Game(run),
    &[&UNKNOWN_REFERENCE, &UNKNOWN_RESULT, &HEX_OFF_MAP],
)
.also_under_conditions()
.reading_only_names();

pub(super) const UNKNOWN_REFERENCE: Code = Code {
    name: "unknown-reference",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A name stands for nothing in the game, or a track links to another track's box. All mentions of one \
        name are one finding.",
    matters: "What names it is left without its side, type, place or value.",
    cure: "Correct the spelling, choose something that exists, or bring back what was deleted.",
    rests_on: &[],
};

pub(super) const UNKNOWN_RESULT: Code = Code {
    name: "unknown-result",
    chapter: Chapter::Rules,
    severities: &[Severity::Error],
    means: "A cell holds a code that is not among the game's results.",
    matters: "Nothing says what that result does.",
    cure: "Correct the cell, or define the code.",
    rests_on: &[],
};

pub(super) const HEX_OFF_MAP: Code = Code {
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

/// Taken from the document, so that an entry that cannot be read still counts as there.
#[derive(Default)]
struct Names {
    defined: HashMap<Kind, IndexMap<String, Path>>,
    mentioned: HashSet<String>,
}

fn run(in_force: &InForce, report: &mut Report) {
    let Reading {
        document, ground, ..
    } = &*in_force.reading;
    let mut defined = FxHashMap::<_, FxHashSet<Key>>::default();
    definitions(document, |it| {
        defined
            .entry(it.kind)
            .or_default()
            .extend(it.path.keys().last().cloned())
    });
    let lost: Vec<_> = report.lost().collect();
    let lost_names: FxHashSet<&str> = lost
        .iter()
        .filter(|path| kind_at(path).is_some())
        .map(|it| it.last())
        .collect();
    let mut lost_kinds = FxHashMap::<Kind, bool>::default();
    let is_map_unsure = report.has(&grid::RAGGED_MAP)
        || report.has(&grid::BAD_NUMBERING)
        || lost.iter().any(|it| {
            matches!(
                it.words()[..],
                ["map"] | ["map", "terrain" | "columns" | "rows" | "numbering", ..]
            )
        });

    let mut dangling = IndexMap::<String, Dangling>::new();
    // Most of a large game's mentions are in its rivers and roads, which the ground has read already.
    let is_all_read = in_force.reading.problems.is_empty() && ground.has_sound_links();
    let wanted: fn(&Shape) -> bool = if is_all_read {
        |shape| !shape.is_of_links()
    } else {
        |_| true
    };
    references_within(
        document,
        wanted,
        |Reference {
             path,
             kind,
             name,
             defines,
             quoted,
         }| {
            let is_defined = |kind| defined.get(kind).is_some_and(|ids| ids.contains(name));
            let is_relative = kind == Kind::PhaseSide && matches!(name, "active" | "enemy");
            if defines
                || quoted
                || is_relative
                || kind == Kind::MoveClass
                || kind.targets().iter().any(is_defined)
            {
                return;
            }
            let is_hex = kind == Kind::Hex
                || (kind.targets().contains(&Kind::Hex) && ground.numbering.resembles_label(name));
            let is_excused = if is_hex {
                ground.hex(name).is_some() || is_map_unsure
            } else {
                let is_lost = || {
                    lost.iter()
                        .filter_map(|path| Shape::at(path))
                        .any(|shape| would_define(shape, kind))
                };
                lost_names.contains(name) || *lost_kinds.entry(kind).or_insert_with(is_lost)
            };
            if !is_excused {
                let kind = if is_hex { Kind::Hex } else { kind };
                let entry = dangling.entry(name.into());
                entry
                    .or_insert_with(|| Dangling {
                        name: name.into(),
                        kind,
                        places: IndexSet::new(),
                    })
                    .places
                    .insert(path.clone());
            }
        },
    );
    if dangling.is_empty() {
        return;
    }
    let mut names = Names::default();
    references_within(
        document,
        |shape| !shape.is_of_links(),
        |it| match it.defines {
            true if !it.quoted => {
                _ = names
                    .defined
                    .entry(it.kind)
                    .or_default()
                    .insert(it.name.into(), it.path.clone())
            }
            false if !it.quoted && it.kind != Kind::Hex => {
                _ = names.mentioned.insert(it.name.into())
            }
            _ => {}
        },
    );
    for (index, dangling) in dangling.values().enumerate() {
        if index == MOST_GUESSES {
            names.defined.clear();
        }
        dangling.report(&in_force.reading, &names, report);
    }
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
    fn report(
        &self,
        Reading {
            document,
            game,
            ground,
            ..
        }: &Reading,
        names: &Names,
        report: &mut Report,
    ) {
        let Self { name, kind, places } = self;
        let Some(path) = self.places.first() else {
            return;
        };
        let owner = describe_path(
            game,
            &if path.last() == name {
                path.parent()
            } else {
                path.clone()
            },
        );
        let elsewhere = match places.len() - 1 {
            0 => String::new(),
            1 => " It is named in one more place.".into(),
            more => format!(" It is named in {more} more places."),
        };
        let known = || {
            kind.targets()
                .iter()
                .filter_map(|kind| names.defined.get(kind))
                .flatten()
        };
        let guess = nearest(name, known().map(|(id, _)| id.as_str()));
        let or_guess = |advice: String| guess.map_or(advice, Guess::question);
        let (code, headline, advice) = match (kind, &path.words()[..]) {
            (Kind::Hex, _) => {
                let [first, last] = [
                    Hex::new(0, 0),
                    Hex::new(ground.columns - 1, ground.rows - 1),
                ]
                .map(|it| ground.label(it));
                let advice = format!("Choose a hex of the map, which runs from {first} to {last}.");
                (
                    &HEX_OFF_MAP,
                    format!("{owner} names hex {name}, which is not on the map."),
                    advice,
                )
            }
            (Kind::Result, ["tables", id, "rows", roll, number]) => {
                let index = number.parse::<usize>().unwrap_or(1).saturating_sub(1);
                let column = game
                    .tables
                    .get(*id)
                    .and_then(|table| table.columns.get(index))
                    .map_or(*number, String::as_str);
                let table = game.name_of(Kind::Table, id);
                let headline = format!(
                    "In the table “{table}”, a roll of {roll} under {column} gives “{name}”, which is no result code."
                );
                (
                    &UNKNOWN_RESULT,
                    headline,
                    or_guess("Define the code, or change the cell.".into()),
                )
            }
            _ => (
                &UNKNOWN_REFERENCE,
                format!(
                    "{owner} names “{name}”, but there is no such {}.",
                    kind.noun()
                ),
                or_guess(format!("Choose a {} that the game has.", kind.noun())),
            ),
        };
        let finding = report.error(code, path.clone(), headline + &elsewhere, advice);
        finding.places = places.iter().cloned().collect();
        if let Some(Guess { word, is_sure }) = guess {
            let definition = known().find(|(id, _)| *id == word).map(|(_, path)| path);
            finding
                .lost
                .extend(definition.map(|path| path.parent().key(name)));
            // If nothing uses the name that is defined, the slip may be there, and is likelier so if many agree.
            let unused = definition.filter(|_| !names.mentioned.contains(word));
            let mut fixes = [
                self.respelling(document, word),
                unused.and_then(|path| Fix::rekey(document, path, name)),
            ];
            if places.len() > 1 {
                fixes.reverse();
            }
            finding.fix(fixes.into_iter().flatten().map(|fix| fix.plain_if(is_sure)));
        }
        let is_entry = path.last() == name
            || document
                .get(&path.parent())
                .is_some_and(|it| it.as_list().is_some());
        let is_whole =
            path.last() == name || document.get(path).and_then(Value::as_text) == Some(name);
        if is_entry && is_whole && places.len() == 1 && *kind != Kind::Result {
            finding.fix([Fix::remove(format!("Take “{name}” out"), path.clone())]);
        }
    }

    fn respelling(&self, document: &Value, word: &str) -> Option<Fix> {
        let mut changes = Vec::new();
        for path in &self.places {
            match document
                .get(path)?
                .as_text()
                .map(|text| (text, respelt(text, &self.name, word)))
            {
                Some((old, new)) if old != new => {
                    changes.push((path.clone(), Verb::To(new.into())))
                }
                _ => changes.extend(
                    Fix::rekey(document, path, word)?
                        .changes
                        .into_iter()
                        .map(|it| (it.path, it.verb)),
                ),
            }
        }
        Some(Fix::new(
            format!("Change “{}” to “{word}”", self.name),
            changes,
        ))
    }
}
