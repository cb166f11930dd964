//! The enemy in a hex (M1), and his zones of control around it (M4).

use super::Situation;
use crate::board::{Place, Points, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Order;

/// What enemy zones of control do to one step of a move.
pub(super) struct ZonesOnStep {
    pub extra_cost: Points,
    pub stops: bool,
}

impl Situation<'_> {
    /// The combat units of other sides in a hex.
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
        self.controllers(hex)
            .any(|other| self.board.are_enemies(of, other))
    }

    /// M4: the units whose zones of control take in a hex.
    pub fn controllers(&self, hex: Hex) -> impl Iterator<Item = UnitIx> {
        let around = self.board.ground().layout.neighbours(hex);
        around
            .into_iter()
            .flat_map(|hex| self.combat_units(Place::Hex(hex)))
            .filter(|&unit| self.has_zone(unit))
    }

    /// R9: a routed unit has no zone of control. R1: under `no_zoc`, nor has a disrupted one.
    pub fn has_zone(&self, unit: UnitIx) -> bool {
        match self.position[unit].order {
            Order::Routed => false,
            Order::Disrupted => !self.chart.rules.disrupted.is_some_and(|rule| rule.no_zoc),
            _ => true,
        }
    }

    /// M1, M4: zones may cost points to leave and to enter, and may stop the move. They are looked
    /// for only where a rule asks, since this is done for every step.
    pub(super) fn zones_on_step(&self, mover: UnitIx, from: Option<Hex>, to: Hex) -> ZonesOnStep {
        let rule = self.chart.rules.zoc;
        let mut zones = ZonesOnStep {
            extra_cost: Points::ZERO,
            stops: false,
        };
        if (rule.stop || rule.enter_cost > 0.0) && self.in_enemy_zone(mover, to) {
            zones.extra_cost = Points::of(rule.enter_cost);
            zones.stops = rule.stop;
        }
        if rule.leave_cost > 0.0 && from.is_some_and(|from| self.in_enemy_zone(mover, from)) {
            zones.extra_cost = zones.extra_cost.plus(Points::of(rule.leave_cost));
        }
        zones
    }
}
