//! Rewrites one `key = value` in place, down into its lists and inline tables.

use super::outline::{Entry, grid_rows};
use super::{first_difference, write};
use crate::document::{Grid, Path, Value};
use crate::model::Shape;
use similar::{Algorithm, capture_diff_slices};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy)]
pub(super) struct Rewriter<'a> {
    pub text: &'a str,
    pub old: &'a Value,
    pub new: &'a Value,
    pub line_end: &'a str,
    pub afresh: &'a [Path],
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
    pub(crate) fn with_line_ends(&self, text: &str) -> String {
        text.replace('\n', self.line_end)
    }

    pub(crate) fn is_afresh(&self, path: &Path) -> bool {
        self.afresh.iter().any(|table| path.starts_with(table))
    }

    /// The entry as it now reads, or `None` if it is gone.
    pub(super) fn entry(&self, entry: &Entry, on_own_line: bool) -> Option<String> {
        let new = self.new.get(&entry.path)?;
        if self.is_afresh(&entry.path) {
            return None;
        }
        Some(
            [
                &self.text[entry.start..entry.value.start],
                &self.value(entry, new, on_own_line),
            ]
            .concat(),
        )
    }

    fn value(&self, entry: &Entry, new: &Value, on_own_line: bool) -> String {
        let raw = &self.text[entry.value.clone()];
        let patched = match (self.old.get(&entry.path), new) {
            (Some(old), _) if first_difference(old, new, &entry.path).is_none() => Some(raw.into()),
            (Some(Value::Grid(old)), Value::Grid(new)) => grid(raw, old, new),
            _ if entry.entries.is_empty() => None,
            (Some(Value::List(old)), Value::List(new)) if !new.is_empty() => {
                Some(self.list(entry, old, new))
            }
            // A member of a list may have moved, so its entries cannot be looked up by path.
            (Some(Value::Table(_)), Value::Table(table))
                if !table.is_empty()
                    && self
                        .new
                        .get(&entry.path)
                        .is_some_and(|at| at.is_shared_with(new)) =>
            {
                Some(self.table(entry, new))
            }
            _ => None,
        };
        patched.unwrap_or_else(|| {
            self.with_line_ends(&if on_own_line {
                write::wrapped(new)
            } else {
                write::inline(new)
            })
        })
    }

    fn list(&self, entry: &Entry, old: &[Value], new: &[Value]) -> String {
        let Cells {
            cells,
            last_has_comma,
            closing,
        } = self.split(entry);
        let lead = self.lead_for_new(&cells);
        let texts = |values: &[Value]| values.iter().map(write::inline).collect::<Vec<_>>();
        let mut old_cells = cells.into_iter().zip(&entry.entries).peekable();
        let mut kept = Vec::new();
        let mut vacated = None;
        let first_lead = old_cells.peek().map(|(cell, _)| cell.lead.clone());
        for operation in capture_diff_slices(Algorithm::Myers, &texts(old), &texts(new)) {
            let mut members = new[operation.new_range()].iter();
            for (mut cell, old_entry) in old_cells.by_ref().take(operation.old_range().len()) {
                match members.next() {
                    Some(member) => {
                        cell.body = self.value(old_entry, member, false);
                        kept.push(inherit(cell, &mut vacated));
                    }
                    None => vacated = Some(inherit(cell, &mut vacated).lead),
                }
            }
            kept.extend(
                members.map(|member| self.new_cell(Path::default(), &lead, write::inline(member))),
            );
        }
        // On one line the spacing belongs to the place, whichever member has come to stand there.
        if let Some(first) = first_lead
            && kept
                .iter()
                .all(|cell| cell.lead.trim_matches(' ').is_empty())
            && first.is_empty()
            && kept.first().is_some_and(|cell| !cell.lead.is_empty())
        {
            for cell in &mut kept {
                cell.lead = lead.clone();
            }
            kept[0].lead = first;
        }
        format!(
            "[{}]",
            self.join(
                Cells {
                    cells: kept,
                    last_has_comma,
                    closing
                },
                vacated
            )
        )
    }

    fn table(&self, entry: &Entry, new: &Value) -> String {
        let Cells {
            cells,
            last_has_comma,
            closing,
        } = self.split(entry);
        let lead = self.lead_for_new(&cells);
        let mut kept = Vec::new();
        let mut vacated = None;
        let mut cover = Cover::default();
        for (cell, old_entry) in cells.into_iter().zip(&entry.entries) {
            match self.entry(old_entry, false) {
                Some(body) => {
                    cover.value(&cell.path);
                    kept.push(inherit(Cell { body, ..cell }, &mut vacated));
                }
                None => vacated = Some(inherit(cell, &mut vacated).lead),
            }
        }
        for (path, value) in cover.missing(&entry.path, new) {
            let body = format!(
                "{} = {}",
                write::key_within(&entry.path, &path),
                write::inline(value)
            );
            kept.push(self.new_cell(path, &lead, body));
        }
        restore_order(&mut kept, |cell| &cell.path, entry.path.depth(), self.new);
        format!(
            "{{{}}}",
            self.join(
                Cells {
                    cells: kept,
                    last_has_comma,
                    closing
                },
                vacated
            )
        )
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

    fn join(
        &self,
        Cells {
            cells,
            last_has_comma,
            closing,
        }: Cells,
        vacated: Option<String>,
    ) -> String {
        let mut text = String::new();
        let mut push_gap = |gap: &str, rest: &[&str], after_comment: bool| {
            if after_comment && !gap.starts_with(['\r', '\n']) {
                text += self.line_end;
            }
            text += gap;
            text.extend(rest.iter().copied());
        };
        let mut after_comment = false;
        for (index, cell) in cells.iter().enumerate() {
            let comma = if last_has_comma || index + 1 < cells.len() {
                ","
            } else {
                ""
            };
            push_gap(
                &cell.lead,
                &[&cell.body, comma, cell.comment],
                after_comment,
            );
            after_comment = !cell.comment.is_empty();
        }
        if let Some(comments) = vacated.filter(|lead| lead.contains('#')) {
            push_gap(comments.trim_end(), &[], after_comment);
            after_comment = true;
        }
        push_gap(&without_comma(closing), &[], after_comment);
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
    let rows = grid_rows(raw)
        .filter(|rows| rows.len() == new.row_count() && rows.len() == old.row_count())?;
    let mut text = String::with_capacity(raw.len());
    let mut read = 0;
    for (row, spans) in rows.into_iter().map(Vec::from_iter).enumerate() {
        if spans.len() != new.row(row).len() {
            return None;
        }
        for (span, word) in spans
            .iter()
            .zip(new.row(row))
            .filter(|(span, word)| raw[(*span).clone()] != **word)
        {
            if word.contains(['"', '\'', '\\']) {
                return None;
            }
            text.extend([&raw[read..span.start], word]);
            read = span.end;
        }
    }
    Some(text + &raw[read..])
}

/// Which parts of the new document the kept text already says.
#[derive(Default)]
pub(super) struct Cover {
    values: HashSet<Path>,
    tables: HashSet<Path>,
}

impl Cover {
    pub(super) fn value(&mut self, path: &Path) {
        self.values.insert(path.clone());
        self.table(&path.parent());
    }

    pub(super) fn table(&mut self, path: &Path) {
        if self.tables.insert(path.clone()) {
            self.table(&path.parent());
        }
    }

    pub(crate) fn has_value(&self, path: &Path) -> bool {
        self.values.contains(path)
    }

    pub(crate) fn has_table(&self, path: &Path) -> bool {
        self.tables.contains(path)
    }

    pub(super) fn children<'v>(parent: &Path, container: &'v Value) -> Vec<(Path, &'v Value)> {
        match container {
            Value::Table(table) => table
                .iter()
                .map(|(key, value)| (parent.key(key), value))
                .collect(),
            Value::List(list) => list
                .iter()
                .enumerate()
                .map(|(index, value)| (parent.member(index), value))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn missing<'v>(&self, parent: &Path, table: &'v Value) -> Vec<(Path, &'v Value)> {
        let uncovered = Self::children(parent, table)
            .into_iter()
            .filter(|(path, _)| !self.has_value(path));
        uncovered
            .flat_map(|(path, value)| {
                if self.has_table(&path) {
                    self.missing(&path, value)
                } else {
                    vec![(path, value)]
                }
            })
            .collect()
    }
}

/// Where the order of a table's keys has changed, swaps its items among the places that they hold.
pub(crate) fn restore_order<T>(
    items: &mut Vec<T>,
    path_of: impl Fn(&T) -> &Path,
    from_depth: usize,
    new: &Value,
) {
    for depth in from_depth
        ..items
            .iter()
            .map(|item| path_of(item).depth())
            .max()
            .unwrap_or(0)
    {
        let mut places: HashMap<Path, Vec<usize>> = HashMap::new();
        for (place, item) in items
            .iter()
            .enumerate()
            .filter(|(_, item)| path_of(item).depth() > depth)
        {
            places
                .entry(path_of(item).prefix(depth))
                .or_default()
                .push(place);
        }
        let mut sources: Vec<usize> = (0..items.len()).collect();
        for (parent, places) in places
            .iter()
            .filter(|(parent, _)| Shape::at(parent).is_some_and(Shape::is_ordered))
        {
            let Some(table) = new.get(parent).and_then(Value::as_table) else {
                continue;
            };
            let rank = |&place: &usize| table.get_index_of(&path_of(&items[place]).keys()[depth]);
            if !places
                .iter()
                .map(rank)
                .collect::<indexmap::IndexSet<_>>()
                .iter()
                .is_sorted()
            {
                let mut sorted = places.clone();
                sorted.sort_by_key(rank);
                for (&place, source) in places.iter().zip(sorted) {
                    sources[place] = source;
                }
            }
        }
        let mut old: Vec<_> = items.drain(..).map(Some).collect();
        items.extend(sources.into_iter().filter_map(|source| old[source].take()));
    }
}
