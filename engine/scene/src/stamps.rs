//! Where trees, roofs, tufts and the like go, one hex at a time.

use super::noise::Noise;
use super::planting::Planting;
use super::{Detail, Drawing, OwnStamp, Pen, Picture, TerrainStyle, ink};
use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};
use sandtable_format::hex::{Hex, Layout};
use sandtable_format::model::Stamp;
use std::f64::consts::{PI, SQRT_2};

/// From the centre of a hex to the middle of a side.
const CENTRE_TO_SIDE: f64 = 0.866;

/// One terrain of a hex, with what its stamps must keep clear of.
pub(super) struct Plot<'a, 'room> {
    layout: Layout,
    hex: Hex,
    /// Its place in the game's table.
    terrain: usize,
    style: &'a TerrainStyle,
    /// Whether the terrain shows this far around a point.
    has_room: &'room dyn Fn(Point, f64) -> bool,
    detail: Detail,
    pub centre: Point,
    pub corners: [Point; 6],
    /// Where roads meet in it, and where they leave it.
    pub hub: Point,
    pub roads: Vec<Point>,
    pub banks: Vec<Line>,
    /// The middles of the open sides beyond which the terrain goes on.
    pub joins: Vec<Point>,
    /// Whether it has one terrain, and its neighbours are all as high as it is.
    pub is_level: bool,
}

/// One hex of a terrain around the origin, for a palette.
pub fn terrain_swatch(style: TerrainStyle) -> Drawing {
    let layout = Layout::default();
    let hex = Hex::new(0, 0);
    let mut drawing = Drawing::default();
    drawing.plate(
        layout.outline(hex),
        style.color(),
        Pen::pixels(ink::tone(style.color(), 1.0), 1.0),
    );
    let has_room = |point, margin: f64| {
        inside_by(Point::ZERO, &layout.outline(hex), point) >= margin.max(0.12)
    };
    Plot::new(layout, hex, 0, &style, &has_room, Detail::Full).stamp_alone(&mut drawing);
    drawing
}

/// How far a point is from the nearest side of a hex.
fn inside_by(centre: Point, corners: &[Point; 6], point: Point) -> f64 {
    let toward =
        |side: usize| (corners[side].midpoint(corners[(side + 1) % 6]) - centre).normalize();
    let reaches = (0..6).map(|side| (point - centre).dot(toward(side)));
    CENTRE_TO_SIDE - reaches.fold(0.0, f64::max)
}

impl<'a, 'room> Plot<'a, 'room> {
    pub(crate) fn new(
        layout: Layout,
        hex: Hex,
        terrain: usize,
        style: &'a TerrainStyle,
        has_room: &'room dyn Fn(Point, f64) -> bool,
        detail: Detail,
    ) -> Self {
        let centre = layout.centre(hex);
        let corners = layout.outline(hex);
        Self {
            layout,
            hex,
            terrain,
            style,
            has_room,
            detail,
            centre,
            corners,
            hub: centre,
            roads: Vec::new(),
            banks: Vec::new(),
            joins: Vec::new(),
            is_level: false,
        }
    }

    fn stamp_alone(&self, drawing: &mut Drawing) {
        let mut planting = Planting::default();
        self.stamp(drawing, &mut planting);
        planting.print(drawing, self.detail);
    }

    /// Whether a sign may stand at a point: off the roads and banks, and with its terrain showing round it.
    fn is_free(&self, point: Point, margin: f64) -> bool {
        let roads = self.roads.iter().map(|&exit| Line::new(self.hub, exit));
        let bend = if let [a, b] = self.roads[..] {
            Some(Line::new(a.midpoint(self.hub), b.midpoint(self.hub)))
        } else {
            None
        };
        let mut lines = roads.chain(bend).chain(self.banks.iter().copied());
        lines.all(|line| line.nearest(point, 0.01).distance_sq > 0.25 * 0.25)
            && (self.has_room)(point, margin)
    }

    fn is_under_number(&self, point: Point) -> bool {
        let offset = point - self.centre;
        offset.x.abs() < 0.4 && (-0.8..-0.42).contains(&offset.y)
    }

    /// This hex's points of a turned and shaken lattice through `origin`.
    fn lattice(
        &self,
        origin: Point,
        spacing: f64,
        turn: f64,
        shake: f64,
        margin: f64,
    ) -> Vec<Point> {
        let along = Vec2::from_angle(turn);
        let most = ((1.0 + shake) / spacing).ceil() as i32 + 1;
        let [column, row] =
            [along, along.turn_90()].map(|way| ((self.centre - origin).dot(way) / spacing).round());
        let knot = |(across, down): (i32, i32)| {
            origin
                + along * (column + f64::from(across)) * spacing
                + along.turn_90() * (row + f64::from(down)) * spacing
        };
        let knots = (-most..=most)
            .flat_map(|down| (-most..=most).map(move |across| (across, down)))
            .map(knot);
        let knots = knots
            .filter(|knot| knot.distance_squared(self.centre) <= (1.0 + SQRT_2 * shake).powi(2));
        let points = knots.map(|point| point + Noise::at(point, 3).offset(shake));
        let points = points.filter(|&point| {
            point.distance_squared(self.centre) < 1.0 && self.layout.hex_at(point) == self.hex
        });
        points
            .filter(|&point| self.is_free(point, margin))
            .collect()
    }

    /// One lattice covers the whole map, so that what is strewn on it runs on across hexes.
    fn strewn(&self, spacing: f64, shake: f64, margin: f64) -> Vec<Point> {
        self.lattice(Point::new(0.02, 0.07), spacing, 0.55, shake, margin)
    }

    /// As [`Self::strewn`], but with nothing under the hex number.
    fn sparse(&self, spacing: f64, shake: f64, margin: f64) -> Vec<Point> {
        self.strewn(spacing, shake, margin)
            .into_iter()
            .filter(|&point| !self.is_under_number(point))
            .collect()
    }

    /// Rows of the hex's own.
    fn planted(&self, spacing: f64, turn: f64, shake: f64, margin: f64) -> Vec<Point> {
        let mut points = self.lattice(self.centre, spacing, turn, shake, margin);
        points.retain(|&point| inside_by(self.centre, &self.corners, point) > spacing * 0.33);
        points
    }

    /// Three large signs or, where another terrain leaves no room for them, as many as fit around it.
    fn few(&self, noise: &mut Noise) -> Vec<Point> {
        let flip = if noise.chance(0.5) { 1.0 } else { -1.0 };
        let arrangements: [&[(f64, f64)]; 3] = [
            &[(-0.3, -0.1), (0.4, 0.08), (-0.06, 0.5)],
            &[(0.0, 0.1)],
            &[(-0.66, 0.1), (0.66, 0.1), (0.0, 0.72)],
        ];
        let mut points = Vec::new();
        for places in arrangements {
            for &(x, y) in places {
                let point = self.centre + (x * flip, y) + noise.offset(0.06);
                if self.is_free(point, 0.1) {
                    points.push(point);
                }
            }
            if !points.is_empty() {
                break;
            }
        }
        points
    }

    /// Draws its streets, and adds its signs to a planting.
    pub(crate) fn stamp(&self, drawing: &mut Drawing, planting: &mut Planting<'a>) {
        use Stamp::*;
        if let Some(picture) = &self.style.picture {
            return self.plant_pictures(picture, planting);
        }
        let stamp = self.style.stamp;
        let noise = &mut Noise::at(self.centre, 10);
        let least_detail = match stamp {
            Grass | Sand => Detail::Full,
            Roofs | Blocks | Peaks | Hills | Bastions | Runways | Church | Factory => Detail::Plain,
            _ => Detail::Near,
        };
        let is_tilled = stamp == Grass
            && noise.chance(0.2)
            && self.is_level
            && self.roads.is_empty()
            && self.banks.is_empty();
        let mut turn = noise.between(0.0, PI);
        if is_tilled && self.detail >= Detail::Near {
            return planting.add_strips(self.terrain, self.style, self.centre, turn);
        }
        if self.detail < least_detail {
            return;
        }
        let points = match stamp {
            None => return,
            Grass => self.sparse(0.95, 0.38, 0.2),
            Sand => self.strewn(0.27, 0.12, 0.06),
            Drifts | Dunes => self.sparse(0.62, 0.14, 0.22),
            Waves => self.sparse(0.95, 0.25, 0.42),
            Bushes | Rocks | Craters => self.sparse(0.46, 0.12, 0.15),
            Reeds | Mines | Ruins | Tents => self.sparse(0.5, 0.08, 0.17),
            Trees => self.strewn(0.35, 0.09, 0.02),
            Firs => self.strewn(0.35, 0.08, 0.05),
            Palms => self.strewn(0.43, 0.1, 0.06),
            Hills | Peaks => self.few(noise),
            Runways | Bastions | Church | Factory => vec![self.centre],
            Furrows | Paddies | Blocks => {
                turn = 0.3;
                let spacing = if stamp == Blocks { 0.36 } else { 0.44 };
                self.lattice(Point::ZERO, spacing, turn, 0.0, 0.19)
            }
            FruitTrees | Vines => {
                turn = noise.between(-0.4, 0.4);
                self.planted(if stamp == Vines { 0.24 } else { 0.31 }, turn, 0.0, 0.13)
            }
            Roofs => {
                let streets = self.draw_streets(drawing);
                if let Some(&exit) = self.roads.first().or(streets.first()) {
                    turn = (exit - self.hub).atan2();
                }
                self.house_sites(&streets, turn)
            }
        };
        for at in points {
            planting.add(self.terrain, self.style, at, turn);
        }
    }

    /// Rows of houses that leave the streets clear.
    fn house_sites(&self, streets: &[Point], turn: f64) -> Vec<Point> {
        let spacing = if self.detail < Detail::Near {
            0.55
        } else {
            0.31
        };
        let is_on_street =
            |point, exit| Line::new(self.hub, exit).nearest(point, 0.01).distance_sq < 0.16 * 0.16;
        let mut points = self.planted(spacing, turn, 0.03, 0.14);
        points.retain(|&point| !streets.iter().any(|&exit| is_on_street(point, exit)));
        points
    }

    fn plant_pictures(&self, picture: &OwnStamp, planting: &mut Planting) {
        let width = picture.width();
        let points = if picture.percent > 40 {
            vec![self.centre]
        } else {
            self.strewn(width, 0.2 * width, 0.3 * width)
        };
        // The first picture of the hex carries the whole of the usual stamp.
        let mut stand_in = self.usual_stamp();
        for at in points {
            let within = Rect::from_center_size(at, (width, width));
            planting.pictures.push(Picture {
                stand_in: std::mem::take(&mut stand_in),
                ..Picture::upright(&picture.path, within)
            });
        }
    }

    /// What the hex would have if its terrain had no picture.
    fn usual_stamp(&self) -> Drawing {
        let style = &self.style.without_picture();
        let plot = Plot {
            style,
            roads: self.roads.clone(),
            banks: self.banks.clone(),
            joins: self.joins.clone(),
            ..*self
        };
        let mut drawing = Drawing::default();
        plot.stamp_alone(&mut drawing);
        drawing
    }

    /// Streets tie the hexes of a town together. Returns where they leave this one.
    fn draw_streets(&self, drawing: &mut Drawing) -> Vec<Point> {
        let streets: Vec<_> = self
            .joins
            .iter()
            .copied()
            .filter(|&middle| Noise::at(middle, 4).chance(0.65))
            .collect();
        if self.detail >= Detail::Near {
            for &exit in &streets {
                drawing.line(
                    [self.hub, exit],
                    Pen::new(self.style.color().mixed(ink::PALE, 0.7), 0.09),
                );
            }
        }
        streets
    }
}
