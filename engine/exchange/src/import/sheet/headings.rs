//! The wording of headings, for sheets that do not mark them.

use super::kinds::{is_aside, kinds_in};
use super::lists::without_marker;
use super::words::{
    begins_in_lower_case, has_any, has_verb, is_among, is_title, plain_words, word_count,
};
use sandtable_format::pattern;

/// The parts of a game, in the singular.
const PARTS: &str = "rule rulebook playbook booklet map mapsheet mapboard board counter countersheet marker \
    piece chart table card scenario setup aid component track box display crt tec oob";

/// Names of parts that are written as several words.
const COMPOUNDS: [(&str, &str); 10] = [
    ("rule book", "rulebook"),
    ("play book", "playbook"),
    ("map sheet", "mapsheet"),
    ("counter sheet", "countersheet"),
    ("set up", "setup"),
    ("player aid", "aid"),
    ("play aid", "aid"),
    ("examples of play", "playbook"),
    ("order of battle", "oob"),
    ("orders of battle", "oob"),
];

/// What else a sheet calls its own divisions.
const DIVISIONS: &str = "units general miscellaneous misc other errata addenda corrections clarifications \
    changes additions omissions rewrites tips";
const QUESTIONS: &str = "questions answers q&a q&as faq faqs";
const QUALIFIERS: &str = "game basic standard advanced optional exclusive frequently asked";
const JOINERS: &str = "the and & on to";

/// Headings over text that is about the sheet, not about the game.
const ABOUT_THE_SHEET: &str = "introduction preface foreword credits thanks acknowledgements acknowledgments contact contents";

/// No heading is longer, in bytes, unless it is marked as one.
const LONGEST_HEADING: usize = 70;

fn words_of(heading: &str) -> Vec<String> {
    let mut phrase = plain_words(heading).join(" ");
    for (words, compound) in COMPOUNDS {
        phrase = phrase.replace(words, compound);
    }
    phrase.split(' ').map(String::from).collect()
}

fn is_part(word: &str) -> bool {
    is_among(word.strip_suffix('s').unwrap_or(word), PARTS)
}

/// Whether a word is one that a sheet uses for a part of the game or of itself.
pub(super) fn is_division(word: &str) -> bool {
    is_part(word) || is_among(word, DIVISIONS) || is_among(word, QUESTIONS)
}

/// “Terrain Effects Chart”, or any other phrase that names a part of the game.
pub(super) fn mentions_part(phrase: &str) -> bool {
    words_of(phrase).iter().any(|word| is_part(word))
}

/// “The Map:”, “CHARTS AND TABLES”, “Designer's notes:” or “Q&A”, which is a heading whatever follows.
pub(super) fn is_known_heading(line: &str) -> bool {
    let heading = without_marker(line);
    let label = heading.strip_suffix(':').unwrap_or(heading);
    if label.len() > LONGEST_HEADING
        || !label.starts_with(char::is_uppercase)
        || !label.ends_with(char::is_alphabetic)
    {
        return false;
    }
    if !label
        .chars()
        .all(|letter| letter.is_alphabetic() || " ,&/-'’".contains(letter))
    {
        return false;
    }
    let words = words_of(label);
    let is_known =
        |word: &String| is_division(word) || is_among(word, QUALIFIERS) || is_among(word, JOINERS);
    let names_division =
        words.iter().all(is_known) && words.last().is_some_and(|last| is_division(last));
    let names_kind = heading.ends_with(':')
        && is_plural(label)
        && !is_aside(label)
        && !kinds_in(label).is_empty();
    names_division || names_kind || heads_remarks(label)
}

/// A few words that are a heading if they stand like one.
pub(super) fn may_be_heading(text: &str) -> bool {
    let label = text.strip_suffix(':').unwrap_or(text);
    let is_punctuated =
        label.ends_with(['.', '!', '?', ',', ';', '”', '"']) || label.contains([':', '|', '=']);
    if label.len() > LONGEST_HEADING
        || is_punctuated
        || begins_in_lower_case(label)
        || is_aside(label)
    {
        return false;
    }
    let count = word_count(label);
    let is_short = (text.ends_with(':') && count <= 4) || (count <= 5 && mentions_part(label));
    let gives_factors = pattern!(r" \d{{1,2}}(?:-\d{{1,2}})+$").is_match(label)
        && !has_any(label, "scenarios turns pages rules");
    let is_statement = has_verb(label) || has_any(label, "hex none yes") || gives_factors;
    let names_kind = is_plural(label) && !kinds_in(label).is_empty();
    names_kind
        || ((is_short || is_title(label)) && label.contains(char::is_alphabetic) && !is_statement)
}

/// Whether a heading ends in a word for several entries, as “Map (corrections)” does.
pub(super) fn is_plural(heading: &str) -> bool {
    plain_words(heading)
        .last()
        .is_some_and(|last| last.ends_with('s') || is_among(last, "errata addenda faq"))
}

/// Whether questions and answers stand under a heading.
pub(super) fn heads_questions(heading: &str) -> bool {
    has_any(heading, QUESTIONS) || has_any(heading, "question")
}

/// Whether a heading may be a subtitle, with a preamble under it.
pub(super) fn names_whole_sheet(heading: &str) -> bool {
    has_any(heading, "errata addenda") || heading.to_lowercase().contains("and clarifications")
}

/// Whether the text under a heading is about the sheet.
pub(super) fn heads_remarks(heading: &str) -> bool {
    let phrase = plain_words(heading).join(" ");
    is_among(&phrase, ABOUT_THE_SHEET)
        || phrase == "about"
        || ["about th", "how to use"]
            .iter()
            .any(|it| phrase.starts_with(it))
}
