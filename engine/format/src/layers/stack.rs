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

pub(super) struct Stack {
    pub document: Value,
    pub applied: Vec<Applied>,
    pub skipped: Vec<Skipped>,
    /// Made for the first change, since a game without any needs none.
    applier: Option<Applier>,
    /// The game after so many of the applied changes. Changes are made in place, since a copy for each layer would
    /// copy every table that it touches; after a conflict, those since are made again on this.
    sound: (Value, usize),
}

impl Stack {
    pub(super) fn on(document: Value) -> Self {
        Self {
            sound: (document.clone(), 0),
            document,
            applied: Vec::new(),
            skipped: Vec::new(),
            applier: None,
        }
    }

    /// Lays on an edition's addenda, scenario and variants.
    pub(super) fn build(
        printed: &Value,
        edition: &Edition,
        extent: Extent,
    ) -> (Self, Option<ScenarioId>) {
        let mut stack = Self::on(printed.clone());
        let mut has_stopped = false;
        let mut lay = |stack: &mut Self, layer: Layer| {
            has_stopped |= extent == Extent::Before(&layer);
            if !has_stopped {
                stack.lay(layer);
            }
        };
        let mut addenda = addenda_in_order(printed);
        addenda.retain(|&(date, _)| edition.as_of.covers(date));
        for (_, id) in addenda {
            lay(&mut stack, Layer::Addendum(id));
        }

        let scenarios: Vec<ScenarioId> = stack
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
            for base in bases_of(&stack.document, id).into_iter().rev() {
                lay(&mut stack, Layer::Scenario(base));
            }
            lay(&mut stack, Layer::Scenario(id.clone()));
        }

        let variants = stack
            .keys("variants")
            .into_iter()
            .map(|id| VariantId::from(&*id));
        for id in variants.filter(|id| edition.variants.contains(id)) {
            lay(&mut stack, Layer::Variant(id));
        }
        (stack, scenario)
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
                .get_or_insert_with(|| Applier::new(&self.document));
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
