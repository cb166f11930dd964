//! What is kept of a playtest: branches, records, notes, positions and examples of play.

use crate::designer::{Designer, FORD};
use crate::fighting::marathon_at_contact;
use egui::Key;
use sandtable_engine::{GameFile, Options};

#[test]
fn playing_on_after_a_rewind_keeps_both_branches() {
    let mut designer = marathon_at_contact();
    designer
        .click("Back one input")
        .click_hex("1309")
        .must_see("from 1308 to 1309");
    assert!(!designer.sees("from 1308 to 1311"));
    designer
        .choose("Branch", "1. The first line of play")
        .must_see("from 1308 to 1311");
    designer
        .click("Restart")
        .must_see("Persian: draw reinforcements")
        .click("Forward to the end")
        .must_see("from 1308 to 1311");
}

#[test]
fn a_record_with_a_note_is_saved_and_loaded() {
    let mut designer = marathon_at_contact();
    let file = designer.folder.path().join("charge.txt");
    designer.fill("Note on this moment", "Too soon? # or not");
    designer
        .choose("Record", "Save the record of play…")
        .fill("File", file.to_str().unwrap());
    designer.command(Key::W).must_see("Design a wargame");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(
        text.starts_with("scenario morning\nas-of 20")
            && text.contains("\nend\ndraw greek-centre\n")
            && text.ends_with("1311  # Too soon? # or not\n"),
        "{text}"
    );
    let replay = GameFile::read(designer.file())
        .unwrap()
        .replay(&text, &Options::default())
        .unwrap();
    assert_eq!(
        (replay.fault, &replay.state["units"]["akamantis"]["at"]),
        (None, &"1311".into())
    );

    designer
        .reopen()
        .choose("Game", "Load a record of play…")
        .fill("File", file.to_str().unwrap());
    designer
        .must_see("from 1308 to 1311")
        .must_see("Too soon? # or not");

    std::fs::write(&file, text.replace("1311", "1399")).unwrap();
    designer
        .choose("Record", "Load a record of play…")
        .fill("File", file.to_str().unwrap());
    designer
        .must_see("stops fitting the game at input 4 of 4")
        .must_see("There is no hex or box “1399”.");
    std::fs::write(&file, "scenario dusk\nend").unwrap();
    designer
        .choose("Record", "Load a record of play…")
        .fill("File", file.to_str().unwrap())
        .must_see("has no scenario “dusk”");
}

#[test]
fn a_position_becomes_a_scenario() {
    let mut designer = marathon_at_contact();
    designer
        .choose("Turn", "Skip to turn 2 (6:20)")
        .click("Umpire")
        .click_hex("1312")
        .click("Flip")
        .click("Routed");
    designer
        .click_hex("1518")
        .click("Remove")
        .click_hex("1211")
        .click_hex("1518")
        .click("Back to play");
    designer
        .choose("Record", "Save the position as a scenario…")
        .fill("Name", "At the ships");
    let scenario = &designer.save()["scenarios"]["at-the-ships"];
    assert_eq!(
        (&scenario["start"]["turn"], &scenario["setup"]["akamantis"]),
        (&2.into(), &"1311".into())
    );
    assert_eq!(
        scenario["setup"]["sakai"],
        serde_json::json!({ "at": "1312", "step": 2, "status": "routed" })
    );
    assert_eq!(
        scenario["reinforcements"]["fleet"]["units"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    assert_eq!(
        scenario["out_of_play"]["marines"],
        serde_json::json!({ "status": "eliminated", "hex": "1518" })
    );

    let game = GameFile::read(designer.file()).unwrap();
    let findings = game.check(&Options::default()).unwrap();
    assert_eq!(
        findings
            .iter()
            .map(|finding| finding.code)
            .collect::<Vec<_>>(),
        ["entry-blocked"],
        "the beach is full"
    );
    // The Greeks keep their camp, the hex that they took and their points for the marines, and Sakai is still routed.
    let score = &game
        .replay("scenario at-the-ships", &Options::default())
        .unwrap()
        .state["score"];
    assert_eq!(*score, serde_json::json!({ "greek": 8, "persian": 3 }));
}

fn set_the_move_of_akamantis(designer: &mut Designer, points: &str) {
    designer
        .click("Forces")
        .click("Akamantis counter")
        .fill("Move", points);
}

#[test]
fn an_edit_that_breaks_an_example_is_reported_and_stops_the_record() {
    let mut designer = marathon_at_contact();
    designer
        .choose("Record", "Save as an example of play…")
        .fill("Name", "The charge");
    assert!(
        designer.save()["examples"]["the-charge"]["record"]
            .as_str()
            .unwrap()
            .contains("expect units.akamantis.at 1311\n")
    );

    set_the_move_of_akamantis(&mut designer, "2");
    designer.must_see("The example “The charge” no longer plays as written");
    designer
        .click("broken-example: *")
        .must_see("stops fitting the game at input 4 of")
        .must_see("from 1208 to 1211");
    assert!(!designer.sees("from 1308 to 1311"));

    set_the_move_of_akamantis(&mut designer, "4");
    designer
        .press(Key::F5)
        .must_see("from 1308 to 1311")
        .click("Restart");
    designer
        .choose("Record", "The charge")
        .must_see("from 1308 to 1311");
    assert!(!designer.sees("stops fitting"));
    designer.choose("Record", "Delete the example The charge");
    assert!(designer.save()["examples"].get("the-charge").is_none());
}

#[test]
fn the_cost_of_marsh_is_changed_in_mid_game_and_play_goes_another_way() {
    let mut designer = marathon_at_contact();
    designer
        .click("Umpire")
        .click("Zoom to fit")
        .click_hex("1108")
        .click_hex("2211")
        .click("Back to play");
    designer
        .click_hex("2211")
        .click_hex("2311")
        .must_see("Movement points left: 1");
    designer
        .click_hex("1207")
        .click_hex("1209")
        .click_hex("1210");

    designer
        .click("Rules")
        .click("Terrain effects page")
        .fill("Foot cost of Marsh", "2")
        .click("Playtest");
    designer
        .must_see("replayed on the game as it now stands, and it fits")
        .must_see("from 1209 to 1210");
    designer
        .click("Back one input")
        .click("Back one input")
        .click("Back one input");
    assert!(!designer.sees("to 2311"));
    designer
        .click_hex("2211")
        .click_hex("2411")
        .must_see("Leontis moves from 2211 to 2411.");
    assert!(designer.value_of("Branch").starts_with("2. From turn 1"));

    designer
        .click("Rules")
        .fill("Foot cost of Marsh", "no")
        .click("Playtest");
    designer
        .must_see("stops fitting the game at input 6 of 6")
        .must_see("Leontis cannot enter the marsh");
}

#[test]
fn a_record_is_not_saved_over_the_game() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.file();
    designer
        .press(Key::F5)
        .click("Game")
        .click("Save the record of play…")
        .fill("File", file.to_str().unwrap());
    designer
        .click("Replace")
        .must_see("that is the game's own file");
    assert_eq!(std::fs::read_to_string(file).unwrap(), FORD);
}

/// Its timeline keeps only some states, and plays the rest again.
#[test]
fn a_large_game_rewinds_to_any_moment() {
    let spare = |number| {
        format!(
            "s{number} = {{ formation = 'blue-army', type = 'infantry', combat = 1, move = 1 }}\n"
        )
    };
    let mut designer = Designer::with_game(&FORD.replace(
        "[units]\n",
        &format!("[units]\n{}", String::from_iter((0..700).map(spare))),
    ));
    designer
        .press(Key::F5)
        .click_box("camp")
        .pass_until("bring on Guards")
        .click_box("camp")
        .pass_until("Blue: move");
    designer
        .click_hex("0604")
        .click_hex("0704")
        .click_hex("0804")
        .click_hex("0904")
        .press(Key::Escape);
    designer
        .command(Key::Z)
        .command(Key::Z)
        .press(Key::Escape)
        .click_hex("0704")
        .click_hex("0703");
    designer.must_see("1st Foot moves from 0704 to 0703.");
    assert!(!designer.sees("to 0804"));
}
