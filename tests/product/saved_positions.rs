//! Saving a position as a scenario, saying by hand how a scenario starts, and the score.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::json;

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");

/// The Ford, with the hussars on the track.
fn ford_with_hussars_in(place: &str) -> String {
    let text = replaced(
        FORD,
        "b1 = \"0604\"",
        &format!("b1 = \"0604\"\nr3 = \"{place}\""),
    );
    text.replace("vanguard = {", "# {")
        .replace("turn = 1,", "turn = 9,")
}

#[test]
fn in_mid_phase_the_start_of_the_phase_is_offered_and_the_scenario_plays_from_there() {
    let mut designer = Designer::with_game(&ford_with_hussars_in("camp"));
    designer.press(Key::F5);
    designer
        .drag(designer.pile_in("camp"), designer.track_box("lane"))
        .click("End phase");
    designer.must_see("Blue: move your units.");
    designer
        .choose("Record", "Save the position as a scenario…")
        .must_see("It starts right here")
        .click("Cancel");

    designer.click_hex("0604").click_hex("0603");
    designer
        .choose("Record", "Save the position as a scenario…")
        .must_see("This phase is under way");
    let scenario = &designer.click("Save the start of this phase").save()["scenarios"]["from-turn-1-blue-move"];
    assert_eq!(
        scenario["start"],
        json!({ "turn": 1, "phase": "blue-move", "moved": ["r3"] })
    );
    assert_eq!(scenario["setup"]["b1"], "0604");
    assert_eq!(
        scenario["setup"]["r3"],
        json!({ "at": "lane", "came_from": "camp" })
    );

    designer
        .choose("Scenario", "From turn 1, Blue move")
        .must_see("Blue: move your units.");
}

#[test]
fn a_game_under_way_is_set_up_by_hand() {
    let mut designer = Designer::with_game(&ford_with_hussars_in("lane"));
    designer
        .click_at(designer.pile_in("lane"))
        .choose("Came from", "Camp")
        .click("It has turned around");
    designer.choose("Order", "Disrupted").press(Key::Escape);
    designer
        .click("Schedule")
        .fill("First turn", "4")
        .choose("Starts with", "Blue move");
    designer
        .click("Add to those that have moved")
        .type_text("Hussars")
        .press(Key::Enter);
    designer
        .click("Add a lost unit…")
        .type_text("Bowmen")
        .press(Key::Enter);
    designer
        .click("Bowmen counter")
        .must_see("Starts eliminated")
        .fill("Last hex", "0505");
    let scenario = &designer.save()["scenarios"]["main"];
    assert_eq!(
        scenario["start"],
        json!({ "turn": 4, "phase": "blue-move", "moved": ["r3"] })
    );
    assert_eq!(
        scenario["setup"]["r3"],
        json!({ "at": "lane", "came_from": "camp", "turned": true, "status": "disrupted" })
    );
    assert_eq!(
        scenario["out_of_play"],
        json!({ "b3": { "status": "eliminated", "hex": "0505" } })
    );

    designer
        .press(Key::F5)
        .must_see("Turn 4 · Blue move")
        .press(Key::F5);
    let scenario = &designer.fill("Set up in", "0505").save()["scenarios"]["main"];
    assert_eq!(
        (&scenario["setup"]["b3"], scenario["out_of_play"].get("b3")),
        (&json!("0505"), None)
    );
}

#[test]
fn a_decoy_is_set_up_apart_from_its_force() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .click("Schedule")
        .click("Add a force with its own decoy…")
        .type_text("15th Brigade")
        .press(Key::Enter);
    designer
        .must_see("The real marker is with them, in Froidmont")
        .choose("Decoy", "Somewhere else");
    designer
        .fill("Decoy is in", "Rixensart")
        .choose("Came from", "Froidmont");
    assert_eq!(
        designer.save()["scenarios"]["afternoon"]["hidden_forces"],
        json!([{ "units": ["brigade-15"], "decoy": { "at": "rixensart", "came_from": "froidmont" } }])
    );
}

#[test]
fn an_activation_is_taken_up_at_a_chit() {
    let text = replaced(
        FORD,
        "[rules.phases]",
        "[rules.phases]\npull = { kind = 'activate', steps = [{ kind = 'move' }, { kind = 'combat' }] }",
    );
    let text = replaced(&text, "sequence = [", "sequence = [\"pull\", ");
    let mut designer = Designer::with_game(&text);
    designer
        .click("Schedule")
        .choose("Chit drawn", "Blue Army")
        .choose("Its step", "2. Combat (Blue)");
    let start = &designer
        .must_see("Still in the cup")
        .click("Chit of Red Horse")
        .save()["scenarios"]["main"]["start"];
    assert_eq!(
        (&start["chit"], &start["step"]),
        (&json!("blue-army"), &json!(2))
    );
    assert_eq!(start["cup"], json!(["red-army", "red-foot"]));
}

#[test]
fn the_score_says_what_each_sides_points_are_for() {
    let mut designer = Designer::with_game(FORD);
    designer
        .press(Key::F5)
        .click("Umpire")
        .click_hex("0604")
        .click("Remove");
    designer.must_see("Enemy units eliminated: Blue 0, Red 2");
    assert!(!designer.sees("Losses"));

    let one_sided =
        "losses = { for = \"eliminated\", side = \"french\", points = 1 }\n\n[scenarios.village]";
    let both_sides = "losses = { name = \"Losses\", for = \"eliminated\", points = 1, per = \"step\" }\n\n[scenarios.village]";
    let mut designer = Designer::with_game(&replaced(PLANCENOIT, both_sides, one_sided));
    designer
        .press(Key::F5)
        .must_see("Prussian units eliminated: French 0");
    designer.must_see("Plancenoit church held: Prussian 0, French 7");
}
