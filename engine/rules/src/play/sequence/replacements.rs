//! Replacement steps (S5).

use crate::board::{Place, Presence, SideIx, UnitIx};
use crate::play::{LogEntry, State};
use crate::rules::{Refusal, Situation};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Order, PhaseKind};

impl State {
    /// S5: the steps that a side has to spend.
    pub fn replacements(&self, side: SideIx) -> u32 {
        self.replacement_steps[side.0]
    }

    /// S5: whether a unit in play could be given a step now, were there one and room for it.
    pub fn is_fit_for_replacement(&self, unit: UnitIx) -> bool {
        self.phase().kind == PhaseKind::Replace
            && self.is_reduced(unit)
            && self.acts(unit)
            && self.can_absorb_steps(unit)
            && self
                .situation()
                .check_replacement_ban(unit, self.position.hex_of(unit))
                .is_ok()
    }

    fn is_reduced(&self, unit: UnitIx) -> bool {
        self.board.is_combat(unit)
            && self.position.is_on_table(unit)
            && self.position[unit].step > 1
    }

    /// S5: a routed or unsupplied unit takes none.
    fn can_absorb_steps(&self, unit: UnitIx) -> bool {
        self.position[unit].order != Order::Routed && self.position[unit].is_supplied
    }

    /// S5: each side gets its steps for the turn, and loses the old ones unless they are `saved`.
    pub(super) fn receive_replacements(&mut self) {
        for side in self.board.sides() {
            let rule = self.board.scenario.replacements.get(&self.board[side].id);
            let rule = rule.copied().unwrap_or_default();
            if !rule.saved {
                self.replacement_steps[side.0] = 0;
            }
            if self.turn >= rule.from_turn.unwrap_or(1) {
                self.replacement_steps[side.0] += rule.per_turn;
            }
        }
    }

    pub(crate) fn check_replacement(&self, unit: UnitIx, hex: Option<Hex>) -> Result<(), Refusal> {
        let rule = "Replacements are spent only in a replacement phase";
        self.check_takes_orders(&[PhaseKind::Replace], rule, &[unit])?;
        let side = self.board[unit].side.ok_or(Refusal::NoReplacements)?;
        if self.replacements(side) == 0 {
            return Err(Refusal::NoReplacements);
        }
        if !self.board.is_combat(unit) {
            return Err(Refusal::NothingToReplace(unit));
        }
        let is_eliminated = self.position[unit].presence == Presence::Eliminated;
        match hex {
            Some(hex) if is_eliminated => self.check_rebuilding(unit, hex)?,
            None if !is_eliminated => self.check_restoring_a_step(unit)?,
            _ => return Err(Refusal::ReturnsAtHome(unit)),
        }
        self.situation()
            .check_replacement_ban(unit, hex.or(self.position.hex_of(unit)))
    }

    /// S5: an eliminated unit comes back on its last step, in a home hex that has room.
    fn check_rebuilding(&self, unit: UnitIx, hex: Hex) -> Result<(), Refusal> {
        if !self.situation().is_home(unit, hex) {
            return Err(Refusal::ReturnsAtHome(unit));
        }
        let mut rebuilt = self.position.clone();
        rebuilt[unit].step = self.board.counter(unit).steps();
        let situation = Situation {
            position: &rebuilt,
            ..self.situation()
        };
        situation.check_room_to_arrive(&[unit], Place::Hex(hex))
    }

    /// S5: a reduced unit gains a step. M3: where that makes it take more room, there must be room.
    fn check_restoring_a_step(&self, unit: UnitIx) -> Result<(), Refusal> {
        if !self.is_reduced(unit) {
            return Err(Refusal::NothingToReplace(unit));
        }
        if !self.can_absorb_steps(unit) {
            return Err(Refusal::UnfitForReplacements(unit));
        }
        let place = self.position[unit].at;
        let mut restored = self.position.clone();
        restored[unit].step -= 1;
        let situation = Situation {
            position: &restored,
            ..self.situation()
        };
        if situation.taken(place) > self.situation().taken(place) {
            situation.room_for(&[unit], place)?;
        }
        Ok(())
    }

    /// Adds a step to a reduced unit, or brings an eliminated one back in `hex`.
    pub(crate) fn replace(&mut self, unit: UnitIx, hex: Option<Hex>) {
        if let Some(side) = self.board[unit].side {
            self.replacement_steps[side.0] -= 1;
        }
        let Some(hex) = hex else {
            self.position[unit].step -= 1;
            self.announce(LogEntry::Replaced(unit, None));
            return;
        };
        let place = Place::Hex(hex);
        self.position[unit].step = self.board.counter(unit).steps();
        self.position[unit].is_supplied = true;
        self.position.bring_on(&self.board, unit, place, unit);
        self.announce(LogEntry::Replaced(unit, Some(hex)));
        self.overrun(&[unit], place);
    }
}
