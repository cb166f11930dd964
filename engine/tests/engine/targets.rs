//! Edits whose target is a layer are written as its changes, and leave the printed game alone.

use crate::helpers::{Dice, FORD, document, for_all, path, value};
use crate::random_edits::random_edit;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, History, Outcome, Target};
use sandtable_format::file::Source;
use sandtable_format::layers::{Edition, InForce, Layer};
use sandtable_format::model::Shape;

fn variant() -> Layer {
    Layer::Variant("dry-summer".into())
}

pub fn shown(history: &History, layer: &Layer) -> InForce {
    InForce::with_layer(history.document(), &Edition::default(), layer, None)
}

pub fn edit_in(
    history: &mut History,
    layer: &Layer,
    work: impl FnOnce(&mut Edit) -> Outcome,
) -> Outcome {
    let seen = shown(history, layer);
    history.edit(
        "Edit",
        None,
        Target::Layer(layer.clone(), Edition::default()),
        &seen.reading,
        work,
    )
}

pub fn changes(history: &History, layer: &Layer) -> Option<Value> {
    history
        .document()
        .get(&layer.path().key("changes"))
        .cloned()
}

#[test]
fn a_value_has_one_change_and_none_once_it_is_set_back() {
    let mut history = History::new(document(FORD));
    let limit = path("rules.stacking.limit");
    for number in [3, 4] {
        edit_in(&mut history, &variant(), |edit| edit.set(&limit, number)).unwrap();
    }
    let expected =
        "[{ path = 'hexsides.stream.move', to = 0 }, { path = 'rules.stacking.limit', to = 4 }]";
    assert_eq!(changes(&history, &variant()), Some(value(expected)));
    edit_in(&mut history, &variant(), |edit| edit.set(&limit, 2)).unwrap();
    assert_eq!(*history.document(), document(FORD));
}

#[test]
fn changes_are_as_narrow_as_the_edit() {
    let mut history = History::new(document(FORD));
    let scenario = Layer::Scenario("main".into());
    edit_in(&mut history, &scenario, |edit| {
        edit.set_cell(&path("tables.missiles"), "2", 1, "M")?;
        edit.unset(&path("rules.zoc.stop"))?;
        edit.set_member(&path("rules.markers"), "Dug in".into(), true)?;
        edit.set(&path("scenarios.main.turns"), 8)
    })
    .unwrap();
    let expected =
        "[{ path = 'rules.markers', insert = 'Dug in' }, { path = 'rules.zoc.stop', to = false },
        { path = 'tables.missiles.rows.2.3', to = 'M' }]";
    assert_eq!(changes(&history, &scenario), Some(value(expected)));
    assert_eq!(
        history.document().get(&path("scenarios.main.turns")),
        Some(&8.into())
    );
}

#[test]
fn an_addendum_keeps_its_guard_and_its_other_changes() {
    let mut history = History::new(document(FORD));
    let addendum = Layer::Addendum("longer-rout".into());
    edit_in(&mut history, &addendum, |edit| {
        edit.set(&path("rules.rout.retreat"), 3)
    })
    .unwrap();
    assert_eq!(
        changes(&history, &addendum),
        Some(value("[{ path = 'rules.rout.retreat', from = 1, to = 3 }]"))
    );
    let other = Layer::Addendum("no-fired-markers".into());
    let before = changes(&history, &other).unwrap();
    edit_in(&mut history, &other, |edit| {
        edit.set(&path("rules.stacking.limit"), 3)
    })
    .unwrap();
    assert_eq!(
        changes(&history, &other).unwrap().members()[..3],
        *before.members()
    );
}

#[test]
fn an_id_changes_in_the_whole_file_whatever_the_target() {
    let mut history = History::new(document(FORD));
    edit_in(&mut history, &variant(), |edit| {
        edit.rename(&path("hexsides.stream"), "brook")
    })
    .unwrap();
    assert!(
        history
            .document()
            .get(&path("map.hexsides.brook"))
            .is_some()
    );
    assert_eq!(
        changes(&history, &variant()),
        Some(value("[{ path = 'hexsides.brook.move', to = 0 }]"))
    );
}

#[test]
fn a_layer_that_cannot_be_applied_is_not_written_over() {
    let mut history = History::new(document(
        &FORD.replace("hexsides.stream.move", "hexsides.creek.move"),
    ));
    let refusal = edit_in(&mut history, &variant(), |edit| {
        edit.set(&path("rules.stacking.limit"), 3)
    })
    .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("“Cost of Creek”, but the game has no such thing"),
        "{refusal}"
    );
    edit_in(&mut history, &variant(), |edit| {
        edit.remove_member(&path("variants.dry-summer.changes"), 0)
    })
    .unwrap();
    edit_in(&mut history, &variant(), |edit| {
        edit.set(&path("rules.stacking.limit"), 3)
    })
    .unwrap();
    assert_eq!(
        changes(&history, &variant()),
        Some(value("[{ path = 'rules.stacking.limit', to = 3 }]"))
    );
}

/// A game without what makes no difference to it: usual values, empty lists and the order of roads.
pub fn meaning(value: &Value, at: &Path) -> Option<Value> {
    let is_usual = Shape::field_at(at).is_some_and(|field| field.default.as_ref() == Some(value));
    match value {
        _ if is_usual || at.words() == ["variants"] => None,
        Value::Table(table) => {
            let entries = table
                .iter()
                .filter_map(|(key, value)| Some((key.clone(), meaning(value, &at.key(key))?)));
            Some(Value::table(entries)).filter(|table| *table != Value::empty_table())
        }
        Value::List(list) if at.words()[0] == "map" || matches!(at.last(), "links" | "markers") => {
            let mut members = list.to_vec();
            members.sort_by_key(|member| format!("{member:?}"));
            Some(Value::list(members)).filter(|_| !list.is_empty())
        }
        Value::Grid(grid)
            if grid
                .to_string()
                .split_whitespace()
                .all(|level| level == "0") =>
        {
            None
        }
        other => Some(other.clone()),
    }
}

#[test]
fn any_edit_in_a_variant_gives_the_game_that_it_would_have_given_in_place() {
    for_all(60, Dice::any(), |mut dice| {
        let source = Source::parse(FORD).unwrap();
        let mut history = History::new(source.document().clone());
        for _ in 0..10 {
            let before = history.document().clone();
            let seen = shown(&history, &variant());
            let reading = &seen.reading;
            let mut same_dice = dice.clone();
            let mut in_place = History::new(reading.document.clone());
            let expected = in_place.edit("Edit", None, Target::Printed, reading, |edit| {
                random_edit(edit, reading, &mut same_dice)
            });
            let outcome = edit_in(&mut history, &variant(), |edit| {
                random_edit(edit, reading, &mut dice)
            });
            if let Err(refusal) = outcome {
                // Only the map's size and its unknown signs are beyond what a change can say.
                assert!(
                    expected.is_err() || refusal.to_string().contains("map"),
                    "{refusal}"
                );
                assert_eq!(*history.document(), before);
                continue;
            }
            assert_eq!(expected, Ok(()));
            // An edit of ids, scenarios or the layers themselves goes to the file, and may change what is in force.
            let without_changes = |file: &Value| {
                (
                    meaning(file, &Path::default()),
                    file.get(&variant().path()).is_some(),
                )
            };
            if without_changes(history.document()) != without_changes(&before) {
                return;
            }
            let now = shown(&history, &variant());
            if in_place.document().child("variants") != reading.document.child("variants") {
                return;
            }
            assert!(now.skipped.is_empty(), "{:?}", now.skipped);
            let [got, wanted] = [&now.reading.document, in_place.document()]
                .map(|game| meaning(game, &Path::default()));
            assert!(got == wanted, "{:#?}", changes(&history, &variant()));
            source.render(history.document()).unwrap();
        }
    });
}
