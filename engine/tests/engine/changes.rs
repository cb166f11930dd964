//! Every verb and reach of a change, tried as the last addendum of the Ford.

use crate::helpers::{FORD, document, findings, lookup, path, replaced, value};
use sandtable_engine::{GameFile, Options};
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};

pub fn with_changes(game: &str, changes: &str) -> String {
    format!(
        "{game}\n[addenda.trial]\ndate = 2026-01-01\nkind = 'change'\ntext = 'Trial.'\nchanges = [\n{changes}\n]\n"
    )
}

fn in_force(text: &str) -> InForce {
    InForce::resolve(&document(text), &Edition::default(), None)
}

/// The rows of a table in text, with cells split by ` | `.
fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    table.trim().lines().map(|line| {
        line.trim()
            .split(" | ")
            .collect::<Vec<_>>()
            .try_into()
            .unwrap()
    })
}

#[test]
fn each_verb_does_what_it_says() {
    let table = r#"
        path = "rules.stacking.limit", from = 2.0, to = 3 | rules.stacking.limit | 3
        path = "rules.track.group_counts_as_one", from = false, to = true | rules.track | { group_counts_as_one = true }
        path = "tracks.approach.boxes.lane.capacity", from = 30, to = 5 | tracks.approach.boxes.lane.capacity | 5
        path = "units.b1.move.2", from = 4, to = 3 | units.b1.move | [4, 3]
        path = "units.b1.combat.3", add = 1 | units.b1.combat | [4, 2, 1]
        path = "scenarios.main.setup.b1.step", from = 1, to = 2 | scenarios.main.setup.b1 | { at = "0604", step = 2 }
        path = "tables.missiles.rows.1.3", from = "-", to = "M" | tables.missiles.rows.1 | ["-", "M"]
        path = "tracks.approach.boxes.inn", add = { kind = "town" } | tracks.approach.boxes.inn.kind | "town"
        path = 'rulebook."7.1"', add = { title = "Night" } | rulebook."7.1".title | "Night"
        path = "terrain.woods.move.horse", from = 3, remove = true | terrain.woods.move | { foot = 2 }
        path = "rules.markers", insert = "Dug in" | rules.markers | ["Disrupted", "Routed", "Dug in"]
        path = "sides.blue.home", insert = "0505" | sides.blue.home | ["west-edge", "0505"]
        path = "map.hexsides.wall", insert = "0101/0102" | map.hexsides.wall | ["0101/0102"]
        path = "tracks.approach.links", delete = "camp  lane defile gate" | tracks.approach.links | []
        path = "title", replace = { old = "Ford", new = "Bridge" } | title | "The Bridge"
    "#;
    for [change, key, wanted] in rows(table) {
        let game = in_force(&with_changes(FORD, &format!("{{ {change} }}")));
        assert_eq!(
            game.reading.document.get(&path(key)),
            Some(&value(wanted)),
            "{change}: {:?}",
            game.skipped
        );
    }
}

#[test]
fn a_change_reaches_one_hex_of_a_grid() {
    let changes = r#"
        { path = "map.terrain.0101", to = "woods+town" },
        { path = "map.terrain.0201", from = "clear", to = "woods+town" },
        { path = "map.terrain.0201", from = "town+woods", remove = true },
        { path = "map.terrain.0301", remove = true },
        { path = "map.terrain.0301", add = "lake" },
        { path = "map.elevation.0201", from = 0, to = -2 },
    "#;
    let shown = GameFile::parse(&with_changes(FORD, changes))
        .unwrap()
        .show(&Options::default())
        .unwrap();
    let first_row = |key| {
        lookup(&shown, key)
            .unwrap()
            .as_str()
            .unwrap()
            .lines()
            .next()
            .unwrap()
    };
    assert_eq!(first_row("map.terrain"), "w+t - ~ w . . . . . .");
    assert_eq!(first_row("map.elevation"), "0 -2 0 0 0 0 0 0 0 0");
}

#[test]
fn a_conflict_skips_the_whole_entry_and_says_why() {
    let table = r#"
        path = "rules.rout.retreat", from = 1, to = 3 | “Rout distance” to be 1, but finds 2
        path = "units.b9.move", to = 3 | “Movement of B9”, but the game has no
        path = "scenarios.main.setup.r1", to = "0101" | has no
        path = "units.b3.combat.2", to = 1 | has no
        path = "tables.melee.rows.4.2", to = "R" | has no
        path = "units.b1", add = {} | there already
        path = "tracks.other.boxes.inn", add = {} | has no
        path = "units.b1.fire", remove = true | has no
        path = "rules.markers", insert = "Routed" | finds it there already
        path = "map.hexsides.stream", insert = "0503/0403" | finds it there already
        path = "rules.markers", delete = "Fired" | does not find it there
        path = "title", insert = "More" | not a list
        path = "title", replace = { old = "Bridge", new = "" } | but does not find it
        path = "units.marshal.name", replace = { old = "a", new = "" } | finds it 2 times
        path = "title", to = "A", remove = true | do one thing
        path = "title" | do one thing
        path = "map.terrain.0702", from = "clear", to = "lake" | to be Clear, but finds Woods
        path = "map.terrain.0101", to = "w" | the id of one
        path = "map.terrain.1101", to = "lake" | has no
        path = "map.terrain.0101", add = "lake" | there already
        path = "map.elevation.0101", to = "high" | a whole number
        path = "format", to = 1 | nothing may change
        path = "addenda.longer-rout", remove = true | nothing may change
        path = "map.columns", to = 11 | nothing may change
        path = "map.hexes", to = "pointy" | nothing may change
        path = "map.numbering.digits", to = 3 | nothing may change
        path = "notes.title", add = "A" | nothing may change
    "#;
    for [change, words] in rows(table) {
        let text = with_changes(
            FORD,
            &format!("{{ path = 'units.b1.move', to = 9 }},\n{{ {change} }}"),
        );
        let found = findings(&text);
        assert_eq!(
            found.iter().map(|finding| finding.code).collect::<Vec<_>>(),
            ["addendum-conflict"],
            "{change}"
        );
        assert!(
            found[0].message.contains(words),
            "{change}: {}",
            found[0].message
        );
        assert_eq!(found[0].line, text.lines().count() - 1, "{change}");
        assert_eq!(
            in_force(&text).reading.document.get(&path("units.b1.move")),
            Some(&Value::Integer(4))
        );
    }
}

#[test]
fn a_one_way_hexside_matches_only_in_its_own_order() {
    let game = replaced(
        FORD,
        "stream = { move = 1,",
        "stream = { one_way = true, move = 1,",
    );
    let conflicts = |pair| {
        in_force(&with_changes(
            &game,
            &format!("{{ path = 'map.hexsides.stream', delete = '{pair}' }}"),
        ))
        .skipped
        .len()
    };
    assert_eq!(["0403/0503", "0503/0403"].map(conflicts), [0, 1]);
}

#[test]
fn a_new_grid_cannot_resize_a_map_that_states_no_size() {
    let game = replaced(FORD, "columns = 10\nrows = 7\n", "");
    let game = in_force(&with_changes(&game, "{ path = 'map.terrain', to = '. .' }"));
    assert_eq!((game.skipped.len(), game.reading.ground.columns), (1, 10));
}

#[test]
fn variants_apply_in_file_order_and_like_dates_too() {
    let text = FORD.to_owned()
        + "[variants.flood]\nchanges = [{ path = 'hexsides.stream.move', from = 0, to = 3 }]\n\
           [addenda.a]\ndate = 2025-06-15\nchanges = [{ path = 'rules.rout.retreat', from = 2, to = 4 }]";
    let edition = Edition {
        variants: vec!["flood".into(), "dry-summer".into()],
        ..Edition::default()
    };
    let game = InForce::resolve(&document(&text), &edition, None)
        .reading
        .document
        .clone();
    assert_eq!(
        game.get(&path("hexsides.stream.move")),
        Some(&Value::Integer(3))
    );
    assert_eq!(
        game.get(&path("rules.rout.retreat")),
        Some(&Value::Integer(4))
    );
}

#[test]
fn a_condition_changes_only_charts_and_rules() {
    let conflicts = |key| {
        let text = format!(
            "{FORD}[scenarios.main.conditions.night]\nturns = 2\nchanges = [{{ path = '{key}', remove = true }}]"
        );
        findings(&text)
            .iter()
            .filter(|finding| finding.code == "addendum-conflict")
            .count()
    };
    let allowed = [
        "terrain.woods.shift",
        "hexsides.stream.move",
        "roads.road.move",
        "tables.melee.die",
        "rules.zoc",
    ];
    assert_eq!(allowed.map(conflicts), [0; 5]);
    assert_eq!(
        [
            "rules",
            "rules.sequence",
            "rules.phases.red-move",
            "map.terrain.0101"
        ]
        .map(conflicts),
        [1; 4]
    );
}
