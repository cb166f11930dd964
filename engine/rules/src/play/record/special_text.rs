//! What special rules have done, in words.

use crate::board::{Bearer, Board, RuleIx, UnitIx};
use crate::play::{Done, GivenOrder};
use sandtable_format::model::Span;

impl Bearer {
    /// The unit's name, or the hex's.
    pub fn name(self, board: &Board) -> String {
        match self {
            Self::Unit(unit) => board.unit_name(unit),
            Self::Hex(hex) => format!("hex {}", board.hex_name(hex)),
        }
    }
}

impl Done {
    /// To follow the rule's name and a colon.
    pub(super) fn in_words(&self, board: &Board) -> String {
        match *self {
            Self::Marked {
                bearer,
                state,
                is_set,
            } => {
                let is = if is_set { "is" } else { "is no longer" };
                format!("{} {is} marked {}", bearer.name(board), board[state].name)
            }
            Self::Tally {
                tally,
                was,
                now,
                roll,
            } => {
                let name = &board[tally].name;
                match roll {
                    Some(roll) if roll == now => format!("the roll for {name} is {roll}"),
                    Some(roll) => format!("the roll for {name} is {roll}, which counts as {now}"),
                    None => format!("{name} goes from {was} to {now}"),
                }
            }
            Self::Scored(side, points) => {
                let verb = if points < 0 { "loses" } else { "scores" };
                let points = counted(points.unsigned_abs(), "point", "points");
                format!("{} {verb} {points}", board.side_name(side))
            }
            Self::Suffers(unit) => board.said_of(&[unit], "suffers a result"),
            Self::Withdrawn(unit, None) => board.said_of(&[unit], "is withdrawn"),
            Self::Withdrawn(unit, Some(turn)) => {
                board.said_of(&[unit], &format!("is withdrawn until turn {turn}"))
            }
            Self::RetreatLength(unit, 0) => board.said_of(&[unit], "stands fast"),
            Self::RetreatLength(unit, hexes) => {
                let hexes = counted(hexes, "hex", "hexes");
                format!("{} must retreat {hexes}", board.unit_name(unit))
            }
        }
    }

    /// The unit that it was done to.
    pub(in crate::play) fn unit(&self) -> Option<UnitIx> {
        match *self {
            Self::Marked {
                bearer: Bearer::Unit(unit),
                ..
            }
            | Self::Suffers(unit)
            | Self::Withdrawn(unit, _)
            | Self::RetreatLength(unit, _) => Some(unit),
            _ => None,
        }
    }
}

fn counted(number: u32, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

impl GivenOrder {
    pub(super) fn in_words(self, board: &Board) -> String {
        let mut text = format!("The order {} is given", board.rule_name(self.rule));
        if let Some(unit) = self.unit {
            text += &format!(" to {}", board.unit_name(unit));
        }
        if let Some(hex) = self.hex {
            text += &format!(" for {}", board.hex_name(hex));
        }
        text + "."
    }
}

pub(super) fn event_roll_in_words(
    rule: RuleIx,
    unit: Option<UnitIx>,
    span: Span,
    roll: i32,
    board: &Board,
) -> String {
    let whose = unit.map_or(String::new(), |unit| {
        format!(" for {}", board.unit_name(unit))
    });
    let outcome = if span.contains(roll) {
        "it happens"
    } else {
        "nothing happens"
    };
    let rule = board.rule_name(rule);
    format!("{rule}: the roll{whose} is {roll}, and needs to be {span}, so {outcome}.")
}
