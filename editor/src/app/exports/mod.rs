//! Giving out what is made from a game: print files, modules, errata sheets and rulebooks.

pub mod art;
pub mod errata_sheet;
