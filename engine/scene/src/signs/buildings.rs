//! Houses, ruins and other things that are built.

use super::{SHADOW, Sign, oblong, scaled};
use crate::noise::Noise;
use crate::{Detail, Drawing, Pen, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::Color;
use std::f64::consts::{PI, TAU};

const STONE: Color = Color::hex(0xa39a8a);
const SLATE: Color = Color::hex(0x70665f);

impl Sign<'_> {
    fn roof(
        &self,
        drawing: &mut Drawing,
        at: Point,
        along: Vec2,
        length: f64,
        width: f64,
        color: Color,
    ) {
        drawing.fill(
            oblong(at + SHADOW, along, length, width),
            ink::INK.faded(0.35),
        );
        drawing.fill(oblong(at, along, length, width), color);
        let to_light = along.turn_90() * -along.turn_90().dot(SHADOW).signum();
        drawing.fill(
            oblong(at + to_light * width / 4.0, along, length, width / 2.0),
            color.mixed(ink::ROAD, 0.25),
        );
    }

    pub(super) fn house(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = if self.detail < Detail::Near { 1.7 } else { 1.0 };
        let turn = self.turn
            + noise.between(-0.15, 0.15)
            + if noise.chance(0.35) { PI / 2.0 } else { 0.0 };
        let length = noise.between(0.2, 0.26) * size;
        if noise.chance(0.92) {
            self.roof(
                drawing,
                Point::ZERO,
                Vec2::from_angle(turn),
                length,
                0.155 * size,
                ink::ROOF,
            );
        }
    }

    pub(super) fn block(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let along = Vec2::from_angle(self.turn + if noise.chance(0.5) { PI / 2.0 } else { 0.0 });
        let first = ink::ROOF.mixed(SLATE, noise.between(0.15, 0.85));
        let second = ink::ROOF.mixed(SLATE, noise.between(0.15, 0.85));
        if self.detail < Detail::Near {
            drawing.fill(oblong(Point::ZERO, along, 0.27, 0.27), first);
        } else if noise.chance(0.45) {
            drawing.fill(
                oblong(Point::ZERO + SHADOW * 0.7, along, 0.28, 0.28),
                ink::INK.faded(0.35),
            );
            drawing.fill(oblong(Point::ZERO, along, 0.28, 0.28), first);
            drawing.fill(oblong(Point::ZERO, along, 0.12, 0.1), self.tone(0.4));
        } else {
            for (offset, color) in [(-0.075, first), (0.075, second)] {
                self.roof(
                    drawing,
                    Point::ZERO + along.turn_90() * offset,
                    along,
                    noise.between(0.22, 0.28),
                    0.125,
                    color,
                );
            }
        }
    }

    pub(super) fn ruin(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let along = Vec2::from_angle(self.turn + (noise.between(0.0, 4.0).floor()) * PI / 2.0);
        let [a, b, c, d] = oblong(Point::ZERO, along, 0.27, 0.2);
        drawing.fill([a, b, c, d], self.tone(0.45));
        drawing.line(
            [
                d.lerp(c, noise.between(0.2, 0.5)),
                d,
                a,
                b,
                b.lerp(c, noise.between(0.2, 0.6)),
            ],
            Pen::new(self.tone(2.6), 0.04),
        );
        for _ in 0..2 {
            drawing.disc(c + noise.offset(0.07), 0.022, self.tone(2.2));
        }
    }

    pub(super) fn tent(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let size = noise.between(0.9, 1.1);
        let canvas = scaled(size, [(-0.17, 0.1), (0.0, -0.15), (0.17, 0.1)]);
        drawing.plate(canvas, ink::PALE, Pen::new(ink::ROAD_CASING, 0.02));
        let door = scaled(size, [(-0.05, 0.1), (0.0, -0.05), (0.05, 0.1)]);
        drawing.fill(door, ink::ROOF);
    }

    pub(super) fn mine(&self, drawing: &mut Drawing) {
        let at = Point::ZERO;
        for step in [0.0, 1.0, 2.0] {
            let horn = Vec2::from_angle(step * PI / 3.0) * 0.11;
            drawing.line([at - horn, at + horn], Pen::new(ink::INK, 0.022));
        }
        drawing.disc(at, 0.065, ink::INK);
        drawing.disc(at, 0.026, ink::SIDES[3]);
    }

    pub(super) fn runways(&self, drawing: &mut Drawing) {
        let strips = [(1.0, 1.0), (0.0, 1.35)]
            .map(|(turn, length)| (Vec2::from_angle(self.turn + turn), length));
        for &(way, length) in &strips {
            drawing.fill(oblong(Point::ZERO, way, length, 0.2), Color::hex(0x85817a));
        }
        if self.detail >= Detail::Near {
            for (way, length) in strips {
                for step in [-2.0, -1.0, 1.0, 2.0] {
                    drawing.fill(
                        oblong(Point::ZERO + way * step * length * 0.19, way, 0.12, 0.03),
                        ink::PALE,
                    );
                }
            }
        }
    }

    pub(super) fn bastions(&self, drawing: &mut Drawing) {
        let ray = |turn: f64, reach: f64| Vec2::from_angle(turn) * reach;
        let turns = [0.0, 1.0, 2.0, 3.0, 4.0].map(|corner| corner * TAU / 5.0 + PI / 2.0);
        let bastion = |turn: f64| {
            [
                (-0.3, 0.36),
                (-0.3, 0.48),
                (0.0, 0.66),
                (0.3, 0.48),
                (0.3, 0.36),
            ]
            .map(|(by, reach)| ray(turn + by, reach).to_point())
        };
        let trace = turns.map(bastion).concat();
        drawing.outline(
            Vec::from_iter(trace.iter().map(|&point| point + SHADOW)),
            Pen::new(ink::INK.faded(0.3), 0.09),
        );
        drawing.region(vec![trace.clone()], STONE.mixed(ink::PALE, 0.55));
        drawing.outline(trace, Pen::new(ink::ROAD_CASING.mixed(ink::INK, 0.4), 0.05));
        self.roof(
            drawing,
            Point::ZERO,
            Vec2::new(1.0, 0.0),
            0.26,
            0.19,
            ink::ROOF,
        );
    }

    pub(super) fn church(&self, drawing: &mut Drawing) {
        let edge = Pen::new(ink::INK, 0.025);
        let nave = [(-0.1, 0.42), (-0.1, 0.14), (0.42, 0.14), (0.42, 0.42)];
        let roof = [(-0.1, 0.14), (-0.1, -0.04), (0.33, -0.04), (0.46, 0.14)];
        let tower = [(-0.36, 0.42), (-0.36, -0.06), (-0.1, -0.06), (-0.1, 0.42)];
        let spire = [(-0.39, -0.06), (-0.23, -0.36), (-0.07, -0.06)];
        let door = [
            (-0.28, 0.42),
            (-0.28, 0.27),
            (-0.23, 0.22),
            (-0.18, 0.27),
            (-0.18, 0.42),
        ];
        let cross = [
            [(-0.23, -0.36), (-0.23, -0.54)],
            [(-0.29, -0.47), (-0.17, -0.47)],
        ];
        drawing.plate(nave.map(Point::from), ink::PALE, edge);
        drawing.plate(roof.map(Point::from), ink::ROOF, edge);
        drawing.plate(tower.map(Point::from), ink::PALE, edge);
        drawing.plate(spire.map(Point::from), ink::ROOF, edge);
        drawing.fill(door.map(Point::from), ink::INK);
        for bar in cross {
            drawing.line(bar.map(Point::from), edge);
        }
    }

    pub(super) fn factory(&self, drawing: &mut Drawing) {
        let edge = Pen::new(ink::INK, 0.025);
        let chimney = [(0.26, 0.38), (0.29, -0.4), (0.39, -0.4), (0.42, 0.38)];
        drawing.plate(chimney.map(Point::from), ink::ROOF, edge);
        for left in [-0.46, -0.22, 0.02] {
            let right = left + 0.24;
            let shed = [(left, 0.38), (left, 0.05), (right, -0.12), (right, 0.38)];
            drawing.plate(shed.map(Point::from), STONE, edge);
            let window = oblong(Point::new(left + 0.12, 0.18), Vec2::new(1.0, 0.0), 0.1, 0.1);
            drawing.fill(window, ink::PALE);
        }
    }
}
