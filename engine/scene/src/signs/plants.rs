//! Trees and smaller plants, and the colour of their leaves.

use super::{SHADOW, Sign, scaled, tuft};
use crate::noise::Noise;
use crate::{Detail, Drawing, Pen, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::Color;
use std::f64::consts::TAU;

impl Sign<'_> {
    /// A forest's trees are of its own colour, be that autumn's. On other ground they are green.
    pub(super) fn leaf(&self, depth: f64) -> Color {
        let color = if self.style.is_forest() {
            self.style.color()
        } else {
            ink::WOODS
        };
        ink::tone(color, depth)
    }

    pub(super) fn tree(&self, drawing: &mut Drawing, at: Point, radius: f64, crown: Color) {
        if self.detail == Detail::Full {
            drawing.disc(
                at + (radius * 0.2, radius * 0.25),
                radius,
                self.leaf(1.7).faded(0.75),
            );
        }
        drawing.disc(at, radius, crown);
        if self.detail == Detail::Full {
            let light = self.leaf(0.0).mixed(ink::PALE, 0.45);
            drawing.disc(
                at - (radius * 0.28, radius * 0.3),
                radius * 0.45,
                crown.mixed(light, 0.5),
            );
        }
    }

    pub(super) fn reeds(&self, drawing: &mut Drawing) {
        let water = [Point::new(-0.16, 0.04), Point::new(0.16, 0.04)];
        drawing.line(water, Pen::new(ink::BANK, 0.03));
        tuft(drawing, Point::ZERO, 0.17, Color::hex(0x4f7355));
    }

    pub(super) fn bush(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let color = self.leaf(0.55).mixed(ink::HACHURE, 0.25);
        for centre in [(-0.05, 0.0), (0.05, 0.01), (0.0, -0.04)] {
            drawing.disc(centre.into(), noise.between(0.035, 0.06), color);
        }
    }

    pub(super) fn vine(&self, drawing: &mut Drawing) {
        let at = Point::ZERO;
        let along = Vec2::from_angle(self.turn) * 0.1;
        drawing.line([at - along, at + along], Pen::new(self.leaf(0.5), 0.06));
        drawing.disc(at + along.turn_90() * 0.35, 0.03, Color::hex(0x7b4f73));
    }

    pub(super) fn fir(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = noise.between(0.85, 1.15);
        let depth = noise.between(0.75, 1.05);
        drawing.line(
            scaled(size, [(0.0, 0.1), (0.0, 0.18)]),
            Pen::new(ink::ROAD_CASING, 0.03),
        );
        for (tip, foot, half) in [(-0.1, 0.13, 0.14), (-0.23, 0.01, 0.1)] {
            drawing.fill(
                scaled(size, [(-half, foot), (0.0, tip), (half, foot)]),
                self.leaf(depth),
            );
            drawing.fill(
                scaled(size, [(0.0, foot), (0.0, tip), (half, foot)]),
                self.leaf(depth + 0.6),
            );
        }
    }

    pub(super) fn palm(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let start = noise.between(0.0, TAU);
        let length = noise.between(0.2, 0.27);
        let depth = noise.between(0.7, 1.3);
        for (offset, color) in [
            (SHADOW, self.leaf(2.2).faded(0.55)),
            (Vec2::ZERO, self.leaf(depth)),
        ] {
            for way in
                (0..7).map(|frond| Vec2::from_angle(start + f64::from(frond) * TAU / 7.0) * length)
            {
                let hub = offset.to_point();
                let side = way.turn_90() * 0.19;
                drawing.fill(
                    [
                        hub,
                        hub + way * 0.55 - side,
                        hub + way,
                        hub + way * 0.55 + side,
                    ],
                    color,
                );
            }
        }
        drawing.disc(Point::ZERO, 0.03, self.leaf(0.0).mixed(ink::PALE, 0.4));
    }
}
