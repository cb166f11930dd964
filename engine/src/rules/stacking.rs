//! Room in hexes (M3) and in boxes (T2).

use super::{March, Refusal, Situation};
use crate::board::{Place, UnitIx};
use crate::model::StackingCheck;
use std::collections::BTreeSet;

impl Situation<'_> {
    pub fn combat_units(&self, place: Place) -> impl Iterator<Item = UnitIx> {
        self.position.stack(place).iter().copied().filter(|&unit| self.board.is_combat(unit))
    }

    /// The most that a place holds; `None` is no limit.
    pub fn limit(&self, place: Place) -> Option<u32> {
        match place {
            Place::Hex(_) => self.chart.rules.stacking?.limit,
            Place::Box(index) => self.board[index].capacity,
            Place::Off => None,
        }
    }

    pub fn limit_binds_in_passing(&self) -> bool {
        self.chart.rules.stacking.is_some_and(|stacking| stacking.checked == StackingCheck::Always)
    }

    /// The room that is taken in a place.
    pub fn taken(&self, place: Place) -> u32 {
        self.taken_by(place, self.combat_units(place))
    }

    fn taken_by(&self, place: Place, units: impl Iterator<Item = UnitIx>) -> u32 {
        if self.counts_groups(place) {
            units.map(|unit| self.position[unit].party).collect::<BTreeSet<_>>().len() as u32
        } else {
            units.count() as u32
        }
    }

    fn counts_groups(&self, place: Place) -> bool {
        matches!(place, Place::Box(_)) && self.chart.rules.track.group_counts_as_one
    }

    /// The room that these units need to come into a place together.
    pub fn room_needed(&self, units: impl Iterator<Item = UnitIx> + Clone, place: Place) -> u32 {
        let combat = units.clone().filter(|&unit| self.board.is_combat(unit));
        if !self.counts_groups(place) {
            return combat.count() as u32;
        }
        let formations = combat.map(|unit| &self.board[unit].chain_of_command).collect::<BTreeSet<_>>().len() as u32;
        if self.is_group(units) { formations.min(1) } else { formations }
    }

    pub fn overfull(&self) -> impl Iterator<Item = Place> {
        self.position
            .stacks()
            .map(|(place, _)| place)
            .filter(|&place| self.limit(place).is_some_and(|limit| self.taken(place) > limit))
    }

    pub(super) fn room(&self, march: &March, place: Place) -> Result<(), Refusal> {
        let Some(limit) = self.limit(place) else { return Ok(()) };
        let taken = self.taken_by(place, self.combat_units(place).filter(|&unit| !march.includes(unit)));
        let needed = self.room_needed(march.units(), place);
        if needed == 0 || taken + needed <= limit { Ok(()) } else { Err(Refusal::Full { place, limit, taken, needed }) }
    }
}
