//! Importing a map from Tiled, in the window and on the command line.

use crate::designer::{Designer, FORD};
use egui::Key;
use serde_json::{Value as Json, json};
use std::path::Path;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" staggeraxis="y" staggerindex="even" width="3" height="2">
 <tileset firstgid="1" name="ground"><tile id="0" type="grass"/><tile id="1" type="town"/><tile id="2" type="boat"/></tileset>
 <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,0,1,2,1</data></layer>
 <layer name="Things" width="3" height="2"><data encoding="csv">3,2,0,0,0,0</data></layer>
</map>"#;

fn start_import<'a>(designer: &'a mut Designer, text: &str) -> &'a mut Designer {
    let file = designer.folder.path().join("low_country.tmx");
    std::fs::write(&file, text).unwrap();
    designer
        .click("Import a Tiled map…")
        .fill("File", file.to_str().unwrap())
}

#[test]
fn a_map_becomes_a_new_game_from_the_start_page() {
    let mut designer = Designer::at_start_page();
    start_import(&mut designer, MAP).must_see("3 × 2, pointy-topped · 5 hexes · 3 kinds of tile");
    designer
        .fill("Name for Grass", "Meadow")
        .choose("Terrain of Town", "Fields")
        .choose("Terrain of Boat", "Leave it out");
    let game = designer.click("Make the game").save();
    assert_eq!(
        (
            &game["title"],
            &game["map"]["hexes"],
            &game["map"]["shifted"]
        ),
        (&json!("Low country"), &json!("pointy"), &json!("odd"))
    );
    assert_eq!(game["map"]["terrain"], "m m+f -\nm f m\n");
    assert_eq!(
        Vec::from_iter(game["terrain"].as_object().unwrap().keys()),
        ["meadow", "fields"]
    );
}

#[test]
fn a_map_replaces_that_of_the_open_game_in_one_step() {
    let mut designer = Designer::with_game(FORD);
    let before = designer.save();
    start_import(designer.click("File"), MAP).must_see("keep their hex numbers");
    assert_eq!(designer.value_of("Terrain of Town"), "Town");
    designer
        .choose("Terrain of Grass", "Marsh")
        .press(Key::Escape)
        .must_see("Import a Tiled map");
    let game = designer.click("Replace the map").save();
    assert_eq!(
        (&game["map"]["terrain"], &game["units"]),
        (&json!("m+b m+t -\nm t m\n"), &before["units"])
    );
    assert_eq!(designer.command(Key::Z).save(), before);
}

#[test]
fn the_dialog_says_why_a_map_is_refused() {
    let mut designer = Designer::at_start_page();
    start_import(&mut designer, &MAP.replace("hexagonal", "orthogonal"))
        .must_see("The map is orthogonal");
    designer
        .click("Import")
        .click("Cancel")
        .must_see("Design a wargame");
}

/// The exit status, and all that is printed.
fn run(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"));
    let output = command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_command_makes_a_sound_game_and_overwrites_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game.toml");
    let folder = folder.path();
    std::fs::write(folder.join("map.tmx"), MAP).unwrap();
    let (status, report) = run(folder, "import map map.tmx -o game.toml --json");
    let report: Json = serde_json::from_str(&report).unwrap();
    assert_eq!(
        (status, &report["hexes"], &report["terrains"][1]["id"]),
        (0, &json!(5), &json!("town"))
    );
    assert_eq!(run(folder, "check game.toml").0, 0);

    std::fs::write(&game, "mine").unwrap();
    let (status, refusal) = run(folder, "import map map.tmx -o game.toml");
    assert!(status == 2 && refusal.contains("--force"), "{refusal}");
    assert_eq!(run(folder, "import map map.tmx -o map.tmx --force").0, 2);
    std::fs::write(
        folder.join("square.tmx"),
        MAP.replace("hexagonal", "orthogonal"),
    )
    .unwrap();
    assert_eq!(
        run(folder, "import map square.tmx -o game.toml --force").0,
        2
    );
    assert_eq!(std::fs::read_to_string(&game).unwrap(), "mine");
    assert_eq!(run(folder, "import map map.tmx -o game.toml --force").0, 0);
    assert!(run(folder, "show game.toml").1.contains("g+b g+t -"));
}

#[test]
fn a_grid_is_left_out_until_its_box_is_ticked_and_choices_are_kept() {
    let mut designer = Designer::at_start_page();
    let gridded = MAP
        .replace("Things", "Grid")
        .replace("3,2,0,0,0,0", "3,3,3,3,3,3");
    start_import(&mut designer, &gridded)
        .must_see("5 hexes · 2 kinds of tile")
        .must_see("best left out");
    designer
        .fill("Name for Grass", "Meadow")
        .click("Grid")
        .must_see("6 hexes · 3 kinds of tile");
    designer
        .click("Ground")
        .must_see("6 hexes · 1 kind of tile")
        .click("Grid")
        .must_see("Every layer is left out");
    designer
        .click("Make the game")
        .must_see("Import a Tiled map");
    let game = designer.click("Ground").click("Make the game").save();
    assert_eq!(
        Vec::from_iter(game["terrain"].as_object().unwrap().keys()),
        ["meadow", "town"]
    );
}

#[test]
fn the_command_follows_the_proposal_unless_its_flags_choose_the_layers() {
    let folder = tempfile::tempdir().unwrap();
    let gridded = MAP
        .replace("Things", "Grid")
        .replace("3,2,0,0,0,0", "3,3,3,3,3,3");
    std::fs::write(folder.path().join("map.tmx"), gridded).unwrap();
    let import = |flags: &str| {
        let game = flags.replace([' ', '-'], "");
        run(
            folder.path(),
            &format!("import map map.tmx -o game{game}.toml --json {flags}"),
        )
    };
    let reasons = |flags: &str| {
        let report: Json = serde_json::from_str(&import(flags).1).unwrap();
        Json::from_iter(
            report["layers"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| json!([it["left_out"], it["why"]])),
        )
    };
    assert_eq!(
        reasons(""),
        json!([
            [false, null],
            [true, "it lies over most of the map and is named as a grid"]
        ])
    );
    assert_eq!(
        reasons("--take grid"),
        json!([[false, null], [false, null]])
    );
    assert_eq!(
        reasons("--take 2 --leave-out Ground"),
        json!([[true, "you chose so"], [false, null]])
    );
    let refused = [
        ("--leave-out Trees", "It has 1 “Ground” and 2 “Grid”"),
        ("--leave-out 1", "every layer is left out"),
        ("--take Grid --leave-out 2", "both"),
    ];
    for (flags, cause) in refused {
        let (status, refusal) = import(flags);
        assert!(status == 2 && refusal.contains(cause), "{refusal}");
    }
}
