//! A record is loaded on the game that it was played on, or the designer is told what has changed.

use crate::designer::{Designer, FORD};
use egui::Key;

const LATER: &str = "
[addenda.later]
date = 2026-02-01
kind = 'change'
text = 'A later change.'
changes = [{ path = 'scenarios.main.setup.b1', to = '0202' }]
";

/// The Ford, played until the 1st Foot has moved, and the record of that.
fn played() -> (Designer, String) {
    let mut designer = Designer::with_safe(FORD);
    designer
        .press(Key::F5)
        .click_box("camp")
        .pass_until("bring on Guards")
        .click_box("camp")
        .pass_until("Blue: move");
    let record = designer.click_hex("0604").click_hex("0704").saved_record();
    (designer, record)
}

#[test]
fn after_an_addendum_a_record_plays_as_it_was_played() {
    let (_, record) = played();
    let mut designer = Designer::with_game(&format!("{FORD}{LATER}"));
    designer
        .load_record("first", &record)
        .must_see("on the game as of")
        .must_see("1st Foot moves from 0604 to 0704.");
    assert_eq!(designer.saved_record(), record);

    designer
        .click("As of")
        .click("Latest*")
        .must_see("This branch was played as of")
        .must_see("stops fitting");
    designer
        .click("Show it as played")
        .must_see("1st Foot moves from 0604 to 0704.");
    assert!(!designer.sees("This branch was played"));
}

#[test]
fn when_no_date_fits_the_changes_are_told_and_the_designer_chooses() {
    let (mut designer, record) = played();
    designer
        .click("Forces")
        .click("1st Foot counter")
        .fill("Move", "9")
        .save();
    let file = designer.file();
    designer.crash().open(&file).load_record("first", &record);
    designer
        .must_see("There are changes in the units.")
        .must_see("Movement of 1st Foot: 4 → 9")
        .click("Cancel");
    assert!(!designer.sees("Back to editing"));
    designer
        .load_record("first", &record)
        .click("Play it on this version")
        .must_see("from 0604 to 0704.");
}

#[test]
fn an_example_made_from_a_record_follows_the_game() {
    let (_, record) = played();
    let mut designer = Designer::with_game(FORD);
    designer
        .load_record("first", &record)
        .choose("Record", "Save as an example of play…")
        .fill("Name", "March");
    let game = designer.save();
    assert!(
        game["examples"]["march"]["record"]
            .as_str()
            .unwrap()
            .starts_with("scenario main\narrive ")
    );
}

#[test]
fn a_record_from_before_a_resize_is_carried_to_the_new_labels() {
    let (mut designer, record) = played();
    designer
        .click("Map")
        .click("Resize…")
        .click("West: one more")
        .click("West: one more")
        .click("Resize the map");
    designer
        .load_record("first", &record)
        .must_see("The map has been resized");
    designer
        .click("Play it on this version")
        .must_see("1st Foot moves from 0804 to 0904.");
}

#[test]
fn the_heading_of_a_bots_record_is_no_note() {
    let mut designer = Designer::with_game(FORD);
    designer.load_record(
        "bot",
        "# Bot game 1 of seed 1\n# Checksum 0123ABCD\n# Mine\narrive r1 camp\n",
    );
    assert!(designer.sees("Mine") && !designer.sees("Bot game 1") && !designer.sees("Checksum"));
}
