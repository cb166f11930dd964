//! Laying layers on a game, one after another.

use super::{
    Applied, Applier, Conflict, Edition, InForce, Layer, Skipped, addenda_in_order, bases_of,
    value_at, with_whole_scenarios,
};
use crate::document::{Change, Path, Value};
use crate::model::{Reading, ScenarioId, VariantId};
use std::sync::Arc;

/// Which of an edition's layers are laid on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent<'a> {
    All,
    Before(&'a Layer),
    NoScenario,
}

/// The game after so many of the applied changes.
#[derive(Clone)]
struct Checkpoint {
    document: Value,
    applied: usize,
}

/// A game with the layers that have been laid on it so far.
#[derive(Clone)]
pub(super) struct Stack {
    pub document: Value,
    pub applied: Vec<Applied>,
    pub skipped: Vec<Skipped>,
    /// Made for the first change, since a game without any needs none.
    applier: Option<Arc<Applier>>,
    /// Changes are made in place, since a copy for each layer would copy every table that it touches. After a
    /// conflict, those since this are made again on it.
    checkpoint: Checkpoint,
    /// Whether it has come to the layer that it was to stop before.
    has_stopped: bool,
}

impl Stack {
    pub(super) fn on(document: Value) -> Self {
        Self {
            checkpoint: Checkpoint {
                document: document.clone(),
                applied: 0,
            },
            document,
            applied: Vec::new(),
            skipped: Vec::new(),
            applier: None,
            has_stopped: false,
        }
    }

    /// Lays on an edition's addenda, scenario and variants.
    pub(super) fn build(
        printed: &Value,
        edition: &Edition,
        extent: Extent,
    ) -> (Self, Option<ScenarioId>) {
        let mut stack = Self::on(printed.clone());
        let mut addenda = addenda_in_order(printed);
        addenda.retain(|&(date, _)| edition.as_of.covers(date));
        for (_, id) in addenda {
            stack.lay_within(extent, Layer::Addendum(id));
        }
        let scenario = stack.lay_scenario_and_variants(edition, extent);
        (stack, scenario)
    }

    /// Returns the scenario: the edition's or, if the game lacks that, its first.
    pub(super) fn lay_scenario_and_variants(
        &mut self,
        edition: &Edition,
        extent: Extent,
    ) -> Option<ScenarioId> {
        let scenarios: Vec<ScenarioId> = self.ids("scenarios");
        let scenario = edition
            .scenario
            .as_ref()
            .filter(|id| scenarios.contains(id))
            .or(scenarios.first())
            .cloned();
        if let Some(id) = &scenario
            && extent != Extent::NoScenario
        {
            for base in bases_of(&self.document, id).into_iter().rev() {
                self.lay_within(extent, Layer::Scenario(base));
            }
            self.lay_within(extent, Layer::Scenario(id.clone()));
        }

        for id in self.ids::<VariantId>("variants") {
            if edition.variants.contains(&id) {
                self.lay_within(extent, Layer::Variant(id));
            }
        }
        scenario
    }

    fn lay_within(&mut self, extent: Extent, layer: Layer) {
        self.has_stopped |= extent == Extent::Before(&layer);
        if !self.has_stopped {
            self.lay(layer);
        }
    }

    /// Goes on from a game in force.
    pub(super) fn upon(in_force: &InForce) -> Self {
        let document = in_force.reading.document.clone();
        let applied = in_force.applied.clone();
        Self {
            checkpoint: Checkpoint {
                document: document.clone(),
                applied: applied.len(),
            },
            applied,
            ..Self::on(document)
        }
    }

    fn ids<Id: for<'s> From<&'s str>>(&self, table: &str) -> Vec<Id> {
        let entries = self.document.entries_under(table);
        entries.map(|(id, _)| Id::from(id)).collect()
    }

    /// Applies all of a layer's changes or, if one is in conflict, none.
    pub(super) fn lay(&mut self, layer: Layer) {
        let list = layer.path().key("changes");
        let earlier = self.applied.len();
        for (index, change) in layer.changes(&self.document).into_iter().enumerate() {
            if let Err(conflict) = self.apply(&layer, list.member(index), change) {
                self.roll_back_to(earlier);
                self.skipped.push(Skipped {
                    layer,
                    source: list.member(index),
                    conflict,
                });
                return;
            }
        }
    }

    fn applier(&mut self) -> Arc<Applier> {
        let new = || Arc::new(Applier::new(&self.document));
        self.applier.get_or_insert_with(new).clone()
    }

    /// `change` is `None` if it cannot be read.
    fn apply(
        &mut self,
        layer: &Layer,
        source: Path,
        change: Option<Change>,
    ) -> Result<(), Conflict> {
        let applier = self.applier();
        let change = change.ok_or(Conflict::Malformed)?;
        let was = if change
            .path
            .keys()
            .first()
            .is_some_and(|key| &**key == "scenarios")
        {
            let whole = with_whole_scenarios(&self.document);
            value_at(&whole, &applier.frame, &change.path)
        } else {
            value_at(&self.document, &applier.frame, &change.path)
        };
        applier.apply_to_file(&mut self.document, &change, layer.scope())?;
        self.applied.push(Applied {
            layer: layer.clone(),
            source,
            change,
            was,
        });
        Ok(())
    }

    /// Takes back all but the first so many of the applied changes.
    fn roll_back_to(&mut self, applied: usize) {
        let applier = self.applier();
        self.applied.truncate(applied);
        self.document = self.checkpoint.document.clone();
        for Applied { change, layer, .. } in &self.applied[self.checkpoint.applied..] {
            _ = applier.apply_to_file(&mut self.document, change, layer.scope());
        }
        self.checkpoint = Checkpoint {
            document: self.document.clone(),
            applied,
        };
    }

    pub(super) fn finish(
        self,
        printed: &Value,
        scenario_id: Option<ScenarioId>,
        earlier: Option<&Arc<Reading>>,
    ) -> InForce {
        let reading = match earlier {
            Some(earlier) if earlier.document.is_shared_with(&self.document) => earlier.clone(),
            // Those of an earlier game in force are whole already.
            Some(earlier) if share_scenarios(&earlier.document, &self.document) => {
                Arc::new(Reading::of_whole(self.document, Some(earlier)))
            }
            _ => Arc::new(Reading::of_whole(
                with_whole_scenarios(&self.document),
                earlier.map(|earlier| &**earlier),
            )),
        };
        InForce {
            printed: printed.clone(),
            reading,
            scenario_id,
            applied: self.applied,
            skipped: self.skipped,
        }
    }
}

fn share_scenarios(one: &Value, other: &Value) -> bool {
    let both = one.child("scenarios").zip(other.child("scenarios"));
    both.is_some_and(|(one, other)| one.is_shared_with(other))
}
