//! Room in hexes (M3) and in boxes (T2).

use super::{March, Refusal, Situation, Subject};
use crate::board::{Place, Points, RuleIx, UnitIx};
use indexmap::IndexSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, StackingCheck, StackingMeasure};
use std::collections::BTreeSet;

impl Situation<'_> {
    /// The combat units in a place, of any side, in file order.
    #[inline]
    pub fn combat_units(&self, place: Place) -> impl Iterator<Item = UnitIx> {
        let stack = self.position.stack(place).iter().copied();
        stack.filter(|&unit| self.board.is_combat(unit))
    }

    /// M3, T2: the most that a place holds. `None` is no limit.
    #[inline]
    pub fn limit(&self, place: Place) -> Option<u32> {
        match place {
            Place::Hex(_) => self.chart.rules.stacking?.limit,
            Place::Box(index) => self.board[index].capacity,
            Place::Off => None,
        }
    }

    /// M3: whether a hex's limit binds at every step, and not only at the end of the phase.
    pub fn limit_binds_in_passing(&self) -> bool {
        let rule = self.chart.rules.stacking;
        rule.is_some_and(|rule| rule.checked == StackingCheck::Always)
    }

    /// The room that is taken in a place.
    pub fn taken(&self, place: Place) -> Points {
        self.taken_by(place, self.combat_units(place))
    }

    fn taken_by(&self, place: Place, combat_units: impl Iterator<Item = UnitIx>) -> Points {
        if !self.counts_groups(place) {
            return combat_units.map(|unit| self.room_of(unit, place)).sum();
        }
        let parties: BTreeSet<_> = combat_units.map(|unit| self.position[unit].party).collect();
        Points::from(parties.len() as u32)
    }

    /// M3: the room that one combat unit takes. A part of a strength point counts as a whole one.
    fn room_of(&self, unit: UnitIx, place: Place) -> Points {
        if place.is_box() {
            return Points::ONE;
        }
        let mut room = Points::ONE;
        let rule = self.chart.rules.stacking;
        if rule.is_some_and(|rule| rule.by == StackingMeasure::Strength) {
            let strength = self.board.counter(unit).strength(self.position[unit].step);
            room = Points::of(strength.ceil());
        }
        if self.chart.special.modifies(Affected::Room) {
            room = self
                .modifiers_of(Affected::Room, &Subject::unit(unit))
                .applied_to(room);
        }
        room
    }

    /// G: the first modifier that bears on the room of any of these units.
    fn rule_on_room(
        &self,
        mut units: impl Iterator<Item = UnitIx>,
        place: Place,
    ) -> Option<RuleIx> {
        if place.is_box() || !self.chart.special.modifies(Affected::Room) {
            return None;
        }
        units.find_map(|unit| {
            self.modifiers_of(Affected::Room, &Subject::unit(unit))
                .rules()
                .next()
        })
    }

    /// T3: under `group_counts_as_one`, a whole group takes the room of one in a box.
    fn counts_groups(&self, place: Place) -> bool {
        place.is_box() && self.chart.rules.track.group_counts_as_one
    }

    /// The room that these units need to come into a place together.
    pub fn room_needed(&self, units: impl Iterator<Item = UnitIx> + Clone, place: Place) -> Points {
        let combat_units = units.clone().filter(|&unit| self.board.is_combat(unit));
        if !self.counts_groups(place) {
            return combat_units.map(|unit| self.room_of(unit, place)).sum();
        }
        let formations: BTreeSet<_> = combat_units
            .map(|unit| &self.board[unit].chain_of_command)
            .collect();
        if !formations.is_empty() && self.is_group(units) {
            return Points::ONE;
        }
        Points::from(formations.len() as u32)
    }

    /// The hexes and boxes that hold more than their limit.
    pub fn overfull(&self) -> impl Iterator<Item = Place> {
        self.position
            .stacks()
            .filter(|&(place, stack)| self.is_overfull(place, stack))
            .map(|(place, _)| place)
    }

    fn is_overfull(&self, place: Place, stack: &[UnitIx]) -> bool {
        let Some(limit) = self.limit(place) else {
            return false;
        };
        let combat_units = stack.iter().filter(|&&unit| self.board.is_combat(unit));
        self.taken_by(place, combat_units.copied()) > limit.into()
    }

    /// Whether units in file order, which are not making a move, fit into a place.
    pub fn room_for(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.check_room(&March::new(units, place), place)
    }

    /// As [`Self::room_for`] for one unit, with no reason given.
    pub fn has_room(&self, unit: UnitIx, place: Place) -> bool {
        let fits = self.check_fit(std::iter::once(unit), |other| other == unit, place);
        fits.is_ok()
    }

    /// K7: whether a unit would fit into a place once another had left it.
    pub(super) fn has_room_without(&self, unit: UnitIx, leaver: UnitIx, place: Place) -> bool {
        let is_not_counted = |other| other == unit || other == leaver;
        let fits = self.check_fit(std::iter::once(unit), is_not_counted, place);
        fits.is_ok()
    }

    /// Whether the pieces of a move fit into a place.
    pub(super) fn check_room(&self, march: &March, place: Place) -> Result<(), Refusal> {
        self.check_fit(march.units(), |unit| march.includes(unit), place)
    }

    /// Units that are there already are not counted twice, and those that need no room always fit.
    fn check_fit(
        &self,
        units: impl Iterator<Item = UnitIx> + Clone,
        is_one_of_them: impl Fn(UnitIx) -> bool,
        place: Place,
    ) -> Result<(), Refusal> {
        let Some(limit) = self.limit(place) else {
            return Ok(());
        };
        let there = self.combat_units(place);
        let taken = self.taken_by(place, there.filter(|&unit| !is_one_of_them(unit)));
        let needed = self.room_needed(units.clone(), place);
        if needed > Points::ZERO && taken.plus(needed) > limit.into() {
            return Err(Refusal::Full {
                place,
                limit,
                taken,
                needed,
                rule: self.rule_on_room(units.chain(self.combat_units(place)), place),
            });
        }
        Ok(())
    }

    /// The first hex in which a unit could be put down, spreading out from these over open ground.
    pub(crate) fn nearest_room(
        &self,
        unit: UnitIx,
        starts: impl IntoIterator<Item = Hex>,
    ) -> Option<Hex> {
        let mut hexes: IndexSet<Hex> = starts.into_iter().collect();
        let start_count = hexes.len();
        let mut index = 0;
        while let Some(&hex) = hexes.get_index(index) {
            // A road may have led it to a start whose terrain it could not otherwise enter.
            let is_open = self.cost(unit, None, hex).is_ok()
                || (index < start_count && self.can_step_into(unit, hex));
            if is_open && self.can_be_put_in(unit, hex) {
                return Some(hex);
            }
            for next in self.board.ground().neighbours(hex) {
                if !self.has_enemy_piece(unit, next) && self.cost(unit, Some(hex), next).is_ok() {
                    hexes.insert(next);
                }
            }
            index += 1;
        }
        None
    }

    fn can_step_into(&self, unit: UnitIx, hex: Hex) -> bool {
        let mut neighbours = self.board.ground().neighbours(hex);
        neighbours.any(|from| self.cost(unit, Some(from), hex).is_ok())
    }

    fn can_be_put_in(&self, unit: UnitIx, hex: Hex) -> bool {
        let march = March::new(&[unit], Place::Hex(hex));
        !self.has_enemy_piece(unit, hex) && self.can_stay(&march) && self.has_room(unit, march.at)
    }

    fn has_enemy_piece(&self, of: UnitIx, hex: Hex) -> bool {
        let stack = self.position.stack(Place::Hex(hex));
        stack.iter().any(|&other| self.board.are_enemies(of, other))
    }
}
