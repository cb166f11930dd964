//! Text to document and back. Saving replays the difference onto the text that was loaded, so
//! comments, order, line ends and unknown keys stay as they were.

mod cover;
mod inline;
mod key_order;
mod limits;
mod outline;
mod parsing;
mod patch;
mod rename;
mod write;

pub(crate) use limits::within_limits;
pub use limits::{MAX_FILE_BYTES, file_too_large};

use crate::document::{Grid, Path, Value};
use crate::hex::Hex;
use crate::model::{Shape, paths};
use outline::Outline;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Notepad and Excel put this before the text of a UTF-8 file.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text from its first real character.
pub fn without_byte_order_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// Why a file cannot be read as a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The text is not TOML. Line and column count from 1.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Syntax {
        line: usize,
        column: usize,
        message: String,
    },
    /// The game is past one of the stated limits.
    #[error("{0}")]
    TooLarge(String),
}

impl ReadError {
    /// For what is wrong at a byte of a text.
    pub fn syntax(text: &str, offset: usize, message: &str) -> Self {
        let (line, column) = line_and_column(text, offset);
        Self::Syntax {
            line,
            column,
            message: message.into(),
        }
    }
}

/// A game file's text with the document that it holds.
#[derive(Debug)]
pub struct Source {
    text: String,
    has_byte_order_mark: bool,
    document: Value,
    outline: OnceLock<Outline>,
}

impl Source {
    /// Reads the whole text of a file, which may begin with a byte-order mark.
    pub fn parse(whole: &str) -> Result<Self, ReadError> {
        if whole.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge(file_too_large()));
        }
        let text = without_byte_order_mark(whole);
        limits::few_enough_parts(text).map_err(ReadError::TooLarge)?;
        let mut document = parsing::document(text)?;
        unpack_grids(&mut document);
        within_limits(&document).map_err(ReadError::TooLarge)?;
        Ok(Self {
            text: text.into(),
            has_byte_order_mark: text.len() < whole.len(),
            document,
            outline: OnceLock::new(),
        })
    }

    /// What the text says.
    pub fn document(&self) -> &Value {
        &self.document
    }

    /// The text, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.text))
    }

    /// The text of a later version of this document. It is read back before it is trusted.
    pub fn render(&self, document: &Value) -> std::io::Result<String> {
        let marked = |text| {
            if self.has_byte_order_mark {
                format!("{BYTE_ORDER_MARK}{text}")
            } else {
                text
            }
        };
        if first_difference(&self.document, document, &Path::default()).is_none() {
            return Ok(marked(self.text.clone()));
        }
        // Where the file's own way of writing a table cannot hold the new order of its keys, that
        // table is written afresh, and failing that its parent.
        let mut afresh: Vec<Path> = Vec::new();
        let renamed = rename::respell(self, document).and_then(|text| Self::parse(&text).ok());
        loop {
            let text = patch::patch(renamed.as_ref().unwrap_or(self), document, &afresh);
            if text.len() as u64 > MAX_FILE_BYTES {
                return Err(std::io::Error::other(file_too_large()));
            }
            let read_back = Self::parse(&text);
            let difference = match &read_back {
                Ok(source) => first_difference(&source.document, document, &Path::default()),
                Err(_) => Some(Path::default()),
            };
            let Some(mut fault) = difference else {
                return Ok(marked(text));
            };
            while afresh.iter().any(|path| fault.starts_with(path)) {
                if fault.depth() == 0 {
                    return Err(cannot_be_written(read_back.err()));
                }
                fault = fault.parent();
            }
            afresh.push(fault);
        }
    }

    /// Where in the text a path is written, or else its nearest parent.
    pub fn locate(&self, path: &Path) -> Range<usize> {
        self.outline().locate(path)
    }

    /// Where in the text one hex of a grid is written.
    pub fn locate_hex(&self, grid: &Path, hex: Hex) -> Range<usize> {
        let whole = self.locate(grid);
        let rows = outline::grid_rows(&self.text[whole.clone()]);
        let row = rows.and_then(|rows| rows.into_iter().nth(usize::try_from(hex.row).ok()?));
        let word = row.and_then(|row| row.take(usize::try_from(hex.column).ok()? + 1).last());
        word.map_or(whole.clone(), |word| {
            whole.start + word.start..whole.start + word.end
        })
    }
}

fn cannot_be_written(on_reading_back: Option<ReadError>) -> std::io::Error {
    let cause = match on_reading_back {
        Some(error) => error.to_string(),
        None => "it reads back differently".into(),
    };
    std::io::Error::other(format!("the game cannot be written as a file: {cause}"))
}

/// The line and column of a byte. Both count from 1; a column is a character.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (
        before.matches('\n').count() + 1,
        before[line_start..].chars().count() + 1,
    )
}

/// Turns the texts of the terrain and the elevation into grids.
pub(crate) fn unpack_grids(document: &mut Value) {
    for path in [paths::terrain_grid(), paths::elevation_grid()] {
        if let Some(text) = document.get(&path).and_then(Value::as_text) {
            let grid = Value::Grid(Arc::new(Grid::parse(text)));
            document.put(path.keys(), grid);
        }
    }
}

/// The first place where two documents differ in value, or in an order of keys that has meaning.
pub fn first_difference(a: &Value, b: &Value, path: &Path) -> Option<Path> {
    if a.is_shared_with(b) {
        return None;
    }
    match (a, b) {
        (Value::Table(a), Value::Table(b)) => {
            let same_keys = if Shape::at(path).is_some_and(Shape::is_ordered) {
                a.keys().eq(b.keys())
            } else {
                a.len() == b.len() && a.keys().all(|key| b.contains_key(key))
            };
            if !same_keys {
                return Some(path.clone());
            }
            a.iter()
                .find_map(|(key, value)| first_difference(value, &b[key], &path.key(key)))
        }
        _ if a == b => None,
        _ => Some(path.clone()),
    }
}

/// TOML with its values and its lines as they were, and no comment.
pub fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for token in toml_parser::Source::new(text).lex() {
        if token.kind() != toml_parser::lexer::TokenKind::Comment {
            kept += &text[token.span().start()..token.span().end()];
        }
    }
    kept
}
