//! Why a change cannot be applied, in a designer's words.

use super::{abridged, title_of, value_in_words};
use crate::document::{Path, Value};
use crate::layers::Conflict;
use crate::model::Game;

/// What a change expected and what it found, to follow “cannot be applied: ”.
pub fn tell_conflict(game: &Game, conflict: &Conflict) -> String {
    let what = |path| format!("“{}”", title_of(game, path));
    let words = |path, value| briefly(game, path, value);
    match conflict {
        Conflict::Malformed => "a change must name one value, and do one thing to it: set, add, \
            remove, insert, delete or replace"
            .into(),
        Conflict::Fixed(path) => format!("nothing may change {}", what(path)),
        Conflict::BeyondCondition(path) => format!(
            "a turn condition may change only terrain, hexsides, roads, tables and rules other \
            than the sequence, states and tallies, not {}",
            what(path)
        ),
        Conflict::Missing(path) => {
            format!("it changes {}, but the game has no such thing", what(path))
        }
        Conflict::AlreadyThere(path) => {
            format!("it adds {}, which is there already", title_of(game, path))
        }
        Conflict::Stale { path, .. } if path.last() == "text" => {
            format!(
                "it replaces {}, but that has been reworded since",
                what(path)
            )
        }
        Conflict::Stale {
            path,
            expected,
            found,
        } => format!(
            "it expects {} to be {}, but finds {}",
            what(path),
            words(path, expected),
            words(path, found)
        ),
        Conflict::Unfit {
            path,
            value,
            wanted,
        } => format!("{} cannot be {value}: it takes {wanted}", what(path)),
        Conflict::NotAList(path) => format!("{} is not a list", what(path)),
        Conflict::AlreadyMember(path, member) => format!(
            "it adds {} to {}, but finds it there already",
            words(path, member),
            what(path)
        ),
        Conflict::NotMember(path, member) => format!(
            "it takes {} out of {}, but does not find it there",
            words(path, member),
            what(path)
        ),
        Conflict::NotOnce { path, old, count } => {
            let found = match count {
                0 => "does not find it".into(),
                _ => format!("finds it {count} times"),
            };
            format!(
                "it expects “{}” once in {}, but {found}",
                old.trim(),
                what(path)
            )
        }
    }
}

fn briefly(game: &Game, path: &Path, value: &Value) -> String {
    const LONGEST: usize = 60;
    let words = value_in_words(game, path, value);
    if words.chars().count() > LONGEST {
        return format!("“{}”", abridged(&words, LONGEST));
    }
    words
}
