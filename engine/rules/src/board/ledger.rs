//! What special rules keep track of in a position: states, tallies, points and deeds (part F).

use super::{Board, SideIx, StateIx, TallyIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Deed, StateId};
use std::collections::{BTreeMap, BTreeSet};

/// Some of the things that a unit can have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deeds(u8);

impl Deeds {
    pub fn of(deeds: &[Deed]) -> Self {
        Self(deeds.iter().fold(0, |bits, &deed| bits | 1 << deed as u8))
    }

    pub fn and(self, deed: Deed) -> Self {
        Self(self.0 | 1 << deed as u8)
    }

    pub fn has(self, deed: Deed) -> bool {
        self.share_any(Self::of(&[deed]))
    }

    pub fn share_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What one unit has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Doings {
    pub this_turn: Deeds,
    pub this_phase: Deeds,
    /// Whether it has stepped in the move that is under way. That counts once the move is over.
    pub is_moving: bool,
}

/// What can have a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearer {
    Unit(UnitIx),
    Hex(Hex),
}

/// The states, tallies, points and deeds of a position.
///
/// In a game with no special rules all of it is empty, and costs nothing to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    states: BTreeSet<(Bearer, StateIx)>,
    tallies: Vec<i32>,
    /// The points that events and the umpire have given.
    scored: BTreeMap<SideIx, i32>,
    /// By unit, if any rule asks.
    doings: Vec<Doings>,
}

impl Ledger {
    /// S6: as the scenario starts.
    pub(super) fn at_start(board: &Board) -> Self {
        let start = &board.scenario.start;
        let mut ledger = Self::default();
        for (id, tally) in board.game().rules.tallies.iter() {
            let value = start.tallies.get(id).copied().unwrap_or(tally.start);
            ledger.tallies.push(tally.limited(value.into()));
        }
        for (id, &points) in &start.scored {
            if let Some(side) = board.side(id.as_str()) {
                ledger.scored.insert(side, points);
            }
        }
        if board.asks_for_deeds {
            for unit in board.units() {
                let deeds = start.did.get(&board[unit].id);
                ledger.doings.push(Doings {
                    this_turn: deeds.map(|it| Deeds::of(it)).unwrap_or_default(),
                    ..Doings::default()
                });
            }
        }
        ledger.set_first_states(board);
        ledger
    }

    fn set_first_states(&mut self, board: &Board) {
        if board.game().rules.states.is_empty() {
            return;
        }
        let scenario = &board.scenario;
        let mut give = |bearer: Option<Bearer>, ids: &[StateId]| {
            if let Some(bearer) = bearer {
                for state in board.states_of(ids) {
                    self.states.insert((bearer, state));
                }
            }
        };
        for (id, entry) in &scenario.setup {
            give(board.unit(id.as_str()).map(Bearer::Unit), entry.states());
        }
        for (id, entry) in &scenario.out_of_play {
            give(board.unit(id.as_str()).map(Bearer::Unit), &entry.states);
        }
        for (label, states) in &scenario.hex_states {
            give(board.ground().hex(label.as_str()).map(Bearer::Hex), states);
        }
    }

    /// Whether a unit or a hex has a state.
    pub fn has(&self, bearer: Bearer, state: StateIx) -> bool {
        self.states.contains(&(bearer, state))
    }

    /// The states of a unit or a hex, in file order.
    pub fn states_of(&self, bearer: Bearer) -> impl Iterator<Item = StateIx> {
        let own = (bearer, StateIx(0))..=(bearer, StateIx(usize::MAX));
        self.states.range(own).map(|&(_, state)| state)
    }

    /// Whether any hex has a state.
    pub fn marks_any_hex(&self) -> bool {
        // Hexes are in order after units.
        matches!(self.states.last(), Some((Bearer::Hex(_), _)))
    }

    /// The hexes that have any state, column by column.
    pub fn marked_hexes(&self) -> Vec<Hex> {
        let mut hexes = Vec::new();
        for &(bearer, _) in &self.states {
            if let Bearer::Hex(hex) = bearer {
                hexes.push(hex);
            }
        }
        hexes.dedup();
        hexes
    }

    /// Sets or clears a state, and returns whether that changed anything.
    pub(crate) fn mark(&mut self, bearer: Bearer, state: StateIx, is_set: bool) -> bool {
        if is_set {
            self.states.insert((bearer, state))
        } else {
            self.states.remove(&(bearer, state))
        }
    }

    /// Where a tally stands.
    pub fn tally(&self, tally: TallyIx) -> i32 {
        self.tallies[tally.0]
    }

    /// F: a tally stops at its `min` and `max`.
    pub(crate) fn set_tally(&mut self, board: &Board, tally: TallyIx, value: i64) {
        self.tallies[tally.0] = board.game().rules.tallies[tally.0].limited(value);
    }

    /// The points that events and the umpire have given a side.
    pub fn scored(&self, side: SideIx) -> i32 {
        self.scored.get(&side).copied().unwrap_or(0)
    }

    pub(crate) fn add_points(&mut self, side: SideIx, points: i32) {
        let total = self.scored(side).saturating_add(points);
        self.scored.insert(side, total);
    }

    pub(crate) fn doings(&self, unit: UnitIx) -> Doings {
        self.doings.get(unit.0).copied().unwrap_or_default()
    }

    pub(crate) fn note(&mut self, unit: UnitIx, deed: Deed) {
        if let Some(doings) = self.doings.get_mut(unit.0) {
            doings.this_turn = doings.this_turn.and(deed);
            doings.this_phase = doings.this_phase.and(deed);
        }
    }

    pub(crate) fn note_step(&mut self, unit: UnitIx) {
        if let Some(doings) = self.doings.get_mut(unit.0) {
            doings.is_moving = true;
        }
    }

    /// F1: a unit has `moved` once its move is over.
    pub(crate) fn end_moves(&mut self, is_over: impl Fn(UnitIx) -> bool) {
        for unit in (0..self.doings.len()).map(UnitIx) {
            if self.doings[unit.0].is_moving && is_over(unit) {
                self.doings[unit.0].is_moving = false;
                self.note(unit, Deed::Moved);
            }
        }
    }

    pub(crate) fn begin_phase(&mut self) {
        for doings in &mut self.doings {
            doings.this_phase = Deeds::default();
        }
    }

    pub(crate) fn begin_turn(&mut self) {
        self.doings.fill(Doings::default());
    }
}
