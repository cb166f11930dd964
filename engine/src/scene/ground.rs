//! The map itself, asked for by rectangle: levels, terrain, water, roads and the grid.

use super::noise::Noise;
use super::stamps::Plot;
use super::{Detail, Drawing, Pen, Shape, ink, looks, region};
use crate::hex::{Hex, Hexside};
use crate::model::{Ground, HexsideLook, Reading, RoadLook, TerrainLook};
use kurbo::{Point, Rect};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// How far outside a rectangle a hex can lie and still affect what is drawn inside it.
const REACH: f64 = 3.5;

/// A game with the look of each of its kinds worked out.
pub struct Scenery {
    pub(super) reading: Arc<Reading>,
    terrain: Vec<TerrainLook>,
    pub(super) hexsides: Vec<HexsideLook>,
    pub(super) roads: Vec<RoadLook>,
}

impl Scenery {
    pub fn new(reading: Arc<Reading>) -> Self {
        let game = &reading.game;
        Self {
            terrain: (0..game.terrain.len()).map(|index| looks::terrain_look(game, index)).collect(),
            hexsides: (0..game.hexsides.len()).map(|index| looks::hexside_look(game, index)).collect(),
            roads: (0..game.roads.len()).map(|index| looks::road_look(game, index)).collect(),
            reading,
        }
    }

    pub fn ground(&self) -> &Ground {
        &self.reading.ground
    }

    /// The places whose centres lie in a rectangle, on the map or off it, from north to south.
    pub fn places_in(&self, rect: Rect) -> impl Iterator<Item = Hex> {
        let ground = self.ground();
        let (first, last) = (ground.layout.hex_at(rect.origin()), ground.layout.hex_at(Point::new(rect.x1, rect.y1)));
        let columns = (first.column - 1).max(-3)..=(last.column + 1).min(ground.columns + 2);
        let rows = (first.row - 1).max(-3)..=(last.row + 1).min(ground.rows + 2);
        rows.flat_map(move |row| columns.clone().map(move |column| Hex::new(column, row)))
            .filter(move |&hex| rect.contains(ground.layout.centre(hex)))
    }

    /// Terrain runs on from the outermost hexes to the frame.
    fn nearest_on_map(&self, hex: Hex) -> Hex {
        Hex::new(hex.column.min(self.ground().columns - 1).max(0), hex.row.min(self.ground().rows - 1).max(0))
    }

    pub(super) fn looks(&self, hex: Hex) -> impl Iterator<Item = TerrainLook> {
        self.ground().terrain(self.nearest_on_map(hex)).iter().map(|&kind| self.terrain[kind])
    }

    fn level(&self, hex: Hex) -> i32 {
        self.ground().level(self.nearest_on_map(hex)).clamp(0, 9)
    }

    /// The one colour that stands for a hex from far away.
    pub fn color(&self, hex: Hex) -> crate::model::Color {
        match self.looks(hex).max() {
            _ if !self.ground().contains(self.nearest_on_map(hex)) => ink::SHEET,
            None | Some(TerrainLook::Clear) => ink::level(self.level(hex)),
            Some(look) => look.color(),
        }
    }

    /// Changes whenever [`Self::draw`] would draw this rectangle differently.
    pub fn fingerprint(&self, rect: Rect) -> u64 {
        let (ground, mut hasher) = (self.ground(), DefaultHasher::new());
        (ground.layout, ground.columns, ground.rows, &self.terrain, &self.hexsides, &self.roads).hash(&mut hasher);
        for hex in self.places_in(rect.inflate(REACH, REACH)) {
            (ground.contains(hex), ground.terrain(hex), ground.level(hex)).hash(&mut hasher);
            for side in (0..3).map(|side| Hexside::between(hex, ground.layout.neighbour(hex, side))) {
                (ground.hexside(side), ground.roads(side)).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// Draws at least the rectangle. Clipped to it, it meets its neighbours without a seam.
    pub fn draw(&self, rect: Rect, detail: Detail) -> Drawing {
        let (ground, mut drawing) = (self.ground(), Drawing::default());
        let around: Vec<_> = self.places_in(rect.inflate(REACH, REACH)).collect();
        let near: Vec<_> = self.places_in(rect.inflate(1.2, 1.2)).collect();
        drawing.fill(Drawing::square(rect.inflate(1.0, 1.0)), ink::LEVELS[0]);
        for level in 1..=around.iter().map(|&hex| self.level(hex)).max().unwrap_or(0) {
            self.draw_level(&mut drawing, level, &around, detail);
        }
        for look in around
            .iter()
            .flat_map(|&hex| self.looks(hex))
            .filter(|&look| look != TerrainLook::Clear)
            .collect::<BTreeSet<_>>()
        {
            let hexes = around.iter().copied().filter(|&hex| self.looks(hex).any(|other| other == look)).collect();
            self.draw_patch(&mut drawing, look, &hexes, detail);
        }
        for &hex in near.iter().filter(|_| detail >= Detail::Plain) {
            let plot = self.plot(hex);
            self.looks(hex).for_each(|look| plot.stamp(&mut drawing, look, detail));
        }
        for &hex in near.iter().filter(|&&hex| !ground.contains(self.nearest_on_map(hex))) {
            drawing.plate(ground.layout.outline(hex), ink::SHEET, Pen::pixels(ink::SHEET, 1.0));
        }
        if detail >= Detail::Plain {
            self.draw_grid(&mut drawing, &near);
        }
        self.draw_hexsides(&mut drawing, &near, detail);
        self.draw_roads(&mut drawing, &near, detail);
        drawing
    }

    fn draw_level(&self, drawing: &mut Drawing, level: i32, around: &[Hex], detail: Detail) {
        let layout = self.ground().layout;
        let outlines =
            region::outlines(layout, &around.iter().copied().filter(|&hex| self.level(hex) >= level).collect());
        drawing.shapes.push(Shape::Region(outlines.clone(), ink::level(level)));
        for outline in outlines {
            for (index, (point, out)) in
                region::outward(layout, &outline).enumerate().filter(|_| detail >= Detail::Near)
            {
                let (length, half_base) = (if index % 2 == 0 { 0.3 } else { 0.18 }, out.turn_90() * 0.022);
                drawing.fill([point - half_base, point + half_base, point + out * length], ink::HACHURE.faded(0.55));
            }
            drawing.outline(outline, Pen::pixels(ink::level(level).mixed(ink::HACHURE, 0.45), 0.8));
        }
    }

    fn draw_patch(&self, drawing: &mut Drawing, look: TerrainLook, hexes: &BTreeSet<Hex>, detail: Detail) {
        let layout = self.ground().layout;
        let outlines = region::outlines(layout, hexes);
        let scallops = outlines
            .iter()
            .flat_map(|outline| outline.iter().step_by(2))
            .filter(|_| look == TerrainLook::Woods && detail >= Detail::Plain);
        let scallops: Vec<_> = scallops.map(|&point| (point, Noise::at(point, 1).between(0.11, 0.18))).collect();
        scallops.iter().for_each(|&(point, radius)| drawing.disc(point, radius + 0.04, ink::WOODS_RIM));
        drawing.shapes.push(Shape::Region(outlines.clone(), look.color()));
        scallops.iter().for_each(|&(point, radius)| drawing.disc(point, radius, ink::WOODS));
        for outline in outlines.into_iter().filter(|_| scallops.is_empty()) {
            if look == TerrainLook::Water && detail >= Detail::Plain {
                let inshore = region::outward(layout, &outline).map(|(point, out)| point - out * 0.09);
                drawing.outline(inshore.collect::<Vec<_>>(), Pen::new(ink::WATER.mixed(ink::WHITE, 0.35), 0.16));
            }
            let pen = if look == TerrainLook::Water {
                Pen::new(ink::BANK, 0.04)
            } else {
                Pen::pixels(look.color().mixed(ink::INK, 0.14), 0.9)
            };
            drawing.outline(outline, pen);
        }
    }

    fn plot(&self, hex: Hex) -> Plot {
        let ground = self.ground();
        let (centre, corners) = (ground.layout.centre(hex), ground.layout.outline(hex));
        let mut plot = Plot { centre, corners, roads: Vec::new(), banks: Vec::new(), is_level: true };
        for (index, other) in ground.layout.neighbours(hex).into_iter().enumerate() {
            let side = Hexside::between(hex, other);
            if !ground.roads(side).is_empty() {
                plot.roads.push(centre.midpoint(ground.layout.centre(other)));
            }
            if !ground.hexside(side).is_empty() {
                plot.banks.push(kurbo::Line::new(corners[index], corners[(index + 1) % 6]));
            }
            plot.is_level &= self.level(other) == self.level(hex);
        }
        plot
    }

    /// Each hexside is drawn once, so that none is darker than another.
    fn draw_grid(&self, drawing: &mut Drawing, near: &[Hex]) {
        let (ground, pen) = (self.ground(), Pen::pixels(ink::ROAD_CASING.faded(0.3), 0.75));
        for &hex in near.iter().filter(|&&hex| ground.contains(hex)) {
            let corners = ground.layout.outline(hex);
            drawing.line(&corners[..4], pen);
            for side in (3..6).filter(|&side| !ground.contains(ground.layout.neighbour(hex, side))) {
                drawing.line([corners[side], corners[(side + 1) % 6]], pen);
            }
        }
    }
}
