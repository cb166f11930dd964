//! Edits of scenarios: set-up, schedule and victory conditions.

use super::{Edit, EditError, Outcome};
use crate::document::{Path, Value};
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

impl Edit<'_> {
    pub fn add_scenario(&mut self) -> Outcome<ScenarioId> {
        self.put_scenario(
            "New scenario",
            Value::table([("name", "".into()), ("turns", 10.into())]),
        )
    }

    pub fn copy_scenario(&mut self, original: &ScenarioId) -> Outcome<ScenarioId> {
        let copy = self.get(&paths::scenario(original)).cloned();
        let copy = copy.ok_or_else(|| {
            EditError::Refused("That scenario is not in the printed game.".into())
        })?;
        let id = self.put_scenario(
            &format!(
                "Copy of {}",
                self.seen.game.name_of(Kind::Scenario, original)
            ),
            copy,
        )?;
        // Its own changes must go on changing itself, not the original.
        let changes = paths::scenario(&id).key("changes");
        for index in 0..self
            .get(&changes)
            .and_then(Value::as_list)
            .map_or(0, <[_]>::len)
        {
            let key = changes.member(index).key("path");
            let target = self
                .get(&key)
                .and_then(|path| path.as_text()?.parse::<Path>().ok());
            if let Some(target) =
                target.filter(|target| target.starts_with(&paths::scenario(original)))
            {
                self.set(
                    &key,
                    target.keys()[2..]
                        .iter()
                        .fold(paths::scenario(&id), |path, key| path.key(key))
                        .to_string(),
                )?;
            }
        }
        Ok(id)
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

    pub(super) fn unschedule(
        &mut self,
        scenario: &ScenarioId,
        units: &IndexSet<UnitId>,
        spared: Option<&ReinforcementId>,
    ) -> Outcome {
        let game = self.reading().game;
        let reinforcements = game
            .scenarios
            .get(scenario)
            .into_iter()
            .flat_map(|scenario| scenario.reinforcements.iter());
        for (id, reinforcement) in reinforcements.filter(|(id, _)| Some(*id) != spared) {
            if !game
                .units_in(reinforcement)
                .iter()
                .any(|&unit| units.contains(unit))
            {
                continue;
            }
            // A formation that loses some of its units is listed by the rest of them.
            let left: Vec<Value> = (reinforcement.units().iter())
                .flat_map(|force| match game.units_of(force.as_str()) {
                    members if members.iter().any(|&unit| units.contains(unit)) => members
                        .into_iter()
                        .filter(|&unit| !units.contains(unit))
                        .map(Value::from)
                        .collect(),
                    _ => vec![force.into()],
                })
                .collect();
            let path = paths::reinforcement(scenario, id);
            if left.is_empty() {
                self.unset(&path)?
            } else {
                self.set(&path.key("units"), Value::list(left))?
            }
        }
        Ok(())
    }

    /// Makes a reinforcement of these forces. Where they enter is still to be chosen.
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
        self.set(
            &paths::reinforcement(scenario, &id),
            Value::table([("turn", turn.into()), ("units", Value::list(forces))]),
        )?;
        Ok(id)
    }

    pub fn add_to_reinforcement(
        &mut self,
        scenario: &ScenarioId,
        id: &ReinforcementId,
        forces: &[ForceId],
    ) -> Outcome {
        self.withdraw_but_from(scenario, forces, Some(id))?;
        let list = paths::reinforcement(scenario, id).key("units");
        forces
            .iter()
            .try_for_each(|force| self.set_member(&list, force.into(), true))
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
