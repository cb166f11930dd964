//! Copying, turning and pasting pieces of the map.

use crate::geometry::LAYOUTS;
use crate::helpers::{Dice, FORD, document, edit, for_all, path, value};
use crate::random_maps::{any_hex, blank_game, scenery};
use sandtable_format::edit::{History, Parts, Patch};
use sandtable_format::hex::{Hex, Hexside, Layout, Turn};
use sandtable_format::model::Reading;
use std::collections::BTreeSet;

fn reading(history: &History) -> Reading {
    Reading::of(history.document().clone())
}

fn with_a_patch(property: impl Fn(Layout, &mut History, &[Hex], &mut Dice)) {
    for_all(12, Dice::any(), |mut dice| {
        for layout in LAYOUTS {
            let mut history = scenery(layout, &mut dice);
            let centre = any_hex(&mut dice);
            let ground = reading(&history).ground;
            let mut hexes = layout.disc(centre, 2);
            hexes.retain(|&hex| hex == centre || (ground.contains(hex) && !dice.one_in(4)));
            property(layout, &mut history, &hexes, &mut dice);
        }
    });
}

/// What is in and between some hexes, told by their places in the list and by ids.
fn contents(
    Reading {
        document,
        game,
        ground,
        ..
    }: &Reading,
    hexes: &[Hex],
) -> Vec<String> {
    let hex = |&hex: &Hex| {
        let terrain: Vec<_> = ground
            .terrain(hex)
            .iter()
            .map(|&index| game.terrain.get_index(index).unwrap().0)
            .collect();
        let toward = |&other: &Hex| {
            let side = Hexside::between(hex, other);
            let kinds: BTreeSet<_> = ground
                .hexside(side)
                .iter()
                .map(|&(kind, from)| (game.hexsides.get_index(kind).unwrap().0, from == hex))
                .collect();
            let roads: BTreeSet<_> = ground
                .roads(side)
                .iter()
                .map(|&kind| game.roads.get_index(kind).unwrap().0)
                .collect();
            format!("{} {kinds:?} {roads:?}", ground.layout.distance(hex, other))
        };
        let name = document.get(&path("map.labels").key(ground.label(hex)));
        format!(
            "{terrain:?} {} {name:?} {:?}",
            ground.level(hex),
            hexes.iter().map(toward).collect::<Vec<_>>()
        )
    };
    hexes.iter().map(hex).collect()
}

#[test]
fn six_rotations_or_two_mirrorings_restore_a_patch() {
    with_a_patch(|layout, history, hexes, _| {
        let (original, _) = Patch::copy(&reading(history), hexes).unwrap();
        let turned = |turns: &[Turn]| {
            let mut patch = original.clone();
            for &turn in turns {
                patch.turn(turn, layout.orientation);
            }
            patch
        };
        for turns in [
            &[Turn::Clockwise; 6][..],
            &[Turn::Mirror; 2],
            &[Turn::Flip; 2],
            &[Turn::Clockwise, Turn::Anticlockwise],
        ] {
            assert_eq!(turned(turns), original);
        }
        assert_eq!(
            Patch::from_text(&original.to_text()),
            Some(original.clone())
        );
        // On the screen, each turn is the one that it is called.
        let at = Hex::new(3, 4);
        let points = |patch: &Patch| {
            Vec::from_iter(
                patch
                    .hexes(layout, Hex::new(3, 4))
                    .map(|hex| layout.centre(hex)),
            )
        };
        let sixty = kurbo::Affine::rotate(std::f64::consts::FRAC_PI_3);
        for (turn, motion) in [
            (Turn::Clockwise, sixty),
            (Turn::Mirror, kurbo::Affine::FLIP_X),
            (Turn::Flip, kurbo::Affine::FLIP_Y),
        ] {
            let from_centre = |point: kurbo::Point| point - layout.centre(at).to_vec2();
            for (before, after) in points(&original).into_iter().zip(points(&turned(&[turn]))) {
                assert!((motion * from_centre(before)).distance(from_centre(after)) < 1e-9);
            }
        }
    });
}

#[test]
fn a_paste_keeps_distances_and_contents_on_any_line_of_any_layout_in_another_game() {
    with_a_patch(|layout, history, hexes, dice| {
        let source = reading(history);
        let (mut patch, _) = Patch::copy(&source, hexes).unwrap();
        for _ in 0..dice.below(4) {
            patch.turn(
                dice.pick(&[
                    Turn::Clockwise,
                    Turn::Anticlockwise,
                    Turn::Mirror,
                    Turn::Flip,
                ]),
                layout.orientation,
            );
        }
        let other_layout = dice.pick(&LAYOUTS);
        let at = Hex::new(6 + dice.below(2) as i32, 6 + dice.below(2) as i32);
        let mut other = blank_game(other_layout, 14, 14);
        edit(&mut other, |edit| edit.lay_patch(&patch, at, Parts::ALL)).unwrap();
        assert_eq!(
            contents(
                &reading(&other),
                &Vec::from_iter(patch.hexes(other_layout, at))
            ),
            contents(&source, hexes)
        );
    });
}

#[test]
fn cutting_and_pasting_in_place_changes_nothing_and_cutting_leaves_plain_ground() {
    with_a_patch(|layout, history, hexes, _| {
        let before = reading(history);
        let all = Vec::from_iter(before.ground.hexes());
        let (patch, at) = Patch::copy(&before, hexes).unwrap();
        edit(history, |edit| edit.clear_hexes(hexes, Parts::ALL)).unwrap();
        assert_eq!(
            contents(&reading(history), hexes),
            contents(&reading(&blank_game(layout, 9, 8)), hexes)
        );
        edit(history, |edit| edit.lay_patch(&patch, at, Parts::ALL)).unwrap();
        assert_eq!(contents(&reading(history), &all), contents(&before, &all));
    });
}

#[test]
fn another_game_gains_only_the_kinds_that_it_lacks_and_other_text_is_no_patch() {
    let ford = Reading::of(document(FORD));
    let (patch, at) = Patch::copy(&ford, &Vec::from_iter(ford.ground.hexes())).unwrap();
    let mut other = blank_game(Layout::default(), ford.ground.columns, ford.ground.rows);
    let chart =
        "{ clear = { symbol = '.', move = 1 }, wald = { name = 'Woods', symbol = 't', move = 9 } }";
    edit(&mut other, |edit| edit.set(&path("terrain"), value(chart))).unwrap();
    edit(&mut other, |edit| {
        edit.lay_patch(
            &patch,
            at,
            Parts {
                roads: false,
                ..Parts::ALL
            },
        )
    })
    .unwrap();
    let Reading { game, document, .. } = reading(&other);
    assert_eq!(game.terrain.len(), ford.game.terrain.len());
    assert_eq!(
        BTreeSet::from_iter(game.terrain.values().map(|it| &it.symbol)).len(),
        game.terrain.len()
    );
    assert_eq!(
        (
            document.get(&path("terrain.woods")),
            document.get(&path("map.roads"))
        ),
        (None, None)
    );
    let far = r#"{"sandtable_hexes":[{"at":[2147483647,0],"terrain":[],"level":0}],"hexsides":[],"roads":[],"legend":{}}"#;
    assert_eq!(
        ["", "0101", "{}", far].map(Patch::from_text),
        [None, None, None, None]
    );
}
