//! The hexes of a picture, pinned by the centres of three of them.

use kurbo::{Affine, Point};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::Scan;

/// The centres of the hexes at the top left, the top right and the bottom left of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corners(pub(super) [Point; 3]);

impl Corners {
    /// Refuses points that would squash or mirror the picture.
    pub fn new(points: [Point; 3]) -> Result<Self, &'static str> {
        let across = points[1] - points[0];
        let down = points[2] - points[0];
        match across.cross(down) / (across.length() * down.length()) {
            0.5.. => Ok(Self(points)),
            ..-0.5 => {
                Err("Those would mirror the picture. The top right comes before the bottom left.")
            }
            _ => Err("Those three lie almost in a line. They must be in three corners of the map."),
        }
    }

    /// In the order in which they were given.
    pub fn points(self) -> [Point; 3] {
        self.0
    }
}

/// So many columns and rows of hexes, laid between three corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub corners: Corners,
    pub layout: Layout,
    /// At least 2, like `rows`.
    pub columns: i32,
    pub rows: i32,
}

impl Lattice {
    /// Takes the sheet to the picture.
    pub fn to_picture(&self) -> Affine {
        let hexes = [
            Hex::new(0, 0),
            Hex::new(self.columns - 1, 0),
            Hex::new(0, self.rows - 1),
        ];
        let spanned = |[origin, a, b]: [Point; 3]| {
            Affine::new([
                a.x - origin.x,
                a.y - origin.y,
                b.x - origin.x,
                b.y - origin.y,
                origin.x,
                origin.y,
            ])
        };
        spanned(self.corners.0) * spanned(hexes.map(|hex| self.layout.centre(hex))).inverse()
    }

    /// See [`Scan::alignment`].
    pub fn alignment(&self) -> Affine {
        self.to_picture()
            .inverse()
            .then_translate(-Scan::origin(self.layout))
    }

    /// From a hex's centre to its corner, in the picture.
    pub(super) fn radius(&self) -> f64 {
        self.to_picture().determinant().abs().sqrt()
    }

    /// How far the hexes are from regular in the picture: their longest span over their shortest, less 1.
    pub fn distortion(&self) -> f64 {
        let radii = kurbo::Ellipse::from_affine(self.to_picture()).radii();
        radii.x.max(radii.y) / radii.x.min(radii.y) - 1.0
    }
}
