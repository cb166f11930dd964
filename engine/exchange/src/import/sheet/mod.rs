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
mod line;
mod lines;
mod lists;
mod markdown;
mod outline;
mod pages;
mod remarks;
mod sections;
mod tables;
mod words;

pub use adjustments::{Adjustment, Adjustments};
pub use dates::read_day;
pub use dating::DateProblem;

use sandtable_format::model::{AddendumKind, Day};
use std::ops::RangeInclusive;

/// A larger sheet is refused.
pub const MAX_SHEET_BYTES: usize = 1024 * 1024;
pub(crate) const MAX_SHEET_LINES: usize = 20_000;
pub(crate) const MAX_SHEET_ENTRIES: usize = 2000;

/// Heads the quoted list of an entry's data changes in an exported sheet.
pub(crate) const CHANGES_LABEL: &str = "Changes to the game";

/// The note on an entry of no kind. In many sheets that is every entry.
const NO_KIND_NOTE: &str = "It names no kind, so it is filed under “clarification”.";

/// An errata sheet, as it was read.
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

/// One ruling of a sheet, which becomes an addendum.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// Absent only where the sheet has a `date_problem`.
    pub date: Option<Day>,
    pub kind: AddendumKind,
    pub sections: Vec<String>,
    pub name: Option<String>,
    /// The heading that it stands under, such as “Map” or “Hussars”.
    pub under: Option<String>,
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

/// What a line that is left over is taken for.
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

impl Leftover {
    /// Whether its words are those of a ruling, so that the designer should look at it.
    pub fn may_be_ruling(&self) -> bool {
        match self.role {
            Role::Heading => remarks::sounds_like_ruling(&self.text),
            Role::Remark | Role::SignOff => {
                remarks::sounds_like_ruling(&self.text) || remarks::speaks_of_play(&self.text)
            }
            Role::Title | Role::Date | Role::PageNumber | Role::DataChanges => false,
        }
    }
}

impl Role {
    /// As a preview calls it.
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

/// The limit that a sheet is past.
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
        if lines::typed_lines(text.trim_end()).len() > MAX_SHEET_LINES {
            return Err(SheetError::TooManyLines);
        }
        entries::assemble(&blocks::cut(&lines::read_lines(text)), adjustments, given)
    }

    /// The sheet's notes, and what is said once of its entries and of the lines that are left over.
    pub fn general_notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        let names_no_kind = |entry: &&Entry| entry.notes.iter().any(|note| note == NO_KIND_NOTE);
        match self.entries.iter().filter(names_no_kind).count() {
            0 => {}
            1 => {
                notes.push("One entry names no kind, so it is filed under “clarification”.".into())
            }
            count => notes.push(format!(
                "{count} entries name no kind, so they are filed under “clarification”."
            )),
        }
        let doubtful: Vec<_> = self
            .leftovers
            .iter()
            .filter(|line| line.may_be_ruling())
            .collect();
        match doubtful[..] {
            [] => {}
            [only] => notes.push(format!(
                "Line {} is part of no entry, but may be a ruling.",
                only.line
            )),
            [first, ..] => notes.push(format!(
                "{} lines are part of no entry, but may be rulings. The first is line {}.",
                doubtful.len(),
                first.line
            )),
        }
        notes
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
        format!("{sections} {}", self.title()).trim().into()
    }

    /// Its notes, but for the one that [`Sheet::general_notes`] gives for all entries.
    pub fn particular_notes(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().filter(|note| *note != NO_KIND_NOTE)
    }

    /// Its name, or else its first words.
    pub(super) fn title(&self) -> String {
        match &self.name {
            Some(name) => name.clone(),
            None => words::opening_words(&self.text),
        }
    }
}

/// Whether a line of Markdown under an entry's heading would be read as more of that entry's text.
pub(crate) fn reads_as_text(markdown: &str) -> bool {
    matches!(&blocks::cut(&lines::read_lines(markdown))[..], [block] if outline::is_mere_text(block))
}
