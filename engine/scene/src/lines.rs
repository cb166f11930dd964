//! What hexsides and roads are both made of: stretches that belong to one corner or one hex, and
//! the bridges and fords where they cross.

use super::drawing::curve;
use super::signs::oblong;
use super::{Drawing, Pen, ink};
use kurbo::{Point, Vec2};
use sandtable_format::model::Color;

/// The part of a river or a road that belongs to one corner or one hex.
pub(crate) type Stretch = Vec<Point>;

/// Joins the ends that meet at a hub: the two most opposite by a curve, the rest onto that curve.
pub(crate) fn junction(hub: Point, ends: &[Point]) -> Vec<Stretch> {
    let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let gap = |&(a, b): &(usize, usize)| ends[a].distance(ends[b]);
    let Some((a, b)) = pairs.max_by(|one, other| gap(one).total_cmp(&gap(other))) else {
        return ends.iter().map(|&end| vec![end, hub]).collect();
    };
    let main = curve(ends[a], hub, ends[b]);
    let fork = main[main.len() / 2];
    let branches = (0..ends.len())
        .filter(|&index| index != a && index != b)
        .map(|index| curve(ends[index], ends[index].lerp(hub, 0.6), fork));
    branches.chain([main]).collect()
}

/// All casings go under all fills, so that stretches join.
pub(crate) fn stroke(drawing: &mut Drawing, stretches: &[Stretch], pens: &[Pen]) {
    for &pen in pens {
        for stretch in stretches {
            drawing.line(stretch.clone(), pen);
        }
    }
}

/// Points about `spacing` apart along some stretches, each with the way that its stretch runs there.
/// They keep half a space from a stretch's ends, so that the next stretch carries the pattern on.
pub(crate) fn stations(stretches: &[Stretch], spacing: f64) -> Vec<(Point, Vec2)> {
    let mut stations = Vec::new();
    for stretch in stretches {
        let length: f64 = stretch.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let step = length / (length / spacing).round().max(1.0);
        let mut ahead = step / 2.0;
        for (from, leg) in stretch.windows(2).map(|leg| (leg[0], leg[1] - leg[0])) {
            while ahead < leg.length() {
                stations.push((from + leg.normalize() * ahead, leg.normalize()));
                ahead += step;
            }
            ahead -= leg.length();
        }
    }
    stations
}

/// Dashes that stay where they are at every zoom.
pub(crate) fn dashes(
    drawing: &mut Drawing,
    stretches: &[Stretch],
    spacing: f64,
    length: f64,
    pen: Pen,
) {
    for (point, way) in stations(stretches, spacing) {
        drawing.line(
            [point - way * length / 2.0, point + way * length / 2.0],
            pen,
        );
    }
}

/// Short lines across, as a railway's sleepers are.
pub(crate) fn ties(
    drawing: &mut Drawing,
    stretches: &[Stretch],
    spacing: f64,
    length: f64,
    pen: Pen,
) {
    for (point, way) in stations(stretches, spacing) {
        drawing.line(
            [
                point - way.turn_90() * length / 2.0,
                point + way.turn_90() * length / 2.0,
            ],
            pen,
        );
    }
}

pub(crate) fn swatch_line() -> [Stretch; 2] {
    [
        curve((-0.9, 0.2).into(), (-0.45, -0.3).into(), Point::ZERO),
        curve(Point::ZERO, (0.45, 0.3).into(), (0.9, -0.2).into()),
    ]
}

#[derive(Clone, Copy)]
pub(crate) enum Crossing {
    Bridge(Color),
    Ford(Color),
}

impl Crossing {
    /// What goes under any road that uses it.
    pub(crate) fn draw_deck(self, drawing: &mut Drawing, middle: Point, along: Vec2) {
        if let Self::Bridge(_) = self {
            drawing.fill(oblong(middle, along, 0.56, 0.3), ink::CARD);
        }
    }

    pub(crate) fn draw(self, drawing: &mut Drawing, middle: Point, along: Vec2) {
        let across = along.turn_90();
        match self {
            Self::Bridge(color) => {
                for across in [across, -across] {
                    let bracket = [(-0.34, 0.26), (-0.24, 0.15), (0.24, 0.15), (0.34, 0.26)];
                    drawing.line(
                        bracket.map(|(x, y)| middle + along * x + across * y),
                        Pen::new(color, 0.055),
                    );
                }
            }
            Self::Ford(color) => {
                let shallows = super::region::softened(oblong(middle, along, 0.5, 0.62).into(), 2);
                drawing.plate(
                    shallows,
                    color.mixed(ink::WHITE, 0.45),
                    Pen::new(ink::tone(color, 1.0), 0.02),
                );
                for x in [-0.3, -0.15, 0.0, 0.15, 0.3] {
                    for y in [-0.1, 0.1] {
                        drawing.disc(middle + along * x + across * y, 0.042, ink::ROAD_CASING);
                    }
                }
            }
        }
    }

    /// Over a river, around the origin.
    pub(crate) fn swatch(self) -> Drawing {
        let mut drawing = Drawing::default();
        let along = Vec2::new(1.0, 0.0);
        let river = [vec![Point::new(0.0, -0.7), Point::new(0.0, 0.7)]];
        stroke(
            &mut drawing,
            &river,
            &[Pen::new(ink::BANK, 0.33), Pen::new(ink::WATER, 0.26)],
        );
        self.draw_deck(&mut drawing, Point::ZERO, along);
        self.draw(&mut drawing, Point::ZERO, along);
        drawing
    }
}
