//! What can be hidden on the canvas.

use sandtable_format::edit::Parts;

/// Something on the map that can be shown or hidden by itself.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
pub enum MapLayer {
    Findings,
    Changes,
    Counters,
    Names,
    Numbers,
    Zones,
    Roads,
    Hexsides,
    Terrain,
    Elevation,
}

impl MapLayer {
    /// In the order in which they are listed, the uppermost first.
    pub const ALL: [Self; 10] = [
        Self::Findings,
        Self::Changes,
        Self::Counters,
        Self::Names,
        Self::Numbers,
        Self::Zones,
        Self::Roads,
        Self::Hexsides,
        Self::Terrain,
        Self::Elevation,
    ];

    pub(super) fn is_shown_at_first(self) -> bool {
        self != Self::Zones
    }

    /// The parts of the map whose layers meet a condition.
    pub fn parts_where(has: impl Fn(Self) -> bool) -> Parts {
        Parts {
            terrain: has(Self::Terrain),
            elevation: has(Self::Elevation),
            hexsides: has(Self::Hexsides),
            roads: has(Self::Roads),
            names: has(Self::Names),
        }
    }

    /// Whether a tool could change it.
    pub fn can_be_locked(self) -> bool {
        !matches!(self, Self::Findings | Self::Changes | Self::Numbers)
    }

    /// Its name in the list of layers.
    pub fn name(self) -> &'static str {
        match self {
            Self::Findings => "Finding marks",
            Self::Changes => "Change marks",
            Self::Counters => "Counters",
            Self::Names => "Place names",
            Self::Numbers => "Hex numbers",
            Self::Zones => "Zones",
            Self::Roads => "Roads",
            Self::Hexsides => "Hexsides",
            Self::Terrain => "Terrain",
            Self::Elevation => "Elevation",
        }
    }
}
