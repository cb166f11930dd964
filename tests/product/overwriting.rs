//! No command or dialog writes over a game, its pictures, its playtests or people's records.

use crate::designer::{Designer, FORD, replaced};
use crate::sheets::Folder;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const TILED_MAP: &str = r#"<map orientation="hexagonal" width="2" height="1" tilewidth="32" tileheight="28" hexsidelength="16"
    staggeraxis="x" staggerindex="odd"><tileset firstgid="1" name="t" tilewidth="32" tileheight="28" tilecount="1"/>
    <layer name="a" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;

fn with_scan(picture: &str) -> String {
    format!("{FORD}\n[map.scan]\npicture = '{picture}'\n")
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(files_in(&path));
        } else {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

fn draw(file: &Path) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    image::RgbImage::new(8, 8).save(file).unwrap();
}

impl Folder {
    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.file(name), contents).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    /// The command must fail for this reason, and leave every file as it was.
    #[track_caller]
    fn must_refuse(&self, arguments: &str, reason: &str) {
        let before = files_in(self.0.path());
        let told = self.run(arguments, 2);
        assert!(told.contains(reason), "{arguments}: {told}");
        assert!(files_in(self.0.path()) == before, "{arguments}");
    }
}

#[test]
fn no_picture_that_the_game_names_anywhere_is_exported_over() {
    let change =
        |picture: &str| format!("changes = [{{ path = 'map.scan.picture', to = '{picture}' }}]\n");
    let game = with_scan("scan.png")
        + &format!(
            "[addenda.later]\ndate = 2030-01-01\n{}",
            change("art/Später.PNG")
        )
        + &format!("[variants.winter]\n{}", change("winter.png"))
        + &format!("[scenarios.other]\n{}", change("other.png"));
    let game = game + "[terrain.vines]\nsymbol = 'V'\npicture = 'vines.png'\n";
    let folder = Folder::with(
        &replaced(
            &game,
            "name = \"1st Foot\"",
            "name = \"1st Foot\", picture = 'foot.png'",
        ),
        "",
    );
    for picture in [
        "scan.png",
        "art/Später.PNG",
        "winter.png",
        "other.png",
        "foot.png",
        "vines.png",
    ] {
        draw(&folder.file(picture));
        folder.must_refuse(
            &format!("export game.toml --as-of printed -o {picture}"),
            "a picture that the game uses",
        );
    }
    folder.must_refuse(
        "export ./game.toml -o art/../scan.png",
        "a picture that the game uses",
    );
    folder.must_refuse(
        "export art/../game.toml -o ./scan.png",
        "a picture that the game uses",
    );
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_round_the_guard() {
    use std::os::unix::fs::symlink;
    let folder = Folder::with(&with_scan("scan.png"), "");
    draw(&folder.file("originals/map.png"));
    symlink("originals/map.png", folder.file("scan.png")).unwrap();
    symlink("scan.png", folder.file("soft.svg")).unwrap();
    fs::hard_link(folder.file("originals/map.png"), folder.file("hard.png")).unwrap();
    for name in ["scan.png", "originals/map.png", "soft.svg", "hard.png"] {
        folder.must_refuse(
            &format!("export game.toml -o {name}"),
            "a picture that the game uses",
        );
    }
    symlink("game.toml", folder.file("units.csv")).unwrap();
    folder.must_refuse("export game.toml -o units.csv", "the game's own file");
    fs::hard_link(folder.file("game.toml"), folder.file("game-1.txt")).unwrap();
    folder.must_refuse(
        "simulate game.toml --games 1 --records .",
        "the game's own file",
    );
}

#[test]
fn another_game_and_its_pictures_are_kept_even_if_it_is_broken_or_oddly_named() {
    let folder = Folder::with(FORD, "");
    let broken = format!(
        "<<<<<<< mine\n{}title = \"Unclosed",
        with_scan("pictures/theirs.png")
    );
    folder.put("broken.toml", broken);
    folder.put("other.toml", "format = 1\n");
    folder.put(
        "saved-as.csv",
        format!("\u{feff}{}", FORD.replace('\n', "\r\n")),
    );
    folder.put("old-mac.txt", FORD.replace('\n', "\r"));
    let in_utf_16: Vec<_> = format!("\u{feff}{FORD}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.put("notepad.txt", in_utf_16);
    for name in [
        "broken.toml",
        "other.toml",
        "saved-as.csv",
        "old-mac.txt",
        "notepad.txt",
    ] {
        folder.must_refuse(
            &format!("simulate game.toml --games 1 --records bots --csv {name}"),
            "another game",
        );
    }
    draw(&folder.file("pictures/theirs.png"));
    folder.must_refuse(
        "export game.toml -o pictures/theirs.png",
        "broken.toml uses",
    );
}

#[test]
fn playtests_records_and_what_a_command_reads_are_kept() {
    let folder = Folder::with(FORD, "# Ann and Bo\nscenario main\nend\n");
    folder.put("game.playtests.json", "{}");
    folder.must_refuse(
        "simulate game.toml --games 1 --csv game.playtests.json",
        "holds the playtests",
    );
    folder.must_refuse(
        "simulate game.toml --games 1 --csv sheet.txt",
        "a record of play",
    );
    folder.put("moves.svg", "arrive r3 camp\n");
    folder.must_refuse(
        "export game.toml --record moves.svg -o moves.svg",
        "this command reads",
    );
}

#[test]
fn an_earlier_export_is_replaced() {
    let folder = Folder::with(FORD, "");
    let exports = [
        "a.png --width 90",
        "a.svg",
        "a.pdf --part cover",
        "a.md --part rules",
        "a.html",
        "a.csv",
    ];
    let batches = ["--csv table.csv", "--csv table.toml", "--records bots"];
    for _ in 0..2 {
        for export in exports {
            folder.run(&format!("export game.toml -o {export}"), 0);
        }
        for batch in batches {
            folder.run(&format!("simulate game.toml --games 1 {batch}"), 0);
        }
    }
    folder.run("export game.toml -o a.png --width 120", 0);
    assert_eq!(image::open(folder.file("a.png")).unwrap().width(), 120);
}

#[test]
fn a_batch_replaces_only_records_that_are_as_a_bot_left_them() {
    let folder = Folder::with(FORD, "");
    folder.run("simulate game.toml --games 2 --records .", 0);
    let by_bot = folder.text("game-2.txt");
    let again = "simulate game.toml --games 2 --seed 7 --records . --csv table.csv";
    let cut_short = &by_bot[..by_bot.rfind("end\n").unwrap()];
    let saved_from_the_editor = "scenario main\n# Bot game 2 of seed 1\nend\n";
    let with_a_note = "# Bot game 2 of seed 1\nscenario main\nend # Too timid\n";
    for by_people in [
        &format!("{by_bot}# Red was robbed\n"),
        cut_short,
        saved_from_the_editor,
        with_a_note,
        "end\n",
    ] {
        folder.put("game-2.txt", by_people);
        folder.must_refuse(again, "game-2.txt: that is no record as a bot left it");
    }
    for untouched in [
        &by_bot.replace('\n', "\r\n"),
        "# Bot game 2 of seed 1\nscenario main\nend\n",
    ] {
        folder.put("game-2.txt", untouched);
        folder.run(again, 0);
        assert!(
            folder
                .text("game-2.txt")
                .starts_with("# Bot game 2 of seed 7\n")
        );
    }
}

#[test]
fn a_forced_import_keeps_a_copy_of_the_game_and_replaces_no_picture() {
    let folder = Folder::with(&with_scan("scan.png"), TILED_MAP);
    draw(&folder.file("scan.png"));
    folder.must_refuse("import map sheet.txt -o scan.png --force", "game.toml uses");
    folder.put("game.replaced-1.toml", "title = 'Older still'");
    for _ in 0..2 {
        folder.run("import map sheet.txt -o game.toml --force", 0);
    }
    assert!(!folder.text("game.toml").contains("The Ford"));
    assert_eq!(folder.text("game.replaced-1.toml"), "title = 'Older still'");
    assert_eq!(folder.text("game.replaced-2.toml"), with_scan("scan.png"));
    assert!(!folder.file("game.replaced-3.toml").exists());
}

#[test]
fn dialogs_keep_another_game_and_a_picture_that_only_the_unsaved_game_uses() {
    let mut designer = Designer::with_game(FORD);
    let scan = designer.folder.path().join("scan.png");
    let other = designer.folder.path().join("other.toml");
    draw(&scan);
    fs::write(&other, replaced(FORD, "The Ford", "The Mill")).unwrap();
    let before = files_in(designer.folder.path());
    designer
        .click("Trace a scan")
        .click("Choose a picture…")
        .fill("File", scan.to_str().unwrap());

    for (file, reason) in [
        (&scan, "a picture that the game uses"),
        (&other, "that is another game"),
    ] {
        let file = file.to_str().unwrap();
        designer
            .choose("File", "Save to a typed path…")
            .fill("File", file)
            .click("Replace");
        designer
            .must_see("The game was not saved")
            .must_see(reason)
            .click("Cancel");
        for export in [
            "Export the map as a picture…",
            "Export errata or living rules…",
        ] {
            designer
                .choose("File", export)
                .click("Export…")
                .fill("File", file)
                .click("Replace");
            designer
                .must_see("Nothing was exported")
                .must_see(reason)
                .click("Close");
        }
        designer
            .choose("File", "Export units*")
            .fill("File", file)
            .click("Replace")
            .must_see(reason)
            .click("Close");
    }
    assert!(files_in(designer.folder.path()) == before);
}
