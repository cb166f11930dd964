//! Orders to move and to turn around, and the delay roll.

use super::{Event, Pending, State, sorted};
use crate::board::{Facing, Place, Status, UnitIx};
use crate::model::{PhaseKind, Span};
use crate::rules::{Halt, March, Refusal, victory};

impl State {
    /// The move that an order to these units would go on with, or begin (M1, M2).
    pub fn march_of(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        match self.pending() {
            _ if self.verdict.is_some() => return Err(Refusal::GameOver),
            Some(pending) => return Err(Refusal::Awaiting(pending.in_words())),
            None if self.phase().kind != PhaseKind::Move => return Err(Refusal::NotAMovePhase),
            None => self.no_draw_is_owed()?,
        }
        let first = |test: &dyn Fn(UnitIx) -> bool| units.iter().copied().find(|&unit| test(unit));
        if let Some(unit) = first(&|unit| !self.board.acts_in(unit, self.phase())) {
            return Err(Refusal::NotItsPhase(unit));
        }
        if let Some(march) =
            self.this_phase.march.as_ref().filter(|march| first(&|unit| march.includes(unit)).is_some())
        {
            return first(&|unit| !march.includes(unit))
                .map_or_else(|| march.only(units), |unit| Err(Refusal::NoPickingUp(unit)));
        }
        if first(&|unit| self.this_turn.arrived_in_box.contains(&unit)).is_some() {
            return Err(Refusal::Halted(Halt::Arrived));
        }
        match first(&|unit| self.this_phase.have_moved.contains(&unit)) {
            Some(unit) => Err(Refusal::HasMoved(unit)),
            None => self.situation().begin(&sorted(units)),
        }
    }

    /// The move of a unit together with the commanders who are bound to it.
    pub(super) fn escorted_march(&self, unit: UnitIx) -> Result<March, Refusal> {
        let escorts = self.this_phase.march.iter().flat_map(|march| march.escorts.iter().copied());
        self.march_of(&escorts.chain([unit]).collect::<Vec<_>>())
    }

    /// Makes this the one move that may go on.
    pub(super) fn carry_on(&mut self, march: March) {
        self.this_phase.have_moved.extend(march.units());
        self.this_phase.march = Some(march);
    }

    pub(super) fn march(&mut self, units: &[UnitIx], steps: &[Place]) -> Result<(), Refusal> {
        let march = self.march_of(units)?;
        self.this_phase.moving_has_begun = true;
        self.follow(march, steps)
    }

    /// Takes steps until one is refused or waits for a roll.
    fn follow(&mut self, mut march: March, steps: &[Place]) -> Result<(), Refusal> {
        for (index, &to) in steps.iter().enumerate() {
            let next = self.situation().step(&march, to)?;
            if let Some((die, span)) = self.situation().roll_to_leave(&march) {
                self.carry_on(march.clone());
                self.pending.push(Pending::DelayRoll { die, span, march, steps: steps[index..].to_vec() });
                break;
            }
            self.take_step(march.at, &next);
            march = next;
        }
        Ok(())
    }

    fn take_step(&mut self, from: Place, march: &March) {
        let units: Vec<_> = march.units().collect();
        let party = units.iter().copied().find(|&unit| self.board.is_combat(unit));
        match self.events.last_mut() {
            Some(Event::Moved { units: same, path, .. }) if *same == units && march.at != Place::Off => {
                path.push(march.at)
            }
            _ if march.at != Place::Off => {
                self.events.push(Event::Moved { units: units.clone(), path: vec![from, march.at] })
            }
            _ => {}
        }
        for &unit in &units {
            if march.at == Place::Off {
                let exits = victory::scores_exit(&self.board, &self.position, unit);
                self.position.remove(&self.board, unit, if exits { Status::Exited } else { Status::Eliminated });
                self.events.push(Event::LeftMap { unit, exits });
            } else {
                self.position[unit].facing = self.situation().facing(march, unit);
                self.position[unit].party = party.unwrap_or(unit);
                self.position.put(&self.board, unit, march.at);
            }
        }
        self.overrun(&units, march.at);
        if march.halt == Some(Halt::ZoneOfControl) {
            self.events.push(Event::Stopped(units));
        }
        self.carry_on(march.clone());
    }

    /// Leaders and HQs alone in a hex that an enemy combat unit enters are eliminated.
    pub(super) fn overrun(&mut self, units: &[UnitIx], place: Place) {
        let Some(&attacker) = units.iter().find(|&&unit| self.board.is_combat(unit) && matches!(place, Place::Hex(_)))
        else {
            return;
        };
        let caught: Vec<_> = self
            .position
            .stack(place)
            .iter()
            .copied()
            .filter(|&unit| self.board[unit].side != self.board[attacker].side)
            .collect();
        for unit in caught {
            self.position.remove(&self.board, unit, Status::Eliminated);
            self.events.push(Event::Overrun(unit, place));
        }
    }

    pub(super) fn settle_delay(
        &mut self,
        span: Span,
        mut march: March,
        steps: &[Place],
        roll: i32,
    ) -> Result<(), Refusal> {
        let held = span.contains(roll);
        self.events.push(Event::DelayRolled { units: march.units().collect(), at: march.at, span, roll });
        if held {
            self.this_turn.no_extra_box.extend(march.units());
            march.halt = Some(Halt::Delayed);
            self.carry_on(march);
            return Ok(());
        }
        march.skips_delay = true;
        // The steps after the roll were only held, so one that proves illegal is dropped, not refused.
        if let Err(refusal) = self.follow(march, steps) {
            self.events.push(Event::CutShort(refusal));
        }
        Ok(())
    }

    /// T5.
    pub(super) fn turn_around(&mut self, units: &[UnitIx]) -> Result<(), Refusal> {
        let mut march = self.march_of(units)?;
        self.situation().group_box(&march)?;
        if units.iter().any(|unit| self.this_phase.have_moved.contains(unit)) {
            return Err(Refusal::TurnTakesWholeMove);
        }
        for &unit in units {
            self.position[unit].facing = Some(match self.position[unit].facing.ok_or(Refusal::NoFacing(unit))? {
                Facing::AwayFrom(index) => Facing::Toward(index),
                Facing::Toward(index) => Facing::AwayFrom(index),
            });
        }
        self.events.push(Event::Turned(units.to_vec(), march.at));
        self.this_turn.no_extra_box.extend(units);
        self.this_phase.moving_has_begun = true;
        march.halt = Some(Halt::Turned);
        self.carry_on(march);
        Ok(())
    }
}
