//! The one visitor that knows every id and hex in a document, those inside changes, rulebook
//! text, examples, dismissals and notes included. It follows [`Shape`], so a new key with an id
//! type is covered without a word here.

use super::record_line::{RecordLine, offset_in};
use super::{Kind, OnDelete, Shape, TextKind, placeholders};
use crate::document::{Key, Path, Table, Value};

/// One mention of an id or a hex.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    /// The value, or the table entry, that holds the mention.
    pub path: &'a Path,
    pub kind: Kind,
    pub name: &'a str,
    /// The key that defines the thing.
    pub defines: bool,
    /// Inside a change, path or record, where the thing need not exist in the game as it stands.
    pub quoted: bool,
}

/// What becomes of a mention.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Keep,
    Rename(Key),
    /// Take out the entry or list member; a chain is cut there. Quoted mentions are never dropped.
    Drop,
}

impl Fate {
    /// The name that takes this one's place; `None` to drop it.
    fn of(self, name: &str) -> Option<Key> {
        match self {
            Self::Keep => Some(name.into()),
            Self::Rename(new) => Some(new),
            Self::Drop => None,
        }
    }
}

/// Visits every mention of an id or a hex in a document.
pub fn references(document: &Value, visit: impl FnMut(Reference)) {
    references_within(document, |_| true, visit);
}

/// Passes over the parts of the document whose shape is not `wanted`.
pub fn references_within(
    document: &Value,
    wanted: fn(&Shape) -> bool,
    mut visit: impl FnMut(Reference),
) {
    let visit = |reference: Reference| {
        visit(reference);
        Fate::Keep
    };
    let mut walker = Walker {
        wanted,
        ..Walker::new(visit)
    };
    walker.value(Shape::of_game(), document);
}

/// The keys that define things, outside any change.
pub fn definitions(document: &Value, mut visit: impl FnMut(Reference)) {
    references_within(document, Shape::defines_things, |it| {
        if it.defines && !it.quoted {
            visit(it)
        }
    });
}

/// A document in which each mention has met the fate that `visit` gives it.
pub fn rewrite_references(document: &Value, visit: impl FnMut(Reference) -> Fate) -> Value {
    match Walker::new(visit).value(Shape::of_game(), document) {
        Rewritten::Becomes(mut values) => values.swap_remove(0),
        _ => document.clone(),
    }
}

/// As [`rewrite_references`], for the lines of a record.
pub fn rewrite_record(record: &str, visit: impl FnMut(Reference) -> Fate) -> String {
    Walker::new(visit).record(record)
}

enum Rewritten {
    Same,
    Gone,
    /// At least one value. A cut chain makes several members of its list.
    Becomes(Vec<Value>),
}

impl Rewritten {
    fn text(old: &str, new: String) -> Self {
        if old == new {
            Self::Same
        } else {
            Self::Becomes(vec![new.into()])
        }
    }
}

struct Walker<F> {
    path: Path,
    quoted: bool,
    /// Whether it is within a field whose mentions are never dropped.
    keeps_all: bool,
    wanted: fn(&Shape) -> bool,
    visit: F,
}

impl<F: FnMut(Reference) -> Fate> Walker<F> {
    fn new(visit: F) -> Self {
        Self {
            path: Path::default(),
            quoted: false,
            keeps_all: false,
            wanted: |_| true,
            visit,
        }
    }

    /// Visits a name that refers to a thing.
    fn mention(&mut self, kind: Kind, name: &str) -> Fate {
        let defines = false;
        self.fate_of(kind, name, defines)
    }

    fn fate_of(&mut self, kind: Kind, name: &str, defines: bool) -> Fate {
        let reference = Reference {
            path: &self.path,
            kind,
            name,
            defines,
            quoted: self.quoted,
        };
        match (self.visit)(reference) {
            Fate::Drop if self.quoted || self.keeps_all => Fate::Keep,
            Fate::Rename(new) if *new == *name => Fate::Keep,
            fate => fate,
        }
    }

    /// Each name as it is to be, or `None` where it is dropped. Nothing is made if all are kept.
    fn mentions<'a>(
        &mut self,
        kind: Kind,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<Vec<Option<Key>>> {
        let mut new: Option<Vec<_>> = None;
        for (index, name) in names.clone().enumerate() {
            let fate = self.mention(kind, name);
            if fate != Fate::Keep || new.is_some() {
                let so_far = || {
                    names
                        .clone()
                        .take(index)
                        .map(|name| Some(name.into()))
                        .collect()
                };
                new.get_or_insert_with(so_far).push(fate.of(name));
            }
        }
        new
    }

    /// Walks something whose mentions are [`Reference::quoted`].
    fn quote<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.quoted, true);
        let result = inside(self);
        self.quoted = before;
        result
    }

    fn value(&mut self, shape: &Shape, value: &Value) -> Rewritten {
        match (shape.choice_for(value), value) {
            (Some(Shape::Text(kind)), Value::Text(text)) => self.text(*kind, text),
            (Some(Shape::List { member, .. }), Value::List(list)) if self.enters(member) => {
                self.list(member, list)
            }
            (Some(shape @ (Shape::Map { .. } | Shape::Record(_))), Value::Table(table)) => {
                self.table(shape, table)
            }
            _ => Rewritten::Same,
        }
    }

    fn list(&mut self, shape_of_member: &Shape, list: &[Value]) -> Rewritten {
        // No copy is made until a member changes.
        let mut copy: Option<Vec<Value>> = None;
        for (index, member) in list.iter().enumerate() {
            self.path.push((index + 1).to_string().into());
            let outcome = self.value(shape_of_member, member);
            self.path.pop();
            if copy.is_none() && matches!(outcome, Rewritten::Same) {
                continue;
            }
            let members = copy.get_or_insert_with(|| list[..index].to_vec());
            match outcome {
                Rewritten::Same => members.push(member.clone()),
                Rewritten::Gone => {}
                Rewritten::Becomes(values) => members.extend(values),
            }
        }
        match copy {
            Some(members) => Rewritten::Becomes(vec![Value::list(members)]),
            None => Rewritten::Same,
        }
    }

    fn table(&mut self, shape: &Shape, table: &Table) -> Rewritten {
        // A change's values have the shape of what its path leads to.
        let target = shape
            .field("to")
            .and_then(|_| table.get("path")?.as_text()?.parse::<Path>().ok());
        // The same for every entry of a map, however many it has.
        let enters_all = if let Shape::Map { value, .. } = shape {
            Some(self.enters(value))
        } else {
            None
        };
        let mut entries: Option<Vec<(Key, Value)>> = None;
        for (index, (key, value)) in table.iter().enumerate() {
            self.path.push(key.clone());
            let fate = self.key(shape, key);
            let field = shape.field(key);
            let on_delete = field.map(|field| field.on_delete).unwrap_or_default();
            let child = field.map(|field| &field.shape).or_else(|| shape.child(key));
            let outcome = match (&target, child) {
                (Some(target), Some(Shape::Any)) => {
                    self.quote(|walker| walker.changed_value(target, key, value))
                }
                (Some(target), _) if &**key == "replace" => self.rewording(target, value),
                (_, Some(child))
                    if fate != Fate::Drop && enters_all.unwrap_or_else(|| self.enters(child)) =>
                {
                    self.entry(child, value, on_delete)
                }
                _ => Rewritten::Same,
            };
            self.path.pop();
            if entries.is_none() && fate == Fate::Keep && matches!(outcome, Rewritten::Same) {
                continue;
            }
            let so_far = || {
                table
                    .iter()
                    .take(index)
                    .map(|(key, value)| (key.clone(), value.clone()))
                    .collect()
            };
            let entries = entries.get_or_insert_with(so_far);
            match (fate.of(key), outcome) {
                (_, Rewritten::Gone) if on_delete == OnDelete::Holder => return Rewritten::Gone,
                (None, _) | (_, Rewritten::Gone) => {}
                (Some(key), Rewritten::Same) => entries.push((key, value.clone())),
                (Some(key), Rewritten::Becomes(mut values)) => {
                    entries.push((key, values.swap_remove(0)))
                }
            }
        }
        entries.map_or(Rewritten::Same, |entries| {
            Rewritten::Becomes(vec![Value::table(entries)])
        })
    }

    /// The value of a table's entry, with what its field wants done when what it names is deleted.
    fn entry(&mut self, shape: &Shape, value: &Value, on_delete: OnDelete) -> Rewritten {
        let before = self.keeps_all;
        self.keeps_all |= on_delete == OnDelete::Keep;
        let outcome = self.value(shape, value);
        self.keeps_all = before;
        match outcome {
            Rewritten::Gone if on_delete == OnDelete::Empty => {
                Rewritten::Becomes(vec![Value::list::<Value>([])])
            }
            outcome => outcome,
        }
    }

    /// Numbers name nothing.
    fn enters(&self, shape: &Shape) -> bool {
        !shape
            .choices()
            .iter()
            .all(|it| matches!(it, Shape::Number { .. }))
            && (self.wanted)(shape)
    }

    fn key(&mut self, table: &Shape, key: &Key) -> Fate {
        match *table {
            Shape::Map {
                key: TextKind::Id(kind),
                defines,
                ..
            } => self.fate_of(kind, key, defines),
            Shape::Map {
                key: TextKind::Path,
                ..
            } => {
                let new = self.dotted(key);
                if new == **key {
                    Fate::Keep
                } else {
                    Fate::Rename(new.into())
                }
            }
            _ => Fate::Keep,
        }
    }

    fn changed_value(&mut self, target: &Path, verb: &str, value: &Value) -> Rewritten {
        if let (["map", "terrain", _], Some(text)) = (&target.words()[..], value.as_text()) {
            return self.joined(Kind::Terrain, text, '+');
        }
        let shape = Shape::at(target);
        let shape = if matches!(verb, "insert" | "delete") {
            shape.and_then(|list| list.child("1"))
        } else {
            shape
        };
        shape.map_or(Rewritten::Same, |shape| self.value(shape, value))
    }

    /// Words that are taken out of a rulebook text, or put in, may hold its braces.
    fn rewording(&mut self, target: &Path, value: &Value) -> Rewritten {
        match Shape::at(target) {
            Some(words @ Shape::Text(TextKind::Template)) => self.value(
                &Shape::Map {
                    key: TextKind::Plain,
                    defines: false,
                    value: Box::new(words.clone()),
                },
                value,
            ),
            _ => Rewritten::Same,
        }
    }

    fn text(&mut self, kind: TextKind, text: &str) -> Rewritten {
        match kind {
            TextKind::Id(kind) => match self.mention(kind, text) {
                Fate::Keep => Rewritten::Same,
                Fate::Rename(new) => Rewritten::text(text, new.to_string()),
                Fate::Drop => Rewritten::Gone,
            },
            TextKind::Hexside => self.joined(Kind::Hex, text, '/'),
            TextKind::Chain(kind) => self.chain(kind, text),
            TextKind::Path => Rewritten::text(text, self.dotted(text)),
            TextKind::Template => {
                let mut new = text.to_owned();
                for range in placeholders(text).into_iter().rev() {
                    new.replace_range(range.clone(), &self.dotted(&text[range]));
                }
                Rewritten::text(text, new)
            }
            TextKind::Record => Rewritten::text(text, self.record(text)),
            _ => Rewritten::Same,
        }
    }

    fn joined(&mut self, kind: Kind, text: &str, separator: char) -> Rewritten {
        let Some(new) = self.mentions(kind, text.split(separator).map(str::trim)) else {
            return Rewritten::Same;
        };
        let new = new.into_iter().collect::<Option<Vec<_>>>();
        new.map_or(Rewritten::Gone, |new| {
            Rewritten::text(text, new.join(&separator.to_string()))
        })
    }

    fn chain(&mut self, kind: Kind, text: &str) -> Rewritten {
        let old = text
            .split_whitespace()
            .filter(|&word| (kind, word) != (Kind::Result, "-"));
        let Some(new) = self.mentions(kind, old) else {
            return Rewritten::Same;
        };
        let join = |names: &[Option<Key>]| {
            names
                .iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
                .join(" ")
        };
        if kind == Kind::Result {
            let cell = join(&new);
            let cell = if cell.is_empty() { "-".into() } else { cell };
            return Rewritten::text(text, cell);
        }
        let pieces: Vec<Value> = new
            .split(Option::is_none)
            .filter(|piece| piece.len() > 1)
            .map(|piece| join(piece).into())
            .collect();
        if pieces.is_empty() {
            Rewritten::Gone
        } else {
            Rewritten::Becomes(pieces)
        }
    }

    /// Visits the ids in a dotted path.
    fn dotted(&mut self, text: &str) -> String {
        let Ok(old) = text.parse::<Path>() else {
            return text.into();
        };
        let mut shape = Some(Shape::of_game());
        let mut new = Path::default();
        for key in old.keys() {
            let fate = match shape.and_then(kind_of_keys) {
                Some(kind) => self.quote(|walker| walker.mention(kind, key)),
                None => Fate::Keep,
            };
            new.push(fate.of(key).unwrap_or(key.clone()));
            shape = shape.and_then(|shape| shape.child(key));
        }
        if new == old {
            text.into()
        } else {
            new.to_string()
        }
    }

    fn record(&mut self, text: &str) -> String {
        self.quote(|walker| {
            text.split_inclusive(['\n', '\r'])
                .map(|line| walker.record_line(line))
                .collect()
        })
    }

    /// Visits the ids in one line of a record, and leaves its spacing and comment alone.
    fn record_line(&mut self, line: &str) -> String {
        let without_comment = &line[..line.find('#').unwrap_or(line.len())];
        let mut new = String::new();
        let mut copied = 0;
        for (kind, name) in RecordLine::parse(without_comment).mentions() {
            if name.is_empty() {
                continue;
            }
            if let Fate::Rename(new_name) = self.mention(kind, name) {
                let start = offset_in(line, name);
                new += &line[copied..start];
                new += &new_name;
                copied = start + name.len();
            }
        }
        new + &line[copied..]
    }
}

/// What the keys of a table name, if they are ids. Those of a grid are hexes.
fn kind_of_keys(shape: &Shape) -> Option<Kind> {
    shape.choices().iter().find_map(|shape| match *shape {
        Shape::Map {
            key: TextKind::Id(kind),
            ..
        } => Some(kind),
        Shape::Text(TextKind::Grid) => Some(Kind::Hex),
        _ => None,
    })
}
