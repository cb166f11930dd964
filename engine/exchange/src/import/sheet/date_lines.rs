//! Tells the dates that are a sheet's own from those that it merely mentions.

use super::dates::{Mention, mentions, yearless_mention};
use super::headings::is_division;
use super::line::{Line, Shape};
use super::words::{has_any, is_among, plain_words, word_count};

/// Words that say the date after them is the sheet's own. So does “as of”.
const CUES: &str = "update updated revised revision rev amended added date dated effective current issued posted \
    compiled version errata addenda additions corrections clarifications changes";

/// Words that say the date after them is of a sheet that this one replaces.
const REPLACED: &str = "supersede supersedes superseding superseded replace replaces replacing replaced previous previously";

/// Words that say the date after them is of something earlier.
const EARLIER: &str =
    "first original originally published printed released earlier since after copyright";

/// Words that may stand in a line that only gives a date.
const FILLERS: &str = "as at the of on in and & for from last latest new further more official additional \
    entries items part edition printing updates mon monday tue tues tuesday wed wednesday thu thurs thursday fri \
    friday sat saturday sun sunday";

/// No line that only gives a date is longer, in bytes.
const LONGEST_DATE_LINE: usize = 120;

fn has_cue(text: &str) -> bool {
    let words = plain_words(text);
    words.iter().any(|word| is_among(word, CUES))
        || words
            .windows(2)
            .any(|pair| pair == ["as", "of"] || pair == ["as", "at"])
}

/// The date of a text that does nothing but date the entries under it. `line` is its first.
pub(super) fn date_of_line(line: &Line, text: &str) -> Option<Mention> {
    if text.len() > LONGEST_DATE_LINE || !text.contains(char::is_numeric) {
        return None;
    }
    let is_heading = line.shape == Shape::Heading;
    let dates = mentions(text);
    let date = match &dates[..] {
        [date] if is_heading && date.written == text => return Some(date.clone()),
        // With no cue, “18 June” is a day of the battle.
        [] => yearless_mention(text).filter(|date| has_cue(&text[..date.range.start]))?,
        _ => own_date(text, &dates)?,
    };
    let before = &text[..date.range.start];
    let after = &text[date.range.end..];
    let others = format!("{before} {after}");
    let is_filler = |word: &String| {
        let is_number = word.trim_start_matches('v').chars().all(char::is_numeric);
        is_number || is_among(word, CUES) || is_among(word, FILLERS) || is_division(word)
    };
    let is_bare = plain_words(&others).iter().all(is_filler);
    let is_sentence = text.ends_with(['.', '!', '?', ',']) || word_count(&others) > 8;
    let is_label = (has_cue(before) && after.len() <= 2) || text.ends_with(':');
    if is_bare || is_heading || line.is_bold || (is_label && !is_sentence) {
        Some(date)
    } else {
        None
    }
}

/// The date in a title or a heading, where any date will do.
pub(super) fn date_in_title(text: &str) -> Option<Mention> {
    own_date(text, &mentions(text))
}

/// The date that a paragraph gives to the sheet, with “as of” or the like shortly before it.
pub(super) fn date_in_remark(text: &str) -> Option<Mention> {
    let date = date_in_title(text)?;
    let clause = text[..date.range.start]
        .rsplit('.')
        .next()
        .unwrap_or_default();
    let last_words = &clause[clause.floor_char_boundary(clause.len().saturating_sub(36))..];
    if has_cue(last_words) {
        Some(date)
    } else {
        None
    }
}

/// Any date in a line that may be the sheet's, for want of a better.
pub(super) fn any_date(text: &str) -> Option<Mention> {
    if word_count(text) > 10
        || text.contains('©')
        || has_any(text, "copyright first original originally")
    {
        return None;
    }
    mentions(text).into_iter().rfind(|date| !date.is_historical)
}

/// The last date that is not said to be of something else.
fn own_date(text: &str, dates: &[Mention]) -> Option<Mention> {
    let mut own = None;
    let mut start = 0;
    for date in dates {
        let before = &text[start..date.range.start];
        start = date.range.end;
        let clause = before
            .rsplit(['.', ';', '(', ')'])
            .next()
            .unwrap_or_default();
        let words = plain_words(clause).join(" ");
        let is_cued = ["as of", "updated", "revised"]
            .iter()
            .any(|cue| words.trim_end_matches(" on").ends_with(cue));
        let is_of_other = has_any(clause, REPLACED) || (has_any(clause, EARLIER) && !is_cued);
        if !date.is_historical && !is_of_other {
            own = Some(date.clone());
        }
    }
    own
}
