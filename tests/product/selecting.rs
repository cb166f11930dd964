//! Selecting, moving and pasting hexes; lines, rings and second terrains; locked layers.

use crate::designer::{Designer, FORD};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, vec2};
use serde_json::Value as Json;

/// The labels of the hexes whose word in a grid is this.
fn hexes_of(game: &Json, grid: &str, word: &str) -> String {
    let rows = game["map"][grid]
        .as_str()
        .unwrap_or_default()
        .lines()
        .zip(1..);
    let cells = rows.flat_map(|(line, row)| {
        line.split(' ')
            .zip(1..)
            .map(move |(cell, column)| (cell, column, row))
    });
    let mut labels: Vec<_> = cells
        .filter(|(cell, ..)| *cell == word)
        .map(|(_, column, row)| format!("{column:02}{row:02}"))
        .collect();
    labels.sort();
    labels.join(" ")
}

fn with_a_wood() -> Designer {
    let mut designer = Designer::with_new_game();
    designer
        .type_text("2")
        .click_hex("0505")
        .click_hex("0506")
        .click_hex("0507");
    designer.type_text("3").click_hex("0905").click("Road");
    designer.drag(designer.hex("0505"), designer.hex("0507"));
    designer
}

#[test]
fn a_patch_is_moved_and_turned_as_one_step_and_the_ground_beneath_comes_back() {
    let mut designer = with_a_wood();
    designer.press(Key::W).click_hex("0505");
    designer.drag(designer.hex("0506"), designer.hex("0906"));
    let game = designer.save();
    assert_eq!(
        (
            hexes_of(&game, "terrain", "w"),
            hexes_of(&game, "terrain", "v")
        ),
        ("0905 0906 0907".into(), "".into())
    );
    designer.click("Rotate 60° right");
    let game = designer.save();
    assert_eq!(
        (
            hexes_of(&game, "terrain", "w"),
            hexes_of(&game, "terrain", "v")
        ),
        ("0806 0906 1005".into(), "0905".into())
    );
    assert_eq!(game["map"]["roads"]["road"][0], "1005 0906 0806");
    designer.press(Key::F);
    assert_eq!(hexes_of(&designer.save(), "terrain", "w"), "0805 0906 1006");
    designer.command(Key::Z);
    assert_eq!(hexes_of(&designer.save(), "terrain", "w"), "0505 0506 0507");
    // The selection has come back too.
    designer.press(Key::Delete);
    assert_eq!(hexes_of(&designer.save(), "terrain", "w"), "");
}

#[test]
fn rectangle_and_lasso_select_and_shift_and_ctrl_combine() {
    let mut designer = Designer::with_new_game();
    designer.press(Key::M);
    designer.drag(
        designer.hex("0303") - vec2(8.0, 8.0),
        designer.hex("0504") + vec2(8.0, 8.0),
    );
    designer.click_with(
        designer.hex("0909"),
        PointerButton::Primary,
        Modifiers::SHIFT,
    );
    designer
        .click_with(
            designer.hex("0303"),
            PointerButton::Primary,
            Modifiers::COMMAND,
        )
        .choose("Terrain of the hexes", "Marsh");
    assert_eq!(
        hexes_of(&designer.save(), "terrain", "m"),
        "0304 0403 0503 0504 0909"
    );
    designer
        .press(Key::Escape)
        .click_hex("0909")
        .click("Select all of this terrain")
        .click("Highest level: one more");
    assert_eq!(
        hexes_of(&designer.save(), "elevation", "1"),
        "0304 0403 0503 0504 0909"
    );

    let ring = ["1104", "1204", "1205", "1106", "1005", "1004"]
        .map(|label| designer.hex(label).lerp(designer.hex("1105"), 0.3));
    designer
        .press(Key::L)
        .hold(&ring)
        .release(ring[5])
        .click("Make a zone");
    assert_eq!(
        designer.save()["map"]["zones"]["zone"]["hexes"],
        serde_json::json!(["1105"])
    );
}

#[test]
fn hexes_are_pasted_into_another_game_by_the_clipboard_or_the_menu() {
    let mut ford = Designer::with_game(FORD);
    ford.command(Key::A).window.event(Event::Copy);
    ford.window.step();
    let copied = ford
        .window
        .output()
        .platform_output
        .commands
        .iter()
        .find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
    let mut other = Designer::with_new_game();
    other
        .hover(other.hex("0807"))
        .window
        .event(Event::Paste("4\t2".into()));
    other
        .settle()
        .must_see("There are no hexes on the clipboard")
        .window
        .event(Event::Paste(copied.unwrap()));
    let names =
        |game: Json| Vec::from_iter(game["map"]["labels"].as_object().unwrap().values().cloned());
    assert_eq!(names(other.settle().save()), names(ford.save()));

    let mut designer = with_a_wood();
    designer.press(Key::W).click_hex("0505").click("Cut");
    assert_eq!(hexes_of(&designer.save(), "terrain", "w"), "");
    designer.choose("Edit", "Paste hexes");
    assert_eq!(
        hexes_of(&designer.save(), "terrain", "w")
            .split(' ')
            .count(),
        3
    );
}

#[test]
fn lines_rings_and_second_terrains_are_painted() {
    let mut designer = Designer::with_new_game();
    let path = ["0303", "0909", "0306"].map(|label| designer.hex(label));
    designer
        .click("Line tool")
        .click("Woods")
        .hold(&path)
        .release(path[2]);
    designer.click("Ring tool").click("Level 2");
    designer.drag(designer.hex("0909"), designer.hex("0910"));
    designer
        .click("As a second terrain")
        .click("Brush tool")
        .click("Village")
        .click_hex("0304")
        .click_hex("0305")
        .click_hex("0707");
    designer.click_with(
        designer.hex("0305"),
        PointerButton::Primary,
        Modifiers::SHIFT,
    );
    let game = designer.save();
    assert_eq!(
        ["w", "w+v", "v"].map(|word| hexes_of(&game, "terrain", word)),
        ["0303 0305 0306", "0304", "0707"]
    );
    assert_eq!(
        hexes_of(&game, "elevation", "2"),
        "0808 0809 0908 0910 1008 1009"
    );
}

#[test]
fn a_locked_or_hidden_layer_is_not_changed() {
    let mut designer = with_a_wood();
    designer.click("Lock roads").press(Key::W).click_hex("0505");
    designer.drag(designer.hex("0506"), designer.hex("0706"));
    designer.press(Key::R);
    designer
        .drag(designer.hex("0202"), designer.hex("0204"))
        .must_see("The layer “Roads” is locked");
    designer
        .click("Terrain")
        .press(Key::B)
        .click_hex("0202")
        .must_see("The layer “Terrain” is hidden");
    let game = designer.save();
    assert_eq!(
        (
            hexes_of(&game, "terrain", "w"),
            hexes_of(&game, "terrain", "v")
        ),
        ("0705 0706 0707".into(), "0905".into())
    );
    assert_eq!(
        game["map"]["roads"]["road"],
        serde_json::json!(["0505 0506 0507"])
    );
}
