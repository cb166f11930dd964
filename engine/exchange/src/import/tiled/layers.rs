//! The layers of tiles, and which of them are not terrain: a grid, hex numbers or a tint that is laid over the map.

use super::cells::Cells;
use super::coverage::Coverage;
use super::file::Map;
use super::tiles::Tile;

/// A layer of tiles, which is taken in or left out as a whole.
#[derive(Clone, Debug)]
pub struct TileLayer {
    pub name: String,
    /// How many of its cells have a tile.
    pub hexes: usize,
    pub is_hidden: bool,
    pub is_taken: bool,
    /// Why it is proposed to leave it out, if it is. It reads on from “because”.
    pub doubt: Option<&'static str>,
}

impl TileLayer {
    /// Why it is left out, if it is. It reads on from “because”.
    pub fn why_left_out(&self) -> Option<&'static str> {
        if self.is_taken {
            None
        } else {
            Some(self.doubt.unwrap_or("you chose so"))
        }
    }

    pub(super) fn note(&self) -> Option<String> {
        match self.why_left_out() {
            Some(why) => Some(format!(
                "The layer “{}” is left out, because {why}.",
                self.name
            )),
            None if self.is_hidden => Some(format!(
                "The layer “{}” is hidden in Tiled, and is taken in.",
                self.name
            )),
            None => None,
        }
    }
}

/// `cells` and `tiles` are those of all the map's layers of tiles.
pub(super) fn propose(map: &Map, cells: &Cells, tiles: &[Tile]) -> Vec<TileLayer> {
    let map_hexes = cells.hex_count();
    let mut layers = Vec::new();
    for ((layer, is_visible), counts) in map.tile_layers().into_iter().zip(&cells.counts) {
        layers.push(TileLayer {
            name: layer.name.clone(),
            hexes: counts.iter().sum(),
            is_hidden: !is_visible,
            is_taken: true,
            doubt: doubt(&layer.name, counts, tiles, map_hexes),
        });
    }
    // With little terrain under it, a grid is what says where the hexes are.
    let terrain_hexes: usize = layers
        .iter()
        .filter(|layer| layer.doubt.is_none())
        .map(|layer| layer.hexes)
        .sum();
    for layer in &mut layers {
        if 2 * terrain_hexes < layer.hexes {
            layer.doubt = None;
        }
        layer.is_taken = layer.doubt.is_none();
    }
    layers
}

/// A faint tile in a few hexes is a sign, such as a tower or a road, and is terrain.
fn doubt(name: &str, counts: &[usize], tiles: &[Tile], map_hexes: usize) -> Option<&'static str> {
    let hexes: usize = counts.iter().sum();
    let is_nearly_all = |kinds: &[Option<Coverage>]| {
        let such = counts
            .iter()
            .zip(tiles)
            .filter(|(_, tile)| kinds.contains(&tile.coverage));
        hexes > 0 && 10 * such.map(|(count, _)| count).sum::<usize>() >= 9 * hexes
    };
    let is_all_over = 2 * hexes > map_hexes;
    if is_nearly_all(&[Some(Coverage::Outline)]) {
        Some("it has only lines on a clear ground, like a grid")
    } else if is_all_over && is_nearly_all(&[Some(Coverage::Outline), Some(Coverage::Faint)]) {
        Some("it lies over most of the map and is mostly clear")
    } else if is_all_over && is_nearly_all(&[None]) && name.to_lowercase().contains("grid") {
        Some("it lies over most of the map and is named as a grid")
    } else {
        None
    }
}
