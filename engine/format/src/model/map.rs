//! The map as the file has it.

use super::*;
use crate::hex::{Orientation, Shifted, scheme::NumberingScheme};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most columns, and the most rows, that a map may have.
pub const MAX_MAP_SIDE: u32 = 999;

/// The most columns or rows by which resizing can carry the ground in all.
pub const MAX_ORIGIN: i32 = 1_000_000;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Map {
    /// Flat hexes stand in columns, pointy ones in rows.
    #[serde(default)]
    pub hexes: Orientation,
    /// Which columns sit half a hex lower, or which rows half a hex to the right. The first is 1.
    #[serde(default)]
    pub shifted: Shifted,
    /// How many columns the map has.
    #[schemars(range(min = 1, max = MAX_MAP_SIDE))]
    pub columns: Option<u32>,
    /// How many rows the map has.
    #[schemars(range(min = 1, max = MAX_MAP_SIDE))]
    pub rows: Option<u32>,
    /// The width of a hex in metres, for the scale bar.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub metres_per_hex: Option<u32>,
    /// How hexes are labelled.
    #[serde(default)]
    pub numbering: NumberingScheme,
    /// How many columns the west edge has gained by resizing, and how many rows the north edge. It keeps playtests on their ground.
    #[schemars(length(equal = 2), inner(range(min = -MAX_ORIGIN, max = MAX_ORIGIN)))]
    pub origin: Option<Vec<i32>>,
    /// A line per row and a terrain symbol per hex. A dash is no hex; w+t is both terrains.
    #[schemars(required, with = "Option<String>", extend("format" = "grid"))]
    #[serde(rename = "terrain")]
    _terrain: Option<serde::de::IgnoredAny>,
    /// A line per row and a whole number per hex.
    #[schemars(with = "Option<String>", extend("format" = "grid"))]
    #[serde(rename = "elevation")]
    _elevation: Option<serde::de::IgnoredAny>,
    /// For each kind of hexside, pairs of neighbours such as "0403/0503".
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "hexside-kind" },
        "additionalProperties" = { "type": "array", "items": { "type": "string", "format": "hexside" } },
    ))]
    pub hexsides: Arc<IndexMap<HexsideId, Vec<String>>>,
    /// For each kind of road, chains of neighbours such as "0104 0204 0304".
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "road-kind" },
        "additionalProperties" = { "type": "array", "items": { "type": "string", "format": "hex-chain" } },
    ))]
    pub roads: Arc<IndexMap<RoadId, Vec<String>>>,
    /// Named sets of hexes. A zone may stand wherever hexes are listed.
    #[serde(default)]
    pub zones: Entries<ZoneId, Zone>,
    /// Place names, by hex: the text, or a table that also turns, bends, sizes or moves it.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "hex" }))]
    pub labels: Arc<IndexMap<HexLabel, PlaceName>>,
    /// A picture to trace the map from, or to show in its place.
    pub scan: Option<Scan>,
}

impl Map {
    /// The column and row, from 0, of the ground that was first at the north-west corner.
    pub fn origin(&self) -> [i32; 2] {
        match self.origin.as_deref() {
            Some(&[column, row]) => [column, row],
            _ => [0, 0],
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    /// What the zone is called.
    pub name: Option<String>,
    /// The hexes in it.
    #[serde(default)]
    pub hexes: OneOrMany<Area>,
    /// An outermost row or column that is in it.
    pub edge: Option<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    North,
    East,
    South,
    West,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
        }
    }
}
