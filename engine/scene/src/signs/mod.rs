//! The art of one tree, one roof, one tuft. Light comes from the north-west.

mod buildings;
mod ground;
mod plants;

use crate::noise::Noise;
use crate::{Detail, Drawing, Pen, TerrainStyle, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::{Color, Stamp};

const SHADOW: Vec2 = Vec2::new(0.025, 0.03);

/// One of a few variants of a terrain's sign. It is drawn round the origin.
pub(super) struct Sign<'a> {
    pub style: &'a TerrainStyle,
    pub detail: Detail,
    /// The way that the rows or streets around it run.
    pub turn: f64,
    pub variant: u8,
}

/// The corners of a rectangle whose length lies along a unit vector.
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
            Stamp::Grass => tuft(drawing, at, 0.09, self.tone(2.2).faded(0.5)),
            Stamp::Sand => drawing.disc(at, 0.018, self.tone(2.2).faded(0.7)),
            Stamp::Drifts => self.ripple(drawing, Color::hex(0x9db4c8), noise),
            Stamp::Dunes => self.ripple(drawing, self.tone(1.7), noise),
            Stamp::Waves => self.wave(drawing),
            Stamp::Reeds => self.reeds(drawing),
            Stamp::Trees => {
                let radius = noise.between(0.11, 0.165);
                let crown = self.leaf(noise.between(0.55, 0.95));
                self.tree(drawing, at, radius, crown);
            }
            Stamp::FruitTrees => self.tree(drawing, at, 0.075, self.leaf(0.65)),
            Stamp::Bushes => self.bush(drawing, noise),
            Stamp::Vines => self.vine(drawing),
            Stamp::Firs => self.fir(drawing, noise),
            Stamp::Palms => self.palm(drawing, noise),
            Stamp::Furrows => self.field(drawing, noise),
            Stamp::Paddies => self.paddy(drawing, noise),
            Stamp::Rocks => self.rock(drawing, noise),
            Stamp::Craters => self.crater(drawing, noise),
            Stamp::Hills => self.hill(drawing, noise),
            Stamp::Peaks => self.peak(drawing, noise),
            Stamp::Mines => self.mine(drawing),
            Stamp::Tents => self.tent(drawing, noise),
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

/// Three blades that fan out from a point.
fn tuft(drawing: &mut Drawing, foot: Point, height: f64, color: Color) {
    for lean in [-1.0, 0.0, 1.0] {
        let root = foot + (lean * height * 0.3, 0.0);
        let rise = -height * (1.0 - 0.25 * f64::abs(lean));
        let tip = foot + (lean * height * 0.65, rise);
        drawing.line([root, tip], Pen::new(color, 0.025));
    }
}
