//! From an entry's text to the values that it is about, and from changes back to sections.

use super::of_key;
use crate::document::Path;
use crate::model::{Addendum, Game, Kind, Reading, SectionId, Shape, paths};
use indexmap::IndexSet;

/// What an entry's sections govern, then the hexes, things and rules that its words name, then
/// the sections' own texts.
pub fn leads(reading: &Reading, entry: &Addendum) -> Vec<Path> {
    let game = &reading.game;
    let mut sections = game.sections_in_order();
    sections.retain(|(id, _)| entry.sections.iter().any(|number| id.is_within(number)));
    let name = entry.name.as_deref().unwrap_or_default();
    let text = format!("{name} {}", entry.text.as_deref().unwrap_or_default());
    let said = spaced(&text);
    let is_said = |name: &str| name.chars().count() > 2 && said.contains(&spaced(name));

    let mut leads = IndexSet::new();
    for (_, section) in &sections {
        leads.extend(section.governs.iter().cloned());
    }
    for word in words(&text) {
        if reading.ground.hex(word).is_some() {
            leads.insert(paths::terrain_grid().key(word));
        }
    }
    leads.extend(things_named(game, is_said));
    leads.extend(rules_named(is_said));
    for (id, _) in sections {
        leads.insert(paths::section(id).key("text"));
    }
    leads.into_iter().collect()
}

fn things_named(game: &Game, is_said: impl Fn(&str) -> bool) -> Vec<Path> {
    const TABLES: [(Kind, &str); 5] = [
        (Kind::Unit, "units"),
        (Kind::Formation, "formations"),
        (Kind::Table, "tables"),
        (Kind::Terrain, "terrain"),
        (Kind::Hexside, "hexsides"),
    ];
    let mut named = Vec::new();
    for (kind, table) in TABLES {
        for id in game.ids(kind) {
            if is_said(&game.name_of(kind, id)) {
                named.push(Path::of([table, id]));
            }
        }
    }
    for (track, id, _) in game.boxes() {
        if is_said(&game.name_of(Kind::Box, id)) {
            named.push(paths::track_box(track, id));
        }
    }
    named
}

fn rules_named(is_said: impl Fn(&str) -> bool) -> Vec<Path> {
    let Some(Shape::Record(fields)) = Shape::at(&paths::rules()) else {
        return Vec::new();
    };
    let is_named = |rule: &Path| {
        is_said(rule.last())
            || is_said(&of_key(rule))
            || (rule.last() == "morale" && is_said("rally"))
    };
    let rules = fields.keys().map(|key| paths::rules().key(key));
    rules.filter(is_named).collect()
}

/// In small letters, with one space before and after each word, so that only whole words match.
fn spaced(text: &str) -> String {
    let lower = text.to_lowercase();
    format!(" {} ", words(&lower).collect::<Vec<_>>().join(" "))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// The sections that are reworded by changes at these paths, or that govern what they change.
pub fn sections_touched<'a>(game: &'a Game, changed: &[Path]) -> Vec<&'a SectionId> {
    let mut sections = game.sections_in_order();
    sections.retain(|(id, section)| {
        let is_changed = |whole: &Path| changed.iter().any(|path| path.starts_with(whole));
        is_changed(&paths::section(id)) || section.governs.iter().any(is_changed)
    });
    sections.into_iter().map(|(id, _)| id).collect()
}
