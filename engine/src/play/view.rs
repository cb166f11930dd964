//! What one side can see of a game in play.

use super::State;
use crate::board::{Facing, Place, SideIx, Status, UnitIx};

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

impl State {
    /// The pieces in play, place by place. With no side, the view of an onlooker, who knows no secrets.
    pub fn view(&self, side: Option<SideIx>) -> Vec<Seen> {
        let see = |piece: UnitIx| {
            let state = &self.position[piece];
            let disguise = self.board.pair_of(piece).filter(|_| self.board[piece].side != side).map(|[first, _]| first);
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
        let mut seen: Vec<_> = self.position.stacks().flat_map(|(_, pieces)| pieces).map(|&piece| see(piece)).collect();
        seen.sort_by_key(|it| (it.at, it.piece, it.facing));
        seen
    }

    /// Whether the screen shows one side something that another must not see.
    pub fn has_secrets(&self) -> bool {
        self.board.markers().any(|marker| self.position[marker].at != Place::Off)
    }
}
