//! Pure questions about a position. Nothing here changes one, or knows whose turn it is.
//!
//! Comments cite the rules by the letters and numbers of `docs/rules.md`.

mod arrival;
mod column;
mod displacement;
mod factors;
mod march;
mod modifier;
mod morale;
mod movement;
mod odds;
mod reach;
mod refusal;
mod retreat;
mod routed;
mod stacking;
mod supply;
mod support;
mod targets;
mod track;
pub mod victory;
mod zones;

pub use displacement::Displacement;
pub use factors::Factor;
pub use march::{Halt, March};
pub use modifier::{Cause, Effect, Modifier, signed};
pub use morale::MoraleCheck;
pub use odds::{Attack, CombatKind, Odds, Share};
pub use reach::{Destination, Reach, flood};
pub use refusal::Refusal;
pub use retreat::Retreat;
pub use targets::Part;

use crate::board::{Board, Chart, Position};

/// A position on a board, under the chart of one turn.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub board: &'a Board,
    pub chart: &'a Chart,
    pub position: &'a Position,
}

impl<'a> Situation<'a> {
    /// A position under the costs and rules of a turn, counted from 1.
    pub fn new(board: &'a Board, position: &'a Position, turn: u32) -> Self {
        Self {
            board,
            chart: board.chart(turn),
            position,
        }
    }
}
