//! Reads an errata sheet as people type it: in plain text or Markdown, wrapped or not.
//!
//! Every line that says anything ends up in an [`Entry`] or in a [`Leftover`].

mod dates;
mod dating;
mod draft;
mod furniture;
mod head;
mod kinds;
mod lines;
mod reader;
mod sections;
mod wrapping;

pub use dates::read_day;
pub use dating::DateProblem;

use crate::model::{AddendumKind, Day};
use std::ops::RangeInclusive;

pub const MAX_SHEET_BYTES: usize = 1024 * 1024;
pub(crate) const MAX_SHEET_LINES: usize = 20_000;
pub(crate) const MAX_SHEET_ENTRIES: usize = 2000;

/// Heads the quoted list of an entry's data changes in an exported sheet.
pub(super) const CHANGES_LABEL: &str = "Changes to the game";

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub entries: Vec<Entry>,
    pub leftovers: Vec<Leftover>,
    /// What had to be assumed about the sheet's dates.
    pub notes: Vec<String>,
    /// Why some entries have no date.
    pub date_problem: Option<DateProblem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// Absent only where the sheet has a `date_problem`.
    pub date: Option<Day>,
    pub kind: AddendumKind,
    pub sections: Vec<String>,
    pub name: Option<String>,
    pub text: String,
    /// What the designer should look at.
    pub notes: Vec<String>,
}

/// A line that is part of no entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Leftover {
    /// Counted from 1.
    pub line: usize,
    pub role: Role,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Title,
    Date,
    Heading,
    /// A preamble, or other text between entries.
    Remark,
    PageNumber,
    /// An exported entry's data changes in words, from which the data cannot be had back.
    DataChanges,
    SignOff,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Date => "date",
            Self::Heading => "heading",
            Self::Remark => "remark",
            Self::PageNumber => "page number",
            Self::DataChanges => "data changes",
            Self::SignOff => "sign-off",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("the sheet is larger than {} MB, the most that Sandtable imports", MAX_SHEET_BYTES >> 20)]
    TooLarge,
    #[error("the sheet has more than {MAX_SHEET_LINES} lines, the most that Sandtable imports")]
    TooManyLines,
    #[error("the sheet has more than {MAX_SHEET_ENTRIES} entries, the most that Sandtable imports at once")]
    TooManyEntries,
}

impl Sheet {
    /// `given` stands in for the sheet's date. In a sheet of several dated parts it dates only
    /// those whose own date is missing or unclear.
    pub fn read(text: &str, given: Option<Day>) -> Result<Self, SheetError> {
        if text.len() > MAX_SHEET_BYTES {
            return Err(SheetError::TooLarge);
        }
        if text.lines().nth(MAX_SHEET_LINES).is_some() {
            return Err(SheetError::TooManyLines);
        }
        Ok(dating::settle(reader::read(&lines::split(text))?, given))
    }
}

impl Entry {
    /// Its sections and name, or else its first words.
    pub fn heading(&self) -> String {
        let sections = self.sections.iter().map(|number| format!("§{number}")).collect::<Vec<_>>().join(", ");
        format!("{sections} {}", self.name.clone().unwrap_or_else(|| self.first_words())).trim().into()
    }

    pub(super) fn first_words(&self) -> String {
        let words = self.text.split_whitespace().take(5).collect::<Vec<_>>().join(" ");
        words.chars().take(48).collect()
    }
}

/// Whether a line of Markdown under an entry's heading would be read as more of that entry's text.
pub(super) fn reads_as_text(markdown: &str) -> bool {
    matches!(&lines::split(markdown)[..], [line] if !line.is_rule
        && line.marker.is_none()
        && !furniture::is_page_number(line)
        && !furniture::is_sign_off(line)
        && !furniture::names_part_of_game(line)
        && !furniture::names_kind(line) && !furniture::heads_remarks(&line.text)
        && furniture::date_line(line).is_none()
        && head::Head::read(&line.text).is_none_or(|head| head.kinds.is_empty()))
}
