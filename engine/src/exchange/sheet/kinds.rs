//! The words that sheets use for the kinds of entry.

use crate::model::AddendumKind::{self, *};

const WORDS: [(AddendumKind, &str); 6] = [
    (
        Correction,
        "correction corrected correct corr erratum errata corrigendum corrigenda fix fixes fixed typo misprint error mistake",
    ),
    (Clarification, "clarification clarified clarify clar explanation interpretation ruling reminder faq q&a question"),
    (Rewrite, "rewrite rewritten reworded rewording reword replacement replaced replace restated restatement"),
    (
        Change,
        "change changed revision revised amendment amended modification modified update updated deletion deleted delete removal removed",
    ),
    (Addition, "addition added add addendum addenda omission omitted missing new insertion"),
    (Tip, "tip hint note advice suggestion comment commentary strategy"),
];

/// Words that may stand beside a kind without changing it.
const FILLERS: &str = "a an and & or also plus to of for on the rule rules section text wording minor major small important \
    official optional partial complete full slight designer designers design developer developers author authors player \
    players play playing historical tactical map counter chart table setup printing";

fn kind_of(word: &str) -> Option<AddendumKind> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let exact = WORDS.iter().find(|(_, words)| words.split(' ').any(|known| known == word || known == singular));
    // A slip of one key in a long word leaves no doubt.
    let is_slip = |kind: AddendumKind| {
        matches!(kind, Correction | Clarification) && strsim::damerau_levenshtein(singular, kind.word()) == 1
    };
    exact.or_else(|| WORDS.iter().find(|(kind, _)| word.len() < 16 && is_slip(*kind))).map(|(kind, _)| *kind)
}

fn words_of(phrase: &str) -> Vec<String> {
    let plain =
        phrase.to_lowercase().replace(['\'', '’', '‘', '`', '´'], "").replace("re-w", "rew").replace("q & a", "q&a");
    plain.split(|c: char| !c.is_alphanumeric() && c != '&').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The kinds that a phrase names, in its order. None unless it says nothing else.
pub(crate) fn kinds_in(phrase: &str) -> Vec<AddendumKind> {
    let (mut kinds, words) = (Vec::new(), words_of(phrase));
    // “New” only marks an entry as recent when it stands beside a kind.
    let has_other = words.iter().any(|word| word != "new" && kind_of(word).is_some());
    for word in words.iter().filter(|word| !(has_other && *word == "new")) {
        match kind_of(word) {
            Some(kind) if !kinds.contains(&kind) => kinds.push(kind),
            None if !FILLERS.split_whitespace().any(|filler| filler == word) => return Vec::new(),
            _ => {}
        }
    }
    kinds
}

/// The one kind that a heading such as “Map corrections” gives to the entries under it.
pub(crate) fn kind_of_heading(heading: &str) -> Option<AddendumKind> {
    // These two name a whole sheet, whatever is on it.
    let words = words_of(heading).into_iter().filter(|word| !matches!(&**word, "errata" | "addenda"));
    let phrase = words.collect::<Vec<_>>().join(" ");
    match kinds_in(&phrase)[..] {
        [kind] if !phrase.starts_with("and ") => Some(kind),
        _ => None,
    }
}

/// Whether a label is one that opens a paragraph within an entry, as “Note:” and “Add:” do.
pub(crate) fn is_aside(label: &str) -> bool {
    pattern!(
        r"(?i)^(?:(?:important|play|historical) )?(?:notes?|n\.?b\.?|(?:for )?examples?|exceptions?|important|reminder|reason|result|effect|comment|explanation|add|delete|replace|correct|old|new|was|now|before|after|q|a|question|answer|step \d+|p\.?s\.?)\b(?: \d+| text| wording| \(.*\))?$"
    )
    .is_match(label)
}
