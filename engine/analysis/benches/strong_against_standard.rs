//! Plays the strong bot against the standard one from each side of each sample, and times its
//! thinking. `cargo bench -p sandtable-analysis --features threads --bench strong_against_standard
//! -- GAMES` plays so many games from each side.

mod battles {
    pub mod battle;
    pub mod samples;
    pub mod series;
}

use battles::samples::samples;
use battles::series::{numbers_given, play_series};
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_rules::rules::Verdict;
use std::time::{Duration, Instant};

struct TimedGame {
    verdict: Option<Verdict>,
    longest_phase: Duration,
}

fn play_timed(batch: &Batch, number: u32) -> TimedGame {
    let mut phase = None;
    let mut phase_began = Instant::now();
    let mut longest_phase = Duration::ZERO;
    let end = batch.play(number, |_, state| {
        let now = Some((state.shown_turn(), state.phase_index()));
        if now != phase {
            longest_phase = longest_phase.max(phase_began.elapsed());
            phase = now;
            phase_began = Instant::now();
        }
    });
    TimedGame {
        verdict: end.verdict(),
        longest_phase,
    }
}

fn main() {
    let games = numbers_given().first().copied().unwrap_or(30);
    let mut shares = Vec::new();
    for battle in samples() {
        print!("{:<28}", battle.name);
        let start = battle.start();
        let mut longest = 0.0_f64;
        for side in start.board().sides() {
            let mut bots = vec![Bot::Standard; 2];
            bots[side.index()] = Bot::Strong;
            let mut points = 0.0;
            for game in play_series(&battle, bots, games, play_timed) {
                longest = longest.max(game.longest_phase.as_secs_f64());
                points += match game.verdict {
                    Some(Verdict::Won(winner)) => f64::from(winner == side),
                    _ => 0.5,
                };
            }
            let share = 100.0 * points / f64::from(games);
            print!("  {:>12} {share:>3.0}%", start.board()[side].id.as_str());
            shares.push(share);
        }
        println!("  longest phase {longest:.2} s");
    }
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    println!("The strong bot takes {mean:.1}% of the points.");
}
