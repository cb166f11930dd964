//! From a document to its typed game. After an edit, only what it touched is read again.

use super::drop_invalid::sift;
use super::{Entries, Flaw, Game, Ground, Problem, Shape, Unit, UnitId};
use crate::document::{Path, Value};
use crate::layers::with_whole_scenarios;
use serde::Deserialize;
use std::sync::Arc;

/// A document with its typed game, its ground and whatever in it could not be read.
#[derive(Debug)]
pub struct Reading {
    pub document: Value,
    pub game: Game,
    pub ground: Arc<Ground>,
    pub problems: Vec<Problem>,
}

/// Takes one part of an earlier game over into a new one.
type Inherit = fn(&mut Game, &Game);

/// The parts that can grow large.
const LARGE_PARTS: [(&[&str], Inherit); 10] = [
    (&["units"], |new, old| new.units = old.units.clone()),
    (&["formations"], |new, old| {
        new.formations = old.formations.clone()
    }),
    (&["tracks"], |new, old| new.tracks = old.tracks.clone()),
    (&["scenarios"], |new, old| {
        new.scenarios = old.scenarios.clone()
    }),
    (&["addenda"], |new, old| new.addenda = old.addenda.clone()),
    (&["examples"], |new, old| {
        new.examples = old.examples.clone()
    }),
    (&["rulebook"], |new, old| {
        new.rulebook = old.rulebook.clone()
    }),
    (&["map", "hexsides"], |new, old| {
        if let (Some(new), Some(old)) = (&mut new.map, &old.map) {
            new.hexsides = old.hexsides.clone();
        }
    }),
    (&["map", "roads"], |new, old| {
        if let (Some(new), Some(old)) = (&mut new.map, &old.map) {
            new.roads = old.roads.clone();
        }
    }),
    (&["map", "labels"], |new, old| {
        if let (Some(new), Some(old)) = (&mut new.map, &old.map) {
            new.labels = old.labels.clone();
        }
    }),
];

impl Reading {
    /// Reads a whole document afresh.
    pub fn of(document: Value) -> Self {
        Self::after(document, None)
    }

    /// Reads a document, taking over from an earlier reading the large parts that are unchanged.
    /// Its game has every scenario whole, though the document may state only part of some.
    pub fn after(document: Value, earlier: Option<&Reading>) -> Self {
        let whole = Self::of_whole(with_whole_scenarios(&document), earlier);
        Self { document, ..whole }
    }

    /// The same, for a document whose scenarios are whole already.
    pub(crate) fn of_whole(document: Value, earlier: Option<&Reading>) -> Self {
        let mut rest = document.clone();
        let mut problems = Vec::new();
        let mut inherited = Vec::new();
        let earlier = earlier.filter(|it| it.is_readable());
        let mut kept_units = None;
        if let Some(earlier) = earlier {
            inherited = earlier.take_unchanged_parts(&mut rest);
            if earlier.is_sound_at(&Path::of(["units"])) {
                let has_units = earlier.leave_changed_units(&mut rest);
                if has_units {
                    kept_units = Some(earlier);
                }
            }
        }

        let sound = sift(Shape::of_game(), &rest, &mut problems)
            .map_or_else(Value::empty_table, |it| it.into_owned());
        let mut game = Game::deserialize(&sound).unwrap_or_else(|error| {
            problems.push(Problem {
                path: Path::default(),
                flaw: Flaw::Unreadable(error.to_string()),
            });
            Game::default()
        });
        if let Some(earlier) = kept_units {
            game.units = earlier.units_with(&document, &rest, &game.units);
        }
        if let Some(Reading { game: old, .. }) = earlier {
            for inherit in inherited {
                inherit(&mut game, old);
            }
            if game.units.is_shared_with(&old.units)
                && game.formations.is_shared_with(&old.formations)
            {
                game.rosters = old.rosters.clone();
            }
        }
        let ground = Arc::new(Ground::read(&document, &game, earlier));
        Self {
            document,
            game,
            ground,
            problems,
        }
    }

    fn is_readable(&self) -> bool {
        !self
            .problems
            .iter()
            .any(|it| matches!(it.flaw, Flaw::Unreadable(_)))
    }

    /// A part with a problem is read again, so that problems always come in the order of the file.
    fn is_sound_at(&self, path: &Path) -> bool {
        !self.problems.iter().any(|it| it.path.starts_with(path))
    }

    /// Takes out of a later document the large parts that are as they were here, and returns how to inherit each.
    fn take_unchanged_parts(&self, later: &mut Value) -> Vec<Inherit> {
        let mut inherited = Vec::new();
        for (keys, inherit) in LARGE_PARTS {
            let path = Path::of(keys);
            let versions = later.get(&path).zip(self.document.get(&path));
            if versions.is_some_and(|(new, old)| new.is_just_like(old)) && self.is_sound_at(&path) {
                later.take(path.keys());
                inherited.push(inherit);
            }
        }
        inherited
    }

    /// Takes out of a later document the units that are as they were here. False if it has no units.
    fn leave_changed_units(&self, later: &mut Value) -> bool {
        let Some((new, old)) = later
            .child("units")
            .and_then(Value::as_table)
            .zip(self.document.child("units"))
        else {
            return false;
        };
        let changed = new
            .iter()
            .filter(|(id, unit)| !old.child(id).is_some_and(|old| old.is_just_like(unit)));
        let changed = Value::table(changed.map(|(id, unit)| (id.clone(), unit.clone())));
        later.put(Path::of(["units"]).keys(), changed).is_some()
    }

    /// The units of a later document, given those of them that were left in `rest` to be read afresh.
    fn units_with(
        &self,
        later: &Value,
        rest: &Value,
        afresh: &Entries<UnitId, Unit>,
    ) -> Entries<UnitId, Unit> {
        let ids = later.entries_under("units").map(|(id, _)| id);
        let changed = rest.child("units");
        let unit = |id: &Arc<str>| {
            let from = if changed.is_some_and(|it| it.child(id).is_some()) {
                afresh
            } else {
                &self.game.units
            };
            from.get_key_value(&**id)
                .map(|(id, unit)| (id.clone(), unit.clone()))
        };
        Entries(Arc::new(ids.filter_map(unit).collect()))
    }

    /// Whether every unit starts just as it did in an earlier reading, with the same places to start in.
    pub fn has_forces_of(&self, earlier: &Reading) -> bool {
        let new = &self.game;
        let old = &earlier.game;
        new.units.is_shared_with(&old.units)
            && new.formations.is_shared_with(&old.formations)
            && new.scenarios.is_shared_with(&old.scenarios)
            && ["tracks", "unit_types", "sides"]
                .into_iter()
                .all(|key| self.document.child(key) == earlier.document.child(key))
            && self
                .ground
                .changed_since(&earlier.ground)
                .is_some_and(|mut hexes| {
                    hexes.all(|hex| self.ground.contains(hex) == earlier.ground.contains(hex))
                })
    }
}
