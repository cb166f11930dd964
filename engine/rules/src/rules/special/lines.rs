//! Lines whose steps special rules can close and open (F1, M8). The search goes backward, from the
//! ends of the line.

use super::Subject;
use crate::board::special::{HexKey, Line, Logic, TestKey, UnitKey};
use crate::board::{HexSet, Place, Test, UnitIx};
use crate::rules::Situation;
use rustc_hash::FxHashMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Affected, Banned, How};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which bans close a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Tracing {
    /// F1: all that would close its steps to a move.
    AsForMove,
    /// M8: those of them that speak of the ground. A unit that may not move is not thereby cut off.
    ForSupply,
}

impl Situation<'_> {
    /// Whether a unit in a hex has a line.
    pub(in crate::rules) fn traces(
        &self,
        unit: UnitIx,
        from: Hex,
        line: &Line,
        how: Tracing,
    ) -> bool {
        let lengths = self.search_back(unit, line, how, Some(from));
        lengths.contains_key(&from)
    }

    /// The hexes from which a unit would have a line of supply.
    pub(in crate::rules) fn hexes_tracing(&self, unit: UnitIx, line: &Line) -> HexSet {
        let mut hexes = HexSet::new(self.board.ground());
        hexes.extend(
            self.search_back(unit, line, Tracing::ForSupply, None)
                .into_keys(),
        );
        hexes
    }

    /// Whether any special rule can close or open a step of a line of supply, as things stand.
    pub(in crate::rules) fn bear_on_supply(&self) -> bool {
        let special = &self.chart.special;
        let mut bans = special.bans(Banned::Step).iter();
        let is_any_hex_marked = self.position.ledger.marks_any_hex();
        let may_hold = |test| is_any_hex_marked || !needs_marked_hex(test);
        special.may_open_steps()
            || bans.any(|ban| may_hold(&ban.when) && speaks_of_ground(&ban.when))
    }

    /// The length of a line from each hex that has one. With a `goal`, the search heads for that
    /// hex and stops there.
    fn search_back(
        &self,
        unit: UnitIx,
        line: &Line,
        tracing: Tracing,
        goal: Option<Hex>,
    ) -> FxHashMap<Hex, u32> {
        let ground = self.board.ground();
        let longest = line.length.unwrap_or(u32::MAX);
        let to_go = |hex| goal.map_or(0, |goal| ground.layout.distance(hex, goal) as u32);
        let is_open = |hex| goal == Some(hex) || !self.blocks_line(unit, hex, line.cut_by_zoc);
        let mut lengths = FxHashMap::default();
        let mut queue = BinaryHeap::new();
        for &end in line.ends.iter() {
            queue.push(Reverse((to_go(end), to_go(end), end)));
        }
        while let Some(Reverse((at_best, left, hex))) = queue.pop() {
            if at_best > longest || lengths.contains_key(&hex) || !is_open(hex) {
                continue;
            }
            let length = at_best - left;
            lengths.insert(hex, length);
            if goal == Some(hex) {
                break;
            }
            for before in ground.neighbours(hex) {
                if !lengths.contains_key(&before) && self.line_steps(unit, before, hex, tracing) {
                    queue.push(Reverse((length + 1 + to_go(before), to_go(before), before)));
                }
            }
        }
        lengths
    }

    /// M8: an enemy blocks a line, and so may its zone, except where a friend stands.
    fn blocks_line(&self, unit: UnitIx, hex: Hex, cut_by_zoc: bool) -> bool {
        match self.combat_units(Place::Hex(hex)).next() {
            Some(other) => self.board.are_enemies(unit, other),
            None => cut_by_zoc && self.in_enemy_zone(unit, hex),
        }
    }

    /// Whether a unit could take a step at some cost.
    fn line_steps(&self, unit: UnitIx, from: Hex, to: Hex, tracing: Tracing) -> bool {
        let standing = [(unit, Place::Hex(from))];
        let step = Subject::step(unit, Some(from), Some(to), How::Move).with(&standing);
        let is_opened = || self.modifiers_of(Affected::Cost, &step).set_to().is_some();
        if self.cost(unit, Some(from), to).is_err() && !is_opened() {
            return false;
        }
        !self.is_line_banned(unit, from, to, tracing)
    }

    /// Whether a ban closes a step of a unit's line.
    pub(in crate::rules) fn is_line_banned(
        &self,
        unit: UnitIx,
        from: Hex,
        to: Hex,
        tracing: Tracing,
    ) -> bool {
        let standing = [(unit, Place::Hex(from))];
        let step = Subject::step(unit, Some(from), Some(to), How::Move).with(&standing);
        let mut bans = self.chart.special.bans(Banned::Step).iter();
        bans.any(|ban| {
            self.holds(&ban.when, &step)
                && (tracing == Tracing::AsForMove || speaks_of_ground(&ban.when))
        })
    }
}

/// Whether a test can hold only of a step from or to a hex that has a state, as a blown bridge has.
fn needs_marked_hex(test: &Test) -> bool {
    test.0.needs(&|key| match key {
        TestKey::From(hex) | TestKey::To(hex) => {
            hex.0.needs(&|key| matches!(key, HexKey::State(_)))
        }
        _ => false,
    })
}

fn speaks_of_ground(test: &Test) -> bool {
    let says_where = |filter: &Logic<UnitKey>| {
        let mut keys = filter.keys().into_iter();
        keys.any(|key| matches!(key, UnitKey::At(_)))
    };
    test.0.keys().into_iter().any(|key| match key {
        TestKey::From(_) | TestKey::To(_) | TestKey::Across(_) | TestKey::Along(_) => true,
        TestKey::Unit(filter) => says_where(&filter.0),
        _ => false,
    })
}
