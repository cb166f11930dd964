//! Retreats, and the morale checks that follow along their paths (C4, R6, R7).

use crate::board::{Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::{EliminationCause, Event, Occasion, Pending, State};
use crate::rules::{Refusal, Retreat};
use sandtable_format::hex::Hex;

impl State {
    /// C4: eliminates those of the units that have no path, and waits for the path of one of the
    /// rest, if any is left.
    pub(super) fn call_for_retreats(&mut self, units: &[UnitIx], hexes: u32) {
        let mut owed = Vec::new();
        let mut trapped = Vec::new();
        for &unit in units {
            let Some(retreat) = self.retreat_owed_by(unit, hexes) else {
                continue;
            };
            if self.situation().retreat_ways(&retreat, &[]).is_empty() {
                trapped.push(unit);
            } else {
                owed.push(retreat);
            }
        }
        for unit in trapped {
            if self.situation().is_routed(unit) {
                self.eliminate(unit, EliminationCause::NoRun);
            } else {
                self.eliminate(unit, EliminationCause::NoRetreat);
            }
        }
        if !owed.is_empty() {
            self.pending = Some(Pending::Retreat(owed));
        }
    }

    fn retreat_owed_by(&self, unit: UnitIx, hexes: u32) -> Option<Retreat> {
        let run_from = self.hexes_run_from.iter();
        let own = run_from.filter(|&&(runner, _)| runner == unit);
        Some(Retreat {
            unit,
            from: self.position.hex_of(unit)?,
            hexes,
            left: own.map(|&(_, hex)| hex).collect(),
        })
    }

    /// The retreat, of those that are owed, which this path fulfils.
    pub(crate) fn check_retreat<'a>(
        &self,
        owed: &'a [Retreat],
        unit: UnitIx,
        path: &[Place],
    ) -> Result<&'a Retreat, Refusal> {
        let Some(retreat) = owed.iter().find(|retreat| retreat.unit == unit) else {
            return Err(Refusal::NotAmongThem(unit));
        };
        self.situation().check_retreat_path(retreat, path)?;
        Ok(retreat)
    }

    /// R7: the unit goes the whole way first, and the checks follow, hex by hex.
    pub(crate) fn retreat(&mut self, unit: UnitIx, from: Hex, path: &[Place]) {
        let is_routed = self.situation().is_routed(unit);
        self.announce(Event::Retreated {
            unit,
            path: [&[Place::Hex(from)], path].concat(),
            is_routed,
        });
        let mut checks = Vec::new();
        let mut last_hex = from;
        for hex in path.iter().filter_map(|place| place.hex()) {
            checks.extend(self.morale_checks_on_entering(&[unit], hex));
            if is_routed {
                self.hexes_run_from.insert((unit, last_hex));
            }
            self.position.put(&self.board, unit, Place::Hex(hex));
            self.overrun(&[unit], Place::Hex(hex));
            last_hex = hex;
        }
        if path.last() == Some(&Place::Off) {
            self.eliminate(unit, EliminationCause::LeftMap);
        }
        if let Some(combat) = &mut self.combat {
            combat.have_retreated.insert(unit);
        }
        self.do_next(checks);
    }

    /// R7: the checks that these units cause by entering a hex.
    pub(in crate::play) fn morale_checks_on_entering(
        &self,
        movers: &[UnitIx],
        hex: Hex,
    ) -> Vec<Task> {
        let mut checks = Vec::new();
        for unit in self.situation().checks_in(movers, Place::Hex(hex)) {
            let occasion = if movers.contains(&unit) {
                Occasion::Entered(hex)
            } else {
                Occasion::PassedThrough(hex)
            };
            checks.push(Task::CheckMorale(unit, occasion));
        }
        checks
    }
}
