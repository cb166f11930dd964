//! How long a march along one route takes, with the best use of its command points.
//!
//! A point either skips one roll for delay or, once in a turn, buys one box past the group's speed.

use crate::chances::{Chances, MOST_TURNS, NEGLIGIBLE};
use std::collections::BTreeMap;

/// Means that differ by less than this are the same but for rounding, so no point is spent.
const ROUNDING: f64 = 1e-9;
/// A group that is less likely than this to be so far behind is no longer followed. On a long track
/// such stragglers would be most of the work.
const STRAGGLING: f64 = 1e-20;

/// A march along a route, with the best use of its command points worked out.
pub(crate) struct MarchPlan {
    /// The chance of delay in each box but the last.
    delays: Vec<f64>,
    speed: usize,
    points: usize,
    /// The mean number of further moves, by box, points in hand and boxes gone in this move. One
    /// box past the speed is one that was bought.
    moves: Vec<Vec<Vec<f64>>>,
}

/// How far a group has got. What is farther behind sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    /// Its box, counted along the route.
    at: usize,
    points: usize,
    /// How many boxes it has gone in this move.
    gone: usize,
    /// Whether it has bought a box in this turn.
    has_bought: bool,
}

/// The chance of each progress that a group may have made.
type Spread = BTreeMap<Progress, f64>;

/// The best way to set out from a box.
struct Departure {
    mean_moves: f64,
    skips_roll: bool,
}

impl MarchPlan {
    pub fn new(delays: Vec<f64>, speed: usize, points: usize) -> Self {
        let speed = speed.min(delays.len()).max(1);
        // No box can use more than two points.
        let points = points.min(2 * delays.len());
        let mut at_entry = vec![1.0; speed + 2];
        at_entry[0] = 0.0;
        let mut plan = Self {
            moves: vec![vec![at_entry; points + 1]; delays.len() + 1],
            delays,
            speed,
            points,
        };
        // Each box needs the figures of the next, so the plan is made from the entry box backward.
        for at in (0..plan.delays.len()).rev() {
            for in_hand in 0..=points {
                plan.work_out(at, in_hand);
            }
        }
        plan
    }

    /// Fills in the mean moves from one box with so many points in hand.
    fn work_out(&mut self, at: usize, points: usize) {
        let delay = self.delays[at];
        let ahead = &self.moves[at + 1];
        let mut afresh = delay / (1.0 - delay) + ahead[points][1];
        if points > 0 {
            afresh = afresh.min(ahead[points - 1][1]);
        }
        self.moves[at][points][0] = afresh;

        let by_halting = 1.0 + afresh;
        for gone in 1..=self.speed + 1 {
            self.moves[at][points][gone] = if gone < self.speed {
                self.departure(at, points, gone).mean_moves
            } else if gone == self.speed && points > 0 {
                let by_buying = self.departure(at, points - 1, gone).mean_moves;
                by_buying.min(by_halting)
            } else {
                by_halting
            };
        }
    }

    fn departure(&self, at: usize, points: usize, gone: usize) -> Departure {
        let delay = self.delays[at];
        let ahead = &self.moves[at + 1];
        let by_rolling =
            delay * (1.0 + self.moves[at][points][0]) + (1.0 - delay) * ahead[points][gone + 1];
        if points > 0 {
            let by_skipping = ahead[points - 1][gone + 1];
            if by_skipping < by_rolling - ROUNDING {
                return Departure {
                    mean_moves: by_skipping,
                    skips_roll: true,
                };
            }
        }
        Departure {
            mean_moves: by_rolling,
            skips_roll: false,
        }
    }

    /// Whether a group at the end of its move may buy one more box, and gains by it.
    fn buys_box(&self, progress: Progress) -> bool {
        let Progress {
            at, points, gone, ..
        } = progress;
        if gone != self.speed || progress.has_bought || points == 0 {
            return false;
        }
        let by_halting = 1.0 + self.moves[at][points][0];
        self.departure(at, points - 1, gone).mean_moves < by_halting - ROUNDING
    }

    /// The turn on which it enters the map, counted from the one on which it is placed.
    pub fn turns(&self, moves_a_turn: usize) -> Chances {
        let mut chances = Chances::default();
        let start = Progress {
            at: 0,
            points: self.points,
            gone: 0,
            has_bought: false,
        };
        let mut marching = Spread::from([(start, 1.0)]);
        for index in 0..MOST_TURNS * moves_a_turn {
            let turn = 1 + index / moves_a_turn;
            let ends_turn = (index + 1) % moves_a_turn == 0;
            marching = self.make_move(marching, turn, ends_turn, &mut chances);
            while let Some(hindmost) = marching.first_entry()
                && *hindmost.get() < STRAGGLING
            {
                hindmost.remove();
            }
            if marching.values().sum::<f64>() < NEGLIGIBLE {
                break;
            }
        }
        chances
    }

    /// Plays one move, and returns where the group may halt. What enters the map goes to `entered`.
    fn make_move(
        &self,
        mut marching: Spread,
        turn: usize,
        ends_turn: bool,
        entered: &mut Chances,
    ) -> Spread {
        let mut halted = Spread::new();
        let mut halt = |progress: Progress, chance: f64| {
            if chance > 0.0 {
                let next_move = Progress {
                    gone: 0,
                    has_bought: progress.has_bought && !ends_turn,
                    ..progress
                };
                *halted.entry(next_move).or_default() += chance;
            }
        };
        // Nothing goes back, so what is farthest behind has been reached by every way that there
        // is.
        while let Some((mut progress, chance)) = marching.pop_first() {
            if progress.at == self.delays.len() {
                // Entering the map takes a move of its own.
                if progress.gone == 0 {
                    entered.add(turn, chance);
                } else {
                    halt(progress, chance);
                }
                continue;
            }
            if self.buys_box(progress) {
                progress.points -= 1;
                progress.has_bought = true;
            } else if progress.gone >= self.speed {
                halt(progress, chance);
                continue;
            }

            let Progress {
                at, points, gone, ..
            } = progress;
            let mut delay = self.delays[at];
            if self.departure(at, points, gone).skips_roll {
                progress.points -= 1;
                delay = 0.0;
            }
            halt(progress, chance * delay);
            progress.at += 1;
            progress.gone += 1;
            *marching.entry(progress).or_default() += chance * (1.0 - delay);
        }
        halted
    }
}
