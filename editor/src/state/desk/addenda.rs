//! What is in hand in the Addenda workspace.

use sandtable_format::document::Value;
use sandtable_format::layers::Edition;
use sandtable_format::model::{AddendumId, AddendumKind};
use std::path::PathBuf;

/// Which entries are listed.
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

/// What the middle of the workspace shows.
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
pub struct ComparedVersion {
    /// Another file with what it holds; without one, the open game.
    pub file: Option<(PathBuf, Value)>,
    pub edition: Edition,
}

/// The Addenda workspace's part of the desk.
#[derive(Debug, Default)]
pub struct AddendaDesk {
    pub subject: Subject,
    pub search: String,
    pub filter: Filter,
    pub markup: Markup,
    /// The earlier and the later version.
    pub compared: Option<[ComparedVersion; 2]>,

    /// The last draft that was taken as an entry's text, to tell when the changes have moved on from it.
    pub draft_used: String,
    /// Whether the list has yet to scroll to the open entry.
    pub scroll_to_entry: bool,
}

impl AddendaDesk {
    /// Shows an entry, and has the list scroll to it.
    pub fn open(&mut self, entry: AddendumId) {
        self.subject = Subject::Entry(entry);
        self.scroll_to_entry = true;
    }

    /// The entry that is open, if one is.
    pub fn entry(&self) -> Option<&AddendumId> {
        match &self.subject {
            Subject::Entry(id) => Some(id),
            _ => None,
        }
    }

    /// Turns to the overview, which lists the entries that have text but no data change.
    pub fn show_overview(&mut self) {
        self.subject = Subject::Overview;
        self.filter = Filter::All;
        self.search = String::new();
    }

    /// Shows what differs between two editions of the open game.
    pub fn compare(&mut self, earlier: Edition, later: Edition) {
        self.compared = Some([earlier, later].map(|edition| ComparedVersion {
            file: None,
            edition,
        }));
        self.subject = Subject::Comparison;
    }

    /// Puts another file on the earlier (0) or the later (1) side of the comparison.
    pub fn compare_with_file(&mut self, side: usize, file: PathBuf, document: Value) {
        let versions = self.compared.get_or_insert_default();
        // Two files are first compared as they now stand.
        for version in versions.iter_mut() {
            version.edition = Edition::default();
        }
        versions[side].file = Some((file, document));
    }

    pub(super) fn appearance(&self) -> impl PartialEq + use<> {
        (
            self.subject.clone(),
            self.filter,
            self.markup,
            self.compared.clone(),
        )
    }
}
