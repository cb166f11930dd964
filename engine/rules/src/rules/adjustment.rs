//! One thing that bears on a strength, a column or a roll, kept so that it can be explained.

use crate::board::{Board, Cause, Points, UnitIx};
use sandtable_format::model::Kind;

/// A change to a strength, a column or a roll, with its reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub cause: Cause,
    pub change: Change,
}

/// How a number is changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// On one unit's factor or, with none, on the whole defence.
    Times(Option<UnitIx>, Points),
    Becomes(UnitIx, Points),
    /// In the scale of [`Points`], and with a sign.
    Adds(UnitIx, i64),
    AtMost(UnitIx, Points),
    Shift(i32),
    Die(i32),
}

impl Change {
    /// The unit whose factor it changes.
    fn unit(self) -> Option<UnitIx> {
        match self {
            Self::Times(unit, _) => unit,
            Self::Becomes(unit, _) | Self::Adds(unit, _) | Self::AtMost(unit, _) => Some(unit),
            Self::Shift(_) | Self::Die(_) => None,
        }
    }
}

/// `+1`, `−2`.
pub fn signed(number: i32) -> String {
    let sign = if number < 0 { '−' } else { '+' };
    format!("{sign}{}", number.unsigned_abs())
}

impl Adjustment {
    /// Those of a shift and a die modifier that do anything.
    pub(super) fn of(cause: Cause, shift: i32, die: i32) -> impl Iterator<Item = Self> {
        let changes = [Change::Shift(shift), Change::Die(die)].into_iter();
        changes
            .filter(|change| !matches!(change, Change::Shift(0) | Change::Die(0)))
            .map(move |change| Self {
                cause: cause.clone(),
                change,
            })
    }

    /// What these add to the roll.
    pub fn on_die(adjustments: &[Self]) -> i32 {
        let mut total = 0;
        for adjustment in adjustments {
            if let Change::Die(amount) = adjustment.change {
                total += amount;
            }
        }
        total
    }

    /// How many columns these shift an attack.
    pub(super) fn on_column(adjustments: &[Self]) -> i32 {
        let mut total = 0;
        for adjustment in adjustments {
            if let Change::Shift(columns) = adjustment.change {
                total += columns;
            }
        }
        total
    }

    /// Its cause, as it would stand in the middle of a sentence.
    pub fn name(&self, board: &Board) -> String {
        let of_type = |id| board.game().name_of(Kind::UnitType, id).to_lowercase();
        let cause = match &self.cause {
            Cause::Terrain(index) => board.kind_name(Kind::Terrain, *index).to_lowercase(),
            Cause::Hexside(index) => board.kind_name(Kind::Hexside, *index).to_lowercase(),
            Cause::Uphill => "uphill".into(),
            Cause::Downhill => "downhill".into(),
            Cause::Matchup(attacker, defender) => {
                format!("{} against {}", of_type(attacker), of_type(defender))
            }
            Cause::Disrupted => "disrupted".into(),
            Cause::Routed => "routed".into(),
            Cause::Unsupplied => "out of supply".into(),
            Cause::Leader(leader) => board.unit_name(*leader),
            Cause::Counter => "its counter".into(),
            Cause::NextToEnemy => "next to the enemy".into(),
            Cause::ZoneOfControl => "zone of control".into(),
            Cause::Rule(rule) => board.rule_name(*rule),
        };
        match (self.change.unit(), &self.cause) {
            (Some(unit), Cause::Rule(_)) => format!("{} by {cause}", board.unit_name(unit)),
            (Some(unit), _) => format!("{} {cause}", board.unit_name(unit)),
            (None, _) => cause,
        }
    }

    /// `×2`, `counts 1`, `−1`.
    pub fn amount(&self) -> String {
        match self.change {
            Change::Times(_, times) => format!("×{times}"),
            Change::Becomes(_, points) => format!("counts {points}"),
            Change::Adds(_, scaled) => {
                let sign = if scaled < 0 { '−' } else { '+' };
                format!(
                    "{sign}{}",
                    Points::ZERO.plus_scaled(scaled.saturating_abs())
                )
            }
            Change::AtMost(_, points) => format!("at most {points}"),
            Change::Shift(amount) | Change::Die(amount) => signed(amount),
        }
    }

    /// “woods −1, uphill −1”.
    pub(super) fn list<'a>(adjustments: impl Iterator<Item = &'a Self>, board: &Board) -> String {
        adjustments
            .map(|it| format!("{} {}", it.name(board), it.amount()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// “rolled 5”, or “rolled 5 (woods −1) for 4”.
    pub(super) fn roll_in_words(roll: i32, adjustments: &[Self], board: &Board) -> String {
        let on_roll = adjustments
            .iter()
            .filter(|it| matches!(it.change, Change::Die(_)));
        let reasons = Self::list(on_roll, board);
        if reasons.is_empty() {
            return format!("rolled {roll}");
        }
        let modified = roll + Self::on_die(adjustments);
        format!("rolled {roll} ({reasons}) for {modified}")
    }
}
