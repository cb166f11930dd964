//! What one side can see of a game in play (T11).

use crate::board::{Facing, MarkerPair, Place, Presence, SideIx, UnitIx};
use crate::play::State;
use sandtable_format::model::Order;
use std::borrow::Cow;

/// A piece as a side sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// Either marker of another side's pair is seen as the first of the two.
    pub piece: UnitIx,
    pub at: Place,
    pub facing: Option<Facing>,
    pub step: u32,
    pub order: Order,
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
    /// The game without the other sides' secrets. It is copied only if they have any.
    pub fn as_seen_by(&self, side: Option<SideIx>) -> View<'_> {
        let mut seen = Cow::Borrowed(self);
        for [real, decoy] in self.board.marker_pairs() {
            if self.board[real].side != side && self.position.is_on_table(real) {
                seen.to_mut().forget_which_is_real([real, decoy]);
            }
        }
        View(seen)
    }

    fn forget_which_is_real(&mut self, markers: MarkerPair) {
        let [real, _] = markers;
        self.clear_log();
        self.phase_start = None;
        for unit in self.position.troops(&self.board, real) {
            self.position[unit].hidden_in = None;
        }
        let mut stands = markers.map(|one| (self.position[one].at, self.position[one].facing));
        stands.sort();
        for (marker, (place, facing)) in markers.into_iter().zip(stands) {
            self.position.remove(&self.board, marker, Presence::Waiting);
            self.position[marker].facing = facing;
            self.position[marker].last_hex = None;
            if place != Place::Off {
                self.position.bring_on(&self.board, marker, place, marker);
            }
        }
    }

    /// The pieces in play, place by place. With no side, it is the view of an onlooker, who knows
    /// no secrets.
    pub fn view(&self, side: Option<SideIx>) -> Vec<Seen> {
        let pieces = self.position.on_table().iter();
        let mut view: Vec<_> = pieces.map(|&piece| self.see(piece, side)).collect();
        view.sort_by_key(|seen| (seen.at, seen.piece, seen.facing));
        view
    }

    fn see(&self, piece: UnitIx, side: Option<SideIx>) -> Seen {
        let counter = &self.position[piece];
        let mut seen = Seen {
            piece,
            at: counter.at,
            facing: counter.facing,
            step: counter.step,
            order: counter.order,
            is_supplied: counter.is_supplied,
            is_unknown: false,
        };
        if self.board[piece].side != side
            && let Some([first, _]) = self.board.pair_of(piece)
        {
            seen.piece = first;
            seen.is_unknown = true;
        }
        seen
    }

    /// Whether the screen shows one side something that another must not see.
    pub fn has_secrets(&self) -> bool {
        let mut markers = self.board.markers();
        markers.any(|marker| self.position.is_on_table(marker))
    }
}
