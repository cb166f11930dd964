//! How fast bots play the samples. Run with `cargo bench -p sandtable-engine`.

use divan::Bencher;
use divan::counter::ItemsCount;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::tally::Tally;
use sandtable_engine::{GameFile, Options};

fn main() {
    divan::main();
}

fn batch(sample: &str, bot: Bot) -> Batch {
    let file = format!(
        "{}/../sample_scenarios/{sample}.toml",
        env!("CARGO_MANIFEST_DIR")
    );
    let (start, _) = GameFile::read(file)
        .unwrap()
        .start(&Options::default())
        .unwrap();
    Batch::new(start, vec![bot; 2], 1)
}

/// On one core. An item is one input.
#[divan::bench(args = ["ford", "marathon", "plancenoit", "brihuega", "cedar-mountain"], sample_count = 10, sample_size = 1)]
fn random_play(bencher: Bencher, sample: &str) {
    let batch = batch(sample, Bot::Random);
    let play = || {
        let mut inputs = 0_u64;
        for number in 0..100 {
            batch.play(number, |_, _| inputs += 1);
        }
        inputs
    };
    bencher.counter(ItemsCount::new(play())).bench(play);
}

/// On two threads, with all that Balance keeps of each game.
#[divan::bench(sample_count = 3, sample_size = 1)]
fn a_thousand_standard_games_of_marathon(bencher: Bencher) {
    let batch = batch("marathon", Bot::Standard);
    bencher.bench(|| {
        for_each_game(1000, Some(2), |number| {
            divan::black_box(Tally::of_game(&batch, number));
            Ok::<_, ()>(())
        })
    });
}
