//! What the words and punctuation of a phrase show: whether it is a title, a sentence or half of one.

/// Words that make a few capitalised words a statement.
const VERBS: &str = "is are was were has have read reads follow follows becomes should may must can cannot not \
    add replace delete ignore remove see use it this these now";

/// Words with which an instruction to mend the rules begins.
const COMMANDS: &str = "add amend append change delete deleted disregard ignore insert remove replace reword \
    should strike substitute";

/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: &str =
    "p pp pg para col sec sect vs cf e.g i.e st jan feb mar apr aug sep sept oct nov dec";

/// A sentence cannot end with one of these.
const DANGLING: &str = "a an the and or in on of to by per under with from as at for than";

/// Nor can a ruling, though an answer such as “Yes, they are” may.
const LINKING: &str = "be is are become becomes";

/// A line that ends with one of these is likely to go on with a number.
const CITING: &str = "see See also cf. e.g. i.e. rule rules Rule section sections Section case cases \
    Case entry page hex";

/// The most letters in a title that is made of an entry's text.
const LONGEST_TITLE: usize = 48;

/// Whether a list, whose words are parted by spaces, has a word.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of a phrase in lower case, without punctuation.
pub(super) fn plain_words(phrase: &str) -> Vec<String> {
    let plain = phrase
        .to_lowercase()
        .replace(['\'', '’', '‘', '`', '´'], "");
    let plain = plain.replace("re-w", "rew").replace("q & a", "q&a");
    let words = plain.split(|letter: char| !letter.is_alphanumeric() && letter != '&');
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Whether any word of a phrase is in a list. The “May” of a date is not the verb.
pub(super) fn has_any(phrase: &str, list: &str) -> bool {
    let words = plain_words(phrase);
    let is_month = |at: usize| {
        words[at] == "may"
            && words
                .get(at + 1)
                .is_some_and(|next| next.starts_with(char::is_numeric))
    };
    (0..words.len()).any(|at| is_among(&words[at], list) && !is_month(at))
}

/// Whether the first word of a phrase is in a list.
pub(super) fn begins_with_any(phrase: &str, list: &str) -> bool {
    let first = phrase.split_whitespace().next().unwrap_or_default();
    first.starts_with(char::is_alphabetic)
        && plain_words(first)
            .first()
            .is_some_and(|word| is_among(word, list))
}

/// How many words a phrase has.
pub(super) fn word_count(phrase: &str) -> usize {
    phrase.split_whitespace().count()
}

/// The phrase with one space between its words.
pub(super) fn single_spaced(phrase: &str) -> String {
    phrase.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a phrase states or orders something.
pub(super) fn has_verb(phrase: &str) -> bool {
    has_any(phrase, VERBS)
}

/// “Change the last sentence to read”, as against the title “Change of Mode”.
pub(super) fn is_instruction(phrase: &str) -> bool {
    let is_noun = phrase.split(' ').nth(1) == Some("of");
    (begins_with_any(phrase, COMMANDS) && !is_noun) || has_any(phrase, "should read reads follows")
}

/// Whether the first letter is a small one.
pub(super) fn begins_in_lower_case(phrase: &str) -> bool {
    phrase.starts_with(char::is_lowercase)
}

/// Whether it has letters, and only capital ones.
pub(super) fn is_in_capitals(phrase: &str) -> bool {
    phrase
        .chars()
        .filter(|letter| letter.is_uppercase())
        .count()
        >= 3
        && !phrase.contains(char::is_lowercase)
}

/// A few words that are no sentence.
pub(super) fn is_title(phrase: &str) -> bool {
    let is_capitalised = |word: &str| word.len() <= 3 || !begins_in_lower_case(word);
    let count = word_count(phrase);
    let is_short = count <= 2 || (count <= 8 && phrase.split(' ').all(is_capitalised));
    is_short && !phrase.ends_with(['.', '!', '?', ';']) && !is_unfinished(phrase)
}

fn last_word(text: &str) -> &str {
    text.rsplit([' ', '(']).next().unwrap_or_default()
}

/// Whether a text stops at the end of a sentence.
pub(super) fn ends_sentence(text: &str) -> bool {
    let bare = text.trim_end_matches([')', ']', '"', '\'', '”', '’']);
    match bare.strip_suffix('.') {
        Some(before) => !is_among(&last_word(before).to_lowercase(), ABBREVIATIONS),
        None => bare.ends_with(['!', '?']),
    }
}

/// Whether one sentence ends and another begins within a phrase. The stop after a number does not count.
pub(super) fn has_sentence_break(phrase: &str) -> bool {
    phrase.match_indices(' ').any(|(at, _)| {
        let before = &phrase[..at];
        ends_sentence(before)
            && last_word(before)
                .chars()
                .filter(|letter| letter.is_alphabetic())
                .count()
                >= 3
    })
}

/// Whether a line plainly breaks off, as after “see” or a comma.
pub(super) fn breaks_off(line: &str) -> bool {
    let is_abbreviated = line.ends_with('.') && !ends_sentence(line);
    line.ends_with([',', '(', '&', '§'])
        || is_among(last_word(line), DANGLING)
        || is_abbreviated
        || is_among(last_word(line), CITING)
}

/// Whether a text stops where no sentence can, even in a sheet that has no full stops.
pub(super) fn is_unfinished(text: &str) -> bool {
    let last = last_word(text);
    text.ends_with(',') || is_among(last, DANGLING) || is_among(last, LINKING)
}

/// The first sentence of a text. A long one is cut at a comma or after a whole phrase, and ends in “…”.
pub(super) fn opening_words(text: &str) -> String {
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        words.push(word);
        let opening = words.join(" ");
        if opening.chars().count() > LONGEST_TITLE {
            return shortened(words);
        }
        if words.len() > 2 && (ends_sentence(&opening) || word.ends_with(':')) {
            break;
        }
    }
    words.join(" ")
}

/// `words` has one too many for a title.
fn shortened(mut words: Vec<&str>) -> String {
    let fitting = &words[..words.len() - 1];
    let clause = fitting.iter().rposition(|word| word.ends_with([',', ';']));
    let joint = words.iter().rposition(|word| is_among(word, DANGLING));
    let length = [clause.map(|last| last + 1), joint]
        .into_iter()
        .flatten()
        .find(|&length| length >= 3);
    words.truncate(length.unwrap_or(fitting.len()).max(1));
    while words.len() > 1 && is_among(words[words.len() - 1], DANGLING) {
        words.pop();
    }
    let title: String = words.join(" ").chars().take(LONGEST_TITLE).collect();
    format!("{}…", title.trim_end_matches([',', ';']))
}
