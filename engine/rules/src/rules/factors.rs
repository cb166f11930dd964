//! A unit's factors as they stand: printed, then changed by disruption, rout and supply.

use super::{Cause, Effect, Modifier, Situation};
use crate::board::{Points, Status, UnitIx};
use sandtable_format::model::Multipliers;

/// In the order of a unit's `ratings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Attack,
    Defense,
    Fire,
    Move,
}

impl Situation<'_> {
    /// What the counter shows on its present step.
    pub fn printed(&self, unit: UnitIx, factor: Factor) -> Points {
        let ratings = &self.board[unit].ratings;
        let on_step = ratings
            .get(self.position[unit].step.saturating_sub(1) as usize)
            .or(ratings.last());
        on_step.map_or(Points::ZERO, |ratings| ratings[factor as usize])
    }

    pub fn factor(&self, unit: UnitIx, factor: Factor) -> Points {
        if self.position[unit].status == Status::Good && self.position[unit].is_supplied {
            return self.printed(unit, factor);
        }
        self.handicaps(unit, factor)
            .fold(
                self.printed(unit, factor),
                |points, modifier| match modifier.effect {
                    Effect::Times(_, times) => points.times(times),
                    Effect::Becomes(_, points) => points,
                    _ => points,
                },
            )
    }

    /// Why a factor is not as printed. A routed unit's defence is fixed, whatever its supply.
    pub(super) fn handicaps(
        &self,
        unit: UnitIx,
        factor: Factor,
    ) -> impl Iterator<Item = Modifier> + use<> {
        let rules = &self.chart.rules;
        let piece = &self.position[unit];
        let times = |cause, all: Multipliers| {
            let times = match factor {
                Factor::Attack => all.attack,
                Factor::Defense => all.defense,
                Factor::Fire => all.fire,
                Factor::Move => all.movement,
            };
            let times = times
                .map(Points::of)
                .filter(|&times| times != Points::ONE)?;
            Some(Modifier {
                cause,
                effect: Effect::Times(Some(unit), times),
            })
        };
        let routed = rules
            .rout
            .as_ref()
            .and_then(|rule| rule.defense)
            .filter(|_| factor == Factor::Defense && self.is_routed(unit));
        let disrupted = rules
            .disrupted
            .filter(|_| piece.status == Status::Disrupted);
        let unsupplied = rules
            .supply
            .as_ref()
            .filter(|_| !piece.is_supplied && routed.is_none());
        let handicaps = [
            routed.map(|defense| Modifier {
                cause: Cause::Routed,
                effect: Effect::Becomes(unit, Points::of(defense)),
            }),
            disrupted.and_then(|rule| times(Cause::Disrupted, rule.times)),
            unsupplied.and_then(|rule| times(Cause::Unsupplied, rule.times)),
        ];
        handicaps.into_iter().flatten()
    }

    /// How many hexes its fire reaches: one, if the counter does not say.
    pub fn range(&self, unit: UnitIx) -> i32 {
        self.board
            .counter(unit)
            .range
            .at(self.position[unit].step)
            .map_or(1, |range| range as i32)
    }
}
