//! The map itself, asked for by rectangle: levels, terrain, water, roads and the grid.

use super::styles::{LineStyle, TerrainStyle, hexside_look, road_look, terrain_look};
use super::{Detail, Drawing, Pen, ink, washes};
use kurbo::{Point, Rect};
use sandtable_format::hex::{HEX_WIDTH, Hex, Hexside};
use sandtable_format::model::{Color, Ground, HexsideLook, Reading, RoadLook};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// How far outside a rectangle a hex can lie and still shape an outline that matters inside it.
const REACH: f64 = 4.6;

/// A game with the look of each of its kinds worked out.
#[derive(Clone)]
pub struct Scenery {
    pub(super) reading: Arc<Reading>,
    /// The map's neat line.
    pub(super) frame: Rect,
    /// The middles of the counters that place names keep clear of.
    pub(super) counters: Vec<Point>,
    pub terrain: Vec<TerrainStyle>,
    pub hexsides: Vec<LineStyle<HexsideLook>>,
    pub roads: Vec<LineStyle<RoadLook>>,
}

impl Scenery {
    /// It knows of no counters until [`Self::around_counters`] tells it of some.
    pub fn new(reading: Arc<Reading>) -> Self {
        let game = &reading.game;
        Self {
            terrain: (0..game.terrain.len())
                .map(|index| terrain_look(game, index))
                .collect(),
            hexsides: (0..game.hexsides.len())
                .map(|index| hexside_look(game, index))
                .collect(),
            roads: (0..game.roads.len())
                .map(|index| road_look(game, index))
                .collect(),
            counters: Vec::new(),
            frame: super::sheet::frame_of(&reading.ground),
            reading,
        }
    }

    /// The game that it draws.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// That game's map.
    pub fn ground(&self) -> &Ground {
        &self.reading.ground
    }

    /// The places whose centres lie in a rectangle, on the map or off it, from north to south.
    pub fn places_in(&self, rect: Rect) -> impl Iterator<Item = Hex> {
        let ground = self.ground();
        let first = ground.layout.hex_at(rect.origin());
        let last = ground.layout.hex_at(Point::new(rect.x1, rect.y1));
        let columns = (first.column - 1).max(-3)..=(last.column + 1).min(ground.columns + 2);
        let rows = (first.row - 1).max(-3)..=(last.row + 1).min(ground.rows + 2);
        rows.flat_map(move |row| columns.clone().map(move |column| Hex::new(column, row)))
            .filter(move |&hex| rect.contains(ground.layout.centre(hex)))
    }

    /// Terrain runs on from the outermost hexes to the frame.
    fn nearest_on_map(&self, hex: Hex) -> Hex {
        Hex::new(
            hex.column.min(self.ground().columns - 1).max(0),
            hex.row.min(self.ground().rows - 1).max(0),
        )
    }

    /// Whether the map has a gap there, or at the nearest place of its outermost rows and columns.
    pub(super) fn is_blank_paper(&self, hex: Hex) -> bool {
        !self.ground().contains(self.nearest_on_map(hex))
    }

    /// The hex whose terrain and level are drawn at a place. They run on under blank paper too, so that the map's
    /// edge is not a coast.
    fn source(&self, hex: Hex) -> Hex {
        let ground = self.ground();
        let hex = self.nearest_on_map(hex);
        if ground.contains(hex) {
            hex
        } else {
            ground.neighbours(hex).next().unwrap_or(hex)
        }
    }

    /// The terrains that are drawn at a place, each by its place in the game's table.
    pub(super) fn kinds(&self, hex: Hex) -> &[usize] {
        self.ground().terrain(self.source(hex))
    }

    pub(super) fn styles(&self, hex: Hex) -> impl Iterator<Item = &TerrainStyle> {
        self.kinds(hex).iter().map(|&kind| &self.terrain[kind])
    }

    pub(super) fn is_open_water(&self, hex: Hex) -> bool {
        self.styles(hex)
            .map(|style| style.look)
            .max()
            .is_some_and(|top| top.is_water())
    }

    pub(super) fn level(&self, hex: Hex) -> i32 {
        self.ground().level(self.source(hex))
    }

    /// The one colour that stands for a hex from far away.
    pub fn color(&self, hex: Hex) -> Color {
        if self.is_blank_paper(hex) {
            return ink::SHEET;
        }
        let kinds = self.kinds(hex).iter();
        let top = kinds.max_by_key(|&&kind| self.precedence_of(kind));
        if let Some(&top) = top
            && !self.terrain[top].is_bare()
        {
            return washes::tinted(self.terrain[top].color(), self.tint_level(hex));
        }
        ink::level(self.level(hex))
    }

    /// The hexes whose [colour](Self::color) may not be what it was. `None` if that may be any.
    pub fn recolored_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> Option<impl Iterator<Item = Hex> + use<'a>> {
        let symbols = |of: &'a Self| {
            of.reading
                .game
                .terrain
                .values()
                .map(|terrain| &terrain.symbol)
        };
        let is_alike = self.terrain == earlier.terrain && symbols(self).eq(symbols(earlier));
        if is_alike {
            self.ground().changed_since(earlier.ground())
        } else {
            None
        }
    }

    /// Changes whenever [`Self::draw`] or [`Self::draw_numbers`] would draw this rectangle differently.
    pub fn fingerprint(&self, rect: Rect) -> u64 {
        let ground = self.ground();
        let mut hasher = rustc_hash::FxHasher::default();
        (
            ground.layout,
            ground.columns,
            ground.rows,
            &self.terrain,
            &self.hexsides,
            &self.roads,
        )
            .hash(&mut hasher);
        for hex in self.places_in(rect.inflate(REACH + HEX_WIDTH, REACH + HEX_WIDTH)) {
            (ground.contains(hex), ground.terrain(hex), ground.level(hex)).hash(&mut hasher);
            for side in (0..3).map(|side| Hexside::between(hex, ground.layout.neighbour(hex, side)))
            {
                (ground.hexside(side), ground.roads(side)).hash(&mut hasher);
            }
        }
        for name in self.names_near_numbers(rect) {
            for point in name.spine.iter().chain([&name.bounds.origin()]) {
                (point.x.to_bits(), point.y.to_bits()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// Draws at least the rectangle. Clipped to it, it meets its neighbours without a seam.
    pub fn draw(&self, rect: Rect, detail: Detail) -> Drawing {
        Drawing {
            shapes: self
                .draw_in_layers(rect, detail)
                .into_iter()
                .flat_map(|layer| layer.shapes)
                .collect(),
        }
    }

    /// Terrain, grid, hexsides and roads.
    pub fn draw_in_layers(&self, rect: Rect, detail: Detail) -> [Drawing; 4] {
        let ground = self.ground();
        let mut drawing = Drawing::default();
        let around: Vec<_> = self.places_in(rect.inflate(REACH, REACH)).collect();
        let near: Vec<_> = self.places_in(rect.inflate(1.75, 1.75)).collect();
        let washes = self.washes(&around);
        let patches = self.patches(&around);
        drawing.fill(Drawing::square(rect.inflate(1.0, 1.0)), ink::LEVELS[0]);
        drawing.shapes.extend(washes.clone());
        self.draw_patches(&mut drawing, &patches, &near, detail);
        drawing.shapes.extend(washes);
        self.draw_slopes(&mut drawing, &around, detail);
        if detail >= Detail::Plain {
            self.draw_stamps(&mut drawing, &patches, &near, detail);
        }
        for &hex in &near {
            if self.is_blank_paper(hex) {
                let edge = Pen::pixels(ink::SHEET, 1.5);
                drawing.plate(ground.layout.outline(hex), ink::SHEET, edge);
            }
        }
        let [mut grid, mut hexsides, mut roads] = Default::default();
        if detail >= Detail::Plain {
            self.draw_grid(&mut grid, &near);
        }
        self.draw_hexsides(&mut hexsides, &near, detail);
        self.draw_roads(&mut roads, &near, detail);
        [drawing, grid, hexsides, roads]
    }

    /// Each hexside is drawn once, so that none is darker than another.
    fn draw_grid(&self, drawing: &mut Drawing, near: &[Hex]) {
        let ground = self.ground();
        for &hex in near.iter().filter(|&&hex| ground.contains(hex)) {
            let color = if self.color(hex).is_dark() {
                ink::PALE.faded(0.4)
            } else {
                ink::ROAD_CASING.faded(0.3)
            };
            let pen = Pen::pixels(color, 0.75);
            let corners = ground.layout.outline(hex);
            drawing.line(&corners[..4], pen);
            for side in (3..6).filter(|&side| !ground.contains(ground.layout.neighbour(hex, side)))
            {
                drawing.line([corners[side], corners[(side + 1) % 6]], pen);
            }
        }
    }
}
