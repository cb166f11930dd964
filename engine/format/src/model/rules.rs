//! The numbers and switches of the rules. A field's doc comment is its help, and its `title` and
//! `x-` keys say how it is [`Shown`]. The order of the fields is their order in the form.

use super::*;
use crate::document::Path;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A page of the Rules workspace. It has a form for each block of [`Rules`] that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum RulePage {
    Movement,
    Elevation,
    Melee,
    AfterCombat,
    Fire,
    Morale,
    Supply,
    Arrivals,
}

impl RulePage {
    /// In the order of the table of contents.
    pub const ALL: [Self; 8] = [
        Self::Movement,
        Self::Elevation,
        Self::Melee,
        Self::AfterCombat,
        Self::Fire,
        Self::Morale,
        Self::Supply,
        Self::Arrivals,
    ];

    /// Its name in the table of contents.
    pub fn name(self) -> &'static str {
        match self {
            Self::Movement => "Moving and stacking",
            Self::Elevation => "Elevation",
            Self::Melee => "Melee",
            Self::AfterCombat => "Retreat and advance",
            Self::Fire => "Fire",
            Self::Morale => "Morale and rout",
            Self::Supply => "Supply",
            Self::Arrivals => "Arrival and hiding",
        }
    }

    /// The paths of its blocks, in the order of their fields.
    pub fn blocks(self) -> Vec<Path> {
        let mut blocks = Vec::new();
        if let Some(Shape::Record(fields)) = Shape::at(&paths::rules()) {
            for (key, field) in fields {
                if field.shown.page == Some(self) {
                    blocks.push(paths::rules().key(key));
                }
            }
        }
        blocks
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Rules {
    /// The markers that come in the box.
    #[serde(default)]
    pub markers: Vec<Marker>,
    /// The phases of a turn, in order. A phase may come more than once.
    #[serde(default)]
    #[schemars(title = "Sequence of play")]
    pub sequence: Vec<PhaseId>,
    /// The phases that the sequence can name.
    #[serde(default)]
    pub phases: Entries<PhaseId, Phase>,
    /// How many combat units a hex holds. Leaders and HQs take no room.
    #[schemars(extend("x-page" = RulePage::Movement))]
    #[schemars(extend("x-when-off" = "A hex holds any number of units."))]
    pub stacking: Option<Stacking>,
    /// A combat unit that is not routed controls the six hexes around it.
    #[serde(default)]
    #[schemars(title = "Zones of control")]
    #[schemars(extend("x-page" = RulePage::Movement))]
    pub zoc: ZonesOfControl,
    /// Costs to enter and to cross are in the terrain effects chart.
    #[serde(default)]
    #[schemars(extend("x-page" = RulePage::Movement))]
    pub movement: MovementOptions,
    /// What differences of level do to movement, combat and sight.
    #[schemars(extend("x-page" = RulePage::Elevation))]
    #[schemars(extend("x-when-off" = "The levels painted on the map make no difference."))]
    pub elevation: Option<Elevation>,
    /// The boxes beside the map by which reinforcements approach.
    #[serde(default)]
    #[schemars(title = "Approach tracks")]
    #[schemars(extend("x-page" = RulePage::Arrivals))]
    pub track: TrackOptions,
    /// Reinforcements whose units are drawn at random, a few each turn.
    #[serde(default)]
    #[schemars(title = "Reinforcement pools")]
    #[schemars(extend("x-page" = RulePage::Arrivals))]
    pub pools: PoolOptions,
    /// Units attack a hex next to them in a combat phase.
    #[schemars(extend("x-page" = RulePage::Melee), title = "Melee")]
    #[schemars(extend("x-when-off" = "No unit can attack."))]
    pub combat: Option<Combat>,
    /// How units retreat from melee.
    #[serde(default)]
    #[schemars(title = "Retreats", extend("x-page" = RulePage::AfterCombat))]
    pub retreat: RetreatOptions,
    /// Limits on the advance after combat, which is switched on under Melee.
    #[serde(default)]
    #[schemars(title = "Advances", extend("x-page" = RulePage::AfterCombat))]
    pub advance: AdvanceOptions,
    /// Units with a fire factor shoot at a hex within range and sight.
    #[schemars(extend("x-page" = RulePage::Fire))]
    #[schemars(extend("x-when-off" = "No unit can shoot."))]
    pub fire: Option<Fire>,
    /// A unit passes on a roll at or under its morale. Failing disrupts a good unit, and routs a disrupted one.
    #[schemars(extend("x-page" = RulePage::Morale), title = "Morale checks")]
    #[schemars(extend("x-when-off" = "No unit checks morale."))]
    pub morale: Option<Morale>,
    /// What being disrupted costs a unit.
    #[schemars(extend("x-page" = RulePage::Morale), title = "Disruption")]
    #[schemars(extend("x-when-off" = "Being disrupted costs a unit nothing."))]
    pub disrupted: Option<Disruption>,
    /// What happens to a unit that routs.
    #[schemars(extend("x-page" = RulePage::Morale))]
    #[schemars(extend("x-when-off" = "There is no rule for rout."))]
    pub rout: Option<Rout>,
    /// Lines of supply, and what a unit suffers without one.
    #[schemars(extend("x-page" = RulePage::Supply))]
    #[schemars(extend("x-when-off" = "Every unit is always in supply."))]
    pub supply: Option<Supply>,
    /// Forces that move as a pair of markers, of which one is a decoy.
    #[schemars(title = "Hidden movement")]
    #[schemars(extend("x-page" = RulePage::Arrivals))]
    #[schemars(extend("x-when-off" = "Both sides see every counter."))]
    pub hidden: Option<HiddenMovement>,
    /// What units and hexes can be under the special rules, such as Tired or Blown.
    #[serde(default)]
    pub states: Entries<StateId, StateMarker>,
    /// The numbers that the special rules keep, such as the weather.
    #[serde(default)]
    pub tallies: Entries<TallyId, Tally>,
    /// The special rules that change a number.
    #[serde(default)]
    pub modifiers: Entries<ModifierId, Modifier>,
    /// The special rules that forbid something.
    #[serde(default)]
    pub bans: Entries<BanId, Ban>,
    /// The special rules that make something happen.
    #[serde(default)]
    pub events: Entries<EventId, Event>,
}

impl Rules {
    /// Whether units of a type give support in melee.
    pub fn is_support(&self, unit_type: Option<&UnitTypeId>) -> bool {
        let support = self
            .combat
            .as_ref()
            .and_then(|melee| melee.support.as_ref());
        support
            .zip(unit_type)
            .is_some_and(|(rule, id)| rule.types.contains(id))
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Stacking {
    /// The most combat units, or points of strength, in one hex.
    #[schemars(required, range(min = 1, max = 20_000))]
    #[schemars(title = "Stacking limit")]
    #[schemars(extend("x-starts-as" = 2))]
    #[schemars(extend("x-alone" = "Stacking limit"))]
    pub limit: Option<u32>,
    /// Whether the limit binds at every step, or only when a phase ends.
    #[serde(default)]
    #[schemars(title = "When it is checked")]
    pub checked: StackingCheck,
    /// Whether the limit counts combat units or their printed strength.
    #[serde(default)]
    #[schemars(title = "What it counts")]
    pub by: StackingMeasure,
}

impl Topic {
    pub const STACKING: Self = Self::about(&["rules.stacking"]);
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
    #[schemars(title = "Units must stop")]
    pub stop: bool,
    /// A unit that starts in an enemy zone of control may not move.
    #[serde(default)]
    #[schemars(title = "Units are locked in")]
    pub lock: bool,
    /// A plain retreat may not enter an enemy zone of control.
    #[serde(default)]
    #[schemars(title = "Retreats are blocked")]
    pub blocks_retreat: bool,
    /// Extra movement points to enter an enemy zone of control.
    #[serde(default)]
    #[schemars(title = "Cost to enter", range(min = 0, max = 9999))]
    pub enter_cost: f64,
    /// Extra movement points to leave an enemy zone of control.
    #[serde(default)]
    #[schemars(title = "Cost to leave", range(min = 0, max = 9999))]
    pub leave_cost: f64,
}

impl Topic {
    pub const ZONES: Self = Self::about(&["rules.zoc"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct MovementOptions {
    /// A unit that has not moved may always enter one hex that is open to it, whatever the cost.
    #[serde(default)]
    #[schemars(title = "Minimum move of one hex")]
    pub minimum_move: bool,
}

impl Topic {
    pub const MOVEMENT: Self = Self::about(&["rules.movement", "terrain"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Elevation {
    /// Extra movement points for each level climbed, except along a road.
    #[serde(default)]
    #[schemars(title = "Cost to climb", range(min = 0, max = 9999))]
    pub up_cost: f64,
    /// Extra movement points for each level descended, except along a road.
    #[serde(default)]
    #[schemars(title = "Cost to descend", range(min = 0, max = 9999))]
    pub down_cost: f64,
    /// Columns that a melee is shifted when every attacker is lower than the defender.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    #[schemars(title = "Shift when attacking uphill")]
    pub uphill_shift: i32,
    /// Columns that a melee is shifted when every attacker is higher than the defender.
    #[serde(default)]
    #[schemars(range(min = -99, max = 99))]
    #[schemars(title = "Shift when attacking downhill")]
    pub downhill_shift: i32,
    /// Ground higher than both ends blocks a line of sight, and terrain lower than both does not.
    #[serde(default)]
    #[schemars(title = "High ground blocks sight")]
    pub blocks_sight: bool,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct TrackOptions {
    /// A group takes the room of one unit in a box.
    #[serde(default)]
    #[schemars(title = "A group counts as one unit")]
    pub group_counts_as_one: bool,
    /// A point from the side's pool can be spent only on a group with a commander in it.
    #[serde(default)]
    #[schemars(title = "Command points need a commander")]
    pub pool_needs_commander: bool,
}

impl Topic {
    pub const TRACKS: Self = Self::about(&["tracks", "rules.track"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct PoolOptions {
    /// A side that draws from a pool must make all of that turn's draws for which there is room.
    #[serde(default)]
    #[schemars(title = "Draw all or none")]
    pub all_or_none: bool,
}

impl Topic {
    pub const POOLS: Self = Self::about(&["rules.pools", ".reinforcements"]);
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Supply {
    /// For each side, the hexes and zones that it traces supply to. A side with none is always supplied.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    #[schemars(title = "Sources of supply")]
    pub sources: IndexMap<SideId, OneOrMany<Area>>,
    /// The most hexes in a line of supply. Without one there is no limit.
    #[schemars(title = "Longest line", range(max = 9999))]
    #[schemars(extend("x-when-absent" = "no limit", "x-counts" = ["hex", "hexes"]))]
    pub length: Option<u32>,
    /// A line may not enter an enemy zone of control, unless a friendly combat unit stands there.
    #[serde(default)]
    #[schemars(title = "Zones of control cut the line")]
    pub cut_by_zoc: bool,
    /// What a unit's factors are multiplied by while it is out of supply.
    #[serde(default)]
    #[schemars(title = "Factors out of supply")]
    pub times: Multipliers,
}

impl Topic {
    pub const SUPPLY: Self = Self::about(&["rules.supply"]);
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HiddenMovement {
    /// The sides that may hide forces. With none listed, all may.
    #[serde(default)]
    #[schemars(title = "Sides that may hide")]
    pub sides: Vec<SideId>,
    /// How many forces each side may have hidden at one time.
    #[schemars(range(min = 1, max = 20), extend("default" = 3))]
    #[schemars(title = "Hidden forces for each side")]
    forces: Option<u32>,
    /// Command points to hide a force other than as it is set up or arrives.
    #[schemars(range(max = 99), extend("default" = 1))]
    #[schemars(title = "Cost to hide later")]
    cost: Option<u32>,
}

impl Topic {
    pub const HIDDEN: Self = Self::about(&["rules.hidden"]);
}

impl HiddenMovement {
    pub fn forces(&self) -> u32 {
        self.forces.unwrap_or(3)
    }

    pub fn cost(&self) -> u32 {
        self.cost.unwrap_or(1)
    }
}
