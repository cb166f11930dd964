//! Where a routed unit may go, and what happens where it meets others (R5 to R7).

use super::{March, Refusal, Situation};
use crate::board::{Place, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;
use std::collections::HashSet;

impl Situation<'_> {
    /// Whether a piece is a routed combat unit.
    pub fn is_routed(&self, unit: UnitIx) -> bool {
        self.position[unit].order == Order::Routed && self.board.is_combat(unit)
    }

    /// The leaders of a unit's side, wherever they are.
    pub(super) fn leaders_of(&self, unit: UnitIx) -> impl Iterator<Item = UnitIx> {
        let units = self.board.units();
        units.filter(move |&other| self.is_leader(other) && !self.board.are_enemies(unit, other))
    }

    /// R5: whether a step brings a unit nearer to the nearest hex of its home.
    pub(super) fn is_toward_home(&self, unit: UnitIx, from: Hex, to: Hex) -> bool {
        let layout = self.board.ground().layout;
        let distance_home = |hex| {
            let home = self.board.home_of(unit);
            home.map(|there| layout.distance(hex, there)).min()
        };
        distance_home(to) < distance_home(from)
    }

    /// R5: the friendly leaders on the map whom a step brings a unit nearer to.
    pub(super) fn leaders_approached(
        &self,
        unit: UnitIx,
        from: Hex,
        to: Hex,
    ) -> impl Iterator<Item = UnitIx> {
        let layout = self.board.ground().layout;
        self.leaders_of(unit).filter(move |&leader| {
            let his_hex = self.position.hex_of(leader);
            his_hex.is_some_and(|hex| layout.distance(to, hex) < layout.distance(from, hex))
        })
    }

    /// R6: a routed unit and another combat unit never move together.
    pub(super) fn check_routed_moves_alone(&self, units: &[UnitIx]) -> Result<(), Refusal> {
        let combat_units = units.iter().filter(|&&unit| self.board.is_combat(unit));
        if combat_units.count() > 1 && units.iter().any(|&unit| self.is_routed(unit)) {
            return Err(Refusal::RoutedMovesAlone);
        }
        Ok(())
    }

    /// R6: whether a move may end where it stands. A routed unit and another combat unit never end
    /// in one hex.
    pub fn can_stay(&self, march: &March) -> bool {
        let stack = self.position.stack(march.at);
        if march.at.is_box() || stack.iter().all(|&unit| march.includes(unit)) {
            return true;
        }
        let Some(mover) = march.units().find(|&unit| self.board.is_combat(unit)) else {
            return true;
        };
        for &other in stack {
            let is_in_the_way = self.board.is_combat(other) && !march.includes(other);
            if is_in_the_way && (self.is_routed(mover) || self.is_routed(other)) {
                return false;
            }
        }
        true
    }

    /// R7: whether a move can go on to a hex where it can stay.
    pub(crate) fn has_way_on(&self, march: &March) -> bool {
        let mut to_follow = vec![march.clone()];
        let mut seen = HashSet::new();
        while let Some(march) = to_follow.pop() {
            for to in self.next_to(march.at) {
                if to == Place::Off {
                    continue;
                }
                let Ok(next) = self.step_in_passing(&march, to) else {
                    continue;
                };
                if self.can_stay(&next) {
                    return true;
                }
                if seen.insert((next.at, next.spent().collect::<Vec<_>>())) {
                    to_follow.push(next);
                }
            }
        }
        false
    }

    /// R7: who checks morale because these units enter a hex. Those passed through come first, and
    /// then the movers.
    pub fn checks_in(&self, movers: &[UnitIx], place: Place) -> Vec<UnitIx> {
        let mut checking = Vec::new();
        if self.chart.rules.morale.is_none() || place.hex().is_none() {
            return checking;
        }
        let stack = self.position.stack(place).iter().copied();
        let mut others =
            stack.filter(|&unit| self.board.is_combat(unit) && !movers.contains(&unit));
        if movers.iter().any(|&unit| self.is_routed(unit)) {
            checking.extend(others.clone());
        }
        if others.any(|unit| self.is_routed(unit)) {
            checking.extend(movers.iter().filter(|&&unit| self.board.is_combat(unit)));
        }
        checking
    }

    /// R7: how many units check morale because a move has entered the hex where it stands.
    pub(super) fn checks_on_entering(&self, march: &March) -> u32 {
        if self.can_stay(march) {
            return 0;
        }
        let movers: Vec<_> = march.units().collect();
        self.checks_in(&movers, march.at).len() as u32
    }
}
