//! Retreats, and the morale checks that follow along their paths (C4, R6, R7).

use super::{EliminationCause, Event, Occasion, Pending, State, Task};
use crate::board::{Place, UnitIx};
use crate::rules::{Refusal, Retreat};
use sandtable_format::hex::Hex;

impl State {
    /// Eliminates those with no path, and waits for one of the rest. False if none is left.
    pub(super) fn call_for_retreats(&mut self, units: &[UnitIx], hexes: u32) -> bool {
        let retreat = |&unit: &UnitIx| {
            let left = self
                .chain
                .iter()
                .filter(|(who, _)| *who == unit)
                .map(|&(_, hex)| hex)
                .collect();
            Some(Retreat {
                unit,
                from: self.position.hex_of(unit)?,
                hexes,
                left,
            })
        };
        let (trapped, owed): (Vec<_>, Vec<_>) = units
            .iter()
            .filter_map(retreat)
            .partition(|retreat| self.situation().retreat_ways(retreat, &[]).is_empty());
        for Retreat { unit, .. } in trapped {
            self.eliminate(
                unit,
                if self.situation().is_routed(unit) {
                    EliminationCause::NoRun
                } else {
                    EliminationCause::NoRetreat
                },
            );
        }
        self.pending = (!owed.is_empty()).then_some(Pending::Retreat(owed));
        self.pending.is_some()
    }

    pub(super) fn retreat(
        &mut self,
        owed: &[Retreat],
        unit: UnitIx,
        path: &[Place],
    ) -> Result<(), Refusal> {
        let retreat = owed
            .iter()
            .find(|retreat| retreat.unit == unit)
            .ok_or(Refusal::NotAmongThem(unit))?;
        self.situation().test_retreat(retreat, path)?;
        let is_routed = self.situation().is_routed(unit);
        let hexes: Vec<Hex> = path
            .iter()
            .filter_map(|&place| {
                if let Place::Hex(hex) = place {
                    Some(hex)
                } else {
                    None
                }
            })
            .collect();
        let checks: Vec<_> = hexes
            .iter()
            .flat_map(|&hex| self.checks_for(&[unit], hex))
            .collect();
        let whole = [Place::Hex(retreat.from)]
            .into_iter()
            .chain(path.iter().copied())
            .collect();
        self.events.push(Event::Retreated {
            unit,
            path: whole,
            is_routed,
        });
        for hex in hexes {
            self.chain.extend(
                self.position
                    .hex_of(unit)
                    .filter(|_| is_routed)
                    .map(|left| (unit, left)),
            );
            self.position.put(&self.board, unit, Place::Hex(hex));
            self.overrun(&[unit], Place::Hex(hex));
        }
        if path.last() == Some(&Place::Off) {
            self.eliminate(unit, EliminationCause::LeftMap);
        }
        if let Some(battle) = &mut self.battle {
            battle.have_retreated.extend([unit]);
        }
        self.do_next(checks);
        Ok(())
    }

    /// The checks that these units cause by entering a hex.
    pub(super) fn checks_for(&self, movers: &[UnitIx], hex: Hex) -> Vec<Task> {
        let occasion = |unit| {
            if movers.contains(&unit) {
                Occasion::Entered(hex)
            } else {
                Occasion::PassedThrough(hex)
            }
        };
        let units = self.situation().checks_in(movers, Place::Hex(hex));
        units
            .into_iter()
            .map(|unit| Task::Check(unit, occasion(unit)))
            .collect()
    }
}
