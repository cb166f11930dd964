//! A game's values and changes in a designer's words.

mod addendum_topics;
mod agreement;
mod announcement;
mod change_in_words;
mod compare_games;
mod conflicts;
mod labels;
mod listings;
pub mod markdown;
pub mod procedures;
pub mod prose;
pub mod rules_in_words;
pub mod sentence;
pub mod spreadsheet;
mod values;

pub use addendum_topics::{leads, sections_touched};
pub use agreement::{agreeing, in_the_plural, is_plural, without_number};
pub use announcement::draft;
pub use change_in_words::{ChangeInWords, Subject, tell, tell_applied};
pub use compare_games::compare;
pub use conflicts::tell_conflict;
pub use labels::{label_of, of_key, of_path, title_of, when_absent};
pub use values::{in_words, line_in_words, value_in_words};

use crate::model::{Game, Kind};

/// “1 hex”, “2 hexes”.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        count @ (1 | -1) => format!("{count} {noun}"),
        count if noun.ends_with('x') => format!("{count} {noun}es"),
        count => format!("{count} {noun}s"),
    }
}

/// What some things of one kind are called: “Woods and Town”.
pub fn names(game: &Game, kind: Kind, ids: &[impl AsRef<str>]) -> String {
    listed(&Vec::from_iter(ids.iter().map(|id| game.name_of(kind, id))))
}

/// The same words, with a capital first.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// “a, b and c”.
pub fn listed<T: AsRef<str>>(members: &[T]) -> String {
    listed_with(members, "and")
}

/// “a, b or c”.
pub fn one_of<T: AsRef<str>>(members: &[T]) -> String {
    listed_with(members, "or")
}

fn listed_with<T: AsRef<str>>(members: &[T], conjunction: &str) -> String {
    match members {
        [] => String::new(),
        [only] => only.as_ref().into(),
        [others @ .., last] => {
            format!(
                "{} {conjunction} {}",
                others
                    .iter()
                    .map(AsRef::as_ref)
                    .collect::<Vec<_>>()
                    .join(", "),
                last.as_ref()
            )
        }
    }
}

/// A name of at most so many letters, for a place where a longer one would be too fine to read.
pub fn abridged(name: &str, most: usize) -> String {
    if name.chars().count() <= most {
        return name.into();
    }
    let start = String::from_iter(name.chars().take(most - 1));
    format!("{}…", start.trim_end())
}
