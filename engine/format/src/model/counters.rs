//! How counters look: their symbols, size marks and the styles of sides and formations.

use super::{Color, PicturePath};
use schemars::JsonSchema;
use serde::Deserialize;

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
    pub color: Option<Color>,
    /// The colour of their names and numbers. Without one it is white or dark, whichever shows better.
    pub ink: Option<Color>,
    /// Where a stripe runs.
    pub stripe: Option<Stripe>,
    /// The colour of the stripe.
    pub stripe_color: Option<Color>,
    /// The size mark of combat units that have none of their own.
    pub size: Option<UnitSize>,
    /// A picture in place of the symbol, unless a unit or its type has one of its own.
    pub picture: Option<PicturePath>,
}
