//! The route along a track that brings a group to an entry box soonest on average.

use sandtable_rules::board::{Board, BoxIx};
use std::collections::{BTreeMap, VecDeque};

/// How a group marches.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Boxes in one move.
    pub speed: usize,
    /// Leaders alone never roll for delay.
    pub rolls: bool,
}

impl Pace {
    /// The chance that one try at leaving a box fails.
    pub fn delay(self, board: &Board, index: BoxIx) -> f64 {
        match board[index].delay.filter(|_| self.rolls) {
            Some((die, span)) if die.always_within(span) => 1.0,
            Some((die, span)) => die.chance(span),
            None => 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    /// From the entry box back to the start.
    pub backward: Vec<BoxIx>,
    /// The mean number of further moves before the one that enters the map, for a group that stands
    /// at the start having gone 0, 1, 2… boxes in its present move.
    pub moves: Vec<f64>,
}

impl Route {
    /// The same route from one box farther back.
    fn extended(&self, from: BoxIx, delay: f64) -> Self {
        let afresh = delay / (1.0 - delay) + self.moves[1];
        let mid_move = self.moves[2..]
            .iter()
            .map(|ahead| delay * (1.0 + afresh) + (1.0 - delay) * ahead);
        let moves = [afresh]
            .into_iter()
            .chain(mid_move)
            .chain([1.0 + afresh])
            .collect();
        Self {
            backward: [&self.backward[..], &[from]].concat(),
            moves,
        }
    }

    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.moves
            .iter()
            .zip(&other.moves)
            .all(|(ours, theirs)| *ours <= theirs + 1e-12)
    }
}

/// The best route to an entry box from each of the `starts` that has one, for a group that starts a move there.
/// The starts are in rising order.
///
/// A delay wastes what is left of a move, so the better of two ways on can depend on how much of
/// its move a group has used. A way is therefore dropped only where another is no worse in every case.
pub(crate) fn routes_to(
    board: &Board,
    starts: &[BoxIx],
    entry: BoxIx,
    pace: Pace,
) -> BTreeMap<BoxIx, Route> {
    let speed = pace.speed.min(board.boxes().count());
    let there = Route {
        backward: vec![entry],
        moves: (0..=speed)
            .map(|gone| if gone == 0 { 0.0 } else { 1.0 })
            .collect(),
    };
    let mut kept = BTreeMap::from([(entry, vec![there.clone()])]);
    let mut open = VecDeque::from_iter((speed > 0).then_some((entry, there)));
    while let Some((at, route)) = open.pop_front() {
        // No route passes a box twice, so none that runs on past the only start is of use.
        if starts == [at] {
            continue;
        }
        for &from in board[at]
            .links
            .iter()
            .filter(|from| !route.backward.contains(from))
        {
            let delay = pace.delay(board, from);
            let rivals = kept.entry(from).or_default();
            let longer = (delay < 1.0).then(|| route.extended(from, delay));
            if let Some(longer) =
                longer.filter(|longer| !rivals.iter().any(|rival| rival.is_no_worse_than(longer)))
            {
                rivals.retain(|rival| !longer.is_no_worse_than(rival));
                rivals.push(longer.clone());
                open.push_back((from, longer));
            }
        }
    }
    let best = |routes: Vec<Route>| {
        routes.into_iter().reduce(|a, b| {
            if b.moves[0] < a.moves[0] - 1e-12 {
                b
            } else {
                a
            }
        })
    };
    kept.into_iter()
        .filter(|(start, _)| starts.binary_search(start).is_ok())
        .filter_map(|(start, routes)| Some((start, best(routes)?)))
        .collect()
}
