//! What edits do, and how they make steps of the history.

use crate::changes::with_changes;
use crate::helpers::{FORD, document, edit, findings, path, saved_after, value};
use sandtable_engine::{GameFile, Options};
use sandtable_format::edit::{Edit, Gesture, History, Outcome, Target, new_game};
use sandtable_format::hex::{Hex, Hexside, Orientation};
use sandtable_format::model::{BoxKind, Reading, paths};

#[track_caller]
fn gives<T>(key: &str, wanted: &str, work: impl FnOnce(&mut Edit) -> Outcome<T>) {
    assert_eq!(
        document(&saved_after(FORD, work)).get(&path(key)),
        Some(&value(wanted))
    );
}

#[test]
fn a_new_game_is_clean_and_can_be_built_into_a_march() {
    let blank = new_game("A \"new\" game", 8, 6, Orientation::Flat).unwrap();
    assert_eq!(findings(blank.text()), []);
    let saved = saved_after(blank.text(), |edit| {
        let track = edit.add_track(Some(&"blue".into()))?;
        let town = edit.add_box(&track, BoxKind::Town, (0.0, 0.0).into())?;
        let entry = edit.add_box(&track, BoxKind::Entry, (3.0, 0.0).into())?;
        edit.set_link(&town, &entry, true)?;
        edit.set_hexes(
            &paths::track_box(&track, &entry).key("hexes"),
            &[Hex::new(0, 2)],
            true,
        )?;
        edit.add_unit(&"blue-army".into(), &"infantry".into())
    });
    let saved = saved_after(&saved, |edit| {
        let column = edit.schedule(&"main".into(), &["infantry".into()], 1)?;
        edit.set(
            &paths::reinforcement(&"main".into(), &column).key("enter"),
            "town",
        )
    });
    let codes = Vec::from_iter(findings(&saved).into_iter().map(|it| it.code));
    assert_eq!(codes, ["rule-not-covered"]);
    let record = "arrive infantry town\nend\nend\nend\nend\nmove infantry entry\nend\nend\nend\nend\nmove infantry 0103";
    assert_eq!(
        GameFile::parse(&saved)
            .unwrap()
            .replay(record, &Options::default())
            .unwrap()
            .fault,
        None
    );
}

#[test]
fn erasing_cuts_a_chain_in_two() {
    gives(
        "map.roads.road",
        "['0104 0204', '0304 0404 0504 0604 0704 0804 0904 1004']",
        |edit| edit.erase_road(Hexside::between(Hex::new(2, 3), Hex::new(1, 3))),
    );
    gives("tracks.approach.links", "['lane defile gate']", |edit| {
        edit.set_link(&"lane".into(), &"camp".into(), false)
    });
}

#[test]
fn a_transaction_goes_by_the_size_that_it_has_just_set() {
    gives("map.terrain", r#"". . w\n. . w""#, |edit| {
        edit.set(&path("map.columns"), 3)?;
        edit.set(&path("map.rows"), 2)?;
        edit.fit_grids()
    });
}

#[test]
fn a_unit_is_placed_only_once() {
    let main = &"main".into();
    let column = "scenarios.main.reinforcements.column.units";
    gives(column, "['r2', 'marshal']", |edit| {
        edit.set_up(main, &["r1".into()], &"lane".into())
    });
    gives(
        "scenarios.main.setup.b2",
        "{ at = '0101', step = 2 }",
        |edit| edit.set_up(main, &["b2".into()], &"0101".into()),
    );
    gives("scenarios.main.setup", "{}", |edit| {
        edit.schedule(main, &["blue-army".into()], 2)
    });
}

#[test]
fn a_deleted_formation_hands_on_its_units_and_their_schedule() {
    let saved = saved_after(FORD, |edit| edit.delete_formation(&"red-foot".into()));
    let game = document(&saved);
    assert_eq!(
        game.get(&path("units.r1.formation")),
        Some(&"red-army".into())
    );
    assert_eq!(
        game.get(&path("scenarios.main.reinforcements.column.units")),
        Some(&value("['marshal', 'r1', 'r2']"))
    );
    assert_eq!(findings(&saved), []);
}

#[test]
fn a_copied_scenario_changes_itself() {
    gives(
        "scenarios.copy-of-dawn-at-the-ford.changes.1.path",
        "'scenarios.copy-of-dawn-at-the-ford.turns'",
        |edit| {
            edit.set(
                &path("scenarios.main.changes"),
                value("[{ path = 'scenarios.main.turns', to = 5 }]"),
            )?;
            edit.copy_scenario(&"main".into())
        },
    );
}

#[test]
fn a_refused_or_empty_transaction_leaves_no_step() {
    let game = document(&with_changes(
        FORD,
        "{ path = 'units.b6', add = { name = 'Scouts' } }",
    ));
    let mut history = History::new(game.clone());
    let circle = edit(&mut history, |edit| {
        edit.set(&path("title"), "Changed")?;
        edit.set_parent(&"red-army".into(), Some(&"red-foot".into()))
    });
    assert!(circle.unwrap_err().to_string().contains("under itself"));
    let not_printed = edit(&mut history, |edit| edit.set(&path("units.b6.move"), 3));
    assert!(not_printed.unwrap_err().to_string().contains("An addendum"));
    edit(&mut history, |edit| {
        edit.paint(&[Hex::new(0, 0), Hex::new(-1, 50)], &"clear".into())
    })
    .unwrap();
    assert_eq!((history.document(), history.undo_name()), (&game, None));
}

#[test]
fn a_gesture_is_one_step_and_can_be_abandoned() {
    let seen = Reading::of(document(FORD));
    let mut history = History::new(seen.document.clone());
    let drag = |history: &mut History, gesture| {
        for column in [0, 1] {
            let paint = |edit: &mut Edit| edit.paint(&[Hex::new(column, 0)], &"lake".into());
            history
                .edit(
                    "Paint",
                    Some(Gesture(gesture)),
                    Target::Printed,
                    &seen,
                    paint,
                )
                .unwrap();
        }
    };
    drag(&mut history, 1);
    let painted = history.document().clone();
    assert_eq!(history.undo(), Some("Paint"));
    assert_eq!(history.undo(), None);
    drag(&mut history, 2);
    assert_eq!(history.redo_name(), None);
    history.abandon(Gesture(2));
    assert_eq!(history.document(), &seen.document);
    assert_eq!(history.redo(), Some("Paint"));
    assert_eq!(history.document(), &painted);
    assert!(
        serde_json::json!(painted)["map"]["terrain"]
            .as_str()
            .unwrap()
            .starts_with("~ ~ w")
    );
}

#[test]
fn a_new_game_can_fight_at_once() {
    let blank = new_game("Duel", 8, 6, Orientation::Flat).unwrap();
    let mut saved = blank.text().to_owned();
    for (army, hex) in [("blue-army", "0403"), ("saffron-army", "0503")] {
        saved = saved_after(&saved, |edit| {
            edit.add_unit(&army.into(), &"infantry".into())
        });
        saved = saved_after(&saved, |edit| {
            edit.set_up(&"main".into(), &[army.into()], &hex.into())
        });
    }
    assert_eq!(
        findings(&saved)
            .iter()
            .map(|finding| finding.code)
            .collect::<Vec<_>>(),
        ["starts-in-enemy-zone"]
    );
    let game = GameFile::parse(&saved).unwrap();
    let awaited = |roll| {
        let replay = game
            .replay(
                &format!("end\nattack infantry 0503\nroll {roll}"),
                &Options::default(),
            )
            .unwrap();
        assert_eq!(replay.fault, None);
        replay.state["waiting_for"].as_str().unwrap().to_owned()
    };
    let outcomes: std::collections::BTreeSet<_> = (1..=6).map(awaited).collect();
    assert!(outcomes.len() >= 3, "{outcomes:?}");
}
