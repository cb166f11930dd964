//! The checks of the chapter “Tracks” of `docs/checks.md`.

pub(crate) mod box_overlaps;
pub(crate) mod boxes;
pub(crate) mod routes;
