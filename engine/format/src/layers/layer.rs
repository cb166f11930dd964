//! A set of changes that is laid over the printed game.

use super::stack::{Extent, Stack};
use super::{AsOf, Conflict, Edition, Scope};
use crate::document::{Path, Value};
use crate::model::{AddendumId, ConditionId, Game, Kind, ScenarioId, VariantId, paths, read_part};

/// An entry whose changes apply wholly or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layer {
    Addendum(AddendumId),
    Scenario(ScenarioId),
    Variant(VariantId),
    Condition(ScenarioId, ConditionId),
}

impl Layer {
    /// The entry of the file that has its changes.
    pub fn path(&self) -> Path {
        match self {
            Self::Addendum(id) => paths::addendum(id),
            Self::Scenario(id) => paths::scenario(id),
            Self::Variant(id) => paths::variant(id),
            Self::Condition(scenario, id) => paths::condition(scenario, id),
        }
    }

    /// The kind of thing that its entry is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Addendum(_) => Kind::Addendum,
            Self::Scenario(_) => Kind::Scenario,
            Self::Variant(_) => Kind::Variant,
            Self::Condition(..) => Kind::Condition,
        }
    }

    /// Its kind and name, to stand in a sentence: variant “Mud”.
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
