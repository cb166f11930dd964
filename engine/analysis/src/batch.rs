//! Seeded games between bots. A game depends on its seed and its number alone, never on threads.

use crate::arrivals::{Approach, Force};
use crate::bots::{Atlas, Bot, Dice, Player, chance};
use rand::{Rng, SeedableRng};
use sandtable_rules::play::{Input, State};
use std::sync::Arc;

/// A game that takes more inputs than this is given up, and counts as unfinished.
const MOST_INPUTS: usize = 1_000_000;

/// A scenario, its bots and a seed, from which any number of games can be played.
#[derive(Clone)]
pub struct Batch {
    start: State,
    atlas: Arc<Atlas>,
    /// The bot of each side.
    bots: Vec<Bot>,
    seed: u64,
}

impl Batch {
    /// Takes the bots in the order of the sides. A side with no bot in the list is played by the
    /// standard one.
    pub fn new(start: State, mut bots: Vec<Bot>, seed: u64) -> Self {
        bots.resize(start.board().sides().count().max(1), Bot::Standard);
        Self {
            atlas: Atlas::new(start.board().clone()),
            start,
            bots,
            seed,
        }
    }

    /// The same scenario and seed, with one bot on every side.
    pub fn played_by(&self, bot: Bot) -> Self {
        Self {
            bots: vec![bot; self.bots.len()],
            ..self.clone()
        }
    }

    /// The state in which every game begins.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Plays the game with a number, and returns how it ends. `watch` sees each input with the
    /// state after it.
    pub fn play(&self, number: u32, watch: impl FnMut(&Input, &State)) -> State {
        self.play_from(self.start.clone(), number, watch)
    }

    /// As [`Self::play`], from a copy of the start.
    pub(crate) fn play_from(
        &self,
        start: State,
        number: u32,
        watch: impl FnMut(&Input, &State),
    ) -> State {
        let (end, _) = self.play_with(start, number, |side, seed| self.player(side, seed), watch);
        end
    }

    /// Plays the game with a number, and returns how many orders of each side the rules refused.
    pub fn refused_orders(&self, number: u32) -> Vec<u32> {
        let (_, players) = self.play_with(
            self.start.for_result_only(),
            number,
            |side, seed| self.player(side, seed),
            |_, _| {},
        );
        players.iter().map(Player::refused_orders).collect()
    }

    fn player(&self, side: usize, seed: u64) -> Player {
        Player::new(self.bots[side], &self.atlas, seed)
    }

    /// As [`Self::play`], with every side only marching. It returns the players, who know where
    /// they were held up.
    pub(crate) fn march(&self, number: u32, watch: impl FnMut(&Input, &State)) -> Vec<Player> {
        let marcher = |_, seed| Player::marcher(&self.atlas, seed);
        let (_, players) = self.play_with(self.start.for_result_only(), number, marcher, watch);
        players
    }

    /// The way onto the map that the standard bot takes a force.
    pub(crate) fn approach_of(&self, force: &Force) -> Option<Approach> {
        let is_taken = |approach: &Approach| {
            let Some(&start) = approach.route.first() else {
                return false;
            };
            approach.route.last().copied() == self.atlas.routes.entry_from(start)
        };
        let command_points = 0;
        let approaches = force.approaches(self.start.board(), command_points);
        approaches.into_iter().find(is_taken)
    }

    fn play_with(
        &self,
        mut state: State,
        number: u32,
        player: impl Fn(usize, u64) -> Player,
        mut watch: impl FnMut(&Input, &State),
    ) -> (State, Vec<Player>) {
        // Each bot has dice of its own, so that a change in how one thinks leaves the game's dice
        // alone.
        let mut seeds = Dice::new(Dice::seed_from_u64(self.seed).random(), number.into());
        let mut dice = Dice::seed_from_u64(seeds.random());
        let mut players: Vec<_> = (0..self.bots.len())
            .map(|side| player(side, seeds.random()))
            .collect();
        for _ in 0..MOST_INPUTS {
            if state.verdict().is_some() {
                break;
            }
            let input = play_next_input(&mut state, &mut dice, &mut players);
            let Some(input) = input else { break };
            watch(&input, &state);
        }
        (state, players)
    }

    /// A game's inputs, one to a line.
    pub fn record(&self, number: u32) -> String {
        let mut record = String::new();
        self.play(number, |input, state| {
            record += &input.line(state.board());
            record.push('\n');
        });
        record
    }
}

/// Plays the roll or draw that is due or else has the side to act give an order, and returns that.
fn play_next_input(state: &mut State, dice: &mut Dice, players: &mut [Player]) -> Option<Input> {
    if let Some(input) = chance(state, dice) {
        state.play(&input).ok()?;
        return Some(input);
    }
    let side = state.side_to_act().map_or(0, |side| side.index());
    players[side].act(state)
}

/// Does some work for each of so many games, on this many threads or on all cores, until the work
/// says to stop.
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
        // Numbers are taken in order, so that what has been done when it stops is the start of the
        // batch.
        return pool.install(|| (0..games).par_bridge().try_for_each(&work));
    }
    #[cfg(not(feature = "threads"))]
    let _ = threads;
    (0..games).try_for_each(&work)
}
