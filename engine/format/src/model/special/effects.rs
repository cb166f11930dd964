//! What an event does (E3).

use crate::model::*;
use schemars::JsonSchema;
use serde::Deserialize;

/// One thing that an event does. It has exactly one of `set`, `clear`, `tally`, `score`, `suffer`
/// and `withdraw`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Effect {
    /// Gives the unit, or the hex, this state.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub set: Option<StateId>,
    /// Takes this state from the unit, or from the hex.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub clear: Option<StateId>,
    /// The hex whose state it is: a label, "to", or "target" for every attacked hex.
    pub hex: Option<AnyOf<MarkedHex>>,
    /// Changes this tally.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub tally: Option<TallyId>,
    /// Gives this side points that stay scored.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub score: Option<Whose>,
    /// What the tally is set to.
    pub to: Option<i32>,
    /// What is added to the tally or the score.
    pub add: Option<i32>,
    /// The tally is set to a roll of this die.
    pub roll: Option<Die>,
    /// Makes the addition once for each of this count.
    pub for_each: Option<Count>,
    /// The unit alone takes what this result does to a defender.
    #[schemars(extend("x-on-delete" = "holder"))]
    pub suffer: Option<ResultId>,
    /// The unit leaves play, and nobody scores it.
    #[serde(default)]
    pub withdraw: bool,
    /// A withdrawn unit is a reinforcement this many turns later.
    #[schemars(title = "Turns until it returns", range(min = 1, max = MAX_TURNS))]
    #[schemars(extend("x-when-absent" = "never"))]
    pub return_in: Option<u32>,
    /// Where it returns: a box, a zone, a hex or a list of them.
    pub enter: Option<AnyOf<Entrance>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum MarkedHex {
    Subject(SubjectHex),
    Named(Area),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SubjectHex {
    To,
    Target,
}

/// The keys of which an effect has exactly one, each with those that may go with it.
pub const EFFECT_VERBS: [(&str, &[&str]); 6] = [
    ("set", &["hex"]),
    ("clear", &["hex"]),
    ("tally", &["to", "add", "roll", "for_each"]),
    ("score", &["add", "for_each"]),
    ("suffer", &[]),
    ("withdraw", &["return_in", "enter"]),
];
