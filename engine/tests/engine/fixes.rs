//! Fixing a file unasked, and dismissing findings.

use crate::changes::with_changes;
use crate::helpers::{FORD, document, findings, replaced, saved_after};
use sandtable_check::{Finding, check, mend, offer_fixes, restoration, review};
use sandtable_format::document::Value;
use sandtable_format::file::Source;
use sandtable_format::layers::Edition;
use sandtable_format::model::Reading;

pub fn with_fixes(file: &Value) -> Vec<Finding> {
    let mut findings = check(file, &Edition::default());
    offer_fixes(
        file,
        &Edition::default(),
        &Default::default(),
        &mut findings,
        &|| false,
    )
    .unwrap();
    findings
}

fn spoiled(faults: &[(&str, &str)]) -> String {
    faults
        .iter()
        .fold(FORD.into(), |text, (old, new)| replaced(&text, old, new))
}

fn mended(text: &str) -> Option<String> {
    mend(&Source::parse(text).unwrap(), &Edition::default())
        .unwrap()
        .text
}

#[track_caller]
fn mends_to(text: &str, wanted: &str) {
    let text = mended(text).unwrap();
    let differing: Vec<_> = text
        .lines()
        .zip(wanted.lines())
        .filter(|(line, wanted)| line != wanted)
        .take(5)
        .collect();
    assert!(text == wanted, "{differing:#?}");
}

#[test]
fn plain_fixes_give_back_the_very_bytes() {
    let text = spoiled(&[
        ("limit = 2,", "limmit = 2,"),
        ("capacity = 30", "capasity = 30"),
        ("[unit_types]", "[unit_typs]"),
        ("formation = \"red-horse\"", "formation = \"red-hose\""),
        ("combat = [5, 3]", "combat = [3, 5]"),
        ("duke = \"0504\"", "duek = \"0504\""),
        ("lane defile gate", "lane defil gate"),
        ("rules.rout.retreat\", from", "rules.rout.retraet\", from"),
        ("[\"Disrupted\"", "[\"Disruptd\""),
        ("{rules.rout.retreat}", "{rules.ruot.retreat}"),
        ("[\"rules.fire\"]", "[\"rules.fier\"]"),
        (". m . . . . . w w .", ". M . . . . . w w ."),
    ]);
    let dressed = |text: &str| {
        format!(
            "\u{feff}{}",
            text.replace(" = 30\n", " = 30  # counters\n")
                .replace('\n', "\r\n")
        )
    };
    mends_to(&text, FORD);
    mends_to(&dressed(&text), &dressed(FORD));
}

#[test]
fn a_misspelt_header_is_one_finding_and_is_corrected_where_it_stands() {
    for header in [
        "[rules]",
        "[rules.phases]",
        "[scenarios.main.setup]",
        "[tables.melee]",
        "[tracks.approach.boxes]",
        "[map]",
    ] {
        let text = replaced(FORD, header, &format!("{}{}", &header[..2], &header[1..]));
        assert_eq!(
            findings(&text)
                .iter()
                .map(|finding| finding.code)
                .collect::<Vec<_>>(),
            ["unknown-key"],
            "{header}"
        );
        mends_to(&text, FORD);
    }
    mends_to(&FORD.replace("[tables.", "[tabels."), FORD);
}

#[test]
fn a_value_is_fixed_in_the_change_that_sets_it() {
    let game = |steps| {
        with_changes(
            FORD,
            &format!("{{ path = 'units.b1.combat', to = {steps} }}"),
        )
    };
    mends_to(&game("[1, 6]"), &game("[6, 1]"));
}

#[test]
fn what_needs_a_decision_or_loses_work_is_left_alone() {
    assert_eq!(mended(FORD), None);
    for fault in [
        ("limit = 2,", "limit = 2, limmit = 3,"),
        ("limit = 2,", "limit = 2, remark = 'ask Jo',"),
        ("\"1-3\"", "\"2-3\""),
        ("4 = [\"-\", \"DB\", \"EX\", \"R\"]\n", ""),
        (". m . . . . . w w .", ". m . . . . w w ."),
        ("[\"b4\", \"b5\"]", "[\"b4\", \"b55\"]"),
    ] {
        let text = spoiled(&[fault]);
        assert!(
            !with_fixes(&document(&text))[0].fixes.is_empty(),
            "{fault:?}"
        );
        assert_eq!(mended(&text), None, "{fault:?}");
    }
}

#[test]
fn a_fix_that_would_put_an_addendum_in_conflict_is_not_offered() {
    let game = spoiled(&[("b1 = \"0604\"", "b1 = \"0307\"")]);
    assert_eq!(with_fixes(&document(&game))[0].fixes.len(), 1);
    let guarded = with_changes(
        &game,
        "{ path = 'scenarios.main.setup.b1.at', from = '0307', to = '0307' }",
    );
    let printed = Edition {
        as_of: "printed".parse().unwrap(),
        ..Edition::default()
    };
    let mut found = check(&document(&guarded), &printed);
    offer_fixes(
        &document(&guarded),
        &printed,
        &Default::default(),
        &mut found,
        &|| false,
    )
    .unwrap();
    assert_eq!(
        (found[0].code, found[0].fixes.len()),
        ("impassable-setup", 0)
    );
}

fn first_dismissed(text: &str) -> String {
    let dismissal = check(&document(text), &Edition::default())[0].dismissal("A tunnel.");
    saved_after(text, |edit| edit.carry_out(&[dismissal]))
}

#[test]
fn a_dismissal_stays_with_its_member_of_a_list_and_can_be_taken_back() {
    let text = spoiled(&[("\"1003\", \"1004\"", "\"0803\", \"0805\"")]);
    let dismissed = first_dismissed(&text);
    for text in [
        replaced(&dismissed, "\"0803\", \"0805\"", "\"0805\", \"0803\""),
        dismissed.clone(),
    ] {
        let left: Vec<_> = findings(&text)
            .into_iter()
            .map(|finding| finding.message)
            .collect();
        assert!(left.len() == 1 && left[0].contains("0805"), "{left:?}");
    }
    let Reading {
        document: file,
        game,
        ..
    } = Reading::of(document(&dismissed));
    let hidden = review(
        &file,
        &Edition::default(),
        &Default::default(),
        None,
        &Default::default(),
        &|| false,
    )
    .unwrap()
    .dismissed;
    assert!(hidden[0].is_dismissed_by(&game.dismissed[0]) && hidden[0].headline.contains("0803"));
    assert_eq!(game.dismissed[0].reason.as_deref(), Some("A tunnel."));
    let change = restoration(&file, &game.dismissed[0]).unwrap();
    assert_eq!(
        saved_after(&dismissed, |edit| edit.carry_out(&[change])),
        text
    );
}

#[test]
fn a_dismissal_leaves_other_findings_at_its_path() {
    let text = first_dismissed(&spoiled(&[("\"Disrupted\", \"Routed\", ", "")]));
    let left: Vec<_> = findings(&text)
        .into_iter()
        .map(|finding| finding.message)
        .collect();
    assert!(left.len() == 1 && left[0].contains("Routed"), "{left:?}");
}
