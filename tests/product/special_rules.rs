//! Special rules by mouse: written as sentences, tried, played, printed and compared.

use crate::designer::{Designer, replaced};
use egui::Key;
use serde_json::json;

const GAME: &str = r##"
format = 1
title = "The bridge"
sides = { blue = { name = "Blue", color = "#3b6ea5" }, red = { name = "Red", color = "#a8443a" } }
terrain = { clear = { symbol = ".", move = 1 }, woods = { symbol = "w", move = 2 } }
hexsides.river = { move = "no" }
roads.road = { move = 1 }
unit_types = { infantry = {}, cavalry = {}, engineer = {} }

[map]
terrain = """
. . . . . .
. w . . . .
. . . . . .
. . . . . .
. . . . . .
"""
hexsides.river = ["0503/0504"]
roads.road = ["0501 0502 0503 0504 0505"]

[formations]
army = { name = "Blue Army", side = "blue" }
guard = { name = "The Guard", parent = "army" }
foe = { name = "Red Army", side = "red" }

[units]
hussars = { formation = "army", type = "cavalry", combat = 10, move = 4 }
sappers = { formation = "army", type = "engineer", combat = 1, move = 3 }
grenadiers = { formation = "guard", type = "infantry", combat = 6, move = 3 }
rifles = { formation = "foe", type = "infantry", combat = 5, move = 3 }
militia = { formation = "foe", type = "infantry", combat = 2, move = 3 }

[rules]
sequence = ["blue-move", "blue-combat", "red-move"]
combat.table = "combat"
phases.blue-move = { kind = "move", side = "blue" }
phases.blue-combat = { kind = "combat", side = "blue" }
phases.red-move = { kind = "move", side = "red" }

[tables.combat]
kind = "odds"
columns = ["1:1", "2:1"]
rows = { 1 = ["AE", "-"], 2 = ["AE", "-"], 3 = ["-", "-"], 4 = ["-", "DE"], 5 = ["DE", "DE"], 6 = ["DE", "DE"] }

[results]
AE = { attacker = { eliminate = true } }
DE = { defender = { eliminate = true } }

[scenarios.main]
turns = 3
setup = { hussars = "0203", sappers = "0504", grenadiers = "0105", rifles = "0202", militia = "0502" }
victory.losses = { for = "eliminated", points = 1 }
"##;

fn at_special_rules(game: &str) -> Designer {
    let mut designer = Designer::with_game(game);
    designer.click("Rules").click("Special rules page");
    designer
}

fn begin(designer: &mut Designer, purpose: &str, name: &str) {
    designer
        .click("New rule")
        .click(purpose)
        .type_text(name)
        .press(Key::Enter);
}

/// The rulebook, as it is exported.
fn rulebook(designer: &mut Designer) -> String {
    let file = designer.folder.path().join("rules.md");
    designer.save();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command
        .arg("export")
        .arg(designer.file())
        .args(["-o", "rules.md", "--part", "rules"]);
    assert!(
        command
            .current_dir(designer.folder.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn cavalry_attacks_woods_at_half_strength() {
    const SENTENCE: &str = "The attack of cavalry is halved when the target is woods.";
    let mut designer = at_special_rules(GAME);
    begin(&mut designer, "Change a number*", "Horses in woods");
    designer
        .click("a unit")
        .click("Cavalry")
        .press(Key::Escape)
        .click("+ when")
        .click("is of a terrain…")
        .click("Woods")
        .click("Done")
        .must_see(SENTENCE)
        .must_see("It fits 1 unit, ringed. It fits 1 hex, tinted.")
        .must_see("Yes: the target is woods")
        .must_see("So it applies here.");
    let wanted = json!({
        "affects": "attack",
        "times": 0.5,
        "name": "Horses in woods",
        "when": { "unit": { "type": "cavalry" }, "target": { "terrain": "woods" } },
    });
    assert_eq!(
        designer.save()["rules"]["modifiers"]["horses-in-woods"],
        wanted
    );
    assert!(rulebook(&mut designer).contains(SENTENCE));

    designer
        .press(Key::F5)
        .click("End phase")
        .click_hex("0202")
        .must_see("5 : 5 strength")
        .must_see("Hussars by “Horses in woods”")
        .click("Open the rule Horses in woods")
        .must_see(SENTENCE);
}

#[test]
fn letters_typed_at_an_open_menu_search_it_and_pick_no_map_tool() {
    let many_types = "unit_types = { a = {}, b = {}, c = {}, d = {}, e = {}, f = {}, g = {}, ";
    let mut designer = at_special_rules(&replaced(GAME, "unit_types = { ", many_types));
    begin(&mut designer, "Change a number*", "Horses");
    designer.click("halved").press(Key::R).press(Key::Escape);
    designer
        .click("a unit")
        .type_text("cav")
        .click("Cavalry")
        .must_see("The attack of cavalry is halved.");
    assert_eq!(designer.value_of("Search the list"), "cav");
}

#[test]
fn the_guard_may_not_move_until_its_side_has_lost_ten_strength_points() {
    let mut designer = at_special_rules(GAME);
    begin(&mut designer, "Forbid something*", "The last reserve");
    designer
        .click("A unit")
        .click("The Guard")
        .press(Key::Escape)
        .click("+ when")
        .click("The game")
        .click("A side has lost so much…")
        .press(Key::Escape)
        .click("when")
        .click("Unless, or until")
        .must_see("A unit of The Guard may not move unless the unit's side has lost at least 10 strength points.");

    designer
        .press(Key::F5)
        .click_hex("0105")
        .click_hex("0104")
        .must_see("Grenadiers may not move to 0104, by “The last reserve”.");
    designer.control("Open the rule The last reserve");
    designer
        .press(Key::Escape)
        .click("Umpire")
        .click_hex("0203")
        .click("Remove")
        .click("Back to play")
        .click_hex("0105")
        .click_hex("0104");
    assert!(designer.saved_record().contains("move grenadiers 0104"));
}

#[test]
fn an_engineer_blows_the_bridge_and_then_nobody_may_cross() {
    let mut designer = at_special_rules(GAME);
    begin(&mut designer, "Add an order*", "Blow the bridge");
    designer
        .click("a unit")
        .click("Engineer")
        .click("Only those that…")
        .click("is in certain hexes, or a zone…")
        .click("Pick hexes on the map…")
        .click_hex("0503")
        .click_hex("0504")
        .click("Done")
        .click("+ more")
        .click("Only on a die roll…")
        .fill("Rolls", "1-4")
        .press(Key::Escape)
        .click("(do what?)")
        .click("Put a marker on a hex…")
        .fill("New marker", "Blown")
        .click("(which hex?)")
        .click("Pick hexes on the map…")
        .click_hex("0504")
        .click("Done")
        .must_see("Either side may give an order to an engineer that is in hex 0503 or hex 0504, on a roll of 1 to 4 with d6: mark hex 0504 Blown.");
    begin(&mut designer, "Forbid something*", "The bridge is down");
    designer
        .click("+ when")
        .click("has a marker…")
        .click_first("Blown")
        .click("Done")
        .must_see("A unit may not move when the hex entered is marked Blown.");

    designer
        .press(Key::F5)
        .click_hex("0504")
        .click("Blow the bridge")
        .must_see("It happens on 1-4.")
        .click("I rolled 3")
        .must_see("“Blow the bridge”: hex 0504 is marked Blown.")
        .click_hex("0505")
        .click("End phase")
        .click("End phase")
        .click_hex("0502")
        .click_hex("0504")
        .must_see("Militia may not move to 0504, by “The bridge is down”.");
}

#[test]
fn the_program_says_why_a_rule_never_applies() {
    let mut designer = at_special_rules(GAME);
    begin(&mut designer, "Change a number*", "Mounted arms");
    for unit_type in ["Cavalry", "Engineer"] {
        designer
            .click("+ when")
            .click("The unit")
            .click("is of a type…")
            .click(unit_type)
            .press(Key::Escape);
    }
    designer
        .must_see(
            "it is never so at once that the unit is cavalry and that the unit is an engineer",
        )
        .must_see("No unit on the map fits it.")
        .must_see("No: the unit is an engineer");
}

#[test]
fn balance_lists_a_rule_that_could_apply_and_never_did() {
    let rule = "modifiers.far = { name = 'Far bank', affects = 'attack', add = 1, when = { unit.is = 'rifles', target.in = '0605' } }";
    let mut designer = Designer::with_game(&replaced(GAME, "[rules]", &format!("[rules]\n{rule}")));
    designer
        .click("Balance")
        .fill("Number of games", "10")
        .click("Play the games")
        .click_in_view("Never applied: Far bank")
        .must_see("Yes: the unit is Rifles")
        .must_see("No: the target is hex 0605");
}

#[test]
fn demoralisation_is_taken_from_the_recipes_amended_and_compared() {
    let mut designer = at_special_rules(GAME);
    designer
        .click("From a recipe…")
        .fill("Search the recipes", "demoralis")
        .click("Army demoralisation")
        .choose("The army", "Red")
        .fill("Strength points lost", "7")
        .click("Add to the game")
        .must_see("Red has lost at least 7 strength points")
        .click("Addenda")
        .click("New entry")
        .type_text("A brittle army")
        .press(Key::Enter)
        .command(Key::Num4)
        .click_in_view("at least 7 strength points")
        .fill("At least, number", "2")
        .press(Key::Escape);
    let change =
        json!({ "path": "rules.events.the-army-breaks.when.count.min", "from": 7, "to": 2 });
    assert_eq!(
        designer.save()["addenda"]["a-brittle-army"]["changes"],
        json!([change])
    );

    designer
        .click("Balance")
        .fill("Number of games", "20")
        .choose("Compare with", "As printed")
        .click("Play the games")
        .must_see("The army breaks: ")
        .must_see("Demoralised by turn");
}

#[test]
fn a_rule_that_is_moved_up_is_saved_in_its_new_place() {
    let rules = "[rules]
        modifiers.first = { affects = 'move', to = 1 }
        modifiers.second = { affects = 'move', to = 2 }";
    let mut designer = at_special_rules(&replaced(GAME, "[rules]", rules));
    designer.click("More for Second").click("Move it up").save();
    let text = std::fs::read_to_string(designer.file()).unwrap();
    assert!(text.find("second") < text.find("first"), "{text}");
}

#[test]
fn a_free_phase_shows_its_text_and_lets_the_players_roll_mark_and_count() {
    let rules = "[rules]
        phases.air = { kind = 'free', side = 'blue', text = 'Fly your missions.' }
        states.hit = {}
        tallies.bombs = { start = 3 }";
    let game = replaced(
        &replaced(GAME, "[rules]", rules),
        "sequence = [",
        "sequence = ['air', ",
    );
    let mut designer = Designer::with_game(&game);
    designer
        .press(Key::F5)
        .must_see("Fly your missions.")
        .click("d6")
        .click("I rolled 5")
        .click_hex("0303")
        .click("Hit")
        .click_in_view("Bombs: one less");
    let record = designer.saved_record();
    assert!(
        record.contains("umpire roll d6\nroll 5\numpire set hit 0303\numpire tally bombs 2\n"),
        "{record}"
    );
}

#[test]
fn the_lowest_score_that_a_record_can_give_goes_no_lower() {
    let mut designer = Designer::with_game(GAME);
    designer
        .press(Key::F5)
        .load_record("low", "umpire score blue -2147483648\n")
        .click("Umpire")
        .click_in_view("Extra points of Blue: one less");
    let record = designer.saved_record();
    assert_eq!(record.matches("umpire score").count(), 1, "{record}");
}

#[test]
fn an_order_that_takes_a_hex_waits_for_a_click_on_one() {
    let rules = "[rules]
        states.mined = {}
        events.mine = { name = 'Lay mines', on = 'order', each.type = 'engineer', hex = {}, when.range = 1, do = [{ set = 'mined', hex = 'to' }] }";
    let mut designer = Designer::with_game(&replaced(GAME, "[rules]", rules));
    designer
        .press(Key::F5)
        .click_hex("0504")
        .click("Lay mines")
        .must_see("choose the hex for “Lay mines”")
        .click_hex("0101")
        .must_see("are not met")
        .click_hex("0505");
    assert!(designer.saved_record().contains("order mine sappers 0505"));
}

#[test]
fn a_unit_and_a_hex_are_given_markers_and_tags_in_their_inspectors() {
    let mut designer =
        Designer::with_game(&replaced(GAME, "[rules]", "[rules]\nstates.tired = {}"));
    designer
        .click_hex("0303")
        .click_in_view("Add to the hex's markers")
        .click("Tired");
    designer
        .click_hex("0203")
        .click_in_view("Add to its markers at the start")
        .click("Tired");
    designer.click("Forces").fill("Tags", "light, elite");
    let saved = designer.save();
    assert_eq!(
        saved["scenarios"]["main"]["hex_states"]["0303"],
        json!(["tired"])
    );
    assert_eq!(
        saved["scenarios"]["main"]["setup"]["hussars"],
        json!({ "at": "0203", "states": ["tired"] })
    );
    assert_eq!(saved["units"]["hussars"]["tags"], json!(["light", "elite"]));
}

impl Designer {
    /// Scrolls to a control, and clicks it.
    fn click_in_view(&mut self, name: &str) -> &mut Self {
        self.control(name).scroll_to_me();
        self.settle().click(name)
    }
}
