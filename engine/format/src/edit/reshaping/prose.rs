//! Labels in the designer's own sentences. “Hex 0902” is surely one; a bare 1815 may be a year.

use super::frame::Reframing;
use crate::document::{Path, Value};
use crate::edit::mentions::reword_texts;
use regex::{Captures, Regex};

const LABEL: &str = r"[A-Z]*[0-9]+\b";

/// What stands between two labels of a list.
const JOINER: &str = r"(?:\s*(?:[,/–-]|and|or|to|through)\s*){1,2}";

/// A placeholder, which the visitor of references has seen to; or labels that are announced; or one that is not.
fn mention() -> &'static Regex {
    pattern!(
        r"\{{[^{{}}]*\}}|(?<sure>\b(?i:hex(?:es|sides?)?)\s+{LABEL}(?:{JOINER}{LABEL})*)|\b(?<bare>{LABEL})"
    )
}

/// Rewrites the labels that are announced, and returns the words that may be labels too.
pub(super) fn relabel(document: &mut Value, reframing: &Reframing) -> Vec<(Path, String)> {
    let word = pattern!(r"\b{LABEL}");
    let mut doubtful = Vec::new();
    let new_label = |old: &str| {
        let label = reframing.new_label(old)?;
        if reframing.old.is_label(old) {
            Some(label)
        } else {
            None
        }
    };
    reword_texts(document, |path, text| {
        let reworded = mention().replace_all(text, |found: &Captures| {
            if found.name("sure").is_some() {
                return word
                    .replace_all(&found[0], |old: &Captures| {
                        new_label(&old[0]).unwrap_or(old[0].into())
                    })
                    .into_owned();
            }
            if found.name("bare").is_some()
                && path.last() == "text"
                && new_label(&found[0]).is_some_and(|new| new != found[0])
            {
                doubtful.push((path.clone(), found[0].to_owned()));
            }
            found[0].to_owned()
        });
        reworded.into_owned()
    });
    doubtful
}
