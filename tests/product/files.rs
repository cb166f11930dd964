//! No work is lost in opening, saving and leaving.

use crate::designer::{Designer, FORD};
use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use std::fs;

fn edited_ford() -> Designer {
    let mut designer = Designer::with_game(FORD);
    designer.fill("Title", "The Bridge");
    designer
}

#[test]
fn an_edit_changes_only_its_own_line() {
    let mut designer = edited_ford();
    designer.must_see("Unsaved changes").save();
    assert_eq!(
        fs::read_to_string(designer.file()).unwrap(),
        FORD.replace("The Ford", "The Bridge")
    );
    assert!(!designer.sees("Unsaved changes"));
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let mut designer = edited_ford();
    designer
        .command(Key::W)
        .click("Cancel")
        .must_see("Unsaved changes");
    designer
        .command(Key::N)
        .click("Create")
        .must_see("Save the changes to The Bridge?")
        .click("Cancel");
    designer
        .command(Key::W)
        .click("Don't save")
        .must_see("Design a wargame");
    assert_eq!(fs::read_to_string(designer.file()).unwrap(), FORD);
    designer
        .click("game.toml")
        .fill("Title", "The Mill")
        .command(Key::W)
        .click("Save changes")
        .must_see("Design a wargame");
    assert_eq!(
        fs::read_to_string(designer.file()).unwrap(),
        FORD.replace("The Ford", "The Mill")
    );
}

#[test]
fn closing_the_window_on_unsaved_work_asks_first() {
    let mut designer = edited_ford();
    designer
        .window
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    designer.window.step();
    assert!(
        designer.window.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::CancelClose)
    );
    designer
        .settle()
        .must_see("Save the changes to The Bridge?");
}

#[test]
fn a_failed_save_keeps_the_edits_and_offers_another_place() {
    let mut designer = edited_ford();
    let [nowhere, elsewhere] =
        ["gone/game.toml", "other"].map(|name| designer.folder.path().join(name));
    designer
        .choose("File", "Save to a typed path…")
        .fill("File", nowhere.to_str().unwrap())
        .must_see("The game was not saved");
    assert_eq!(fs::read_to_string(designer.file()).unwrap(), FORD);
    designer
        .click("Save somewhere else…")
        .fill("File", elsewhere.to_str().unwrap());
    assert_eq!(
        fs::read_to_string(elsewhere.with_extension("toml")).unwrap(),
        FORD.replace("The Ford", "The Bridge")
    );
}

#[test]
fn another_file_is_replaced_only_by_a_click_on_replace() {
    let mut designer = edited_ford();
    let other = designer.folder.path().join("other.toml");
    fs::write(&other, "precious").unwrap();
    designer
        .choose("File", "Save to a typed path…")
        .fill("File", other.to_str().unwrap());
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    designer.click("Replace");
    assert!(fs::read_to_string(&other).unwrap().contains("The Bridge"));
}

#[test]
fn giving_up_on_a_file_with_a_syntax_error_leaves_the_open_game() {
    let mut designer = Designer::with_game(FORD);
    let broken = designer.folder.path().join("broken.toml");
    fs::write(&broken, "format = 1\ntitle = \n").unwrap();
    designer
        .open(&broken)
        .must_see("broken.toml needs mending")
        .must_see("Line 2: ")
        .click("Cancel");
    assert_eq!(designer.value_of("Title"), "The Ford");
}

#[test]
fn a_dropped_file_opens() {
    let mut designer = Designer::at_start_page();
    let file = designer.file();
    fs::write(&file, FORD).unwrap();
    designer.drop_files(&[&file]);
    assert_eq!(designer.settle().value_of("Title"), "The Ford");
}
