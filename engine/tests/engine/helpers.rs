use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use sandtable_engine::{Finding, GameFile, Options};
use sandtable_exchange::Export;
use sandtable_exchange::pictures::Album;
use sandtable_exchange::print::Choices;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, History, Outcome, Target};
use sandtable_format::file::Source;
use sandtable_format::layers::{Edition, InForce};
use sandtable_scene::render::{ExportError, Progress};

pub const FORD: &str = include_str!("../games/ford.toml");
pub const DRILL: &str = include_str!("../games/drill.toml");
/// Uses every way of spelling things that TOML allows.
pub const AWKWARD: &str = include_str!("../games/awkward.toml");

pub fn path(dotted: &str) -> Path {
    dotted.parse().unwrap()
}

pub fn document(text: &str) -> Value {
    Source::parse(text).unwrap().document().clone()
}

/// A value as TOML writes it.
pub fn value(text: &str) -> Value {
    text.parse::<toml::Value>().unwrap().into()
}

/// The text with its one `old` replaced.
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

pub fn findings(text: &str) -> Vec<Finding> {
    GameFile::parse(text)
        .unwrap()
        .check(&Options::default())
        .unwrap()
}

pub fn lookup<'a>(json: &'a serde_json::Value, dotted: &str) -> Option<&'a serde_json::Value> {
    path(dotted)
        .words()
        .into_iter()
        .try_fold(json, |json, key| json.get(key))
}

/// One transaction, made as the editor makes it: while looking at the game in force.
pub fn edit<T>(history: &mut History, work: impl FnOnce(&mut Edit) -> Outcome<T>) -> Outcome<T> {
    let seen = InForce::resolve(history.document(), &Edition::default(), None);
    history.edit("Edit", None, Target::Printed, &seen.reading, work)
}

/// The text that is saved after one transaction.
pub fn saved_after<T>(text: &str, work: impl FnOnce(&mut Edit) -> Outcome<T>) -> String {
    let source = Source::parse(text).unwrap();
    let mut history = History::new(source.document().clone());
    edit(&mut history, work).unwrap();
    source.render(history.document()).unwrap()
}

/// Tries a property on the same cases in every run. `MORE_CASES=20` tries twenty times as many.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let cases = cases * std::env::var("MORE_CASES").map_or(1, |times| times.parse().unwrap());
    let config = Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&strategy, |case| {
        property(case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Random choices, for tests in which what can be chosen depends on what was chosen before.
#[derive(Clone, Debug)]
pub struct Dice(u64);

impl Dice {
    pub fn any() -> impl Strategy<Value = Self> {
        any::<u64>().no_shrink().prop_map(Self)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }
}

/// The path of every value in a document, but for the root.
pub fn all_paths(document: &Value) -> Vec<Path> {
    let mut paths = vec![Path::default()];
    let mut next = 0;
    while let Some(parent) = paths.get(next).cloned() {
        match document.get(&parent) {
            Some(Value::Table(table)) => paths.extend(table.keys().map(|key| parent.key(key))),
            Some(Value::List(list)) => {
                paths.extend((0..list.len()).map(|index| parent.member(index)))
            }
            _ => {}
        }
        next += 1;
    }
    paths.split_off(1)
}

pub fn export(text: &str, choices: &Choices) -> Result<Export, ExportError> {
    Export::new(&document(text), Album::default(), choices)
}

pub fn exported(text: &str, choices: &Choices) -> Vec<u8> {
    export(text, choices)
        .unwrap()
        .bytes(&Progress::default())
        .unwrap()
}

/// Has every sign that some format treats as its own.
pub const ODD_NAME: &str = r#"Ἀθῆναι <Ж&é> 1/7; "a", b\"#;

/// The text of one of the sample games.
pub fn sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../sample_scenarios");
    std::fs::read_to_string(format!("{folder}/{name}.toml")).unwrap()
}
