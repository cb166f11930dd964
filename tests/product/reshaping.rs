//! Resizing, cutting out and numbering, by mouse.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use sandtable_engine::{GameFile, Options};

const PLANCENOIT: &str = include_str!("../../sample_scenarios/plancenoit.toml");

fn codes(designer: &Designer) -> Vec<&'static str> {
    let findings = GameFile::read(designer.file())
        .unwrap()
        .check(&Options::default())
        .unwrap();
    findings.into_iter().map(|finding| finding.code).collect()
}

#[test]
fn plancenoit_gains_three_columns_a_village_moves_and_the_example_still_plays() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .click("Resize…")
        .click("West: one more")
        .click("West: one more")
        .click("West: one more");
    designer
        .must_see("Labels change: 0101 becomes 0401")
        .click("Resize the map");
    let game = designer.save();
    assert_eq!(
        (&game["map"]["columns"], &game["map"]["shifted"]),
        (&27.into(), &"odd".into())
    );
    assert_eq!(
        (
            &game["map"]["labels"]["1314"],
            &game["scenarios"]["village"]["victory"]["church"]["where"][0]
        ),
        (&"Plancenoit".into(), &"1313".into())
    );

    designer
        .click("Select by terrain")
        .click_hex("2318")
        .must_see("Drag the selected hexes");
    designer.drag(designer.hex("2318"), designer.hex("0210"));
    let game = designer.save();
    assert_eq!(
        (
            &game["map"]["labels"]["0210"],
            game["map"]["labels"].get("2318")
        ),
        (&"Maransart".into(), None)
    );
    let lanes = game["map"]["roads"]["lane"].to_string();
    assert!(
        lanes.contains("0309 0210 0109") && !lanes.contains("2318"),
        "{lanes}"
    );
    // The village has taken its stretch of the lane along.
    assert_eq!(codes(&designer), ["road-in-pieces"]);

    designer
        .press(Key::F5)
        .choose("Record", "16th Brigade storms*")
        .click("Show me the map")
        .must_see("1413");
    assert!(!designer.sees("stops fitting"));
    designer
        .press(Key::F5)
        .command(Key::Z)
        .command(Key::Z)
        .save();
    assert_eq!(
        std::fs::read_to_string(designer.file()).unwrap(),
        PLANCENOIT
    );
}

#[test]
fn what_would_fall_off_is_listed_first_and_an_addendum_cannot_resize() {
    let mut designer = Designer::with_game(PLANCENOIT);
    designer
        .click("Resize…")
        .fill("West", "-4")
        .must_see("The name “La Belle Alliance” (0408)")
        .must_see("Objective “The Brussels highway”");
    designer
        .must_see("Every hex keeps its label.")
        .click("Cancel");
    assert_eq!(designer.save()["map"]["columns"], 24);

    let mut designer = Designer::with_game(&format!(
        "{FORD}\n[addenda.trial]\nname = 'Trial'\ndate = 2026-01-01\nkind = 'tip'\ntext = 'A trial.'\n"
    ));
    designer
        .choose("Editing", "Addendum “Trial”")
        .click("Resize…")
        .fill("North", "1")
        .must_see("Only the printed game can change");
    designer
        .click("Edit the printed game")
        .click("Resize the map");
    assert_eq!(designer.save()["map"]["numbering"]["first_row"], 0);
}

#[test]
fn hexes_are_cut_out_and_put_back() {
    let mut designer = Designer::with_game(FORD);
    let corner = designer.hex("0101");
    let first_row =
        |game: serde_json::Value| game["map"]["terrain"].as_str().unwrap()[..3].to_owned();
    let before = first_row(designer.save());
    designer
        .click("Select a rectangle")
        .click_at(corner)
        .click("Cut out of the map…")
        .click("Cut them out");
    assert!(first_row(designer.save()).starts_with("- "));
    designer
        .click("Select a rectangle")
        .click_at(corner)
        .click("Put 1 hex back");
    assert_eq!(first_row(designer.save()), before);
}

#[test]
fn two_typed_labels_renumber_the_whole_game() {
    let mut designer = Designer::with_game(FORD);
    let before = codes(&designer);
    designer
        .click("Numbering…")
        .click_hex("0202")
        .type_text("b12")
        .click_hex("0604")
        .type_text("F19");
    designer.must_see("No numbering gives hexes 4 columns and 2 rows apart");
    designer
        .fill("Label of the second hex", "F10")
        .must_see("fits")
        .click("Use these numbers");
    let game = designer.save();
    assert_eq!(
        (
            &game["map"]["numbering"]["letters"],
            &game["map"]["numbering"]["rows_from"]
        ),
        (&"doubled".into(), &"south".into())
    );
    assert_eq!(game["map"]["labels"]["F10"], "Ford End");
    assert_eq!(codes(&designer), before);

    let mut designer = Designer::with_game(&replaced(
        FORD,
        "[map.zones]",
        "[map.zones]\nC3 = { hexes = ['0101'] }",
    ));
    designer
        .click("Numbering…")
        .choose("Letters", "A … Z, AA, BB")
        .must_see("“C3” is the id of a zone");
}

#[test]
fn an_objective_goes_along_with_its_village_when_asked_and_no_pit_is_left() {
    let mut designer = Designer::with_game(PLANCENOIT);
    let level = |game: &serde_json::Value| {
        game["map"]["elevation"]
            .as_str()
            .unwrap()
            .lines()
            .nth(13)
            .unwrap()
            .split_whitespace()
            .nth(2)
            .unwrap()
            .to_owned()
    };
    let before = designer.save();
    designer.click("Select by terrain").click_hex("0314");
    designer.drag(designer.hex("0314"), designer.hex("0517"));
    assert_eq!(designer.save()["scenarios"], before["scenarios"]);
    let after = designer.click("Counters, zones and objectives too").save();
    let expected = before["scenarios"]
        .to_string()
        .replace("\"0314\"", "\"0517\"");
    assert_eq!(after["scenarios"].to_string(), expected);
    assert_ne!(after["scenarios"], before["scenarios"]);
    assert_eq!(level(&after), level(&before));
}
