//! What can be hidden on the canvas.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
pub enum Layer {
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

impl Layer {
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

    /// Whether a tool could change it.
    pub fn can_be_locked(self) -> bool {
        !matches!(self, Self::Findings | Self::Changes | Self::Numbers)
    }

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
