//! The markers of hidden movement (T11). Each side that may hide forces has a fixed stock of pairs.

use super::{Board, SideIx, UnitIx, UnitSpec};
use sandtable_format::model::{Game, Role};

/// One of the two markers of a hidden force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    /// The number that both markers of a pair show, from 1.
    pub force: usize,
    pub is_decoy: bool,
}

/// A force's real marker, and then its decoy.
pub type MarkerPair = [UnitIx; 2];

/// Which marker of each pair lies on top while the two share a place: a bit for each force. It is
/// drawn by lot, so that the one which its owner picks up first tells the enemy nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkerOrder(pub u64);

impl MarkerOrder {
    /// What a stack is sorted by, the top first.
    pub fn rank(self, board: &Board, piece: UnitIx) -> usize {
        let Some(marker) = board[piece].marker else {
            return piece.0;
        };
        let is_swapped = (self.0 >> (marker.force % 64)) & 1 == 1;
        if !is_swapped {
            piece.0
        } else if marker.is_decoy {
            piece.0 - 1
        } else {
            piece.0 + 1
        }
    }
}

/// The markers of all sides, each real one followed by its decoy.
pub(super) fn compile(game: &Game) -> Vec<UnitSpec> {
    let mut markers = Vec::new();
    let Some(rule) = &game.rules.hidden else {
        return markers;
    };
    for (side, id) in game.sides.keys().enumerate() {
        if !rule.sides.is_empty() && !rule.sides.contains(id) {
            continue;
        }
        for _ in 0..rule.forces() {
            let force = markers.len() / 2 + 1;
            for is_decoy in [false, true] {
                markers.push(marker_spec(Marker { force, is_decoy }, SideIx(side)));
            }
        }
    }
    markers
}

fn marker_spec(marker: Marker, side: SideIx) -> UnitSpec {
    let suffix = if marker.is_decoy { "-decoy" } else { "" };
    UnitSpec {
        id: format!("?{}{suffix}", marker.force).as_str().into(),
        side: Some(side),
        // Like an HQ, a marker neither fights nor takes room.
        role: Role::Hq,
        mounted: false,
        class: 0,
        chain_of_command: Default::default(),
        points: 0,
        arrival: None,
        ratings: Default::default(),
        marker: Some(marker),
    }
}

impl Board {
    /// Every marker, in play or not, each real one followed by its decoy.
    pub fn markers(&self) -> impl Iterator<Item = UnitIx> + use<> {
        (self.game().units.len()..self.pieces.len()).map(UnitIx)
    }

    pub(crate) fn marker_pairs(&self) -> impl Iterator<Item = MarkerPair> + use<> {
        let real_markers = self.markers().step_by(2);
        real_markers.map(|real| [real, UnitIx(real.0 + 1)])
    }

    /// The pair that a marker belongs to.
    pub fn pair_of(&self, marker: UnitIx) -> Option<MarkerPair> {
        let real = marker.0 - usize::from(self[marker].marker?.is_decoy);
        Some([UnitIx(real), UnitIx(real + 1)])
    }

    pub(crate) fn is_marker(&self, piece: UnitIx) -> bool {
        self[piece].marker.is_some()
    }
}
