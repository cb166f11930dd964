//! Games by file, between two players who share nothing but the files.

use crate::helpers::{FORD, document, replaced, sample};
use sandtable_check::Playable;
use sandtable_format::layers::Edition;
use sandtable_playtest::{
    About, GameResult, Halt, Losses, NewGame, PlayerGame, Report, SavedGame, TurnFile, Venue,
};
use sandtable_rules::play::{Input, LogEntry, Ruling, State};

fn start_of(game: &str, scenario: Option<&str>) -> State {
    let edition = Edition {
        scenario: scenario.map(Into::into),
        ..Edition::default()
    };
    Playable::new(&document(game), &edition).unwrap().start()
}

fn begin(start: &State, side: &str, losses: Losses, seed: u64) -> PlayerGame {
    let new = NewGame {
        version: "0000-0001".parse().unwrap(),
        edition: Edition::default(),
        venue: Venue::ByFile,
        side: side.into(),
        player: "First".into(),
        losses,
        today: "2025-07-01".parse().unwrap(),
        seed,
    };
    PlayerGame::begin(start.clone(), new)
}

fn join(start: &State, file: &TurnFile) -> Result<PlayerGame, String> {
    PlayerGame::join(start.clone(), Edition::default(), file, "Second".into(), 5)
}

/// As the player finds it the next day.
fn reopened(start: &State, game: &PlayerGame) -> PlayerGame {
    let saved = SavedGame::read(&game.saved().unwrap().bytes()).unwrap();
    saved.resume(start.clone(), Edition::default(), 99)
}

/// The bot gives the player's orders until the other player has the move.
fn play_on(game: &mut PlayerGame) {
    let playtest = &mut game.playtest;
    playtest.rewind(usize::MAX);
    while playtest.halt().is_none() {
        playtest.lend_phase();
        assert!(playtest.is_running(), "{:?}", playtest.refusal());
        while playtest.is_running() {
            playtest.step();
        }
        assert_eq!(playtest.refusal(), None);
    }
}

fn send(game: &mut PlayerGame) -> TurnFile {
    let file = game.turn_file().unwrap();
    game.note_sent(&file);
    TurnFile::read(&file.bytes()).unwrap()
}

fn take_turn(game: &mut PlayerGame) -> TurnFile {
    play_on(game);
    send(game)
}

/// Both ends of a game that was played out, and the number of its files.
fn whole_game(start: &State, losses: Losses, seed: u64) -> ([PlayerGame; 2], u32) {
    let side = start.board().game().sides.keys().next().unwrap();
    let mut sender = begin(start, side.as_str(), losses, seed);
    let mut file = take_turn(&mut sender);
    let mut reader = join(start, &file).unwrap();
    while !reader.playtest.is_over() {
        file = take_turn(&mut reader);
        (sender, reader) = (reader, reopened(start, &sender));
        reader.read_turn(&file).unwrap();
    }
    ([sender, reader], file.number)
}

#[test]
fn both_ends_have_the_same_game_and_leaving_losses_saves_files() {
    for (name, scenario) in [
        ("ford", None),
        ("plancenoit", Some("village")),
        ("cedar-mountain", None),
    ] {
        let start = start_of(&sample(name), scenario);
        let files = Losses::ALL.map(|losses| {
            let ([one, mut other], files) = whole_game(&start, losses, 3);
            other.playtest.rewind(usize::MAX);
            assert_eq!(
                one.playtest.state().summary(),
                other.playtest.state().summary()
            );
            assert!(one.playtest.state().verdict().is_some());
            assert_eq!(
                [one.playtest.halt(), other.playtest.halt()],
                [Some(Halt::Over); 2]
            );
            files
        });
        if name == "cedar-mountain" {
            // Nine turns of two players, and a file for the free set-up at most.
            assert!(
                files[0] <= 19 && files[1] <= 19 && files[2] > 19,
                "{files:?}"
            );
        }
    }
}

/// Red's hussars stand beside Blue's foot, and it is Red's combat phase.
fn before_an_attack(seed: u64) -> (State, PlayerGame) {
    let game = replaced(FORD, "b3 = \"0504\"", "r3 = \"0705\"");
    let game = replaced(
        &game,
        "vanguard = { turn = 1, units = [\"red-horse\"], enter = \"camp\" }\n",
        "",
    );
    let game = replaced(&game, "column = { turn = 1,", "column = { turn = 5,");
    let start = start_of(&game, None);
    let mut red = begin(&start, "red", Losses::Bot, seed);
    give(&mut red, "end");
    (start, red)
}

fn give(game: &mut PlayerGame, line: &str) {
    let input = Input::parse(line, game.playtest.board()).unwrap();
    game.playtest.play(&input);
}

fn rolls(game: &PlayerGame) -> Vec<i32> {
    game.playtest
        .history()
        .filter_map(|line| line.event.roll())
        .collect()
}

#[test]
fn going_back_never_rolls_a_die_afresh() {
    let mut first_rolls = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let (start, mut red) = before_an_attack(seed);
        let before = red.playtest.timeline().now();
        let mut copy = reopened(&start, &red);
        give(&mut red, "attack r3 0605");
        give(&mut copy, "attack r3 0605");
        assert_eq!(rolls(&red), rolls(&copy));
        first_rolls.insert(*rolls(&red).last().unwrap());

        let record = red.playtest.record();
        red.playtest.rewind(before);
        assert_eq!(red.playtest.halt(), Some(Halt::Settled));
        give(&mut red, "end");
        assert_eq!(red.playtest.record(), record);
    }
    assert!(first_rolls.len() > 2, "{first_rolls:?}");
}

#[test]
fn a_move_with_no_die_after_it_can_be_taken_back_and_is_not_sent() {
    let start = start_of(FORD, None);
    let mut red = begin(&start, "red", Losses::Bot, 1);
    give(&mut red, "arrive r3 camp");
    red.playtest.rewind(red.playtest.earlier().unwrap());
    give(&mut red, "arrive r1,r2,marshal camp");
    let blue = join(&start, &take_turn(&mut red)).unwrap();
    let first = blue
        .playtest
        .timeline()
        .steps()
        .find(|step| step.text.starts_with("arrive"));
    assert!(first.unwrap().text.contains("marshal"));
}

#[test]
fn nobody_gives_the_other_sides_orders_or_skips_a_turn() {
    let start = start_of(FORD, None);
    let mut red = begin(&start, "red", Losses::Bot, 1);
    red.playtest.play(&Input::Umpire(Ruling::SkipTo(5)));
    assert_eq!(
        red.playtest.refusal(),
        Some("A game by file has no umpire.")
    );
    assert!(red.turn_file().is_none());
    play_on(&mut red);
    let record = red.playtest.record();
    give(&mut red, "end");
    assert_eq!(red.playtest.halt(), Some(Halt::ToSend));
    send(&mut red);
    give(&mut red, "end");
    assert_eq!(red.playtest.halt(), Some(Halt::AwaitingReply));
    assert_eq!(red.playtest.record(), record);
}

#[test]
fn a_file_that_is_not_the_next_is_refused_with_the_reason_and_changes_nothing() {
    let start = start_of(FORD, None);
    let mut red = begin(&start, "red", Losses::Bot, 1);
    let first = take_turn(&mut red);
    let mut blue = join(&start, &first).unwrap();
    let second = take_turn(&mut blue);
    let mut behind = reopened(&start, &red);
    red.read_turn(&second).unwrap();
    let third = take_turn(&mut red);
    blue.read_turn(&third).unwrap();
    let fourth = take_turn(&mut blue);
    let stranger = take_turn(&mut begin(&start, "blue", Losses::Bot, 2));

    let kept = red.saved();
    for (file, reason) in [
        (&second, "which you have read already"),
        (&third, "your own file 3"),
        (&stranger, "of another game"),
    ] {
        let refusal = red.read_turn(file).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
        assert_eq!(red.saved(), kept);
    }
    assert!(
        behind
            .read_turn(&fourth)
            .unwrap_err()
            .contains("out of order: file 2 comes next")
    );
    assert!(
        join(&start, &third)
            .err()
            .unwrap()
            .contains("has not begun on this computer")
    );
    red.read_turn(&fourth).unwrap();
}

#[test]
fn a_damaged_file_is_refused_wherever_the_damage_is() {
    let start = start_of(FORD, None);
    let bytes = take_turn(&mut begin(&start, "red", Losses::Bot, 1)).bytes();
    assert!(bytes.len() < 2000);
    for place in 0..bytes.len() {
        assert!(TurnFile::read(&bytes[..place]).is_err(), "cut at {place}");
    }
    assert_eq!(
        TurnFile::read(b"end\n").unwrap_err(),
        "This is not a Sandtable turn file."
    );
    assert!(
        TurnFile::read(b"Sandtable turn file, format 2\n..")
            .unwrap_err()
            .starts_with("A later")
    );
}

#[test]
fn each_reader_has_his_own_view_until_the_game_is_over() {
    let start = start_of(&sample("plancenoit"), Some("village"));
    let side = |id: &str| {
        start
            .board()
            .sides()
            .find(|&it| start.board()[it].id.as_str() == id)
    };
    let mut prussian = begin(&start, "prussian", Losses::Bot, 4);
    prussian.playtest.set_note("Here we come".into());
    prussian.pin(About::Moment, "The left marker is a decoy");
    let file = take_turn(&mut prussian);
    let text = String::from_utf8_lossy(&file.bytes()).into_owned();
    assert!(!text.contains("brigade-14") && !text.contains("move"));

    let mut french = join(&start, &file).unwrap();
    assert!(french.playtest.state().has_secrets() && french.playtest.is_watching());
    while french.playtest.is_watching() {
        assert_eq!(french.playtest.viewer(), side("french"));
        french.playtest.step();
    }
    let record = french.playtest.record();
    assert!(record.contains("Here we come") && !record.contains("is a decoy"));

    french.playtest.concede(side("french").unwrap());
    prussian.read_turn(&send(&mut french)).unwrap();
    assert_eq!(prussian.playtest.conceded_by(), side("french"));
    let is_prussian = |line: &&sandtable_playtest::Moment| line.side == side("prussian");
    let place = french
        .playtest
        .timeline()
        .moments()
        .iter()
        .position(|it| is_prussian(&it));
    french.playtest.rewind(place.unwrap());
    assert_eq!(french.playtest.viewer(), side("prussian"));
}

#[test]
fn a_report_holds_the_result_the_notes_and_the_game() {
    let start = start_of(FORD, None);
    let ([mut one, other], _) = whole_game(&start, Losses::Bot, 7);
    one.pin(About::Rule("6.2".into()), " Toward which leader? ");
    *one.answer_to("Was it fun?") = "Yes".into();
    one.answer_to("Anything else?");
    let today = "2025-07-09".parse().unwrap();
    let report = Report::read(&one.report(FORD, today).unwrap().bytes()).unwrap();
    let second = other.report(FORD, today).unwrap();
    assert_eq!(
        (report.game, &report.result, report.turns),
        (second.game, &second.result, 10)
    );
    assert!(report.result != GameResult::Unfinished && report.reporter != second.reporter);
    assert_eq!(
        Vec::from_iter(report.seats.iter().map(|it| it.name())),
        ["First", "Second"]
    );
    assert_eq!(
        (&*report.pins[0].text, report.answers.len()),
        ("Toward which leader?", 1)
    );

    let replay = report
        .replay(start_of(&report.game_text, None), [])
        .unwrap();
    assert!(matches!(
        replay.history().next().unwrap().event,
        LogEntry::GameOver(_)
    ));
}
