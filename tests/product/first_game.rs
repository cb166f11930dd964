//! From nothing to a march.

use crate::designer::{Designer, FORD};
use egui::{Key, Modifiers, PointerButton, ViewportCommand};
use serde_json::json;

#[test]
fn a_new_game_is_built_saved_reopened_and_marched() {
    let mut designer = Designer::with_new_game();
    designer.click("Woods");
    designer.drag(designer.hex("0303"), designer.hex("0305"));
    designer.click("Stream");
    designer.drag(
        designer.between(&["0703", "0802", "0803"]),
        designer.between(&["0704", "0803", "0804"]),
    );
    designer.click("Road");
    designer.drag(designer.hex("1203"), designer.hex("1206"));

    for (row, kind) in ["Town box", "Travel box", "Delay box", "Entry box"]
        .into_iter()
        .enumerate()
    {
        designer.click(kind);
        designer.click_at(designer.on_card(3.3, 2.2 + 2.2 * row as f64));
    }
    designer.click_hex("1608").click_hex("1609").click("Done");
    designer
        .click("Take out Delay")
        .must_see("No way leads from Town to the map.");
    designer.drag(designer.track_box("delay"), designer.track_box("entry"));
    designer
        .click_box("delay")
        .click("Held on 1-3")
        .must_see("50% held on 1–3");

    designer.click("Forces");
    for name in ["Pickets", "Guards", "Rifles"] {
        designer
            .choose("Add a unit", "Infantry")
            .type_text(name)
            .press(Key::Enter);
    }
    designer.click("Map");
    designer.drag(designer.at("Pickets counter"), designer.hex("0508"));
    designer
        .click("Schedule")
        .press(Key::Escape)
        .click("Guards counter");
    let rifles = designer.at("Rifles counter");
    designer.click_with(rifles, PointerButton::Primary, Modifiers::SHIFT);
    designer.drag(rifles, designer.at("Turn 2, Blue"));
    designer
        .must_see("0 errors in all")
        .choose("Entrance of Guards and Rifles", "Town");
    designer
        .must_see("No section of the rulebook covers approach tracks and reinforcements.")
        .choose("Repair…", "Draft the missing sections");
    assert!(!designer.sees("No section of the rulebook"));

    let game = designer.save();
    let woods: Vec<_> = game["map"]["terrain"]
        .as_str()
        .unwrap()
        .lines()
        .map(|row| row.find('w'))
        .collect();
    assert_eq!(woods[1..6], [None, Some(4), Some(4), Some(4), None]);
    assert_eq!(
        game["map"]["hexsides"]["stream"].as_array().unwrap().len(),
        2
    );
    assert_eq!(game["map"]["roads"]["road"], json!(["1203 1204 1205 1206"]));
    let track = &game["tracks"]["approach"];
    assert_eq!(track["links"], json!(["town travel delay entry"]));
    assert_eq!(
        (
            &track["boxes"]["delay"]["delay"],
            &track["boxes"]["entry"]["hexes"]
        ),
        (&json!("1-3"), &json!(["1608", "1609"]))
    );
    let scenario = &game["scenarios"]["main"];
    assert_eq!(scenario["setup"], json!({ "pickets": "0508" }));
    assert_eq!(
        scenario["reinforcements"],
        json!({ "guards": { "turn": 2, "units": ["guards", "rifles"], "enter": "town" } })
    );

    let quit = egui::Event::Key {
        key: Key::Q,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::COMMAND,
    };
    designer.window.input_mut().events.push(quit);
    designer.window.step();
    assert!(
        designer.window.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::Close)
    );
    assert_eq!(designer.reopen().save(), game);

    designer
        .press(Key::F5)
        .click("End phase")
        .must_see("Blue: bring on Guards and Rifles.")
        .click_box("town");
    for (from, to) in [("town", "travel"), ("travel", "delay"), ("delay", "entry")] {
        designer.click("End phase");
        designer.click_at(designer.pile_in(from)).click_box(to);
    }
    designer
        .must_see("Blue: roll to leave Delay.")
        .click("I rolled 4")
        .click("End phase");
    designer
        .click_at(designer.pile_in("entry"))
        .click_hex("1409");
    designer.must_see("Guards and Rifles enter the map from Entry, to 1409.");
    designer.press(Key::F5).must_see("Findings");
}

#[test]
fn a_lake_on_an_entry_hex_is_found_shown_and_undone() {
    let mut designer = Designer::with_game(FORD);
    designer
        .must_see("Nothing is wrong with this game.")
        .click("Lake")
        .click_hex("1003");
    designer
        .must_see("1 error in all")
        .click("Forces")
        .click("impassable-entry: *");
    assert_eq!(designer.value_of("Name"), "");
    designer
        .must_see("Take out 1003")
        .command(Key::Z)
        .must_see("Undone: Paint lake.");
    designer
        .must_see("Nothing is wrong with this game.")
        .must_see("0 errors in all")
        .save();
    assert_eq!(std::fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn a_new_game_takes_its_size_and_orientation() {
    let mut designer = Designer::at_start_page();
    designer
        .click("New game")
        .type_text("Crécy")
        .click("Pointy-topped, in rows")
        .fill("Columns", "1000");
    designer
        .must_see("whole numbers from 1 to 999")
        .fill("Columns", "7");
    let game = designer.save();
    assert_eq!(
        json!([
            game["title"],
            game["map"]["hexes"],
            game["map"]["columns"],
            game["map"]["rows"]
        ]),
        json!(["Crécy", "pointy", 7, 13])
    );
}

#[test]
fn the_palette_runs_a_command_by_part_of_its_name() {
    let mut designer = Designer::with_new_game();
    assert_eq!(designer.window.ctx.theme(), egui::Theme::Dark);
    designer
        .command(Key::K)
        .type_text("LIGHT")
        .press(Key::Enter);
    assert_eq!(designer.window.ctx.theme(), egui::Theme::Light);
}

#[test]
fn the_palette_finds_a_page_of_the_rules() {
    let mut designer = Designer::with_new_game();
    designer
        .command(Key::K)
        .type_text("rulebook")
        .press(Key::Enter)
        .must_see("Draft it from the rules");
    for (words, page) in [("CRT", "Combat tables"), ("zoc", "Moving and stacking")] {
        designer.command(Key::K).type_text(words);
        designer
            .must_see(&format!("Go to Rules › {page}"))
            .press(Key::Escape);
    }
}
