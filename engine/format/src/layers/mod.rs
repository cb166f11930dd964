//! Base + addenda + scenario + variants = the game in force, and where each value came from.

mod apply;
mod chronicle;
mod difference;
mod fingerprint;
mod inheritance;
mod inner_paths;
mod resolver;
mod stack;
mod tried_value;

pub use apply::Conflict;
pub use apply::{Applier, Scope};
pub use chronicle::conflicts_of_addenda;
pub(crate) use chronicle::with_addenda;
pub use chronicle::{Chapter, addenda_in_order, chronicle};
pub(crate) use difference::difference;
pub use fingerprint::{Checksum, Fingerprint, public_data};
pub use inheritance::{MOST_BASES, bases_of, detached, stated_at, with_whole_scenarios};
pub(crate) use inheritance::{has_inheritance, redirected, restated};
pub use inner_paths::value_at;
pub use resolver::Resolver;
pub use tried_value::TriedValue;

use crate::document::{Change, Key, Path, Value, Verb};
use crate::model::{
    AddendumId, ConditionId, Day, Game, Kind, Reading, Scenario, ScenarioId, VariantId, paths,
    read_part,
};
use serde::{Deserialize, Serialize};
use stack::{Extent, Stack};
use std::sync::Arc;

/// Which addenda are in force.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize,
)]
#[serde(try_from = "Option<String>", into = "Option<String>")]
pub enum AsOf {
    Printed,
    Day(Day),
    #[default]
    Latest,
}

impl AsOf {
    /// Whether the addenda of a day are in force.
    pub fn covers(self, date: Day) -> bool {
        match self {
            Self::Printed => false,
            Self::Day(day) => date <= day,
            Self::Latest => true,
        }
    }
}

impl std::str::FromStr for AsOf {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("printed") {
            return Ok(Self::Printed);
        }
        text.parse()
            .map(Self::Day)
            .map_err(|wanted| format!("“{text}” is neither “printed” nor {wanted}"))
    }
}

/// As `--as-of` and a record's `as-of` line have it. They are left out for the latest.
impl From<AsOf> for Option<String> {
    fn from(as_of: AsOf) -> Self {
        match as_of {
            AsOf::Printed => Some("printed".into()),
            AsOf::Day(day) => Some(day.to_string()),
            AsOf::Latest => None,
        }
    }
}

impl TryFrom<Option<String>> for AsOf {
    type Error = String;

    fn try_from(text: Option<String>) -> Result<Self, String> {
        text.map_or(Ok(Self::Latest), |text| text.parse())
    }
}

/// Which version of the game is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Edition {
    /// Without one, the first.
    pub scenario: Option<ScenarioId>,
    pub as_of: AsOf,
    pub variants: Vec<VariantId>,
}

impl Edition {
    /// With another's scenario and variants, where it names none.
    pub fn or(mut self, other: &Self) -> Self {
        self.scenario = self.scenario.or(other.scenario.clone());
        if self.variants.is_empty() {
            self.variants = other.variants.clone();
        }
        self
    }

    /// Says so if it names a scenario or a variant that the game does not have.
    pub fn lacking_in(&self, game: &Game) -> Option<String> {
        let scenario = self.scenario.iter().map(|id| (Kind::Scenario, id.as_str()));
        let mut named = scenario.chain(self.variants.iter().map(|id| (Kind::Variant, id.as_str())));
        let (kind, id) = named.find(|(kind, id)| !game.ids(*kind).contains(id))?;
        let others = Some(game.ids(kind).join(", "))
            .filter(|ids| !ids.is_empty())
            .unwrap_or("none".into());
        Some(format!(
            "the game has no {} “{id}”; it has {others}",
            kind.noun()
        ))
    }

    /// The same game, dated by its last addendum, so that a later one leaves it as it is.
    pub fn pinned(&self, game: &Game) -> Self {
        let last = game
            .addenda_dates()
            .into_iter()
            .rfind(|&day| self.as_of.covers(day));
        Self {
            as_of: last.map_or(AsOf::Printed, AsOf::Day),
            ..self.clone()
        }
    }

    /// The same game, with no date if it has every addendum.
    pub fn unpinned(&self, game: &Game) -> Self {
        if game
            .addenda_dates()
            .into_iter()
            .all(|day| self.as_of.covers(day))
        {
            return Self {
                as_of: AsOf::Latest,
                ..self.clone()
            };
        }
        self.pinned(game)
    }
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

    pub fn kind(&self) -> Kind {
        match self {
            Self::Addendum(_) => Kind::Addendum,
            Self::Scenario(_) => Kind::Scenario,
            Self::Variant(_) => Kind::Variant,
            Self::Condition(..) => Kind::Condition,
        }
    }

    pub fn describe(&self, game: &Game) -> String {
        format!(
            "{} “{}”",
            self.kind().noun(),
            game.name_of(self.kind(), self.path().last())
        )
    }

    /// The edition nearest to another that has this layer in force and no variant beside it.
    pub fn edition(&self, printed: &Value, other: &Edition) -> Edition {
        let mut edition = Edition {
            variants: Vec::new(),
            ..other.clone()
        };
        match self {
            Self::Addendum(_) => {
                edition.as_of =
                    read_part(printed, &self.path().key("date")).map_or(AsOf::Latest, AsOf::Day)
            }
            Self::Scenario(id) | Self::Condition(id, _) => edition.scenario = Some(id.clone()),
            Self::Variant(id) => edition.variants.push(id.clone()),
        }
        edition
    }

    /// The game that this layer is laid on.
    pub fn beneath(&self, printed: &Value, edition: &Edition) -> Value {
        let edition = self.edition(printed, edition);
        let (stack, _) = Stack::build(printed, &edition, Extent::Before(self));
        stack.document
    }

    /// A game with this layer on it, or as it was with the reason why not.
    pub(crate) fn laid_on(&self, document: Value) -> (Value, Option<Conflict>) {
        let mut stack = Stack::on(document);
        stack.lay(self.clone());
        (
            stack.document,
            stack.skipped.pop().map(|skipped| skipped.conflict),
        )
    }

    pub(crate) fn scope(&self) -> Scope {
        if matches!(self, Self::Condition(..)) {
            Scope::Condition
        } else {
            Scope::Layer
        }
    }
}

#[derive(Clone, Debug)]
pub struct Applied {
    pub layer: Layer,
    /// Where the change is written.
    pub source: Path,
    pub change: Change,
    /// What the change found at its path.
    pub was: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Skipped {
    pub layer: Layer,
    /// Where the change that failed is written.
    pub source: Path,
    pub conflict: Conflict,
}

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
        let within = |applied: &Applied, part: &str| {
            applied
                .change
                .path
                .keys()
                .first()
                .is_some_and(|key| &**key == part)
        };
        // A change of the map is read by the kinds of terrain and hexside as they were when it was made.
        let changes_kinds = |it: &Applied| within(it, "terrain") || within(it, "hexsides");
        if !(new.len() == old.len() && new.iter().all(is_alike) && self.skipped.is_empty())
            || self.applied.iter().any(changes_kinds)
        {
            return None;
        }
        let mut document = self.reading.document.clone();
        let mut applied = self.applied.clone();
        document.put(map.keys(), printed.get(&map)?.clone())?;
        let applier = Applier::new(&document);
        for Applied {
            change, was, layer, ..
        } in applied.iter_mut().filter(|it| within(it, "map"))
        {
            *was = value_at(&document, &applier.frame, &change.path);
            applier.apply(&mut document, change, layer.scope()).ok()?;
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
        for (scenario, id) in self.scenario_id.iter().cycle().zip(conditions) {
            stack.lay(Layer::Condition(scenario.clone(), (*id).clone()));
        }
        stack.finish(&self.printed, self.scenario_id.clone(), Some(&self.reading))
    }

    pub fn game(&self) -> &Game {
        &self.reading.game
    }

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
        let printed_list = self.printed.get(&path.parent()).and_then(Value::as_list);
        let moved = match printed_list {
            Some(list) if self.printed.get(&path) != document.get(&path) => Some(list),
            _ => None,
        };
        moved
            .and_then(|list| {
                list.iter()
                    .position(|member| Some(member) == document.get(&path))
            })
            .map_or(path.clone(), |index| path.parent().member(index))
    }
}
