//! Cutting a sheet into lines, and telling each one's shape.

use super::line::{Line, Shape};
use super::markdown::{Unmarked, unmark};
use super::pages::find_running_heads;
use super::tables::find_rows;
use super::words::{ends_sentence, single_spaced};

/// The signs of which people draw a line across the page.
const RULE_SIGNS: [char; 9] = ['-', '=', '_', '*', '~', '—', '–', '─', '═'];

/// Every line, blank or not, whichever way its end is marked.
pub(super) fn typed_lines(sheet: &str) -> Vec<String> {
    let sheet = sheet
        .replace("\r\n", "\n")
        .replace(['\u{feff}', '\u{200b}', '\u{ad}'], "");
    sheet
        .split(['\n', '\r', '\u{b}', '\u{2028}', '\u{2029}'])
        .map(String::from)
        .collect()
}

/// The lines that are not blank.
pub(super) fn read_lines(sheet: &str) -> Vec<Line> {
    let typed = typed_lines(sheet);
    let mut lines: Vec<Line> = Vec::new();
    let sources: Vec<_> = typed.iter().map(|line| for_markdown(line)).collect();
    for (index, (typed, unmarked)) in typed.iter().zip(unmark(&sources)).enumerate() {
        let mut line = Line::new(index + 1, typed, unmarked);
        line.follows_blank = lines.last().is_none_or(|above| above.number < index);
        if !line.text.is_empty() {
            lines.push(line);
        }
    }
    find_rows(&mut lines);
    for at in 0..lines.len() {
        if is_underlined(&lines, at) {
            lines[at].shape = Shape::Heading;
        }
        if lines[at].shape != Shape::TableRow {
            lines[at].text = single_spaced(&lines[at].text);
        }
    }
    find_running_heads(&mut lines);
    lines
}

impl Line {
    fn new(number: usize, typed: &str, unmarked: Unmarked) -> Self {
        let source = unquoted(typed);
        let (shape, text) = if is_divider(source) {
            (Shape::Divider, source)
        } else if source.starts_with("```") {
            (Shape::Fence, source)
        } else if let Some(title) = between_dashes(source, &unmarked.text) {
            (Shape::Heading, title)
        } else if unmarked.is_heading {
            (Shape::Heading, &*unmarked.text)
        } else if unmarked.is_table_row {
            (Shape::TableRow, &*unmarked.text)
        } else {
            (Shape::Prose, &*unmarked.text)
        };
        let expanded = typed.replace('\t', "    ");
        Self {
            number,
            text: text.into(),
            shape,
            indent: expanded
                .chars()
                .take_while(|letter| letter.is_whitespace())
                .count(),
            width: expanded.trim_end().chars().count(),
            follows_blank: true,
            is_bold: unmarked.is_bold,
            is_quoted: source.len() < typed.trim().len(),
            keeps_break: unmarked.keeps_break,
            is_literal: typed.starts_with("&#"),
        }
    }
}

/// Under plain text, dashes would make a heading of a whole paragraph, and tildes code of the rest of the sheet.
fn for_markdown(typed: &str) -> &str {
    let source = unquoted(typed);
    if is_divider(source) || source.starts_with("```") {
        "___"
    } else {
        source
    }
}

/// The line without its indent and its `>`, which before a figure is a sign.
fn unquoted(typed: &str) -> &str {
    let mut rest = typed.trim();
    while let Some(after) = rest.strip_prefix('>')
        && (after.is_empty() || after.starts_with([' ', '\t']))
    {
        rest = after.trim_start();
    }
    rest
}

fn is_divider(source: &str) -> bool {
    let mut signs = source.chars().filter(|letter| !letter.is_whitespace());
    signs.clone().count() >= 3
        && signs.all(|sign| RULE_SIGNS.contains(&sign) || "#+".contains(sign))
}

/// The title of `== The Map ==` or `--- The Map ---`.
fn between_dashes<'a>(source: &str, text: &'a str) -> Option<&'a str> {
    let opening = source.split(' ').next()?;
    let is_drawn = opening.chars().all(|sign| RULE_SIGNS.contains(&sign));
    let is_long = opening.chars().count() >= 3 || opening == "==";
    let title = text.trim_matches(|letter| RULE_SIGNS.contains(&letter) || letter == ' ');
    if is_drawn && is_long && !title.is_empty() {
        Some(title)
    } else {
        None
    }
}

fn is_underlined(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let Some(below) = lines.get(at + 1) else {
        return false;
    };
    let stands_alone =
        line.follows_blank || lines[at - 1].shape == Shape::Divider || line.width == below.width;
    let has_underline = below.shape == Shape::Divider && !below.follows_blank;
    line.shape == Shape::Prose && has_underline && stands_alone && !ends_sentence(&line.text)
}
