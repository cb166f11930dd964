//! Tests, and the filters and counts within them (F1 to F4).
//!
//! Every key must hold, and a list means any of its members. So an empty list never holds, and an
//! absent key always does.

use crate::model::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// How deep `not`, `any` and `all` may lie within one another.
pub const MAX_TEST_DEPTH: usize = 8;

/// One value, or a list of which any will do. When the last thing in it is deleted it is left
/// empty, since without its key a rule would apply to everything.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, extend("x-on-delete" = "empty"))]
pub struct AnyOf<T>(OneOrMany<T>);

impl<T> std::ops::Deref for AnyOf<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// One number, or those from `min` to `max`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Range {
    Exactly(i32),
    Within(Bounds),
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Bounds {
    /// The least. Without one there is no lower limit.
    pub min: Option<i32>,
    /// The most. Without one there is no upper limit.
    pub max: Option<i32>,
}

impl Range {
    /// The numbers in it.
    pub fn numbers(self) -> std::ops::RangeInclusive<i64> {
        match self {
            Self::Exactly(number) => number.into()..=number.into(),
            Self::Within(Bounds { min, max }) => {
                min.map_or(i64::MIN, i64::from)..=max.map_or(i64::MAX, i64::from)
            }
        }
    }
}

/// A side by its id, or by how it stands to the side of the rule.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Whose {
    Relative(Relation),
    Side(SideId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    Friend,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Good,
    Disrupted,
    Routed,
    Eliminated,
    Exited,
    Waiting,
}

/// Something that a unit has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Moved,
    Arrived,
    Attacked,
    Fired,
    Advanced,
    Retreated,
    Replaced,
}

impl Deed {
    pub const ALL: [Self; 7] = [
        Self::Moved,
        Self::Arrived,
        Self::Attacked,
        Self::Fired,
        Self::Advanced,
        Self::Retreated,
        Self::Replaced,
    ];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Moved => "moved",
            Self::Arrived => "arrived",
            Self::Attacked => "attacked",
            Self::Fired => "fired",
            Self::Advanced => "advanced",
            Self::Retreated => "retreated",
            Self::Replaced => "replaced",
        }
    }
}

/// What kind of step a unit takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum How {
    Move,
    Retreat,
    Advance,
    Arrive,
    Exit,
}

/// The two ways of fighting, each with a table of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CombatKind {
    Melee,
    Fire,
}

impl CombatKind {
    /// The rule that governs it.
    pub fn topic(self) -> Topic {
        match self {
            Self::Melee => Topic::COMBAT,
            Self::Fire => Topic::FIRE,
        }
    }
}

/// Which units are meant.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct UnitFilter {
    /// It is this unit, or is under this formation.
    pub is: Option<AnyOf<ForceId>>,
    /// It is of this side, or is a "friend" or an "enemy" of the rule's side.
    pub side: Option<AnyOf<Whose>>,
    /// It is of this type.
    #[serde(rename = "type")]
    pub unit_type: Option<AnyOf<UnitTypeId>>,
    /// It, or its type, has this tag.
    pub tag: Option<AnyOf<Tag>>,
    /// It has this state.
    pub state: Option<AnyOf<StateId>>,
    /// It is in this order, or is out of play in this way.
    pub status: Option<AnyOf<Status>>,
    /// Whether it has lost a step.
    pub reduced: Option<bool>,
    /// Whether it was in supply at the last trace.
    pub supplied: Option<bool>,
    /// It has done this in this turn.
    pub did: Option<AnyOf<Deed>>,
    /// It has done this in this phase.
    pub did_this_phase: Option<AnyOf<Deed>>,
    /// It stands on the map, in a hex that passes this filter.
    pub at: Option<Box<HexFilter>>,
    /// Whether it is a leader or HQ whose formation includes the rule's unit.
    pub commands_it: Option<bool>,
    /// It can trace this line now, as it would a line of supply.
    pub traces: Option<TracedLine>,
    /// It does not pass this filter.
    pub not: Option<Box<UnitFilter>>,
    /// It passes at least one of these filters.
    pub any: Option<Vec<UnitFilter>>,
    /// It passes every one of these filters.
    pub all: Option<Vec<UnitFilter>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct TracedLine {
    /// The hexes and zones at which the line may end.
    #[schemars(required)]
    pub to: Option<AnyOf<Area>>,
    /// The most hexes in the line. Without one there is no limit.
    #[schemars(title = "Longest line", range(max = 9999))]
    #[schemars(extend("x-when-absent" = "no limit"))]
    pub length: Option<u32>,
    /// The line may not enter an enemy zone of control, unless a friendly combat unit stands there.
    #[serde(default)]
    #[schemars(title = "Zones of control cut the line")]
    pub cut_by_zoc: bool,
}

/// Which hexes are meant.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct HexFilter {
    /// It has this terrain.
    pub terrain: Option<AnyOf<TerrainId>>,
    /// It is this hex, or is in this zone.
    #[serde(rename = "in")]
    pub areas: Option<AnyOf<Area>>,
    /// Its level is in this range.
    pub level: Option<AnyOf<Range>>,
    /// It has this state.
    pub state: Option<AnyOf<StateId>>,
    /// The last combat unit in it was of this side, or was a "friend" or an "enemy".
    pub held_by: Option<AnyOf<Whose>>,
    /// It is in the zone of control of a unit that passes this filter.
    pub zoc_of: Option<Box<UnitFilter>>,
    /// Enough units, the rule's own apart, are within so many hexes of it.
    pub near: Option<Box<Count>>,
    /// It does not pass this filter.
    pub not: Option<Box<HexFilter>>,
    /// It passes at least one of these filters.
    pub any: Option<Vec<HexFilter>>,
    /// It passes every one of these filters.
    pub all: Option<Vec<HexFilter>>,
}

/// Some units, added up. With neither `min` nor `max` it asks for at least 1.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Count {
    /// The units that are counted. Only those in play are, unless this has a status.
    pub units: Option<UnitFilter>,
    /// What each of them counts for.
    #[serde(default)]
    #[schemars(title = "Counting", extend("default" = "unit"))]
    pub per: Measure,
    /// Only units within this many hexes count.
    #[schemars(title = "Within hexes", range(max = 9999))]
    pub within: Option<u32>,
    /// The least that they must come to.
    #[schemars(title = "At least")]
    pub min: Option<i32>,
    /// The most that they may come to.
    #[schemars(title = "At most")]
    pub max: Option<i32>,
}

impl Count {
    /// The totals that meet it.
    pub fn wanted(&self) -> Range {
        let min = match (self.min, self.max) {
            (None, None) => Some(1),
            _ => self.min,
        };
        Range::Within(Bounds { min, max: self.max })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    #[default]
    Unit,
    Step,
    Strength,
    Command,
}

/// When a special rule applies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Test {
    /// It is one of these turns, such as "3, 6-7".
    pub turns: Option<AnyOf<Turns>>,
    /// It is this phase.
    pub phase: Option<AnyOf<PhaseId>>,
    /// Each of these tallies is in its range.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "tally" }, "x-on-delete" = "keep"))]
    pub tally: IndexMap<TallyId, AnyOf<Range>>,
    /// The score of each of these sides is in its range.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }, "x-on-delete" = "keep"))]
    pub score: IndexMap<SideId, AnyOf<Range>>,
    /// The score of each of these sides, less the best other, is in its range.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }, "x-on-delete" = "keep"))]
    pub lead: IndexMap<SideId, AnyOf<Range>>,
    /// This count, or every count of a list, is met.
    #[serde(default)]
    pub count: OneOrMany<Count>,
    /// The unit in question passes this filter.
    pub unit: Option<UnitFilter>,
    /// The hex that is left passes this filter.
    pub from: Option<HexFilter>,
    /// The hex that is entered passes this filter.
    pub to: Option<HexFilter>,
    /// Some attacked hex passes this filter.
    pub target: Option<HexFilter>,
    /// The step is of this kind.
    pub how: Option<AnyOf<How>>,
    /// The step, or the strike, crosses this kind of hexside.
    pub across: Option<AnyOf<HexsideId>>,
    /// The step follows this kind of road.
    pub along: Option<AnyOf<RoadId>>,
    /// The distance from the unit to the nearest attacked hex, or to the hex of an order, is in this range.
    pub range: Option<AnyOf<Range>>,
    /// Some attacker, or supporter of the attack, passes this filter.
    pub attackers: Option<UnitFilter>,
    /// Some defender, or supporter of the defence, passes this filter.
    pub defenders: Option<UnitFilter>,
    /// Every attacker passes this filter.
    pub all_attackers: Option<UnitFilter>,
    /// Every defender passes this filter.
    pub all_defenders: Option<UnitFilter>,
    /// The combat is of this kind.
    pub kind: Option<AnyOf<CombatKind>>,
    /// The combat's cell, as it was read, had this code.
    pub result: Option<AnyOf<ResultId>>,
    /// This test does not hold.
    pub not: Option<Box<Test>>,
    /// At least one of these tests holds.
    pub any: Option<Vec<Test>>,
    /// Every one of these tests holds.
    pub all: Option<Vec<Test>>,
}
