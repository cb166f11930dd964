//! Times one game of the standard bot with 1,000 units, and one with 10,000 on a map to match.
//! Run with `cargo bench -p sandtable-analysis --bench ten_times_the_units`.

mod battles {
    pub mod base_game;
    pub mod battle;
    pub mod crowded;
}

use battles::battle::Battle;
use battles::crowded::crowded;
use sandtable_analysis::batch::Batch;
use std::time::Instant;

fn median_seconds(battle: &Battle) -> f64 {
    let mut times = Vec::new();
    for _ in 0..5 {
        let start = battle.start().for_result_only();
        let began = Instant::now();
        let end = Batch::new(start, Vec::new(), 1).play(0, |_, _| {});
        assert!(end.verdict().is_some(), "{}: no end", battle.name);
        times.push(began.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    times[2]
}

fn main() {
    let small = median_seconds(&crowded(1_000, 94));
    let large = median_seconds(&crowded(10_000, 300));
    println!(
        "{small:.3} s and {large:.3} s: {:.1} times as long.",
        large / small
    );
}
