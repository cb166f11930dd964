//! A position that is saved as a scenario is that position.

use crate::cases::game_of;
use crate::helpers::{Dice, FORD, document, exported, findings, for_all, path, saved_after};
use crate::whole_games::{accepted, generated};
use sandtable_analysis::arrivals::Force;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_analysis::totals::Totals;
use sandtable_check::Playable;
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_exchange::print::{Choices, Product};
use sandtable_format::document::Value;
use sandtable_format::edit::{History, Start, Target};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{Goal, Order};
use sandtable_rules::board::{Place, Presence};
use sandtable_rules::play::{Input, LogEntry, Pending, Record, Ruling, State};
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeSet;

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../sample_scenarios/{name}.toml",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn start_of(game: &Value, edition: &Edition) -> State {
    Playable::new(game, edition)
        .unwrap_or_else(|errors| panic!("{errors:#?}"))
        .start()
}

fn scenario(id: &str) -> Edition {
    Edition {
        scenario: Some(id.into()),
        ..Edition::default()
    }
}

fn after(text: &str, record: &str) -> State {
    let record = Record::parse(record).unwrap();
    let mut state = start_of(&document(text), &record.edition);
    record.replay(&mut state, |_| {}).unwrap();
    state
}

/// The game with the position added as the scenario `later`.
fn with_position(game: &Value, edition: &Edition, state: &State) -> Value {
    let seen = InForce::resolve(game, edition, None);
    let mut history = History::new(game.clone());
    let save =
        |edit: &mut sandtable_format::edit::Edit| edit.put_position("Later", state.as_scenario());
    history
        .edit("Save", None, Target::Printed, &seen.reading, save)
        .unwrap();
    history.document().clone()
}

/// The start of the scenario that a position is saved as, by way of the file's text.
fn resumed(text: &str, state: &State) -> State {
    let saved = saved_after(text, |edit| edit.put_position("Later", state.as_scenario()));
    start_of(&document(&saved), &scenario("later"))
}

/// All that can be told of a state from outside. It does not go through the code that saves.
fn outward(state: &State) -> Vec<String> {
    let board = state.board();
    let mut summary = state.summary();
    if state.pending() == Some(&Pending::DrawChit) {
        // Supply is traced again before anything can depend on it.
        for unit in summary["units"].as_object_mut().unwrap().values_mut() {
            unit["supplied"].take();
        }
    }
    let mut facts = vec![summary.to_string(), format!("{:?}", state.phase_index())];
    facts.extend(
        state
            .cup()
            .map(|chit| format!("in the cup: {}", chit.formation)),
    );
    for piece in board.pieces() {
        let now = &state.position()[piece];
        let facing = now.facing.filter(|_| matches!(now.at, Place::Box(_)));
        let last_hex = now
            .last_hex
            .filter(|_| matches!(now.presence, Presence::Eliminated | Presence::Exited));
        let has_fired = state.has_fired_marker(piece);
        let points = (
            state.own_points(piece),
            now.at != Place::Off && state.cost_to_hide(&[piece]) == 0,
        );
        let shown = (
            now.at,
            facing,
            last_hex,
            now.hidden_in,
            has_fired && now.is_supplied,
            points,
        );
        facts.push(format!("{}: {shown:?}", board[piece].id));
    }
    for objective in board
        .objectives
        .iter()
        .filter(|objective| objective.goal == Goal::Hexes)
    {
        facts.extend(
            objective
                .hexes
                .iter()
                .map(|&hex| format!("{hex:?}: {:?}", state.position().holder(hex))),
        );
    }
    facts.extend(board.boxes().map(|it| {
        format!(
            "{}: {}",
            board[it].id,
            state.situation().taken(Place::Box(it))
        )
    }));
    facts
}

fn open_inputs(state: &State) -> Vec<String> {
    let inputs = state
        .candidates()
        .into_iter()
        .filter(|input| state.after(input).is_ok());
    inputs.map(|input| input.line(state.board())).collect()
}

#[track_caller]
fn assert_alike(played: &State, resumed: &State) {
    for (played, resumed) in outward(played).iter().zip(outward(resumed)) {
        assert_eq!(*played, resumed);
    }
    assert_eq!(outward(played).len(), outward(resumed).len());
}

/// The keys that the saved scenarios have used.
type Keys = RefCell<BTreeSet<String>>;

/// Saves some of a game's positions, and plays the rest of the game on each. Every input has the state after it.
fn positions_hold(
    game: &Value,
    edition: &Edition,
    play: &[(Input, State)],
    odds: usize,
    dice: &mut Dice,
    keys: &Keys,
) {
    for (index, (_, state)) in play.iter().enumerate() {
        if !state.is_at_phase_start() || !dice.one_in(odds) {
            continue;
        }
        let written = state.as_scenario();
        for key in crate::helpers::all_paths(&written) {
            keys.borrow_mut().insert(key.last().into());
        }
        let mut copy = start_of(&with_position(game, edition, state), &scenario("later"));
        assert_alike(state, &copy);
        assert_eq!(open_inputs(state), open_inputs(&copy), "{written}");
        for (input, next) in &play[index + 1..] {
            let line = input.line(next.board());
            let input = Input::parse(&line, copy.board()).unwrap();
            copy.play(&input)
                .unwrap_or_else(|why| panic!("{line}: {why:?} in {written}"));
            if next.is_at_phase_start() && next.turn() == state.turn() {
                assert_eq!(open_inputs(next), open_inputs(&copy), "{written}");
            }
        }
        assert_alike(&play[play.len() - 1].1, &copy);
    }
}

fn play_at_random(mut state: State, dice: &mut Dice, with_umpire: bool) -> Vec<(Input, State)> {
    let board = state.board().clone();
    let pieces: Vec<_> = board.pieces().collect();
    let places: Vec<_> = board
        .ground()
        .hexes()
        .map(Place::Hex)
        .chain(board.boxes().map(Place::Box))
        .collect();
    let mut play = vec![(Input::End, state.clone())];
    while state.verdict().is_none() {
        let piece = dice.pick(&pieces);
        let rulings = [
            Ruling::Move(vec![piece], dice.pick(&places)),
            Ruling::Flip(piece),
            Ruling::Mark(piece, dice.pick(&Order::ALL)),
            Ruling::Remove(piece),
        ];
        let ruling = Input::Umpire(dice.pick(&rulings));
        let step = match state.after(&ruling) {
            Ok(next) if with_umpire && dice.one_in(4) => (ruling, next),
            _ => accepted(&state, dice),
        };
        state = step.1.clone();
        play.push(step);
    }
    play
}

/// A generated game with objectives, a limit that falls, and at times a phase that comes twice.
fn generated_game(dice: &mut Dice) -> Value {
    let mut case = generated(dice);
    case += "game.scenarios.main.victory.ground = { for = 'hexes', where = ['0403', '0404', '0502', '0905'], held_by = 'blue', points = 1 }
        game.scenarios.main.victory.north = { for = 'eliminated', where = ['0402', '0403', '0503'], per = 'step', points = 3 }
        game.scenarios.main.conditions.crush = { turns = '2', changes = [{ path = 'rules.stacking.limit', to = 1 }] }
        game.scenarios.main.command_points.red.per_turn = 2
        reinforcements.column = { turn = 1, units = ['m04', 'm05', 'colonel'], enter = 'lane' }\n";
    if dice.one_in(2) {
        case = case.replace("replace blue'", "replace blue, move red, fire red'");
    }
    if dice.one_in(2) {
        case = case.replace("['land', 'pull']", "['land', 'pull', 'land', 'pull']");
    }
    if dice.one_in(2) {
        case = case.replace(
            "setup.guns = 'defile'",
            "setup.guns = 'defile'\nsetup.m06 = 'fork'",
        );
        case = case.replace("setup.marshal = {", "setup.marshal = 'defile' # {");
    }
    document(&game_of(&case))
}

#[test]
fn any_phase_of_a_generated_game_is_saved_whole_and_plays_on_alike() {
    let keys = Keys::default();
    for_all(60, Dice::any(), |mut dice| {
        let game = generated_game(&mut dice);
        let with_umpire = dice.one_in(4);
        let play = play_at_random(start_of(&game, &Edition::default()), &mut dice, with_umpire);
        positions_hold(&game, &Edition::default(), &play, 6, &mut dice, &keys);
    });
    let wanted = "occurrence chit cup moved fired arrived no_extra_box points_spent drawn tried came_from turned group \
        held decoy no_decoy out_of_play hex";
    let missing: Vec<_> = wanted
        .split_whitespace()
        .filter(|&key| !keys.borrow().contains(key))
        .collect();
    assert_eq!(missing, [""; 0], "no game came to these");
}

#[test]
fn any_phase_under_random_special_rules_is_saved_whole_and_plays_on_alike() {
    let keys = Keys::default();
    for_all(40, Dice::any(), |mut dice| {
        let game = crate::random_rules::game_with_rules(&mut dice, 8);
        let with_umpire = false;
        let play = play_at_random(start_of(&game, &Edition::default()), &mut dice, with_umpire);
        positions_hold(&game, &Edition::default(), &play, 3, &mut dice, &keys);
    });
    for key in ["states", "tallies", "scored", "did"] {
        assert!(keys.borrow().contains(key), "no game came to {key}");
    }
}

#[test]
fn any_phase_of_a_bot_game_of_a_sample_is_saved_whole_and_plays_on_alike() {
    let keys = Keys::default();
    for name in ["ford", "marathon", "plancenoit", "brihuega"] {
        let game = document(&sample(name));
        for id in InForce::resolve(&game, &Edition::default(), None)
            .game()
            .scenarios
            .keys()
        {
            let edition = scenario(id.as_str());
            for bot in [Bot::Standard, Bot::Random] {
                for_all(1, Dice::any(), |mut dice| {
                    let batch = Batch::new(
                        start_of(&game, &edition),
                        vec![bot; 2],
                        dice.below(1000) as u64,
                    );
                    let mut play = vec![(Input::End, batch.start().clone())];
                    batch.play(0, |input, state| play.push((input.clone(), state.clone())));
                    let starts = play
                        .iter()
                        .filter(|(_, state)| state.is_at_phase_start())
                        .count();
                    positions_hold(&game, &edition, &play, starts.div_ceil(3), &mut dice, &keys);
                });
            }
        }
    }
    assert!(keys.borrow().contains("out_of_play") && keys.borrow().contains("came_from"));
}

#[test]
fn in_mid_phase_it_is_the_start_of_the_phase_that_is_saved() {
    for_all(10, Dice::any(), |mut dice| {
        let play = play_at_random(
            start_of(&generated_game(&mut dice), &Edition::default()),
            &mut dice,
            false,
        );
        let mut at_start = play[0].1.as_scenario();
        let mut in_mid_phase = 0;
        for (_, state) in &play {
            if state.is_at_phase_start() {
                at_start = state.as_scenario();
            } else if !state
                .log()
                .iter()
                .any(|event| matches!(event, LogEntry::PhaseBegan { .. }))
            {
                assert_eq!(state.as_scenario(), at_start);
                in_mid_phase += 1;
            }
        }
        assert!(in_mid_phase > 0);
    });
}

#[test]
fn a_unit_that_rallies_without_a_roll_does_not_rally_twice() {
    let text = game_of(
        "phases = 'move red, rally red'
        remove = ['units.a.morale']
        setup = { a = { at = '0509', status = 'routed' }, b = { at = '0709', status = 'disrupted' } }",
    );
    let state = after(
        &text,
        "end\nexpect units.a.status disrupted\nexpect waiting_for roll",
    );
    assert_alike(&state, &resumed(&text, &state));
}

#[test]
fn a_column_on_a_track_keeps_its_facing() {
    let state = after(
        FORD,
        &format!(
            "arrive r1,r2,r3,marshal camp\n{0}move r1,r2 lane\n{0}",
            "end\n".repeat(6)
        ),
    );
    let mut copy = resumed(FORD, &state);
    assert_alike(&state, &copy);
    assert_eq!(
        state.as_scenario().get(&path("setup.r1.came_from")),
        Some(&"camp".into())
    );
    Record::parse("expect turn 3\nrefuse move r1,r2 camp because must turn around\nturn r1,r2")
        .unwrap()
        .replay(&mut copy, |_| {})
        .unwrap();
}

#[test]
fn a_later_turn_keeps_its_number_its_weather_and_its_replacements() {
    let text = sample("brihuega");
    let state = after(&text, "umpire skip-to 6");
    let copy = resumed(&text, &state);
    assert_alike(&state, &copy);
    assert_eq!((copy.turn(), copy.board().turns), (6, state.board().turns));
    assert!(copy.board().sides().any(|side| copy.replacements(side) > 0));
}

#[test]
fn a_decoy_stays_apart_and_the_log_does_not_say_where_the_force_is() {
    let text = sample("plancenoit");
    let state = after(
        &text,
        "scenario afternoon\nhide hussars-10\nmove ?1-decoy 2209 2309\nend\nend\nend",
    );
    let copy = resumed(&text, &state);
    assert_alike(&state, &copy);
    assert_eq!(
        copy.summary()["markers"],
        json!({ "?1": "2110", "?1-decoy": "2309" })
    );
    assert_eq!(copy.summary()["side"], "french");
    assert!(
        copy.log()
            .iter()
            .all(|event| !event.describe(copy.board()).contains("2110"))
    );
}

#[test]
fn a_saved_position_follows_a_rename_and_a_resize() {
    let text = sample("plancenoit");
    let record = "hide hussars-10\nmove ?1-decoy 2209 2309\nmove losthin st-lambert\numpire remove lobau\nend\nend\nend";
    let state = after(&text, record);
    let saved = saved_after(&text, |edit| {
        edit.put_position("Later", state.as_scenario())?;
        edit.rename(&path("tracks.approach.boxes.froidmont"), "mill")?;
        edit.rename(&path("rules.phases.french-move"), "marche")?;
        edit.rename(&path("units.hussars-10"), "scouts")?;
        edit.rename(&path("units.lobau"), "mouton")?;
        edit.resize(sandtable_format::edit::Resize {
            west: 2,
            renumbers: true,
            ..Default::default()
        })
    });
    let game = document(&saved);
    let copy = start_of(&game, &scenario("later"));
    assert_eq!(
        copy.summary()["markers"],
        json!({ "?1": "2310", "?1-decoy": "2509" })
    );
    assert_eq!(
        (
            copy.phase_index(),
            &copy.summary()["units"]["scouts"]["hidden"]
        ),
        (state.phase_index(), &true.into())
    );
    assert_eq!(
        game.get(&path("scenarios.later.setup.losthin.came_from")),
        Some(&"mill".into())
    );
    assert_eq!(
        game.get(&path("scenarios.later.out_of_play.mouton.hex")),
        Some(&"1309".into())
    );
}

#[test]
fn a_unit_that_only_a_layer_adds_is_saved_without_harm_to_the_game_beneath() {
    let adds = "changes = [
        { path = 'units.extra', add = { formation = 'blue-army', type = 'infantry', combat = 1, move = 4 } },
        { path = 'scenarios.main.setup.extra', add = '0303' }]";
    let layers = [
        (
            format!("[variants.more]\ntext = 'More.'\n{adds}"),
            "variant more\n",
        ),
        (
            format!("[addenda.more]\ndate = 2026-01-01\nkind = 'addition'\ntext = 'More.'\n{adds}"),
            "",
        ),
    ];
    for (layer, header) in layers {
        let text = game_of("phases = 'move blue, move red'\nsetup = { x = '0505', a = '0509' }")
            + "\n"
            + &layer;
        let state = after(&text, &format!("{header}move extra 0304\nend"));
        let edition = Record::parse(header).unwrap().edition;
        let game = with_position(&document(&text), &edition, &state);
        assert_alike(
            &state,
            &start_of(
                &game,
                &Edition {
                    scenario: Some("later".into()),
                    ..edition
                },
            ),
        );
        let printed = Edition {
            as_of: sandtable_format::layers::AsOf::Printed,
            ..scenario("main")
        };
        assert!(Playable::new(&game, &printed).is_ok());
        let errors = sandtable_check::check(&game, &Edition::default());
        assert!(
            errors
                .iter()
                .all(|finding| finding.severity != Severity::Error),
            "{errors:#?}"
        );
    }
}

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
