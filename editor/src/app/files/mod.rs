//! Opening, saving and leaving a game, so that no work is lost on the way.

mod changed_game;
pub mod compare;
mod external_change;
mod kept_playtests;
pub mod leaving;
mod merge_conflict;
pub mod records;
pub mod recovery;
mod repair;
mod restore_save;
pub mod saving;
