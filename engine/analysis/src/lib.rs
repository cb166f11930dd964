//! What can be known of a game before people play it: exact arrival odds, and what bots make of it.

pub mod arrivals;
pub mod asking;
pub mod batch;
pub mod bots;
pub mod jams;
mod route;
mod spreading;
pub mod statistics;
pub mod tally;

pub use spreading::spread;
