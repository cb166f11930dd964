//! Exporting pictures, kits and modules. The window and the command line must write the same bytes.

use crate::designer::{Designer, FORD, replaced};
use crate::sheets::Folder;
use egui::Key;
use std::fs;

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");
const MARATHON: &str = include_str!("../../sample_scenarios/marathon.toml");

impl Designer {
    /// Ends the dialog, and returns what it wrote.
    pub fn export_to(&mut self, name: &str) -> Vec<u8> {
        let file = self.folder.path().join(name);
        self.click("Export…").fill("File", file.to_str().unwrap());
        fs::read(file).unwrap()
    }
}

/// `flags` begins with the output's name.
fn by_command(game: &str, record: &str, flags: &str) -> Vec<u8> {
    let folder = Folder::with(game, record);
    folder.run(&format!("export game.toml -o {flags}"), 0);
    fs::read(folder.0.path().join(flags.split(' ').next().unwrap())).unwrap()
}

#[test]
fn plancenoits_kit_is_exported_on_a4_with_half_inch_counters() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .click("File")
        .click("Export a print-and-play kit…")
        .click("US Letter")
        .choose("Counter", "¾ inch");
    designer
        .must_see("on Letter, with counters of 19.1 mm")
        .click("A4 paper")
        .choose("Counter", "½ inch");
    designer
        .must_see("on A4, with counters of 12.7 mm")
        .click("Next page");
    assert!(designer.value_of("Page").ends_with("Rules of play"));
    designer.click("Look closer").click("Show the whole page");
    let kit = designer.export_to("kit.pdf");
    designer.must_see("Exported to ");
    assert!(
        kit.starts_with(b"%PDF")
            && kit
                == by_command(
                    PLANCENOIT,
                    "",
                    "kit.pdf --all-scenarios --paper A4 --counter 1/2in"
                )
    );
}

#[test]
fn a_counter_is_corrected_by_addendum_and_only_what_changed_is_exported() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Addenda")
        .click("New entry")
        .fill("Name", "Quicker foot");
    designer
        .click("Addenda")
        .fill("Date of the entry", "2026-01-05");
    designer
        .click("Forces")
        .fill("Move of 2nd Foot", "5")
        .save();
    designer
        .click("File")
        .click("Export a print-and-play kit…")
        .choose("Print", "Changes since 5 Jan 2026");
    let pages = [
        "Errata and clarifications",
        "Counter sheet 1, fronts",
        "Counter sheet 1, backs",
        "Dawn at the ford",
    ];
    for (caption, page) in pages.into_iter().zip(2..) {
        assert_eq!(
            designer.click("Next page").value_of("Page"),
            format!("{page} of 5: {caption}")
        );
    }
    let game = fs::read_to_string(designer.file()).unwrap();
    assert!(designer.export_to("new.pdf") == by_command(&game, "", "new.pdf --since 2026-01-05"));
}

#[test]
fn marathon_as_printed_goes_to_vassal() {
    let mut designer = Designer::with_game(MARATHON);
    designer
        .click("File")
        .click("Export a VASSAL module…")
        .must_see(" pieces, on a board of ");
    let module = designer
        .choose("Addenda", "As printed")
        .export_to("marathon.vmod");
    assert!(
        module
            == by_command(
                MARATHON,
                "",
                "marathon.vmod --as-of printed --all-scenarios"
            )
    );
    assert!(module != by_command(MARATHON, "", "marathon.vmod --all-scenarios"));
}

#[test]
fn a_playtest_position_and_a_heat_map_are_pictured() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("File")
        .click("Export the map as a picture…")
        .click("By width")
        .fill("Pixels", "500");
    let set_up = designer.export_to("set-up.png");
    assert_eq!(image::load_from_memory(&set_up).unwrap().width(), 500);

    designer
        .click("Balance")
        .fill("Number of games", "6")
        .click("Play the games")
        .click("Heat map");
    let heat = designer
        .click("File")
        .click("Export the map as a picture…")
        .export_to("heat.png");
    assert!(
        heat != set_up
            && heat == by_command(FORD, "", "heat.png --width 500 --heat movement --games 6")
    );

    let file = designer.folder.path().join("record.txt");
    let record = "arrive r3 camp\n";
    fs::write(&file, record).unwrap();
    designer
        .press(Key::F5)
        .choose("Record", "Load a record of play…")
        .fill("File", file.to_str().unwrap());
    designer.click("File").click("Export the map as a picture…");
    assert_eq!(designer.value_of("Showing"), "The playtest's position");
    let position = designer.export_to("position.png");
    assert!(
        position != set_up
            && position == by_command(FORD, record, "position.png --width 500 --record sheet.txt")
    );
}

#[test]
fn the_dialog_refuses_a_huge_picture_and_warns_of_errors_and_of_a_folder_that_is_gone() {
    let mut designer = Designer::with_game(&replaced(FORD, "b1 = \"0604\"", "b1 = \"9999\""));
    designer
        .click("File")
        .click("Export the map as a picture…")
        .must_see("The game has an error");
    designer
        .click("By width")
        .fill("Pixels", "90000")
        .must_see("The most is 400 megapixels")
        .click("Export…");
    assert!(!designer.sees("Save the map picture"));
    assert!(
        !designer
            .fill("Pixels", "300")
            .export_to("map.png")
            .is_empty()
    );
    designer.must_see("Exported, with a warning").click("Close");

    let nowhere = designer.folder.path().join("gone/map.png");
    designer
        .click("File")
        .click("Export the map as a picture…")
        .click("Export…")
        .fill("File", nowhere.to_str().unwrap());
    designer.must_see("Nothing was exported");
    assert_eq!(fs::read_dir(designer.folder.path()).unwrap().count(), 2);
}

#[test]
fn the_command_warns_of_errors_and_leaves_an_old_file_whole_when_it_refuses() {
    let folder = Folder::with(&replaced(FORD, "b1 = \"0604\"", "b1 = \"9999\""), "");
    let told: serde_json::Value =
        serde_json::from_str(&folder.run("export game.toml -o MAP.PNG --width 200 --json", 0))
            .unwrap();
    assert!(told["warnings"][0].as_str().unwrap().contains("9999"));
    let read = || fs::read(folder.0.path().join("MAP.PNG")).unwrap();
    let before = read();
    for (flags, cause) in [
        ("--width 100000", "400 megapixels"),
        ("--width 0", "at least 1"),
        ("--counter 3", "15mm"),
        ("--part map", "for a kit"),
    ] {
        assert!(
            folder
                .run(&format!("export game.toml -o MAP.PNG {flags}"), 2)
                .contains(cause),
            "{flags}"
        );
    }
    assert!(read() == before);
}

#[test]
fn quitting_during_an_export_asks_first() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.folder.path().join("kit.pdf");
    designer
        .click("File")
        .click("Export a print-and-play kit…")
        .click("Export…")
        .click("File")
        .command(Key::A)
        .type_text(file.to_str().unwrap());
    // The second key comes before the window can have heard that the export has ended.
    designer.window.key_press(Key::Enter);
    designer
        .window
        .key_press_modifiers(egui::Modifiers::COMMAND, Key::Q);
    designer
        .settle()
        .must_see("An export is not finished")
        .click("Let it finish");
    assert!(file.exists());
}
