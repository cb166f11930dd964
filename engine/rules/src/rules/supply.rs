//! Lines of supply (M8).

use super::Situation;
use super::special::Tracing;
use crate::board::special::Line;
use crate::board::{CLOSED, HexSet, UnitIx};
use rustc_hash::FxHashMap;
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The shortest lines of supply by the terrain chart, before special rules have had their say.
/// Hexes go by their index on the ground.
pub struct SupplyTree {
    /// The hexes that have a line, those nearest to a source first.
    pub outward: Vec<u32>,
    /// For each hex, the next on its line. A source has itself.
    toward_source: Vec<u32>,
}

impl SupplyTree {
    /// Whether a hex has a line.
    pub fn reaches(&self, index: u32) -> bool {
        self.toward_source[index as usize] != CLOSED
    }

    /// The next hex on a hex's line, unless it is a source or has none.
    pub fn next_from(&self, index: u32) -> Option<u32> {
        let next = self.toward_source[index as usize];
        if next != CLOSED && next != index {
            Some(next)
        } else {
            None
        }
    }
}

impl Situation<'_> {
    /// M8: the combat units on the map that can trace no line to a source of their side's.
    pub fn unsupplied(&self) -> BTreeSet<UnitIx> {
        let mut cut_off = BTreeSet::new();
        if self.chart.rules.supply.is_none() {
            return cut_off;
        }
        if self.bear_on_supply() {
            return self.unsupplied_under_special_rules();
        }
        // Without special rules, one search of the map serves all of a side's units that move alike.
        let mut units: Vec<_> = self.combat_units_on_map().collect();
        units.sort_unstable_by_key(|&(unit, _)| (self.board[unit].side, self.board[unit].class));
        for of_side in units.chunk_by(|a, b| self.board[a.0].side == self.board[b.0].side) {
            let (any, _) = of_side[0];
            let Some(line) = self.line_of_supply(any) else {
                continue;
            };
            let blocked = self.hexes_blocking_supply(any, line.cut_by_zoc);
            for alike in of_side.chunk_by(|a, b| self.board[a.0].class == self.board[b.0].class) {
                let supplied = self.spread_supply_to(alike, &line, &blocked);
                for &(unit, hex) in alike {
                    if !supplied.contains(hex) {
                        cut_off.insert(unit);
                    }
                }
            }
        }
        cut_off
    }

    /// Spreads supply only until it has come to all these units, which are of one side and move
    /// alike.
    fn spread_supply_to(&self, units: &[(UnitIx, Hex)], line: &Line, blocked: &HexSet) -> HexSet {
        let (any, _) = units[0];
        let mut waiting = units;
        self.spread_supply(any, line, blocked, |reached| {
            while let [(_, hex), rest @ ..] = waiting
                && reached.contains(*hex)
            {
                waiting = rest;
            }
            waiting.is_empty()
        })
    }

    /// Most units' shortest lines are open, and so need no search of their own.
    fn unsupplied_under_special_rules(&self) -> BTreeSet<UnitIx> {
        let mut cut_off = BTreeSet::new();
        let mut trees = FxHashMap::default();
        for (unit, hex) in self.combat_units_on_map() {
            let tree = trees
                .entry((self.board[unit].side, self.board[unit].class))
                .or_insert_with(|| self.supply_tree(unit));
            let Some(tree) = tree else { continue };
            let index = self.board.ground().index(hex) as u32;
            if tree.reaches(index) && self.is_line_open(unit, tree, index) {
                continue;
            }
            let may_have_another = tree.reaches(index) || self.chart.special.may_open_steps();
            let traces = |line: Line| self.traces(unit, hex, &line, Tracing::ForSupply);
            if !(may_have_another && self.line_of_supply(unit).is_some_and(traces)) {
                cut_off.insert(unit);
            }
        }
        cut_off
    }

    fn is_line_open(&self, unit: UnitIx, tree: &SupplyTree, start: u32) -> bool {
        let hex = |index: u32| self.board.ground().hex_at(index as usize);
        let mut from = start;
        while let Some(to) = tree.next_from(from) {
            if self.is_line_banned(unit, hex(from), hex(to), Tracing::ForSupply) {
                return false;
            }
            from = to;
        }
        true
    }

    /// M8: the shortest lines of a unit like this one. `None` if it needs no supply.
    pub fn supply_tree(&self, unit: UnitIx) -> Option<SupplyTree> {
        let line = self.line_of_supply(unit)?;
        let ground = self.board.ground();
        let blocked = self.hexes_blocking_supply(unit, line.cut_by_zoc);
        let steps = self.chart.steps(ground, self.board[unit].class);
        let mut toward_source = vec![CLOSED; ground.area()];
        let mut outward = Vec::new();
        for &source in line.ends.iter().filter(|&&hex| !blocked.contains(hex)) {
            let index = ground.index(source);
            toward_source[index] = index as u32;
            outward.push(index as u32);
        }
        let mut done = 0;
        for _ in 0..line.length.unwrap_or(u32::MAX) {
            let ring = done..outward.len();
            if ring.is_empty() {
                break;
            }
            done = ring.end;
            for place in ring {
                let to = outward[place];
                for (side, from) in ground.around()[to as usize].into_iter().enumerate() {
                    let opposite_side = (side + 3) % 6;
                    if from != CLOSED
                        && toward_source[from as usize] == CLOSED
                        && steps[from as usize][opposite_side] != CLOSED
                        && !blocked.contains(ground.hex_at(from as usize))
                    {
                        toward_source[from as usize] = to;
                        outward.push(from);
                    }
                }
            }
        }
        Some(SupplyTree {
            outward,
            toward_source,
        })
    }

    /// M8: the hexes that a unit traces supply to. `None` if it needs no supply.
    pub fn supply_sources(&self, unit: UnitIx) -> Option<Arc<OrderedSet<Hex>>> {
        self.chart.supply_sources[self.board[unit].side?.0].clone()
    }

    /// M8: the hexes in which a unit like this one is supplied. `None` if it needs no supply.
    pub fn supplied_hexes(&self, unit: UnitIx) -> Option<HexSet> {
        let line = self.line_of_supply(unit)?;
        if self.bear_on_supply() {
            return Some(self.hexes_tracing(unit, &line));
        }
        let blocked = self.hexes_blocking_supply(unit, line.cut_by_zoc);
        Some(self.spread_supply(unit, &line, &blocked, |_| false))
    }

    fn spread_supply(
        &self,
        unit: UnitIx,
        line: &Line,
        blocked: &HexSet,
        is_enough: impl FnMut(&HexSet) -> bool,
    ) -> HexSet {
        let passages = self
            .chart
            .passages(self.board.ground(), self.board[unit].class);
        // The line runs from the unit to the source, so the search from the source goes backward.
        let backward = true;
        let sources = line.ends.iter().copied();
        passages.spread_until(sources, blocked, line.length, backward, is_enough)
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
            if !cut_by_zoc {
                continue;
            }
            for next in ground.neighbours(hex) {
                if !occupied.contains(next)
                    && !blocked.contains(next)
                    && self.controls(other, hex, next)
                {
                    blocked.insert(next);
                }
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
