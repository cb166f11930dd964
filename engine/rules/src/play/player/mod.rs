//! What a player or a bot asks of a game: what he sees, what he could do, and what he means.
//! Nothing here is a rule.

mod choices;
mod click_intent;
mod view;

pub use view::{Seen, View};
