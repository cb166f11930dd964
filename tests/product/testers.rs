//! To the playtesters and back: a pack, a game by file, and the reports.

use crate::designer::{Designer, FORD};
use crate::sheets::Folder;
use egui::Key;
use serde_json::json;
use std::path::{Path, PathBuf};

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");

impl Designer {
    /// A window with a data folder of its own, and a pack open.
    fn with_pack(pack: &Path) -> Self {
        let mut player = Self::at_start_page();
        player.crash().open(pack);
        player
    }

    fn save_by(&mut self, button: &str, name: &str) -> PathBuf {
        let file = self.folder.path().join(name);
        self.click(button).fill("File", file.to_str().unwrap());
        assert!(file.is_file());
        file
    }

    fn export_pack(&mut self) -> PathBuf {
        self.click("File").click("Export a pack for playtesters…");
        self.save_by("Export the pack…", "game.sandtable")
    }

    /// The bot gives this player's orders.
    fn take_turn(&mut self, number: usize) -> PathBuf {
        self.choose("Pace", "At once");
        while !self.sees("Send my turn") {
            self.click("Leave to bot");
        }
        self.save_by("Send my turn", &format!("{number}.sandturn"))
    }

    fn read_turn(&mut self, file: &Path) -> &mut Self {
        self.open(file);
        if self.sees("Skip to the end") {
            self.choose("Pace", "At once");
        }
        self
    }

    fn pin(&mut self, text: &str) -> &mut Self {
        self.type_text(text).click("Pin it")
    }
}

/// Four turns with a hidden force, which the French player then concedes. Gives both reports.
fn play_by_file(pack: &Path) -> ([Designer; 2], [PathBuf; 2]) {
    let mut prussian = Designer::with_pack(pack);
    prussian
        .must_see("Try the village first.")
        .must_see("1.  Was the march tense?");
    assert!(!prussian.sees("Forces") && !prussian.sees("Start playtest"));
    prussian
        .choose("Scenario", "The fight for the village")
        .click("Prussian")
        .click("By file");
    prussian.fill("Your name", "First").click("Begin the game");
    prussian.fill("Note on this moment", "Here we come");
    let mut file = prussian.take_turn(1);
    prussian.must_see("Waiting for French.");

    let mut french = Designer::with_pack(pack);
    french
        .open(&file)
        .must_see("You play French")
        .click("Your name")
        .type_text("Second")
        .choose("Losses and retreats", "The bot chooses mine")
        .click("Join the game")
        .choose("Pace", "At once");
    french
        .must_see("you are French, against First")
        .must_see("Prussian: Here we come");
    french
        .click("Pin a note")
        .click("To a hex…")
        .click_hex("1214")
        .pin("Is this a village?");
    french
        .click("Rules")
        .click("4.1 *")
        .click("Pin a note to this rule")
        .pin("This was unclear")
        .click("Game");
    let mut number = 1;
    while !french.sees("Turn 4 · French") {
        file = french.take_turn(number + 1);
        // The next day.
        prussian.crash().read_turn(&file);
        number += 2;
        french.read_turn(&prussian.take_turn(number));
    }
    prussian
        .open(&file)
        .must_see("which you have read already")
        .click("Close");

    french
        .click("Concede…")
        .click("Concede")
        .must_see("French has conceded.");
    prussian
        .read_turn(&french.save_by("Send my turn", "last.sandturn"))
        .must_see("French has conceded.");
    let reports = [(&mut prussian, "Very"), (&mut french, "Not for me")].map(|(player, answer)| {
        player
            .click("Write the report")
            .click("Was the march tense?")
            .type_text(answer);
        player.save_by("Save the report…", "mine.sandreport")
    });
    ([prussian, french], reports)
}

#[test]
fn a_pack_is_played_by_file_and_its_reports_come_back_to_an_edited_game() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .click("Testers")
        .click("Letter")
        .command(Key::A)
        .type_text("Try the village first.");
    for question in ["Was the march tense?", "Which rule slowed you down?"] {
        designer
            .click("Add a question")
            .type_text(question)
            // A stray click closes the box, and loses nothing.
            .click("Add a question")
            .click("Add a question")
            .press(Key::Enter);
    }
    let (_players, [first, second]) = play_by_file(&designer.export_pack());

    let edited = PLANCENOIT.replacen("combat = [4, 2]", "combat = [40, 2]", 1);
    assert_ne!(edited, PLANCENOIT);
    let mut designer = Designer::with_game(&edited);
    designer.drop_files(&[&first, &second, &first]);
    designer
        .must_see("Took in 2 new reports. Had 1 already.")
        .must_see("First v Second");
    designer
        .must_see("French conceded on turn 4")
        .click("Replay")
        .click("Forward to the end");
    designer.must_see("French has conceded.");
    assert!(!designer.sees("stops fitting"));

    designer
        .click("Back to the editor")
        .click("Answers")
        .must_see("Not for me");
    designer
        .click("Notes")
        .click("Go to the moment")
        .must_see("Second, on hex 1214: Is this a village?");
    designer
        .click("Back to the editor")
        .click_first("Start an addendum");
    let game = designer.save();
    let entry = game["addenda"]
        .as_object()
        .unwrap()
        .values()
        .next_back()
        .unwrap();
    assert_eq!(
        (&entry["text"], &entry["sections"]),
        (&json!("This was unclear"), &json!(["4.1"]))
    );

    designer
        .reopen()
        .click("Balance")
        .choose("Scenario", "The fight for the village");
    designer
        .must_see("1 game between people")
        .must_see("NOT THE ONE ON SHOW");
    designer
        .fill("Number of games", "4")
        .click("Have the bots play it")
        .must_see("4 games between bots");
    designer.must_see("1 game between people");
}

#[test]
fn a_pack_is_tried_before_it_is_written() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Testers")
        .click("Letter")
        .type_text("Try the ford by night.")
        .click("See it as they will")
        .must_see("Begin the game")
        .must_see("Try the ford by night.");
}

#[test]
fn a_turn_file_of_another_version_or_game_is_refused_with_the_reason() {
    let mut designers =
        [FORD, &FORD.replace("turns = 10", "turns = 9"), PLANCENOIT].map(Designer::with_game);
    let [ford, shorter, other] = designers.each_mut().map(Designer::export_pack);
    let mut red = Designer::with_pack(&ford);
    red.click("Red").click("By file").click("Begin the game");
    let file = red.take_turn(1);
    red.open(&file).must_see("This is your own file 1.");
    Designer::with_pack(&shorter)
        .open(&file)
        .must_see("It is for another version of “The Ford”");
    Designer::with_pack(&other)
        .open(&file)
        .must_see("It is for another game: “The Ford”");
    Designer::at_start_page()
        .open(&file)
        .must_see("Open that pack first.");
}

#[test]
fn a_game_against_the_bot_outlasts_a_crash_and_nothing_can_be_edited() {
    let mut designer = Designer::with_game(FORD);
    let pack = designer.export_pack();
    let bytes = std::fs::read(&pack).unwrap();
    let mut player = Designer::with_pack(&pack);
    player
        .click("Blue")
        .click("Begin the game")
        .choose("Pace", "At once")
        .must_see("Blue: ");
    player
        .click("Pin a note")
        .click("To this moment…")
        .pin("A slow start")
        .fill("Note on this moment", "Nothing to do");
    player
        .press(Key::F5)
        .command(Key::S)
        .command(Key::Num2)
        .must_see("That is for the editor.");
    assert!(!player.sees("Player of Red") && !player.sees("Take over"));
    player
        .crash()
        .open(&pack)
        .click("Dawn at the ford: Blue against the bot*")
        .click("Report");
    assert_eq!(player.value_of("Note 1"), "A slow start");
    assert_eq!(std::fs::read(&pack).unwrap(), bytes);

    designer.drop_files(&[&player.save_by("Save the report…", "mine.sandreport")]);
    designer
        .must_see("Blue v The bot")
        .must_see("Unfinished, at turn 1")
        .must_see("2 notes");
    designer
        .click("Balance")
        .must_see("No finished game between people");
}

#[test]
fn a_game_is_entered_by_hand_and_a_record_counts_once_its_players_are_known() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Testers")
        .click("Games played")
        .click("Enter a game…");
    designer
        .click("Player of Red")
        .type_text("First")
        .choose("Result", "Red won")
        .click("Date")
        .command(Key::A)
        .type_text("soon");
    designer
        .click("Keep it")
        .must_see("The date: ")
        .click("Date")
        .command(Key::A)
        .type_text("3 March 2026")
        .click("Keep it");
    designer.must_see("Blue v First").must_see("3 Mar 2026");

    let record = designer.folder.path().join("game.record.txt");
    std::fs::write(&record, "scenario main\r\narrive r3 camp # So soon?\r\n").unwrap();
    let bots = designer.folder.path().join("bots.txt");
    std::fs::write(&bots, "# Bot game 1 of seed 1\nscenario main\nend\n").unwrap();
    designer
        .drop_files(&[&record, &bots])
        .must_see("bots.txt: It is a bot's game.")
        .click("Close");
    designer.click("Balance").must_see("1 game between people");
    designer
        .click("Testers")
        .click("Say who played…")
        .choose("Played", "In VASSAL");
    designer
        .choose("Result", "Blue conceded")
        .click("Keep it")
        .click("Notes")
        .must_see("So soon?");
    designer
        .reopen()
        .click("Balance")
        .must_see("2 games between people")
        .must_see("2 of 2");

    designer
        .click("Testers")
        .click("Games played")
        .click("Remove Blue v First");
    assert!(!designer.sees("Blue v First"));
    let removed = designer.folder.path().join("game.reports/removed");
    designer.drop_files(&[&removed]).must_see("Blue v First");
}

#[test]
fn every_command_that_reads_a_game_takes_a_pack_and_none_changes_it() {
    let folder = Folder::with(FORD, "arrive r3 camp\n");
    let said = folder.run(
        "export game.toml -o a.sandtable --as-of printed --variant dry-summer",
        0,
    );
    assert!(said.contains("with 1 scenario."), "{said}");
    for command in [
        "arrivals GAME --json",
        "simulate GAME --games 3 --json",
        "replay GAME sheet.txt --json",
    ] {
        let of_game =
            command.replace("GAME", "game.toml") + " --as-of printed --variant dry-summer";
        assert_eq!(
            folder.run(&command.replace("GAME", "a.sandtable"), 0),
            folder.run(&of_game, 0)
        );
    }
    folder.run("check a.sandtable", 0);
    folder.run("export a.sandtable -o map.svg", 0);
    assert!(folder.run("show a.sandtable", 0).contains("The Ford"));
    assert!(
        folder
            .run("diff a.sandtable game.toml", 0)
            .contains("Rout distance")
    );
    for command in [
        "check a.sandtable --fix",
        "import units sheet.txt --into a.sandtable",
    ] {
        assert!(folder.run(command, 2).contains("a pack cannot be changed"));
    }
    assert!(
        folder
            .run("export a.sandtable -o a.sandtable", 2)
            .contains("the game's own file")
    );
}
