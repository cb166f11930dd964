//! A game record: one input a line, with `expect` and `refuse` lines that test the rules.

use super::{Input, State};
use sandtable_format::layers::{AsOf, Edition, Fingerprint};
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

#[derive(Debug, Default)]
pub struct Record<'a> {
    /// What its first lines ask for.
    pub edition: Edition,
    /// Of the game that was played. Without one, it follows the game.
    pub fingerprint: Option<Fingerprint>,
    pub lines: Vec<Line<'a>>,
}

/// A line that is not blank and not a header. It has a text, a note or both.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// What follows `#`.
    pub note: &'a str,
}

impl Line<'_> {
    /// Plays the line: an input gives the next state, and a test or a note gives none.
    pub fn play(&self, state: &State) -> Result<Option<(Input, State)>, String> {
        let (verb, rest) = split_verb(self.text);
        match &*verb {
            "" => {}
            "expect" => expect(state, rest)?,
            "refuse" => refuse(state, rest)?,
            _ => {
                let input = Input::parse(self.text, state.board())?;
                let next = state
                    .after(&input)
                    .map_err(|refusal| refusal.explain(state.board()))?;
                return Ok(Some((input, next)));
            }
        }
        Ok(None)
    }

    /// Whether it is an `expect` or a `refuse` line.
    pub fn is_test(&self) -> bool {
        matches!(&*split_verb(self.text).0, "expect" | "refuse")
    }
}

fn split_verb(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim())
}

impl<'a> Record<'a> {
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let mut record = Self::default();
        // A lone carriage return ends a line too, or a comment would swallow the inputs after it.
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .flat_map(|line| line.split('\r'));
        let lines = lines
            .map(|line| line.split_once('#').unwrap_or((line, "")))
            .map(|(text, note)| (text.trim(), note.trim()));
        let mut headers = std::collections::HashSet::new();
        for (number, (line, note)) in (1..).zip(lines).filter(|(_, parts)| *parts != ("", "")) {
            let fail = |message| RecordError {
                line: number,
                message,
            };
            let (verb, rest) = split_verb(line);
            match &*verb {
                "scenario" | "as-of" | "variant" | "fingerprint"
                    if record.lines.iter().any(|line| !line.text.is_empty()) =>
                {
                    return Err(fail(format!("“{verb}” must come before the first input.")));
                }
                "scenario" | "as-of" | "fingerprint" if !headers.insert(verb.clone()) => {
                    return Err(fail(format!("A record has only one “{verb}” line.")));
                }
                "scenario" => record.edition.scenario = Some(rest.into()),
                "as-of" => record.edition.as_of = rest.parse::<AsOf>().map_err(fail)?,
                "variant" => record.edition.variants.push(rest.into()),
                "fingerprint" => record.fingerprint = Some(rest.parse().map_err(fail)?),
                _ => record.lines.push(Line {
                    number,
                    text: line,
                    note,
                }),
            }
        }
        Ok(record)
    }

    /// Plays the record on a state. At a fault it stops, with the state as it was before that line.
    pub fn replay(
        &self,
        state: &mut State,
        mut after_input: impl FnMut(&State),
    ) -> Result<(), RecordError> {
        for line in &self.lines {
            let fault = |why| RecordError {
                line: line.number,
                message: format!("{}: {why}", line.text),
            };
            if let Some((_, next)) = line.play(state).map_err(fault)? {
                *state = next;
                after_input(state);
            }
        }
        Ok(())
    }

    /// The lines that name an edition, with which an example of play begins.
    pub fn header(edition: &Edition) -> String {
        let as_of = Option::<String>::from(edition.as_of).map(|date| format!("as-of {date}\n"));
        let scenario = edition.scenario.iter().map(|id| format!("scenario {id}\n"));
        scenario
            .chain(as_of)
            .chain(edition.variants.iter().map(|id| format!("variant {id}\n")))
            .collect()
    }
}

fn expect(state: &State, rest: &str) -> Result<(), String> {
    let (key, wanted) = rest
        .split_once(char::is_whitespace)
        .ok_or("Write it as “expect KEY VALUE”.")?;
    let unit = key
        .strip_prefix("units.")
        .and_then(|rest| rest.split('.').next());
    let is_asked =
        |&it: &crate::board::UnitIx| key == "units" || unit == Some(state.board()[it].id.as_str());
    let summary = state.summary_with(state.board().units().filter(is_asked));
    let found = match key.split('.').try_fold(&summary, |json, key| json.get(key)) {
        None => return Err(format!("The state has no “{key}”.")),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    };
    if found.to_lowercase() == wanted.trim().to_lowercase() {
        Ok(())
    } else {
        Err(format!("It is {found}."))
    }
}

/// Only an input that can be read is refused by a rule. Any other would pass, and test nothing.
fn refuse(state: &State, rest: &str) -> Result<(), String> {
    let words: Vec<_> = rest.split_whitespace().collect();
    let input_length = words
        .iter()
        .position(|word| word.eq_ignore_ascii_case("because"))
        .unwrap_or(words.len());
    let (input, reason) = words.split_at(input_length);
    if input.is_empty() || reason.len() == 1 {
        return Err("Write it as “refuse INPUT” or “refuse INPUT because WORDS”.".into());
    }
    let input = Input::parse(&input.join(" "), state.board())?;
    let Err(refusal) = state.after(&input) else {
        return Err("This input should be refused, but it is allowed.".into());
    };
    let given = refusal.explain(state.board());
    let wanted = reason.get(1..).unwrap_or_default().join(" ");
    if !given.to_lowercase().contains(&wanted.to_lowercase()) {
        return Err(format!("It is refused for another reason: {given}"));
    }
    Ok(())
}
