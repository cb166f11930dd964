//! Random runs of edits: they undo and redo, and every state saves and reopens.

use crate::helpers::{AWKWARD, Dice, FORD, all_paths, edit, for_all, path, value};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, History, Outcome, new_game};
use sandtable_format::file::{Source, first_difference};
use sandtable_format::hex::{Hex, Hexside, Orientation};
use sandtable_format::model::{BoxKind, ForceId, Kind, Reading, paths};

const NAMES: [&str; 6] = [
    "Old Guard",
    "Zoë's \"Own\"",
    "1st",
    "off",
    "a\\b\nc # d",
    "",
];
const NAMED: [Kind; 12] = {
    use Kind::*;
    [
        Unit,
        Formation,
        Box,
        Track,
        Zone,
        Side,
        Terrain,
        Road,
        UnitType,
        Scenario,
        Reinforcement,
        Addendum,
    ]
};

/// The id of something of a kind or, where the game has none, of nothing.
fn any<Id: for<'s> From<&'s str>>(seen: &Reading, kind: Kind, dice: &mut Dice) -> Id {
    let ids = seen.game.ids(kind);
    if ids.is_empty() {
        "none".into()
    } else {
        dice.pick(&ids).into()
    }
}

pub fn random_edit(edit: &mut Edit, seen: &Reading, dice: &mut Dice) -> Outcome {
    macro_rules! any {
        ($kind:ident) => {
            &any(seen, Kind::$kind, dice)
        };
    }
    let layout = seen.ground.layout;
    let hex = Hex::new(dice.below(5) as i32, dice.below(4) as i32);
    let next = layout.neighbour(hex, dice.below(6));
    let patch = layout.disc(hex, 1);
    let name = dice.pick(&NAMES);
    let kind = dice.pick(&NAMED);
    let box_kind = dice.pick(&BoxKind::ALL);
    let forces: Vec<ForceId> = (0..=dice.below(2))
        .map(|_| any(seen, Kind::Force, dice))
        .collect();
    let track_box = paths::track_box(any!(Track), any!(Box));
    let everything = all_paths(&seen.document);
    let anything = dice.pick(&everything);
    match dice.below(38) {
        0 => edit.paint(&patch, any!(Terrain)),
        1 => edit.set_level(&patch, dice.below(3) as i32 - 1),
        2 => edit
            .set(&path("map.rows"), 4 + dice.below(4) as u32)
            .and_then(|()| edit.fit_grids()),
        3 => edit.draw_hexside(any!(Hexside), hex, next),
        4 => layout
            .neighbours(hex)
            .into_iter()
            .try_for_each(|next| edit.erase_hexside(Hexside::between(hex, next))),
        5 => edit.draw_road(any!(Road), hex, next),
        6 => layout
            .neighbours(hex)
            .into_iter()
            .try_for_each(|next| edit.erase_road(Hexside::between(hex, next))),
        7 => edit.name_place(hex, name),
        8 => edit.add_zone().map(drop),
        9 => edit.set_hexes(
            &paths::zone(any!(Zone)).key("hexes"),
            &patch,
            !dice.one_in(3),
        ),
        10 => edit.add_track(Some(any!(Side))).map(drop),
        11 => edit
            .add_box(any!(Track), box_kind, layout.centre(hex))
            .map(drop),
        12 => edit.set_box_kind(&track_box, box_kind),
        13 => edit.move_box(&track_box, layout.centre(next)),
        14 => edit.set_link(any!(Box), any!(Box), dice.one_in(2)),
        15 => edit.delete_track(any!(Track)),
        16 => edit.add_unit(any!(Formation), any!(UnitType)).map(drop),
        17 => edit.copy_unit(any!(Unit)).map(drop),
        18 => edit
            .add_formation(
                Some(any!(Formation)).filter(|_| hex.row > 1),
                Some(any!(Side)),
            )
            .map(drop),
        19 => edit.set_parent(
            any!(Formation),
            Some(any!(Formation)).filter(|_| hex.row > 0),
        ),
        20 => edit.delete_formation(any!(Formation)),
        21 => edit.add_scenario().map(drop),
        22 => edit.copy_scenario(any!(Scenario)).map(drop),
        23 => edit.set_up(
            any!(Scenario),
            &forces,
            &seen.ground.label(hex).as_str().into(),
        ),
        24 => edit.withdraw(any!(Scenario), &forces),
        25 => edit.schedule(any!(Scenario), &forces, 2).map(drop),
        26 => edit.add_to_reinforcement(any!(Scenario), any!(Reinforcement), &forces),
        27 => edit
            .add_victory_condition(any!(Scenario), "hexes")
            .map(drop),
        28 | 29 => edit.delete(kind, &[&any::<String>(seen, kind, dice)]),
        30 | 31 => edit.unset(&anything),
        32 => edit.set(
            &anything,
            dice.pick(value("[3, 'text', [], {}, [{ a = 1 }], { a = { b = 1 } }]").members()),
        ),
        33 => edit.set_member(
            &anything.parent(),
            seen.document
                .get(&path("title"))
                .cloned()
                .unwrap_or(1.into()),
            true,
        ),
        _ => {
            let id: String = any(seen, kind, dice);
            let Some(thing) = everything.iter().find(|path| path.last() == id) else {
                return Ok(());
            };
            edit.set(&thing.key("name"), name)
                .map(|()| drop(edit.match_id_to_name(kind, thing)))
        }
    }
}

fn assert_same(a: &Value, b: &Value) {
    assert_eq!(first_difference(a, b, &Path::default()), None);
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with('#'))
        .collect();
    comments.sort();
    comments
}

fn edits_undo_redo_and_save(text: &str, cases: u32) {
    for_all(cases, Dice::any(), |mut dice| {
        let original = Source::parse(text).unwrap();
        let mut source = Source::parse(text).unwrap();
        let mut history = History::new(original.document().clone());
        let mut states = vec![original.document().clone()];
        for _ in 0..12 {
            let seen = Reading::of(history.document().clone());
            let outcome = edit(&mut history, |edit| random_edit(edit, &seen, &mut dice));
            if outcome.is_err() || *history.document() == seen.document {
                assert_same(history.document(), &seen.document);
                continue;
            }
            states.push(history.document().clone());
            if dice.one_in(2) {
                let saved = source.render(history.document()).unwrap();
                source = Source::parse(&saved).unwrap();
                assert_same(source.document(), history.document());
                assert_eq!(
                    comments(source.text()),
                    comments(original.text()),
                    "{saved}"
                );
                assert_eq!(saved.starts_with('\u{feff}'), text.starts_with('\u{feff}'));
                let line_ends = if text.contains('\r') {
                    saved.matches('\n').count()
                } else {
                    0
                };
                assert_eq!(saved.matches("\r\n").count(), line_ends);
            }
        }
        for state in states.iter().rev().skip(1) {
            history.undo().unwrap();
            assert_same(history.document(), state);
        }
        assert_eq!(history.undo(), None);
        assert_eq!(original.render(history.document()).unwrap(), text);
        // Undoing past a save, and saving again, is an edit like any other to the file.
        assert_same(
            Source::parse(&source.render(history.document()).unwrap())
                .unwrap()
                .document(),
            &states[0],
        );
        for state in &states[1..] {
            history.redo().unwrap();
            assert_same(history.document(), state);
        }
        assert_eq!(history.redo(), None);
    });
}

#[test]
fn in_the_ford() {
    edits_undo_redo_and_save(FORD, 20);
}

#[test]
fn in_a_new_game() {
    edits_undo_redo_and_save(
        new_game("New", 6, 5, Orientation::Pointy).unwrap().text(),
        25,
    );
}

#[test]
fn in_an_awkward_game() {
    edits_undo_redo_and_save(AWKWARD, 40);
}

#[test]
fn with_a_byte_order_mark_crlf_and_no_final_line_end() {
    edits_undo_redo_and_save(
        &format!("\u{feff}{}", AWKWARD.trim_end().replace('\n', "\r\n")),
        25,
    );
}
