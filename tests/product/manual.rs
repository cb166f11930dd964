//! The manual's examples work as they are written, and its links lead somewhere.

use crate::designer::FORD;
use sandtable_engine::{GameFile, Options, Severity};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let files = std::fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = files
        .filter(|file| file.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)));
    files
        .map(|file| (file.clone(), std::fs::read_to_string(file).unwrap()))
        .collect()
}

fn examples(language: &str) -> Vec<String> {
    let of =
        |page: &str| {
            Vec::from_iter(page.split("```").skip(1).step_by(2).filter_map(|block| {
                Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())
            }))
        };
    let all: Vec<_> = pages().iter().flat_map(|(_, page)| of(page)).collect();
    assert!(!all.is_empty(), "no example is in {language}");
    all
}

/// Runs the program in a folder with the files that the examples name.
#[track_caller]
fn run(arguments: &str, input: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sample_scenarios")).unwrap();
    let errata = include_str!("../../engine/tests/games/errata.txt");
    for (name, text) in [
        ("game.toml", FORD),
        ("sample_scenarios/ford.toml", FORD),
        ("errata.txt", errata),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    command
        .args(arguments.split_whitespace())
        .current_dir(&folder);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success(),
        "sandtable {arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn every_command_succeeds() {
    for block in examples("sh") {
        let input = block
            .split_once("<<'END'\n")
            .and_then(|(_, rest)| rest.split_once("END\n"))
            .map_or("", |(input, _)| input);
        for line in block
            .lines()
            .filter_map(|line| line.strip_prefix("sandtable "))
        {
            run(line.split(['#', '|', '<']).next().unwrap(), input);
        }
    }
}

#[test]
fn every_sheet_and_table_imports() {
    for table in &examples("csv") {
        run("import units - --into game.toml", table);
    }
    for sheet in &examples("text") {
        run("import addenda - --into game.toml", sheet);
    }
}

/// A list of changes is tried as a scenario's, and anything else is laid over the game.
#[test]
fn every_piece_of_a_game_file_is_sound() {
    fn lay_over(game: &mut toml::Table, piece: toml::Table) {
        for (key, value) in piece {
            match (game.get_mut(&key), value) {
                (Some(toml::Value::Table(under)), toml::Value::Table(over)) => {
                    lay_over(under, over)
                }
                (_, value) => _ = game.insert(key, value),
            }
        }
    }
    for piece in examples("toml") {
        let mut game = FORD.parse().unwrap();
        let head = if piece.starts_with("changes") {
            "[scenarios.main]\n"
        } else {
            ""
        };
        lay_over(&mut game, format!("{head}{piece}").parse().unwrap());
        let findings = GameFile::parse(&game.to_string())
            .unwrap()
            .check(&Options::default())
            .unwrap();
        assert_eq!(
            findings
                .iter()
                .find(|finding| finding.severity == Severity::Error),
            None,
            "{piece}"
        );
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for (file, page) in pages() {
        let without_code = String::from_iter(page.split('`').step_by(2));
        for link in without_code
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|it| !it.starts_with("http"))
        {
            let (name, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                file.clone()
            } else {
                file.with_file_name(name)
            };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| {
                    line.starts_with('#') && anchor(line.trim_start_matches(['#', ' '])) == heading
                })
            };
            assert!(
                target.exists() && (heading.is_empty() || has_heading()),
                "{}: {link}",
                file.display()
            );
        }
    }
}
