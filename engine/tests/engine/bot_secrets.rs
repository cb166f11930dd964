//! Nothing that a bot does with a pair of markers tells which of them is real.

use crate::cases::game_of;
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_engine::{GameFile, Options};
use sandtable_rules::play::{Input, LogEntry, State};
use std::collections::BTreeMap;

/// Red Foot is hidden on the track, with its markers as a case gives them.
fn start(real: &str, decoy: &str, more: &str) -> State {
    let text = game_of(&format!(
        "phases = 'move red, move blue'
        game.rules.hidden.sides = ['red']
        game.scenarios.main.turns = 6
        game.scenarios.main.command_points.red = {{ start = 2, per_turn = 1 }}
        game.scenarios.main.hidden_forces = [{{ units = ['a', 'b'], decoy = {decoy} }}]
        setup = {{ a = {real}, b = {real}, horse = 'lane', x = '0101' }}
        {more}"
    ));
    GameFile::parse(&text)
        .unwrap()
        .start(&Options::default())
        .unwrap()
        .0
}

/// Each input of a game up to its first reveal, with the log that the opponent reads of it.
fn until_a_reveal(batch: &Batch, number: u32) -> Vec<(Input, Vec<String>)> {
    let mut seen = Vec::new();
    let mut is_secret = true;
    batch.play(number, |input, state| {
        is_secret &= !state
            .log()
            .iter()
            .any(|event| matches!(event, LogEntry::Revealed { .. }));
        if is_secret {
            seen.push((
                input.clone(),
                state
                    .log()
                    .iter()
                    .map(|event| event.describe(state.board()))
                    .collect(),
            ));
        }
    });
    seen
}

#[test]
fn the_standard_bot_plays_the_same_game_with_the_markers_swapped() {
    let pairs = [
        ("{ at = 'camp' }", "{ at = 'mill' }", ""),
        ("{ at = 'defile' }", "{ at = 'camp' }", ""),
        ("{ at = 'gate' }", "{ at = 'camp' }", ""),
        (
            "{ at = 'fork', came_from = 'defile' }",
            "{ at = 'bog' }",
            "",
        ),
        // With no room to show itself in the entry box, a marker steps onto the map.
        (
            "{ at = 'gate' }",
            "{ at = 'camp' }",
            "game.tracks.approach.boxes.gate.capacity = 1",
        ),
    ];
    let mut compared = 0;
    for (one, other, more) in pairs {
        let batches = [start(one, other, more), start(other, one, more)]
            .map(|it| Batch::new(it, Vec::new(), 1));
        for number in 0..10 {
            let logs = batches.each_ref().map(|batch| {
                until_a_reveal(batch, number)
                    .into_iter()
                    .map(|(_, log)| log)
                    .collect::<Vec<_>>()
            });
            assert_eq!(logs[0], logs[1], "{one} and {other}");
            compared += logs[0].len();
        }
    }
    assert!(compared > 200, "only {compared} inputs were compared");
}

#[test]
fn of_two_markers_in_one_box_a_bot_favours_neither() {
    const GAMES: u32 = 300;
    for bot in [Bot::Standard, Bot::Random] {
        let batch = Batch::new(
            start("{ at = 'camp' }", "{ at = 'camp' }", ""),
            vec![bot; 2],
            1,
        );
        let board = batch.start().board().clone();
        // By verb: in how many games it was first used of the real marker, and of the decoy.
        let mut firsts = BTreeMap::<String, [u32; 2]>::new();
        for number in 0..GAMES {
            let mut first = BTreeMap::new();
            for (input, _) in until_a_reveal(&batch, number) {
                let line = input.line(&board);
                if let Some((verb, rest)) = line.split_once(" ?") {
                    first
                        .entry(verb.to_owned())
                        .or_insert(rest.contains("-decoy"));
                }
            }
            for (verb, is_decoy) in first {
                firsts.entry(verb).or_default()[usize::from(is_decoy)] += 1;
            }
        }
        assert!(
            firsts.contains_key("move") && (bot == Bot::Random || firsts.contains_key("spend")),
            "{firsts:?}"
        );
        for (verb, [real, decoy]) in firsts {
            let three_deviations = 3.0 * f64::from(real + decoy).sqrt();
            assert!(
                f64::from(real.abs_diff(decoy)) <= three_deviations,
                "{bot:?}, {verb}: {real} against {decoy}"
            );
        }
    }
}
