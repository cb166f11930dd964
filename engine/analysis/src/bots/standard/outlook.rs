//! How the whole game stands for a side: who is ahead, who is still to come, and how long is left.

use super::atlas::Atlas;
use super::valuation::{number, time_left};
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use sandtable_rules::board::{PhaseSpec, Place, Presence, SideIx, UnitIx};
use sandtable_rules::play::State;
use sandtable_rules::rules::{Factor, Verdict};

/// How much danger weighs with a side that is ahead.
const CAUTION_AHEAD: f32 = 0.9;
/// The same for a side that is not, at the start and at the end.
const CAUTION_AT_FIRST: f32 = 0.7;
const CAUTION_AT_LAST: f32 = 0.25;
/// How much more careful a side is that gains more by waiting for its reserves than the enemy does.
const WAITING: f32 = 0.89;

/// Enemy troops that are not yet on the map.
pub(super) struct Coming {
    /// Where they are likely to enter, and in how many turns.
    pub hex: Hex,
    pub turns: f32,
    pub strength: f32,
    /// One of them, if they could enter in the enemy's next move.
    pub vanguard: Option<UnitIx>,
}

pub(super) struct Outlook {
    pub is_ahead: bool,
    /// About 1, and less for a side that must take risks.
    pub caution: f32,
    /// This turn included.
    pub turns_left: f32,
    /// Its strength over the enemy's, with those of both who are still to come.
    pub odds: f32,
    pub enemy_moves_again: bool,
    /// The enemy's hidden strength, shared out among his markers.
    pub marker_strength: f32,
    pub coming: Vec<Coming>,
}

/// An army's strength, by where it is.
#[derive(Default)]
struct Muster {
    on_map: f32,
    coming: f32,
    hidden: f32,
}

impl Muster {
    fn whole(&self) -> f32 {
        (self.on_map + self.coming + self.hidden).max(0.1)
    }
}

/// How a side stands in the score.
pub(super) struct Standing {
    /// Whether it would win if the game ended now.
    pub is_ahead: bool,
    /// How careful that lets it be.
    pub caution: f32,
}

impl Standing {
    pub fn of(state: &State, side: SideIx) -> Self {
        let situation = state.situation();
        let is_ahead = situation.final_ending().verdict == Verdict::Won(side);
        let caution = if is_ahead {
            CAUTION_AHEAD
        } else {
            CAUTION_AT_LAST + (CAUTION_AT_FIRST - CAUTION_AT_LAST) * time_left(&situation)
        };
        Self { is_ahead, caution }
    }
}

impl Outlook {
    pub fn new(atlas: &Atlas, state: &State, side: SideIx) -> Self {
        let board = state.board();
        let own = muster(state, |unit| board[unit].side == Some(side));
        let enemy = muster(state, |unit| board[unit].side != Some(side));
        let is_enemy_marker =
            |&it: &UnitIx| board[it].side != Some(side) && state.position()[it].at != Place::Off;
        let markers = board.markers().filter(is_enemy_marker).count();
        let marker_strength = enemy.hidden / markers.max(1) as f32;
        let standing = Standing::of(state, side);
        let gain_by_waiting = own.coming / own.whole() - enemy.coming / enemy.whole();
        let patience = WAITING * gain_by_waiting * time_left(&state.situation());
        Self {
            is_ahead: standing.is_ahead,
            caution: standing.caution * patience.exp(),
            turns_left: (board.turns + 1 - state.turn()) as f32,
            odds: own.whole() / enemy.whole(),
            enemy_moves_again: enemy_moves_again(state, side),
            marker_strength,
            coming: coming(atlas, state, side, marker_strength),
        }
    }
}

fn muster(state: &State, is_of_army: impl Fn(UnitIx) -> bool) -> Muster {
    let board = state.board();
    let situation = state.situation();
    let mut muster = Muster::default();
    for unit in board.units().filter(|&unit| is_of_army(unit)) {
        let piece = &state.position()[unit];
        let strength = number(situation.factor(unit, Factor::Attack));
        match (piece.presence, piece.at) {
            (Presence::InPlay, Place::Hex(_)) => muster.on_map += strength,
            (Presence::InPlay, Place::Box(_)) => muster.coming += strength,
            (Presence::InPlay, Place::Off) => muster.hidden += strength,
            (Presence::Waiting, _) if board[unit].arrival.is_some() => muster.coming += strength,
            _ => {}
        }
    }
    muster
}

fn enemy_moves_again(state: &State, side: SideIx) -> bool {
    if state.turn() < state.board().turns || state.cup().any(|chit| chit.side != side) {
        return true;
    }
    let is_now = |phase: &&PhaseSpec| std::ptr::eq(*phase, state.phase());
    let mut later = state.board().phases().skip_while(|phase| !is_now(phase));
    later.any(|phase| {
        phase.side != Some(side) && matches!(phase.kind, PhaseKind::Move | PhaseKind::Combat)
    })
}

/// The enemy's troops on the tracks, and his reinforcements.
fn coming(atlas: &Atlas, state: &State, side: SideIx, marker_strength: f32) -> Vec<Coming> {
    let board = state.board();
    let situation = state.situation();
    let strength = |&piece: &UnitIx| {
        if board[piece].side == Some(side) {
            0.0
        } else if board[piece].marker.is_some() {
            marker_strength
        } else {
            number(situation.factor(piece, Factor::Attack))
        }
    };
    let from = |place: Place, wait: u32, pieces: &[UnitIx]| {
        let strength: f32 = pieces.iter().map(strength).sum();
        if strength <= 0.0 {
            return None;
        }
        let (hex, moves) = atlas.routes.way_in(board, place)?;
        // Troops that arrive in a box must wait a turn there before they enter the map.
        let longest_wait = if place.is_box() { 0 } else { 1 };
        let vanguard = if moves == 0.0 && wait <= longest_wait {
            let fighter = pieces.iter().copied().find(|&it| board.is_combat(it));
            Some(fighter.unwrap_or(pieces[0]))
        } else {
            None
        };
        Some(Coming {
            hex,
            turns: wait as f32 + moves,
            strength,
            vanguard,
        })
    };
    let mut coming = Vec::new();
    for (place, stack) in state.position().stacks() {
        if place.is_box() {
            coming.extend(from(place, 0, stack));
        }
    }
    for arrival in board.arrivals().map(|arrival| &board[arrival]) {
        let mut waiting = arrival.units.clone();
        waiting.retain(|&unit| state.position()[unit].presence == Presence::Waiting);
        waiting.truncate(arrival.draw.map_or(usize::MAX, |draw| draw as usize));
        if let Some(&middle) = arrival.places.iter().nth(arrival.places.len() / 2) {
            let wait = arrival.turn.saturating_sub(state.turn());
            coming.extend(from(middle, wait, &waiting));
        }
    }
    coming
}
