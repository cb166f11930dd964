//! Where one hex is from another, in terms that hold on every line and in every layout.

use super::{Hex, Layout, Orientation};
use serde::{Deserialize, Serialize};

/// Steps along two directions, the second 60° clockwise from the first.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize,
)]
pub struct Offset(i32, i32);

/// A way of turning a shape about a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    /// West and east change places.
    Mirror,
    /// North and south change places.
    Flip,
}

impl Offset {
    /// The same place of a shape, once that is turned about its origin.
    pub fn turned(self, turn: Turn, orientation: Orientation) -> Self {
        let Self(q, r) = self;
        match (turn, orientation) {
            (Turn::Clockwise, _) => Self(-r, q + r),
            (Turn::Anticlockwise, _) => Self(q + r, -q),
            (Turn::Mirror, Orientation::Flat) => Self(-q, q + r),
            (Turn::Mirror, Orientation::Pointy) => Self(-q - r, r),
            (Turn::Flip, Orientation::Flat) => Self(q, -q - r),
            (Turn::Flip, Orientation::Pointy) => Self(q + r, -r),
        }
    }

    /// Whether it could lead from one hex of a map to another, with room to spare.
    pub(crate) fn is_within_reach(self) -> bool {
        self.0.unsigned_abs().max(self.1.unsigned_abs()) < 10_000
    }
}

impl Layout {
    /// Where `to` is from `from`.
    pub fn offset(self, from: Hex, to: Hex) -> Offset {
        let (aq, ar) = self.axial(from);
        let (bq, br) = self.axial(to);
        // Swapping the axes back keeps a pointy shape from being a flat one's mirror image.
        let (q, r) = self.flat(bq - aq, br - ar);
        Offset(q, r)
    }

    /// The hex that is at an offset from another.
    pub fn step(self, from: Hex, Offset(q, r): Offset) -> Hex {
        let (aq, ar) = self.axial(from);
        let (q, r) = self.flat(q, r);
        self.hex(aq + q, ar + r)
    }
}
