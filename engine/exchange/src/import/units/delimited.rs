//! Text whose cells are split by commas, semicolons or tabs.

use super::heading_rows::headings_in;
use super::table::{Cell, Table, TableError};

/// How much of a file is looked at to tell what splits its cells.
const SAMPLE_BYTES: usize = 16 * 1024;

/// The delimiter is the one that brings out the most headings or, failing that, the most cells.
pub(super) fn read(text: &str) -> Result<Table, TableError> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let merit = |&delimiter: &u8| {
        let records: Vec<_> = reader(sample, delimiter).into_records().flatten().collect();
        let headings = records
            .iter()
            .take(100)
            .map(|record| headings_in(record.iter()))
            .max();
        (
            headings.filter(|&count| count > 1),
            records.iter().map(csv::StringRecord::len).sum::<usize>(),
        )
    };
    split(
        text,
        [b'|', b',', b';', b'\t']
            .into_iter()
            .max_by_key(merit)
            .unwrap_or(b','),
    )
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

pub(super) fn split(text: &str, delimiter: u8) -> Result<Table, TableError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut table = Table {
        thousands: Some(if delimiter == b';' { '.' } else { ',' }),
        ..Table::default()
    };
    let mut number = 0;
    let mut last = "";
    for record in reader(&text, delimiter).into_records().flatten() {
        // A record's position is that of any empty lines before it.
        let rest = record
            .position()
            .and_then(|position| text.get(position.byte() as usize..))
            .unwrap_or_default();
        last = rest.trim_start_matches('\n');
        number += 1 + rest.len() - last.len();
        table.typed_height = number;
        table.typed_width = table.typed_width.max(record.len());
        for (column, cell) in record.iter().enumerate() {
            table.put(number, column, Cell::of(cell))?;
        }
        if let Some(row) = table.rows.last_mut()
            && row.number == number
        {
            row.length = Some(record.len());
        }
    }
    // The reader takes all that follows an unclosed quotation mark for one cell.
    if last.trim_end().contains('\n') && last.matches('"').count() % 2 == 1 {
        return Err(TableError::OpenQuote(number));
    }
    Ok(table)
}
