//! A game record: one input a line, with `expect` and `refuse` lines that test the rules.

use crate::play::{Input, State};
use sandtable_format::file::without_byte_order_mark;
use sandtable_format::layers::{Edition, Fingerprint};
use sandtable_format::model::{Header, RecordLine};
use sandtable_format::wording::without_number;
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
        match RecordLine::parse(self.text) {
            RecordLine::Blank => {}
            RecordLine::Expect { key, value } => expect(state, key, value)?,
            RecordLine::Refuse { input, because } => refuse(state, input, because)?,
            RecordLine::Header(..) | RecordLine::Input(_) => {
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
        matches!(
            RecordLine::parse(self.text),
            RecordLine::Expect { .. } | RecordLine::Refuse { .. }
        )
    }
}

impl<'a> Record<'a> {
    /// Reads the header. Inputs are read only as they are played, since they need a board.
    pub fn parse(text: &'a str) -> Result<Self, RecordError> {
        let mut record = Self::default();
        let mut headers_seen = HashSet::new();
        // A lone carriage return ends a line too, or a comment would swallow the inputs after it.
        let lines = without_byte_order_mark(text)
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

    fn add(&mut self, line: Line<'a>, headers_seen: &mut HashSet<Header>) -> Result<(), String> {
        if line.text.is_empty() && line.note.is_empty() {
            return Ok(());
        }
        let RecordLine::Header(header, value) = RecordLine::parse(line.text) else {
            self.lines.push(line);
            return Ok(());
        };
        let verb = header.word();
        if self.lines.iter().any(|line| !line.text.is_empty()) {
            return Err(format!("“{verb}” must come before the first input."));
        }
        if header != Header::Variant && headers_seen.contains(&header) {
            return Err(format!("A record has only one “{verb}” line."));
        }
        match header {
            Header::Scenario => self.edition.scenario = Some(value.into()),
            Header::AsOf => self.edition.as_of = value.parse()?,
            Header::Variant => self.edition.variants.push(value.into()),
            Header::Fingerprint => self.fingerprint = Some(value.parse()?),
        }
        headers_seen.insert(header);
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
fn expect(state: &State, key: &str, wanted: &str) -> Result<(), String> {
    if wanted.is_empty() {
        return Err("Write it as “expect KEY VALUE”.".into());
    }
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
    if found.to_lowercase() != wanted.to_lowercase() {
        return Err(format!("It is {found}."));
    }
    Ok(())
}

/// `refuse INPUT` passes if a rule refuses the input. One that cannot even be read is a fault,
/// since it would test nothing.
fn refuse(state: &State, input: &str, because: Option<&str>) -> Result<(), String> {
    if input.is_empty() || because == Some("") {
        return Err("Write it as “refuse INPUT” or “refuse INPUT because WORDS”.".into());
    }
    let input = Input::parse(input, state.board())?;
    let Err(refusal) = state.check(&input) else {
        return Err("This input should be refused, but it is allowed.".into());
    };
    let given = refusal.explain(state.board());
    let words: Vec<_> = because.unwrap_or_default().split_whitespace().collect();
    let wanted = words.join(" ");
    // To rename a unit may change “has” to “have”, which must not break an example.
    let is_said = given.to_lowercase().contains(&wanted.to_lowercase())
        || without_number(&given).contains(&without_number(&wanted));
    if !is_said {
        return Err(format!("It is refused for another reason: {given}"));
    }
    Ok(())
}
