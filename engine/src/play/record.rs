//! A game record: one input a line, with `expect` and `refuse` lines that test the rules.

use super::{Input, State};
use crate::layers::{AsOf, Edition};
use serde_json::Value as Json;

/// A line of a record that was refused, or whose expectation failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct RecordError {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

#[derive(Debug)]
pub struct Record<'a> {
    /// What its first lines ask for.
    pub edition: Edition,
    lines: Vec<(usize, &'a str)>,
}

fn split_verb(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim())
}

impl<'a> Record<'a> {
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let mut record = Self { edition: Edition::default(), lines: Vec::new() };
        // A lone carriage return ends a line too, or a comment would swallow the inputs after it.
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let lines = lines.map(|line| line.split('#').next().unwrap_or_default().trim());
        let mut headers = std::collections::HashSet::new();
        for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            let fail = |message| RecordError { line: number, message };
            let (verb, rest) = split_verb(line);
            match &*verb {
                "scenario" | "as-of" | "variant" if !record.lines.is_empty() => {
                    return Err(fail(format!("“{verb}” must come before the first input.")));
                }
                "scenario" | "as-of" if !headers.insert(verb.clone()) => {
                    return Err(fail(format!("A record has only one “{verb}” line.")));
                }
                "scenario" => record.edition.scenario = Some(rest.into()),
                "as-of" => record.edition.as_of = rest.parse::<AsOf>().map_err(fail)?,
                "variant" => record.edition.variants.push(rest.into()),
                _ => record.lines.push((number, line)),
            }
        }
        Ok(record)
    }

    /// Plays the record on a state. At a fault it stops, with the state as it was before that line.
    pub fn replay(&self, state: &mut State, mut after_input: impl FnMut(&State)) -> Result<(), RecordError> {
        for &(number, line) in &self.lines {
            let play = |line| {
                Input::parse(line, state.board())
                    .and_then(|input| state.after(&input).map_err(|refusal| refusal.explain(state.board())))
            };
            let outcome = match split_verb(line) {
                (verb, rest) if verb == "expect" => expect(state, rest),
                (verb, "") if verb == "refuse" => Err("Write it as “refuse INPUT”.".into()),
                // A mistyped verb would pass for a refusal, and test nothing.
                (verb, rest) if verb == "refuse" && !Input::is_verb(&split_verb(rest).0) => play(rest).map(drop),
                (verb, rest) if verb == "refuse" => {
                    play(rest).map_or(Ok(()), |_| Err("This input should be refused, but it is allowed.".into()))
                }
                _ => play(line).map(|next| {
                    *state = next;
                    after_input(state);
                }),
            };
            outcome.map_err(|why| RecordError { line: number, message: format!("{line}: {why}") })?;
        }
        Ok(())
    }
}

fn expect(state: &State, rest: &str) -> Result<(), String> {
    let (key, wanted) = rest.split_once(char::is_whitespace).ok_or("Write it as “expect KEY VALUE”.")?;
    let summary = state.summary();
    let found = match key.split('.').try_fold(&summary, |json, key| json.get(key)) {
        None => return Err(format!("The state has no “{key}”.")),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    };
    if found.to_lowercase() == wanted.trim().to_lowercase() { Ok(()) } else { Err(format!("It is {found}.")) }
}
