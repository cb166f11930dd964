//! Playtests by clicks and records, with no window.

use sandtable_analysis::bots::Bot;
use sandtable_format::file::Source;
use sandtable_format::layers::{Edition, InForce};
use sandtable_playtest::{Click, Dice, Playtest, Setup};
use sandtable_rules::board::{Board, SideIx};
use sandtable_rules::play::{Input, Record, State};
use std::collections::BTreeSet;
use std::sync::Arc;

const FORD: &str = include_str!("../../tests/games/ford.toml");
/// Red has come onto the track, and Blue is to move.
const TO_BLUES_MOVE: &str = "arrive r1,r2,r3,marshal camp\nend\nend\nend\n";
/// Red's hussars hide, and one of their markers rides off.
const TO_A_SECRET: &str = "arrive r1,r2,marshal camp\numpire move r3 0902\nhide r3\n";

fn start_of(game: &str) -> State {
    let source = Source::parse(game).unwrap();
    let in_force = InForce::resolve(source.document(), &Edition::default(), None);
    State::start(Arc::new(Board::compile(&in_force)))
}

fn with_hiding() -> String {
    FORD.replace(
        "[rules.phases]",
        "hidden = { sides = ['red'] }\n[rules.phases]",
    )
}

fn loaded(game: &str, record: &str) -> Playtest {
    let mut playtest = Playtest::new(start_of(game), Setup::default());
    playtest.load("Loaded", &Record::parse(record).unwrap().lines);
    assert!(
        playtest.misfit().is_none(),
        "{}",
        playtest.misfit().unwrap().why
    );
    playtest
}

/// A plain click on a hex or box, with the counters that are there.
fn click(playtest: &mut Playtest, name: &str) {
    let place = playtest.board().place(name).unwrap();
    let mut pile = playtest.state().position().stack(place).to_vec();
    pile.retain(|&piece| playtest.may_select(piece));
    playtest.point_at(place, &pile, Click::Plain);
}

fn side(playtest: &Playtest, id: &str) -> SideIx {
    let board = playtest.board();
    board
        .sides()
        .find(|&side| board[side].id.as_str() == id)
        .unwrap()
}

fn last_line(playtest: &Playtest) -> &str {
    &playtest.history().next().unwrap().text
}

#[test]
fn a_click_picks_a_unit_up_and_the_next_moves_it_or_says_why_not() {
    let mut playtest = loaded(FORD, TO_BLUES_MOVE);
    click(&mut playtest, "0604");
    click(&mut playtest, "0101");
    assert!(playtest.refusal().unwrap().contains("out of reach"));
    click(&mut playtest, "0704");
    assert_eq!(last_line(&playtest), "1st Foot moves from 0604 to 0704.");
    assert_eq!(playtest.refusal(), None);
    assert_eq!(playtest.selected_place(), playtest.board().place("0704"));
}

#[test]
fn a_reinforcement_that_must_arrive_is_in_hand_and_is_let_go_in_its_box() {
    let mut playtest = Playtest::new(start_of(FORD), Setup::default());
    assert!(playtest.is_arriving());
    click(&mut playtest, "camp");
    assert!(last_line(&playtest).ends_with("in Camp."));
    assert_ne!(playtest.selected_place(), playtest.board().place("camp"));
}

#[test]
fn playing_another_way_starts_a_branch_and_the_same_way_does_not() {
    let mut playtest = loaded(FORD, &format!("{TO_BLUES_MOVE}move b1 0704\n"));
    for (hex, branches) in [("0704", 1), ("0603", 2)] {
        playtest.rewind(playtest.earlier().unwrap());
        click(&mut playtest, "0604");
        click(&mut playtest, hex);
        assert_eq!(playtest.timeline().tree().all().len(), branches);
    }
    playtest.show_branch(0);
    assert!(last_line(&playtest).ends_with("to 0704."));
}

#[test]
fn kept_play_stops_where_an_edit_has_broken_it_and_comes_back_with_the_undo() {
    let mut playtest = loaded(FORD, &format!("{TO_BLUES_MOVE}move b1 0704\n"));
    let moved = FORD.replace("b1 = \"0604\"", "b1 = \"0202\"");
    for (game, stops_at) in [(&*moved, Some(5)), (FORD, None)] {
        playtest = Playtest::new(
            start_of(game),
            Setup {
                kept: playtest.kept(),
                ..Setup::default()
            },
        );
        assert_eq!(playtest.misfit().map(|misfit| misfit.place), stops_at);
    }
    assert!(last_line(&playtest).ends_with("to 0704."));
}

#[test]
fn two_bots_play_to_the_end_and_the_record_replays_to_it() {
    let setup = Setup {
        seed: 7,
        dice: Dice::Automatic,
        ..Setup::default()
    };
    let mut playtest = Playtest::new(start_of(FORD), setup);
    playtest.seat(side(&playtest, "red"), Some(Bot::Standard));
    playtest.seat(side(&playtest, "blue"), Some(Bot::Random));
    while playtest.is_running() {
        playtest.step();
    }
    assert!(playtest.state().verdict().is_some());
    assert_eq!(
        loaded(FORD, &playtest.record()).state().summary(),
        playtest.state().summary()
    );
}

#[test]
fn a_seat_is_kept_along_the_timeline_and_through_an_edit() {
    let record = format!("{TO_A_SECRET}move ?1-decoy 0903 # The decoy leads\nend\nend\nend\n");
    let mut playtest = loaded(&with_hiding(), &record);
    let blue = side(&playtest, "blue");
    assert_eq!(playtest.awaited_at_screen(), Some(blue));
    playtest.take_seat();
    let setup = Setup {
        kept: playtest.kept(),
        occupant: playtest.occupant(),
        ..Setup::default()
    };
    let mut playtest = Playtest::new(start_of(&with_hiding()), setup);
    assert_eq!(playtest.awaited_at_screen(), None);

    for place in (0..=7).rev().chain(0..=7) {
        playtest.rewind(place);
        assert_eq!(playtest.viewer(), Some(blue));
        assert_eq!(playtest.note(), "");
        assert!(
            playtest
                .board()
                .markers()
                .all(|marker| !playtest.may_select(marker))
        );
    }
    playtest.rewind(4);
    playtest.play(&Input::End);
    assert_eq!(playtest.refusal(), Some("Take the Red seat first."));
    playtest.take_seat();
    assert_eq!(playtest.note(), "The decoy leads");
}

#[test]
fn either_marker_of_a_pair_may_lie_on_top() {
    let mut on_top = BTreeSet::new();
    for seed in 0..10 {
        let playtest = Playtest::new(
            start_of(&with_hiding()),
            Setup {
                seed,
                ..Setup::default()
            },
        );
        let board = playtest.board();
        let pair = board.markers().take(2);
        on_top.extend(pair.min_by_key(|&marker| playtest.marker_order().rank(board, marker)));
    }
    assert_eq!(on_top.len(), 2);
}
