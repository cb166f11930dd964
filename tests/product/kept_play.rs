//! Every branch and note of every scenario is there when the game is next opened.

use crate::designer::{Designer, FORD, open_window_with};
use crate::fighting::marathon_at_contact;
use egui::Key;
use std::fs;

const UMPIRED: &str =
    "arrive r1,r2,r3,marshal camp\nend\nend\nend\numpire move r3 0902\numpire move b2 0302\n";

impl Designer {
    fn playtests_file(&self) -> std::path::PathBuf {
        self.folder.path().join("game.playtests.json")
    }

    fn resize(&mut self, button: &str) -> &mut Self {
        self.click("Map")
            .click("Resize…")
            .click(button)
            .click(button)
            .click("Resize the map")
    }
}

#[test]
fn a_samples_play_in_both_scenarios_is_back_after_closing_with_no_question() {
    let mut designer = Designer::with_safe(FORD);
    designer
        .crash()
        .click("Plancenoit")
        .press(Key::F5)
        .fill("Note on this moment", "Bülow is late");
    designer
        .click("Scenario")
        .click("The fight for the village")
        .click("Show me the map")
        .fill("Note on this moment", "Hold on");
    designer.command(Key::W).must_see("Design a wargame");

    designer
        .crash()
        .click("Plancenoit")
        .click("Resume playtest")
        .must_see("Bülow is late");
    designer
        .click("Scenario")
        .click("The fight for the village")
        .click("Show me the map")
        .must_see("Hold on");

    // Saved, it is a game of its own.
    fs::remove_file(designer.file()).unwrap();
    designer.save();
    designer
        .crash()
        .click("Plancenoit")
        .must_see("Start playtest");
    designer.reopen().press(Key::F5).must_see("Bülow is late");
}

#[test]
fn branches_are_named_kept_and_deleted() {
    let mut designer = marathon_at_contact();
    designer
        .fill("Note on this moment", "Bold")
        .click("Branch")
        .fill("Name of this branch", "The charge");
    designer
        .click("Back one input")
        .click_hex("1309")
        .fill("Note on this moment", "Timid");

    designer
        .reopen()
        .press(Key::F5)
        .must_see("from 1308 to 1309")
        .must_see("Timid");
    designer
        .choose("Branch", "1. The charge")
        .must_see("from 1308 to 1311")
        .must_see("Bold");
    designer
        .choose("Branch", "Delete branch 1")
        .click("Keep it")
        .must_see("Bold");
    designer
        .choose("Branch", "Delete branch 1")
        .click("Delete it")
        .must_see("Timid");

    designer
        .reopen()
        .press(Key::F5)
        .must_see("from 1208 to 1211")
        .click("Branch");
    assert!(!designer.sees("The charge"));
    designer
        .click("Delete branch 1")
        .click("Delete it")
        .must_see("Persian: draw reinforcements")
        .reopen();
    assert!(!designer.playtests_file().exists());
}

#[test]
fn play_is_written_as_it_is_played_and_a_mere_look_writes_nothing() {
    let mut designer = Designer::with_game(FORD);
    designer.press(Key::F5).reopen();
    assert!(!designer.playtests_file().exists());

    designer
        .press(Key::F5)
        .fill("Note on this moment", "Red is slow");
    let is_kept = || {
        fs::read_to_string(designer.playtests_file()).is_ok_and(|text| text.contains("Red is slow"))
    };
    for _ in 0..3000 {
        if !is_kept() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }
    assert!(is_kept());
}

#[test]
fn a_bots_seat_is_kept_with_the_play() {
    let mut designer = Designer::with_game(FORD);
    designer
        .press(Key::F5)
        .click_box("camp")
        .choose("Player of Blue", "Random bot");
    assert_eq!(
        designer.reopen().press(Key::F5).value_of("Player of Blue"),
        "Random bot"
    );
}

#[test]
fn two_windows_on_one_game_lose_nothing_of_each_other() {
    let mut first = Designer::with_game(FORD);
    let mut second = Designer::at_start_page();
    second.open(&first.file());
    first
        .load_record("one", "arrive r1 camp # From the first")
        .command(Key::W);
    second
        .load_record("two", "arrive r2 camp # From the second")
        .command(Key::W);
    first
        .reopen()
        .press(Key::F5)
        .must_see("From the second")
        .choose("Branch", "2. one")
        .must_see("From the first");
}

#[test]
fn a_file_of_play_that_cannot_be_read_is_left_alone_and_new_play_goes_to_the_safe() {
    let mut designer = Designer::with_safe(FORD);
    fs::write(designer.playtests_file(), "{\"format\": 2}").unwrap();
    let file = designer.file();
    designer
        .crash()
        .open(&file)
        .must_see("a later Sandtable wrote it");
    designer
        .press(Key::F5)
        .fill("Note on this moment", "Red is slow");
    designer
        .crash()
        .open(&file)
        .press(Key::F5)
        .must_see("Red is slow");
    assert_eq!(
        fs::read_to_string(designer.playtests_file()).unwrap(),
        "{\"format\": 2}"
    );
}

#[test]
fn play_that_has_no_file_to_lie_beside_is_asked_about_and_recovered() {
    let mut designer = Designer::at_start_page();
    designer
        .click("The Ford")
        .press(Key::F5)
        .fill("Note on this moment", "Red is slow");
    designer
        .command(Key::W)
        .must_see("Save the changes to The Ford?");

    designer
        .crash()
        .click("The Ford")
        .fill("Title", "Mine")
        .load_record("one", "arrive r1 camp # Guards first");
    designer
        .load_record("two", "arrive r2 camp")
        .crash()
        .must_see("The game and its playtest")
        .click("Recover it");
    designer
        .press(Key::F5)
        .choose("Branch", "1. one")
        .must_see("Guards first");
}

#[test]
fn a_recovery_file_of_the_first_release_gives_its_playtest_back() {
    let mut designer = Designer::at_start_page();
    let safe = designer.folder.path().join("safe");
    let label = serde_json::json!({ "title": "The Ford", "file": null, "on_disk": null, "record": "# Red is slow\n" });
    fs::create_dir_all(safe.join("recovery/1")).unwrap();
    fs::write(
        safe.join("recovery/1/work.json"),
        serde_json::json!({ "label": label, "game": FORD }).to_string(),
    )
    .unwrap();
    designer.window = open_window_with(Some(safe));
    designer
        .settle()
        .click("Recover it")
        .must_see("Red is slow");
}

#[test]
fn a_playtest_stays_on_its_ground_when_the_map_is_resized() {
    let mut designer = Designer::with_game(FORD);
    designer
        .load_record("umpired", UMPIRED)
        .must_see("puts Hussars in 0902");
    designer
        .resize("West: one more")
        .press(Key::F5)
        .must_see("puts Hussars in 1102")
        .must_see("in 0502");
    designer
        .press(Key::F5)
        .command(Key::Z)
        .press(Key::F5)
        .must_see("puts Hussars in 0902");

    // The resize is never saved, though play was kept under it.
    designer
        .press(Key::F5)
        .click("Redo")
        .press(Key::F5)
        .must_see("puts Hussars in 1102");
    designer
        .reopen()
        .press(Key::F5)
        .must_see("puts Hussars in 0902");

    // It is saved, and play is not looked at until another day.
    designer.resize("West: one more").save();
    designer
        .reopen()
        .press(Key::F5)
        .must_see("puts Hussars in 1102");

    designer
        .resize("North: one less")
        .press(Key::F5)
        .must_see("It names a hex that has been cut from the map.");
    designer
        .press(Key::F5)
        .command(Key::Z)
        .press(Key::F5)
        .must_see("puts Hussars in 1102");
}
