//! The checks of the chapter “Rules and tables” of `docs/checks.md`.

pub(crate) mod idle_options;
pub(crate) mod missing_rules;
pub(crate) mod phases;
pub(crate) mod sequence;
pub(crate) mod tables;
pub(crate) mod unreachable_rows;
