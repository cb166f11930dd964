//! Working out a map's numbering from the labels of two of its hexes.

use super::scheme::{ColumnsFrom, Letters, NumberingScheme, Order, RowsFrom, Slant};
use super::{Hex, Numbering, NumberingFlaw};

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
    let label = match upper
        .split(['.', '-', ',', ' '])
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()[..]
    {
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

impl Numbering {
    /// Every numbering of this map that gives two hexes their labels, the plainest first.
    pub fn work_out(self, known: [(Hex, &str); 2]) -> Result<Vec<Self>, NoNumbering> {
        let [(a, first), (b, second)] = known;
        let mut found = Vec::<Self>::new();
        let mut flaw = None;
        let mut labels = [tidied(first)?, tidied(second)?];
        let columns = a.column.abs_diff(b.column);
        let rows = a.row.abs_diff(b.row);
        if columns == 0 || rows == 0 {
            return Err(NoNumbering::InOneLine);
        }
        let numbers = labels
            .each_ref()
            .map(|label| label.trim_start_matches(|sign: char| sign.is_ascii_uppercase()));
        let (letters, digits) = match [0, 1].map(|which| numbers[which].len() < labels[which].len())
        {
            [true, true] => {
                let padded = numbers
                    .into_iter()
                    .filter(|number| number.starts_with('0'))
                    .map(str::len);
                (&Letters::ALL[1..], padded.fold(1, usize::max).min(4))
            }
            [false, false] => {
                // Many maps leave out a leading nought: 101 for 0101.
                let digits = numbers[0].len().max(numbers[1].len()).div_ceil(2);
                labels = labels.map(|label| format!("{label:0>width$}", width = 2 * digits));
                (&Letters::ALL[..1], digits)
            }
            _ => return Err(NoNumbering::Unlike),
        };
        for scheme in schemes(letters) {
            let counting = self.with(scheme).in_digits(digits);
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

fn schemes(letters: &[Letters]) -> Vec<NumberingScheme> {
    let mut schemes = Vec::new();
    for (&slant, &order) in Slant::ALL
        .iter()
        .flat_map(|slant| Order::ALL.iter().map(move |order| (slant, order)))
    {
        for &columns_from in ColumnsFrom::ALL {
            for &rows_from in RowsFrom::ALL {
                let scheme = NumberingScheme {
                    order,
                    columns_from,
                    rows_from,
                    slant,
                    ..Default::default()
                };
                schemes.extend(
                    letters
                        .iter()
                        .map(|&letters| NumberingScheme { letters, ..scheme }),
                );
            }
        }
    }
    schemes
}
