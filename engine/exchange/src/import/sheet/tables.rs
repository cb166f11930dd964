//! Finds the tables that are typed with bars, tabs or spaces.

use super::line::{Line, Shape};
use super::lists::list_marker;
use super::sections::leading_numbers;
use super::words::{is_title, word_count};

/// Two spaces part columns only between cells as short as this. In longer text they are a slip, or justify the line.
const MOST_WORDS_IN_TIGHT_CELL: usize = 4;

/// Marks as rows the lines that have columns and stand next to another such line.
pub(super) fn find_rows(lines: &mut [Line]) {
    let mut start = 0;
    while start < lines.len() {
        let mut end = start;
        while end < lines.len()
            && (end == start || !lines[end].follows_blank)
            && may_be_in_table(&lines[end])
        {
            end += 1;
        }
        mark_rows(&mut lines[start..end]);
        start = end.max(start + 1);
    }
    for at in 1..lines.len() {
        let has_fellow = !lines[at].follows_blank
            || lines
                .get(at + 1)
                .is_some_and(|next| !next.follows_blank && is_figure_and_label(next));
        if lines[at - 1].shape == Shape::TableRow && is_figure_and_label(&lines[at]) && has_fellow {
            lines[at].shape = Shape::TableRow;
        }
    }
}

/// “0.5  Road” goes on with a table, though elsewhere it would be a rule's number and title.
fn is_figure_and_label(line: &Line) -> bool {
    let Some(end) = leading_numbers(&line.text) else {
        return false;
    };
    let label = &line.text[end..];
    line.shape == Shape::Prose && label.starts_with("  ") && is_title(label.trim())
}

fn may_be_in_table(line: &Line) -> bool {
    match line.shape {
        Shape::TableRow | Shape::Divider => true,
        Shape::Prose => cells(&line.text).len() >= 2,
        Shape::Heading | Shape::Fence | Shape::RunningHead => false,
    }
}

fn mark_rows(table: &mut [Line]) {
    let rows: Vec<_> = table
        .iter_mut()
        .filter(|line| line.shape != Shape::Divider)
        .collect();
    if rows.len() < 2 && !rows.iter().any(|row| row.text.starts_with('|')) {
        return;
    }
    // A first row may leave its corner empty.
    let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
    for row in rows {
        row.shape = Shape::TableRow;
        row.text.insert_str(0, &" ".repeat(row.indent - margin));
    }
}

/// The cells of a line, which are one unless it has columns.
pub(super) fn cells(line: &str) -> Vec<&str> {
    if line.contains('|') {
        return line
            .split('|')
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .collect();
    }
    let tight = parted_by(line, "  ");
    if tight
        .iter()
        .all(|cell| word_count(cell) <= MOST_WORDS_IN_TIGHT_CELL)
    {
        tight
    } else {
        parted_by(line, "   ")
    }
}

/// Typists also leave a wide space after a sentence, a colon, a bullet and a rule's number.
fn parted_by<'a>(line: &'a str, spaces: &str) -> Vec<&'a str> {
    let line = line.trim();
    let mut cells = Vec::new();
    let mut start = 0;
    let mut after_gap = 0;
    for (at, _) in line.match_indices([' ', '\t']) {
        if at < after_gap {
            continue;
        }
        after_gap = line.len() - line[at..].trim_start().len();
        let gap = &line[at..after_gap];
        let cell = &line[start..at];
        if (gap.contains('\t') || gap.contains(spaces)) && !cell.ends_with(['.', ':', '?', '!']) {
            let is_hanging = start == 0
                && (leading_numbers(cell) == Some(cell.len())
                    || list_marker(&format!("{cell} x")) == Some(cell));
            if !is_hanging {
                cells.push(cell);
                start = after_gap;
            }
        }
    }
    cells.push(&line[start..]);
    cells
}
