//! Replacement steps (S5).

use super::{Event, State};
use crate::board::{Place, SideIx, Status, UnitIx};
use crate::rules::Refusal;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;

impl State {
    /// The steps that a side has to spend.
    pub fn replacements(&self, side: SideIx) -> u32 {
        self.replacements[side.0]
    }

    /// Whether a unit on the map or a track could be given a step now, were there one to give and room for it.
    pub fn is_fit_for_replacement(&self, unit: UnitIx) -> bool {
        let piece = &self.position[unit];
        let is_reduced = self.board.is_combat(unit) && piece.at != Place::Off && piece.step > 1;
        self.phase().kind == PhaseKind::Replace
            && is_reduced
            && self.acts(unit)
            && self.can_absorb_steps(unit)
    }

    fn can_absorb_steps(&self, unit: UnitIx) -> bool {
        self.position[unit].status != Status::Routed && self.position[unit].is_supplied
    }

    pub(super) fn receive_replacements(&mut self) {
        for side in self.board.sides() {
            let rule = self
                .board
                .scenario
                .replacements
                .get(&self.board[side].id)
                .copied()
                .unwrap_or_default();
            let new = if self.turn >= rule.from_turn.unwrap_or(1) {
                rule.per_turn
            } else {
                0
            };
            self.replacements[side.0] = new
                + if rule.saved {
                    self.replacements[side.0]
                } else {
                    0
                };
        }
    }

    /// Adds a step to a reduced unit, or brings an eliminated one back on its last step in `hex`.
    pub(super) fn replace(&mut self, unit: UnitIx, hex: Option<Hex>) -> Result<(), Refusal> {
        self.takes_orders(
            &[PhaseKind::Replace],
            "Replacements are spent only in a replacement phase",
            &[unit],
        )?;
        let steps = &mut self.replacements[self.board[unit].side.ok_or(Refusal::NoReplacements)?.0];
        *steps = steps.checked_sub(1).ok_or(Refusal::NoReplacements)?;
        let piece = self.position[unit].clone();
        match (piece.status, hex) {
            _ if !self.board.is_combat(unit) => return Err(Refusal::NothingToReplace(unit)),
            (Status::Eliminated, Some(hex)) if self.situation().is_home(unit, hex) => {
                self.position[unit].step = self.board.counter(unit).steps();
                self.position[unit].is_supplied = true;
                self.situation().arrive(&[unit], Place::Hex(hex), false)?;
                self.position
                    .bring_on(&self.board, unit, Place::Hex(hex), unit);
            }
            (Status::Eliminated, _) | (_, Some(_)) => return Err(Refusal::ReturnsAtHome(unit)),
            _ if piece.at == Place::Off || piece.step == 1 => {
                return Err(Refusal::NothingToReplace(unit));
            }
            _ if !self.can_absorb_steps(unit) => return Err(Refusal::UnfitForReplacements(unit)),
            _ => {
                let before = self.situation().taken(piece.at);
                self.position[unit].step -= 1;
                if self.situation().taken(piece.at) > before {
                    self.situation().room_for(&[unit], piece.at)?;
                }
            }
        }
        self.events.push(Event::Replaced(unit, hex));
        if let Some(hex) = hex {
            self.overrun(&[unit], Place::Hex(hex));
        }
        Ok(())
    }
}
