//! An id changes with every mention of it, and nothing in use is deleted unasked.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::json;

#[test]
fn a_code_changes_in_every_cell_and_a_bad_one_is_refused() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Result codes page")
        .click("Result R")
        .choose("More for R", "Change its code…");
    designer
        .fill("New code", " ")
        .must_see("cannot be empty")
        .fill("New code", "EX")
        .must_see("“EX” is taken");
    let game = designer
        .fill("New code", "Rt")
        .must_see("Result Rt")
        .must_see("Nothing is wrong")
        .save();
    assert_eq!(
        game["tables"]["melee"]["rows"]["6"],
        json!(["DB", "Rt", "Rt Rt", "DE"])
    );
    designer.command(Key::Z).save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn a_section_is_renumbered_in_citations_and_addenda() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Rulebook page")
        .click("Renumber…")
        .fill("New number", "5.4");
    assert!(
        designer
            .value_of("Section 6.2")
            .ends_with("Fire (5.4) can cause a rout.")
    );
    designer.must_see("Nothing is wrong").save();
    assert_eq!(
        std::fs::read_to_string(designer.file()).unwrap(),
        FORD.replace("5.1", "5.4")
    );
}

#[test]
fn a_way_of_moving_and_a_heading_are_followed_into_costs_and_changes() {
    let cell = "changes = [{ path = 'tables.melee.rows.1.\"3:1\"', to = \"DB\" }]";
    let mut designer = Designer::with_game(&replaced(
        FORD,
        "changes = [{ path = \"hexsides.stream.move\", to = 0 }]",
        cell,
    ));
    designer
        .command(Key::Num4)
        .click("Combat tables page")
        .fill("Heading 3:1", "4:1")
        .click("Unit types page");
    let game = designer
        .choose("Moves as of Cavalry", "Rename “Horse”…")
        .fill("New id", "mounted")
        .save();
    assert_eq!(
        game["terrain"]["woods"]["move"],
        json!({ "foot": 2, "mounted": 3 })
    );
    assert_eq!(
        game["variants"]["dry-summer"]["changes"][0]["path"],
        "tables.melee.rows.1.\"4:1\""
    );
}

#[test]
fn the_delete_key_leaves_alone_what_is_selected_in_another_workspace() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click_hex("0604")
        .must_see("Back to the tray")
        .command(Key::Num4)
        .press(Key::Delete)
        .save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn deleting_says_first_where_a_thing_is_used() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Terrain effects page")
        .choose("More for Woods", "Delete");
    designer
        .must_see("8 hexes of the map")
        .must_see("The addendum “Missing copse”")
        .click("Keep it")
        .must_see("More for Woods");
    designer
        .choose("More for Marsh", "Delete")
        .must_see("2 hexes of the map")
        .click("Delete anyway");
    designer
        .click("Add a road")
        .type_text("Trail")
        .press(Key::Enter)
        .choose("More for Trail", "Delete")
        .must_see("Deleted Trail.");
    let game = designer.must_see("Nothing is wrong").save();
    assert_eq!(game["terrain"].get("marsh"), None);
    assert!(!game["map"]["terrain"].as_str().unwrap().contains('m'));
    designer
        .click("Map")
        .click("Landing")
        .click("Delete the zone")
        .must_see("the reinforcement “1st Levy and 2nd Levy”");
}
