//! The numbers and switches of the rules, the tables and their results.

use super::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Rules {
    /// The markers that come in the box.
    #[serde(default)]
    pub markers: Vec<String>,
    /// The phases of a turn, in order. A phase may come more than once.
    #[serde(default)]
    pub sequence: Vec<PhaseId>,
    /// The phases that the sequence can name.
    #[serde(default)]
    pub phases: Entries<PhaseId, Phase>,
    /// How many combat units a hex holds.
    pub stacking: Option<Stacking>,
    /// What zones of control do.
    #[serde(default)]
    pub zoc: ZonesOfControl,
    /// Options for approach tracks.
    #[serde(default)]
    pub track: TrackOptions,
    /// Options for reinforcement pools.
    #[serde(default)]
    pub pools: PoolOptions,
    /// Melee.
    pub combat: Option<Combat>,
    /// Ranged fire.
    pub fire: Option<Fire>,
    /// Morale checks.
    pub morale: Option<Morale>,
    /// What happens to a unit that routs.
    pub rout: Option<Rout>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Phase {
    /// What the phase is called.
    pub name: Option<String>,
    /// What is done in it.
    #[schemars(required)]
    pub kind: Option<PhaseKind>,
    /// Whose phase it is. In a step of an activation: "active" or "enemy".
    pub side: Option<PhaseSide>,
    /// The only unit types that may act in it.
    pub types: Option<Vec<UnitTypeId>>,
    /// For an activation, the phases that each drawn formation runs.
    #[serde(default)]
    pub steps: Vec<Step>,
}

/// A phase by its id, or one written out in place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Step {
    Named(PhaseId),
    Written(WrittenStep),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct WrittenStep {
    /// What the step is called.
    pub name: Option<String>,
    /// What is done in it.
    #[schemars(required)]
    pub kind: Option<PhaseKind>,
    /// Whose step it is: "active" or "enemy".
    pub side: Option<PhaseSide>,
    /// The only unit types that may act in it.
    pub types: Option<Vec<UnitTypeId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PhaseKind {
    Move,
    Reinforce,
    Fire,
    DefensiveFire,
    Combat,
    Rally,
    Replace,
    Activate,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Stacking {
    /// The most combat units in one hex.
    #[schemars(required, range(min = 1, max = 20_000))]
    pub limit: Option<u32>,
    /// Whether the limit binds at every step, or only when a phase ends.
    #[serde(default)]
    pub checked: StackingCheck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StackingCheck {
    #[default]
    Always,
    EndOfPhase,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct ZonesOfControl {
    /// Entering an enemy zone of control ends a move.
    #[serde(default)]
    pub stop: bool,
    /// A unit that starts in an enemy zone of control may not move.
    #[serde(default)]
    pub lock: bool,
    /// A plain retreat may not enter an enemy zone of control.
    #[serde(default)]
    pub blocks_retreat: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct TrackOptions {
    /// A group takes the room of one unit in a box.
    #[serde(default)]
    pub group_counts_as_one: bool,
    /// A point from the side's pool can be spent only on a group with a commander in it.
    #[serde(default)]
    pub pool_needs_commander: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct PoolOptions {
    /// A side that draws from a pool must make all of that turn's draws for which there is room.
    #[serde(default)]
    pub all_or_none: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Combat {
    /// The table on which melee is settled.
    pub table: Option<TableId>,
    /// Whether attackers may advance into a hex that they have emptied.
    #[serde(default)]
    pub advance: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fire {
    /// The table on which fire is settled.
    pub table: Option<TableId>,
    /// Whether a unit shoots only once in the whole turn.
    #[serde(default)]
    pub fired_markers: bool,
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
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rout {
    /// How many hexes a unit runs when it routs.
    #[schemars(range(max = 99))]
    pub retreat: Option<u32>,
    /// Whether it loses a step, if it has one to spare.
    #[serde(default)]
    pub step_loss: bool,
    /// Its strength in defence while routed.
    #[schemars(range(min = 0, max = 9999))]
    pub defense: Option<f64>,
    /// Whether a path that would end among other combat units may go on past them.
    #[serde(default)]
    pub run_on: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ResultsTable {
    /// What the table is called.
    pub name: Option<String>,
    /// What picks the column.
    #[schemars(required)]
    pub kind: Option<TableKind>,
    /// The die that picks the row.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// Each column's lowest value, rising.
    #[serde(default)]
    pub columns: Vec<String>,
    /// By roll, a cell for each column: "-", or result codes split by spaces.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = { "type": "array", "items": { "type": "string", "format": "cell" } }))]
    pub rows: IndexMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    Odds,
    Difference,
    Strength,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CombatResult {
    /// What the result is called.
    pub name: Option<String>,
    /// What it does to the attacker.
    #[serde(default)]
    pub attacker: Effects,
    /// What it does to the defender.
    #[serde(default)]
    pub defender: Effects,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Effects {
    /// All its units in the combat are eliminated.
    #[serde(default)]
    pub eliminate: bool,
    /// Steps lost.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub lose: u32,
    /// It loses steps until it has lost at least the strength that the other side lost.
    #[serde(default, rename = "match")]
    pub match_losses: bool,
    /// Units disrupted.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub disrupt: u32,
    /// All its units check morale.
    #[serde(default)]
    pub check: bool,
    /// Units routed.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub rout: u32,
    /// Hexes that its units retreat.
    #[serde(default)]
    #[schemars(range(max = 99))]
    pub retreat: u32,
}
