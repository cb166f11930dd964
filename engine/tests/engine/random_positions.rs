//! Any position of a game that is played at random is saved whole, and plays on as the game did.

use crate::cases::game_of;
use crate::helpers::{Dice, document, for_all, sample};
use crate::saved_positions::{assert_alike, scenario, start_of, with_position};
use crate::whole_games::{accepted, generated};
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::Order;
use sandtable_rules::board::Place;
use sandtable_rules::play::{Input, LogEntry, Ruling, State};
use std::cell::RefCell;
use std::collections::BTreeSet;

fn open_inputs(state: &State) -> Vec<String> {
    let inputs = state
        .candidates()
        .into_iter()
        .filter(|input| state.after(input).is_ok());
    inputs.map(|input| input.line(state.board())).collect()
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
        let start = start_of(&generated_game(&mut dice), &Edition::default());
        let with_umpire = false;
        let play = play_at_random(start, &mut dice, with_umpire);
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
