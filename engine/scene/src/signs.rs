//! The art of one tree, one roof, one tuft. Light comes from the north-west.

use super::drawing::curve;
use super::noise::Noise;
use super::{Detail, Drawing, Pen, TerrainStyle, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::{Color, Stamp};
use std::f64::consts::{PI, TAU};

const STONE: Color = Color::hex(0xa39a8a);
const SHADOW: Vec2 = Vec2::new(0.025, 0.03);

/// One of a few variants of a terrain's sign. It is drawn round the origin.
pub(super) struct Sign<'a> {
    pub style: &'a TerrainStyle,
    pub detail: Detail,
    /// The way that the rows or streets around it run.
    pub turn: f64,
    pub variant: u8,
}

pub(super) fn oblong(centre: Point, along: Vec2, length: f64, width: f64) -> [Point; 4] {
    let a = along * length / 2.0;
    let b = along.turn_90() * width / 2.0;
    [
        centre - a - b,
        centre + a - b,
        centre + a + b,
        centre - a + b,
    ]
}

impl Sign<'_> {
    pub(crate) fn draw(&self, drawing: &mut Drawing) {
        let at = Point::ZERO;
        let noise = &mut Noise::of_variant(self.variant);
        match self.style.stamp {
            Stamp::None => {}
            Stamp::Grass => ticks(drawing, at, 0.09, self.tone(2.2).faded(0.5)),
            Stamp::Sand => drawing.disc(at, 0.018, self.tone(2.2).faded(0.7)),
            Stamp::Drifts => self.ripple(drawing, Color::hex(0x9db4c8), noise),
            Stamp::Dunes => self.ripple(drawing, self.tone(1.7), noise),
            Stamp::Waves => {
                let wave = [
                    (-0.18, 0.0),
                    (-0.09, -0.04),
                    (0.0, 0.0),
                    (0.09, -0.04),
                    (0.18, 0.0),
                ];
                drawing.line(
                    scaled(1.0, wave),
                    Pen::new(self.tone(1.3).faded(0.65), 0.025),
                );
            }
            Stamp::Reeds => {
                drawing.line(
                    scaled(1.0, [(-0.16, 0.04), (0.16, 0.04)]),
                    Pen::new(ink::BANK, 0.03),
                );
                ticks(drawing, at, 0.17, Color::hex(0x4f7355));
            }
            Stamp::Trees => self.tree(
                drawing,
                at,
                noise.between(0.11, 0.165),
                self.leaf(noise.between(0.55, 0.95)),
            ),
            Stamp::FruitTrees => self.tree(drawing, at, 0.075, self.leaf(0.65)),
            Stamp::Bushes => {
                for offset in [(-0.05, 0.0), (0.05, 0.01), (0.0, -0.04)] {
                    drawing.disc(
                        at + offset,
                        noise.between(0.035, 0.06),
                        self.leaf(0.55).mixed(ink::HACHURE, 0.25),
                    );
                }
            }
            Stamp::Vines => {
                let along = Vec2::from_angle(self.turn) * 0.1;
                drawing.line([at - along, at + along], Pen::new(self.leaf(0.5), 0.06));
                drawing.disc(at + along.turn_90() * 0.35, 0.03, Color::hex(0x7b4f73));
            }
            Stamp::Firs => self.fir(drawing, noise),
            Stamp::Palms => self.palm(drawing, noise),
            Stamp::Furrows => self.field(drawing, noise),
            Stamp::Paddies => {
                let pool = self
                    .style
                    .color()
                    .mixed(ink::WATER, noise.between(0.15, 0.75));
                drawing.plate(
                    oblong(at, Vec2::from_angle(self.turn), 0.37, 0.37),
                    pool,
                    Pen::new(self.tone(0.9), 0.022),
                );
                ticks(drawing, at + (0.0, 0.05), 0.1, self.leaf(1.0));
            }
            Stamp::Rocks => self.rock(drawing, noise),
            Stamp::Craters => {
                let radius = noise.between(0.06, 0.15);
                drawing.disc(at, radius + 0.03, self.style.color().mixed(ink::PALE, 0.45));
                drawing.disc(at, radius, self.tone(1.7));
                drawing.disc(
                    at + (radius * 0.17, radius * 0.2),
                    radius * 0.72,
                    self.tone(0.6),
                );
            }
            Stamp::Hills => self.hill(drawing, noise),
            Stamp::Peaks => self.peak(drawing, noise),
            Stamp::Mines => {
                for way in [0.0, 1.0, 2.0].map(|step| Vec2::from_angle(step * PI / 3.0) * 0.11) {
                    drawing.line([at - way, at + way], Pen::new(ink::INK, 0.022));
                }
                drawing.disc(at, 0.065, ink::INK);
                drawing.disc(at, 0.026, ink::SIDES[3]);
            }
            Stamp::Tents => {
                let size = noise.between(0.9, 1.1);
                drawing.plate(
                    scaled(size, [(-0.17, 0.1), (0.0, -0.15), (0.17, 0.1)]),
                    ink::PALE,
                    Pen::new(ink::ROAD_CASING, 0.02),
                );
                drawing.fill(
                    scaled(size, [(-0.05, 0.1), (0.0, -0.05), (0.05, 0.1)]),
                    ink::ROOF,
                );
            }
            Stamp::Ruins => self.ruin(drawing, noise),
            Stamp::Roofs => self.house(drawing, noise),
            Stamp::Blocks => self.block(drawing, noise),
            Stamp::Runways => self.runways(drawing),
            Stamp::Bastions => self.bastions(drawing),
            Stamp::Church => self.church(drawing),
            Stamp::Factory => self.factory(drawing),
        }
    }

    fn tone(&self, depth: f64) -> Color {
        ink::tone(self.style.color(), depth)
    }

    /// A forest's trees are of its own colour, be that autumn's. On other ground they are green.
    fn leaf(&self, depth: f64) -> Color {
        ink::tone(
            if self.style.is_forest() {
                self.style.color()
            } else {
                ink::WOODS
            },
            depth,
        )
    }

    fn tree(&self, drawing: &mut Drawing, at: Point, radius: f64, crown: Color) {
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

    fn fir(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn palm(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn ripple(&self, drawing: &mut Drawing, color: Color, noise: &mut Noise) {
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

    fn field(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn rock(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn hill(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn peak(&self, drawing: &mut Drawing, noise: &mut Noise) {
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
        drawing.shapes.push(super::Shape::Region(
            vec![[&skyline[..], &spur[..1]].concat()],
            lit,
        ));
        drawing.fill(
            [top, spur[3], top.lerp(skyline[2], 0.6)],
            ink::WHITE.mixed(ink::PALE, 0.6),
        );
        drawing.shapes.push(super::Shape::Region(
            vec![[&skyline[3..], &spur[..]].concat()],
            self.tone(0.9),
        ));
        drawing.line(
            [&spur[..], &[top]].concat(),
            Pen::new(self.tone(1.5), 0.018),
        );
        drawing.line(skyline, Pen::new(self.tone(2.2), 0.03));
    }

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

    fn house(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn block(&self, drawing: &mut Drawing, noise: &mut Noise) {
        let along = Vec2::from_angle(self.turn + if noise.chance(0.5) { PI / 2.0 } else { 0.0 });
        let [first, second] =
            [(); 2].map(|()| ink::ROOF.mixed(Color::hex(0x70665f), noise.between(0.15, 0.85)));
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

    fn ruin(&self, drawing: &mut Drawing, noise: &mut Noise) {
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

    fn runways(&self, drawing: &mut Drawing) {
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

    fn bastions(&self, drawing: &mut Drawing) {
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
        drawing.shapes.push(super::Shape::Region(
            vec![trace.clone()],
            STONE.mixed(ink::PALE, 0.55),
        ));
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

    fn church(&self, drawing: &mut Drawing) {
        let edge = Pen::new(ink::INK, 0.025);
        drawing.plate(
            scaled(
                1.0,
                [(-0.1, 0.42), (-0.1, 0.14), (0.42, 0.14), (0.42, 0.42)],
            ),
            ink::PALE,
            edge,
        );
        drawing.plate(
            scaled(
                1.0,
                [(-0.1, 0.14), (-0.1, -0.04), (0.33, -0.04), (0.46, 0.14)],
            ),
            ink::ROOF,
            edge,
        );
        drawing.plate(
            scaled(
                1.0,
                [(-0.36, 0.42), (-0.36, -0.06), (-0.1, -0.06), (-0.1, 0.42)],
            ),
            ink::PALE,
            edge,
        );
        drawing.plate(
            scaled(1.0, [(-0.39, -0.06), (-0.23, -0.36), (-0.07, -0.06)]),
            ink::ROOF,
            edge,
        );
        drawing.fill(
            scaled(
                1.0,
                [
                    (-0.28, 0.42),
                    (-0.28, 0.27),
                    (-0.23, 0.22),
                    (-0.18, 0.27),
                    (-0.18, 0.42),
                ],
            ),
            ink::INK,
        );
        drawing.line(scaled(1.0, [(-0.23, -0.36), (-0.23, -0.54)]), edge);
        drawing.line(scaled(1.0, [(-0.29, -0.47), (-0.17, -0.47)]), edge);
    }

    fn factory(&self, drawing: &mut Drawing) {
        let edge = Pen::new(ink::INK, 0.025);
        drawing.plate(
            scaled(
                1.0,
                [(0.26, 0.38), (0.29, -0.4), (0.39, -0.4), (0.42, 0.38)],
            ),
            ink::ROOF,
            edge,
        );
        for left in [-0.46, -0.22, 0.02] {
            drawing.plate(
                scaled(
                    1.0,
                    [
                        (left, 0.38),
                        (left, 0.05),
                        (left + 0.24, -0.12),
                        (left + 0.24, 0.38),
                    ],
                ),
                STONE,
                edge,
            );
            drawing.fill(
                oblong(Point::new(left + 0.12, 0.18), Vec2::new(1.0, 0.0), 0.1, 0.1),
                ink::PALE,
            );
        }
    }
}

fn scaled<const N: usize>(size: f64, points: [(f64, f64); N]) -> [Point; N] {
    points.map(|(x, y)| Point::new(x * size, y * size))
}

fn ticks(drawing: &mut Drawing, foot: Point, height: f64, color: Color) {
    for lean in [-1.0, 0.0, 1.0] {
        drawing.line(
            [
                foot + (lean * height * 0.3, 0.0),
                foot + (
                    lean * height * 0.65,
                    -height * (1.0 - 0.25 * f64::abs(lean)),
                ),
            ],
            Pen::new(color, 0.025),
        );
    }
}
