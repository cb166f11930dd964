//! The rolls down the left of a pasted combat table, and the die that they are for.

use crate::model::Die;
use std::ops::RangeInclusive;

const MAX_ROLL: i32 = 1100;

/// A whole number, to which a spreadsheet may have given decimals.
const ROLL: &str = "[-+]?[0-9]+(?:[.,]0+)?";

/// The dice that games use, the commonest first.
const USUAL_DICE: [&str; 10] = [
    "d6", "2d6", "d10", "0-9", "3d6", "d20", "d8", "d12", "2d10", "d100",
];

/// So many of [`USUAL_DICE`] are guessed from rolls that are not exactly theirs.
const COMMON_DICE: usize = 6;

/// The rolls that one row, or a whole table, is for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rolls {
    pub range: RangeInclusive<i32>,
    /// Whether all lower rolls are meant too.
    pub is_open_below: bool,
    pub is_open_above: bool,
}

impl Rolls {
    /// `3`, `2-4`, `2 to 4`, or an end of the table such as `≤0`, `7+` and `1 or less`.
    pub(super) fn read(cell: &str) -> Option<Self> {
        let text = cell
            .to_lowercase()
            .replace(['−', '–', '—'], "-")
            .replace("<=", "≤")
            .replace(">=", "≥");
        let found = pattern!(
            r"^([≤≥<>=]?) ?({ROLL})(?: ?(-|to|or) ?({ROLL}))? ?([-+≤≥]?|(?:or|and|&) \w+)$"
        );
        let found = found.captures(text.trim())?;
        let number = |text: &str| {
            let whole = text.split(['.', ',']).next()?;
            whole
                .parse()
                .ok()
                .filter(|number: &i32| (-MAX_ROLL..=MAX_ROLL).contains(number))
        };
        let first = number(&found[2])?;
        let last = found
            .get(4)
            .map_or(Some(first), |last| number(last.as_str()))?;
        let range = match &found[1] {
            "<" => first - 1..=first - 1,
            ">" => first + 1..=first + 1,
            _ => first..=last,
        };
        let skips_rolls =
            found.get(3).is_some_and(|word| word.as_str() == "or") && last != first + 1;
        if range.is_empty() || skips_rolls {
            return None;
        }
        let ending = found[5].rsplit(' ').next().unwrap_or_default();
        let is_open_below = matches!(&found[1], "≤" | "<")
            || matches!(
                ending,
                "-" | "≤" | "less" | "lower" | "fewer" | "below" | "under"
            );
        let is_open_above = matches!(&found[1], "≥" | ">")
            || matches!(
                ending,
                "+" | "≥" | "more" | "higher" | "greater" | "above" | "over" | "up"
            );
        Some(Self {
            range,
            is_open_below,
            is_open_above,
        })
    }

    /// Whether each total of the die has a row.
    pub(super) fn cover(&self, die: Die) -> bool {
        let totals = die.totals();
        (self.is_open_below || self.range.start() <= totals.start())
            && (self.is_open_above || self.range.end() >= totals.end())
    }

    /// The die whose totals these are or, since modifiers take a roll past both ends, that lies most nearly within them.
    pub(super) fn likeliest_die(&self, old: Die) -> Die {
        if let Some(die) = [old]
            .into_iter()
            .chain(usual_dice())
            .find(|die| die.totals() == self.range)
        {
            return die;
        }
        let misfit = |die: &Die| {
            let below = die.totals().start().abs_diff(*self.range.start());
            let above = die.totals().end().abs_diff(*self.range.end());
            (!self.cover(*die), below.max(above), below + above)
        };
        [old]
            .into_iter()
            .chain(usual_dice().take(COMMON_DICE))
            .min_by_key(misfit)
            .unwrap_or(old)
    }

    /// The die that the table's corner names, as in “Roll (2d6)”.
    pub(super) fn die_named(&self, corner: &str) -> Option<Die> {
        let named = pattern!(r"\b[0-9]*[dD][0-9]+\b|^[0-9]+-[0-9]+$").find(corner)?;
        let die: Die = named.as_str().parse().ok()?;
        // The faces of a d10 are often read from 0.
        let from_zero: Die = "0-9".parse().ok()?;
        let is_from_zero =
            die.totals() == (1..=10) && *self.range.start() <= 0 && *self.range.end() == 9;
        Some(if is_from_zero { from_zero } else { die })
    }
}

pub(super) fn usual_dice() -> impl Iterator<Item = Die> {
    USUAL_DICE.into_iter().filter_map(|die| die.parse().ok())
}
