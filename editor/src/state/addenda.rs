//! What is in hand in the Addenda workspace.

use super::Project;
use sandtable_format::document::Value;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::{AddendumId, AddendumKind, Day};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Kind(AddendumKind),
    Unencoded,
    InConflict,
}

/// How the rulebook is shown beside an entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    Before,
    #[default]
    Both,
    After,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Subject {
    /// The errata as a whole.
    #[default]
    Overview,
    Entry(AddendumId),
    Comparison,
}

/// One side of a comparison.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Version {
    /// Another file with what it holds; without one, the open game.
    pub file: Option<(PathBuf, Value)>,
    pub edition: Edition,
}

#[derive(Debug, Default)]
pub struct AddendaDesk {
    pub subject: Subject,
    pub search: String,
    pub filter: Filter,
    pub markup: Markup,
    /// The earlier and the later version.
    pub compared: Option<[Version; 2]>,
    /// Which of those a file is being chosen for.
    pub choosing_for: usize,
    /// The last draft that was taken as an entry's text, to tell when the changes have moved on from it.
    pub draft_used: String,
    /// Whether the list has yet to scroll to the open entry.
    pub scroll_to_entry: bool,
}

impl AddendaDesk {
    pub fn open(&mut self, entry: AddendumId) {
        self.subject = Subject::Entry(entry);
        self.scroll_to_entry = true;
    }

    pub fn entry(&self) -> Option<&AddendumId> {
        if let Subject::Entry(id) = &self.subject {
            Some(id)
        } else {
            None
        }
    }

    /// Turns to the entries that have text but no data change.
    pub fn show_unencoded(&mut self) {
        self.subject = Subject::Overview;
        self.filter = Filter::All;
        self.search = String::new();
    }

    pub fn compare(&mut self, earlier: Edition, later: Edition) {
        self.compared = Some([earlier, later].map(|edition| Version {
            file: None,
            edition,
        }));
        self.subject = Subject::Comparison;
    }
}

impl Project {
    /// The edition on show, moved to a day. The last day of all is “latest”, which takes in entries yet to be written.
    pub fn edition_on(&self, day: Option<Day>) -> Edition {
        let is_last = day.is_some() && self.game().addenda_dates().last() == day.as_ref();
        let as_of = if is_last {
            AsOf::Latest
        } else {
            day.map_or(AsOf::Printed, AsOf::Day)
        };
        Edition {
            as_of,
            ..self.edition.clone()
        }
    }
}
