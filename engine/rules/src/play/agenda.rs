//! What the game does by itself between two inputs.

use super::combat::{Penalty, ResultPart};
use super::special::EventTask;
use super::{AdvanceOffer, Occasion, Pending, State};
use crate::board::{ArrivalIx, Place, UnitIx};
use crate::rules::Odds;
use std::sync::Arc;

/// Something that the game does once nothing is pending.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Task {
    /// K9: goes on with one entry of the free set-up.
    SetUp(ArrivalIx),
    BeginPlay,
    BeginPhase,
    /// The events of the phase's start are over.
    OpenPhase,
    /// S6: begins the first phase after its events.
    ResumePhase,
    ClosePhase,
    /// The events of the phase's end are over.
    JudgePhase,
    WaitFor(Pending),
    /// C3: one party takes one part of a combat result.
    TakeResult(ResultPart),
    /// C5: the combat is over, but for the advance.
    CloseCombat,
    /// K8: the offer goes on standing.
    OfferAdvance(AdvanceOffer),
    /// F1: the advance is over too, so the combat counts as done.
    CountCombat(Arc<Odds>),
    CheckMorale(UnitIx, Occasion),
    Event(EventTask),
    /// E3: a unit takes one part of a result by itself.
    Suffer(UnitIx, Penalty),
    /// Takes up a move that checks or a sighting broke off, if all these movers are still in it.
    ResumeMove {
        movers: Vec<UnitIx>,
        steps: Vec<Place>,
    },
}

impl Task {
    /// E2: whether it is part of a step, a result, a rally check or an event's run, which events do
    /// not interrupt.
    fn holds_events_back(&self) -> bool {
        match self {
            Self::TakeResult(_) | Self::Suffer(..) | Self::Event(EventTask::Effect(..)) => true,
            Self::CheckMorale(_, occasion) => *occasion != Occasion::Rally,
            _ => false,
        }
    }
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
        while self.pending.is_none() && self.ending.is_none() && !self.events.have_run_away() {
            self.reveal_contacts();
            if self.events.are_set_off() && !self.agenda.last().is_some_and(Task::holds_events_back)
            {
                self.put_events_on_agenda();
            }
            let Some(task) = self.agenda.pop() else {
                return;
            };
            match task {
                Task::SetUp(entry) => self.go_on_setting_up(entry),
                Task::BeginPlay => self.begin_play(),
                Task::BeginPhase => self.begin_phase(),
                Task::OpenPhase => self.open_phase(),
                Task::ResumePhase => self.resume_phase(),
                Task::ClosePhase => self.close_phase(),
                Task::JudgePhase => self.judge_phase(),
                Task::WaitFor(pending) => self.pending = Some(pending),
                Task::TakeResult(part) => self.take_result(part),
                Task::CloseCombat => self.close_combat(),
                Task::OfferAdvance(offer) => self.offer_advance(offer),
                Task::CountCombat(odds) => self.count_combat(&odds),
                Task::Event(task) => self.do_event_task(task),
                Task::Suffer(unit, penalty) => self.suffer_alone(unit, penalty),
                Task::CheckMorale(unit, occasion) => self.call_for_morale_check(unit, occasion),
                Task::ResumeMove { movers, steps } => self.resume_move(&movers, &steps),
            }
        }
    }
}
