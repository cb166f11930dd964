//! Whole games played at random, choosing evenly among the inputs that are accepted.

use crate::cases::game_of;
use crate::helpers::{Dice, document, for_all};
use sandtable_check::Playable;
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::model::Order;
use sandtable_rules::board::{Place, Presence, UnitIx};
use sandtable_rules::play::{Input, LogEntry, Pending, Record, Ruling, State};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// The words of the inputs, and the names of the events, that have occurred.
type Seen = RefCell<BTreeSet<String>>;

pub fn accepted(state: &State, dice: &mut Dice) -> (Input, State) {
    let mut inputs = state.candidates();
    // A second step, legal or not, is held when the first calls for a roll.
    if let Some(Input::Move(units, steps)) = inputs.get(dice.below(inputs.len().max(1))).cloned()
        && let beyond @ [_, ..] = &state.situation().next_to(steps[0])[..]
    {
        inputs.push(Input::Move(units, vec![steps[0], dice.pick(beyond)]));
    }
    while !inputs.is_empty() {
        let input = inputs.swap_remove(dice.below(inputs.len()));
        if let Ok(next) = state.after(&input) {
            return (input, next);
        }
    }
    panic!("no input is legal in {}", state.summary());
}

fn assert_sound(state: &State) {
    let board = state.board();
    let position = state.position();
    let situation = state.situation();
    for unit in board.units() {
        assert!((1..=board.counter(unit).steps()).contains(&position[unit].step));
        let is_gone = position[unit].presence != Presence::InPlay;
        assert_eq!(position.whereabouts(unit) == Place::Off, is_gone);
    }
    let is_between_phases = matches!(state.log().last(), Some(LogEntry::PhaseBegan { .. }));
    for (place, _) in position.stacks() {
        let fighters: Vec<_> = situation.combat_units(place).collect();
        let is_overfull = situation
            .limit(place)
            .is_some_and(|limit| situation.taken(place) > limit.into());
        if let Place::Box(_) = place {
            assert!(!is_overfull, "{} is overfull", board.place_name(place));
            continue;
        }
        assert!(
            fighters
                .iter()
                .all(|&unit| board[unit].side == board[fighters[0]].side)
        );
        if state.pending().is_none() && state.must_move_on().is_empty() {
            assert!(
                !is_overfull || !(situation.limit_binds_in_passing() || is_between_phases),
                "a hex is overfull"
            );
            assert!(
                fighters.len() < 2 || !fighters.iter().any(|&unit| situation.is_routed(unit)),
                "R6 is broken"
            );
        }
    }
}

fn note(seen: &Seen, input: Option<&Input>, state: &State) {
    let name = |value: &dyn std::fmt::Debug| {
        format!("{value:?}")
            .split(['(', ' '])
            .next()
            .unwrap()
            .to_owned()
    };
    let mut seen = seen.borrow_mut();
    seen.extend(input.map(|input| input.line(state.board()).split(' ').next().unwrap().into()));
    for event in state.log() {
        assert!(event.describe(state.board()).len() > 5);
        seen.insert(match event {
            LogEntry::Eliminated(_, cause) => format!("EliminationCause::{}", name(cause)),
            // Its table is long to print.
            LogEntry::Fought(odds, _) => name(&odds.combat_kind),
            _ => name(event),
        });
    }
}

/// Plays to the end, and returns the record.
fn play(playable: &Playable, dice: &mut Dice, seen: &Seen) -> String {
    let mut state = playable.start();
    let mut record = String::new();
    note(seen, None, &state);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        while state.verdict().is_none() {
            let (input, next) = accepted(&state, dice);
            record += &(input.line(state.board()) + "\n");
            assert!(record.len() < 1_000_000, "the game does not end");
            note(seen, Some(&input), &next);
            assert_sound(&next);
            state = next;
        }
    }));
    assert!(outcome.is_ok(), "after\n{record}");
    let mut replayed = playable.start();
    Record::parse(&record)
        .unwrap()
        .replay(&mut replayed, |_| {})
        .unwrap();
    assert_eq!(
        (replayed.position(), replayed.summary()),
        (state.position(), state.summary())
    );
    record
}

#[test]
fn every_sample_plays_to_its_end_as_printed_and_in_force() {
    let mut games = 0;
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../sample_scenarios")).unwrap()
    {
        let game = document(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        for scenario in InForce::resolve(&game, &Edition::default(), None)
            .game()
            .scenarios
            .keys()
        {
            for as_of in [AsOf::Printed, AsOf::Latest] {
                let edition = Edition {
                    scenario: Some(scenario.clone()),
                    as_of,
                    ..Edition::default()
                };
                let playable = Playable::new(&game, &edition).unwrap();
                for_all(1, Dice::any(), |mut dice| {
                    assert!(play(&playable, &mut dice, &Seen::default()).contains("end"))
                });
                games += 1;
            }
        }
    }
    assert!(games >= 10);
}

/// Two small armies at close quarters, under a random choice of rules.
pub fn generated(dice: &mut Dice) -> String {
    let mut case = String::from(
        r#"game.scenarios.main.turns = 3
        game.scenarios.main.hidden = ["c", "galloper"]
        game.scenarios.main.replacements = { red.per_turn = 1, blue = { per_turn = 1, saved = true } }
        game.scenarios.main.victory.out = { for = "exits", where = "north", side = "blue", points = 1 }
        game.units = { x.fire = 1, x.range = 3, horse.fire = 2, horse.range = 3, a.move = 2, b.move = 2, duke.move = 2, marshal.move = 2 }
        game.results.D = { defender = { disrupt = 1 }, attacker = { match = true, retreat = 1 } }
        game.tables.melee.rows.1 = ["D", "D M", "EX D", "DB DB R"]
        game.tables.missiles.rows = { 2 = ["D"], 3 = ["DB"], 4 = ["M M"] }
        reinforcements.pool = { turn = 1, units = ["m01", "m02"], enter = ["0105", "0205"], draw = 1 }
        reinforcements.luck = { turn = 2, units = ["m03", "staff"], enter = "lane", chance = { die = "d6", on = "1-4" } }
        "#,
    );
    let options = [
        "stacking.checked = 'end-of-phase'",
        "stacking.limit = 1",
        "zoc.lock = true",
        "zoc.stop = false",
        "zoc.leave_cost = 1",
        "movement.minimum_move = true",
        "elevation = { up_cost = 1, uphill_shift = -1, blocks_sight = true }",
        "combat.below_first_column = 'no-effect'",
        "fire.fired_markers = true",
        "fire.defensive_shots = 2",
        "morale.modifiers.next_to_enemy = 2",
        "rout.run_on = true",
        "disrupted = { no_zoc = true, times.move = 0.25 }",
        "supply = { sources = { red = '0507', blue = 'north' }, length = 3, cut_by_zoc = true, times.attack = 0.5 }",
        "hidden.forces = 1",
        "pools.all_or_none = true",
        "track = { group_counts_as_one = true, pool_needs_commander = true }",
        "combat.several_hexes = true",
        "combat.compulsory = true",
        "combat.lower_odds = true",
        "combat.support = { types = ['cavalry', 'infantry', 'artillery'], defender = true }",
        "retreat.by = 'enemy'",
        "advance.limit = 1",
        "advance.defender = true",
        "advance.compulsory = true",
    ];
    let crowded = dice.pick(&["eliminate", "run-on", "displace"]);
    case += &format!("game.rules.retreat.crowded = '{crowded}'\n");
    if dice.one_in(2) {
        case += "reinforcements.free = { turn = 0, units = ['m11', 'm12'], enter = ['0306', '0406'] }\n";
    }
    for option in options.iter().filter(|_| dice.one_in(2)) {
        case += &format!("game.rules.{option}\n");
    }
    case += &format!("game.rules.rout.retreat = {}\n", 1 + dice.below(3));
    case += dice.pick(&[
        "phases = 'move red, defensive-fire blue, combat red, rally red, replace red, move blue, fire red, combat blue, rally blue, replace blue'\n",
        "game.rules.sequence = ['land', 'pull']
        game.rules.phases.land = { kind = 'reinforce', side = 'red' }
        game.rules.phases.pull = { kind = 'activate', steps = [{ kind = 'combat' }, { kind = 'move' }, { kind = 'defensive-fire', side = 'enemy' }, { kind = 'rally' }] }\n",
    ]);
    case += &format!("game.map.hexes = '{}'\n", dice.pick(&["flat", "pointy"]));
    case += &format!(
        "setup.galloper = '{}'\nsetup.guns = 'defile'\n",
        dice.pick(&["fork", "gate"])
    );
    let mut hexes: Vec<_> = (3..=6)
        .flat_map(|column| (1..=5).map(move |row| format!("0{column}0{row}")))
        .collect();
    let mut free_hex = |dice: &mut Dice| hexes.swap_remove(dice.below(hexes.len()));
    for unit in [
        "x", "y", "z", "one", "bow", "duke", "a", "b", "c", "horse", "marshal",
    ] {
        let status = if matches!(unit, "duke" | "marshal") {
            "good"
        } else {
            dice.pick(&["good", "good", "disrupted", "routed"])
        };
        case += &format!(
            "setup.{unit} = {{ at = '{}', status = '{status}' }}\n",
            free_hex(dice)
        );
    }
    for symbol in ["w", "~", "m", "t"] {
        case += &format!("paint.{} = '{symbol}'\n", free_hex(dice));
    }
    case + &format!("levels.{} = 1\n", free_hex(dice))
}

#[test]
fn generated_games_play_to_their_end_and_show_every_input_and_event() {
    let seen = Seen::default();
    for_all(120, Dice::any(), |mut dice| {
        let playable = Playable::new(
            &document(&game_of(&generated(&mut dice))),
            &Edition::default(),
        )
        .unwrap();
        play(&playable, &mut dice, &seen);
    });
    let wanted = "arrive call move turn spend attack support fire lose disrupt rout retreat advance replace hide reveal end roll draw \
        PhaseBegan ChitDrawn SetUp Arrived ChanceRolled Drawn Moved Stopped DelayRolled Turned Spent Exited Melee Fire Reduced Became \
        RunsAgain Checked Rallied Retreated Advanced Replaced Supply Hid Revealed GameOver EliminationCause::Result EliminationCause::LastStep \
        EliminationCause::NoRetreat EliminationCause::NoRun EliminationCause::NoWayOn EliminationCause::LeftMap EliminationCause::Overrun EliminationCause::Stacking CutShort NotHidden";
    assert_seen(&seen, wanted);
}

fn assert_seen(seen: &Seen, wanted: &str) {
    let missing: Vec<_> = wanted
        .split_whitespace()
        .filter(|&kind| !seen.borrow().contains(kind))
        .collect();
    assert_eq!(missing, [""; 0]);
}

/// The path, with steps added at random, legal or not.
fn wander(state: &State, mut path: Vec<Place>, dice: &mut Dice) -> Vec<Place> {
    for _ in 0..=dice.below(3) {
        let beyond = state.situation().next_to(path[path.len() - 1]);
        if !beyond.is_empty() {
            path.push(dice.pick(&beyond));
        }
    }
    path
}

/// Gives a move as one order and step by step, and says how both ended.
fn compare_with_single_steps(state: &State, units: &[UnitIx], path: &[Place]) -> &'static str {
    let order = Input::Move(units.to_vec(), path.to_vec());
    let mut at_once = state.clone();
    let outcome = at_once.play(&order);
    assert_eq!(state.check(&order), outcome);
    let mut by_steps = state.clone();
    for &step in path {
        if let Err(refusal) = by_steps.play(&Input::Move(units.to_vec(), vec![step])) {
            assert_eq!(outcome, Err(refusal));
            assert_eq!(at_once.position(), state.position());
            assert_eq!(at_once.log(), state.log());
            return "refused";
        }
        // The steps beyond a sighting, a roll or a check are held, and so refuse nothing.
        let is_sighting = |event: &LogEntry| matches!(event, LogEntry::Revealed { .. });
        if by_steps.log().iter().any(is_sighting) {
            assert_eq!(outcome, Ok(()));
            return "sighted";
        }
        if by_steps.pending().is_some() || !by_steps.must_move_on().is_empty() {
            return "held";
        }
    }
    assert_eq!(outcome, Ok(()));
    assert_eq!(at_once.position(), by_steps.position());
    "completed"
}

#[test]
fn a_move_of_several_steps_is_judged_as_its_steps_are_one_by_one() {
    let seen = Seen::default();
    for_all(30, Dice::any(), |mut dice| {
        let game = document(&game_of(&generated(&mut dice)));
        let mut state = Playable::new(&game, &Edition::default()).unwrap().start();
        while state.verdict().is_none() {
            let (input, next) = accepted(&state, &mut dice);
            if let Input::Move(units, steps) = input {
                let path = wander(&state, steps, &mut dice);
                let ending = compare_with_single_steps(&state, &units, &path);
                seen.borrow_mut().insert(ending.into());
            }
            state = next;
        }
    });
    assert_seen(&seen, "refused sighted held completed");
}

#[test]
fn whatever_an_umpire_does_the_game_goes_on() {
    let seen = Seen::default();
    for_all(20, Dice::any(), |mut dice| {
        let playable = Playable::new(
            &document(&game_of(&generated(&mut dice))),
            &Edition::default(),
        )
        .unwrap();
        let mut state = playable.start();
        let board = state.board().clone();
        let places: Vec<_> = board
            .ground()
            .hexes()
            .map(Place::Hex)
            .chain(board.boxes().map(Place::Box))
            .collect();
        while state.verdict().is_none() {
            let unit = dice.pick(&board.pieces().collect::<Vec<_>>());
            let rulings = [
                Ruling::Move(vec![unit], dice.pick(&places)),
                Ruling::Flip(unit),
                Ruling::Mark(unit, dice.pick(&Order::ALL)),
                Ruling::Remove(unit),
                Ruling::SkipTo(dice.below(40) as u32),
            ];
            let ruling = Input::Umpire(dice.pick(&rulings));
            assert_eq!(
                Input::parse(&ruling.line(&board), &board).as_ref(),
                Ok(&ruling)
            );
            state = state
                .after(&ruling)
                .ok()
                .filter(|_| dice.one_in(4))
                .unwrap_or_else(|| accepted(&state, &mut dice).1);
            note(&seen, None, &state);
        }
    });
    assert_seen(&seen, "Umpired EliminationCause::Umpire GameOver");
}

#[test]
fn swapping_a_real_marker_with_its_decoy_leaves_the_opponents_view_the_same() {
    let game = game_of(
        "phases = 'move red, move blue'
        game.rules.hidden.sides = ['red']
        game.scenarios.main.hidden = ['red-foot', 'red-horse']
        game.units.x.move = 1
        setup = { a = '0509', colonel = '0509', horse = 'fork', galloper = 'fork', x = '0505' }",
    );
    let playable = Playable::new(&document(&game), &Edition::default()).unwrap();
    let told_apart = std::cell::Cell::new(0);
    for_all(40, Dice::any(), |mut dice| {
        let mut state = playable.start();
        let mut mirror = playable.start();
        let board = state.board().clone();
        let [blue, red] = [0, 1].map(|index| board.sides().nth(index));
        let log = |state: &State| {
            state
                .log()
                .iter()
                .map(|event| event.describe(&board))
                .collect::<Vec<_>>()
        };
        let offered = |state: &State| {
            let is_blues = state.side_to_act() == blue
                || matches!(state.pending(), Some(Pending::DelayRoll { .. }));
            state
                .candidates()
                .into_iter()
                .filter(|input| is_blues && state.after(input).is_ok())
                .collect::<Vec<_>>()
        };
        while state.verdict().is_none() {
            let (input, next) = accepted(&state, &mut dice);
            if next
                .log()
                .iter()
                .any(|event| matches!(event, LogEntry::Revealed { .. }))
            {
                break;
            }
            let swap = |word: &str| match word.strip_suffix("-decoy") {
                Some(real) => real.to_owned(),
                None if word.starts_with('?') => format!("{word}-decoy"),
                None => word.to_owned(),
            };
            let swapped = input
                .line(&board)
                .split(' ')
                .map(swap)
                .collect::<Vec<_>>()
                .join(" ");
            state = next;
            mirror = mirror
                .after(&Input::parse(&swapped, &board).unwrap())
                .unwrap();
            assert_eq!(state.view(blue), mirror.view(blue));
            assert_eq!(
                (log(&state), offered(&state)),
                (log(&mirror), offered(&mirror))
            );
            assert_eq!(state.summary()["score"], mirror.summary()["score"]);
            told_apart.set(told_apart.get() + usize::from(state.view(red) != mirror.view(red)));
        }
    });
    assert!(
        told_apart.get() > 50,
        "the owner saw a difference only {} times",
        told_apart.get()
    );
}
