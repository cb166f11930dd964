//! How a scenario takes up a game that is under way: the moment, and what has happened before it.

use super::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// The moment at which play begins, and what has been done earlier in that turn.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct FirstMoment {
    /// The turn on which play begins.
    #[schemars(range(min = 1, max = MAX_TURNS), extend("default" = 1))]
    pub turn: Option<u32>,
    /// The phase in which play begins. Without one, the first.
    pub phase: Option<PhaseId>,
    /// For a phase that the sequence has several times, which of them is meant.
    #[schemars(range(min = 1, max = 999), extend("default" = 1))]
    pub occurrence: Option<u32>,
    /// In an activation, the formation whose chit has been drawn and is being played.
    pub chit: Option<FormationId>,
    /// The step of its activation that the formation has come to.
    #[schemars(range(min = 1, max = 999), extend("default" = 1))]
    pub step: Option<u32>,
    /// In an activation, the chits that are still in the cup. Without this list, all the others are.
    #[schemars(title = "Chits in the cup")]
    pub cup: Option<Vec<FormationId>>,
    /// Units and formations that have moved earlier in the turn.
    #[serde(default)]
    pub moved: Vec<ForceId>,
    /// Units and formations that have fired earlier in the turn.
    #[serde(default)]
    pub fired: Vec<ForceId>,
    /// Units and formations that have arrived in a box earlier in the turn, and go no farther in it.
    #[serde(default)]
    pub arrived: Vec<ForceId>,
    /// Units and formations that cannot buy an extra box in the turn, having bought one, turned or been delayed.
    #[serde(default)]
    pub no_extra_box: Vec<ForceId>,
    /// How many of his own command points each commander has spent earlier in the turn.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "unit" }))]
    pub points_spent: IndexMap<UnitId, PointsSpent>,
    /// What else units have done earlier in the turn, for the special rules that ask.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "unit" }))]
    pub did: IndexMap<UnitId, Vec<Deed>>,
    /// The tallies that do not stand at their own start.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "tally" }))]
    pub tallies: IndexMap<TallyId, i32>,
    /// The points that events, or an umpire, have given each side.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    pub scored: IndexMap<SideId, i32>,
    /// The events that happen only once, and have.
    #[serde(default)]
    pub spent_events: Vec<EventId>,
    /// The turn conditions whose test held when it was last made.
    #[serde(default)]
    pub conditions_met: Vec<ConditionId>,
    /// Units that were out of supply at the last trace. The first phase's events see them so.
    #[serde(default)]
    pub unsupplied: Vec<ForceId>,
    /// Whether the events and tests with which the first phase begins are over already.
    #[serde(default)]
    pub after_events: bool,
}

/// Command points of a commander's own.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct PointsSpent(#[schemars(range(max = 9999))] pub u32);

/// A force that starts hidden, with a decoy that need not be with it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct HiddenForce {
    /// Its units and formations. The real marker stands where they are set up.
    #[serde(default)]
    pub units: Vec<ForceId>,
    /// The number on its two markers. Without one, it takes its side's first spare pair.
    #[schemars(range(min = 1, max = 9999))]
    pub number: Option<u32>,
    /// Where the decoy stands. Without this, it starts with the real marker.
    pub decoy: Option<Decoy>,
    /// Whether the decoy has been found out and removed.
    #[serde(default)]
    #[schemars(title = "The decoy is gone")]
    pub no_decoy: bool,
}

/// A decoy that has gone its own way.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Decoy {
    /// The hex or box.
    #[schemars(required, extend("x-on-delete" = "holder"))]
    pub at: Option<Spot>,
    /// On a track, the box that it has come from.
    pub came_from: Option<BoxId>,
    /// Whether it has turned around, and faces the box that it came from.
    #[serde(default)]
    pub turned: bool,
    /// Whether it has moved earlier in the first turn.
    #[serde(default)]
    pub moved: bool,
    /// Whether it has arrived in its box earlier in the first turn, and goes no farther in it.
    #[serde(default)]
    pub arrived: bool,
    /// Whether it cannot buy an extra box in the first turn, having bought one, turned or been delayed.
    #[serde(default)]
    pub no_extra_box: bool,
}

/// A unit that is gone before play begins. It scores as it would have in play.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct OutOfPlay {
    /// Whether it was eliminated, and so can be replaced, has left the map, or was withdrawn and may return.
    #[serde(default)]
    #[schemars(extend("default" = "eliminated"))]
    pub status: Departure,
    /// The last hex that it stood in, for victory conditions that count only some hexes.
    pub hex: Option<HexLabel>,
    /// The step that it was on; 1 is full strength.
    #[schemars(range(min = 1, max = 99), extend("default" = 1))]
    pub step: Option<u32>,
    /// The states of the special rules that it has kept.
    #[serde(default)]
    pub states: OneOrMany<StateId>,
}

/// How a unit went out of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Departure {
    #[default]
    Eliminated,
    Exited,
    Withdrawn,
}

impl Departure {
    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Eliminated => "eliminated",
            Self::Exited => "exited",
            Self::Withdrawn => "withdrawn",
        }
    }
}

impl Scenario {
    /// The turn on which play begins. It is never after the last.
    pub fn first_turn(&self) -> u32 {
        self.start.turn.unwrap_or(1).min(self.turns.unwrap_or(1))
    }

    /// How many turns are played.
    pub fn length(&self) -> u32 {
        self.turns.map_or(0, |last| last + 1 - self.first_turn())
    }

    /// Whether it names a phase to begin in, and so takes up a game that is under way.
    pub fn is_under_way(&self) -> bool {
        self.start.phase.is_some()
    }

    /// Whether any force starts hidden.
    pub fn hides_forces(&self) -> bool {
        !self.hidden.is_empty() || !self.hidden_forces.is_empty()
    }
}
