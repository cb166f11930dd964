//! The map with its labels resolved: which hexes exist, and what is in and between them.

use super::links::{Links, steps_of};
use super::*;
use crate::document::{Grid, OrderedSet, Value};
use crate::hex::{Hex, Hexside, Layout, Numbering};
use std::collections::{BTreeSet, HashSet};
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
    hexsides: Arc<Links<(usize, Hex)>>,
    roads: Arc<Links<usize>>,
    zones: Entries<ZoneId, Zone>,
    /// The hex of each place name, in the order of the file.
    named: Arc<[Option<Hex>]>,
    around: OnceLock<Vec<[u32; 6]>>,
    in_use: OnceLock<BTreeSet<usize>>,
}

impl Ground {
    /// The hexsides, roads and place names that are as they were in `earlier` are not read again.
    pub(super) fn read(document: &Value, game: &Game, earlier: Option<&Reading>) -> Self {
        let no_map = Map::default();
        let map = game.map.as_ref().unwrap_or(&no_map);
        let mut ground = Self::frame(document, map);
        let terrain_of = |symbol: &str| {
            game.terrain
                .values()
                .position(|terrain| terrain.symbol.as_deref() == Some(symbol))
        };
        let mix =
            |word: &str| (word != NO_HEX).then(|| word.split('+').filter_map(terrain_of).collect());
        ground.mixes = ground.terrain.words().map(mix).collect();
        ground.levels = ground
            .elevation
            .words()
            .map(|word| word.parse().unwrap_or(0))
            .collect();

        let numbering = ground.numbering;
        let mut hexsides = None;
        let mut roads = None;
        let mut named = None;
        if let Some(old) = earlier
            && old.ground.numbering == numbering
            && let Some(old_map) = &old.game.map
        {
            if Arc::ptr_eq(&old_map.hexsides, &map.hexsides)
                && old.game.hexsides.keys().eq(game.hexsides.keys())
            {
                hexsides = Some(old.ground.hexsides.clone());
            }
            if Arc::ptr_eq(&old_map.roads, &map.roads)
                && old.game.roads.keys().eq(game.roads.keys())
            {
                roads = Some(old.ground.roads.clone());
            }
            if Arc::ptr_eq(&old_map.labels, &map.labels) {
                named = Some(old.ground.named.clone());
            }
        }
        ground.hexsides = hexsides.unwrap_or_else(|| ground.read_hexsides(game, map).into());
        ground.roads = roads.unwrap_or_else(|| ground.read_roads(game, map).into());
        ground.named = named.unwrap_or_else(|| {
            let labels = map.labels.keys();
            labels.map(|label| numbering.hex(label.as_str())).collect()
        });
        ground
    }

    fn read_hexsides(&self, game: &Game, map: &Map) -> Links<(usize, Hex)> {
        let mut links = Vec::new();
        for (id, pairs) in map.hexsides.iter() {
            let kind = game.hexsides.get_index_of(id);
            for pair in pairs {
                let ends = parse_hexside(self.numbering, pair);
                links.push(ends.zip(kind).map(|((a, b), kind)| (a, b, (kind, a))));
            }
        }
        Links::new(self, links)
    }

    fn read_roads(&self, game: &Game, map: &Map) -> Links<usize> {
        let mut links = Vec::new();
        for (id, chains) in map.roads.iter() {
            let kind = game.roads.get_index_of(id);
            for chain in chains {
                for ends in steps_of(self.numbering, chain) {
                    links.push(ends.zip(kind).map(|((a, b), kind)| (a, b, kind)));
                }
            }
        }
        Links::new(self, links)
    }

    /// Size, layout and numbering alone. It cannot be asked which hexes exist, or what is in them.
    pub(crate) fn frame(document: &Value, map: &Map) -> Self {
        let grid = |path| {
            document
                .get(&path)
                .and_then(Value::as_grid)
                .cloned()
                .unwrap_or_default()
        };
        let terrain: Arc<Grid> = grid(paths::terrain_grid());
        let size = |stated: Option<u32>, seen: usize| {
            stated.unwrap_or(seen as u32).min(MAX_MAP_SIDE) as i32
        };
        let columns = size(map.columns, terrain.widest_row());
        let rows = size(map.rows, terrain.row_count());
        let layout = Layout {
            orientation: map.hexes,
            shifted: map.shifted,
        };
        Self {
            layout,
            numbering: Numbering::new(map.numbering, layout, columns, rows),
            columns,
            rows,
            terrain,
            mixes: Vec::new(),
            elevation: grid(paths::elevation_grid()),
            levels: Vec::new(),
            hexsides: Arc::default(),
            roads: Arc::default(),
            zones: map.zones.clone(),
            named: Arc::default(),
            around: OnceLock::new(),
            in_use: OnceLock::new(),
        }
    }

    /// Whether a place lies within the map's rectangle, be there a hex or not.
    #[inline]
    pub fn in_frame(&self, hex: Hex) -> bool {
        (0..self.columns).contains(&hex.column) && (0..self.rows).contains(&hex.row)
    }

    /// A hex that a ragged grid leaves out is there, with no terrain, so that it can be painted.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.in_frame(hex)
            && self
                .terrain
                .word_index(hex)
                .is_none_or(|word| self.mixes[word].is_some())
    }

    /// A dense index for a hex within the frame.
    #[inline]
    pub fn index(&self, hex: Hex) -> usize {
        (hex.row * self.columns + hex.column) as usize
    }

    /// The place with a dense [`Self::index`].
    #[inline]
    pub fn hex_at(&self, index: usize) -> Hex {
        Hex::new(index as i32 % self.columns, index as i32 / self.columns)
    }

    /// For searches of the whole map: the indices of each hex's neighbours, with `u32::MAX` where it has none.
    #[inline]
    pub fn around(&self) -> &[[u32; 6]] {
        self.around.get_or_init(|| {
            let index = |hex| {
                if self.contains(hex) {
                    self.index(hex) as u32
                } else {
                    u32::MAX
                }
            };
            (0..self.area())
                .map(|at| self.layout.neighbours(self.hex_at(at)).map(index))
                .collect()
        })
    }

    /// How many places the frame has, be there a hex or not.
    pub fn area(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Every hex of the map, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (0..self.rows)
            .flat_map(|row| (0..self.columns).map(move |column| Hex::new(column, row)))
            .filter(|&hex| self.contains(hex))
    }

    /// The hexes of the map that touch one.
    #[inline]
    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.layout
            .neighbours(hex)
            .into_iter()
            .filter(|&hex| self.contains(hex))
    }

    /// Whether a hex has a side with no hex beyond it.
    pub fn is_edge(&self, hex: Hex) -> bool {
        self.neighbours(hex).count() < 6
    }

    pub fn label(&self, hex: Hex) -> HexLabel {
        self.numbering.label(hex).as_str().into()
    }

    /// Whether a word is the label of a place within the frame, and so cannot be an id.
    pub fn is_label(&self, word: &str) -> bool {
        self.numbering
            .hex(word)
            .is_some_and(|hex| self.in_frame(hex))
    }

    /// The hex of this map that has a label.
    pub fn hex(&self, label: &str) -> Option<Hex> {
        self.numbering.hex(label).filter(|&hex| self.contains(hex))
    }

    /// The known terrains in a hex.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> &[usize] {
        self.terrain
            .word_index(hex)
            .and_then(|word| self.mixes[word].as_deref())
            .unwrap_or_default()
    }

    /// A hex's elevation. It is 0 where the file gives none.
    #[inline]
    pub fn level(&self, hex: Hex) -> i32 {
        self.elevation
            .word_index(hex)
            .map_or(0, |word| self.levels[word])
    }

    /// The kinds on a hexside, each with the hex that its pair names first.
    #[inline]
    pub fn hexside(&self, side: Hexside) -> &[(usize, Hex)] {
        self.hexsides.on(self, side)
    }

    /// The kinds of road that cross a hexside.
    #[inline]
    pub fn roads(&self, side: Hexside) -> &[usize] {
        self.roads.on(self, side)
    }

    /// For each of the map's place names in turn, the place that its label names, be there a hex or not.
    pub fn named(&self) -> &[Option<Hex>] {
        &self.named
    }

    /// Every hexside that has a kind on it, in no order.
    pub fn all_hexsides(&self) -> impl Iterator<Item = (Hexside, &[(usize, Hex)])> {
        self.hexsides.iter()
    }

    /// Every hexside that a road crosses, in no order.
    pub fn all_roads(&self) -> impl Iterator<Item = Hexside> {
        self.roads.iter().map(|(side, _)| side)
    }

    /// The same, each with the kinds of road that cross it.
    pub fn all_roads_with_kinds(&self) -> impl Iterator<Item = (Hexside, &[usize])> {
        self.roads.iter()
    }

    /// Whether every hexside and step of road in the game lies between hexes of the map that touch.
    pub fn has_sound_links(&self) -> bool {
        let touches_hole = || {
            let is_hole = self.by_terrain(|mix| mix.is_none());
            self.hexsides.touches(&is_hole) || self.roads.touches(&is_hole)
        };
        self.hexsides.is_whole
            && self.roads.is_whole
            && !(self.mixes.contains(&None) && touches_hole())
    }

    /// For each hex by its index, the answer for its terrains, which is asked once for each mix. `None` is no hex.
    pub fn by_terrain<T: Copy>(&self, answer: impl Fn(Option<&[usize]>) -> T) -> Vec<T> {
        let answers: Vec<_> = self
            .mixes
            .iter()
            .map(|mix| answer(mix.as_deref()))
            .collect();
        let mut all = Vec::with_capacity(self.area());
        let columns = self.columns as usize;
        for row in 0..self.rows as usize {
            all.extend(
                self.terrain
                    .word_indices(row)
                    .iter()
                    .take(columns)
                    .map(|&word| answers[word as usize]),
            );
            all.resize((row + 1) * columns, answer(Some(&[])));
        }
        all
    }

    /// The terrains that some hex has.
    pub fn terrains_in_use(&self) -> &BTreeSet<usize> {
        self.in_use.get_or_init(|| self.find_terrains_in_use())
    }

    fn find_terrains_in_use(&self) -> BTreeSet<usize> {
        let mut is_used = vec![false; self.mixes.len()];
        for row in 0..self.rows as usize {
            for &word in self
                .terrain
                .word_indices(row)
                .iter()
                .take(self.columns as usize)
            {
                is_used[word as usize] = true;
            }
        }
        self.mixes
            .iter()
            .zip(is_used)
            .filter(|(_, is_used)| *is_used)
            .flat_map(|(mix, _)| mix.iter().flatten().copied())
            .collect()
    }

    /// The hexes whose terrain or level is written otherwise than in an earlier ground.
    /// `None` if the two are not of one size and numbering.
    pub fn changed_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> Option<impl Iterator<Item = Hex> + use<'a>> {
        let grids = [
            (&self.terrain, &earlier.terrain),
            (&self.elevation, &earlier.elevation),
        ];
        let has_shrunk = |(new, old): (&Arc<Grid>, &Arc<Grid>)| {
            (0..old.row_count())
                .any(|row| new.word_indices(row).len() < old.word_indices(row).len())
        };
        if self.numbering != earlier.numbering || grids.into_iter().any(has_shrunk) {
            return None;
        }
        let changed = grids
            .into_iter()
            .flat_map(|(new, old)| new.changed_since(old));
        Some(
            changed
                .map(|(hex, _)| hex)
                .filter(|&hex| self.in_frame(hex)),
        )
    }

    /// Whether it is sure to have the terrain, levels, hexsides and roads of an earlier ground.
    pub fn is_as_it_was(&self, earlier: &Self) -> bool {
        let Some(mut changed) = self.changed_since(earlier) else {
            return false;
        };
        self.mixes == earlier.mixes
            && Arc::ptr_eq(&self.hexsides, &earlier.hexsides)
            && Arc::ptr_eq(&self.roads, &earlier.roads)
            && changed.next().is_none()
    }

    /// The hexes that labels and zones stand for, in order and once each.
    pub fn resolve<A: AsRef<str>>(&self, areas: &[A]) -> OrderedSet<Hex> {
        let mut hexes = OrderedSet::default();
        let mut seen = HashSet::new();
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

    /// The hexes of an outermost row or column.
    pub fn edge(&self, edge: Edge) -> impl Iterator<Item = Hex> {
        let length = if matches!(edge, Edge::North | Edge::South) {
            self.columns
        } else {
            self.rows
        };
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
        let mut patch: OrderedSet<Hex> = [start]
            .into_iter()
            .filter(|&hex| self.contains(hex))
            .collect();
        let mut next = 0;
        while let Some(&hex) = patch.get_index(next) {
            patch.extend(
                self.neighbours(hex)
                    .filter(|&other| self.terrain(other) == self.terrain(start)),
            );
            next += 1;
        }
        patch.into_iter().collect()
    }
}
