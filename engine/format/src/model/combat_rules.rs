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
    /// One attack may take on several hexes, if every attacker is next to each of them.
    #[serde(default)]
    #[schemars(title = "Attacks on several hexes")]
    pub several_hexes: bool,
    /// Every unit in an enemy zone of control must attack, and every hex that holds it there must be attacked. One attack may then take on several hexes.
    #[serde(default)]
    #[schemars(title = "Compulsory attacks", extend("x-alone" = "Compulsory attacks"))]
    pub compulsory: bool,
    /// The attacker may choose a column to the left of the one that he has reached.
    #[serde(default)]
    #[schemars(title = "Choice of lower odds")]
    pub lower_odds: bool,
    /// What becomes of an attack that does not reach the table's first column.
    #[serde(default)]
    #[schemars(title = "Below the first column")]
    pub below_first_column: BelowFirstColumn,
    /// Modifiers for one type of unit against another.
    #[serde(default)]
    #[schemars(title = "Type against type")]
    pub matchups: Vec<Matchup>,
    /// Guns join an attack from afar, within the range on their counters, and take no result.
    #[schemars(title = "Artillery support")]
    #[schemars(extend("x-when-off" = "Only units next to a hex attack it."))]
    pub support: Option<Support>,
}

impl Combat {
    /// Compulsory attacks could not always be made one hex at a time.
    pub fn allows_several_hexes(&self) -> bool {
        self.several_hexes || self.compulsory
    }
}

impl Topic {
    pub const COMBAT: Self = Self::about(&["rules.combat.table", "rules.combat", "tables"]);
    pub const ADVANCE: Self = Self::about(&["rules.combat.advance"]).with_options("rules.advance");
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Support {
    /// Units of these types add their fire or, with none, their attack.
    #[serde(default)]
    #[schemars(title = "Types that support", extend("x-when-absent" = "none"))]
    pub types: Vec<UnitTypeId>,
    /// A supporter must be able to see the hex.
    #[schemars(title = "It needs a line of sight", extend("default" = true))]
    needs_sight: Option<bool>,
    /// Once an attack is declared, the defender may add his own guns to the defence, each once a phase.
    #[serde(default)]
    #[schemars(title = "The defender supports too")]
    pub defender: bool,
}

impl Support {
    pub fn needs_sight(&self) -> bool {
        self.needs_sight.unwrap_or(true)
    }
}

impl Topic {
    pub const SUPPORT: Self = Self::about(&["rules.combat.support", "rules.combat"]);
    pub const COMPULSORY_ATTACKS: Self = Self::about(&["rules.combat.compulsory", "rules.combat"]);
    pub const LOWER_ODDS: Self = Self::about(&["rules.combat.lower_odds", "rules.combat"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct RetreatOptions {
    /// Whether the owner or his enemy chooses the path.
    #[serde(default)]
    #[schemars(title = "Who chooses the path")]
    pub by: RetreatChooser,
    /// A unit whose every path ends in a full hex is eliminated, runs on to the first hex with room, or displaces a friend by one hex.
    #[serde(default)]
    #[schemars(title = "When there is no room")]
    pub crowded: Crowded,
}

impl Topic {
    pub const RETREAT: Self = Self::RESULTS.with_options("rules.retreat");
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RetreatChooser {
    #[default]
    Owner,
    Enemy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Crowded {
    #[default]
    Eliminate,
    RunOn,
    Displace,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct AdvanceOptions {
    /// The most units that advance after one combat.
    #[schemars(title = "Most units", range(min = 1, max = 99))]
    #[schemars(extend("x-when-absent" = "no limit", "x-counts" = ["unit", "units"]))]
    pub limit: Option<u32>,
    /// A defender who holds every hex may enter those that the attackers have left empty.
    #[serde(default)]
    #[schemars(title = "The defender advances too")]
    pub defender: bool,
    /// At least one unit must advance, if any can.
    #[serde(default)]
    #[schemars(title = "One unit must advance")]
    pub compulsory: bool,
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
