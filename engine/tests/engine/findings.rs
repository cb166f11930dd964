//! Where findings point, and how serious they are.

use crate::changes::with_changes;
use crate::helpers::{AWKWARD, FORD, document, findings, replaced};
use sandtable_check::check;
use sandtable_engine::Severity;
use sandtable_format::layers::Edition;
use sandtable_format::model::Reading;

/// The line of the one finding, from its column on.
fn place_of(code: &str, text: &str) -> String {
    let found = findings(text);
    assert_eq!(
        found.iter().map(|finding| finding.code).collect::<Vec<_>>(),
        [code]
    );
    text.lines()
        .nth(found[0].line - 1)
        .unwrap()
        .chars()
        .skip(found[0].column - 1)
        .collect()
}

#[test]
fn a_finding_points_at_the_printed_value_or_its_nearest_parent() {
    for (old, new, code, place) in [
        (
            "b1 = \"0604\"",
            "b1 = \"0460\"",
            "hex-off-map",
            "b1 = \"0460\"",
        ),
        (
            "\"1003\", \"1004\"",
            "\"1003\", \"1008\"",
            "hex-off-map",
            "\"1008\"] }",
        ),
        (
            "limit = 2,",
            "limit = 2, 'é' = 3,",
            "unknown-key",
            "'é' = 3,",
        ),
        ("turns = 10\n", "", "missing-key", "[scenarios.main]"),
        (
            "lane = { kind = \"travel\" }",
            "lane = {}",
            "missing-key",
            "lane = {}",
        ),
        (
            "foot = 2, horse = 3",
            "foot = 2",
            "missing-move-cost",
            "move = { foot = 2 }",
        ),
        (
            ". . . . . t . . . .",
            ". . . . . q . . . .",
            "unknown-terrain",
            "q . . . .",
        ),
        (
            ". m . . . . . w w .",
            ". m . . . . . w w",
            "ragged-map",
            "w",
        ),
        ("format = 1", "format = \"1\"", "bad-value", "format"),
        ("hexes = \"flat\"", "hexes = \"FLAT\"", "bad-value", "hexes"),
        (
            "date = 2025-03-01",
            "date = \"01/03/2025\"",
            "bad-value",
            "date",
        ),
    ] {
        let text = replaced(FORD, old, new);
        for text in [text.replace('\n', "\r\n"), text] {
            assert!(
                place_of(code, &text).starts_with(place),
                "{new}: {}",
                place_of(code, &text)
            );
        }
    }
}

#[test]
fn a_finding_points_at_the_change_that_set_the_value() {
    for (change, code) in [
        (
            "path = 'scenarios.main.setup.b1', to = '0307'",
            "impassable-setup",
        ),
        (
            "path = 'scenarios.main.setup.b1.step', to = 3",
            "no-such-step",
        ),
        (
            "path = 'units.b1.combat.2', to = 9",
            "stronger-when-reduced",
        ),
        (
            "path = 'tables.melee.rows.4.\"2:1\"', to = 'XE'",
            "unknown-result",
        ),
        (
            "path = 'map.hexsides.stream', insert = '0101/0505'",
            "not-adjacent",
        ),
        (
            "path = 'tracks.approach.boxes.lane', to = {}",
            "missing-key",
        ),
        (
            "path = 'rulebook.\"6.2\".text', replace = { old = '5.1', new = '9.9' }",
            "broken-section-reference",
        ),
    ] {
        let change = format!("{{ {change} }}");
        assert_eq!(place_of(code, &with_changes(FORD, &change)), change);
    }
}

#[test]
fn a_printed_member_is_found_after_a_change_has_moved_it_up() {
    let game = replaced(FORD, "0405/0505", "0101/0505");
    let text = with_changes(
        &game,
        "{ path = 'map.hexsides.stream', delete = '0403/0503' }",
    );
    assert_eq!(place_of("not-adjacent", &text), "\"0101/0505\"]");
}

#[test]
fn doubtful_design_is_a_warning_and_errors_come_first() {
    let text = replaced(&replaced(FORD, "b1 = \"0604\"\n", ""), "\"1-3\"", "\"1-6\"");
    let found = findings(&text);
    let codes: Vec<_> = found
        .iter()
        .map(|finding| (finding.code, finding.severity))
        .collect();
    assert_eq!(
        codes,
        [
            ("delay-never-clears", Severity::Error),
            ("never-placed", Severity::Warning)
        ]
    );
    assert_eq!(
        found[0].message,
        "The Defile delays on 1-6, so on a d6 nothing ever leaves it. Narrow the span."
    );
}

#[test]
fn spelling_makes_no_errors() {
    let paths: Vec<_> = findings(AWKWARD)
        .into_iter()
        .filter(|it| it.severity == Severity::Error)
        .map(|finding| finding.path)
        .collect();
    assert_eq!(paths, ["publisher", "terrain.lake.depth"]);
}

#[test]
fn past_a_thousand_of_one_code_the_rest_are_counted() {
    let keys: String = (0..1005)
        .map(|number| format!("extra{number} = 1\n"))
        .collect();
    let found = findings(&(keys + FORD));
    assert_eq!(found.len(), 1000);
    assert!(found[999].message.ends_with("There are 5 more like this."));
}

#[test]
fn half_a_position_is_no_position() {
    let text = replaced(FORD, "lane = {", "lane = { at = [1, 'two'],");
    assert_eq!(place_of("bad-value", &text), "'two'], kind = \"travel\" }");
    assert_eq!(
        Reading::of(document(&text))
            .game
            .find_box("lane")
            .unwrap()
            .2
            .at,
        None
    );
}

#[test]
fn a_broken_example_is_found_in_the_scenario_that_it_plays() {
    let game = format!("{FORD}[scenarios.short]\nturns = 2\nsetup.b1 = '0101'\n");
    for (first_line, scenario) in [
        ("scenario short", "short"),
        ("", "main"),
        ("scenario gone", "main"),
    ] {
        let text = format!("{game}[examples.odd]\nrecord = '''\n{first_line}\nexpect turn 9'''");
        let found = check(&document(&text), &Edition::default());
        let broken = found
            .iter()
            .find(|finding| finding.code == "broken-example")
            .unwrap();
        assert_eq!(
            broken
                .scenarios
                .iter()
                .map(|id| id.as_str())
                .collect::<Vec<_>>(),
            [scenario]
        );
    }
}
