//! Working out a map's numbering from the labels of two of its hexes.

use super::scheme::{ColumnsFrom, Letters, NumberingScheme, Order, RowsFrom, Slant};
use super::{Hex, Numbering, NumberingFlaw};

/// Why no numbering can be worked out from two labels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoNumbering {
    #[error(
        "“{0}” is not a label. A label is digits, such as 0101, or letters and then digits, such as C12."
    )]
    NotALabel(String),
    #[error("One label has letters and the other has none.")]
    Unlike,
    #[error("Choose two hexes that are in different columns and different rows.")]
    InOneLine,
    #[error(
        "No numbering gives hexes {columns} columns and {rows} rows apart those two labels. Check both, and the hexes that they are on."
    )]
    NoneFits { columns: u32, rows: u32 },
    #[error("{0} Resize the map to fit the labels first.")]
    Flawed(NumberingFlaw),
}

/// A label as it is typed, without the point or dash that some maps print between its parts.
fn tidied(typed: &str) -> Result<String, NoNumbering> {
    let upper = typed.to_ascii_uppercase();
    let parts = upper.split(['.', '-', ',', ' ']);
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let label = match parts[..] {
        [first, second] if first.starts_with(|sign: char| sign.is_ascii_digit()) => {
            let digits = first.len().max(second.len()).clamp(2, 5);
            format!("{first:0>digits$}{second:0>digits$}")
        }
        [letters, number] => format!("{letters}{number}"),
        [label] => label.into(),
        _ => String::new(),
    };
    let digits = label.trim_start_matches(|sign: char| sign.is_ascii_uppercase());
    let is_label =
        (1..=8).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_label {
        Ok(label)
    } else {
        Err(NoNumbering::NotALabel(typed.trim().into()))
    }
}

/// What the look of two labels tells of their numbering.
struct LabelFormat {
    /// The ways of lettering that they allow.
    letters: &'static [Letters],
    /// The digits of each number.
    digits: usize,
}

impl LabelFormat {
    fn of(labels: &[String; 2]) -> Result<Self, NoNumbering> {
        let is_letter = |sign: char| sign.is_ascii_uppercase();
        let is_lettered = labels[0].starts_with(is_letter);
        if is_lettered != labels[1].starts_with(is_letter) {
            return Err(NoNumbering::Unlike);
        }
        if !is_lettered {
            return Ok(Self {
                letters: &[Letters::None],
                digits: labels[0].len().max(labels[1].len()).div_ceil(2),
            });
        }
        let numbers = labels
            .iter()
            .map(|label| label.trim_start_matches(is_letter));
        let padded = numbers.filter(|number| number.starts_with('0'));
        Ok(Self {
            letters: &Letters::ALL[1..],
            digits: padded.map(str::len).fold(1, usize::max).min(4),
        })
    }
}

impl Numbering {
    /// Every numbering of this map that gives two hexes their labels, the plainest first.
    pub fn work_out(self, known: [(Hex, &str); 2]) -> Result<Vec<Self>, NoNumbering> {
        let [(a, first), (b, second)] = known;
        let mut labels = [tidied(first)?, tidied(second)?];
        let columns = a.column.abs_diff(b.column);
        let rows = a.row.abs_diff(b.row);
        if columns == 0 || rows == 0 {
            return Err(NoNumbering::InOneLine);
        }
        let format = LabelFormat::of(&labels)?;
        if format.letters == [Letters::None] {
            // Many maps leave out a leading nought: 101 for 0101.
            labels = labels.map(|label| format!("{label:0>width$}", width = 2 * format.digits));
        }
        let mut found = Vec::<Self>::new();
        let mut flaw = None;
        for scheme in schemes(format.letters) {
            let counting = self.with(scheme).in_digits(format.digits);
            let Some(numbers) = counting.read(&labels[0]) else {
                continue;
            };
            let numbering = counting.counting_so_that(a, numbers);
            let is_alike = |other: &Self| {
                self.corners()
                    .iter()
                    .all(|&hex| other.label(hex) == numbering.label(hex))
            };
            if numbering.hex(&labels[0]) == Some(a) && numbering.hex(&labels[1]) == Some(b) {
                flaw = flaw.or(numbering.flaw());
                if numbering.flaw().is_none() && !found.iter().any(is_alike) {
                    found.push(numbering);
                }
            }
        }
        match flaw {
            _ if !found.is_empty() => Ok(found),
            Some(flaw) => Err(NoNumbering::Flawed(flaw)),
            None => Err(NoNumbering::NoneFits { columns, rows }),
        }
    }
}

/// Every scheme with one of these ways of lettering, the plainest first.
fn schemes(letterings: &[Letters]) -> Vec<NumberingScheme> {
    let mut schemes = Vec::new();
    for &slant in Slant::ALL {
        for &order in Order::ALL {
            for &columns_from in ColumnsFrom::ALL {
                for &rows_from in RowsFrom::ALL {
                    schemes.extend(letterings.iter().map(|&letters| NumberingScheme {
                        order,
                        columns_from,
                        rows_from,
                        letters,
                        slant,
                        ..Default::default()
                    }));
                }
            }
        }
    }
    schemes
}
