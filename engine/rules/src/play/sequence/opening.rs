//! How a phase begins: its events, then the tests of turn conditions (O2), the trace of supply (M8)
//! and the tests of reinforcements (O1).

use crate::board::PhaseIx;
use crate::play::agenda::Task;
use crate::play::special::Occurrence;
use crate::play::state::{Stage, ThisPhase};
use crate::play::{LogEntry, State};
use crate::rules::Subject;
use sandtable_format::model::{Moment, PhaseKind};

impl State {
    pub(crate) fn begin_phase(&mut self) {
        self.announce_phase();
        self.note_phase_start();
        self.do_next([Task::OpenPhase]);
        let nothing = Occurrence::default();
        self.do_next(self.events_of(Moment::PhaseStart, &nothing));
        if self.phase == PhaseIx::default() {
            self.do_next(self.events_of(Moment::TurnStart, &nothing));
        }
    }

    /// S6: begins a phase whose events and tests the scenario says are over.
    pub(crate) fn resume_phase(&mut self) {
        self.announce_phase();
        self.trace_supply();
        self.this_phase.stage = Stage::Open;
        self.note_phase_start();
        self.begin_business_of_phase();
    }

    fn announce_phase(&mut self) {
        self.this_phase = ThisPhase {
            stage: Stage::Opening,
            ..ThisPhase::default()
        };
        self.position.ledger.begin_phase();
        self.announce(LogEntry::PhaseBegan {
            turn: self.turn,
            phase: self.phase,
        });
        if let Some((_, 0)) = self.phase.chit_and_step {
            self.announce(LogEntry::ChitDrawn(self.phase));
        }
    }

    /// Goes on once the events of the phase's start are over.
    pub(crate) fn open_phase(&mut self) {
        self.test_conditions();
        self.trace_supply();
        self.test_arrivals();
        self.this_phase.stage = Stage::Open;
        // A position that is saved now keeps what those events have rolled and done.
        if self.board.has_opening_rules() {
            self.this_phase.is_under_way = false;
            self.note_phase_start();
        }
        self.begin_business_of_phase();
    }

    fn begin_business_of_phase(&mut self) {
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

    /// O2: all the tests are made under the chart as it was, and the answers stand until the next.
    fn test_conditions(&mut self) {
        let mut met = Vec::new();
        for (id, test) in &self.board.tested_conditions {
            if self.situation().holds(test, &Subject::default()) {
                met.push(id.clone());
            }
        }
        if met == self.conditions_met {
            return;
        }
        let board = self.board.clone();
        for (id, condition) in board.scenario.conditions.iter() {
            let is_met = met.contains(id);
            if is_met != self.conditions_met.contains(id) && condition.allows_turn(self.turn) {
                self.announce(LogEntry::Condition(id.clone(), is_met));
            }
        }
        self.conditions_met = met;
        self.take_up_chart();
    }

    pub(in crate::play) fn take_up_chart(&mut self) {
        self.chart = self.board.chart_while(self.turn, &self.conditions_met);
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
                self.announce(LogEntry::Supply { unit, is_supplied });
            }
        }
    }
}
