//! The words with which an entry begins: its sections, its name and its kind.

use super::dates::{Mention, mentions};
use super::headings::mentions_part;
use super::kinds::{is_aside, kinds_in};
use super::lists::{is_answer, question_label};
use super::remarks::has_label_of_sheet;
use super::sections::{
    EntrySubject, LONGEST_LIST, brackets, leading_numbers, leading_page, take_numbers,
};
use super::words::{
    begins_in_lower_case, begins_with_any, ends_sentence, has_sentence_break, has_verb, is_among,
    is_instruction, is_title, word_count,
};
use sandtable_format::model::AddendumKind;
use sandtable_format::pattern;
use std::borrow::Cow;
use std::ops::Range;

/// No head is longer, in bytes, unless it is a list of sections.
const LONGEST_HEAD: usize = 240;
/// A longer name is a sentence.
const MOST_WORDS_IN_NAME: usize = 12;
/// The same, for a name with no number or kind beside it.
const MOST_WORDS_IN_LABEL: usize = 5;

/// After a rule's number, these point to a place in that rule.
const PLACES: &str = "first second third fourth last paragraph para sentence line bullet example";

/// The opening words of an entry, and what follows them.
#[derive(Clone, Debug, Default)]
pub(super) struct Head {
    pub subject: EntrySubject,
    pub kinds: Vec<AddendumKind>,
    /// What stands in brackets where a kind would, but is none.
    pub strange_kind: Option<String>,
    pub date: Option<Mention>,
    /// It begins with a page of the rulebook.
    pub cites_page: bool,
    /// Its number is a part of its first sentence, as in “Rule 4.2 says …”.
    pub is_in_sentence: bool,
    /// A colon or a dash parts it from the text.
    pub is_set_off: bool,
    /// The text that follows it.
    pub rest: String,
}

impl Head {
    /// The head that a text would have if an entry began there.
    pub(super) fn read(text: &str) -> Option<Self> {
        if has_label_of_sheet(text) {
            return None;
        }
        let text = &*with_plain_number(text);
        Self::of_question(text)
            .or_else(|| Self::with_kind_in_brackets(text))
            .or_else(|| Self::with_kind_in_label(text))
            .or_else(|| Self::with_number(text))
            .or_else(|| Self::with_name(text))
            .or_else(|| Self::in_sentence(text))
    }

    /// Whether it is a head wherever it stands. A bare “Hussars:” may as well open a paragraph.
    pub(super) fn is_distinct(&self) -> bool {
        !self.kinds.is_empty() || self.is_numbered() || self.is_question()
    }

    /// Whether it cites a section or a page.
    pub(super) fn is_numbered(&self) -> bool {
        !self.subject.sections.is_empty() || self.cites_page
    }

    /// Whether its text begins with “Q:” or the like.
    pub(super) fn is_question(&self) -> bool {
        question_label(&self.rest).is_some()
    }

    /// Whether it cannot be the middle of a sentence.
    pub(super) fn is_unmistakable(&self) -> bool {
        self.is_set_off || !begins_in_lower_case(&self.rest)
    }

    /// “Q: May …”, “6.2 Q: May …” and “Q. (6.2) May …”. The label stays in the text, as the answer's does.
    fn of_question(text: &str) -> Option<Self> {
        let numbers = if question_label(text).is_some() {
            0
        } else {
            leading_numbers(text)?
        };
        let rest = after_punctuation(&text[numbers..]);
        let label = question_label(rest)?;
        let in_label = label.trim_start_matches(|sign: char| !sign.is_ascii_digit());
        let mut sections = take_numbers(&format!("{} {in_label}", &text[..numbers])).0;
        let question = rest[label.len()..].trim_start();
        if let Some(end) = leading_numbers(question)
            && sections.is_empty()
            && Self::with_number(question).is_some()
        {
            sections = take_numbers(&question[..end]).0;
        }
        Some(Self {
            subject: EntrySubject {
                sections,
                name: None,
            },
            is_set_off: true,
            rest: rest.into(),
            ..Self::default()
        })
    }

    /// “3.2 Stacking (correction): …”
    fn with_kind_in_brackets(text: &str) -> Option<Self> {
        let reach = if text.starts_with('§') {
            LONGEST_LIST
        } else {
            LONGEST_HEAD
        };
        let mut brackets = brackets(&text[..text.floor_char_boundary(reach)]).into_iter();
        let (mut bracket, mut head) =
            brackets.find_map(|it| Some((it.clone(), Self::of_kinds(&text[it])?)))?;
        // “(New) (correction)” and “(correction) (4 Oct 2025)” say more of the same entry.
        if let Some(next) = brackets.next()
            && text[bracket.end..next.start].trim().is_empty()
            && let Some(fuller) = Self::of_kinds(&text[bracket.start..next.end])
        {
            head = fuller;
            bracket.end = next.end;
        }
        let before = text[..bracket.start].trim_end();
        let rest = after_punctuation(&text[bracket.end..]);
        let gap = &text[bracket.end..text.len() - rest.len()];
        head.is_set_off = gap.contains([':', '-', '–', '—'])
            || text[bracket].contains(':')
            || before.ends_with(':');
        head.rest = rest.into();

        if head.may_follow(before, gap) {
            Some(head.about(before))
        } else {
            None
        }
    }

    /// Whether the words before its brackets are a subject, and not a sentence with an aside in it.
    /// `gap` is what parts the brackets from its text.
    fn may_follow(&self, before: &str, gap: &str) -> bool {
        let rest = &self.rest;
        let has_clause = before
            .split_once(": ")
            .is_some_and(|(_, clause)| word_count(clause) >= 4);
        let is_sentence = has_sentence_break(before) || has_clause;
        if leading_numbers(before).is_some() {
            let is_last = rest.is_empty() && (ends_sentence(before) || before.contains(": "));
            let follows_sentence =
                ends_sentence(before) && word_count(before) > MOST_WORDS_IN_LABEL;
            return self.is_set_off || !(is_sentence || is_last || follows_sentence);
        }
        let runs_on =
            begins_in_lower_case(rest) || rest.starts_with([',', ';', ')']) || gap.contains('.');
        let is_within = runs_on
            && before
                .rsplit_once(' ')
                .is_some_and(|(_, last)| begins_in_lower_case(last));
        let is_name =
            !is_sentence && !ends_sentence(before) && word_count(before) <= MOST_WORDS_IN_NAME;
        is_name && !is_answer(before) && (self.is_set_off || !is_within)
    }

    /// “Correction to 3.2: …” and “3.2 Stacking – Correction: …”
    fn with_kind_in_label(text: &str) -> Option<Self> {
        let mut start = 0;
        for stop in stops(text).take(6) {
            let before = &text[..start];
            let label = &text[start..stop.start];
            let sign = &text[stop.clone()];
            start = stop.end;
            let is_numbered = leading_numbers(before).is_some();
            let is_named = sign.contains(':')
                && word_count(before) < MOST_WORDS_IN_LABEL
                && !is_answer(before);
            let is_subject = before.is_empty()
                || ((is_numbered || is_named) && !has_sentence_break(&before.replace('?', "")));
            let is_label_end = sign != ", " && !(before.is_empty() && sign.is_empty());
            if is_subject
                && is_label_end
                && (is_numbered || !is_aside(label))
                && let Some((head, words)) = Self::in_label(label, sign.contains(':'))
            {
                let head = Self {
                    is_set_off: true,
                    rest: text[stop.end..].into(),
                    ..head
                };
                return Some(head.about(format!("{before}{words}").trim()));
            }
        }
        None
    }

    /// The kind in a label, with the label's other words.
    fn in_label(label: &str, has_colon: bool) -> Option<(Self, &str)> {
        if let Some(head) = Self::of_kinds(label)
            && (has_colon || head.subject.is_empty())
        {
            return Some((head, ""));
        }
        if !has_colon {
            return None;
        }
        label.match_indices(' ').find_map(|(at, _)| {
            let left = &label[..at];
            let right = &label[at + 1..];
            if leading_numbers(right).is_some_and(|end| !begins_in_lower_case(right[end..].trim()))
            {
                return Some((Self::of_kinds(left)?, right));
            }
            // “6.3 Mode Change” and “6.3 Replacements” are titles.
            let is_kind = begins_with_any(
                right,
                "correction erratum errata clarification rewrite addition omission designer designers",
            );
            if is_kind && leading_numbers(left).is_some() {
                Some((Self::of_kinds(right)?, left))
            } else {
                None
            }
        })
    }

    /// “6.4 Elimination: …”, “6.4 A unit that …” and “Page 4, second column: …”
    fn with_number(text: &str) -> Option<Self> {
        let page = leading_page(text);
        let end = page.or_else(|| leading_numbers(text))?;
        let after = after_punctuation(text[end..].trim_start_matches(','));
        let gap = &text[end..text.len() - after.len()];
        let is_closed = text[end..].starts_with(':');
        let head = Self {
            cites_page: page.is_some(),
            ..Self::default()
        };
        let start = text.len() - after.len();
        let lower_case_is_head =
            text.starts_with(['[', '(']) || gap.contains(',') || begins_with_any(after, PLACES);
        if !is_closed
            && let Some(stop) = label_stop(after)
            && let name = &after[..stop.start]
            && word_count(name) <= MOST_WORDS_IN_NAME
            && !is_instruction(name)
            && (!begins_in_lower_case(name)
                || lower_case_is_head
                || word_count(name) <= 2
                || name.ends_with(')'))
        {
            return Some(head.set_off(&text[..start + stop.start], &after[stop.end..]));
        }
        // “1.5 movement points” and “6.4 covers this” begin sentences, and “1.5 2 3” is a row of figures.
        let is_figures = !after.is_empty() && !after.contains(char::is_alphabetic);
        let is_measure = is_among(
            after.split([' ', '.', ',']).next()?.trim_end_matches('s'),
            "MP SP VP CP",
        );
        let is_sentence =
            begins_in_lower_case(after) && !lower_case_is_head && !is_instruction(after);
        if !is_closed && (is_sentence || is_measure || is_figures) {
            return None;
        }
        let is_name = |words: &str| {
            !is_closed
                && is_title(words)
                && !is_instruction(words)
                && !begins_with_any(words, "see")
        };
        let (before, rest) = match after.split_once(". ") {
            _ if is_name(after) => (text, ""),
            Some((title, rest)) if word_count(title) <= 3 && is_name(title) => {
                (&text[..start + title.len()], rest)
            }
            _ => (&text[..end], after),
        };
        Some(Self {
            is_set_off: is_closed,
            ..head.set_off(before, rest)
        })
    }

    /// “Hussars: …” and “Terrain Chart – …”
    fn with_name(text: &str) -> Option<Self> {
        let stop = label_stop(text)?;
        let name = &text[..stop.start];
        let rest = &text[stop.end..];
        let most_words = if mentions_part(name) {
            MOST_WORDS_IN_NAME
        } else {
            MOST_WORDS_IN_LABEL
        };
        let is_sentence = word_count(name) > most_words || has_verb(name) || is_instruction(name);
        if is_sentence
            || is_aside(name)
            || is_answer(text)
            || !name.starts_with(char::is_alphanumeric)
        {
            return None;
        }
        // A dash also stands within sentences, and in “Ann Lee – Designer”.
        let is_label = text[stop].contains(':')
            || (is_title(name)
                && !begins_in_lower_case(rest)
                && (ends_sentence(rest) || has_verb(rest)));
        if is_label {
            Some(Self::default().set_off(name, rest))
        } else {
            None
        }
    }

    /// “Rule 4.2 says …”, “4.2 is wrong” and “In 4.2, …”
    fn in_sentence(text: &str) -> Option<Self> {
        let opening = ["In ", "On ", "Under ", "Regarding "]
            .iter()
            .find_map(|word| text.strip_prefix(word));
        let cited = opening.unwrap_or(text);
        let page = leading_page(cited);
        let end = page.or_else(|| leading_numbers(cited))?;
        let next_word = cited[end..].split_whitespace().next()?;
        let is_cited = !cited.starts_with(char::is_numeric) || next_word == ",";
        if !is_cited && !has_verb(next_word) && !is_among(next_word, "says states") {
            return None;
        }
        let subject = EntrySubject {
            sections: take_numbers(&cited[..end]).0,
            name: None,
        };
        Some(Self {
            subject,
            cites_page: page.is_some(),
            is_in_sentence: true,
            rest: text.into(),
            ..Self::default()
        })
    }

    /// Adds a subject that names no known kind, and the text after it.
    fn set_off(self, subject: &str, rest: &str) -> Self {
        let last = brackets(subject)
            .pop()
            .filter(|bracket| bracket.end == subject.len());
        let inside = last.map(|bracket| &subject[bracket.start + 1..bracket.end - 1]);
        let strange =
            inside.filter(|words| words.starts_with(char::is_alphabetic) && !words.contains('.'));
        let strange_kind = strange.map(String::from);
        Self {
            subject: EntrySubject::read(subject),
            strange_kind,
            is_set_off: true,
            rest: rest.into(),
            ..self
        }
    }

    /// A phrase that names kinds, and perhaps sections and a date, but nothing else.
    fn of_kinds(phrase: &str) -> Option<Self> {
        let (date, phrase) = without_date(phrase);
        let (sections, words) = take_numbers(&phrase);
        let kinds = kinds_in(&words.join(" "));
        if kinds.is_empty() {
            return None;
        }
        Some(Self {
            kinds,
            date,
            subject: EntrySubject {
                sections,
                name: None,
            },
            ..Self::default()
        })
    }

    /// Adds the subject that stands before the kind or, failing that, the sections that follow it.
    fn about(mut self, before: &str) -> Self {
        let (date, before) = without_date(before);
        let mut subject = EntrySubject::read(before.trim());
        if subject.is_empty()
            && self.subject.is_empty()
            && let Some(after) =
                Self::with_number(&self.rest).or_else(|| Self::with_name(&self.rest))
            && !after.subject.sections.is_empty()
        {
            subject = after.subject;
            self.rest = after.rest;
        }
        self.subject
            .sections
            .retain(|number| !subject.sections.contains(number));
        subject.sections.append(&mut self.subject.sections);
        Self {
            subject,
            date: self.date.or(date),
            ..self
        }
    }
}

/// A text without the star or the “NEW!” that flags its number, and with a space after that number.
fn with_plain_number(text: &str) -> Cow<'_, str> {
    let flag = pattern!(r"^(?:[*†‡»→]+ ?|\p{{L}}+!+ |(?:NEW|UPDATED|REVISED) )").find(text);
    let unflagged = &text[flag.map_or(0, |flag| flag.end())..];
    let spaced =
        pattern!(r"^(\[?\d+(?:\.\d+)+[.\]]?)(\p{{Lu}}\p{{Ll}})").replace(unflagged, "$1 $2");
    if leading_numbers(&spaced).is_some() {
        spaced
    } else {
        text.into()
    }
}

/// Where the punctuation stands that may end a part of a head. The end of a short text counts as such.
fn stops(text: &str) -> impl Iterator<Item = Range<usize>> {
    let within_reach = &text[..text.floor_char_boundary(LONGEST_HEAD)];
    pattern!(r" ?: ?| -+ | ?--+ ?| ?[–—] ?|, |\. |$")
        .find_iter(within_reach)
        .map(|stop| stop.range())
}

/// The colon or dash that ends a label within the first sentence. Those of 3:1 and 3–4 do not count.
fn label_stop(text: &str) -> Option<Range<usize>> {
    let stop = stops(text).find(|stop| match &text[stop.clone()] {
        ", " | ". " | "" | "–" => false,
        ":" => stop.end == text.len(),
        _ => true,
    })?;
    let label = &text[..stop.start];
    let is_label = !label.is_empty() && !has_sentence_break(label) && !label.contains(['?', '!']);
    if is_label { Some(stop) } else { None }
}

/// A text without the colon, dash or full stop that parts it from its head. A minus sign stays.
fn after_punctuation(text: &str) -> &str {
    let text = text.trim_start();
    let after_signs = text.trim_start_matches(['-', '.']);
    if let Some(after) = text.strip_prefix([':', '–', '—']) {
        after.trim_start()
    } else if after_signs.is_empty() || after_signs.starts_with(' ') || text.starts_with("--") {
        after_signs.trim_start()
    } else {
        text
    }
}

fn without_date(phrase: &str) -> (Option<Mention>, String) {
    // 3-4-12 is a counter's factors far more often than a date.
    let has_year = |text: &str| {
        text.split(|sign: char| !sign.is_ascii_digit())
            .any(|figures| figures.len() == 4)
    };
    if has_year(phrase)
        && let Some(date) = mentions(phrase)
            .into_iter()
            .find(|date| !date.is_historical && has_year(&date.written))
    {
        let others = format!(
            "{} {}",
            &phrase[..date.range.start],
            &phrase[date.range.end..]
        );
        return (Some(date), others);
    }
    (None, phrase.into())
}
