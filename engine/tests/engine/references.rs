//! Renaming and deleting carry every mention along.

use crate::helpers::{FORD, document, findings, path, saved_after, value};
use sandtable_format::model::Kind;

/// Mentions the 1st Foot, the defile, Red, woods and the levy in every way that there is.
const MENTIONS: &str = r#"
[rulebook."7.1"]
text = "It moves {units.b1.move} and is held on {tracks.approach.boxes.defile.delay}. Woods: {terrain.woods.shift}."
governs = ["units.b1", "sides.red.home"]

[addenda.more]
date = 2025-07-01
kind = "change"
text = "More."
changes = [
  { path = "scenarios.main.setup.b1", remove = true },
  { path = "scenarios.main.reinforcements.levy.units", insert = "b1" },
  { path = "scenarios.main.reinforcements.vanguard.enter", from = "camp", to = "defile" },
  { path = "tracks.approach.links", insert = "camp defile" },
  { path = "map.terrain.0101", to = "town+woods" },
  { path = "formations.guard", add = { side = "red" } },
  { path = 'rulebook."7.1".text', replace = { old = "moves {units.b1.move}", new = "has {units.b1.morale}" } },
]

[examples.march]
record = """
call levy
draw b1
move b2,b1 defile gate # a comment
refuse spend b2 extra-box by b1
expect units.b1.at defile
expect score.red 0
expect winner red
umpire move b1 defile
umpire mark b1 routed
expect replacements.red 0
expect active red-foot
"""

[[dismissed]]
code = "duplicate-name"
path = "units.b1.name"

[[dismissed]]
code = "never-placed"
path = "units.b2"

[notes]
"units.b1" = "Too strong?"
"units.b2" = "Fine."
"tracks.approach.boxes.defile.delay" = "Too slow?"
"#;

#[test]
fn a_new_id_reaches_every_mention() {
    let game = FORD.to_owned() + MENTIONS;
    // The example is there to mention things, and could not be played. The new link passes Lane.
    assert_eq!(
        findings(&game)
            .iter()
            .map(|finding| finding.code)
            .collect::<Vec<_>>(),
        ["broken-example", "box-on-link"]
    );
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '-';
    for (kind, thing) in [
        (Kind::Unit, "units.b1"),
        (Kind::Formation, "formations.red-foot"),
        (Kind::UnitType, "unit_types.cavalry"),
        (Kind::Box, "tracks.approach.boxes.defile"),
        (Kind::Track, "tracks.approach"),
        (Kind::Zone, "map.zones.landing"),
        (Kind::Side, "sides.red"),
        (Kind::Hexside, "hexsides.stream"),
        (Kind::Phase, "rules.phases.red-move"),
        (Kind::Scenario, "scenarios.main"),
        (Kind::Reinforcement, "scenarios.main.reinforcements.levy"),
        (Kind::Terrain, "terrain.woods"),
    ] {
        let thing = path(thing);
        let named = saved_after(&game, |edit| edit.set(&thing.key("name"), "Zoë's Own"));
        let renamed = saved_after(&named, |edit| Ok(edit.match_id_to_name(kind, &thing)));
        let respell = |piece: &str| match piece.strip_prefix(thing.last()) {
            Some(rest) if !rest.starts_with(is_in_word) => format!("zoes-own{rest}"),
            _ => piece.into(),
        };
        // An addendum's own text is prose, in which nothing is renamed.
        let wanted: String = named
            .split_inclusive(|letter| !is_in_word(letter))
            .map(respell)
            .collect();
        let wanted = wanted.replace("0702 is zoes-own", "0702 is woods");
        assert!(
            renamed == wanted,
            "{}",
            similar::TextDiff::from_lines(&wanted, &renamed).unified_diff()
        );
    }
}

#[test]
fn a_new_id_leaves_its_namesake_in_another_scenario_alone() {
    let other = "
        [scenarios.other]
        changes = [{ path = \"scenarios.other.reinforcements.levy.turn\", to = 2 }]
        reinforcements.levy = { name = 'Militia', turn = 1 }
        [examples.other]
        record = \"\"\"\nscenario other\ncall levy\"\"\"";
    let thing = path("scenarios.other.reinforcements.levy");
    let saved = saved_after(&[FORD, other, MENTIONS].concat(), |edit| {
        Ok(edit.match_id_to_name(Kind::Reinforcement, &thing))
    });
    assert_eq!(
        saved,
        [FORD, &other.replace("levy", "militia"), MENTIONS].concat()
    );
}

#[test]
fn a_new_id_avoids_those_that_are_taken_or_reserved() {
    for (name, id) in [
        ("Red Foot", "red-foot-2"),
        ("Off", "unit-off"),
        ("0604", "unit-0604"),
        ("B1", "b1"),
    ] {
        let saved = saved_after(FORD, |edit| {
            edit.set(&path("units.b1.name"), name)?;
            Ok(edit.match_id_to_name(Kind::Unit, &path("units.b1")))
        });
        assert_eq!(
            document(&saved).get(&path("scenarios.main.setup").key(id)),
            Some(&"0604".into()),
            "{name}"
        );
    }
}

#[test]
fn deleting_leaves_no_dangling_mention() {
    for (kind, id, key, left) in [
        (
            Kind::Unit,
            "marshal",
            "scenarios.main.reinforcements.column.units",
            Some("['red-foot']"),
        ),
        (Kind::Unit, "b2", "scenarios.main.setup.b2", None),
        (
            Kind::Box,
            "lane",
            "tracks.approach.links",
            Some("['defile gate']"),
        ),
        (Kind::Zone, "west-edge", "sides.blue.home", None),
        (Kind::Road, "road", "map.roads", Some("{}")),
        (
            Kind::Result,
            "R",
            "tables.melee.rows.6",
            Some("['DB', '-', '-', 'DE']"),
        ),
    ] {
        let saved = saved_after(FORD, |edit| edit.delete(kind, &[id]));
        assert_eq!(
            document(&saved).get(&path(key)),
            left.map(value).as_ref(),
            "{id}"
        );
        assert!(
            findings(&saved)
                .iter()
                .all(|finding| !finding.code.starts_with("unknown")),
            "{id}"
        );
    }
}

#[test]
fn a_reinforcement_goes_with_its_last_unit() {
    let game = document(&saved_after(FORD, |edit| {
        edit.delete(Kind::Unit, &["b4", "b5"])
    }));
    assert_eq!(game.get(&path("scenarios.main.reinforcements.levy")), None);
}

#[test]
fn deleting_takes_notes_along_and_reports_what_must_be_reworded() {
    let saved = saved_after(&(FORD.to_owned() + MENTIONS), |edit| {
        edit.delete(Kind::Unit, &["b1"])
    });
    let game = document(&saved);
    let notes: Vec<_> = game
        .child("notes")
        .unwrap()
        .as_table()
        .unwrap()
        .keys()
        .map(|key| &**key)
        .collect();
    assert_eq!(notes, ["units.b2", "tracks.approach.boxes.defile.delay"]);
    assert_eq!(
        game.child("dismissed"),
        Some(&value("[{ code = 'never-placed', path = 'units.b2' }]"))
    );
    let paths: Vec<_> = findings(&saved)
        .into_iter()
        .map(|finding| finding.path)
        .collect();
    assert_eq!(paths, ["rulebook.\"7.1\".text", "addenda.more.changes.1"]);
}
