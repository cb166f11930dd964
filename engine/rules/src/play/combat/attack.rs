//! The order to attack or to shoot (C1, C6).

use crate::board::UnitIx;
use crate::play::{Event, Pending, State};
use crate::rules::{CombatKind, Odds, Refusal};
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use std::sync::Arc;

impl State {
    /// The way in which this phase is fought, if it is.
    pub fn combat_kind(&self) -> Option<CombatKind> {
        match self.phase().kind {
            PhaseKind::Combat => Some(CombatKind::Melee),
            PhaseKind::Fire | PhaseKind::DefensiveFire => Some(CombatKind::Fire),
            _ => None,
        }
    }

    /// Whether a unit still has an attack or a shot in this phase, at whatever hex.
    pub fn may_attack(&self, unit: UnitIx, combat_kind: CombatKind) -> Result<(), Refusal> {
        match combat_kind {
            CombatKind::Melee => self.check_has_attack(unit),
            CombatKind::Fire => self.check_has_shot(unit),
        }
    }

    /// C1: each unit attacks once a phase.
    fn check_has_attack(&self, unit: UnitIx) -> Result<(), Refusal> {
        let rule = "Units attack only in a combat phase";
        self.check_takes_orders(&[PhaseKind::Combat], rule, &[unit])?;
        self.situation().is_armed(unit, CombatKind::Melee)?;
        if self.attacks_made_by(unit) > 0 {
            return Err(Refusal::HasAttacked(unit));
        }
        Ok(())
    }

    /// C6: a unit shoots once in a fire phase, and as often as the rules say in defensive fire.
    fn check_has_shot(&self, unit: UnitIx) -> Result<(), Refusal> {
        let phases = [PhaseKind::Fire, PhaseKind::DefensiveFire];
        self.check_takes_orders(&phases, "Units shoot only in a fire phase", &[unit])?;
        self.situation().is_armed(unit, CombatKind::Fire)?;
        if self.has_fired_marker(unit) {
            return Err(Refusal::HasFiredThisTurn(unit));
        }
        let shots = match self.phase().kind {
            PhaseKind::DefensiveFire => self.defensive_shots().unwrap_or(u32::MAX),
            _ => 1,
        };
        if self.attacks_made_by(unit) >= shots {
            return Err(Refusal::HasFired(unit));
        }
        Ok(())
    }

    fn attacks_made_by(&self, unit: UnitIx) -> u32 {
        let attacks = self.this_phase.attacks.iter();
        attacks.filter(|&&(attacker, _)| attacker == unit).count() as u32
    }

    fn defensive_shots(&self) -> Option<u32> {
        self.rules().fire.as_ref()?.defensive_shots
    }

    /// C6: whether a unit has had its one shot of the turn, under `fired_markers`.
    pub fn has_fired_marker(&self, unit: UnitIx) -> bool {
        let rule = self.rules().fire.as_ref();
        rule.is_some_and(|rule| rule.fired_markers) && self.this_turn.have_fired.contains(&unit)
    }

    /// Whether a unit may take part in an attack on a hex now, whatever the odds come to.
    pub fn may_strike(
        &self,
        unit: UnitIx,
        combat_kind: CombatKind,
        hex: Hex,
    ) -> Result<(), Refusal> {
        self.may_attack(unit, combat_kind)?;
        let situation = self.situation();
        situation.check_target(unit, combat_kind, hex)?;
        let attacks = &self.this_phase.attacks;
        match combat_kind {
            // C1: each hex is attacked once a phase.
            CombatKind::Melee => {
                if attacks.iter().any(|&(_, target)| target == hex) {
                    return Err(Refusal::WasAttacked(hex));
                }
            }
            // C6: unless its shots are counted, a unit shoots once at each hex.
            CombatKind::Fire => {
                if self.defensive_shots().is_none() && attacks.contains(&(unit, hex)) {
                    return Err(Refusal::HasFiredAt(unit, hex));
                }
            }
        }
        // S2: defensive fire in an activation is aimed at the active formation.
        if let Some(active) = &self.phase().targets {
            let mut enemies = situation.enemies(unit, hex);
            if !enemies.any(|enemy| active.contains(&enemy)) {
                return Err(Refusal::NotActive(hex));
            }
        }
        Ok(())
    }

    /// The attack or shot that an order to these units, in file order, would make.
    pub fn odds(
        &self,
        combat_kind: CombatKind,
        units: &[UnitIx],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        for &unit in units {
            self.may_strike(unit, combat_kind, hex)?;
        }
        self.situation().odds(combat_kind, units, hex)
    }

    pub(crate) fn attack(&mut self, odds: Odds) {
        for unit in odds.strikers() {
            for &hex in &odds.targets {
                self.this_phase.attacks.push((unit, hex));
            }
            if odds.combat_kind == CombatKind::Fire {
                self.this_turn.have_fired.insert(unit);
            }
        }
        let odds = Arc::new(odds);
        if odds.column().is_some() {
            self.pending = Some(Pending::CombatRoll(odds));
        } else {
            // C2: under `no-effect`, an attack below the table is spent without a roll.
            self.announce(Event::Fought(odds, None));
        }
    }
}
