//! What runs along hexsides and through hexes: streams, walls, slopes, roads and bridges.
//! Each is built from pieces that belong to one corner or one hex.

use super::drawing::curve;
use super::noise::wobbly;
use super::{Detail, Drawing, Pen, Scenery, ink};
use crate::hex::{Hex, Hexside};
use crate::model::{HexsideLook, RoadLook};
use kurbo::{Point, Vec2};
use std::collections::BTreeSet;

/// Joins the ends that meet at a hub: the two most opposite by a curve, the rest onto that curve.
fn junction(hub: Point, ends: &[Point]) -> Vec<Vec<Point>> {
    let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let Some((a, b)) = pairs.max_by(|&(a, b), &(c, d)| ends[a].distance(ends[b]).total_cmp(&ends[c].distance(ends[d])))
    else {
        return ends.iter().map(|&end| vec![end, hub]).collect();
    };
    let main = curve(ends[a], hub, ends[b]);
    let fork = main[main.len() / 2];
    let branches = (0..ends.len())
        .filter(|&index| index != a && index != b)
        .map(|index| curve(ends[index], ends[index].lerp(hub, 0.6), fork));
    branches.chain([main]).collect()
}

/// All casings go under all fills, so that pieces join.
fn stroke(drawing: &mut Drawing, pieces: &[Vec<Point>], pens: &[Pen]) {
    for &pen in pens {
        pieces.iter().for_each(|piece| drawing.line(piece.clone(), pen));
    }
}

fn hexside_pens(look: HexsideLook, detail: Detail) -> Vec<Pen> {
    let width = if look == HexsideLook::River { 0.26 } else { 0.1 };
    match look {
        HexsideLook::Slope => vec![Pen::new(ink::HACHURE, 0.04)],
        HexsideLook::Wall => vec![Pen::new(ink::SOFT_INK, 0.12)],
        _ if detail < Detail::Plain => vec![Pen { least_pixels: 1.2, ..Pen::new(ink::BANK, width) }],
        _ => vec![Pen::new(ink::BANK, width + 0.07), Pen::new(ink::WATER, width)],
    }
}

fn road_pens(look: RoadLook, detail: Detail) -> Vec<Pen> {
    match look {
        RoadLook::Lane if detail < Detail::Plain => Vec::new(),
        RoadLook::Lane => vec![Pen { least_pixels: 1.0, ..Pen::new(ink::ROAD_CASING, 0.055).dashed(0.2) }],
        RoadLook::Road if detail < Detail::Plain => vec![Pen::pixels(ink::ROAD_CASING, 1.2)],
        RoadLook::Road => vec![Pen::new(ink::ROAD_CASING, 0.2), Pen::new(ink::ROAD, 0.12)],
    }
}

fn hachures(drawing: &mut Drawing, from: Point, to: Point, downhill: Vec2) {
    for index in 0..8 {
        let (foot, half_base) = (from.lerp(to, (f64::from(index) + 0.5) / 8.0), downhill.turn_90() * 0.03);
        drawing.fill(
            [foot - half_base, foot + half_base, foot + downhill * if index % 2 == 0 { 0.3 } else { 0.18 }],
            ink::HACHURE,
        );
    }
}

fn swatch_line() -> [Vec<Point>; 2] {
    [
        curve((-0.9, 0.2).into(), (-0.45, -0.3).into(), Point::ZERO),
        curve(Point::ZERO, (0.45, 0.3).into(), (0.9, -0.2).into()),
    ]
}

/// A sample around the origin, for a palette.
pub fn hexside_swatch(look: HexsideLook) -> Drawing {
    let mut drawing = Drawing::default();
    match look {
        HexsideLook::Slope => hachures(&mut drawing, (-0.7, -0.15).into(), (0.7, -0.15).into(), Vec2::new(0.0, 1.5)),
        _ => stroke(&mut drawing, &swatch_line(), &hexside_pens(look, Detail::Full)),
    }
    drawing
}

pub fn road_swatch(look: RoadLook) -> Drawing {
    let mut drawing = Drawing::default();
    stroke(&mut drawing, &swatch_line(), &road_pens(look, Detail::Full));
    drawing
}

impl Scenery {
    pub(super) fn draw_hexsides(&self, drawing: &mut Drawing, near: &[Hex], detail: Detail) {
        let (ground, layout) = (self.ground(), self.ground().layout);
        let sides = near.iter().flat_map(|&hex| layout.neighbours(hex).map(|other| Hexside::between(hex, other)));
        let sides: BTreeSet<_> = sides.filter(|&side| !ground.hexside(side).is_empty()).collect();
        let corners: BTreeSet<_> = sides.iter().filter_map(|&side| layout.ends(side)).flatten().collect();
        let has = |side, look| ground.hexside(side).iter().any(|&(kind, _)| self.hexsides[kind] == look);
        let middle = |side| layout.ends(side).map(|[a, b]| wobbly(layout, a).midpoint(wobbly(layout, b)));
        for look in [HexsideLook::Stream, HexsideLook::River, HexsideLook::Wall] {
            let pieces = corners.iter().flat_map(|&corner| {
                let ends: Vec<_> =
                    layout.spokes(corner).into_iter().filter(|&side| has(side, look)).filter_map(middle).collect();
                let mut pieces = junction(wobbly(layout, corner), &ends);
                // Water that reaches the last hexes runs on to the frame.
                let beyond = corner.hexes().into_iter().find(|&hex| !ground.in_frame(hex));
                if let (Some(beyond), [end], true) = (beyond, &ends[..], look != HexsideLook::Wall) {
                    let hub = wobbly(layout, corner);
                    pieces = vec![curve(*end, hub, hub.lerp(layout.centre(beyond), 1.3))];
                }
                pieces
            });
            stroke(drawing, &pieces.collect::<Vec<_>>(), &hexside_pens(look, detail));
        }
        for &side in &sides {
            for &(_, first) in
                ground.hexside(side).iter().filter(|&&(kind, _)| self.hexsides[kind] == HexsideLook::Slope)
            {
                let Some([a, b]) = layout.ends(side).map(|ends| ends.map(|end| layout.corner_point(end))) else {
                    continue;
                };
                stroke(drawing, &[vec![a, b]], &hexside_pens(HexsideLook::Slope, detail));
                hachures(drawing, a, b, (layout.centre(first) - a.midpoint(b)).normalize());
            }
        }
    }

    /// Where roads pass through a hex: off its centre toward the inside of a bend, so that one
    /// that runs against the grain of the grid does not snake.
    fn hub(&self, hex: Hex) -> Point {
        let (ground, layout) = (self.ground(), self.ground().layout);
        let joined =
            layout.neighbours(hex).into_iter().filter(|&other| !ground.roads(Hexside::between(hex, other)).is_empty());
        match joined.map(|other| layout.centre(other)).collect::<Vec<_>>()[..] {
            [before, after] => layout.centre(hex).lerp(before.midpoint(after), 0.33),
            _ => layout.centre(hex),
        }
    }

    pub(super) fn draw_roads(&self, drawing: &mut Drawing, near: &[Hex], detail: Detail) {
        let (ground, layout) = (self.ground(), self.ground().layout);
        for look in [RoadLook::Lane, RoadLook::Road] {
            let pieces = near.iter().flat_map(|&hex| {
                let (centre, neighbours) = (self.hub(hex), layout.neighbours(hex));
                let leaves_by = |&side: &usize| {
                    ground.roads(Hexside::between(hex, neighbours[side])).iter().any(|&kind| self.roads[kind] == look)
                };
                let exits: Vec<_> = (0..6).filter(leaves_by).collect();
                let mut ends: Vec<_> = exits.iter().map(|&side| centre.midpoint(self.hub(neighbours[side]))).collect();
                // A road that heads off the map runs on to the frame.
                if let [only] = exits[..] {
                    ends.extend(
                        Some(neighbours[(only + 3) % 6])
                            .filter(|&ahead| !ground.in_frame(ahead))
                            .map(|ahead| layout.centre(ahead)),
                    );
                }
                junction(centre, &ends)
            });
            stroke(drawing, &pieces.collect::<Vec<_>>(), &road_pens(look, detail));
        }
        let crossings =
            near.iter().flat_map(|&hex| (0..3).map(move |side| Hexside::between(hex, layout.neighbour(hex, side))));
        let is_water =
            |&(kind, _): &(usize, Hex)| matches!(self.hexsides[kind], HexsideLook::Stream | HexsideLook::River);
        for side in crossings.filter(|&side| {
            detail >= Detail::Plain && !ground.roads(side).is_empty() && ground.hexside(side).iter().any(is_water)
        }) {
            let [a, b] = side.hexes().map(|hex| self.hub(hex));
            let (middle, along) = (a.midpoint(b), (b - a).normalize());
            for across in [along.turn_90(), -along.turn_90()] {
                let bracket = [(-0.3, 0.26), (-0.2, 0.15), (0.2, 0.15), (0.3, 0.26)];
                drawing.line(bracket.map(|(x, y)| middle + along * x + across * y), Pen::new(ink::INK, 0.055));
            }
        }
    }
}
