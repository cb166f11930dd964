//! Asking the rules on the map, the minimap, and going to a hex.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;

const BRIHUEGA: &str = include_str!("../../sample_scenarios/brihuega.toml");

#[test]
fn answers_follow_the_selection_and_the_brush() {
    let mut designer = Designer::with_new_game();
    designer
        .click("Ask the rules")
        .must_see("The game has no unit yet")
        .choose("Question", "Sight from a hex");
    designer
        .must_see("Click a hex to look from")
        .click_hex("0407")
        .fill("Range", "2")
        .must_see("In sight: 18 hexes");
    designer
        .click("Woods")
        .click_hex("0406")
        .must_see("Hidden: 1 hex")
        .command(Key::Z)
        .must_see("In sight: 18 hexes");

    designer
        .click("Game")
        .click("Add a unit")
        .command(Key::Num1)
        .choose("Question", "A unit's reach");
    designer
        .must_see("is not set up")
        .click("Select tool")
        .click_hex("0707")
        .fill("Turns", "1")
        .must_see("In 1 turn: ");
    designer
        .choose("Question", "Zones of control")
        .must_see("No unit on the map has a zone");
    designer
        .choose("Question", "Supply")
        .must_see("no supply rule");
    designer
        .choose("Question", "Distance from an entry box")
        .must_see("no entry box");
    assert!(!designer.click("Stop asking").sees("no entry box"));
}

#[test]
fn a_draft_with_errors_is_answered() {
    let mut designer = Designer::with_game(&replaced(FORD, "format = 1", "format = 1\nfromat = 1"));
    designer
        .click("Ask the rules")
        .must_see("In 2 turns: ")
        .must_see("The game has 1 error");
    designer
        .choose("Question", "Distance from an entry box")
        .must_see("Up to ")
        .click("Turns")
        .must_see("In 1 ");
    let mut designer = Designer::with_game(BRIHUEGA);
    designer
        .click("Ask the rules")
        .choose("Question", "Supply")
        .must_see("Source of supply: ")
        .must_see("In supply: ");
}

#[test]
fn the_minimap_and_a_label_lead_across_the_map() {
    let mut designer = Designer::at_start_page();
    designer
        .click("New game")
        .click("Columns")
        .command(Key::A)
        .type_text("90")
        .fill("Rows", "70");
    let is_central =
        |designer: &Designer, label| designer.hex(label).distance(designer.at("Map canvas")) < 80.0;
    assert!(!designer.sees("Minimap"));
    designer
        .command(Key::G)
        .fill("Hex label", "9971")
        .must_see("no hex or place “9971”")
        .fill("Hex label", " 8012 ");
    assert!(is_central(&designer, "8012"));
    assert!(is_central(designer.click("Minimap"), "4535"));
    let map = designer.control("Minimap").rect();
    assert!(is_central(
        designer.drag(map.center(), map.left_bottom()),
        "0170"
    ));
    designer.hover(map.center()).click("Hide the minimap");
    assert!(!designer.sees("Minimap"));
    designer
        .click("View")
        .click("Show or hide the minimap")
        .must_see("Minimap");
}
