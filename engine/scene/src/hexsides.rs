//! What runs along hexsides: streams, walls, hedges, slopes and the like.

use super::drawing::curve;
use super::lines::{Crossing, Piece, dashes, junction, stations, stroke, swatch_line, ties};
use super::noise::{Noise, wobbly};
use super::signs::oblong;
use super::{Detail, Drawing, LineStyle, Pen, Scenery, ink};
use kurbo::{Point, Vec2};
use sandtable_format::hex::{Corner, Hex, Hexside};
use sandtable_format::model::HexsideLook;
use sandtable_format::model::HexsideLook::*;
use std::collections::BTreeSet;

type Style = LineStyle<HexsideLook>;

/// A sample around the origin, for a palette.
pub fn hexside_swatch(style: Style) -> Drawing {
    let mut drawing = Drawing::default();
    let straight = |y| [Point::new(-0.8, y), Point::new(0.8, y)];
    match style.look {
        Bridge => return Crossing::Bridge(style.color).swatch(),
        Ford => return Crossing::Ford(style.color).swatch(),
        Slope | Cliff => style.draw_drop(
            &mut drawing,
            straight(-0.18),
            Vec2::new(0.0, 1.4),
            Detail::Full,
        ),
        Wall | Canal => style.draw(&mut drawing, &[straight(0.0).into()], Detail::Full),
        _ => style.draw(&mut drawing, &swatch_line(), Detail::Full),
    }
    drawing
}

impl Style {
    pub(super) fn crossing(self) -> Option<Crossing> {
        match self.look {
            Bridge => Some(Crossing::Bridge(self.color)),
            Ford => Some(Crossing::Ford(self.color)),
            _ => None,
        }
    }

    /// Its bank, and its water.
    fn water_pens(self, detail: Detail) -> [Pen; 2] {
        let width = match self.look {
            River => 0.26,
            Canal => 0.15,
            _ => 0.1,
        };
        let bank = ink::tone(self.color, if self.look == Canal { 2.2 } else { 1.3 });
        let line = Pen {
            least_pixels: 1.2,
            ..Pen::new(bank, width)
        };
        if detail < Detail::Plain {
            [line; 2]
        } else {
            [Pen::new(bank, width + 0.07), Pen::new(self.color, width)]
        }
    }

    fn draw(self, drawing: &mut Drawing, pieces: &[Piece], detail: Detail) {
        let color = self.color;
        let dark = ink::tone(self.color, 1.6);
        match self.look {
            Stream | Canal | River => stroke(drawing, pieces, &self.water_pens(detail)),
            _ if detail < Detail::Plain => stroke(drawing, pieces, &[Pen::pixels(color, 1.0)]),
            Ditch => {
                stroke(
                    drawing,
                    pieces,
                    &[
                        Pen::new(color, 0.17),
                        Pen::new(color.mixed(ink::CARD, 0.7), 0.12),
                    ],
                );
                ties(
                    drawing,
                    pieces,
                    0.13,
                    0.12,
                    Pen::new(color.faded(0.6), 0.02),
                );
            }
            Hedge => {
                let bushes = stations(pieces, 0.15)
                    .into_iter()
                    .map(|(point, _)| (point, Noise::at(point, 6).between(0.06, 0.115)));
                let bushes: Vec<_> = bushes.collect();
                for &(point, radius) in &bushes {
                    drawing.disc(point + (0.01, 0.015), radius + 0.02, ink::tone(color, 0.8));
                }
                for &(point, radius) in &bushes {
                    drawing.disc(point, radius, color);
                    drawing.disc(
                        point - (radius * 0.25, radius * 0.3),
                        radius * 0.45,
                        color.mixed(ink::PALE, 0.25),
                    );
                }
            }
            Wall => {
                let merlons = stations(pieces, 0.33);
                for (color, more) in [(ink::tone(color, 2.4), 0.05), (color, 0.0)] {
                    stroke(drawing, pieces, &[Pen::new(color, 0.08 + more)]);
                    for &(point, way) in &merlons {
                        drawing.fill(oblong(point, way, 0.11 + more, 0.16 + more), color);
                    }
                }
            }
            Trench => {
                for piece in pieces.chunks(1) {
                    let bay = |(point, way): (Point, Vec2)| {
                        [(-0.07, -0.05), (-0.07, 0.05), (0.07, 0.05), (0.07, -0.05)]
                            .map(|(x, y)| point + way * x + way.turn_90() * y)
                    };
                    let bays = stations(piece, 0.29).into_iter().flat_map(bay);
                    let first = piece[0].first().copied();
                    let last = piece[0].last().copied();
                    drawing.line(
                        Vec::from_iter(first.into_iter().chain(bays).chain(last)),
                        Pen::new(color, 0.05),
                    );
                }
            }
            Wire => {
                stroke(drawing, pieces, &[Pen::new(color, 0.022)]);
                for (point, way) in stations(pieces, 0.24) {
                    for combat_kind in [way + way.turn_90(), way - way.turn_90()] {
                        drawing.line(
                            [point - combat_kind * 0.06, point + combat_kind * 0.06],
                            Pen::new(color, 0.028),
                        );
                    }
                }
            }
            Border => {
                stroke(drawing, pieces, &[Pen::new(color.faded(0.25), 0.22)]);
                dashes(
                    drawing,
                    pieces,
                    0.3,
                    0.18,
                    Pen::new(color.mixed(dark, 0.3), 0.055),
                );
            }
            Slope | Cliff | Bridge | Ford => {}
        }
    }

    fn draw_drop(
        self,
        drawing: &mut Drawing,
        [from, to]: [Point; 2],
        downhill: Vec2,
        detail: Detail,
    ) {
        let (edge, count, half_base) = if self.look == Cliff {
            (0.08, 6, 0.075)
        } else {
            (0.04, 8, 0.03)
        };
        drawing.line([from, to], Pen::new(self.color, edge));
        if detail >= Detail::Plain {
            for index in 0..count {
                let foot = from.lerp(to, (f64::from(index) + 0.5) / f64::from(count));
                let half_base = downhill.turn_90() * half_base;
                let length = if index % 2 == 0 { 0.3 } else { 0.18 };
                drawing.fill(
                    [foot - half_base, foot + half_base, foot + downhill * length],
                    self.color,
                );
            }
        }
    }
}

impl Scenery {
    pub(super) fn styles_on(&self, side: Hexside) -> impl Iterator<Item = Style> {
        self.ground()
            .hexside(side)
            .iter()
            .map(|&(kind, _)| self.hexsides[kind])
    }

    /// A ford or a bridge that is a kind of hexside, in place of the river, lets the river run on.
    fn carries(&self, side: Hexside, style: Style) -> bool {
        let layout = self.ground().layout;
        let has = |side| self.styles_on(side).any(|own| own == style);
        let is_gap = || {
            self.styles_on(side).any(|own| own.crossing().is_some())
                && !self.styles_on(side).any(|own| own.look.is_water())
        };
        has(side)
            || (style.look.is_water()
                && is_gap()
                && layout
                    .ends(side)
                    .into_iter()
                    .flatten()
                    .flat_map(|end| layout.spokes(end))
                    .any(has))
    }

    /// The part of a line that belongs to one corner. What is built runs straight.
    fn pieces_at(&self, corner: Corner, style: Style) -> Vec<Piece> {
        let ground = self.ground();
        let layout = self.ground().layout;
        let is_built = matches!(style.look, Wall | Canal);
        let place = |corner| {
            if is_built {
                layout.corner_point(corner)
            } else {
                wobbly(layout, corner)
            }
        };
        let sides = layout
            .spokes(corner)
            .into_iter()
            .filter(|&side| self.carries(side, style));
        let ends: Vec<_> = sides
            .filter_map(|side| layout.ends(side))
            .map(|[a, b]| place(a).midpoint(place(b)))
            .collect();
        let hub = place(corner);
        let beyond = corner
            .hexes()
            .into_iter()
            .find(|&hex| !ground.in_frame(hex));
        match (beyond, &ends[..]) {
            // Water that reaches the last hexes runs on to the frame.
            (Some(beyond), &[end]) if style.look.is_water() => {
                vec![curve(end, hub, hub.lerp(layout.centre(beyond), 1.3))]
            }
            (_, [first, rest @ ..]) if is_built && !rest.is_empty() => {
                let branches = rest[1..].iter().map(|&end| vec![end, hub]);
                branches.chain([vec![*first, hub, rest[0]]]).collect()
            }
            _ => junction(hub, &ends),
        }
    }

    pub(super) fn draw_hexsides(&self, drawing: &mut Drawing, near: &[Hex], detail: Detail) {
        let ground = self.ground();
        let layout = self.ground().layout;
        let sides = near.iter().flat_map(|&hex| {
            layout
                .neighbours(hex)
                .map(|other| Hexside::between(hex, other))
        });
        let sides: BTreeSet<_> = sides
            .filter(|&side| !ground.hexside(side).is_empty())
            .collect();
        for &side in &sides {
            let Some(ends @ [a, b]) = layout
                .ends(side)
                .map(|ends| ends.map(|end| layout.corner_point(end)))
            else {
                continue;
            };
            for &(kind, first) in ground
                .hexside(side)
                .iter()
                .filter(|&&(kind, _)| matches!(self.hexsides[kind].look, Slope | Cliff))
            {
                self.hexsides[kind].draw_drop(
                    drawing,
                    ends,
                    (layout.centre(first) - a.midpoint(b)).normalize(),
                    detail,
                );
            }
        }
        let corners: BTreeSet<_> = sides
            .iter()
            .filter_map(|&side| layout.ends(side))
            .flatten()
            .collect();
        let mut styles: Vec<_> = self
            .hexsides
            .iter()
            .copied()
            .filter(|style| (Ditch..Ford).contains(&style.look))
            .collect();
        styles.sort_by_key(|style| (style.look, style.color.0));
        styles.dedup();
        let pieces = |style| {
            Vec::from_iter(
                corners
                    .iter()
                    .flat_map(|&corner| self.pieces_at(corner, style)),
            )
        };
        let lines: Vec<_> = styles
            .into_iter()
            .map(|style| (style, pieces(style)))
            .collect();
        for group in lines.chunk_by(|(a, _), (b, _)| a.look.is_water() && b.look.is_water()) {
            if let [(style, pieces)] = group {
                style.draw(drawing, pieces, detail);
            } else {
                // Every bank goes under every water, so that a stream opens into its river.
                for coat in 0..2 {
                    for (style, pieces) in group {
                        stroke(drawing, pieces, &[style.water_pens(detail)[coat]]);
                    }
                }
            }
        }
    }
}
