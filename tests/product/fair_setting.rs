//! Finding the value that makes a scenario even, in the window and by `sweep`.

use crate::designer::{Designer, FORD, replaced};
use crate::sheets::Folder;
use egui::{Key, Modifiers, PointerButton};
use serde_json::{Value as Json, json};

const POINTS: &str = "scenarios.main.victory.ford-end.points";

fn json_of(folder: &Folder, arguments: &str) -> Json {
    serde_json::from_str(&folder.run(&format!("{arguments} --games 12 --seed 4 --json"), 0))
        .unwrap()
}

#[test]
fn each_value_of_a_sweep_is_the_batch_of_the_game_with_that_value() {
    for (path, old, values) in [
        (
            POINTS,
            "points = 5",
            ["0", "9"].map(|it| (it, format!("points = {it}"))),
        ),
        // An addendum sets this one, and the value that is tried holds over it.
        (
            "rules.rout.retreat",
            "to = 2",
            ["1", "4"].map(|it| (it, format!("to = {it}"))),
        ),
        (
            "tracks.approach.boxes.defile.delay",
            "\"1-3\"",
            ["1-1", "1-5"].map(|it| (it, format!("\"{it}\""))),
        ),
    ] {
        let list = format!("{},{}", values[0].0, values[1].0);
        let swept = json_of(
            &Folder::with(FORD, ""),
            &format!("sweep game.toml --path {path} --values {list}"),
        );
        for (place, (value, new)) in values.iter().enumerate() {
            let mut entry = swept["values"][place].as_object().unwrap().clone();
            assert_eq!(
                entry
                    .shift_remove("value")
                    .unwrap()
                    .to_string()
                    .trim_matches('"'),
                *value
            );
            let alone = json_of(
                &Folder::with(&replaced(FORD, old, new), ""),
                "simulate game.toml",
            );
            assert_eq!(Json::from(entry), alone, "{path} = {value}");
        }
    }
}

#[test]
fn a_sweep_that_cannot_be_played_says_why() {
    let folder = Folder::with(FORD, "");
    for (flags, status, cause) in [
        (
            "--path rules.nothing --values 1",
            2,
            "has no “rules.nothing”",
        ),
        (
            "--path units.nobody.move --values 1",
            2,
            "has no “Movement of Nobody”",
        ),
        (
            "--path scenarios.main.turns --values 2.5",
            2,
            "takes a whole number",
        ),
        (
            "--path scenarios.main.turns --values many",
            2,
            "takes a whole number",
        ),
        (
            "--path scenarios.main.turns --values ,",
            2,
            "Give some values",
        ),
        (
            "--path scenarios.main.setup.b1 --values x9",
            1,
            "cannot be played",
        ),
    ] {
        let said = folder.run(&format!("sweep game.toml {flags}"), status);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_number_is_right_clicked_tried_and_taken_by_addendum() {
    let lopsided = replaced(FORD, "turns = 10", "turns = 3");
    let mut designer = Designer::with_game(&lopsided);
    designer
        .click("Balance")
        .fill("Number of games", "200")
        .click("Schedule")
        .press(Key::Escape);
    let turns = designer.at("Last turn");
    designer
        .click_with(turns, PointerButton::Secondary, Modifiers::NONE)
        .click("Try other values");
    assert_eq!(designer.value_of("Values to try"), "1, 2, 3, 4, 5, 6, 7");
    designer
        .fill("Values to try", "3")
        .click("Play each value")
        .must_see("None of these is even.");
    designer
        .fill("Values to try", "3, 7")
        .click("Play each value")
        .must_see("It is even at 7");
    let game = designer.click("7 by addendum").save();
    let entry = game["addenda"]
        .as_object()
        .unwrap()
        .values()
        .next_back()
        .unwrap();
    assert_eq!(
        entry["changes"],
        json!([{ "path": "scenarios.main.turns", "from": 3, "to": 7 }])
    );
    assert_eq!(
        entry["text"],
        "Length of “Dawn at the ford” is now 7 turns, not 3."
    );
    assert_eq!(game["scenarios"]["main"]["turns"], 3);
}

#[test]
fn what_matters_ranks_a_step_that_decides_the_game_first() {
    // Nobody can reach the far corner, so its points settle every game that is otherwise tied.
    let game = replaced(FORD, "turns = 10", "turns = 1");
    let game = replaced(&game, "points = 5", "points = 1");
    let mut designer = Designer::with_game(&game);
    designer
        .click("Balance")
        .fill("Number of games", "20")
        .click("What matters")
        .click("Try each number");
    let texts = designer.texts();
    let first = texts.iter().find(|it| it.contains(" instead of ")).unwrap();
    assert!(first.contains("2 instead of 1"), "{first}");
    designer
        .must_see(" wins 100 more in 100")
        .must_see("Could be noise")
        .click_first("Try other values");
    designer.click("Play each value");
    assert!(!designer.click("Take 2").sees("of the game as it was"));
    assert!(designer.save().to_string().matches("\"points\":2").count() == 2);
    designer
        .click("What matters")
        .must_see("of the game as it was");
}

#[test]
fn a_batch_tells_what_is_idle_and_two_scenarios_are_compared() {
    let game = FORD.to_owned() + "\n[scenarios.short]\nbased_on = 'main'\nturns = 3\n";
    let mut designer = Designer::with_game(&game);
    designer
        .click("Balance")
        .choose("Scenario", "Short")
        .fill("Number of games", "20");
    designer
        .choose("Compare with", "“Dawn at the ford”")
        .click("Play the games");
    designer
        .must_see("The difference is more than noise.")
        .must_see("by the end of turn 1 of 3");
    designer
        .must_see("never fought")
        .click("“Ford end” never changed hands.");
    assert!(!designer.sees("Worth knowing"));
}

#[test]
fn a_corps_is_brought_four_turns_earlier_and_its_fair_turn_is_found_again() {
    let plancenoit = include_str!("../../sample_scenarios/plancenoit.toml");
    let early = replaced(
        plancenoit,
        "\"II Corps\", turn = 5",
        "\"II Corps\", turn = 1",
    );
    let mut designer = Designer::with_game(&early);
    designer
        .click("Balance")
        .fill("Number of games", "6")
        .click("Other values")
        .choose("Number to try", "Turn of arrival of II Corps*")
        .fill("Values to try", "1, 5")
        .click("Play each value");
    let game = designer.click("5 by addendum").save();
    let entry = game["addenda"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap();
    let path = "scenarios.afternoon.reinforcements.pirch.turn";
    assert_eq!(
        entry["changes"],
        json!([{ "path": path, "from": 1, "to": 5 }])
    );
}

/// It ends before Red can come, with the town in Blue's hands.
fn short_ford() -> String {
    replaced(FORD, "turns = 10", "turns = 1")
}

#[test]
fn the_strong_bot_gives_a_second_opinion() {
    let mut designer = Designer::with_game(&short_ford());
    designer
        .click("Balance")
        .fill("Number of games", "10")
        .click("Play the games")
        .click("Ask the strong bot")
        .must_see("Second opinion: 10 games of the strong bot")
        .must_see("The two bots agree on who is favoured.")
        .must_see("The games of both favour Blue.");
    designer.click("Play the games");
    assert!(!designer.sees("The two bots agree"));

    let json = json_of(
        &Folder::with(&short_ford(), ""),
        "simulate game.toml --second-opinion",
    );
    assert_eq!(json["second_opinion"]["wins"]["blue"], 12);
    assert_eq!(json["second_opinion"]["disagrees"], false);
}

#[test]
fn a_delay_a_strength_and_a_value_in_a_special_rule_are_right_clicked() {
    let rule = "\n[rules.modifiers.fog]\naffects = 'shift'\nadd = -1\n";
    let mut designer = Designer::with_game(&(FORD.to_owned() + rule));
    let try_values = |designer: &mut Designer, control: &str| {
        let place = designer.at(control);
        designer.click_with(place, PointerButton::Secondary, Modifiers::NONE);
        designer.click("Try other values").value_of("Values to try")
    };
    let delays = try_values(designer.click_box("defile"), "Held on 1-2");
    assert!(delays.contains("1-2, 1-3, 1-4"), "{delays}");
    let strengths = try_values(designer.click("Forces"), "Combat of Guards");
    assert!(strengths.contains("4, 5, 6"), "{strengths}");
    designer.click("Rules").click("Special rules page");
    let shifts = try_values(&mut designer, "shifted 1 to the left");
    assert!(shifts.contains("-2, -1, 0"), "{shifts}");
}

#[test]
fn the_numbers_of_special_rules_are_among_those_offered() {
    let rule = "[rules.modifiers.zeal]\nname = \"Zeal\"\naffects = \"shift\"\nadd = 2\n";
    let mut designer = Designer::with_game(&format!("{FORD}\n{rule}"));
    designer
        .click("Balance")
        .click("Other values")
        .click("Number to try")
        .type_text("zeal")
        .press(Key::Enter);
    assert_eq!(designer.value_of("Values to try"), "-1, 0, 1, 2, 3, 4, 5");
}
