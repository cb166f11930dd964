//! Hexagonal maps made in Tiled, as TMX or JSON.
//!
//! Both are read into the one description in `file`, and a map of either kind may use tilesets of
//! the other. The `tiled` crate would read only TMX, and unpacks layers without a limit.

mod cells;
mod coverage;
mod file;
mod game;
mod layers;
mod read;
mod tiles;
mod tmx;

pub use game::Becomes;
pub use layers::TileLayer;
pub use tiles::Tile;

use cells::Cells;
use sandtable_format::file::ReadError;
use sandtable_format::hex::{Layout, Orientation, Shifted};
use sandtable_format::model::{MAX_MAP_SIDE, name_or_id};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The most distinct tiles that a map may use.
pub(crate) const MAX_TILES: usize = 1000;
const MAX_UNPACKED_BYTES: u64 = 256 * 1024 * 1024;

/// Why a file cannot be imported.
#[derive(Debug, thiserror::Error)]
pub enum TiledError {
    #[error("{0}")]
    Read(#[from] ReadError),
    #[error("this is not a Tiled map: {0}")]
    NotAMap(String),
    #[error("{0}")]
    Malformed(String),
    #[error("the map is {0}, and only hexagonal maps can be imported")]
    NotHexagonal(String),
    #[error("layer “{layer}”: {fault}")]
    Layer { layer: String, fault: String },
    #[error("the map has no tiles on it, so it would have no hexes")]
    Empty,
    #[error("every layer is left out, so the map would have no hexes")]
    NoLayers,
    #[error("the map is {0} × {1} hexes, and a game may have {MAX_MAP_SIDE} × {MAX_MAP_SIDE}")]
    TooLarge(i64, i64),
    #[error("the layers unpack to more than {} MB, the most that Sandtable imports", MAX_UNPACKED_BYTES >> 20)]
    TooMuchData,
    #[error(
        "the map uses more than {MAX_TILES} different tiles, the most that can become terrains"
    )]
    TooManyTiles,
}

/// A map as it would come into a game.
pub struct TiledMap {
    /// From the file's name.
    pub title: String,
    pub layout: Layout,
    /// Each layer of tiles, from the bottom.
    pub layers: Vec<TileLayer>,
    /// Each distinct tile of the layers that are taken in, those of lower layers first.
    pub tiles: Vec<Tile>,
    /// What was left out or could not be found.
    pub notes: Vec<String>,
    cells: Cells,
    whole: Arc<WholeMap>,
}

/// All that the file holds, from which any choice of layers is made.
struct WholeMap {
    title: String,
    map: file::Map,
    /// By Tiled's numbers for them.
    tiles: HashMap<u32, Tile>,
    /// Of the tilesets and pictures.
    notes: Vec<String>,
}

impl TiledMap {
    /// Leaves out the layers that do not seem to be terrain.
    pub fn read(path: &Path) -> Result<Self, TiledError> {
        let map = read::read_map(path)?;
        match map.orientation.as_deref() {
            Some("hexagonal") => {}
            Some("staggered") => {
                return Err(TiledError::NotHexagonal("staggered isometric".into()));
            }
            Some(other) => return Err(TiledError::NotHexagonal(other.into())),
            None => return Err(TiledError::NotAMap("it states no orientation".into())),
        }
        let all: Vec<_> = map
            .tile_layers()
            .into_iter()
            .map(|(layer, _)| layer)
            .collect();
        let cells = Cells::of(&map, &all)?;
        let mut notes = Vec::new();
        let tiles = tiles::describe(
            &map,
            &cells,
            path.parent().unwrap_or(Path::new("")),
            &mut notes,
        );
        let layers = layers::propose(&map, &cells, &tiles);
        let title = name_or_id(None, path.file_stem().unwrap_or_default().to_string_lossy());
        let tiles = cells.numbers.iter().copied().zip(tiles).collect();
        let whole = Arc::new(WholeMap {
            title,
            map,
            tiles,
            notes,
        });
        if layers.iter().all(|layer| layer.is_taken) {
            Self::of_cells(whole, layers, cells)
        } else {
            Self::of_layers(whole, layers)
        }
    }

    /// The same map with another choice of layers. `taken` has one for each of [`Self::layers`].
    pub fn with_layers(&self, taken: &[bool]) -> Result<Self, TiledError> {
        let layers = self
            .layers
            .iter()
            .zip(taken)
            .map(|(layer, &is_taken)| TileLayer {
                is_taken,
                ..layer.clone()
            });
        Self::of_layers(self.whole.clone(), layers.collect())
    }

    fn of_layers(whole: Arc<WholeMap>, layers: Vec<TileLayer>) -> Result<Self, TiledError> {
        let all = whole.map.tile_layers().into_iter().zip(&layers);
        let taken: Vec<_> = all
            .filter(|(_, choice)| choice.is_taken)
            .map(|((layer, _), _)| layer)
            .collect();
        if taken.is_empty() {
            return Err(TiledError::NoLayers);
        }
        let cells = Cells::of(&whole.map, &taken)?;
        Self::of_cells(whole, layers, cells)
    }

    fn of_cells(
        whole: Arc<WholeMap>,
        layers: Vec<TileLayer>,
        cells: Cells,
    ) -> Result<Self, TiledError> {
        let mut tiles: Vec<_> = cells
            .numbers
            .iter()
            .map(|number| whole.tiles[number].clone())
            .collect();
        for (pile, hexes) in cells.piles_in_use() {
            for tile in cells.tiles_of(pile) {
                tiles[tile].hexes += hexes;
            }
        }
        let mut notes: Vec<_> = layers.iter().filter_map(TileLayer::note).collect();
        notes.extend(notes_on_other_layers(&whole.map));
        notes.extend(whole.notes.iter().cloned());
        let layout = layout(&whole.map, cells.origin)?;
        Ok(Self {
            title: whole.title.clone(),
            layout,
            layers,
            tiles,
            notes,
            cells,
            whole,
        })
    }

    /// How many columns the game would have.
    pub fn columns(&self) -> i32 {
        self.cells.columns
    }

    /// How many rows the game would have.
    pub fn rows(&self) -> i32 {
        self.cells.rows
    }

    /// How many cells have a tile.
    pub fn hex_count(&self) -> usize {
        self.cells.hex_count()
    }
}

/// Tiled counts lines from 0 and a game from 1, so Tiled's odd lines are a game's even ones,
/// unless an odd number of lines has been cropped away.
fn layout(map: &file::Map, (left, top): (i64, i64)) -> Result<Layout, TiledError> {
    let unknown = |what, word| {
        Err(TiledError::Malformed(format!(
            "Tiled has no stagger {what} “{word}”"
        )))
    };
    let (orientation, first_line) = match map.staggeraxis.as_deref() {
        Some("x") => (Orientation::Flat, left),
        Some("y") | None => (Orientation::Pointy, top),
        Some(other) => return unknown("axis", other),
    };
    let shifted_parity = match map.staggerindex.as_deref() {
        Some("even") => 0,
        Some("odd") | None => 1,
        Some(other) => return unknown("index", other),
    };
    Ok(Layout {
        orientation,
        shifted: if first_line & 1 == shifted_parity {
            Shifted::Odd
        } else {
            Shifted::Even
        },
    })
}

fn notes_on_other_layers(map: &file::Map) -> Vec<String> {
    let note = |(layer, _): (&file::Layer, bool)| match &*layer.kind {
        "objectgroup" => Some(format!("The object layer “{}” is left out.", layer.name)),
        "imagelayer" => Some(format!("The image layer “{}” is left out.", layer.name)),
        _ => None,
    };
    map.all_layers().into_iter().filter_map(note).collect()
}
