//! Morale checks, routs and rallies (R1, R3, R8, R10).

use super::{Event, Harm, Occasion, Pending, State, Task};
use crate::board::{Place, Status, UnitIx};
use crate::rules::MoraleCheck;

impl State {
    pub(super) fn call_for_rallies(&mut self) {
        let is_shaken = |&unit: &UnitIx| {
            self.board.is_combat(unit)
                && self.acts(unit)
                && matches!(
                    self.position[unit].status,
                    Status::Disrupted | Status::Routed
                )
        };
        let rallies: Vec<_> = self
            .board
            .units()
            .filter(is_shaken)
            .map(|unit| Task::Check(unit, Occasion::Rally))
            .collect();
        self.do_next(rallies);
    }

    /// Asks for the roll, unless the unit has since gone or been excused.
    pub(super) fn check(&mut self, unit: UnitIx, occasion: Occasion) {
        let at = self.position[unit].at;
        let is_due = match occasion {
            _ if at == Place::Off || self.situation().chart.rules.morale.is_none() => false,
            Occasion::PassedThrough(hex) => at == Place::Hex(hex),
            Occasion::Rally => !self.this_phase.have_routed.contains(&unit),
            Occasion::Result | Occasion::Entered(_) => true,
        };
        if !is_due {
            return;
        }
        if matches!(occasion, Occasion::Result | Occasion::Rally) {
            self.chain.clear();
        }
        match self.situation().morale_check(unit) {
            Some(check) => self.pending = Some(Pending::MoraleRoll(check, occasion)),
            None => self.take_outcome(unit, occasion, true),
        }
    }

    pub(super) fn settle_check(&mut self, check: MoraleCheck, occasion: Occasion, roll: i32) {
        let unit = check.unit;
        let passes = check.passing().contains(roll);
        self.events.push(Event::Checked {
            check,
            occasion,
            roll,
        });
        self.take_outcome(unit, occasion, passes);
    }

    fn take_outcome(&mut self, unit: UnitIx, occasion: Occasion, passes: bool) {
        match (
            self.position[unit].status,
            occasion == Occasion::Rally,
            passes,
        ) {
            (Status::Routed, true, true) => self.rally(unit, Status::Disrupted),
            (Status::Disrupted, true, true) => self.rally(unit, Status::Good),
            (_, _, true) | (Status::Disrupted, true, false) => {}
            (Status::Good, _, false) => self.set_status(unit, Status::Disrupted),
            (_, _, false) => self.rout(unit),
        }
    }

    fn rally(&mut self, unit: UnitIx, status: Status) {
        self.position[unit].status = status;
        self.events.push(Event::Rallied(unit, status));
    }

    pub(super) fn set_status(&mut self, unit: UnitIx, status: Status) {
        self.position[unit].status = status;
        self.events.push(Event::Became(unit, status));
    }

    /// Routs a unit or, if it is routed already, makes it run again.
    pub(super) fn rout(&mut self, unit: UnitIx) {
        let board = self.board.clone();
        let Some(rule) = board
            .chart(self.turn)
            .rules
            .rout
            .as_ref()
            .filter(|_| self.position.hex_of(unit).is_some())
        else {
            return;
        };
        if self.position[unit].status == Status::Routed {
            self.events.push(Event::RunsAgain(unit));
        } else {
            self.set_status(unit, Status::Routed);
            self.this_phase.have_routed.insert(unit);
            if rule.step_loss {
                self.lose_spare_step(unit, Harm::Rout);
            }
        }
        self.drop_from_march(unit);
        if let Some(battle) = &mut self.battle {
            battle.have_run.extend([unit]);
        }
        if rule.retreat > 0 {
            self.call_for_retreats(&[unit], rule.retreat);
        }
    }
}
