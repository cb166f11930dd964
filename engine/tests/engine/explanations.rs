//! Every code is explained, and the manual says what the program says.

use sandtable_check::{codes, explain, manual};
use std::collections::BTreeSet;
use std::path::Path;

/// The name of each `Code` in the files of a folder and of its subfolders.
fn codes_written_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            names.extend(codes_written_in(&path));
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap();
        for rest in source.split("= Code {").skip(1) {
            names.push(rest.split('"').nth(1).unwrap().to_owned());
        }
    }
    names
}

/// A check reports by a `Code`, which cannot be written without its explanation, nor outside the validator.
#[test]
fn every_code_that_a_check_can_report_is_in_the_catalogue() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/check/src");
    let mut written = codes_written_in(Path::new(source));
    written.sort();
    assert_eq!(
        written,
        Vec::from_iter(codes().map(|code| code.name).collect::<BTreeSet<_>>())
    );
    for code in codes() {
        assert!(
            code.parts()
                .iter()
                .all(|(_, text)| text.ends_with(['.', '”'])),
            "{}",
            code.name
        );
    }
}

#[test]
fn a_wrong_code_gives_the_nearest() {
    assert_eq!(
        explain("overstacked").unwrap().severity_in_words(),
        "error or warning"
    );
    assert_eq!(explain("overstaked").unwrap_err(), "overstacked");
    assert_eq!(explain("too-late").unwrap_err(), "arrives-too-late");
}

#[test]
fn the_page_of_checks_is_current() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/checks.md");
    if std::env::var("UPDATE_CHECKS").is_ok_and(|flag| flag == "1") {
        std::fs::write(file, manual()).unwrap();
    }
    let published = std::fs::read_to_string(file).unwrap();
    assert!(
        published.lines().eq(manual().lines()),
        "docs/checks.md is stale: run the tests with UPDATE_CHECKS=1"
    );
}
