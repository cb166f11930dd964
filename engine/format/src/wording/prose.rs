//! Rulebook text with its values filled in, and what differs between two such texts.

use super::in_words;
use super::listings::listing_at;
use crate::document::Path;
use crate::layers::value_at;
use crate::model::{Kind, Reading, placeholders};
use similar::{Algorithm, DiffTag};

/// Where the words of a run come from.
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

/// What a change has done to the words of a run.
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

/// A text with the game's values in place of its placeholders.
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
    let old = tokens_of_runs(before);
    let new = tokens_of_runs(after);
    let [old_words, new_words] =
        [&old, &new].map(|all| all.iter().map(|(word, _)| *word).collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(Algorithm::Patience, &old_words, &new_words);
    let mut runs = Vec::new();
    let mut old_done = 0;
    let mut new_done = 0;
    for (index, step) in steps.iter().enumerate() {
        let (tag, in_old, in_new) = step.as_tag_tuple();
        if tag != DiffTag::Equal {
            continue;
        }
        let is_at_end = index == 0 || index + 1 == steps.len();
        if is_at_end || in_new.len() >= LEAST_KEPT || new_words[in_new.clone()].contains(&"\n") {
            append(&mut runs, &old[old_done..in_old.start], Fate::Removed);
            append(&mut runs, &new[new_done..in_new.start], Fate::Added);
            append(&mut runs, &new[in_new.clone()], Fate::Kept);
            old_done = in_old.end;
            new_done = in_new.end;
        }
    }
    append(&mut runs, &old[old_done..], Fate::Removed);
    append(&mut runs, &new[new_done..], Fate::Added);
    runs
}

/// A value is one token, however many words it has.
fn tokens_of_runs(runs: &[Run]) -> Vec<(&str, Origin)> {
    let mut all = Vec::new();
    for run in runs {
        if run.origin == Origin::Written {
            all.extend(tokens(&run.text).into_iter().map(|it| (it, run.origin)));
        } else {
            all.push((run.text.as_str(), run.origin));
        }
    }
    all
}

/// Written words join the last run if it has their fate. Each value is a run of its own.
fn append(runs: &mut Vec<Run>, tokens: &[(&str, Origin)], fate: Fate) {
    for &(text, origin) in tokens {
        if origin == Origin::Written
            && let Some(last) = runs.last_mut()
            && last.origin == origin
            && last.fate == fate
        {
            last.text.push_str(text);
        } else {
            runs.push(Run {
                text: text.into(),
                origin,
                fate,
            });
        }
    }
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
        let start = words[..head].concat();
        let end = words[words.len() - tail..].concat();
        plain(&format!("{start}… {end}").replace('\n', " "))
    };
    stretches.iter().enumerate().flat_map(shorten).collect()
}
