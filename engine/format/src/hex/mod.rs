//! Hex geometry: integer coordinates, hexsides, corners, lines, labels and pixel layout.

mod inference;
mod layout;
mod numbering;
mod offset;
pub mod scheme;

pub use inference::NoNumbering;
pub use layout::{Corner, Crossing, HEX_WIDTH, Layout, Orientation, Shifted};
pub use numbering::{Numbering, NumberingFlaw};
pub use offset::{Offset, Turn};
pub use scheme::MAX_FIRST_NUMBER;

/// A hex by column and row, counted from 0. It may lie outside any map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    pub column: i32,
    pub row: i32,
}

impl Hex {
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }
}

/// The border between two hexes, the same from either of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hexside(Hex, Hex);

impl Hexside {
    /// The hexes may come in either order. Nothing checks that they are neighbours.
    pub fn between(a: Hex, b: Hex) -> Self {
        Self(a.min(b), a.max(b))
    }

    pub fn hexes(self) -> [Hex; 2] {
        [self.0, self.1]
    }
}
