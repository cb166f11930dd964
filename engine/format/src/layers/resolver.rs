//! Many editions of one file, one after another.

use super::stack::{Extent, Stack};
use super::{Edition, InForce, Layer, addenda_in_order};
use crate::document::Value;
use crate::model::{AddendumId, Day, Reading};
use std::sync::Arc;

/// Gives what [`InForce::resolve`] gives. While the dates go forward, no addendum is laid on twice.
pub struct Resolver {
    printed: Value,
    addenda: Vec<(Day, AddendumId)>,
    /// The printed game with the first `laid` of those on it.
    stack: Stack,
    laid: usize,
    last: Arc<Reading>,
    /// What `last` was read from, before its scenarios were made whole.
    last_stated: Option<Value>,
}

impl Resolver {
    /// For the file of a game in force.
    pub fn after(in_force: &InForce) -> Self {
        let printed = in_force.printed.clone();
        Self {
            addenda: addenda_in_order(&printed),
            stack: Stack::on(printed.clone()),
            laid: 0,
            last: in_force.reading.clone(),
            last_stated: None,
            printed,
        }
    }

    /// The game in force in an edition.
    pub fn resolve(&mut self, edition: &Edition) -> InForce {
        let wanted = self
            .addenda
            .partition_point(|&(date, _)| edition.as_of.covers(date));
        if wanted < self.laid {
            self.stack = Stack::on(self.printed.clone());
            self.laid = 0;
        }
        for (_, id) in &self.addenda[self.laid..wanted] {
            self.stack.lay(Layer::Addendum(id.clone()));
        }
        self.laid = wanted;
        let mut stack = self.stack.clone();
        let scenario = stack.lay_scenario_and_variants(edition, Extent::All);
        let earlier = self.last_stated.replace(stack.document.clone());
        if earlier.is_some_and(|it| it.is_shared_with(&stack.document)) {
            // Scenarios with no changes of their own share one reading.
            stack.document = self.last.document.clone();
        }
        let in_force = stack.finish(&self.printed, scenario, Some(&self.last));
        self.last = in_force.reading.clone();
        in_force
    }
}
