//! Laying layers on a game, one after another.

use super::{
    Applied, Applier, Conflict, Edition, InForce, Layer, Skipped, addenda_in_order, bases_of,
    value_at, with_whole_scenarios,
};
use crate::document::Value;
use crate::model::{Reading, ScenarioId, VariantId};
use std::sync::Arc;

/// Which of an edition's layers are laid on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent<'a> {
    All,
    Before(&'a Layer),
    NoScenario,
}

#[derive(Clone)]
pub(super) struct Stack {
    pub document: Value,
    pub applied: Vec<Applied>,
    pub skipped: Vec<Skipped>,
    /// Made for the first change, since a game without any needs none.
    applier: Option<Arc<Applier>>,
    /// The game after so many of the applied changes. Changes are made in place, since a copy for each layer would
    /// copy every table that it touches; after a conflict, those since are made again on this.
    sound: (Value, usize),
    /// Whether it has come to the layer that it was to stop before.
    has_stopped: bool,
}

impl Stack {
    pub(super) fn on(document: Value) -> Self {
        Self {
            sound: (document.clone(), 0),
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
        let scenarios: Vec<ScenarioId> = self
            .keys("scenarios")
            .iter()
            .map(|id| (&**id).into())
            .collect();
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

        let variants = self
            .keys("variants")
            .into_iter()
            .map(|id| VariantId::from(&*id));
        for id in variants.filter(|id| edition.variants.contains(id)) {
            self.lay_within(extent, Layer::Variant(id));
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
            sound: (document.clone(), applied.len()),
            applied,
            ..Self::on(document)
        }
    }

    fn keys(&self, table: &str) -> Vec<Arc<str>> {
        self.document
            .child(table)
            .and_then(Value::as_table)
            .into_iter()
            .flat_map(|table| table.keys().cloned())
            .collect()
    }

    pub(super) fn lay(&mut self, layer: Layer) {
        let list = layer.path().key("changes");
        let scope = layer.scope();
        let earlier = self.applied.len();
        for (index, change) in layer.changes(&self.document).into_iter().enumerate() {
            let source = list.member(index);
            let applier = self
                .applier
                .get_or_insert_with(|| Arc::new(Applier::new(&self.document)));
            let was = change.as_ref().and_then(|change| {
                let whole = with_whole_scenarios(&self.document);
                value_at(&whole, &applier.frame, &change.path)
            });
            match change.ok_or(Conflict::Malformed).and_then(|change| {
                applier
                    .apply_to_file(&mut self.document, &change, scope)
                    .map(|()| change)
            }) {
                Ok(change) => self.applied.push(Applied {
                    layer: layer.clone(),
                    source,
                    change,
                    was,
                }),
                Err(conflict) => {
                    self.applied.truncate(earlier);
                    self.document = self.sound.0.clone();
                    for Applied { change, layer, .. } in &self.applied[self.sound.1..] {
                        _ = applier.apply_to_file(&mut self.document, change, layer.scope());
                    }
                    self.sound = (self.document.clone(), earlier);
                    return self.skipped.push(Skipped {
                        layer,
                        source,
                        conflict,
                    });
                }
            }
        }
    }

    pub(super) fn finish(
        self,
        printed: &Value,
        scenario_id: Option<ScenarioId>,
        earlier: Option<&Arc<Reading>>,
    ) -> InForce {
        let reading = match earlier {
            Some(earlier) if earlier.document.is_shared_with(&self.document) => earlier.clone(),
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
