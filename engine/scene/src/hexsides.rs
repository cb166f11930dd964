//! What runs along hexsides: streams, walls, hedges, slopes and the like.

use super::drawing::curve;
use super::lines::{Crossing, Stretch, dashes, junction, stations, stroke, swatch_line, ties};
use super::noise::{Noise, wobbly};
use super::signs::oblong;
use super::{Detail, Drawing, LineStyle, Pen, Scenery, ink};
use kurbo::{Point, Vec2};
use sandtable_format::hex::{Corner, Hex, Hexside};
use sandtable_format::model::HexsideLook::*;
use sandtable_format::model::{Color, HexsideLook};
use std::collections::BTreeSet;

type HexsideStyle = LineStyle<HexsideLook>;

/// A sample around the origin, for a palette.
pub fn hexside_swatch(style: HexsideStyle) -> Drawing {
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

impl HexsideStyle {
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
        let line = Pen::new(bank, width).at_least(1.2);
        if detail < Detail::Plain {
            [line; 2]
        } else {
            [Pen::new(bank, width + 0.07), Pen::new(self.color, width)]
        }
    }

    fn draw(self, drawing: &mut Drawing, stretches: &[Stretch], detail: Detail) {
        let color = self.color;
        if detail < Detail::Plain && !matches!(self.look, Stream | Canal | River) {
            return stroke(drawing, stretches, &[Pen::pixels(color, 1.0)]);
        }
        match self.look {
            Stream | Canal | River => stroke(drawing, stretches, &self.water_pens(detail)),
            Ditch => draw_ditch(drawing, stretches, color),
            Hedge => draw_hedge(drawing, stretches, color),
            Wall => draw_wall(drawing, stretches, color),
            Trench => draw_trench(drawing, stretches, color),
            Wire => draw_wire(drawing, stretches, color),
            Border => draw_border(drawing, stretches, color),
            Slope | Cliff | Bridge | Ford => {}
        }
    }

    /// A slope or a cliff: a line, with hachures on its lower side.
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

fn draw_ditch(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    let banks = Pen::new(color, 0.17);
    let bed = Pen::new(color.mixed(ink::CARD, 0.7), 0.12);
    stroke(drawing, stretches, &[banks, bed]);
    let hatching = Pen::new(color.faded(0.6), 0.02);
    ties(drawing, stretches, 0.13, 0.12, hatching);
}

fn draw_hedge(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    let bush = |(point, _)| (point, Noise::at(point, 6).between(0.06, 0.115));
    let bushes: Vec<_> = stations(stretches, 0.15).into_iter().map(bush).collect();
    let shadow = ink::tone(color, 0.8);
    for &(point, radius) in &bushes {
        drawing.disc(point + (0.01, 0.015), radius + 0.02, shadow);
    }
    let light = color.mixed(ink::PALE, 0.25);
    for &(point, radius) in &bushes {
        drawing.disc(point, radius, color);
        drawing.disc(point - (radius * 0.25, radius * 0.3), radius * 0.45, light);
    }
}

fn draw_wall(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    let merlons = stations(stretches, 0.33);
    for (color, rim) in [(ink::tone(color, 2.4), 0.05), (color, 0.0)] {
        stroke(drawing, stretches, &[Pen::new(color, 0.08 + rim)]);
        for &(point, way) in &merlons {
            drawing.fill(oblong(point, way, 0.11 + rim, 0.16 + rim), color);
        }
    }
}

fn draw_trench(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    const BAY: [(f64, f64); 4] = [(-0.07, -0.05), (-0.07, 0.05), (0.07, 0.05), (0.07, -0.05)];
    for stretch in stretches {
        let mut course = Vec::from_iter(stretch.first().copied());
        for (point, way) in stations(std::slice::from_ref(stretch), 0.29) {
            course.extend(BAY.map(|(x, y)| point + way * x + way.turn_90() * y));
        }
        course.extend(stretch.last());
        drawing.line(course, Pen::new(color, 0.05));
    }
}

fn draw_wire(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    stroke(drawing, stretches, &[Pen::new(color, 0.022)]);
    let pen = Pen::new(color, 0.028);
    for (point, way) in stations(stretches, 0.24) {
        for barb in [way + way.turn_90(), way - way.turn_90()] {
            drawing.line([point - barb * 0.06, point + barb * 0.06], pen);
        }
    }
}

fn draw_border(drawing: &mut Drawing, stretches: &[Stretch], color: Color) {
    stroke(drawing, stretches, &[Pen::new(color.faded(0.25), 0.22)]);
    let pen = Pen::new(color.mixed(ink::tone(color, 1.6), 0.3), 0.055);
    dashes(drawing, stretches, 0.3, 0.18, pen);
}

impl Scenery {
    pub(super) fn styles_on(&self, side: Hexside) -> impl Iterator<Item = HexsideStyle> {
        self.ground()
            .hexside(side)
            .iter()
            .map(|&(kind, _)| self.hexsides[kind])
    }

    /// A ford or a bridge that is a kind of hexside, in place of the river, lets the river run on.
    fn carries(&self, side: Hexside, style: HexsideStyle) -> bool {
        let layout = self.ground().layout;
        let has = |side| self.styles_on(side).any(|own| own == style);
        if has(side) {
            return true;
        }
        if !style.look.is_water() {
            return false;
        }
        let is_gap = self.styles_on(side).any(|own| own.crossing().is_some())
            && !self.styles_on(side).any(|own| own.look.is_water());
        if !is_gap {
            return false;
        }
        let ends = layout.ends(side).into_iter().flatten();
        ends.flat_map(|end| layout.spokes(end)).any(has)
    }

    /// The part of a line that belongs to one corner. What is built runs straight.
    fn stretches_at(&self, corner: Corner, style: HexsideStyle) -> Vec<Stretch> {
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
            self.draw_drops(drawing, side, detail);
        }
        self.draw_lines(drawing, &sides, detail);
    }

    /// The slopes and cliffs of one hexside. Each falls toward the hex that its pair names first.
    fn draw_drops(&self, drawing: &mut Drawing, side: Hexside, detail: Detail) {
        let layout = self.ground().layout;
        let Some(ends) = layout.ends(side) else {
            return;
        };
        let [a, b] = ends.map(|end| layout.corner_point(end));
        for &(kind, lower) in self.ground().hexside(side) {
            let style = self.hexsides[kind];
            if matches!(style.look, Slope | Cliff) {
                let downhill = (layout.centre(lower) - a.midpoint(b)).normalize();
                style.draw_drop(drawing, [a, b], downhill, detail);
            }
        }
    }

    /// What runs on from hexside to hexside, one style after another.
    fn draw_lines(&self, drawing: &mut Drawing, sides: &BTreeSet<Hexside>, detail: Detail) {
        let layout = self.ground().layout;
        let ends = sides.iter().filter_map(|&side| layout.ends(side));
        let corners: BTreeSet<_> = ends.flatten().collect();
        let mut lines = Vec::new();
        for style in LineStyle::in_drawing_order(&self.hexsides) {
            if (Ditch..Ford).contains(&style.look) {
                let stretches = corners
                    .iter()
                    .flat_map(|&corner| self.stretches_at(corner, style));
                lines.push((style, Vec::from_iter(stretches)));
            }
        }
        for group in lines.chunk_by(|(a, _), (b, _)| a.look.is_water() && b.look.is_water()) {
            if let [(style, stretches)] = group {
                style.draw(drawing, stretches, detail);
                continue;
            }
            // Every bank goes under every water, so that a stream opens into its river.
            for (style, stretches) in group {
                let [bank, _] = style.water_pens(detail);
                stroke(drawing, stretches, &[bank]);
            }
            for (style, stretches) in group {
                let [_, water] = style.water_pens(detail);
                stroke(drawing, stretches, &[water]);
            }
        }
    }
}
