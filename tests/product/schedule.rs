//! The Forces and Schedule workspaces.

use crate::designer::{Designer, FORD};
use egui::Key;
use serde_json::json;

#[test]
fn units_are_edited_in_the_table_and_moved_in_the_tree() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Forces")
        .fill("Combat of Hussars", "5 / 3")
        .choose("Type of Hussars", "Infantry");
    designer
        .fill("Move of Hussars", "fast")
        .must_see("Move of Hussars is left as it was.");
    designer.drag(designer.at("Hussars counter"), designer.at("Red Foot"));
    let hussars = json!({ "name": "Hussars", "formation": "red-foot", "type": "infantry", "combat": [5, 3], "move": 7, "morale": 4 });
    assert_eq!(designer.save()["units"]["r3"], hussars);
}

#[test]
fn a_reinforcement_is_moved_and_made_a_pool_by_chance() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Schedule");
    let card = designer
        .control("Reinforcement Red Horse")
        .rect()
        .left_center()
        + egui::vec2(30.0, 0.0);
    designer.drag(card, designer.at("Turn 4, Red"));
    designer
        .click("Optional: *")
        .click("A pool: *")
        .fill("Draws a turn", "2")
        .click("By chance: *")
        .click("Due on 1-2");
    designer
        .choose("Enters at", "Pick on the map…")
        .click_hex("1001")
        .click_hex("1002")
        .click("Done");
    designer.must_see("Reinforcement Red Horse");
    let wanted = json!({ "turn": 4, "units": ["red-horse"], "optional": true, "draw": 2, "chance": { "on": "1-2" }, "enter": ["1001", "1002"] });
    assert_eq!(
        designer.save()["scenarios"]["main"]["reinforcements"]["vanguard"],
        wanted
    );
}

#[test]
fn scenarios_are_copied_renamed_added_and_deleted() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Schedule")
        .click("Copy this scenario")
        .type_text("Dusk")
        .press(Key::Enter)
        .fill("Last turn", "6")
        .fill("Each turn", "2");
    designer
        .click("Add a scenario")
        .type_text("Skirmish")
        .press(Key::Enter);
    designer
        .choose("Add a victory condition", "Holding hexes")
        .click_hex("0604")
        .click("Done")
        .fill("Points", "3");
    designer
        .click("Dawn at the ford")
        .click("Delete this scenario");
    let scenarios = &designer.save()["scenarios"];
    assert_eq!(
        scenarios.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["dusk", "skirmish"]
    );
    assert_eq!(
        [
            &scenarios["dusk"]["turns"],
            &scenarios["dusk"]["command_points"]["red"]["per_turn"]
        ],
        [6, 2]
    );
    assert_eq!(scenarios["dusk"]["setup"]["b1"], "0604");
    assert_eq!(
        scenarios["skirmish"]["victory"],
        json!({ "hexes": { "for": "hexes", "points": 3, "where": ["0604"] } })
    );
}

#[test]
fn the_game_is_shown_as_of_a_date() {
    let mut designer = Designer::with_game(FORD);
    designer
        .hover(designer.hex("0702"))
        .settle()
        .must_see("0702 · Woods")
        .choose("As of", "1 Mar 2025");
    designer
        .hover(designer.hex("0702"))
        .settle()
        .must_see("0702 · Clear");
}
