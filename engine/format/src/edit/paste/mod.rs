//! Cells copied from a spreadsheet, read into a combat table or the terrain chart, and back.

mod chart;
mod chart_column;
mod codes;
mod rolls;
mod table;

pub use chart::{ChartSection, PastedChart, PastedColumn, PastedRow, chart_as_text};
pub use chart_column::{ColumnChoice, ColumnReading};
pub use codes::{CodeMeaning, DoubtfulCode};
pub use table::{PastedTable, table_as_text};

use super::{Outcome, refuse};
use crate::file::without_byte_order_mark;
use crate::wording::spreadsheet::{self, guarded_unless_figure, unguarded};

const MAX_BYTES: usize = 256 * 1024;

#[derive(Clone, Debug)]
struct Row {
    /// Counts from 1, as the spreadsheet does.
    line: u64,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(String::as_str)
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
    }
}

/// Cells are split by tabs, semicolons, commas or bars, whichever splits the most lines.
fn split(text: &str) -> Outcome<Vec<Row>> {
    if text.len() > MAX_BYTES {
        return refuse(format!(
            "That is more than {} KB of text. Copy only the table.",
            MAX_BYTES / 1024
        ));
    }
    let text = without_byte_order_mark(text)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let lines_split = |rows: &Vec<Row>| rows.iter().filter(|row| row.cells.len() > 1).count();
    // Of two that do equally well the last is taken, since a comma may be a decimal one.
    let rows = [b'|', b',', b';', b'\t']
        .map(|delimiter| split_by(&text, delimiter))
        .into_iter()
        .max_by_key(lines_split)
        .unwrap_or_default();
    if rows.iter().all(|row| row.filled().next().is_none()) {
        return refuse("There is nothing to paste. Copy the cells in your spreadsheet first.");
    }
    Ok(rows)
}

fn split_by(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let tidy = |cell: &str| Vec::from_iter(unguarded(cell).split_whitespace()).join(" ");
    let mut rows = Vec::new();
    for record in reader.records().flatten() {
        // A record's position is that of any empty lines before it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |position| (position.line(), position.byte()));
        let rest = text.bytes().skip(byte as usize);
        let skipped = rest.take_while(|&byte| byte == b'\n').count();
        rows.push(Row {
            line: line + skipped as u64,
            cells: record.iter().map(tidy).collect(),
        });
    }
    rows
}

/// Without the empty rows, and the empty columns at the left.
fn trimmed(rows: &[Row]) -> Vec<Row> {
    let margin = rows
        .iter()
        .filter_map(|row| Some(row.filled().next()?.0))
        .min()
        .unwrap_or(0);
    let rows = rows.iter().filter(|row| row.filled().next().is_some());
    rows.map(|row| Row {
        line: row.line,
        cells: row.cells[margin..].to_vec(),
    })
    .collect()
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(|sign| "-–—−•·.".contains(sign))
}

/// In small letters, with single spaces in place of signs.
fn plain(text: &str) -> String {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// What is said of cells that were pasted with no headings.
fn cells_pasted(block: &[Row]) -> String {
    let count: usize = block.iter().map(|row| row.cells.len()).sum();
    format!("Pasted {count} cells.")
}

fn joined(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let guarded = |row: Vec<String>| row.iter().map(|cell| guarded_unless_figure(cell)).collect();
    spreadsheet::joined(rows.into_iter().map(guarded), b'\t')
}
