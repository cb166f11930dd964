//! Seeded games between bots. A game depends on its seed and its number alone, never on threads.

use super::arrivals::{Approach, Force};
use super::bots::{Atlas, Bot, Dice, Player, chance};
use rand::{Rng, SeedableRng};
use sandtable_rules::play::{Input, State};
use std::sync::Arc;

/// A game that takes more inputs than this is given up, and counts as unfinished.
pub(crate) const MOST_INPUTS: usize = 1_000_000;

#[derive(Clone)]
pub struct Batch {
    start: State,
    atlas: Arc<Atlas>,
    /// By side.
    bots: Vec<Bot>,
    seed: u64,
}

impl Batch {
    /// A side with no bot in the list is played by the standard one.
    pub fn new(start: State, mut bots: Vec<Bot>, seed: u64) -> Self {
        bots.resize(start.board().sides().count().max(1), Bot::Standard);
        Self {
            atlas: Atlas::new(start.board().clone()),
            start,
            bots,
            seed,
        }
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    /// Plays the game with a number, and returns how it ends. `watch` sees each input with the state after it.
    pub fn play(&self, number: u32, watch: impl FnMut(&Input, &State)) -> State {
        self.play_with(
            number,
            |side, seed| Player::new(self.bots[side], &self.atlas, seed),
            watch,
        )
        .0
    }

    /// As [`Self::play`], with every side only marching.
    pub(super) fn march(&self, number: u32, watch: impl FnMut(&Input, &State)) -> Vec<Player> {
        self.play_with(number, |_, seed| Player::marcher(&self.atlas, seed), watch)
            .1
    }

    /// The way onto the map that the standard bot takes a force.
    pub(super) fn approach_of(&self, force: &Force) -> Option<Approach> {
        let mut approaches = force.approaches(self.start.board(), 0).into_iter();
        approaches.find(|approach| {
            approach
                .route
                .first()
                .is_some_and(|&start| Some(&self.atlas.entry_from(start)) == approach.route.last())
        })
    }

    fn play_with(
        &self,
        number: u32,
        player: impl Fn(usize, u64) -> Player,
        mut watch: impl FnMut(&Input, &State),
    ) -> (State, Vec<Player>) {
        // Each bot has dice of its own, so that a change in how one thinks leaves the game's dice alone.
        let mut seeds = Dice::new(Dice::seed_from_u64(self.seed).random(), number.into());
        let mut dice = Dice::seed_from_u64(seeds.random());
        let mut players: Vec<_> = (0..self.bots.len())
            .map(|side| player(side, seeds.random()))
            .collect();
        let mut state = self.start.clone();
        for _ in 0..MOST_INPUTS {
            let input = match chance(&state, &mut dice) {
                _ if state.verdict().is_some() => None,
                Some(input) => state.play(&input).ok().map(|()| input),
                None => players[state.side_to_act().map_or(0, |side| side.index())].act(&mut state),
            };
            let Some(input) = input else { break };
            watch(&input, &state);
        }
        (state, players)
    }

    /// A game's inputs, one to a line.
    pub fn record(&self, number: u32) -> String {
        let mut record = String::new();
        self.play(number, |input, state| {
            record += &(input.line(state.board()) + "\n")
        });
        record
    }
}

/// Does some work for each of so many games, on this many threads or on all cores, until the work says to stop.
pub fn for_each_game<E: Send>(
    games: u32,
    threads: Option<usize>,
    work: impl Fn(u32) -> Result<(), E> + Sync,
) -> Result<(), E> {
    #[cfg(feature = "threads")]
    if let Ok(pool) = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build()
    {
        use rayon::prelude::*;
        // Numbers are taken in order, so that what has been done when it stops is the start of the batch.
        return pool.install(|| (0..games).par_bridge().try_for_each(&work));
    }
    #[cfg(not(feature = "threads"))]
    let _ = threads;
    (0..games).try_for_each(&work)
}
