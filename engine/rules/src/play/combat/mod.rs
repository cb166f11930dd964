//! Combat and fire, from the order to the advance, with the morale checks and routs that follow
//! (parts C, K and R).

mod advance;
mod attack;
mod contacts;
mod defensive_support;
mod morale;
mod results;
mod retreats;

pub use advance::AdvanceOffer;
pub use contacts::Contact;
pub(super) use results::{Combat, Penalty, ResultPart};
