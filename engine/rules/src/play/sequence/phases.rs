//! Beginning and ending phases and turns (S1, S4), with the trace of supply (M8) and the stacking
//! check (M3) that go with them.

use crate::board::{PhaseIx, Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::state::{ThisPhase, ThisTurn};
use crate::play::{Event, Pending, State};
use crate::rules::Refusal;
use crate::rules::victory::{self, Verdict};
use sandtable_format::model::PhaseKind;

impl State {
    pub(super) fn begin_next_turn(&mut self) {
        self.turn += 1;
        self.this_turn = ThisTurn::default();
        self.chits_in_cup.clear();
        self.refill_command_pools();
        self.receive_replacements();
    }

    pub(crate) fn begin_phase(&mut self) {
        self.this_phase = ThisPhase::default();
        self.note_phase_start();
        self.announce(Event::PhaseBegan {
            turn: self.turn,
            phase: self.phase,
        });
        if let Some((_, 0)) = self.phase.chit_and_step {
            self.announce(Event::ChitDrawn(self.phase));
        }
        self.trace_supply();
        self.this_phase.contacts = self.find_contacts();
        match self.phase().kind {
            PhaseKind::Activate => {
                self.fill_cup();
                self.do_next([Task::ClosePhase]);
            }
            PhaseKind::Rally => {
                self.do_next([Task::ClosePhase]);
                self.call_for_rallies();
            }
            _ => self.call_for_chance_rolls(),
        }
    }

    /// M8: every unit is in supply or out of it until the next trace.
    pub(super) fn trace_supply(&mut self) {
        let cut_off = self.situation().unsupplied();
        for unit in self.board.units() {
            let is_supplied = !cut_off.contains(&unit);
            if self.position[unit].is_supplied == is_supplied {
                continue;
            }
            self.position[unit].is_supplied = is_supplied;
            if self.position.is_on_table(unit) {
                self.announce(Event::Supply { unit, is_supplied });
            }
        }
    }

    /// A phase cannot end while a draw is owed (M7), a unit must arrive (M6), a contact stands (K4),
    /// or a unit in an overfull hex could still take a step (M3).
    pub(crate) fn check_end_of_phase(&self) -> Result<(), Refusal> {
        self.check_no_draw_is_owed()?;
        if let Some(unit) = self.must_arrive() {
            return Err(Refusal::MustArrive(unit));
        }
        if let Some(contact) = self.contacts().first() {
            return Err(Refusal::MustAttack(contact.unit, contact.enemy));
        }
        for unit in self.excess() {
            if self.can_take_a_step(unit) {
                let place = self.position[unit].at;
                let limit = self.situation().limit(place).unwrap_or(0);
                return Err(Refusal::Overstacked(place, limit, unit));
            }
        }
        Ok(())
    }

    /// M3: the combat units in hexes that are over a limit that is checked at the end of the phase.
    pub fn excess(&self) -> Vec<UnitIx> {
        let situation = self.situation();
        if situation.limit_binds_in_passing() {
            return Vec::new();
        }
        situation
            .overfull()
            .filter(|place| matches!(place, Place::Hex(_)))
            .flat_map(|place| situation.combat_units(place))
            .collect()
    }

    /// Takes off what is over the stacking limit, looks for a winner, and goes on to what is next.
    pub(crate) fn close_phase(&mut self) {
        // M3: stacking binds when a player ends a phase, which he does not do in these.
        let ends_by_itself = matches!(self.phase().kind, PhaseKind::Rally | PhaseKind::Activate);
        if !ends_by_itself && !self.excess().is_empty() {
            self.pending = Some(Pending::LoseExcess);
            self.do_next([Task::ClosePhase]);
            return;
        }
        if let Some(verdict) = victory::sudden_verdict(&self.board, &self.position) {
            self.end_game(verdict);
        } else if self.turn == self.board.turns && self.is_last_phase_of_turn() {
            self.reveal_forces_on_map();
            self.end_game(victory::final_verdict(&self.board, &self.position));
        } else {
            self.go_to_next_phase();
        }
    }

    fn is_last_phase_of_turn(&self) -> bool {
        self.next_step_of_chit().is_none()
            && self.chits_in_cup.is_empty()
            && self.phase.phase + 1 == self.board.sequence.len()
    }

    fn end_game(&mut self, verdict: Verdict) {
        self.verdict = Some(verdict);
        self.announce(Event::GameOver(verdict));
    }

    fn go_to_next_phase(&mut self) {
        if self.is_last_phase_of_turn() {
            self.phase = PhaseIx::default();
            self.begin_next_turn();
            self.do_next([Task::BeginPhase]);
            return;
        }
        self.phase.chit_and_step = self.next_step_of_chit();
        if self.phase.chit_and_step.is_some() {
            self.do_next([Task::BeginPhase]);
        } else if self.chits_in_cup.is_empty() {
            self.phase.phase += 1;
            self.do_next([Task::BeginPhase]);
        } else {
            self.this_phase = ThisPhase::default();
            self.note_phase_start();
            self.do_next([Task::WaitFor(Pending::DrawChit)]);
        }
    }

    /// Whether nothing has been played in this phase but an umpire's rulings and the rolls for
    /// reinforcements.
    pub fn is_at_phase_start(&self) -> bool {
        !self.this_phase.is_under_way && self.verdict.is_none()
    }
}
