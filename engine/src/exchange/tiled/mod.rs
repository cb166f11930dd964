//! Hexagonal maps made in Tiled, as TMX or JSON.
//!
//! Both are read into the one description in `file`, and a map of either kind may use tilesets of
//! the other. The `tiled` crate would read only TMX, and unpacks layers without a limit.

mod cells;
mod file;
mod game;
mod tiles;
mod tmx;

pub use game::Becomes;
pub use tiles::Tile;

use crate::file::ReadError;
use crate::hex::{Layout, Orientation, Shifted};
use crate::model::{MAX_MAP_SIDE, name_or_id};
use cells::Cells;
use std::path::Path;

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
    #[error("the map is {0} × {1} hexes, and a game may have {MAX_MAP_SIDE} × {MAX_MAP_SIDE}")]
    TooLarge(i64, i64),
    #[error("the layers unpack to more than {} MB, the most that Sandtable imports", MAX_UNPACKED_BYTES >> 20)]
    TooMuchData,
    #[error("the map uses more than {MAX_TILES} different tiles, the most that can become terrains")]
    TooManyTiles,
}

/// A map as it would come into a game.
pub struct TiledMap {
    /// From the file's name.
    pub title: String,
    pub layout: Layout,
    /// Each distinct tile, those of lower layers first.
    pub tiles: Vec<Tile>,
    /// What was left out or could not be found.
    pub notes: Vec<String>,
    cells: Cells,
}

impl TiledMap {
    pub fn read(path: &Path) -> Result<Self, TiledError> {
        let map = file::read_map(path)?;
        match map.orientation.as_deref() {
            Some("hexagonal") => {}
            Some("staggered") => return Err(TiledError::NotHexagonal("staggered isometric".into())),
            Some(other) => return Err(TiledError::NotHexagonal(other.into())),
            None => return Err(TiledError::NotAMap("it states no orientation".into())),
        }
        let cells = Cells::of(&map)?;
        let mut notes = notes_on_layers(&map);
        let tiles = tiles::describe(&map, &cells, path.parent().unwrap_or(Path::new("")), &mut notes);
        let title = name_or_id(None, path.file_stem().unwrap_or_default().to_string_lossy());
        Ok(Self { title, layout: layout(&map, cells.origin)?, tiles, notes, cells })
    }

    pub fn columns(&self) -> i32 {
        self.cells.columns
    }

    pub fn rows(&self) -> i32 {
        self.cells.rows
    }

    /// How many cells have a tile.
    pub fn hex_count(&self) -> usize {
        self.cells.stacks().map(|(_, hexes)| hexes).sum()
    }
}

/// Tiled counts lines from 0 and a game from 1, so Tiled's odd lines are a game's even ones,
/// unless an odd number of lines has been cropped away.
fn layout(map: &file::Map, (left, top): (i64, i64)) -> Result<Layout, TiledError> {
    let unknown = |what, word| Err(TiledError::Malformed(format!("Tiled has no stagger {what} “{word}”")));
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
    Ok(Layout { orientation, shifted: if first_line & 1 == shifted_parity { Shifted::Odd } else { Shifted::Even } })
}

fn notes_on_layers(map: &file::Map) -> Vec<String> {
    let note = |(layer, is_visible): (&file::Layer, bool)| match &*layer.kind {
        "objectgroup" => Some(format!("The object layer “{}” is left out.", layer.name)),
        "imagelayer" => Some(format!("The image layer “{}” is left out.", layer.name)),
        "tilelayer" if !is_visible => Some(format!("The layer “{}” is hidden in Tiled, and is taken in.", layer.name)),
        _ => None,
    };
    map.all_layers().into_iter().filter_map(note).collect()
}
