//! A playtest, with no window: its branches, whose turn it is, what each side may see, and what a
//! click on the map means. It touches no file and no clock, and its dice come from a seed.

mod aiming;
mod clicks;
mod forced_inputs;
mod kept;
mod own_notes;
mod players;
mod playtest;
mod records;
mod seats;
mod secrets;
mod selection;
mod special_orders;
mod timeline;
mod trial;

pub use aiming::Aim;
pub use clicks::Click;
pub use forced_inputs::Dice;
pub use kept::{
    Author, Branch, Branches, KeptPlay, KeptPlaytest, MapFrame, Note, Renames, Step, StepIx,
};
pub use players::{
    About, Answer, Correspondence, GameId, GameResult, Halt, Losses, NewGame, Pin, PlayerGame,
    Report, SavedGame, Scoresheet, Seat, TurnFile, Venue,
};
pub use playtest::{Mode, Playtest, Setup};
pub use seats::{BotAnswer, BotQuestion};
pub use secrets::{Misfit, Occupant};
pub use selection::Hand;
pub use special_orders::OrderOnOffer;
pub use timeline::{LogLine, Moment, Timeline};
pub use trial::{Case, HexPart, Trial, TrialResult};
