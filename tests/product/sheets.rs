//! Taking in an errata sheet and giving one out, in the window and on the command line.

use crate::designer::{Designer, FORD, replaced};
use egui::{Event, Key};
use serde_json::{Value as Json, json};
use std::fs;

const SAMPLE: &str = include_str!("../../engine/tests/games/errata.txt");

/// A folder that holds `game.toml` and `sheet.txt`.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(game: &str, sheet: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.toml"), game).unwrap();
        fs::write(folder.path().join("sheet.txt"), sheet).unwrap();
        Self(folder)
    }

    /// Returns what the program printed: to standard output if it succeeds, and else to standard error.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sandtable"));
        let output = command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        String::from_utf8(if status == 0 {
            output.stdout
        } else {
            output.stderr
        })
        .unwrap()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

const IMPORT: &str = "import addenda sheet.txt --into game.toml";

#[test]
fn importing_adds_to_the_end_of_the_file_and_only_once() {
    let game = FORD.replace('\n', "\r\n");
    let folder = Folder::with(&game, SAMPLE);
    let preview = folder.run(&format!("{IMPORT} --dry-run"), 0);
    assert!(
        preview.contains("6 entries would be added") && preview.contains("The Counters:"),
        "{preview}"
    );
    assert_eq!(folder.read("game.toml"), game);
    folder.run(IMPORT, 0);
    let imported = folder.read("game.toml");
    assert!(imported.starts_with(&game), "{imported}");
    let shown: Json = serde_json::from_str(&folder.run("show game.toml --json", 0)).unwrap();
    let expected = json!({ "name": "Hussars", "date": "2025-10-04", "kind": "correction", "text": "Their movement factor should be 8." });
    assert_eq!(shown["addenda"]["hussars"], expected);
    folder.run("check game.toml", 0);
    let again: Json = serde_json::from_str(&folder.run(&format!("{IMPORT} --json"), 0)).unwrap();
    assert_eq!(
        (&again["added"], &again["already_there"]),
        (&json!(0), &json!(6))
    );
    assert_eq!(folder.read("game.toml"), imported);
}

#[test]
fn a_sheet_without_a_clear_date_needs_the_flag() {
    for (date, cause) in [("", "has no date"), ("10/4/2025", "ambiguous")] {
        let folder = Folder::with(FORD, &replaced(SAMPLE, "Oct. 4, 2025", date));
        let refusal = folder.run(IMPORT, 2);
        assert!(
            refusal.contains(cause) && refusal.contains("--date"),
            "{refusal}"
        );
        assert_eq!(folder.read("game.toml"), FORD);
        folder.run(&format!("{IMPORT} --date 2025-11-02"), 0);
        assert_eq!(
            folder
                .read("game.toml")
                .matches("date = 2025-11-02")
                .count(),
            6
        );
    }
}

#[test]
fn a_wrong_import_names_the_cause_and_leaves_the_game() {
    let folder = Folder::with(FORD, "Dear Ann,\n\nThe game is fine.\n");
    assert!(folder.run(IMPORT, 2).contains("no entry was found"));
    assert!(
        folder
            .run(&format!("{IMPORT} --date soon"), 2)
            .contains("“soon” is not a date")
    );
    assert!(
        folder
            .run("import addenda other.txt --into game.toml", 2)
            .contains("other.txt")
    );
    assert_eq!(folder.read("game.toml"), FORD);
}

fn run_command(designer: &mut Designer, name: &str) {
    designer.click("File").click(name);
}

fn paste_sheet(designer: &mut Designer, sheet: &str) {
    run_command(designer, "Import an errata sheet…");
    designer.window.event(Event::Paste(sheet.into()));
    designer.settle();
}

fn entry_count(designer: &mut Designer) -> usize {
    designer.save()["addenda"].as_object().unwrap().len()
}

#[test]
fn a_pasted_sheet_is_previewed_and_imported_as_one_step() {
    let mut designer = Designer::with_game(FORD);
    paste_sheet(&mut designer, SAMPLE);
    designer
        .must_see("6 new · 0 already there · 5 lines left over")
        .must_see("§3.2, §4.1 Stacking and Movement");
    designer
        .must_see("Tip · 4 Oct 2025")
        .must_see("Line 19, heading")
        .click_at(egui::pos2(20.0, 500.0));
    designer
        .click("Import 6 entries")
        .must_see("Imported 6 entries.");
    assert_eq!(entry_count(&mut designer), 9);
    paste_sheet(&mut designer, SAMPLE);
    designer
        .must_see("0 new · 6 already there")
        .click("Import")
        .click("Cancel")
        .command(Key::Z)
        .save();
    assert_eq!(fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn the_preview_splits_joins_skips_and_takes_in_with_a_click() {
    let sheet = "Errata as of 4 May 2025\n\nOur thanks are due to the mill.\n\n\
        3.2 (change): Three may stack.\n\nLeaders are free.\n\n\
        6.2 (change): Units run.\n\n6.3 They stop at a river.\n\n7.1 (tip): Attack early.";
    let mut designer = Designer::with_game(FORD);
    paste_sheet(&mut designer, sheet);
    designer.must_see("4 new · 0 already there · 2 lines left over");
    designer
        .click("Split at line 7")
        .must_see("5 new")
        .click("Join above, line 11")
        .must_see("4 new");
    designer
        .click("Skip, line 5")
        .must_see("1 skipped")
        .click("Keep, line 5")
        .must_see("4 new");
    designer
        .click("Skip, line 9")
        .click("Undo in the preview")
        .must_see("4 new");
    designer.click("Skip, line 13").click("Take in, line 3");
    designer.must_see("4 new · 0 already there · 1 skipped · 1 line left over");

    // The clicks stay with their lines when the sheet is edited above them.
    designer
        .click("Errata sheet")
        .command(Key::ArrowUp)
        .type_text("The Ford")
        .press(Key::Enter);
    designer
        .must_see("4 new · 0 already there · 1 skipped · 2 lines left over")
        .click("Import 4 entries");
    let saved = designer.save();
    let texts: Vec<_> = saved["addenda"]
        .as_object()
        .unwrap()
        .values()
        .skip(3)
        .map(|entry| &entry["text"])
        .collect();
    let joined = "Units run.\n\n6.3 They stop at a river.";
    assert_eq!(
        texts,
        [
            "Our thanks are due to the mill.",
            "Three may stack.",
            "Leaders are free.",
            joined
        ]
    );

    paste_sheet(&mut designer, sheet);
    designer.must_see("1 new · 3 already there");
}

#[test]
fn a_sheet_from_a_file_with_no_date_asks_for_one() {
    let mut designer = Designer::with_game(FORD);
    let file = designer.folder.path().join("sheet.txt");
    fs::write(&file, replaced(SAMPLE, " as of Oct. 4, 2025", "")).unwrap();
    paste_sheet(&mut designer, "1.1 (tip): Typed.");
    designer
        .click("Choose a file…")
        .click("Cancel")
        .must_see("§1.1 Typed.");
    designer
        .click("Choose a file…")
        .fill("File", "no such file")
        .must_see("no such file: ");
    designer
        .click("Choose a file…")
        .fill("File", file.to_str().unwrap());
    designer
        .click("Import 6 entries")
        .must_see("The sheet has no date.");
    designer
        .fill("Date of the entries", "2/11/2025")
        .must_see("is ambiguous");
    designer
        .fill("Date of the entries", "2 Nov 2025")
        .click("Import 6 entries");
    assert_eq!(designer.save()["addenda"]["rally"]["date"], "2025-11-02");
}

#[test]
fn a_sheet_goes_into_the_file_whatever_is_being_edited() {
    let mut designer = Designer::with_game(FORD);
    designer.choose("Editing", "Variant “Dry summer”");
    paste_sheet(&mut designer, SAMPLE);
    assert_eq!(entry_count(designer.click("Import 6 entries")), 9);
}

#[test]
fn export_writes_the_part_and_format_that_are_asked_for() {
    let folder = Folder::with(FORD, SAMPLE);
    folder.run("export game.toml -o out.md", 0);
    assert!(
        folder
            .run("import addenda out.md --into game.toml", 0)
            .contains("0 entries added, 3 already there")
    );
    folder.run(
        "export game.toml -o out.html --part rules --as-of 2025-03-01",
        0,
    );
    let page = folder.read("out.html");
    assert!(
        page.starts_with("<!DOCTYPE html>")
            && page.contains("runs 1 hexes")
            && page.contains("as of 1 March 2025")
    );
    folder.run("export game.toml -o out.md --since 2025-03-02", 0);
    assert!(folder.read("out.md").contains("0702") && !folder.read("out.md").contains("Fired"));
    assert!(
        folder
            .run("export game.toml -o out.doc", 2)
            .contains(".md, .html or .csv")
    );
    assert!(
        folder
            .run("export game.toml -o out.md --variant mud", 2)
            .contains("“mud”")
    );
    let broken = Folder::with(&replaced(FORD, "from = 1, to = 2", "from = 3, to = 2"), "");
    assert!(
        broken
            .run("export game.toml -o out.md", 1)
            .contains("“Longer rout” is in conflict")
    );
}

#[test]
fn the_rulebook_of_a_variant_has_its_values() {
    let folder = Folder::with(
        &replaced(
            FORD,
            "\"hexsides.stream.move\", to = 0",
            "\"rules.rout.retreat\", to = 4",
        ),
        "",
    );
    folder.run(
        "export game.toml -o out.md --part rules --variant dry-summer",
        0,
    );
    let rules = folder.read("out.md");
    assert!(
        rules.contains("runs 4 hexes") && rules.contains("the variant “Dry summer”"),
        "{rules}"
    );
}

#[test]
fn the_window_exports_what_is_not_saved_yet_and_spares_the_game_file() {
    let mut designer = Designer::with_game(FORD);
    let folder = designer.folder.path().to_owned();
    designer.fill("Title", "The Bridge");
    run_command(&mut designer, "Export errata or living rules…");
    designer
        .click("Living rules")
        .click("Markdown")
        .choose("Extent", "Since 15 Jun 2025");
    designer
        .click("Export…")
        .click("Cancel")
        .click("Export…")
        .click("Save here")
        .must_see("Exported to ");
    let rules = fs::read_to_string(folder.join("game.rules.md")).unwrap();
    assert!(
        rules.starts_with("# The Bridge\n")
            && rules.contains("<ins>2</ins>")
            && !rules.contains("may shoot"),
        "{rules}"
    );
    run_command(&mut designer, "Export errata or living rules…");
    designer
        .click("Export…")
        .fill("File", folder.join("game.toml").to_str().unwrap())
        .click("Replace");
    designer.must_see("the game's own file");
    assert_eq!(fs::read_to_string(designer.file()).unwrap(), FORD);
}

#[test]
fn a_paste_goes_to_the_dialog_and_not_to_the_chart_behind_it() {
    let mut designer = Designer::with_game(FORD);
    designer.click("Rules").click("Terrain effects page");
    designer
        .command(Key::K)
        .type_text("import an errata")
        .press(Key::Enter);
    let sheet = "Errata, 4 May 2025\n\n4.1 Guns stay.\n\n4.2 Forts hold.\n\n4.1 Guns stay.";
    designer.window.event(Event::Paste(sheet.into()));
    designer
        .settle()
        .must_see("2 new · 0 already there · 1 repeated")
        .must_see("Repeats an entry above")
        .must_see("3 entries name no kind");
    assert!(!designer.sees("Nothing was pasted") && !designer.sees("It names no kind"));
}
