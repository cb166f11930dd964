//! Values as a designer would say them.

use super::sentence::Sentence;
use super::{label_of, title_of};
use crate::document::{Change, Path, Value, Verb};
use crate::model::{Game, Kind, NO_HEX, Shape, TextKind, WrittenChange, kind_at};
use serde::Deserialize;

/// A value just as it is, for running text.
pub fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
        Value::Text(text) => text.replace('\n', " "),
        Value::List(members) => members.iter().map(in_words).collect::<Vec<_>>().join(", "),
        Value::Table(entries) if entries.is_empty() => "on".into(),
        Value::Table(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{} {}", key.replace('_', " "), in_words(value)));
            entries.collect::<Vec<_>>().join(", ")
        }
        Value::Grid(grid) => format!("a grid of {} × {}", grid.widest_row(), grid.row_count()),
        other => other.to_string(),
    }
}

/// The value at a path, with names in place of ids.
pub fn value_in_words(game: &Game, path: &Path, value: &Value) -> String {
    if Sentence::thing_at(path).as_ref() == Some(path)
        && let Some(sentence) = Sentence::of(game, path, value)
    {
        return format!("“{sentence}”");
    }
    match value {
        Value::Text(text) => text_in_words(game, path, text).unwrap_or_else(|| in_words(value)),
        Value::List(members) => list_in_words(game, path, members),
        Value::Table(_) => table_in_words(game, path, value),
        _ => in_words(value),
    }
}

/// Of a text that holds ids or a path.
fn text_in_words(game: &Game, path: &Path, text: &str) -> Option<String> {
    let names = |kind, ids: Vec<&str>, between| {
        Vec::from_iter(ids.into_iter().map(|id| game.name_of(kind, id.trim()))).join(between)
    };
    match path.words()[..] {
        ["map", "terrain", _] if text == NO_HEX => return Some("no hex".into()),
        ["map", "terrain", _] => {
            return Some(names(Kind::Terrain, text.split('+').collect(), " + "));
        }
        ["tables", _, "rows", _, _] if text.trim() == "-" => return Some("no effect".into()),
        _ => {}
    }
    let shape = Shape::at(path)?;
    // A change that adds to a list has one member at the list's path.
    let Shape::Text(kind) = shape.choice_for(&text.into()).or(shape.child("1"))? else {
        return None;
    };
    match *kind {
        TextKind::Chain(kind @ (Kind::Box | Kind::Hex)) => {
            Some(names(kind, text.split_whitespace().collect(), " – "))
        }
        TextKind::Id(Kind::Result | Kind::Section) => None,
        TextKind::Id(kind) => Some(game.name_of(kind, text)),
        TextKind::Path => Some(title_of(game, &text.parse().ok()?)),
        _ => None,
    }
}

fn list_in_words(game: &Game, path: &Path, members: &[Value]) -> String {
    if members.is_empty() {
        return "none".into();
    }
    let mut each = Vec::new();
    for (index, member) in members.iter().enumerate() {
        each.push(value_in_words(game, &path.member(index), member));
    }
    // A unit's list has a number for each step.
    let is_by_step = path.words().first() == Some(&"units");
    each.join(if is_by_step { " / " } else { ", " })
}

/// “Kind: delay; Delay: 1-3”.
fn table_in_words(game: &Game, path: &Path, table: &Value) -> String {
    if let [.., "changes", _] = path.words()[..]
        && let Some(change) = change_in_words(game, table)
    {
        return change;
    }
    let thing = kind_at(path).map(|_| label_of(game, path));
    let mut each = Vec::new();
    for (key, value) in table.as_table().into_iter().flatten() {
        let entry = path.key(key);
        let words = value_in_words(game, &entry, value);
        match entry.words()[..] {
            // The thing is named beside its value.
            [.., "name"] if thing.as_ref() == Some(&words) => {}
            ["scenarios", _, "setup", _, "at"] => each.push(words),
            _ if value.as_table().is_some_and(|it| !it.is_empty()) => {
                each.push(format!("{}: ({words})", label_of(game, &entry)));
            }
            _ => each.push(format!("{}: {words}", label_of(game, &entry))),
        }
    }
    if each.is_empty() {
        return thing.unwrap_or("on".into());
    }
    each.join("; ")
}

/// A change that is itself a value, as where two files hold different changes.
fn change_in_words(game: &Game, written: &Value) -> Option<String> {
    let Change { path, from, verb } = WrittenChange::deserialize(written).ok()?.change()?;
    let words = |value: &Value| value_in_words(game, &path, value);
    let effect = match &verb {
        Verb::To(value) => format!(
            "{}to {}",
            from.as_ref()
                .map_or(String::new(), |from| format!("from {} ", words(from))),
            words(value)
        ),
        Verb::Add(value) | Verb::Insert(value) => format!("with {}", words(value)),
        Verb::Delete(value) => format!("without {}", words(value)),
        Verb::Remove => "removed".into(),
        Verb::Replace(words) => format!(
            "from “{}” to “{}”",
            words.old.as_deref()?,
            words.new.as_deref()?
        ),
    };
    Some(format!("({} {effect})", title_of(game, &path)))
}

/// A line of a record, with names in place of the ids of units and boxes: “lose City guns”.
pub fn line_in_words(game: &Game, line: &str) -> String {
    let name = |word: &str| {
        if game.units.contains_key(word) {
            game.name_of(Kind::Unit, word)
        } else if game.find_box(word).is_some() {
            game.name_of(Kind::Box, word)
        } else {
            word.into()
        }
    };
    let mut words = Vec::new();
    for group in line.split_whitespace() {
        words.push(Vec::from_iter(group.split(',').map(name)).join(", "));
    }
    words.join(" ")
}
