//! The tiles in each cell, through all layers.

use super::file::{Data, Layer, Map};
use super::{MAX_TILES, MAX_UNPACKED_BYTES, TiledError};
use base64::Engine;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sandtable_format::hex::Hex;
use sandtable_format::model::MAX_MAP_SIDE;
use std::io::Read;

/// The four bits above these flip and turn a tile.
const TILE_BITS: u32 = 0x0fff_ffff;

pub(super) struct Cells {
    /// Where the first cell is in Tiled.
    pub origin: (i64, i64),
    pub columns: i32,
    pub rows: i32,
    /// Tiled's number for each distinct tile.
    pub numbers: IndexSet<u32, FxBuildHasher>,
    /// Each pile of tiles that has been met, as the pile under it and the tile on top. Pile 0 is an empty cell.
    piles: IndexSet<(usize, usize), FxBuildHasher>,
    /// The pile in each cell, row by row.
    grid: Vec<usize>,
    /// For each of the layers, how many cells have each tile, by the tile's place among [`Self::numbers`].
    pub counts: Vec<Vec<usize>>,
}

/// A finite layer, or one chunk of an infinite one.
struct Patch<'a> {
    layer: &'a Layer,
    /// The layer's place among those that are read.
    layer_index: usize,
    left: i64,
    top: i64,
    width: u32,
    height: u32,
    data: &'a Data,
}

impl Cells {
    /// Of some of a map's layers, from the bottom.
    pub(super) fn of(map: &Map, layers: &[&Layer]) -> Result<Self, TiledError> {
        let stated = if map.infinite {
            None
        } else {
            Some(Bounds::stated_by(map).checked()?)
        };
        let patches = patches(map, layers);
        let bytes = patches
            .iter()
            .map(Patch::bytes)
            .fold(0, u64::saturating_add);
        if bytes > MAX_UNPACKED_BYTES {
            return Err(TiledError::TooMuchData);
        }
        let bounds = match stated {
            Some(stated) => stated,
            None => Bounds::used_by(&patches)?.checked()?,
        };
        let columns = bounds.columns() as i32;
        let rows = bounds.rows() as i32;
        let mut cells = Self {
            origin: (bounds.left, bounds.top),
            columns,
            rows,
            numbers: IndexSet::default(),
            piles: [(0, usize::MAX)].into_iter().collect(),
            grid: vec![0; (columns * rows) as usize],
            counts: vec![Vec::new(); layers.len()],
        };
        let first_number = map.tilesets.iter().map(|tileset| tileset.firstgid).min();
        for patch in &patches {
            for (x, y, number) in patch.tiles()? {
                let Some(cell) = bounds.index_of(x, y) else {
                    continue;
                };
                if first_number.is_none_or(|first| number < first) {
                    return Err(patch.fault(format!(
                        "the tile at {x}, {y} is number {number}, which is in no tileset"
                    )));
                }
                let tile = cells.lay(cell, number)?;
                let counts = &mut cells.counts[patch.layer_index];
                counts.resize(counts.len().max(tile + 1), 0);
                counts[tile] += 1;
            }
        }
        if cells.numbers.is_empty() {
            Err(TiledError::Empty)
        } else {
            Ok(cells)
        }
    }

    /// Returns the tile's place among [`Self::numbers`].
    fn lay(&mut self, cell: usize, number: u32) -> Result<usize, TiledError> {
        let tile = self.numbers.insert_full(number).0;
        if tile >= MAX_TILES {
            return Err(TiledError::TooManyTiles);
        }
        if !self.downward(self.grid[cell]).any(|lower| lower == tile) {
            self.grid[cell] = self.piles.insert_full((self.grid[cell], tile)).0;
        }
        // A pile takes about this many bytes to remember.
        if self.piles.len() as u64 * 40 > MAX_UNPACKED_BYTES {
            Err(TiledError::TooMuchData)
        } else {
            Ok(tile)
        }
    }

    fn downward(&self, pile: usize) -> impl Iterator<Item = usize> {
        let piles = std::iter::successors(Some(pile), |&pile| Some(self.piles[pile].0));
        piles
            .take_while(|&pile| pile != 0)
            .map(|pile| self.piles[pile].1)
    }

    pub(super) fn pile_at(&self, hex: Hex) -> usize {
        self.grid[(hex.row * self.columns + hex.column) as usize]
    }

    /// The tiles of a pile from the bottom, by their place among [`Self::numbers`].
    pub(crate) fn tiles_of(&self, pile: usize) -> impl Iterator<Item = usize> {
        Vec::from_iter(self.downward(pile)).into_iter().rev()
    }

    /// How many cells have a tile.
    pub(super) fn hex_count(&self) -> usize {
        self.grid.iter().filter(|&&pile| pile != 0).count()
    }

    /// Each pile that is on the map, with how many cells have it.
    pub(super) fn piles_in_use(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut counts = vec![0; self.piles.len()];
        for &pile in &self.grid {
            counts[pile] += 1;
        }
        counts
            .into_iter()
            .enumerate()
            .skip(1)
            .filter(|&(_, cells)| cells > 0)
    }
}

fn patches<'a>(map: &Map, layers: &[&'a Layer]) -> Vec<Patch<'a>> {
    let mut patches = Vec::new();
    for (layer_index, &layer) in layers.iter().enumerate() {
        let width = layer.width.unwrap_or(map.width);
        let height = layer.height.unwrap_or(map.height);
        let whole = layer
            .data
            .iter()
            .map(|data| (layer.startx, layer.starty, width, height, data));
        let chunks = layer
            .chunks
            .iter()
            .map(|chunk| (chunk.x, chunk.y, chunk.width, chunk.height, &chunk.data));
        for (left, top, width, height, data) in whole.chain(chunks) {
            patches.push(Patch {
                layer,
                layer_index,
                left: left.into(),
                top: top.into(),
                width,
                height,
                data,
            });
        }
    }
    patches
}

/// The first and last cells of a map, as Tiled counts them.
#[derive(Clone, Copy)]
struct Bounds {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl Bounds {
    fn stated_by(map: &Map) -> Self {
        Self {
            left: 0,
            top: 0,
            right: i64::from(map.width) - 1,
            bottom: i64::from(map.height) - 1,
        }
    }

    /// The least that hold every tile.
    fn used_by(patches: &[Patch]) -> Result<Self, TiledError> {
        let mut bounds = None;
        for patch in patches {
            for (x, y, _) in patch.tiles()? {
                let all = bounds.get_or_insert(Self {
                    left: x,
                    top: y,
                    right: x,
                    bottom: y,
                });
                all.left = all.left.min(x);
                all.top = all.top.min(y);
                all.right = all.right.max(x);
                all.bottom = all.bottom.max(y);
            }
        }
        bounds.ok_or(TiledError::Empty)
    }

    /// Fails unless a game can have a map of this size.
    fn checked(self) -> Result<Self, TiledError> {
        let columns = self.columns();
        let rows = self.rows();
        if columns.max(rows) > MAX_MAP_SIDE.into() {
            return Err(TiledError::TooLarge(columns, rows));
        }
        if columns.min(rows) < 1 {
            return Err(TiledError::Malformed("the map states no size".into()));
        }
        Ok(self)
    }

    fn columns(self) -> i64 {
        self.right - self.left + 1
    }

    fn rows(self) -> i64 {
        self.bottom - self.top + 1
    }

    /// A cell's place when they are counted row by row, unless it lies outside.
    fn index_of(self, x: i64, y: i64) -> Option<usize> {
        if !(self.left..=self.right).contains(&x) || !(self.top..=self.bottom).contains(&y) {
            return None;
        }
        Some(((y - self.top) * self.columns() + x - self.left) as usize)
    }
}

impl Patch<'_> {
    fn bytes(&self) -> u64 {
        (u64::from(self.width) * u64::from(self.height)).saturating_mul(4)
    }

    fn fault(&self, fault: String) -> TiledError {
        TiledError::Layer {
            layer: self.layer.name.clone(),
            fault,
        }
    }

    /// Each cell that is not empty, by its place in Tiled.
    fn tiles(&self) -> Result<impl Iterator<Item = (i64, i64, u32)>, TiledError> {
        let numbers = match self.data {
            Data::Numbers(numbers) => numbers.clone(),
            Data::Base64(text) => self.unpack(text).map_err(|fault| self.fault(fault))?,
        };
        let width = self.width;
        let height = self.height;
        let due = self.bytes() / 4;
        if numbers.len() as u64 != due {
            let how = if (numbers.len() as u64) < due {
                numbers.len().to_string()
            } else {
                "more".into()
            };
            return Err(self.fault(format!(
                "it should have {width} × {height} cells, but it has {how}"
            )));
        }
        let width = i64::from(width);
        let place = move |(number, at): (u32, i64)| {
            (
                self.left + at % width,
                self.top + at / width,
                number & TILE_BITS,
            )
        };
        Ok(numbers
            .into_iter()
            .zip(0..)
            .map(place)
            .filter(|&(.., number)| number != 0))
    }

    /// Unpacks no more than it takes to see that there is too much.
    fn unpack(&self, text: &str) -> Result<Vec<u32>, String> {
        let text: String = text.split_whitespace().collect();
        let packed = base64::prelude::BASE64_STANDARD
            .decode(text)
            .map_err(|_| "its base64 text is damaged")?;
        let damaged = |cause: &dyn std::fmt::Display| {
            format!("its {} data is damaged: {cause}", self.layer.compression)
        };
        let reader: Box<dyn Read> = match &*self.layer.compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .map_err(|error| damaged(&error))?,
            ),
            other => return Err(format!("Tiled has no compression “{other}”")),
        };
        let mut bytes = Vec::new();
        reader
            .take(self.bytes() + 4)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))?;
        Ok(bytes
            .as_chunks()
            .0
            .iter()
            .map(|&number| u32::from_le_bytes(number))
            .collect())
    }
}
