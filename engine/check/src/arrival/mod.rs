//! The checks of the chapter “Arrival and victory” of `docs/checks.md`.

pub(crate) mod bases;
pub(crate) mod best_scores;
pub(crate) mod entry_hexes;
pub(crate) mod free_set_up;
pub(crate) mod late_arrivals;
pub(crate) mod objectives;
pub(crate) mod reinforcements;
pub(crate) mod scenario_start;
pub(crate) mod won_at_start;
