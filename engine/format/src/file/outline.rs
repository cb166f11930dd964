//! Where each header, key and value stands in a text that is known to be valid TOML.

use crate::document::{Key, Path};
use rustc_hash::FxHashMap;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;
use toml_parser::parser::{Event, EventKind};

#[derive(Debug)]
pub(super) struct Outline {
    /// The first is the root, which has no header.
    pub sections: Vec<Section>,
    /// Of the sections and their own entries.
    places: OnceLock<FxHashMap<Path, Place>>,
}

/// Where a path is written.
#[derive(Debug)]
enum Place {
    /// A table, at its header or where it is first mentioned.
    Table(Range<usize>),
    /// One of a section's own entries, by their indices.
    Entry { section: usize, entry: usize },
}

/// A header with the entries below it.
#[derive(Debug, Default)]
pub(super) struct Section {
    pub path: Path,
    pub header: Range<usize>,
    pub entries: Vec<Entry>,
}

/// A key with its value, or a member of a list.
#[derive(Debug)]
pub(super) struct Entry {
    pub path: Path,
    /// Where the key begins; for a list's member, the value.
    pub start: usize,
    pub value: Range<usize>,
    /// What a list or inline table holds.
    pub entries: Vec<Entry>,
}

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        let source = toml_parser::Source::new(text);
        let mut events: Vec<Event> = Vec::new();
        toml_parser::parser::parse_document(&source.lex().into_vec(), &mut events, &mut ());
        events.retain(|event| {
            use EventKind::*;
            !matches!(
                event.kind(),
                Whitespace | Comment | Newline | KeySep | KeyValSep | ValueSep
            )
        });
        let mut reader = Reader {
            source,
            events: events.into_iter().peekable(),
        };
        let mut sections = vec![Section {
            entries: reader.entries(&Path::default()),
            ..Section::default()
        }];
        // How many members each list of tables has had so far.
        let mut counts: HashMap<Path, usize> = HashMap::new();
        while let Some(open) = reader.events.next() {
            let keys = reader.keys();
            let mut path = Path::default();
            for (index, key) in keys.iter().enumerate() {
                path.push(key.clone());
                if index + 1 == keys.len() && open.kind() == EventKind::ArrayTableOpen {
                    *counts.entry(path.clone()).or_default() += 1;
                }
                if let Some(count) = counts.get(&path) {
                    path = path.member(count - 1);
                }
            }
            let header = open.span().start()..reader.events.next().unwrap_or(open).span().end();
            sections.push(Section {
                entries: reader.entries(&path),
                path,
                header,
            });
        }
        Self {
            sections,
            places: OnceLock::new(),
        }
    }

    /// Where a path is written, or else its nearest parent.
    pub(super) fn locate(&self, path: &Path) -> Range<usize> {
        let places = self.places.get_or_init(|| self.find_places());
        let mut depths = (0..=path.depth()).rev();
        match depths.find_map(|depth| places.get(&path.prefix(depth))) {
            Some(&Place::Entry { section, entry }) => {
                self.sections[section].entries[entry].locate(path)
            }
            Some(Place::Table(span)) => span.clone(),
            None => 0..0,
        }
    }

    fn find_places(&self) -> FxHashMap<Path, Place> {
        let mut places = FxHashMap::default();
        for (section_index, section) in self.sections.iter().enumerate() {
            note_implied_tables(&mut places, &section.path, &section.header);
            places.insert(section.path.clone(), Place::Table(section.header.clone()));
            for (entry_index, entry) in section.entries.iter().enumerate() {
                note_implied_tables(&mut places, &entry.path, &entry.span());
                let place = Place::Entry {
                    section: section_index,
                    entry: entry_index,
                };
                places.insert(entry.path.clone(), place);
            }
        }
        places
    }
}

impl Section {
    /// Whether it is what stands before the first header.
    pub(super) fn is_root(&self) -> bool {
        self.path.depth() == 0
    }
}

impl Entry {
    /// From the start of its key to the end of its value.
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.value.end
    }

    /// What is within it of a path that leads through it.
    fn locate(&self, path: &Path) -> Range<usize> {
        let shared = |entry: &Entry| {
            entry
                .path
                .keys()
                .iter()
                .zip(path.keys())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let number = path
            .keys()
            .get(self.path.depth())
            .and_then(|key| key.parse::<usize>().ok()?.checked_sub(1));
        let member = number
            .and_then(|index| self.entries.get(index))
            .filter(|entry| path.starts_with(&entry.path));
        // Of dotted keys that begin alike, the first stands for what they imply.
        let nearest =
            member.or_else(|| self.entries.iter().rev().max_by_key(|entry| shared(entry)));
        match nearest.filter(|entry| shared(entry) > self.path.depth()) {
            Some(entry) if path.starts_with(&entry.path) => entry.locate(path),
            Some(entry) => entry.span(),
            None => self.span(),
        }
    }
}

/// A table that is only implied stands where it is first mentioned.
fn note_implied_tables(places: &mut FxHashMap<Path, Place>, path: &Path, span: &Range<usize>) {
    for depth in (0..path.depth()).rev() {
        let parent = path.prefix(depth);
        if places.contains_key(&parent) {
            break;
        }
        places.insert(parent, Place::Table(span.clone()));
    }
}

struct Reader<'a> {
    source: toml_parser::Source<'a>,
    events: std::iter::Peekable<std::vec::IntoIter<Event>>,
}

impl Reader<'_> {
    fn keys(&mut self) -> Vec<Key> {
        let mut keys = Vec::new();
        while let Some(raw) = self
            .events
            .next_if(|event| event.kind() == EventKind::SimpleKey)
            .and_then(|event| self.source.get(event))
        {
            let mut key = std::borrow::Cow::Borrowed("");
            raw.decode_key(&mut key, &mut ());
            keys.push(Key::from(&*key));
        }
        keys
    }

    /// Reads entries up to the next header or closing bracket.
    fn entries(&mut self, parent: &Path) -> Vec<Entry> {
        use EventKind::*;
        let mut entries = Vec::new();
        while let Some(&first) = self.events.peek()
            && matches!(
                first.kind(),
                SimpleKey | Scalar | ArrayOpen | InlineTableOpen
            )
        {
            let keys = self.keys();
            let path = if keys.is_empty() {
                parent.member(entries.len())
            } else {
                parent.with(keys)
            };
            let Some(open) = self.events.next() else {
                break;
            };
            let (inside, close) = match open.kind() {
                Scalar => (Vec::new(), open),
                _ => (self.entries(&path), self.events.next().unwrap_or(open)),
            };
            entries.push(Entry {
                path,
                start: first.span().start(),
                value: open.span().start()..close.span().end(),
                entries: inside,
            });
        }
        entries
    }
}

/// Where each word of each row stands in a grid that is written plainly between triple quotes.
pub(crate) fn grid_rows(raw: &str) -> Option<Vec<impl Iterator<Item = Range<usize>>>> {
    let start = raw.find("\"\"\"").or_else(|| raw.find("'''"))? + 3;
    if raw.contains('\\') {
        return None;
    }
    let span = move |word: &str| {
        let at = word.as_ptr().addr() - raw.as_ptr().addr();
        at..at + word.len()
    };
    let rows = raw
        .get(start..raw.len() - 3)?
        .lines()
        .filter(|line| !line.trim().is_empty());
    Some(rows.map(|line| line.split_whitespace().map(span)).collect())
}
