//! Base + addenda + scenario + variants = the game in force, and where each value came from.

mod apply;
mod reach;

pub use apply::Conflict;
pub(crate) use apply::{Applier, Scope};

use crate::document::{Change, Path, Value, Verb};
use crate::model::{
    AddendumId, ConditionId, Day, Game, Kind, Reading, Scenario, ScenarioId, VariantId, WrittenChange, paths, read_part,
};
use std::sync::Arc;

/// Which addenda are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AsOf {
    Printed,
    Day(Day),
    #[default]
    Latest,
}

impl std::str::FromStr for AsOf {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("printed") {
            return Ok(Self::Printed);
        }
        text.parse().map(Self::Day).map_err(|wanted| format!("“{text}” is neither “printed” nor {wanted}"))
    }
}

/// Which version of the game is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edition {
    /// Without one, the first.
    pub scenario: Option<ScenarioId>,
    pub as_of: AsOf,
    pub variants: Vec<VariantId>,
}

/// An entry whose changes apply wholly or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layer {
    Addendum(AddendumId),
    Scenario(ScenarioId),
    Variant(VariantId),
    Condition(ScenarioId, ConditionId),
}

impl Layer {
    pub fn path(&self) -> Path {
        match self {
            Self::Addendum(id) => paths::addendum(id),
            Self::Scenario(id) => paths::scenario(id),
            Self::Variant(id) => paths::variant(id),
            Self::Condition(scenario, id) => paths::condition(scenario, id),
        }
    }

    pub fn describe(&self, game: &Game) -> String {
        let (kind, id) = match self {
            Self::Addendum(id) => (Kind::Addendum, id.as_str()),
            Self::Scenario(id) => (Kind::Scenario, id.as_str()),
            Self::Variant(id) => (Kind::Variant, id.as_str()),
            Self::Condition(_, id) => (Kind::Condition, id.as_str()),
        };
        format!("{} “{}”", kind.noun(), game.name_of(kind, id))
    }
}

#[derive(Clone, Debug)]
pub struct Applied {
    pub layer: Layer,
    /// Where the change is written.
    pub source: Path,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub struct Skipped {
    pub layer: Layer,
    /// Where the change that failed is written.
    pub source: Path,
    pub conflict: Conflict,
}

#[derive(Debug)]
pub struct InForce {
    pub printed: Value,
    pub reading: Arc<Reading>,
    pub scenario_id: Option<ScenarioId>,
    pub applied: Vec<Applied>,
    pub skipped: Vec<Skipped>,
}

struct Stack {
    document: Value,
    applied: Vec<Applied>,
    skipped: Vec<Skipped>,
    /// Made for the first change, since a game without any needs none.
    applier: Option<Applier>,
}

impl Stack {
    fn keys(&self, table: &str) -> Vec<Arc<str>> {
        self.document
            .child(table)
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(|table| table.keys().cloned())
            .collect()
    }

    fn lay(&mut self, layer: Layer) {
        let list = layer.path().key("changes");
        let scope = if matches!(layer, Layer::Condition(..)) { Scope::Condition } else { Scope::Layer };
        let (mut changed, mut applied) = (self.document.clone(), Vec::new());
        for index in 0..self.document.get(&list).and_then(Value::as_list).map_or(0, <[_]>::len) {
            let source = list.member(index);
            let applier = self.applier.get_or_insert_with(|| Applier::new(&self.document));
            let change = read_part::<WrittenChange>(&self.document, &source).and_then(|written| written.change());
            match change
                .ok_or(Conflict::Malformed)
                .and_then(|change| applier.apply(&mut changed, &change, scope).map(|()| change))
            {
                Ok(change) => applied.push(Applied { layer: layer.clone(), source, change }),
                Err(conflict) => return self.skipped.push(Skipped { layer, source, conflict }),
            }
        }
        self.document = changed;
        self.applied.extend(applied);
    }

    fn finish(self, printed: &Value, scenario_id: Option<ScenarioId>, earlier: Option<&Arc<Reading>>) -> InForce {
        let reading = match earlier {
            Some(earlier) if earlier.document.is_shared_with(&self.document) => earlier.clone(),
            _ => Arc::new(Reading::after(self.document, earlier.map(|earlier| &**earlier))),
        };
        InForce { printed: printed.clone(), reading, scenario_id, applied: self.applied, skipped: self.skipped }
    }
}

impl InForce {
    /// Lays on the first three layers. A scenario that the game lacks gives way to its first.
    /// What is unchanged since `earlier` is not read again.
    pub fn resolve(printed: &Value, edition: &Edition, earlier: Option<&InForce>) -> Self {
        let mut stack = Stack { document: printed.clone(), applied: Vec::new(), skipped: Vec::new(), applier: None };
        let dated = |id: Arc<str>| {
            let id = AddendumId::from(&*id);
            Some((read_part::<Day>(printed, &paths::addendum(&id).key("date"))?, id))
        };
        let mut addenda: Vec<_> = stack.keys("addenda").into_iter().filter_map(dated).collect();
        addenda.retain(|(date, _)| match edition.as_of {
            AsOf::Printed => false,
            AsOf::Day(day) => *date <= day,
            AsOf::Latest => true,
        });
        addenda.sort_by_key(|(date, _)| *date);
        addenda.into_iter().for_each(|(_, id)| stack.lay(Layer::Addendum(id)));

        let scenarios: Vec<ScenarioId> = stack.keys("scenarios").iter().map(|id| (&**id).into()).collect();
        let scenario = edition.scenario.as_ref().filter(|id| scenarios.contains(id)).or(scenarios.first()).cloned();
        scenario.iter().for_each(|id| stack.lay(Layer::Scenario(id.clone())));

        let variants = stack.keys("variants").into_iter().map(|id| VariantId::from(&*id));
        variants.filter(|id| edition.variants.contains(id)).for_each(|id| stack.lay(Layer::Variant(id)));
        stack.finish(printed, scenario, earlier.map(|earlier| &earlier.reading))
    }

    /// The scenario's turn conditions that hold on a turn.
    pub fn conditions_on(&self, turn: u32) -> Vec<&ConditionId> {
        let conditions = self.scenario().into_iter().flat_map(|(_, scenario)| scenario.conditions.iter());
        conditions
            .filter(|(_, condition)| condition.turns.is_some_and(|turns| turns.contains(turn as i32)))
            .map(|(id, _)| id)
            .collect()
    }

    /// Lays on the fourth layer.
    pub fn under(&self, conditions: &[&ConditionId]) -> Self {
        let mut stack = Stack {
            document: self.reading.document.clone(),
            applied: self.applied.clone(),
            skipped: Vec::new(),
            applier: None,
        };
        for (scenario, id) in self.scenario_id.iter().cycle().zip(conditions) {
            stack.lay(Layer::Condition(scenario.clone(), (*id).clone()));
        }
        stack.finish(&self.printed, self.scenario_id.clone(), Some(&self.reading))
    }

    pub fn game(&self) -> &Game {
        &self.reading.game
    }

    pub fn scenario(&self) -> Option<(&ScenarioId, &Scenario)> {
        self.game().scenarios.get_key_value(self.scenario_id.as_ref()?)
    }

    /// The change that last set the value at a path, if it is not as printed.
    pub fn set_by(&self, path: &Path) -> Option<&Applied> {
        let document = &self.reading.document;
        let holds_value =
            document.get(path).is_some_and(|value| value.as_table().is_none() && value.as_grid().is_none());
        self.applied.iter().rev().find(|Applied { change, .. }| match &change.verb {
            Verb::Remove => false,
            // Such a change sets the list and its own member, but not the other members.
            Verb::Insert(member) if path.starts_with(&change.path) && *path != change.path => {
                document.get(&path.prefix(change.path.depth() + 1)) == Some(member)
            }
            Verb::Delete(_) => *path == change.path,
            _ => {
                path.starts_with(&reach::in_tree(document, &change.path))
                    || (holds_value && change.path.starts_with(path))
            }
        })
    }

    /// Where the file says what is in force at a path: the change that set it, the printed value
    /// or, for a key that is missing, its nearest parent.
    pub fn source_of(&self, path: &Path) -> Path {
        let document = &self.reading.document;
        let is_there = |path: &Path| {
            document.get(path).is_some()
                || document.get(&path.parent()).is_some_and(|parent| parent.as_grid().is_some())
        };
        let path = (0..=path.depth()).rev().map(|depth| path.prefix(depth)).find(is_there).unwrap_or_default();
        if let Some(applied) = self.set_by(&path) {
            return applied.source.clone();
        }
        // A deletion from a list moves the later members up.
        let printed_list = self.printed.get(&path.parent()).and_then(Value::as_list);
        let moved = printed_list.filter(|_| self.printed.get(&path) != document.get(&path));
        moved
            .and_then(|list| list.iter().position(|member| Some(member) == document.get(&path)))
            .map_or(path.clone(), |index| path.parent().member(index))
    }
}
