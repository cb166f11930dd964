//! Cuts a sheet into blocks: headings, paragraphs, the items of lists and the rows of tables.
//!
//! Many sheets have no blank lines, so a paragraph is also cut wherever a line begins afresh. Only a line that
//! is wrapped from the one above is sure to belong with it.

use super::date_lines::{date_in_remark, date_of_line};
use super::head::Head;
use super::headings::{is_known_heading, mentions_part};
use super::line::{Line, Shape};
use super::lists::{comes_next, is_answer, list_marker, question_label, without_marker};
use super::pages::is_page_number;
use super::sections::leading_numbers;
use super::tables::cells;
use super::words::{begins_in_lower_case, begins_with_any, breaks_off, ends_sentence, has_verb};
use super::words::{is_in_capitals, word_count};

/// The most lines over which a head may be wrapped.
const MOST_HEAD_LINES: usize = 4;
/// How many lines apart two items of one list are looked for.
const ITEM_REACH: usize = 20;
/// Nobody wraps lines wider than this.
const WIDEST_MARGIN: usize = 160;

/// What parts a block from the one above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// They are one paragraph, unless this block begins an entry.
    Space,
    LineBreak,
    BlankLine,
}

/// Lines that stay together, whatever is made of them.
pub(super) struct Block<'a> {
    /// Never empty.
    pub lines: &'a [Line],
    /// Its lines joined, with its bullet or list number.
    pub text: String,
    /// The bullet, number or letter, if it is an item of a list.
    pub marker: Option<&'a str>,
    pub gap: Gap,
    /// Its first word had no room on the line above.
    pub may_be_wrapped: bool,
    /// The head that it would have if an entry began here.
    pub head: Option<Head>,
}

impl Block<'_> {
    /// Its first line.
    pub(super) fn line(&self) -> &Line {
        &self.lines[0]
    }

    /// What it is, by its look alone.
    pub(super) fn shape(&self) -> Shape {
        self.line().shape
    }

    /// Its text without its marker.
    pub(super) fn words(&self) -> &str {
        self.text[self.marker.map_or(0, str::len)..].trim_start()
    }

    /// What it would give to the text of an entry that began here.
    pub(super) fn body(&self) -> &str {
        match &self.head {
            Some(head) => &head.rest,
            None if self.shape() == Shape::TableRow => &self.text,
            None => self.words(),
        }
    }

    /// Whether it is a page's number or its running head.
    pub(super) fn is_of_page(&self) -> bool {
        self.shape() == Shape::RunningHead || is_page_number(&self.text)
    }

    /// Whether it is in bold or in capitals.
    pub(super) fn is_stressed(&self) -> bool {
        self.line().is_bold || is_in_capitals(self.words())
    }

    /// Whether it has a head that is one wherever it stands.
    pub(super) fn has_distinct_head(&self) -> bool {
        self.head.as_ref().is_some_and(Head::is_distinct)
    }
}

/// Every line is in just one block.
pub(super) fn cut(lines: &[Line]) -> Vec<Block<'_>> {
    let mut widths: Vec<_> = lines.iter().map(|line| line.width).collect();
    widths.sort_unstable();
    let cutter = Cutter {
        lines,
        margin: widths.get(widths.len() * 9 / 10).copied().unwrap_or(0),
    };
    let mut blocks: Vec<Block> = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        let block = cutter.block_at(start, blocks.last());
        start += block.lines.len();
        blocks.push(block);
    }
    blocks
}

struct Cutter<'a> {
    lines: &'a [Line],
    /// About where the typist breaks lines. A few long ones, such as web addresses, do not count.
    margin: usize,
}

impl<'a> Cutter<'a> {
    fn block_at(&self, start: usize, previous: Option<&Block>) -> Block<'a> {
        let line = &self.lines[start];
        let marker = if self.is_item(start, previous.map(Block::line)) {
            list_marker(&line.text)
        } else {
            None
        };
        let gap = self.gap_above(start, marker.is_some(), previous);
        let mut end = start + self.head_at(start).map_or(1, |(_, length)| length);
        while end < self.lines.len() && self.is_wrapped(end, start, gap) {
            end += 1;
        }
        let lines = &self.lines[start..end];
        let may_be_wrapped = self.is_pushed_down(start);
        let mut block = Block {
            lines,
            text: joined(lines),
            marker,
            gap,
            may_be_wrapped,
            head: None,
        };
        block.head = match line.shape {
            Shape::TableRow => head_of_row(&line.text),
            Shape::Prose | Shape::Heading if !line.is_literal => Head::read(block.words()),
            _ => None,
        };
        block
    }

    /// The line above, if nothing in the look of the two keeps them apart.
    fn above(&self, at: usize) -> Option<&Line> {
        let line = self.lines.get(at)?;
        let above = &self.lines[at.checked_sub(1)?];
        let is_prose = |line: &Line| line.shape == Shape::Prose && !is_page_number(&line.text);
        let is_apart =
            line.follows_blank || above.keeps_break || (line.is_quoted && !above.is_quoted);
        if is_prose(line) && is_prose(above) && !is_apart {
            Some(above)
        } else {
            None
        }
    }

    /// Whether a line's first word had no room on the line above.
    fn is_pushed_down(&self, at: usize) -> bool {
        self.above(at).is_some_and(|above| {
            let first_word = self.lines[at]
                .text
                .chars()
                .take_while(|&letter| letter != ' ')
                .count();
            above.width + 1 + first_word > self.margin && above.width <= WIDEST_MARGIN
        })
    }

    fn must_continue(&self, at: usize) -> bool {
        self.above(at).is_some_and(|above| {
            breaks_off(&above.text) && !above.is_bold && !is_known_heading(&above.text)
        })
    }

    /// Whether a line goes on with the block that began at `start`.
    fn is_wrapped(&self, at: usize, start: usize, gap: Gap) -> bool {
        let Some(above) = self.above(at) else {
            return false;
        };
        let line = &self.lines[at];
        let is_pushed_down = self.is_pushed_down(at);
        if self.is_item(at, Some(&self.lines[start])) || question_label(&line.text).is_some() {
            return false;
        }
        if self.must_continue(at) {
            let is_full_head =
                |head: Head| head.is_numbered() && !head.kinds.is_empty() && head.is_set_off;
            return !Head::read(&line.text).is_some_and(is_full_head);
        }
        if begins_in_lower_case(&line.text) {
            let is_sheets_date =
                start == 0 && date_of_line(line, &line.text).is_some() && !is_pushed_down;
            let is_page = ends_sentence(&above.text)
                && Head::read(&line.text).is_some_and(|head| head.cites_page);
            return !is_sheets_date && !is_page;
        }
        if !is_pushed_down || ends_sentence(&above.text) || above.text.ends_with(':') {
            return false;
        }
        let stands_out = |line: &Line| line.is_bold || is_known_heading(&line.text);
        let is_alone = at == start + 1;
        let is_under_heading = is_alone
            && (stands_out(above) || is_in_capitals(&above.text) && !is_in_capitals(&line.text));
        let is_heading =
            stands_out(line) && (line.text.ends_with(':') || is_in_capitals(&line.text));
        let is_listed =
            is_alone && gap == Gap::LineBreak && self.is_listed(start) && self.is_listed(at);
        let is_head = self.head_at(at).is_some_and(|(head, _)| {
            !head.subject.sections.is_empty()
                && (!head.kinds.is_empty() && head.is_unmistakable() || head.is_set_off)
        });
        !(is_under_heading || is_heading || is_listed || is_head || is_answer(&line.text))
    }

    fn gap_above(&self, at: usize, is_item: bool, previous: Option<&Block>) -> Gap {
        let line = &self.lines[at];
        let Some(previous) = previous else {
            return Gap::BlankLine;
        };
        let above = &self.lines[at - 1];
        let is_under_title =
            matches!(above.shape, Shape::Heading | Shape::Divider) && line.shape != Shape::TableRow;
        if line.follows_blank || is_under_title || (line.is_quoted && !above.is_quoted) {
            return Gap::BlankLine;
        }
        let has_label = question_label(&line.text).is_some() || is_answer(&line.text);
        if is_item
            || has_label
            || above.keeps_break
            || line.shape != Shape::Prose
            || above.shape != Shape::Prose
        {
            return Gap::LineBreak;
        }
        let is_under_listed = previous.lines.len() == 1 && self.is_listed(at - 1);
        let opens_list =
            above.text.ends_with(':') || (self.above(at + 1).is_some() && self.is_listed(at + 1));
        let is_in_list = self.is_listed(at) && (is_under_listed || opens_list);
        let ends_list =
            is_under_listed && (previous.gap == Gap::LineBreak || !self.is_pushed_down(at));
        if is_in_list || ends_list {
            Gap::LineBreak
        } else {
            Gap::Space
        }
    }

    /// Whether a line could be of a list without bullets, or of a table with single spaces.
    fn is_listed(&self, at: usize) -> bool {
        let text = &self.lines[at].text;
        let runs_on =
            self.above(at + 1).is_some() && begins_in_lower_case(&self.lines[at + 1].text);
        word_count(text) <= 8
            && !runs_on
            && !ends_sentence(text)
            && !breaks_off(text)
            && !has_verb(text)
    }

    /// Whether a line that begins like an item of a list is one: “3. ” may be a wrapped sentence's end.
    fn is_item(&self, at: usize, block_above: Option<&Line>) -> bool {
        let line = &self.lines[at];
        let Some(marker) = list_marker(&line.text) else {
            return false;
        };
        let follows =
            |earlier: &Line| list_marker(&earlier.text).is_some_and(|it| comes_next(it, marker));
        let precedes =
            |later: &Line| list_marker(&later.text).is_some_and(|it| comes_next(marker, it));
        let is_in_turn = self.lines[..at].iter().rev().take(ITEM_REACH).any(follows)
            || self.lines[at + 1..].iter().take(ITEM_REACH).any(precedes);
        // With no space after it, “2.” may as well be of a unit's name.
        if line.text[marker.len()..].starts_with(char::is_alphabetic)
            && marker.starts_with(char::is_numeric)
            && !is_in_turn
        {
            return false;
        }
        let Some(above) = self.above(at) else {
            return line.shape != Shape::TableRow;
        };
        let is_bullet =
            !marker.contains(|sign: char| sign.is_alphanumeric() || "-+–—".contains(sign));
        if is_bullet
            || ends_sentence(&above.text)
            || above.text.ends_with([':', ';'])
            || follows(above)
        {
            return true;
        }
        if block_above.is_some_and(|first| follows(first) && line.indent <= first.indent) {
            return true;
        }
        (is_in_turn || is_known_heading(&above.text))
            && !self.is_pushed_down(at)
            && !self.must_continue(at)
    }

    /// The head that begins at a line, and how many lines it takes.
    fn head_at(&self, at: usize) -> Option<(Head, usize)> {
        let alone = Head::read(without_marker(&self.lines[at].text));
        let is_whole =
            |head: &Head| !head.kinds.is_empty() || head.is_set_off && !head.rest.is_empty();
        if !alone.as_ref().is_some_and(is_whole) {
            for last in
                (at + 1..at + MOST_HEAD_LINES).take_while(|&next| self.may_carry_head(at, next))
            {
                if let Some(head) = Head::read(without_marker(&joined(&self.lines[at..=last])))
                    && (!head.kinds.is_empty() || head.strange_kind.is_some())
                {
                    return Some((head, last + 1 - at));
                }
            }
        }
        alone.map(|head| (head, 1))
    }

    fn may_carry_head(&self, first: usize, next: usize) -> bool {
        let Some(above) = self.above(next) else {
            return false;
        };
        let line = &self.lines[next];
        let is_numbered = |line: &Line| leading_numbers(without_marker(&line.text)).is_some();
        let is_closed = ends_sentence(&above.text)
            || above.text.ends_with(':')
            || is_known_heading(&above.text);
        if is_closed || list_marker(&line.text).is_some() || is_answer(&above.text) {
            return false;
        }
        if !is_numbered(above) && date_in_remark(&above.text).is_some() {
            return false;
        }
        let is_in_bracket = above.text.rfind(['(', '[']) > above.text.rfind([')', ']']);
        if is_in_bracket || self.must_continue(next) {
            return true;
        }
        let opens_with_kind = line.text.starts_with(['(', '[']);
        !is_numbered(line)
            && (self.is_pushed_down(next) || is_numbered(&self.lines[first]) || opens_with_kind)
    }
}

/// A row is an entry of its own in a table such as “Rule | Kind | Text”.
fn head_of_row(row: &str) -> Option<Head> {
    let cells = cells(row);
    if !cells
        .iter()
        .skip(1)
        .any(|cell| ends_sentence(cell) && word_count(cell) >= 2 || word_count(cell) >= 5)
    {
        return None;
    }
    let head = Head::read(&cells.join(": "))?;
    let is_of_part = mentions_part(cells[0]) && !cells[0].contains(char::is_numeric);
    if head.is_distinct() || is_of_part {
        Some(head)
    } else {
        None
    }
}

fn joined(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        join_wrapped(&mut text, &line.text);
    }
    text
}

/// Adds a wrapped line to a text. A word that was broken at its hyphen is whole again.
pub(super) fn join_wrapped(text: &mut String, line: &str) {
    let ends_in_hyphen = text
        .strip_suffix('-')
        .is_some_and(|stem| stem.ends_with(char::is_alphanumeric));
    let is_broken_word = ends_in_hyphen && !begins_with_any(line, "and or to");
    if !text.is_empty() && !is_broken_word {
        text.push(' ');
    }
    text.push_str(line);
}
