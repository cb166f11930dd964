//! The wording of what is no ruling: a preamble, “None.”, a page number, a farewell and a signature.

use super::headings::is_division;
use super::sections::take_numbers;
use super::words::{
    ends_sentence, has_any, has_verb, is_among, is_instruction, plain_words, word_count,
};

/// Labels that tell of the sheet, as in a letter's head or a list of credits.
const LABELS_OF_SHEET: &str = "from to subject re cc sent date newsgroups organization source key legend \
    designer design developer development publisher author by art graphics playtesters contact email e-mail web \
    website tel phone fax";

const ABOUT_THE_SHEET: &str = "errata addenda sheet document file entries items corrections clarifications \
    changes questions answers official printing edition compiled following below thanks please we our us i my entry \
    rulings photocopy asterisk starred numbering";

const RULING: &str = "should must may cannot never instead hex hexes wrong wrongly incorrect incorrectly \
    misprint misprinted misspelled misspelt omitted missing delete ignore reversed";

/// What rules are about. With a capital, such a word may as well be of the game's title.
const PLAY: &str = "unit units stack stacks stacking hex hexes hexside hexsides movement combat supply \
    zone zones die dice roll modifier attack attacks retreat retreats morale leader leaders terrain";

const AMOUNTS: &str =
    "two three four five six seven eight nine ten half halved doubled 1 2 3 4 5 6 7 8 9";

const NOTHING_TO_REPORT: &str = "no none nothing known error errors mistakes problems issues yet so far at as of \
    this time present currently to for the in on report date reported found noted needed there are is have has been \
    we know";

/// How a farewell begins, in plain words.
const FAREWELLS: &str = "thank you|thanks for|thanks again|thanks go|thanks to all|thanks to every|\
    thanks to those|thanks to our|thanks to the play|many thanks|special thanks|with thanks|our thanks|\
    my thanks|regards|best regards|kind regards|best wishes|cheers|sincerely|yours|happy gaming|good gaming|\
    good luck|good hunting|happy hunting|enjoy|have fun|any questions|further questions|questions to|\
    questions and comm|questions or|questions may|questions can|questions about|if you have any|if you have q|\
    if you find|compiled by|prepared by|edited by|written by|maintained by|copyright|all rights|end of errata|\
    end of the errata|end of sheet|end of addenda|end of file|end of document";

/// The same, where it takes the signs to tell.
const FAREWELLS_AS_TYPED: [&str; 8] = [
    "Thanks,",
    "Thanks!",
    "Thanks.",
    "Questions?",
    "Questions,",
    "©",
    "(c) 1",
    "(c) 2",
];

/// Whether a text begins with “From:”, “Key:”, “Game design:” or the like.
pub(super) fn has_label_of_sheet(text: &str) -> bool {
    let Some((label, _)) = text.split_once(':') else {
        return false;
    };
    if word_count(label) > 2
        || label.contains(|sign: char| sign.is_numeric() || "([".contains(sign))
    {
        return false;
    }
    let label = label.to_lowercase();
    let last = label.rsplit(' ').next().unwrap_or_default();
    // “Change to:” and “Terrain key:” are of the game.
    is_among(&label, LABELS_OF_SHEET)
        || (is_among(last, "by design designer development art graphics") && !has_verb(text))
}

/// Whether a paragraph speaks of the sheet or to its reader.
pub(super) fn is_about_the_sheet(text: &str) -> bool {
    let text = text
        .to_lowercase()
        .replace("counter sheet", "")
        .replace("map sheet", "");
    has_any(&text, ABOUT_THE_SHEET) || has_label_of_sheet(&text)
}

/// Whether a paragraph says how the game is played or what is wrong with it.
pub(super) fn sounds_like_ruling(text: &str) -> bool {
    let cites_rule = ends_sentence(text) && !take_numbers(text).0.is_empty();
    has_any(text, RULING) || is_instruction(text) || cites_rule
}

/// Whether a text speaks of units, hexes, dice or the like.
pub(super) fn speaks_of_play(text: &str) -> bool {
    text.split(|sign: char| !sign.is_alphabetic())
        .any(|word| is_among(word, PLAY))
}

/// Whether a paragraph is a ruling wherever it stands, even if it speaks of the sheet too.
pub(super) fn states_rule(text: &str) -> bool {
    let is_definite =
        !is_about_the_sheet(text) || sounds_like_ruling(text) || has_any(text, AMOUNTS);
    speaks_of_play(text) && is_definite && ends_sentence(text) && !is_farewell(text)
}

/// “None.” or “No errors so far.”
pub(super) fn says_none(text: &str) -> bool {
    let words = plain_words(text);
    let is_denial = words.iter().any(|word| is_among(word, "no none nothing")) && words != ["no"];
    let is_empty_phrase = words
        .iter()
        .all(|word| is_among(word, NOTHING_TO_REPORT) || is_division(word));
    let names_faults = has_any(
        text,
        "none nothing error errors errata mistakes problems issues changes corrections known",
    );
    (is_denial && is_empty_phrase && names_faults) || words == ["n", "a"]
}

/// Whether a paragraph after the last entry takes leave of the reader.
pub(super) fn is_farewell(text: &str) -> bool {
    let phrase = plain_words(text).join(" ");
    let thanks_by_name = text
        .strip_prefix("Thanks to ")
        .is_some_and(|name| name.starts_with(char::is_uppercase));
    let has_formula = FAREWELLS
        .split('|')
        .any(|formula| phrase.starts_with(formula))
        || is_among(&phrase, "thanks end")
        || FAREWELLS_AS_TYPED.iter().any(|it| text.starts_with(it));
    let first_word = phrase
        .trim_start_matches("please ")
        .split(' ')
        .next()
        .unwrap_or_default();
    let asks_for_letters = is_among(first_word, "send report email e direct")
        && has_any(text, "questions errors errata corrections comments");
    let is_address = |word: &str| {
        word.starts_with("http") || word.starts_with("www.") || word.trim_matches('@').contains('@')
    };
    let gives_address = text.split(' ').any(is_address) && !sounds_like_ruling(text);
    has_formula || thanks_by_name || asks_for_letters || gives_address || is_dashed_name(text)
}

/// “-- Ann Lee, developer”
pub(super) fn is_dashed_name(text: &str) -> bool {
    let name = text.trim_start_matches(['-', '–', '—', '~']).trim();
    let is_dashed = text.starts_with("--") || text.starts_with(['–', '—', '~']);
    let is_name = word_count(name) <= 6 && !has_verb(name) && name.starts_with(char::is_uppercase);
    text == "--" || (is_dashed && is_name)
}

/// Whether a line could be a name, a firm or a part of an address.
pub(super) fn may_be_signature(line: &str) -> bool {
    let last = line.rsplit([' ', '.']).nth(1).unwrap_or_default();
    let ends_in_abbreviation = is_among(last, "Inc Ltd Co Jr Sr St Ave Rd")
        || last.chars().all(char::is_uppercase) && last.len() == 1;
    let is_sentence = ends_sentence(line) && !ends_in_abbreviation;
    let long_plain_words = line
        .split(' ')
        .filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase))
        .count();
    word_count(line) <= 12
        && long_plain_words <= 2
        && !is_sentence
        && !has_verb(line)
        && !sounds_like_ruling(line)
}
