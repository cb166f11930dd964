//! Mentions that are not ids, and that the visitor of references therefore does not follow: the
//! numbers by which rules cite each other, and the headings by which paths name a table's cells.

use super::Edit;
use crate::document::{Path, Value};
use crate::model::placeholders;

/// Section numbers as rules cite them: “(5.1)”, “see 9.4”, “§6.2”. A bare 1.5 is only a number.
pub fn citations(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace();
    let words_before = std::iter::once("").chain(words.clone());
    words_before
        .zip(words)
        .filter_map(|(before, word)| number_cited(before, word))
}

/// The section that a word cites, given the word before it.
fn number_cited<'a>(before: &str, word: &'a str) -> Option<&'a str> {
    let number = word.trim_matches(|c: char| !c.is_alphanumeric());
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    if !number.contains('.') || !number.split('.').all(is_digits) {
        return None;
    }
    let before = before.trim_start_matches('(').to_lowercase();
    let is_announced = matches!(&*before, "see" | "section" | "rule" | "case" | "§");
    let is_bracketed = word.starts_with('(') && word.contains(')');
    if is_announced || is_bracketed || word.contains('§') {
        Some(number)
    } else {
        None
    }
}

/// Calls `visit` on every text of the rulebook and of the layers.
fn each_text(document: &Value, visit: &mut impl FnMut(&Path, &str)) {
    fn walk(value: &Value, path: &Path, visit: &mut impl FnMut(&Path, &str)) {
        match value {
            Value::Text(text) => visit(path, text),
            Value::List(list) => {
                for (at, value) in list.iter().enumerate() {
                    walk(value, &path.member(at), visit);
                }
            }
            Value::Table(table) => {
                for (key, value) in table.iter() {
                    walk(value, &path.key(key), visit);
                }
            }
            _ => {}
        }
    }
    for key in ["rulebook", "addenda", "variants", "scenarios", "dismissed"] {
        if let Some(value) = document.child(key) {
            walk(value, &Path::of([key]), visit);
        }
    }
}

fn is_listed_section(path: &Path) -> bool {
    matches!(path.words()[..], ["addenda", _, "sections", _])
}

/// The texts that cite a section, and the addenda that list it.
pub(super) fn citing(document: &Value, number: &str) -> Vec<Path> {
    let mut found = Vec::new();
    each_text(document, &mut |path, text| {
        if (is_listed_section(path) && text == number)
            || citations(text).any(|cited| cited == number)
        {
            found.push(path.clone());
        }
    });
    found
}

pub(super) fn reword_texts(document: &mut Value, mut reword: impl FnMut(&Path, &str) -> String) {
    let mut changed = Vec::new();
    each_text(document, &mut |path, text| {
        let new = reword(path, text);
        if new != text {
            changed.push((path.clone(), new));
        }
    });
    for (path, text) in changed {
        document.put(path.keys(), text.into());
    }
}

impl Edit<'_> {
    fn reword_texts(&mut self, reword: impl Fn(&Path, &str) -> String) {
        for document in self.documents() {
            reword_texts(document, &reword);
        }
    }

    pub(super) fn renumber_citations(&mut self, old: &str, new: &str) {
        self.reword_texts(|path, text| {
            if is_listed_section(path) && text == old {
                return new.into();
            }
            let cited = citations(text).filter(|&cited| cited == old);
            let starts: Vec<_> = cited
                .map(|cited| cited.as_ptr().addr() - text.as_ptr().addr())
                .collect();
            let mut text = text.to_owned();
            for start in starts.into_iter().rev() {
                text.replace_range(start..start + old.len(), new);
            }
            text
        });
    }

    pub(super) fn respell_path(&mut self, old: &Path, new: &Path) {
        let is_old = |text: &str| text.parse::<Path>().is_ok_and(|path| path == *old);
        self.reword_texts(|path, text| {
            if (path.last() == "path" || path.parent().last() == "governs") && is_old(text) {
                return new.to_string();
            }
            let mut reworded = text.to_owned();
            for range in placeholders(text)
                .into_iter()
                .rev()
                .filter(|range| is_old(&text[range.clone()]))
            {
                reworded.replace_range(range, &new.to_string());
            }
            reworded
        });
    }
}
