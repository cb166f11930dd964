//! Terrain as patches that join across hexes. Where a hex has two, the upper one draws back to
//! show the lower.

use super::noise::{Noise, wobbly};
use super::planting::Planting;
use super::region::{self, Region, Surroundings};
use super::stamps::Plot;
use super::{Detail, Drawing, Pen, Scenery, ink};
use kurbo::{Line, Point, Vec2};
use sandtable_format::hex::{Corner, Hex, Hexside, Layout};
use sandtable_format::model::{Color, TerrainLook};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The radii of the bulges along the edge of a forest.
const SCALLOPS: [f64; 3] = [0.115, 0.145, 0.175];

/// The hexes of one terrain, among those that are being drawn.
pub(super) struct Patch {
    /// The terrain's place in the game's table.
    kind: usize,
    region: Region,
}

/// Which of two terrains lies on top: the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence {
    look: TerrainLook,
    has_patch: bool,
    kind: usize,
}

impl Scenery {
    pub(super) fn precedence_of(&self, kind: usize) -> Precedence {
        let style = &self.terrain[kind];
        Precedence {
            look: style.look,
            has_patch: !style.is_bare(),
            kind,
        }
    }

    /// How many terrains of a hex would be hidden by this one. Open ground need not show.
    fn covered_by(&self, kind: usize, hex: Hex) -> usize {
        let is_hidden = |&&other: &&usize| {
            self.terrain[other].look != TerrainLook::Clear
                && self.precedence_of(other) < self.precedence_of(kind)
        };
        self.kinds(hex).iter().filter(is_hidden).count()
    }

    /// From the bottom.
    pub(super) fn patches(&self, around: &[Hex]) -> Vec<Patch> {
        let mut members = BTreeMap::<_, BTreeSet<_>>::new();
        for &hex in around {
            for &kind in self.kinds(hex) {
                members
                    .entry(self.precedence_of(kind))
                    .or_default()
                    .insert(hex);
            }
        }
        let mut patches = Vec::new();
        for (
            Precedence {
                kind, has_patch, ..
            },
            hexes,
        ) in members
        {
            let outlines = if has_patch {
                self.outlines(&hexes, |hex| self.covered_by(kind, hex))
            } else {
                Vec::new()
            };
            let region = Region::new(self.ground().layout, hexes, outlines);
            patches.push(Patch { kind, region });
        }
        patches
    }

    /// The edges of a patch. `covered` tells how many terrains it lies on in a hex.
    fn outlines(&self, hexes: &BTreeSet<Hex>, covered: impl Fn(Hex) -> usize) -> Vec<Vec<Point>> {
        let layout = self.ground().layout;
        let joins = |hex| {
            layout
                .neighbours(hex)
                .iter()
                .filter(|&other| hexes.contains(other))
                .count()
        };
        // The less free edge a hex has, the further that draws back. With next to none, it has a clearing instead.
        let pull = |hex| match (covered(hex), joins(hex)) {
            (0, _) | (_, 5..) => 0.0,
            (covered, joins) => {
                (0.14 + 0.2 * covered as f64 + 0.12 * joins.saturating_sub(1) as f64).min(0.72)
            }
        };
        let place = |corner: Corner| {
            let point = wobbly(layout, corner);
            let members = corner.hexes().into_iter().filter(|hex| hexes.contains(hex));
            let pulls: Vec<_> = members
                .map(|hex| (layout.centre(hex) - point) * pull(hex))
                .collect();
            point
                + pulls.iter().fold(Vec2::ZERO, |sum, &pull| sum + pull) / pulls.len().max(1) as f64
        };
        let mut outlines = region::outlines(layout, hexes, place);
        for &hex in hexes {
            if covered(hex) > 0 && joins(hex) >= 5 {
                outlines.push(clearing(layout, hex));
            }
        }
        outlines
    }

    pub(super) fn draw_patches(
        &self,
        drawing: &mut Drawing,
        patches: &[Patch],
        near: &[Hex],
        detail: Detail,
    ) {
        self.fill_chinks(drawing, near);
        let is_water = |patch: &Patch| self.terrain[patch.kind].look.is_water();
        for group in patches.chunk_by(|a, b| is_water(a) && is_water(b)) {
            match group {
                [patch] if !is_water(patch) => self.draw_land(drawing, patch, detail),
                waters => self.draw_waters(drawing, waters, detail),
            }
        }
    }

    /// Soft outlines leave a chink where three patches meet, and the lowest of them fills it.
    fn fill_chinks(&self, drawing: &mut Drawing, near: &[Hex]) {
        let layout = self.ground().layout;
        let lowest = |hex| {
            let all = self.kinds(hex).iter().map(|&kind| self.precedence_of(kind));
            all.filter(|it| it.has_patch).min()
        };
        for &hex in near {
            // Each corner is the first or the second of one hex.
            for corner in [layout.corner(hex, 0), layout.corner(hex, 1)] {
                if let [Some(a), Some(b), Some(c)] = corner.hexes().map(lowest)
                    && (a != b || b != c)
                {
                    let color = self.terrain[a.min(b).min(c).kind].color();
                    drawing.disc(wobbly(layout, corner), 0.62, color);
                }
            }
        }
    }

    fn draw_land(&self, drawing: &mut Drawing, patch: &Patch, detail: Detail) {
        let style = &self.terrain[patch.kind];
        let outlines = &patch.region.outlines;
        if style.is_forest() && detail >= Detail::Plain {
            return draw_forest(drawing, outlines, style.color());
        }
        let edge = Pen::pixels(ink::tone(style.color(), 0.45), 0.9);
        draw_edged(drawing, outlines, style.color(), edge);
    }

    /// Waters of every kind share one coast.
    fn draw_waters(&self, drawing: &mut Drawing, waters: &[Patch], detail: Detail) {
        let first_water = self.terrain.iter().find(|style| style.look.is_water());
        let shore_color = first_water.unwrap_or(&self.terrain[waters[0].kind]).color();
        let hexes = waters
            .iter()
            .flat_map(|patch| patch.region.hexes.iter().copied());
        let coasts = self.outlines(&hexes.collect(), |hex| self.covered_by_water(hex));
        drawing.region(coasts.clone(), shore_color);
        for patch in waters {
            let color = self.terrain[patch.kind].color();
            draw_edged(
                drawing,
                &patch.region.outlines,
                color,
                Pen::pixels(color, 1.0),
            );
        }
        let shoreline = Pen::new(ink::tone(shore_color, 1.3), 0.04).at_least(1.0);
        for coast in coasts {
            if detail >= Detail::Plain {
                draw_shallows(drawing, self.ground().layout, &coast);
            }
            drawing.outline(coast, shoreline);
        }
    }

    /// How many terrains of a hex its lowest water would hide.
    fn covered_by_water(&self, hex: Hex) -> usize {
        let kinds = self.kinds(hex).iter();
        let waters = kinds.filter(|&&kind| self.terrain[kind].look.is_water());
        waters
            .map(|&kind| self.covered_by(kind, hex))
            .min()
            .unwrap_or(0)
    }

    /// A terrain's stamps keep inside its own patch, and off those that lie on it.
    pub(super) fn draw_stamps(
        &self,
        drawing: &mut Drawing,
        patches: &[Patch],
        near: &[Hex],
        detail: Detail,
    ) {
        let mut planting = Planting::default();
        for &hex in near {
            if self.is_blank_paper(hex) {
                continue;
            }
            let present = self.patches_around(hex, patches);
            for (index, (kind, own)) in present.iter().enumerate() {
                if !self.kinds(hex).contains(kind) {
                    continue;
                }
                let has_room = |point, margin: f64| {
                    let keeps_off = |(other, upper): &(usize, Surroundings)| {
                        self.terrain[*other].is_bare() || upper.depth(point) < -margin.min(0.1)
                    };
                    own.depth(point) >= margin && present[index + 1..].iter().all(keeps_off)
                };
                let plot = self.plot(hex, *kind, &has_room, detail);
                plot.stamp(drawing, &mut planting);
            }
        }
        planting.print(drawing, detail);
    }

    /// The terrains in and beside a hex from the bottom, each with its edges there.
    fn patches_around(&self, hex: Hex, patches: &[Patch]) -> Vec<(usize, Surroundings)> {
        let layout = self.ground().layout;
        let hexes = layout.neighbours(hex).into_iter().chain([hex]);
        let kinds: Vec<_> = hexes.flat_map(|hex| self.kinds(hex)).collect();
        let present = patches.iter().filter(|patch| kinds.contains(&&patch.kind));
        present
            .map(|patch| (patch.kind, patch.region.around(layout, hex)))
            .collect()
    }

    fn plot<'room>(
        &self,
        hex: Hex,
        kind: usize,
        has_room: &'room dyn Fn(Point, f64) -> bool,
        detail: Detail,
    ) -> Plot<'_, 'room> {
        let ground = self.ground();
        let mut plot = Plot::new(
            ground.layout,
            hex,
            kind,
            &self.terrain[kind],
            has_room,
            detail,
        );
        plot.is_level = self.kinds(hex).len() == 1;
        for (index, other) in ground.layout.neighbours(hex).into_iter().enumerate() {
            let side = Hexside::between(hex, other);
            let middle = plot.centre.midpoint(ground.layout.centre(other));
            if !ground.hexside(side).is_empty() {
                plot.banks.push(Line::new(
                    plot.corners[index],
                    plot.corners[(index + 1) % 6],
                ));
            }
            if !ground.roads(side).is_empty() {
                plot.roads.push(self.hub(hex).midpoint(self.hub(other)));
            } else if self.kinds(other).contains(&kind) && ground.hexside(side).is_empty() {
                plot.joins.push(middle);
            }
            plot.is_level &= self.level(other) == self.level(hex);
        }
        plot.hub = self.hub(hex);
        plot
    }
}

fn draw_edged(drawing: &mut Drawing, outlines: &[Vec<Point>], color: Color, edge: Pen) {
    drawing.region(outlines.to_vec(), color);
    for outline in outlines {
        drawing.outline(outline.clone(), edge);
    }
}

/// Pale bands that fade out from a coast.
fn draw_shallows(drawing: &mut Drawing, layout: Layout, coast: &[Point]) {
    for (offshore, paleness) in [(0.07, 0.36), (0.21, 0.2), (0.35, 0.09)] {
        let band = region::outward(layout, coast).map(|(point, out)| point - out * offshore);
        drawing.outline(
            Vec::from_iter(band),
            Pen::new(ink::WHITE.faded(paleness), 0.14),
        );
    }
}

/// A hole in the middle of a hex, through which a lower terrain shows.
fn clearing(layout: Layout, hex: Hex) -> Vec<Point> {
    let centre = layout.centre(hex);
    let mut noise = Noise::at(centre, 2);
    let mut corners = Vec::new();
    for corner in layout.outline(hex).into_iter().rev() {
        corners.push(centre.lerp(corner, noise.between(0.62, 0.76)));
    }
    region::softened(corners, 2)
}

/// Its edge is scalloped, with a dark rim.
fn draw_forest(drawing: &mut Drawing, outlines: &[Vec<Point>], color: Color) {
    let mut edges = Vec::new();
    let mut by_size = SCALLOPS.map(|_| Vec::new());
    for outline in outlines {
        let edge: Vec<_> = outline.iter().copied().step_by(2).collect();
        for &point in &edge {
            let size = Noise::at(point, 1).pick(SCALLOPS.len() as u8);
            by_size[usize::from(size)].push(point);
        }
        edges.push(edge);
    }
    let by_size = by_size.map(Arc::from);
    for (points, radius) in by_size.iter().zip(SCALLOPS) {
        drawing.dots(points, Vec2::ZERO, radius + 0.04, ink::tone(color, 1.0));
    }
    drawing.region(edges, color);
    for (points, radius) in by_size.iter().zip(SCALLOPS) {
        drawing.dots(points, Vec2::ZERO, radius, color);
    }
}
