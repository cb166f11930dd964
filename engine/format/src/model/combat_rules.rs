//! The rules of combat, fire, morale and rout.

use super::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Combat {
    /// The table on which melee is settled.
    pub table: Option<TableId>,
    /// Whether attackers may advance into a hex that they have emptied.
    #[serde(default)]
    pub advance: bool,
    /// What becomes of an attack that does not reach the table's first column.
    #[serde(default)]
    pub below_first_column: BelowFirstColumn,
    /// Modifiers for one type of unit against another.
    #[serde(default)]
    pub matchups: Vec<Matchup>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BelowFirstColumn {
    #[default]
    Refused,
    FirstColumn,
    NoEffect,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Matchup {
    /// It applies when any attacker is of this type.
    #[schemars(required)]
    pub attacker: Option<UnitTypeId>,
    /// It applies when any defender is of this type.
    #[schemars(required)]
    pub defender: Option<UnitTypeId>,
    /// Columns that the attack is shifted. A negative shift helps the defender.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub shift: i32,
    /// Added to the roll.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub die_modifier: i32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fire {
    /// The table on which fire is settled.
    pub table: Option<TableId>,
    /// Whether a unit shoots only once in the whole turn.
    #[serde(default)]
    pub fired_markers: bool,
    /// Shots that a unit has in a defensive fire phase. Without a number, one at each hex that it can reach.
    #[schemars(range(min = 1, max = 99))]
    pub defensive_shots: Option<u32>,
    /// What becomes of a shot that does not reach the table's first column.
    #[serde(default)]
    pub below_first_column: BelowFirstColumn,
    /// Modifiers for one type of unit shooting at another.
    #[serde(default)]
    pub matchups: Vec<Matchup>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Morale {
    /// The die of a morale check.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// How many hexes away a leader still helps.
    #[serde(default)]
    #[schemars(range(max = 999))]
    pub leader_range: u32,
    /// Whether a check adds a modifier printed on the counter.
    #[serde(default)]
    pub counter_modifier: bool,
    /// What else is added to the roll. A low roll passes.
    #[serde(default)]
    pub modifiers: MoraleModifiers,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct MoraleModifiers {
    /// Added to the roll of a disrupted unit.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub disrupted: i32,
    /// Added to the roll of a routed unit.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub routed: i32,
    /// Added to the roll of a unit next to an enemy combat unit.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub next_to_enemy: i32,
    /// Added to the roll of a unit in each terrain.
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "terrain" },
        "additionalProperties" = { "type": "integer", "minimum": -99, "maximum": 99 },
    ))]
    pub terrain: IndexMap<TerrainId, i32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rout {
    /// How many hexes a unit runs when it routs.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub retreat: u32,
    /// Whether it loses a step, if it has one to spare.
    #[serde(default)]
    pub step_loss: bool,
    /// Its strength in defence while routed. Without one it keeps its own.
    #[schemars(range(min = 0, max = 9999))]
    pub defense: Option<f64>,
    /// Whether a path that would end among other combat units may go on past them.
    #[serde(default)]
    pub run_on: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Disruption {
    /// A disrupted unit may not attack in melee.
    #[serde(default)]
    pub no_attack: bool,
    /// A disrupted unit has no zone of control.
    #[serde(default)]
    pub no_zoc: bool,
    /// What a unit's factors are multiplied by while it is disrupted.
    #[serde(default)]
    pub times: Multipliers,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Multipliers {
    /// Multiplies its strength in attack.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    pub attack: Option<f64>,
    /// Multiplies its strength in defence.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    pub defense: Option<f64>,
    /// Multiplies the strength of its fire.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    pub fire: Option<f64>,
    /// Multiplies its movement points.
    #[serde(rename = "move")]
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    pub movement: Option<f64>,
}
