//! The signs of some hexes, gathered so that each variant is drawn once and stamped many times.

use super::noise::Noise;
use super::signs::Sign;
use super::{Detail, Drawing, Picture, Shape, Stamped, TerrainStyle};
use kurbo::Point;
use rustc_hash::FxHashMap;
use sandtable_format::model::Stamp;
use std::sync::Arc;

/// So many kinds of tree or roof are too many for the eye to find again.
const VARIANTS: u8 = 12;
/// A sign is turned by a whole number of these radians.
const TURN_STEP: f64 = 0.05;
/// No sign reaches further from its place.
const REACH: f64 = 0.8;

/// From the bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Height {
    PloughedStrips,
    /// It is seen from above, so it does not matter which of two lies on the other.
    Flat,
    /// It is seen from the south, and hides those behind it.
    Standing,
}

/// What tells one sign's art from another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Art {
    height: Height,
    /// Its place in the game's table.
    terrain: usize,
    turn_steps: i8,
    variant: u8,
}

struct Planted<'a> {
    art: Art,
    style: &'a TerrainStyle,
    at: Point,
}

#[derive(Default)]
pub(super) struct Planting<'a> {
    signs: Vec<Planted<'a>>,
    pub pictures: Vec<Picture>,
}

impl<'a> Planting<'a> {
    pub(super) fn add(&mut self, terrain: usize, style: &'a TerrainStyle, at: Point, turn: f64) {
        use Stamp::*;
        let height = match style.stamp {
            Firs | Hills | Peaks | Tents | Church | Factory => Height::Standing,
            _ => Height::Flat,
        };
        let turn_steps = match style.stamp {
            Vines | Furrows | Paddies | Ruins | Roofs | Blocks | Runways => steps_of(turn),
            _ => 0,
        };
        let art = Art {
            height,
            terrain,
            turn_steps,
            variant: Noise::at(at, 5).pick(VARIANTS),
        };
        self.signs.push(Planted { art, style, at });
    }

    pub(super) fn add_strips(
        &mut self,
        terrain: usize,
        style: &'a TerrainStyle,
        at: Point,
        turn: f64,
    ) {
        let art = Art {
            height: Height::PloughedStrips,
            terrain,
            turn_steps: steps_of(turn),
            variant: 0,
        };
        self.signs.push(Planted { art, style, at });
    }

    /// The order does not depend on which hexes were asked for, so that tiles meet without a seam.
    pub(super) fn print(mut self, drawing: &mut Drawing, detail: Detail) {
        self.signs
            .sort_by(|a, b| match (a.art.height, b.art.height) {
                (Height::Standing, Height::Standing) => north_first(a.at, b.at),
                _ => a.art.cmp(&b.art),
            });
        let mut drawn = FxHashMap::default();
        for run in self.signs.chunk_by(|a, b| a.art == b.art) {
            let sign = drawn
                .entry(run[0].art)
                .or_insert_with(|| Arc::new(run[0].draw(detail)));
            stamp(drawing, sign, run.iter().map(|it| it.at).collect());
        }
        // Pictures of one file stay together, since each change of picture is costly to draw.
        let place = |picture: &Picture| picture.placement * Point::ZERO;
        self.pictures
            .sort_by(|a, b| a.path.cmp(&b.path).then(north_first(place(a), place(b))));
        drawing
            .shapes
            .extend(self.pictures.into_iter().map(Shape::Picture));
    }
}

impl Planted<'_> {
    fn draw(&self, detail: Detail) -> Drawing {
        let sign = Sign {
            style: self.style,
            detail,
            turn: f64::from(self.art.turn_steps) * TURN_STEP,
            variant: self.art.variant,
        };
        let mut drawing = Drawing::default();
        if self.art.height == Height::PloughedStrips {
            sign.draw_strips(&mut drawing);
        } else {
            sign.draw(&mut drawing);
        }
        drawing
    }
}

fn steps_of(turn: f64) -> i8 {
    (turn / TURN_STEP).round() as i8
}

fn north_first(a: Point, b: Point) -> std::cmp::Ordering {
    a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
}

/// A sign that is all discs, as a tree is, becomes dots. They are quicker to paint and shorter to write.
fn stamp(drawing: &mut Drawing, sign: &Arc<Drawing>, points: Vec<Point>) {
    if !sign.shapes.iter().all(|it| matches!(it, Shape::Disc(..))) {
        drawing.shapes.push(Shape::Stamped(Stamped {
            sign: sign.clone(),
            reach: REACH,
            points,
        }));
        return;
    }
    let points = Arc::from(points);
    for shape in &sign.shapes {
        if let &Shape::Disc(centre, radius, color) = shape {
            drawing.dots(&points, centre.to_vec2(), radius, color);
        }
    }
}
