//! The state machine. It holds no dice: it waits for an order, a choice or a roll.
//!
//! An [`Input`] goes through three stages, which `action.rs` lays out. It is checked whole, against
//! a [`State`] that cannot change, so a refused input changes nothing. It is then applied, which
//! cannot fail. Last, the game works through its agenda until it needs the next input. Whatever
//! happens on the way is a [`LogEntry`], and goes through `State::announce`.

mod action;
mod agenda;
mod combat;
mod input;
mod log_entry;
mod movement;
mod pending;
mod player;
mod record;
mod sequence;
mod special;
mod state;

pub use combat::{AdvanceOffer, Contact};
pub use input::{AttackOrder, Input, Purchase, Ruling};
pub use log_entry::{EliminationCause, LogEntry};
pub use pending::{Harm, Occasion, Pending};
pub use player::{Seen, View};
pub use record::{GameChanged, Line, Record, RecordError};
pub use special::{Done, GivenOrder, MAX_RUNS_OF_AN_INPUT, Run};
pub use state::State;
