//! What playtesters do with a pack: their games, the files that they trade, and their reports.

mod by_file;
mod envelope;
mod player_game;
mod report;
mod turn_file;

pub use by_file::{Correspondence, Halt, Losses};
pub use player_game::{GameId, NewGame, PlayerGame, SavedGame, Scoresheet};
pub use report::{About, Answer, GameResult, Pin, Report, Seat, Venue};
pub use turn_file::TurnFile;
