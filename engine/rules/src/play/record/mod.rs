//! A game as text: the record of its inputs, the log of what happened and a summary of its state.

mod lines;
mod log_text;
mod pinning;
mod special_text;
mod summary;
mod syntax;

pub use lines::{Line, Record, RecordError};
pub use pinning::GameChanged;
