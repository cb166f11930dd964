//! The entry that is being read, and whether a block that begins like a head is part of it after all.

use crate::import::sheet::blocks::{Block, Gap};
use crate::import::sheet::head::Head;
use crate::import::sheet::headings::mentions_part;
use crate::import::sheet::line::Shape;
use crate::import::sheet::lists::{
    comes_next, is_answer, is_same_style, place_in_list, question_label,
};
use crate::import::sheet::sections::is_within;
use crate::import::sheet::words::{
    ends_sentence, has_any, has_verb, is_instruction, is_unfinished, plain_words, word_count,
};

/// What has been read of an entry so far.
pub(super) struct OpenEntry<'a> {
    /// The place of its first block in the sheet.
    pub start: usize,
    pub first: &'a Block<'a>,
    pub last: &'a Block<'a>,
    /// It has more than a head.
    pub has_text: bool,
    /// It has announced a new wording, a list or a table, and no quotation mark has closed that.
    pub is_quoting: bool,
    /// It has asked a question, and nothing has followed that.
    pub awaits_answer: bool,
    /// A quotation mark has opened, and not closed.
    is_in_quotation: bool,
    /// Its head names a kind and its text is questions, so that further questions are part of it.
    gathers_questions: bool,
    /// The last rule that it has quoted with its number.
    quoted_number: Option<&'a str>,
    /// The last item of a list within it.
    inner_item: Option<&'a str>,
}

impl<'a> OpenEntry<'a> {
    /// The entry that a block begins.
    pub(super) fn new(start: usize, first: &'a Block<'a>) -> Self {
        let mut entry = Self {
            start,
            first,
            last: first,
            has_text: false,
            is_quoting: false,
            awaits_answer: false,
            is_in_quotation: false,
            gathers_questions: false,
            quoted_number: None,
            inner_item: None,
        };
        entry.note_text(first.body());
        entry
    }

    /// Goes on with a block.
    pub(super) fn add(&mut self, block: &'a Block<'a>) {
        self.last = block;
        self.inner_item = block.marker.or(self.inner_item);
        if let Some(number) = block
            .head
            .as_ref()
            .and_then(|head| head.subject.sections.first())
        {
            self.quoted_number = Some(number);
        }
        self.note_text(&block.text);
    }

    fn note_text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let is_question = question_label(text).is_some();
        self.gathers_questions |= is_question && !self.has_text && self.names_kind();
        self.has_text = true;
        self.awaits_answer = (is_question || text.ends_with('?')) && !is_answer(text);
        let leaves_quote_open = text.matches(['"', '“', '”']).count() % 2 == 1
            && (text.contains(':') || text.starts_with(['"', '“']));
        if text.trim_end_matches('.').ends_with(['"', '”']) {
            self.is_quoting = false;
            self.is_in_quotation = false;
        } else if announces_more(text) || leaves_quote_open {
            self.is_quoting = true;
            self.is_in_quotation |= leaves_quote_open;
        }
    }

    /// Whether nothing has gone on with its first block.
    pub(super) fn is_one_block(&self) -> bool {
        self.first.line().number == self.last.line().number
    }

    /// Whether its head names a kind.
    pub(super) fn names_kind(&self) -> bool {
        self.first
            .head
            .as_ref()
            .is_some_and(|head| !head.kinds.is_empty())
    }

    /// Whether its head is a marked heading with a kind, as in an exported sheet. There little need be guessed.
    pub(super) fn is_marked(&self) -> bool {
        self.first.shape() == Shape::Heading && self.names_kind()
    }

    /// Whether it cannot end here: it stops at a colon, or is a kind with nothing after it.
    pub(super) fn awaits_text(&self) -> bool {
        if self.has_text {
            self.last.text.ends_with(':')
        } else {
            self.names_kind()
        }
    }

    /// Whether its last sentence breaks off, as after “should be”.
    pub(super) fn is_unfinished(&self) -> bool {
        self.has_text && is_unfinished(&self.last.text) && !is_answer(&self.last.text)
    }

    /// Whether it has announced a list, and its last line may be of that.
    pub(super) fn is_in_list(&self) -> bool {
        if ends_sentence(&self.last.text) {
            has_any(&self.last.text, "these following below")
        } else {
            self.is_quoting && self.last.shape() != Shape::TableRow
        }
    }

    /// Whether a marker begins a list that this entry has announced, or goes on with one within it.
    pub(super) fn lists(&self, marker: &str) -> bool {
        let is_first = self.is_quoting && place_in_list(marker) == Some(1);
        is_first || self.inner_item.is_some_and(|item| comes_next(item, marker))
    }

    /// Whether a block is the next item of the list, or the next row of the table, whose item this entry is.
    pub(super) fn has_sibling(&self, block: &Block) -> bool {
        if self.first.shape() == Shape::TableRow {
            return block.shape() == Shape::TableRow && self.first.head.is_some();
        }
        let Some(own) = self.first.marker else {
            return false;
        };
        let Some(marker) = block.marker else {
            return false;
        };
        if !is_same_style(own, marker) || block.line().indent > self.first.line().indent + 1 {
            return false;
        }
        if place_in_list(marker).is_none() {
            return !self.awaits_text() || block.head.is_some();
        }
        let is_inner = self.lists(marker) || (place_in_list(marker) == Some(1) && own != marker);
        !is_inner || (comes_next(own, marker) && block.has_distinct_head())
    }

    /// Whether a block with a head begins the next entry. `is_spaced` says that blank lines part this sheet's entries.
    pub(super) fn is_ended_by(&self, block: &Block, head: &Head, is_spaced: bool) -> bool {
        if block.shape() == Shape::Heading || self.has_sibling(block) {
            return true;
        }
        if block.shape() == Shape::TableRow {
            return head.is_distinct() && !self.is_quoting && !self.is_marked();
        }
        // “A.1” answers “Q.1”, but elsewhere is a rule's number.
        if self.awaits_answer
            && is_answer(&block.text)
            && self.first.head.as_ref().is_some_and(Head::is_question)
        {
            return false;
        }
        if !head.kinds.is_empty() {
            return head.is_unmistakable() || !block.may_be_wrapped;
        }
        if self.is_marked() || (block.line().is_quoted && !self.first.line().is_quoted) {
            return false;
        }
        if head.is_question() {
            return head.is_numbered()
                || !(self.gathers_questions || self.awaits_text() && self.first.head.is_some());
        }
        if head.is_in_sentence {
            return block.gap == Gap::BlankLine
                && !self.names_kind()
                && !self.is_quoting
                && self.has_text;
        }
        if head.is_numbered() {
            // A wrapped paragraph may have a sentence that begins with a rule's number at the start of a line.
            let is_wrapped = self.names_kind() || self.last.lines.len() > 1;
            let stands_out = head.is_set_off || block.text.starts_with('[');
            let is_mid_paragraph = is_spaced
                && is_wrapped
                && block.may_be_wrapped
                && block.gap == Gap::Space
                && !stands_out;
            return !is_mid_paragraph && !self.quotes(block, head, is_spaced);
        }
        self.is_ended_by_label(block, head, is_spaced)
    }

    /// Whether a numbered block is the new wording of a rule, or of one of its cases.
    fn quotes(&self, block: &Block, head: &Head, is_spaced: bool) -> bool {
        let Some(number) = head.subject.sections.first() else {
            return self.is_quoting && block.marker.is_some();
        };
        let own = self
            .first
            .head
            .as_ref()
            .map_or(&[][..], |head| &head.subject.sections);
        let is_own = own.contains(number);
        if !self.has_text {
            return self.names_kind() && is_own;
        }
        if self.awaits_text() {
            // A remark such as “The following should be noted:” leads to entries, not to a quotation.
            return self.first.head.is_some()
                || has_any(&self.last.text, "read reads add insert replace substitute");
        }
        if !self.is_quoting || head.strange_kind.is_some() {
            return false;
        }
        if block.marker.is_some() && self.inner_item.is_some() {
            return true;
        }
        // A quotation goes on as far as its indent does.
        if self.quoted_number.is_some() && block.line().indent > self.first.line().indent + 1 {
            return true;
        }
        let is_close_under = is_spaced && block.gap != Gap::BlankLine;
        let is_subsection = own.iter().any(|own| number.starts_with(&format!("{own}.")));
        let is_case = own.iter().any(|own| is_within(number, own));
        match self.quoted_number {
            _ if is_case && self.is_in_quotation => true,
            None => is_subsection || (is_case && announces_more(self.last.body())),
            Some(quoted) => {
                let is_beside =
                    stem(number) == stem(quoted) && !own.iter().any(|own| own == quoted);
                let is_cited = is_case || is_beside;
                number != quoted
                    && (is_subsection
                        || (is_own && own.len() > 1)
                        || (is_cited && (self.names_kind() || is_close_under)))
            }
        }
    }

    /// “Hussars: …” may as well be a line of a list or of a rule.
    fn is_ended_by_label(&self, block: &Block, head: &Head, is_spaced: bool) -> bool {
        if self.awaits_text() || !self.has_text || block.marker.is_some() {
            return false;
        }
        let names_part = head.subject.name.as_deref().is_some_and(mentions_part);
        let is_finished = ends_sentence(&self.last.text) || self.last.shape() == Shape::TableRow;
        let is_statement =
            ends_sentence(&head.rest) || has_verb(&head.rest) || word_count(&head.rest) >= 5;
        let follows_blank = block.gap == Gap::BlankLine;
        if names_part && (is_finished || (follows_blank && is_statement)) {
            return true;
        }
        if self.is_quoting {
            return false;
        }
        if self
            .first
            .head
            .as_ref()
            .is_some_and(|own| !own.is_distinct())
        {
            return is_finished || !block.may_be_wrapped;
        }
        let is_under_head = self.is_one_block() && block.gap == Gap::LineBreak;
        let begins_line = (is_finished || is_under_head)
            && !block.may_be_wrapped
            && !(is_spaced && self.names_kind());
        is_statement && (follows_blank || begins_line)
    }
}

/// “… now reads:” or “… is as follows.”
fn announces_more(text: &str) -> bool {
    let ending = &text[text.floor_char_boundary(text.len().saturating_sub(60))..];
    let ends_in_cue = plain_words(ending)
        .last()
        .is_some_and(|last| matches!(&**last, "follows" | "reads" | "read"));
    let points_down = has_any(ending, "following below") && is_instruction(text);
    text.ends_with(':') || ends_in_cue || points_down
}

/// All of a rule's number but its last figure.
fn stem(number: &str) -> &str {
    number
        .char_indices()
        .next_back()
        .map_or("", |(last, _)| &number[..last])
}
