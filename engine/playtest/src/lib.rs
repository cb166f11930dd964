//! What is kept of a game's playtests from day to day: every branch, with its notes.

mod branches;
mod kept;
mod map_frame;
mod notes;
mod renames;

pub use branches::{Branch, Branches, Step, StepIx};
pub use kept::{KeptPlay, KeptPlaytest};
pub use map_frame::MapFrame;
pub use notes::{Author, Note};
pub use renames::Renames;
