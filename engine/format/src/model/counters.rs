//! How counters look: their symbols, size marks and the styles of sides and formations.

use super::{Color, Game, PicturePath, Scenario, ScenarioId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum UnitLook {
    Spears,
    Swords,
    Pikes,
    Archers,
    Slingers,
    HorseArchers,
    Knights,
    Chariots,
    Elephants,
    Catapults,
    Galleys,
    Infantry,
    Skirmishers,
    Cavalry,
    HeavyCavalry,
    Artillery,
    HorseArtillery,
    Engineers,
    Supply,
    Fort,
    Ships,
    MachineGuns,
    Motorized,
    Mechanized,
    Armor,
    Recon,
    SelfPropelled,
    AntiTank,
    AntiAir,
    Rockets,
    Airborne,
    Mountain,
    Marines,
    Aircraft,
    Helicopters,
    Leader,
    Hq,
}

/// The mark over a symbol that tells how large the unit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum UnitSize {
    None,
    Squad,
    Section,
    Platoon,
    Company,
    Battalion,
    Regiment,
    Brigade,
    Division,
    Corps,
    Army,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stripe {
    None,
    Top,
    Middle,
    Bottom,
    Left,
    Border,
}

/// What a side or a formation gives the counters below it. What it leaves out comes from above it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct CounterStyle {
    /// The colour of the counters, in place of their side's.
    #[schemars(title = "Colour")]
    pub color: Option<Color>,
    /// The colour of their names and numbers. Without one it is white or dark, whichever shows better.
    pub ink: Option<Color>,
    /// Where a stripe runs.
    pub stripe: Option<Stripe>,
    /// The colour of the stripe.
    #[schemars(title = "Stripe colour")]
    pub stripe_color: Option<Color>,
    /// The size mark of combat units that have none of their own.
    pub size: Option<UnitSize>,
    /// A picture in place of the symbol, unless a unit or its type has one of its own.
    pub picture: Option<PicturePath>,
}

/// What takes up the middle of a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CounterLayout {
    #[default]
    Symbol,
    Silhouette,
    FullArt,
}

/// What a corner or the back of a counter can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CounterFact {
    #[default]
    Nothing,
    Factors,
    Strength,
    Morale,
    Movement,
    Fire,
    Range,
    SetUpHex,
    TurnOfArrival,
    HexOrTurn,
    Formation,
}

impl CounterFact {
    pub const ALL: [Self; 11] = [
        Self::Nothing,
        Self::SetUpHex,
        Self::TurnOfArrival,
        Self::HexOrTurn,
        Self::Formation,
        Self::Factors,
        Self::Strength,
        Self::Morale,
        Self::Movement,
        Self::Fire,
        Self::Range,
    ];

    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Factors => "factors",
            Self::Strength => "strength",
            Self::Morale => "morale",
            Self::Movement => "movement",
            Self::Fire => "fire",
            Self::Range => "range",
            Self::SetUpHex => "set-up-hex",
            Self::TurnOfArrival => "turn-of-arrival",
            Self::HexOrTurn => "hex-or-turn",
            Self::Formation => "formation",
        }
    }
}

/// What is printed where on every unit's counter.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct CounterDesign {
    /// A small symbol or picture, a large silhouette, or a picture that covers the counter.
    #[serde(default)]
    pub layout: CounterLayout,
    /// What that corner shows. A factor that has a corner leaves its usual place.
    #[serde(default)]
    pub top_left: CounterFact,
    /// What that corner shows. A factor that has a corner leaves its usual place.
    #[serde(default)]
    pub top_right: CounterFact,
    /// What that corner shows. A factor that has a corner leaves its usual place.
    #[serde(default)]
    pub bottom_left: CounterFact,
    /// What that corner shows. A factor that has a corner leaves its usual place.
    #[serde(default)]
    pub bottom_right: CounterFact,
    /// What a back shows, unless it is the unit's next step.
    #[serde(default)]
    pub back: CounterFact,
    /// The scenario whose set-up hexes and turns of arrival are printed. Without one, the first.
    #[schemars(title = "Hexes and turns are of")]
    pub scenario: Option<ScenarioId>,
}

impl CounterDesign {
    /// Along the top, and then along the foot.
    pub fn corners(&self) -> [CounterFact; 4] {
        [
            self.top_left,
            self.top_right,
            self.bottom_left,
            self.bottom_right,
        ]
    }
}

impl Game {
    /// The scenario whose set-up hexes and turns of arrival the counters show.
    pub fn scenario_on_counters(&self) -> Option<(&ScenarioId, &Scenario)> {
        let chosen = self.counters.scenario.as_ref();
        let chosen = chosen.and_then(|id| self.scenarios.get_key_value(id));
        chosen.or(self.scenarios.first())
    }
}
