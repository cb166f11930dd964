//! Pure questions about a position. Nothing here changes one.
//!
//! Comments cite the rules by the letters and numbers of `docs/rules.md`.

mod adjustment;
mod arrival;
mod column;
mod displacement;
mod factors;
mod march;
mod morale;
mod movement;
mod odds;
mod reach;
mod reading;
mod refusal;
mod retreat;
mod routed;
mod special;
mod stacking;
mod step_cost;
mod supply;
mod support;
mod targets;
mod track;
mod victory;
mod zones;

pub use adjustment::{Adjustment, Change, signed};
pub use displacement::Displacement;
pub use factors::Factor;
pub use march::{Halt, March};
pub use morale::MoraleCheck;
pub use odds::{Attack, Odds, Share};
pub use reach::{Destination, Reach, flood};
pub use reading::ReadAs;
pub use refusal::{OrderFault, Refusal};
pub use retreat::Retreat;
pub use sandtable_format::model::CombatKind;
pub use special::Subject;
pub use step_cost::Toll;
pub use supply::SupplyTree;
pub use targets::Part;
pub use victory::{Ending, Verdict};

use crate::board::{Board, Chart, PhaseSpec, Position};

/// A position on a board, under the chart of one turn.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub board: &'a Board,
    pub chart: &'a Chart,
    pub position: &'a Position,
    /// The turn and the phase, as special rules see them. The set-up is turn 0, and no phase.
    pub turn: u32,
    pub phase: Option<&'a PhaseSpec>,
}

impl<'a> Situation<'a> {
    /// A position under the costs and rules of a turn, counted from 1.
    pub fn new(board: &'a Board, position: &'a Position, turn: u32) -> Self {
        Self {
            board,
            chart: board.chart(turn),
            position,
            turn,
            phase: None,
        }
    }
}
