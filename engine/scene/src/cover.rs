//! Terrain as patches that join across hexes. Where a hex has two, the upper one draws back to
//! show the lower.

use super::noise::{Noise, wobbly};
use super::planting::Planting;
use super::region::{self, Region};
use super::stamps::Plot;
use super::{Detail, Drawing, Pen, Scenery, Shape, ink};
use kurbo::{Line, Point, Vec2};
use sandtable_format::hex::{Corner, Hex, Hexside};
use sandtable_format::model::{Color, TerrainLook};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The radii of the bulges along the edge of a forest.
const SCALLOPS: [f64; 3] = [0.115, 0.145, 0.175];

/// The terrains in some hexes by their place in the game's table, from the bottom.
pub(super) type Patches = Vec<(usize, Region)>;

impl Scenery {
    /// What is drawn later lies on top.
    pub(super) fn height_of(&self, kind: usize) -> (TerrainLook, bool, usize) {
        (self.terrain[kind].look, !self.terrain[kind].is_bare(), kind)
    }

    /// How many terrains of a hex would be hidden by this one. Open ground need not show.
    fn covered_by(&self, kind: usize, hex: Hex) -> usize {
        let is_hidden = |&&other: &&usize| {
            self.terrain[other].look != TerrainLook::Clear
                && self.height_of(other) < self.height_of(kind)
        };
        self.kinds(hex).iter().filter(is_hidden).count()
    }

    pub(super) fn patches(&self, around: &[Hex]) -> Patches {
        let mut members = BTreeMap::<_, BTreeSet<_>>::new();
        for &hex in around {
            for &kind in self.kinds(hex) {
                members.entry(self.height_of(kind)).or_default().insert(hex);
            }
        }
        let patch = |((.., kind), hexes): ((_, _, usize), _)| {
            let outlines = if self.terrain[kind].is_bare() {
                Vec::new()
            } else {
                self.outlines(&hexes, |hex| self.covered_by(kind, hex))
            };
            (kind, Region::new(self.ground().layout, hexes, outlines))
        };
        members.into_iter().map(patch).collect()
    }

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
        for &hex in hexes
            .iter()
            .filter(|&&hex| covered(hex) > 0 && joins(hex) >= 5)
        {
            let centre = layout.centre(hex);
            let mut noise = Noise::at(layout.centre(hex), 2);
            let corners = layout
                .outline(hex)
                .into_iter()
                .rev()
                .map(|corner| centre.lerp(corner, noise.between(0.62, 0.76)));
            outlines.push(region::softened(corners.collect(), 2));
        }
        outlines
    }

    pub(super) fn draw_patches(
        &self,
        drawing: &mut Drawing,
        patches: &Patches,
        near: &[Hex],
        detail: Detail,
    ) {
        self.fill_chinks(drawing, near);
        let looks = |(kind, _): &(usize, Region)| self.terrain[*kind].look;
        for group in patches.chunk_by(|a, b| looks(a).is_water() && looks(b).is_water()) {
            match group {
                [patch] if !looks(patch).is_water() => self.draw_land(drawing, patch, detail),
                waters => self.draw_waters(drawing, waters, detail),
            }
        }
    }

    /// Soft outlines leave a chink where three patches meet, and the lowest of them fills it.
    fn fill_chinks(&self, drawing: &mut Drawing, near: &[Hex]) {
        let layout = self.ground().layout;
        let lowest = |hex| {
            let kinds = self
                .kinds(hex)
                .iter()
                .copied()
                .filter(|&kind| !self.terrain[kind].is_bare());
            kinds.map(|kind| self.height_of(kind)).min()
        };
        for corner in near
            .iter()
            .flat_map(|&hex| [0, 1].map(|index| layout.corner(hex, index)))
        {
            if let [Some(a), Some(b), Some(c)] = corner.hexes().map(lowest)
                && (a != b || b != c)
            {
                drawing.disc(
                    wobbly(layout, corner),
                    0.62,
                    self.terrain[a.min(b).min(c).2].color(),
                );
            }
        }
    }

    fn draw_land(&self, drawing: &mut Drawing, (kind, patch): &(usize, Region), detail: Detail) {
        let style = &self.terrain[*kind];
        if style.is_forest() && detail >= Detail::Plain {
            return draw_forest(drawing, &patch.outlines, style.color());
        }
        drawing
            .shapes
            .push(Shape::Region(patch.outlines.clone(), style.color()));
        for outline in &patch.outlines {
            drawing.outline(
                outline.clone(),
                Pen::pixels(ink::tone(style.color(), 0.45), 0.9),
            );
        }
    }

    /// Waters of every kind share one coast.
    fn draw_waters(&self, drawing: &mut Drawing, waters: &[(usize, Region)], detail: Detail) {
        let layout = self.ground().layout;
        let first = self
            .terrain
            .iter()
            .position(|style| style.look.is_water())
            .unwrap_or(waters[0].0);
        let hexes = waters
            .iter()
            .flat_map(|(_, patch)| patch.hexes.iter().copied())
            .collect();
        let covered = |hex| {
            let wet = self
                .kinds(hex)
                .iter()
                .filter(|&&kind| self.terrain[kind].look.is_water());
            wet.map(|&kind| self.covered_by(kind, hex))
                .min()
                .unwrap_or(0)
        };
        let coasts = self.outlines(&hexes, covered);
        drawing
            .shapes
            .push(Shape::Region(coasts.clone(), self.terrain[first].color()));
        for (kind, patch) in waters {
            let color = self.terrain[*kind].color();
            drawing
                .shapes
                .push(Shape::Region(patch.outlines.clone(), color));
            for outline in &patch.outlines {
                drawing.outline(outline.clone(), Pen::pixels(color, 1.0));
            }
        }
        for coast in coasts {
            if detail >= Detail::Plain {
                for (offshore, paleness) in [(0.07, 0.36), (0.21, 0.2), (0.35, 0.09)] {
                    let band =
                        region::outward(layout, &coast).map(|(point, out)| point - out * offshore);
                    drawing.outline(
                        band.collect::<Vec<_>>(),
                        Pen::new(ink::WHITE.faded(paleness), 0.14),
                    );
                }
            }
            drawing.outline(
                coast,
                Pen {
                    least_pixels: 1.0,
                    ..Pen::new(ink::tone(self.terrain[first].color(), 1.3), 0.04)
                },
            );
        }
    }

    /// A terrain's stamps keep inside its own patch, and off those that lie on it.
    pub(super) fn draw_stamps(
        &self,
        drawing: &mut Drawing,
        patches: &Patches,
        near: &[Hex],
        detail: Detail,
    ) {
        let layout = self.ground().layout;
        let mut planting = Planting::default();
        for &hex in near
            .iter()
            .filter(|&&hex| self.ground().contains(self.nearest_on_map(hex)))
        {
            let kinds_near: Vec<_> = layout
                .neighbours(hex)
                .into_iter()
                .chain([hex])
                .flat_map(|hex| self.kinds(hex))
                .collect();
            let present = patches
                .iter()
                .filter(|(kind, _)| kinds_near.contains(&kind));
            let present: Vec<_> = present
                .map(|(kind, patch)| (*kind, patch.around(layout, hex)))
                .collect();
            for (index, (kind, own)) in present
                .iter()
                .enumerate()
                .filter(|(_, (kind, _))| self.kinds(hex).contains(kind))
            {
                let upper = present[index + 1..]
                    .iter()
                    .filter(|(other, _)| !self.terrain[*other].is_bare());
                let has_room = |point, margin: f64| {
                    own.depth(point) >= margin
                        && upper
                            .clone()
                            .all(|(_, other)| other.depth(point) < -margin.min(0.1))
                };
                self.plot(hex, *kind, &has_room, detail)
                    .stamp(drawing, &mut planting);
            }
        }
        planting.print(drawing, detail);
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
    drawing.shapes.push(Shape::Region(edges, color));
    for (points, radius) in by_size.iter().zip(SCALLOPS) {
        drawing.dots(points, Vec2::ZERO, radius, color);
    }
}
