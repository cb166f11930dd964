//! Rewrites one `key = value` in place, down into its lists and inline tables.

use super::cover::Cover;
use super::key_order::restore_order;
use super::outline::{Entry, grid_rows};
use super::{first_difference, write};
use crate::document::{Grid, Path, Table, Value};
use similar::{Algorithm, capture_diff_slices};

/// A text, the document that it holds, and the document that it is to hold.
#[derive(Clone, Copy)]
pub(super) struct Rewriter<'a> {
    pub text: &'a str,
    pub old: &'a Value,
    pub new: &'a Value,
    pub line_end: &'a str,
    /// The tables of which no old text is kept.
    pub afresh: &'a [Path],
}

/// Where a value stands. Only on a line of its own is a long list wrapped.
#[derive(Clone, Copy)]
pub(super) enum Placement {
    OwnLine,
    InBrackets,
}

/// One member of a list or inline table.
struct Cell<'a> {
    path: Path,
    /// White space and comments before it.
    lead: String,
    body: String,
    /// The comment that follows it on its line.
    comment: &'a str,
}

/// What stands between a pair of brackets.
struct Cells<'a> {
    cells: Vec<Cell<'a>>,
    last_has_comma: bool,
    closing: &'a str,
}

impl<'a> Rewriter<'a> {
    pub(super) fn with_line_ends(&self, text: &str) -> String {
        text.replace('\n', self.line_end)
    }

    pub(super) fn is_afresh(&self, path: &Path) -> bool {
        self.afresh.iter().any(|table| path.starts_with(table))
    }

    /// The table that the new document has at a path.
    pub(super) fn new_table(&self, path: &Path) -> Option<&'a Table> {
        self.new.get(path)?.as_table()
    }

    /// The entry as it now reads, or `None` if it is gone.
    pub(super) fn entry(&self, entry: &Entry, placement: Placement) -> Option<String> {
        let new = self.new.get(&entry.path)?;
        if self.is_afresh(&entry.path) {
            return None;
        }
        let key = &self.text[entry.start..entry.value.start];
        Some([key, &self.value(entry, new, placement)].concat())
    }

    fn value(&self, entry: &Entry, new: &Value, placement: Placement) -> String {
        if let Some(patched) = self.patched(entry, new) {
            return patched;
        }
        let written = match placement {
            Placement::OwnLine => write::wrapped(new),
            Placement::InBrackets => write::inline(new),
        };
        self.with_line_ends(&written)
    }

    /// The entry's old text with the new value worked into it, if any of that text can be kept.
    fn patched(&self, entry: &Entry, new: &Value) -> Option<String> {
        let raw = &self.text[entry.value.clone()];
        let old = self.old.get(&entry.path)?;
        if first_difference(old, new, &entry.path).is_none() {
            return Some(raw.into());
        }
        if let (Value::Grid(old), Value::Grid(new)) = (old, new) {
            return grid(raw, old, new);
        }
        if entry.entries.is_empty() {
            return None;
        }
        match (old, new) {
            (Value::List(old), Value::List(new)) if !new.is_empty() => {
                Some(self.list(entry, old, new))
            }
            (Value::Table(_), Value::Table(table)) if !table.is_empty() => {
                // A member of a list may have moved, so its entries cannot be looked up by path.
                if !self.new.get(&entry.path)?.is_shared_with(new) {
                    return None;
                }
                Some(self.table(entry, new))
            }
            _ => None,
        }
    }

    fn list(&self, entry: &Entry, old: &[Value], new: &[Value]) -> String {
        let mut inside = self.split(entry);
        let cells = std::mem::take(&mut inside.cells);
        let lead = self.lead_for_new(&cells);
        let texts = |values: &[Value]| values.iter().map(write::inline).collect::<Vec<_>>();
        let hugged_bracket = cells.first().is_some_and(|cell| cell.lead.is_empty());
        let mut old_cells = cells.into_iter().zip(&entry.entries);
        let mut kept = Vec::new();
        let mut vacated = None;
        for operation in capture_diff_slices(Algorithm::Myers, &texts(old), &texts(new)) {
            let mut members = new[operation.new_range()].iter();
            for (mut cell, old_entry) in old_cells.by_ref().take(operation.old_range().len()) {
                match members.next() {
                    Some(member) => {
                        cell.body = self.value(old_entry, member, Placement::InBrackets);
                        kept.push(inherit(cell, &mut vacated));
                    }
                    None => vacated = Some(inherit(cell, &mut vacated).lead),
                }
            }
            for member in members {
                kept.push(self.new_cell(Path::default(), &lead, write::inline(member)));
            }
        }
        // On one line the spacing belongs to the place, whichever member has come to stand there.
        let has_only_spaces = |cell: &Cell| cell.lead.trim_matches(' ').is_empty();
        if hugged_bracket
            && kept.iter().all(has_only_spaces)
            && kept.first().is_some_and(|cell| !cell.lead.is_empty())
        {
            for cell in &mut kept {
                cell.lead = lead.clone();
            }
            kept[0].lead.clear();
        }
        inside.cells = kept;
        format!("[{}]", self.join(&inside, vacated))
    }

    fn table(&self, entry: &Entry, new: &Value) -> String {
        let mut inside = self.split(entry);
        let cells = std::mem::take(&mut inside.cells);
        let lead = self.lead_for_new(&cells);
        let mut kept = Vec::new();
        let mut vacated = None;
        let mut cover = Cover::default();
        for (cell, old_entry) in cells.into_iter().zip(&entry.entries) {
            match self.entry(old_entry, Placement::InBrackets) {
                Some(body) => {
                    cover.value(&cell.path);
                    kept.push(inherit(Cell { body, ..cell }, &mut vacated));
                }
                None => vacated = Some(inherit(cell, &mut vacated).lead),
            }
        }
        for (path, value) in cover.missing(&entry.path, new) {
            let key = write::key_within(&entry.path, &path);
            let body = format!("{key} = {}", write::inline(value));
            kept.push(self.new_cell(path, &lead, body));
        }
        restore_order(&mut kept, |cell| &cell.path, entry.path.depth(), self.new);
        inside.cells = kept;
        format!("{{{}}}", self.join(&inside, vacated))
    }

    fn new_cell(&self, path: Path, lead: &str, body: String) -> Cell<'a> {
        Cell {
            path,
            lead: lead.into(),
            body: self.with_line_ends(&body),
            comment: "",
        }
    }

    /// A new member starts a line if its fellows do.
    fn lead_for_new(&self, cells: &[Cell]) -> String {
        let indent = cells
            .iter()
            .rev()
            .find_map(|cell| Some(cell.lead.rsplit_once('\n')?.1));
        indent.map_or(" ".into(), |indent| [self.line_end, indent].concat())
    }

    fn split(&self, container: &Entry) -> Cells<'a> {
        let ends = container
            .entries
            .iter()
            .skip(1)
            .map(|entry| entry.start)
            .chain([container.value.end - 1]);
        let mut gap = &self.text[container.value.start + 1..container.entries[0].start];
        let mut cells = Vec::new();
        let mut last_has_comma = false;
        for (entry, end) in container.entries.iter().zip(ends) {
            let lead = without_comma(gap);
            gap = &self.text[entry.value.end..end];
            last_has_comma = without_comma(gap).len() < gap.len();
            gap = gap
                .trim_start_matches([' ', '\t'])
                .strip_prefix(',')
                .unwrap_or(gap);
            let first_line = gap.lines().next().unwrap_or_default();
            let comment = if first_line.trim_start().starts_with('#') {
                first_line
            } else {
                ""
            };
            gap = &gap[comment.len()..];
            cells.push(Cell {
                path: entry.path.clone(),
                lead,
                body: String::new(),
                comment,
            });
        }
        Cells {
            cells,
            last_has_comma,
            closing: gap,
        }
    }

    /// `vacated` is what stood before cells that were dropped from the end.
    fn join(&self, inside: &Cells, vacated: Option<String>) -> String {
        let mut text = String::new();
        let mut push_gap = |gap: &str, rest: &[&str], after_comment: bool| {
            if after_comment && !gap.starts_with(['\r', '\n']) {
                text += self.line_end;
            }
            text += gap;
            text.extend(rest.iter().copied());
        };
        let mut after_comment = false;
        for (index, cell) in inside.cells.iter().enumerate() {
            let comma = if inside.last_has_comma || index + 1 < inside.cells.len() {
                ","
            } else {
                ""
            };
            let rest = [&*cell.body, comma, cell.comment];
            push_gap(&cell.lead, &rest, after_comment);
            after_comment = !cell.comment.is_empty();
        }
        if let Some(comments) = vacated
            && comments.contains('#')
        {
            push_gap(comments.trim_end(), &[], after_comment);
            after_comment = true;
        }
        push_gap(&without_comma(inside.closing), &[], after_comment);
        text
    }
}

/// A cell takes over the place, and the comments, of a dropped cell before it.
fn inherit<'a>(mut cell: Cell<'a>, vacated: &mut Option<String>) -> Cell<'a> {
    match vacated.take() {
        Some(lead) if !cell.lead.contains('\n') => cell.lead = lead,
        Some(lead) if lead.contains('#') => cell.lead.insert_str(0, lead.trim_end()),
        _ => {}
    }
    cell
}

fn without_comma(gap: &str) -> String {
    let strip = |line: &str| {
        let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        code.replace(',', "") + comment
    };
    gap.split_inclusive('\n').map(strip).collect()
}

/// Changes only the words that differ, so that the grid's spacing stays.
fn grid(raw: &str, old: &Grid, new: &Grid) -> Option<String> {
    let rows = grid_rows(raw)?;
    if rows.len() != new.row_count() || rows.len() != old.row_count() {
        return None;
    }
    let mut text = String::with_capacity(raw.len());
    let mut read = 0;
    for (row, spans) in rows.into_iter().map(Vec::from_iter).enumerate() {
        if spans.len() != new.row(row).len() {
            return None;
        }
        for (span, word) in spans.iter().zip(new.row(row)) {
            if raw[span.clone()] == *word {
                continue;
            }
            if word.contains(['"', '\'', '\\']) {
                return None;
            }
            text.extend([&raw[read..span.start], word]);
            read = span.end;
        }
    }
    Some(text + &raw[read..])
}
