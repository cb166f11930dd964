//! The enemy in a hex (M1), and his zones of control around it (M4).

use super::Situation;
use crate::board::{Place, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;

impl Situation<'_> {
    /// The combat units of other sides in a hex.
    #[inline]
    pub fn enemies(&self, of: UnitIx, hex: Hex) -> impl Iterator<Item = UnitIx> {
        self.combat_units(Place::Hex(hex))
            .filter(move |&other| self.board.are_enemies(of, other))
    }

    /// M1: whether the enemy bars a hex.
    pub fn holds_enemy(&self, of: UnitIx, hex: Hex) -> bool {
        let stack = self.position.stack(Place::Hex(hex));
        stack.iter().any(|&other| self.bars(other, of))
    }

    /// M1: an enemy combat unit bars its hex. T11: so does a marker, real or not, or entering would
    /// tell which it is.
    pub(crate) fn bars(&self, holder: UnitIx, mover: UnitIx) -> bool {
        self.board.are_enemies(holder, mover)
            && (self.board.is_combat(holder) || self.board.is_marker(holder))
    }

    /// M4: whether a hex is in the zone of control of a unit's enemy.
    pub fn in_enemy_zone(&self, of: UnitIx, hex: Hex) -> bool {
        for from in self.board.ground().layout.neighbours(hex) {
            for enemy in self.enemies(of, from) {
                if self.controls(enemy, from, hex) {
                    return true;
                }
            }
        }
        false
    }

    /// M4: the units whose zones of control take in a hex.
    pub fn controllers(&self, hex: Hex) -> impl Iterator<Item = UnitIx> {
        let around = self.board.ground().layout.neighbours(hex);
        around.into_iter().flat_map(move |from| {
            let units = self.combat_units(Place::Hex(from));
            units.filter(move |&unit| self.controls(unit, from, hex))
        })
    }

    /// M4, B: whether a combat unit in `from` has a zone of control in a neighbouring hex.
    pub fn controls(&self, unit: UnitIx, from: Hex, hex: Hex) -> bool {
        self.has_zone(unit) && !self.is_zone_banned(unit, from, hex)
    }

    /// R9: a routed unit has no zone of control. R1: under `no_zoc`, nor has a disrupted one.
    fn has_zone(&self, unit: UnitIx) -> bool {
        match self.position[unit].order {
            Order::Routed => false,
            Order::Disrupted => !self.chart.rules.disrupted.is_some_and(|rule| rule.no_zoc),
            _ => true,
        }
    }
}
