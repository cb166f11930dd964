//! The checks of the chapter “Addenda, variants and texts” of `docs/checks.md`.

pub(crate) mod addendum_texts;
pub(crate) mod conflicts;
pub(crate) mod coverage;
pub(crate) mod examples;
pub(crate) mod later_conflicts;
pub(crate) mod rulebook;
pub(crate) mod turn_conditions;
pub(crate) mod variants;
