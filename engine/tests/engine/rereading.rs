//! The short cuts that large games need give what the long way gives.

use crate::helpers::{Dice, FORD, all_paths, document, edit, for_all, path, value};
use sandtable_check::review;
use sandtable_format::document::{Grid, Value};
use sandtable_format::edit::History;
use sandtable_format::hex::Hex;
use sandtable_format::layers::{Edition, InForce};
use sandtable_rules::board::Board;
use sandtable_rules::rules::flood;
use std::collections::BTreeSet;

#[test]
fn a_game_read_after_an_edit_is_the_game_read_afresh() {
    let values = [
        "1",
        "'0303'",
        "'b1'",
        "[2, 1]",
        "{}",
        "'0101/0102'",
        "'red-foot'",
        "'-'",
        "12",
    ]
    .map(value);
    for_all(30, Dice::any(), |mut dice| {
        let mut history = History::new(document(FORD));
        let edition = Edition::default();
        let mut earlier = InForce::resolve(history.document(), &edition, None);
        for _ in 0..4 {
            let part = path(dice.pick(&[
                "units",
                "units",
                "map",
                "map",
                "formations",
                "scenarios",
                "hexsides",
                "roads",
            ]));
            let paths = Vec::from_iter(
                all_paths(history.document())
                    .into_iter()
                    .filter(|it| it.starts_with(&part) && *it != part),
            );
            if paths.is_empty() {
                continue;
            }
            let at = dice.pick(&paths);
            let new = (!dice.one_in(3)).then(|| dice.pick(&values));
            _ = edit(&mut history, |edit| edit.write(&at, new));
            let [quick, afresh] = [Some(&earlier), None]
                .map(|earlier| InForce::resolve(history.document(), &edition, earlier));
            assert_eq!(
                format!("{:?}", quick.game().units),
                format!("{:?}", afresh.game().units),
                "{at}"
            );
            let [quickly, slowly] = [Some(&earlier.reading), None].map(|it| {
                review(
                    history.document(),
                    &edition,
                    &Default::default(),
                    it,
                    &Default::default(),
                    &|| false,
                )
                .unwrap()
            });
            assert_eq!(quickly.findings, slowly.findings, "{at}");
            if let Some(quicker) = earlier.with_map_of(history.document()) {
                assert_eq!(
                    (&quicker.reading.document, afresh.skipped.len()),
                    (&afresh.reading.document, 0),
                    "{at}"
                );
            }
            earlier = quick;
        }
    });
}

#[test]
fn a_flood_takes_just_the_steps_that_have_a_cost() {
    for_all(60, Dice::any(), |mut dice| {
        // A search takes 64 hexes of a row at a time.
        let columns = dice.pick(&[1, 10, 63, 64, 65, 130]);
        let most_closed = 1 + dice.below(3);
        let kinds = &[".", ".", ".", ".", "m", "~", "-", "w+~"][..5 + most_closed];
        let words: Vec<_> = (0..7 * columns).map(|_| dice.pick(kinds)).collect();
        let grid = Grid::from_fn(columns, 7, |hex| {
            words[(columns * hex.row + hex.column) as usize]
        });
        let mut history = History::new(document(FORD));
        edit(&mut history, |edit| {
            edit.set(&path("map.hexes"), dice.pick(&["flat", "pointy"]))?;
            edit.set(&path("map.shifted"), dice.pick(&["even", "odd"]))?;
            edit.set(&path("map.terrain"), Value::Grid(grid.into()))?;
            edit.set(
                &path("hexsides.stream"),
                value(&format!("{{ move = 'no', one_way = {} }}", dice.one_in(2))),
            )
        })
        .unwrap();
        let board = Board::compile(&InForce::resolve(
            history.document(),
            &Edition::default(),
            None,
        ));
        let ground = board.ground();
        let chart = board.chart(1);
        let hexes: Vec<_> = ground.hexes().collect();
        for _ in 0..hexes.len().min(12) {
            let start = dice.pick(&hexes);
            let class = dice.below(2);
            let backward = dice.one_in(2);
            let has_cost = |hex: Hex, next: Hex| {
                let (from, to) = if backward { (next, hex) } else { (hex, next) };
                chart.step_cost(ground, class, from, to).is_some()
            };
            let within = |steps: u32| {
                let mut reached = BTreeSet::from([start]);
                let mut ring = vec![start];
                for _ in 0..steps {
                    let next = ring.iter().flat_map(|&hex| {
                        ground.neighbours(hex).filter(move |&it| has_cost(hex, it))
                    });
                    ring = next.filter(|&next| reached.insert(next)).collect();
                }
                reached
            };
            assert_eq!(
                BTreeSet::from_iter(flood(ground, chart, class, [start], backward).iter()),
                within(1000)
            );
            let steps = dice.below(9) as u32;
            let none = flood(ground, chart, class, [], backward);
            let near = chart
                .passages(ground, class)
                .spread([start], &none, Some(steps), backward);
            assert_eq!(BTreeSet::from_iter(near.iter()), within(steps));
        }
    });
}
