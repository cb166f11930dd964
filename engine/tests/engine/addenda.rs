//! Recording into an addendum, edits that one overrides, repairs, consequences and folding.

use crate::helpers::{Dice, FORD, document, edit, findings, for_all, path, replaced, value};
use crate::random_edits::random_edit;
use crate::targets::{changes, edit_in, meaning, shown};
use sandtable_check::consequences;
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, History, Outcome, Target};
use sandtable_format::file::Source;
use sandtable_format::hex::Hex;
use sandtable_format::layers::{AsOf, Edition, InForce, Layer};

fn with_entry(text: &str, id: &str, date: &str, changes: &str) -> String {
    format!(
        "{text}\n[addenda.{id}]\ndate = {date}\nkind = 'change'\ntext = 'A trial.'\n{changes}\n"
    )
}

fn trial() -> (History, Layer) {
    (
        History::new(document(&with_entry(FORD, "trial", "2026-01-01", ""))),
        Layer::Addendum("trial".into()),
    )
}

fn without_addenda(game: &Value) -> Value {
    let entries = game
        .as_table()
        .unwrap()
        .iter()
        .filter(|(key, _)| &***key != "addenda");
    Value::table(entries.map(|(key, value)| (key.clone(), value.clone())))
}

fn in_force(file: &Value, as_of: AsOf) -> InForce {
    InForce::resolve(
        file,
        &Edition {
            as_of,
            ..Edition::default()
        },
        None,
    )
}

/// Records random edits of the game, and holds each against the same edit made in place.
fn record_at_random(history: &mut History, layer: &Layer, dice: &mut Dice) {
    let printed = without_addenda(history.document());
    for _ in 0..8 {
        let before = history.document().clone();
        let seen = shown(history, layer);
        let reading = &seen.reading;
        let mut same_dice = dice.clone();
        let mut in_place = History::new(reading.document.clone());
        let expected = in_place.edit("Edit", None, Target::Printed, reading, |edit| {
            random_edit(edit, reading, dice)
        });
        if in_place.document().child("addenda") != reading.document.child("addenda") {
            continue;
        }
        if let Err(refusal) = edit_in(history, layer, |edit| {
            random_edit(edit, reading, &mut same_dice)
        }) {
            let is_beyond_an_addendum = ["map", "cannot change an id"]
                .iter()
                .any(|it| refusal.to_string().contains(it));
            assert!(expected.is_err() || is_beyond_an_addendum, "{refusal}");
            assert_eq!(*history.document(), before);
            continue;
        }
        assert_eq!(expected, Ok(()));
        assert!(
            without_addenda(history.document()) == printed,
            "the printed game was touched"
        );
        let now = shown(history, layer);
        assert!(
            now.skipped.iter().all(|skipped| skipped.layer != *layer),
            "{:?}",
            now.skipped
        );
        let [got, wanted] = [&now.reading.document, in_place.document()]
            .map(|game| meaning(&without_addenda(game), &Path::default()));
        assert!(got == wanted, "{:#?}", changes(history, layer));
    }
}

#[test]
fn any_run_of_recorded_edits_gives_the_game_that_it_would_have_given_in_place() {
    for_all(40, Dice::any(), |mut dice| {
        let (mut history, layer) = trial();
        record_at_random(&mut history, &layer, &mut dice);
    });
}

#[test]
fn folding_keeps_the_game_in_force_on_every_later_date_and_is_one_step() {
    for_all(12, Dice::any(), |mut dice| {
        let source = Source::parse(&with_entry(FORD, "trial", "2026-01-01", "")).unwrap();
        let mut history = History::new(source.document().clone());
        record_at_random(&mut history, &Layer::Addendum("trial".into()), &mut dice);
        let before = history.document().clone();
        let dates = ["2025-03-01", "2025-06-15", "2026-01-01"];
        let up_to = dice.below(dates.len());
        edit(&mut history, |edit| {
            edit.fold_addenda(dates[up_to].parse().unwrap())
        })
        .unwrap();
        let saved = document(&source.render(history.document()).unwrap());
        let game = |file, as_of: &str| {
            without_addenda(&in_force(file, as_of.parse().unwrap()).reading.document)
        };
        assert!(game(&saved, "printed") == game(&before, dates[up_to]));
        assert!(
            dates[up_to..]
                .iter()
                .all(|date| game(&saved, date) == game(&before, date))
        );
        assert_eq!(saved.get(&path("addenda.no-fired-markers")), None);
        history.undo();
        assert!(*history.document() == before);
    });
}

#[test]
fn folding_leaves_text_alone_and_refuses_a_conflict() {
    let (mut history, _) = trial();
    edit(&mut history, |edit| {
        edit.fold_addenda("2026-01-01".parse().unwrap())
    })
    .unwrap();
    assert_eq!(
        history
            .document()
            .child("addenda")
            .unwrap()
            .as_table()
            .unwrap()
            .len(),
        1
    );
    let mut history = History::new(document(&replaced(
        FORD,
        "from = 1, to = 2",
        "from = 5, to = 2",
    )));
    let refusal = edit(&mut history, |edit| {
        edit.fold_addenda("2026-01-01".parse().unwrap())
    })
    .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "The addendum “Longer rout” cannot be applied. Repair it first."
    );
}

#[test]
fn recorded_changes_are_the_fewest_and_say_what_they_replace() {
    let (mut history, layer) = trial();
    let mut record =
        |work: &dyn Fn(&mut Edit) -> Outcome| edit_in(&mut history, &layer, work).unwrap();
    for limit in [3, 4] {
        record(&|edit| edit.set(&path("rules.stacking.limit"), limit));
    }
    for terrain in ["lake", "woods"] {
        record(&|edit| edit.paint(&[Hex::new(8, 1)], &terrain.into()));
    }
    for speed in [9, 7] {
        record(&|edit| edit.set(&path("units.r3.move"), speed));
    }
    let text = "A routed unit runs {rules.rout.retreat} hexes toward a leader or its home edge. Fire (5.1) can cause a rout.";
    record(&|edit| edit.set(&path("rulebook.'6.2'.text"), text));
    let expected = r#"[{ path = 'rules.stacking.limit', from = 2, to = 4 }, { path = 'map.terrain.0902', from = 'clear', to = 'woods' },
        { path = 'rulebook."6.2".text', replace = { old = 'its own edge. ', new = 'its home edge. ' } }]"#;
    assert_eq!(changes(&history, &layer), Some(value(expected)));
}

#[test]
fn what_an_addendum_cannot_hold_is_refused_with_the_reason() {
    let (mut history, layer) = trial();
    let before = history.document().clone();
    let resize = edit_in(&mut history, &layer, |edit| {
        edit.set(&path("map.rows"), 5)
            .and_then(|()| edit.fit_grids())
    });
    assert!(
        resize
            .unwrap_err()
            .to_string()
            .starts_with("Only the printed game can change the map's size")
    );
    let renumbering = edit_in(&mut history, &layer, |edit| {
        edit.rename(&path("rulebook.'6.2'"), "6.3")
    });
    assert!(
        renumbering
            .unwrap_err()
            .to_string()
            .starts_with("An addendum cannot change an id, a number")
    );
    assert_eq!(*history.document(), before);
}

/// The entry that an edit of the printed game is in doubt with, and whether it is then in conflict.
fn doubt_after(work: impl FnOnce(&mut Edit) -> Outcome) -> Option<(String, bool)> {
    let mut history = History::new(document(FORD));
    edit(&mut history, work).unwrap();
    history
        .overridden_edit()
        .map(|doubt| (doubt.entry.to_string(), doubt.is_in_conflict))
}

#[test]
fn an_edit_is_in_doubt_only_where_an_addendum_overrides_it() {
    let retreat = path("rules.rout.retreat");
    assert_eq!(
        doubt_after(|edit| edit.set(&retreat, 3)),
        Some(("longer-rout".into(), true))
    );
    // The printed game has these values already, but the designer saw others.
    assert_eq!(
        doubt_after(|edit| edit.set(&retreat, 1)),
        Some(("longer-rout".into(), false))
    );
    assert_eq!(
        doubt_after(|edit| edit.paint(&[Hex::new(6, 1)], &"clear".into())),
        Some(("missing-copse".into(), false))
    );
    let markers = path("rules.markers");
    assert_eq!(
        doubt_after(|edit| edit.set_member(&markers, "Fired".into(), true)),
        Some(("no-fired-markers".into(), false))
    );
    assert_eq!(
        doubt_after(|edit| edit.set_member(&markers, "Dug in".into(), true)),
        None
    );
    assert_eq!(
        doubt_after(|edit| edit.paint(&[Hex::new(0, 0)], &"woods".into())),
        None
    );
    assert_eq!(
        doubt_after(|edit| edit.rename(&path("terrain.woods"), "forest")),
        None
    );
}

#[test]
fn every_repair_ends_its_conflict() {
    let conflicts = [
        (
            "{ path = 'rules.stacking.limit', from = 5, to = 3 }",
            vec![
                "Make the change start from 2",
                "Put the printed game back to 5",
                "Take this change out",
            ],
        ),
        (
            "{ path = 'rules.rout.retreat', from = 1, to = 3 }",
            vec!["Make the change start from 2", "Take this change out"],
        ),
        (
            "{ path = 'rules.stacking.limit', from = 5, to = 2 }",
            vec!["Take this change out: the game has it already"],
        ),
        (
            "{ path = 'map.terrain.0101', from = 'lake', to = 'woods' }",
            vec![
                "Make the change start from Clear",
                "Put the printed game back to Lake",
                "Take this change out",
            ],
        ),
        (
            "{ path = 'units.b1.move', add = 5 }",
            vec!["Make it replace what is there", "Take this change out"],
        ),
        (
            "{ path = 'map.labels.0101', to = 'Mill' }",
            vec!["Make it add the value", "Take this change out"],
        ),
        (
            "{ path = 'units.b9.move', to = 5 }",
            vec!["Take this change out"],
        ),
        (
            r#"{ path = 'rulebook."6.2".text', replace = { old = 'toward a general or its own edge', new = 'away' } }"#,
            vec![
                "Make it reword “toward a leader or its own edge” instead",
                "Take this change out",
            ],
        ),
    ];
    for (change, titles) in conflicts {
        let file = document(&with_entry(
            FORD,
            "trial",
            "2026-01-01",
            &format!("changes = [{change}]"),
        ));
        let fixes = crate::fixes::with_fixes(&file).remove(0).fixes;
        assert_eq!(
            fixes.iter().map(|fix| &*fix.title).collect::<Vec<_>>(),
            titles,
            "{change}"
        );
        for fix in fixes {
            let mut history = History::new(file.clone());
            edit(&mut history, |edit| edit.carry_out(&fix.changes)).unwrap();
            assert!(
                in_force(history.document(), AsOf::Latest)
                    .skipped
                    .is_empty(),
                "{}",
                fix.title
            );
        }
    }
}

#[test]
fn an_entry_is_told_what_it_cures_causes_and_breaks() {
    let text = with_entry(
        FORD,
        "dam",
        "2026-01-01",
        "changes = [{ path = 'tracks.approach.boxes.defile.delay', to = '1-6' }]",
    );
    let text = with_entry(
        &text,
        "thaw",
        "2026-02-01",
        "changes = [{ path = 'tracks.approach.boxes.defile.delay', to = '1-2' }]",
    );
    let text = with_entry(
        &text,
        "longer",
        "2026-03-01",
        "changes = [{ path = 'scenarios.main.setup.b3', to = '0404' }]",
    );
    let text = with_entry(
        &text,
        "late",
        "2026-04-01",
        "changes = [{ path = 'scenarios.main.setup.b3', from = '0504', to = '0505' }]",
    );
    let text = format!(
        "{text}[examples.start]\nrecord = '''\nas-of 2025-06-15\nexpect units.b3.at 0504'''"
    );
    let all = consequences(&document(&text), &Edition::default(), &|| false).unwrap();
    let codes = |id: &str| {
        [&all[id].cures, &all[id].causes]
            .map(|found| found.iter().map(|it| it.code).collect::<Vec<_>>())
    };
    assert_eq!(codes("dam"), [vec![], vec!["delay-never-clears"]]);
    assert_eq!(codes("thaw"), [vec!["delay-never-clears"], vec![]]);
    assert_eq!(
        codes("longer"),
        [vec![], vec!["broken-example", "addendum-conflict"]]
    );
    assert!(
        all["late"]
            .conflict
            .as_ref()
            .unwrap()
            .headline
            .contains("to be 0504, but finds 0404")
    );
}

#[test]
fn an_entry_with_a_missing_section_or_no_data_is_found() {
    let found = findings(&with_entry(
        FORD,
        "trial",
        "2026-01-01",
        "sections = ['6', '6.0', '6.2', '6.9']",
    ));
    let found: Vec<_> = found
        .iter()
        .map(|finding| (finding.code, &*finding.path))
        .collect();
    assert_eq!(
        found,
        [
            ("broken-section-reference", "addenda.trial.sections.4"),
            ("addendum-not-encoded", "addenda.trial.changes")
        ]
    );
    assert!(
        findings(&with_entry(FORD, "trial", "2026-01-01", "").replace("'change'", "'tip'"))
            .is_empty()
    );
}
