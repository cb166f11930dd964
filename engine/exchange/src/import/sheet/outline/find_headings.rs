//! Which blocks stand as headings, and what a heading says of the entries under it.

use super::{Context, OpenEntry, Outliner, Place, Zone};
use crate::import::sheet::Role;
use crate::import::sheet::blocks::{Block, Gap};
use crate::import::sheet::date_lines::date_in_title;
use crate::import::sheet::headings::{
    heads_questions, heads_remarks, is_known_heading, may_be_heading,
};
use crate::import::sheet::headings::{mentions_part, names_whole_sheet};
use crate::import::sheet::kinds::kind_of_heading;
use crate::import::sheet::line::{Shape, decoded};
use crate::import::sheet::lists::{is_answer, is_same_style, place_in_list};
use crate::import::sheet::remarks::says_none;
use crate::import::sheet::sections::{EntrySubject, is_within};
use crate::import::sheet::words::{ends_sentence, has_verb};
use sandtable_format::model::AddendumKind;

impl Outliner<'_> {
    pub(super) fn is_heading(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let next = self.next(at);
        let leads_entry = next.is_some_and(Block::has_distinct_head);
        let is_quoting = self.open.as_ref().is_some_and(|open| open.is_quoting);
        let is_marked = self.open.as_ref().is_some_and(OpenEntry::is_marked);
        match block.shape() {
            Shape::Heading => true,
            Shape::TableRow => {
                let is_first_row = at == 0
                    || self.blocks[at - 1].shape() != Shape::TableRow
                    || block.gap == Gap::BlankLine;
                let leads_rows =
                    next.is_some_and(|next| next.shape() == Shape::TableRow && next.head.is_some());
                is_first_row
                    && leads_rows
                    && !is_quoting
                    && !is_marked
                    && (leads_entry || self.open.is_none())
            }
            _ if at == 0 => !(ends_sentence(&block.text) && self.is_ruling(at)),
            _ if self.is_awaited(at) => false,
            _ if is_known_heading(&block.text) => {
                self.stands_apart(at) || leads_entry || !is_quoting
            }
            _ => !is_marked && self.is_bare_heading(at),
        }
    }

    /// A few words that nothing marks as a heading but the way they stand.
    fn is_bare_heading(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let words = block.words();
        let Some(next) = self.next(at) else {
            return false;
        };
        let is_bold_title = block.line().is_bold
            && !ends_sentence(words)
            && !(has_verb(words) && words.ends_with(':'));
        if !(may_be_heading(words) || is_bold_title) || is_answer(&block.text) || says_none(words) {
            return false;
        }
        let is_in_signature = self.zone == Zone::SignOff && block.gap != Gap::BlankLine;
        // A head that has begun no entry is being quoted.
        if is_in_signature || block.head.as_ref().is_some_and(|head| head.is_numbered()) {
            return false;
        }
        if !block.is_stressed() && self.is_text_after_all(at, next) {
            return false;
        }
        if let Some(marker) = block.marker {
            return self.is_numbered_heading(at, marker, next);
        }
        self.stands_like_heading(at, next)
    }

    /// Whether “2. The Map” is a heading, and no item of a list.
    fn is_numbered_heading(&self, at: usize, marker: &str, next: &Block) -> bool {
        let block = &self.blocks[at];
        let is_of_list = |other: &Block| other.marker.is_some_and(|it| is_same_style(marker, it));
        let is_alone = !is_of_list(&self.blocks[at - 1])
            && !self.open.as_ref().is_some_and(|open| open.lists(marker));
        let stands_out = block.is_stressed() || (block.gap == Gap::BlankLine && is_alone);
        place_in_list(marker).is_some() && stands_out && !is_of_list(next)
    }

    /// Whether what is above and below a few words sets them off as a heading.
    fn stands_like_heading(&self, at: usize, next: &Block) -> bool {
        let block = &self.blocks[at];
        let words = block.words();
        let is_stressed = block.is_stressed();
        let leads_part =
            next.has_distinct_head() || is_known_heading(&next.text) || says_none(&next.text);
        let is_above_list = next.gap == Gap::LineBreak
            && next.marker.is_none()
            && !ends_sentence(&next.text)
            && !has_verb(&next.text);
        let Some(open) = &self.open else {
            return leads_part || !is_above_list;
        };
        let is_in_list = open.is_in_list() && (!ends_sentence(&open.last.text) || is_above_list);
        if (is_in_list || open.last.text.ends_with('?')) && !is_stressed {
            return false;
        }
        if leads_part {
            // A head or an answer often lacks its full stop. Under any other short line, this one is of a list.
            let is_under_whole =
                open.last.lines.len() == 1 && (open.is_one_block() || is_answer(&open.last.text));
            return self.stands_apart(at)
                || (!block.may_be_wrapped && (is_under_whole || is_stressed));
        }
        let is_caption = next.shape() == Shape::TableRow || is_above_list;
        let is_like_last = open.first.head.is_none()
            && self
                .context
                .topic
                .as_deref()
                .is_some_and(|topic| !is_known_heading(topic));
        let stands_out = is_stressed || is_like_last || mentions_part(words);
        if is_caption || !open.has_text || !self.stands_apart(at) {
            false
        } else if words.ends_with(':') {
            stands_out && !open.is_quoting
        } else {
            // A quoted rule may have small headings of its own, close above their text.
            stands_out
                || (block.gap == Gap::BlankLine && !(open.is_quoting && next.gap != Gap::BlankLine))
        }
    }

    /// Whether a few plain words finish what is above them, or are one of several that head no text.
    fn is_text_after_all(&self, at: usize, next: &Block) -> bool {
        let block = &self.blocks[at];
        if self.open.as_ref().is_some_and(OpenEntry::is_unfinished) {
            return true;
        }
        if mentions_part(&block.text) || is_plain_text(next) {
            return false;
        }
        let is_over_subheading =
            !is_known_heading(&next.text) && self.next(at + 1).is_some_and(is_plain_text);
        let leads_another = is_few_words(next) && !is_over_subheading;
        let has_figures = |block: &Block| block.text.contains(char::is_numeric);
        let Some(open) = &self.open else {
            return leads_another && self.context.topic.as_deref().is_some_and(is_known_heading);
        };
        if let Some(head) = &open.first.head
            && !open.has_text
        {
            return !is_few_words(next) && !begins_within(next, &head.subject);
        }
        let follows_another =
            is_few_words(open.last) && (is_few_words(open.first) || has_figures(open.last));
        follows_another || (leads_another && has_figures(block) && has_figures(next))
    }

    /// Whether a number and a few words are a heading. With nothing under them, they may be a ruling.
    pub(super) fn heads_entries(&self, at: usize, subject: &EntrySubject) -> bool {
        let block = &self.blocks[at];
        let is_chapter = subject
            .sections
            .iter()
            .all(|section| section.ends_with(".0"));
        let stands_out = block.shape() == Shape::Heading || block.is_stressed();
        subject.name.is_none()
            || is_chapter
            || stands_out
            || self
                .next(at)
                .is_some_and(|next| begins_within(next, subject))
    }

    pub(super) fn take_heading(&mut self, at: usize) -> Place {
        self.close();
        let block = &self.blocks[at];
        if block.shape() == Shape::TableRow {
            return Place::LeftOver(Role::Heading);
        }
        let text = block.words();
        let is_known = is_known_heading(text);
        let has_questions = heads_questions(text);
        let in_brackets = block
            .head
            .as_ref()
            .and_then(|head| head.kinds.first().copied());
        let kind = match kind_of_heading(text) {
            None if text.contains('(') && in_brackets.is_some() => in_brackets,
            None if has_questions && !names_whole_sheet(text) => Some(AddendumKind::Clarification),
            kind => kind,
        };
        let is_below_title =
            at > 0 && (is_known || mentions_part(text) || self.context.date.is_some());
        let is_part = text.ends_with(':') || is_below_title;
        let is_subtitle = names_whole_sheet(text) && !(at > 0 && is_known && mentions_part(text));
        if heads_remarks(text) {
            self.zone = Zone::Remarks;
        } else if self.zone != Zone::Preamble || (is_part && !is_subtitle) {
            self.zone = Zone::Entries;
        }
        let is_particular = !is_known && kind.is_none() && !names_whole_sheet(text);
        let is_topic =
            self.zone == Zone::Entries && (is_particular || (is_known && mentions_part(text)));
        self.context = Context {
            date: self.context.date.take(),
            kind,
            has_questions,
            ..Context::default()
        };
        if is_topic {
            self.context.topic = Some(decoded(text.trim_end_matches(':')));
        }
        if let Some(date) = date_in_title(&block.text) {
            self.set_date(at, date);
        }
        Place::LeftOver(if at == 0 && self.zone == Zone::Preamble {
            Role::Title
        } else {
            Role::Heading
        })
    }
}

fn is_few_words(block: &Block) -> bool {
    block.head.is_none() && may_be_heading(block.words())
}

fn is_plain_text(block: &Block) -> bool {
    !block.has_distinct_head() && !is_few_words(block)
}

/// Whether a block could stand under a heading that gives this subject.
fn begins_within(block: &Block, subject: &EntrySubject) -> bool {
    match block
        .head
        .as_ref()
        .and_then(|head| head.subject.sections.first())
    {
        Some(section) => subject.sections.iter().any(|own| is_within(section, own)),
        None => !is_known_heading(&block.text),
    }
}
