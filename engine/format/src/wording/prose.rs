//! Rulebook text with its values filled in, and what differs between two such texts.

use super::in_words;
use super::listings::listing_at;
use crate::document::Path;
use crate::layers::value_at;
use crate::model::{Kind, Reading, placeholders};
use similar::{Algorithm, DiffTag};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Origin {
    Written,
    /// Drawn from the game.
    Value,
    /// A placeholder for a value that the game lacks.
    Unknown,
    /// An example of play, by its place among the game's. The text is its name.
    Example(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Removed,
    Added,
}

/// A stretch of text that is all set alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub text: String,
    pub origin: Origin,
    pub fate: Fate,
}

/// A text that has no placeholders.
pub fn plain(text: &str) -> Vec<Run> {
    vec![Run {
        text: text.into(),
        origin: Origin::Written,
        fate: Fate::Kept,
    }]
}

pub fn filled(text: &str, game: &Reading) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut read = 0;
    for range in placeholders(text) {
        runs.extend(plain(&text[read..range.start - 1].replace("{{", "{")));
        let before = text[..range.start - 1].rsplit('\n').next();
        let after = text[range.end + 1..].lines().next();
        let is_alone = [before, after]
            .iter()
            .flatten()
            .all(|it| it.trim().is_empty());
        runs.extend(placeholder(&text[range.clone()], is_alone, game));
        read = range.end + 1;
    }
    runs.extend(plain(&text[read..].replace("{{", "{")));
    runs
}

/// What a path in braces stands for.
fn placeholder(written: &str, is_alone: bool, game: &Reading) -> Vec<Run> {
    let run = |text, origin| {
        vec![Run {
            text,
            origin,
            fate: Fate::Kept,
        }]
    };
    if let Ok(path) = written.parse::<Path>() {
        if is_alone && let Some(listing) = listing_at(game, &path) {
            return listing;
        }
        if let ["examples", id] = path.words()[..]
            && let Some(index) = game.game.examples.get_index_of(id)
        {
            let name = game.game.name_of(Kind::Example, id);
            return run(format!("Example of play: {name}"), Origin::Example(index));
        }
        if let Some(value) = value_at(&game.document, &game.ground, &path) {
            return run(in_words(&value), Origin::Value);
        }
    }
    run(format!("{{{written}}}"), Origin::Unknown)
}

/// The words of some runs, without those that have this fate.
pub fn without(runs: &[Run], fate: Fate) -> String {
    runs.iter()
        .filter(|run| run.fate != fate)
        .map(|run| &*run.text)
        .collect()
}

/// Words, and each sign or space between them.
pub fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '\'' | '’');
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_in_word(first) {
            rest.find(|letter| !is_in_word(letter))
                .unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Both texts in one, marked up word by word.
pub fn marked_up(before: &[Run], after: &[Run]) -> Vec<Run> {
    /// Fewer tokens than this between two changes are chance likenesses, such as “ the ”.
    const LEAST_KEPT: usize = 6;
    fn split(runs: &[Run]) -> Vec<(&str, Origin)> {
        let of_run = |index: usize| {
            let Run { text, origin, .. } = &runs[index];
            let parts = if *origin == Origin::Written {
                tokens(text)
            } else {
                vec![&**text]
            };
            parts.into_iter().map(|part| (part, *origin))
        };
        (0..runs.len()).flat_map(of_run).collect()
    }
    let old = split(before);
    let new = split(after);
    let [old_words, new_words] =
        [&old, &new].map(|all| all.iter().map(|(word, _)| *word).collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(Algorithm::Patience, &old_words, &new_words);
    let mut runs: Vec<Run> = Vec::new();
    let mut write = |tokens: &[(&str, Origin)], fate| {
        for &(text, origin) in tokens {
            match runs
                .last_mut()
                .filter(|last| (last.origin, last.fate, origin) == (origin, fate, Origin::Written))
            {
                Some(last) => last.text.push_str(text),
                None => runs.push(Run {
                    text: text.into(),
                    origin,
                    fate,
                }),
            }
        }
    };
    let mut old_done = 0;
    let mut new_done = 0;
    for (index, (tag, in_old, in_new)) in steps.iter().map(|step| step.as_tag_tuple()).enumerate() {
        let is_at_end = index == 0 || index + 1 == steps.len();
        if tag == DiffTag::Equal
            && (is_at_end
                || in_new.len() >= LEAST_KEPT
                || new_words[in_new.clone()].contains(&"\n"))
        {
            write(&old[old_done..in_old.start], Fate::Removed);
            write(&new[new_done..in_new.start], Fate::Added);
            write(&new[in_new.clone()], Fate::Kept);
            old_done = in_old.end;
            new_done = in_new.end;
        }
    }
    write(&old[old_done..], Fate::Removed);
    write(&new[new_done..], Fate::Added);
    runs
}

/// Marked-up text with long unchanged stretches cut down to the words beside each change.
pub fn abridged(runs: &[Run]) -> Vec<Run> {
    const BESIDE: usize = 8;
    let stretches: Vec<_> = runs
        .chunk_by(|a, b| (a.fate == Fate::Kept) == (b.fate == Fate::Kept))
        .collect();
    let shorten = |(index, stretch): (usize, &&[Run])| {
        let text = without(stretch, Fate::Removed);
        let words: Vec<_> = text.split_inclusive(char::is_whitespace).collect();
        let head = if index == 0 { 0 } else { BESIDE };
        let tail = if index + 1 == stretches.len() {
            0
        } else {
            BESIDE
        };
        if stretch[0].fate != Fate::Kept || words.len() <= head + tail + 3 {
            return stretch.to_vec();
        }
        plain(
            &format!(
                "{}… {}",
                words[..head].concat(),
                words[words.len() - tail..].concat()
            )
            .replace('\n', " "),
        )
    };
    stretches.iter().enumerate().flat_map(shorten).collect()
}
