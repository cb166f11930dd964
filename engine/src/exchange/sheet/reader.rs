//! Goes down a sheet, deciding for each line whether it begins an entry, goes on with one, or neither.

use super::dates::Mention;
use super::dating::Stated;
use super::draft::{Draft, Part};
use super::head::Head;
use super::kinds::kind_of_heading;
use super::lines::{Line, decoded};
use super::sections::Subject;
use super::wrapping::Wrapping;
use super::{CHANGES_LABEL, Entry, Leftover, MAX_SHEET_ENTRIES, Role, SheetError, furniture};

/// A sheet whose dates are still as it spells them.
#[derive(Default)]
pub struct Undated {
    pub entries: Vec<(Entry, Option<Stated>)>,
    pub leftovers: Vec<Leftover>,
}

struct Reader<'a> {
    lines: &'a [Line],
    wrapping: Wrapping<'a>,
    /// The head that would begin at each line, with its number of lines.
    heads: Vec<Option<(Head, usize)>>,
    /// The last line that may begin an entry with a kind or a section.
    last_head: Option<usize>,
    open: Option<Draft>,
    part: Part,
    date: Option<Stated>,
    read: Undated,
}

pub fn read(lines: &[Line]) -> Result<Undated, SheetError> {
    let wrapping = Wrapping::of(lines);
    let heads: Vec<_> = (0..lines.len()).map(|at| wrapping.head_at(at)).collect();
    let last_head = (0..lines.len()).rfind(|&at| {
        heads[at].as_ref().is_some_and(|(head, _)| head.is_distinct()) && furniture::date_line(&lines[at]).is_none()
    });
    let (part, read) = Default::default();
    let mut reader = Reader { lines, wrapping, heads, last_head, open: None, part, date: None, read };
    let mut at = 0;
    while at < lines.len() && reader.read.entries.len() <= MAX_SHEET_ENTRIES {
        at += reader.take(at);
    }
    reader.close();
    if reader.read.entries.len() > MAX_SHEET_ENTRIES { Err(SheetError::TooManyEntries) } else { Ok(reader.finish()) }
}

impl Reader<'_> {
    /// Returns the number of lines taken.
    fn take(&mut self, at: usize) -> usize {
        let line = &self.lines[at];
        let may_break = self.open.is_none() || self.wrapping.starts_afresh(at);
        if line.is_literal {
            self.take_text(at);
        } else if furniture::is_page_number(line) {
            self.leave(at, Role::PageNumber);
        } else if line.is_rule {
            self.close();
            self.part.holds_entries = false;
        } else if line.is_quoted && line.text == CHANGES_LABEL {
            self.close();
            let quote = self.lines[at..].iter().take_while(|line| line.is_quoted).count();
            (at..at + quote).for_each(|at| self.leave(at, Role::DataChanges));
            return quote;
        } else if let Some(date) = self.date_line(at).filter(|_| may_break) {
            self.close();
            self.set_date(at, date);
            self.part = Part { holds_entries: !self.read.entries.is_empty(), ..Part::default() };
            self.leave(
                at,
                if at == 0 && self.lines.len() > 1 && self.is_title_dated() { Role::Title } else { Role::Date },
            );
        } else if let Some((head, length)) = self.heads[at].clone().filter(|(head, _)| self.begins_entry(at, head)) {
            self.close();
            self.open = Some(Draft { text: head.rest.clone(), head, first: at, last: at + length - 1 });
            return length;
        } else if self.is_heading(at) {
            self.close();
            self.take_heading(at);
        } else if self.is_sign_off(at) {
            self.close();
            (at..self.lines.len()).filter(|&at| !self.lines[at].is_rule).for_each(|at| self.leave(at, Role::SignOff));
            return self.lines.len() - at;
        } else {
            self.take_text(at);
        }
        1
    }

    fn date_line(&self, at: usize) -> Option<Mention> {
        let is_entry = self.heads[at].as_ref().is_some_and(|(head, _)| {
            let is_bracketed = self.lines[at].text.contains(['(', '[']) && self.lines[at].text.ends_with([')', ']']);
            !head.kinds.is_empty() && (!head.subject.sections.is_empty() || is_bracketed && head.date.is_none())
        });
        let is_awaited = self.open.as_ref().is_some_and(|open| open.text.ends_with(':')) && !self.lines[at].is_heading;
        furniture::date_line(&self.lines[at]).filter(|_| !is_entry && !is_awaited)
    }

    /// Whether the first line has more in it than a date and its cue.
    fn is_title_dated(&self) -> bool {
        self.date
            .as_ref()
            .is_some_and(|date| self.lines[0].text.len() > date.mention.written.len() + "Last updated: ".len())
    }

    fn begins_entry(&self, at: usize, head: &Head) -> bool {
        let line = &self.lines[at];
        let is_plural = pattern!(r"(?i)(?:s|errata|addenda|faq)[)\]]?:?$").is_match(&line.text);
        let heads_others = is_plural && (head.subject.is_empty() || self.is_distinct_head(at + 1));
        let is_heading =
            head.rest.is_empty() && head.subject.sections.is_empty() && (heads_others || head.kinds.is_empty());
        let is_title =
            at == 0 && head.subject.sections.is_empty() && !line.text.contains(['(', '[']) && !line.text.ends_with('.');
        if is_heading && head.strange_kind.is_none() || is_title {
            return false;
        }
        let Some(open) = &self.open else {
            let is_key = pattern!(r"(?i)^(?:key|legend):").is_match(&line.text);
            let is_in_remark = is_key || self.wrapping.must_continue(at) && !head.is_set_off;
            let is_distinct = !head.kinds.is_empty() || !head.subject.sections.is_empty();
            return !is_in_remark
                && (is_distinct || self.part.holds_entries || head.is_distinct() && self.date.is_some());
        };
        let is_sibling = line.is_sibling_of(&self.lines[open.first]);
        if !head.kinds.is_empty() {
            let is_unmistakable = head.is_set_off || head.rest.is_empty() || !head.rest.starts_with(char::is_lowercase);
            let is_numbered = !head.subject.sections.is_empty();
            let opens_sentence =
                !line.text.starts_with(char::is_lowercase) && (is_numbered || !self.wrapping.is_pushed_down(at));
            return is_sibling
                || line.follows_blank
                || self.wrapping.starts_afresh(at) && (is_unmistakable || !self.wrapping.is_pushed_down(at))
                || is_unmistakable && opens_sentence && !self.wrapping.must_continue(at);
        }
        if is_sibling || line.is_heading {
            return true;
        }
        // A rewrite quotes the new rule with its number, and perhaps its subsections too.
        let is_within = |number: &String| {
            open.head.subject.sections.iter().any(|own| format!("{number}.").starts_with(&format!("{own}.")))
        };
        let quotes_rule = open.text.ends_with(':')
            || head.strange_kind.is_none()
                && head.subject.sections.iter().any(is_within)
                && pattern!(r":\n|\b(?:reads?|follows|following)\b").is_match(&open.text);
        let is_nested = line.is_quoted || line.marker.is_some() && !head.is_set_off || self.is_under_markdown_head();
        let is_like_last = !open.head.is_distinct() && open.head.is_set_off;
        let stands_out = line.follows_blank
            || self.wrapping.starts_afresh(at) && (head.is_set_off || !self.wrapping.is_pushed_down(at));
        (head.is_distinct() || is_like_last) && stands_out && !quotes_rule && !is_nested
    }

    fn is_distinct_head(&self, at: usize) -> bool {
        matches!(self.heads.get(at), Some(Some((head, _))) if head.is_distinct())
    }

    /// There the sheet marks its structure, so little need be guessed.
    fn is_under_markdown_head(&self) -> bool {
        self.open.as_ref().is_some_and(|open| self.lines[open.first].is_heading && !open.head.kinds.is_empty())
    }

    fn is_heading(&self, at: usize) -> bool {
        let line = &self.lines[at];
        if line.is_heading || at == 0 {
            return true;
        }
        let is_awaited = self
            .open
            .as_ref()
            .is_some_and(|open| open.text.ends_with(':') || open.text.is_empty() && !open.head.kinds.is_empty());
        let is_bulleted = line.marker.as_ref().is_some_and(|marker| !marker.contains(char::is_alphanumeric));
        let stands_out = self.wrapping.starts_afresh(at)
            || !self.wrapping.is_pushed_down(at)
                && !self.wrapping.must_continue(at)
                && (line.text.ends_with(':') || furniture::names_part_of_game(line))
            || self.open.is_none();
        if is_awaited || !stands_out || self.wrapping.must_continue(at + 1) {
            return false;
        }
        let leads_entry = self.is_distinct_head(at + 1);
        let leads_heading = self.lines.get(at + 1).is_some_and(furniture::names_part_of_game);
        let is_wrapped = !line.follows_blank && self.wrapping.is_pushed_down(at) && !line.text.ends_with(':');
        furniture::names_part_of_game(line)
            || furniture::names_kind(line)
            || furniture::heads_remarks(&line.text)
            || furniture::may_be_heading(line)
                && !self.is_under_markdown_head()
                && !is_bulleted
                && !is_wrapped
                && (leads_entry || leads_heading)
    }

    fn take_heading(&mut self, at: usize) {
        let text = &self.lines[at].text;
        let is_known = furniture::names_part_of_game(&self.lines[at]);
        let is_first_part = !furniture::names_whole_sheet(text) && (text.ends_with(':') || is_known && at > 0);
        let holds_entries = (is_first_part || !self.read.entries.is_empty()) && !furniture::heads_remarks(text);
        let in_bracket =
            || self.heads[at].as_ref().and_then(|(head, _)| head.kinds.first().copied()).filter(|_| text.contains('('));
        self.part = Part { kind: kind_of_heading(text).or_else(in_bracket), holds_entries, ..Part::default() };
        let is_title = at == 0 && !holds_entries;
        if let Some(date) = furniture::date_in_preamble(text, true) {
            self.set_date(at, date);
        }
        self.leave(at, if is_title { Role::Title } else { Role::Heading });
    }

    fn is_sign_off(&self, at: usize) -> bool {
        let has_text = self
            .open
            .as_ref()
            .map_or(!self.read.entries.is_empty(), |open| !open.text.is_empty() && !open.text.ends_with(':'));
        let stands_out =
            self.lines[at].follows_blank || self.wrapping.starts_afresh(at) && !self.wrapping.is_pushed_down(at);
        has_text && stands_out && self.last_head < Some(at) && furniture::is_sign_off(&self.lines[at])
    }

    fn take_text(&mut self, at: usize) {
        let line = &self.lines[at];
        let paragraph = || 1 + self.lines[at + 1..].iter().take(40).take_while(|line| !line.follows_blank).count();
        let is_next_item = self.open.as_ref().is_some_and(|open| {
            line.is_sibling_of(&self.lines[open.first]) && self.wrapping.is_item(at) && !open.text.ends_with(':')
        });
        let leads_entries = || (at + 1..=at + paragraph()).any(|next| self.is_distinct_head(next));
        let is_listed =
            line.marker.is_some() && self.date.is_some() && self.last_head < Some(at) && self.read.entries.is_empty();
        let is_headless = self.open.is_none()
            && !furniture::says_none(line)
            && (is_listed || self.part.holds_entries && (line.marker.is_some() || !leads_entries()));
        if is_next_item || is_headless {
            self.close();
            self.open = Some(Draft { head: Head::default(), first: at, last: at, text: line.text.clone() });
        } else if let Some(open) = &mut self.open {
            self.wrapping.append(&mut open.text, at);
            open.last = at;
        } else {
            // The date may be wrapped, or apart from its cue.
            let above = at.checked_sub(1).filter(|_| !line.follows_blank).map_or("", |above| &self.lines[above].text);
            let is_subtitle = self.date.is_none() && at <= 2 && !line.text.ends_with('.') && line.text.len() <= 80;
            let date = furniture::date_in_preamble(&format!("{above} {}", line.with_marker()), is_subtitle);
            date.into_iter().for_each(|date| self.set_date(at, date));
            self.leave(at, Role::Remark);
        }
    }

    fn set_date(&mut self, at: usize, mention: Mention) {
        self.date = Some(Stated { line: self.lines[at].number, mention });
    }

    fn leave(&mut self, at: usize, role: Role) {
        let line = &self.lines[at];
        self.read.leftovers.push(Leftover { line: line.number, role, text: decoded(&line.with_marker()) });
    }

    fn close(&mut self) {
        let Some(draft) = self.open.take() else { return };
        if draft.text.is_empty() && draft.head.kinds.is_empty() {
            // “6.2 Rout” over entries of its own is a heading.
            (draft.first..=draft.last).for_each(|at| self.leave(at, Role::Heading));
            (self.part.subject, self.part.holds_entries) = (draft.head.subject, true);
            return;
        }
        if !draft.head.subject.sections.is_empty() {
            self.part.subject = Subject::default();
        }
        let own = draft.head.date.clone().map(|mention| Stated { line: self.lines[draft.first].number, mention });
        self.read.entries.push((draft.finish(&self.part, self.lines), own.or(self.date.clone())));
    }

    /// A sheet with no date above its entries may have one at its foot.
    fn finish(mut self) -> Undated {
        self.read.leftovers.sort_by_key(|leftover| leftover.line);
        if self.read.entries.iter().all(|(_, stated)| stated.is_none()) {
            let elsewhere = self.read.leftovers.iter().rev().find_map(|Leftover { line, text, .. }| {
                let mention = furniture::date_in_preamble(text, false).or_else(|| furniture::any_date(text))?;
                Some(Stated { line: *line, mention })
            });
            let date = self.date.or(elsewhere);
            self.read.entries.iter_mut().for_each(|(_, stated)| stated.clone_from(&date));
        }
        self.read
    }
}
