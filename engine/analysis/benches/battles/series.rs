//! Many games of one battle, on all cores.

use super::battle::Battle;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// What `play` makes of each game, in the order of their numbers.
pub fn play_series<T: Send>(
    battle: &Battle,
    bots: Vec<Bot>,
    games: u32,
    play: impl Fn(&Batch, u32) -> T + Sync,
) -> Vec<T> {
    let seed = 1;
    let batch = Batch::new(battle.start().for_result_only(), bots, seed);
    let all = Mutex::new(BTreeMap::new());
    let play_one = |number| {
        let played = play(&batch, number);
        all.lock().unwrap().insert(number, played);
        Ok::<_, ()>(())
    };
    for_each_game(games, None, play_one).unwrap();
    all.into_inner().unwrap().into_values().collect()
}

/// The numbers on the command line, which `cargo bench` passes on after `--`.
pub fn numbers_given() -> Vec<u32> {
    let words = std::env::args();
    words.filter_map(|word| word.parse().ok()).collect()
}
