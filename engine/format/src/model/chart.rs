//! The terrain effects chart: kinds of terrain, hexside and road.

use super::*;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Terrain {
    /// What the terrain is called.
    pub name: Option<String>,
    /// Its sign in the map's grid.
    #[schemars(required, extend("format" = "symbol"))]
    pub symbol: Option<String>,
    /// How it is drawn. Without one, the look is guessed from the id.
    pub look: Option<TerrainLook>,
    /// A colour of its own, in place of the look's.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The sign that is printed over it, in place of the look's.
    pub stamp: Option<Stamp>,
    /// A picture of your own that is printed over it, in place of any stamp.
    pub picture: Option<PicturePath>,
    /// The picture's width in hexes. Up to 0.4 it is strewn like trees; a larger one stands once in each hex.
    #[schemars(range(min = 0.15, max = 1.2), extend("default" = 0.75))]
    pub picture_size: Option<f64>,
    /// The cost to enter: points, "no", or a table of them by way of moving.
    #[serde(rename = "move")]
    #[schemars(title = "Cost")]
    pub cost: Option<MoveCost>,
    /// Columns that an attack on it is shifted. A negative shift helps the defender.
    #[serde(default)]
    #[schemars(title = "Column shift", range(min = -99, max = 99))]
    pub shift: i32,
    /// Added to the roll of an attack on it.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub die_modifier: i32,
    /// Multiplies the strength of a defender in it.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    #[schemars(title = "Defence ×")]
    pub defense_times: Option<f64>,
    /// Whether it blocks a line of sight.
    #[serde(default)]
    pub blocks_sight: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HexsideKind {
    /// What the hexside is called.
    pub name: Option<String>,
    /// How it is drawn. Without one, the look is guessed from the id.
    pub look: Option<HexsideLook>,
    /// A colour of its own, in place of the look's.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The extra cost to cross: points, "no", or a table of them by way of moving.
    #[serde(rename = "move")]
    #[schemars(title = "Cost")]
    pub cost: Option<MoveCost>,
    /// Columns that an attack across it is shifted. A negative shift helps the defender.
    #[serde(default)]
    #[schemars(title = "Column shift", range(min = -99, max = 99))]
    pub shift: i32,
    /// Added to the roll of an attack across it.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub die_modifier: i32,
    /// Multiplies a defender whose attackers all cross it, in place of a lower multiplier of his terrain.
    #[schemars(title = "Defence ×", range(min = 1, max = 99), extend("default" = 1))]
    pub defense_times: Option<f64>,
    /// Whether it counts only from the first hex of a pair into the second, as a slope does.
    #[serde(default)]
    pub one_way: bool,
}

impl Topic {
    pub const HEXSIDES: Self = Self::about(&["hexsides", "rules.movement", "terrain"]);
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct RoadKind {
    /// What the road is called.
    pub name: Option<String>,
    /// How it is drawn. Without one, the look is guessed from the id.
    pub look: Option<RoadLook>,
    /// A colour of its own, in place of the look's.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The cost of a hex along it, in place of terrain and hexside. With "no" a unit gains nothing from it.
    #[serde(rename = "move")]
    #[schemars(title = "Cost")]
    pub cost: Option<MoveCost>,
}

impl Terrain {
    /// The look that it states, or else the one that its id suggests.
    pub fn look_as(&self, id: &TerrainId) -> Option<TerrainLook> {
        self.look.or_else(|| TerrainLook::suggested_by(id.as_str()))
    }
}

impl HexsideKind {
    /// The look that it states, or else the one that its id suggests.
    pub fn look_as(&self, id: &HexsideId) -> Option<HexsideLook> {
        self.look.or_else(|| HexsideLook::suggested_by(id.as_str()))
    }
}

impl RoadKind {
    /// The look that it states, or else the one that its id suggests, or else that of a road.
    pub fn look_as(&self, id: &RoadId) -> RoadLook {
        self.look
            .or_else(|| RoadLook::suggested_by(id.as_str()))
            .unwrap_or(RoadLook::Road)
    }
}
