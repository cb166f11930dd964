//! A review that runs only the checks that an edit can touch finds what a full one finds.

use crate::cases::all_in;
use crate::helpers::{DRILL, Dice, FORD, all_paths, document, edit, for_all, path, replaced};
use crate::random_edits::random_edit;
use sandtable_check::{Finding, Memory, review};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, History, Outcome};
use sandtable_format::hex::{Hex, Hexside};
use sandtable_format::layers::{AsOf, Edition, InForce, Resolver};
use sandtable_format::model::{Kind, Reading};

fn findings(file: &Value, memory: &Memory) -> Vec<Finding> {
    let edition = Edition::default();
    let review = review(file, &edition, &Default::default(), None, memory, &|| false);
    review.unwrap().findings
}

/// Returns the codes that are found.
fn assert_as_afresh(file: &Value, memory: &Memory) -> Vec<&'static str> {
    let remembered = findings(file, memory);
    assert_eq!(remembered, findings(file, &Memory::default()));
    remembered.iter().map(|finding| finding.code).collect()
}

/// The Ford with a gap in its stream, short lines of supply, a variant and an addendum.
fn flawed_ford() -> String {
    let text = replaced(FORD, "\"0403/0504\", ", "");
    text + "
[rules.supply]
sources = { blue = 'west-edge' }
length = 5
times = { attack = 0.5 }

[variants.mud]
changes = [{ path = 'terrain.woods.move.foot', was = 2, to = 3 }]

[addenda.wood]
date = 2031-01-01
kind = 'correction'
text = 'A wood.'
changes = [{ path = 'map.terrain.0202', was = 'clear', to = 'woods' }]
"
}

/// Mostly one of those that some check is spared.
fn everyday_edit(edit: &mut Edit, seen: &Reading, dice: &mut Dice) -> Outcome {
    let hex = Hex::new(dice.below(10) as i32, dice.below(7) as i32);
    let next = seen.ground.layout.neighbour(hex, dice.below(6));
    let terrain = dice.pick(&["clear", "woods", "town", "marsh", "lake"]);
    let column = Vec::from_iter((0..7).map(|row| Hex::new(hex.column, row)));
    match dice.below(16) {
        0 | 10 | 11 => edit.paint(&[hex], &terrain.into()),
        1 | 12 => edit.paint(&column, &terrain.into()),
        2 => edit.paint(&seen.ground.patch(hex), &terrain.into()),
        3 => edit.draw_hexside(&"stream".into(), hex, next),
        4 => edit.erase_road(Hexside::between(hex, next)),
        5 => edit.name_place(hex, "Mill"),
        13 => edit.draw_road(&"road".into(), hex, next),
        6 | 14 | 15 => {
            let unit = dice.pick(&seen.game.ids(Kind::Unit));
            let place = dice.pick(&["0307", "0101", "0604", "0102", "1111", "camp", "cmp"]);
            edit.set(&path(&format!("scenarios.main.setup.{unit}")), place)
        }
        7 | 8 => {
            let mut figures = all_paths(&seen.document);
            figures.retain(|it| seen.document.get(it).and_then(Value::as_number).is_some());
            edit.set(&dice.pick(&figures), dice.pick(&[-1, 0, 1, 2, 9]))
        }
        _ => random_edit(edit, seen, dice),
    }
}

#[test]
fn after_any_run_of_edits_and_undoing() {
    let ban = "[rules.bans.woods]\nforbids = 'step'\nwhen = { to.terrain = 'woods' }";
    let starts = [flawed_ford(), flawed_ford() + ban].map(|text| document(&text));
    for_all(60, Dice::any(), |mut dice| {
        let start = dice.pick(&starts);
        let mut history = History::new(start.clone());
        let memory = Memory::default();
        findings(&start, &memory);
        for _ in 0..8 {
            let seen = Reading::of(history.document().clone());
            if dice.one_in(4) {
                history.undo();
            } else if !seen.game.units.is_empty() {
                _ = edit(&mut history, |edit| everyday_edit(edit, &seen, &mut dice));
            }
            assert_as_afresh(history.document(), &memory);
        }
    });
}

#[test]
fn as_the_mistake_of_each_case_is_made_and_mended() {
    let sound = document(DRILL);
    let afresh = findings(&sound, &Memory::default());
    for (name, case) in all_in("tests/cases") {
        if case.base.is_some() || case.only.is_none() {
            continue;
        }
        let memory = Memory::default();
        findings(&sound, &memory);
        assert_as_afresh(&document(&case.text()), &memory);
        assert_eq!(findings(&sound, &memory), afresh, "{name}");
    }
}

#[test]
fn paint_can_end_a_river_and_leave_a_terrain_unused() {
    let mut history = History::new(document(&replaced(
        &flawed_ford(),
        "town = {",
        "hamlet = {",
    )));
    let memory = Memory::default();
    let mut paint = |hex, terrain: &str| {
        edit(&mut history, |edit| edit.paint(&[hex], &terrain.into())).unwrap();
        assert_as_afresh(history.document(), &memory)
    };
    let codes = paint(Hex::new(0, 0), "woods");
    assert!(codes.contains(&"river-in-pieces") && !codes.contains(&"never-used"));
    assert!(!paint(Hex::new(4, 3), "marsh").contains(&"river-in-pieces"));
    assert!(paint(Hex::new(5, 3), "clear").contains(&"never-used"));
}

#[test]
fn editions_that_are_resolved_in_turn_are_those_resolved_afresh() {
    let file = document(include_str!("../../../sample_scenarios/marathon.toml"));
    let latest = InForce::resolve(&file, &Edition::default(), None);
    let game = latest.game();
    let mut dates = vec![AsOf::Printed, AsOf::Latest];
    dates.extend(game.addenda_dates().into_iter().map(AsOf::Day));
    for_all(5, Dice::any(), |mut dice| {
        let mut resolver = Resolver::after(&latest);
        for _ in 0..8 {
            let edition = Edition {
                as_of: dice.pick(&dates),
                scenario: Some(dice.pick(&game.ids(Kind::Scenario)).into()),
                variants: game.variants.keys().take(dice.below(2)).cloned().collect(),
            };
            let in_turn = resolver.resolve(&edition);
            let afresh = InForce::resolve(&file, &edition, None);
            assert_eq!(in_turn.reading.document, afresh.reading.document);
            assert_eq!(in_turn.applied.len(), afresh.applied.len());
        }
    });
}

#[test]
fn scenarios_that_share_a_reading_are_each_whole() {
    let derived = "\n[scenarios.long]\nbased_on = 'main'\nturns = 12\n\
        [scenarios.longer]\nbased_on = 'long'\nturns = 14\n\
        [scenarios.wet]\nbased_on = 'main'\nchanges = [{ path = 'terrain.clear.move', to = 2 }]\n";
    let file = document(&format!("{FORD}{derived}"));
    let mut resolver = Resolver::after(&InForce::resolve(&file, &Edition::default(), None));
    for id in ["long", "longer", "wet", "main", "longer"] {
        let edition = Edition {
            scenario: Some(id.into()),
            ..Edition::default()
        };
        let in_turn = resolver.resolve(&edition);
        let afresh = InForce::resolve(&file, &edition, None);
        assert_eq!(in_turn.reading.document, afresh.reading.document);
        assert_eq!(in_turn.scenario_id, edition.scenario);
    }
}
