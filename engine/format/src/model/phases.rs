//! The phases of a turn.

use super::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    /// For an activation, the formations that have a chit. With none listed, each that has units of its own.
    #[serde(default)]
    pub chits: Vec<FormationId>,
    /// For a free phase, what the players are to do by hand.
    #[schemars(title = "What the players do")]
    pub text: Option<String>,
}

impl Topic {
    pub const SEQUENCE: Self = Self::about(&["rules.sequence", "rules.phases"]);
    pub const ACTIVATION: Self =
        Self::about(&["rules.phases", "rules.sequence"]).in_phase(PhaseKind::Activate);
}

/// A phase by its id, or one written out in place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Step {
    Named(PhaseId),
    Written(WrittenStep),
}

impl Step {
    /// What is done in it, if that is known.
    pub fn kind(&self, rules: &Rules) -> Option<PhaseKind> {
        match self {
            Self::Named(id) => rules.phases.get(id)?.kind,
            Self::Written(step) => step.kind,
        }
    }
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
    /// For a free step, what the players are to do by hand.
    #[schemars(title = "What the players do")]
    pub text: Option<String>,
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
    Free,
}
