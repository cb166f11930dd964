//! A finding and its fixes speak of the game in a designer's words, never by the file's keys or paths.

use crate::cases::all_in;
use crate::changes::with_changes;
use crate::fixes::with_fixes;
use crate::helpers::{FORD, document};
use sandtable_format::model::Reading;
use sandtable_format::wording::Subject;

/// Such as `per_turn` or `rules.rout`.
fn has_key_or_path(text: &str) -> bool {
    let letters = Vec::from_iter(text.chars());
    letters.windows(4).any(|four| {
        let is_in_word = [0, 1, 3].iter().all(|&it| four[it].is_ascii_lowercase());
        is_in_word && matches!(four[2], '_' | '.')
    })
}

/// All that the window says of a game's findings, but for the designer's own texts.
fn words_about(game: &str) -> Vec<String> {
    let file = document(game);
    let before = Reading::of(file.clone());
    let mut words = Vec::new();
    for finding in with_fixes(&file) {
        words.push(finding.message());
        for fix in &finding.fixes {
            words.push(fix.title.clone());
            let after = Reading::of(fix.applied_to(&before).unwrap());
            for change in fix.told(&before, &after) {
                if !matches!(change.subject, Subject::Prose(_)) {
                    words.push(change.sentence());
                }
            }
        }
    }
    words
}

#[track_caller]
fn assert_plain(mut words: Vec<String>) {
    assert!(!words.is_empty());
    words.retain(|text| has_key_or_path(text));
    assert_eq!(words, [""; 0]);
}

#[test]
fn in_the_mistake_of_each_case() {
    let mut words = Vec::new();
    for case in all_in("tests/cases").values() {
        if case.only.is_some() || !case.finds.is_empty() {
            words.extend(words_about(&case.text()));
        }
    }
    assert_plain(words);
}

#[test]
fn in_each_way_that_a_change_can_fail() {
    for change in [
        "path = 'map.columns', to = 2",
        "path = 'units.zz.combat', to = 2",
        "path = 'rules.stacking.limitt', to = 2",
        "path = 'rules.stacking.limit', from = 9, to = 2",
        "path = 'map.terrain.0101', to = 'wods'",
        "path = 'rules.stacking.limit', insert = 2",
        "path = 'rules.stacking.limit', add = 2",
        "path = 'rules.sequence', delete = 'tea'",
        "path = 'rules.stacking.limit'",
    ] {
        assert_plain(words_about(&with_changes(FORD, &format!("{{ {change} }}"))));
    }
}

#[test]
fn a_broken_example_says_what_it_expects() {
    let example = "[examples.start]\nrecord = 'expect units.b1.at 0605'";
    let words = words_about(&format!("{FORD}{example}"));
    let wanted = "line 1 expects the place of 1st Foot to be 0605. It is 0604.";
    assert!(words[0].contains(wanted), "{words:?}");
}
