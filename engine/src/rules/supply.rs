//! Lines of supply.

use super::Situation;
use crate::board::{CLOSED, Place, UnitIx};
use crate::hex::Hex;
use indexmap::IndexSet;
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
            let supplied = floods.entry((spec.side, spec.class)).or_insert_with(|| self.supplied_hexes(unit, false));
            supplied.as_ref().is_some_and(|hexes| !hexes[self.board.ground().index(hex)])
        };
        self.board.units().filter(is_cut_off).collect()
    }

    /// The hexes that a unit traces supply to. `None` if it needs no supply.
    pub fn supply_sources(&self, unit: UnitIx) -> Option<IndexSet<Hex>> {
        let sources = self.chart.rules.supply.as_ref()?.sources.get(&self.board[self.board[unit].side?].id)?;
        (!sources.is_empty()).then(|| self.board.ground().resolve(sources))
    }

    /// For each hex by its index, whether a unit like this one is supplied there. `None` if it needs no supply.
    /// Unless it is for the `whole_map`, the search stops once it has reached all such units.
    pub fn supplied_hexes(&self, unit: UnitIx, whole_map: bool) -> Option<Vec<bool>> {
        let (rule, ground, spec) = (self.chart.rules.supply.as_ref()?, self.board.ground(), &self.board[unit]);
        let sources = self.supply_sources(unit)?;
        let (around, steps) = (ground.around(), self.chart.steps(ground, spec.class));
        let (mut is_shut, mut waiting) = (vec![false; ground.area()], Vec::new());
        for &other in self.position.in_play().iter().filter(|&&other| self.board.is_combat(other)) {
            let Some(hex) = self.position.hex_of(other) else { continue };
            if self.board[other].side == spec.side {
                waiting.extend((self.board[other].class == spec.class).then(|| ground.index(hex)));
                continue;
            }
            is_shut[ground.index(hex)] = true;
            for &next in around[ground.index(hex)]
                .iter()
                .filter(|&&next| next != CLOSED && rule.cut_by_zoc && self.has_zone(other))
            {
                is_shut[next as usize] |= self.combat_units(Place::Hex(ground.hex_at(next as usize))).next().is_none();
            }
        }
        let mut supplied = vec![false; ground.area()];
        let mut ring: Vec<_> =
            sources.into_iter().map(|hex| ground.index(hex)).filter(|&index| !is_shut[index]).collect();
        ring.iter().for_each(|&index| supplied[index] = true);
        let mut next_ring = Vec::new();
        for _ in 0..rule.length.unwrap_or(u32::MAX) {
            waiting.retain(|&index| !supplied[index]);
            if ring.is_empty() || (waiting.is_empty() && !whole_map) {
                break;
            }
            for nearer in ring.drain(..) {
                for (side, index) in around[nearer].map(|index| index as usize).into_iter().enumerate() {
                    if supplied.get(index) == Some(&false) && !is_shut[index] && steps[index][(side + 3) % 6] != CLOSED
                    {
                        supplied[index] = true;
                        next_ring.push(index);
                    }
                }
            }
            std::mem::swap(&mut ring, &mut next_ring);
        }
        Some(supplied)
    }
}
