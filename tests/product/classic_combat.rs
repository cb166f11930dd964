//! Classic combat by mouse: a new game in a system, the Cedar Mountain sample, and an addendum.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::json;

const CEDAR_MOUNTAIN: &str = include_str!("../../sample_scenarios/cedar-mountain.toml");

fn add_unit(designer: &mut Designer, unit_type: &str, name: &str, strength: &str) {
    designer
        .choose("Add a unit", unit_type)
        .type_text(name)
        .press(Key::Enter)
        .fill(&format!("Combat of {name}"), strength);
}

/// Three units and a battery face two hexes. Lakes leave the Militia only a friend's hex to
/// retreat into.
pub fn set_the_table(designer: &mut Designer) {
    designer
        .click("New game")
        .click("Horse and musket")
        .click("Create")
        .click("Lake");
    for hex in ["0605", "0405"] {
        designer.click_hex(hex);
    }
    designer.click("Forces");
    add_unit(designer, "Infantry", "Guards", "6");
    add_unit(designer, "Infantry", "Line", "4");
    add_unit(designer, "Infantry", "Pickets", "1");
    add_unit(designer, "Artillery", "Battery", "3");
    designer.click("Saffron Army*");
    add_unit(designer, "Infantry", "Militia", "3");
    add_unit(designer, "Infantry", "Grenadiers", "6");
    add_unit(designer, "Infantry", "Reserve", "2");
    designer.click("Map");
    for (name, hex) in [
        ("Guards", "0507"),
        ("Line", "0406"),
        ("Pickets", "0607"),
        ("Battery", "0508"),
        ("Militia", "0506"),
        ("Grenadiers", "0606"),
        ("Reserve", "0505"),
    ] {
        designer.drag(designer.at(&format!("{name} counter")), designer.hex(hex));
    }
}

#[test]
fn in_a_new_musket_game_one_hex_is_held_and_the_other_is_driven_through_a_friend_at_lower_odds() {
    let mut designer = Designer::at_start_page();
    set_the_table(designer.settle());
    designer.press(Key::F5).click("End phase");
    designer
        .click("End phase")
        .must_see("The phase cannot end: Guards is in contact with 0506, and must attack (3.2).");

    designer
        .click_hex("0506")
        .click_hex("0606")
        .must_see("Blue: attack 0506 and 0606.")
        .must_see("Line must attack, and would have no hex left but 0506.")
        .click("Cancel");
    designer
        .click_hex("0607")
        .click_hex("0606")
        .click("Attack")
        .click("I rolled 6")
        .must_see("Blue: retreat Pickets by 1 hex.")
        .click_hex("0608")
        .must_see("Saffron: advance into 0607, or stay.")
        .click("Stay");

    designer
        .click_hex("0506")
        .must_see("Battery, in support")
        .click("Settle it on 2:1")
        .must_see("2:1 in place of 4:1")
        .click("Attack")
        .click("I rolled 2")
        .must_see("Saffron: retreat Militia by 1 hex.")
        .must_see("a friend must give way")
        .click_hex("0505")
        .must_see("Saffron: retreat Reserve by 1 hex, to make way for Militia.")
        .click_hex("0504")
        .must_see("At most 1 unit may.")
        .click("Advance");
    let record = designer.saved_record();
    let expected = "attack pickets 0606\nroll 6\nretreat pickets 0608\nend\n\
        attack guards,line,battery 0506 at 2:1\nroll 2\nretreat militia 0505\nretreat reserve 0504\n\
        advance guards\n";
    assert!(record.ends_with(expected), "{record}");
}

#[test]
fn suggested_attacks_are_put_before_the_player_until_no_contact_is_left() {
    let mut designer = Designer::at_start_page();
    set_the_table(designer.settle());
    designer
        .press(Key::F5)
        .click("End phase")
        .click("Suggest attacks")
        .must_see("The first of 2 suggested attacks")
        .click("Attack")
        .click("I rolled 6")
        .click("Stay")
        .must_see("Blue: attack 0606.")
        .click("Attack");
    let record = designer.saved_record();
    assert!(
        record.contains("attack guards,line,battery 0506"),
        "{record}"
    );
    assert!(record.ends_with("attack pickets 0606\n"), "{record}");
}

#[test]
fn the_strong_bot_answers_a_move_in_cedar_mountain_and_the_move_is_taken_back() {
    let mut designer = Designer::with_game(CEDAR_MOUNTAIN);
    designer
        .press(Key::F5)
        .choose("Player of Confederate", "Strong bot")
        .choose("Pace", "At once");
    while designer.value_of("Turn") != "Turn 2 of 9 · 17:20" {
        designer.click("Leave to bot");
    }
    designer.must_see("Union: move your units.");
    assert!(designer.saved_record().contains("arrive thomas"));
    designer.command(Key::Z);
    assert_eq!(designer.value_of("Turn"), "Turn 1 of 9 · 17:00");
}

#[test]
fn cedar_mountain_is_set_up_by_hand_and_played_against_the_bot_to_its_end() {
    let mut designer = Designer::with_game(CEDAR_MOUNTAIN);
    designer
        .press(Key::F5)
        .choose("Player of Confederate", "Standard bot")
        .choose("Pace", "At once")
        .must_see("Union: set up Banks's corps.");
    assert_eq!(designer.value_of("Turn"), "Set-up");
    designer.drag(designer.at("Knap counter"), designer.hex("0101"));
    designer.must_see("0101 is outside the hexes where Knap sets up");
    designer.drag(designer.at("Knap counter"), designer.hex("1407"));
    designer
        .must_see("Knap sets up in 1407.")
        .click_hex("1105")
        .must_see("Banks sets up in 1105.")
        .click("Leave to bot")
        .must_see("Union: move your units.");
    assert_eq!(designer.value_of("Turn"), "Turn 1 of 9 · 17:00");
    while !designer.sees("Play again") {
        designer.click("Leave to bot");
    }
    designer.must_see("The game is over");
}

#[test]
fn the_defender_is_asked_for_his_guns_and_the_odds_follow_his_choice() {
    let game = replaced(
        CEDAR_MOUNTAIN,
        "support = { types",
        "support = { defender = true, types",
    );
    let record = "umpire move geary 1010\numpire skip-to 1\nend\n";
    Designer::with_game(&game)
        .press(Key::F5)
        .load_record("contact.txt", record)
        .click("Suggest attacks")
        .click("Attack")
        .must_see("Confederate: add guns to the defence of")
        .must_see("Poague, in support")
        .click("Add support")
        .must_see("Union: roll against");
}

#[test]
fn an_addendum_makes_attacks_compulsory_and_is_printed_and_compared() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Addenda")
        .click("New entry")
        .type_text("No standing idle")
        .press(Key::Enter)
        .command(Key::Num4)
        .click("Melee page")
        .click("Compulsory attacks")
        .click("Open the entry")
        .click("Use this draft");
    let entry = &designer.save()["addenda"]["no-standing-idle"];
    assert_eq!(
        entry["changes"],
        json!([{ "path": "rules.combat.compulsory", "from": false, "to": true }])
    );

    let sheet = designer.folder.path().join("errata.md");
    designer
        .click("File")
        .click("Export errata or living rules…")
        .click("Markdown")
        .click("Export…")
        .fill("File", sheet.to_str().unwrap());
    let sheet = std::fs::read_to_string(sheet).unwrap();
    assert!(sheet.contains("Compulsory attacks"), "{sheet}");

    designer
        .click("Balance")
        .fill("Number of games", "40")
        .choose("Compare with", "As of 15 Jun 2025")
        .click("Play the games")
        .must_see("40 games of each version played.")
        .must_see("The difference ");
}

#[test]
fn a_new_game_takes_the_rules_of_another() {
    let mut designer = Designer::at_start_page();
    let other = designer.folder.path().join("other.toml");
    std::fs::write(&other, CEDAR_MOUNTAIN).unwrap();
    designer
        .settle()
        .click("New game")
        .click("The rules of another game…")
        .fill("File", "no such file")
        .must_see("no such file")
        .click("The rules of another game…")
        .fill("File", other.to_str().unwrap())
        .must_see("The rules of Cedar Mountain")
        .click("Create");
    let game = designer.save();
    assert_eq!(game["rules"]["combat"]["compulsory"], true);
    assert_eq!(game["sides"]["union"]["name"], "Union");
    assert_eq!(
        (&game["title"], game.get("units")),
        (&json!("My game"), None)
    );
}

#[test]
fn the_rules_are_switched_on_in_their_forms_and_a_free_set_up_is_made_in_the_schedule() {
    let mut designer = Designer::with_game(FORD);
    designer
        .command(Key::Num4)
        .click("Melee page")
        .click("Choice of lower odds")
        .click("Artillery support rule")
        .click("Retreat and advance page")
        .choose("When there is no room", "Displace")
        .fill("Most units", "1")
        .click("Schedule");
    designer.drag(
        designer.at("Reinforcement 1st Levy and 2nd Levy"),
        designer.at("Free set-up, Blue"),
    );
    let game = designer.save();
    assert_eq!(game["rules"]["combat"]["lower_odds"], true);
    assert!(game["rules"]["combat"]["support"].is_object());
    assert_eq!(game["rules"]["retreat"], json!({ "crowded": "displace" }));
    assert_eq!(game["rules"]["advance"], json!({ "limit": 1 }));
    assert_eq!(
        game["scenarios"]["main"]["reinforcements"]["levy"]["turn"],
        0
    );
}
