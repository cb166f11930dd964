//! The section numbers in an entry's head.

use super::line::decoded;
use super::words::{is_among, single_spaced};
use sandtable_format::pattern;

/// 6.2, 9.1.2, 6.2a, 11.C.2, IV.B, A7.21 or A.1, but not U.S.
const DOTTED: &str = r"(?:(?:[A-Z]?[0-9]{1,3}|[IVX]{2,4})(?:\.(?:[0-9]{1,3}|[A-Z]\b))+|[A-Z](?:\.[0-9]{1,3})+)(?:\.?[a-z]\b|[A-Z]\b|\([a-z]\)|\b)";
/// The “(2a)” of 5.1(2a).
const ITEM: &str = r"(?:\( ?[0-9]{1,2}[a-z]?\))";
const CUE: &str = r"(?:§§? ?|\b(?i:rules?|sections?|sect?\.|cases?|paras?\.?|paragraphs?) )";
/// After a section sign, whatever the rulebook uses for a number.
const SIGNED: &str = r"(?:&#[0-9]+;|\w)(?:\.?(?:&#[0-9]+;|\w))*";

/// A number after one of these is not the entry's section.
const NOT_SECTIONS: &str = "see also cf. version v v. edition hex turn scenario";

/// Words that join the sections of one head.
const JOINERS: &str = "and or to through plus with";

/// In bytes.
pub(super) const LONGEST_LIST: usize = 2000;

/// What an entry is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct EntrySubject {
    pub sections: Vec<String>,
    pub name: Option<String>,
}

/// The length of the list of section numbers with which a text begins.
pub(super) fn leading_numbers(text: &str) -> Option<usize> {
    fn one() -> String {
        format!(r"[\[(]?(?:{CUE}?{DOTTED}{ITEM}?|§§? ?{SIGNED}|{CUE}[0-9]{{1,2}}[a-z]?\b)[\])]?\.?")
    }
    let list = pattern!(r"^{0}(?:(?:,? (?i:and|to) | ?[,;&/+–-] ?){0})*", one());
    let end = list
        .find(&text[..text.floor_char_boundary(LONGEST_LIST)])?
        .end();
    let is_whole = text[end..]
        .chars()
        .next()
        .is_none_or(|next| " :,–—-([".contains(next));
    if is_whole { Some(end) } else { None }
}

/// The length of the “Page 4” or “pp. 4–5” with which a text begins, with any sections after it.
pub(super) fn leading_page(text: &str) -> Option<usize> {
    let end =
        pattern!(r"^(?i:pages? |pgs?\.? ?|pp?\. ?)\d{{1,3}}\b(?:(?: ?[-–&] ?| and )\d{{1,3}}\b)?")
            .find(text)?
            .end();
    let after = text[end..].trim_start_matches([',', ' ']);
    Some(leading_numbers(after).map_or(end, |length| text.len() - after.len() + length))
}

/// Takes the section numbers out of a phrase. Returns them, and the words around them.
pub(super) fn take_numbers(phrase: &str) -> (Vec<String>, Vec<&str>) {
    let mut numbers: Vec<String> = Vec::new();
    let mut words = Vec::new();
    let mut from = 0;
    // The end of the last number that was left among the words.
    let mut passed_over = None;
    let any_number =
        pattern!(r"(?:{CUE}?\b({DOTTED})|§§? ?({SIGNED})|{CUE}([0-9]{{1,2}}[a-z]?)\b)\.?");
    for found in any_number.captures_iter(phrase) {
        let whole = found.get_match();
        let number = found
            .iter()
            .skip(1)
            .flatten()
            .next()
            .map_or("", |number| number.as_str());
        let before = &phrase[from..whole.start()];
        let word_before = before
            .trim_end()
            .rsplit([' ', '(', '['])
            .next()
            .unwrap_or_default();
        let word_before = word_before.to_lowercase();
        let has_title = phrase[whole.end()..]
            .trim_start()
            .starts_with(char::is_uppercase);
        let is_in_name = !numbers.is_empty()
            && whole.as_str().starts_with(char::is_numeric)
            && word_before.ends_with(char::is_alphabetic)
            && !is_among(&word_before, JOINERS);
        let is_next_in_name = passed_over.is_some_and(|end| {
            pattern!(r"^ ?{ITEM}?,? (?:and |or |& )?$").is_match(&phrase[end..whole.start()])
        });
        if is_among(&word_before, NOT_SECTIONS) || ((is_in_name || is_next_in_name) && !has_title) {
            passed_over = Some(whole.end());
            continue;
        }
        let number = decoded(&number.replace(['(', ')'], ""));
        match numbers.last() {
            Some(first) if is_among(before.trim(), "- – to through") => {
                numbers.extend(between(first, &number))
            }
            _ => words.push(before),
        }
        if !numbers.contains(&number) {
            numbers.push(number);
        }
        from = whole.end();
    }
    words.push(&phrase[from..]);
    (numbers, words)
}

/// Whether a section is another or a part of it, as 5.21 is of 5.2, and 5.2 of 5.0.
pub(super) fn is_within(section: &str, other: &str) -> bool {
    section.starts_with(other.strip_suffix('0').unwrap_or(other))
}

/// The sections that a range such as 3.2–3.5 leaves unsaid.
fn between(first: &str, last: &str) -> Vec<String> {
    let split = |number: &str| {
        number
            .rsplit_once('.')
            .and_then(|(stem, end)| Some((stem.to_owned(), end.parse::<u16>().ok()?)))
    };
    match (split(first), split(last)) {
        (Some((stem, low)), Some((other, high)))
            if stem == other && high.saturating_sub(low) <= 20 =>
        {
            (low.saturating_add(1)..high)
                .map(|end| format!("{stem}.{end}"))
                .collect()
        }
        _ => Vec::new(),
    }
}

impl EntrySubject {
    /// Reads “3.2 Stacking and 4.1 Movement” as two sections and “Stacking and Movement”.
    pub(super) fn read(phrase: &str) -> Self {
        let phrase = if begins_with_chapter(phrase) {
            format!("§{phrase}")
        } else {
            phrase.into()
        };
        let (sections, words) = take_numbers(&phrase);
        let name = decoded(&tidied(&words.join(" ")));
        Self {
            sections,
            name: Some(name).filter(|name| !name.is_empty()),
        }
    }

    /// Whether it has neither a section nor a name.
    pub(super) fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.name.is_none()
    }
}

/// A chapter's bare number counts only at the very start: “7 Victory”.
fn begins_with_chapter(phrase: &str) -> bool {
    let after = phrase.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let has_title = after
        .strip_prefix(' ')
        .is_some_and(|title| title.starts_with(char::is_uppercase));
    let has_more = after
        .strip_prefix(", ")
        .is_some_and(|more| more.starts_with(char::is_numeric));
    matches!(phrase.len() - after.len(), 1 | 2) && (after.is_empty() || has_title || has_more)
}

/// A name without the brackets and the joining words that its numbers have left behind.
fn tidied(name: &str) -> String {
    let mut name = name.to_owned();
    for bracket in brackets(&name).into_iter().rev() {
        if matches!(
            name[bracket.clone()].trim_matches(|sign| "()[] ,;&/".contains(sign)),
            "" | "and"
        ) {
            name.replace_range(bracket, " ");
        }
    }
    let name = single_spaced(&name)
        .replace(" ,", ",")
        .replace("[ ", "[")
        .replace("( ", "(");
    let name = pattern!(r"\[({ITEM})\]").replace_all(&name, "$1");
    let is_loose = |sign: char| " ,:./+*·–—-".contains(sign);
    let is_joining = |word: &str| {
        word.chars().all(is_loose) || is_among(word.trim_matches(is_loose), "and And AND & ;")
    };
    let words: Vec<_> = name.split(' ').collect();
    let start = words.iter().position(|word| !is_joining(word)).unwrap_or(0);
    let end = words
        .iter()
        .rposition(|word| !is_joining(word))
        .map_or(0, |last| last + 1);
    words[start..end].join(" ").trim_matches(is_loose).into()
}

/// Where a text has round or square brackets with no others inside.
pub(super) fn brackets(text: &str) -> Vec<std::ops::Range<usize>> {
    let mut found = Vec::new();
    let mut opening = None;
    for (at, sign) in text.match_indices(['(', '[', ')', ']']) {
        if matches!(sign, "(" | "[") {
            opening = Some(at);
        } else if let Some(start) = opening.take() {
            found.push(start..at + 1);
        }
    }
    found
}
