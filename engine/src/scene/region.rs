//! The soft outline of a patch of like hexes.

use super::noise::wobbly;
use crate::hex::{Hex, Layout, Orientation};
use kurbo::{Point, Vec2};
use std::collections::BTreeSet;

/// Each outline has eight points to a hexside, and keeps the patch on the same hand.
pub fn outlines(layout: Layout, hexes: &BTreeSet<Hex>) -> Vec<Vec<Point>> {
    let is_border = |&(hex, side): &(Hex, usize)| !hexes.contains(&layout.neighbour(hex, side));
    let mut borders: BTreeSet<_> =
        hexes.iter().flat_map(|&hex| (0..6).map(move |side| (hex, side))).filter(is_border).collect();
    let mut outlines = Vec::new();
    while let Some(&(mut hex, mut side)) = borders.first() {
        let mut points = Vec::new();
        while borders.remove(&(hex, side)) {
            points.push(wobbly(layout, layout.corner(hex, side)));
            let ahead = layout.neighbour(hex, side + 1);
            (hex, side) = if hexes.contains(&ahead) { (ahead, (side + 5) % 6) } else { (hex, (side + 1) % 6) };
        }
        outlines.push((0..3).fold(points, |points, _| cut_corners(&points)));
    }
    outlines
}

fn cut_corners(points: &[Point]) -> Vec<Point> {
    points.iter().zip(points.iter().cycle().skip(1)).flat_map(|(a, b)| [a.lerp(*b, 0.25), a.lerp(*b, 0.75)]).collect()
}

/// Each point of an outline with the direction out of the patch.
pub fn outward(layout: Layout, outline: &[Point]) -> impl Iterator<Item = (Point, Vec2)> {
    let hand = if layout.orientation == Orientation::Flat { -1.0 } else { 1.0 };
    outline.iter().zip(outline.iter().cycle().skip(1)).map(move |(&a, &b)| (a, (b - a).normalize().turn_90() * hand))
}
