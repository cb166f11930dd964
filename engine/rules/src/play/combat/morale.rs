//! Morale checks, routs and rallies (R1, R3, R4, R8, R10).

use crate::board::{Place, UnitIx};
use crate::play::agenda::Task;
use crate::play::{Harm, LogEntry, Occasion, Pending, State};
use crate::rules::MoraleCheck;
use sandtable_format::model::Order;

impl State {
    /// R10: each unit that begins the phase routed or disrupted checks once, in file order.
    pub(crate) fn call_for_rallies(&mut self) {
        let mut rallies = Vec::new();
        for unit in self.board.units() {
            let is_shaken = self.position[unit].order != Order::Good;
            if is_shaken && self.board.is_combat(unit) && self.acts(unit) {
                rallies.push(Task::CheckMorale(unit, Occasion::Rally));
            }
        }
        self.do_next(rallies);
    }

    /// R1: asks for the roll. A unit with no morale passes without one.
    pub(crate) fn call_for_morale_check(&mut self, unit: UnitIx, occasion: Occasion) {
        if !self.still_owes_check(unit, occasion) {
            return;
        }
        // R5: a check for a result or a rally begins a new chain.
        if matches!(occasion, Occasion::Result | Occasion::Rally) {
            self.hexes_run_from.clear();
        }
        match self.situation().morale_check(unit) {
            Some(check) => self.pending = Some(Pending::MoraleRoll(check, occasion)),
            None => self.pass_morale_check(unit, occasion),
        }
    }

    /// A unit may have gone, or been excused, since its check was put on the agenda.
    fn still_owes_check(&self, unit: UnitIx, occasion: Occasion) -> bool {
        let place = self.position[unit].at;
        if place == Place::Off || self.rules().morale.is_none() {
            return false;
        }
        match occasion {
            Occasion::PassedThrough(hex) => place == Place::Hex(hex),
            Occasion::Rally => !self.this_phase.have_routed.contains(&unit),
            Occasion::Result | Occasion::Entered(_) => true,
        }
    }

    pub(crate) fn settle_morale_check(
        &mut self,
        check: MoraleCheck,
        occasion: Occasion,
        roll: i32,
    ) {
        let unit = check.unit;
        let passes = check.passing().contains(roll);
        self.announce(LogEntry::Checked {
            check,
            occasion,
            roll,
        });
        if passes {
            self.pass_morale_check(unit, occasion);
        } else {
            self.fail_morale_check(unit, occasion);
        }
    }

    /// R10: in a rally, a unit that passes recovers by one stage. Any other pass changes nothing.
    fn pass_morale_check(&mut self, unit: UnitIx, occasion: Occasion) {
        if occasion != Occasion::Rally {
            return;
        }
        let recovered = match self.position[unit].order {
            Order::Routed => Order::Disrupted,
            Order::Disrupted => Order::Good,
            Order::Good => return,
        };
        self.position[unit].order = recovered;
        self.announce(LogEntry::Rallied(unit, recovered));
    }

    /// R1: a unit in good order is disrupted, and a disrupted one routs. R8: a routed one runs.
    fn fail_morale_check(&mut self, unit: UnitIx, occasion: Occasion) {
        match self.position[unit].order {
            Order::Good => self.worsen_to(unit, Order::Disrupted),
            // R10: a disrupted unit that fails to rally stays as it is.
            Order::Disrupted if occasion == Occasion::Rally => {}
            _ => self.rout(unit),
        }
    }

    pub(super) fn worsen_to(&mut self, unit: UnitIx, order: Order) {
        self.position[unit].order = order;
        self.announce(LogEntry::Became(unit, order));
    }

    /// R3, R4: routs a unit on the map or, if it is routed already, makes it run again.
    pub(super) fn rout(&mut self, unit: UnitIx) {
        let Some(rule) = &self.rules().rout else {
            return;
        };
        let costs_a_step = rule.step_loss;
        let hexes_to_run = rule.retreat;
        if self.position.hex_of(unit).is_none() {
            return;
        }
        if self.position[unit].order == Order::Routed {
            self.announce(LogEntry::RunsAgain(unit));
        } else {
            self.worsen_to(unit, Order::Routed);
            self.this_phase.have_routed.insert(unit);
            if costs_a_step && self.has_spare_step(unit) {
                self.lose_step(unit, Harm::Rout);
            }
        }
        self.drop_from_current_move(unit);
        if self.board.has_special_rules() && !self.last_to_run.contains(&unit) {
            self.last_to_run.push(unit);
        }
        if let Some(combat) = &mut self.combat {
            combat.have_run.insert(unit);
        }
        if hexes_to_run > 0 {
            self.call_for_own_retreat(unit, hexes_to_run);
        }
    }
}
