//! The game that an edition gives, with the layer that set each value.

use super::inner_paths;
use super::stack::{Extent, Stack};
use super::{Applier, Conflict, Edition, Layer, stated_at, value_at};
use crate::document::{Change, Key, Path, Value, Verb};
use crate::model::{ConditionId, Game, Reading, Scenario, ScenarioId, paths};
use std::sync::Arc;

/// A change that is in force.
#[derive(Clone, Debug)]
pub struct Applied {
    pub layer: Layer,
    /// Where the change is written.
    pub source: Path,
    pub change: Change,
    /// What the change found at its path.
    pub was: Option<Value>,
}

impl Applied {
    /// Whether it changes something in one part of the file, such as `map`.
    fn is_within(&self, part: &str) -> bool {
        let first = self.change.path.keys().first();
        first.is_some_and(|key| &**key == part)
    }
}

/// A layer that was left off, since one of its changes is in conflict.
#[derive(Clone, Debug)]
pub struct Skipped {
    pub layer: Layer,
    /// Where the change that failed is written.
    pub source: Path,
    pub conflict: Conflict,
}

/// The game that an edition gives, with the changes that made it so.
#[derive(Clone, Debug)]
pub struct InForce {
    pub printed: Value,
    pub reading: Arc<Reading>,
    pub scenario_id: Option<ScenarioId>,
    pub applied: Vec<Applied>,
    pub skipped: Vec<Skipped>,
}

impl InForce {
    /// Lays on the first three layers. A scenario that the game lacks gives way to its first.
    /// What is unchanged since `earlier` is not read again.
    pub fn resolve(printed: &Value, edition: &Edition, earlier: Option<&InForce>) -> Self {
        Self::resolve_after(printed, edition, earlier.map(|earlier| &earlier.reading))
    }

    /// As [`Self::resolve`], given only an earlier reading.
    pub fn resolve_after(
        printed: &Value,
        edition: &Edition,
        earlier: Option<&Arc<Reading>>,
    ) -> Self {
        let (stack, scenario) = Stack::build(printed, edition, Extent::All);
        stack.finish(printed, scenario, earlier)
    }

    /// The game that all scenarios share: the same edition, with no scenario and none of its changes.
    pub fn shared(&self, edition: &Edition) -> Self {
        let (stack, _) = Stack::build(&self.printed, edition, Extent::NoScenario);
        stack.finish(&self.printed, None, Some(&self.reading))
    }

    /// The same edition of a file in which only the map is not as it was. Only the changes of the map are made again,
    /// which spares each stroke of a brush the others. `None` if more than that may differ.
    pub fn with_map_of(&self, printed: &Value) -> Option<Self> {
        let new = printed.as_table()?;
        let old = self.printed.as_table()?;
        let map = paths::map();
        let is_alike = |(key, value): (&Key, &Value)| {
            &**key == "map" || old.get(key).is_some_and(|it| it.is_just_like(value))
        };
        let is_rest_alike = new.len() == old.len() && new.iter().all(is_alike);
        // A change of the map is read by the kinds of terrain and hexside as they were when it was made.
        let changes_kinds = |it: &Applied| it.is_within("terrain") || it.is_within("hexsides");
        if !is_rest_alike || !self.skipped.is_empty() || self.applied.iter().any(changes_kinds) {
            return None;
        }
        let mut document = self.reading.document.clone();
        let mut applied = self.applied.clone();
        document.put(map.keys(), printed.get(&map)?.clone())?;
        let applier = Applier::new(&document);
        for it in applied.iter_mut().filter(|it| it.is_within("map")) {
            it.was = value_at(&document, &applier.frame, &it.change.path);
            applier
                .apply(&mut document, &it.change, it.layer.scope())
                .ok()?;
        }
        let reading = Arc::new(Reading::of_whole(document, Some(&self.reading)));
        Some(Self {
            printed: printed.clone(),
            reading,
            scenario_id: self.scenario_id.clone(),
            applied,
            skipped: Vec::new(),
        })
    }

    /// The game as a designer sees it while editing a layer.
    pub fn with_layer(
        printed: &Value,
        edition: &Edition,
        layer: &Layer,
        earlier: Option<&InForce>,
    ) -> Self {
        let in_force = Self::resolve(printed, &layer.edition(printed, edition), earlier);
        if let Layer::Condition(_, id) = layer {
            in_force.under(&[id])
        } else {
            in_force
        }
    }

    /// The scenario's turn conditions that hold on a turn, while the tests of these are met.
    pub fn conditions_on(&self, turn: u32, met: &[ConditionId]) -> Vec<&ConditionId> {
        let mut holding = Vec::new();
        let Some((_, scenario)) = self.scenario() else {
            return holding;
        };
        for (id, condition) in scenario.conditions.iter() {
            if condition.allows_turn(turn) && (condition.when.is_none() || met.contains(id)) {
                holding.push(id);
            }
        }
        holding
    }

    /// Lays on the fourth layer.
    pub fn under(&self, conditions: &[&ConditionId]) -> Self {
        let mut stack = Stack::upon(self);
        if let Some(scenario) = &self.scenario_id {
            for &id in conditions {
                stack.lay(Layer::Condition(scenario.clone(), id.clone()));
            }
        }
        stack.finish(&self.printed, self.scenario_id.clone(), Some(&self.reading))
    }

    pub fn game(&self) -> &Game {
        &self.reading.game
    }

    /// The scenario that is in force, if the game has any.
    pub fn scenario(&self) -> Option<(&ScenarioId, &Scenario)> {
        self.game()
            .scenarios
            .get_key_value(self.scenario_id.as_ref()?)
    }

    /// The change that last set the value at a path, if it is not as printed.
    pub fn set_by(&self, path: &Path) -> Option<&Applied> {
        let document = &self.reading.document;
        let holds_value = document
            .get(path)
            .is_some_and(|value| value.as_table().is_none() && value.as_grid().is_none());
        self.applied
            .iter()
            .rev()
            .find(|Applied { change, .. }| match &change.verb {
                Verb::Remove => false,
                // Such a change sets the list and its own member, but not the other members.
                Verb::Insert(member) if path.starts_with(&change.path) && *path != change.path => {
                    document.get(&path.prefix(change.path.depth() + 1)) == Some(member)
                }
                Verb::Delete(_) => *path == change.path,
                _ => {
                    path.starts_with(&inner_paths::in_tree(document, &change.path))
                        || (holds_value && change.path.starts_with(path))
                }
            })
    }

    /// As [`Self::set_by`], but also the change that took a value away. Comes with what the value was.
    pub fn changed_by(&self, path: &Path) -> Option<(&Applied, Option<&Value>)> {
        let document = &self.reading.document;
        let removal = || {
            let removes = |applied: &&Applied| {
                applied.change.verb == Verb::Remove && path.starts_with(&applied.change.path)
            };
            self.applied.iter().rfind(removes)
        };
        let applied = self.set_by(path).or_else(removal)?;
        let below = path
            .keys()
            .get(applied.change.path.depth()..)
            .unwrap_or_default();
        let was = applied
            .was
            .as_ref()
            .and_then(|was| was.get(&Path::of(below)));
        // A change of a whole row or list leaves most of it as it was.
        if below.is_empty() || was != document.get(path) {
            Some((applied, was))
        } else {
            None
        }
    }

    /// Where the file says what is in force at a path: the change that set it, the printed value
    /// or, for a key that is missing, its nearest parent.
    pub fn source_of(&self, path: &Path) -> Path {
        let document = &self.reading.document;
        let is_there = |path: &Path| {
            document.get(path).is_some()
                || document
                    .get(&path.parent())
                    .is_some_and(|parent| parent.as_grid().is_some())
        };
        let path = (0..=path.depth())
            .rev()
            .map(|depth| path.prefix(depth))
            .find(is_there)
            .unwrap_or_default();
        let path = match self.set_by(&path) {
            Some(_) => path,
            None => stated_at(&self.printed, &path),
        };
        if let Some(applied) = self.set_by(&path) {
            return applied.source.clone();
        }
        // A deletion from a list moves the later members up.
        let value = document.get(&path);
        if self.printed.get(&path) != value
            && let Some(list) = self.printed.get(&path.parent()).and_then(Value::as_list)
            && let Some(index) = list.iter().position(|member| Some(member) == value)
        {
            return path.parent().member(index);
        }
        path
    }
}
