//! The advance after combat (C5).

use super::results::{Combat, Party};
use crate::board::{Place, UnitIx};
use crate::play::{Event, Pending, State};
use crate::rules::{CombatKind, Refusal};
use sandtable_format::hex::Hex;

impl State {
    /// Ends the combat, and offers the advance if there is one.
    pub(crate) fn close_combat(&mut self) {
        let Some(combat) = self.combat.take() else {
            return;
        };
        for &hex in &combat.odds.targets {
            let units = self.units_that_may_advance(&combat, hex);
            if !units.is_empty() {
                self.pending = Some(Pending::Advance(hex, units));
                return;
            }
        }
    }

    /// C5: once melee has emptied the hex, the attackers that stood fast and can enter it.
    fn units_that_may_advance(&self, combat: &Combat, hex: Hex) -> Vec<UnitIx> {
        let rule = self.rules().combat.as_ref();
        if combat.odds.combat_kind != CombatKind::Melee || !rule.is_some_and(|rule| rule.advance) {
            return Vec::new();
        }
        let situation = self.situation();
        if situation.combat_units(Place::Hex(hex)).next().is_some() {
            return Vec::new();
        }
        let can_enter = |unit| {
            situation
                .cost(unit, self.position.hex_of(unit), hex)
                .is_ok()
                && situation.room_for(&[unit], Place::Hex(hex)).is_ok()
        };
        self.survivors(&combat.odds, Party::Attacker)
            .filter(|&unit| combat.has_stood_fast(unit) && can_enter(unit))
            .collect()
    }

    pub(crate) fn check_advance(
        &self,
        units: &[UnitIx],
        offered: &[UnitIx],
        hex: Hex,
    ) -> Result<(), Refusal> {
        if units.is_empty() {
            return Err(Refusal::NoUnits);
        }
        if let Some(&unit) = units.iter().find(|unit| !offered.contains(unit)) {
            return Err(Refusal::CannotAdvance(unit));
        }
        self.situation().room_for(units, Place::Hex(hex))
    }

    pub(crate) fn advance(&mut self, units: Vec<UnitIx>, hex: Hex) {
        for &unit in &units {
            self.position.put(&self.board, unit, Place::Hex(hex));
        }
        self.announce(Event::Advanced(units.clone(), hex));
        self.overrun(&units, Place::Hex(hex));
    }
}
