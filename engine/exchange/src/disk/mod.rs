//! Reading and writing files, so that none is left half written and nobody's work is written over.

mod file_kind;
mod files;
mod guard;

pub use file_kind::{is_bot_heading, is_record, with_checksum};
pub use files::{
    is_same_file, read_bytes, read_file, read_game, read_text, remove_leftovers, write_atomically,
};
pub use guard::{Guard, Output, keep_replaced_game};
