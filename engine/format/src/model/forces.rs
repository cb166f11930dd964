//! Sides, unit types, formations and units.

use super::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How deep formations may lie within one another.
pub const MAX_CHAIN_OF_COMMAND: usize = 100;

/// The most units that a game may have.
pub const MAX_UNITS: usize = 20_000;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Side {
    /// What the side is called.
    pub name: Option<String>,
    /// The colour of its counters.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The style of its counters.
    pub counter: Option<CounterStyle>,
    /// Where its routed units run to, and where any of its units may leave the map.
    #[serde(default)]
    pub home: OneOrMany<Area>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct UnitType {
    /// What the type is called.
    pub name: Option<String>,
    /// Combat units fight and take room; leaders and HQs do neither.
    #[serde(default)]
    pub role: Role,
    /// Which of the terrain chart's costs it pays.
    #[schemars(title = "Way of moving")]
    pub moves_as: Option<MoveClass>,
    /// Whether it has the mounted speed on a track.
    #[serde(default)]
    pub mounted: bool,
    /// The symbol on its counters. Without one, it is guessed from the id and role.
    pub look: Option<UnitLook>,
    /// A picture on its counters, in place of the symbol.
    pub picture: Option<PicturePath>,
    /// The layout of its counters, in place of the game's.
    pub layout: Option<CounterLayout>,
    /// Words by which special rules can pick its units out, such as "engineer".
    #[serde(default)]
    pub tags: OneOrMany<Tag>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[default]
    Combat,
    Leader,
    Hq,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Formation {
    /// What the formation is called.
    pub name: Option<String>,
    /// Its side. Only a formation with no parent needs one.
    pub side: Option<SideId>,
    /// The formation that it belongs to.
    pub parent: Option<FormationId>,
    /// The colour of the symbol on its counters, and on those of formations below it.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The style of its counters, and of those of formations below it.
    pub counter: Option<CounterStyle>,
}

/// A number on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Rating(#[schemars(range(min = 0, max = 9999))] pub f64);

/// One rating for all steps, or one for each.
pub type Factor = OneOrMany<Rating>;

impl Factor {
    /// The rating at a step, counted from 1. A short list's last rating holds for later steps.
    pub fn at(&self, step: u32) -> Option<f64> {
        self.get(step.saturating_sub(1) as usize)
            .or(self.last())
            .map(|rating| rating.0)
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Unit {
    /// What it is called.
    pub name: Option<String>,
    /// What its counter says, where the name is too long to read there.
    pub short_name: Option<String>,
    /// The formation that it belongs to, which gives it its side.
    #[schemars(required)]
    pub formation: Option<FormationId>,
    /// Its unit type.
    #[serde(rename = "type")]
    #[schemars(required)]
    pub unit_type: Option<UnitTypeId>,
    /// Strength in attack and defence: a number, or one for each step.
    #[serde(default)]
    pub combat: Factor,
    /// Strength in attack, where it differs from defence.
    #[serde(default)]
    pub attack: Factor,
    /// Strength in defence, where it differs from attack.
    #[serde(default)]
    #[schemars(title = "Defence")]
    pub defense: Factor,
    /// Movement points on the map.
    #[serde(default, rename = "move")]
    #[schemars(title = "Movement")]
    pub movement: Factor,
    /// A morale check passes at or under this.
    #[serde(default)]
    pub morale: Factor,
    /// Added to its morale checks, where the rules use a modifier on the counter.
    #[schemars(range(min = -99, max = 99))]
    pub morale_modifier: Option<i32>,
    /// Strength of its fire.
    #[serde(default)]
    pub fire: Factor,
    /// How many hexes its fire reaches.
    #[serde(default)]
    #[schemars(extend("x-counts" = ["hex", "hexes"]))]
    pub range: Factor,
    /// A leader's rating, which helps morale checks near him.
    #[schemars(range(min = -99, max = 99))]
    pub command: Option<i32>,
    /// Command points that a commander makes each turn for his own group.
    #[schemars(range(min = 0, max = 999))]
    pub points: Option<u32>,
    /// The size mark on its counter, in place of its formation's.
    pub size: Option<UnitSize>,
    /// The symbol on its counter, in place of its type's.
    pub look: Option<UnitLook>,
    /// A picture on its counter, in place of the symbol.
    pub picture: Option<PicturePath>,
    /// Words by which special rules can pick it out, such as "guard". It has its type's too.
    #[serde(default)]
    pub tags: OneOrMany<Tag>,
}

impl Unit {
    /// Each factor with its key in the file.
    pub fn factors(&self) -> [(&'static str, &Factor); 7] {
        [
            ("combat", &self.combat),
            ("attack", &self.attack),
            ("defense", &self.defense),
            ("move", &self.movement),
            ("morale", &self.morale),
            ("fire", &self.fire),
            ("range", &self.range),
        ]
    }

    /// How many steps it has: as many as its longest list of ratings.
    pub fn steps(&self) -> u32 {
        self.factors()
            .iter()
            .map(|(_, factor)| factor.len() as u32)
            .fold(1, u32::max)
    }

    /// The printed strength at a step, as victory conditions count it.
    pub fn strength(&self, step: u32) -> f64 {
        self.combat
            .at(step)
            .or(self.attack.at(step))
            .or(self.defense.at(step))
            .unwrap_or(0.0)
    }
}
