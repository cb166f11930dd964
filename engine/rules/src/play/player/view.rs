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

impl View<'_> {
    /// A game that the viewer could be in, to be played only for its result. The hidden units that he
    /// cannot place are dealt out to the pairs of markers, a formation at a time, and `coin` decides
    /// which marker of each pair is real.
    pub fn supposing(&self, mut coin: impl FnMut() -> bool) -> State {
        let mut state = self.for_result_only();
        let board = self.board();
        for side in board.sides() {
            let mut pairs = Vec::from_iter(board.marker_pairs());
            pairs.retain(|&[real, _]| {
                board[real].side == Some(side)
                    && self.position.is_on_table(real)
                    && self.position.troops(board, real).is_empty()
            });
            if !pairs.is_empty() {
                state.deal_out_hidden_units(side, &pairs);
            }
            for pair in pairs {
                if self.position.is_on_table(pair[1]) && coin() {
                    state.swap_markers(pair);
                }
            }
        }
        state
    }
}

impl State {
    fn deal_out_hidden_units(&mut self, side: SideIx, pairs: &[MarkerPair]) {
        let board = self.board.clone();
        let is_unplaced = |&unit: &UnitIx| {
            let piece = &self.position[unit];
            board[unit].side == Some(side)
                && piece.presence == Presence::InPlay
                && piece.at == Place::Off
        };
        let units = Vec::from_iter(board.units().filter(is_unplaced));
        let mut forces = Vec::from_iter(units.chunk_by(|&a, &b| board.share_formation(a, b)));
        if forces.len() < pairs.len() {
            forces = units.chunks(1).collect();
        }
        for (force, &[real, _]) in forces.into_iter().zip(pairs.iter().cycle()) {
            for &unit in force {
                self.position[unit].hidden_in = Some(real);
            }
        }
    }

    fn swap_markers(&mut self, markers: MarkerPair) {
        let [one, other] = markers.map(|it| (self.position[it].at, self.position[it].facing));
        for (marker, (place, facing)) in markers.into_iter().zip([other, one]) {
            self.position.put(&self.board, marker, place);
            self.position[marker].facing = facing;
        }
    }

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
            self.forget_moves(marker);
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
