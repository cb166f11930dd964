//! The Sandtable editor and command line.
//!
//! This is a library only so that tests can drive it; it is no interface for other programs.
//! Those use `sandtable-engine`.

#[doc(hidden)]
pub mod app;
mod canvas;
#[doc(hidden)]
pub mod cli;
mod icons;
mod jobs;
mod menus;
mod platform;
mod safekeeping;
mod state;
mod theme;
mod tools;
mod widgets;
mod words;
mod workspaces;
