//! Values as a designer would say them.

use super::sentence::Sentence;
use super::{of_key, title_of};
use crate::document::{Change, Path, Value, Verb};
use crate::model::{Game, Kind, NO_HEX, Shape, TextKind, WrittenChange};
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
    let shape = Shape::at(path).and_then(|shape| shape.choice_for(value).or(shape.child("1")));
    match (value, &path.words()[..], shape) {
        (Value::Text(ids), ["map", "terrain", _], _) if **ids == *NO_HEX => "no hex".into(),
        (Value::Text(ids), ["map", "terrain", _], _) => ids
            .split('+')
            .map(|id| game.name_of(Kind::Terrain, id.trim()))
            .collect::<Vec<_>>()
            .join(" + "),
        (Value::Text(cell), ["tables", _, "rows", _, _], _) if cell.trim() == "-" => {
            "no effect".into()
        }
        (Value::Table(_), [.., "changes", _], _)
            if let Some(change) = change_in_words(game, value) =>
        {
            change
        }
        (
            Value::Text(chain),
            _,
            Some(Shape::Text(TextKind::Chain(kind @ (Kind::Box | Kind::Hex)))),
        ) => chain
            .split_whitespace()
            .map(|id| game.name_of(*kind, id))
            .collect::<Vec<_>>()
            .join(" – "),
        (Value::Text(id), _, Some(Shape::Text(TextKind::Id(kind))))
            if !matches!(kind, Kind::Result | Kind::Section) =>
        {
            game.name_of(*kind, id)
        }
        (Value::List(members), ..) if members.is_empty() => "none".into(),
        (Value::List(members), words, _) => {
            let each = members
                .iter()
                .enumerate()
                .map(|(at, member)| value_in_words(game, &path.member(at), member));
            // A unit's list has a number for each step.
            each.collect::<Vec<_>>()
                .join(if words.first() == Some(&"units") {
                    " / "
                } else {
                    ", "
                })
        }
        (Value::Table(entries), words, _) if !entries.is_empty() => {
            let entry = |(key, value): (&crate::document::Key, &Value)| {
                let path = path.key(key);
                let is_setup = matches!(words, ["scenarios", _, "setup", _]);
                let words = value_in_words(game, &path, value);
                if is_setup && &**key == "at" {
                    words
                } else {
                    format!("{} {words}", of_key(&path).to_lowercase())
                }
            };
            entries.iter().map(entry).collect::<Vec<_>>().join(", ")
        }
        _ => in_words(value),
    }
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
