//! The route along a track that brings a group to an entry box soonest on average.

use sandtable_rules::board::{Board, BoxIx};
use std::collections::{BTreeMap, VecDeque};

/// Means that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-12;

/// How a group marches.
#[derive(Clone, Copy, Debug)]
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

/// A way to an entry box, with how long it takes.
#[derive(Clone, Debug)]
pub struct Route {
    /// Its boxes, from the entry box back to the start.
    pub backward: Vec<BoxIx>,
    /// The mean number of further moves before the one that enters the map, for a group that
    /// stands at the start having gone 0, 1, 2… boxes in its present move.
    pub moves: Vec<f64>,
}

impl Route {
    /// The route of a group that stands in the entry box, and enters with its next whole move.
    fn at_entry(entry: BoxIx, speed: usize) -> Self {
        let mut moves = vec![1.0; speed + 1];
        moves[0] = 0.0;
        Self {
            backward: vec![entry],
            moves,
        }
    }

    /// The same route from one box farther back, where a try at leaving fails with the chance
    /// `delay`.
    fn extended(&self, from: BoxIx, delay: f64) -> Self {
        let afresh = delay / (1.0 - delay) + self.moves[1];
        let mut moves = Vec::with_capacity(self.moves.len());
        moves.push(afresh);
        // In the middle of a move, a delay costs the rest of it.
        for ahead in &self.moves[2..] {
            moves.push(delay * (1.0 + afresh) + (1.0 - delay) * ahead);
        }
        // At the end of a move, the group waits for the next.
        moves.push(1.0 + afresh);
        Self {
            backward: [&self.backward[..], &[from]].concat(),
            moves,
        }
    }

    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.moves
            .iter()
            .zip(&other.moves)
            .all(|(ours, theirs)| *ours <= theirs + ROUNDING)
    }
}

/// The best route to an entry box from each of the `starts` that has one, for a group that starts a
/// move there. The starts are in rising order.
///
/// A delay wastes what is left of a move, so the better of two ways on can depend on how much of
/// its move a group has used. A way is therefore dropped only where another is no worse in every
/// case.
pub(crate) fn routes_to(
    board: &Board,
    starts: &[BoxIx],
    entry: BoxIx,
    pace: Pace,
) -> BTreeMap<BoxIx, Route> {
    let speed = pace.speed.min(board.boxes().count());
    let at_entry = Route::at_entry(entry, speed);
    let mut kept = BTreeMap::from([(entry, vec![at_entry.clone()])]);
    let mut open = VecDeque::new();
    if speed > 0 {
        open.push_back((entry, at_entry));
    }
    while let Some((at, route)) = open.pop_front() {
        // No route passes a box twice, so none that runs on past the only start is of use.
        if starts == [at] {
            continue;
        }
        for &from in &board[at].links {
            let delay = pace.delay(board, from);
            if delay >= 1.0 || route.backward.contains(&from) {
                continue;
            }
            let longer = route.extended(from, delay);
            let rivals = kept.entry(from).or_default();
            if rivals.iter().any(|rival| rival.is_no_worse_than(&longer)) {
                continue;
            }
            rivals.retain(|rival| !longer.is_no_worse_than(rival));
            rivals.push(longer.clone());
            open.push_back((from, longer));
        }
    }
    kept.into_iter()
        .filter(|(start, _)| starts.binary_search(start).is_ok())
        .filter_map(|(start, routes)| Some((start, quickest(routes)?)))
        .collect()
}

/// The first of the routes that take the fewest moves from a standing start.
fn quickest(routes: Vec<Route>) -> Option<Route> {
    routes.into_iter().reduce(|best, next| {
        let is_quicker = next.moves[0] < best.moves[0] - ROUNDING;
        if is_quicker { next } else { best }
    })
}
