//! Reading and writing files, so that none is left half written and nobody's work is written over.

mod files;
mod guard;
mod recognising;

pub use files::{
    is_same_file, read_file, read_game, read_text, remove_leftovers, write_atomically,
};
pub use guard::{Guard, Output, keep_replaced_game};
pub use recognising::with_checksum;
