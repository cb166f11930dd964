//! What the game does by itself between two inputs.

use super::combat::ResultPart;
use super::{Occasion, Pending, State};
use crate::board::{ArrivalIx, Place, UnitIx};

/// Something that the game does once nothing is pending.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Task {
    /// K9: goes on with one entry of the free set-up.
    SetUp(ArrivalIx),
    BeginPlay,
    BeginPhase,
    ClosePhase,
    WaitFor(Pending),
    /// C3: one party takes one part of a combat result.
    TakeResult(ResultPart),
    /// C5: the combat is over, but for the advance.
    CloseCombat,
    CheckMorale(UnitIx, Occasion),
    /// Takes up a move that checks or a sighting broke off, if all these movers are still in it.
    ResumeMove {
        movers: Vec<UnitIx>,
        steps: Vec<Place>,
    },
}

impl State {
    /// Puts tasks, in their order, ahead of all that are there.
    pub(super) fn do_next(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        self.agenda.extend(tasks.into_iter().rev());
    }

    /// Goes on until an input is needed or the game is over.
    pub(super) fn work_through_agenda(&mut self) {
        while self.pending.is_none() && self.verdict.is_none() {
            self.reveal_contacts();
            let Some(task) = self.agenda.pop() else {
                return;
            };
            match task {
                Task::SetUp(entry) => self.go_on_setting_up(entry),
                Task::BeginPlay => self.begin_play(),
                Task::BeginPhase => self.begin_phase(),
                Task::ClosePhase => self.close_phase(),
                Task::WaitFor(pending) => self.pending = Some(pending),
                Task::TakeResult(part) => self.take_result(part),
                Task::CloseCombat => self.close_combat(),
                Task::CheckMorale(unit, occasion) => self.call_for_morale_check(unit, occasion),
                Task::ResumeMove { movers, steps } => self.resume_move(&movers, &steps),
            }
        }
    }
}
