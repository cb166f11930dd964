//! Reinforcements, on schedule and by chance (M6, T1).

use crate::board::{ArrivalIx, Place, Presence, UnitIx};
use crate::play::agenda::Task;
use crate::play::{LogEntry, Pending, State};
use crate::rules::{Halt, March, Refusal, Subject};
use sandtable_format::document::OrderedSet;
use sandtable_format::model::{PhaseKind, Span};

impl State {
    /// M6: the units of a reinforcement that may arrive, or be drawn, in this phase.
    pub fn due(&self, arrival: ArrivalIx) -> Vec<UnitIx> {
        if !self.is_released(arrival) || !self.is_time_for(arrival) {
            return Vec::new();
        }
        self.waiting_units(arrival).collect()
    }

    /// Whether a reinforcement's turn and phase have come.
    fn is_time_for(&self, arrival: ArrivalIx) -> bool {
        self.takes_arrivals_of(self.board[arrival].turn) && self.is_triggered(arrival)
    }

    /// Whether units that are due from a turn on can come on in this phase.
    pub(in crate::play) fn takes_arrivals_of(&self, turn: u32) -> bool {
        self.ending.is_none() && self.has_begun && turn <= self.turn && self.phase().takes_arrivals
    }

    /// O1: whether a reinforcement has no test, or one that has held.
    pub fn is_triggered(&self, arrival: ArrivalIx) -> bool {
        self.board[arrival].when.is_none() || self.triggered_arrivals.contains(&arrival)
    }

    /// O1: a test is made as the reinforcement's phase begins, from its turn on, until it holds.
    pub(crate) fn test_arrivals(&mut self) {
        for arrival in self.board.arrivals() {
            if let Some(test) = &self.board[arrival].when
                && !self.is_triggered(arrival)
                && self.takes_arrivals_of(self.board[arrival].turn)
                && self.waiting_units(arrival).next().is_some()
                && self.situation().holds(test, &Subject::default())
            {
                self.triggered_arrivals.insert(arrival);
                self.announce(LogEntry::Triggered(arrival));
            }
        }
    }

    /// Where a waiting unit comes on: with its reinforcement or, once withdrawn, where it returns.
    pub fn entrances_of(&self, unit: UnitIx) -> Option<&OrderedSet<Place>> {
        if self.withdrawn.contains_key(&unit) {
            return Some(&self.comeback_of(unit)?.places);
        }
        Some(&self.board[self.board[unit].arrival?].places)
    }

    /// Whether a unit has yet to come on with its reinforcement.
    pub fn awaits_arrival(&self, unit: UnitIx) -> bool {
        self.position[unit].presence == Presence::Waiting && !self.withdrawn.contains_key(&unit)
    }

    /// Whether a reinforcement needs no roll, or has made it.
    fn is_released(&self, arrival: ArrivalIx) -> bool {
        self.board[arrival].chance.is_none() || self.released_arrivals.contains(&arrival)
    }

    fn waiting_units(&self, arrival: ArrivalIx) -> impl Iterator<Item = UnitIx> {
        let units = self.board[arrival].units.iter().copied();
        units.filter(|&unit| self.is_waiting(unit))
    }

    /// Whether a unit has yet to arrive, and is one that this phase admits.
    fn is_waiting(&self, unit: UnitIx) -> bool {
        self.awaits_arrival(unit) && self.board.acts_in(unit, self.phase())
    }

    /// M6: arriving costs movement points only in a move phase.
    pub(super) fn arrivals_pay(&self) -> bool {
        self.phase().kind == PhaseKind::Move
    }

    /// Whether a unit could come on at any of its entries.
    pub(super) fn has_room_to_arrive(&self, unit: UnitIx) -> bool {
        let mut entries = self.entrances_of(unit).into_iter().flatten();
        entries.any(|&place| self.arrival_march(&[unit], place).is_ok())
    }

    pub(super) fn arrival_march(&self, units: &[UnitIx], place: Place) -> Result<March, Refusal> {
        self.situation().arrive(units, place, self.arrivals_pay())
    }

    /// M6: a due unit that has room, and so keeps the phase from ending.
    pub fn must_arrive(&self) -> Option<UnitIx> {
        for arrival in self.board.arrivals() {
            if self.board[arrival].optional || self.board[arrival].draw.is_some() {
                continue;
            }
            for unit in self.due(arrival) {
                if self.has_room_to_arrive(unit) {
                    return Some(unit);
                }
            }
        }
        let mut returning = self.due_to_return().into_iter();
        returning.find(|&unit| self.has_room_to_arrive(unit))
    }

    /// M6: a `chance` is rolled once a turn, as the phase begins, until it succeeds.
    pub(crate) fn call_for_chance_rolls(&mut self) {
        let mut rolls = Vec::new();
        for arrival in self.board.arrivals() {
            if let Some((die, span)) = self.board[arrival].chance
                && !self.is_released(arrival)
                && self.is_time_for(arrival)
                && self.waiting_units(arrival).next().is_some()
                && !self.this_turn.chances_tried.contains(&arrival)
            {
                rolls.push(Task::WaitFor(Pending::ChanceRoll { die, span, arrival }));
            }
        }
        self.do_next(rolls);
    }

    pub(crate) fn settle_chance(&mut self, span: Span, arrival: ArrivalIx, roll: i32) {
        self.this_turn.chances_tried.insert(arrival);
        if span.contains(roll) {
            self.released_arrivals.insert(arrival);
        }
        self.announce(LogEntry::ChanceRolled {
            arrival,
            span,
            roll,
        });
    }

    /// The move with which these units would arrive in a place.
    pub(crate) fn check_arrival(&self, units: &[UnitIx], place: Place) -> Result<March, Refusal> {
        self.check_due_at(units, place)?;
        if units.is_empty() {
            return Err(Refusal::NoUnits);
        }
        self.arrival_march(units, place)
    }

    /// Whether it is these units' time and place, be there room or not.
    pub(super) fn check_due_at(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.check_no_draw_is_owed()?;
        for &unit in units {
            if !self.is_due_to_return(unit) {
                self.check_due_on_schedule(unit)?;
            }
            if !self
                .entrances_of(unit)
                .is_some_and(|it| it.contains(&place))
            {
                return Err(Refusal::EntersElsewhere(unit, place));
            }
        }
        Ok(())
    }

    fn check_due_on_schedule(&self, unit: UnitIx) -> Result<(), Refusal> {
        let arrival = self.board[unit].arrival.ok_or(Refusal::NotDue(unit))?;
        if !self.is_released(arrival) || !self.is_time_for(arrival) || !self.is_waiting(unit) {
            return Err(Refusal::NotDue(unit));
        }
        if self.board[arrival].draw.is_some() {
            return Err(Refusal::InPool(unit));
        }
        Ok(())
    }

    pub(crate) fn arrive(&mut self, march: March) {
        let units: Vec<_> = march.units().collect();
        let place = march.at;
        self.bring_on_together(&units, place);
        self.announce(LogEntry::Arrived(units.clone(), place));
        self.overrun(&units, place);
        if place.is_box() {
            self.this_turn.arrived_in_box.extend(&units);
        }
        if let Some(Halt::Banned(rule)) = march.halt {
            self.announce(LogEntry::Stopped(units, Some(rule)));
        }
        self.set_current_move(march);
    }

    /// Units take the room that they were checked for: as one group, or one for each formation.
    pub(crate) fn bring_on_together(&mut self, units: &[UnitIx], place: Place) {
        let is_group = self.situation().is_group(units.iter().copied());
        for &unit in units {
            let is_comrade = |&other: &UnitIx| is_group || self.board.share_formation(unit, other);
            let party = units.iter().copied().find(is_comrade).unwrap_or(unit);
            self.position.bring_on(&self.board, unit, place, party);
        }
    }
}
