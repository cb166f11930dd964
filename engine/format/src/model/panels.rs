//! What is printed round the map and on it.

use super::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Panel {
    /// What it shows.
    #[schemars(required)]
    pub kind: Option<PanelKind>,
    /// Its heading.
    #[schemars(title = "Heading")]
    pub name: Option<String>,
    /// Its top left corner, as [east, south] in hex widths. Without one it is placed for you.
    #[schemars(length(equal = 2), inner(range(min = -2000, max = 2000)))]
    #[schemars(title = "Position")]
    pub at: Option<Vec<f64>>,
    /// The corner of the map that its position is measured from, which it stays by when the map is resized.
    #[serde(default)]
    #[schemars(title = "Corner")]
    pub from: MapCorner,
    /// How many hexes wide it is.
    #[schemars(range(min = 1, max = 100), extend("x-when-absent" = "to fit"))]
    pub width: Option<f64>,
    /// How many hexes high a holding box or a picture is.
    #[schemars(range(min = 1, max = 100))]
    pub height: Option<f64>,
    /// The words of a text. They can show values of the game, each in braces.
    #[schemars(extend("format" = "template"))]
    pub text: Option<String>,
    /// The picture that it shows.
    pub picture: Option<PicturePath>,
    /// The table that it shows. Without one, that of melee.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub table: Option<TableId>,
    /// The tally whose track it is.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub tally: Option<TallyId>,
    /// How many degrees to the right of the map's top a compass points.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360))]
    pub north: f64,
    /// Whether it is left off the sheet, though it is one of the usual panels.
    #[serde(default)]
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PanelKind {
    Title,
    Compass,
    TurnTrack,
    Tally,
    TerrainKey,
    Table,
    HoldingBox,
    Text,
    Picture,
}

impl PanelKind {
    pub const ALL: [Self; 9] = [
        Self::Title,
        Self::Compass,
        Self::TurnTrack,
        Self::Tally,
        Self::TerrainKey,
        Self::Table,
        Self::HoldingBox,
        Self::Text,
        Self::Picture,
    ];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Compass => "compass",
            Self::TurnTrack => "turn-track",
            Self::Tally => "tally",
            Self::TerrainKey => "terrain-key",
            Self::Table => "table",
            Self::HoldingBox => "holding-box",
            Self::Text => "text",
            Self::Picture => "picture",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MapCorner {
    #[default]
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl MapCorner {
    pub const ALL: [Self; 4] = [
        Self::NorthWest,
        Self::NorthEast,
        Self::SouthWest,
        Self::SouthEast,
    ];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::NorthWest => "north-west",
            Self::NorthEast => "north-east",
            Self::SouthWest => "south-west",
            Self::SouthEast => "south-east",
        }
    }
}

impl Panel {
    pub fn of_kind(kind: PanelKind) -> Self {
        Self {
            kind: Some(kind),
            ..Self::default()
        }
    }

    /// Whether both show the same thing, as two titles do.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.tally, &self.table) == (other.kind, &other.tally, &other.table)
    }
}

impl Game {
    /// The panels that a sheet has unless the game says otherwise.
    pub fn usual_panels(&self) -> Vec<Panel> {
        let kinds = [PanelKind::Title, PanelKind::Compass, PanelKind::TurnTrack];
        let mut panels = Vec::from(kinds.map(Panel::of_kind));
        for id in self.rules.tallies.keys() {
            panels.push(Panel {
                tally: Some(id.clone()),
                ..Panel::of_kind(PanelKind::Tally)
            });
        }
        panels.push(Panel::of_kind(PanelKind::TerrainKey));
        panels
    }

    /// Every panel, the hidden ones too. A usual one with no entry has the id that it would be given.
    pub fn all_panels(&self) -> Vec<(PanelId, Panel)> {
        let mut all = Vec::<(PanelId, Panel)>::new();
        for usual in self.usual_panels() {
            if let Some((id, own)) = self.panels.iter().find(|(_, own)| own.is_like(&usual)) {
                all.push((id.clone(), own.clone()));
                continue;
            }
            let kind = usual.kind.map_or("", PanelKind::word);
            let tally = usual.tally.as_ref().map_or("", TallyId::as_str);
            let id = id_for(&format!("{kind} {tally}"), Kind::Panel, |id| {
                self.panels.contains_key(id) || all.iter().any(|(other, _)| other.as_str() == id)
            });
            all.push((id.as_str().into(), usual));
        }
        for (id, own) in self.panels.iter() {
            if all.iter().all(|(other, _)| other != id) {
                all.push((id.clone(), own.clone()));
            }
        }
        all
    }

    /// The table that a panel of that kind shows.
    pub fn table_of<'a>(&'a self, panel: &'a Panel) -> Option<&'a TableId> {
        let melee = self.rules.combat.as_ref().and_then(|it| it.table.as_ref());
        panel.table.as_ref().or(melee).or(self.tables.keys().next())
    }

    /// A panel's heading, which is also what the designer knows it by.
    pub fn heading_of(&self, panel: &Panel) -> String {
        if let Some(name) = &panel.name {
            return name.clone();
        }
        match (panel.kind, &panel.tally, self.table_of(panel)) {
            (Some(PanelKind::Tally), Some(id), _) => self.name_of(Kind::Tally, id),
            (Some(PanelKind::Table), _, Some(id)) => self.name_of(Kind::Table, id),
            (Some(PanelKind::Compass), ..) => "Compass and scale".into(),
            (kind, ..) => name_or_id(None, kind.map_or("panel", PanelKind::word)),
        }
    }
}
