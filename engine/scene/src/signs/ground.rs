//! Water, fields, rocks and heights.

use super::{Sign, oblong, scaled, tuft};
use crate::drawing::curve;
use crate::noise::Noise;
use crate::{Detail, Drawing, Pen, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::Color;
use std::f64::consts::PI;

impl Sign<'_> {
    pub(super) fn ripple(&self, drawing: &mut Drawing, color: Color, noise: &mut Noise) {
        let [a, b, c, d, e] = scaled(
            noise.between(0.8, 1.2),
            [
                (-0.24, 0.05),
                (-0.06, 0.03),
                (0.02, -0.08),
                (0.08, 0.03),
                (0.22, 0.06),
            ],
        );
        drawing.fill([c, e, Point::new(0.0, 0.06)], color.faded(0.3));
        drawing.line(curve(a, b, c), Pen::new(color, 0.025));
        drawing.line(curve(c, d, e), Pen::new(color, 0.025));
    }

    pub(super) fn wave(&self, drawing: &mut Drawing) {
        let wave = [
            (-0.18, 0.0),
            (-0.09, -0.04),
            (0.0, 0.0),
            (0.09, -0.04),
            (0.18, 0.0),
        ];
        let pen = Pen::new(self.tone(1.3).faded(0.65), 0.025);
        drawing.line(wave.map(Point::from), pen);
    }

    fn furrows(
        &self,
        drawing: &mut Drawing,
        centre: Point,
        way: Vec2,
        length: f64,
        width: f64,
        opacity: f64,
    ) {
        if self.detail == Detail::Full {
            for line in -2..=2 {
                let middle = centre + way.turn_90() * (width * 0.19 * f64::from(line));
                let pen = Pen::new(self.tone(2.4).faded(opacity), 0.02);
                drawing.line(
                    [middle - way * length * 0.46, middle + way * length * 0.46],
                    pen,
                );
            }
        }
    }

    /// The two ploughed strips that open ground has here and there.
    pub(crate) fn draw_strips(&self, drawing: &mut Drawing) {
        let along = Vec2::from_angle(self.turn);
        for (offset, way, length, width) in [
            (-0.26, along.turn_90(), 0.78, 0.5),
            (0.3, along, 0.52, 0.68),
        ] {
            let centre = (along * offset).to_point();
            drawing.fill(
                oblong(centre, way, length, width),
                self.style.color().mixed(Color::hex(0xc4b450), 0.2),
            );
            self.furrows(drawing, centre, way, length, width, 0.25);
        }
    }

    pub(super) fn field(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let way = Vec2::from_angle(self.turn + if noise.chance(0.5) { PI / 2.0 } else { 0.0 });
        let crop = if noise.chance(0.35) {
            ink::WOODS
        } else {
            Color::hex(0xdbb95e)
        };
        drawing.fill(
            oblong(Point::ZERO, way, 0.4, 0.4),
            crop.faded(noise.between(0.2, 0.65)),
        );
        self.furrows(drawing, Point::ZERO, way, 0.4, 0.4, 0.35);
    }

    pub(super) fn paddy(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let pool = oblong(Point::ZERO, Vec2::from_angle(self.turn), 0.37, 0.37);
        let wetness = noise.between(0.15, 0.75);
        let color = self.style.color().mixed(ink::WATER, wetness);
        drawing.plate(pool, color, Pen::new(self.tone(0.9), 0.022));
        tuft(drawing, Point::new(0.0, 0.05), 0.1, self.leaf(1.0));
    }

    pub(super) fn crater(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let radius = noise.between(0.06, 0.15);
        let lip = self.style.color().mixed(ink::PALE, 0.45);
        drawing.disc(Point::ZERO, radius + 0.03, lip);
        drawing.disc(Point::ZERO, radius, self.tone(1.7));
        let floor = Point::new(radius * 0.17, radius * 0.2);
        drawing.disc(floor, radius * 0.72, self.tone(0.6));
    }

    pub(super) fn rock(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = noise.between(0.65, 1.2);
        let top = (noise.between(-0.05, 0.03), -0.1);
        let whole = scaled(
            size,
            [
                (-0.13, 0.06),
                (-0.09, -0.04),
                top,
                (0.1, -0.03),
                (0.13, 0.06),
            ],
        );
        drawing.fill(whole, self.style.color().mixed(ink::PALE, 0.4));
        drawing.fill(
            scaled(size, [top, (0.1, -0.03), (0.13, 0.06), (0.02, 0.06)]),
            self.tone(1.0),
        );
        drawing.line(whole, Pen::new(self.tone(2.0), 0.022));
    }

    pub(super) fn hill(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = noise.between(0.85, 1.15);
        let [left, top, right, foot] =
            scaled(size, [(-0.34, 0.1), (0.0, -0.42), (0.34, 0.1), (0.1, 0.1)]);
        let skyline = curve(left, top, right);
        drawing.fill(skyline.clone(), self.style.color().mixed(ink::PALE, 0.25));
        drawing.fill(
            Vec::from_iter(skyline[3..].iter().copied().chain([foot])),
            self.tone(0.7),
        );
        drawing.line(skyline, Pen::new(self.tone(2.2), 0.032));
    }

    pub(super) fn peak(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = noise.between(0.85, 1.15);
        let skyline = [
            (-0.42, 0.18),
            (-0.24, -0.1),
            (-0.16, -0.09),
            (0.0, -0.38),
            (0.15, -0.14),
            (0.22, -0.15),
            (0.42, 0.18),
        ];
        let skyline = scaled(size, skyline).map(|point| point + noise.offset(0.025));
        let spur = scaled(
            size,
            [(0.1, 0.2), (-0.01, 0.04), (0.05, -0.06), (-0.02, -0.2)],
        );
        let lit = self.style.color().mixed(ink::PALE, 0.35);
        let top = skyline[3];
        drawing.region(vec![[&skyline[..], &spur[..1]].concat()], lit);
        drawing.fill(
            [top, spur[3], top.lerp(skyline[2], 0.6)],
            ink::WHITE.mixed(ink::PALE, 0.6),
        );
        drawing.region(vec![[&skyline[3..], &spur[..]].concat()], self.tone(0.9));
        drawing.line(
            [&spur[..], &[top]].concat(),
            Pen::new(self.tone(1.5), 0.018),
        );
        drawing.line(skyline, Pen::new(self.tone(2.2), 0.03));
    }
}
