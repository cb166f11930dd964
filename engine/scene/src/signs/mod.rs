//! The art of one tree, one roof, one tuft. Light comes from the north-west.

mod buildings;
mod ground;
mod plants;

use crate::noise::Noise;
use crate::{Detail, Drawing, Pen, TerrainStyle, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::{Color, Stamp};
use std::f64::consts::PI;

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
