//! The bullets, numbers and letters of lists, and the labels of questions and answers.

use sandtable_format::pattern;

/// The bullet, number or letter with which a line begins, as typed.
pub(super) fn list_marker(line: &str) -> Option<&str> {
    if let Some(found) = pattern!(r"^(\d{{1,2}}[.)])\p{{Lu}}[\p{{Ll}} ]").captures(line) {
        return Some(found.get(1)?.as_str());
    }
    let marker = pattern!(
        r"^(?:[•◦▪▫‣●○■□·►➤\u{{f0b7}}] ?|(?:[-*+–—]|\(?(?:\d{{1,3}}|[a-zA-P])\)|(?:\d{{1,3}}|[a-hA-P]|[IVX]+)\.|#\d{{1,3}}[.:]?) )"
    );
    let found = marker.find(line)?;
    if found.end() < line.len() {
        Some(found.as_str().trim_end())
    } else {
        None
    }
}

/// The line without its bullet, number or letter.
pub(super) fn without_marker(line: &str) -> &str {
    line[list_marker(line).map_or(0, str::len)..].trim_start()
}

/// The place of “3.” or “(c)” in its list. A bullet has none.
pub(super) fn place_in_list(marker: &str) -> Option<u32> {
    let count = marker.trim_matches(|sign: char| !sign.is_ascii_alphanumeric());
    count
        .parse()
        .ok()
        .or_else(|| Some(count.chars().next()?.to_digit(36)? - 9))
}

/// Whether two markers could be of one list.
pub(super) fn is_same_style(one: &str, other: &str) -> bool {
    let style = |marker: &str| {
        let letters = marker
            .replace(char::is_lowercase, "a")
            .replace(char::is_uppercase, "A");
        letters.replace(|sign: char| sign.is_ascii_digit(), "")
    };
    style(one) == style(other)
}

/// Whether one marker is the next after another.
pub(super) fn comes_next(earlier: &str, later: &str) -> bool {
    is_same_style(earlier, later)
        && place_in_list(later) == place_in_list(earlier).map(|place| place + 1)
}

/// The “Q:”, “Q3.”, “1Q]” or “Question (6.2):” with which a text begins.
pub(super) fn question_label(text: &str) -> Option<&str> {
    let label = pattern!(
        r"^[(\[]?(?:\d{{1,3}} ?)?(?:Q|(?i:question))(?:(?:\.? ?#?[(\[]?\d[\d.]*[a-z]?[)\]]?)?(?::|[.)\]] | ?[-–—] )|\.?\d+ )"
    );
    label.find(text).map(|found| found.as_str())
}

/// Whether a text begins with “A:”, “A3.”, “1A]” or “Answer:”.
pub(super) fn is_answer(text: &str) -> bool {
    pattern!(r"^[(\[]?(?:\d{{1,3}} ?)?(?:A|(?i:answer ?|ans))(?:(?:\.?\d{{1,3}})?(?::|[.)\]] | ?[-–—] )|\.?\d+ )")
        .is_match(text)
}
