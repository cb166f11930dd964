//! Lines of supply.

use super::Situation;
use crate::board::{Place, UnitIx};
use crate::hex::Hex;
use std::collections::{BTreeSet, HashMap};

impl Situation<'_> {
    /// The combat units on the map that can trace no line to a source of their side's.
    pub fn unsupplied(&self) -> BTreeSet<UnitIx> {
        if self.chart.rules.supply.is_none() {
            return BTreeSet::new();
        }
        let mut floods = HashMap::new();
        let is_cut_off = |&unit: &UnitIx| {
            let Some(hex) = self.position.hex_of(unit).filter(|_| self.board.is_combat(unit)) else { return false };
            let spec = &self.board[unit];
            let supplied = floods.entry((spec.side, spec.class)).or_insert_with(|| self.supplied_hexes(unit));
            supplied.as_ref().is_some_and(|hexes| !hexes[self.board.ground().index(hex)])
        };
        self.board.units().filter(is_cut_off).collect()
    }

    /// For each hex by its index, whether a unit like this one is supplied there. `None` if it needs no supply.
    fn supplied_hexes(&self, unit: UnitIx) -> Option<Vec<bool>> {
        let (rule, ground) = (self.chart.rules.supply.as_ref()?, self.board.ground());
        let sources = rule.sources.get(&self.board[self.board[unit].side?].id).filter(|sources| !sources.is_empty())?;
        let is_open = |hex: Hex| {
            let is_held = self.combat_units(Place::Hex(hex)).next().is_some();
            self.enemies(unit, hex).next().is_none() && (is_held || !rule.cut_by_zoc || !self.in_enemy_zone(unit, hex))
        };
        let mut supplied = vec![false; ground.area()];
        let mut ring: Vec<Hex> = ground.resolve(sources).into_iter().filter(|&hex| is_open(hex)).collect();
        ring.iter().for_each(|&hex| supplied[ground.index(hex)] = true);
        let mut hexes_left = rule.length.unwrap_or(u32::MAX);
        while !ring.is_empty() && hexes_left > 0 {
            hexes_left -= 1;
            for nearer in std::mem::take(&mut ring) {
                for hex in ground.neighbours(nearer) {
                    if !supplied[ground.index(hex)] && self.cost(unit, Some(hex), nearer).is_ok() && is_open(hex) {
                        supplied[ground.index(hex)] = true;
                        ring.push(hex);
                    }
                }
            }
        }
        Some(supplied)
    }
}
