//! Work is not lost to a crash, another program, a broken file or a bad save.

use crate::designer::{Designer, FORD, open_window_with, replaced};
use egui::Key;
use std::fs;

impl Designer {
    pub fn with_safe(text: &str) -> Self {
        let mut designer = Self::at_start_page();
        fs::write(designer.file(), text).unwrap();
        let file = designer.file();
        designer.crash().open(&file);
        designer
    }

    /// The window goes without a question, and another starts.
    pub fn crash(&mut self) -> &mut Self {
        for _ in 0..8 {
            self.window.step();
        }
        self.window = open_window_with(None);
        self.window = open_window_with(Some(self.folder.path().join("safe")));
        self.settle()
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    /// For what a thread has to notice first.
    #[track_caller]
    fn wait_for(&mut self, words: &str) -> &mut Self {
        for _ in 0..600 {
            if self.settle().sees(words) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        self.must_see(words)
    }
}

fn titled(title: &str) -> String {
    replaced(
        FORD,
        "title = \"The Ford\"",
        &format!("title = \"{title}\""),
    )
}

#[test]
fn unsaved_edits_are_offered_back_after_a_crash_until_they_are_saved_or_thrown_away() {
    let mut designer = Designer::with_safe(FORD);
    designer
        .fill("Title", "Mine")
        .crash()
        .must_see("Recover your work on “Mine”?")
        .click("Ask me next time");
    designer
        .crash()
        .click("Recover it")
        .must_see("Unsaved changes");
    assert_eq!(designer.on_disk(), FORD);
    designer.crash().click("Recover it").command(Key::S);
    assert_eq!(designer.on_disk(), titled("Mine"));
    assert!(!designer.crash().sees("Recover"));

    let file = designer.file();
    designer
        .open(&file)
        .fill("Title", "Unwanted")
        .crash()
        .click("Throw it away");
    assert!(!designer.crash().sees("Recover"));
    designer
        .open(&file)
        .fill("Title", "Unwanted")
        .click("File")
        .click("Close*")
        .click("Don't save");
    assert!(!designer.crash().sees("Recover"));
}

#[test]
fn a_second_window_does_not_take_the_work_of_the_first() {
    let mut first = Designer::with_safe(FORD);
    first.fill("Title", "Mine");
    for _ in 0..8 {
        first.window.step();
    }
    let recovery = first.folder.path().join("safe/recovery");
    let is_kept = || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_dir(&recovery)
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| it.path().join("work.json").exists())
    };
    assert!((0..3000).any(|_| is_kept()));
    let mut second = Designer::at_start_page();
    second.window = open_window_with(Some(first.folder.path().join("safe")));
    assert!(!second.settle().sees("Recover"));
}

#[test]
fn a_new_games_picture_is_recovered_too() {
    let mut designer = Designer::with_safe(FORD);
    designer.crash();
    let picture = designer.folder.path().join("sketch.png");
    image::RgbImage::new(8, 8).save(&picture).unwrap();
    designer
        .click("New game")
        .click("Create")
        .click("Trace a scan")
        .click("Choose a picture…")
        .fill("File", picture.to_str().unwrap());
    designer.crash();
    fs::remove_file(picture).unwrap();
    fs::remove_file(designer.file()).unwrap();
    let game = designer.click("Recover it").save();
    assert!(
        designer
            .folder
            .path()
            .join(game["map"]["scan"]["picture"].as_str().unwrap())
            .exists()
    );
}

#[test]
fn a_file_changed_by_another_program_is_reloaded_or_asked_about() {
    let mut designer = Designer::with_safe(FORD);
    fs::write(designer.file(), format!("# Theirs\n{}", titled("Theirs"))).unwrap();
    designer
        .wait_for("it is loaded again")
        .must_see("Saved")
        .fill("Title", "Mine")
        .save();
    assert_eq!(designer.on_disk(), format!("# Theirs\n{}", titled("Mine")));

    designer.fill("Title", "Mine again");
    fs::write(designer.file(), titled("Theirs again")).unwrap();
    designer
        .wait_for("Another program has changed")
        .click("Decide later")
        .command(Key::S)
        .click("Load the file");
    assert_eq!(
        (designer.value_of("Title"), designer.on_disk()),
        ("Theirs again".into(), titled("Theirs again"))
    );
    assert_eq!(designer.command(Key::Z).value_of("Title"), "Mine again");

    fs::write(designer.file(), "half a [file").unwrap();
    designer
        .wait_for("cannot be read as a game")
        .click("Save mine over it");
    let mine = format!("# Theirs\n{}", titled("Mine again"));
    assert_eq!(designer.on_disk(), mine);
    fs::remove_file(designer.file()).unwrap();
    designer
        .wait_for("file is gone")
        .must_see("Unsaved changes")
        .command(Key::S);
    assert_eq!(designer.on_disk(), mine);
}

#[test]
fn an_earlier_save_is_restored_as_a_step() {
    let mut designer = Designer::with_safe(FORD);
    for title in ["Second", "Third"] {
        designer.fill("Title", title).save();
    }
    designer
        .click("File")
        .click("Restore an earlier save…")
        .click("Saved on *");
    assert_eq!(
        (designer.value_of("Title"), designer.on_disk()),
        ("The Ford".into(), titled("Third"))
    );
    assert_eq!(designer.command(Key::Z).value_of("Title"), "Third");
}

#[test]
fn a_read_only_file_and_a_vanished_folder_lead_to_saving_elsewhere() {
    let mut designer = Designer::with_game(FORD);
    let mut permissions = designer.file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(designer.file(), permissions).unwrap();
    let [nowhere, elsewhere] =
        ["gone/game.toml", "other.toml"].map(|name| designer.folder.path().join(name));
    designer
        .fill("Title", "Mine")
        .command(Key::S)
        .must_see("read-only")
        .click("Save somewhere else…");
    designer
        .fill("File", nowhere.to_str().unwrap())
        .must_see("The game was not saved")
        .click("Save somewhere else…");
    designer.fill("File", elsewhere.to_str().unwrap());
    assert_eq!(
        (designer.on_disk(), fs::read_to_string(elsewhere).unwrap()),
        (FORD.into(), titled("Mine"))
    );
}

#[test]
fn a_syntax_error_is_mended_at_its_line() {
    let mut designer = Designer::with_game("format = 1\ntitle = \"Mine\nmap.terrain = '.'\n");
    designer
        .must_see("game.toml needs mending")
        .must_see("Line 2: ")
        .click("Open the game")
        .must_see("needs mending");
    designer
        .click("Text of the file")
        .command(Key::A)
        .type_text("format = 1\ntitle = \"Mine\"\nmap.terrain = '.'\n");
    designer
        .must_see("It reads as a game now")
        .click("Open the game")
        .must_see("Unsaved changes");
    assert_eq!(designer.save()["title"], "Mine");
}

#[test]
fn a_merge_conflict_is_settled_with_buttons_even_inside_a_text() {
    let conflict = |upper: &str, lower: &str| {
        format!("<<<<<<< HEAD\n{upper}\n||||||| base\nold\n=======\n{lower}\n>>>>>>> theirs")
    };
    let text = replaced(
        FORD,
        "title = \"The Ford\"",
        &conflict("title = \"Mine\"", "title = \"Theirs\""),
    );
    let note = |text: &str| format!("\n[notes]\ntitle = \"\"\"\n{text}\n\"\"\"\n");
    let mut designer = Designer::with_game(&(text + &note(&conflict("One", "Other"))));
    designer
        .must_see("a merge has left two versions")
        .click("Keep the lower version")
        .click("Keep the upper version");
    designer.click("Open the game").save();
    assert_eq!(designer.on_disk(), titled("Theirs") + &note("One"));
}

#[test]
fn a_game_of_a_later_format_opens_read_only() {
    let later = replaced(FORD, "format = 1", "format = 2");
    let mut designer = Designer::with_game(&later);
    designer
        .must_see("A later Sandtable saved this game, in format 2")
        .click("Woods")
        .click_hex("0101")
        .command(Key::S);
    assert!(!designer.sees("Unsaved changes") && designer.on_disk() == later);
}

#[test]
fn a_file_that_another_program_breaks_is_not_called_saved() {
    let mut designer = Designer::with_safe(FORD);
    fs::write(designer.file(), "half a [file").unwrap();
    designer.wait_for("File unreadable");
    fs::write(designer.file(), FORD).unwrap();
    assert!(!designer.wait_for("Saved").sees("unreadable"));
    fs::write(designer.file(), "half a [file").unwrap();
    designer
        .wait_for("File unreadable")
        .click("Save")
        .click("Save mine over it");
    assert_eq!(
        (designer.on_disk(), designer.sees("unreadable")),
        (FORD.into(), false)
    );
}

#[test]
fn a_file_is_mended_by_keyboard_from_the_end_of_the_faulty_line() {
    let mut designer = Designer::with_game("format = 1\r\ntitle = \"Mine\r\nmap.terrain = '.'\r\n");
    designer
        .must_see("Line 2: a closing quotation mark is missing")
        .type_text("\"")
        .press(Key::Tab)
        .press(Key::Enter);
    assert_eq!(designer.save()["title"], "Mine");
    let mut designer = Designer::with_game(&format!("<<<<<<< a\n{FORD}=======\n>>>>>>> b\n"));
    assert_eq!(
        designer
            .must_see("two versions")
            .click("Keep the upper version")
            .press(Key::Enter)
            .value_of("Title"),
        "The Ford"
    );
}

#[test]
fn a_broken_file_at_launch_is_offered_for_repair_after_the_work_of_a_crash() {
    let mut designer = Designer::with_safe(FORD);
    designer.fill("Title", "Unsaved").crash();
    let file = designer.folder.path().join("broken.toml");
    fs::write(&file, "format = 1\ntitle = 'Unclosed").unwrap();
    let ctx = designer.window.ctx.clone();
    designer.window.state_mut().open_at_launch(&file, &ctx);
    designer.settle().must_see("Recover it");
    assert!(!designer.sees("broken.toml"));
    designer.click("Recover it").must_see("broken.toml");
}

#[test]
fn a_dropped_file_leaves_an_open_dialog_as_it_is() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.file();
    designer
        .click("Game")
        .click("New addendum…")
        .type_text("Half typed")
        .drop_files(&[&file])
        .must_see("The file was not opened")
        .click("Close");
    assert_eq!(designer.value_of("Name"), "Half typed");
}
