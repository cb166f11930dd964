//! Lines of supply.

use super::Situation;
use crate::board::UnitIx;
use crate::document::OrderedSet;
use crate::hex::Hex;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

impl Situation<'_> {
    /// The combat units on the map that can trace no line to a source of their side's.
    pub fn unsupplied(&self) -> BTreeSet<UnitIx> {
        if self.chart.rules.supply.is_none() {
            return BTreeSet::new();
        }
        let mut floods = FxHashMap::default();
        let is_cut_off = |&unit: &UnitIx| {
            let Some(hex) = self.position.hex_of(unit).filter(|_| self.board.is_combat(unit)) else { return false };
            let spec = &self.board[unit];
            let supplied = floods.entry((spec.side, spec.class)).or_insert_with(|| self.supplied_hexes(unit, false));
            supplied.as_ref().is_some_and(|hexes| !hexes[self.board.ground().index(hex)])
        };
        self.board.units().filter(is_cut_off).collect()
    }

    /// The hexes that a unit traces supply to. `None` if it needs no supply.
    pub(crate) fn supply_sources(&self, unit: UnitIx) -> Option<OrderedSet<Hex>> {
        let sources = self.chart.rules.supply.as_ref()?.sources.get(&self.board[self.board[unit].side?].id)?;
        (!sources.is_empty()).then(|| self.board.ground().resolve(sources))
    }

    /// For each hex by its index, whether a unit like this one is supplied there. `None` if it needs no supply.
    /// Unless it is for the `whole_map`, the search stops once it has reached all such units.
    pub(crate) fn supplied_hexes(&self, unit: UnitIx, whole_map: bool) -> Option<Vec<bool>> {
        let (rule, ground, spec) = (self.chart.rules.supply.as_ref()?, self.board.ground(), &self.board[unit]);
        let sources = self.supply_sources(unit)?;
        let (mut shut, mut waiting) = (Vec::new(), Vec::new());
        let mut is_held = vec![false; ground.area()];
        let fighters = self.position.in_play().iter().filter(|&&other| self.board.is_combat(other));
        let fighters = fighters.filter_map(|&other| Some((other, self.position.hex_of(other)?)));
        fighters.clone().for_each(|(_, hex)| is_held[ground.index(hex)] = true);
        for (other, hex) in fighters {
            if self.board[other].side == spec.side {
                waiting.extend((self.board[other].class == spec.class).then(|| ground.index(hex)));
                continue;
            }
            shut.push(ground.index(hex));
            if rule.cut_by_zoc && self.has_zone(other) {
                shut.extend(ground.neighbours(hex).map(|next| ground.index(next)).filter(|&next| !is_held[next]));
            }
        }
        // The search passes no hex that it takes to be done with.
        let mut supplied = vec![false; ground.area()];
        shut.iter().for_each(|&index| supplied[index] = true);
        let mut rings = 0..rule.length.unwrap_or(u32::MAX);
        let goes_on = |supplied: &[bool]| {
            while waiting.pop_if(|index| supplied[*index]).is_some() {}
            (whole_map || !waiting.is_empty()) && rings.next().is_some()
        };
        let sources = sources.into_iter().map(|hex| ground.index(hex));
        self.chart.passages(ground, spec.class).spread(&mut supplied, sources, true, goes_on);
        shut.iter().for_each(|&index| supplied[index] = false);
        Some(supplied)
    }
}
