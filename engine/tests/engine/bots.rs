//! The bots, and batches of their games.

use crate::helpers::{Dice, FORD, for_all, replaced};
use sandtable_analysis::batch::{Batch, for_each_game};
use sandtable_analysis::bots::{Atlas, Bot, Player};
use sandtable_analysis::second_opinion::{Agreement, SecondOpinion};
use sandtable_analysis::statistics::Estimate;
use sandtable_analysis::totals::{Totals, as_csv};
use sandtable_engine::{GameFile, Options};
use sandtable_rules::play::{Input, LogEntry, State};
use sandtable_rules::rules::Verdict;
use std::sync::Mutex;

const SCENARIOS: [(&str, &str); 6] = [
    ("ford", "main"),
    ("marathon", "morning"),
    ("plancenoit", "afternoon"),
    ("plancenoit", "village"),
    ("brihuega", "march"),
    ("cedar-mountain", "afternoon"),
];

fn start((sample, scenario): (&str, &str)) -> State {
    let mut options = Options::default();
    options.scenario = Some(scenario.into());
    let file = format!(
        "{}/../sample_scenarios/{sample}.toml",
        env!("CARGO_MANIFEST_DIR")
    );
    GameFile::read(file).unwrap().start(&options).unwrap().0
}

fn totals(batch: &Batch, games: u32, threads: usize) -> Totals {
    let all = Mutex::new(Totals::default());
    let add = |number| {
        let game = Totals::of_game(batch, number);
        all.lock().map(|mut all| all.absorb(game)).map_err(drop)
    };
    for_each_game(games, Some(threads), add).unwrap();
    all.into_inner().unwrap()
}

#[test]
fn the_standard_bot_beats_the_random_one_from_either_side_of_every_sample() {
    for (scenario, side) in SCENARIOS
        .into_iter()
        .flat_map(|scenario| [(scenario, 0), (scenario, 1)])
    {
        let start = start(scenario);
        let mut bots = vec![Bot::Random; 2];
        bots[side] = Bot::Standard;
        let side = start.board().sides().nth(side).unwrap();
        let totals = totals(&Batch::new(start, bots, 1), 10, 2);
        assert!(
            totals.count(Some(Verdict::Won(side))) >= 9,
            "{scenario:?}, {side:?}: {:?}",
            totals.games
        );
    }
}

#[test]
fn the_rules_refuse_no_order_of_the_standard_bot_on_the_samples() {
    let mut refused = Vec::new();
    for scenario in SCENARIOS {
        let batch = Batch::new(start(scenario), vec![Bot::Standard; 2], 1);
        for number in 0..20 {
            let by_side = batch.refused_orders(number);
            if by_side != [0, 0] {
                refused.push((scenario, number, by_side));
            }
        }
    }
    assert_eq!(refused, []);
}

#[test]
fn the_refused_orders_of_the_random_bot_are_counted_for_its_own_side() {
    let batch = Batch::new(start(SCENARIOS[0]), vec![Bot::Standard, Bot::Random], 1);
    let by_side = batch.refused_orders(0);
    assert_eq!(by_side[0], 0);
    assert!(by_side[1] > 0);
}

#[test]
fn a_seed_gives_the_same_batch_on_any_number_of_threads_and_another_seed_does_not() {
    let batch = |seed| Batch::new(start(SCENARIOS[0]), vec![Bot::Standard; 2], seed);
    let alone = totals(&batch(7), 24, 1);
    assert_eq!(alone, totals(&batch(7), 24, 5));
    assert_ne!(alone.games, totals(&batch(8), 24, 1).games);
}

#[test]
fn the_standard_bot_marches_pays_shoots_and_fights_at_good_odds() {
    let mut events = Vec::new();
    Batch::new(start(SCENARIOS[2]), Vec::new(), 1)
        .play(0, |_, state| events.extend_from_slice(state.log()));
    assert!(
        events
            .iter()
            .any(|event| matches!(event, LogEntry::Spent { .. }))
    );
    let odds = events.iter().filter_map(|event| {
        if let LogEntry::Fought(odds, _) = event {
            Some(odds)
        } else {
            None
        }
    });
    let (attacks, shots): (Vec<_>, Vec<_>) =
        odds.partition(|odds| odds.table.id.as_str() == "assault");
    let at_two_to_one = attacks
        .iter()
        .filter(|odds| odds.column() >= Some(3))
        .count();
    assert!(
        shots.len() > 5 && attacks.len() > 10 && at_two_to_one * 4 > attacks.len() * 3,
        "{at_two_to_one} of {}",
        attacks.len()
    );
}

#[test]
fn a_bot_cannot_tell_a_real_marker_from_its_decoy() {
    let start = start(SCENARIOS[3]);
    let board = start.board().clone();
    let atlas = Atlas::new(start.board().clone());
    let french = board.sides().nth(1);
    let [real_ahead, decoy_ahead] =
        [["?1", "?1-decoy"], ["?1-decoy", "?1"]].map(|[ahead, behind]| {
            let mut state = start.clone();
            for line in [
                format!("umpire move {ahead} 1716"),
                format!("umpire move {behind} 2409"),
            ] {
                state.play(&Input::parse(&line, &board).unwrap()).unwrap();
            }
            while state.side_to_act() != french {
                state.play(&Input::End).unwrap();
            }
            state
        });
    assert!(real_ahead.position() != decoy_ahead.position());
    assert!(real_ahead.as_seen_by(french).position() == decoy_ahead.as_seen_by(french).position());
    let first_order = |mut state: State| Player::new(Bot::Standard, &atlas, 3).act(&mut state);
    assert_eq!(first_order(real_ahead), first_order(decoy_ahead));
}

#[test]
fn an_input_played_in_place_has_the_same_effect_and_a_refused_one_has_none() {
    for_all(6, Dice::any(), |mut dice| {
        let batch = Batch::new(
            start(dice.pick(&[SCENARIOS[0], SCENARIOS[1], SCENARIOS[3], SCENARIOS[4]])),
            vec![Bot::Random; 2],
            1,
        );
        let outward = |state: &State| {
            (
                state.position().clone(),
                state.pending().cloned(),
                state.log().to_vec(),
                state.candidates(),
            )
        };
        let mut earlier = vec![Input::End];
        batch.play(dice.below(100) as u32, |input, state| {
            earlier.push(input.clone());
            if dice.one_in(12) {
                let input = dice.pick(
                    &[
                        state.candidates(),
                        earlier[earlier.len().saturating_sub(20)..].to_vec(),
                    ]
                    .concat(),
                );
                let mut in_place = state.clone();
                let copy = state.after(&input);
                assert_eq!(in_place.play(&input).err(), copy.as_ref().err().copied());
                assert!(
                    outward(&in_place) == outward(copy.as_ref().unwrap_or(state)),
                    "{input:?}"
                );
            }
        });
    });
}

#[test]
fn intervals_match_the_textbook() {
    let rounded =
        |it: Estimate| [it.value, it.low, it.high].map(|share| (share * 1000.0).round() as i32);
    assert_eq!(rounded(Estimate::share(50, 100)), [500, 404, 596]);
    assert_eq!(rounded(Estimate::share(0, 10)), [0, 0, 278]);
    let pairs = |lost, gained, same| {
        [
            ((true, false), lost),
            ((false, true), gained),
            ((true, true), same),
        ]
        .into_iter()
        .flat_map(|(pair, times)| vec![pair; times])
    };
    assert!(Estimate::paired_difference(pairs(10, 30, 60)).is_more_than_noise());
    assert!(!Estimate::paired_difference(pairs(18, 22, 60)).is_more_than_noise());
    assert!(!Estimate::paired_difference(pairs(0, 2, 0)).is_more_than_noise());
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_the_table() {
    let game =
        GameFile::parse(&replaced(FORD, "title = \"The Ford\"", "title = \"=1+1\"")).unwrap();
    let batch = Batch::new(game.start(&Options::default()).unwrap().0, Vec::new(), 1);
    let board = batch.start().board();
    let table = as_csv(&[(board.game().title(), board, &totals(&batch, 2, 1))]).unwrap();
    assert!(
        table.starts_with("Version,Bot game,Winner,Score: Blue,") && table.contains("\n'=1+1,2,"),
        "{table}"
    );
}

#[test]
fn two_batches_disagree_only_where_they_favour_different_sides_beyond_noise() {
    // In the first Blue always wins, in the second Red does, and the third is near even.
    let [blue, red, even] =
        [("turns = 1", 4), ("turns = 10", 40), ("turns = 10", 4)].map(|(turns, guards)| {
            let text = replaced(FORD, "turns = 10", turns);
            let text = replaced(&text, "combat = [5, 3]", &format!("combat = [{guards}, 3]"));
            let (start, _) = GameFile::parse(&text)
                .unwrap()
                .start(&Options::default())
                .unwrap();
            totals(&Batch::new(start, Vec::new(), 1), 40, 2)
        });
    let start = start(SCENARIOS[0]);
    let board = start.board();
    let opinion = |standard, strong| SecondOpinion::of(board, standard, strong).unwrap();
    assert_eq!(opinion(&blue, &blue).agreement, Agreement::Agree);
    assert_eq!(opinion(&even, &even).agreement, Agreement::Agree);
    assert_eq!(opinion(&blue, &even).agreement, Agreement::Disagree);
    let opposed = opinion(&blue, &red);
    assert_eq!(opposed.agreement, Agreement::Disagree);
    let words = "The standard bot's games favour Blue, and the strong bot's favour Red.";
    assert!(opposed.explain(board).starts_with(words));
}
