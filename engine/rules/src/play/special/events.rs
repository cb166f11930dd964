//! When events run, and in what order (E1, E2).
//!
//! What happens in a step or a result only *sets events off*. They go on the agenda once that is
//! complete, which is when the next task is no part of it.

use crate::board::special::Each;
use crate::board::{Event, Presence, RuleIx, UnitIx};
use crate::play::agenda::Task;
use crate::play::{LogEntry, Pending, State};
use crate::rules::{Odds, Subject};
use sandtable_format::hex::Hex;
use sandtable_format::model::{How, Moment, Span};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most runs of events that one input may lead to.
pub const MAX_RUNS_OF_AN_INPUT: u32 = 100_000;

/// What an event is about. It outlasts the moment, as a [`Subject`] does not.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::play) struct Occurrence {
    pub unit: Option<UnitIx>,
    pub from: Option<Hex>,
    pub to: Option<Hex>,
    /// For `entered`: how, and who. With `each`, that is not the event's unit.
    pub entry: Option<(How, UnitIx)>,
    /// For `combat`: the odds, and the cell as it was read.
    pub combat: Option<(Arc<Odds>, Arc<str>)>,
}

impl Occurrence {
    pub(super) fn subject(&self) -> Subject<'_> {
        let combat = match &self.combat {
            Some((odds, cell)) => Subject {
                cell,
                ..Subject::combat(odds)
            },
            None => Subject::default(),
        };
        Subject {
            unit: self.unit,
            from: self.from,
            to: self.to,
            how: self.entry.map(|(how, _)| how),
            ..combat
        }
    }
}

/// One event, for one unit or for none.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub event: Arc<Event>,
    pub(in crate::play) about: Occurrence,
}

impl Run {
    /// The event that it is a run of.
    pub fn rule(&self) -> RuleIx {
        self.event.rule
    }

    /// The unit that it is for.
    pub fn unit(&self) -> Option<UnitIx> {
        self.about.unit
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::play) enum EventTask {
    /// Lists the units of `each`, and runs the event for each of them.
    List(Run),
    /// Tests `when`, and goes on to the roll or the effects.
    Test(Run),
    /// Carries out the effect at this place in `do`.
    Effect(Run, usize),
    /// All that follows from a run is over.
    Finish,
}

/// The events that have been set off, and those that are being carried out.
#[derive(Clone, Debug, Default)]
pub(in crate::play) struct EventsUnderWay {
    set_off: Vec<(Moment, Occurrence)>,
    /// How many runs the present one follows from.
    depth: u32,
    /// E2: what has been carried out in all that follows from the outermost run.
    carried_out: BTreeSet<(RuleIx, Option<UnitIx>)>,
    runs_of_this_input: u32,
    /// The events that the last input has carried out, in order.
    of_this_input: Vec<RuleIx>,
}

impl EventsUnderWay {
    pub fn begin_input(&mut self) {
        self.runs_of_this_input = 0;
        self.of_this_input.clear();
    }

    pub fn are_set_off(&self) -> bool {
        !self.set_off.is_empty()
    }

    pub fn have_run_away(&self) -> bool {
        self.runs_of_this_input > MAX_RUNS_OF_AN_INPUT
    }
}

impl State {
    /// The events that the last input has carried out, once for each run.
    pub fn events_carried_out(&self) -> &[RuleIx] {
        &self.events.of_this_input
    }

    pub(in crate::play) fn has_events(&self, moment: Moment) -> bool {
        !self.chart.special.events(moment).is_empty()
    }

    /// A task for each event of a moment, in file order.
    pub(in crate::play) fn events_of(&self, moment: Moment, about: &Occurrence) -> Vec<Task> {
        let task = |event: &Arc<Event>| {
            Task::Event(EventTask::List(Run {
                event: event.clone(),
                about: about.clone(),
            }))
        };
        self.chart.special.events(moment).iter().map(task).collect()
    }

    /// Units have come into a hex. T11: a marker sets nothing off, or it would tell what it is.
    pub(in crate::play) fn set_off_entered(
        &mut self,
        units: &[UnitIx],
        from: Option<Hex>,
        to: Hex,
        how: How,
    ) {
        if !self.has_events(Moment::Entered) {
            return;
        }
        for &unit in units {
            if !self.board.is_marker(unit) {
                let about = Occurrence {
                    unit: Some(unit),
                    from,
                    to: Some(to),
                    entry: Some((how, unit)),
                    combat: None,
                };
                self.events.set_off.push((Moment::Entered, about));
            }
        }
    }

    pub(in crate::play) fn set_off_eliminated(&mut self, unit: UnitIx) {
        if self.has_events(Moment::Eliminated) {
            let about = Occurrence {
                unit: Some(unit),
                from: self.position[unit].last_hex,
                ..Occurrence::default()
            };
            self.events.set_off.push((Moment::Eliminated, about));
        }
    }

    /// E2: the events that have been set off go unit by unit, in file order.
    pub(in crate::play) fn put_events_on_agenda(&mut self) {
        let mut set_off = std::mem::take(&mut self.events.set_off);
        set_off.sort_by_key(|(_, about)| about.unit);
        let mut tasks = Vec::new();
        for (moment, about) in &set_off {
            tasks.extend(self.events_of(*moment, about));
        }
        self.do_next(tasks);
    }

    pub(in crate::play) fn do_event_task(&mut self, task: EventTask) {
        match task {
            EventTask::List(run) => self.list_runs(run),
            EventTask::Test(run) => self.test_run(run),
            EventTask::Effect(run, index) => self.carry_out_effect(&run, index),
            EventTask::Finish => self.events.depth = self.events.depth.saturating_sub(1),
        }
    }

    /// E2: the units of `each` are listed first, by the event's own subjects.
    fn list_runs(&mut self, run: Run) {
        let Some(each) = &run.event.each else {
            self.test_run(run);
            return;
        };
        if self.is_spent(&run.event) {
            return;
        }
        let subject = run.about.subject();
        let mut units: Vec<UnitIx> = Vec::new();
        match each {
            Each::Party(party) => {
                let is_in_play = |unit: &UnitIx| self.position[*unit].presence == Presence::InPlay;
                units.extend(subject.party(*party).filter(is_in_play));
                units.sort();
            }
            Each::Passing(selection) => {
                let passes = |unit: &&UnitIx| self.situation().selects(selection, **unit, &subject);
                units.extend(selection.candidates.iter().filter(passes));
            }
        }
        for unit in units.into_iter().rev() {
            let mut for_unit = run.clone();
            for_unit.about.unit = Some(unit);
            self.do_next([Task::Event(EventTask::Test(for_unit))]);
        }
    }

    pub(super) fn is_spent(&self, event: &Event) -> bool {
        event.once && self.spent_events.contains(&event.rule)
    }

    fn test_run(&mut self, run: Run) {
        if self.is_repeat(&run) || self.is_spent(&run.event) || self.has_lapsed(&run) {
            return;
        }
        let subject = run.about.subject();
        if self.situation().holds(&run.event.when, &subject) {
            self.roll_or_carry_out(run);
        }
    }

    /// E2: whether an event has been carried out for this unit in what follows from the outermost run.
    fn is_repeat(&self, run: &Run) -> bool {
        let events = &self.events;
        events.depth > 0 && events.carried_out.contains(&(run.rule(), run.unit()))
    }

    /// E2: an `entered` lapses once its unit has left.
    fn has_lapsed(&self, run: &Run) -> bool {
        let Some((_, unit)) = run.about.entry else {
            return false;
        };
        self.position.hex_of(unit) != run.about.to
    }

    pub(super) fn roll_or_carry_out(&mut self, run: Run) {
        match run.event.chance {
            Some((die, span)) => self.pending = Some(Pending::EventRoll { die, span, run }),
            None => self.carry_out_run(run),
        }
    }

    pub(in crate::play) fn settle_event_roll(&mut self, run: Run, span: Span, roll: i32) {
        self.announce(LogEntry::EventRolled {
            rule: run.event.rule,
            unit: run.unit(),
            span,
            roll,
        });
        if span.contains(roll) {
            self.carry_out_run(run);
        }
    }

    fn carry_out_run(&mut self, run: Run) {
        let rule = run.event.rule;
        if run.event.once {
            self.spent_events.insert(rule);
        }
        let events = &mut self.events;
        if events.depth == 0 {
            events.carried_out.clear();
        }
        events.carried_out.insert((rule, run.unit()));
        events.depth += 1;
        events.runs_of_this_input += 1;
        events.of_this_input.push(rule);
        self.do_next([Task::Event(EventTask::Finish)]);
        for index in (0..run.event.effects.len()).rev() {
            self.do_next([Task::Event(EventTask::Effect(run.clone(), index))]);
        }
    }
}
