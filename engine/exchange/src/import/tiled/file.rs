//! What a map file and a tileset file say, under the names that Tiled's JSON has for it.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    #[serde(rename = "type")]
    pub kind: String,
    pub orientation: Option<String>,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub width: u32,
    pub height: u32,
    pub infinite: bool,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub visible: Option<bool>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub startx: i32,
    pub starty: i32,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    /// Those of a group.
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a layer's data is neither a list of tile numbers nor base64 text"
)]
pub(super) enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

/// Where the picture of a tileset, or of one tile, is.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(super) enum Image {
    File(String),
    /// In the map or the tileset itself.
    Embedded,
}

impl From<String> for Image {
    fn from(source: String) -> Self {
        if source.starts_with("data:") {
            Self::Embedded
        } else {
            Self::File(source)
        }
    }
}

impl Image {
    pub(super) fn file(&self) -> Option<&str> {
        if let Self::File(name) = self {
            Some(name)
        } else {
            None
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that has the rest.
    pub source: Option<String>,
    pub name: String,
    pub image: Option<Image>,
    pub transparentcolor: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    pub tiles: Vec<TileEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TileEntry {
    pub id: u32,
    /// Tiled 1.9 alone writes `class`; versions before and after it write `type`.
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub image: Option<Image>,
    /// The part of that image that it shows.
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

impl Map {
    /// From the bottom, out of their groups, each with whether it shows.
    pub(crate) fn all_layers(&self) -> Vec<(&Layer, bool)> {
        let mut all = Vec::new();
        let mut pending = Vec::from_iter(self.layers.iter().rev().map(|layer| (layer, true)));
        while let Some((layer, is_group_visible)) = pending.pop() {
            let is_visible = is_group_visible && layer.visible != Some(false);
            pending.extend(layer.layers.iter().rev().map(|member| (member, is_visible)));
            all.push((layer, is_visible));
        }
        all
    }

    /// Those that hold tiles, from the bottom, each with whether it shows.
    pub(crate) fn tile_layers(&self) -> Vec<(&Layer, bool)> {
        self.all_layers()
            .into_iter()
            .filter(|(layer, _)| layer.data.is_some() || !layer.chunks.is_empty())
            .collect()
    }
}
