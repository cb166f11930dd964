//! Scenarios: set-up, reinforcements, command points, victory and turn conditions.

use super::*;
use crate::document::Path;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The last turn that a scenario may have.
pub const MAX_TURNS: u32 = 999;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Scenario {
    /// What the scenario is called.
    pub name: Option<String>,
    /// The scenario from which it takes all that it does not state, errata included.
    #[schemars(title = "Base scenario")]
    pub based_on: Option<ScenarioId>,
    /// What it does not take from that one, such as a unit's set-up.
    #[serde(default)]
    #[schemars(title = "Parts left out")]
    pub without: Vec<Path>,
    /// What both players read first, in Markdown.
    #[schemars(extend("format" = "template"))]
    pub briefing: Option<String>,
    /// What each side reads, in Markdown.
    #[serde(default)]
    #[schemars(extend(
        "propertyNames" = { "format": "side" },
        "additionalProperties" = { "type": "string", "format": "template" },
    ))]
    #[schemars(title = "Briefing of each side")]
    pub briefings: IndexMap<SideId, String>,
    /// What its turns are called, from turn 1, such as "11:00".
    #[serde(default)]
    #[schemars(title = "Names of turns")]
    pub turn_names: Vec<String>,
    /// Its last turn. For a scenario that starts on turn 1, that is how many turns it lasts.
    #[schemars(required, range(min = 1, max = MAX_TURNS))]
    #[schemars(extend("x-counts" = ["turn", "turns"]))]
    pub turns: Option<u32>,
    /// The turn and phase in which play begins, and what has been done earlier in that turn.
    #[serde(default)]
    pub start: FirstMoment,
    /// Each side's pool of command points.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    pub command_points: IndexMap<SideId, CommandPoints>,
    /// Each side's replacement steps.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    pub replacements: IndexMap<SideId, Replacements>,
    /// Units and formations that start hidden. Those that are set up in one place share a pair of markers.
    #[serde(default)]
    #[schemars(title = "Units that start hidden")]
    pub hidden: Vec<ForceId>,
    /// Forces that start hidden, each with its own number and decoy.
    #[serde(default)]
    pub hidden_forces: Vec<HiddenForce>,
    /// The hexes worth points that each side holds at the start, whatever their victory conditions say.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "side" }))]
    #[schemars(title = "Hexes held at the start")]
    pub held: IndexMap<SideId, OneOrMany<Area>>,
    /// Where each unit starts.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "unit" }))]
    #[schemars(title = "Set-up")]
    pub setup: IndexMap<UnitId, Setup>,
    /// Units that were eliminated, or left the map, before play begins.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "unit" }))]
    pub out_of_play: IndexMap<UnitId, OutOfPlay>,
    /// The states that hexes have at the start.
    #[serde(default)]
    #[schemars(extend("propertyNames" = { "format": "hex" }))]
    #[schemars(title = "States of hexes")]
    pub hex_states: IndexMap<HexLabel, OneOrMany<StateId>>,
    /// Who arrives later, when and where.
    #[serde(default)]
    pub reinforcements: Entries<ReinforcementId, Reinforcement>,
    /// What scores points.
    #[serde(default)]
    pub victory: Entries<VictoryId, Victory>,
    /// The ways in which it can end, such as levels of victory. The first that holds decides.
    #[serde(default)]
    pub outcomes: Entries<OutcomeId, Outcome>,
    /// Changes for some turns only, such as night or mud.
    #[serde(default)]
    pub conditions: Entries<ConditionId, Condition>,
    /// The scenario's own changes to the game.
    #[serde(default)]
    pub changes: Vec<WrittenChange>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct CommandPoints {
    /// Points in the pool as play begins.
    #[serde(default)]
    #[schemars(range(max = 9_999_999))]
    pub start: u32,
    /// Points added on each later turn.
    #[serde(default)]
    #[schemars(range(max = 9999))]
    pub per_turn: u32,
    /// The most that the pool grows to. Without one there is no limit.
    #[schemars(range(max = 9999))]
    pub max: Option<u32>,
}

impl Topic {
    pub const COMMAND_POINTS: Self = Self::about(&[".command_points", "tracks"]);
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Replacements {
    /// Steps in hand as play begins, in place of those that the first turn would give.
    #[schemars(range(max = 9_999_999))]
    pub start: Option<u32>,
    /// Steps that the side gets each turn.
    #[serde(default)]
    #[schemars(range(max = 9999))]
    pub per_turn: u32,
    /// The first turn on which it gets them.
    #[schemars(range(min = 1, max = MAX_TURNS), extend("default" = 1))]
    pub from_turn: Option<u32>,
    /// Whether steps that are not spent are kept for later turns.
    #[serde(default)]
    pub saved: bool,
}

impl Topic {
    pub const REPLACEMENTS: Self = Self::about(&[".replacements"]);
}

/// A hex or box, or a table that also gives step, status and facing.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Setup {
    At(Spot),
    Detailed(DetailedSetup),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct DetailedSetup {
    /// The hex or box.
    #[schemars(required, extend("x-on-delete" = "holder"))]
    at: Option<Spot>,
    /// The step that it starts on; 1 is full strength.
    #[schemars(range(min = 1, max = 99), extend("default" = 1))]
    step: Option<u32>,
    /// The state that it starts in.
    #[serde(default)]
    status: Order,
    /// On a track, the box that it has come from and cannot go straight back to.
    came_from: Option<BoxId>,
    /// Whether it has turned around, and faces the box that it came from.
    #[serde(default)]
    turned: bool,
    /// Units in one box with the same number came there as one group. Without one, each formation is a group.
    #[schemars(range(min = 1, max = 20_000))]
    group: Option<u32>,
    /// The states of the special rules that it starts with.
    #[serde(default)]
    states: OneOrMany<StateId>,
}

impl Setup {
    /// The hex or box.
    pub fn at(&self) -> Option<&Spot> {
        match self {
            Self::At(spot) => Some(spot),
            Self::Detailed(setup) => setup.at.as_ref(),
        }
    }

    /// The step that the unit starts on; 1 is full strength.
    pub fn step(&self) -> u32 {
        if let Self::Detailed(DetailedSetup {
            step: Some(step), ..
        }) = self
        {
            *step
        } else {
            1
        }
    }

    pub fn order(&self) -> Order {
        if let Self::Detailed(setup) = self {
            setup.status
        } else {
            Order::Good
        }
    }

    pub fn states(&self) -> &[StateId] {
        match self {
            Self::At(_) => &[],
            Self::Detailed(setup) => &setup.states,
        }
    }

    /// The box behind it on a track.
    pub fn came_from(&self) -> Option<&BoxId> {
        if let Self::Detailed(setup) = self {
            setup.came_from.as_ref()
        } else {
            None
        }
    }

    /// Whether it faces the box that it came from.
    pub fn has_turned(&self) -> bool {
        matches!(self, Self::Detailed(DetailedSetup { turned: true, .. }))
    }

    /// The number that it shares with the rest of its group in a box.
    pub fn group(&self) -> Option<u32> {
        if let Self::Detailed(setup) = self {
            setup.group
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    Good,
    Disrupted,
    Routed,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Good, Self::Disrupted, Self::Routed];

    /// As the file and the record write it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Disrupted => "disrupted",
            Self::Routed => "routed",
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Reinforcement {
    /// What the reinforcement is called.
    pub name: Option<String>,
    /// The first turn on which it can arrive. On turn 0, its owner sets it up before play begins.
    #[schemars(required, range(min = 0, max = MAX_TURNS))]
    pub turn: Option<u32>,
    /// Units, or formations for all units at or below them.
    #[schemars(required)]
    units: Option<OneOrMany<ForceId>>,
    /// Where they enter: a box, a zone, a hex or a list of hexes.
    #[schemars(required)]
    #[schemars(title = "Entrance")]
    enter: Option<OneOrMany<Entrance>>,
    /// Makes the units a pool, from which up to this many a turn are drawn at random.
    #[schemars(range(min = 1, max = 999))]
    pub draw: Option<u32>,
    /// How many of the first turn's draws have been made before play begins.
    #[serde(default)]
    #[schemars(title = "Drawn already in the first turn", range(max = 999))]
    pub drawn: u32,
    /// Whether the owner may hold them back.
    #[serde(default)]
    pub optional: bool,
    /// A roll that must succeed before they are due, tried once a turn.
    pub chance: Option<Chance>,
    /// They are due only once this has held as their phase began.
    pub when: Option<Test>,
}

impl Topic {
    pub const REINFORCEMENTS: Self = Self::about(&[".reinforcements"]);
}

impl Reinforcement {
    pub fn units(&self) -> &[ForceId] {
        self.units.as_deref().unwrap_or_default()
    }

    /// Where its units enter.
    pub fn enter(&self) -> &[Entrance] {
        self.enter.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Chance {
    /// The die to roll.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// The rolls that bring them on.
    #[schemars(required)]
    pub on: Option<Span>,
    /// Whether the first turn's roll has been made, and has failed, before play begins.
    #[serde(default)]
    #[schemars(title = "Rolled already in the first turn")]
    pub tried: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Victory {
    /// What the condition is called.
    pub name: Option<String>,
    /// What scores.
    #[serde(rename = "for")]
    #[schemars(required)]
    #[schemars(title = "Goal")]
    pub goal: Option<Goal>,
    /// Points for each.
    #[schemars(required, range(min = -9999, max = 9999))]
    #[schemars(extend("x-counts" = ["point", "points"]))]
    pub points: Option<i32>,
    /// The hexes to hold or to leave from; for losses, the only hexes in which they count.
    #[serde(default, rename = "where")]
    #[schemars(title = "Hexes")]
    pub areas: OneOrMany<Area>,
    /// The only side that scores it.
    pub side: Option<SideId>,
    /// The side that holds the hexes at the start.
    #[schemars(title = "First holder")]
    pub held_by: Option<SideId>,
    /// Whether the points are for each unit, each step or each point of strength.
    #[serde(default)]
    #[schemars(title = "Measure")]
    pub per: Per,
    /// A side wins at once when it has this many points from this condition as a phase ends.
    #[schemars(range(min = 1, max = 999_999))]
    #[schemars(title = "Winning score")]
    pub wins_at: Option<i32>,
}

impl Topic {
    pub const VICTORY: Self = Self::about(&[".victory"]);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Hexes,
    Eliminated,
    RoutedOrReduced,
    Exits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Per {
    #[default]
    Unit,
    Step,
    Strength,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Condition {
    /// What the condition is called.
    pub name: Option<String>,
    /// The turns on which it holds, such as "4-6" or "3, 6-7".
    pub turns: Option<Turns>,
    /// It holds only while this does. That is tested as each phase begins.
    pub when: Option<Test>,
    /// Its changes to terrain, hexsides, roads, tables, and rules other than the sequence, phases, states and tallies.
    #[serde(default)]
    pub changes: Vec<WrittenChange>,
}

impl Condition {
    /// Whether it holds on a turn or, if it has a test, may hold.
    pub fn allows_turn(&self, turn: u32) -> bool {
        match &self.turns {
            Some(turns) => turns.contains(turn),
            None => self.when.is_some(),
        }
    }
}

impl Scenario {
    /// What a turn is called, if it has a name.
    pub fn name_of_turn(&self, turn: u32) -> Option<&str> {
        let name = self.turn_names.get(turn.checked_sub(1)? as usize)?.trim();
        Some(name).filter(|name| !name.is_empty())
    }

    /// “3”, or “3 (13:00)”.
    pub fn turn_with_name(&self, turn: u32) -> String {
        match self.name_of_turn(turn) {
            Some(name) => format!("{turn} ({name})"),
            None => turn.to_string(),
        }
    }

    /// “Turn 3”, or “Turn 3 (13:00)”. Turn 0 is the free set-up.
    pub fn turn_in_words(&self, turn: u32) -> String {
        match turn {
            0 => "Free set-up".into(),
            _ => format!("Turn {}", self.turn_with_name(turn)),
        }
    }
}
