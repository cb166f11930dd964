//! Games with random mistakes in them.

use crate::helpers::{AWKWARD, Dice, FORD, all_paths, document, for_all, replaced, value};
use crate::random_play::play_out;
use sandtable_engine::check::Playable;
use sandtable_engine::document::{Key, Path, Value};
use sandtable_engine::file::{Source, first_difference};
use sandtable_engine::layers::Edition;
use sandtable_engine::{GameFile, Options, Severity};

const ODD_VALUES: &str = r#"[
    0, 1, -1, 99, 999, 0.5, nan, -inf, true, 2025-01-01, 07:30:00, "", " ", "é{", "nobody", "off", "no", "-", "1-6",
    "0101", "9999", "0101/0101", "camp camp", "rally", "activate", "reinforce", "end-of-phase", "units", "map.terrain",
    "scenarios.main", "rules.phases", [], [[]], [1, "a"], [{}], {}, { "" = {} }, { at = "gate", step = 9 },
]"#;

/// The value with what is at a path replaced, or taken out.
fn with(value: &Value, keys: &[Key], new: Option<&Value>) -> Option<Value> {
    let Some((first, rest)) = keys.split_first() else { return new.cloned() };
    let child = |key: &str, old: &Value| if key == &**first { with(old, rest, new) } else { Some(old.clone()) };
    Some(match value {
        Value::Table(table) => {
            Value::table(table.iter().filter_map(|(key, old)| Some((key.clone(), child(key, old)?))))
        }
        _ => Value::list(value.members().iter().zip(1..).filter_map(|(old, number)| child(&number.to_string(), old))),
    })
}

fn mutate(game: &Value, dice: &mut Dice) -> Value {
    let paths = all_paths(game);
    let path = dice.pick(&paths);
    let namesakes: Vec<_> = paths.iter().filter(|other| other.last() == path.last()).collect();
    let new = match dice.below(5) {
        0 => None,
        1 => game.get(dice.pick(&namesakes)).cloned(),
        2 => game.get(&dice.pick(&paths)).filter(|value| value.as_grid().is_none()).cloned(),
        _ => Some(dice.pick(value(ODD_VALUES).members())),
    };
    // Only the map holds grids.
    let new = new.filter(|new| all_paths(new).iter().all(|path| new.get(path).unwrap().as_grid().is_none()));
    with(game, path.keys(), new.filter(|new| new.as_grid().is_none()).as_ref()).unwrap()
}

fn survives_mistakes(text: &str, cases: u32) {
    let source = Source::parse(text).unwrap();
    let played = std::cell::Cell::new(0);
    for_all(cases, Dice::any(), |mut dice| {
        let game = (0..=dice.below(3)).fold(source.document().clone(), |game, _| mutate(&game, &mut dice));
        let saved = source.render(&game).unwrap_or_else(|error| panic!("{error}: {}", serde_json::json!(game)));
        assert_eq!(first_difference(&document(&saved), &game, &Path::default()), None);
        let (file, options) = (GameFile::parse(&saved).unwrap(), Options::default());
        assert!(file.show(&options).unwrap().is_object());
        file.show_text(&options).unwrap();
        let findings = file.check(&options).unwrap();
        assert!(findings.iter().all(|finding| saved.get(finding.span.clone()).is_some()));
        assert!(findings.iter().all(|finding| !finding.message.contains("cannot be read")), "{findings:?}");
        if findings.iter().all(|finding| finding.severity != Severity::Error) {
            let playable = Playable::new(&game, &Edition::default()).unwrap();
            if playable.start().board().turns <= 10 {
                play_out(&playable, &mut dice, 2, |_, _| {});
                played.set(played.get() + 1);
            }
        }
    });
    assert!(played.get() >= cases / 20, "only {} games were played", played.get());
}

#[test]
fn the_ford_with_mistakes_checks_shows_saves_and_without_errors_ends() {
    survives_mistakes(&replaced(FORD, "turns = 10", "turns = 4"), 120);
}

#[test]
fn so_does_an_awkward_game() {
    let known = replaced(&replaced(AWKWARD, "publisher =", "#"), ", depth = \"unknown too\"", "");
    survives_mistakes(&known, 200);
}
