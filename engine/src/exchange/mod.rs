//! Import and export.

pub mod export;
mod flow;
mod intake;
mod progress;
pub mod publish;
pub mod render;
pub mod sheet;
pub mod tiled;
pub mod tracing;
pub mod units;

pub use intake::{Intake, Standing};
