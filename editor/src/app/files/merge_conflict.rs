//! The marks that a merge leaves in a file where it could not choose between two versions.

use std::ops::Range;

/// Two versions of some lines. Each range is of bytes.
pub struct Conflict {
    /// Both versions, with the marks.
    pub whole: Range<usize>,
    pub upper: Range<usize>,
    pub lower: Range<usize>,
}

/// Within a map's grid or a rule's text, the marks of a merge are no syntax error, so they are searched for.
pub fn first_conflict(text: &str) -> Option<Conflict> {
    let opening = line_beginning_with("<<<<<<<", text, 0)?;
    let middle = line_beginning_with("=======", text, opening.end)?;
    let closing = line_beginning_with(">>>>>>>", text, middle.end)?;
    // Some merges also show the lines that both versions began from.
    let base = line_beginning_with("|||||||", text, opening.end);
    let upper_end = base.map_or(middle.start, |base| base.start.min(middle.start));
    Some(Conflict {
        whole: opening.start..closing.end,
        upper: opening.end..upper_end,
        lower: middle.end..closing.start,
    })
}

/// The first such line from a byte on, with its line end.
fn line_beginning_with(mark: &str, text: &str, from: usize) -> Option<Range<usize>> {
    let mut starts = text[from..].match_indices(mark).map(|(at, _)| from + at);
    let start = starts.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
    let end = match text[start..].find('\n') {
        Some(length) => start + length + 1,
        None => text.len(),
    };
    Some(start..end)
}
