//! Respells a renamed key where it stands, so that it keeps its place and its comments.

use super::Source;
use super::outline::Entry;
use crate::document::{Key, Path, Table, Value};
use crate::model::Shape;
use std::collections::HashMap;
use std::ops::Range;
use toml_parser::lexer::TokenKind;
use toml_writer::ToTomlKey;

/// The source's text with the keys of `new`; `None` if no key was renamed.
pub(super) fn respell(source: &Source, new: &Value) -> Option<String> {
    let mut renamer = Renamer {
        text: source.text(),
        renames: HashMap::new(),
        edits: Vec::new(),
    };
    renamer.compare(source.document(), new, &Path::default());
    if renamer.renames.is_empty() {
        return None;
    }
    for section in &source.outline().sections {
        let keys = renamer.keys(section.header.clone());
        renamer.note(keys, &section.path, 0);
        renamer.entries(&section.entries);
    }
    let mut text = String::new();
    let mut read = 0;
    for (span, key) in renamer.edits {
        text.extend([&renamer.text[read..span.start], &key.to_toml_key()]);
        read = span.end;
    }
    Some(text + &renamer.text[read..])
}

struct Renamer<'a> {
    text: &'a str,
    /// The new key, by the old path.
    renames: HashMap<Path, Key>,
    /// In the order of the text.
    edits: Vec<(Range<usize>, Key)>,
}

impl Renamer<'_> {
    /// A document holds no history, so a key counts as renamed if a like entry has taken its place.
    fn compare(&mut self, old: &Value, new: &Value, path: &Path) {
        if old.is_shared_with(new) {
            return;
        }
        let Some((old, new)) = old.as_table().zip(new.as_table()) else {
            return;
        };
        let mut pairs: Vec<_> = old
            .keys()
            .filter(|&key| new.contains_key(key))
            .map(|key| (key, key))
            .collect();
        if let Some(shape) = Shape::at(path) {
            if shape.is_ordered() {
                pairs.extend(renamed_ids(old, new));
            } else {
                pairs.extend(corrected_keys(shape, old, new));
            }
        }
        for (was, is) in pairs {
            if was != is {
                self.renames.insert(path.key(was), is.clone());
            }
            self.compare(&old[was], &new[is], &path.key(was));
        }
    }

    fn entries(&mut self, entries: &[Entry]) {
        for entry in entries {
            let keys = self.keys(entry.start..entry.value.start);
            let above = entry.path.depth() - keys.len();
            self.note(keys, &entry.path, above);
            self.entries(&entry.entries);
        }
    }

    /// Where each part of a dotted key stands.
    fn keys(&self, within: Range<usize>) -> Vec<Range<usize>> {
        let tokens = toml_parser::Source::new(&self.text[within.clone()]).lex();
        tokens
            .filter(|token| {
                matches!(
                    token.kind(),
                    TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString
                )
            })
            .map(|token| within.start + token.span().start()..within.start + token.span().end())
            .collect()
    }

    /// The keys spell the path, less its first `above`.
    fn note(&mut self, keys: Vec<Range<usize>>, path: &Path, above: usize) {
        for (span, depth) in keys.into_iter().zip(above + 1..) {
            if let Some(key) = self.renames.get(&path.prefix(depth)) {
                self.edits.push((span, key.clone()));
            }
        }
    }
}

/// Each id that is gone, with the new one that has a like entry in its place.
fn renamed_ids<'a>(old: &'a Table, new: &'a Table) -> Vec<(&'a Key, &'a Key)> {
    let mut pairs = Vec::new();
    let added_by_place = keys_only_in(new, old);
    for (place, gone) in keys_only_in(old, new) {
        let Some(added) = added_by_place.get(&place) else {
            continue;
        };
        for (was, &is) in gone.into_iter().zip(added) {
            if are_alike(&old[was], &new[is]) {
                pairs.push((was, is));
            }
        }
    }
    pairs
}

/// Where the format fixes the keys, only one that it does not know can have been corrected. Each
/// comes with the new key that has its value.
fn corrected_keys<'a>(shape: &Shape, old: &'a Table, new: &'a Table) -> Vec<(&'a Key, &'a Key)> {
    let mut added: Vec<_> = new
        .keys()
        .filter(|&key| !old.contains_key(key) && shape.field(key).is_some())
        .collect();
    let mut pairs = Vec::new();
    for was in old.keys() {
        if !new.contains_key(was)
            && shape.child(was).is_none()
            && let Some(index) = added.iter().position(|&is| old[was] == new[is])
        {
            pairs.push((was, added.remove(index)));
        }
    }
    pairs
}

/// The keys that the other table lacks, by how many shared keys come before them.
fn keys_only_in<'a>(table: &'a Table, other: &Table) -> HashMap<usize, Vec<&'a Key>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    let mut shared = 0;
    for key in table.keys() {
        if other.contains_key(key) {
            shared += 1
        } else {
            places.entry(shared).or_default().push(key)
        }
    }
    places
}

/// Whether at least half of what they say, names apart, is the same.
fn are_alike(a: &Value, b: &Value) -> bool {
    let Some((a, b)) = a.as_table().zip(b.as_table()) else {
        return a == b;
    };
    let entries = || a.iter().filter(|(key, _)| &***key != "name");
    let same = entries().filter(|&(key, value)| b.get(key) == Some(value));
    2 * same.count() >= entries().count()
}
