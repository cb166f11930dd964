//! The steps of an order to move: how far they go, and what happens at each (M1, M5, R7).

use crate::board::{Place, Presence, UnitIx};
use crate::play::agenda::Task;
use crate::play::{EliminationCause, LogEntry, Pending, State};
use crate::rules::{Halt, March, Refusal};
use sandtable_format::model::{Die, Moment, Span};
use smallvec::SmallVec;

/// The steps of an order, as far as they can be known to go. Those beyond a roll or a sighting are
/// held, and are judged only once that is settled.
pub(in crate::play) struct Route {
    from: Place,
    /// The move as it stands after each step.
    steps: Vec<March>,
    end: RouteEnd,
}

enum RouteEnd {
    /// Every step that was ordered is taken.
    Complete,
    /// T7: the next step leaves a delay box.
    DelayRoll {
        die: Die,
        span: Span,
        march: March,
        held: Vec<Place>,
    },
    /// R7, T11, E: the last step calls for morale checks, brings a hidden force to light or may set
    /// off events. The last of these tasks takes the move up again.
    BrokenOff(Vec<Task>),
    /// The next step is illegal.
    Refused(Refusal),
}

/// Whether a route is broken off where events may be set off.
#[derive(Clone, Copy, PartialEq)]
enum Events {
    Heeded,
    Ignored,
}

impl State {
    pub(in crate::play) fn check_move(
        &self,
        units: &[UnitIx],
        steps: &[Place],
    ) -> Result<Route, Refusal> {
        let march = self.march_of(units)?;
        let route = self.plan_route(&march, steps, Events::Heeded);
        if let RouteEnd::Refused(refusal) = route.end {
            return Err(refusal);
        }
        // An event may stop the unit early. The steps that it then never takes must still be legal.
        if self.has_events_of_steps()
            && let RouteEnd::Refused(refusal) = self.plan_route(&march, steps, Events::Ignored).end
            && self.is_cut_short(&march, steps)
        {
            return Err(refusal);
        }
        Ok(route)
    }

    fn has_events_of_steps(&self) -> bool {
        self.has_events(Moment::Entered) || self.has_events(Moment::Eliminated)
    }

    /// E2: whether a move comes to an illegal step before any roll, whatever its events do. Only
    /// playing it on a copy can tell.
    fn is_cut_short(&self, march: &March, steps: &[Place]) -> bool {
        let mut trial = self.clone();
        trial.clear_log();
        trial.follow_held_steps(march, steps);
        trial.work_through_agenda();
        let mut log = trial.log().iter();
        log.any(|entry| matches!(entry, LogEntry::CutShort(_)))
    }

    /// A [`March`] carries where its units have got to, so no counter has to be moved for this.
    fn plan_route(&self, start: &March, steps: &[Place], events: Events) -> Route {
        let situation = self.situation();
        let mut route = Route {
            from: start.at,
            steps: Vec::with_capacity(steps.len()),
            end: RouteEnd::Complete,
        };
        for (index, &to) in steps.iter().enumerate() {
            let march = route.steps.last().unwrap_or(start);
            let next = match situation.step(march, to) {
                Ok(next) => next,
                Err(refusal) => {
                    route.end = RouteEnd::Refused(refusal);
                    break;
                }
            };
            if let Some((die, span)) = situation.roll_to_leave(march) {
                route.end = RouteEnd::DelayRoll {
                    die,
                    span,
                    march: march.clone(),
                    held: steps[index..].to_vec(),
                };
                break;
            }
            let interruption = self.interruption(&next, &steps[index + 1..], events);
            route.steps.push(next);
            if let Some(tasks) = interruption {
                route.end = RouteEnd::BrokenOff(tasks);
                break;
            }
        }
        route
    }

    /// What must be done before a move goes on from the hex that it has entered, if anything.
    fn interruption(&self, march: &March, held: &[Place], events: Events) -> Option<Vec<Task>> {
        let hex = march.at.hex()?;
        let movers: SmallVec<[UnitIx; 4]> = march.units().collect();
        let mut tasks = self.morale_checks_on_entering(&movers, hex);
        let may_set_off = events == Events::Heeded && self.may_set_off_events(&movers, march.at);
        if tasks.is_empty() && !may_set_off && !self.makes_contact(&movers, hex) {
            return None;
        }
        tasks.push(Task::ResumeMove {
            movers: movers.to_vec(),
            steps: held.to_vec(),
        });
        Some(tasks)
    }

    /// C5: a step eliminates the enemy's leaders, if it finds any.
    fn may_set_off_events(&self, movers: &[UnitIx], place: Place) -> bool {
        if !self.has_events_of_steps() {
            return false;
        }
        let is_enemy = |&other: &UnitIx| movers.iter().any(|&it| self.board.are_enemies(it, other));
        self.has_events(Moment::Entered) || self.position.stack(place).iter().any(is_enemy)
    }

    pub(in crate::play) fn make_move(&mut self, route: Route) {
        self.this_phase.moving_has_begun = true;
        self.follow_route(route);
    }

    /// Steps that were only held are dropped, not refused, if they prove illegal.
    pub(super) fn follow_held_steps(&mut self, march: &March, steps: &[Place]) {
        let route = self.plan_route(march, steps, Events::Heeded);
        self.follow_route(route);
    }

    fn follow_route(&mut self, route: Route) {
        let mut from = route.from;
        for march in route.steps {
            let to = march.at;
            self.take_step(from, march);
            from = to;
        }
        match route.end {
            RouteEnd::Complete => {}
            RouteEnd::DelayRoll {
                die,
                span,
                march,
                held,
            } => {
                self.set_current_move(march.clone());
                self.pending = Some(Pending::DelayRoll {
                    die,
                    span,
                    march,
                    steps: held,
                });
            }
            RouteEnd::BrokenOff(tasks) => self.do_next(tasks),
            RouteEnd::Refused(refusal) => self.announce(LogEntry::CutShort(refusal)),
        }
    }

    /// Moves the counters to where `march` stands.
    fn take_step(&mut self, from: Place, march: March) {
        let units: SmallVec<[UnitIx; 4]> = march.units().collect();
        if march.at == Place::Off {
            for &unit in &units {
                self.leave_map(unit);
            }
        } else {
            let party = self.board.first_combat_unit(&units);
            for &unit in &units {
                self.position[unit].facing = self.situation().facing(&march, unit);
                self.position[unit].party = party.unwrap_or(unit);
                self.position.put(&self.board, unit, march.at);
            }
            self.announce(LogEntry::Moved {
                units: units.to_vec(),
                path: vec![from, march.at],
            });
            self.overrun(&units, march.at);
        }
        match march.halt {
            Some(Halt::ZoneOfControl) => self.announce(LogEntry::Stopped(units.to_vec(), None)),
            Some(Halt::Banned(rule)) => {
                self.announce(LogEntry::Stopped(units.to_vec(), Some(rule)))
            }
            _ => {}
        }
        self.set_current_move(march);
        self.hexes_run_from.clear();
    }

    /// M5: the unit has exited if a victory condition scores it, and is eliminated otherwise.
    fn leave_map(&mut self, unit: UnitIx) {
        if self.situation().scores_exit(unit) {
            self.position.remove(&self.board, unit, Presence::Exited);
            self.announce(LogEntry::Exited(unit));
        } else {
            self.eliminate(unit, EliminationCause::LeftMap);
        }
    }

    /// C5: leaders and HQs alone in a hex are eliminated when an enemy combat unit enters it.
    pub(crate) fn overrun(&mut self, entering: &[UnitIx], place: Place) {
        if place.hex().is_none() {
            return;
        }
        let Some(attacker) = self.board.first_combat_unit(entering) else {
            return;
        };
        let stack = self.position.stack(place).iter().copied();
        let caught: Vec<_> = stack
            .filter(|&unit| self.board.are_enemies(unit, attacker))
            .collect();
        for unit in caught {
            self.eliminate(unit, EliminationCause::Overrun(place));
        }
    }

    /// Goes on with a move that was broken off, unless it has been ended or has lost a unit.
    pub(crate) fn resume_move(&mut self, movers: &[UnitIx], steps: &[Place]) {
        self.stop_in_revealed_zone();
        while let Some(unit) = self.stranded_unit() {
            self.eliminate(unit, EliminationCause::NoWayOn);
        }
        let Some(march) = self.this_phase.current_move.clone() else {
            return;
        };
        if !march.units().eq(movers.iter().copied()) || steps.is_empty() {
            return;
        }
        match march.halt {
            None => self.follow_held_steps(&march, steps),
            // Where every step is held for events, this is how one too many comes to light.
            Some(halt) if self.has_events_of_steps() => {
                self.announce(LogEntry::CutShort(Refusal::Halted(halt)));
            }
            Some(_) => {}
        }
    }

    /// M4: a force that has just been revealed has a zone of control, which may halt the move.
    fn stop_in_revealed_zone(&mut self) {
        if let Some(march) = &self.this_phase.current_move
            && march.halt.is_none()
            && let Place::Hex(hex) = march.at
            && self.rules().zoc.stop
            && march
                .units()
                .any(|unit| self.situation().in_enemy_zone(unit, hex))
        {
            let mut halted = march.clone();
            halted.halt = Some(Halt::ZoneOfControl);
            let units = halted.units().collect();
            self.this_phase.current_move = Some(halted);
            self.announce(LogEntry::Stopped(units, None));
        }
    }
}
