//! Following a section's paragraphs from one addendum to the next.

use sandtable_format::wording::prose::{self, Fate, Run};
use similar::{Algorithm, DiffTag};
use std::collections::BTreeSet;

/// A paragraph as it now reads.
pub(super) struct Traced {
    words: String,
    /// The places among the notices of those that changed it.
    pub changed_by: BTreeSet<usize>,
}

/// Follows some paragraphs into a later text, crediting those that differ to the notice at `by`.
pub(super) fn retrace(old: &[Traced], text: &str, by: Option<usize>) -> Vec<Traced> {
    let old_words: Vec<_> = old.iter().map(|it| &*it.words).collect();
    let new_words: Vec<_> = text.split("\n\n").collect();
    let unchanged = |&words: &&str| Traced {
        words: words.into(),
        changed_by: BTreeSet::new(),
    };
    let mut new: Vec<_> = new_words.iter().map(unchanged).collect();
    for step in similar::capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, in_old, mut in_new) = step.as_tag_tuple();
        if in_old.len() == in_new.len() {
            for (from, to) in in_old.zip(in_new) {
                new[to].changed_by.extend(&old[from].changed_by);
                if tag != DiffTag::Equal {
                    new[to].changed_by.extend(by);
                }
            }
            continue;
        }
        // A paragraph that is gone leaves its bar on its neighbour.
        if in_new.is_empty() {
            let neighbour = in_new.start.min(new.len() - 1);
            in_new = neighbour..neighbour + 1;
        }
        let earlier = old[in_old].iter().flat_map(|it| &it.changed_by);
        let changed_by: Vec<_> = earlier.copied().chain(by).collect();
        for paragraph in &mut new[in_new] {
            paragraph.changed_by.extend(&changed_by);
        }
    }
    new
}

/// Splits marked-up text where the later text has its paragraphs.
pub(super) fn paragraphs(marked: Vec<Run>, shows_removed: bool) -> Vec<Vec<Run>> {
    let later = prose::without(&marked, Fate::Removed);
    let breaks: BTreeSet<_> = later.match_indices("\n\n").map(|(at, _)| at).collect();
    let mut done = Vec::new();
    let mut open = Vec::new();
    let mut at = 0;
    for run in marked {
        if run.fate == Fate::Removed {
            if shows_removed {
                open.push(Run {
                    text: run.text.replace('\n', " "),
                    ..run
                });
            }
            continue;
        }
        // The two halves of a break may be in different runs.
        let mut text = String::new();
        for letter in run.text.chars() {
            if breaks.contains(&at) {
                open.push(Run {
                    text: std::mem::take(&mut text),
                    ..run
                });
                done.push(std::mem::take(&mut open));
            } else if at == 0 || !breaks.contains(&(at - 1)) {
                text.push(letter);
            }
            at += letter.len_utf8();
        }
        open.push(Run { text, ..run });
    }
    done.push(open);
    for runs in &mut done {
        runs.retain(|run| !run.text.is_empty());
    }
    done
}
