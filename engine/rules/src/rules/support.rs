//! Guns that join a melee from afar, for the attacker (K2) or the defender (K3).

use super::{CombatKind, Factor, Refusal, Situation};
use crate::board::{Points, UnitIx};
use sandtable_format::hex::Hex;
use sandtable_format::model::Support;

impl Situation<'_> {
    fn support_rule(&self) -> Option<&Support> {
        self.chart.rules.combat.as_ref()?.support.as_ref()
    }

    /// K2: whether a unit is of one of the types that give support.
    pub fn gives_support(&self, unit: UnitIx) -> bool {
        let unit_type = self.board.counter(unit).unit_type.as_ref();
        self.chart.rules.is_support(unit_type)
    }

    /// K2, K3: a supporter adds its fire or, with none, its attack.
    pub fn supporting_factor(&self, unit: UnitIx) -> Factor {
        if self.printed(unit, Factor::Fire) == Points::ZERO {
            Factor::Attack
        } else {
            Factor::Fire
        }
    }

    /// K2, K3: the first of these hexes that a gun in `from` can support a fight in. It must stand
    /// outside enemy zones of control, and have the hex within range and sight.
    pub fn supported_hex(&self, unit: UnitIx, from: Hex, hexes: &[Hex]) -> Result<Hex, Refusal> {
        if self.in_enemy_zone(unit, from) {
            return Err(Refusal::SupporterEngaged(unit));
        }
        self.check_strike_ban(unit, from, CombatKind::Melee, hexes)?;
        let needs_sight = self.support_rule().is_none_or(Support::needs_sight);
        let mut refusal = Refusal::NoUnits;
        for &hex in hexes {
            let mut outcome = self.check_range(unit, from, hex);
            if needs_sight && outcome.is_ok() {
                outcome = self.check_sight(unit, from, hex);
            }
            match outcome {
                Ok(()) => return Ok(hex),
                Err(why) => refusal = why,
            }
        }
        Err(refusal)
    }

    /// K3: whether a unit is placed and fit to support the defence of these hexes.
    pub(crate) fn check_defensive_support(
        &self,
        unit: UnitIx,
        attacked: &[Hex],
    ) -> Result<(), Refusal> {
        if !self.gives_support(unit) {
            return Err(Refusal::GivesNoSupport(unit));
        }
        let from = self.is_armed(unit, CombatKind::Melee)?;
        if attacked.contains(&from) {
            return Err(Refusal::SupporterEngaged(unit));
        }
        self.supported_hex(unit, from, attacked)?;
        Ok(())
    }
}
