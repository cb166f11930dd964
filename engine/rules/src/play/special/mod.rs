//! What the designer's events do to a game in play (part E of `docs/special-rules.md`).

mod effects;
mod events;
mod orders;
mod reactions;
mod suffering;
mod withdrawal;

pub use effects::Done;
pub(super) use events::{EventTask, EventsUnderWay, Occurrence};
pub use events::{MAX_RUNS_OF_AN_INPUT, Run};
pub use orders::GivenOrder;
pub(super) use withdrawal::Comeback;
