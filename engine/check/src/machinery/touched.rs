//! What an edit has touched, so that a check which cannot see that need not run again.

use super::check::Check;
use sandtable_format::document::{Key, Value};
use sandtable_format::layers::InForce;
use sandtable_format::model::{Reading, TerrainLook};
use std::collections::BTreeSet;

/// The things that a designer edits most, and that some costly check has no eye for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aspect {
    /// The terrain or the level of a hex, but not whether there is a hex.
    Terrain,
    /// Which hexes are water or marsh.
    WetHexes,
    /// Which terrains the map has at all.
    TerrainsInUse,
    /// Where the map's hexsides and roads run, so long as all run between hexes of it that touch.
    Lines,
    PlaceNames,
    /// Which units are set up, and how.
    SetUp,
    /// In which hex of the map a unit is set up.
    StartHexes,
    /// A number that is not the map's, since those decide which hexes there are.
    Figures,
}

/// How one game differs from another.
#[derive(Default)]
pub(crate) struct Touched {
    aspects: BTreeSet<Aspect>,
    /// Whether it differs in anything else, which any check may see.
    pub has_other_changes: bool,
    /// Where the units that have been moved were set up, and where they are now.
    starts: Vec<Key>,
}

impl Touched {
    /// What differs in the file, and in the game in force.
    pub fn between(before: &InForce, after: &InForce) -> Self {
        let mut touched = Self::in_file(&before.printed, &after.printed);
        let before = &*before.reading;
        let after = &*after.reading;
        touched.compare(&mut Vec::new(), &before.document, &after.document);
        if touched.aspects.contains(&Aspect::Terrain) && !touched.has_other_changes {
            touched.compare_hexes(before, after);
        }
        if touched.aspects.contains(&Aspect::Lines) {
            touched.has_other_changes |= !has_sound_lines(before) || !has_sound_lines(after);
        }
        let is_off_map = |start: &Key| after.ground.hex(start).is_none();
        if touched.starts.iter().any(is_off_map) {
            touched.aspects.insert(Aspect::SetUp);
        }
        touched
    }

    /// What differs in the file alone.
    pub fn in_file(before: &Value, after: &Value) -> Self {
        let mut touched = Self::default();
        touched.compare(&mut Vec::new(), before, after);
        touched
    }

    /// Whether nothing but these aspects differs.
    pub fn is_within(&self, aspects: &[Aspect]) -> bool {
        !self.has_other_changes && self.aspects.iter().all(|it| aspects.contains(it))
    }

    /// Whether a check is sure to find what it found before.
    pub fn escapes(&self, check: &Check) -> bool {
        !check.blind_spots.is_empty() && self.is_within(check.blind_spots)
    }

    fn compare<'a>(&mut self, path: &mut Vec<&'a str>, before: &'a Value, after: &'a Value) {
        if self.has_other_changes || before.is_just_like(after) {
            return;
        }
        if let ["scenarios", _, "setup", _] | ["scenarios", _, "setup", _, "at"] = path[..]
            && let (Value::Text(from), Value::Text(to)) = (before, after)
        {
            self.aspects.insert(Aspect::StartHexes);
            self.starts.extend([from.clone(), to.clone()]);
            return;
        }
        if let Some(aspect) = aspect_of(path, before, after) {
            self.aspects.insert(aspect);
            return;
        }
        match (before, after) {
            (Value::Table(before), Value::Table(after)) if before.keys().eq(after.keys()) => {
                for ((key, old), new) in before.iter().zip(after.values()) {
                    path.push(key);
                    self.compare(path, old, new);
                    path.pop();
                }
            }
            (Value::List(before), Value::List(after)) if before.len() == after.len() => {
                for (old, new) in before.iter().zip(after.iter()) {
                    self.compare(path, old, new);
                }
            }
            _ if is_in_set_up(path) => {
                self.aspects.insert(Aspect::SetUp);
            }
            _ => self.has_other_changes = true,
        }
    }

    fn compare_hexes(&mut self, before: &Reading, after: &Reading) {
        let Some(hexes) = after.ground.changed_since(&before.ground) else {
            self.has_other_changes = true;
            return;
        };
        let is_wet = |reading: &Reading, hex| {
            let kinds = reading.ground.terrain(hex).iter();
            let terrains = kinds.filter_map(|&kind| reading.game.terrain.get_index(kind));
            let mut looks = terrains.filter_map(|(id, terrain)| terrain.look_as(id));
            looks.any(TerrainLook::is_wet)
        };
        for hex in hexes {
            self.has_other_changes |= before.ground.contains(hex) != after.ground.contains(hex);
            if is_wet(before, hex) != is_wet(after, hex) {
                self.aspects.insert(Aspect::WetHexes);
            }
        }
        if before.ground.terrains_in_use() != after.ground.terrains_in_use() {
            self.aspects.insert(Aspect::TerrainsInUse);
        }
    }
}

fn has_sound_lines(reading: &Reading) -> bool {
    reading.problems.is_empty() && reading.ground.has_sound_links()
}

fn is_in_set_up(path: &[&str]) -> bool {
    matches!(path, ["scenarios", _, "setup", ..])
}

/// The aspect in which two values at a path differ, if it is one that a check can be blind to.
fn aspect_of(path: &[&str], before: &Value, after: &Value) -> Option<Aspect> {
    let are_grids = before.as_grid().is_some() && after.as_grid().is_some();
    let are_numbers = before.as_number().is_some() && after.as_number().is_some();
    match path {
        ["map", "terrain" | "elevation"] if are_grids => Some(Aspect::Terrain),
        ["map", "hexsides" | "roads", _] => Some(Aspect::Lines),
        ["map", "labels"] => Some(Aspect::PlaceNames),
        ["map", ..] => None,
        _ if is_in_set_up(path) => None,
        _ if are_numbers => Some(Aspect::Figures),
        _ => None,
    }
}
