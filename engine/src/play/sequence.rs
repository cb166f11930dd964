//! The sequence of play (part S), and the stacking check that ends a phase (M3).

use super::{Event, Pending, State};
use crate::board::{Place, Status, UnitIx};
use crate::model::PhaseKind;
use crate::rules::{Refusal, victory};

impl State {
    /// Begins the current phase, and passes on through those that take no input.
    pub(super) fn begin_phase(&mut self) {
        loop {
            self.this_phase = Default::default();
            self.events.push(Event::PhaseBegan { turn: self.turn, phase: self.phase });
            if self.phase().kind != PhaseKind::Rally {
                return self.call_for_chances();
            }
            if !self.advance() {
                return;
            }
        }
    }

    /// Moves on to the next phase; false if the game ends instead.
    fn advance(&mut self) -> bool {
        let is_last_phase = self.phase + 1 == self.board.sequence.len();
        let is_over = is_last_phase && self.turn == self.board.turns;
        self.verdict = victory::at_once(&self.board, &self.position)
            .or_else(|| is_over.then(|| victory::on_points(&self.board, &self.position)));
        if let Some(verdict) = self.verdict {
            self.events.push(Event::GameOver(verdict));
            return false;
        }
        self.phase = if is_last_phase { 0 } else { self.phase + 1 };
        if is_last_phase {
            self.turn += 1;
            self.this_turn = Default::default();
            self.refill_pools();
        }
        true
    }

    pub(super) fn end_phase(&mut self) -> Result<(), Refusal> {
        self.no_draw_is_owed()?;
        if let Some(unit) = self.must_arrive() {
            return Err(Refusal::MustArrive(unit));
        }
        let can_step = |&unit: &UnitIx| {
            let situation = self.situation();
            self.march_of(&[unit])
                .or_else(|_| self.escorted_march(unit))
                .is_ok_and(|march| situation.next_to(march.at).into_iter().any(|to| situation.step(&march, to).is_ok()))
        };
        if let Some(unit) = self.excess().into_iter().find(can_step) {
            return Err(Refusal::Overstacked(self.position[unit].at, unit));
        }
        self.close_phase();
        Ok(())
    }

    /// The combat units in hexes that are over a limit that is checked at the end of the phase.
    pub fn excess(&self) -> Vec<UnitIx> {
        let situation = self.situation();
        let overfull =
            situation.overfull().filter(|place| matches!(place, Place::Hex(_)) && !situation.limit_binds_in_passing());
        overfull.flat_map(|place| situation.combat_units(place)).collect()
    }

    pub(super) fn lose_excess(&mut self, unit: UnitIx) -> Result<(), Refusal> {
        if !self.excess().contains(&unit) {
            return Err(Refusal::NotExcess(unit));
        }
        self.position.remove(&self.board, unit, Status::Eliminated);
        self.events.push(Event::LostToStacking(unit));
        self.close_phase();
        Ok(())
    }

    fn close_phase(&mut self) {
        if !self.excess().is_empty() {
            self.pending.push(Pending::LoseExcess);
        } else if self.advance() {
            self.begin_phase();
        }
    }
}
