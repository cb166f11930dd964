//! Changing a number by the modifiers that hold (G1).

use super::Subject;
use crate::board::special::Modifier;
use crate::board::{Points, RuleIx, UnitIx};
use crate::rules::{Adjustment, Change, Situation};
use sandtable_format::model::Affected;
use smallvec::SmallVec;

/// The modifiers of one stage of one number that hold, in file order, each with all that it adds.
#[derive(Default)]
pub(in crate::rules) struct Holding<'a>(SmallVec<[(&'a Modifier, i64); 4]>);

impl<'a> Situation<'a> {
    /// G1: of those that hold and share a group, only the first counts.
    pub(in crate::rules) fn holding<'m>(
        &self,
        modifiers: &'m [Modifier],
        subject: &Subject,
    ) -> Holding<'m> {
        let mut holding = Holding::default();
        for modifier in modifiers {
            if !holding.has_group_of(modifier) && self.holds(&modifier.when, subject) {
                let times = self.times_for(modifier.for_each.as_ref(), subject);
                let add = modifier.add.saturating_mul(times);
                holding.0.push((modifier, add));
            }
        }
        holding
    }

    /// The designer's modifiers of a number that hold.
    pub(in crate::rules) fn modifiers_of(
        &self,
        number: Affected,
        subject: &Subject,
    ) -> Holding<'a> {
        self.holding(self.chart.special.modifiers(number), subject)
    }

    /// The designer's rules that change a number for a subject.
    pub fn rules_modifying(&self, number: Affected, subject: &Subject) -> Vec<RuleIx> {
        self.modifiers_of(number, subject).rules().collect()
    }
}

impl<'a> Holding<'a> {
    pub fn modifiers(&self) -> impl DoubleEndedIterator<Item = &'a Modifier> {
        self.0.iter().map(|&(modifier, _)| modifier)
    }

    fn has_group_of(&self, modifier: &Modifier) -> bool {
        modifier.group.is_some() && self.modifiers().any(|it| it.group == modifier.group)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those that are the designer's, and do anything.
    pub fn rules(&self) -> impl Iterator<Item = RuleIx> {
        let counted = self
            .0
            .iter()
            .filter(|(it, add)| it.for_each.is_none() || *add != 0);
        counted.filter_map(|(modifier, _)| modifier.cause.rule())
    }

    /// What the last `to` sets the number to.
    pub fn set_to(&self) -> Option<Points> {
        self.modifiers().rev().find_map(|modifier| modifier.to)
    }

    /// G1: the last `to`, then every `add`, then every `times`, then every `max`. It stops at 0.
    pub fn applied_to(&self, start: Points) -> Points {
        let mut points = self.set_to().unwrap_or(start);
        points = points.plus_scaled(self.added());
        for times in self.modifiers().filter_map(|modifier| modifier.times) {
            points = points.times(times);
        }
        for max in self.modifiers().filter_map(|modifier| modifier.max) {
            points = points.min(max);
        }
        points
    }

    /// As [`Self::applied_to`], for victory points, which a condition may make negative.
    pub fn applied_to_score(&self, start: f64) -> i64 {
        if start >= 0.0 || self.set_to().is_some() {
            return self.applied_to(Points::of(start)).whole().into();
        }
        let mut points = start + self.added() as f64 / Points::ONE.scaled() as f64;
        for times in self.modifiers().filter_map(|modifier| modifier.times) {
            points *= times.as_f64();
        }
        for max in self.modifiers().filter_map(|modifier| modifier.max) {
            points = points.min(max.as_f64());
        }
        points.floor() as i64
    }

    fn added(&self) -> i64 {
        self.0
            .iter()
            .fold(0, |sum, &(_, add)| sum.saturating_add(add))
    }

    /// Tells what they do to a unit's factor, in the order in which they do it.
    pub fn explain_factor(&self, unit: UnitIx, adjustments: &mut Vec<Adjustment>) {
        let mut tell = |modifier: &Modifier, change| {
            let cause = modifier.cause.clone();
            adjustments.push(Adjustment { cause, change });
        };
        if let Some(last) = self.modifiers().rev().find(|it| it.to.is_some()) {
            tell(last, Change::Becomes(unit, last.to.unwrap_or_default()));
        }
        for &(modifier, add) in &self.0 {
            if add != 0 {
                tell(modifier, Change::Adds(unit, add));
            }
        }
        for modifier in self.modifiers() {
            if let Some(times) = modifier.times {
                tell(modifier, Change::Times(Some(unit), times));
            }
        }
        for modifier in self.modifiers() {
            if let Some(max) = modifier.max {
                tell(modifier, Change::AtMost(unit, max));
            }
        }
    }

    /// What they do to a column or a roll. These take only whole additions.
    pub fn as_adjustments(&self) -> impl Iterator<Item = Adjustment> {
        // No table is this large, and sums of them must not overflow.
        const FARTHEST: i64 = 1 << 16;
        self.0.iter().flat_map(|&(modifier, add)| {
            let amount = (add / Points::ONE.scaled()).clamp(-FARTHEST, FARTHEST) as i32;
            let cause = modifier.cause.clone();
            match modifier.affects {
                Affected::Shift => Adjustment::of(cause, amount, 0),
                _ => Adjustment::of(cause, 0, amount),
            }
        })
    }
}
