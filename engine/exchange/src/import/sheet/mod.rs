//! Reads an errata sheet as people type it: in plain text or Markdown, wrapped or not.
//!
//! The text is read as `lines`, which are cut into `blocks`. The `outline` gives each block its place, the designer's
//! `adjustments` overrule that, and the `entries` are put together. Every line that says anything ends up in an
//! [`Entry`] or in a [`Leftover`].

mod adjustments;
mod blocks;
mod date_lines;
mod dates;
mod dating;
mod entries;
mod head;
mod headings;
mod kinds;
mod lines;
mod lists;
mod markdown;
mod outline;
mod remarks;
mod sections;
mod tables;
mod words;

pub use adjustments::{Adjustment, Adjustments};
pub use dates::read_day;
pub use dating::DateProblem;

use sandtable_format::model::{AddendumKind, Day};
use std::ops::RangeInclusive;

pub const MAX_SHEET_BYTES: usize = 1024 * 1024;
pub(crate) const MAX_SHEET_LINES: usize = 20_000;
pub(crate) const MAX_SHEET_ENTRIES: usize = 2000;

/// Heads the quoted list of an entry's data changes in an exported sheet.
pub const CHANGES_LABEL: &str = "Changes to the game";

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub entries: Vec<Entry>,
    /// The entries that the designer leaves out. They have no dates.
    pub skipped: Vec<Entry>,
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
    /// What it was put together from. Never empty.
    pub passages: Vec<Passage>,
    /// What the designer should look at.
    pub notes: Vec<String>,
}

/// A paragraph, an item or a row of an entry, at which the entry can be split.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// Its first line, counted from 1.
    pub line: usize,
    /// As it reads within an entry.
    pub text: String,
    /// As it reads at the start of an entry.
    pub without_head: String,
    pub is_table_row: bool,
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
    #[error(
        "the sheet has more than {MAX_SHEET_ENTRIES} entries, the most that Sandtable imports at once"
    )]
    TooManyEntries,
}

impl Sheet {
    /// `given` stands in for the sheet's date. In a sheet of several dated parts it dates only
    /// those whose own date is missing or unclear.
    pub fn read(text: &str, given: Option<Day>) -> Result<Self, SheetError> {
        Self::read_adjusted(text, given, &Adjustments::default())
    }

    /// The same, with entries split, joined and skipped as the designer says.
    pub fn read_adjusted(
        text: &str,
        given: Option<Day>,
        adjustments: &Adjustments,
    ) -> Result<Self, SheetError> {
        if text.len() > MAX_SHEET_BYTES {
            return Err(SheetError::TooLarge);
        }
        if text.lines().nth(MAX_SHEET_LINES).is_some() {
            return Err(SheetError::TooManyLines);
        }
        entries::assemble(&blocks::cut(&lines::read_lines(text)), adjustments, given)
    }
}

impl Entry {
    /// Its sections and name, or else its first words.
    pub fn heading(&self) -> String {
        let sections = self
            .sections
            .iter()
            .map(|number| format!("§{number}"))
            .collect::<Vec<_>>()
            .join(", ");
        format!(
            "{sections} {}",
            self.name.clone().unwrap_or_else(|| self.first_words())
        )
        .trim()
        .into()
    }

    pub(super) fn first_words(&self) -> String {
        let words = self
            .text
            .split_whitespace()
            .take(5)
            .collect::<Vec<_>>()
            .join(" ");
        words.chars().take(48).collect()
    }
}

/// Whether a line of Markdown under an entry's heading would be read as more of that entry's text.
pub fn reads_as_text(markdown: &str) -> bool {
    matches!(&blocks::cut(&lines::read_lines(markdown))[..], [block] if outline::is_mere_text(block))
}
