//! What special rules have brought about, written into a saved position (S6).

use super::tables::{put, put_switch};
use crate::board::{Bearer, Board, Position, Presence, UnitIx};
use crate::play::special::Comeback;
use crate::play::state::{LastingState, Stage};
use sandtable_format::document::{Table, Value};
use sandtable_format::model::{Deed, Kind, id_for};
use std::collections::BTreeMap;

/// Adds to the scenario's `start`.
pub(super) fn add_to_start(lasting: &LastingState, start: &mut Table) {
    let board = lasting.board;
    let position = lasting.position;
    let spent = lasting.spent_events.iter().map(|&it| board[it].path.last());
    put(start, "did", deeds(board, position));
    put(start, "tallies", tallies(board, position));
    put(start, "scored", points_scored(board, position));
    put(start, "spent_events", Value::list(spent));
    put(start, "conditions_met", Value::list(lasting.conditions_met));
    if board.has_opening_rules() {
        put_switch(start, "after_events", lasting.stage == Stage::Open);
    }
    // Supply is traced afresh once the events of the phase's start have seen it.
    if board.has_opening_rules() && lasting.stage != Stage::Open {
        let cut_off = board.units().filter(|&it| !position[it].is_supplied);
        let ids = cut_off.map(|it| &board[it].id);
        put(start, "unsupplied", Value::list(ids));
    }
}

/// What each unit has done in this turn.
fn deeds(board: &Board, position: &Position) -> Value {
    let mut did = Table::default();
    for unit in board.units() {
        let noted = position.ledger.doings(unit).this_turn;
        let deeds = Deed::ALL.into_iter().filter(|&deed| noted.has(deed));
        let words = Value::list(deeds.map(Deed::word));
        put(&mut did, board[unit].id.as_str(), words);
    }
    Value::table(did)
}

/// The tallies that are not as they start.
fn tallies(board: &Board, position: &Position) -> Value {
    let mut tallies = Table::default();
    for (tally, written) in board.tallies().zip(board.game().rules.tallies.values()) {
        let now = position.ledger.tally(tally);
        if now != written.limited(written.start.into()) {
            put(&mut tallies, board[tally].id.as_str(), Value::from(now));
        }
    }
    Value::table(tallies)
}

/// The points that events and the umpire have given each side.
fn points_scored(board: &Board, position: &Position) -> Value {
    let mut scored = Table::default();
    for side in board.sides() {
        let points = position.ledger.scored(side);
        if points != 0 {
            put(&mut scored, board[side].id.as_str(), Value::from(points));
        }
    }
    Value::table(scored)
}

pub(super) fn states_of(board: &Board, position: &Position, bearer: Bearer) -> Value {
    let states = position.ledger.states_of(bearer);
    Value::list(states.map(|state| &board[state].id))
}

pub(super) fn hex_states(board: &Board, position: &Position) -> Value {
    let mut hexes = Table::default();
    for hex in position.ledger.marked_hexes() {
        put(
            &mut hexes,
            &board.hex_name(hex),
            states_of(board, position, Bearer::Hex(hex)),
        );
    }
    Value::table(hexes)
}

/// A withdrawn unit that will return becomes a reinforcement of its own.
pub(super) fn add_returns(
    board: &Board,
    position: &Position,
    withdrawn: &BTreeMap<UnitIx, Option<Comeback>>,
    reinforcements: &mut Table,
) {
    for (&unit, comeback) in withdrawn {
        if let Some(Comeback { turn, places }) = comeback
            && *turn <= board.turns
            && position[unit].presence == Presence::Waiting
        {
            let name = format!("{} returns", board[unit].id);
            let id = id_for(&name, Kind::Reinforcement, |id| {
                reinforcements.contains_key(id)
            });
            let entry = Value::table([
                ("turn", Value::from(*turn)),
                ("units", Value::list([&board[unit].id])),
                (
                    "enter",
                    Value::list(places.iter().map(|&it| board.place_id(it))),
                ),
            ]);
            reinforcements.insert(id.into(), entry);
        }
    }
}
