//! Combat and fire, from the order to the advance, with the morale checks and routs that follow
//! (parts C and R).

mod advance;
mod attack;
mod morale;
mod results;
mod retreats;

pub(super) use results::{Combat, ResultPart};
