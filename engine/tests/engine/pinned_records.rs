//! A record plays on the game that it was played on, or says that it cannot.

use crate::helpers::{FORD, exported, replaced, saved_after};
use sandtable_engine::{GameFile, Options, Replay};
use sandtable_exchange::print::{Choices, Product};
use sandtable_rules::play::Record;

const MOVED: &str = "
[addenda.moved]
date = 2026-02-01
kind = 'change'
text = 'Moved.'
changes = [{ path = 'scenarios.main.setup.b1', to = '0202' }]
";

/// A record that has only begun, as the editor or a bot would write it.
fn record_of(game: &str) -> String {
    let (state, edition) = GameFile::parse(game)
        .unwrap()
        .start(&Options::default())
        .unwrap();
    Record::pinned_header(state.board(), &edition) + "arrive r3 camp\n"
}

fn replay(game: &str, record: &str) -> Replay {
    GameFile::parse(game)
        .unwrap()
        .replay(record, &Options::default())
        .unwrap()
}

#[track_caller]
fn assert_plays_as_it_did(then: &str, now: &str) {
    let record = record_of(then);
    let played = replay(then, &record);
    let replayed = replay(now, &record);
    assert_eq!(
        (replayed.state, replayed.log, replayed.fault),
        (played.state, played.log, None)
    );
}

fn with_stronger_guards(game: &str) -> String {
    saved_after(game, |edit| edit.set(&"units.r1.move".parse().unwrap(), 9))
}

#[test]
fn a_later_addendum_leaves_a_record_as_it_was_played() {
    let later = format!("{FORD}{MOVED}");
    assert_plays_as_it_did(FORD, &later);
    assert!(record_of(&later).starts_with("scenario main\nas-of 2026-02-01\nfingerprint "));
    assert_eq!(
        replay(&later, "arrive r3 camp").state["units"]["b1"]["at"],
        "0202",
        "one with no pin follows the game"
    );
}

#[test]
fn the_date_is_found_again_after_addenda_are_dated_anew_or_folded_in() {
    let then = format!("{FORD}{MOVED}");
    assert_plays_as_it_did(&then, &replaced(&then, "2026-02-01", "2026-03-01"));
    assert_plays_as_it_did(
        &then,
        &saved_after(&then, |edit| {
            edit.fold_addenda("2026-02-01".parse().unwrap())
        }),
    );
}

#[test]
fn what_the_rules_do_not_read_may_change() {
    let retitled = replaced(FORD, "title = \"The Ford\"", "title = \"The Crossing\"");
    assert_plays_as_it_did(
        FORD,
        &format!("# Mine\n{retitled}\n[scenarios.other]\nturns = 1\nsetup.b1 = '0101'\n"),
    );
    assert_plays_as_it_did(FORD, &FORD.replace('\n', "\r\n"));
}

#[test]
fn a_game_that_no_date_fits_is_named_in_the_log_and_the_state() {
    let record = record_of(FORD);
    let backdated = format!("{FORD}{}", replaced(MOVED, "2026-02-01", "2001-01-01"));
    let record_after_errata = record_of(&format!("{FORD}{MOVED}"));
    for (game, record, part) in [
        (with_stronger_guards(FORD), &record, "units"),
        (FORD.to_owned(), &record_after_errata, "scenario"),
        (with_stronger_guards(&backdated), &record, "units"),
    ] {
        let replay = replay(&game, record);
        assert_eq!(replay.fault, None);
        assert_eq!(replay.state["game_changed"]["parts"][0], part);
        assert!(
            replay.log[0].contains(&format!("There are changes in the {part}")),
            "{}",
            replay.log[0]
        );
    }
}

#[test]
fn a_date_that_is_asked_for_wins_but_not_in_silence() {
    let mut options = Options::default();
    options.as_of = Some("2026-02-01".into());
    let replay = GameFile::parse(&format!("{FORD}{MOVED}"))
        .unwrap()
        .replay(&record_of(FORD), &options)
        .unwrap();
    assert_eq!(replay.state["units"]["b1"]["at"], "0202");
    assert_eq!(
        replay.state["game_changed"]["parts"],
        serde_json::json!(["scenario"])
    );
}

#[test]
fn the_fingerprint_is_the_one_that_a_kit_prints_and_may_stand_alone() {
    let record = record_of(FORD);
    let fingerprint = record
        .split("fingerprint ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap();
    let kit = exported(
        FORD,
        &Choices {
            product: Product::Kit,
            ..Choices::default()
        },
    );
    assert!(crate::pdfs::pages(&kit)[0].words().contains(fingerprint));

    let typed = format!("Fingerprint {}\n", fingerprint.to_lowercase());
    assert_eq!(
        replay(&format!("{FORD}{MOVED}"), &typed).state["units"]["b1"]["at"],
        "0604"
    );
    assert!(
        replay(&with_stronger_guards(FORD), &typed).log[0].contains(&format!("was {fingerprint}"))
    );
}
