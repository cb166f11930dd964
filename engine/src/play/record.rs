//! A game record: one input a line, with `expect` and `refuse` lines that test the rules.

use super::{Input, State};
use crate::layers::{AsOf, Edition};
use crate::model::{Game, Kind};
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
        let play = |line| -> Result<_, String> {
            let input = Input::parse(line, state.board())?;
            let next = state.after(&input).map_err(|refusal| refusal.explain(state.board()))?;
            Ok(Some((input, next)))
        };
        match split_verb(self.text) {
            (verb, _) if verb.is_empty() => Ok(None),
            (verb, rest) if verb == "expect" => expect(state, rest).map(|()| None),
            (verb, "") if verb == "refuse" => Err("Write it as “refuse INPUT”.".into()),
            // A mistyped verb would pass for a refusal, and test nothing.
            (verb, rest) if verb == "refuse" && !Input::is_verb(&split_verb(rest).0) => play(rest).map(|_| None),
            (verb, rest) if verb == "refuse" => {
                play(rest).map_or(Ok(None), |_| Err("This input should be refused, but it is allowed.".into()))
            }
            _ => play(self.text),
        }
    }
}

impl Edition {
    /// Says so if it names a scenario or a variant that the game does not have.
    pub fn lacking_in(&self, game: &Game) -> Option<String> {
        let scenario = self.scenario.iter().map(|id| (Kind::Scenario, id.as_str()));
        let mut named = scenario.chain(self.variants.iter().map(|id| (Kind::Variant, id.as_str())));
        let (kind, id) = named.find(|(kind, id)| !game.ids(*kind).contains(id))?;
        let others = Some(game.ids(kind).join(", ")).filter(|ids| !ids.is_empty()).unwrap_or("none".into());
        Some(format!("the game has no {} “{id}”; it has {others}", kind.noun()))
    }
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
        let lines =
            lines.map(|line| line.split_once('#').unwrap_or((line, ""))).map(|(text, note)| (text.trim(), note.trim()));
        let mut headers = std::collections::HashSet::new();
        for (number, (line, note)) in (1..).zip(lines).filter(|(_, parts)| *parts != ("", "")) {
            let fail = |message| RecordError { line: number, message };
            let (verb, rest) = split_verb(line);
            match &*verb {
                "scenario" | "as-of" | "variant" if record.lines.iter().any(|line| !line.text.is_empty()) => {
                    return Err(fail(format!("“{verb}” must come before the first input.")));
                }
                "scenario" | "as-of" if !headers.insert(verb.clone()) => {
                    return Err(fail(format!("A record has only one “{verb}” line.")));
                }
                "scenario" => record.edition.scenario = Some(rest.into()),
                "as-of" => record.edition.as_of = rest.parse::<AsOf>().map_err(fail)?,
                "variant" => record.edition.variants.push(rest.into()),
                _ => record.lines.push(Line { number, text: line, note }),
            }
        }
        Ok(record)
    }

    /// Plays the record on a state. At a fault it stops, with the state as it was before that line.
    pub fn replay(&self, state: &mut State, mut after_input: impl FnMut(&State)) -> Result<(), RecordError> {
        for line in &self.lines {
            let fault = |why| RecordError { line: line.number, message: format!("{}: {why}", line.text) };
            if let Some((_, next)) = line.play(state).map_err(fault)? {
                *state = next;
                after_input(state);
            }
        }
        Ok(())
    }

    /// The lines with which a record of this edition begins.
    pub fn header(edition: &Edition) -> String {
        let as_of = match edition.as_of {
            AsOf::Latest => None,
            AsOf::Printed => Some("as-of printed\n".into()),
            AsOf::Day(day) => Some(format!("as-of {day}\n")),
        };
        let scenario = edition.scenario.iter().map(|id| format!("scenario {id}\n"));
        scenario.chain(as_of).chain(edition.variants.iter().map(|id| format!("variant {id}\n"))).collect()
    }
}

fn expect(state: &State, rest: &str) -> Result<(), String> {
    let (key, wanted) = rest.split_once(char::is_whitespace).ok_or("Write it as “expect KEY VALUE”.")?;
    let unit = key.strip_prefix("units.").and_then(|rest| rest.split('.').next());
    let is_asked = |&it: &crate::board::UnitIx| key == "units" || unit == Some(state.board()[it].id.as_str());
    let summary = state.summary_with(state.board().units().filter(is_asked));
    let found = match key.split('.').try_fold(&summary, |json, key| json.get(key)) {
        None => return Err(format!("The state has no “{key}”.")),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    };
    if found.to_lowercase() == wanted.trim().to_lowercase() { Ok(()) } else { Err(format!("It is {found}.")) }
}
