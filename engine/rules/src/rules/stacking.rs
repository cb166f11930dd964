//! Room in hexes (M3) and in boxes (T2).

use super::{March, Refusal, Situation};
use crate::board::{Place, UnitIx};
use indexmap::IndexSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{StackingCheck, StackingMeasure};
use std::collections::BTreeSet;

impl Situation<'_> {
    pub fn combat_units(&self, place: Place) -> impl Iterator<Item = UnitIx> {
        self.position
            .stack(place)
            .iter()
            .copied()
            .filter(|&unit| self.board.is_combat(unit))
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
        self.chart
            .rules
            .stacking
            .is_some_and(|stacking| stacking.checked == StackingCheck::Always)
    }

    /// The room that is taken in a place.
    pub fn taken(&self, place: Place) -> u32 {
        self.taken_by(place, self.combat_units(place))
    }

    fn taken_by(&self, place: Place, units: impl Iterator<Item = UnitIx>) -> u32 {
        if self.counts_groups(place) {
            units
                .map(|unit| self.position[unit].party)
                .collect::<BTreeSet<_>>()
                .len() as u32
        } else {
            units.map(|unit| self.bulk(unit, place)).sum()
        }
    }

    /// The room that one combat unit takes. A part of a strength point counts as a whole one.
    fn bulk(&self, unit: UnitIx, place: Place) -> u32 {
        match (place, self.chart.rules.stacking.map(|rule| rule.by)) {
            (Place::Hex(_), Some(StackingMeasure::Strength)) => self
                .board
                .counter(unit)
                .strength(self.position[unit].step)
                .ceil() as u32,
            _ => 1,
        }
    }

    fn counts_groups(&self, place: Place) -> bool {
        matches!(place, Place::Box(_)) && self.chart.rules.track.group_counts_as_one
    }

    /// The room that these units need to come into a place together.
    pub fn room_needed(&self, units: impl Iterator<Item = UnitIx> + Clone, place: Place) -> u32 {
        let combat = units.clone().filter(|&unit| self.board.is_combat(unit));
        if !self.counts_groups(place) {
            return combat.map(|unit| self.bulk(unit, place)).sum();
        }
        let formations = combat
            .map(|unit| &self.board[unit].chain_of_command)
            .collect::<BTreeSet<_>>()
            .len() as u32;
        if self.is_group(units) {
            formations.min(1)
        } else {
            formations
        }
    }

    pub fn overfull(&self) -> impl Iterator<Item = Place> {
        let is_overfull = |&(place, stack): &(Place, &[UnitIx])| {
            let fighters = stack
                .iter()
                .copied()
                .filter(|&unit| self.board.is_combat(unit));
            self.limit(place)
                .is_some_and(|limit| self.taken_by(place, fighters) > limit)
        };
        self.position
            .stacks()
            .filter(is_overfull)
            .map(|(place, _)| place)
    }

    /// Whether units that are not moving by the rules of movement fit into a place.
    pub fn room_for(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.room(&March::new(units, place, 0), place)
    }

    /// As [`Self::room_for`] for one unit, with no reason given.
    pub fn has_room(&self, unit: UnitIx, place: Place) -> bool {
        self.fits(std::iter::once(unit), |other| other == unit, place)
            .is_ok()
    }

    /// The first hex in which a unit could be put down, spreading out from these over open ground.
    pub(crate) fn nearest_room(
        &self,
        unit: UnitIx,
        starts: impl IntoIterator<Item = Hex>,
    ) -> Option<Hex> {
        let is_free = |&hex: &Hex| {
            self.position
                .stack(Place::Hex(hex))
                .iter()
                .all(|&other| self.board[other].side == self.board[unit].side)
        };
        let mut hexes: IndexSet<Hex> = starts.into_iter().collect();
        let given = hexes.len();
        let mut next = 0;
        while let Some(&hex) = hexes.get_index(next) {
            // A road may have led it to a hex whose terrain it could not otherwise enter.
            let is_open = self.cost(unit, None, hex).is_ok()
                || (next < given
                    && !self
                        .board
                        .ground()
                        .neighbours(hex)
                        .all(|from| self.cost(unit, Some(from), hex).is_err()));
            let march = March::new(&[unit], Place::Hex(hex), 0);
            if is_open
                && is_free(&hex)
                && self.can_stay(&march)
                && self.room(&march, march.at).is_ok()
            {
                return Some(hex);
            }
            let around = self.board.ground().neighbours(hex);
            hexes
                .extend(around.filter(|to| is_free(to) && self.cost(unit, Some(hex), *to).is_ok()));
            next += 1;
        }
        None
    }

    pub(super) fn room(&self, march: &March, place: Place) -> Result<(), Refusal> {
        self.fits(march.units(), |unit| march.includes(unit), place)
    }

    fn fits(
        &self,
        units: impl Iterator<Item = UnitIx> + Clone,
        is_of_them: impl Fn(UnitIx) -> bool,
        place: Place,
    ) -> Result<(), Refusal> {
        let Some(limit) = self.limit(place) else {
            return Ok(());
        };
        let taken = self.taken_by(
            place,
            self.combat_units(place).filter(|&unit| !is_of_them(unit)),
        );
        let needed = self.room_needed(units, place);
        if needed == 0 || taken + needed <= limit {
            Ok(())
        } else {
            Err(Refusal::Full {
                place,
                limit,
                taken,
                needed,
            })
        }
    }
}
