//! An attack or a shot as it stands before the roll, and how it is told.

use super::ReadAs;
use super::adjustment::{Adjustment, Change, signed};
use crate::board::{Board, Points, RuleIx, Table, UnitIx};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{CombatKind, Die, Heading, Kind, TableKind, codes_in};
use sandtable_format::wording::listed;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::Arc;

/// Who strikes at what. The units are in file order.
#[derive(Clone, Copy, Debug)]
pub struct Attack<'a> {
    pub combat_kind: CombatKind,
    pub attackers: &'a [UnitIx],
    /// The hex of each attacker. A bot tries hexes that its units have yet to move to.
    pub origins: &'a [Hex],
    pub supporters: &'a [UnitIx],
    pub targets: &'a [Hex],
    /// K3: the defender's guns.
    pub defending_supporters: &'a [UnitIx],
    /// K3, K4: whether it counts as reaching the first column where it would be refused.
    pub is_never_too_weak: bool,
}

impl<'a> Attack<'a> {
    /// A melee with no support.
    pub fn by(attackers: &'a [UnitIx], origins: &'a [Hex], targets: &'a [Hex]) -> Self {
        Self {
            combat_kind: CombatKind::Melee,
            attackers,
            origins,
            supporters: &[],
            targets,
            defending_supporters: &[],
            is_never_too_weak: false,
        }
    }
}

/// One part of the attack or the defence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Share {
    Attackers,
    Supporter(UnitIx),
    Hex(Hex),
    DefendingSupporter(UnitIx),
}

/// An attack or a shot before the roll, with the reasons for its column.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub combat_kind: CombatKind,
    /// The attackers are in file order, as are the supporters and the defenders.
    pub attackers: Vec<UnitIx>,
    /// The hex of each attacker.
    pub origins: SmallVec<[Hex; 6]>,
    /// K2: the units that add their strength from afar, and take no result.
    pub supporters: Vec<UnitIx>,
    /// The defenders of all the hexes, who take the result as one party.
    pub defenders: Vec<UnitIx>,
    /// K3: the defender's guns.
    pub defending_supporters: Vec<UnitIx>,
    pub targets: SmallVec<[Hex; 2]>,
    pub table: Arc<Table>,
    pub attack: Points,
    pub defense: Points,
    /// What the attack and the defence are made up of.
    pub shares: SmallVec<[(Share, Points); 2]>,
    /// The column before shifts. With none, the attack is too weak to have an effect.
    pub unshifted: Option<usize>,
    pub adjustments: Vec<Adjustment>,
    /// G3: the codes that count as others.
    pub readings: Vec<ReadAs>,
    /// K5: the column that the attacker has chosen.
    pub lowered_to: Option<usize>,
}

impl Odds {
    /// The attackers, and then their supporters.
    pub fn strikers(&self) -> impl Iterator<Item = UnitIx> {
        self.attackers.iter().chain(&self.supporters).copied()
    }

    /// “0604”, or “0604 and 0605”.
    pub fn targets_in_words(&self, board: &Board) -> String {
        let names: Vec<_> = self
            .targets
            .iter()
            .map(|&hex| board.hex_name(hex))
            .collect();
        listed(&names)
    }

    /// The die that is rolled on its table.
    pub fn die(&self) -> Die {
        self.table.printed.die.unwrap_or_default()
    }

    /// The column on which it is settled. K5: of the chosen one and the one reached, the lower counts.
    pub fn column(&self) -> Option<usize> {
        let reached = self.column_reached()?;
        Some(
            self.lowered_to
                .map_or(reached, |chosen| chosen.min(reached)),
        )
    }

    /// C2: the column after shifts, which are summed and stop at the first and last column.
    pub fn column_reached(&self) -> Option<usize> {
        let shift = self.columns_shifted();
        let shifted = self.unshifted?.saturating_add_signed(shift as isize);
        Some(shifted.min(self.table.headings.len() - 1))
    }

    /// What all its shifts come to.
    pub fn columns_shifted(&self) -> i32 {
        Adjustment::on_column(&self.adjustments)
    }

    /// What is added to its roll in all.
    pub fn added_to_roll(&self) -> i32 {
        Adjustment::on_die(&self.adjustments)
    }

    fn shifts(&self) -> impl Iterator<Item = (&Adjustment, i32)> {
        let adjustments = self.adjustments.iter();
        adjustments.filter_map(|adjustment| match adjustment.change {
            Change::Shift(columns) => Some((adjustment, columns)),
            _ => None,
        })
    }

    /// Whether the unshifted column is the last, and its heading does not itself say that it takes
    /// all above it.
    pub fn is_or_better(&self) -> bool {
        let last = self.table.headings.len().saturating_sub(1);
        self.unshifted == Some(last) && !Heading::says_or_more(self.heading(last))
    }

    /// A column's heading, as it is printed.
    pub fn heading(&self, column: usize) -> &str {
        &self.table.printed.columns[column]
    }

    /// The row that a roll reads, once it is modified.
    pub fn row(&self, roll: i32) -> Option<i32> {
        let (row, _) = self.table.row(roll + self.added_to_roll())?;
        Some(row)
    }

    /// The codes that a roll gives, or `-` for no effect.
    pub fn cell(&self, roll: i32) -> Cow<'_, str> {
        self.read(self.printed_cell(roll))
    }

    /// The special rules that bear on it, once each. With a roll, only the readings of its cell do.
    pub fn rules(&self, roll: Option<i32>) -> Vec<RuleIx> {
        let causes = self.adjustments.iter();
        let mut rules: Vec<_> = causes.filter_map(|it| it.cause.rule()).collect();
        match roll {
            Some(roll) => rules.extend(self.readings_of(self.printed_cell(roll)).map(|it| it.rule)),
            None => rules.extend(self.readings.iter().map(|reading| reading.rule)),
        }
        rules.sort();
        rules.dedup();
        rules
    }

    fn printed_cell(&self, roll: i32) -> &str {
        if let Some((_, cells)) = self.table.row(roll + self.added_to_roll())
            && let Some(column) = self.column()
            && let Some(cell) = cells.get(column)
        {
            return cell.trim();
        }
        "-"
    }

    /// Each cell that can come up, with its chance.
    pub fn chances(&self) -> IndexMap<Cow<'_, str>, f64> {
        let Some(column) = self.column() else {
            return IndexMap::from([("-".into(), 1.0)]);
        };
        let on_die = self.added_to_roll();
        let mut chances = IndexMap::new();
        for (cell, chance) in self.table.printed.chances(column, on_die) {
            *chances.entry(self.read(cell)).or_default() += chance;
        }
        chances
    }

    /// A cell by the names of its results: “Rout ×2 and Exchange”.
    pub fn cell_in_words(cell: &str, board: &Board) -> String {
        let mut counts = IndexMap::<_, u32>::new();
        for code in codes_in(cell) {
            *counts.entry(code).or_default() += 1;
        }
        if counts.is_empty() {
            return "No effect".into();
        }
        let mut names = Vec::new();
        for (code, times) in counts {
            let mut name = board.game().name_of(Kind::Result, code);
            if times > 1 {
                name += &format!(" ×{times}");
            }
            names.push(name);
        }
        listed(&names)
    }

    /// “8 against 4 is 2:1; woods shift to 1:1; rolled 5: Rout”, or as much of it as there is yet.
    pub fn explain(&self, roll: Option<i32>, board: &Board) -> String {
        let mut text = self.strengths_in_words(board);
        let (Some(unshifted), Some(column)) = (self.unshifted, self.column_reached()) else {
            return format!("{text} is below the table: no effect");
        };
        text += &format!(" is {}", self.column_in_words(unshifted));
        if self.is_or_better() {
            text += " or better";
        }
        if let Some(causes_shift) = self.shifts_in_words(board) {
            if self.columns_shifted() == 0 {
                text += &format!("; {causes_shift} it back to where it was");
            } else if column == unshifted {
                text += &format!("; {causes_shift} it no further");
            } else {
                text += &format!("; {causes_shift} to {}", self.column_in_words(column));
            }
        }
        if let Some(chosen) = self.lowered_to
            && chosen < column
        {
            text += &format!("; taken at {}", self.column_in_words(chosen));
        }
        if let Some(roll) = roll {
            let rolled = Adjustment::roll_in_words(roll, &self.adjustments, board);
            let printed = self.printed_cell(roll);
            text += &format!("; {rolled}: {}", Self::cell_in_words(printed, board));
            if let Some(reading) = self.readings_of(printed).next() {
                let result = Self::cell_in_words(&self.cell(roll), board);
                text += &format!(", which {} makes {result}", board.rule_name(reading.rule));
            }
        }
        text
    }

    /// “8 against 4 (town ×2)”.
    fn strengths_in_words(&self, board: &Board) -> String {
        let strengths = match self.table.kind {
            TableKind::Strength => format!("a strength of {}", self.attack),
            _ => format!("{} against {}", self.attack, self.defense),
        };
        let on_strength = self
            .adjustments
            .iter()
            .filter(|adjustment| !matches!(adjustment.change, Change::Shift(_) | Change::Die(_)));
        let reasons = Adjustment::list(on_strength, board);
        if reasons.is_empty() {
            return strengths;
        }
        format!("{strengths} ({reasons})")
    }

    fn column_in_words(&self, column: usize) -> String {
        match self.table.kind {
            TableKind::Odds => self.heading(column).into(),
            _ => format!("column {}", self.heading(column)),
        }
    }

    /// “woods shift”, or “woods (−1) and uphill (−1) shift”.
    fn shifts_in_words(&self, board: &Board) -> Option<String> {
        let shifts: Vec<_> = self.shifts().collect();
        if shifts.is_empty() {
            return None;
        }
        if let [(only, _)] = shifts[..] {
            let name = only.name(board);
            let ending = if name.ends_with('s') { "" } else { "s" };
            return Some(format!("{name} shift{ending}"));
        }
        let causes: Vec<_> = shifts
            .iter()
            .map(|(adjustment, columns)| {
                format!("{} ({})", adjustment.name(board), signed(*columns))
            })
            .collect();
        Some(format!("{} shift", listed(&causes)))
    }
}
