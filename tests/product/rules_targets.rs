//! A variant, a turn condition and a scenario's own changes are made by editing as usual.

use crate::designer::{Designer, FORD};
use egui::Key;
use serde_json::json;

#[test]
fn a_variant_takes_edits_from_any_workspace_and_is_switched_off() {
    let mut designer = Designer::with_game(FORD);
    let printed = designer.save();
    designer
        .choose("Editing", "New variant…")
        .type_text("Wet spring")
        .press(Key::Enter);
    designer
        .must_see("You are editing the variant “Wet spring”.")
        .click("Rules");
    designer
        .click("Terrain effects page")
        .fill("Foot cost of Marsh", "4");
    designer
        .click("Map")
        .must_see("You are editing")
        .click("Marsh")
        .click_hex("0101");
    let mut game = designer
        .click("Forces")
        .fill("Move of Hussars", "5")
        .must_see("3 changes")
        .save();
    let changes = json!([
        { "path": "terrain.marsh.move.foot", "to": 4 },
        { "path": "map.terrain.0101", "to": "marsh" },
        { "path": "units.r3.move", "to": 5 },
    ]);
    assert_eq!(
        game["variants"]
            .as_object_mut()
            .unwrap()
            .shift_remove("wet-spring"),
        Some(json!({ "changes": changes }))
    );
    assert_eq!(game, printed);
    assert_eq!(
        designer.click("Finish this *").value_of("Move of Hussars"),
        "5"
    );
    assert_eq!(
        designer
            .choose("Variants", "Wet spring")
            .value_of("Move of Hussars"),
        "7"
    );
    assert!(!designer.sees("You are editing"));
}

#[test]
fn a_turn_condition_takes_rules_and_refuses_the_map() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Turn conditions page")
        .click("Add a turn condition")
        .type_text("Night")
        .press(Key::Enter);
    designer
        .type_text("4-6")
        .choose("Editing", "Turn condition “Night”")
        .click("Melee page")
        .click("Advance after combat");
    designer
        .click("Map")
        .click("Marsh")
        .click_hex("0101")
        .must_see("A turn condition changes only");
    let game = designer.save();
    let night =
        json!({ "turns": "4-6", "changes": [{ "path": "rules.combat.advance", "to": false }] });
    assert_eq!(game["scenarios"]["main"]["conditions"]["night"], night);
    assert_eq!(game["rules"]["combat"]["advance"], true);
    designer.press(Key::F5);
    assert!(!designer.sees("You are editing"));
    designer
        .press(Key::F5)
        .must_see("You are editing the turn condition “Night”.");
}

#[test]
fn a_scenarios_change_is_listed_and_taken_back() {
    let mut designer = Designer::with_game(FORD);
    designer
        .choose("Editing", "Scenario “Dawn at the ford”")
        .command(Key::Num4)
        .click("Moving and stacking page");
    let game = designer.fill("Stacking limit", "3").save();
    assert_eq!(
        game["scenarios"]["main"]["changes"],
        json!([{ "path": "rules.stacking.limit", "to": 3 }])
    );
    designer
        .click("1 change")
        .must_see("Stacking limit: 2 → 3")
        .click("Take back the change to *");
    assert_eq!(designer.value_of("Stacking limit"), "2");
}

#[test]
fn a_value_that_an_addendum_sets_leads_to_that_addendum() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Morale and rout page")
        .click("Set by the addendum “Longer rout”*");
    let game = designer.fill("Hexes that it runs", "3").save();
    assert_eq!(
        game["addenda"]["longer-rout"]["changes"],
        json!([{ "path": "rules.rout.retreat", "from": 1, "to": 3 }])
    );
}

#[test]
fn the_target_is_followed_through_a_rename_and_dropped_when_it_is_deleted() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Variants page")
        .click("Edit its changes: Dry summer");
    designer
        .choose("More for Dry summer", "Change its id…")
        .fill("New id", "drought")
        .must_see("You are editing");
    assert_eq!(
        designer.save()["variants"]["drought"]["changes"],
        json!([{ "path": "hexsides.stream.move", "to": 0 }])
    );
    assert!(
        !designer
            .choose("More for Dry summer", "Delete")
            .sees("You are editing")
    );
}

#[test]
fn a_playtest_under_way_is_replayed_with_the_variant_that_is_being_edited() {
    let mut designer = crate::fighting::marathon_at_contact();
    let last_move = designer
        .texts()
        .into_iter()
        .find(|text| text.contains("Antiochis moves"))
        .unwrap();
    designer
        .press(Key::F5)
        .choose("Editing", "Variant “Few arrows”")
        .command(Key::Num4)
        .click("Terrain effects page");
    designer
        .fill("Foot cost of Marsh", "2")
        .press(Key::F5)
        .must_see(&last_move);
    designer
        .press(Key::F5)
        .fill("Foot cost of Plain", "no")
        .press(Key::F5);
    assert!(!designer.sees(&last_move));
}

#[test]
fn a_new_turn_condition_takes_its_turns_and_then_the_edits() {
    let mut designer = Designer::with_game(FORD);
    designer
        .choose("Editing", "New turn condition…")
        .type_text("Thaw")
        .press(Key::Enter);
    designer
        .must_see("You are editing the turn condition “Thaw”.")
        .type_text("2-3")
        .press(Key::Enter);
    let game = designer
        .click("Terrain effects page")
        .fill("Foot cost of Marsh", "4")
        .save();
    let changes = json!([{ "path": "terrain.marsh.move.foot", "to": 4 }]);
    assert_eq!(
        game["scenarios"]["main"]["conditions"]["thaw"],
        json!({ "turns": "2-3", "changes": changes })
    );
}
