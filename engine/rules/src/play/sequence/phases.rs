//! Ending phases and turns (S1, S4), with the stacking check (M3) that goes with it.

use crate::board::{PhaseIx, Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::special::Occurrence;
use crate::play::state::{ThisPhase, ThisTurn};
use crate::play::{LogEntry, Pending, State};
use crate::rules::{Ending, Refusal};
use sandtable_format::model::{Moment, PhaseKind};

impl State {
    pub(super) fn begin_next_turn(&mut self) {
        self.turn += 1;
        self.this_turn = ThisTurn::default();
        self.position.ledger.begin_turn();
        self.take_up_chart();
        self.chits_in_cup.clear();
        self.refill_command_pools();
        self.receive_replacements();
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
        // H1: a free phase enforces nothing.
        if situation.limit_binds_in_passing() || self.phase().kind == PhaseKind::Free {
            return Vec::new();
        }
        situation
            .overfull()
            .filter(|place| matches!(place, Place::Hex(_)))
            .flat_map(|place| situation.combat_units(place))
            .collect()
    }

    /// Takes off what is over the stacking limit, and then has the events of the phase's end.
    pub(crate) fn close_phase(&mut self) {
        // M3: stacking binds when a player ends a phase, which he does not do in these.
        let ends_by_itself = matches!(self.phase().kind, PhaseKind::Rally | PhaseKind::Activate);
        if !ends_by_itself && !self.excess().is_empty() {
            self.pending = Some(Pending::LoseExcess);
            self.do_next([Task::ClosePhase]);
            return;
        }
        self.do_next([Task::JudgePhase]);
        // An activation is not over here: its chits are still to be drawn.
        if self.phase().kind != PhaseKind::Activate {
            self.do_next(self.events_of(Moment::PhaseEnd, &Occurrence::default()));
        }
    }

    /// Looks for a winner, and goes on to what is next. O3: sudden outcomes come before `wins_at`.
    pub(crate) fn judge_phase(&mut self) {
        let situation = self.situation();
        let mut sudden = None;
        if self.phase().kind != PhaseKind::Activate || self.chits_in_cup.is_empty() {
            sudden = situation.sudden_outcome();
        }
        if let Some(ending) = sudden.or_else(|| situation.sudden_victory()) {
            self.end_game(ending);
        } else if self.turn == self.board.turns && self.is_last_phase_of_turn() {
            self.reveal_forces_on_map();
            self.end_game(self.situation().final_ending());
        } else {
            self.go_to_next_phase();
        }
    }

    fn is_last_phase_of_turn(&self) -> bool {
        self.next_step_of_chit().is_none()
            && self.chits_in_cup.is_empty()
            && self.phase.phase + 1 == self.board.sequence.len()
    }

    fn end_game(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.announce(LogEntry::GameOver(ending));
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
        !self.this_phase.is_under_way && self.ending.is_none()
    }
}
