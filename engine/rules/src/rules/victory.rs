//! The score and the winner (S4).

use crate::board::{Board, Objective, Place, Position, SideIx, Status, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Goal, Per};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(SideIx),
    Draw,
}

impl Objective {
    fn is_open_to(&self, side: Option<SideIx>) -> bool {
        self.side.is_none() || self.side == side
    }

    fn covers(&self, hex: Option<Hex>) -> bool {
        self.hexes.is_empty() || hex.is_some_and(|hex| self.hexes.contains(&hex))
    }
}

/// Whether a unit that leaves the map in its own move exits, rather than being eliminated (M5).
pub fn scores_exit(board: &Board, position: &Position, unit: UnitIx) -> bool {
    let scores = |objective: &Objective| {
        objective.goal == Goal::Exits
            && objective.is_open_to(board[unit].side)
            && objective.covers(position[unit].last_hex)
    };
    position[unit].status != Status::Routed && board.objectives.iter().any(scores)
}

/// What one condition gives one side, if the game ended now.
pub fn points(board: &Board, position: &Position, objective: &Objective, side: SideIx) -> i64 {
    if !objective.is_open_to(Some(side)) {
        return 0;
    }
    // Counted in hundredths, since a strength may have a fraction.
    let worth = |unit: UnitIx| {
        let piece = &position[unit];
        let counter = board.counter(unit);
        let is_own = board[unit].side == Some(side);
        let is_shaken =
            matches!(piece.at, Place::Hex(_)) && (piece.status == Status::Routed || piece.step > 1);
        let step = match objective.goal {
            Goal::Eliminated if !is_own && piece.status == Status::Eliminated => 1,
            Goal::RoutedOrReduced if !is_own && is_shaken => piece.step,
            Goal::Exits if is_own && piece.status == Status::Exited => piece.step,
            _ => return 0,
        };
        match objective.per {
            _ if !objective.covers(piece.last_hex) => 0,
            Per::Unit => 100,
            Per::Step => 100 * i64::from((counter.steps() + 1).saturating_sub(step)),
            Per::Strength => (100.0 * counter.strength(step)).round() as i64,
        }
    };
    let hundredths: i64 = match objective.goal {
        Goal::Hexes => {
            100 * objective
                .hexes
                .iter()
                .filter(|&&hex| position.holder(hex).or(objective.held_by) == Some(side))
                .count() as i64
        }
        _ => board.units().map(worth).sum(),
    };
    hundredths * i64::from(objective.points) / 100
}

pub fn score(board: &Board, position: &Position, side: SideIx) -> i64 {
    board
        .objectives
        .iter()
        .map(|objective| points(board, position, objective, side))
        .sum()
}

/// The winner after the last turn.
pub(crate) fn on_points(board: &Board, position: &Position) -> Verdict {
    best_of(board, position, board.sides().collect())
}

/// The winner as a phase ends, if a side has reached a condition's `wins_at`. Should several have,
/// the score decides among them.
pub(crate) fn at_once(board: &Board, position: &Position) -> Option<Verdict> {
    let has_reached = |side, objective: &Objective| {
        objective
            .wins_at
            .is_some_and(|goal| points(board, position, objective, side) >= goal.into())
    };
    let sides: Vec<_> = board
        .sides()
        .filter(|&side| {
            board
                .objectives
                .iter()
                .any(|objective| has_reached(side, objective))
        })
        .collect();
    (!sides.is_empty()).then(|| best_of(board, position, sides))
}

fn best_of(board: &Board, position: &Position, mut sides: Vec<SideIx>) -> Verdict {
    let best = sides.iter().map(|&side| score(board, position, side)).max();
    sides.retain(|&side| Some(score(board, position, side)) == best);
    if let [side] = sides[..] {
        Verdict::Won(side)
    } else {
        Verdict::Draw
    }
}
