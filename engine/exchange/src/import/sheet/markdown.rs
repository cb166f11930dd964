//! Takes Markdown's marks off a sheet's lines, and says what they meant.
//!
//! A pasted sheet does not say whether it is Markdown, and plain text read as Markdown would lose words: `[6.2]: Rout`
//! defines a link. So the parser only finds the marks, and the words always come from the lines as they were typed.

use super::sections::leading_numbers;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use sandtable_format::pattern;
use std::ops::Range;

/// A line without its marks.
#[derive(Clone, Default)]
pub(super) struct Unmarked {
    pub text: String,
    pub is_heading: bool,
    /// All of it is bold.
    pub is_bold: bool,
    pub is_table_row: bool,
    /// It ends in a backslash, which keeps the line break.
    pub keeps_break: bool,
}

/// One result for each line. The lines come without their indents, which in plain text do not mean code.
pub(super) fn unmark(lines: &[&str]) -> Vec<Unmarked> {
    let source = lines.join("\n");
    let mut marks = Marks::none(&source);
    for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
        marks.note(event, range, lines);
    }
    let mut unmarked = std::mem::take(&mut marks.lines);
    for ((line, &start), result) in lines.iter().zip(&marks.starts).zip(&mut unmarked) {
        let kept = without_loose_bold(&marks.taken_off(line, start));
        result.text = unescaped(without_tags(&kept, result.is_table_row).trim());
    }
    unmarked
}

/// Where a sheet has marks, and what they say of its lines. Places are counted in bytes.
struct Marks<'a> {
    source: &'a str,
    /// Where each line begins.
    starts: Vec<usize>,
    /// Without their text.
    lines: Vec<Unmarked>,
    is_mark: Vec<bool>,
    /// Where a link's words end and its address, which stays, begins.
    addresses: Vec<usize>,
}

impl<'a> Marks<'a> {
    fn none(source: &'a str) -> Self {
        let mut starts = vec![0];
        starts.extend(source.match_indices('\n').map(|(at, _)| at + 1));
        Self {
            source,
            lines: vec![Unmarked::default(); starts.len()],
            starts,
            is_mark: vec![false; source.len()],
            addresses: Vec::new(),
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn note(&mut self, event: Event, range: Range<usize>, typed: &[&str]) {
        let first = self.line_at(range.start);
        let spanned = &self.source[range.clone()];
        match event {
            Event::Start(Tag::Heading { .. })
                if spanned.starts_with('#') && !spanned.trim_end().contains('\n') =>
            {
                self.lines[first].is_heading = true;
                let (opening, closing) = hashes_around(spanned);
                self.mark_ends(range, opening, closing);
            }
            Event::Start(Tag::Strong) => {
                self.lines[first].is_bold |= typed[first].trim_end_matches(':') == spanned;
                self.mark_ends(range, 2, 2);
            }
            Event::Start(Tag::Emphasis) if !is_within_word(self.source, &range) => {
                self.mark_ends(range, 1, 1);
            }
            // Old sheets open a quotation with a backtick, and close it with an apostrophe.
            Event::Code(_) if !spanned.contains(['\'', '\n']) => {
                let ticks = spanned.len() - spanned.trim_start_matches('`').len();
                self.mark_ends(range, ticks, ticks);
            }
            Event::Start(Tag::Link {
                link_type: LinkType::Inline,
                dest_url,
                ..
            }) if is_address(&dest_url) => {
                self.note_link(range, &dest_url);
            }
            Event::Start(Tag::Table(_)) => {
                let rows = first..=self.line_at(range.end - 1);
                for (row, line) in self.lines[rows.clone()].iter_mut().zip(&typed[rows]) {
                    row.is_table_row = line.contains('|');
                }
            }
            Event::HardBreak if spanned.starts_with('\\') => {
                self.lines[first].keeps_break = true;
                self.is_mark[range.start] = true;
            }
            _ => {}
        }
    }

    /// A web address stays after the link's words, unless those are a section's number.
    fn note_link(&mut self, range: Range<usize>, address: &str) {
        let link = &self.source[range.clone()];
        let Some(end) = link.rfind("](") else { return };
        let is_section = leading_numbers(&link[1..end]).is_some();
        if address.starts_with("http") && !is_section {
            self.is_mark[range.start] = true;
            self.addresses.push(range.start + end);
        } else {
            self.mark_ends(range, 1, link.len() - end);
        }
    }

    fn mark_ends(&mut self, range: Range<usize>, opening: usize, closing: usize) {
        self.is_mark[range.start..range.start + opening].fill(true);
        self.is_mark[range.end - closing..range.end].fill(true);
    }

    /// The line that begins at `start`, without its marks.
    fn taken_off(&self, line: &str, start: usize) -> String {
        let mut kept = String::new();
        for (at, letter) in line.char_indices() {
            if letter == ']' && self.addresses.binary_search(&(start + at)).is_ok() {
                kept.push(' ');
            } else if !self.is_mark[start + at] {
                kept.push(letter);
            }
        }
        kept
    }
}

/// In plain text, `[6.2](correction)` is no link.
fn is_address(target: &str) -> bool {
    pattern!(r"^(?:#|https?:|mailto:)|\.(?:md|html?|pdf)\b").is_match(target)
}

/// Takes off the HTML that Markdown is often mixed with. Other words in angle brackets are text.
fn without_tags(line: &str, is_table_row: bool) -> String {
    let mut text = String::new();
    let mut from = 0;
    for tag in pattern!(r"</?(?:b|i|u|em|strong|code)>| ?<(?i:br) ?/?> ?").find_iter(line) {
        if line[..tag.start()].ends_with('\\') {
            continue;
        }
        text.push_str(&line[from..tag.start()]);
        from = tag.end();
        if tag.as_str().to_lowercase().contains("br") && !text.is_empty() && from < line.len() {
            text.push_str(if is_table_row { " " } else { "&#10;" });
        }
    }
    text.push_str(&line[from..]);
    // Every line that is typed is shown somewhere in the preview.
    if text.trim().is_empty() {
        line.into()
    } else {
        text
    }
}

/// The lengths of what opens and what closes `## Title ##`.
fn hashes_around(heading: &str) -> (usize, usize) {
    let opening = heading.len() - heading.trim_start_matches('#').len();
    let unclosed = heading.trim_end().trim_end_matches('#');
    let closing = if unclosed.ends_with(' ') {
        heading.len() - unclosed.len()
    } else {
        0
    };
    (opening, closing)
}

/// The stars of `2*3*4` are no emphasis.
fn is_within_word(source: &str, range: &Range<usize>) -> bool {
    source[..range.start].ends_with(char::is_alphanumeric)
        || source[range.end..].starts_with(char::is_alphanumeric)
}

/// People write `**Rout: **Run` and `**Rout:**Run`, which Markdown does not take for bold.
fn without_loose_bold(line: &str) -> String {
    let opens_word = line.split_once("**").is_some_and(|(before, after)| {
        !before.ends_with(char::is_alphanumeric)
            && after.starts_with(|next: char| !next.is_whitespace() && next != '*')
    });
    if opens_word && line.matches("**").count() == 2 {
        line.replace("**", "")
    } else {
        line.into()
    }
}

/// An escaped sign that could still be taken for structure becomes a character reference.
fn unescaped(line: &str) -> String {
    let mut text = String::new();
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            text.push(letter);
            continue;
        }
        match letters.next_if(char::is_ascii_punctuation) {
            Some(sign @ ('*' | '&' | '|')) => text += &format!("&#{};", u32::from(sign)),
            Some(sign) => text.push(sign),
            None => text.push(letter),
        }
    }
    text
}
