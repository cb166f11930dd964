//! Trees, roofs, tufts and the like, one hex at a time.

use super::noise::Noise;
use super::{Detail, Drawing, Pen, ink};
use crate::hex::{Hex, Layout};
use crate::model::{Color, TerrainLook};
use kurbo::{Line, ParamCurveNearest, Point, Vec2};
use std::f64::consts::PI;

/// A hex with what its stamps must keep clear of.
pub(super) struct Plot {
    pub centre: Point,
    pub corners: [Point; 6],
    /// Where roads leave it.
    pub roads: Vec<Point>,
    pub banks: Vec<Line>,
    /// Whether its neighbours are all as high as it is.
    pub is_level: bool,
}

/// One hex of a terrain around the origin, for a palette.
pub fn terrain_swatch(look: TerrainLook) -> Drawing {
    let (corners, mut drawing) = (Layout::default().outline(Hex::new(0, 0)), Drawing::default());
    drawing.plate(corners, look.color(), Pen::pixels(look.color().mixed(ink::INK, 0.3), 1.0));
    Plot { centre: Point::ZERO, corners, roads: Vec::new(), banks: Vec::new(), is_level: false }.stamp(
        &mut drawing,
        look,
        Detail::Full,
    );
    drawing
}

fn oblong(centre: Point, along: Vec2, length: f64, width: f64) -> [Point; 4] {
    let (a, b) = (along * length / 2.0, along.turn_90() * width / 2.0);
    [centre - a - b, centre + a - b, centre + a + b, centre - a + b]
}

impl Plot {
    fn is_clear(&self, point: Point) -> bool {
        let roads = self.roads.iter().map(|&exit| Line::new(self.centre, exit));
        let bend = if let [a, b] = self.roads[..] {
            Some(Line::new(a.midpoint(self.centre), b.midpoint(self.centre)))
        } else {
            None
        };
        roads
            .chain(bend)
            .chain(self.banks.iter().copied())
            .all(|line| line.nearest(point, 0.01).distance_sq > 0.25 * 0.25)
    }

    /// Points of a turned and shaken lattice that lie `margin` inside the hex, from north to south.
    fn scatter(&self, noise: &mut Noise, spacing: f64, shake: f64, margin: f64, turn: f64) -> Vec<Point> {
        let (along, most) = (Vec2::from_angle(turn) * spacing, (1.0 / spacing).ceil() as i32);
        let is_inside = |point: Point| {
            (0..6).all(|side| {
                (point - self.centre)
                    .dot((self.corners[side].midpoint(self.corners[(side + 1) % 6]) - self.centre).normalize())
                    < 0.866 - margin
            })
        };
        let lattice = (-most..=most).flat_map(|row| {
            (-most..=most).map(move |column| along * f64::from(column) + along.turn_90() * f64::from(row))
        });
        let mut points: Vec<_> = lattice
            .map(|offset| self.centre + offset + noise.offset(shake))
            .filter(|&point| is_inside(point) && self.is_clear(point))
            .collect();
        points.sort_by(|a, b| a.y.total_cmp(&b.y));
        points
    }

    pub fn stamp(&self, drawing: &mut Drawing, look: TerrainLook, detail: Detail) {
        let noise = &mut Noise::at(self.centre, 10 + look as u64);
        match look {
            TerrainLook::Village => self.roofs(drawing, noise, detail),
            _ if detail < Detail::Near => {}
            TerrainLook::Woods => {
                let turn = noise.between(0.0, PI);
                for point in self.scatter(noise, 0.37, 0.09, 0.07, turn) {
                    let radius = noise.between(0.11, 0.165);
                    tree(drawing, point, radius, ink::WOODS_RIM.mixed(ink::WOODS, noise.between(0.1, 0.45)), detail);
                }
            }
            TerrainLook::Orchard => {
                let turn = noise.between(-0.4, 0.4);
                self.scatter(noise, 0.31, 0.0, 0.17, turn)
                    .into_iter()
                    .for_each(|point| tree(drawing, point, 0.075, Color::hex(0x7f9c5c), detail));
            }
            TerrainLook::Marsh => {
                for point in self.scatter(noise, 0.5, 0.09, 0.16, 0.6) {
                    drawing.line([point - (0.16, 0.0), point + (0.16, 0.0)], Pen::new(ink::BANK, 0.03));
                    ticks(drawing, point - (0.0, 0.04), 0.17, Color::hex(0x4f7355));
                }
            }
            TerrainLook::Water => {
                for point in self.scatter(noise, 0.9, 0.4, 0.4, 0.0) {
                    let wave = [(-0.18, 0.0), (-0.09, -0.04), (0.0, 0.0), (0.09, -0.04), (0.18, 0.0)];
                    drawing.line(wave.map(|offset| point + offset), Pen::new(ink::BANK.faded(0.6), 0.025));
                }
            }
            TerrainLook::Rough => {
                for point in self.scatter(noise, 0.45, 0.12, 0.2, 0.5) {
                    drawing.line(
                        [point + (-0.12, 0.06), point + (0.0, -0.08), point + (0.12, 0.06)],
                        Pen::new(ink::HACHURE.faded(0.8), 0.035),
                    );
                }
            }
            TerrainLook::Beach if detail == Detail::Full => {
                self.scatter(noise, 0.27, 0.12, 0.08, 0.3)
                    .into_iter()
                    .for_each(|point| drawing.disc(point, 0.018, ink::HACHURE.faded(0.5)));
            }
            TerrainLook::Beach => {}
            TerrainLook::Clear => self.fields(drawing, noise, detail),
        }
    }

    fn fields(&self, drawing: &mut Drawing, noise: &mut Noise, detail: Detail) {
        if noise.between(0.0, 1.0) < 0.2 && self.is_level && self.roads.is_empty() && self.banks.is_empty() {
            let along = Vec2::from_angle(noise.between(0.0, PI));
            for (offset, way, length, width) in [(-0.26, along.turn_90(), 0.78, 0.5), (0.3, along, 0.52, 0.68)] {
                let centre = self.centre + along * offset;
                drawing.fill(oblong(centre, way, length, width), Color::hex(0xdccf95).faded(0.5));
                for furrow in (-2..=2)
                    .map(|index| centre + way.turn_90() * (width * 0.19 * f64::from(index)))
                    .filter(|_| detail == Detail::Full)
                {
                    drawing.line(
                        [furrow - way * length * 0.46, furrow + way * length * 0.46],
                        Pen::new(ink::HACHURE.faded(0.2), 0.02),
                    );
                }
            }
        } else if detail == Detail::Full {
            self.scatter(noise, 0.85, 0.4, 0.3, 0.7)
                .into_iter()
                .for_each(|point| ticks(drawing, point, 0.09, ink::HACHURE.faded(0.4)));
        }
    }

    fn roofs(&self, drawing: &mut Drawing, noise: &mut Noise, detail: Detail) {
        let street = self.roads.first().map_or_else(|| noise.between(0.0, PI), |&exit| (exit - self.centre).atan2());
        let (spacing, size) = if detail < Detail::Near { (0.55, 1.7) } else { (0.33, 1.0) };
        for point in self.scatter(noise, spacing, 0.04, 0.18, street) {
            let along = Vec2::from_angle(
                street + noise.between(-0.15, 0.15) + if noise.between(0.0, 1.0) < 0.35 { PI / 2.0 } else { 0.0 },
            );
            let (length, width) = (noise.between(0.21, 0.28) * size, 0.16 * size);
            if noise.between(0.0, 1.0) < 0.88 {
                drawing.fill(oblong(point + (0.025, 0.03), along, length, width), ink::INK.faded(0.35));
                drawing.fill(oblong(point, along, length, width), ink::ROOF);
                drawing.fill(
                    oblong(point - along.turn_90() * width / 4.0, along, length, width / 2.0),
                    ink::ROOF.mixed(ink::ROAD, 0.25),
                );
            }
        }
    }
}

fn tree(drawing: &mut Drawing, point: Point, radius: f64, crown: Color, detail: Detail) {
    if detail == Detail::Full {
        drawing.disc(point + (radius * 0.2, radius * 0.25), radius, Color::hex(0x4f6b3f).faded(0.75));
    }
    drawing.disc(point, radius, crown);
    if detail == Detail::Full {
        drawing.disc(point - (radius * 0.28, radius * 0.3), radius * 0.45, crown.mixed(Color::hex(0xd5e3b0), 0.5));
    }
}

fn ticks(drawing: &mut Drawing, foot: Point, height: f64, color: Color) {
    for lean in [-1.0, 0.0, 1.0] {
        drawing.line(
            [foot + (lean * height * 0.3, 0.0), foot + (lean * height * 0.65, -height * (1.0 - 0.25 * f64::abs(lean)))],
            Pen::new(color, 0.025),
        );
    }
}
