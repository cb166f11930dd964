//! Every recipe, on the game of its own example.

use crate::cases::Case;
use crate::helpers::{document, findings, saved_after};
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_format::document::Value;
use sandtable_format::edit::Recipe;
use sandtable_format::model::Reading;
use sandtable_format::wording::sentence::{Role, Sentence};
use serde::Deserialize;

/// The example's record, and its game without the recipe and with it.
fn example(recipe: &Recipe) -> (String, String, String) {
    let mut example = recipe.example.clone();
    let own = example.take(&["answers".into()]);
    let case = Case::deserialize(&example).unwrap();
    let without = case.text();
    let mut answers = recipe.usual_answers(&Reading::of(document(&without)).game);
    for (key, answer) in own.as_ref().and_then(Value::as_table).into_iter().flatten() {
        answers.insert(key.to_string(), answer.clone());
    }
    let with = saved_after(&without, |edit| {
        edit.add_recipe(recipe, &answers, &"main".into())
    });
    (case.play.unwrap(), without, with)
}

#[test]
fn each_recipe_has_an_example_that_plays_with_it_and_fails_without() {
    assert!(Recipe::all().len() >= 40);
    let mut faults = Vec::new();
    for (id, recipe) in Recipe::all() {
        let (record, without, with) = example(recipe);
        let play = |text: &str| {
            GameFile::parse(text)
                .unwrap()
                .replay(&record, &Options::default())
                .unwrap()
                .fault
        };
        if let Some(why) = play(&with) {
            faults.push(format!("{id}: {why:?}"));
        }
        if play(&without).is_none() {
            faults.push(format!("{id} plays the same without the recipe"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_recipe_leaves_whole_sentences_and_nothing_for_the_validator() {
    let mut faults = Vec::new();
    for (id, recipe) in Recipe::all() {
        let (_, without, with) = example(recipe);
        let known: Vec<_> = findings(&without).into_iter().map(|it| it.code).collect();
        for finding in findings(&with) {
            if finding.severity != Severity::Hint && !known.contains(&finding.code) {
                faults.push(format!("{id}: {}", finding.message));
            }
        }
        let reading = Reading::of(document(&with));
        for path in reading.game.rules.special_rules() {
            let sentence = Sentence::at(&reading, &path).unwrap();
            println!("{id}: {sentence}");
            if sentence.phrases.iter().any(|it| it.role == Role::Missing) {
                faults.push(format!("{id}: {sentence}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_recipe_that_is_taken_twice_has_tallies_of_its_own_and_shares_its_markers() {
    let twice = |id: &str| {
        let recipe = &Recipe::all()[id];
        let (_, _, once) = example(recipe);
        let mut answers = recipe.usual_answers(&Reading::of(document(&once)).game);
        answers.insert("side".into(), "red".into());
        let text = saved_after(&once, |edit| {
            edit.add_recipe(recipe, &answers, &"main".into())
        });
        Reading::of(document(&text)).game.rules.clone()
    };
    assert_eq!(twice("weather").tallies.len(), 2);
    assert_eq!(twice("entrenching").states.len(), 1);
}
