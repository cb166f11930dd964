//! The answers that are shaded on the map agree with the rules as play asks them.

use crate::helpers::{FORD, document};
use sandtable_analysis::asking::{Measure, Query, Verdict, ask};
use sandtable_format::hex::Hex;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::{Board, Place, Points};
use sandtable_rules::rules::Situation;
use std::collections::BTreeSet;

fn board(text: &str) -> Board {
    Board::compile(&InForce::resolve(
        &document(text),
        &Edition::default(),
        None,
    ))
}

fn hexes(board: &Board, query: Query, is_wanted: impl Fn(Verdict) -> bool) -> BTreeSet<Hex> {
    let verdicts = ask(board, 1, &query, &|| false)
        .map(|answer| answer.verdicts)
        .unwrap_or_default();
    let wanted = verdicts
        .into_iter()
        .enumerate()
        .filter(|(_, verdict)| verdict.is_some_and(&is_wanted));
    wanted
        .map(|(index, _)| board.ground().hex_at(index))
        .collect()
}

#[test]
fn reach_in_two_turns_is_that_of_one_move_after_another() {
    for rule in ["stop = true, lock = false", "lock = true, leave_cost = 1"] {
        let board = board(&crate::helpers::replaced(
            FORD,
            "stop = true, lock = false",
            rule,
        ));
        let position = board.start().clone();
        let situation = Situation::new(&board, &position, 1);
        for (unit, start) in board
            .units()
            .filter_map(|unit| Some((unit, position.hex_of(unit)?)))
        {
            let reach = |from, turns| {
                hexes(
                    &board,
                    Query::Reach {
                        unit: board[unit].id.clone(),
                        from,
                        turns,
                    },
                    |_| true,
                )
            };
            let places = situation
                .begin(&[unit])
                .into_iter()
                .flat_map(|march| situation.reach(march).places);
            let in_play = places.filter_map(|(place, _)| {
                if let Place::Hex(hex) = place {
                    Some(hex)
                } else {
                    None
                }
            });
            let first = reach(None, 1);
            assert_eq!(first, in_play.collect());
            let second = first
                .iter()
                .flat_map(|&hex| reach(Some(hex), 1))
                .filter(|&hex| hex != start);
            assert_eq!(reach(None, 2), second.chain(first.clone()).collect());
        }
    }
}

#[test]
fn zones_are_where_an_enemy_would_be_in_one() {
    let board = board(FORD);
    let position = board.start().clone();
    let unit = board
        .units()
        .find(|&it| board[it].id.as_str() == "r1")
        .unwrap();
    let situation = Situation::new(&board, &position, 1);
    let own = 1 << board[unit].side.unwrap().index();
    let of_enemies = hexes(&board, Query::Zones, |verdict| {
        verdict != Verdict::Controlled(own)
    });
    assert!(!of_enemies.is_empty());
    assert_eq!(
        of_enemies,
        board
            .ground()
            .hexes()
            .filter(|&hex| situation.in_enemy_zone(unit, hex))
            .collect()
    );
}

#[test]
fn supply_and_distance_are_marked_far_from_any_unit() {
    let board = board(
        r#"
        sides.blue = {}
        map.terrain = ". w . . . ~ ."
        terrain = { clear = { symbol = ".", move = 1 }, woods = { symbol = "w", move = 3 }, lake = { symbol = "~", move = "no" } }
        unit_types.foot = {}
        formations.army.side = "blue"
        units.a = { type = "foot", formation = "army", combat = 1, move = 4 }
        tracks.road.boxes.gate = { kind = "entry", hexes = ["0101"] }
        rules.supply = { sources.blue = "0101", length = 3 }
        scenarios.main = { turns = 3, setup.a = "0101" }
        "#,
    );
    let row = |query| ask(&board, 1, &query, &|| false).unwrap().verdicts;
    let distance = |measure| {
        row(Query::Distance {
            entry: "gate".into(),
            measure,
        })
    };
    let points =
        |all: [f64; 7]| all.map(|it| (it > 0.0).then(|| Verdict::Distance(Points::of(it))));
    use Verdict::{CutOff, Source, Supplied};
    assert_eq!(
        row(Query::Supply { unit: "a".into() }),
        [Source, Supplied, Supplied, Supplied, CutOff, CutOff, CutOff].map(Some)
    );
    assert_eq!(
        distance(Measure::Hexes),
        points([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
    );
    assert_eq!(
        distance(Measure::Points("a".into())),
        points([1.0, 4.0, 5.0, 6.0, 7.0, 0.0, 0.0])
    );
    assert_eq!(
        distance(Measure::Turns("a".into())),
        [1, 1, 2, 2, 2, 0, 0].map(|it| (it > 0).then_some(Verdict::Turn(it)))
    );
}
