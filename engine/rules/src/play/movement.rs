//! Orders to move and to turn around, the delay roll, and moves through routed units (R7).

use super::{EliminationCause, Event, Pending, State, Task, sorted};
use crate::board::{Facing, Place, Status, UnitIx};
use crate::rules::{Halt, March, Refusal, victory};
use sandtable_format::model::{PhaseKind, Span};
use smallvec::SmallVec;

impl State {
    /// The move that an order to these units would go on with, or begin (M1, M2).
    pub fn march_of(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        self.takes_orders(&[PhaseKind::Move], "Units move only in a move phase", units)?;
        self.no_draw_is_owed()?;
        if self.must_move_on().iter().any(|unit| !units.contains(unit)) {
            return Err(Refusal::MustMoveOn);
        }
        let first = |test: &dyn Fn(UnitIx) -> bool| units.iter().copied().find(|&unit| test(unit));
        if let Some(unit) = first(&|unit| self.position[unit].at == Place::Off) {
            return Err(Refusal::NotInPlay(unit));
        }
        if let Some(march) = self
            .this_phase
            .march
            .as_ref()
            .filter(|march| first(&|unit| march.includes(unit)).is_some())
        {
            return first(&|unit| !march.includes(unit))
                .map_or_else(|| march.only(units), |unit| Err(Refusal::NoPickingUp(unit)));
        }
        if first(&|unit| self.this_turn.arrived_in_box.contains(&unit)).is_some() {
            return Err(Refusal::Halted(Halt::Arrived));
        }
        match first(&|unit| self.this_phase.have_moved.contains(&unit)) {
            Some(unit) => Err(Refusal::HasMoved(unit)),
            None => match self
                .this_phase
                .arrived_hidden
                .iter()
                .find(|march| march.units().eq(units.iter().copied()))
            {
                Some(march) => Ok(march.clone()),
                None => self.situation().begin(&sorted(units)),
            },
        }
    }

    /// The move of a unit together with the commanders who are bound to it.
    pub(super) fn escorted_march(&self, unit: UnitIx) -> Result<March, Refusal> {
        let escorts = self
            .this_phase
            .march
            .iter()
            .flat_map(|march| march.escorts.iter().copied());
        self.march_of(&escorts.chain([unit]).collect::<Vec<_>>())
    }

    /// Makes this the one move that may go on.
    pub(super) fn carry_on(&mut self, march: March) {
        for unit in march.units() {
            self.this_phase.have_moved.insert(unit);
            self.this_turn.have_moved.insert(unit);
        }
        self.this_phase.march = Some(march);
    }

    pub(super) fn drop_from_march(&mut self, unit: UnitIx) {
        if let Some(march) = &mut self.this_phase.march {
            march.drop_out(unit);
        }
    }

    /// The combat units that have stepped into a hex where they cannot stay.
    pub fn must_move_on(&self) -> Vec<UnitIx> {
        let march = self
            .this_phase
            .march
            .iter()
            .filter(|march| !self.situation().can_stay(march));
        march
            .flat_map(March::units)
            .filter(|&unit| self.board.is_combat(unit))
            .collect()
    }

    pub(super) fn march(&mut self, units: &[UnitIx], steps: &[Place]) -> Result<(), Refusal> {
        let march = self.march_of(units)?;
        self.this_phase.moving_has_begun = true;
        self.follow(march, steps)
    }

    /// Takes steps until one is refused, waits for a roll or brings a hidden force to light.
    fn follow(&mut self, mut march: March, steps: &[Place]) -> Result<(), Refusal> {
        for (index, &to) in steps.iter().enumerate() {
            let next = self.situation().step(&march, to)?;
            if let Some((die, span)) = self.situation().roll_to_leave(&march) {
                self.carry_on(march.clone());
                self.pending = Some(Pending::DelayRoll {
                    die,
                    span,
                    march,
                    steps: steps[index..].to_vec(),
                });
                break;
            }
            let mut tasks = self.take_step(march.at, &next);
            if self.reveal_contacts() || !tasks.is_empty() {
                tasks.push(Task::GoOn {
                    movers: next.units().collect(),
                    steps: steps[index + 1..].to_vec(),
                });
                self.do_next(tasks);
                break;
            }
            march = next;
        }
        Ok(())
    }

    pub(super) fn go_on(&mut self, movers: &[UnitIx], steps: &[Place]) {
        let Some(mut march) = self.this_phase.march.clone() else {
            return;
        };
        // A force that has just been revealed has a zone of control.
        if let (Some(unit), Place::Hex(hex), None) = (march.units().next(), march.at, march.halt)
            && self.situation().chart.rules.zoc.stop
            && self.situation().in_enemy_zone(unit, hex)
        {
            self.events.push(Event::Stopped(march.units().collect()));
            if let Some(march) = &mut self.this_phase.march {
                march.halt = Some(Halt::ZoneOfControl);
            }
        }
        while let Some(unit) = self.stranded() {
            self.eliminate(unit, EliminationCause::NoWayOn);
        }
        march = self.this_phase.march.clone().unwrap_or(march);
        if march.units().eq(movers.iter().copied()) && march.halt.is_none() {
            self.follow_held(march, steps);
        }
    }

    /// A unit that must move on and cannot: one with no way of its own, or else the last of too many.
    fn stranded(&self) -> Option<UnitIx> {
        let march = self.this_phase.march.as_ref()?;
        let bound = self.must_move_on();
        let has_way = |units: &[UnitIx]| {
            march
                .only(&[units, &march.escorts].concat())
                .is_ok_and(|march| self.situation().has_way_on(&march))
        };
        let last = bound.last().copied().filter(|_| !has_way(&bound))?;
        Some(
            bound
                .iter()
                .copied()
                .find(|&unit| !has_way(&[unit]))
                .unwrap_or(last),
        )
    }

    /// Steps that were only held are dropped, not refused, if they prove illegal.
    fn follow_held(&mut self, march: March, steps: &[Place]) {
        if let Err(refusal) = self.follow(march, steps) {
            self.events.push(Event::CutShort(refusal));
        }
    }

    /// Returns the morale checks that the step calls for.
    fn take_step(&mut self, from: Place, march: &March) -> Vec<Task> {
        let units: SmallVec<[_; 4]> = march.units().collect();
        let party = units
            .iter()
            .copied()
            .find(|&unit| self.board.is_combat(unit));
        match self.events.last_mut() {
            Some(Event::Moved {
                units: same, path, ..
            }) if same[..] == units[..] && march.at != Place::Off => path.push(march.at),
            _ if march.at != Place::Off => self.events.push(Event::Moved {
                units: units.to_vec(),
                path: vec![from, march.at],
            }),
            _ => {}
        }
        for &unit in &units {
            if march.at == Place::Off {
                if victory::scores_exit(&self.board, &self.position, unit) {
                    self.position.remove(&self.board, unit, Status::Exited);
                    self.events.push(Event::Exited(unit));
                } else {
                    self.eliminate(unit, EliminationCause::LeftMap);
                }
            } else {
                self.position[unit].facing = self.situation().facing(march, unit);
                self.position[unit].party = party.unwrap_or(unit);
                self.position.put(&self.board, unit, march.at);
            }
        }
        self.overrun(&units, march.at);
        if march.halt == Some(Halt::ZoneOfControl) {
            self.events.push(Event::Stopped(units.to_vec()));
        }
        self.carry_on(march.clone());
        self.chain.clear();
        if let Place::Hex(hex) = march.at {
            self.checks_for(&units, hex)
        } else {
            Vec::new()
        }
    }

    /// Leaders and HQs alone in a hex that an enemy combat unit enters are eliminated.
    pub(super) fn overrun(&mut self, units: &[UnitIx], place: Place) {
        let Some(&attacker) = units
            .iter()
            .find(|&&unit| self.board.is_combat(unit) && matches!(place, Place::Hex(_)))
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
            self.eliminate(unit, EliminationCause::Overrun(place));
        }
    }

    pub(super) fn settle_delay(
        &mut self,
        span: Span,
        mut march: March,
        steps: &[Place],
        roll: i32,
    ) {
        let held = span.contains(roll);
        self.events.push(Event::DelayRolled {
            units: march.units().collect(),
            at: march.at,
            span,
            roll,
        });
        if held {
            self.this_turn.no_extra_box.extend(march.units());
            march.halt = Some(Halt::Delayed);
            return self.carry_on(march);
        }
        march.skips_delay = true;
        self.follow_held(march, steps);
    }

    /// T5.
    pub(super) fn turn_around(&mut self, units: &[UnitIx]) -> Result<(), Refusal> {
        let mut march = self.march_of(units)?;
        self.situation().group_box(&march)?;
        if units
            .iter()
            .any(|unit| self.this_phase.have_moved.contains(unit))
        {
            return Err(Refusal::TurnTakesWholeMove);
        }
        for &unit in units {
            self.position[unit].facing = Some(
                match self.position[unit].facing.ok_or(Refusal::NoFacing(unit))? {
                    Facing::AwayFrom(index) => Facing::Toward(index),
                    Facing::Toward(index) => Facing::AwayFrom(index),
                },
            );
        }
        self.events.push(Event::Turned(units.to_vec(), march.at));
        self.this_turn.no_extra_box.extend(units);
        self.this_phase.moving_has_begun = true;
        march.halt = Some(Halt::Turned);
        self.carry_on(march);
        Ok(())
    }
}
