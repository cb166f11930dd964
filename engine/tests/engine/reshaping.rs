//! Resizing, cutting out and renumbering.

use crate::geometry::LAYOUTS;
use crate::helpers::{Dice, FORD, document, edit, findings, for_all, path, replaced, saved_after};
use crate::random_maps::{COLUMNS, ROWS, any_hex, blank_game, random_game};
use sandtable_check::Playable;
use sandtable_format::document::Value;
use sandtable_format::edit::{History, Reshaped, Reshaping, Resize};
use sandtable_format::file::Source;
use sandtable_format::hex::scheme::{ColumnsFrom, Letters, NumberingScheme, Order};
use sandtable_format::hex::{Hex, Hexside, Layout};
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{Edge, Reading};
use std::collections::BTreeSet;

fn reshaped(game: &Value, reshaping: Reshaping) -> Value {
    let mut history = History::new(game.clone());
    edit(&mut history, |edit| edit.reshape(&reshaping)).unwrap();
    history.document().clone()
}

fn refusal(game: &Value, reshaping: Reshaping) -> String {
    Reshaped::of(game, &reshaping).unwrap_err().to_string()
}

fn editions() -> Vec<Edition> {
    let on = |day: &str| Edition {
        as_of: day.parse().unwrap(),
        ..Edition::default()
    };
    let other = Edition {
        scenario: Some("other".into()),
        ..Edition::default()
    };
    vec![
        on("printed"),
        on("2026-01-01"),
        Edition::default(),
        other,
        Edition {
            variants: vec!["wild".into()],
            ..Edition::default()
        },
    ]
}

/// All that a game says of the hexes that `place` has a place for.
fn facts(in_force: &InForce, place: impl Fn(Hex) -> Option<Hex>) -> BTreeSet<String> {
    let Reading {
        document,
        game,
        ground,
        ..
    } = &*in_force.reading;
    assert!(in_force.skipped.is_empty(), "{:?}", in_force.skipped);
    let mut facts = BTreeSet::new();
    for (hex, at) in ground.hexes().filter_map(|hex| Some((hex, place(hex)?))) {
        let name = document.get(&path("map.labels").key(ground.label(hex)));
        facts.insert(format!(
            "{at:?} is {:?} at {}, {name:?}",
            ground.terrain(hex),
            ground.level(hex)
        ));
        for (other, to) in ground
            .neighbours(hex)
            .filter_map(|hex| Some((hex, place(hex)?)))
        {
            let side = Hexside::between(hex, other);
            let kinds: BTreeSet<_> = ground
                .hexside(side)
                .iter()
                .map(|&(kind, from)| (kind, from == hex))
                .collect();
            facts.insert(format!(
                "{at:?} touches {to:?}: {kinds:?} {:?}",
                BTreeSet::from_iter(ground.roads(side))
            ));
        }
    }
    let mut note = |what: String, areas: Vec<&str>| {
        facts.extend(
            ground
                .resolve(&areas)
                .into_iter()
                .filter_map(&place)
                .map(|at| format!("{what}: {at:?}")),
        )
    };
    for id in game.map.iter().flat_map(|map| map.zones.keys()) {
        note(id.to_string(), vec![id.as_str()]);
    }
    for (_, id, it) in game.boxes() {
        note(id.to_string(), it.hexes.iter().map(AsRef::as_ref).collect());
    }
    for (id, scenario) in game.scenarios.iter() {
        for (unit, setup) in &scenario.setup {
            note(
                format!("{id} {unit} step {}", setup.step()),
                setup.at().map(AsRef::as_ref).into_iter().collect(),
            );
        }
        for (goal, it) in scenario.victory.iter() {
            note(
                format!("{id} {goal}"),
                it.areas.iter().map(AsRef::as_ref).collect(),
            );
        }
    }
    facts
}

/// In every edition, the hexes that survive have all that they had.
fn assert_same_ground(before: &Value, after: &Value, first: Hex, survives: impl Fn(Hex) -> bool) {
    for edition in editions() {
        let [old, new] = [before, after].map(|game| InForce::resolve(game, &edition, None));
        let is_old = |hex: &Hex| old.reading.ground.contains(*hex) && survives(*hex);
        let old_facts = facts(&old, |hex| Some(hex).filter(is_old));
        let new_facts = facts(&new, |hex| {
            Some(Hex::new(hex.column - first.column, hex.row - first.row)).filter(is_old)
        });
        // A zone whose edge is cropped away goes on to the new edge.
        let differences: Vec<_> = old_facts.symmetric_difference(&new_facts).collect();
        let is_cropped =
            |zone: &str, hex| !survives(hex) && differences.iter().any(|it| it.starts_with(zone));
        let moved = [
            ("west-edge", Hex::new(0, 4)),
            ("east-edge", Hex::new(COLUMNS - 1, 4)),
            ("top", Hex::new(4, 0)),
            ("top", Hex::new(4, ROWS - 1)),
        ];
        let is_excused = |fact: &str| {
            !old_facts.contains(fact)
                && moved
                    .iter()
                    .any(|&(zone, hex)| fact.starts_with(zone) && is_cropped(zone, hex))
        };
        assert!(
            differences.iter().all(|fact| is_excused(fact)),
            "{edition:?}: {differences:?}"
        );
    }
}

fn text_of(game: &Value) -> String {
    Source::parse("").unwrap().render(game).unwrap()
}

fn in_each_layout(cases: u32, property: impl Fn(Layout, &mut Dice)) {
    for_all(cases, Dice::any(), |mut dice| {
        for layout in LAYOUTS {
            property(layout, &mut dice);
        }
    });
}

#[test]
fn growing_and_then_cropping_any_edge_restores_the_game() {
    in_each_layout(3, |layout, dice| {
        let game = random_game(layout, dice);
        for edge in Edge::ALL {
            let mut grow = Resize::default();
            let mut crop = Resize::default();
            let by = dice.pick(&[1, 2, 3, 4, 7, 95]);
            *grow.at(edge) = by;
            *crop.at(edge) = -by;
            // Where growing had to number afresh, so must cropping.
            crop.renumbers = !Reshaped::of(&game, &Reshaping::Resize(grow))
                .unwrap()
                .could_keep_labels;
            let back = reshaped(
                &reshaped(&game, Reshaping::Resize(grow)),
                Reshaping::Resize(crop),
            );
            assert_same_ground(&game, &back, Hex::new(0, 0), |_| true);
            for edition in editions() {
                let [old, new] = [&game, &back].map(|game| {
                    InForce::resolve(game, &edition, None)
                        .reading
                        .document
                        .clone()
                });
                for key in ["map", "tracks", "examples", "scenarios.main"] {
                    assert_eq!(
                        old.get(&path(key)),
                        new.get(&path(key)),
                        "{key} after {grow:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn after_growing_check_finds_nothing_new_but_about_the_edge_and_examples_hold() {
    in_each_layout(5, |layout, dice| {
        let game = random_game(layout, dice);
        let [north, east, south, west] = [(); 4].map(|()| dice.pick(&[0, 0, 1, 2, 3]));
        let after = reshaped(
            &game,
            Reshaping::Resize(Resize {
                north,
                east,
                south,
                west,
                ..Resize::default()
            }),
        );
        assert_same_ground(&game, &after, Hex::new(west, north), |_| true);
        let [old, new] = [&game, &after].map(|game| {
            BTreeSet::from_iter(findings(&text_of(game)).into_iter().map(|it| it.code))
        });
        assert!(
            !old.contains("broken-example") && Playable::new(&game, &Edition::default()).is_ok(),
            "{old:?}"
        );
        // A road or a river that ran off the map stops short of its new edge.
        let of_the_edge = ["entry-not-on-edge", "road-in-pieces", "river-in-pieces"];
        assert!(
            new.difference(&old).all(|code| of_the_edge.contains(code)),
            "{old:?} became {new:?}"
        );
    });
}

#[test]
fn whatever_is_cropped_or_cut_out_the_rest_means_the_same_in_every_edition() {
    in_each_layout(12, |layout, dice| {
        let game = random_game(layout, dice);
        let [north, east, south, west] = [(); 4].map(|()| dice.below(6) as i32 - 3);
        let resize = Resize {
            north,
            east,
            south,
            west,
            renumbers: dice.one_in(2),
            ..Resize::default()
        };
        let after = reshaped(&game, Reshaping::Resize(resize));
        let survives = |hex: Hex| {
            (-west..COLUMNS + east).contains(&hex.column)
                && (-north..ROWS + south).contains(&hex.row)
        };
        assert_same_ground(&game, &after, Hex::new(west, north), survives);
        assert_eq!(document(&text_of(&after)), after);
        assert!(
            findings(&text_of(&after))
                .iter()
                .all(|it| !matches!(it.code, "hex-off-map" | "addendum-conflict" | "ragged-map"))
        );

        let cut: Vec<_> = (0..6).map(|_| any_hex(dice)).collect();
        let after = reshaped(&game, Reshaping::CutOut(cut.clone()));
        assert_same_ground(&game, &after, Hex::new(0, 0), |hex| !cut.contains(&hex));
        assert_eq!(
            Reading::of(after).ground.hexes().count(),
            (COLUMNS * ROWS) as usize - BTreeSet::from_iter(cut).len()
        );
    });
}

#[test]
fn labels_stay_where_the_numbering_allows() {
    let label_after = |game: &Value, resize: Resize| {
        let ground = Reading::of(reshaped(game, Reshaping::Resize(resize))).ground;
        ground
            .label(Hex::new(2 + resize.west, 2 + resize.north))
            .to_string()
    };
    let ford = document(FORD);
    let same = Resize::default();
    assert_eq!(
        label_after(
            &ford,
            Resize {
                west: 1,
                north: 1,
                ..same
            }
        ),
        "0303"
    );
    assert_eq!(
        label_after(
            &ford,
            Resize {
                west: -2,
                east: 40,
                ..same
            }
        ),
        "0303"
    );
    assert_eq!(label_after(&ford, Resize { west: 2, ..same }), "0503");
    assert_eq!(
        label_after(
            &ford,
            Resize {
                west: -2,
                renumbers: true,
                ..same
            }
        ),
        "0103"
    );
    // A hundred columns fit in two digits if they are counted from 00, and not otherwise.
    let wide = blank_game(Layout::default(), 99, 4);
    assert_eq!(
        label_after(wide.document(), Resize { west: 1, ..same }),
        "0303"
    );
    assert_eq!(
        label_after(wide.document(), Resize { east: 1, ..same }),
        "003003"
    );
}

#[test]
fn what_would_fall_off_is_listed_and_a_resize_that_cannot_be_is_refused() {
    let ford = document(FORD);
    let losses = Reshaped::of(
        &ford,
        &Reshaping::Resize(Resize {
            east: -8,
            ..Resize::default()
        }),
    )
    .unwrap()
    .losses;
    for loss in ["Set-up of", "Road (", "A change of the addendum"] {
        assert!(
            losses.iter().any(|line| line.starts_with(loss)),
            "{loss} in {losses:?}"
        );
    }
    assert!(
        Reshaped::of(
            &ford,
            &Reshaping::Resize(Resize {
                east: 4,
                ..Resize::default()
            })
        )
        .unwrap()
        .losses
        .is_empty()
    );
    let west = |west| {
        Reshaping::Resize(Resize {
            west,
            ..Resize::default()
        })
    };
    assert_eq!(
        refusal(&ford, west(-99)),
        "That would leave no hex of the map."
    );
    assert_eq!(
        refusal(&ford, west(i32::MAX)),
        "A map has at most 999 columns and 999 rows."
    );
    let all = Reading::of(ford.clone()).ground.hexes().collect();
    assert_eq!(
        refusal(&ford, Reshaping::CutOut(all)),
        "That would leave no hex of the map."
    );
}

#[test]
fn renumbering_reaches_records_and_sentences_and_keeps_comments() {
    in_each_layout(3, |layout, dice| {
        let game = random_game(layout, dice);
        let scheme = NumberingScheme {
            letters: Letters::Doubled,
            columns_from: ColumnsFrom::East,
            order: dice.pick(Order::ALL),
            ..Default::default()
        };
        let after = reshaped(&game, Reshaping::Renumber(scheme));
        assert_same_ground(&game, &after, Hex::new(0, 0), |_| true);
        let [old, new] = [&game, &after]
            .map(|game| Vec::from_iter(findings(&text_of(game)).into_iter().map(|it| it.code)));
        assert_eq!(old, new);
    });
    let text = format!(
        "{FORD}\n# Kept.\n[rulebook.'99.1']\ntext = 'Hexes 0101, 0202 and 0303 ({{map.terrain.0404}}) were dry in 0505.'\n"
    );
    let lettered = Reshaping::Renumber(NumberingScheme {
        letters: Letters::Doubled,
        ..Default::default()
    });
    let saved = saved_after(&text, |edit| edit.reshape(&lettered));
    assert!(
        saved.contains("Hexes A1, B2 and C3 ({map.terrain.D4}) were dry in 0505.")
            && saved.contains("# Kept."),
        "{saved}"
    );
    assert!(
        Reshaped::of(&document(&text), &lettered)
            .unwrap()
            .remarks
            .concat()
            .contains("(0505)")
    );
}

#[test]
fn no_id_may_become_a_label() {
    let lettered = || {
        Reshaping::Renumber(NumberingScheme {
            letters: Letters::Doubled,
            ..Default::default()
        })
    };
    let with_id = |id: &str| {
        document(&saved_after(FORD, |edit| {
            edit.rename(&path("units.b1"), id)
        }))
    };
    assert_eq!(
        refusal(&with_id("B1"), lettered()),
        "“B1” is the id of a unit, and would become a hex's label. Change that id first."
    );
    // Column Z is not on the map until the map grows.
    let game = reshaped(&with_id("Z1"), lettered());
    assert!(
        refusal(
            &game,
            Reshaping::Resize(Resize {
                east: 20,
                ..Resize::default()
            })
        )
        .starts_with("“Z1” is the id")
    );
    let renaming = edit(&mut History::new(game.clone()), |edit| {
        edit.rename(&path("units.Z1"), "C3")
    });
    assert_eq!(
        renaming.unwrap_err().to_string(),
        "“C3” cannot be an id, since it is the label of a hex."
    );
    let by_hand = replaced(
        &text_of(&game),
        "format = 1",
        "format = 1\nvariants.C3 = { name = 'Odd' }",
    )
    .replace("[variants.", "[notes.");
    assert!(
        findings(&by_hand)
            .iter()
            .any(|it| it.code == "bad-id" && it.message.contains("label of a hex"))
    );
}
