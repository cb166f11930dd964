//! A unit's factors as they stand: printed, then changed by disruption, rout and supply (C2).

use super::{Cause, Effect, Modifier, Situation};
use crate::board::{Points, UnitIx};
use sandtable_format::model::{Multipliers, Order};
use smallvec::SmallVec;

/// One of the numbers on a counter, in the order of a unit's `ratings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Attack,
    Defense,
    Fire,
    Move,
}

impl Factor {
    /// What a rule multiplies this factor by, unless it leaves it as it is.
    fn multiplier(self, all: Multipliers) -> Option<Points> {
        let times = match self {
            Self::Attack => all.attack,
            Self::Defense => all.defense,
            Self::Fire => all.fire,
            Self::Move => all.movement,
        };
        times.map(Points::of).filter(|&times| times != Points::ONE)
    }
}

impl Situation<'_> {
    /// What the counter shows on its present step.
    pub fn printed(&self, unit: UnitIx, factor: Factor) -> Points {
        let ratings = &self.board[unit].ratings;
        let step = self.position[unit].step.saturating_sub(1) as usize;
        let on_step = ratings.get(step).or(ratings.last());
        on_step.map_or(Points::ZERO, |ratings| ratings[factor as usize])
    }

    /// C2: a factor after disruption, rout and want of supply.
    pub fn factor(&self, unit: UnitIx, factor: Factor) -> Points {
        let mut points = self.printed(unit, factor);
        if self.position[unit].order == Order::Good && self.position[unit].is_supplied {
            return points;
        }
        for handicap in self.handicaps(unit, factor) {
            match handicap.effect {
                Effect::Times(_, times) => points = points.times(times),
                Effect::Becomes(_, fixed) => points = fixed,
                Effect::Shift(_) | Effect::Die(_) => {}
            }
        }
        points
    }

    /// Why a factor is not as printed.
    pub(super) fn handicaps(&self, unit: UnitIx, factor: Factor) -> SmallVec<[Modifier; 2]> {
        let rules = &self.chart.rules;
        let mut handicaps = SmallVec::new();
        // R9: a routed unit's defence is fixed, whatever its supply.
        if factor == Factor::Defense
            && self.is_routed(unit)
            && let Some(defense) = rules.rout.as_ref().and_then(|rule| rule.defense)
        {
            handicaps.push(Modifier {
                cause: Cause::Routed,
                effect: Effect::Becomes(unit, Points::of(defense)),
            });
            return handicaps;
        }
        if self.position[unit].order == Order::Disrupted
            && let Some(rule) = rules.disrupted
            && let Some(times) = factor.multiplier(rule.times)
        {
            handicaps.push(Modifier {
                cause: Cause::Disrupted,
                effect: Effect::Times(Some(unit), times),
            });
        }
        if !self.position[unit].is_supplied
            && let Some(rule) = &rules.supply
            && let Some(times) = factor.multiplier(rule.times)
        {
            handicaps.push(Modifier {
                cause: Cause::Unsupplied,
                effect: Effect::Times(Some(unit), times),
            });
        }
        handicaps
    }

    /// C6: how many hexes a unit's fire reaches. It is one, if the counter does not say.
    pub fn range(&self, unit: UnitIx) -> i32 {
        let printed = self.board.counter(unit).range.at(self.position[unit].step);
        printed.map_or(1, |range| range as i32)
    }
}
