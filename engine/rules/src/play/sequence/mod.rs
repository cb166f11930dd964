//! The course of a game (part S): its start, its turns and phases, and the umpire who stands
//! outside them.

mod chits;
mod opening;
mod phases;
mod replacements;
mod set_up;
mod snapshot;
mod special_snapshot;
mod start;
mod tables;
mod umpire;
