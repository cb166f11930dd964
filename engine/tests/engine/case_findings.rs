//! What the validator and `show` make of the cases in `tests/cases`.

use crate::cases::{Case, all_in, judge_all};
use crate::fixes::with_fixes;
use crate::helpers::{document, lookup};
use sandtable_engine::{Finding, GameFile, Options, Severity};
use sandtable_format::model::Reading;

const FOLDER: &str = "tests/cases";

#[test]
fn every_case_has_the_findings_and_values_that_it_states() {
    judge_all(FOLDER, judge);
}

#[test]
fn every_code_has_a_case() {
    let cases = all_in(FOLDER).into_values();
    let mut found: Vec<_> = cases
        .flat_map(|case| case.finds.into_iter().chain(case.only))
        .collect();
    // A case has no folder, so this one is tried in `missing_pictures.rs`.
    found.push("missing-picture".into());
    let untried: Vec<_> = sandtable_check::codes()
        .map(|code| code.name)
        .filter(|&name| found.iter().all(|it| it != name))
        .collect();
    assert!(untried.is_empty(), "{untried:?}");
}

fn judge(case: &Case) -> Result<(), String> {
    let states_findings =
        case.clean || case.silent || !case.finds.is_empty() || case.only.is_some();
    if !states_findings && case.play.is_none() && case.shows.is_empty() {
        return Err("the case states nothing".into());
    }
    let game = GameFile::parse(&case.text()).unwrap();
    let mut options = Options::default();
    options.scenario = case.values_of("--scenario").pop();
    options.as_of = case.values_of("--as-of").pop();
    options.variants = case.values_of("--variant");
    if case.play.is_some()
        && let Err(why) = game.replay("", &options)
    {
        return Err(format!("the validator bars play: {why:?}"));
    }
    if states_findings {
        let findings = game.check(&options).unwrap();
        if !are_as_stated(case, &findings) {
            let told = findings
                .iter()
                .filter(|finding| case.base.is_some() || finding.code != "never-placed");
            let told: Vec<_> = told.map(|it| (it.code, &it.message)).collect();
            return Err(format!("found {told:?}"));
        }
    }
    if let Some(title) = &case.fix {
        try_fix(case, title)?;
    }
    for (key, wanted) in &case.shows {
        let shown = game.show(&options).unwrap();
        if lookup(&shown, key) != Some(&serde_json::json!(wanted)) {
            return Err(format!("{key} is {:?}, not {wanted}", lookup(&shown, key)));
        }
    }
    Ok(())
}

fn are_as_stated(case: &Case, findings: &[Finding]) -> bool {
    let has_code = |code: &String| findings.iter().any(|it| it.code == code);
    let has_words = |words: &String| findings.iter().any(|it| it.message.contains(words));
    let is_whole = |finding: &Finding| finding.line > 0 && !finding.message.is_empty();
    let has_only_hints = findings.iter().all(|it| it.severity == Severity::Hint);
    case.finds.iter().chain(&case.only).all(has_code)
        && case.says.iter().all(has_words)
        && findings.iter().all(is_whole)
        && (case.only.is_none() || findings.len() == 1)
        && (!case.clean || has_only_hints)
        && (!case.silent || findings.is_empty())
}

fn try_fix(case: &Case, title: &str) -> Result<(), String> {
    let file = document(&case.text());
    let findings = with_fixes(&file).into_iter();
    let fixes: Vec<_> = findings.flat_map(|finding| finding.fixes).collect();
    let Some(fix) = fixes.iter().find(|fix| fix.title == title) else {
        let titles: Vec<_> = fixes.iter().map(|fix| &fix.title).collect();
        return Err(format!("its fixes are {titles:?}"));
    };
    let mended = fix.applied_to(&Reading::of(file)).unwrap();
    match sandtable_check::check(&mended, &Default::default()).first() {
        Some(left) => Err(format!("its fix leaves {}", left.message())),
        None => Ok(()),
    }
}
