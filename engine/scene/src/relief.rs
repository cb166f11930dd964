//! Elevation: tints, contours and slope marks.
//!
//! Each band of levels is a thin wash over those below it. The washes go on twice, under the
//! terrain and over it, so that open ground takes the full tint and woods stay green.

use super::noise::wobbly;
use super::washes::{band, bands_to, wash};
use super::{Detail, Drawing, Pen, Scenery, Shape, ink, region};
use kurbo::Point;
use sandtable_format::hex::Hex;
use std::collections::BTreeSet;

impl Scenery {
    /// Water is as blue on a plateau as at the coast.
    pub(super) fn tint_level(&self, hex: Hex) -> i32 {
        if self.is_open_water(hex) {
            0
        } else {
            self.level(hex)
        }
    }

    fn contours(&self, hexes: impl Iterator<Item = Hex>) -> Vec<Vec<Point>> {
        let layout = self.ground().layout;
        region::outlines(layout, &hexes.collect(), |corner| wobbly(layout, corner))
    }

    pub(super) fn washes(&self, around: &[Hex]) -> Vec<Shape> {
        let bands: Vec<_> = around
            .iter()
            .map(|&hex| (hex, band(self.tint_level(hex))))
            .collect();
        let (low, high) = bands.iter().fold((0, 0), |(low, high), &(_, band)| {
            (band.min(low), band.max(high))
        });
        let coat = |band: i32| {
            let reached = bands
                .iter()
                .filter(|(_, own)| own * band.signum() >= band.abs())
                .map(|&(hex, _)| hex);
            let (color, share) = wash(band);
            Shape::Region(self.contours(reached), color.faded(share))
        };
        bands_to(low).chain(bands_to(high)).map(coat).collect()
    }

    /// Each slope is marked once, by the level at its top. A drop of two or more has heavier marks.
    pub(super) fn draw_slopes(&self, drawing: &mut Drawing, around: &[Hex], detail: Detail) {
        let levels: Vec<_> = around.iter().map(|&hex| (hex, self.level(hex))).collect();
        let distinct = BTreeSet::from_iter(levels.iter().map(|&(_, level)| level));
        for level in distinct.into_iter().skip(1) {
            let as_high = levels.iter().filter(|&&(_, own)| own >= level);
            for contour in self.contours(as_high.map(|&(hex, _)| hex)) {
                self.draw_contour(drawing, &contour, level, detail);
            }
        }
    }

    /// Draws those parts of a level's contour that have that very level above them.
    fn draw_contour(&self, drawing: &mut Drawing, contour: &[Point], level: i32, detail: Detail) {
        let layout = self.ground().layout;
        let hairline = Pen::pixels(ink::HACHURE.faded(0.42), 0.8);
        let mut run = Vec::new();
        for (index, (point, out)) in region::outward(layout, contour).enumerate() {
            let [above, below] = [-0.35, 0.35].map(|way| layout.hex_at(point + out * way));
            run.push(point);
            if self.level(above) != level {
                let ended = std::mem::take(&mut run);
                if ended.len() > 1 {
                    drawing.line(ended, hairline);
                }
            } else if detail >= Detail::Near && !self.is_open_water(below) {
                let is_steep = level.saturating_sub(self.level(below)) > 1;
                let (weight, opacity) = if is_steep { (1.3, 0.75) } else { (0.92, 0.45) };
                let length = [0.3, 0.18][index % 2] * weight;
                let half_base = out.turn_90() * 0.022 * weight;
                let hachure = [point - half_base, point + half_base, point + out * length];
                drawing.fill(hachure, ink::HACHURE.faded(opacity));
            }
        }
        if !run.is_empty() {
            run.push(contour[0]);
            drawing.line(run, hairline);
        }
    }
}
