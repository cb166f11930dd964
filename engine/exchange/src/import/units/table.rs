//! The cells of a file, before any has a meaning.

use sandtable_format::file::MAX_FILE_BYTES;
use sandtable_format::model::MAX_UNITS;
use sandtable_format::pattern;

/// The most units, and room for titles and subtotals among them.
const MAX_ROWS: usize = MAX_UNITS + 2_000;
pub(super) const MAX_COLUMNS: usize = 256;
pub(super) const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// Why a file holds no table.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("there is nothing in it")]
    Empty,
    #[error(
        "line {0} is not UTF-8 text; in the spreadsheet, save the file as “CSV UTF-8” or as .xlsx"
    )]
    NotText(usize),
    #[error("a quotation mark in row {0} is never closed")]
    OpenQuote(usize),
    #[error(
        "it cannot be read as a workbook ({0}); in the spreadsheet, save it as .xlsx, .ods or CSV"
    )]
    NotAWorkbook(String),
    #[error("it is larger than {} MB, the most that Sandtable reads", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("unpacked, it is larger than {} MB, the most that an import may be", MAX_UNPACKED_BYTES >> 20)]
    TooLargeUnpacked,
    #[error("it has more than {MAX_ROWS} rows, and a game may have {MAX_UNITS} units")]
    TooManyRows,
    #[error("row {0} has more than {MAX_COLUMNS} columns, the most that Sandtable reads")]
    TooManyColumns(usize),
}

/// Why a cell has no value to give.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(super) enum Flaw {
    #[error(
        "is a date, which a spreadsheet makes of such text as 4/2. Format the column as text and type it again"
    )]
    Date,
    #[error("is a formula's error")]
    Error,
    #[error(
        "has not been worked out: the formula has no stored result. Open the file in a spreadsheet and save it"
    )]
    NotWorkedOut,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cell {
    /// With its white space tidied.
    pub text: String,
    pub flaw: Option<Flaw>,
    /// What the designer should know of how it is read.
    pub remark: Option<Box<str>>,
    /// Whether it is part of a merged cell that begins further left.
    pub continues_merge: bool,
}

impl Cell {
    pub(super) fn of(text: &str) -> Self {
        let text = tidied(text);
        // A CSV file has only the words of an error, in the spreadsheet's language.
        let error = pattern!(
            r"^(#[\p{{Lu}}¡¿][\p{{Lu}}/0]+[!?]|#N/[ABD]|#NV|#{{3,}}|(Err|Fehler):\d{{3}})$"
        );
        let flaw = if text.contains(['#', ':']) && error.is_match(&text) {
            Some(Flaw::Error)
        } else {
            None
        };
        Self {
            text,
            flaw,
            ..Self::default()
        }
    }

    pub(super) fn flawed(text: &str, flaw: Flaw) -> Self {
        Self {
            flaw: Some(flaw),
            ..Self::of(text)
        }
    }

    /// A formula whose stored result is an empty text. That may be meant, and may be a result that is missing.
    pub(super) fn blank_result(formula: &str) -> Self {
        Self::default().with_remark(format!(
            "The formula “={formula}” has an empty result, so it is read as blank."
        ))
    }

    pub(super) fn with_remark(self, remark: String) -> Self {
        Self {
            remark: Some(remark.into()),
            ..self
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether there is nothing to keep of it.
    pub(super) fn is_void(&self) -> bool {
        self.is_empty() && self.remark.is_none()
    }
}

pub(super) fn tidied(text: &str) -> String {
    let is_gap = |sign: char| {
        sign.is_whitespace() || sign.is_control() || matches!(sign, '\u{feff}' | '\u{200b}')
    };
    text.split(is_gap)
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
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
    pub(super) fn cell(&self, column: usize) -> &Cell {
        static EMPTY: Cell = Cell {
            text: String::new(),
            flaw: None,
            remark: None,
            continues_merge: false,
        };
        self.cells.get(column).unwrap_or(&EMPTY)
    }

    /// The cells that hold anything, each with its column. A merged cell is given once.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let filled = self
            .cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty() && !cell.continues_merge);
        filled.map(|(column, cell)| (column, &*cell.text))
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
    /// How many rows a text has, empty ones too.
    pub(super) typed_height: usize,
    /// The same, of its columns.
    pub(super) typed_width: usize,
    /// Whether a factor's cell is known to hold all of its steps.
    pub(super) has_whole_factors: bool,
    /// The limit that a sheet is past. It then has only its first cells, and cannot be imported.
    pub(super) excess: Option<String>,
    /// The numbers of the rows that the sheet hides, in order.
    pub(super) hidden_rows: Vec<usize>,
}

impl Table {
    /// Why this sheet cannot be imported, though others of its workbook can.
    pub fn excess(&self) -> Option<&str> {
        self.excess.as_deref()
    }

    /// How many columns it has, up to the last that holds anything.
    pub fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    pub(super) fn row(&self, number: usize) -> Option<&Row> {
        self.rows
            .binary_search_by_key(&number, |row| row.number)
            .ok()
            .map(|index| &self.rows[index])
    }

    /// The number of each row that holds anything, and what it holds.
    pub fn outline(&self) -> impl Iterator<Item = (usize, String)> {
        self.rows.iter().map(|row| {
            (
                row.number,
                row.filled()
                    .map(|(_, text)| text)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        })
    }

    /// Puts a cell in its place, unless it is empty.
    pub(super) fn put(
        &mut self,
        number: usize,
        column: usize,
        cell: Cell,
    ) -> Result<(), TableError> {
        // A formula that gives nothing makes no row of an empty one.
        if cell.is_void()
            || (cell.is_empty() && (column >= MAX_COLUMNS || self.row(number).is_none()))
        {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            return Err(TableError::TooManyColumns(number));
        }
        let index = self.rows.partition_point(|row| row.number < number);
        if self.rows.get(index).is_none_or(|row| row.number != number) {
            let row = Row {
                number,
                cells: Vec::new(),
                length: None,
            };
            self.rows.insert(index, row);
        }
        let cells = &mut self.rows[index].cells;
        cells.resize_with(cells.len().max(column + 1), Cell::default);
        cells[column] = cell;
        if self.rows.len() > MAX_ROWS {
            Err(TableError::TooManyRows)
        } else {
            Ok(())
        }
    }
}

/// A, B, … Z, AA: the letters of a column, by its index from 0.
pub fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 {
        last.into()
    } else {
        format!("{}{last}", column_letters(column / 26 - 1))
    }
}
