//! The markers of hidden movement (T11). Each side that may hide forces has a fixed stock of pairs.

use super::{Board, SideIx, UnitIx, UnitSpec};
use sandtable_format::model::{Game, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    /// The number that both markers of a pair show, from 1.
    pub force: usize,
    pub is_decoy: bool,
}

/// Which marker of each pair lies on top while the two share a place: a bit for each force. It is drawn by lot, so that
/// the one which its owner picks up first tells the enemy nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkerOrder(pub u64);

impl MarkerOrder {
    /// What a stack is sorted by, the top first.
    pub fn rank(self, board: &Board, piece: UnitIx) -> usize {
        match board[piece].marker {
            Some(Marker { force, is_decoy }) if (self.0 >> (force % 64)) & 1 == 1 => {
                if is_decoy {
                    piece.0 - 1
                } else {
                    piece.0 + 1
                }
            }
            _ => piece.0,
        }
    }
}

pub(super) fn compile(game: &Game) -> Vec<UnitSpec> {
    let Some(rule) = &game.rules.hidden else {
        return Vec::new();
    };
    let sides = game
        .sides
        .keys()
        .enumerate()
        .filter(|(_, id)| rule.sides.is_empty() || rule.sides.contains(id));
    let owners = sides.flat_map(|(side, _)| (0..rule.forces()).map(move |_| SideIx(side)));
    let pair = |(force, side)| {
        [false, true].map(|is_decoy| UnitSpec {
            id: format!("?{force}{}", if is_decoy { "-decoy" } else { "" })
                .as_str()
                .into(),
            side: Some(side),
            // Like an HQ, a marker neither fights nor takes room.
            role: Role::Hq,
            mounted: false,
            class: 0,
            chain_of_command: Default::default(),
            points: 0,
            arrival: None,
            ratings: Default::default(),
            marker: Some(Marker { force, is_decoy }),
        })
    };
    (1..).zip(owners).flat_map(pair).collect()
}

impl Board {
    pub fn markers(&self) -> impl Iterator<Item = UnitIx> + use<> {
        (self.game().units.len()..self.pieces.len()).map(UnitIx)
    }

    /// The real marker and the decoy of the pair that a marker belongs to.
    pub fn pair_of(&self, marker: UnitIx) -> Option<[UnitIx; 2]> {
        let real = marker.0 - usize::from(self[marker].marker?.is_decoy);
        Some([UnitIx(real), UnitIx(real + 1)])
    }
}
