//! Who can attack or shoot at a hex (C1, C6).

use super::{CombatKind, Factor, Refusal, Situation};
use crate::board::{Cover, Points, UnitIx};
use sandtable_format::hex::{Crossing, Hex};
use sandtable_format::model::Order;

/// What a unit does in a melee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Attacker,
    Supporter,
}

impl Situation<'_> {
    /// Whether a unit is fit to attack or to shoot, at whatever target. If so, its hex.
    pub fn is_armed(&self, unit: UnitIx, combat_kind: CombatKind) -> Result<Hex, Refusal> {
        let hex = self.position.hex_of(unit).ok_or(Refusal::NotOnMap(unit))?;
        let is_melee = combat_kind == CombatKind::Melee;
        if is_melee && !self.board.is_combat(unit) {
            return Err(Refusal::NotACombatUnit(unit));
        }
        if !is_melee && self.factor(unit, Factor::Fire) == Points::ZERO {
            return Err(Refusal::HasNoFire(unit));
        }
        // R9: a routed unit can do neither. R1: under `no_attack`, a disrupted one cannot attack.
        let order = self.position[unit].order;
        if order == Order::Routed {
            return Err(Refusal::RoutedCannotFight(unit));
        }
        let rule = self.chart.rules.disrupted;
        if is_melee && order == Order::Disrupted && rule.is_some_and(|rule| rule.no_attack) {
            return Err(Refusal::DisruptedCannotAttack(unit));
        }
        Ok(hex)
    }

    /// Whether a unit can strike at a hex from where it stands, be it as a supporter. If so, where
    /// that is.
    pub(crate) fn check_target(
        &self,
        unit: UnitIx,
        combat_kind: CombatKind,
        target: Hex,
    ) -> Result<Hex, Refusal> {
        let from = self.is_armed(unit, combat_kind)?;
        if self.enemies(unit, target).next().is_none() {
            return Err(Refusal::NoTarget(combat_kind, target));
        }
        match combat_kind {
            CombatKind::Melee => _ = self.part_in_melee(unit, from, &[target])?,
            CombatKind::Fire => {
                self.check_range(unit, from, target)?;
                self.check_sight(unit, from, target)?;
                self.check_strike_ban(unit, from, combat_kind, &[target])?;
            }
        }
        Ok(from)
    }

    /// C1, K1: an attacker is next to every hex. K2: a supporter is next to none, and reaches one.
    pub fn part_in_melee(&self, unit: UnitIx, from: Hex, targets: &[Hex]) -> Result<Part, Refusal> {
        let is_next = |&hex: &Hex| self.board.ground().layout.distance(from, hex) == 1;
        let Some(&far) = targets.iter().find(|hex| !is_next(hex)) else {
            self.check_strike_ban(unit, from, CombatKind::Melee, targets)?;
            return Ok(Part::Attacker);
        };
        if !self.gives_support(unit) || targets.iter().any(is_next) {
            return Err(Refusal::NotAdjacent(unit, far));
        }
        self.supported_hex(unit, from, targets)?;
        Ok(Part::Supporter)
    }

    pub(super) fn check_range(&self, unit: UnitIx, from: Hex, target: Hex) -> Result<(), Refusal> {
        let distance = self.board.ground().layout.distance(from, target);
        let range = self.range(unit);
        if distance > range {
            return Err(Refusal::OutOfRange {
                unit,
                hex: target,
                distance,
                range,
            });
        }
        Ok(())
    }

    pub(super) fn check_sight(&self, unit: UnitIx, from: Hex, target: Hex) -> Result<(), Refusal> {
        match self.sight_blocked(from, target) {
            Some(obstacle) => Err(Refusal::NoSight(unit, target, obstacle)),
            None => Ok(()),
        }
    }

    /// C6: what blocks the line of sight between two hexes, if anything does. A line along a
    /// hexside is blocked only if both hexes block.
    pub fn sight_blocked(&self, from: Hex, to: Hex) -> Option<Crossing> {
        let blocks = |hex| self.blocks_sight(hex, from, to);
        let crossings = self.board.ground().layout.crossings(from, to);
        crossings.into_iter().find(|crossing| match *crossing {
            Crossing::Through(hex) => blocks(hex),
            Crossing::Along(side) => side.hexes().into_iter().all(blocks),
        })
    }

    /// C6: a hex blocks by its terrain. Where levels count, one higher than both ends blocks too,
    /// and one lower than both never does.
    fn blocks_sight(&self, hex: Hex, from: Hex, to: Hex) -> bool {
        let ground = self.board.ground();
        if !ground.contains(hex) {
            return false;
        }
        let elevation = self.chart.rules.elevation;
        if elevation.is_some_and(|rule| rule.blocks_sight) {
            let level = ground.level(hex);
            if level > ground.level(from).max(ground.level(to)) {
                return true;
            }
            if level < ground.level(from).min(ground.level(to)) {
                return false;
            }
        }
        self.covers(hex).any(|(_, cover)| cover.blocks_sight)
    }

    /// Each kind of terrain in a hex, with what it does to combat and sight.
    pub(super) fn covers(&self, hex: Hex) -> impl Iterator<Item = (usize, Cover)> {
        let kinds = self.board.ground().terrain(hex).iter();
        kinds.map(|&kind| (kind, self.chart.terrain_cover[kind]))
    }
}
