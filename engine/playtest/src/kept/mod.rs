//! What is kept of a game's playtests from day to day: every branch, with its notes.

mod branches;
mod map_frame;
mod notes;
mod play_file;
mod renames;

pub use branches::{Branch, Branches, Step, StepIx};
pub use map_frame::MapFrame;
pub use notes::{Author, Note};
pub use play_file::{KeptPlay, KeptPlaytest};
pub use renames::Renames;
