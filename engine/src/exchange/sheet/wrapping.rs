//! Tells the line breaks that a typist meant from those that only keep lines short.

use super::furniture::{date_in_preamble, names_part_of_game};
use super::head::Head;
use super::lines::Line;
use super::sections::leading_numbers;

/// The most lines over which a head may be wrapped.
const MOST_HEAD_LINES: usize = 4;

/// How many lines apart two items of one list are looked for.
const ITEM_REACH: usize = 20;

pub struct Wrapping<'a> {
    lines: &'a [Line],
    /// About where the typist breaks lines. A few long ones, such as web addresses, do not count.
    margin: usize,
}

impl<'a> Wrapping<'a> {
    pub fn of(lines: &'a [Line]) -> Self {
        let mut widths: Vec<_> = lines.iter().map(|line| line.width).collect();
        widths.sort_unstable();
        Self { lines, margin: widths.get(widths.len() * 9 / 10).copied().unwrap_or(0) }
    }

    /// The line above, if it is of the same paragraph.
    fn above(&self, at: usize) -> Option<&Line> {
        let line = self.lines.get(at).filter(|line| !line.follows_blank && !line.is_heading && !line.is_rule)?;
        self.lines.get(at.checked_sub(1)?).filter(|above| above.is_quoted || !line.is_quoted)
    }

    /// Whether a line's first word had no room on the line above.
    pub(crate) fn is_pushed_down(&self, at: usize) -> bool {
        self.above(at).is_some_and(|above| {
            let first_word = self.lines[at].with_marker().chars().take_while(|&c| c != ' ').count();
            above.width + 1 + first_word > self.margin
        })
    }

    /// Whether the line above plainly breaks off, as after “see” or a comma.
    pub(crate) fn must_continue(&self, at: usize) -> bool {
        let dangles = pattern!(
            r"(?:[,(&§]|\b(?i:see|also|cf\.|e\.g\.|i\.e\.|and|or|in|of|to|by|per|under|with|from|the|an|as|at|for|than|rules?|sections?|cases?|entry)|\ba)$"
        );
        self.above(at).is_some_and(|above| {
            above.keeps_break || dangles.is_match(&above.text) && !above.is_bold && !names_part_of_game(above)
        })
    }

    /// Whether a line comes after a blank one or after the end of a sentence.
    pub(crate) fn starts_afresh(&self, at: usize) -> bool {
        let has_ended = |above: &Line| pattern!(r#"[.!?][)\]"'”’]*$"#).is_match(&above.text);
        self.above(at).is_none_or(|above| has_ended(above) && !self.must_continue(at))
    }

    /// Whether a line that begins like an item of a list is one: “3. ” may be a wrapped sentence's end.
    pub(crate) fn is_item(&self, at: usize) -> bool {
        let Some(marker) = &self.lines[at].marker else { return false };
        let may_be_words = marker.contains(|c: char| c.is_alphanumeric() || "-+–—".contains(c));
        let follows_lead = self.above(at).is_some_and(|above| {
            above.text.ends_with([':', ';']) || above.marker.is_some() && self.lines[at].is_sibling_of(above)
        });
        let is_in_turn =
            self.lines[..at].iter().rev().take(ITEM_REACH).any(|earlier| self.lines[at].is_sibling_of(earlier))
                || self.lines[at + 1..].iter().take(ITEM_REACH).any(|later| later.is_sibling_of(&self.lines[at]));
        let is_wrapped = self.is_pushed_down(at) || self.must_continue(at);
        !may_be_words || follows_lead || self.starts_afresh(at) || is_in_turn && !is_wrapped
    }

    /// The head that begins at a line, and how many lines it takes.
    pub(crate) fn head_at(&self, at: usize) -> Option<(Head, usize)> {
        let first = self.lines.get(at).filter(|line| !line.is_rule)?;
        let alone = Head::read(&first.text);
        let is_whole = |head: &Head| !head.kinds.is_empty() || head.is_set_off && !head.rest.is_empty();
        if alone.as_ref().is_some_and(is_whole) {
            return alone.map(|head| (head, 1));
        }
        let mut joined = first.text.clone();
        for next in (at + 1..at + MOST_HEAD_LINES).take_while(|&next| self.may_carry_head(at, next)) {
            joined = format!("{joined} {}", self.lines[next].text);
            if let Some(head) = Head::read(&joined).filter(|head| !head.kinds.is_empty() || head.strange_kind.is_some())
            {
                return Some((head, next + 1 - at));
            }
        }
        alone.map(|head| (head, 1))
    }

    fn may_carry_head(&self, first: usize, next: usize) -> bool {
        let Some(above) = self.above(next).filter(|_| !self.starts_afresh(next)) else { return false };
        let line = &self.lines[next];
        if line.marker.is_some() || above.keeps_break || above.text.ends_with(':') || names_part_of_game(above) {
            return false;
        }
        if date_in_preamble(&above.text, false).is_some() && leading_numbers(&above.text).is_none() {
            return false;
        }
        let is_in_bracket = above.text.rfind(['(', '[']) > above.text.rfind([')', ']']);
        let is_numbered = |line: &Line| leading_numbers(&line.text).is_some();
        is_in_bracket
            || self.must_continue(next)
            || self.is_pushed_down(next)
            || !is_numbered(line) && (is_numbered(&self.lines[first]) || line.text.starts_with(['(', '[']))
    }

    /// Adds a line to an entry's text, keeping paragraphs, lists and tables and joining the rest.
    pub fn append(&self, text: &mut String, at: usize) {
        let line = &self.lines[at];
        let is_split_word = text.strip_suffix('-').is_some_and(|stem| stem.ends_with(char::is_alphanumeric))
            && !pattern!(r"^(?:and|or|to)\b").is_match(&line.text);
        text.push_str(match self.above(at) {
            _ if text.is_empty() => "",
            None => "\n\n",
            Some(above) if above.keeps_break || self.is_item(at) || line.text.starts_with('|') => "\n",
            Some(_) if is_split_word => "",
            Some(_) => " ",
        });
        text.push_str(&line.with_marker());
    }
}
