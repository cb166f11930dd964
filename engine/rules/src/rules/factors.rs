//! A unit's factors as they stand: printed, then changed by the built-in modifiers (C2), and then
//! by the designer's (G).

use super::special::Holding;
use super::{Adjustment, Situation, Subject};
use crate::board::{Points, UnitIx};
use sandtable_format::model::{Affected, Order};

/// One of the numbers on a counter, in the order of a unit's `ratings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Attack,
    Defense,
    Fire,
    Move,
}

impl<'a> Situation<'a> {
    /// What the counter shows on its present step.
    #[inline]
    pub fn printed(&self, unit: UnitIx, factor: Factor) -> Points {
        let ratings = &self.board[unit].ratings;
        let step = self.position[unit].step.saturating_sub(1) as usize;
        let on_step = ratings.get(step).or(ratings.last());
        on_step.map_or(Points::ZERO, |ratings| ratings[factor as usize])
    }

    /// C2: a factor after disruption, rout and want of supply.
    #[inline]
    pub fn factor(&self, unit: UnitIx, factor: Factor) -> Points {
        let printed = self.printed(unit, factor);
        match self.handicaps(unit, factor) {
            Some(handicaps) => handicaps.applied_to(printed),
            None => printed,
        }
    }

    /// The built-in modifiers of a factor. Bots ask so often that a sound unit is spared them.
    #[inline]
    fn handicaps(&self, unit: UnitIx, factor: Factor) -> Option<Holding<'a>> {
        let piece = &self.position[unit];
        if piece.order == Order::Good && piece.is_supplied {
            return None;
        }
        let built_in = &self.chart.special.built_in.of_factor[factor as usize];
        Some(self.holding(built_in, &Subject::unit(unit)))
    }

    /// G: what a unit's factor counts for in a combat, under the modifiers of `number`. If that is not
    /// as printed, the reasons are added to the `adjustments`.
    pub(super) fn strength(
        &self,
        unit: UnitIx,
        factor: Factor,
        number: Affected,
        combat: &Subject,
        adjustments: &mut Vec<Adjustment>,
    ) -> Points {
        let mut points = self.printed(unit, factor);
        if let Some(handicaps) = self.handicaps(unit, factor) {
            handicaps.explain_factor(unit, adjustments);
            points = handicaps.applied_to(points);
        }
        if self.chart.special.modifies(number) {
            let modifiers = self.modifiers_of(number, &combat.for_unit(unit));
            modifiers.explain_factor(unit, adjustments);
            points = modifiers.applied_to(points);
        }
        points
    }

    /// C6: how many hexes a unit's fire reaches. It is one, if the counter does not say.
    pub fn range(&self, unit: UnitIx) -> i32 {
        let printed = self.board.counter(unit).range.at(self.position[unit].step);
        printed.map_or(1, |range| range as i32)
    }
}
