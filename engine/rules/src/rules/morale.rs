//! What a morale check needs (R1).

use super::{Cause, Modifier, Situation};
use crate::board::{Board, Place, Status, UnitIx};
use sandtable_format::model::{Die, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct MoraleCheck {
    pub unit: UnitIx,
    pub die: Die,
    pub morale: i32,
    pub modifiers: Vec<Modifier>,
}

impl MoraleCheck {
    /// The rolls that pass, before modifiers. It may be empty.
    pub fn passing(&self) -> Span {
        Span {
            low: *self.die.totals().start(),
            high: self.morale - Modifier::on_die(&self.modifiers),
        }
    }

    /// “its morale is 4, and the roll is modified: Duke −1”.
    pub fn terms(&self, board: &Board) -> String {
        let modifiers = Modifier::list(self.modifiers.iter(), board);
        let joint = if modifiers.is_empty() {
            ""
        } else {
            ", and the roll is modified: "
        };
        format!("its morale is {}{joint}{modifiers}", self.morale)
    }

    /// “rolled 5 (Duke −1) for 4 against morale 4”.
    pub fn explain(&self, roll: i32, board: &Board) -> String {
        format!(
            "{} against morale {}",
            Modifier::roll_in_words(roll, &self.modifiers, board),
            self.morale
        )
    }
}

impl Situation<'_> {
    /// `None` if the game has no morale rule, or the counter no morale.
    pub(crate) fn morale_check(&self, unit: UnitIx) -> Option<MoraleCheck> {
        let rule = self.chart.rules.morale.as_ref()?;
        let counter = self.board.counter(unit);
        let piece = &self.position[unit];
        let morale = counter.morale.at(piece.step)? as i32;
        let layout = self.board.ground().layout;
        let is_near = |&leader: &UnitIx| match (piece.at, self.position[leader].at) {
            (Place::Hex(here), Place::Hex(there)) => {
                layout.distance(here, there) <= rule.leader_range as i32
            }
            (here, there) => here == there,
        };
        let own = self.board.units().filter(|&other| {
            self.is_leader(other) && self.board[other].side == self.board[unit].side
        });
        let best = own
            .filter(is_near)
            .filter_map(|leader| Some((-self.board.counter(leader).command?, leader)))
            .min();
        let mut terms = Vec::from_iter(best.map(|(help, leader)| (Cause::Leader(leader), help)));
        match piece.status {
            Status::Disrupted => terms.push((Cause::Disrupted, rule.modifiers.disrupted)),
            Status::Routed => terms.push((Cause::Routed, rule.modifiers.routed)),
            _ => {}
        }
        if let Place::Hex(hex) = piece.at {
            terms.extend(
                self.covers(hex)
                    .map(|(kind, cover)| (Cause::Terrain(kind), cover.morale)),
            );
            if layout
                .neighbours(hex)
                .into_iter()
                .any(|next| self.enemies(unit, next).next().is_some())
            {
                terms.push((Cause::NextToEnemy, rule.modifiers.next_to_enemy));
            }
        }
        terms.extend(
            counter
                .morale_modifier
                .filter(|_| rule.counter_modifier)
                .map(|amount| (Cause::Counter, amount)),
        );
        let modifiers = terms
            .into_iter()
            .flat_map(|(cause, amount)| Modifier::of(cause, 0, amount))
            .collect();
        Some(MoraleCheck {
            unit,
            die: rule.die.unwrap_or_default(),
            morale,
            modifiers,
        })
    }
}
