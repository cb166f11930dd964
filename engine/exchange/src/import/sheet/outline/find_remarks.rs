//! Which blocks are no rulings: page numbers, the sign-off, and remarks about the sheet.

use super::{LOOK_AHEAD, Outliner, Place, Zone, date_of};
use crate::import::sheet::Role;
use crate::import::sheet::blocks::Gap;
use crate::import::sheet::date_lines::date_in_remark;
use crate::import::sheet::headings::{is_known_heading, may_be_heading, names_whole_sheet};
use crate::import::sheet::line::Shape;
use crate::import::sheet::lists::place_in_list;
use crate::import::sheet::remarks::{
    is_about_the_sheet, is_dashed_name, is_farewell, may_be_signature,
};
use crate::import::sheet::remarks::{says_none, sounds_like_ruling, states_rule};
use crate::import::sheet::words::{ends_sentence, has_any, has_verb};

/// These show a signature even where no blank line sets it apart.
const SIGNERS: &str = "designer developer editor games publications inc ltd";

impl Outliner<'_> {
    /// A bare “Page 4” that has text close under it is the head of that text.
    pub(super) fn is_page_foot(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        if block.shape() == Shape::RunningHead {
            return true;
        }
        let leads_text = self.next(at).is_some_and(|next| {
            next.gap != Gap::BlankLine
                && next.head.is_none()
                && next.text.starts_with(char::is_uppercase)
        });
        let is_bare = block.head.as_ref().is_some_and(|head| head.cites_page)
            && !block.text.contains(['/', 'f']);
        let is_head =
            is_bare && (block.line().is_bold || (block.gap == Gap::BlankLine && leads_text));
        let is_within_rule = self
            .open
            .as_ref()
            .and_then(|open| open.first.head.as_ref())
            .is_some_and(|head| head.is_distinct() && !head.cites_page);
        block.shape() == Shape::Prose && block.is_of_page() && (is_within_rule || !is_head)
    }

    pub(super) fn is_sign_off(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let is_unfinished = self
            .open
            .as_ref()
            .is_some_and(|open| !open.has_text || open.awaits_text());
        if self.zone == Zone::Preamble || is_unfinished || block.shape() == Shape::TableRow {
            return false;
        }
        let is_last = self.is_past_last_head(at) && self.stands_apart(at) && !block.may_be_wrapped;
        (is_last && is_farewell(&block.text) && !is_known_heading(&block.text))
            || self.is_signed_between_entries(at)
            || self.is_signature(at)
    }

    /// A name after a dash that has a paragraph to itself, and so is no item of a list.
    fn is_signed_between_entries(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let is_after_whole = self.open.as_ref().is_none_or(|open| {
            ends_sentence(&open.last.text)
                && !open.last.text.ends_with('?')
                && !open.is_in_list()
                && !open.is_marked()
        });
        let is_alone = self
            .next(at)
            .is_some_and(|next| next.gap == Gap::BlankLine && !is_dashed_name(&next.text));
        is_dashed_name(&block.text)
            && !block.text.contains(char::is_numeric)
            && !block.text.ends_with('.')
            && block.marker.is_none()
            && is_after_whole
            && is_alone
    }

    /// Names and addresses, from a blank line to the end of the sheet or to a date.
    fn is_signature(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let may_be_text = self.open.as_ref().is_some_and(|open| {
            let is_bare_list = open.first.head.is_none() && may_be_heading(&open.last.text);
            open.is_marked()
                || open.last.text.ends_with('?')
                || open.is_in_list()
                || open.is_unfinished()
                || is_bare_list
        });
        let is_under_heading = matches!(
            self.outline.last(),
            Some((Place::LeftOver(Role::Heading), _))
        );
        let is_item = block
            .marker
            .is_some_and(|marker| !marker.starts_with(char::is_uppercase));
        let is_hyphened_name = block.marker == Some("-")
            && self.open.as_ref().is_some_and(|open| {
                !open.has_sibling(block) && !open.is_quoting && open.last.marker.is_none()
            });
        let name = block.words().split(',').next().unwrap_or_default();
        let is_name =
            !name.contains(char::is_numeric) && !name.contains(':') && !is_known_heading(name);
        let is_set_apart =
            block.gap == Gap::BlankLine || (self.stands_apart(at) && has_any(&block.text, SIGNERS));
        if !is_set_apart
            || may_be_text
            || is_under_heading
            || (is_item && !is_hyphened_name)
            || !is_name
        {
            return false;
        }
        self.signs_to_the_end(at)
    }

    /// Whether only names and addresses stand between a block and a date, a farewell or the end of the sheet.
    fn signs_to_the_end(&self, at: usize) -> bool {
        for (count, later) in self.blocks[at..].iter().enumerate() {
            if count > 0
                && (date_of(later).is_some()
                    || is_farewell(&later.text) && self.is_past_last_head(at))
            {
                return true;
            }
            let is_listed = count > 0 && later.marker.is_some() || later.shape() == Shape::TableRow;
            let is_signed = later.lines.iter().all(|line| may_be_signature(&line.text))
                && !says_none(&later.text);
            if count == LOOK_AHEAD || later.has_distinct_head() || is_listed || !is_signed {
                return false;
            }
        }
        true
    }

    /// Whether a block that has no head, and no entry above it to go on with, is an entry all the same.
    pub(super) fn is_ruling(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let is_in_remark = block.gap == Gap::Space
            && matches!(
                self.outline.last(),
                Some((Place::LeftOver(Role::Remark | Role::SignOff), _))
            )
            && !says_none(&self.blocks[at - 1].text);
        if is_in_remark || says_none(&block.text) {
            return false;
        }
        let (paragraph, next) = self.paragraph(at);
        if at > 0 && states_rule(&paragraph) && date_in_remark(&paragraph).is_none() {
            return true;
        }
        let is_about_game = !is_about_the_sheet(&paragraph);
        let sounds_so = sounds_like_ruling(&paragraph);
        match self.zone {
            Zone::Entries => {
                let leads_entries =
                    next.is_some_and(|next| next.has_distinct_head() || next.marker.is_some());
                let is_footnote = self.blocks[at - 1].shape() == Shape::Divider
                    && self.is_past_last_head(at)
                    && !matches!(
                        self.outline.iter().rev().nth(1),
                        Some((Place::LeftOver(Role::Heading), _))
                    );
                is_about_game
                    || sounds_so
                    || block.marker.is_some()
                    || !(leads_entries || is_footnote)
            }
            Zone::Preamble => {
                let is_sheet =
                    self.context.date.is_some() || names_whole_sheet(&self.blocks[0].text);
                let has_no_heads = is_sheet && self.is_past_last_head(at);
                let is_numbered = block.marker.and_then(place_in_list).is_some();
                let is_likely = sounds_so || has_no_heads || is_numbered;
                let is_statement = ends_sentence(&paragraph) || has_verb(&paragraph);
                (has_no_heads && block.marker.is_some())
                    || (is_about_game && is_likely && is_statement)
            }
            Zone::Remarks | Zone::SignOff => is_about_game && sounds_so && !is_farewell(&paragraph),
        }
    }
}
