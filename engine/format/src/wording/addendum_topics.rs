//! From an entry's text to the values that it is about, and from changes back to sections.

use super::of_key;
use crate::document::Path;
use crate::model::{Addendum, Game, Kind, Reading, SectionId, Shape, paths};
use indexmap::IndexSet;

/// What an entry's sections govern, then the hexes, things and rules that its words name, then
/// the sections' own texts.
pub fn leads(reading: &Reading, entry: &Addendum) -> Vec<Path> {
    let game = &reading.game;
    let mut leads = IndexSet::new();
    let mut sections = game.sections_in_order();
    sections.retain(|(id, _)| entry.sections.iter().any(|number| id.is_within(number)));
    leads.extend(
        sections
            .iter()
            .flat_map(|(_, section)| section.governs.iter().cloned()),
    );

    let text = [&entry.name, &entry.text]
        .map(|text| text.as_deref().unwrap_or_default())
        .join(" ");
    let hexes = words(&text).filter(|word| reading.ground.hex(word).is_some());
    leads.extend(hexes.map(|label| paths::terrain_grid().key(label)));
    let spaced = |text: &str| {
        format!(
            " {} ",
            words(&text.to_lowercase()).collect::<Vec<_>>().join(" ")
        )
    };
    let said = spaced(&text);
    let is_said = |name: &str| name.chars().count() > 2 && said.contains(&spaced(name));
    let tables = [
        (Kind::Unit, "units"),
        (Kind::Formation, "formations"),
        (Kind::Table, "tables"),
        (Kind::Terrain, "terrain"),
        (Kind::Hexside, "hexsides"),
    ];
    for (kind, table) in tables {
        let named = game
            .ids(kind)
            .into_iter()
            .filter(|id| is_said(&game.name_of(kind, id)));
        leads.extend(named.map(|id| Path::of([table, id])));
    }
    let boxes = game
        .boxes()
        .filter(|(_, id, _)| is_said(&game.name_of(Kind::Box, id)));
    leads.extend(boxes.map(|(track, id, _)| paths::track_box(track, id)));
    let rules = match Shape::at(&paths::rules()) {
        Some(Shape::Record(fields)) => fields.keys().collect(),
        _ => Vec::new(),
    };
    let is_named = |rule: &Path| {
        is_said(rule.last())
            || is_said(&of_key(rule))
            || (rule.last() == "morale" && is_said("rally"))
    };
    leads.extend(
        rules
            .into_iter()
            .map(|key| paths::rules().key(key))
            .filter(is_named),
    );

    leads.extend(
        sections
            .iter()
            .map(|(id, _)| paths::section(id).key("text")),
    );
    leads.into_iter().collect()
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
