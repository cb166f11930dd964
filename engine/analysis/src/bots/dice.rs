//! The seeded dice of bot games.

use rand::Rng;
use rand::seq::IndexedRandom;
use sandtable_rules::play::{Input, Pending, State};

/// A named algorithm, so that a seed gives the same game in every release.
pub type Dice = rand_pcg::Pcg32;

/// The roll or the draw that a game is waiting for, if it is.
pub fn chance(state: &State, dice: &mut Dice) -> Option<Input> {
    let pending = state.pending()?;
    if matches!(pending, Pending::Draw(_) | Pending::DrawChit) {
        return state.candidates().choose(dice).cloned();
    }
    let die = pending.die()?;
    let mut total = 0;
    for _ in 0..die.count {
        total += dice.random_range(die.faces.low..=die.faces.high);
    }
    Some(Input::Roll(total))
}
