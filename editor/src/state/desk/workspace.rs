//! The workspaces, which are the tabs of the window.

/// A tab of the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Workspace {
    #[default]
    Map,
    Forces,
    Schedule,
    Rules,
    Addenda,
    Playtest,
    Balance,
    Testers,
}

impl Workspace {
    /// In the order of the tabs.
    pub const ALL: [Self; 8] = [
        Self::Map,
        Self::Forces,
        Self::Schedule,
        Self::Rules,
        Self::Addenda,
        Self::Playtest,
        Self::Balance,
        Self::Testers,
    ];

    /// Whether it plays the whole edition on show, and so has no edit target.
    pub fn is_for_play(self) -> bool {
        matches!(self, Self::Playtest | Self::Balance | Self::Testers)
    }

    /// Whether it shows the map, to be panned and zoomed.
    pub fn has_canvas(self) -> bool {
        matches!(self, Self::Map | Self::Playtest)
    }

    /// The name on its tab.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Forces => "Forces",
            Self::Schedule => "Schedule",
            Self::Rules => "Rules",
            Self::Addenda => "Addenda",
            Self::Playtest => "Playtest",
            Self::Balance => "Balance",
            Self::Testers => "Testers",
        }
    }

    /// Its tab's tooltip.
    pub fn about(self) -> &'static str {
        match self {
            Self::Map => "Paint the map, lay out approach tracks and set up the units",
            Self::Forces => "Make the units and their formations",
            Self::Schedule => "Scenarios: their length, reinforcements and victory conditions",
            Self::Rules => "The sequence of play, the charts and the rulebook",
            Self::Addenda => "Dated errata, and what they change",
            Self::Playtest => "Play the scenario as it stands",
            Self::Balance => "Have bots play it many times, to see who wins",
            Self::Testers => "Send the game to playtesters, and read what they send back",
        }
    }
}
