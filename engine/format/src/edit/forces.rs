//! Edits of formations and units.

use super::name_series::running_names;
use super::{Edit, Outcome, refuse};
use crate::document::{Path, Value, Verb};
use crate::model::{ForceId, FormationId, Game, Kind, Role, SideId, UnitId, UnitTypeId, paths};
use std::collections::HashSet;

/// Keys of a unit, each with its new value or none.
pub type UnitValues<'a> = Vec<(&'a str, Option<Value>)>;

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

/// The factors of the first unit of a type.
fn usual_factors(game: &Game, unit_type: &UnitTypeId) -> Vec<(&'static str, Value)> {
    let spec = game.unit_types.get(unit_type);
    let role = spec.map_or(Role::Combat, |spec| spec.role);
    let mut factors = match role {
        Role::Leader => vec![("command", 1.into()), ("move", 8.into())],
        Role::Hq => vec![("move", 4.into())],
        Role::Combat if game.rules.is_support(Some(unit_type)) => {
            vec![
                ("combat", 3.into()),
                ("range", 2.into()),
                ("move", 4.into()),
            ]
        }
        Role::Combat => {
            let is_mounted = spec.is_some_and(|spec| spec.mounted);
            let movement = if is_mounted { 7 } else { 4 };
            vec![("combat", Value::list([4, 2])), ("move", movement.into())]
        }
    };
    if role == Role::Combat && game.rules.morale.is_some() {
        factors.push(("morale", 4.into()));
    }
    factors
}

/// “Guards” of “Guards 2”.
fn without_last_number(name: &str) -> &str {
    match name.rsplit_once(' ') {
        Some((stem, last)) if last.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

const UNIT_IS_GONE: &str = "That unit is no longer there.";

impl Edit<'_> {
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
                self.write_to_unit(&unit, key, value)?;
            }
        }
        Ok(())
    }

    fn write_to_unit(&mut self, unit: &Path, key: &str, value: Option<Value>) -> Outcome {
        let path = unit.key(key);
        if self.get(&path) == value.as_ref() {
            return self.leave_as_it_is(&path, value.map_or(Verb::Remove, Verb::To));
        }
        let Some(value) = value else {
            self.document.take(path.keys());
            return Ok(());
        };
        match self.document.put(path.keys(), value) {
            Some(()) => Ok(()),
            None => refuse(format!(
                "The file has something other than a unit at {unit}. Mend that first."
            )),
        }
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
        let mut units = game.units.iter();
        let last_of_type = units.rfind(|(_, unit)| unit.unit_type.as_ref() == Some(unit_type));
        let like = last_of_type.and_then(|(id, _)| self.get(&paths::unit(id))?.as_table());
        match like {
            Some(like) => {
                for (key, value) in like {
                    if !matches!(&**key, "name" | "formation" | "type") {
                        entries.push((key, value.clone()));
                    }
                }
            }
            None => entries.extend(usual_factors(&game, unit_type)),
        }
        self.set(&paths::unit(&id), Value::table(entries))?;
        Ok(id)
    }

    /// Adds a unit like another, under a name of its own.
    pub fn copy_unit(&mut self, unit: &UnitId) -> Outcome<UnitId> {
        let path = paths::unit(unit);
        let Some(original) = self.seen.document.get(&path).or(self.get(&path)).cloned() else {
            return refuse(UNIT_IS_GONE);
        };
        let name = self.seen.game.name_of(Kind::Unit, unit);
        let name = self.unused_name(Kind::Unit, without_last_number(&name));
        let id: UnitId = self.unused_id(Kind::Unit, &name);
        self.set(&paths::unit(&id), original)?;
        self.set(&paths::unit(&id).key("name"), name)?;
        Ok(id)
    }

    /// Adds units that differ from one only in their running names.
    pub fn add_like(&mut self, unit: &UnitId, count: usize) -> Outcome<Vec<UnitId>> {
        let Some(Value::Table(original)) = self.seen.document.get(&paths::unit(unit)) else {
            return refuse(UNIT_IS_GONE);
        };
        let mut ids = self.fresh_ids(Kind::Unit);
        let mut made = Vec::new();
        for name in names_after(&self.seen.game, unit, count) {
            let id: UnitId = ids.make(&name, Kind::Unit);
            let mut values: UnitValues = vec![("name", Some(name.into()))];
            for (key, value) in original.iter() {
                if &**key != "name" {
                    values.push((key, Some(value.clone())));
                }
            }
            self.write_units([(id.clone(), values)])?;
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
        let names = running_names(&seen.game.name_of(Kind::Unit, first));
        self.write_units(others.iter().cloned().zip(names.map(values)))
    }

    /// Takes some keys out of each unit.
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
        if game.chain_of_command(parent).any(|above| above == id) {
            return refuse("A formation cannot be put under itself, or under one of its own.");
        }
        if let Some(parent) = parent {
            self.set(&path.key("parent"), parent)?;
            return self.unset(&path.key("side"));
        }
        self.unset(&path.key("parent"))?;
        if let Some(side) = game.side_of(Some(id)) {
            self.set(&path.key("side"), side)?;
        }
        Ok(())
    }

    /// What was in the formation passes to its parent, and keeps its place in the schedule.
    pub fn delete_formation(&mut self, id: &FormationId) -> Outcome {
        let game = self.reading().game;
        let parent = game
            .formations
            .get(id)
            .and_then(|formation| formation.parent.as_ref())
            .filter(|&parent| parent != id);
        let mut members = Vec::new();
        for (unit_id, unit) in game.units.iter() {
            if unit.formation.as_ref() != Some(id) {
                continue;
            }
            let Some(parent) = parent else {
                let name = game.name_of(Kind::Formation, id);
                return refuse(format!(
                    "{name} still has units. Move or delete them first."
                ));
            };
            self.set(&paths::unit(unit_id).key("formation"), parent)?;
            members.push(Value::from(unit_id));
        }
        for (below, formation) in game.formations.iter() {
            if formation.parent.as_ref() == Some(id) && below != id {
                self.set_parent(below, parent)?;
                members.push(Value::from(below));
            }
        }
        self.schedule_beside(&game, &id.as_str().into(), &members)?;
        self.delete(Kind::Formation, &[id.as_str()])
    }

    /// Adds units and formations to every reinforcement that lists a force.
    fn schedule_beside(&mut self, game: &Game, force: &ForceId, members: &[Value]) -> Outcome {
        for (scenario_id, scenario) in game.scenarios.iter() {
            for (id, reinforcement) in scenario.reinforcements.iter() {
                if !reinforcement.units().contains(force) {
                    continue;
                }
                let list = paths::reinforcement(scenario_id, id).key("units");
                for member in members {
                    self.put_in_list(&list, member.clone())?;
                }
            }
        }
        Ok(())
    }
}
