//! The only place where hex labels are read and written.

use super::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbering {
    pub digits: usize,
    pub first_column: i32,
    pub first_row: i32,
}

impl Numbering {
    pub fn label(self, hex: Hex) -> String {
        let (column, row) = (hex.column + self.first_column, hex.row + self.first_row);
        format!("{column:0digits$}{row:0digits$}", digits = self.digits)
    }

    /// The hex that a label names, whether or not the map has it.
    pub fn hex(self, label: &str) -> Option<Hex> {
        if label.len() != 2 * self.digits || !self.resembles_label(label) {
            return None;
        }
        let (column, row) = label.split_at(self.digits);
        let (column, row) = (column.parse::<i32>().ok()?, row.parse::<i32>().ok()?);
        Some(Hex::new(column - self.first_column, row - self.first_row))
    }

    /// Whether a word is meant as a label rather than as an id.
    pub fn resembles_label(self, word: &str) -> bool {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether this hex's numbers fit in the digits.
    pub fn can_label(self, hex: Hex) -> bool {
        self.hex(&self.label(hex)) == Some(hex)
    }
}
