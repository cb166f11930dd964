//! Players that need no person. Each is given its own side's view of the game and nothing more.

mod current_phase;
mod dice;
mod player;
mod random;
mod standard;
mod strong;

pub use dice::{Dice, chance};
pub use player::{Bot, Player};
pub use standard::{Atlas, pair_off};
