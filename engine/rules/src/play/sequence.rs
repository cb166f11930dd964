//! The sequence of play (part S), and the stacking check that ends a phase (M3).

use super::{EliminationCause, Event, Pending, State, Task};
use crate::board::{Chit, PhaseIx, Place, Status, UnitIx};
use crate::rules::{Refusal, victory};
use sandtable_format::model::{FormationId, PhaseKind};

impl State {
    pub(super) fn begin_phase(&mut self) {
        self.this_phase = Default::default();
        self.note_phase_start();
        self.events.push(Event::PhaseBegan {
            turn: self.turn,
            phase: self.phase,
        });
        self.events.extend(
            matches!(self.phase.chit_and_step, Some((_, 0)))
                .then_some(Event::ChitDrawn(self.phase)),
        );
        self.trace_supply();
        match self.phase().kind {
            PhaseKind::Activate => {
                let chits = &self.phase().chits;
                self.cup = (0..chits.len())
                    .filter(|&chit| self.takes_the_field(&chits[chit]))
                    .collect();
                self.do_next([Task::ClosePhase]);
            }
            PhaseKind::Rally => {
                self.do_next([Task::ClosePhase]);
                self.call_for_rallies();
            }
            _ => self.call_for_chances(),
        }
    }

    /// A chit stays out of the cup while its formation has nothing in play and nothing due.
    pub(super) fn takes_the_field(&self, chit: &Chit) -> bool {
        let mut due = self
            .board
            .arrivals()
            .filter(|&it| self.board[it].turn <= self.turn)
            .flat_map(|it| &self.board[it].units);
        chit.units
            .iter()
            .any(|&unit| self.position.whereabouts(unit) != Place::Off)
            || due.any(|unit| {
                self.position[*unit].status == Status::Waiting && chit.units.contains(unit)
            })
    }

    /// The chits that have not been drawn in this phase.
    pub fn cup(&self) -> impl Iterator<Item = &Chit> {
        self.cup
            .iter()
            .map(|&chit| &self.board.sequence[self.phase.phase].chits[chit])
    }

    pub(super) fn draw_chit(&mut self, formation: &FormationId) -> Result<(), Refusal> {
        let drawn = self
            .cup()
            .position(|chit| chit.formation == *formation)
            .ok_or(Refusal::NotInCup)?;
        self.phase.chit_and_step = Some((self.cup.remove(drawn), 0));

        self.do_next([Task::BeginPhase]);
        Ok(())
    }

    pub(super) fn begin_turn(&mut self) {
        self.turn += 1;
        self.this_turn = Default::default();
        self.cup.clear();
        self.refill_pools();
        self.receive_replacements();
    }

    /// Takes off what is over the stacking limit, looks for a winner, and goes on to what comes next.
    pub(super) fn close_phase(&mut self) {
        // Stacking binds when a player ends a phase, which he does not do in these.
        if !matches!(self.phase().kind, PhaseKind::Rally | PhaseKind::Activate)
            && !self.excess().is_empty()
        {
            self.pending = Some(Pending::LoseExcess);
            return self.do_next([Task::ClosePhase]);
        }
        let steps = self
            .board
            .chit(self.phase)
            .map_or(0, |chit| chit.steps.len());
        let next_step = self
            .phase
            .chit_and_step
            .map(|(chit, step)| (chit, step + 1))
            .filter(|&(_, step)| step < steps);
        let ends_turn = next_step.is_none()
            && self.cup.is_empty()
            && self.phase.phase + 1 == self.board.sequence.len();
        self.verdict = victory::at_once(&self.board, &self.position);
        if self.verdict.is_none() && ends_turn && self.turn == self.board.turns {
            self.reveal_all();
            self.verdict = Some(victory::on_points(&self.board, &self.position));
        }
        if let Some(verdict) = self.verdict {
            return self.events.push(Event::GameOver(verdict));
        }
        self.phase.chit_and_step = next_step;
        if ends_turn {
            self.phase = PhaseIx::default();
            self.begin_turn();
        } else if next_step.is_none() && !self.cup.is_empty() {
            self.this_phase = Default::default();
            self.note_phase_start();
            return self.do_next([Task::Await(Pending::DrawChit)]);
        } else if next_step.is_none() {
            self.phase.phase += 1;
        }
        self.do_next([Task::BeginPhase]);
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
                .is_ok_and(|march| {
                    situation
                        .next_to(march.at)
                        .into_iter()
                        .any(|to| situation.step(&march, to).is_ok())
                })
        };
        if let Some(unit) = self.excess().into_iter().find(can_step) {
            let place = self.position[unit].at;
            return Err(Refusal::Overstacked(
                place,
                self.situation().limit(place).unwrap_or(0),
                unit,
            ));
        }
        self.do_next([Task::ClosePhase]);
        Ok(())
    }

    /// The combat units in hexes that are over a limit that is checked at the end of the phase.
    pub fn excess(&self) -> Vec<UnitIx> {
        let situation = self.situation();
        if situation.limit_binds_in_passing() {
            return Vec::new();
        }
        let overfull = situation
            .overfull()
            .filter(|place| matches!(place, Place::Hex(_)));
        overfull
            .flat_map(|place| situation.combat_units(place))
            .collect()
    }

    pub(super) fn lose_excess(&mut self, unit: UnitIx) -> Result<(), Refusal> {
        if !self.excess().contains(&unit) {
            return Err(Refusal::NotExcess(unit));
        }
        self.eliminate(unit, EliminationCause::Stacking);
        Ok(())
    }

    pub(super) fn trace_supply(&mut self) {
        let cut_off = self.situation().unsupplied();
        for unit in self.board.units() {
            let piece = &mut self.position[unit];
            let is_supplied = !cut_off.contains(&unit);
            if std::mem::replace(&mut piece.is_supplied, is_supplied) != is_supplied
                && piece.at != Place::Off
            {
                self.events.push(Event::Supply { unit, is_supplied });
            }
        }
    }
}
