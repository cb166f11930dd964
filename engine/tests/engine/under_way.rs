//! A scenario that takes up a game under way, in the odds, the kit and the Starts column.

use crate::cases::game_of;
use crate::helpers::{FORD, document, exported, findings, path, saved_after};
use crate::saved_positions::{after, start_of};
use sandtable_analysis::arrivals::Force;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::totals::Totals;
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_exchange::print::{Choices, Product};
use sandtable_format::edit::Start;
use sandtable_format::layers::{Edition, InForce};

#[test]
fn arrival_odds_and_losses_count_from_where_the_scenario_starts() {
    let text = game_of(
        "phases = 'move red, move blue'
        setup = { a = 'gate', x = '0505' }
        reinforcements.overdue = { turn = 2, units = ['b'], enter = 'gate' }
        game.scenarios.main.out_of_play.c = {}
        game.scenarios.main.turns = 9
        game.scenarios.main.start = { turn = 6 }",
    );
    let earliest = |text: &str| {
        let start = start_of(&document(text), &Edition::default());
        let turn = |force: &Force| {
            force
                .best_approach(start.board(), 0)
                .unwrap()
                .chances
                .earliest()
                .unwrap()
        };
        Force::all(start.board())
            .iter()
            .map(turn)
            .collect::<Vec<_>>()
    };
    assert_eq!(earliest(&text), [6, 7]);
    assert_eq!(earliest(&resumed_text(&text, "arrive b gate\nend")), [7]);
    assert!(
        findings(&text)
            .iter()
            .all(|finding| finding.severity != Severity::Error)
    );

    let start = GameFile::parse(&text)
        .unwrap()
        .start(&Options::default())
        .unwrap()
        .0;
    let gone = start.board().unit("c").unwrap();
    let totals = Totals::of_game(&Batch::new(start, Vec::new(), 1), 0);
    assert_eq!(
        (totals.steps_lost[gone.index()], &totals.scores[0][..]),
        (0, &[2, 0][..])
    );
}

/// The game with the position after a record in place of its scenario.
fn resumed_text(text: &str, record: &str) -> String {
    let state = after(text, record);
    saved_after(text, |edit| {
        edit.set(&path("scenarios.main"), state.as_scenario())
    })
}

/// A case that uses each way of saying what has gone before.
pub const UNDER_WAY: &str = "
    game.rules.sequence = ['pull']
    game.rules.phases.pull = { kind = 'activate', steps = [{ kind = 'move' }] }
    game.rules.hidden.sides = ['red']
    setup = { x = '0101', a = '0509', horse = { at = 'fork', came_from = 'lane', turned = true } }
    reinforcements.pool = { turn = 1, units = ['m01', 'm02'], enter = 'camp', draw = 2, drawn = 1 }
    [game.scenarios.main]
    start = { turn = 5, phase = 'pull', chit = 'red-horse', cup = ['blue-army'], fired = ['guns'] }
    replacements.red = { start = 3, per_turn = 1 }
    victory.hill = { for = 'hexes', where = ['0303'], points = 1 }
    held.red = ['0303']
    hidden_forces = [{ number = 2, units = ['a'], decoy = { at = 'mill' } }]
    out_of_play = { b = {}, c = { status = 'exited' } }";

#[test]
fn the_set_up_cards_say_how_a_game_under_way_stands() {
    let choices = Choices {
        product: Product::Kit,
        ..Choices::default()
    };
    let pages = crate::pdfs::pages(&exported(&game_of(UNDER_WAY), &choices));
    let words = |page: &crate::pdfs::Page| {
        page.words()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let card = |title: &str| {
        pages
            .iter()
            .map(words)
            .rfind(|words| words.contains(title))
            .unwrap()
    };
    let red = card("This side has hidden forces") + &card("Red set-up");
    let wanted = [
        "Play begins on turn 5, with Red Horse: Move.",
        "Left in the cup: Blue Army.",
        "You begin with 3 replacement steps.",
        "Red holds 0303",
        "In Fork, Horse has come from Lane, and has turned around.",
        "Its real marker is in 0509. Its decoy is in Mill.",
        "Have fired this turn: Foot guns.",
        "Eliminated before play begins",
        "Left the map before play begins",
        "1 already made",
    ];
    for words in wanted {
        assert!(red.contains(words), "“{words}” is not in {red}");
    }
    assert!(!card("This side has hidden forces").contains("0509"));
}

#[test]
fn the_starts_column_puts_a_unit_out_of_play_and_back() {
    let reading = InForce::resolve(&document(FORD), &Edition::default(), None).reading;
    let typed = |text: &str, words: &str| {
        let start = Start::read(words, &reading).unwrap();
        assert_eq!(start.text(&reading.game), words);
        saved_after(text, |edit| {
            edit.set_starts(Some(&"main".into()), vec![("b1".into(), start)])
        })
    };
    let status = |text: &str| after(text, "").summary()["units"]["b1"]["status"].clone();
    let gone = typed(FORD, "Eliminated");
    assert_eq!(status(&gone), "eliminated");
    for (words, wanted) in [("Exited", "exited"), ("0603", "good"), ("", "waiting")] {
        assert_eq!(status(&typed(&gone, words)), wanted);
    }
    assert!(typed(&gone, "Withdrawn").contains(r#"status = "withdrawn""#));
}
