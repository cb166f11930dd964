//! Plays the record of each case in `engine/tests/cases`.

#[path = "../../tests/cases/mod.rs"]
mod cases;

use cases::{Case, judge_all};
use sandtable_format::file::Source;
use sandtable_format::layers::InForce;
use sandtable_rules::board::Board;
use sandtable_rules::play::{Record, State};
use std::sync::Arc;

#[test]
fn every_case_plays_as_its_record_says() {
    judge_all("../tests/cases", judge);
}

fn judge(case: &Case) -> Result<(), String> {
    let Some(record) = &case.play else {
        return Ok(());
    };
    // An input that is refused for another reason would leave its rule untested.
    for line in record.lines() {
        if line.starts_with("refuse ") && !line.contains(" because ") {
            return Err(format!("“{line}” gives no reason"));
        }
    }
    let log = play(case, record)?;
    if let Some(line) = case.logs.iter().find(|line| !log.contains(line)) {
        return Err(format!("“{line}” is not in {log:#?}"));
    }
    if !case.option.is_empty() {
        let mut without = case.clone();
        without.option.clear();
        if play(&without, record).is_ok() {
            return Err("it plays the same without the option".into());
        }
    }
    Ok(())
}

/// The log of the record.
fn play(case: &Case, record: &str) -> Result<Vec<String>, String> {
    let record = Record::parse(record).map_err(|fault| fault.to_string())?;
    let mut edition = record.edition.clone();
    for id in case.values_of("--scenario") {
        edition.scenario = Some(id.as_str().into());
    }
    for date in case.values_of("--as-of") {
        edition.as_of = date.parse()?;
    }
    for id in case.values_of("--variant") {
        edition.variants.push(id.as_str().into());
    }
    let source = Source::parse(&case.text()).unwrap();
    let in_force = InForce::resolve(source.document(), &edition, None);
    let board = Arc::new(Board::compile(&in_force));
    let mut state = State::start(board.clone());
    let mut log = Vec::new();
    let mut tell = |state: &State| {
        log.extend(state.log().iter().map(|event| event.describe(&board)));
    };
    tell(&state);
    let outcome = record.replay(&mut state, tell);
    outcome.map_err(|fault| fault.to_string())?;
    Ok(log)
}
