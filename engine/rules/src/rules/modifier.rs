//! One thing that bears on a strength, a column or a roll, kept so that it can be explained.

use crate::board::{Board, Points, UnitIx};
use sandtable_format::model::{Kind, UnitTypeId};

/// A change to a strength, a column or a roll, with its reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub cause: Cause,
    pub effect: Effect,
}

/// Why a number is changed. Terrains and hexsides go by their places in the file.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Terrain(usize),
    Hexside(usize),
    Uphill,
    Downhill,
    Matchup(UnitTypeId, UnitTypeId),
    Disrupted,
    Routed,
    Unsupplied,
    Leader(UnitIx),
    Counter,
    NextToEnemy,
}

/// How a number is changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// On one unit's factor or, with none, on the whole defence.
    Times(Option<UnitIx>, Points),
    Becomes(UnitIx, Points),
    Shift(i32),
    Die(i32),
}

/// `+1`, `−2`.
pub fn signed(number: i32) -> String {
    format!(
        "{}{}",
        if number < 0 { '−' } else { '+' },
        number.unsigned_abs()
    )
}

impl Modifier {
    /// Those of a shift and a die modifier that do anything.
    pub(super) fn of(cause: Cause, shift: i32, die: i32) -> impl Iterator<Item = Self> {
        let effects = [Effect::Shift(shift), Effect::Die(die)].into_iter();
        effects
            .filter(|effect| !matches!(effect, Effect::Shift(0) | Effect::Die(0)))
            .map(move |effect| Self {
                cause: cause.clone(),
                effect,
            })
    }

    /// What these add to the roll.
    pub fn on_die(modifiers: &[Self]) -> i32 {
        let mut total = 0;
        for modifier in modifiers {
            if let Effect::Die(amount) = modifier.effect {
                total += amount;
            }
        }
        total
    }

    /// How many columns these shift an attack.
    pub(super) fn on_column(modifiers: &[Self]) -> i32 {
        let mut total = 0;
        for modifier in modifiers {
            if let Effect::Shift(columns) = modifier.effect {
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
        };
        match self.effect {
            Effect::Times(Some(unit), _) | Effect::Becomes(unit, _) => {
                format!("{} {cause}", board.unit_name(unit))
            }
            _ => cause,
        }
    }

    /// `×2`, `counts 1`, `−1`.
    pub fn amount(&self) -> String {
        match self.effect {
            Effect::Times(_, times) => format!("×{times}"),
            Effect::Becomes(_, points) => format!("counts {points}"),
            Effect::Shift(amount) | Effect::Die(amount) => signed(amount),
        }
    }

    /// “woods −1, uphill −1”.
    pub(super) fn list<'a>(modifiers: impl Iterator<Item = &'a Self>, board: &Board) -> String {
        modifiers
            .map(|it| format!("{} {}", it.name(board), it.amount()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// “rolled 5”, or “rolled 5 (woods −1) for 4”.
    pub(super) fn roll_in_words(roll: i32, modifiers: &[Self], board: &Board) -> String {
        match Self::list(
            modifiers
                .iter()
                .filter(|it| matches!(it.effect, Effect::Die(_))),
            board,
        ) {
            list if list.is_empty() => format!("rolled {roll}"),
            list => format!(
                "rolled {roll} ({list}) for {}",
                roll + Self::on_die(modifiers)
            ),
        }
    }
}
