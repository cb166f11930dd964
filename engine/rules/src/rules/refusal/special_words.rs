//! What a player is told when a special rule refuses something.

use super::OrderFault;
use crate::board::{Board, RuleIx, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::How;

pub(super) fn banned_step(unit: UnitIx, how: How, to: Option<Hex>, board: &Board) -> String {
    let verb = match how {
        How::Move => "move to",
        How::Retreat => "retreat to",
        How::Advance => "advance into",
        How::Arrive => "arrive in",
        How::Exit => "leave",
    };
    let place = to.map_or("the map".into(), |hex| board.hex_name(hex));
    format!("{} may not {verb} {place}", board.unit_name(unit))
}

/// “, by “Mud””, to go before a full stop, or nothing.
pub(super) fn by_rule(rule: Option<RuleIx>, board: &Board) -> String {
    rule.map_or(String::new(), |rule| {
        format!(", by {}", board.rule_name(rule))
    })
}

impl OrderFault {
    pub(super) fn in_words(self, rule: RuleIx, board: &Board) -> String {
        let order = board.rule_name(rule);
        match self {
            Self::NotAnOrder => format!("{order} is not an order that can be given now."),
            Self::OtherSide => format!("{order} is an order of another side."),
            Self::Spent => format!("{order} is carried out only once in a game."),
            Self::Given(None) => format!("{order} has been given in this phase."),
            Self::Given(Some(unit)) => {
                let unit = board.unit_name(unit);
                format!("{unit} has had the order {order} in this phase.")
            }
            Self::Takes { unit, hex } => {
                let takes = match (unit, hex) {
                    (true, true) => "a unit and then a hex",
                    (true, false) => "a unit, and no hex",
                    (false, true) => "a hex, and no unit",
                    (false, false) => "no unit and no hex",
                };
                format!("The order {order} takes {takes}.")
            }
            Self::WrongUnit(unit) => {
                format!(
                    "{} cannot be given the order {order} now.",
                    board.unit_name(unit)
                )
            }
            Self::WrongHex(hex) => {
                format!("{order} cannot be ordered for {}.", board.hex_name(hex))
            }
            Self::ConditionsUnmet => format!("The conditions of the order {order} are not met."),
        }
    }
}
