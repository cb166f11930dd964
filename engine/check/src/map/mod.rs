//! The checks of the chapter “The map” of `docs/checks.md`.

pub(crate) mod adjacency;
pub(crate) mod covered_hexes;
pub(crate) mod grid;
pub(crate) mod move_costs;
pub(crate) mod river_gaps;
pub(crate) mod road_gaps;
mod road_network;
pub(crate) mod unreachable_ground;
