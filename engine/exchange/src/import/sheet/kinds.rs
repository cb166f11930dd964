//! The words that sheets use for the kinds of entry.

use super::words::{is_among, plain_words};
use sandtable_format::model::AddendumKind;
use sandtable_format::model::AddendumKind::*;

const WORDS: [(AddendumKind, &str); 6] = [
    (
        Correction,
        "correction corrected correct corr erratum errata corrigendum corrigenda fix fixes fixed typo misprint error mistake",
    ),
    (
        Clarification,
        "clarification clarified clarify clar explanation interpretation ruling reminder faq q&a question",
    ),
    (
        Rewrite,
        "rewrite rewritten reworded rewording reword replacement replaced replace restated restatement",
    ),
    (
        Change,
        "change changed revision revised amendment amended modification modified update updated deletion deleted delete removal removed",
    ),
    (
        Addition,
        "addition added add addendum addenda omission omitted missing new insertion",
    ),
    (
        Tip,
        "tip hint note advice suggestion comment commentary strategy",
    ),
];

/// Words that may stand beside a kind without changing it.
const FILLERS: &str = "a an and & or also plus to of for on the rule rules section text wording minor major \
    small important official optional partial complete full slight designer designers design developer developers \
    author authors player players play playing historical tactical map counter chart table setup printing";

/// Labels that open a paragraph within an entry.
const ASIDES: &str = "note n nb example exception important reminder reason rationale result effect comment \
    explanation add delete replace correct old new was now before after q a ans question answer step p ps procedure \
    case why however also otherwise remember warning caution option original current incorrect wrong right impact \
    with summary optional";

/// Words that may stand beside those.
const BESIDE_ASIDES: &str = "play historical for text wording b s special the";

fn kind_of(word: &str) -> Option<AddendumKind> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let exact = WORDS
        .iter()
        .find(|(_, words)| is_among(word, words) || is_among(singular, words));
    // A slip of one key in a long word leaves no doubt.
    let is_slip = |kind: AddendumKind| {
        matches!(kind, Correction | Clarification)
            && strsim::damerau_levenshtein(singular, kind.word()) == 1
    };
    exact
        .or_else(|| {
            WORDS
                .iter()
                .find(|(kind, _)| word.len() < 16 && is_slip(*kind))
        })
        .map(|(kind, _)| *kind)
}

/// The kinds that a phrase names, in its order. None unless it says nothing else.
pub(super) fn kinds_in(phrase: &str) -> Vec<AddendumKind> {
    let mut kinds = Vec::new();
    let words = plain_words(phrase);
    // “New” only marks an entry as recent when it stands beside a kind.
    let has_other = words
        .iter()
        .any(|word| word != "new" && kind_of(word).is_some());
    for word in words.iter().filter(|word| !(has_other && *word == "new")) {
        match kind_of(word) {
            Some(kind) if !kinds.contains(&kind) => kinds.push(kind),
            None if !is_among(word, FILLERS) => return Vec::new(),
            _ => {}
        }
    }
    kinds
}

/// The one kind that a heading such as “Map corrections” gives to the entries under it.
pub(super) fn kind_of_heading(heading: &str) -> Option<AddendumKind> {
    // These two name a whole sheet, whatever is on it.
    let words = plain_words(heading)
        .into_iter()
        .filter(|word| !matches!(&**word, "errata" | "addenda"));
    let phrase = words.collect::<Vec<_>>().join(" ");
    match kinds_in(&phrase)[..] {
        [kind] if !phrase.starts_with("and ") => Some(kind),
        _ => None,
    }
}

/// Whether a label is one that opens a paragraph within an entry, as “Note:” and “Add:” do.
pub(super) fn is_aside(label: &str) -> bool {
    let words = plain_words(label.split(" (").next().unwrap_or_default());
    let is_beside =
        |word: &String| is_among(word, BESIDE_ASIDES) || word.chars().all(char::is_numeric);
    let is_aside =
        |word: &String| is_among(word, ASIDES) || is_among(word.trim_end_matches('s'), ASIDES);
    label.starts_with(char::is_alphabetic)
        && words.iter().any(is_aside)
        && words.iter().all(|word| is_aside(word) || is_beside(word))
}
