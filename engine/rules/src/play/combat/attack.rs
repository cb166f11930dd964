//! The order to attack or to shoot (C1, C6, K1, K5).

use crate::board::UnitIx;
use crate::play::input::in_file_order;
use crate::play::{AttackOrder, Pending, State};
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
            CombatKind::Melee => self.check_not_attacked(hex)?,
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

    /// C1: each hex is attacked once a phase.
    fn check_not_attacked(&self, hex: Hex) -> Result<(), Refusal> {
        let mut attacks = self.this_phase.attacks.iter();
        if attacks.any(|&(_, target)| target == hex) {
            return Err(Refusal::WasAttacked(hex));
        }
        Ok(())
    }

    /// The shot that an order to these units would make.
    pub fn odds_of_fire(&self, units: &[UnitIx], hex: Hex) -> Result<Odds, Refusal> {
        let units = in_file_order(units);
        for &unit in &*units {
            self.may_strike(unit, CombatKind::Fire, hex)?;
        }
        let is_never_too_weak = false;
        self.situation()
            .odds(CombatKind::Fire, &units, &[hex], is_never_too_weak)
    }

    /// The attack that an order would make.
    pub fn odds_of_attack(&self, order: &AttackOrder) -> Result<Odds, Refusal> {
        let units = in_file_order(&order.units);
        self.check_attackers_and_hexes(&units, &order.hexes)?;
        let ends_a_contact = self.check_contacts(&units, &order.hexes)?;
        let situation = self.situation();
        let mut odds = situation.odds(CombatKind::Melee, &units, &order.hexes, ends_a_contact)?;
        if let Some(heading) = &order.heading {
            odds.lowered_to = Some(self.check_lower_odds(&odds, heading)?);
        }
        Ok(odds)
    }

    /// K1: whether this turn's rules let one attack take on several hexes.
    pub fn allows_several_hexes(&self) -> bool {
        let rule = self.rules().combat.as_ref();
        rule.is_some_and(|rule| rule.allows_several_hexes())
    }

    /// K5: whether this turn's rules let the attacker choose a lower column.
    pub fn allows_lower_odds(&self) -> bool {
        self.rules()
            .combat
            .as_ref()
            .is_some_and(|rule| rule.lower_odds)
    }

    fn check_attackers_and_hexes(&self, units: &[UnitIx], hexes: &[Hex]) -> Result<(), Refusal> {
        if units.is_empty() || hexes.is_empty() {
            return Err(Refusal::NoUnits);
        }
        let situation = self.situation();
        for &unit in units {
            self.check_has_attack(unit)?;
            if hexes.len() > 1 && !self.allows_several_hexes() {
                return Err(Refusal::OneHexAtATime);
            }
            for &hex in hexes {
                if situation.enemies(unit, hex).next().is_none() {
                    return Err(Refusal::NoTarget(CombatKind::Melee, hex));
                }
            }
            let from = situation.is_armed(unit, CombatKind::Melee)?;
            situation.part_in_melee(unit, from, hexes)?;
        }
        for &hex in hexes {
            self.check_not_attacked(hex)?;
        }
        Ok(())
    }

    /// K5: the column with this heading, if it is no further right than the one reached.
    fn check_lower_odds(&self, odds: &Odds, heading: &str) -> Result<usize, Refusal> {
        if !self.allows_lower_odds() {
            return Err(Refusal::NoLowerOdds);
        }
        let chosen = odds.table.column_headed(heading);
        let chosen = chosen.ok_or(Refusal::NoSuchColumn)?;
        if odds.column_reached().is_none_or(|reached| chosen > reached) {
            return Err(Refusal::ColumnNotReached);
        }
        Ok(chosen)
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
        let guns = self.defensive_supporters(&odds);
        if guns.is_empty() {
            self.call_for_combat_roll(odds.into());
        } else {
            self.pending = Some(Pending::Support(odds.into(), guns));
        }
    }

    pub(crate) fn call_for_combat_roll(&mut self, odds: Arc<Odds>) {
        if odds.column().is_some() {
            self.pending = Some(Pending::CombatRoll(odds));
        } else {
            // C2: under `no-effect`, an attack below the table is spent without a roll.
            self.settle_combat(odds, None);
        }
    }
}
