//! Lines of supply (M8).

use super::Situation;
use super::special::Tracing;
use crate::board::special::Line;
use crate::board::{HexSet, UnitIx};
use rustc_hash::FxHashMap;
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use std::collections::BTreeSet;

impl Situation<'_> {
    /// M8: the combat units on the map that can trace no line to a source of their side's.
    pub fn unsupplied(&self) -> BTreeSet<UnitIx> {
        let mut cut_off = BTreeSet::new();
        if self.chart.rules.supply.is_none() {
            return cut_off;
        }
        if self.bear_on_supply() {
            for (unit, hex) in self.combat_units_on_map() {
                let line = self.line_of_supply(unit);
                if line.is_some_and(|line| !self.traces(unit, hex, &line, Tracing::ForSupply)) {
                    cut_off.insert(unit);
                }
            }
            return cut_off;
        }
        // Without special rules, one search of the map serves all of a side's units that move alike.
        let mut searches = FxHashMap::default();
        for (unit, hex) in self.combat_units_on_map() {
            let supplied = searches
                .entry((self.board[unit].side, self.board[unit].class))
                .or_insert_with(|| self.supplied_hexes(unit));
            if supplied.as_ref().is_some_and(|hexes| !hexes.contains(hex)) {
                cut_off.insert(unit);
            }
        }
        cut_off
    }

    /// M8: the hexes that a unit traces supply to. `None` if it needs no supply.
    pub fn supply_sources(&self, unit: UnitIx) -> Option<OrderedSet<Hex>> {
        let rule = self.chart.rules.supply.as_ref()?;
        let side = self.board[unit].side?;
        let sources = rule.sources.get(&self.board[side].id)?;
        if sources.is_empty() {
            return None;
        }
        Some(self.board.ground().resolve(sources))
    }

    /// M8: the hexes in which a unit like this one is supplied. `None` if it needs no supply.
    pub fn supplied_hexes(&self, unit: UnitIx) -> Option<HexSet> {
        let line = self.line_of_supply(unit)?;
        if self.bear_on_supply() {
            return Some(self.hexes_tracing(unit, &line));
        }
        let blocked = self.hexes_blocking_supply(unit, line.cut_by_zoc);
        let class = self.board[unit].class;
        let passages = self.chart.passages(self.board.ground(), class);
        // The line runs from the unit to the source, so the search from the source goes backward.
        let backward = true;
        Some(passages.spread(line.ends, &blocked, line.length, backward))
    }

    fn line_of_supply(&self, unit: UnitIx) -> Option<Line> {
        let rule = self.chart.rules.supply.as_ref()?;
        Some(Line {
            ends: self.supply_sources(unit)?,
            length: rule.length,
            cut_by_zoc: rule.cut_by_zoc,
        })
    }

    /// M8: an enemy blocks a line of supply, and so may its zone, except where a unit stands.
    fn hexes_blocking_supply(&self, unit: UnitIx, cut_by_zoc: bool) -> HexSet {
        let ground = self.board.ground();
        let mut occupied = HexSet::new(ground);
        for (_, hex) in self.combat_units_on_map() {
            occupied.insert(hex);
        }
        let mut blocked = HexSet::new(ground);
        for (other, hex) in self.combat_units_on_map() {
            if !self.board.are_enemies(unit, other) {
                continue;
            }
            blocked.insert(hex);
            if cut_by_zoc {
                let around = ground.neighbours(hex);
                let zone = around.filter(|&next| self.controls(other, hex, next));
                blocked.extend(zone.filter(|&hex| !occupied.contains(hex)));
            }
        }
        blocked
    }

    fn combat_units_on_map(&self) -> impl Iterator<Item = (UnitIx, Hex)> {
        let pieces = self.position.on_table().iter();
        pieces
            .filter(|&&unit| self.board.is_combat(unit))
            .filter_map(|&unit| Some((unit, self.position.hex_of(unit)?)))
    }
}
