//! The scenarios on which the bots are measured: the samples, and games that are made from a seed.

// Each benchmark uses a part of it.
#![allow(dead_code)]

mod generated;

use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::Bot;
use sandtable_format::document::{Path, Value};
use sandtable_format::file::Source;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::Board;
use sandtable_rules::play::State;
use sandtable_rules::rules::Verdict;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const SAMPLES: [(&str, &str); 6] = [
    ("ford", "main"),
    ("marathon", "morning"),
    ("plancenoit", "afternoon"),
    ("plancenoit", "village"),
    ("brihuega", "march"),
    ("cedar-mountain", "afternoon"),
];

/// One scenario of a game, with its addenda applied.
#[derive(Clone)]
pub struct Battle {
    pub name: String,
    pub document: Value,
    edition: Edition,
}

impl Battle {
    fn new(name: String, text: &str, scenario: &str) -> Self {
        let edition = Edition {
            scenario: Some(scenario.into()),
            ..Edition::default()
        };
        let source = Source::parse(text).unwrap();
        let in_force = InForce::resolve(source.document(), &edition, None);
        let mut document = in_force.reading.document.clone();
        document.take(Path::of(["addenda"]).keys());
        Self {
            name,
            document,
            edition,
        }
    }

    pub fn samples() -> Vec<Self> {
        let mut battles = Vec::new();
        for (sample, scenario) in SAMPLES {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sample_scenarios");
            let text = std::fs::read_to_string(format!("{folder}/{sample}.toml")).unwrap();
            battles.push(Self::new(format!("{sample}, {scenario}"), &text, scenario));
        }
        battles
    }

    pub fn generated(seed: u64) -> Self {
        Self::new(format!("generated {seed}"), &generated::game(seed), "main")
    }

    pub fn crowded(units: u32, size: u32) -> Self {
        Self::new(
            format!("{units} units"),
            &generated::crowded(units, size),
            "main",
        )
    }

    pub fn start(&self) -> State {
        let in_force = InForce::resolve(&self.document, &self.edition, None);
        State::start(Arc::new(Board::compile(&in_force)))
    }

    /// Plays on all cores, and returns the games in order.
    pub fn play(&self, bots: Vec<Bot>, games: u32) -> Vec<Played> {
        let batch = Batch::new(self.start().for_result_only(), bots, 1);
        let all = Mutex::new(vec![Played::default(); games as usize]);
        let play = |number| {
            let mut phase = (None, Instant::now());
            let mut longest_phase = Duration::ZERO;
            let end = batch.play(number, |_, state| {
                let now = Some((state.shown_turn(), state.phase_index()));
                if now != phase.0 {
                    longest_phase = longest_phase.max(phase.1.elapsed());
                    phase = (now, Instant::now());
                }
            });
            all.lock().unwrap()[number as usize] = Played {
                verdict: end.verdict(),
                longest_phase,
            };
            Ok::<_, ()>(())
        };
        for_each_game(games, None, play).unwrap();
        all.into_inner().unwrap()
    }
}

#[derive(Clone, Default)]
pub struct Played {
    pub verdict: Option<Verdict>,
    pub longest_phase: Duration,
}

/// The numbers on the command line, which `cargo bench` passes on after `--`.
pub fn numbers_given() -> Vec<u32> {
    let words = std::env::args();
    words.filter_map(|word| word.parse().ok()).collect()
}
