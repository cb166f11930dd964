//! The numbers and switches of the rules.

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
    /// Options for movement on the map.
    #[serde(default)]
    pub movement: MovementOptions,
    /// What differences of level do to movement, combat and sight.
    pub elevation: Option<Elevation>,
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
    /// What being disrupted costs a unit.
    pub disrupted: Option<Disruption>,
    /// Lines of supply, and what a unit suffers without one.
    pub supply: Option<Supply>,
    /// Forces that move as a pair of markers, of which one is a decoy.
    pub hidden: Option<HiddenMovement>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Stacking {
    /// The most combat units, or points of strength, in one hex.
    #[schemars(required, range(min = 1, max = 20_000))]
    pub limit: Option<u32>,
    /// Whether the limit binds at every step, or only when a phase ends.
    #[serde(default)]
    pub checked: StackingCheck,
    /// Whether the limit counts combat units or their printed strength.
    #[serde(default)]
    pub by: StackingMeasure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StackingMeasure {
    #[default]
    Units,
    Strength,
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
    /// Extra movement points to enter an enemy zone of control.
    #[serde(default)]
    #[schemars(range(min = 0, max = 9999))]
    pub enter_cost: f64,
    /// Extra movement points to leave an enemy zone of control.
    #[serde(default)]
    #[schemars(range(min = 0, max = 9999))]
    pub leave_cost: f64,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct MovementOptions {
    /// A unit that has not moved may always enter one hex that is open to it, whatever the cost.
    #[serde(default)]
    pub minimum_move: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Elevation {
    /// Extra movement points for each level climbed, except along a road.
    #[serde(default)]
    #[schemars(range(min = 0, max = 9999))]
    pub up_cost: f64,
    /// Extra movement points for each level descended, except along a road.
    #[serde(default)]
    #[schemars(range(min = 0, max = 9999))]
    pub down_cost: f64,
    /// Columns that a melee is shifted when every attacker is lower than the defender.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub uphill_shift: i32,
    /// Columns that a melee is shifted when every attacker is higher than the defender.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    pub downhill_shift: i32,
    /// Ground higher than both ends blocks a line of sight, and terrain lower than both does not.
    #[serde(default)]
    pub blocks_sight: bool,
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
pub struct Supply {
    /// For each side, the hexes and zones that it traces supply to. A side with none is always supplied.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    pub sources: IndexMap<SideId, OneOrMany<Area>>,
    /// The most hexes in a line of supply. Without one there is no limit.
    #[schemars(range(max = 9999))]
    pub length: Option<u32>,
    /// A line may not enter an enemy zone of control, unless a friendly combat unit stands there.
    #[serde(default)]
    pub cut_by_zoc: bool,
    /// What a unit's factors are multiplied by while it is out of supply.
    #[serde(default)]
    pub times: Multipliers,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HiddenMovement {
    /// The sides that may hide forces. With none listed, all may.
    #[serde(default)]
    pub sides: Vec<SideId>,
    /// How many forces each side may have hidden at one time.
    #[schemars(range(min = 1, max = 20), extend("default" = 3))]
    forces: Option<u32>,
    /// Command points to hide a force other than as it is set up or arrives.
    #[schemars(range(max = 99), extend("default" = 1))]
    cost: Option<u32>,
}

impl HiddenMovement {
    pub fn forces(&self) -> u32 {
        self.forces.unwrap_or(3)
    }

    pub fn cost(&self) -> u32 {
        self.cost.unwrap_or(1)
    }
}
