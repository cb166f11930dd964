//! The cells of a file, before any has a meaning.

use super::{delimited, workbook};
use crate::file::MAX_FILE_BYTES;
use crate::model::MAX_UNITS;
use std::io::Read;

/// The most units, and room for titles and subtotals among them.
const MAX_ROWS: usize = MAX_UNITS + 2_000;
pub(super) const MAX_COLUMNS: usize = 256;

/// Why a file holds no table.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("there is nothing in it")]
    Empty,
    #[error("line {0} is not UTF-8 text; in the spreadsheet, save the file as “CSV UTF-8” or as .xlsx")]
    NotText(usize),
    #[error("a quotation mark in row {0} is never closed")]
    OpenQuote(usize),
    #[error("it cannot be read as an .xlsx workbook ({0}); in the spreadsheet, save it as .xlsx or as CSV")]
    NotAWorkbook(String),
    #[error("it is larger than {} MB, the most that Sandtable reads", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("unpacked, it is larger than {} MB, the most that an import may be", workbook::MAX_UNPACKED_BYTES >> 20)]
    TooLargeUnpacked,
    #[error("it has more than {MAX_ROWS} rows, and a game may have {MAX_UNITS} units")]
    TooManyRows,
    #[error("row {0} has more than {MAX_COLUMNS} columns, the most that Sandtable reads")]
    TooManyColumns(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    /// With its white space tidied.
    pub text: String,
    /// Why a workbook's cell has no value to give.
    pub flaw: Option<&'static str>,
}

impl Cell {
    pub fn of(text: &str) -> Self {
        Self { text: tidied(text), flaw: None }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

pub(super) fn tidied(text: &str) -> String {
    let is_gap = |sign: char| sign.is_whitespace() || sign.is_control() || matches!(sign, '\u{feff}' | '\u{200b}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// Counts from 1, as the spreadsheet does.
    pub number: usize,
    /// Up to the last that holds anything.
    pub cells: Vec<Cell>,
    /// How many cells a line of text has, empty ones too.
    pub length: Option<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &Cell {
        static EMPTY: Cell = Cell { text: String::new(), flaw: None };
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|cell| &*cell.text).enumerate().filter(|(_, text)| !text.is_empty())
    }
}

/// A CSV file, or one sheet of a workbook.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The name of the sheet.
    pub name: Option<String>,
    /// In order, and without the empty ones.
    pub(super) rows: Vec<Row>,
    /// The sign that cannot be taken for a decimal one where it could also mark thousands.
    pub(super) thousands: Option<char>,
    /// How many rows and columns a text has, empty ones too.
    pub(super) extent: (usize, usize),
    /// Whether a factor's cell is known to hold all of its steps.
    pub(super) has_whole_factors: bool,
}

impl Table {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    pub(super) fn row(&self, number: usize) -> Option<&Row> {
        self.rows.binary_search_by_key(&number, |row| row.number).ok().map(|index| &self.rows[index])
    }

    /// The number of each row that holds anything, and what it holds.
    pub fn outline(&self) -> impl Iterator<Item = (usize, String)> {
        self.rows.iter().map(|row| (row.number, row.filled().map(|(_, text)| text).collect::<Vec<_>>().join(", ")))
    }

    /// Puts a cell in its place, unless it is empty.
    pub(super) fn put(&mut self, number: usize, column: usize, cell: Cell) -> Result<(), TableError> {
        if cell.is_empty() {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            return Err(TableError::TooManyColumns(number));
        }
        let index = self.rows.binary_search_by_key(&number, |row| row.number).unwrap_or_else(|index| {
            self.rows.insert(index, Row { number, cells: Vec::new(), length: None });
            index
        });
        let cells = &mut self.rows[index].cells;
        cells.resize_with(cells.len().max(column + 1), Cell::default);
        cells[column] = cell;
        if self.rows.len() > MAX_ROWS { Err(TableError::TooManyRows) } else { Ok(()) }
    }
}

/// The one table of a CSV file, or the sheets of a workbook. There is at least one, and none is empty.
pub fn read_tables(file: impl Read) -> Result<Vec<Table>, TableError> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    let mut tables = match &bytes[..] {
        _ if bytes.len() as u64 > MAX_FILE_BYTES => return Err(TableError::TooLarge),
        [b'P', b'K', 3, 4, ..] => workbook::read(&bytes)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(TableError::NotAWorkbook("it is .xls, or has a password".into())),
        _ => match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => vec![delimited::read(&text)?],
            (text, ..) => {
                let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
                return Err(TableError::NotText(1 + sound.matches('\n').count()));
            }
        },
    };
    tables.retain(|table| !table.rows.is_empty());
    if tables.is_empty() { Err(TableError::Empty) } else { Ok(tables) }
}

/// A, B, … Z, AA: the letters of a column, by its index from 0.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_letters(column / 26 - 1)) }
}
