//! The dialogs that have nothing to do with a file.

pub mod about;
pub mod ask_name;
pub mod command_palette;
pub mod go_to_hex;
pub mod new_game;
pub mod shortcuts;
mod system_cards;
