//! New games, in each system and with the rules of another game.

use crate::helpers::{FORD, findings, lookup, replaced};
use sandtable_analysis::batch::Batch;
use sandtable_analysis::bots::Bot;
use sandtable_analysis::totals::Totals;
use sandtable_engine::{GameFile, Options, Severity};
use sandtable_format::edit::{BlankMap, SYSTEMS, new_game_with, rules_of};
use sandtable_format::file::Source;
use sandtable_format::hex::Orientation;
use serde_json::{Value as Json, json};

const MAP: BlankMap = BlankMap {
    columns: 9,
    rows: 6,
    orientation: Orientation::Pointy,
};

fn shown(text: &str) -> Json {
    GameFile::parse(text)
        .unwrap()
        .show(&Options::default())
        .unwrap()
}

fn with_the_rules_of(other: &str) -> String {
    let rules = rules_of(&Source::parse(other).unwrap()).unwrap();
    new_game_with(&rules, "Mine", MAP).unwrap().text().into()
}

fn grave_findings(text: &str) -> Vec<String> {
    let grave = findings(text)
        .into_iter()
        .filter(|it| it.severity != Severity::Hint);
    grave.map(|finding| finding.message).collect()
}

#[test]
fn every_system_is_sound_and_is_fought_out_as_soon_as_two_units_stand_on_the_map() {
    for system in SYSTEMS {
        assert_eq!(grave_findings(system), [""; 0]);
        let blank = new_game_with(&Source::parse(system).unwrap(), "Duel", MAP).unwrap();
        let game = shown(blank.text());
        assert_eq!(game["title"], "Duel");
        assert!(game.get("units").is_none() && game.get("subtitle").is_none());
        assert!(game["rulebook"].as_object().unwrap().len() >= 5);

        let unit_type = game["unit_types"]
            .as_object()
            .unwrap()
            .keys()
            .next()
            .unwrap();
        let unit = |army, strength| {
            format!(
                "{{ formation = '{army}', type = '{unit_type}', combat = {strength}, move = 4, morale = 4 }}"
            )
        };
        let text = format!(
            "{}\n[units]\nwest = {}\neast = {}\n[scenarios.main.setup]\nwest = '0303'\neast = '0603'\n",
            blank.text(),
            unit("blue-army", 8),
            unit("saffron-army", 2),
        );
        assert_eq!(grave_findings(&text), [""; 0], "{system}");
        let (start, _) = GameFile::parse(&text)
            .unwrap()
            .start(&Options::default())
            .unwrap();
        let totals = Totals::of_game(&Batch::new(start, vec![Bot::Standard; 2], 1), 0);
        assert_eq!(totals.count(None), 0, "it was given up: {system}");
        assert!(!totals.combat.is_empty(), "nobody fought: {system}");
    }
}

#[test]
fn the_rules_of_every_sample_make_a_game_with_no_error_and_nothing_of_its_battle() {
    for file in std::fs::read_dir("../sample_scenarios").unwrap() {
        let sample = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let text = with_the_rules_of(&sample);
        let errors = findings(&text)
            .into_iter()
            .filter(|it| it.severity == Severity::Error);
        assert_eq!(errors.map(|it| it.message).collect::<Vec<_>>(), [""; 0]);
        let old = shown(&sample);
        let new = shown(&text);
        for key in [
            "terrain",
            "unit_types",
            "tables",
            "results",
            "rules.sequence",
            "rules.combat",
        ] {
            assert_eq!(lookup(&new, key), lookup(&old, key), "{key}");
        }
        for key in [
            "units",
            "tracks",
            "addenda",
            "examples",
            "map.labels",
            "map.roads",
        ] {
            assert_eq!(lookup(&new, key), None, "{key}");
        }
        assert_eq!(new["map"]["columns"], 9);
        assert!(!text.contains("\n#") && !text.contains("{scenarios."));
    }
}

#[test]
fn the_rules_are_taken_after_their_addenda_with_quoted_values_written_out_and_no_pictures() {
    let other = replaced(
        FORD,
        "symbol = \"w\"",
        "symbol = \"w\", picture = \"oak.png\"",
    ) + "\n[rulebook.\"9.9\"]\ntext = \"Play {scenarios.main.turns} turns, and run {rules.rout.retreat}.\"\n\
           governs = [\"scenarios.main.victory\", \"rules.rout\"]\n";
    let text = with_the_rules_of(&other);
    let game = shown(&text);
    assert_eq!(game["rules"]["rout"]["retreat"], 2);
    assert!(text.contains("Play 10 turns, and run {rules.rout.retreat}."));
    assert_eq!(game["rulebook"]["9.9"]["governs"], json!(["rules.rout"]));
    assert_eq!(game["terrain"]["woods"].get("picture"), None);
}

#[test]
fn a_game_with_no_terrain_has_no_rules_to_give() {
    let bare = Source::parse("format = 1\ntitle = 'Bare'").unwrap();
    assert!(
        rules_of(&bare)
            .unwrap_err()
            .to_string()
            .contains("no terrain chart")
    );
}
