//! What goes into a pack, what stays out, and which packs are refused.

use crate::helpers::{FORD, document, replaced};
use sandtable_engine::{GameFile, Options};
use sandtable_exchange::pack::{Pack, StoredGame};
use sandtable_exchange::pictures::Album;
use sandtable_format::layers::{Edition, Fingerprint, InForce};
use std::io::{Cursor, Write};
use std::path::PathBuf;
use tempfile::TempDir;

fn written(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.SandTable");
    std::fs::write(&file, bytes).unwrap();
    (folder, file)
}

fn try_pack(game: &str, album: &Album, chosen: &Edition) -> Result<Pack, String> {
    let source = sandtable_format::file::Source::parse(game).unwrap();
    Pack::new(&source, source.document(), album, chosen)
}

fn pack_of(game: &str, chosen: &Edition) -> Pack {
    try_pack(game, &Album::default(), chosen).unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::DEFAULT)
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_sample_is_the_same_version_in_its_pack_and_has_no_new_finding() {
    for name in [
        "ford",
        "marathon",
        "plancenoit",
        "brihuega",
        "cedar-mountain",
    ] {
        let game = std::fs::read_to_string(format!("../sample_scenarios/{name}.toml")).unwrap();
        let pack = pack_of(&game, &Edition::default());
        assert_eq!(pack.bytes, pack_of(&game, &Edition::default()).bytes);
        let (_folder, file) = written(&pack.bytes);
        let own = InForce::resolve(&document(&game), &Edition::default(), None);
        let version = Fingerprint::of(&own.reading, own.scenario_id.as_ref(), Default::default());
        assert_eq!(
            StoredGame::read(&file).unwrap().version(),
            version.whole,
            "{name}"
        );
        let findings = GameFile::read(&file)
            .unwrap()
            .check(&Options::default())
            .unwrap();
        assert!(
            findings
                .iter()
                .all(|it| it.severity == sandtable_engine::Severity::Hint),
            "{findings:?}"
        );
    }
}

#[test]
fn a_pack_has_the_game_as_chosen_with_its_pictures_and_nothing_private() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["man.png", "scan.png"] {
        image::RgbaImage::new(2, 2)
            .save(folder.path().join(name))
            .unwrap();
    }
    let game = replaced(FORD, "infantry = {", "infantry = { picture = 'man.png',")
        + "\n# A secret remark\n[map.scan]\npicture = 'scan.png'\n[notes]\n'units.b1' = 'A secret doubt'\n\
           [examples.trial]\nrecord = '# A secret trial'\n[playtesting]\nletter = 'Dear all'\nquestions = ['Fun?']\n";
    let chosen = Edition {
        as_of: "2025-03-01".parse().unwrap(),
        variants: vec!["dry-summer".into()],
        scenario: None,
    };
    let album = Album::of(&folder.path().join("game.toml"));
    let pack = try_pack(&game, &album, &chosen).unwrap();
    assert_eq!(pack.warnings, [""; 0]);
    let archive = zip::ZipArchive::new(Cursor::new(&pack.bytes)).unwrap();
    let names = Vec::from_iter(archive.file_names().map(|it| it.unwrap().into_owned()));
    assert_eq!(names, ["pack.json", "game.toml", "man.png"]);

    let (_folder, file) = written(&pack.bytes);
    let read = GameFile::read(&file).unwrap();
    for private in ["secret", "scan", "longer-rout"] {
        assert!(
            !read.text().contains(private),
            "{private} in {}",
            read.text()
        );
    }
    let shown = read.show(&Options::default()).unwrap();
    assert_eq!(shown["playtesting"]["questions"][0], "Fun?");
    assert_eq!(shown["hexsides"]["stream"]["move"], 0);
    assert_eq!(shown["rules"]["rout"]["retreat"], 1);
    assert_eq!(shown["rules"]["fire"]["fired_markers"], false);
    let findings = read.check(&Options::default()).unwrap();
    assert!(findings.iter().all(|it| it.code != "missing-picture"));
}

#[test]
fn a_game_that_cannot_be_played_makes_no_pack() {
    let game = replaced(FORD, "b1 = \"0604\"", "b1 = \"9999\"");
    let refusal = try_pack(&game, &Album::default(), &Edition::default())
        .err()
        .unwrap();
    assert!(
        refusal.contains("“Dawn at the ford” cannot be played."),
        "{refusal}"
    );
}

#[test]
fn a_bad_pack_is_refused_with_the_cause() {
    let contents = ("pack.json", &b"{\"format\":1}"[..]);
    let game = ("game.toml", FORD.as_bytes());
    let sound = pack_of(FORD, &Edition::default()).bytes;
    let endless = vec![b'\n'; sandtable_format::file::MAX_FILE_BYTES as usize + 1];
    for (bytes, cause) in [
        (Vec::new(), "not a Sandtable pack"),
        (FORD.into(), "not a Sandtable pack"),
        (sound[..sound.len() / 2].into(), "damaged"),
        (zipped(&[contents]), "damaged"),
        (
            zipped(&[("pack.json", b"{\"format\":2}"), game]),
            "a later Sandtable",
        ),
        (
            zipped(&[contents, game, ("../up.png", b"")]),
            "leads outside",
        ),
        (
            zipped(&[contents, game, ("/root.png", b"")]),
            "leads outside",
        ),
        (
            zipped(&[contents, game, ("C:\\drive.png", b"")]),
            "leads outside",
        ),
        (zipped(&[contents, ("game.toml", &endless)]), "MB"),
    ] {
        let (folder, file) = written(&bytes);
        let refusal = GameFile::read(&file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
