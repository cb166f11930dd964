//! Lines of supply.

use super::Situation;
use crate::board::{HexSet, UnitIx};
use rustc_hash::FxHashMap;
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use std::collections::BTreeSet;

impl Situation<'_> {
    /// The combat units on the map that can trace no line to a source of their side's.
    pub fn unsupplied(&self) -> BTreeSet<UnitIx> {
        if self.chart.rules.supply.is_none() {
            return BTreeSet::new();
        }
        let mut floods = FxHashMap::default();
        let is_cut_off = |&unit: &UnitIx| {
            let Some(hex) = self
                .position
                .hex_of(unit)
                .filter(|_| self.board.is_combat(unit))
            else {
                return false;
            };
            let spec = &self.board[unit];
            let supplied = floods
                .entry((spec.side, spec.class))
                .or_insert_with(|| self.supplied_hexes(unit));
            supplied.as_ref().is_some_and(|hexes| !hexes.contains(hex))
        };
        self.board.units().filter(is_cut_off).collect()
    }

    /// The hexes that a unit traces supply to. `None` if it needs no supply.
    pub fn supply_sources(&self, unit: UnitIx) -> Option<OrderedSet<Hex>> {
        let sources = self
            .chart
            .rules
            .supply
            .as_ref()?
            .sources
            .get(&self.board[self.board[unit].side?].id)?;
        (!sources.is_empty()).then(|| self.board.ground().resolve(sources))
    }

    /// The hexes in which a unit like this one is supplied. `None` if it needs no supply.
    pub fn supplied_hexes(&self, unit: UnitIx) -> Option<HexSet> {
        let rule = self.chart.rules.supply.as_ref()?;
        let ground = self.board.ground();
        let spec = &self.board[unit];
        let sources = self.supply_sources(unit)?;
        let mut held = HexSet::none(ground);
        let mut shut = HexSet::none(ground);
        let fighters = self
            .position
            .in_play()
            .iter()
            .filter(|&&other| self.board.is_combat(other));
        let fighters = fighters.filter_map(|&other| Some((other, self.position.hex_of(other)?)));
        for (_, hex) in fighters.clone() {
            held.insert(hex);
        }
        for (enemy, hex) in fighters.filter(|&(other, _)| self.board[other].side != spec.side) {
            shut.insert(hex);
            if rule.cut_by_zoc && self.has_zone(enemy) {
                for next in ground.neighbours(hex).filter(|&next| !held.contains(next)) {
                    shut.insert(next);
                }
            }
        }
        Some(
            self.chart
                .passages(ground, spec.class)
                .spread(sources, &shut, rule.length, true),
        )
    }
}
