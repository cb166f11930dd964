//! The score and the winner (S4).

use crate::board::{Board, Objective, Position, Presence, SideIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, Order, Per};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(SideIx),
    Draw,
}

/// What is scored is counted in hundredths, since a strength may have a fraction.
const WHOLE: i64 = 100;

impl Objective {
    fn is_open_to(&self, side: Option<SideIx>) -> bool {
        self.side.is_none() || self.side == side
    }

    fn counts_in(&self, hex: Option<Hex>) -> bool {
        self.hexes.is_empty() || hex.is_some_and(|hex| self.hexes.contains(&hex))
    }
}

/// M5: whether a unit that leaves the map in its own move exits, rather than being eliminated.
pub fn scores_exit(board: &Board, position: &Position, unit: UnitIx) -> bool {
    if position[unit].order == Order::Routed {
        return false;
    }
    board.objectives.iter().any(|objective| {
        objective.goal == Goal::Exits
            && objective.is_open_to(board[unit].side)
            && objective.counts_in(position[unit].last_hex)
    })
}

/// S4: what one condition gives one side, if the game ended now.
pub fn points(board: &Board, position: &Position, objective: &Objective, side: SideIx) -> i64 {
    if !objective.is_open_to(Some(side)) {
        return 0;
    }
    let hundredths = if objective.goal == Goal::Hexes {
        WHOLE * hexes_held(position, objective, side)
    } else {
        let worth = |unit| worth_of_unit(board, position, objective, side, unit);
        board.units().map(worth).sum()
    };
    hundredths * i64::from(objective.points) / WHOLE
}

/// S4: until a combat unit has been in a hex, it belongs to `held_by`.
fn hexes_held(position: &Position, objective: &Objective, side: SideIx) -> i64 {
    let is_held = |&&hex: &&Hex| position.holder(hex).or(objective.held_by) == Some(side);
    objective.hexes.iter().filter(is_held).count() as i64
}

/// S4: how many units, steps or points of strength one unit counts for, in hundredths.
fn worth_of_unit(
    board: &Board,
    position: &Position,
    objective: &Objective,
    side: SideIx,
    unit: UnitIx,
) -> i64 {
    let piece = &position[unit];
    let is_own = board[unit].side == Some(side);
    let is_scored = match objective.goal {
        Goal::Eliminated => !is_own && piece.presence == Presence::Eliminated,
        Goal::RoutedOrReduced => {
            let is_shaken = piece.order == Order::Routed || piece.step > 1;
            !is_own && is_shaken && piece.at.hex().is_some()
        }
        Goal::Exits => is_own && piece.presence == Presence::Exited,
        Goal::Hexes => false,
    };
    if !is_scored || !objective.counts_in(piece.last_hex) {
        return 0;
    }
    // An eliminated unit counts at full strength, and any other as it stands.
    let step = match objective.goal {
        Goal::Eliminated => 1,
        _ => piece.step,
    };
    let counter = board.counter(unit);
    match objective.per {
        Per::Unit => WHOLE,
        Per::Step => WHOLE * i64::from((counter.steps() + 1).saturating_sub(step)),
        Per::Strength => (WHOLE as f64 * counter.strength(step)).round() as i64,
    }
}

/// S4: a side's points from all the conditions, if the game ended now.
pub fn score(board: &Board, position: &Position, side: SideIx) -> i64 {
    board
        .objectives
        .iter()
        .map(|objective| points(board, position, objective, side))
        .sum()
}

/// S4: after the last turn the highest score wins, and a tie is a draw.
pub(crate) fn final_verdict(board: &Board, position: &Position) -> Verdict {
    highest_score(board, position, &board.sides().collect::<Vec<_>>())
}

/// S4: as a phase ends, a side that has reached a condition's `wins_at` wins at once. Should
/// several have, the score decides among them.
pub(crate) fn sudden_verdict(board: &Board, position: &Position) -> Option<Verdict> {
    let mut winners = Vec::new();
    for side in board.sides() {
        let is_reached = |objective: &Objective| {
            let wins_at = objective.wins_at.map(i64::from);
            wins_at.is_some_and(|goal| points(board, position, objective, side) >= goal)
        };
        if board.objectives.iter().any(is_reached) {
            winners.push(side);
        }
    }
    if winners.is_empty() {
        return None;
    }
    Some(highest_score(board, position, &winners))
}

fn highest_score(board: &Board, position: &Position, sides: &[SideIx]) -> Verdict {
    let score_of = |side| score(board, position, side);
    let best = sides.iter().map(|&side| score_of(side)).max();
    let has_best = |&side: &SideIx| Some(score_of(side)) == best;
    let leading: Vec<_> = sides.iter().copied().filter(has_best).collect();
    match leading[..] {
        [side] => Verdict::Won(side),
        _ => Verdict::Draw,
    }
}
