//! How much of the window the map has, the panels that fold, and the short ways to everyday things.

use crate::designer::{Designer, FORD, replaced};
use egui::{Event, Key};
use serde_json::json;

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");

fn share_of_map(designer: &Designer) -> f32 {
    designer.control("Map canvas").rect().area() / designer.window.ctx.content_rect().area()
}

fn paste(designer: &mut Designer, text: &str) {
    designer.window.event(Event::Paste(text.into()));
    designer.settle();
}

#[test]
fn the_map_has_most_of_the_window_and_one_key_gives_it_nearly_all() {
    let mut designer = Designer::with_game_in_window(FORD, [1440.0, 900.0]);
    let at_first = share_of_map(&designer);
    assert!(at_first >= 0.6, "{at_first}");
    designer.press(Key::F4);
    assert!(share_of_map(&designer) > 0.88);
    designer.click("Show the panels");
    assert_eq!(share_of_map(&designer), at_first);
    designer
        .press(Key::F5)
        .click("Only the map")
        .must_see("Red: bring on");
    assert!(share_of_map(&designer) > 0.8);
    designer.click("Forces").must_see("Red Horse");
}

#[test]
fn the_folded_palette_paints_and_a_folded_panel_stays_so_until_something_in_it_is_gone_to() {
    let broken = replaced(FORD, "delay = \"1-3\"", "delay = \"1-6\"");
    let mut designer = Designer::with_game_in_window(&broken, [1440.0, 900.0]);
    designer.click("Woods").click_hex("0101");
    assert!(
        designer.save()["map"]["terrain"]
            .to_string()
            .starts_with("\"w . w")
    );
    designer
        .click("Fold the inspector")
        .click("Forces")
        .click("Map");
    assert!(!designer.sees("Subtitle") && designer.sees("Unfold the inspector"));
    designer.click("Fold the findings");
    assert!(!designer.sees("delay-never-clears"));
    designer
        .click("Unfold the findings")
        .click("delay-never-clears*");
    designer.must_see("Held on 1-6");
}

#[test]
fn a_map_of_14_by_10_hexes_is_fitted_large_enough_for_its_numbers_and_names() {
    for size in [[1440.0, 900.0], [1280.0, 720.0]] {
        let mut designer = Designer::with_game_in_window(FORD, size);
        let row = ". ".repeat(14) + "\n";
        let start = FORD.find("terrain = \"\"\"").unwrap();
        let end = FORD.find("[map.hexsides]").unwrap();
        let terrain = format!("terrain = '''\n{}'''\n", row.repeat(10));
        let game = replaced(FORD, &FORD[start..end], &terrain);
        let game = replaced(&game, "columns = 10\nrows = 7", "columns = 14\nrows = 10");
        let file = designer.file().with_file_name("larger.toml");
        std::fs::write(&file, game).unwrap();
        designer.open(&file);
        let canvas = designer.control("Map canvas").rect();
        assert!(canvas.contains(designer.hex("0101")) && canvas.contains(designer.hex("1410")));
        // Hexes are 1.5 units apart, and numbers and names show from 23 pixels a unit.
        let pixels_a_unit = (designer.hex("0301").x - designer.hex("0101").x) / 3.0;
        assert!(pixels_a_unit >= 23.0, "{pixels_a_unit} at {size:?}");
    }
}

#[test]
fn a_playtest_opens_with_the_whole_map_and_its_track_in_view() {
    let mut designer = Designer::with_game_in_window(FORD, [1440.0, 900.0]);
    designer.press(Key::F5);
    let canvas = designer.control("Map canvas").rect();
    let corners = [designer.hex("0101"), designer.hex("1007")];
    let boxes = [designer.track_box("camp"), designer.track_box("gate")];
    assert!(
        corners
            .into_iter()
            .chain(boxes)
            .all(|it| canvas.contains(it))
    );
}

#[test]
fn the_table_of_units_fits_the_window() {
    let mut designer = Designer::with_game_in_window(PLANCENOIT, [1440.0, 900.0]);
    designer.click("Forces");
    let last = designer.control("Sort by Starts").rect();
    assert!(last.right() <= designer.control("Fold the inspector").rect().left());
}

#[test]
fn a_pasted_order_of_battle_is_offered_its_formations_and_types() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Forces").click("Red Horse");
    paste(
        &mut designer,
        "Name\tFormation\tType\tCombat\tMove\nPikes\tMilitia\tPikemen\t3\t3\n",
    );
    designer.must_see("Militia").must_see("Pikemen");
    designer
        .choose("Side of new formations", "Red")
        .click("Make them and paste");
    assert_eq!(designer.value_of("Combat of Pikes"), "3");
    let game = designer.save();
    assert_eq!(game["formations"]["militia"]["side"], "red");
    assert_eq!(game["units"]["pikes"]["type"], "pikemen");
    assert!(game["unit_types"]["pikemen"].is_object());
}

#[test]
fn the_usual_codes_of_a_table_get_their_meanings_in_one_click() {
    let row = r#"1 = ["Ae", "Ar2", "D1", "NE Ex Zap"]"#;
    let mut designer = Designer::with_game(&replaced(FORD, r#"1 = ["AL", "AL", "AB", "-"]"#, row));
    designer.click("Rules").click("Combat tables page");
    designer
        .must_see("Ar2: attacker retreats 2 hexes")
        .click("Use the usual meanings");
    let results = designer.must_see("Define Zap").save()["results"].clone();
    assert_eq!(results["Ae"]["attacker"], json!({ "eliminate": true }));
    assert_eq!(results["Ar2"]["attacker"], json!({ "retreat": 2 }));
    assert_eq!(
        results["D1"],
        json!({ "name": "Defender loses 1 step", "defender": { "lose": 1 } })
    );
    assert_eq!(results["Ex"]["attacker"], json!({ "match": true }));
    assert_eq!(results["NE"], json!({ "name": "No effect" }));
}

#[test]
fn the_new_codes_of_a_pasted_table_come_with_their_usual_meanings_unless_that_is_declined() {
    let table = "Die\t1:1\t2:1\n1-3\tAe\tD1\n4-6\tNE\tZap\n";
    let mut designer = Designer::with_game(FORD);
    designer.click("Rules").click("Combat tables page");
    paste(&mut designer, table);
    designer.must_see("D1 · Defenders: lose 1 step.");
    let game = designer
        .click("Take the table")
        .must_see("Define Zap")
        .save();
    assert_eq!(game["results"]["D1"]["defender"], json!({ "lose": 1 }));

    designer.command(Key::Z);
    paste(&mut designer, table);
    designer.click("Give the new codes their usual meanings");
    let game = designer
        .click("Take the table")
        .must_see("Define D1")
        .save();
    assert!(game["results"]["D1"].is_null());
}

#[test]
fn a_pasted_code_that_the_game_means_otherwise_is_asked_about() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Rules").click("Combat tables page");
    paste(&mut designer, "Die\t1:1\t2:1\n1-3\tEx\tDe\n4-6\tDb\tDe\n");
    let usual =
        "Attackers: lose as much strength as the other side. Defenders: all are eliminated.";
    assert_eq!(
        designer.value_of("Meaning of Ex"),
        format!("As usual · {usual}")
    );
    let game = designer.click("Take the table").save();
    assert_eq!(game["tables"]["melee"]["rows"]["1"], json!(["Ex", "DE"]));
    assert_eq!(game["results"]["Ex"]["attacker"], json!({ "match": true }));
    assert_eq!(game["results"]["EX"]["attacker"], json!({ "lose": 1 }));

    designer.command(Key::Z);
    paste(&mut designer, "Die\t1:1\t2:1\n1-6\tEx\tDe\n");
    let of_game = "The game's EX · Attackers: lose 1 step. Defenders: lose 1 step.";
    designer.choose("Meaning of Ex", of_game);
    let game = designer.click("Take the table").save();
    assert_eq!(game["tables"]["melee"]["rows"]["1"], json!(["EX", "DE"]));
    assert!(game["results"]["Ex"].is_null());

    paste(&mut designer, "Die\t1:1\t2:1\n1-6\tEX\tDE\n");
    assert_eq!(designer.value_of("Meaning of EX"), of_game);
    designer.choose(
        "Meaning of EX",
        &format!("As usual, in every table · {usual}"),
    );
    let game = designer.click("Take the table").save();
    assert_eq!(game["results"]["EX"]["attacker"], json!({ "match": true }));
}

#[test]
fn a_jumbled_track_is_tidied() {
    let jumbled = replaced(
        FORD,
        "lane = { kind = \"travel\" }",
        "lane = { kind = \"travel\", at = [3.3, 2.6] }",
    );
    let mut designer = Designer::with_game(&jumbled);
    designer.must_see("lies on").click_box("gate").click("Tidy");
    assert!(!designer.sees("lies on"));
    assert!(designer.save()["tracks"]["approach"]["boxes"]["lane"]["at"].is_null());
}

#[test]
fn a_phase_is_deleted_without_a_question_about_the_sequence() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Rules")
        .click("Sequence of play page")
        .click("Blue rally");
    designer
        .click("More for Blue rally")
        .click("Delete")
        .must_see("Deleted Blue rally.");
}

#[test]
fn a_low_window_opens_the_findings_only_for_errors() {
    let unplaced = replaced(FORD, "b1 = \"", "# \"");
    let mut designer = Designer::with_game_in_window(&unplaced, [1280.0, 720.0]);
    designer.must_see("1st Foot is in no scenario.");
    assert!(!designer.sees("never-placed"));
    designer.click("Lake").click_hex("1003");
    designer.must_see("impassable-entry");
}

#[test]
fn a_table_holds_still_while_a_new_code_is_typed_into_it() {
    let mut designer = Designer::with_game_in_window(FORD, [1280.0, 720.0]);
    designer.click("Rules").click("Combat tables page");
    let before = designer.at("Roll 3 at 2:1");
    designer.fill("Roll 1 at 2:1", "NE").must_see("Define NE");
    assert_eq!(designer.at("Roll 3 at 2:1"), before);
    designer.click("Use the usual meanings");
    assert!(designer.save()["results"]["NE"].is_object());
}

#[test]
fn a_rulebook_shows_its_values_by_name_and_saves_them_as_paths() {
    let mut designer = Designer::at_start_page();
    designer
        .click("New game")
        .click("Horse and musket")
        .click("Create");
    designer.click("Rules").click("Rulebook page");
    designer.choose("Section", "2.2 Stacking");
    let shown = designer.value_of("Text of the section");
    assert!(
        shown.contains("{Stacking › ") && !shown.contains("rules."),
        "{shown}"
    );
    designer
        .click("Text of the section")
        .command(Key::A)
        .type_text(&format!("First: {shown}"));
    // One key deletes a whole value.
    let value = &shown[shown.find('{').unwrap()..=shown.find('}').unwrap()];
    designer
        .type_text(&format!(" {value}"))
        .press(Key::Backspace);
    assert_eq!(
        designer.value_of("Text of the section"),
        format!("First: {shown} ")
    );
    let game = designer.save();
    let saved = game["rulebook"]["2.2"]["text"].as_str().unwrap();
    assert!(
        saved.starts_with("First: ") && saved.contains("{rules.stacking.limit}"),
        "{saved}"
    );
}

#[test]
fn many_findings_of_one_kind_take_two_lines_until_they_are_asked_for() {
    let mut designer = Designer::with_new_game();
    designer.click("Forces");
    let rows: String = (1..=6)
        .map(|it| format!("Legion {it}\tBlue Army\tInfantry\t4\t4\t4\n"))
        .collect();
    paste(
        &mut designer,
        &format!("Name\tFormation\tType\tCombat\tMove\tMorale\n{rows}"),
    );
    designer.must_see("Legion 1 is in no scenario.");
    assert!(!designer.sees("Legion 2 is in no scenario."));
    designer
        .click("Show 5 more like that")
        .must_see("Legion 2 is in no scenario.");
}
