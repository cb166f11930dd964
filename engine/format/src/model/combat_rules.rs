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
    #[schemars(title = "Advance after combat")]
    pub advance: bool,
    /// What becomes of an attack that does not reach the table's first column.
    #[serde(default)]
    #[schemars(title = "Below the first column")]
    pub below_first_column: BelowFirstColumn,
    /// Modifiers for one type of unit against another.
    #[serde(default)]
    #[schemars(title = "Type against type")]
    pub matchups: Vec<Matchup>,
}

impl Topic {
    pub const COMBAT: Self = Self::about(&["rules.combat.table", "rules.combat", "tables"]);
    pub const ADVANCE: Self = Self::about(&["rules.combat.advance"]);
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
    #[schemars(title = "Column shift", range(min = -99, max = 99))]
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
    #[schemars(extend("x-alone" = "Fired markers"), title = "Fired markers")]
    pub fired_markers: bool,
    /// Shots that a unit has in a defensive fire phase. Without a number, one at each hex that it can reach.
    #[schemars(title = "Shots in defensive fire", range(min = 1, max = 99))]
    #[schemars(extend("x-when-absent" = "no limit"))]
    pub defensive_shots: Option<u32>,
    /// What becomes of a shot that does not reach the table's first column.
    #[serde(default)]
    #[schemars(title = "Below the first column")]
    pub below_first_column: BelowFirstColumn,
    /// Modifiers for one type of unit shooting at another.
    #[serde(default)]
    #[schemars(title = "Type against type")]
    pub matchups: Vec<Matchup>,
}

impl Topic {
    pub const FIRE: Self = Self::about(&["rules.fire"]);
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Morale {
    /// The die of a morale check, such as d6, 2d6 or 0-9.
    #[schemars(title = "Morale die", extend("default" = "d6"))]
    #[schemars(extend("x-alone" = "Morale die"))]
    pub die: Option<Die>,
    /// The best leader within this many hexes takes his rating off the roll.
    #[serde(default)]
    #[schemars(title = "Range of leaders", range(max = 999))]
    #[schemars(extend("x-counts" = ["hex", "hexes"]))]
    #[schemars(extend("x-alone" = "Range of leaders"))]
    pub leader_range: u32,
    /// Whether a check adds a modifier printed on the counter.
    #[serde(default)]
    #[schemars(title = "Modifier on the counter")]
    pub counter_modifier: bool,
    /// What else is added to the roll. A low roll passes.
    #[serde(default)]
    #[schemars(title = "Modifiers to the roll")]
    pub modifiers: MoraleModifiers,
}

impl Topic {
    pub const MORALE: Self = Self::about(&["rules.morale.die", "rules.morale"]);
    pub const RALLY: Self =
        Self::about(&["rules.morale.die", "rules.morale"]).in_phase(PhaseKind::Rally);
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct MoraleModifiers {
    /// Added to the roll of a disrupted unit.
    #[serde(default)]
    #[schemars(title = "When disrupted", range(min = -99, max = 99))]
    pub disrupted: i32,
    /// Added to the roll of a routed unit.
    #[serde(default)]
    #[schemars(title = "When routed", range(min = -99, max = 99))]
    pub routed: i32,
    /// Added to the roll of a unit next to an enemy combat unit.
    #[serde(default)]
    #[schemars(title = "Next to an enemy", range(min = -99, max = 99))]
    pub next_to_enemy: i32,
    /// Added to the roll of a unit in each terrain.
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "terrain" },
        "additionalProperties" = { "type": "integer", "minimum": -99, "maximum": 99 },
    ))]
    #[schemars(title = "By terrain")]
    pub terrain: IndexMap<TerrainId, i32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rout {
    /// How many hexes a unit runs when it routs.
    #[serde(default)]
    #[schemars(title = "Hexes that it runs", range(max = 99))]
    #[schemars(extend("x-starts-as" = 2, "x-counts" = ["hex", "hexes"]))]
    #[schemars(extend("x-alone" = "Rout distance"))]
    pub retreat: u32,
    /// Whether it loses a step, if it has one to spare.
    #[serde(default)]
    #[schemars(title = "It loses a step")]
    #[schemars(extend("x-alone" = "A rout costs a step"))]
    pub step_loss: bool,
    /// Its strength in defence while routed. Without one it keeps its own.
    #[schemars(title = "Defence while routed", range(min = 0, max = 9999))]
    #[schemars(extend("x-when-absent" = "its own"))]
    #[schemars(extend("x-alone" = "Defence while routed"))]
    pub defense: Option<f64>,
    /// Whether a path that would end among other combat units may go on past them.
    #[serde(default)]
    #[schemars(title = "It may run on past others")]
    pub run_on: bool,
}

impl Topic {
    pub const ROUT: Self = Self::about(&["rules.rout"]);
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Disruption {
    /// A disrupted unit may not attack in melee.
    #[serde(default)]
    #[schemars(title = "It may not attack")]
    pub no_attack: bool,
    /// A disrupted unit has no zone of control.
    #[serde(default)]
    #[schemars(title = "It has no zone of control")]
    pub no_zoc: bool,
    /// What a unit's factors are multiplied by while it is disrupted.
    #[serde(default)]
    #[schemars(title = "Factors while disrupted")]
    pub times: Multipliers,
}

impl Topic {
    pub const DISRUPTION: Self = Self::about(&["rules.disrupted", "rules.morale"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Multipliers {
    /// Multiplies its strength in attack.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    #[schemars(title = "Attack ×")]
    pub attack: Option<f64>,
    /// Multiplies its strength in defence.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    #[schemars(title = "Defence ×")]
    pub defense: Option<f64>,
    /// Multiplies the strength of its fire.
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    #[schemars(title = "Fire ×")]
    pub fire: Option<f64>,
    /// Multiplies its movement points.
    #[serde(rename = "move")]
    #[schemars(range(min = 0, max = 99), extend("default" = 1))]
    #[schemars(title = "Movement ×")]
    pub movement: Option<f64>,
}
