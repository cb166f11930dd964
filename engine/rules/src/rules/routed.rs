//! Where a routed unit may go, and what happens where it meets others (R5 to R7).

use super::{March, Situation};
use crate::board::{Place, Status, UnitIx};
use sandtable_format::hex::Hex;
use std::collections::HashSet;

impl Situation<'_> {
    pub fn is_routed(&self, unit: UnitIx) -> bool {
        self.position[unit].status == Status::Routed && self.board.is_combat(unit)
    }

    /// The leaders on the map that a unit can look to, each with his hex.
    pub(super) fn leaders_of(&self, unit: UnitIx) -> impl Iterator<Item = (UnitIx, Hex)> {
        let own = move |&other: &UnitIx| {
            self.is_leader(other) && self.board[other].side == self.board[unit].side
        };
        self.board
            .units()
            .filter(own)
            .filter_map(|leader| Some((leader, self.position.hex_of(leader)?)))
    }

    /// Whether a step brings a unit nearer to home or to one of the leaders that `count` (R5).
    pub(super) fn is_toward_safety(
        &self,
        unit: UnitIx,
        from: Hex,
        to: Hex,
        count: impl Fn(UnitIx) -> bool,
    ) -> bool {
        let layout = self.board.ground().layout;
        let to_home = |hex| {
            let home = self.board[unit]
                .side
                .into_iter()
                .flat_map(|side| &self.board[side].home);
            home.map(|&there| layout.distance(hex, there)).min()
        };
        to_home(to) < to_home(from)
            || self.leaders_of(unit).any(|(leader, at)| {
                count(leader) && layout.distance(to, at) < layout.distance(from, at)
            })
    }

    /// Whether a move may end where it stands: a routed unit shares its hex with no combat unit (R6).
    pub fn can_stay(&self, march: &March) -> bool {
        if self
            .position
            .stack(march.at)
            .iter()
            .all(|&unit| march.includes(unit))
        {
            return true;
        }
        let mut fighters = march.units().filter(|&unit| self.board.is_combat(unit));
        let mut others = self
            .combat_units(march.at)
            .filter(|&unit| !march.includes(unit));
        match (march.at, fighters.next()) {
            (Place::Hex(_), Some(mover)) => {
                !others.any(|other| self.is_routed(mover) || self.is_routed(other))
            }
            _ => true,
        }
    }

    /// Whether a move can go on to a hex where it can stay (R7).
    pub(crate) fn has_way_on(&self, march: &March) -> bool {
        let mut open = vec![march.clone()];
        let mut seen = HashSet::new();
        while let Some(march) = open.pop() {
            let hexes = self
                .next_to(march.at)
                .into_iter()
                .filter(|&to| to != Place::Off);
            for next in hexes.filter_map(|to| self.step_regardless(&march, to).ok()) {
                if self.can_stay(&next) {
                    return true;
                }
                if seen.insert((next.at, next.spent().collect::<Vec<_>>())) {
                    open.push(next);
                }
            }
        }
        false
    }

    /// Who checks morale because these units enter a hex: those passed through, then the movers (R7).
    pub fn checks_in(&self, movers: &[UnitIx], place: Place) -> Vec<UnitIx> {
        let is_alone = || {
            self.position
                .stack(place)
                .iter()
                .all(|unit| movers.contains(unit))
        };
        if self.chart.rules.morale.is_none() || !matches!(place, Place::Hex(_)) || is_alone() {
            return Vec::new();
        }
        let others: Vec<_> = self
            .combat_units(place)
            .filter(|unit| !movers.contains(unit))
            .collect();
        let any_routed = |units: &[UnitIx]| units.iter().any(|&unit| self.is_routed(unit));
        let passed = others.iter().filter(|_| any_routed(movers));
        let passing = movers
            .iter()
            .filter(|&&unit| self.board.is_combat(unit) && any_routed(&others));
        passed.chain(passing).copied().collect()
    }

    /// Who checks morale because a move has entered the hex where it stands.
    pub(crate) fn checks_on_entering(&self, march: &March) -> Vec<UnitIx> {
        if self.can_stay(march) {
            Vec::new()
        } else {
            self.checks_in(&march.units().collect::<Vec<_>>(), march.at)
        }
    }
}
