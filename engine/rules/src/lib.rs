//! How a game is played. `board` compiles a scenario, `rules` answers questions about a position,
//! and `play` takes a game from one input to the next. Dice are inputs, so nothing here is random.

pub mod board;
pub mod play;
pub mod rules;
