//! Games with random mistakes in them.

use crate::fixes::with_fixes;
use crate::helpers::{AWKWARD, Dice, FORD, all_paths, document, for_all, replaced, value};
use crate::random_play::play_out;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_check::{Finding, Playable, check};
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_format::document::{Key, Path, Value};
use sandtable_format::file::{Source, first_difference};
use sandtable_format::layers::Edition;
use sandtable_format::model::Reading;

const ODD_VALUES: &str = r#"[
    0, 1, -1, 99, 999, 0.5, nan, -inf, true, 2025-01-01, 07:30:00, "", " ", "é{", "nobody", "off", "no", "-", "1-6",
    "0101", "9999", "0101/0101", "camp camp", "rally", "activate", "reinforce", "end-of-phase", "units", "map.terrain",
    "scenarios.main", "rules.phases", [], [[]], [1, "a"], [{}], {}, { "" = {} }, { at = "gate", step = 9 },
]"#;

/// The value with what is at a path replaced, or taken out.
fn with(value: &Value, keys: &[Key], new: Option<&Value>) -> Option<Value> {
    let Some((first, rest)) = keys.split_first() else {
        return new.cloned();
    };
    let child = |key: &str, old: &Value| {
        if key == &**first {
            with(old, rest, new)
        } else {
            Some(old.clone())
        }
    };
    Some(match value {
        Value::Table(table) => Value::table(
            table
                .iter()
                .filter_map(|(key, old)| Some((key.clone(), child(key, old)?))),
        ),
        _ => Value::list(
            value
                .members()
                .iter()
                .zip(1..)
                .filter_map(|(old, number)| child(&number.to_string(), old)),
        ),
    })
}

pub fn mutate(game: &Value, dice: &mut Dice) -> Value {
    let paths = all_paths(game);
    let path = dice.pick(&paths);
    let namesakes: Vec<_> = paths
        .iter()
        .filter(|other| other.last() == path.last())
        .collect();
    let new = match dice.below(5) {
        0 => None,
        1 => game.get(dice.pick(&namesakes)).cloned(),
        2 => game
            .get(&dice.pick(&paths))
            .filter(|value| value.as_grid().is_none())
            .cloned(),
        _ => Some(dice.pick(value(ODD_VALUES).members())),
    };
    // Only the map holds grids.
    let new = new.filter(|new| {
        all_paths(new)
            .iter()
            .all(|path| new.get(path).unwrap().as_grid().is_none())
    });
    with(
        game,
        path.keys(),
        new.filter(|new| new.as_grid().is_none()).as_ref(),
    )
    .unwrap()
}

fn survives_mistakes(text: &str, cases: u32) {
    let source = Source::parse(text).unwrap();
    let played = std::cell::Cell::new(0_u32);
    for_all(cases, Dice::any(), |mut dice| {
        let game = (0..=dice.below(3)).fold(source.document().clone(), |game, _| {
            mutate(&game, &mut dice)
        });
        let saved = source
            .render(&game)
            .unwrap_or_else(|error| panic!("{error}: {}", serde_json::json!(game)));
        assert_eq!(
            first_difference(&document(&saved), &game, &Path::default()),
            None
        );
        let file = GameFile::parse(&saved).unwrap();
        let options = Options::default();
        assert!(file.show(&options).unwrap().is_object());
        file.show_text(&options).unwrap();
        let findings = file.check(&options).unwrap();
        assert!(
            findings
                .iter()
                .all(|finding| saved.get(finding.span.clone()).is_some())
        );
        assert!(
            findings
                .iter()
                .all(|finding| !finding.message.contains("cannot be read")),
            "{findings:?}"
        );
        if findings
            .iter()
            .all(|finding| finding.severity != Severity::Error)
        {
            let playable = Playable::new(&game, &Edition::default()).unwrap();
            if playable.start().board().turns <= 10 {
                play_out(&playable, &mut dice, 2, |_, _| {});
                played.set(played.get() + 1);
            }
        }
    });
    assert!(
        played.get() >= cases / 20,
        "only {} games were played",
        played.get()
    );
}

#[test]
fn the_ford_with_mistakes_checks_shows_saves_and_without_errors_ends() {
    survives_mistakes(&replaced(FORD, "turns = 10", "turns = 4"), 120);
}

#[test]
fn so_does_an_awkward_game() {
    let known = replaced(
        &replaced(AWKWARD, "publisher =", "#"),
        ", depth = \"unknown too\"",
        "",
    );
    survives_mistakes(&known, 200);
}

/// The slips that hands make: a number a little off, a letter lost or doubled, a list turned round.
fn slip(game: &Value, dice: &mut Dice) -> Value {
    let mut paths = all_paths(game);
    paths.retain(|path| {
        !matches!(path.last(), "name" | "text" | "title") && path.words()[0] != "rulebook"
    });
    let path = dice.pick(&paths);
    let mut misspelt = |word: &str| {
        let mut letters: Vec<_> = word.chars().chain(word.is_empty().then_some('x')).collect();
        let at = dice.below(letters.len());
        if dice.one_in(2) {
            letters.insert(at, letters[at])
        } else {
            _ = letters.remove(at)
        }
        String::from_iter(letters)
    };
    let (path, new) = match game.get(&path).unwrap() {
        Value::Text(text) => (path, misspelt(text).into()),
        Value::Table(table) if !table.is_empty() => {
            let wrong = misspelt(table.keys().next().unwrap());
            let keys = [wrong.into()]
                .into_iter()
                .chain(table.keys().skip(1).cloned());
            (path, Value::table(keys.zip(table.values().cloned())))
        }
        Value::Integer(number) => (
            path,
            Value::Integer(dice.pick(&[0, number - 1, number + 1, number * 3])),
        ),
        Value::Bool(flag) => (path, (!flag).into()),
        Value::List(list) => (path, Value::list(list.iter().rev().cloned())),
        _ => return mutate(game, dice),
    };
    with(game, path.keys(), Some(&new)).unwrap()
}

/// A sample without its examples, which take long to play and bar nothing.
fn sample(name: &str) -> Value {
    let file = format!(
        "{}/../sample_scenarios/{name}.toml",
        env!("CARGO_MANIFEST_DIR")
    );
    with(
        &document(&std::fs::read_to_string(file).unwrap()),
        &["examples".into()],
        None,
    )
    .unwrap()
}

fn every_mutant_has_an_error_or_ends(name: &str, cases: u32) {
    let sound = sample(name);
    let played = std::cell::Cell::new(0_u32);
    for_all(cases, Dice::any(), |mut dice| {
        let game = (0..=dice.below(2)).fold(sound.clone(), |game, _| {
            if dice.one_in(2) {
                slip(&game, &mut dice)
            } else {
                mutate(&game, &mut dice)
            }
        });
        let scenarios = Reading::of(game.clone()).game.scenarios;
        let scenario = scenarios
            .keys()
            .nth(dice.below(scenarios.len().max(1)))
            .cloned();
        let edition = Edition {
            scenario,
            ..Edition::default()
        };
        let mut errors = check(&game, &edition);
        errors.retain(|finding| finding.severity == Severity::Error);
        let playable = Playable::new(&game, &edition);
        assert_eq!(playable.is_ok(), errors.is_empty(), "{errors:?}");
        if let Some(start) = playable
            .ok()
            .map(|it| it.start())
            .filter(|start| start.board().turns <= 20)
        {
            let bot = if played.replace(played.get() + 1).is_multiple_of(5) {
                Bot::Standard
            } else {
                Bot::Random
            };
            let bots = start.board().sides().map(|_| bot).collect();
            let end = Batch::new(start, bots, dice.below(1000) as u64).play(0, |_, _| {});
            assert!(
                end.verdict().is_some(),
                "{bot:?} is stuck at {}",
                end.summary()
            );
        }
    });
    assert!(
        played.get() >= cases / 10,
        "only {} games were played",
        played.get()
    );
}

fn every_fix_cures_and_does_no_harm(name: &str, cases: u32) {
    let sound = sample(name);
    let tried = std::cell::Cell::new(0_u32);
    let errors = |all: &[Finding]| {
        all.iter()
            .filter(|it| it.severity == Severity::Error)
            .map(|it| it.code)
            .collect::<Vec<_>>()
    };
    for_all(cases, Dice::any(), |mut dice| {
        let game = (0..=dice.below(2)).fold(sound.clone(), |game, _| slip(&game, &mut dice));
        let before = with_fixes(&game);
        let file = Reading::of(game);
        for (finding, fix) in before
            .iter()
            .flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix)))
        {
            let fixed = Reading::of(fix.applied_to(&file).unwrap());
            let after = check(&fixed.document, &Edition::default());
            let count = |all: &[Finding]| {
                all.iter()
                    .filter(|it| it.headline == finding.headline)
                    .count()
            };
            assert!(
                count(&after) < count(&before),
                "“{}” leaves: {}",
                fix.title,
                finding.headline
            );
            let had = errors(&before);
            let has = errors(&after);
            assert!(
                has.len() <= had.len() && has.iter().all(|code| had.contains(code)),
                "“{}”: {has:?}",
                fix.title
            );
            assert!(
                !fix.told(&file, &fixed).is_empty(),
                "“{}” has no preview",
                fix.title
            );
            tried.set(tried.get() + 1);
        }
    });
    assert!(
        tried.get() >= cases / 4,
        "only {} fixes were tried",
        tried.get()
    );
}

macro_rules! samples {
    ($($name:ident $cases:literal)*) => {$(
        mod $name {
            #[test]
            fn every_mutant_has_an_error_or_ends() {
                super::every_mutant_has_an_error_or_ends(stringify!($name), $cases);
            }

            #[test]
            fn every_fix_cures_and_does_no_harm() {
                super::every_fix_cures_and_does_no_harm(stringify!($name), $cases / 2);
            }
        }
    )*};
}

samples!(ford 120 marathon 30 plancenoit 24 brihuega 30);
