//! What the designer's bans forbid (B).

use super::Subject;
use crate::board::{Place, RuleIx, UnitIx};
use crate::rules::{Refusal, Situation};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Banned, CombatKind, How};

impl Situation<'_> {
    /// The bans that forbid something for a subject, in file order.
    pub fn bans_on(&self, banned: Banned, subject: &Subject) -> impl Iterator<Item = RuleIx> {
        let bans = self.chart.special.bans(banned).iter();
        bans.filter(|ban| self.holds(&ban.when, subject))
            .map(|ban| ban.rule)
    }

    /// B: a banned step is refused, as if the hex were closed.
    pub(crate) fn check_step_ban(&self, step: &Subject) -> Result<(), Refusal> {
        let (Some(unit), Some(how)) = (step.unit, step.how) else {
            return Ok(());
        };
        match self.bans_on(Banned::Step, step).next() {
            Some(rule) => Err(Refusal::StepBanned {
                rule,
                // T11: a refusal names the marker, and not what is under it.
                unit: self.position[unit].hidden_in.unwrap_or(unit),
                how,
                to: step.to,
            }),
            None => Ok(()),
        }
    }

    /// As [`Self::check_step_ban`], for a unit by itself that has come as far as `from`.
    pub fn check_lone_step(
        &self,
        unit: UnitIx,
        from: Hex,
        to: Option<Hex>,
        how: How,
    ) -> Result<(), Refusal> {
        if !self.chart.special.forbids(Banned::Step) {
            return Ok(());
        }
        let standing = [(unit, Place::Hex(from))];
        self.check_step_ban(&Subject::step(unit, Some(from), to, how).with(&standing))
    }

    /// B: whether a unit in `from` may strike at these hexes. Each is tested by itself.
    pub fn check_strike_ban(
        &self,
        unit: UnitIx,
        from: Hex,
        kind: CombatKind,
        targets: &[Hex],
    ) -> Result<(), Refusal> {
        let banned = match kind {
            CombatKind::Melee => Banned::Attack,
            CombatKind::Fire => Banned::Fire,
        };
        if !self.chart.special.forbids(banned) {
            return Ok(());
        }
        let standing = [(unit, Place::Hex(from))];
        for target in targets {
            let strike = Subject::strike(unit, kind, std::slice::from_ref(target)).with(&standing);
            if let Some(rule) = self.bans_on(banned, &strike).next() {
                return Err(Refusal::StrikeBanned(rule, unit, kind, *target));
            }
        }
        Ok(())
    }

    /// B: whether a ban keeps the zone of a unit in `from` out of `to`.
    pub(in crate::rules) fn is_zone_banned(&self, unit: UnitIx, from: Hex, to: Hex) -> bool {
        if !self.chart.special.forbids(Banned::Zone) {
            return false;
        }
        let standing = [(unit, Place::Hex(from))];
        let reach = Subject {
            from: Some(from),
            to: Some(to),
            ..Subject::unit(unit).with(&standing)
        };
        self.bans_on(Banned::Zone, &reach).next().is_some()
    }

    /// B: whether a unit may take a replacement step where it stands or would return.
    pub(crate) fn check_replacement_ban(
        &self,
        unit: UnitIx,
        to: Option<Hex>,
    ) -> Result<(), Refusal> {
        let subject = Subject {
            to,
            ..Subject::unit(unit)
        };
        match self.bans_on(Banned::Replacement, &subject).next() {
            Some(rule) => Err(Refusal::ReplacementBanned(rule, unit)),
            None => Ok(()),
        }
    }
}
