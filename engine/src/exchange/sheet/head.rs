//! The words with which an entry begins: its sections, its name and its kind.

use super::dates::{Mention, mentions};
use super::kinds::{is_aside, kinds_in};
use super::sections::{LONGEST_LIST, Subject, leading_numbers, take_numbers};
use crate::model::AddendumKind;

/// No head is longer, in bytes, unless it is a list of sections.
const LONGEST_HEAD: usize = 240;
/// A longer name is a sentence, unless section numbers come before it.
const MOST_WORDS_IN_NAME: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Head {
    pub subject: Subject,
    pub kinds: Vec<AddendumKind>,
    /// What stands in brackets where a kind would, but is none.
    pub strange_kind: Option<String>,
    pub date: Option<Mention>,
    /// A colon or a dash parts it from the text.
    pub is_set_off: bool,
    /// The text that follows on the same line.
    pub rest: String,
}

impl Head {
    /// The head that a line would have if an entry began there.
    pub fn read(line: &str) -> Option<Self> {
        Self::with_bracket(line).or_else(|| Self::with_label(line)).or_else(|| Self::without_kind(line))
    }

    /// Whether it is a head wherever it stands. A bare “Hussars:” may as well open a paragraph.
    pub(crate) fn is_distinct(&self) -> bool {
        !self.kinds.is_empty() || !self.subject.sections.is_empty() || self.strange_kind.is_some()
    }

    /// “3.2 Stacking (correction): …”
    fn with_bracket(line: &str) -> Option<Self> {
        let reach = if line.starts_with('§') { LONGEST_LIST } else { LONGEST_HEAD };
        let brackets = pattern!(r"[(\[]([^()\[\]]+)[)\]]").captures_iter(&line[..line.floor_char_boundary(reach)]);
        let (bracket, mut head) =
            brackets.into_iter().find_map(|found| Some((found.get_match(), Self::of_kinds(&found[1])?)))?;
        let (before, mut after) = (line[..bracket.start()].trim_end(), &line[bracket.end()..]);
        // “(New) (correction)” and “(correction) (4 Oct 2025)” say more of the same entry.
        if let Some((whole, [inside])) = pattern!(r"^ ?[(\[]([^()\[\]]+)[)\]]").captures(after).map(|it| it.extract()) {
            let both = format!("{} {inside}", bracket.as_str());
            if let Some(fuller) = Self::of_kinds(&both) {
                (head, after) = (fuller, &after[whole.len()..]);
            }
        }
        let gap = pattern!(r"^ ?(?::|\.(?: |$)|-+(?: |$)|[–—])? ?").find(after)?.as_str();
        head.is_set_off = gap.contains([':', '-', '–', '—']) || bracket.as_str().contains(':') || before.ends_with(':');
        head.rest = after[gap.len()..].into();
        let is_numbered = leading_numbers(before).is_some();
        let is_sentence = pattern!(r"\p{{Ll}}{{4}}[.!?] |: \S+ \S+ \S+ \S").is_match(before)
            || before.ends_with(['.', '!', '?']) && (!is_numbered || before.split(' ').count() > 5)
            || (!is_numbered && before.split(' ').count() > MOST_WORDS_IN_NAME);
        let runs_on = head.rest.starts_with(|c: char| c.is_lowercase() || ",;)".contains(c)) || gap.contains('.');
        let is_doubtful = if is_numbered {
            before.ends_with('.') && head.rest.is_empty() || before.contains(": ") && head.rest.is_empty()
        } else {
            runs_on && before.rsplit_once(' ').is_some_and(|(_, last)| last.starts_with(char::is_lowercase))
        };
        if (is_sentence && !(is_numbered && head.is_set_off)) || (is_doubtful && !head.is_set_off) {
            return None;
        }
        Some(head.about(before))
    }

    /// “Correction to 3.2: …” and “3.2 Stacking – Correction: …”
    fn with_label(line: &str) -> Option<Self> {
        let within_reach = &line[..line.floor_char_boundary(LONGEST_HEAD)];
        let mut stops = pattern!(r": ?| -+ | ?[–—] ?|, |\. |$").find_iter(within_reach).take(6);
        let mut start = 0;
        stops.find_map(|stop| {
            let (before, label) = (&line[..start], &line[std::mem::replace(&mut start, stop.end())..stop.start()]);
            let is_subject = before.is_empty()
                || (leading_numbers(before).is_some() || stop.as_str().contains(':') && before.split(' ').count() <= 5)
                    && !pattern!(r"\p{{Ll}}\. ").is_match(before);
            let is_stop = stop.as_str() != ", " && !(before.is_empty() && stop.is_empty());
            if !is_subject || !is_stop || (is_aside(label) && leading_numbers(before).is_none()) {
                return None;
            }
            let (head, words) = Self::in_label(label, stop.as_str().contains(':'))?;
            let head = Self { is_set_off: true, rest: line[stop.end()..].into(), ..head };
            Some(head.about(format!("{before}{words}").trim()))
        })
    }

    /// The kind in a label, with the label's other words.
    fn in_label(label: &str, has_colon: bool) -> Option<(Self, &str)> {
        let whole = Self::of_kinds(label).filter(|head| has_colon || head.subject.is_empty());
        whole.map(|head| (head, "")).or_else(|| {
            label.match_indices(' ').filter(|_| has_colon).find_map(|(at, _)| {
                let (left, right) = (&label[..at], &label[at + 1..]);
                let titled = leading_numbers(right).filter(|&end| !right[end..].trim().starts_with(char::is_lowercase));
                let kind_first = titled.and_then(|_| Self::of_kinds(left)).map(|head| (head, right));
                let ends_in_kind = leading_numbers(left).is_some()
                    && pattern!(
                        r"(?i)^(?:correction|erratum|errata|clarification|rewrite|addition|omission|designer\S* \w+)$"
                    )
                    .is_match(right);
                kind_first.or_else(|| Self::of_kinds(right).filter(|_| ends_in_kind).map(|head| (head, left)))
            })
        })
    }

    /// “6.4 Elimination: …”, “6.4 A unit that …” and “Hussars: …”
    fn without_kind(line: &str) -> Option<Self> {
        let numbers = leading_numbers(line);
        let after = line[numbers.unwrap_or(0)..].trim_start_matches([' ', ':', '-', '–', '—']);
        let is_closed = numbers.is_some_and(|end| line[end..].starts_with(':'));
        let label =
            pattern!(r"^((?:[^:.!?]|\.\S){{1,120}}?)(?::(?: |$)| -+ | ?— ?| – )").captures(after).filter(|label| {
                let words = label[1].split(' ').count();
                !is_closed
                    && if numbers.is_some() {
                        words <= MOST_WORDS_IN_NAME
                    } else {
                        words <= 5 && label[0].contains(':')
                    }
            });
        let (before, rest) = match (&label, numbers) {
            (Some(label), None) if is_aside(&label[1]) => return None,
            (Some(label), _) => (&line[..line.len() - after.len() + label[1].len()], &after[label[0].len()..]),
            (None, None) => return None,
            (None, Some(_)) if !is_closed && is_title(after) => (line, ""),
            (None, Some(end)) => {
                match after.split_once(". ").filter(|(title, _)| title.split(' ').count() <= 3 && is_title(title)) {
                    Some((title, rest)) => (&line[..line.len() - after.len() + title.len()], rest),
                    None => (&line[..end], after),
                }
            }
        };
        let strange =
            pattern!(r"[(\[](\p{{L}}[^()\[\].]{{0,60}})[)\]]$").captures(before).map(|found| found[1].to_owned());
        // “1.5 movement points” and “6.4 covers this” begin sentences.
        let is_sentence =
            after.starts_with(char::is_lowercase) || pattern!(r"^(?:MPs?|SPs?|VPs?|CPs?)\b").is_match(after);
        let is_set_off = label.is_some() || is_closed;
        if is_sentence && !is_closed && strange.is_none() && !(is_set_off && before.split(' ').count() <= 3) {
            return None;
        }
        let head = Self { strange_kind: strange, is_set_off, rest: rest.into(), ..Self::default() };
        Some(Self { subject: Subject::read(before), ..head })
    }

    /// A phrase that names kinds, and perhaps sections and a date, but nothing else.
    fn of_kinds(phrase: &str) -> Option<Self> {
        let (date, phrase) = without_date(phrase);
        let (sections, words) = take_numbers(&phrase);
        let kinds = kinds_in(&words.join(" "));
        (!kinds.is_empty()).then(|| Self { kinds, date, subject: Subject { sections, name: None }, ..Self::default() })
    }

    /// Adds the subject that stands before the kind or, failing that, the sections that follow it.
    fn about(mut self, before: &str) -> Self {
        let (date, before) = without_date(before);
        let mut subject = Subject::read(before.trim());
        if subject.is_empty()
            && self.subject.is_empty()
            && let Some(after) = Self::without_kind(&self.rest).filter(|after| !after.subject.sections.is_empty())
        {
            (subject, self.rest) = (after.subject, after.rest);
        }
        self.subject.sections.retain(|number| !subject.sections.contains(number));
        subject.sections.append(&mut self.subject.sections);
        Self { subject, date: self.date.or(date), ..self }
    }
}

fn without_date(phrase: &str) -> (Option<Mention>, String) {
    let may_have_date = phrase.bytes().filter(u8::is_ascii_digit).count() >= 4;
    // 3-4-12 is a counter's factors far more often than a date.
    let is_date = |mention: &Mention| !mention.is_historical && pattern!(r"[0-9]{{4}}").is_match(&mention.written);
    match may_have_date.then(|| mentions(phrase).into_iter().find(is_date)).flatten() {
        Some(date) => (Some(date.clone()), format!("{} {}", &phrase[..date.range.start], &phrase[date.range.end..])),
        None => (None, phrase.into()),
    }
}

/// A few words that are no sentence.
fn is_title(words: &str) -> bool {
    let is_capitalised = |word: &str| word.len() <= 3 || !word.starts_with(char::is_lowercase);
    let count = words.split(' ').count();
    !words.ends_with(['.', '!', '?', ',', ';']) && (count <= 2 || count <= 8 && words.split(' ').all(is_capitalised))
}
