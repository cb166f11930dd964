//! Goes down a sheet's blocks, deciding for each whether it begins an entry, goes on with one, or is left over.
//!
//! A head begins an entry. A heading, a date or a sign-off ends one. Any other block goes on with the entry
//! above it, or begins one if there is none, unless it is a remark about the sheet.

mod find_headings;
mod find_remarks;
mod open_entry;

use super::blocks::{Block, Gap};
use super::date_lines::{date_in_remark, date_in_title, date_of_line};
use super::dates::Mention;
use super::dating::Stated;
use super::headings::{heads_questions, is_known_heading, is_plural, mentions_part};
use super::line::Shape;
use super::lists::is_answer;
use super::remarks::{
    is_about_the_sheet, is_dashed_name, is_farewell, says_none, sounds_like_ruling,
};
use super::sections::EntrySubject;
use super::words::{begins_with_any, ends_sentence};
use super::{CHANGES_LABEL, Role};
use open_entry::OpenEntry;
use sandtable_format::model::AddendumKind;

/// The most blocks that are looked at for the rest of a paragraph or of a signature.
const LOOK_AHEAD: usize = 12;

/// A sentence that begins with one of these goes on from the one before.
const POINTING_BACK: &str = "it its this that they their these those he his however but so thus also \
    otherwise instead both see use treat ignore note example exception";

/// What becomes of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Begins,
    GoesOn,
    LeftOver(Role),
    /// It has no words, and is in no entry.
    Ornament,
}

/// What the date and the heading above an entry say of it.
#[derive(Clone, Default)]
pub(super) struct Context {
    pub date: Option<Stated>,
    pub kind: Option<AddendumKind>,
    /// From a heading such as “6.2 Rout”.
    pub subject: EntrySubject,
    /// A heading such as “Hussars” or “Map”, which names the entries that have no subject.
    pub topic: Option<String>,
    has_questions: bool,
}

/// Which part of the sheet is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    /// Above the first entry, and the first heading that has entries under it.
    Preamble,
    Entries,
    /// Under a heading such as “Credits”.
    Remarks,
    SignOff,
}

struct Outliner<'a> {
    blocks: &'a [Block<'a>],
    /// The last block that has a distinct head.
    last_head: Option<usize>,
    /// Blank lines part most of the sheet's entries.
    is_spaced: bool,
    zone: Zone,
    context: Context,
    open: Option<OpenEntry<'a>>,
    outline: Vec<(Place, Context)>,
}

/// The place of each block, and the context that it stands in.
pub(super) fn outline(blocks: &[Block]) -> Vec<(Place, Context)> {
    let heads: Vec<_> = blocks
        .iter()
        .filter(|block| block.has_distinct_head())
        .collect();
    let spaced_heads = heads
        .iter()
        .filter(|block| block.gap == Gap::BlankLine)
        .count();
    let begins_entry = |block: &Block| block.has_distinct_head() && date_of(block).is_none();
    let mut outliner = Outliner {
        blocks,
        last_head: blocks.iter().rposition(begins_entry),
        is_spaced: 2 * spaced_heads > heads.len(),
        zone: Zone::Preamble,
        context: Context::default(),
        open: None,
        outline: Vec::new(),
    };
    for at in 0..blocks.len() {
        let place = outliner.take(at);
        outliner.outline.push((place, outliner.context.clone()));
    }
    outliner.close();
    outliner.outline
}

/// Whether a block goes on with an entry whose head is a marked heading, wherever in that entry it stands.
pub(super) fn is_mere_text(block: &Block) -> bool {
    let names_kind = block
        .head
        .as_ref()
        .is_some_and(|head| !head.kinds.is_empty());
    let is_furniture =
        block.is_of_page() || is_farewell(&block.text) || is_known_heading(&block.text);
    block.shape() == Shape::Prose && !names_kind && !is_furniture && date_of(block).is_none()
}

/// The date of a block that is a date and no entry.
fn date_of(block: &Block) -> Option<Mention> {
    let is_entry = block.head.as_ref().is_some_and(|head| {
        let ends_in_kind = block.text.ends_with([')', ']']) && head.date.is_none();
        head.is_question() || (!head.kinds.is_empty() && (head.is_numbered() || ends_in_kind))
    });
    if is_entry || is_answer(&block.text) {
        None
    } else {
        date_of_line(block.line(), &block.text)
    }
}

impl<'a> Outliner<'a> {
    fn take(&mut self, at: usize) -> Place {
        let block = &self.blocks[at];
        if block.line().is_literal {
            self.take_text(at)
        } else if block.shape() == Shape::Divider {
            self.take_divider(at)
        } else if block.shape() == Shape::Fence {
            if block.text.contains(char::is_alphanumeric) {
                Place::LeftOver(Role::Remark)
            } else {
                Place::Ornament
            }
        } else if self.is_page_foot(at) {
            Place::LeftOver(Role::PageNumber)
        } else if self.is_data_change(at) {
            self.close();
            Place::LeftOver(Role::DataChanges)
        } else if let Some(date) = self.date_line(at) {
            self.take_date(at, date)
        } else if self.is_head(at) || self.is_bare_question(at) {
            self.begin(at)
        } else if self.is_sign_off(at) {
            self.close();
            if self.is_past_last_head(at) || !is_dashed_name(&block.text) {
                self.zone = Zone::SignOff;
            }
            Place::LeftOver(Role::SignOff)
        } else if self.is_heading(at) {
            self.take_heading(at)
        } else {
            self.take_text(at)
        }
    }

    /// The next block that has words.
    fn next(&self, at: usize) -> Option<&'a Block<'a>> {
        self.blocks[at + 1..]
            .iter()
            .take(LOOK_AHEAD)
            .find(|block| block.text.contains(char::is_alphanumeric))
    }

    /// The text from a block to the end of its paragraph, and the block after that.
    fn paragraph(&self, at: usize) -> (String, Option<&'a Block<'a>>) {
        let mut text = self.blocks[at].text.clone();
        for block in self.blocks[at + 1..].iter().take(LOOK_AHEAD) {
            if block.gap != Gap::Space || block.has_distinct_head() {
                return (text, Some(block));
            }
            text = format!("{text} {}", block.text);
        }
        (text, None)
    }

    /// Whether a block follows a blank line or a finished sentence, or no entry.
    fn stands_apart(&self, at: usize) -> bool {
        self.blocks[at].gap == Gap::BlankLine
            || self
                .open
                .as_ref()
                .is_none_or(|open| ends_sentence(&open.last.text))
    }

    /// Whether no entry with a distinct head begins here or further down.
    fn is_past_last_head(&self, at: usize) -> bool {
        self.last_head.is_none_or(|last| last < at)
    }

    /// Whether the open entry cannot end without this block.
    fn is_awaited(&self, at: usize) -> bool {
        self.blocks[at].shape() != Shape::Heading
            && self.open.as_ref().is_some_and(OpenEntry::awaits_text)
    }

    fn is_data_change(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let follows_one = matches!(
            self.outline.last(),
            Some((Place::LeftOver(Role::DataChanges), _))
        );
        block.line().is_quoted && (block.text == CHANGES_LABEL || follows_one)
    }

    fn date_line(&self, at: usize) -> Option<Mention> {
        let block = &self.blocks[at];
        let is_listed =
            self.open.is_some() && (block.shape() == Shape::TableRow || block.marker == Some("-"));
        let stands_apart = self.stands_apart(at) || block.shape() == Shape::Heading;
        if !stands_apart || is_listed || self.is_awaited(at) {
            return None;
        }
        let is_unfinished = block.shape() != Shape::Heading
            && self.open.as_ref().is_some_and(OpenEntry::is_unfinished);
        date_of(block).filter(|date| !is_unfinished || date.range.start > 0)
    }

    fn is_head(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let Some(head) = &block.head else {
            return false;
        };
        let leads_entry = self.next(at).is_some_and(Block::has_distinct_head);
        let is_over_entries =
            head.subject.is_empty() || leads_entry || heads_questions(&block.text);
        let heads_others = head.kinds.is_empty() || (is_plural(&block.text) && is_over_entries);
        let is_heading = head.rest.is_empty() && !head.is_numbered() && heads_others;
        let is_title = at == 0
            && !head.is_numbered()
            && !block.text.contains(['(', '['])
            && !ends_sentence(&block.text);
        if is_heading || (is_title && !head.is_question()) {
            return false;
        }
        if let Some(open) = &self.open {
            return open.is_ended_by(block, head, self.is_spaced);
        }
        let is_ruling = sounds_like_ruling(&head.rest);
        match self.zone {
            _ if head.is_distinct() => true,
            Zone::Entries => true,
            Zone::Preamble if head.subject.name.as_deref().is_some_and(mentions_part) => true,
            Zone::Preamble => {
                (is_ruling || ends_sentence(&head.rest))
                    && !is_about_the_sheet(&self.paragraph(at).0)
            }
            Zone::Remarks | Zone::SignOff => is_ruling,
        }
    }

    /// A question with no “Q:” is known by its answer's label, or by the heading that it is or stands under.
    fn is_bare_question(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        if block.shape() == Shape::Heading {
            return at > 0 && block.text.ends_with('?') && !is_farewell(&block.text);
        }
        let is_taken = self
            .open
            .as_ref()
            .is_some_and(|open| open.awaits_answer || !open.has_text || open.is_marked());
        if is_taken || is_answer(&block.text) || self.is_awaited(at) {
            return false;
        }
        if block.gap == Gap::Space {
            return self.context.has_questions
                && block.text.contains('?')
                && (!self.is_spaced || !block.may_be_wrapped);
        }
        let (paragraph, next) = self.paragraph(at);
        let is_answered = next.is_some_and(|next| is_answer(&next.text));
        paragraph.contains('?')
            && (is_answered || (self.context.has_questions && !is_farewell(&paragraph)))
    }

    /// Under a heading such as “Map”, a paragraph whose every line ends a sentence has a ruling to a line.
    fn is_ruling_on_own_line(&self, at: usize) -> bool {
        let block = &self.blocks[at];
        let Some(open) = &self.open else { return false };
        let is_plain = open.first.head.is_none() && open.first.marker.is_none() && !open.is_quoting;
        let is_whole_line = |block: &Block| block.lines.len() == 1 && ends_sentence(&block.text);
        let mut rest = self.blocks[at..]
            .iter()
            .take(LOOK_AHEAD)
            .take_while(|block| block.gap == Gap::Space);
        is_plain
            && block.gap == Gap::Space
            && self.context.topic.as_deref().is_some_and(mentions_part)
            && is_whole_line(open.first)
            && is_whole_line(open.last)
            && rest.all(is_whole_line)
            && !open.last.text.ends_with('?')
            && !begins_with_any(&block.text, POINTING_BACK)
    }

    fn begin(&mut self, at: usize) -> Place {
        self.close();
        self.zone = Zone::Entries;
        let block = &self.blocks[at];
        if block
            .head
            .as_ref()
            .is_some_and(|head| !head.subject.sections.is_empty())
        {
            self.context.subject = EntrySubject::default();
        }
        self.open = Some(OpenEntry::new(at, block));
        Place::Begins
    }

    fn take_text(&mut self, at: usize) -> Place {
        let block = &self.blocks[at];
        let has_words = block.text.contains(char::is_alphanumeric);
        if has_words && self.is_ruling_on_own_line(at) {
            return self.begin(at);
        }
        if let Some(open) = &mut self.open {
            if has_words && open.has_sibling(block) && !open.is_marked() {
                return self.begin(at);
            }
            open.add(block);
            return Place::GoesOn;
        }
        if !has_words {
            return Place::Ornament;
        }
        if self.is_ruling(at) {
            return self.begin(at);
        }
        if self.zone == Zone::SignOff {
            return Place::LeftOver(Role::SignOff);
        }
        let is_subtitle = self.context.date.is_none()
            && at <= 2
            && !block.text.ends_with('.')
            && block.text.len() <= 80;
        let date = if is_subtitle {
            date_in_title(&block.text)
        } else {
            date_in_remark(&block.text)
        };
        if let Some(date) = date {
            self.set_date(at, date);
        }
        Place::LeftOver(Role::Remark)
    }

    /// A line drawn across the page ends an entry, unless it is a part of a table or an underline.
    fn take_divider(&mut self, at: usize) -> Place {
        let is_close = |index: usize| {
            self.blocks
                .get(index)
                .is_some_and(|block| !block.line().follows_blank)
        };
        let is_shaped = |index: usize, shape: Shape| self.blocks[index].shape() == shape;
        let is_under = is_close(at)
            && (is_shaped(at - 1, Shape::TableRow) || is_shaped(at - 1, Shape::Heading));
        let is_over_row = is_close(at + 1) && is_shaped(at + 1, Shape::TableRow);
        if !is_under && !is_over_row && !self.is_awaited(at) {
            self.close();
        }
        Place::Ornament
    }

    fn take_date(&mut self, at: usize, date: Mention) -> Place {
        self.close();
        let has_more = self.blocks[at].text.len() > date.written.len() + "Last updated: ".len();
        self.set_date(at, date);
        self.context = Context {
            date: self.context.date.take(),
            ..Context::default()
        };
        if self.zone == Zone::SignOff {
            self.zone = Zone::Entries;
        }
        Place::LeftOver(if at == 0 && has_more {
            Role::Title
        } else {
            Role::Date
        })
    }

    fn set_date(&mut self, at: usize, mut mention: Mention) {
        if let Some(above) = &self.context.date {
            mention.meaning = mention.meaning.under(above.mention.meaning);
        }
        self.context.date = Some(Stated {
            line: self.blocks[at].line().number,
            mention,
        });
    }

    /// Ends the open entry, which may turn out to have been none.
    fn close(&mut self) {
        let Some(open) = self.open.take() else { return };
        let Some(head) = &open.first.head else { return };

        if !open.has_text && !open.names_kind() && self.heads_entries(open.start, &head.subject) {
            // “6.2 Rout” over entries of its own is a heading.
            self.outline[open.start].0 = Place::LeftOver(Role::Heading);
            self.context.subject = head.subject.clone();
        } else if open.is_one_block() && !head.is_numbered() && says_none(&head.rest) {
            self.outline[open.start].0 = Place::LeftOver(Role::Remark);
        }
    }
}
