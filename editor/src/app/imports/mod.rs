//! Bringing maps, units, errata and pictures into a game.

mod controls;
pub mod import_sheet;
pub mod pictures;
mod sheet_preview;
mod tiled_layers;
pub mod tiled_map;
mod units;
