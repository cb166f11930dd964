//! What a refusal or an event comes under, so that it can cite the game's own rulebook.

use super::PhaseKind;

/// A subject of the rules. Each is a constant beside the type of its rule, as [`Topic::SUPPLY`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    /// The values that it is about, best first. `.` at the start stands for the scenario.
    pub values: &'static [&'static str],
    /// A section that governs this block of options, and nothing wider, comes before those.
    pub options: Option<&'static str>,
    /// So does one that governs a phase of this kind.
    pub phase: Option<PhaseKind>,
}

impl Topic {
    pub(super) const fn about(values: &'static [&'static str]) -> Self {
        Self {
            values,
            options: None,
            phase: None,
        }
    }

    pub(super) const fn with_options(self, block: &'static str) -> Self {
        Self {
            options: Some(block),
            ..self
        }
    }

    pub(super) const fn in_phase(self, kind: PhaseKind) -> Self {
        Self {
            phase: Some(kind),
            ..self
        }
    }
}
