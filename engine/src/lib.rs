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
//! What is documented here keeps working in every later release. The crates that this one is
//! made of are the editor's own way in, and change with it.

mod api;

pub use api::{Error, Finding, GameFile, Options, Replay};
pub use sandtable_check::Severity;
pub use sandtable_format::file::ReadError;
pub use sandtable_rules::play::RecordError;
