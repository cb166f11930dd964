//! A game's values and changes in a designer's words.

mod addendum_topics;
mod change_in_words;
mod compare_games;
mod labels;
pub mod prose;
pub mod sentence;
pub mod spreadsheet;
mod values;

pub use addendum_topics::{leads, sections_touched};
pub use change_in_words::{ChangeInWords, Subject, draft, tell, tell_applied, tell_conflict};
pub use compare_games::compare;
pub use labels::{of_key, of_path, title_of, when_absent};
pub use values::{in_words, value_in_words};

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
