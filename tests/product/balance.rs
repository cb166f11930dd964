//! Arrival odds, bots in the playtest, and the Balance workspace.

use crate::designer::{Designer, FORD};
use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

const MARATHON: &str = include_str!("../../sample_scenarios/marathon.toml");

fn text_with(designer: &Designer, words: &str) -> String {
    let texts = designer.texts();
    texts
        .iter()
        .find(|text| text.contains(words))
        .unwrap_or_else(|| panic!("no “{words}” among {texts:#?}"))
        .clone()
}

#[test]
fn the_schedule_charts_the_odds_and_shows_what_points_buy_and_where_it_jams() {
    let mut designer =
        Designer::with_game(&FORD.replace("delay = \"1-3\"", "delay = \"1-3\", capacity = 1"));
    designer
        .click("Schedule")
        .must_see("Earliest turn 5, mean 6.0, 90% by turn 8 · 98% in time");
    designer
        .click("Odds and traffic")
        .must_see("WHERE UNITS WAIT FOR ROOM")
        .must_see("The Defile: ");
    designer
        .click("One more command point")
        .must_see("Always on turn 5");
}

#[test]
fn marathon_as_printed_is_compared_with_marathon_amended_and_the_most_lopsided_game_is_watched() {
    let mut designer = Designer::with_game(MARATHON);
    designer
        .click("Balance")
        .must_see("THESE ARE BOT GAMES")
        .fill("Number of games", "12");
    designer
        .choose("Compare with", "As printed")
        .click("Play the games")
        .must_see("12 games of each version played.");
    designer
        .must_see("AS PRINTED")
        .must_see("WITH ALL ADDENDA")
        .must_see("The difference ")
        .must_see("seed for seed");
    designer
        .must_see("Spread of scores")
        .must_see("Score by turn")
        .must_see("Greek centre: ")
        .must_see("Arrivals of Still aboard");
    designer
        .click("Heat map")
        .click("Combat")
        .must_see("attacks and shots fall on one hex");
    let widest = text_with(designer.click("Every game"), " wins, ");
    let (game, result) = widest.split_once(": ").unwrap();
    designer
        .click(&format!("Watch {}", game.to_lowercase()))
        .must_see("the record is playing");
    designer.choose("Pace", "At once").must_see("Play again");
    for score in result.split_once(", ").unwrap().1.split(" · ") {
        let (side, points) = score.split_once(' ').unwrap();
        designer.must_see(&format!("{points} {side}"));
    }
    designer
        .click("Balance")
        .click("Results")
        .click("Watch the most lopsided")
        .must_see("This is a bot game.");
}

#[test]
fn the_saved_game_is_compared_with_the_edited_one_and_exported() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Schedule")
        .fill("Last turn", "2")
        .click("Balance")
        .fill("Number of games", "40");
    designer
        .choose("Compare with", "As last saved")
        .click("Play the games")
        .must_see("The difference is more than noise.");
    let file = designer.folder.path().join("games.csv");
    designer
        .click("Export CSV")
        .fill("File", file.to_str().unwrap());
    let table = std::fs::read_to_string(file).unwrap();
    assert_eq!(
        ["As last saved,", "As edited,"].map(|version| table.matches(version).count()),
        [40, 40]
    );
    designer
        .command(Key::Z)
        .click("Schedule")
        .fill("Last turn", "3")
        .click("Balance")
        .must_see("These results are of the game as it was");
}

#[test]
fn a_batch_is_stopped_with_its_results_so_far_and_a_broken_game_is_refused() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Balance")
        .fill("Number of games", "0")
        .must_see("from 1 to 100000")
        .fill("Number of games", "100,000");
    designer
        .tap(
            designer.at("Play the games"),
            PointerButton::Primary,
            Modifiers::NONE,
        )
        .window
        .step();
    while !designer.must_see("so far").sees("Wins in") {
        designer.window.step();
    }
    designer.tap(designer.at("Stop"), PointerButton::Primary, Modifiers::NONE);
    designer
        .settle()
        .must_see("Stopped after ")
        .must_see("Wins in");
    let mut designer = Designer::with_game(&FORD.replace("\"1-3\"", "\"1-6\""));
    designer
        .click("Balance")
        .click("Play the games")
        .must_see("it has errors, so it cannot be played. The Defile delays");
}

#[test]
fn a_turn_of_marathon_is_played_against_the_bot() {
    let mut designer = Designer::with_game(MARATHON);
    designer
        .press(Key::F5)
        .choose("Pace", "At once")
        .choose("Dice", "Dice roll by themselves");
    designer
        .choose("Player of Persian", "Standard bot")
        .must_see("Greek: ");
    // The Greek stands fast, and leaves to the bot only the choices that a fight forces on him.
    for _ in 0..200 {
        if designer.sees("Turn 2") {
            break;
        }
        let answer = if designer.sees("End phase") {
            "End phase"
        } else {
            "Leave to bot"
        };
        designer.must_see("Greek: ").click(answer);
    }
    let file = designer.folder.path().join("turn.txt");
    designer
        .must_see("Turn 2")
        .choose("Record", "Save the record of play…")
        .fill("File", file.to_str().unwrap());
    let record = std::fs::read_to_string(file).unwrap();
    assert!(
        record.contains("call fleet")
            && record.contains("\nmove ")
            && !record.contains("move antiochis"),
        "{record}"
    );
}

#[test]
fn a_bot_moves_at_a_pace_and_can_be_paused_and_taken_over() {
    let mut designer = Designer::with_game(MARATHON);
    designer
        .press(Key::F5)
        .choose("Pace", "Slow")
        .choose("Player of Greek", "Random bot");
    designer
        .choose("Player of Persian", "Standard bot")
        .must_see(": the bot is playing.")
        .click("Pause");
    let paused = designer.must_see(": the bot is waiting.").texts();
    designer.window.run_steps(5);
    assert_eq!(designer.texts(), paused);
    designer.click("Take over");
    assert!(
        ["Player of Greek", "Player of Persian"]
            .iter()
            .any(|seat| designer.value_of(seat) == "A person")
    );
}

#[test]
fn one_phase_is_left_to_the_bot_and_undone_at_once() {
    let mut designer = Designer::with_game(FORD);
    designer
        .press(Key::F5)
        .choose("Pace", "At once")
        .click("Leave to bot")
        .must_see("Blue: move your units.");
    designer
        .must_see(" in Camp")
        .command(Key::Z)
        .must_see("Red: ")
        .must_see("End phase");
    assert!(!designer.sees(" in Camp"));
}

#[test]
fn a_wider_delay_in_plancenoit_moves_the_odds_and_its_warning_is_dismissed_with_a_reason() {
    let plancenoit = include_str!("../../sample_scenarios/plancenoit.toml");
    let mut designer = Designer::with_game(plancenoit);
    let before = text_with(
        designer
            .click_box("st-lambert")
            .must_see("0 warnings in all"),
        "Odds of 14th Brigade",
    );
    assert!(
        before.ends_with("mean 9.5, 90% by turn 12 · 89% in time"),
        "{before}"
    );
    assert_ne!(
        text_with(designer.click("Held on 1-3"), "Odds of 14th Brigade"),
        before
    );
    designer
        .click("Held on 1-5")
        .click_box("genval")
        .click("Held on 1-5")
        .click_box("st-lambert")
        .must_see("Odds of 14th Brigade (not through this box)")
        .must_see("arrives-too-late: 14th Brigade has a chance of only");
    let game = designer
        .click("Dismiss…")
        .type_text("Ryssel came at dusk.")
        .press(Key::Enter)
        .must_see("1 dismissed")
        .save();
    assert_eq!(
        (
            &game["dismissed"][0]["code"],
            &game["dismissed"][0]["reason"]
        ),
        (&"arrives-too-late".into(), &"Ryssel came at dusk.".into())
    );
}

#[test]
fn a_side_with_hidden_forces_is_given_to_the_bot_without_being_seen() {
    let mut designer = Designer::with_game(include_str!("../../sample_scenarios/plancenoit.toml"));
    designer
        .choose("Scenario", "The fight for the village")
        .press(Key::F5)
        .must_see("Hand over to the Prussian player");
    designer
        .choose("Pace", "At once")
        .choose("Player of Prussian", "Standard bot")
        .must_see("French: ");
    assert!(!designer.sees("Hand over"));
}

#[test]
fn the_rules_of_the_score_chart_are_labelled_in_even_steps() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Balance").fill("Number of games", "12");
    for seed in ["1", "2", "3", "4"] {
        designer
            .fill("Seed", seed)
            .click("Play the games")
            .must_see("12 games played.");
        let plot = designer
            .window
            .get_by_role_and_label(egui::Role::Image, "Score by turn")
            .rect();
        let margin = plot.with_min_x(plot.left() - 30.0).with_max_x(plot.left());
        let label = |painted: &egui::epaint::ClippedShape| match &painted.shape {
            egui::Shape::Text(text) if margin.contains(text.pos) => {
                text.galley.text().parse::<i32>().ok()
            }
            _ => None,
        };
        let labels: Vec<_> = designer
            .window
            .output()
            .shapes
            .iter()
            .filter_map(label)
            .collect();
        assert!(
            matches!(labels[..], [0, middle, top] if top == 2 * middle),
            "seed {seed}: {labels:?}"
        );
    }
}
