//! What is kept of one game of a batch.

use sandtable_rules::board::{OutcomeIx, Presence, SideIx, UnitIx};
use sandtable_rules::play::State;
use sandtable_rules::rules::Verdict;

/// How one game came out.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Who won, or `None` if the game was given up.
    pub verdict: Option<Verdict>,
    /// The outcome that decided it, if one did.
    pub outcome: Option<OutcomeIx>,
    /// The final score of each side.
    pub scores: Vec<i64>,
    /// How many steps each side lost.
    pub steps_lost: Vec<u32>,
    /// The turn on which it ended.
    pub turns: u32,
    /// The turn from whose end the winner was ahead at the end of every turn. A game that nobody won has none.
    pub settled_on: Option<u32>,
    /// How many orders, choices and rolls it took.
    pub inputs: u64,
}

impl PlayedGame {
    /// Whether this side won it.
    pub fn is_won_by(&self, side: SideIx) -> bool {
        self.verdict == Some(Verdict::Won(side))
    }

    pub(super) fn of(start: &State, end: &State, inputs: u64, scores_by_turn: &[Vec<i64>]) -> Self {
        let board = start.board();
        let steps_lost_by = |side| {
            board
                .units()
                .filter(|&unit| board[unit].side == Some(side))
                .map(|unit| steps_lost(start, end, unit))
                .sum()
        };
        Self {
            verdict: end.verdict(),
            outcome: end.ending().and_then(|ending| ending.outcome),
            scores: scores(end),
            steps_lost: board.sides().map(steps_lost_by).collect(),
            turns: end.turn(),
            settled_on: settled_on(end, scores_by_turn),
            inputs,
        }
    }

    /// A side's score less that of the best of the others.
    pub fn lead(&self, side: SideIx) -> i64 {
        let others = self
            .scores
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != side.index());
        self.scores[side.index()] - others.map(|(_, &score)| score).max().unwrap_or(0)
    }
}

fn settled_on(end: &State, scores_by_turn: &[Vec<i64>]) -> Option<u32> {
    let Verdict::Won(winner) = end.verdict()? else {
        return None;
    };
    let is_open = |scores: &Vec<i64>| {
        let own = scores[winner.index()];
        scores.iter().filter(|&&score| score >= own).count() > 1
    };
    let last_open = scores_by_turn
        .iter()
        .rposition(is_open)
        .map_or(0, |index| index as u32 + 1);
    Some((last_open + 1).clamp(end.board().first_turn().min(end.turn()), end.turn()))
}

pub(super) fn steps_lost(start: &State, end: &State, unit: UnitIx) -> u32 {
    step_of(end, unit).saturating_sub(step_of(start, unit))
}

/// A unit that is eliminated counts as on the step after its last.
fn step_of(state: &State, unit: UnitIx) -> u32 {
    let piece = &state.position()[unit];
    if piece.presence == Presence::Eliminated {
        state.board().counter(unit).steps() + 1
    } else {
        piece.step
    }
}

/// The score of each side.
pub(super) fn scores(state: &State) -> Vec<i64> {
    let board = state.board();
    board
        .sides()
        .map(|side| state.situation().score(side))
        .collect()
}
