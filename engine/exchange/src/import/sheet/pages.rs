//! What a printed sheet has at the head and the foot of each page.

use super::line::{Line, Shape};
use super::words::{has_verb, plain_words, word_count};
use sandtable_format::pattern;

/// A longer line is no running head.
const MOST_WORDS_IN_RUNNING_HEAD: usize = 14;

/// “Page 2 of 3” or “- 2 -”.
pub(super) fn is_page_number(line: &str) -> bool {
    pattern!(r"(?i)^(?:page \d+(?: ?(?:of|/) ?\d+)?|[-–—] ?\d+ ?[-–—])$").is_match(line)
}

/// Marks the lines that repeat the title or claim the copyright, beside a page's number or with it.
pub(super) fn find_running_heads(lines: &mut [Line]) {
    let Some(first) = lines.first() else { return };
    let title = plain_words(&first.text);
    let mut is_at_page_break = false;
    for at in 1..lines.len() {
        let text = &lines[at].text;
        if is_page_number(text) {
            is_at_page_break = true;
            continue;
        }
        let page = pattern!(r"(?i)\bpage \d+(?: ?(?:of|/) ?\d+)?$").find(text);
        let words = plain_words(&text[..page.map_or(text.len(), |page| page.start())]);
        let repeats_title = words.len() >= 2 && title.starts_with(&words);
        let has_copyright = pattern!(r"(?i)©|(?:\(c\)|copyright) ?(?:19|20)\d\d").is_match(text)
            && word_count(text) <= MOST_WORDS_IN_RUNNING_HEAD
            && !has_verb(text);
        let is_above_number = lines
            .get(at + 1)
            .is_some_and(|next| is_page_number(&next.text));
        let is_beside_number = is_at_page_break || is_above_number || page.is_some();
        is_at_page_break = is_beside_number && (repeats_title || has_copyright);
        if is_at_page_break {
            lines[at].shape = Shape::RunningHead;
        }
    }
}
