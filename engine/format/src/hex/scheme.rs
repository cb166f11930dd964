//! The ways in which published maps count their hexes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The highest number at which counting may start.
pub const MAX_FIRST_NUMBER: i32 = 9000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
pub struct NumberingScheme {
    /// Which of column and row a label gives first.
    #[serde(default)]
    pub order: Order,
    /// The edge from which columns are counted.
    #[serde(default)]
    pub columns_from: ColumnsFrom,
    /// The edge from which rows are counted.
    #[serde(default)]
    pub rows_from: RowsFrom,
    /// Whether a label's first part is in letters, and how they go on after Z: AA, BB (doubled) or AA, AB (running).
    #[serde(default)]
    pub letters: Letters,
    /// Whether hexes with one number lie on a diagonal, rising or falling to the right, and not in a zigzag.
    #[serde(default)]
    pub slant: Slant,
    /// Digits for each number: 2, or 3 on a map with over 99 columns or rows; 1 beside letters.
    #[schemars(range(min = 1, max = 4))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<u32>,
    /// The lowest number of a column. A is 1.
    #[schemars(range(min = 0, max = MAX_FIRST_NUMBER), extend("default" = 1))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_column: Option<i32>,
    /// The lowest number of a row. A is 1.
    #[schemars(range(min = 0, max = MAX_FIRST_NUMBER), extend("default" = 1))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_row: Option<i32>,
}

impl NumberingScheme {
    /// The lowest numbers of a column and a row.
    pub fn first(self) -> [i32; 2] {
        [self.first_column, self.first_row].map(|first| first.unwrap_or(1))
    }
}

macro_rules! choices {
    ($($(#[$meta:meta])* $name:ident: $usual:ident $(, $other:ident)*;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name { #[default] $usual, $($other,)* }

        impl $name {
            /// The usual one first.
            pub const ALL: &[Self] = &[Self::$usual, $(Self::$other,)*];
        }
    )*};
}

choices! {
    #[schemars(rename = "LabelOrder")]
    Order: ColumnRow, RowColumn;
    ColumnsFrom: West, East;
    RowsFrom: North, South;
    Letters: None, Doubled, Running;
    Slant: None, Rising, Falling;
}

impl Letters {
    /// The capitals that stand for a number. A is 1.
    pub fn spell(self, number: i32) -> String {
        let letter = |number: i32| char::from(b'A' + ((number - 1) % 26) as u8);
        match self {
            _ if number < 1 => "?".into(),
            Self::Running if number > 26 => {
                format!("{}{}", self.spell((number - 1) / 26), letter(number))
            }
            _ => letter(number)
                .to_string()
                .repeat((number as usize).div_ceil(26)),
        }
    }

    /// The number that some capitals stand for.
    pub(super) fn number(self, letters: &str) -> Option<i32> {
        let mut values = letters.bytes().map(|letter| i32::from(letter - b'A') + 1);
        let first = values.next()?;
        let more = letters.len() - 1;
        match self {
            Self::Running => (more < 3).then(|| values.fold(first, |sum, value| 26 * sum + value)),
            _ => {
                (more < 400 && values.all(|value| value == first)).then(|| first + 26 * more as i32)
            }
        }
    }
}
