//! How fast bots play the samples. Run with `cargo bench -p sandtable-engine`.

use divan::Bencher;
use divan::counter::ItemsCount;
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_analysis::totals::Totals;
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

/// Marathon with none of the rules of `thirty-rules.toml`, or with all. An item is one input.
#[divan::bench(args = [(Bot::Random, 0), (Bot::Random, 30), (Bot::Standard, 0), (Bot::Standard, 30)], sample_count = 5, sample_size = 1)]
fn special_rules(bencher: Bencher, (bot, rules): (Bot, usize)) {
    let mut text = include_str!("../../sample_scenarios/marathon.toml").to_owned();
    if rules > 0 {
        text += include_str!("thirty-rules.toml");
    }
    let (start, _) = GameFile::parse(&text)
        .unwrap()
        .start(&Options::default())
        .unwrap();
    assert_eq!(start.board().rules().count(), rules);
    let batch = Batch::new(start, vec![bot; 2], 1);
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
            divan::black_box(Totals::of_game(&batch, number));
            Ok::<_, ()>(())
        })
    });
}
