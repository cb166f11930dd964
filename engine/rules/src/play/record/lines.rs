//! A game record: one input a line, with `expect` and `refuse` lines that test the rules.

use crate::play::{Input, State};
use sandtable_format::layers::{Edition, Fingerprint};
use serde_json::Value as Json;
use std::collections::HashSet;

/// A line of a record that was refused, or whose expectation failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct RecordError {
    /// The number of the line, counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub message: String,
}

/// The text of a record, read into its header and its lines.
#[derive(Debug, Default)]
pub struct Record<'a> {
    /// The edition that its first lines ask for.
    pub edition: Edition,
    /// The fingerprint of the game that was played. Without one, the record follows the game.
    pub fingerprint: Option<Fingerprint>,
    pub lines: Vec<Line<'a>>,
}

/// A line that is not blank and not a header. It has a text, a note or both.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its number, counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// What follows `#`.
    pub note: &'a str,
}

impl<'a> Line<'a> {
    fn read(number: usize, whole: &'a str) -> Self {
        let (text, note) = whole.split_once('#').unwrap_or((whole, ""));
        Self {
            number,
            text: text.trim(),
            note: note.trim(),
        }
    }

    /// Plays the line: an input gives the next state, and a test or a note gives none.
    pub fn play(&self, state: &State) -> Result<Option<(Input, State)>, String> {
        let (verb, rest) = split_verb(self.text);
        match verb.as_str() {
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
        let (verb, _) = split_verb(self.text);
        verb == "expect" || verb == "refuse"
    }
}

/// A line's first word, in lower case, and the rest of it.
fn split_verb(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim())
}

impl<'a> Record<'a> {
    /// Reads the header. Inputs are read only as they are played, since they need a board.
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let mut record = Self::default();
        let mut headers_seen = HashSet::new();
        // A lone carriage return ends a line too, or a comment would swallow the inputs after it.
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .flat_map(|line| line.split('\r'));
        for (number, whole) in (1..).zip(lines) {
            let line = Line::read(number, whole);
            if let Err(message) = record.add(line, &mut headers_seen) {
                return Err(RecordError {
                    line: number,
                    message,
                });
            }
        }
        Ok(record)
    }

    fn add(&mut self, line: Line<'a>, headers_seen: &mut HashSet<String>) -> Result<(), String> {
        if line.text.is_empty() && line.note.is_empty() {
            return Ok(());
        }
        let (verb, rest) = split_verb(line.text);
        if !matches!(&*verb, "scenario" | "as-of" | "variant" | "fingerprint") {
            self.lines.push(line);
            return Ok(());
        }
        if self.lines.iter().any(|line| !line.text.is_empty()) {
            return Err(format!("“{verb}” must come before the first input."));
        }
        if verb != "variant" && headers_seen.contains(&verb) {
            return Err(format!("A record has only one “{verb}” line."));
        }
        match verb.as_str() {
            "scenario" => self.edition.scenario = Some(rest.into()),
            "as-of" => self.edition.as_of = rest.parse()?,
            "variant" => self.edition.variants.push(rest.into()),
            _ => self.fingerprint = Some(rest.parse()?),
        }
        headers_seen.insert(verb);
        Ok(())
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
        let mut header = String::new();
        if let Some(id) = &edition.scenario {
            header += &format!("scenario {id}\n");
        }
        if let Some(date) = Option::<String>::from(edition.as_of) {
            header += &format!("as-of {date}\n");
        }
        for id in &edition.variants {
            header += &format!("variant {id}\n");
        }
        header
    }
}

/// `expect KEY VALUE` compares a value of the state's summary.
fn expect(state: &State, rest: &str) -> Result<(), String> {
    let Some((key, wanted)) = rest.split_once(char::is_whitespace) else {
        return Err("Write it as “expect KEY VALUE”.".into());
    };
    // A summary of every unit for every line would make a long record slow.
    let board = state.board();
    let in_units = key.strip_prefix("units.");
    let named_unit = in_units.and_then(|rest| rest.split('.').next());
    let units_asked_for = board
        .units()
        .filter(|&unit| key == "units" || named_unit == Some(board[unit].id.as_str()));
    let summary = state.summary_with(units_asked_for);
    let found = match key.split('.').try_fold(&summary, |json, key| json.get(key)) {
        None => return Err(format!("The state has no “{key}”.")),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    };
    if found.to_lowercase() != wanted.trim().to_lowercase() {
        return Err(format!("It is {found}."));
    }
    Ok(())
}

/// `refuse INPUT` passes if a rule refuses the input. One that cannot even be read is a fault,
/// since it would test nothing.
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
    let Err(refusal) = state.check(&input) else {
        return Err("This input should be refused, but it is allowed.".into());
    };
    let given = refusal.explain(state.board());
    let wanted = reason.get(1..).unwrap_or_default().join(" ");
    if !given.to_lowercase().contains(&wanted.to_lowercase()) {
        return Err(format!("It is refused for another reason: {given}"));
    }
    Ok(())
}
