//! Spreadsheets of units, through the dialog and the command line.

use crate::designer::{Designer, FORD, replaced};
use egui::Key;
use serde_json::{Value as Json, json};
use std::fs;
use std::path::Path;

const SAMPLE: &str = include_str!("../../engine/tests/games/units.csv");

/// The exit status, standard output and standard error.
fn run(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"));
    let output = command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn folder_with(table: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.toml"), FORD).unwrap();
    fs::write(folder.path().join("units.csv"), table).unwrap();
    folder
}

fn game_in(folder: &Path) -> String {
    fs::read_to_string(folder.join("game.toml")).unwrap()
}

fn offer<'a>(designer: &'a mut Designer, table: &str) -> &'a mut Designer {
    let file = designer.folder.path().join("units.csv");
    fs::write(&file, table).unwrap();
    designer
        .choose("File", "Import units from a spreadsheet…")
        .click("Choose a file…")
        .fill("File", file.to_str().unwrap())
}

#[test]
fn the_command_imports_the_sample_and_its_export_changes_nothing() {
    let folder = folder_with(SAMPLE);
    let folder = folder.path();
    let (status, out, _) = run(folder, "import units units.csv --into game.toml --dry-run");
    assert!(
        status == Some(0) && out.contains("1st Foot (b1): Combat 4/2 to 5/3"),
        "{out}"
    );
    assert_eq!(game_in(folder), FORD);
    let report: Json =
        serde_json::from_str(&run(folder, "import units units.csv --into game.toml --json").1)
            .unwrap();
    assert_eq!(
        [
            &report["added"],
            &report["changed"],
            &report["units"][0]["changes"]["combat"]["after"]
        ],
        [&json!(3), &json!(1), &json!([5, 3])]
    );
    let game = game_in(folder);
    assert_eq!(
        FORD.lines().filter(|line| !game.contains(line)).count(),
        1,
        "{game}"
    );
    assert_eq!(run(folder, "check game.toml").0, Some(0));
    assert_eq!(run(folder, "export game.toml -o out.csv").0, Some(0));
    assert!(
        run(folder, "import units out.csv --into game.toml")
            .1
            .contains("0 units added, 0 changed, 13 unchanged")
    );
    assert_eq!(game_in(folder), game);
}

#[test]
fn the_command_names_every_bad_cell_and_takes_corrections() {
    let folder =
        folder_with("Einheit,Formation,Type,Stärke,Move\nUlanen,Garde,cavalry,3,schnell\n");
    let folder = folder.path();
    let call = "import units units.csv --into game.toml --column einheit=name --column D=combat";
    let (status, _, said) = run(folder, call);
    assert!(
        said.contains("row 2, column B (Formation)") && said.contains("row 2, column E (Move)"),
        "{said}"
    );
    assert_eq!((status, game_in(folder)), (Some(2), FORD.into()));
    assert_eq!(
        run(
            folder,
            &format!("{call} --column Move=none --add-missing --side red")
        )
        .0,
        Some(0)
    );
    assert!(game_in(folder).contains(
        r#"ulanen = { name = "Ulanen", formation = "garde", type = "cavalry", combat = 3 }"#
    ));
}

#[test]
fn the_dialog_takes_corrections_previews_them_and_is_one_undo_step() {
    let mut designer = Designer::with_game(FORD);
    let table = SAMPLE
        .replace("Morale", "Élan")
        .replace("Red Horse", "Lancers");
    offer(&mut designer, &table)
        .must_see("Import units from a spreadsheet")
        .must_see("row 5, column C (Formation)");
    designer
        .click("Make the formations*")
        .choose("Side of new formations", "Red")
        .must_see("New formations: Lancers.");
    designer
        .must_see("Left out: column H (Élan).")
        .choose("Column H", "Morale");
    designer
        .must_see("New: Uhlans: Lancers, Cavalry, Combat 3, Move 7, Morale 4")
        .must_see("Changed: 1st Foot: Combat 4/2 to 5/3");
    let game = designer
        .click("Import 4 units")
        .must_see("Row of Uhlans")
        .save();
    assert_eq!(
        [
            &game["units"]["r5"]["morale"],
            &game["formations"]["lancers"]["side"]
        ],
        [&json!(4), &json!("red")]
    );
    let out = designer.folder.path().join("out.csv");
    designer
        .choose("File", "Export units as CSV…")
        .fill("File", out.to_str().unwrap());
    offer(&mut designer, &fs::read_to_string(out).unwrap())
        .must_see("0 new · 0 changed · 13 unchanged")
        .click("Cancel");
    designer.command(Key::Z).save();
    assert_eq!(fs::read_to_string(designer.file()).unwrap(), FORD);
}

/// Walks through the import of an order of battle, its set-up, and a second import with other factors.
#[test]
fn two_hundred_units_are_imported_placed_and_imported_again() {
    let rows = (0..200).map(|n| {
        format!(
            "u{n};Battalion {n};{};Brigade {};infantry;3,5;2;4;3\r\n",
            ["Blue", "Red"][n / 100],
            n / 10 + 1
        )
    });
    let table = format!(
        "Order of battle\r\n\r\nID;NAME;SIDE;FORMATION;TYPE;COMBAT;REDUCED COMBAT;MOVE;MORALE\r\n{}",
        String::from_iter(rows)
    );
    let mut designer = Designer::with_game(FORD);
    offer(&mut designer, &table)
        .click("Make the formations*")
        .must_see("200 new · 0 changed")
        .click("Import 200 units");
    designer
        .hold(&[designer.at("Brigade 2"), designer.at("Map")])
        .settle();
    let placed = designer
        .release(designer.hex("0302"))
        .must_see("0 errors in all")
        .save();
    let setup = placed["scenarios"]["main"]["setup"].as_object().unwrap();
    assert!(
        (10..20).all(|n| setup.contains_key(&format!("u{n}"))) && setup.len() == 14,
        "{setup:?}"
    );

    let table = replaced(
        &table,
        "Battalion 12;Blue;Brigade 2;infantry;3,5;2;4",
        "Grenadiers;Blue;Brigade 2;infantry;6;3;5",
    );
    offer(
        &mut designer,
        &table.replace("Brigade 20;infantry;3,5", "Brigade 20;infantry;4"),
    )
    .must_see("0 new · 11 changed · 189 unchanged");
    let game = designer
        .must_see("Name Battalion 12 to Grenadiers, Combat 3.5/2 to 6/3, Move 4 to 5")
        .click("Import 11 units")
        .save();
    assert_eq!(
        (
            &game["units"]["u12"]["combat"],
            &game["units"]["u199"]["combat"]
        ),
        (&json!([6, 3]), &json!([4, 2]))
    );
    assert_eq!(
        (game["units"].as_object().unwrap().len(), &game["scenarios"]),
        (210, &placed["scenarios"])
    );
}

#[test]
fn the_dialog_shows_two_rows_of_headings_and_can_be_told_that_there_is_one() {
    let mut designer = Designer::with_game(FORD);
    let table = ",,Front,,Back,\nId,Name,Combat,Move,Combat,Move\nb1,1st Foot,6,5,3,4\n";
    offer(&mut designer, table).must_see("Changed: 1st Foot: Combat 4/2 to 6/3, Move 4 to 5/4");
    assert_eq!(designer.value_of("Row of headings"), "In rows 1 and 2");
    designer
        .click("The row above is part of the headings")
        .must_see("Column C is Combat too");
    let game = designer
        .click("The row above is part of the headings")
        .click("Import 1 unit")
        .save();
    assert_eq!(game["units"]["b1"]["move"], json!([5, 4]));
}

#[test]
fn a_libreoffice_workbook_is_dropped_on_the_window() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.folder.path().join("Units.ODS");
    fs::write(&file, include_bytes!("../../engine/tests/games/units.ods")).unwrap();
    designer.drop_files(&[&file]);
    assert_eq!(
        designer.settle().click("Import 1 unit").save()["units"]["b1"]["move"],
        6
    );
}
