//! Import and export.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($($text:tt)+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&format!($($text)+)).expect("the pattern is a constant"));
        &*PATTERN
    }};
}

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
