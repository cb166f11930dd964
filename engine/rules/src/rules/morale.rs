//! What a morale check needs (R1).

use super::{Adjustment, Situation, Subject};
use crate::board::{Board, Cause, Place, UnitIx};
use sandtable_format::model::{Affected, Die, Span};

/// R1: a unit's morale check before the roll.
#[derive(Clone, Debug, PartialEq)]
pub struct MoraleCheck {
    pub unit: UnitIx,
    pub die: Die,
    pub morale: i32,
    pub adjustments: Vec<Adjustment>,
}

impl MoraleCheck {
    /// The rolls that pass, before modifiers. It may be empty.
    pub fn passing(&self) -> Span {
        Span {
            low: *self.die.totals().start(),
            high: self.morale - Adjustment::on_die(&self.adjustments),
        }
    }

    /// “its morale is 4, and the roll is modified: Duke −1”.
    pub fn terms(&self, board: &Board) -> String {
        let morale = self.morale;
        if self.adjustments.is_empty() {
            return format!("its morale is {morale}");
        }
        let modifiers = Adjustment::list(self.adjustments.iter(), board);
        format!("its morale is {morale}, and the roll is modified: {modifiers}")
    }

    /// “rolled 5 (Duke −1) for 4 against morale 4”.
    pub fn explain(&self, roll: i32, board: &Board) -> String {
        let rolled = Adjustment::roll_in_words(roll, &self.adjustments, board);
        format!("{rolled} against morale {}", self.morale)
    }

    fn add_to_roll(&mut self, cause: Cause, amount: i32) {
        self.adjustments.extend(Adjustment::of(cause, 0, amount));
    }
}

impl Situation<'_> {
    /// R1: a unit's check. `None` if the game has no morale rule, or the counter no morale.
    pub(crate) fn morale_check(&self, unit: UnitIx) -> Option<MoraleCheck> {
        let rule = self.chart.rules.morale.as_ref()?;
        let counter = self.board.counter(unit);
        let piece = &self.position[unit];
        let mut check = MoraleCheck {
            unit,
            die: rule.die.unwrap_or_default(),
            morale: counter.morale.at(piece.step)? as i32,
            adjustments: Vec::new(),
        };
        if let Some((leader, command)) = self.best_leader_near(unit, rule.leader_range as i32) {
            check.add_to_roll(Cause::Leader(leader), -command);
        }
        let subject = Subject::unit(unit);
        let built_in = self.holding(&self.chart.special.built_in.of_morale, &subject);
        check.adjustments.extend(built_in.as_adjustments());
        if rule.counter_modifier
            && let Some(amount) = counter.morale_modifier
        {
            check.add_to_roll(Cause::Counter, amount);
        }
        let modifiers = self.modifiers_of(Affected::Morale, &subject);
        check.adjustments.extend(modifiers.as_adjustments());
        Some(check)
    }

    /// R1: the best friendly leader within range or in the same box, with his `command`. Of equals
    /// it is the first in the file.
    fn best_leader_near(&self, unit: UnitIx, range: i32) -> Option<(UnitIx, i32)> {
        let layout = self.board.ground().layout;
        let is_near = |&leader: &UnitIx| match (self.position[unit].at, self.position[leader].at) {
            (Place::Hex(here), Place::Hex(there)) => layout.distance(here, there) <= range,
            (here, there) => here == there,
        };
        self.leaders_of(unit)
            .filter(is_near)
            .filter_map(|leader| Some((leader, self.board.counter(leader).command?)))
            .min_by_key(|&(_, command)| -command)
    }
}
