//! What designers already have: errata sheets, tables of units, Tiled maps and scans.

mod likeness;
mod new_addenda;
pub mod sheet;
pub mod tiled;
pub mod tracing;
pub mod units;

pub use new_addenda::{NewAddenda, Standing};
