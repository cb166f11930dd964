//! Every code is explained, and the manual says what the program says.

use sandtable_check::{codes, explain, manual};
use std::collections::BTreeSet;

/// A check reports by a `Code`, which cannot be written without its explanation, nor outside the validator.
#[test]
fn every_code_that_a_check_can_report_is_in_the_catalogue() {
    let mut written = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/check/src")).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        written.extend(
            source
                .split("= Code {")
                .skip(1)
                .map(|rest| rest.split('"').nth(1).unwrap().to_owned()),
        );
    }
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
