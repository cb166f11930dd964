//! What one side can see of a game in play.

use super::State;
use crate::board::{Facing, Place, SideIx, Status, UnitIx};
use std::borrow::Cow;

/// A piece as a side sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// Either marker of another side's pair is seen as the first of the two.
    pub piece: UnitIx,
    pub at: Place,
    pub facing: Option<Facing>,
    pub step: u32,
    pub status: Status,
    pub is_supplied: bool,
    /// Whether it is a marker of which this side cannot tell if it is real.
    pub is_unknown: bool,
}

/// A game as one side knows it: all that a bot is given. Every marker of another side is an empty
/// one, and the markers of a pair are told apart only by where they are.
pub struct View<'a>(Cow<'a, State>);

impl std::ops::Deref for View<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl State {
    pub fn as_seen_by(&self, side: Option<SideIx>) -> View<'_> {
        let board = &self.board;
        let mut seen = Cow::Borrowed(self);
        let pairs = board
            .markers()
            .step_by(2)
            .filter(|&real| board[real].side != side && self.position[real].at != Place::Off);
        for pair in pairs.filter_map(|real| board.pair_of(real)) {
            let state = seen.to_mut();
            state.events.clear();
            state.phase_start = None;
            for unit in state.position.troops(board, pair[0]) {
                state.position[unit].hidden_in = None;
            }
            let mut stands =
                pair.map(|marker| (state.position[marker].at, state.position[marker].facing));
            stands.sort();
            for (marker, (place, facing)) in pair.into_iter().zip(stands) {
                state.position.remove(board, marker, Status::Waiting);
                state.position[marker].facing = facing;
                state.position[marker].last_hex = None;
                if place != Place::Off {
                    state.position.bring_on(board, marker, place, marker);
                }
            }
        }
        View(seen)
    }

    /// The pieces in play, place by place. With no side, the view of an onlooker, who knows no secrets.
    pub fn view(&self, side: Option<SideIx>) -> Vec<Seen> {
        let see = |piece: UnitIx| {
            let state = &self.position[piece];
            let disguise = self
                .board
                .pair_of(piece)
                .filter(|_| self.board[piece].side != side)
                .map(|[first, _]| first);
            Seen {
                piece: disguise.unwrap_or(piece),
                at: state.at,
                facing: state.facing,
                step: state.step,
                status: state.status,
                is_supplied: state.is_supplied,
                is_unknown: disguise.is_some(),
            }
        };
        let mut seen: Vec<_> = self
            .position
            .stacks()
            .flat_map(|(_, pieces)| pieces)
            .map(|&piece| see(piece))
            .collect();
        seen.sort_by_key(|it| (it.at, it.piece, it.facing));
        seen
    }

    /// Whether the screen shows one side something that another must not see.
    pub fn has_secrets(&self) -> bool {
        self.board
            .markers()
            .any(|marker| self.position[marker].at != Place::Off)
    }
}
