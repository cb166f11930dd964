//! An attack or a shot, from the order to the advance (C1, C5, C6).

use super::results::{Party, steps_of};
use super::{Event, Pending, State, Task};
use crate::board::{Place, Points, UnitIx};
use crate::rules::{CombatKind, Factor, Odds, Refusal};
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A combat whose result is being carried out.
#[derive(Clone, Debug)]
pub(super) struct Battle {
    pub odds: Arc<Odds>,
    /// The printed strengths with which the attacker and the defender began.
    pub strengths: [Points; 2],
    /// Units that have routed or run again in it.
    pub have_run: BTreeSet<UnitIx>,
    pub have_retreated: BTreeSet<UnitIx>,
}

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
            CombatKind::Melee => self.takes_orders(
                &[PhaseKind::Combat],
                "Units attack only in a combat phase",
                &[unit],
            )?,
            CombatKind::Fire => {
                let kinds = [PhaseKind::Fire, PhaseKind::DefensiveFire];
                self.takes_orders(&kinds, "Units shoot only in a fire phase", &[unit])?
            }
        }
        self.situation().is_armed(unit, combat_kind)?;
        let struck = self
            .this_phase
            .blows
            .iter()
            .filter(|(by, _)| *by == unit)
            .count() as u32;
        let rule = self.situation().chart.rules.fire.as_ref();
        let shots = match self.phase().kind {
            PhaseKind::DefensiveFire => rule
                .and_then(|rule| rule.defensive_shots)
                .unwrap_or(u32::MAX),
            _ => 1,
        };
        match combat_kind {
            CombatKind::Melee if struck > 0 => Err(Refusal::HasAttacked(unit)),
            CombatKind::Fire if self.has_fired_marker(unit) => Err(Refusal::HasFiredThisTurn(unit)),
            CombatKind::Fire if struck >= shots => Err(Refusal::HasFired(unit)),
            _ => Ok(()),
        }
    }

    pub fn has_fired_marker(&self, unit: UnitIx) -> bool {
        self.situation()
            .chart
            .rules
            .fire
            .as_ref()
            .is_some_and(|rule| rule.fired_markers)
            && self.this_turn.have_fired.contains(&unit)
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
        let blows = &self.this_phase.blows;
        situation.bears_on(unit, combat_kind, hex)?;
        let is_counted = situation
            .chart
            .rules
            .fire
            .as_ref()
            .is_some_and(|rule| rule.defensive_shots.is_some());
        match (combat_kind, &self.phase().targets) {
            (CombatKind::Melee, _) if blows.iter().any(|&(_, at)| at == hex) => {
                Err(Refusal::WasAttacked(hex))
            }
            (CombatKind::Fire, _) if !is_counted && blows.contains(&(unit, hex)) => {
                Err(Refusal::HasFiredAt(unit, hex))
            }
            (_, Some(active))
                if !situation
                    .enemies(unit, hex)
                    .any(|enemy| active.contains(&enemy)) =>
            {
                Err(Refusal::NotActive(hex))
            }
            _ => Ok(()),
        }
    }

    /// The attack or shot that an order to these units, in file order, would make.
    pub fn odds(
        &self,
        combat_kind: CombatKind,
        units: &[UnitIx],
        hex: Hex,
    ) -> Result<Odds, Refusal> {
        units
            .iter()
            .try_for_each(|&unit| self.may_strike(unit, combat_kind, hex))?;
        self.situation().odds(combat_kind, units, hex)
    }

    pub(super) fn engage(
        &mut self,
        combat_kind: CombatKind,
        units: &[UnitIx],
        hex: Hex,
    ) -> Result<(), Refusal> {
        let odds = Arc::new(self.odds(combat_kind, units, hex)?);
        self.this_phase
            .blows
            .extend(units.iter().map(|&unit| (unit, hex)));
        self.this_turn
            .have_fired
            .extend(units.iter().filter(|_| combat_kind == CombatKind::Fire));
        match odds.column() {
            Some(_) => self.pending = Some(Pending::CombatRoll(odds)),
            None => self.events.push(Event::Fought(odds, None)),
        }
        Ok(())
    }

    pub(super) fn settle_battle(&mut self, odds: Arc<Odds>, roll: i32) {
        let steps = steps_of(odds.cell(roll), self.board.game());
        self.do_next(
            steps
                .into_iter()
                .map(Task::Apply)
                .chain([Task::CloseBattle]),
        );
        self.events.push(Event::Fought(odds.clone(), Some(roll)));
        let strengths =
            [Party::Attacker, Party::Defender].map(|party| self.strength_of(&odds, party));
        self.battle = Some(Battle {
            odds,
            strengths,
            have_run: BTreeSet::new(),
            have_retreated: BTreeSet::new(),
        });
    }

    /// A party's combat units that are still on the map.
    pub(super) fn survivors(&self, odds: &Odds, party: Party) -> Vec<UnitIx> {
        let units = if party == Party::Attacker {
            &odds.attackers
        } else {
            &odds.defenders
        };
        units
            .iter()
            .copied()
            .filter(|&unit| self.board.is_combat(unit) && self.position.hex_of(unit).is_some())
            .collect()
    }

    pub(super) fn strength_of(&self, odds: &Odds, party: Party) -> Points {
        let factor = if party == Party::Attacker {
            Factor::Attack
        } else {
            Factor::Defense
        };
        self.survivors(odds, party)
            .into_iter()
            .map(|unit| self.situation().printed(unit, factor))
            .sum()
    }

    /// Offers the advance, if there is one.
    pub(super) fn close_battle(&mut self) {
        let Some(Battle {
            odds,
            have_run,
            have_retreated,
            ..
        }) = self.battle.take()
        else {
            return;
        };
        let situation = self.situation();
        let place = Place::Hex(odds.hex);
        let is_offered = odds.combat_kind == CombatKind::Melee
            && situation
                .chart
                .rules
                .combat
                .as_ref()
                .is_some_and(|rule| rule.advance)
            && situation.combat_units(place).next().is_none();
        let mut among = self.survivors(&odds, Party::Attacker);
        among.retain(|&unit| {
            is_offered
                && !have_run.contains(&unit)
                && !have_retreated.contains(&unit)
                && situation
                    .cost(unit, self.position.hex_of(unit), odds.hex)
                    .is_ok()
                && situation.room_for(&[unit], place).is_ok()
        });
        self.pending = (!among.is_empty()).then_some(Pending::Advance(odds.hex, among));
    }

    pub(super) fn advance(
        &mut self,
        hex: Hex,
        among: &[UnitIx],
        units: &[UnitIx],
    ) -> Result<(), Refusal> {
        if let Some(&unit) = units.iter().find(|unit| !among.contains(unit)) {
            return Err(Refusal::CannotAdvance(unit));
        }
        units.first().ok_or(Refusal::NoUnits)?;
        self.situation().room_for(units, Place::Hex(hex))?;
        for &unit in units {
            self.position.put(&self.board, unit, Place::Hex(hex));
        }
        self.events.push(Event::Advanced(units.to_vec(), hex));
        self.overrun(units, Place::Hex(hex));
        Ok(())
    }
}
