//! The game file, validator and rules engine of Sandtable.
//!
//! ```
//! use sandtable_engine::{GameFile, Options};
//!
//! let game = GameFile::parse("format = 1\ntitle = 'Blank'\nmap = { terrain = '-' }")?;
//! let findings = game.check(&Options::default())?;
//! assert!(findings.iter().any(|finding| finding.code == "no-scenario"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is documented here keeps working in every later release. The hidden modules are the
//! editor's own way in, and change with it.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($($text:tt)+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&format!($($text)+)).expect("the pattern is a constant"));
        &*PATTERN
    }};
}

mod api;

pub use api::{Error, Finding, GameFile, Options, Replay};
pub use check::Severity;
pub use file::ReadError;
pub use play::RecordError;

// From the ground up: each uses only those before it.
#[doc(hidden)]
pub mod hex;

#[doc(hidden)]
pub mod document;

#[doc(hidden)]
pub mod model;

#[doc(hidden)]
pub mod file;

#[doc(hidden)]
pub mod layers;

#[doc(hidden)]
pub mod wording;

#[doc(hidden)]
pub mod edit;

#[doc(hidden)]
pub mod board;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod play;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod playtest;

#[doc(hidden)]
pub mod check;

#[doc(hidden)]
pub mod scene;

#[doc(hidden)]
pub mod exchange;
