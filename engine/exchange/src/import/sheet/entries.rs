//! Puts a sheet together from its blocks, its outline and the designer's adjustments.

use super::blocks::{Block, Gap, join_wrapped};
use super::date_lines::{any_date, date_in_remark};
use super::dates::Meaning;
use super::dating::{Stated, add_dated};
use super::head::Head;
use super::headings::is_known_heading;
use super::kinds::kinds_in;
use super::line::{Shape, decoded};
use super::lists::is_answer;
use super::outline::{Context, Place, outline};
use super::sections::{EntrySubject, brackets};
use super::words::{begins_in_lower_case, ends_sentence};
use super::{
    Adjustment, Adjustments, Entry, Leftover, MAX_SHEET_ENTRIES, NO_KIND_NOTE, Passage, Sheet,
    SheetError,
};
use sandtable_format::model::{AddendumKind, Day};

/// The blocks of one entry.
struct Draft<'a> {
    first: &'a Block<'a>,
    /// Each with what parts it from the one above.
    others: Vec<(Gap, &'a Block<'a>)>,
    context: &'a Context,
    is_skipped: bool,
}

/// `given` is the date that the designer gives.
pub(super) fn assemble(
    blocks: &[Block],
    adjustments: &Adjustments,
    given: Option<Day>,
) -> Result<Sheet, SheetError> {
    let outline = outline(blocks);
    let (drafts, leftovers) = gather(blocks, &outline, adjustments);
    if drafts.len() > MAX_SHEET_ENTRIES {
        return Err(SheetError::TooManyEntries);
    }
    let mut sheet = Sheet {
        entries: Vec::new(),
        skipped: Vec::new(),
        leftovers,
        notes: Vec::new(),
        date_problem: None,
    };
    let mut entries = Vec::new();
    for draft in drafts {
        if draft.is_skipped {
            sheet.skipped.push(draft.entry());
        } else {
            entries.push((draft.entry(), draft.date()));
        }
    }
    // A sheet with no date above its entries may have one at its foot.
    if !entries
        .iter()
        .any(|(_, stated)| stated.as_ref().is_some_and(has_year))
    {
        let foot = date_at_foot(&outline, &sheet.leftovers);
        for (_, stated) in &mut entries {
            stated.clone_from(&foot);
        }
    }
    add_dated(&mut sheet, entries, given);
    Ok(sheet)
}

fn has_year(stated: &Stated) -> bool {
    !matches!(stated.mention.meaning, Meaning::NoYear { .. })
}

/// The last date that the sheet states. One among the leftovers goes before one without a year.
fn date_at_foot(outline: &[(Place, Context)], leftovers: &[Leftover]) -> Option<Stated> {
    let last = outline.last().and_then(|(_, context)| context.date.clone());
    if last.as_ref().is_some_and(has_year) {
        return last;
    }
    date_among(leftovers).or(last)
}

/// Shares the blocks out among entries and leftovers, as the outline and the designer say.
fn gather<'a>(
    blocks: &'a [Block<'a>],
    outline: &'a [(Place, Context)],
    adjustments: &Adjustments,
) -> (Vec<Draft<'a>>, Vec<Leftover>) {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut leftovers = Vec::new();
    let mut current = 0;
    // A paragraph that was left over is taken in whole.
    let mut is_taken_in = false;
    let mut is_after_page = false;
    for (block, (place, context)) in blocks.iter().zip(outline) {
        let adjustment = adjustments.within(block.line().number..=last_line(block));
        let is_left_over = matches!(place, Place::LeftOver(_));
        let goes_on =
            *place == Place::GoesOn || (is_left_over && is_taken_in && block.gap == Gap::Space);
        is_taken_in = is_left_over && (goes_on || adjustment.is_some());
        if adjustment == Some(Adjustment::Join)
            && let Some(above) = drafts.iter().rposition(|draft| !draft.is_skipped)
        {
            current = above;
            let gap = if goes_on || block.gap == Gap::LineBreak {
                block.gap
            } else {
                Gap::BlankLine
            };
            drafts[current].others.push((gap, block));
        } else if adjustment.is_some() || *place == Place::Begins {
            current = drafts.len();
            let is_skipped = adjustment == Some(Adjustment::Skip);
            drafts.push(Draft {
                first: block,
                others: Vec::new(),
                context,
                is_skipped,
            });
        } else if goes_on {
            let resumes_sentence = is_after_page && begins_in_lower_case(&block.text);
            let gap = if resumes_sentence {
                Gap::Space
            } else {
                block.gap
            };
            drafts[current].others.push((gap, block));
        } else if let Place::LeftOver(role) = *place {
            let lines = block.lines.iter();
            leftovers.extend(lines.map(|line| Leftover {
                line: line.number,
                role,
                text: decoded(&line.text),
            }));
        }
        is_after_page = is_left_over && block.is_of_page();
    }
    (drafts, leftovers)
}

fn last_line(block: &Block) -> usize {
    block.lines.last().map_or(0, |line| line.number)
}

fn date_among(leftovers: &[Leftover]) -> Option<Stated> {
    leftovers.iter().rev().find_map(|leftover| {
        let mention = date_in_remark(&leftover.text).or_else(|| any_date(&leftover.text))?;
        Some(Stated {
            line: leftover.line,
            mention,
        })
    })
}

impl Draft<'_> {
    fn date(&self) -> Option<Stated> {
        let own = self.first.head.as_ref().and_then(|head| head.date.clone());
        own.map(|mention| Stated {
            line: self.first.line().number,
            mention,
        })
        .or(self.context.date.clone())
    }

    fn text(&self) -> String {
        let mut text = self.first.body().to_owned();
        let mut is_under_quoted_case = false;
        for (gap, block) in &self.others {
            let is_quoted_case = block.head.as_ref().is_some_and(Head::is_numbered);
            match gap {
                _ if text.is_empty() => text.push_str(&block.text),
                Gap::Space if !(is_quoted_case && is_under_quoted_case) => {
                    join_wrapped(&mut text, &block.text)
                }
                Gap::Space | Gap::LineBreak => text += &format!("\n{}", block.text),
                Gap::BlankLine => text += &format!("\n\n{}", block.text),
            }
            is_under_quoted_case = is_quoted_case;
        }
        text
    }

    /// What the head leaves unsaid comes from the headings above it.
    fn subject_in_context(&self, mut subject: EntrySubject) -> EntrySubject {
        if subject.sections.is_empty() {
            subject.sections.clone_from(&self.context.subject.sections);
        }
        subject.name = subject.name.or(self.context.subject.name.clone());
        let has_head = self.first.head.is_some();
        if subject.name.is_some() || (has_head && !subject.sections.is_empty()) {
            return subject;
        }
        let mut words = Vec::new();
        if let Some(topic) = &self.context.topic
            && !(has_head && is_known_heading(topic))
        {
            words.push(topic.as_str());
        }
        // Some rulebooks letter their cases: “(C) (Clarification)”.
        if let Some(letter) = self.first.marker
            && has_head
            && letter.contains(char::is_uppercase)
        {
            words.push(letter);
        }
        if !words.is_empty() {
            subject.name = Some(words.join(" "));
        }
        subject
    }

    /// The entry, but for its date.
    fn entry(&self) -> Entry {
        let mut head = self.first.head.clone().unwrap_or_default();
        let mut text = self.text();
        if head.kinds.is_empty() {
            head.kinds = take_closing_kinds(&mut text);
        }
        let is_answered =
            self.others.iter().any(|(_, block)| is_answer(&block.text)) && text.contains('?');
        let is_question = head.is_question() || is_answered;
        let implied = if is_question {
            Some(AddendumKind::Clarification)
        } else {
            self.context.kind
        };
        let (kind, doubt) = kind_of_entry(&head, implied);
        let mut notes = Vec::from_iter(doubt);
        if text.is_empty() && head.kinds.is_empty() {
            // With nothing under them, the words after a rule's number are all that is said of it.
            text = head.subject.name.take().unwrap_or_default();
        }
        if text.is_empty() {
            notes.push("It has no text.".into());
        }
        let subject = self.subject_in_context(head.subject);
        let blocks: Vec<_> = std::iter::once(self.first)
            .chain(self.others.iter().map(|&(_, block)| block))
            .collect();
        Entry {
            lines: self.first.line().number..=blocks.last().map_or(0, |block| last_line(block)),
            date: None,
            kind,
            sections: subject.sections,
            name: subject.name,
            under: self.context.topic.clone(),
            text: decoded(&text),
            passages: blocks.into_iter().map(passage).collect(),
            notes,
        }
    }
}

fn passage(block: &Block) -> Passage {
    Passage {
        line: block.line().number,
        text: decoded(&block.text),
        without_head: decoded(block.body()),
        is_table_row: block.shape() == Shape::TableRow,
    }
}

/// Some sheets put the kind last: “A leader helps. (change)”.
fn take_closing_kinds(text: &mut String) -> Vec<AddendumKind> {
    let Some(last) = brackets(text).pop() else {
        return Vec::new();
    };
    if !matches!(&text[last.end..], "" | ".") || !text[..last.start].ends_with(' ') {
        return Vec::new();
    }
    let kinds = kinds_in(&text[last.clone()]);
    if !kinds.is_empty() {
        let end = if ends_sentence(&text[..last.start - 1]) {
            text.len()
        } else {
            last.end
        };
        text.replace_range(last.start - 1..end, "");
    }
    kinds
}

/// With a note, where the sheet leaves it in doubt. A clarification claims the least.
fn kind_of_entry(head: &Head, implied: Option<AddendumKind>) -> (AddendumKind, Option<String>) {
    // “(correction, second printing only)” at least begins with one.
    let hinted = head
        .strange_kind
        .as_deref()
        .and_then(|words| kinds_in(words.split([' ', ',']).next()?).pop());
    let kind = head
        .kinds
        .first()
        .copied()
        .or(hinted)
        .or(implied)
        .unwrap_or(AddendumKind::Clarification);
    let doubt = match (&head.kinds[..], &head.strange_kind) {
        ([], Some(word)) => format!("“{word}” is not a known kind"),
        ([], None) if implied.is_none() => return (kind, Some(NO_KIND_NOTE.into())),
        ([_, _, ..], _) => {
            let words: Vec<_> = head.kinds.iter().map(|kind| kind.word()).collect();
            format!("It names more than one kind ({})", words.join(", "))
        }
        _ => return (kind, None),
    };
    (
        kind,
        Some(format!("{doubt}, so it is filed under “{}”.", kind.word())),
    )
}
