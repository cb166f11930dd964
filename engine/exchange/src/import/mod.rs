//! What designers already have: errata sheets, tables of units, Tiled maps and scans.

mod intake;
pub mod sheet;
pub mod tiled;
pub mod tracing;
pub mod units;

pub use intake::{Intake, Standing};
