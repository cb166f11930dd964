//! The map with its labels resolved: which hexes exist, and what is in and between them.

use super::*;
use crate::document::{Grid, Value};
use crate::hex::{Hex, Hexside, Layout, Numbering};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

/// The grid's sign for a place with no hex.
pub const NO_HEX: &str = "-";

/// Kinds of terrain, hexside and road are given by their index in the game's tables.
#[derive(Debug)]
pub struct Ground {
    pub layout: Layout,
    pub numbering: Numbering,
    pub columns: i32,
    pub rows: i32,
    terrain: Arc<Grid>,
    /// For each word of the grid, its terrains; `None` is no hex.
    mixes: Vec<Option<Vec<usize>>>,
    elevation: Arc<Grid>,
    levels: Vec<i32>,
    /// What lies on each hexside, with the hex that its pair names first.
    hexsides: FxHashMap<Hexside, Vec<(usize, Hex)>>,
    roads: FxHashMap<Hexside, Vec<usize>>,
    zones: Entries<ZoneId, Zone>,
    around: OnceLock<Vec<[u32; 6]>>,
}

/// The two hexes of a pair such as `0403/0503`.
pub fn parse_hexside(numbering: Numbering, pair: &str) -> Option<(Hex, Hex)> {
    let (a, b) = pair.split_once('/')?;
    numbering.hex(a.trim()).zip(numbering.hex(b.trim()))
}

/// Each step of a chain such as `0104 0204 0304` whose two labels can be read.
pub fn parse_chain(numbering: Numbering, chain: &str) -> impl Iterator<Item = (Hex, Hex)> {
    let hexes = chain.split_whitespace().map(move |label| numbering.hex(label));
    hexes.clone().zip(hexes.skip(1)).filter_map(|(a, b)| a.zip(b))
}

impl Ground {
    pub(super) fn read(document: &Value, game: &Game) -> Self {
        let no_map = Map::default();
        let map = game.map.as_ref().unwrap_or(&no_map);
        let mut ground = Self::frame(document, map);
        let terrain_of =
            |symbol: &str| game.terrain.values().position(|terrain| terrain.symbol.as_deref() == Some(symbol));
        let mix = |word: &str| (word != NO_HEX).then(|| word.split('+').filter_map(terrain_of).collect());
        ground.mixes = ground.terrain.words().map(mix).collect();
        ground.levels = ground.elevation.words().map(|word| word.parse().unwrap_or(0)).collect();

        let (layout, numbering) = (ground.layout, ground.numbering);
        let adjacent = |&(a, b): &(Hex, Hex)| layout.distance(a, b) == 1;
        for (kind, pairs) in &map.hexsides {
            let Some(kind) = game.hexsides.get_index_of(kind) else { continue };
            for (a, b) in pairs.iter().filter_map(|pair| parse_hexside(numbering, pair)).filter(adjacent) {
                ground.hexsides.entry(Hexside::between(a, b)).or_default().push((kind, a));
            }
        }
        for (kind, chains) in &map.roads {
            let Some(kind) = game.roads.get_index_of(kind) else { continue };
            for (a, b) in chains.iter().flat_map(|chain| parse_chain(numbering, chain)).filter(adjacent) {
                ground.roads.entry(Hexside::between(a, b)).or_default().push(kind);
            }
        }
        ground
    }

    /// Size, layout and numbering alone.
    pub(crate) fn frame(document: &Value, map: &Map) -> Self {
        let grid = |path| document.get(&path).and_then(Value::as_grid).cloned().unwrap_or_default();
        let terrain: Arc<Grid> = grid(paths::terrain_grid());
        let size = |stated: Option<u32>, seen: usize| stated.unwrap_or(seen as u32).min(MAX_MAP_SIDE) as i32;
        let (columns, rows) = (size(map.columns, terrain.widest_row()), size(map.rows, terrain.row_count()));
        let layout = Layout { orientation: map.hexes, shifted: map.shifted };
        Self {
            layout,
            numbering: Numbering::new(map.numbering, layout, columns, rows),
            columns,
            rows,
            terrain,
            mixes: Vec::new(),
            elevation: grid(paths::elevation_grid()),
            levels: Vec::new(),
            hexsides: FxHashMap::default(),
            roads: FxHashMap::default(),
            zones: map.zones.clone(),
            around: OnceLock::new(),
        }
    }

    /// Whether a place lies within the map's rectangle, be there a hex or not.
    pub fn in_frame(&self, hex: Hex) -> bool {
        (0..self.columns).contains(&hex.column) && (0..self.rows).contains(&hex.row)
    }

    /// A hex that a ragged grid leaves out is there, with no terrain, so that it can be painted.
    pub fn contains(&self, hex: Hex) -> bool {
        self.in_frame(hex) && self.terrain.word_index(hex).is_none_or(|word| self.mixes[word].is_some())
    }

    /// A dense index for a hex within the frame.
    pub fn index(&self, hex: Hex) -> usize {
        (hex.row * self.columns + hex.column) as usize
    }

    pub fn hex_at(&self, index: usize) -> Hex {
        Hex::new(index as i32 % self.columns, index as i32 / self.columns)
    }

    /// For searches of the whole map: the indices of each hex's neighbours, with `u32::MAX` where it has none.
    pub fn around(&self) -> &[[u32; 6]] {
        self.around.get_or_init(|| {
            let index = |hex| if self.contains(hex) { self.index(hex) as u32 } else { u32::MAX };
            (0..self.area()).map(|at| self.layout.neighbours(self.hex_at(at)).map(index)).collect()
        })
    }

    pub fn area(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (0..self.rows)
            .flat_map(|row| (0..self.columns).map(move |column| Hex::new(column, row)))
            .filter(|&hex| self.contains(hex))
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.layout.neighbours(hex).into_iter().filter(|&hex| self.contains(hex))
    }

    pub fn is_edge(&self, hex: Hex) -> bool {
        self.neighbours(hex).count() < 6
    }

    pub fn label(&self, hex: Hex) -> HexLabel {
        self.numbering.label(hex).as_str().into()
    }

    /// Whether a word is the label of a place within the frame, and so cannot be an id.
    pub fn is_label(&self, word: &str) -> bool {
        self.numbering.hex(word).is_some_and(|hex| self.in_frame(hex))
    }

    /// The hex of this map that has a label.
    pub fn hex(&self, label: &str) -> Option<Hex> {
        self.numbering.hex(label).filter(|&hex| self.contains(hex))
    }

    /// The known terrains in a hex.
    pub fn terrain(&self, hex: Hex) -> &[usize] {
        self.terrain.word_index(hex).and_then(|word| self.mixes[word].as_deref()).unwrap_or_default()
    }

    pub fn level(&self, hex: Hex) -> i32 {
        self.elevation.word_index(hex).map_or(0, |word| self.levels[word])
    }

    /// The kinds on a hexside, each with the hex that its pair names first.
    pub fn hexside(&self, side: Hexside) -> &[(usize, Hex)] {
        self.hexsides.get(&side).map_or(&[], Vec::as_slice)
    }

    /// The kinds of road that cross a hexside.
    pub fn roads(&self, side: Hexside) -> &[usize] {
        self.roads.get(&side).map_or(&[], Vec::as_slice)
    }

    /// The hexes that labels and zones stand for, in order and once each.
    pub fn resolve<A: AsRef<str>>(&self, areas: &[A]) -> IndexSet<Hex> {
        let (mut hexes, mut seen) = (IndexSet::new(), HashSet::new());
        let mut pending: Vec<&str> = areas.iter().rev().map(AsRef::as_ref).collect();
        while let Some(area) = pending.pop() {
            match self.zones.get(area) {
                None => hexes.extend(self.hex(area)),
                Some(zone) if seen.insert(area) => {
                    hexes.extend(zone.edge.into_iter().flat_map(|edge| self.edge(edge)));
                    pending.extend(zone.hexes.iter().rev().map(Area::as_str));
                }
                Some(_) => {}
            }
        }
        hexes
    }

    pub fn edge(&self, edge: Edge) -> impl Iterator<Item = Hex> {
        let length = if matches!(edge, Edge::North | Edge::South) { self.columns } else { self.rows };
        let hex = move |along| match edge {
            Edge::North => Hex::new(along, 0),
            Edge::South => Hex::new(along, self.rows - 1),
            Edge::West => Hex::new(0, along),
            Edge::East => Hex::new(self.columns - 1, along),
        };
        (0..length).map(hex).filter(|&hex| self.contains(hex))
    }

    /// The hexes of like terrain that are joined to `start`.
    pub fn patch(&self, start: Hex) -> Vec<Hex> {
        let mut patch: IndexSet<Hex> = [start].into_iter().filter(|&hex| self.contains(hex)).collect();
        let mut next = 0;
        while let Some(&hex) = patch.get_index(next) {
            patch.extend(self.neighbours(hex).filter(|&other| self.terrain(other) == self.terrain(start)));
            next += 1;
        }
        patch.into_iter().collect()
    }
}
