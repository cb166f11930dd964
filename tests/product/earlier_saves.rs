//! An earlier save, or a file that is loaded again, comes with its own comments.

use crate::designer::{Designer, FORD, open_window_with, replaced};
use egui::Key;
use std::fs;

/// With `earlier` as the one earlier save, and `present` in the file.
fn with_earlier_save(earlier: &str, present: &str) -> Designer {
    let mut designer = Designer::at_start_page();
    let file = designer.file();
    for text in [earlier, present] {
        designer.window = open_window_with(Some(designer.folder.path().join("safe")));
        fs::write(&file, text).unwrap();
        designer.open(&file);
        if text == earlier {
            designer.command(Key::S);
        }
    }
    designer
}

fn saved_text(designer: &mut Designer) -> String {
    fs::read_to_string(designer.command(Key::S).file()).unwrap()
}

#[test]
fn restoring_gives_that_saves_text_and_undo_gives_back_the_other() {
    let earlier = format!("\u{feff}# From the archive\n{FORD}").replace('\n', "\r\n");
    let only_other_comments = format!("# Second thoughts\n{FORD}");
    // The unit that comes back keeps its id, although that is not made from its name.
    let without_a_unit = only_other_comments
        .lines()
        .filter(|line| !line.starts_with("b2 = "));
    let without_a_unit: String = without_a_unit.map(|line| format!("{line}\n")).collect();
    for present in [only_other_comments.clone(), without_a_unit] {
        let mut designer = with_earlier_save(&earlier, &present);
        designer
            .choose("File", "Restore an earlier save…")
            .click("Saved on *")
            .must_see("Unsaved changes");
        assert!(!designer.command(Key::Z).sees("Unsaved changes"));
        assert_eq!(saved_text(designer.command(Key::Y)), earlier);
        assert_eq!(
            saved_text(designer.command(Key::Z).must_see("Unsaved changes")),
            present
        );
        assert_eq!(
            saved_text(designer.command(Key::Y).fill("Title", "Mill")),
            replaced(&earlier, "The Ford", "Mill")
        );
    }
}

#[test]
fn undoing_a_reload_gives_back_the_comments_from_before_it() {
    let mine = format!("# Mine\n{FORD}");
    let theirs = format!("# Theirs\n{FORD}");
    let mut designer = Designer::with_game(&mine);
    designer.fill("Title", "Mill");
    fs::write(designer.file(), &theirs).unwrap();
    designer.command(Key::S).click("Load the file");
    assert_eq!(saved_text(&mut designer), theirs);
    assert_eq!(
        saved_text(designer.command(Key::Z)),
        replaced(&mine, "The Ford", "Mill")
    );
}

#[test]
fn opening_a_game_clears_away_what_a_killed_save_left() {
    let mut designer = Designer::with_game(FORD);
    let leftover = designer.folder.path().join(".game.toml.x7TqAb");
    fs::write(&leftover, &FORD[..40]).unwrap();
    designer.reopen();
    assert!(!leftover.exists());
}
