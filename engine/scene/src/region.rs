//! The soft outline of a patch of like hexes.

use kurbo::{Point, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::hex::{Corner, Hex, Layout, Orientation};
use std::collections::BTreeSet;

/// Each outline has eight points to a hexside, and keeps the patch on the same hand.
pub(crate) fn outlines(
    layout: Layout,
    hexes: &BTreeSet<Hex>,
    place: impl Fn(Corner) -> Point,
) -> Vec<Vec<Point>> {
    let members: FxHashSet<Hex> = hexes.iter().copied().collect();
    let is_border = |&(hex, side): &(Hex, usize)| !members.contains(&layout.neighbour(hex, side));
    let mut outlines = Vec::new();
    let mut followed = FxHashSet::default();
    for (mut hex, mut side) in hexes
        .iter()
        .flat_map(|&hex| (0..6).map(move |side| (hex, side)))
        .filter(is_border)
    {
        let mut points = Vec::new();
        while followed.insert((hex, side)) {
            points.push(place(layout.corner(hex, side)));
            let ahead = layout.neighbour(hex, side + 1);
            (hex, side) = if members.contains(&ahead) {
                (ahead, (side + 5) % 6)
            } else {
                (hex, (side + 1) % 6)
            };
        }
        if !points.is_empty() {
            outlines.push(softened(points, 3));
        }
    }
    outlines
}

pub(crate) fn softened(corners: Vec<Point>, times: usize) -> Vec<Point> {
    (0..times).fold(corners, |points, _| {
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        sides
            .flat_map(|(a, b)| [a.lerp(*b, 0.25), a.lerp(*b, 0.75)])
            .collect()
    })
}

/// Each point of an outline with the direction out of the patch.
pub(crate) fn outward(layout: Layout, outline: &[Point]) -> impl Iterator<Item = (Point, Vec2)> {
    let hand = if layout.orientation == Orientation::Flat {
        -1.0
    } else {
        1.0
    };
    outline
        .iter()
        .zip(outline.iter().cycle().skip(1))
        .map(move |(&a, &b)| (a, (b - a).normalize().turn_90() * hand))
}

/// A patch, able to say how far inside it a point is.
pub(crate) struct Region {
    pub hexes: BTreeSet<Hex>,
    pub outlines: Vec<Vec<Point>>,
    rim: FxHashMap<Hex, Vec<(Point, Vec2)>>,
}

/// The part of a region's rim that is in and around one hex.
pub(crate) struct Surroundings {
    is_member: bool,
    rim: Vec<(Point, Vec2)>,
}

impl Region {
    pub(crate) fn new(layout: Layout, hexes: BTreeSet<Hex>, outlines: Vec<Vec<Point>>) -> Self {
        let mut rim = FxHashMap::<_, Vec<_>>::default();
        for (point, out) in outlines.iter().flat_map(|outline| outward(layout, outline)) {
            rim.entry(layout.hex_at(point))
                .or_default()
                .push((point, out));
        }
        Self {
            hexes,
            outlines,
            rim,
        }
    }

    pub(crate) fn around(&self, layout: Layout, hex: Hex) -> Surroundings {
        let near = layout
            .neighbours(hex)
            .into_iter()
            .chain([hex])
            .filter_map(|hex| self.rim.get(&hex));
        Surroundings {
            is_member: self.hexes.contains(&hex),
            rim: near.flatten().copied().collect(),
        }
    }
}

impl Surroundings {
    /// How far inside the patch a point of the hex is; less than 0 outside it.
    pub(crate) fn depth(&self, point: Point) -> f64 {
        const FAR: f64 = 0.9;
        let offsets = self.rim.iter().map(|&(rim, out)| (rim - point, out));
        match offsets.min_by(|(a, _), (b, _)| a.hypot2().total_cmp(&b.hypot2())) {
            Some((to_rim, out)) if to_rim.hypot2() < FAR * FAR => {
                to_rim.length().copysign(to_rim.dot(out))
            }
            _ if self.is_member => FAR,
            _ => -FAR,
        }
    }
}
