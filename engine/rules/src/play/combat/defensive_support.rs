//! The defender's guns, which he may add once an attack is declared (K3).

use crate::board::UnitIx;
use crate::play::State;
use crate::rules::{Attack, CombatKind, Odds, Refusal};

impl State {
    /// K3: the units that could support the defence against an attack, in file order.
    pub(super) fn defensive_supporters(&self, odds: &Odds) -> Vec<UnitIx> {
        let rule = self.rules().combat.as_ref();
        let support = rule.and_then(|rule| rule.support.as_ref());
        if odds.combat_kind != CombatKind::Melee || !support.is_some_and(|it| it.defender) {
            return Vec::new();
        }
        let units = self.board.units();
        units
            .filter(|&unit| self.check_supporter(unit, odds).is_ok())
            .collect()
    }

    /// K3: each of the defender's guns supports once a phase.
    fn check_supporter(&self, unit: UnitIx, odds: &Odds) -> Result<(), Refusal> {
        let defender = odds.defenders.first();
        if defender.is_none_or(|&defender| self.board.are_enemies(unit, defender)) {
            return Err(Refusal::NotTheDefenders(unit));
        }
        if self.this_phase.have_supported.contains(&unit) {
            return Err(Refusal::HasSupported(unit));
        }
        self.situation()
            .check_defensive_support(unit, &odds.targets)
    }

    /// K3: what becomes of a declared attack if these units, in file order, support the defence.
    pub fn odds_with_support(&self, declared: &Odds, units: &[UnitIx]) -> Result<Odds, Refusal> {
        if units.is_empty() {
            return Err(Refusal::NoUnits);
        }
        for &unit in units {
            self.check_supporter(unit, declared)?;
        }
        let mut odds = self.situation().odds_of(Attack {
            supporters: &declared.supporters,
            defending_supporters: units,
            is_never_too_weak: true,
            ..Attack::by(&declared.attackers, &declared.origins, &declared.targets)
        })?;
        odds.lowered_to = declared.lowered_to;
        Ok(odds)
    }

    pub(crate) fn support_defense(&mut self, odds: Odds) {
        let supporters = &odds.defending_supporters;
        self.this_phase.have_supported.extend(supporters);
        self.call_for_combat_roll(odds.into());
    }
}
