//! The section numbers in an entry's head.

use super::lines::decoded;

/// 6.2, 9.1.2, 6.2a or A1.4.
const DOTTED: &str = r"(?:[A-Z]?[0-9]{1,3}|[A-Z])(?:\.[0-9]{1,3})+(?:[a-zA-Z]\b|\([a-z]\)|\b)";
const CUE: &str = r"(?:§§? ?|\b(?i:rules?|sections?|sect?\.|cases?|paras?\.?|paragraphs?) )";
/// After a section sign, whatever the rulebook uses for a number.
const SIGNED: &str = r"(?:&#[0-9]+;|\w)(?:\.?(?:&#[0-9]+;|\w))*";

/// In bytes.
pub(crate) const LONGEST_LIST: usize = 2000;

/// What an entry is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    pub sections: Vec<String>,
    pub name: Option<String>,
}

fn number_pattern() -> String {
    format!(r"(?:{CUE}?\b(?<dotted>{DOTTED})|§§? ?(?<signed>{SIGNED})|{CUE}(?<whole>[0-9]{{1,2}}[a-z]?)\b)")
}

/// The length of the list of section numbers with which a text begins.
pub(crate) fn leading_numbers(text: &str) -> Option<usize> {
    fn one() -> String {
        format!(r"[\[(]?(?:{CUE}?{DOTTED}|§§? ?{SIGNED}|{CUE}[0-9]{{1,2}}[a-z]?\b)[\])]?\.?")
    }
    let list = pattern!(r"^{0}(?:(?:,? (?i:and|to) | ?[,;&/+–-] ?){0})*", one())
        .find(&text[..text.floor_char_boundary(LONGEST_LIST)])?;
    Some(list.end()).filter(|&end| text[end..].chars().next().is_none_or(|next| " :,–—-([".contains(next)))
}

/// Takes the section numbers out of a phrase. Returns them, and the words around them.
pub(crate) fn take_numbers(phrase: &str) -> (Vec<String>, Vec<&str>) {
    let (mut numbers, mut words, mut from) = (Vec::<String>::new(), Vec::new(), 0);
    for found in pattern!(r"{}\.?", number_pattern()).captures_iter(phrase) {
        let (whole, before) = (found.get_match(), &phrase[from..found.get_match().start()]);
        if pattern!(r"(?i)\b(?:see|see also|cf\.|version|v\.?|edition|hex|turn|scenario) $").is_match(before) {
            continue;
        }
        let number = found.iter().skip(1).flatten().next().map_or("", |number| number.as_str());
        let number = decoded(&number.replace(['(', ')'], ""));
        match numbers.last().filter(|_| matches!(before.trim(), "-" | "–" | "to" | "through")) {
            Some(first) => numbers.extend(between(first, &number)),
            None => words.push(before),
        }
        if !numbers.contains(&number) {
            numbers.push(number);
        }
        from = whole.end();
    }
    words.push(&phrase[from..]);
    (numbers, words)
}

/// The sections that a range such as 3.2–3.5 leaves unsaid.
fn between(first: &str, last: &str) -> Vec<String> {
    let split = |number: &str| {
        number.rsplit_once('.').and_then(|(stem, end)| Some((stem.to_owned(), end.parse::<u16>().ok()?)))
    };
    match (split(first), split(last)) {
        (Some((stem, low)), Some((other, high))) if stem == other && high.saturating_sub(low) <= 20 => {
            (low.saturating_add(1)..high).map(|end| format!("{stem}.{end}")).collect()
        }
        _ => Vec::new(),
    }
}

impl Subject {
    /// Reads “3.2 Stacking and 4.1 Movement” as two sections and “Stacking and Movement”.
    pub fn read(phrase: &str) -> Self {
        // A chapter's bare number counts only at the very start: “7 Victory”.
        let is_chapter = pattern!(r"^[0-9]{{1,2}}(?:$| \p{{Lu}}|, [0-9])").is_match(phrase);
        let phrase = if is_chapter { format!("§{phrase}") } else { phrase.into() };
        let (sections, words) = take_numbers(&phrase);
        let words = pattern!(r"[\[(][ ,;&/]*(?:and)? *[\])]").replace_all(&words.join(" "), " ").into_owned();
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ",");
        let loose_ends = pattern!(r"^(?:[ ,;:./+*·–—-]|& |(?i:and)(?: |$))+|(?:[ ,:./+*·–—-]| &|^&| (?i:and))+$");
        let name = decoded(&loose_ends.replace_all(&words, ""));
        Self { sections, name: Some(name).filter(|name| !name.is_empty()) }
    }

    pub fn is_empty(&self) -> bool {
        self.sections.is_empty() && self.name.is_none()
    }
}
