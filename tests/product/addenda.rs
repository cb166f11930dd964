//! The Addenda workspace: entries are read, recorded, repaired, compared and folded.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::json;

const MARATHON: &str = include_str!("../../sample_scenarios/marathon.toml");

fn edit_the_rout(designer: &mut Designer, hexes: &str) {
    designer
        .command(Key::Num4)
        .click("Morale and rout page")
        .fill("Hexes that it runs", hexes);
}

#[test]
fn marathon_as_printed_has_two_warnings_and_the_entries_that_cure_them_are_named() {
    let mut designer = Designer::with_game(MARATHON);
    designer
        .choose("As of", "As printed")
        .must_see("2 warnings in all")
        .click("Addenda");
    designer.must_see("Until “No Fired markers” of 15 Sep 2024: The rules call for Fired markers");
    designer
        .click("See the game: 15 Sep 2024")
        .must_see("0 warnings in all");
    designer
        .must_see("Cured by “No Fired markers”")
        .click("Cured by “No modifier on the counters”*");
    designer
        .must_see("Modifier on the counter: yes → no")
        .click("Cures *")
        .must_see("2 warnings in all");
    assert_eq!(designer.value_of("As of"), "As printed");
}

#[test]
fn a_printed_value_is_changed_so_that_an_entry_conflicts_and_is_repaired_from_the_finding() {
    let mut designer = Designer::with_game(FORD);
    edit_the_rout(&mut designer, "3");
    designer
        .must_see("Which do you mean to change?")
        .must_see("Rout distance: 1 → 2 hexes")
        .click("Change the printed game");
    designer
        .must_see("it expects “Rout distance” to be 1, but finds 3")
        .choose("Repair…", "Make the change start from 3");
    let game = designer.must_see("0 errors in all").save();
    assert_eq!(game["rules"]["rout"]["retreat"], 3);
    assert_eq!(
        game["addenda"]["longer-rout"]["changes"],
        json!([{ "path": "rules.rout.retreat", "from": 3, "to": 2 }])
    );
    designer
        .command(Key::Z)
        .click("addendum-conflict*")
        .must_see("Entry Longer rout: §6.2 · in conflict");
    assert_eq!(
        designer
            .choose("Repair…", "Put the printed game back to 1")
            .save()["rules"]["rout"]["retreat"],
        1
    );
}

#[test]
fn an_overridden_edit_goes_to_the_addendum_or_nowhere_as_the_designer_says() {
    let mut designer = Designer::with_game(FORD);
    let printed = designer.save();
    edit_the_rout(&mut designer, "3");
    assert_eq!(
        designer.press(Key::Escape).value_of("Hexes that it runs"),
        "2"
    );
    assert_eq!(designer.save(), printed);
    let game = designer
        .fill("Hexes that it runs", "4")
        .click("Change the addendum")
        .save();
    assert_eq!(game["rules"], printed["rules"]);
    assert_eq!(
        game["addenda"]["longer-rout"]["changes"],
        json!([{ "path": "rules.rout.retreat", "from": 1, "to": 4 }])
    );
    assert_eq!(designer.command(Key::Z).save(), printed);
    designer
        .click("Map")
        .click("Marsh")
        .click_hex("0702")
        .must_see("Terrain of hex 0702: Clear → Woods");
    assert_eq!(
        designer.click("Change the addendum").save()["addenda"]["missing-copse"]["changes"][0]["to"],
        "marsh"
    );
}

#[test]
fn a_new_entry_records_edits_and_is_offered_a_draft() {
    let mut designer = Designer::with_game(FORD);
    let printed = designer.save();
    designer
        .click("Addenda")
        .click("New entry")
        .type_text("Faster horse")
        .press(Key::Enter);
    designer
        .must_see("You are editing the addendum “Faster horse”.")
        .fill("Date of the entry", "Dec. 1, 2025");
    designer
        .click("Forces")
        .fill("Move of Hussars", "9")
        .click("Map")
        .click("Marsh")
        .click_hex("0101");
    designer
        .click("Open the entry")
        .must_see("Picture of Movement of Hussars before")
        .must_see("Picture of Terrain of hex 0101 after");
    let mut game = designer
        .click("Use this draft")
        .choose("Kind of entry", "Change")
        .save();
    let entry = json!({
        "date": "2025-12-01",
        "kind": "change",
        "text": "Movement of Hussars is now 9, not 7.\nTerrain of hex 0101 is now Marsh, not Clear.",
        "changes": [{ "path": "units.r3.move", "from": 7, "to": 9 }, { "path": "map.terrain.0101", "from": "clear", "to": "marsh" }],
    });
    assert_eq!(
        game["addenda"]
            .as_object_mut()
            .unwrap()
            .shift_remove("faster-horse"),
        Some(entry)
    );
    assert_eq!(game, printed);
}

#[test]
fn hovering_over_a_changed_field_or_hex_tells_what_it_was() {
    let mut designer = Designer::with_game(FORD);
    let told = "Changed by the addendum “Missing copse” of 15 Jun 2025.";
    designer
        .hover(designer.hex("0702"))
        .settle()
        .must_see(&format!("Terrain of hex 0702: Clear → Woods.\n{told}"));
    designer
        .command(Key::Num4)
        .click("Morale and rout page")
        .click("Hexes that it runs")
        .press(Key::Escape);
    designer.hover(egui::Pos2::ZERO);
    designer.hover(designer.at("Hexes that it runs")).settle();
    designer.must_see("It was 1. Changed by the addendum “Longer rout” of 15 Jun 2025.");
    designer.choose("As of", "As printed").click("Map");
    designer.hover(designer.hex("0702")).settle();
    assert!(!designer.sees(told));
}

#[test]
fn entries_are_found_by_their_words_values_and_kind() {
    let mut designer = Designer::with_game(FORD);
    let listed = |designer: &Designer| {
        designer
            .texts()
            .iter()
            .filter(|text| text.starts_with("Entry "))
            .count()
    };
    assert_eq!(
        listed(
            designer
                .click("Addenda")
                .choose("Entries shown", "Corrections")
        ),
        2
    );
    assert_eq!(
        listed(
            designer
                .choose("Entries shown", "All entries")
                .fill("Find an entry", "DISTANCE")
        ),
        1
    );
    assert_eq!(
        designer.press(Key::ArrowDown).value_of("What players read"),
        "Routed units run two hexes."
    );
    assert_eq!(designer.value_of("Name of the entry"), "Longer rout");
}

#[test]
fn dates_variants_and_files_are_compared() {
    let mut designer = Designer::with_game(FORD);
    designer
        .click("Addenda")
        .click("Compare")
        .choose("Before: As of", "1 Mar 2025")
        .must_see("2 DIFFERENCES");
    designer
        .must_see("Rout distance: 1 → 2 hexes")
        .choose("Before: As of", "Latest")
        .must_see("The two are the same.");
    designer
        .choose("After: Variants", "Dry summer")
        .must_see("Cost of Stream: 1 → 0");
    let other = designer.folder.path().join("other.toml");
    std::fs::write(&other, replaced(FORD, "turns = 10", "turns = 12")).unwrap();
    designer
        .choose("After: File", "Another file…")
        .fill("File", other.to_str().unwrap());
    designer.must_see("1 DIFFERENCE").must_see("10 → 12 turns");
}

#[test]
fn a_second_printing_folds_entries_in_and_is_undone_at_once() {
    let mut designer = Designer::with_game(FORD);
    let printed = designer.save();
    designer
        .click("Addenda")
        .click("Second printing…")
        .choose("Fold up to", "1 Mar 2025");
    let game = designer
        .must_see("1 entry: “No fired markers”")
        .click("Fold them in")
        .save();
    assert_eq!(
        (
            &game["rules"]["fire"]["fired_markers"],
            &game["rules"]["rout"]["retreat"]
        ),
        (&json!(false), &json!(1))
    );
    assert_eq!(game["addenda"].as_object().unwrap().len(), 2);
    assert_eq!(designer.command(Key::Z).save(), printed);
}

#[test]
fn a_sheet_is_pasted_three_entries_are_encoded_by_editing_and_the_living_rules_are_exported() {
    let mut designer = Designer::with_game(FORD);
    let printed = designer.save();
    designer.click("Addenda").click("Import");
    designer.window.event(egui::Event::Paste(
        include_str!("../../engine/tests/games/errata.txt").into(),
    ));
    designer
        .settle()
        .click("Import 6 entries")
        .must_see("STILL TO ENCODE  4");
    designer
        .click("Encode Stacking*")
        .click("Stacking")
        .fill("Stacking limit", "3")
        .click("Open the entry");
    designer
        .must_see("Stacking limit: 2 → 3")
        .click("Entry Hussars*")
        .click("Unit “Hussars”")
        .fill("Move of Hussars", "8");
    designer
        .click("Open the entry")
        .click("Next to encode*")
        .click("Terrain of hex 0902");
    let game = designer
        .choose("Terrain of the hex", "Woods")
        .click("Open the entry")
        .save();
    let changes: Vec<_> = game["addenda"]
        .as_object()
        .unwrap()
        .values()
        .skip(3)
        .filter_map(|entry| entry.get("changes"))
        .collect();
    let expected = [
        ("rules.stacking.limit", json!(2), json!(3)),
        ("units.r3.move", json!(7), json!(8)),
        ("map.terrain.0902", json!("clear"), json!("woods")),
    ];
    assert_eq!(
        json!(changes),
        json!(expected.map(|(path, from, to)| json!([{ "path": path, "from": from, "to": to }])))
    );
    assert!(
        ["rules", "units", "map"]
            .iter()
            .all(|key| game[key] == printed[key])
    );
    let file = designer.folder.path().join("rules.html");
    designer
        .click("Export")
        .click("Living rules")
        .click("Export…")
        .fill("File", file.to_str().unwrap());
    let rules = std::fs::read_to_string(file).unwrap();
    assert!(
        rules.contains("A routed unit runs") && !rules.contains("{rules"),
        "{rules}"
    );
}
