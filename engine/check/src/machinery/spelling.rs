//! What a misspelt word was meant to be.

use sandtable_format::document::{Path, Value};
use sandtable_format::model::Shape;

/// The known word that is most like a wrong one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess<'a> {
    pub word: &'a str,
    /// It is a slip of the fingers away, and no other word is as near.
    pub is_sure: bool,
}

impl Guess<'_> {
    pub fn question(self) -> String {
        format!("Did you mean “{}”?", self.word)
    }
}

/// The known word that is fewest slips away from a wrong one, if any is near enough.
pub(crate) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<Guess<'a>> {
    let wrong = wrong.to_lowercase();
    let near: Vec<_> = known
        .into_iter()
        .filter_map(|word| Some((word, slips_between(&wrong, word)?)))
        .collect();
    let &(word, slips) = near.iter().min_by_key(|(_, slips)| *slips)?;
    let has_rival = near
        .iter()
        .any(|&(other, its_slips)| its_slips == slips && other != word);
    // “guards-3” is more likely a unit that is gone than a misspelling of “guards-2”.
    let has_same_number = wrong
        .matches(char::is_numeric)
        .eq(word.matches(char::is_numeric));
    let longer = wrong.chars().count().max(word.chars().count());
    let most_sure_slips = if longer < 8 { 1 } else { 2 };
    Some(Guess {
        word,
        is_sure: !has_rival && has_same_number && slips <= most_sure_slips,
    })
}

/// How many letters are wrong, missing, extra or swapped, unless more than two in five are.
fn slips_between(wrong: &str, word: &str) -> Option<usize> {
    let wrong_length = wrong.chars().count();
    let word_length = word.chars().count();
    let most_slips = wrong_length.max(word_length) * 2 / 5;
    if wrong_length.abs_diff(word_length) > most_slips {
        return None;
    }
    let slips = strsim::osa_distance(wrong, &word.to_lowercase());
    if slips <= most_slips {
        Some(slips)
    } else {
        None
    }
}

/// The known word that is most like a wrong one, for a message about something other than a game's
/// file.
pub fn nearest_word<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(wrong, known).map(|guess| guess.word)
}

/// The first key of a path that leads nowhere, the key that is most like it, and the path with
/// that.
pub(crate) fn nearest_path<'a>(
    document: &'a Value,
    path: &'a Path,
) -> Option<(&'a str, Guess<'a>, Path)> {
    let depth = (0..path.depth()).find(|&depth| document.get(&path.prefix(depth + 1)).is_none())?;
    let holder = path.prefix(depth);
    let mut words = path.words();
    let mut known: Vec<&str> = document
        .get(&holder)?
        .as_table()?
        .keys()
        .map(|key| &**key)
        .collect();
    if let Some(Shape::Record(fields)) = Shape::at(&holder) {
        known.extend(fields.keys().map(|key| &**key));
    }
    let guess = nearest(words[depth], known)?;
    if guess.word == words[depth] {
        return None;
    }
    let wrong = std::mem::replace(&mut words[depth], guess.word);
    Some((wrong, guess, Path::of(words)))
}

/// A text with one of its words, between spaces or slashes, spelt anew.
pub(crate) fn respelt(text: &str, old: &str, new: &str) -> String {
    if text == old {
        return new.into();
    }
    let is_gap = |c: char| c.is_whitespace() || c == '/' || c == '+';
    let piece = |piece: &str| {
        if piece.trim_end_matches(is_gap) == old {
            format!("{new}{}", &piece[old.len()..])
        } else {
            piece.into()
        }
    };
    text.split_inclusive(is_gap).map(piece).collect()
}
