//! What can be known of a game before people play it: exact arrival odds, and what bots make of it.

pub mod arrivals;
pub mod asking;
pub mod batch;
pub mod bots;
mod chances;
mod entry_turns;
pub mod fair_setting;
pub mod jams;
mod march_plan;
pub mod observations;
mod route;
mod rule_use;
pub mod second_opinion;
mod spread_setup;
pub mod statistics;
pub mod totals;

pub use spread_setup::spread;
