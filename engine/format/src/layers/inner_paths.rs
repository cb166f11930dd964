//! Paths that reach further than the file does: one hex of a grid, one cell, one step, and keys
//! that are only implied.

use super::grid_cell::GridCell;
use crate::document::{Path, Value};
use crate::model::{Ground, Shape, Unit, paths, read_part};

/// Writes out any short form that the path goes into, and returns the path as the tree has it.
pub(crate) fn spell_out(document: &mut Value, path: &Path) -> Path {
    if let Some(long_form) = long_form(document, path) {
        document.put(path.parent().keys(), long_form);
    }
    in_tree(document, path)
}

/// The parent of a path, written out, if the file has it in a short form.
pub(super) fn long_form(document: &Value, path: &Path) -> Option<Value> {
    match (&path.words()[..], document.get(&path.parent())?) {
        (["scenarios", _, "setup", _, _], spot @ Value::Text(_)) => {
            Some(Value::table([("at", spot.clone())]))
        }
        (["map", "labels", _, _], text @ Value::Text(_)) => {
            Some(Value::table([("text", text.clone())]))
        }
        (["rules", "markers", _, _], name @ Value::Text(_)) => {
            Some(Value::table([("name", name.clone())]))
        }
        (["units", _, _, _], rating @ (Value::Integer(_) | Value::Float(_))) => {
            read_part::<Unit>(document, &path.prefix(2))
                .map(|unit| Value::list(vec![rating.clone(); unit.steps() as usize]))
        }
        _ => None,
    }
}

/// A change names a table's cell by its column's heading, and the tree by its number.
pub(crate) fn in_tree(document: &Value, path: &Path) -> Path {
    let ["tables", _, "rows", _, heading] = path.words()[..] else {
        return path.clone();
    };
    let columns = document
        .get(&path.prefix(2).key("columns"))
        .map_or(&[][..], Value::members);
    let column = columns
        .iter()
        .position(|column| column.as_text() == Some(heading));
    // Members count from 1, so that no cell is reached by a number that heads no column.
    column.map_or(path.parent().key("0"), |column| {
        path.parent().member(column)
    })
}

/// Whether the file has a path, or the format defines it within something that the file has.
pub(crate) fn is_there_or_defined(document: &Value, path: &Path) -> bool {
    document.get(path).is_some()
        || (Shape::field_at(path).is_some() && is_there_or_defined(document, &path.parent()))
}

/// The value in force at a key, though the file may leave it out.
pub(super) fn stated_or_implied(document: &Value, path: &Path) -> Option<Value> {
    if let Some(stated) = document.get(path) {
        return Some(stated.clone());
    }
    if !is_there_or_defined(document, path) {
        return None;
    }
    if let ["tracks", _, "boxes", _, "capacity"] = path.words()[..] {
        return document.get(&path.prefix(2).key("capacity")).cloned();
    }
    Shape::field_at(path)?.default.clone()
}

/// What the members of a list are, where one can be written in several ways.
#[derive(Clone, Copy)]
enum MemberKind {
    Hexside { is_one_way: bool },
    Chain,
    Marker,
    Other,
}

impl MemberKind {
    fn of(document: &Value, list: &Path) -> Self {
        match list.words()[..] {
            ["map", "hexsides", kind] => {
                let one_way = paths::hexside_kind(&kind.into()).key("one_way");
                Self::Hexside {
                    is_one_way: document.get(&one_way) == Some(&Value::Bool(true)),
                }
            }
            ["map", "roads", _] | ["tracks", _, "links"] => Self::Chain,
            ["rules", "markers"] => Self::Marker,
            _ => Self::Other,
        }
    }
}

/// Whether a pair such as `0403/0503` has these ends, in this order.
fn has_ends<'a>(pair: &str, ends: impl Iterator<Item = &'a str> + Clone) -> bool {
    // Most pairs fail on their first label, and are never split.
    let first = ends.clone().next();
    first.is_some_and(|first| pair.trim_start().starts_with(first))
        && pair.split('/').map(str::trim).eq(ends)
}

/// Tells the members of a list that mean the same as this one. A two-way hexside matches in either order.
pub(super) fn is_like<'a>(
    document: &Value,
    list: &Path,
    member: &'a Value,
) -> impl Fn(&Value) -> bool + use<'a> {
    let kind = MemberKind::of(document, list);
    let text = member.as_text().unwrap_or_default();
    let ends: Vec<_> = text.split('/').map(str::trim).collect();
    move |other| match (kind, other, member) {
        (MemberKind::Hexside { is_one_way }, Value::Text(pair), Value::Text(_)) => {
            let ends = ends.iter().copied();
            has_ends(pair, ends.clone()) || (!is_one_way && has_ends(pair, ends.rev()))
        }
        (MemberKind::Chain, Value::Text(other), Value::Text(member)) => {
            other.split_whitespace().eq(member.split_whitespace())
        }
        // A marker is known by its name, whatever else is said of it.
        (MemberKind::Marker, ..) => other == member || other.child("name") == Some(member),
        _ => other == member,
    }
}

/// The value at a path as a change or the rulebook writes it, however far that reaches.
pub fn value_at(document: &Value, frame: &Ground, path: &Path) -> Option<Value> {
    if let Some(cell) = GridCell::at(path, frame) {
        return Some(cell.ok()?.value(document, &path.parent()));
    }
    let mut document = document.clone();
    let path = spell_out(&mut document, path);
    stated_or_implied(&document, &path)
}
