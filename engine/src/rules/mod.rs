//! Pure questions about a position. Nothing here changes one, or knows whose turn it is.
//!
//! Comments cite the rules by the letters and numbers of `docs/rules.md`.

mod movement;
mod reach;
mod refusal;
mod stacking;
mod track;
pub mod victory;

pub use movement::{Halt, March};
pub use reach::{Destination, Reach, flood};
pub use refusal::Refusal;

use crate::board::{Board, Chart, Position};

/// A position on a board, under the chart of one turn.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub board: &'a Board,
    pub chart: &'a Chart,
    pub position: &'a Position,
}

impl<'a> Situation<'a> {
    pub fn new(board: &'a Board, position: &'a Position, turn: u32) -> Self {
        Self { board, chart: board.chart(turn), position }
    }
}
