//! Edits of scenarios: set-up, schedule and victory conditions.

use super::{Edit, EditError, Outcome, refuse};
use crate::document::{Path, Value};
use crate::layers::{MOST_BASES, bases_of, detached, redirected, stated_at};
use crate::model::{
    Departure, ForceId, Game, Kind, ReinforcementId, ScenarioId, Spot, UnitId, VictoryId, id_for,
    paths,
};
use indexmap::IndexSet;

fn units_of(game: &Game, forces: &[ForceId]) -> IndexSet<UnitId> {
    forces
        .iter()
        .flat_map(|force| game.units_of(force.as_str()))
        .cloned()
        .collect()
}

/// A list of forces without some units. A formation that loses some of its units is listed by the rest of them.
fn forces_without(game: &Game, forces: &[ForceId], units: &IndexSet<UnitId>) -> Vec<Value> {
    let mut left = Vec::new();
    for force in forces {
        let members = game.units_of(force.as_str());
        if members.iter().any(|&unit| units.contains(unit)) {
            let rest = members.into_iter().filter(|&unit| !units.contains(unit));
            left.extend(rest.map(Value::from));
        } else {
            left.push(force.into());
        }
    }
    left
}

fn not_printed() -> EditError {
    EditError::Refused("That scenario is not in the printed game.".into())
}

impl Edit<'_> {
    /// Adds an empty scenario of ten turns.
    pub fn add_scenario(&mut self) -> Outcome<ScenarioId> {
        self.put_scenario(
            "New scenario",
            Value::table([("name", "".into()), ("turns", 10.into())]),
        )
    }

    /// The copy has the same base as the original, if that has one.
    pub fn copy_scenario(&mut self, original: &ScenarioId) -> Outcome<ScenarioId> {
        let copy = self.as_stated().get(&paths::scenario(original)).cloned();
        let name = self.seen.game.name_of(Kind::Scenario, original);
        let id = self.put_scenario(&format!("Copy of {name}"), copy.ok_or_else(not_printed)?)?;
        // Its own changes must go on changing itself, not the original.
        let list = paths::scenario(&id).key("changes");
        if let Some(changes) = self.get(&list).and_then(Value::as_list) {
            let changes = changes.iter().map(|it| redirected(it, original, &id));
            self.set(&list, Value::list(changes))?;
        }
        Ok(id)
    }

    /// Adds a scenario that takes all of another.
    pub fn derive_scenario(&mut self, base: &ScenarioId) -> Outcome<ScenarioId> {
        self.get(&paths::scenario(base)).ok_or_else(not_printed)?;
        if bases_of(&self.document, base).len() == MOST_BASES {
            let refusal = format!("That scenario has {MOST_BASES} beneath it, which is the most.");
            return refuse(refusal);
        }
        let name = self.seen.game.name_of(Kind::Scenario, base);
        let scenario = Value::table([("name", "".into()), ("based_on", base.into())]);
        self.put_scenario(&name, scenario)
    }

    /// Has a scenario state all that it takes from its base, and follow that no longer.
    pub fn detach_scenario(&mut self, id: &ScenarioId) -> Outcome {
        let whole = detached(&self.document, id).ok_or_else(not_printed)?;
        let bases = bases_of(&self.document, id);
        self.repeat_changes_for(id, &bases)?;
        self.set(&paths::scenario(id), Value::Table(whole.into()))
    }

    /// An addendum or a variant that reached a scenario through its bases must now name it too.
    fn repeat_changes_for(&mut self, id: &ScenarioId, bases: &[ScenarioId]) -> Outcome {
        let stated = self.as_stated();
        let game = self.document.clone();
        let is_inherited = |path: &Path| {
            let own = paths::scenario(id).join(&path.after(2));
            match game.get(path) {
                Some(_) => game.get(&own).is_some() && stated_at(&stated, &own) == *path,
                None => game.get(&own).is_none() && game.get(&own.parent()).is_some(),
            }
        };
        let base_reached = |change: &Value| {
            let path = change.path_of_change()?;
            let base = bases
                .iter()
                .find(|base| path.starts_with(&paths::scenario(base)))?;
            if path.depth() > 2 && is_inherited(&path) {
                Some(base)
            } else {
                None
            }
        };
        for table in ["addenda", "variants"] {
            for (key, _) in game.entries_under(table) {
                let list = Path::of([table, key, "changes"]);
                for change in game.members_at(&list) {
                    if let Some(base) = base_reached(change) {
                        self.push_member(&list, redirected(change, base, id))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Those that are built on some scenarios keep all that they have from them.
    pub(super) fn detach_all_based_on(&mut self, bases: &[&str]) -> Outcome {
        for (id, scenario) in self.reading().game.scenarios.iter() {
            if let Some(base) = &scenario.based_on
                && bases.contains(&base.as_str())
            {
                self.detach_scenario(id)?;
            }
        }
        Ok(())
    }

    pub(crate) fn put_scenario(&mut self, name: &str, scenario: Value) -> Outcome<ScenarioId> {
        let name = self.unused_name(Kind::Scenario, name);
        let id: ScenarioId = self.unused_id(Kind::Scenario, &name);
        self.set(&paths::scenario(&id), scenario)?;
        self.set(&paths::scenario(&id).key("name"), name)?;
        Ok(id)
    }

    /// Sets units up in a hex or box, and takes them out of the schedule.
    pub fn set_up(&mut self, scenario: &ScenarioId, forces: &[ForceId], spot: &Spot) -> Outcome {
        let units = units_of(&self.seen.game, forces);
        self.unschedule(scenario, &units, None)?;
        for unit in &units {
            self.must_be_in_target(&paths::unit(unit))?;
            self.write_setup(scenario, unit, spot)?;
        }
        Ok(())
    }

    /// The unit keeps its step and order, but not what tells how it came to a box that it leaves.
    pub(super) fn write_setup(
        &mut self,
        scenario: &ScenarioId,
        unit: &UnitId,
        spot: &Spot,
    ) -> Outcome {
        let path = paths::setup(scenario, unit);
        let is_long_form = self
            .get(&path)
            .is_some_and(|setup| setup.as_table().is_some());
        self.return_to_play(scenario, unit)?;
        if self.get(&path.key("at")) != Some(&spot.into()) {
            for key in ["came_from", "turned", "group"] {
                if self.get(&path.key(key)).is_some() {
                    self.unset(&path.key(key))?;
                }
            }
        }
        self.set(&if is_long_form { path.key("at") } else { path }, spot)
    }

    /// Takes units out of the set-up and the schedule.
    pub fn withdraw(&mut self, scenario: &ScenarioId, forces: &[ForceId]) -> Outcome {
        self.withdraw_but_from(scenario, forces, None)
    }

    /// Has units start the scenario eliminated, or as having left the map.
    pub fn put_out_of_play(
        &mut self,
        scenario: &ScenarioId,
        forces: &[ForceId],
        departure: Departure,
    ) -> Outcome {
        let units = units_of(&self.seen.game, forces);
        self.unschedule(scenario, &units, None)?;
        for unit in &units {
            self.must_be_in_target(&paths::unit(unit))?;
            self.write_out_of_play(scenario, unit, departure)?;
        }
        Ok(())
    }

    pub(super) fn write_out_of_play(
        &mut self,
        scenario: &ScenarioId,
        unit: &UnitId,
        departure: Departure,
    ) -> Outcome {
        self.unset(&paths::setup(scenario, unit))?;
        let path = paths::out_of_play(scenario, unit);
        if self.get(&path).is_some() {
            self.set(&path.key("status"), departure.word())
        } else {
            self.set(&path, Value::table([("status", departure.word().into())]))
        }
    }

    /// Takes a unit off the list of those that are out of play, if it is on it.
    pub(super) fn return_to_play(&mut self, scenario: &ScenarioId, unit: &UnitId) -> Outcome {
        let path = paths::out_of_play(scenario, unit);
        if self.seen.document.get(&path).is_some() || self.get(&path).is_some() {
            self.unset(&path)
        } else {
            Ok(())
        }
    }

    fn withdraw_but_from(
        &mut self,
        scenario: &ScenarioId,
        forces: &[ForceId],
        spared: Option<&ReinforcementId>,
    ) -> Outcome {
        let units = units_of(&self.seen.game, forces);
        for unit in &units {
            self.unset(&paths::setup(scenario, unit))?;
            self.return_to_play(scenario, unit)?;
        }
        self.unschedule(scenario, &units, spared)
    }

    /// Takes units out of every reinforcement but the one that is `spared`.
    pub(super) fn unschedule(
        &mut self,
        scenario: &ScenarioId,
        units: &IndexSet<UnitId>,
        spared: Option<&ReinforcementId>,
    ) -> Outcome {
        let game = self.reading().game;
        let Some(spec) = game.scenarios.get(scenario) else {
            return Ok(());
        };
        for (id, reinforcement) in spec.reinforcements.iter() {
            let arriving = game.units_in(reinforcement);
            if Some(id) == spared || !arriving.iter().any(|&unit| units.contains(unit)) {
                continue;
            }
            let left = forces_without(&game, reinforcement.units(), units);
            let path = paths::reinforcement(scenario, id);
            if left.is_empty() {
                self.unset(&path)?
            } else {
                self.set(&path.key("units"), Value::list(left))?
            }
        }
        Ok(())
    }

    /// Makes a reinforcement of these forces. They enter at their side's home, if it has one.
    pub fn schedule(
        &mut self,
        scenario: &ScenarioId,
        forces: &[ForceId],
        turn: u32,
    ) -> Outcome<ReinforcementId> {
        self.withdraw(scenario, forces)?;
        let stem = forces.first().map_or(String::new(), |force| {
            self.seen.game.name_of(Kind::Force, force)
        });
        let id = self.unused_key(Kind::Reinforcement, &stem, |id| {
            paths::reinforcement(scenario, id)
        });
        let path = paths::reinforcement(scenario, &id);
        self.set(
            &path,
            Value::table([("turn", turn.into()), ("units", Value::list(forces))]),
        )?;
        let game = &self.seen.game;
        let side = units_of(game, forces)
            .first()
            .and_then(|unit| game.side_of_unit(unit));
        let home = side.and_then(|side| self.get(&paths::side(side).key("home")));
        // A free set-up is seldom at the map's edge.
        if let Some(home) = home.cloned()
            && turn > 0
        {
            self.set(&path.key("enter"), home)?;
        }
        Ok(id)
    }

    /// Has forces arrive with a reinforcement, and takes them out of the set-up and of any other.
    pub fn add_to_reinforcement(
        &mut self,
        scenario: &ScenarioId,
        id: &ReinforcementId,
        forces: &[ForceId],
    ) -> Outcome {
        self.withdraw_but_from(scenario, forces, Some(id))?;
        let list = paths::reinforcement(scenario, id).key("units");
        for force in forces {
            self.put_in_list(&list, force.into())?;
        }
        Ok(())
    }

    /// `goal` is the file's word for what scores, such as `hexes`.
    pub fn add_victory_condition(
        &mut self,
        scenario: &ScenarioId,
        goal: &str,
    ) -> Outcome<VictoryId> {
        let id = self.unused_key(Kind::Victory, goal, |id| paths::victory(scenario, id));
        self.set(
            &paths::victory(scenario, &id),
            Value::table([("for", goal.into()), ("points", 1.into())]),
        )?;
        Ok(id)
    }

    /// An id that is unused within one scenario.
    fn unused_key<Id: for<'s> From<&'s str>>(
        &self,
        kind: Kind,
        name: &str,
        path: impl Fn(&Id) -> Path,
    ) -> Id {
        let is_taken = |id: &str| {
            [&self.document, &self.seen.document]
                .iter()
                .any(|document| document.get(&path(&id.into())).is_some())
        };
        id_for(name, kind, is_taken).as_str().into()
    }
}
