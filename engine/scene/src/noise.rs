//! Variety that looks random, and depends only on where a thing is.

use kurbo::{Point, Vec2};
use sandtable_format::hex::{Corner, Layout};

/// The same run of numbers for the same spot and element, on every machine.
pub(crate) struct Noise(u64);

impl Noise {
    pub(crate) fn at(point: Point, element: u64) -> Self {
        let cell = |length: f64| (length * 61.0 + 0.25).floor() as i64 as u64;
        Self(
            cell(point.x).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                ^ cell(point.y).wrapping_mul(0xc2b2_ae3d_27d4_eb4f)
                ^ element,
        )
    }

    pub(crate) fn of_variant(variant: u8) -> Self {
        Self::at(Point::new(variant.into(), 0.0), 5)
    }

    /// One of so many, counted from 0.
    pub(crate) fn pick(&mut self, count: u8) -> u8 {
        self.between(0.0, count.into()) as u8
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(0x5851_f42d_4c95_7f2d)
            .wrapping_add(0x1405_7b7e_f767_814f);
        self.0 ^= self.0 >> 29;
        low + (high - low) * (self.0.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11) as f64
            / (1_u64 << 53) as f64
    }

    pub(crate) fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub(crate) fn offset(&mut self, most: f64) -> Vec2 {
        Vec2::new(self.between(-most, most), self.between(-most, most))
    }
}

/// A corner, moved a little so that lines along hexsides look drawn by hand.
pub(crate) fn wobbly(layout: Layout, corner: Corner) -> Point {
    let point = layout.corner_point(corner);
    point + Noise::at(point, 0).offset(0.08)
}
