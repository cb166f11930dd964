//! A game as data: its file's text, the typed reading of it, its addenda and every way to edit it.
//! It knows nothing of how the game is played, and touches no file.

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! pattern {
    ($($text:tt)+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&format!($($text)+)).expect("the pattern is a constant"));
        &*PATTERN
    }};
}

pub mod document;
pub mod edit;
pub mod file;
pub mod hex;
pub mod layers;
pub mod model;
pub mod wording;
