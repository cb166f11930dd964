//! The only place where hex labels are read and written.

use super::scheme::{
    ColumnsFrom, Letters, MAX_FIRST_NUMBER, NumberingScheme, Order, RowsFrom, Slant,
};
use super::{Hex, Layout, Orientation};

/// A hex's column and row as its label counts them.
pub(super) type Numbers = [i32; 2];

/// A scheme laid on a map of some layout and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbering {
    pub scheme: NumberingScheme,
    pub digits: usize,
    layout: Layout,
    size: [i32; 2],
    /// What is added to a hex's place along each axis.
    origin: Numbers,
    highest: Numbers,
}

impl Numbering {
    pub fn new(scheme: NumberingScheme, layout: Layout, columns: i32, rows: i32) -> Self {
        let mut numbering = Self {
            scheme,
            digits: 0,
            layout,
            size: [columns, rows],
            origin: [0; 2],
            highest: [0; 2],
        };
        let corners = numbering.corners().map(|corner| numbering.numbers(corner));
        let mut longest = 0;
        for (axis, first) in scheme.first().into_iter().enumerate() {
            let places = corners.map(|numbers| numbers[axis]);
            let least = places.into_iter().fold(i32::MAX, i32::min);
            let most = places.into_iter().fold(i32::MIN, i32::max);
            numbering.origin[axis] = first - least;
            numbering.highest[axis] = first + most - least;
            longest = longest.max(most - least + 1);
        }
        let usual = if scheme.letters == Letters::None {
            longest.to_string().len().max(2)
        } else {
            1
        };
        Self {
            digits: scheme.digits.map_or(usual, |digits| digits as usize),
            ..numbering
        }
    }

    /// Another scheme on the same map.
    pub fn with(self, scheme: NumberingScheme) -> Self {
        Self::new(scheme, self.layout, self.size[0], self.size[1])
    }

    /// North-west, north-east, south-west and south-east.
    pub fn corners(self) -> [Hex; 4] {
        let [east, south] = self.size.map(|count| (count - 1).max(0));
        [(0, 0), (east, 0), (0, south), (east, south)].map(|(column, row)| Hex::new(column, row))
    }

    fn steps(self) -> [i32; 2] {
        let is_reversed = [
            self.scheme.columns_from == ColumnsFrom::East,
            self.scheme.rows_from == RowsFrom::South,
        ];
        is_reversed.map(|is_reversed| if is_reversed { -1 } else { 1 })
    }

    /// How far counting along a hex's own line of hexes is put out by the slant.
    fn lean(self, hex: Hex) -> [i32; 2] {
        let line = if self.layout.orientation == Orientation::Flat {
            hex.column
        } else {
            hex.row
        };
        let lean = match self.scheme.slant {
            Slant::None => 0,
            Slant::Falling => -self.layout.slant(line),
            Slant::Rising => line - self.layout.slant(line),
        };
        self.layout.flat(0, lean).into()
    }

    /// A hex's column and row as its label counts them.
    pub fn numbers(self, hex: Hex) -> Numbers {
        let place = [hex.column, hex.row];
        let lean = self.lean(hex);
        let steps = self.steps();
        [0, 1].map(|axis| self.origin[axis] + steps[axis] * (place[axis] + lean[axis]))
    }

    /// The same way of counting, from the start that gives a hex these numbers.
    pub(crate) fn counting_so_that(self, hex: Hex, has: Numbers) -> Self {
        let first = self.scheme.first();
        let now = self.numbers(hex);
        let [first_column, first_row] =
            [0, 1].map(|axis| Some(first[axis] + has[axis] - now[axis]));
        self.with(NumberingScheme {
            first_column,
            first_row,
            ..self.scheme
        })
    }

    /// The same labels, with the digits left unsaid if they are the usual ones.
    pub(crate) fn in_digits(self, digits: usize) -> Self {
        let usual = self.with(NumberingScheme {
            digits: None,
            ..self.scheme
        });
        if usual.digits == digits {
            usual
        } else {
            self.with(NumberingScheme {
                digits: Some(digits as u32),
                ..self.scheme
            })
        }
    }

    /// From column and row to the order of a label, and back.
    pub(super) fn ordered<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.scheme.order == Order::ColumnRow {
            [a, b]
        } else {
            [b, a]
        }
    }

    /// A hex's label, such as `0304` or `C12`.
    pub fn label(self, hex: Hex) -> String {
        let [first, second] = self.ordered(self.numbers(hex));
        let digits = self.digits;
        match self.scheme.letters {
            Letters::None => format!("{first:0digits$}{second:0digits$}"),
            letters => format!("{}{second:0digits$}", letters.spell(first)),
        }
    }

    /// The column and row that a label states, however it is padded.
    pub(super) fn read(self, label: &str) -> Option<Numbers> {
        // `resembles_label` has seen that they are digits.
        let number = |digits: &str| {
            let value = || {
                digits
                    .bytes()
                    .fold(0, |value, digit| 10 * value + i32::from(digit - b'0'))
            };
            (1..=5).contains(&digits.len()).then(value)
        };
        let (first, second) = match self.scheme.letters {
            _ if !self.resembles_label(label) => return None,
            Letters::None if label.len() != 2 * self.digits => return None,
            Letters::None => (number(&label[..self.digits])?, &label[self.digits..]),
            letters => {
                let (first, second) =
                    label.split_at(label.find(|sign: char| sign.is_ascii_digit())?);
                (letters.number(first)?, second)
            }
        };
        Some(self.ordered([first, number(second)?]))
    }

    /// The hex that a label names, whether or not the map has it.
    pub fn hex(self, label: &str) -> Option<Hex> {
        let numbers = self.read(label)?;
        let steps = self.steps();
        let [column, row] = [0, 1].map(|axis| (numbers[axis] - self.origin[axis]) * steps[axis]);
        // The lean depends only on the axis that it leaves alone.
        let lean = self.lean(Hex::new(column, row));
        let hex = Hex::new(column - lean[0], row - lean[1]);
        // A hex has one label: A5 is not also A05.
        if self.scheme.letters == Letters::None || self.label(hex) == label {
            Some(hex)
        } else {
            None
        }
    }

    /// Whether a word is meant as a label rather than as an id.
    pub fn resembles_label(self, word: &str) -> bool {
        let is_lettered = self.scheme.letters != Letters::None;
        let digits = if is_lettered {
            word.trim_start_matches(|sign: char| sign.is_ascii_uppercase())
        } else {
            word
        };
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether this hex's numbers can be written.
    pub(crate) fn can_label(self, hex: Hex) -> bool {
        self.hex(&self.label(hex)) == Some(hex)
    }

    /// The digits that the map's highest numbers take.
    pub(crate) fn digits_needed(self) -> usize {
        let widest = self
            .highest
            .into_iter()
            .map(|number| number.to_string().len())
            .fold(1, usize::max);
        if self.scheme.letters == Letters::None {
            widest
        } else {
            1
        }
    }

    /// Why some hexes of the map have no label.
    pub fn flaw(self) -> Option<NumberingFlaw> {
        let lowest = self.ordered([i32::from(self.scheme.letters != Letters::None), 0]);
        for (axis, name) in ["column", "row"].into_iter().enumerate() {
            match self.scheme.first()[axis] {
                first if first < lowest[axis] => {
                    let count = lowest[axis] - first;
                    let lowest = if lowest[axis] == 1 { "A" } else { "0" };
                    return Some(NumberingFlaw::StartsTooLow {
                        axis: name,
                        count,
                        lowest,
                    });
                }
                first if first > MAX_FIRST_NUMBER => return Some(NumberingFlaw::StartsTooHigh),
                _ => {}
            }
        }
        if self.digits_needed() > self.digits {
            Some(NumberingFlaw::TooFewDigits(self.digits))
        } else {
            None
        }
    }
}

/// Why a numbering cannot label every hex of its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberingFlaw {
    #[error("The map has {count} {axis}{} before {axis} {lowest}, which cannot be numbered.", if *.count == 1 { "" } else { "s" })]
    StartsTooLow {
        axis: &'static str,
        count: i32,
        lowest: &'static str,
    },
    #[error("Counting cannot start above {MAX_FIRST_NUMBER}.")]
    StartsTooHigh,
    #[error("The map's last hexes cannot be numbered with {0} digits for column and row.")]
    TooFewDigits(usize),
}
