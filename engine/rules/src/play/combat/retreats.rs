//! Retreats, and the morale checks that follow along their paths (C4, K6, K7, R6, R7).

use crate::board::{Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::{EliminationCause, LogEntry, Occasion, Pending, State};
use crate::rules::{CombatKind, Refusal, Retreat};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Crowded, RetreatChooser};

impl State {
    /// R4: a unit that routs runs by its owner's path. E3: so it retreats for an event.
    pub(in crate::play) fn call_for_own_retreat(&mut self, unit: UnitIx, hexes: u32) {
        let run = self.retreat_owed_by(unit, hexes);
        self.call_for_paths(Vec::from_iter(run));
    }

    /// C4: units retreat for a combat result, each so many hexes.
    pub(super) fn call_for_retreats(&mut self, lengths: &[(UnitIx, u32)]) {
        let retreats = lengths
            .iter()
            .filter_map(|&(unit, hexes)| self.retreat_from_combat(unit, hexes));
        self.call_for_paths(retreats.collect());
    }

    /// C4: eliminates those of the units that have no path, and waits for the path of one of the
    /// rest, if any is left.
    fn call_for_paths(&mut self, retreats: Vec<Retreat>) {
        let (owed, trapped): (Vec<_>, Vec<_>) = retreats
            .into_iter()
            .partition(|retreat| self.has_path(retreat));
        for Retreat { unit, .. } in trapped {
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
            left: own.map(|&(_, hex)| hex).collect(),
            ..Retreat::plain(unit, self.position.hex_of(unit)?, hexes)
        })
    }

    fn has_path(&self, retreat: &Retreat) -> bool {
        !self.situation().retreat_ways(retreat, &[]).is_empty()
    }

    /// A retreat with what K6 and K7 add to it after melee.
    fn retreat_from_combat(&self, unit: UnitIx, hexes: u32) -> Option<Retreat> {
        let mut retreat = self.retreat_owed_by(unit, hexes)?;
        let combat = self.combat.as_ref()?;
        let odds = &combat.odds;
        if odds.combat_kind != CombatKind::Melee {
            return Some(retreat);
        }
        let options = self.rules().retreat;
        if options.by == RetreatChooser::Enemy {
            let mut parties = odds.strikers().chain(odds.defenders.iter().copied());
            let enemy = parties.find(|&other| self.board.are_enemies(unit, other));
            retreat.chooser = enemy.and_then(|enemy| self.board[enemy].side);
        }
        let is_routed = self.situation().is_routed(unit);
        if options.crowded != Crowded::Eliminate && !is_routed && !self.has_path(&retreat) {
            retreat.crowded = options.crowded;
        }
        if options.crowded == Crowded::Displace {
            let parties = odds.attackers.iter().chain(&odds.defenders);
            retreat.not_to_displace = parties.chain(&combat.have_retreated).copied().collect();
        }
        Some(retreat)
    }

    /// K7: one of the units in the hex that a retreat has overfilled goes one hex further. If none
    /// can, the hex stays overfull.
    fn call_for_displacement(&mut self, cause: &Retreat, hex: Hex) {
        let mut owed = Vec::new();
        for unit in self.situation().displaceable(cause, cause.unit, hex) {
            if let Some(mut retreat) = self.retreat_from_combat(unit, 1) {
                retreat.displaced_by = Some(cause.unit);
                if self.has_path(&retreat) {
                    owed.push(retreat);
                }
            }
        }
        if !owed.is_empty() {
            self.pending = Some(Pending::Retreat(owed));
        }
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
    pub(crate) fn retreat(&mut self, retreat: &Retreat, path: &[Place]) {
        let Retreat { unit, from, .. } = *retreat;
        let is_routed = self.situation().is_routed(unit);
        self.announce(LogEntry::Retreated {
            unit,
            path: [&[Place::Hex(from)], path].concat(),
            is_routed,
            displaced_by: retreat.displaced_by,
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
        // K7: the checks wait for the whole chain of displacements.
        self.do_next(checks);
        if retreat.crowded == Crowded::Displace {
            self.call_for_displacement(retreat, last_hex);
        }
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
