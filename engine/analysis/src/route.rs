//! The route along a track that brings a group to an entry box soonest on average.

use sandtable_rules::board::{Board, BoxIx};
use std::collections::{BTreeMap, VecDeque};

/// Means that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-12;

/// How a group marches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pace {
    /// How many boxes it goes in one move.
    pub speed: usize,
    /// Whether it rolls for delay, which leaders alone never do.
    pub rolls_for_delay: bool,
}

impl Pace {
    /// The chance that one try at leaving a box fails.
    pub fn delay(self, board: &Board, index: BoxIx) -> f64 {
        if !self.rolls_for_delay {
            return 0.0;
        }
        match board[index].delay {
            Some((die, span)) if die.always_within(span) => 1.0,
            Some((die, span)) => die.chance(span),
            None => 0.0,
        }
    }
}

/// A box of a route, with how long the rest of it takes.
struct Leg {
    at: BoxIx,
    /// The place of the next leg among all legs. The entry box has none.
    next: Option<usize>,
    /// The mean number of further moves before the one that enters the map, for a group that
    /// stands here having gone 0, 1, 2… boxes in its present move.
    moves: Vec<f64>,
}

impl Leg {
    /// That of a group that stands in the entry box, and enters with its next whole move.
    fn at_entry(entry: BoxIx, speed: usize) -> Self {
        let mut moves = vec![1.0; speed + 1];
        moves[0] = 0.0;
        Self {
            at: entry,
            next: None,
            moves,
        }
    }

    /// The moves from one box farther back, where a try at leaving fails with the chance `delay`.
    fn moves_from_behind(&self, delay: f64) -> Vec<f64> {
        let afresh = delay / (1.0 - delay) + self.moves[1];
        let mut moves = Vec::with_capacity(self.moves.len());
        moves.push(afresh);
        // In the middle of a move, a delay costs the rest of it.
        for ahead in &self.moves[2..] {
            moves.push(delay * (1.0 + afresh) + (1.0 - delay) * ahead);
        }
        // At the end of a move, the group waits for the next.
        moves.push(1.0 + afresh);
        moves
    }

    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.moves
            .iter()
            .zip(&other.moves)
            .all(|(ours, theirs)| *ours <= theirs + ROUNDING)
    }
}

/// The best route to one entry box from each box that has one, for a group that starts a move there.
pub(crate) struct RoutesToEntry {
    legs: Vec<Leg>,
    /// The places of the legs that are worth taking from each box.
    kept: BTreeMap<BoxIx, Vec<usize>>,
}

impl RoutesToEntry {
    /// A delay wastes what is left of a move, so the better of two ways on can depend on how much of
    /// its move a group has used. A way is therefore dropped only where another is no worse in every
    /// case. That drops every way that passes a box twice.
    pub fn new(board: &Board, entry: BoxIx, pace: Pace) -> Self {
        let speed = pace.speed.min(board.boxes().count());
        let mut legs = vec![Leg::at_entry(entry, speed)];
        let mut kept = BTreeMap::from([(entry, vec![0])]);
        let mut open = VecDeque::new();
        if speed > 0 {
            open.push_back(0);
        }
        while let Some(next) = open.pop_front() {
            for &from in &board[legs[next].at].links {
                let delay = pace.delay(board, from);
                if delay >= 1.0 {
                    continue;
                }
                let leg = Leg {
                    at: from,
                    next: Some(next),
                    moves: legs[next].moves_from_behind(delay),
                };
                let rivals = kept.entry(from).or_default();
                if rivals.iter().any(|&it| legs[it].is_no_worse_than(&leg)) {
                    continue;
                }
                rivals.retain(|&it| !leg.is_no_worse_than(&legs[it]));
                rivals.push(legs.len());
                open.push_back(legs.len());
                legs.push(leg);
            }
        }
        Self { legs, kept }
    }

    /// The first of the ways that take the fewest moves from a standing start.
    fn first_leg(&self, start: BoxIx) -> Option<&Leg> {
        let legs = self.kept.get(&start)?.iter().map(|&it| &self.legs[it]);
        legs.reduce(|best, next| {
            let is_quicker = next.moves[0] < best.moves[0] - ROUNDING;
            if is_quicker { next } else { best }
        })
    }

    /// The mean number of moves before the one that enters the map.
    pub fn moves_from(&self, start: BoxIx) -> Option<f64> {
        Some(self.first_leg(start)?.moves[0])
    }

    /// The boxes from a start to the entry box, both included.
    pub fn boxes_from(&self, start: BoxIx) -> impl Iterator<Item = BoxIx> {
        let next = |leg: &&Leg| Some(&self.legs[leg.next?]);
        std::iter::successors(self.first_leg(start), next).map(|leg| leg.at)
    }
}
