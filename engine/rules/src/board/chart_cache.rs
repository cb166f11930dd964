//! Which chart is in force: that of a turn's conditions, with those whose tests are met (O2).

use super::{Board, Chart};
use sandtable_format::layers::InForce;
use sandtable_format::model::ConditionId;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug, Default)]
pub(super) struct Charts {
    /// One for each turn, while no condition's test is met.
    by_turn: Vec<Arc<Chart>>,
    /// Kept only if a condition has a test. There can be too many mixes of those to make them all
    /// beforehand.
    in_force: Option<InForce>,
    /// A chart of the same ground, from the board that this one takes the place of.
    earlier: Option<Arc<Chart>>,
    /// Turns with the same conditions share a chart.
    by_conditions: Mutex<HashMap<Vec<ConditionId>, Arc<Chart>>>,
}

impl Board {
    pub(super) fn add_charts(&mut self, in_force: &InForce, earlier: Option<&Self>) {
        if let Some(earlier) = earlier
            && self.ground().is_as_it_was(earlier.ground())
        {
            self.charts.earlier = Some(earlier.chart_of_turn(1).clone());
        }
        for turn in 1..=self.turns {
            let chart = self.chart_for(in_force, turn, &[]);
            self.charts.by_turn.push(chart);
        }
        if !self.tested_conditions.is_empty() {
            self.charts.in_force = Some(in_force.clone());
        }
    }

    /// The costs and rules of a turn, counted from 1, under the conditions that have no test.
    pub fn chart(&self, turn: u32) -> &Chart {
        self.chart_of_turn(turn)
    }

    fn chart_of_turn(&self, turn: u32) -> &Arc<Chart> {
        &self.charts.by_turn[(turn.clamp(1, self.turns) - 1) as usize]
    }

    /// The costs and rules of a turn, while the tests of these conditions are met.
    pub fn chart_while(&self, turn: u32, met: &[ConditionId]) -> Arc<Chart> {
        match &self.charts.in_force {
            Some(in_force) if !met.is_empty() => self.chart_for(in_force, turn, met),
            _ => self.chart_of_turn(turn).clone(),
        }
    }

    /// The chart of each turn, and of each tested condition by itself, each once.
    pub fn charts(&self) -> Vec<Arc<Chart>> {
        let mut charts: Vec<Arc<Chart>> = Vec::new();
        let tested = self.tested_conditions.iter();
        let each_alone = tested.map(|(id, _)| std::slice::from_ref(id));
        for met in std::iter::once(&[][..]).chain(each_alone) {
            for turn in 1..=self.turns {
                let chart = self.chart_while(turn, met);
                if !charts.iter().any(|other| Arc::ptr_eq(other, &chart)) {
                    charts.push(chart);
                }
            }
        }
        charts
    }

    fn chart_for(&self, in_force: &InForce, turn: u32, met: &[ConditionId]) -> Arc<Chart> {
        let conditions = in_force.conditions_on(turn, met);
        let key = conditions.iter().copied().cloned().collect();
        let cache = self.charts.by_conditions.lock();
        let mut cache = cache.unwrap_or_else(PoisonError::into_inner);
        let compile = || {
            let mut chart = Chart::compile(self, &in_force.under(&conditions).reading);
            if let Some(earlier) = &self.charts.earlier {
                chart.share_passages_of(earlier);
            }
            Arc::new(chart)
        };
        cache.entry(key).or_insert_with(compile).clone()
    }
}
