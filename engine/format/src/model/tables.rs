//! Combat and fire tables, and their results.

use super::*;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ResultsTable {
    /// What the table is called.
    pub name: Option<String>,
    /// What picks the column.
    #[schemars(required)]
    pub kind: Option<TableKind>,
    /// The die that picks the row.
    #[schemars(extend("default" = "d6"))]
    pub die: Option<Die>,
    /// Each column's lowest value, rising.
    #[serde(default)]
    pub columns: Vec<String>,
    /// By roll, a cell for each column: "-", or result codes split by spaces.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = { "type": "array", "items": { "type": "string", "format": "cell" } }))]
    pub rows: IndexMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TableKind {
    Odds,
    Difference,
    Strength,
}

impl TableKind {
    /// As the file writes it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Odds => "odds",
            Self::Difference => "difference",
            Self::Strength => "strength",
        }
    }
}

/// The result codes in a cell.
pub fn codes_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split_whitespace().filter(|&code| code != "-")
}

/// A column's lowest value, as a fraction: odds of 3:2, or a difference or strength over 1.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub above: i64,
    pub below: i64,
}

/// The words after the heading of a first column that takes in all that is lower.
const OR_LESS: &str = "(or|and|&) (less|lower|fewer|worse|below|under)";
const OR_MORE: &str = "(or|and|&) (more|higher|greater|better|above|over|up)";

impl Heading {
    /// Reads a heading as tables print it: `3:2`, `3-2`, `3+ to 1`, `4:1+`, `−2`, `+1`, `7 or more`, or the first
    /// of `5-8`.
    pub fn parse(text: &str, kind: TableKind) -> Option<Self> {
        let text = text
            .to_lowercase()
            .replace(['−', '–'], "-")
            .replace('½', ".5");
        let text = pattern!(r"({OR_LESS}|{OR_MORE})\s*$").replace(&text, "");
        let text = text.trim_matches(|c: char| c.is_whitespace() || "<>≤≥=".contains(c));
        match kind {
            TableKind::Odds => Self::of_odds(text),
            TableKind::Difference | TableKind::Strength => Some(Self {
                above: lowest_of_span(text)?,
                below: 100,
            }),
        }
    }

    fn of_odds(text: &str) -> Option<Self> {
        let (above, below) = text
            .split_once("-to-")
            .or(text.split_once([':', '-', '/']))
            .or(text.split_once("to"))?;
        let above = hundredths(above)?;
        let below = hundredths(below)?;
        if above < 0 || below <= 0 {
            return None;
        }
        Some(Self { above, below })
    }

    /// Whether a heading says “or less”, so that nothing is below its column.
    pub fn says_or_less(text: &str) -> bool {
        pattern!(r"(?i){OR_LESS}\s*$").is_match(text)
    }

    /// Whether a heading says “or more”, in words or with a plus.
    pub fn says_or_more(text: &str) -> bool {
        pattern!(r"(?i)\d\+|{OR_MORE}\s*$").is_match(text)
    }

    /// Whether `above / below` is at least this.
    pub fn is_reached_by(self, above: i64, below: i64) -> bool {
        i128::from(above) * i128::from(self.below) >= i128::from(self.above) * i128::from(below)
    }
}

/// A number of a heading, in hundredths.
fn hundredths(number: &str) -> Option<i64> {
    let number = number.trim().trim_end_matches('+').replace(',', ".");
    let number: f64 = number.parse().ok()?;
    if number.abs() < 1e7 {
        Some((number * 100.0).round() as i64)
    } else {
        None
    }
}

/// The first number of `5 to 8`, `5-8`, `5/6` or `5`, in hundredths.
fn lowest_of_span(text: &str) -> Option<i64> {
    if let Some((first, last)) = text.split_once("to") {
        let first = hundredths(first)?;
        return if first < hundredths(last)? {
            Some(first)
        } else {
            None
        };
    }
    // A dash at the very start is a minus sign.
    let mut signs = text.char_indices().skip(1);
    let Some((at, _)) = signs.find(|(_, sign)| matches!(sign, '-' | '/')) else {
        return hundredths(text);
    };
    hundredths(&text[at + 1..])?;
    hundredths(&text[..at])
}

/// See [`ResultsTable::row`].
fn row_read<'a>(rows: &BTreeMap<i32, &'a [String]>, roll: i32) -> Option<(i32, &'a [String])> {
    let at_or_below = rows.range(..=roll).next_back();
    let (&roll, &cells) = at_or_below.or(rows.first_key_value())?;
    Some((roll, cells))
}

impl ResultsTable {
    /// The rows whose keys are numbers, lowest first.
    pub fn rows_by_roll(&self) -> BTreeMap<i32, &[String]> {
        self.rows
            .iter()
            .filter_map(|(roll, cells)| Some((roll.trim().parse().ok()?, &cells[..])))
            .collect()
    }

    /// The row that a modified roll reads: it stops at the first and the last.
    pub fn row(&self, roll: i32) -> Option<(i32, &[String])> {
        row_read(&self.rows_by_roll(), roll)
    }

    /// Each distinct cell of a column with its chance, from the lowest roll on. It is for showing.
    pub fn chances(&self, column: usize, modifier: i32) -> IndexMap<&str, f64> {
        let die = self.die.unwrap_or_default();
        let mut chances = IndexMap::new();
        let rows = self.rows_by_roll();
        for (roll, chance) in die.chances() {
            let row = row_read(&rows, roll + modifier);
            let cell = row
                .and_then(|(_, cells)| cells.get(column))
                .map_or("-", |cell| cell.trim());
            *chances
                .entry(if cell.is_empty() { "-" } else { cell })
                .or_default() += chance;
        }
        chances
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct CombatResult {
    /// What the result is called.
    pub name: Option<String>,
    /// What it does to the attacker.
    #[serde(default)]
    pub attacker: Effects,
    /// What it does to the defender.
    #[serde(default)]
    pub defender: Effects,
}

impl Topic {
    pub const RESULTS: Self = Self::about(&["results", "rules.combat"]);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Effects {
    /// All its units in the combat are eliminated.
    #[serde(default)]
    #[schemars(title = "Eliminated")]
    pub eliminate: bool,
    /// Its owner picks the unit that loses each step.
    #[serde(default)]
    #[schemars(title = "Steps lost", range(max = 99))]
    pub lose: u32,
    /// It loses steps until it has lost at least the strength that the other side lost.
    #[serde(default, rename = "match")]
    #[schemars(title = "Matches losses")]
    pub match_losses: bool,
    /// Its owner picks that many units in good order.
    #[serde(default)]
    #[schemars(title = "Units disrupted", range(max = 99))]
    pub disrupt: u32,
    /// All its units check morale.
    #[serde(default)]
    #[schemars(title = "Morale check")]
    pub check: bool,
    /// Its owner picks that many units, and each runs by the rule for rout.
    #[serde(default)]
    #[schemars(title = "Units routed", range(max = 99))]
    pub rout: u32,
    /// All its units that have not routed fall back this far.
    #[serde(default)]
    #[schemars(title = "Hexes of retreat", range(max = 99))]
    #[schemars(extend("x-counts" = ["hex", "hexes"]))]
    pub retreat: u32,
}

impl Effects {
    /// Both together.
    pub fn and(self, other: Self) -> Self {
        Self {
            eliminate: self.eliminate || other.eliminate,
            lose: self.lose.saturating_add(other.lose),
            match_losses: self.match_losses || other.match_losses,
            disrupt: self.disrupt.saturating_add(other.disrupt),
            check: self.check || other.check,
            rout: self.rout.saturating_add(other.rout),
            retreat: self.retreat.saturating_add(other.retreat),
        }
    }
}
