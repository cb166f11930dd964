//! An attack or a shot as it stands before the roll, and how it is told.

use super::{Effect, Modifier, signed};
use crate::board::{Board, Points, Table, Topic, UnitIx};
use indexmap::IndexMap;
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, Heading, Kind, TableKind, codes_in};
use sandtable_format::wording::listed;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CombatKind {
    Melee,
    Fire,
}

impl CombatKind {
    pub fn topic(self) -> Topic {
        if self == Self::Melee {
            Topic::Combat
        } else {
            Topic::Fire
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub combat_kind: CombatKind,
    /// In file order, as are the defenders.
    pub attackers: Vec<UnitIx>,
    pub defenders: Vec<UnitIx>,
    pub hex: Hex,
    pub table: Arc<Table>,
    pub attack: Points,
    pub defense: Points,
    /// The column before shifts. With none, the attack is too weak to have an effect.
    pub unshifted: Option<usize>,
    pub modifiers: Vec<Modifier>,
}

impl Odds {
    pub fn die(&self) -> Die {
        self.table.printed.die.unwrap_or_default()
    }

    pub fn column(&self) -> Option<usize> {
        let shift: i32 = self
            .modifiers
            .iter()
            .map(|it| {
                if let Effect::Shift(by) = it.effect {
                    by
                } else {
                    0
                }
            })
            .sum();
        Some(
            self.unshifted?
                .saturating_add_signed(shift as isize)
                .min(self.table.headings.len() - 1),
        )
    }

    /// Whether the unshifted column is the last, and its heading does not itself say that it takes all above it.
    pub fn is_or_better(&self) -> bool {
        let last = self.table.headings.len().saturating_sub(1);
        self.unshifted == Some(last) && !Heading::says_or_more(self.heading(last))
    }

    pub fn heading(&self, column: usize) -> &str {
        &self.table.printed.columns[column]
    }

    /// The row that a roll reads, once it is modified.
    pub fn row(&self, roll: i32) -> Option<i32> {
        self.table
            .row(roll + Modifier::on_die(&self.modifiers))
            .map(|(row, _)| row)
    }

    pub fn cell(&self, roll: i32) -> &str {
        let row = self.table.row(roll + Modifier::on_die(&self.modifiers));
        row.and_then(|(_, cells)| cells.get(self.column()?))
            .map_or("-", |cell| cell.trim())
    }

    /// Each cell that can come up, with its chance.
    pub fn chances(&self) -> IndexMap<&str, f64> {
        let chances = |column| {
            self.table
                .printed
                .chances(column, Modifier::on_die(&self.modifiers))
        };
        self.column().map_or([("-", 1.0)].into(), chances)
    }

    /// “Rout ×2 and Exchange”.
    pub fn cell_in_words(cell: &str, board: &Board) -> String {
        let mut codes = IndexMap::<_, u32>::new();
        for code in codes_in(cell) {
            *codes.entry(code).or_default() += 1;
        }
        let name = |(code, times)| match (board.game().name_of(Kind::Result, code), times) {
            (name, 1) => name,
            (name, times) => format!("{name} ×{times}"),
        };
        if codes.is_empty() {
            "No effect".into()
        } else {
            listed(&codes.into_iter().map(name).collect::<Vec<_>>())
        }
    }

    /// “8 against 4 is 2:1; woods shift to 1:1; rolled 5: Rout”, or as much of it as there is yet.
    pub fn explain(&self, roll: Option<i32>, board: &Board) -> String {
        let is_on_strength =
            |it: &&Modifier| matches!(it.effect, Effect::Times(..) | Effect::Becomes(..));
        let mut text = match self.table.kind {
            TableKind::Strength => format!("a strength of {}", self.attack),
            _ => format!("{} against {}", self.attack, self.defense),
        };
        if self.modifiers.iter().any(|it| is_on_strength(&it)) {
            text += &format!(
                " ({})",
                Modifier::list(self.modifiers.iter().filter(is_on_strength), board)
            );
        }
        let Some((unshifted, column)) = self.unshifted.zip(self.column()) else {
            return format!("{text} is below the table: no effect");
        };
        let on_column = if self.table.kind == TableKind::Odds {
            ""
        } else {
            "column "
        };
        let heading = self.heading(unshifted);
        text += &format!(
            " is {on_column}{heading}{}",
            if self.is_or_better() {
                " or better"
            } else {
                ""
            }
        );
        let shifts: Vec<_> = self
            .modifiers
            .iter()
            .filter_map(|it| {
                if let Effect::Shift(by) = it.effect {
                    Some((it.name(board), by))
                } else {
                    None
                }
            })
            .collect();
        let causes = match &shifts[..] {
            [] => None,
            [(name, _)] => Some(format!(
                "{name} shift{}",
                if name.ends_with('s') { "" } else { "s" }
            )),
            _ => Some(
                listed(
                    &shifts
                        .iter()
                        .map(|(name, by)| format!("{name} ({})", signed(*by)))
                        .collect::<Vec<_>>(),
                ) + " shift",
            ),
        };
        text.extend(causes.map(|causes| {
            if column == unshifted {
                format!("; {causes} it no further")
            } else {
                format!("; {causes} to {on_column}{}", self.heading(column))
            }
        }));
        text.extend(roll.map(|roll| {
            format!(
                "; {}: {}",
                Modifier::roll_in_words(roll, &self.modifiers, board),
                Self::cell_in_words(self.cell(roll), board)
            )
        }));
        text
    }
}
