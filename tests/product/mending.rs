//! A game with mistakes opens, draws and can be put right in the window.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use sandtable_engine::{GameFile, Options};

fn spoiled(faults: &[(&str, &str)]) -> String {
    faults
        .iter()
        .fold(FORD.into(), |text, (old, new)| replaced(&text, old, new))
}

#[test]
fn wrong_values_and_dangling_references_are_mended() {
    let mut designer = Designer::with_game(&spoiled(&[
        ("limit = 2", "limit = \"two\""),
        ("defense_times = 2", "defence_times = 2"),
        ("formation = \"red-horse\"", "formation = \"red-hose\""),
        (". m ~ ~ . . . . w .", ". m ~ ~ . . . . w"),
    ]));
    designer.click("bad-value: *").fill("Stacking limit", "2");
    designer
        .click("unknown-key: *")
        .click("Meaning of Defence times");
    // The field for that value has the same name as the line of the list.
    let line = designer
        .window
        .get_by_role_and_label(Role::Button, "Defence ×");
    designer.click_at(line.rect().center());
    designer
        .click("unknown-reference: *")
        .choose("Formation", "Red Horse");
    designer
        .click("ragged-map: *")
        .click("Fit the grid to the map's size");
    designer.must_see("Nothing is wrong with this game.");
    assert_eq!(designer.save(), Designer::with_game(FORD).save());
}

#[test]
fn an_id_is_changed_with_its_references_and_a_taken_one_is_refused() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("All settings…")
        .click("Open Formations")
        .click("Open Red Foot")
        .fill("Id", "r1")
        .must_see("The id “r1” is taken.");
    let game = designer.fill("Id", "guards").save();
    assert_eq!(designer.value_of("Id"), "guards");
    assert_eq!(
        [
            &game["units"]["r1"]["formation"],
            &game["scenarios"]["main"]["reinforcements"]["column"]["units"][0]
        ],
        ["guards"; 2]
    );
}

#[test]
fn the_findings_are_those_that_check_gives_for_the_saved_file() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Lake")
        .click_hex("1003")
        .click_hex("0605")
        .click("Select tool")
        .click_box("defile")
        .click("Held on 1-6")
        .save();
    let checked = GameFile::read(designer.file())
        .unwrap()
        .check(&Options::default())
        .unwrap();
    let checked: Vec<_> = checked
        .iter()
        .map(|finding| format!("{}: {}", finding.code, finding.message))
        .collect();
    assert_eq!(checked.len(), 3);
    assert_eq!(
        designer
            .texts()
            .into_iter()
            .filter(|text| checked.contains(text))
            .collect::<Vec<_>>(),
        checked
    );
    designer
        .must_see("3 errors in all")
        .must_see("0 warnings in all");
}

#[test]
fn every_workspace_and_finding_of_a_wreck_can_be_visited() {
    let wrecks = [
        String::new(),
        "format = 1\ntitle = 3\nmap = 4\nsides = []\nunits = { a = 1, b = {} }\nscenarios = { s = { turns = 0, setup = 2 } }".into(),
        spoiled(&[("side = \"red\" }\nred-foot", "parent = \"red-foot\" }\nred-foot"), ("columns = 10", "columns = 3"), ("kind = \"town\"", "kind = 7")]),
    ];
    for wreck in wrecks {
        let mut designer = Designer::with_game(&wreck);
        designer
            .click("Forces")
            .click("Schedule")
            .click("Map")
            .press(Key::F5)
            .must_see("cannot be played yet");
        let errors = GameFile::parse(&wreck)
            .unwrap()
            .check(&Options::default())
            .unwrap();
        for error in errors
            .iter()
            .filter(|error| error.severity == sandtable_engine::Severity::Error)
            .take(12)
        {
            designer
                .click(&format!("{}: {}", error.code, error.message))
                .must_see("Findings")
                .press(Key::F5);
        }
        designer.command(Key::S).must_see("Saved to");
        assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), wreck);
    }
}

#[test]
fn in_all_settings_typing_goes_to_the_field_that_was_clicked_last() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("All settings…")
        .click("Title")
        .click("Subtitle");
    designer.type_text("He").type_text("llo").press(Key::Enter);
    designer.type_text("x");
    designer.click("Open Units").click("Open 1st Foot");
    designer.fill("Combat", "7/2");
    assert_eq!(designer.value_of("Combat"), "7 / 2");
    designer.click("Movement").type_text("9").press(Key::Escape);
    let game = designer.save();
    let printed = Designer::with_game(FORD).save();
    assert_eq!(game["title"], printed["title"]);
    assert_eq!(game["subtitle"], "Hello");
    assert_eq!(game["units"]["b1"]["combat"], serde_json::json!([7, 2]));
    assert_eq!(game["units"]["b1"]["move"], printed["units"]["b1"]["move"]);
}

#[test]
fn all_settings_asks_before_a_thing_in_use_goes_and_never_removes_all_at_once() {
    let mut designer = Designer::with_game(FORD);
    assert!(!designer.click("All settings…").sees("Remove Units"));
    designer
        .click("Open Units")
        .click("Remove 1st Foot")
        .must_see("Delete anyway");
}

#[test]
fn in_all_settings_tab_leads_to_the_next_field_and_no_key_reaches_the_map() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click_hex("0604")
        .click("Game")
        .click("All settings of the game…");
    designer.press(Key::Delete).press(Key::B);
    designer.click("Title").press(Key::Tab);
    designer.command(Key::A).type_text("A b").press(Key::Enter);
    let mut wanted = Designer::with_game(FORD).save();
    wanted["subtitle"] = "A b".into();
    assert_eq!(designer.press(Key::Escape).click_hex("0101").save(), wanted);
}
