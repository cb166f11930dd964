//! What a misspelt word was meant to be.

use sandtable_format::document::{Path, Value};
use sandtable_format::model::Shape;

/// The known word that is most like a wrong one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess<'a> {
    pub word: &'a str,
    /// It is a slip of the fingers away, and no other word is as near.
    pub is_sure: bool,
}

impl Guess<'_> {
    pub fn question(self) -> String {
        format!("Did you mean “{}”?", self.word)
    }
}

pub(super) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<Guess<'a>> {
    let wrong = wrong.to_lowercase();
    let length = wrong.chars().count();
    let near = known.into_iter().filter_map(|word| {
        let longer = length.max(word.chars().count());
        let most_slips = longer * 2 / 5;
        (length.abs_diff(word.chars().count()) <= most_slips).then_some(())?;
        let slips = strsim::osa_distance(&wrong, &word.to_lowercase());
        (slips <= most_slips).then_some((slips, longer, word))
    });
    let near: Vec<_> = near.collect();
    let &(slips, longer, word) = near.iter().min_by_key(|(slips, ..)| *slips)?;
    let has_rival = near
        .iter()
        .any(|&(theirs, _, other)| theirs == slips && other != word);
    // “guards-3” is more likely a unit that is gone than a misspelling of “guards-2”.
    let has_same_number = wrong
        .matches(char::is_numeric)
        .eq(word.matches(char::is_numeric));
    Some(Guess {
        word,
        is_sure: !has_rival && has_same_number && slips <= if longer < 8 { 1 } else { 2 },
    })
}

/// For a message about something other than a game's file.
pub fn nearest_word<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(wrong, known).map(|guess| guess.word)
}

/// The first key of a path that leads nowhere, the key that is most like it, and the path with that.
pub(super) fn nearest_path<'a>(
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
    let guess = nearest(words[depth], known).filter(|guess| guess.word != words[depth])?;
    let wrong = std::mem::replace(&mut words[depth], guess.word);
    Some((wrong, guess, Path::of(words)))
}

/// A text with one of its words, between spaces or slashes, spelt anew.
pub(super) fn respelt(text: &str, old: &str, new: &str) -> String {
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
