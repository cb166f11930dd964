//! Giving out what is made from a game: print files, modules, errata sheets, rulebooks and tables.

pub mod art;
pub mod bot_games;
mod controls;
mod errata_sheet;
pub mod unit_table;
