//! A test or a filter taken apart into the conditions that must all hold.

use crate::document::{Path, Value};
use crate::model::Tested;

pub(super) enum Part<'a> {
    Key(KeyPart<'a>),
    /// A `not` that has several conditions.
    Not(Path, &'a Value),
    Any(Path, &'a [Value]),
}

/// One key, or one entry of `tally`, `score`, `lead` or `count`.
pub(super) struct KeyPart<'a> {
    pub key: &'a str,
    pub path: Path,
    pub value: &'a Value,
    /// The test or filter that has it.
    pub table: Path,
    /// The `not` that has only this in it.
    pub not: Option<Path>,
}

impl KeyPart<'_> {
    /// Its own path, and that of the test or filter that has it.
    pub fn place(&self) -> (&Path, &Path) {
        (&self.path, &self.table)
    }
}

pub(super) fn parts_of<'a>(kind: Tested, path: &Path, table: &'a Value) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for (key, value) in table.entries() {
        let own = path.key(key);
        let key_part = |at, value| {
            Part::Key(KeyPart {
                key,
                path: at,
                value,
                table: path.clone(),
                not: None,
            })
        };
        match (&**key, value) {
            ("all", Value::List(members)) => {
                for (index, member) in members.iter().enumerate() {
                    parts.extend(parts_of(kind, &own.member(index), member));
                }
            }
            ("any", Value::List(members)) => parts.push(Part::Any(own, members)),
            ("not", _) => parts.push(negation(kind, own, value)),
            ("tally" | "score" | "lead", Value::Table(ranges)) => {
                for (id, range) in ranges.iter() {
                    parts.push(key_part(own.key(id), range));
                }
            }
            ("count", Value::List(counts)) => {
                for (index, count) in counts.iter().enumerate() {
                    parts.push(key_part(own.member(index), count));
                }
            }
            _ => parts.push(key_part(own, value)),
        }
    }
    parts
}

/// A `not` of one condition is told in that condition's verb.
fn negation(kind: Tested, path: Path, inner: &Value) -> Part<'_> {
    if is_one_condition(kind, inner)
        && let Some(Part::Key(mut only)) = parts_of(kind, &path, inner).pop()
        && only.not.is_none()
    {
        only.not = Some(path);
        return Part::Key(only);
    }
    Part::Not(path, inner)
}

/// Whether it is told with a single verb.
pub(super) fn is_one_condition(kind: Tested, table: &Value) -> bool {
    let [Part::Key(only)] = &parts_of(kind, &Path::default(), table)[..] else {
        return false;
    };
    match kind.under(only.key) {
        Some(inner @ (Tested::Unit | Tested::Hex)) if only.key != "zoc_of" => {
            is_one_condition(inner, only.value) || only.value == &Value::empty_table()
        }
        _ => true,
    }
}

/// Tables of one condition each, which together ask what this one does. What is said of some
/// attacker, or of some attacked hex, stays together, since it must hold of the same one.
pub(super) fn pieces_of(kind: Tested, table: &Value) -> Vec<Value> {
    let mut pieces = Vec::new();
    for (key, value) in table.entries() {
        let under_key = |piece| Value::table([(key.clone(), piece)]);
        match (&**key, kind.under(key), value) {
            ("all", _, Value::List(members)) => {
                pieces.extend(members.iter().flat_map(|member| pieces_of(kind, member)));
            }
            ("unit" | "from" | "to" | "at", Some(inner), Value::Table(keys))
                if !keys.is_empty() =>
            {
                pieces.extend(pieces_of(inner, value).into_iter().map(under_key));
            }
            ("tally" | "score" | "lead", _, Value::Table(ranges)) => {
                for (id, range) in ranges.iter() {
                    pieces.push(under_key(Value::table([(id.clone(), range.clone())])));
                }
            }
            ("count", _, Value::List(counts)) => {
                pieces.extend(counts.iter().cloned().map(under_key))
            }
            _ => pieces.push(under_key(value.clone())),
        }
    }
    pieces
}
