//! Edits of formations and units.

use super::name_series::running_names;
use super::{Edit, EditError, Outcome};
use crate::document::{Value, Verb};
use crate::model::{
    FormationId, Game, Kind, Reading, Role, SideId, UnitId, UnitTypeId, id_for, paths,
};
use std::collections::{HashMap, HashSet};

/// Keys of a unit, each with its new value or none.
pub type UnitValues<'a> = Vec<(&'a str, Option<Value>)>;

/// Hands out ids for many new things, without reading the game again for each.
pub struct FreshIds {
    taken: HashSet<String>,
    /// The last number that was put to each stem.
    numbers: HashMap<String, usize>,
}

impl FreshIds {
    pub fn is_taken(&self, id: &str) -> bool {
        self.taken.contains(id)
    }

    pub fn reserve(&mut self, ids: impl IntoIterator<Item = String>) {
        self.taken.extend(ids);
    }

    pub fn make<Id: for<'s> From<&'s str>>(&mut self, name: &str, kind: Kind) -> Id {
        let stem = id_for(name, kind, |_| false);
        let mut id = stem.clone();
        let number = self.numbers.entry(stem.clone()).or_insert(1);
        while !self.taken.insert(id.clone()) {
            *number += 1;
            id = format!("{stem}-{number}");
        }
        id.as_str().into()
    }
}

/// The names that run on from a unit's, but for those that its side has already.
pub fn names_after(game: &Game, unit: &UnitId, count: usize) -> Vec<String> {
    let side = game.side_of_unit(unit);
    let friends = game
        .units
        .iter()
        .filter(|(_, other)| game.side_of(other.formation.as_ref()) == side);
    let taken: HashSet<_> = friends
        .map(|(id, _)| game.name_of(Kind::Unit, id))
        .collect();
    running_names(&game.name_of(Kind::Unit, unit))
        .filter(|name| !taken.contains(name))
        .take(count)
        .collect()
}

/// The values of a new unit type: the role that its name tells, and the game's first way of moving.
pub fn new_unit_type(game: &Game, name: &str) -> Vec<(&'static str, Value)> {
    let mut values = Vec::new();
    // The last word says what it is: a “Corps HQ” is an HQ, and an “HQ guard” is not.
    let is_called =
        |names: &regex::Regex| names.is_match(name.split('(').next().unwrap_or(name).trim());
    if is_called(pattern!(
        r"(?i)(^|[\W_])(h\.?q\.?s?|head[- ]?quarters?)( units?)?$"
    )) {
        values.push(("role", "hq".into()));
    } else if is_called(pattern!(
        r"(?i)(^|[\W_])(leader|ldr\.?|commander|general|officer)s?( units?)?$"
    )) {
        values.push(("role", "leader".into()));
    }
    if let Some(&class) = game.move_classes().first() {
        values.push(("moves_as", class.into()));
    }
    values
}

impl Edit<'_> {
    /// The game that the designer is looking at.
    pub fn seen(&self) -> &Reading {
        self.seen
    }

    pub fn fresh_ids(&self, kind: Kind) -> FreshIds {
        // An import takes two ids that differ only in their capitals for one.
        let taken = self
            .taken(kind)
            .into_iter()
            .flat_map(|id| [id.to_lowercase(), id])
            .collect();
        FreshIds {
            taken,
            numbers: HashMap::new(),
        }
    }

    /// Writes to many units, and makes those that are not there. [`Self::set`] would copy the table
    /// of units for each value.
    pub fn write_units<'k>(
        &mut self,
        units: impl IntoIterator<Item = (UnitId, UnitValues<'k>)>,
    ) -> Outcome {
        for (id, values) in units {
            let unit = paths::unit(&id);
            self.must_be_in_target(&unit)?;
            for (key, value) in values {
                let path = unit.key(key);
                match &value {
                    _ if self.get(&path) == value.as_ref() => {
                        self.leave_as_it_is(&path, value.map_or(Verb::Remove, Verb::To))?
                    }
                    Some(value) => self.document.put(path.keys(), value.clone()).ok_or_else(|| {
                        EditError::Refused(format!(
                            "The file has something other than a unit at {unit}. Mend that first."
                        ))
                    })?,
                    None => {
                        self.document.take(path.keys());
                    }
                }
            }
        }
        Ok(())
    }

    /// A new unit takes the factors of the last of its type, or else usual ones.
    pub fn add_unit(&mut self, formation: &FormationId, unit_type: &UnitTypeId) -> Outcome<UnitId> {
        let game = self.reading().game;
        let name = self.unused_name(Kind::Unit, &game.name_of(Kind::UnitType, unit_type));
        let id: UnitId = self.unused_id(Kind::Unit, &name);
        let mut entries = vec![
            ("name", name.into()),
            ("formation", formation.into()),
            ("type", unit_type.into()),
        ];
        let like = game
            .units
            .iter()
            .rev()
            .find(|(_, unit)| unit.unit_type.as_ref() == Some(unit_type));
        let like = like
            .and_then(|(id, _)| self.get(&paths::unit(id))?.as_table())
            .cloned();
        match (
            &like,
            game.unit_types
                .get(unit_type)
                .map_or((Role::Combat, false), |spec| (spec.role, spec.mounted)),
        ) {
            (Some(like), _) => entries.extend(
                like.iter()
                    .map(|(key, value)| (&**key, value.clone()))
                    .filter(|(key, _)| !matches!(*key, "name" | "formation" | "type")),
            ),
            (_, (Role::Leader, _)) => entries.extend([("command", 1.into()), ("move", 8.into())]),
            (_, (Role::Hq, _)) => entries.push(("move", 4.into())),
            (_, (Role::Combat, _)) if game.rules.is_support(Some(unit_type)) => {
                entries.extend([
                    ("combat", 3.into()),
                    ("range", 2.into()),
                    ("move", 4.into()),
                ]);
            }
            (_, (Role::Combat, mounted)) => {
                entries.extend([
                    ("combat", Value::list([4, 2])),
                    ("move", if mounted { 7 } else { 4 }.into()),
                ]);
            }
        }
        let is_combat = game
            .unit_types
            .get(unit_type)
            .is_none_or(|it| it.role == Role::Combat);
        if like.is_none() && is_combat && game.rules.morale.is_some() {
            entries.push(("morale", 4.into()));
        }
        self.set(&paths::unit(&id), Value::table(entries))?;
        Ok(id)
    }

    pub fn copy_unit(&mut self, unit: &UnitId) -> Outcome<UnitId> {
        let original = self
            .seen
            .document
            .get(&paths::unit(unit))
            .or(self.get(&paths::unit(unit)))
            .cloned();
        let original =
            original.ok_or_else(|| EditError::Refused("That unit is no longer there.".into()))?;
        let name = self.seen.game.name_of(Kind::Unit, unit);
        let name = self.unused_name(
            Kind::Unit,
            name.rsplit_once(' ')
                .filter(|(_, last)| last.parse::<u32>().is_ok())
                .map_or(&name, |(stem, _)| stem),
        );
        let id: UnitId = self.unused_id(Kind::Unit, &name);
        self.set(&paths::unit(&id), original)?;
        self.set(&paths::unit(&id).key("name"), name)?;
        Ok(id)
    }

    /// Adds units that differ from one only in their running names.
    pub fn add_like(&mut self, unit: &UnitId, count: usize) -> Outcome<Vec<UnitId>> {
        let original = self
            .seen
            .document
            .get(&paths::unit(unit))
            .and_then(Value::as_table);
        let original =
            original.ok_or_else(|| EditError::Refused("That unit is no longer there.".into()))?;
        let mut ids = self.fresh_ids(Kind::Unit);
        let mut made = Vec::new();
        for name in names_after(&self.seen.game, unit, count) {
            let id: UnitId = ids.make(&name, Kind::Unit);
            let rest = original
                .iter()
                .filter(|(key, _)| &***key != "name")
                .map(|(key, value)| (&**key, Some(value.clone())));
            self.write_units([(
                id.clone(),
                [("name", Some(name.into()))]
                    .into_iter()
                    .chain(rest)
                    .collect(),
            )])?;
            made.push(id);
        }
        Ok(made)
    }

    /// Gives the other units the first one's values under some keys. Its name runs on.
    pub fn fill_down(&mut self, units: &[UnitId], keys: &[&str]) -> Outcome {
        let seen = self.seen;
        let Some((first, others)) = units.split_first() else {
            return Ok(());
        };
        let values = |name: String| {
            let value = |key| {
                if key == "name" {
                    Some(name.as_str().into())
                } else {
                    seen.document.get(&paths::unit(first).key(key)).cloned()
                }
            };
            keys.iter().map(|&key| (key, value(key))).collect()
        };
        self.write_units(
            others
                .iter()
                .cloned()
                .zip(running_names(&seen.game.name_of(Kind::Unit, first)).map(values)),
        )
    }

    pub fn clear_units(&mut self, units: &[UnitId], keys: &[&str]) -> Outcome {
        self.write_units(
            units
                .iter()
                .map(|id| (id.clone(), keys.iter().map(|&key| (key, None)).collect())),
        )
    }

    /// A formation under a parent or, with none, at the top of a side.
    pub fn add_formation(
        &mut self,
        parent: Option<&FormationId>,
        side: Option<&SideId>,
    ) -> Outcome<FormationId> {
        let name = self.unused_name(Kind::Formation, "New formation");
        let id: FormationId = self.unused_id(Kind::Formation, &name);
        let above = parent
            .map(|parent| ("parent", parent.into()))
            .or(side.map(|side| ("side", side.into())));
        self.set(
            &paths::formation(&id),
            Value::table([("name", name.into())].into_iter().chain(above)),
        )?;
        Ok(id)
    }

    /// Moves a formation under another or, with none, to the top of its side.
    pub fn set_parent(&mut self, id: &FormationId, parent: Option<&FormationId>) -> Outcome {
        let game = self.reading().game;
        let path = paths::formation(id);
        match parent {
            Some(_) if game.chain_of_command(parent).any(|above| above == id) => {
                Err(EditError::Refused(
                    "A formation cannot be put under itself, or under one of its own.".into(),
                ))
            }
            Some(parent) => {
                self.set(&path.key("parent"), parent)?;
                self.unset(&path.key("side"))
            }
            None => {
                self.unset(&path.key("parent"))?;
                game.side_of(Some(id))
                    .map_or(Ok(()), |side| self.set(&path.key("side"), side))
            }
        }
    }

    /// What was in the formation passes to its parent, and keeps its place in the schedule.
    pub fn delete_formation(&mut self, id: &FormationId) -> Outcome {
        let game = self.reading().game;
        let parent = game
            .formations
            .get(id)
            .and_then(|formation| formation.parent.as_ref())
            .filter(|&parent| parent != id);
        let units: Vec<_> = game
            .units
            .iter()
            .filter(|(_, unit)| unit.formation.as_ref() == Some(id))
            .map(|(id, _)| id)
            .collect();
        let below: Vec<_> = game
            .formations
            .iter()
            .filter(|(other, formation)| formation.parent.as_ref() == Some(id) && *other != id)
            .map(|(id, _)| id)
            .collect();
        for unit in &units {
            let name = game.name_of(Kind::Formation, id);
            let parent = parent.ok_or_else(|| {
                EditError::Refused(format!(
                    "{name} still has units. Move or delete them first."
                ))
            })?;
            self.set(&paths::unit(unit).key("formation"), parent)?;
        }
        below
            .iter()
            .try_for_each(|formation| self.set_parent(formation, parent))?;
        for (scenario_id, scenario) in game.scenarios.iter() {
            for (key, _) in scenario.reinforcements.iter().filter(|(_, entry)| {
                entry
                    .units()
                    .iter()
                    .any(|force| force.as_str() == id.as_str())
            }) {
                let list = paths::reinforcement(scenario_id, key).key("units");
                let members = units
                    .iter()
                    .map(|&id| Value::from(id))
                    .chain(below.iter().map(|&id| id.into()));
                members
                    .into_iter()
                    .try_for_each(|member| self.set_member(&list, member, true))?;
            }
        }
        self.delete(Kind::Formation, &[id.as_str()])
    }
}
