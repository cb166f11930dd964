//! The guided tour, followed to the letter and by its own buttons.

use crate::designer::{Designer, FORD};
use egui::Key;

/// Calls `at` on the way, with a name for each moment that the tutorial has a picture of.
pub fn follow(designer: &mut Designer, mut at: impl FnMut(&mut Designer, &str)) {
    designer
        .click("Take the tour")
        .must_see("Paint a wood")
        .click("Woods");
    designer
        .drag(designer.hex("0402"), designer.hex("0602"))
        .must_see("Draw a road")
        .click("Road");
    designer
        .drag(designer.hex("0104"), designer.hex("1004"))
        .must_see("Raise a unit for Blue");
    at(designer, "map");
    designer
        .click("Forces")
        .choose("Add a unit", "Infantry")
        .type_text("Guards");
    designer
        .press(Key::Enter)
        .press(Key::Escape)
        .must_see("And an enemy");
    designer
        .click("Saffron Army")
        .choose("Add a unit", "Infantry")
        .type_text("Raiders")
        .press(Key::Enter)
        .press(Key::Escape);
    at(designer.must_see("Set them up"), "forces");
    designer.click("Map");
    designer
        .drag(designer.at("Guards counter"), designer.hex("0404"))
        .must_see("Set them up");
    designer
        .drag(designer.at("Raiders counter"), designer.hex("0704"))
        .must_see("Sandtable checks as you go");
    designer
        .click("Next")
        .click("Start playtest")
        .must_see("March on the enemy")
        .click_hex("0404");
    designer
        .click_hex("0604")
        .must_see("Click End phase, which")
        .click("End phase")
        .click_hex("0704");
    at(designer, "battle");
    designer
        .click("Attack")
        .click("I rolled 3")
        .must_see("That is a game")
        .click("Finish");
    assert!(!designer.sees("TOUR"));
}

#[test]
fn the_tour_builds_a_game_and_fights_it() {
    let mut designer = Designer::at_start_page();
    follow(&mut designer, |_, _| {});
    let game = designer.press(Key::F5).save();
    assert_eq!(
        game["scenarios"]["main"]["setup"],
        serde_json::json!({ "guards": "0404", "raiders": "0704" })
    );
}

#[test]
fn the_tour_can_do_each_step_of_building_itself() {
    let mut designer = Designer::at_start_page();
    designer.click("Take the tour");
    for _ in 0..5 {
        designer.click("Do it for me");
    }
    designer
        .must_see("Nothing is wrong with this game.")
        .click("Next")
        .click("Do it for me");
    designer
        .must_see("Blue: move your units.")
        .must_see("March on the enemy")
        .click("End the tour");
    assert!(!designer.sees("March on the enemy"));
}

#[test]
fn the_tour_asks_before_it_takes_the_place_of_unsaved_work() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Lake")
        .click_hex("0602")
        .click("Help")
        .click("Take the tour")
        .must_see("Save the changes to The Ford?");
    designer.click("Don't save").must_see("Paint a wood");
}

#[test]
fn the_tour_waits_until_the_enemies_stand_face_to_face() {
    let mut designer = Designer::at_start_page();
    designer.click("Take the tour");
    for _ in 0..5 {
        designer.click("Do it for me");
    }
    designer
        .click("Next")
        .click("Do it for me")
        .click_hex("0404")
        .click_hex("0304")
        .must_see("March on the enemy");
    designer
        .command(Key::Z)
        .press(Key::Escape)
        .click_hex("0404")
        .click_hex("0604")
        .must_see("Click End phase, which");
}

#[test]
fn the_card_can_be_dragged_out_of_the_way() {
    let mut designer = Designer::at_start_page();
    let before = designer.click("Take the tour").at("Skip");
    let by = egui::vec2(-300.0, -200.0);
    let grip = before + egui::vec2(70.0, 0.0);
    assert!((designer.drag(grip, grip + by).at("Skip") - before - by).length() < 2.0);
}
