//! Reinforcements: scheduled, by chance and from pools (M6, M7, T1).

use super::{Event, Pending, State, Task};
use crate::board::{ArrivalIx, Place, Status, UnitIx};
use crate::rules::{March, Refusal};
use sandtable_format::model::{PhaseKind, Span};

impl State {
    /// The waiting units of a reinforcement whose turn and phase have come, any roll apart.
    fn expected(&self, arrival: ArrivalIx) -> impl Iterator<Item = UnitIx> {
        let units = if self.is_time_for(arrival) {
            &self.board[arrival].units[..]
        } else {
            &[]
        };
        units.iter().copied().filter(|&unit| self.is_waiting(unit))
    }

    fn is_time_for(&self, arrival: ArrivalIx) -> bool {
        self.verdict.is_none()
            && self.board[arrival].turn <= self.turn
            && self.phase().takes_arrivals
    }

    fn is_waiting(&self, unit: UnitIx) -> bool {
        self.position[unit].status == Status::Waiting && self.board.acts_in(unit, self.phase())
    }

    /// The units of a reinforcement that may arrive, or be drawn, in this phase.
    pub fn due(&self, arrival: ArrivalIx) -> Vec<UnitIx> {
        if self.is_released(arrival) {
            self.expected(arrival).collect()
        } else {
            Vec::new()
        }
    }

    fn is_released(&self, arrival: ArrivalIx) -> bool {
        self.board[arrival].chance.is_none() || self.released.contains(&arrival)
    }

    pub(super) fn arrival_march(&self, units: &[UnitIx], place: Place) -> Result<March, Refusal> {
        self.situation()
            .arrive(units, place, self.phase().kind == PhaseKind::Move)
    }

    fn has_room(&self, arrival: ArrivalIx, unit: UnitIx) -> bool {
        self.board[arrival]
            .places
            .iter()
            .any(|&place| self.arrival_march(&[unit], place).is_ok())
    }

    /// A unit that keeps the phase from ending.
    pub fn must_arrive(&self) -> Option<UnitIx> {
        let mut bound = self
            .board
            .arrivals()
            .filter(|&arrival| !self.board[arrival].optional && self.board[arrival].draw.is_none());
        bound.find_map(|arrival| {
            self.due(arrival)
                .into_iter()
                .find(|&unit| self.has_room(arrival, unit))
        })
    }

    pub(super) fn call_for_chances(&mut self) {
        let mut rolls = Vec::new();
        for arrival in self.board.arrivals() {
            if let Some((die, span)) = self.board[arrival].chance
                && !self.released.contains(&arrival)
                && self.expected(arrival).next().is_some()
                && !self.this_turn.chances_tried.contains(&arrival)
            {
                rolls.push(Task::Await(Pending::ChanceRoll { die, span, arrival }));
            }
        }
        self.do_next(rolls);
    }

    pub(super) fn settle_chance(&mut self, span: Span, arrival: ArrivalIx, roll: i32) {
        self.this_turn.chances_tried.insert(arrival);
        self.released.extend(span.contains(roll).then_some(arrival));
        self.events.push(Event::ChanceRolled {
            arrival,
            span,
            roll,
        });
    }

    pub(super) fn arrive(&mut self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.may_arrive(units, place)?;
        self.bring_on(units, place)
    }

    /// Whether it is these units' time and place, be there room or not.
    pub(super) fn may_arrive(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.no_draw_is_owed()?;
        for &unit in units {
            let arrival = self.board[unit].arrival.filter(|&it| {
                self.is_released(it) && self.is_time_for(it) && self.is_waiting(unit)
            });
            let arrival = arrival.ok_or(Refusal::NotDue(unit))?;
            if self.board[arrival].draw.is_some() {
                return Err(Refusal::InPool(unit));
            }
            self.enters_at(arrival, unit, place)?;
        }
        Ok(())
    }

    fn enters_at(&self, arrival: ArrivalIx, unit: UnitIx, place: Place) -> Result<(), Refusal> {
        if self.board[arrival].places.contains(&place) {
            Ok(())
        } else {
            Err(Refusal::EntersElsewhere(unit, place))
        }
    }

    fn bring_on(&mut self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        if units.is_empty() {
            return Err(Refusal::NoUnits);
        }
        let march = self.arrival_march(units, place)?;
        // They take the room that they were tested for: as one group, or else as one for each formation.
        let is_group = self.situation().is_group(units.iter().copied());
        for &unit in units {
            let formation = &self.board[unit].chain_of_command;
            let party = units
                .iter()
                .find(|&&other| is_group || self.board[other].chain_of_command == *formation);
            self.position
                .bring_on(&self.board, unit, place, party.copied().unwrap_or(unit));
        }
        self.events.push(Event::Arrived(units.to_vec(), place));
        self.overrun(units, place);
        if let Place::Box(_) = place {
            self.this_turn.arrived_in_box.extend(units);
        }
        self.carry_on(march);
        Ok(())
    }

    /// Whether a pool may be drawn from now.
    pub fn may_call(&self, pool: ArrivalIx) -> Result<(), Refusal> {
        let due = self.due(pool);
        match self.board[pool].draw.filter(|_| !due.is_empty()) {
            None => Err(Refusal::NothingToDraw(pool)),
            Some(most)
                if self
                    .this_turn
                    .draws
                    .get(&pool)
                    .is_some_and(|&drawn| drawn >= most) =>
            {
                Err(Refusal::DrawsUsed(pool))
            }
            _ if self.this_phase.moving_has_begun => Err(Refusal::DrawsComeFirst),
            _ if !due.iter().all(|&unit| self.has_room(pool, unit)) => {
                Err(Refusal::NoRoomToDraw(pool))
            }
            _ => Ok(()),
        }
    }

    /// With draws all or none, a pool that has been begun must be finished.
    pub(super) fn no_draw_is_owed(&self) -> Result<(), Refusal> {
        let all_or_none = self.situation().chart.rules.pools.all_or_none;
        let owed = self
            .this_turn
            .draws
            .keys()
            .find(|&&pool| all_or_none && self.may_call(pool).is_ok());
        owed.map_or(Ok(()), |&pool| Err(Refusal::MustDrawAll(pool)))
    }

    pub(super) fn call(&mut self, pool: ArrivalIx) -> Result<(), Refusal> {
        self.may_call(pool)?;
        *self.this_turn.draws.entry(pool).or_default() += 1;
        self.pending = Some(Pending::Draw(pool));
        Ok(())
    }

    pub(super) fn draw(&mut self, pool: ArrivalIx, unit: UnitIx) -> Result<(), Refusal> {
        if !self.due(pool).contains(&unit) {
            return Err(Refusal::NotInPool(unit));
        }
        self.events.push(Event::Drawn(pool, unit));
        self.pending = Some(Pending::PlaceDrawn(pool, unit));
        Ok(())
    }

    pub(super) fn place_drawn(
        &mut self,
        pool: ArrivalIx,
        unit: UnitIx,
        place: Place,
    ) -> Result<(), Refusal> {
        self.enters_at(pool, unit, place)?;
        self.bring_on(&[unit], place)
    }
}
