//! The orders that a designer adds to those of the ordinary rules (E1).

use super::{Occurrence, Run};
use crate::board::special::Each;
use crate::board::{Event, RuleIx, UnitIx};
use crate::play::{LogEntry, State};
use crate::rules::{OrderFault, Refusal, Subject};
use sandtable_format::hex::Hex;
use sandtable_format::model::Moment;
use std::sync::Arc;

/// An order of the designer's, with its unit and its hex if it takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenOrder {
    pub rule: RuleIx,
    pub unit: Option<UnitIx>,
    pub hex: Option<Hex>,
}

impl State {
    /// The designer's orders that are for the side of this phase, and are not spent.
    pub fn special_orders(&self) -> impl Iterator<Item = &Arc<Event>> {
        let orders = self.chart.special.events(Moment::Order).iter();
        orders.filter(|event| self.is_for_this_side(event) && !self.is_spent(event))
    }

    fn is_for_this_side(&self, order: &Event) -> bool {
        order.side.is_none() || order.side == self.phase().side
    }

    /// Whether a unit is of the sort that an order is for, be it able to obey now or not.
    pub fn is_meant_for(&self, order: &Event, unit: UnitIx) -> bool {
        let Some(Each::Passing(units)) = &order.each else {
            return false;
        };
        self.board[unit].side == self.phase().side && units.candidates.binary_search(&unit).is_ok()
    }

    /// Every way in which an order can be given now to a unit or, if it takes none, at all.
    pub fn ways_to_order(&self, order: &Event, unit: Option<UnitIx>) -> Vec<GivenOrder> {
        let bare = GivenOrder {
            rule: order.rule,
            unit,
            hex: None,
        };
        let mut ways = vec![bare];
        if order.needs_hex() {
            // A map is large, so what does not depend on the hex is asked first.
            if self.check_recipient(order, unit).is_err() {
                return Vec::new();
            }
            let hexes = self.board.ground().hexes();
            ways = hexes
                .map(|hex| GivenOrder {
                    hex: Some(hex),
                    ..bare
                })
                .collect();
        }
        ways.retain(|&given| self.check_against(order, given).is_ok());
        ways
    }

    /// Every order of the designer's that can be given now.
    pub fn possible_orders(&self) -> Vec<GivenOrder> {
        let mut possible = Vec::new();
        for order in self.special_orders() {
            let Some(Each::Passing(units)) = &order.each else {
                possible.extend(self.ways_to_order(order, None));
                continue;
            };
            for &unit in &units.candidates {
                possible.extend(self.ways_to_order(order, Some(unit)));
            }
        }
        possible
    }

    pub(in crate::play) fn check_special_order(&self, given: GivenOrder) -> Result<Run, Refusal> {
        let mut orders = self.chart.special.events(Moment::Order).iter();
        let Some(order) = orders.find(|event| event.rule == given.rule) else {
            return Err(Refusal::Order(given.rule, OrderFault::NotAnOrder));
        };
        self.check_against(order, given)?;
        Ok(Run {
            event: order.clone(),
            about: Occurrence {
                unit: given.unit,
                to: given.hex,
                ..Occurrence::default()
            },
        })
    }

    /// E1: an order is refused unless its filters and its test hold.
    fn check_against(&self, order: &Event, given: GivenOrder) -> Result<(), Refusal> {
        let refuse = |fault| Err(Refusal::Order(order.rule, fault));
        if given.unit.is_some() != order.needs_unit() || given.hex.is_some() != order.needs_hex() {
            return refuse(OrderFault::Takes {
                unit: order.needs_unit(),
                hex: order.needs_hex(),
            });
        }
        self.check_recipient(order, given.unit)?;
        let situation = self.situation();
        let subject = Subject {
            unit: given.unit,
            to: given.hex,
            ends_move: true,
            ..Subject::default()
        };
        if let (Some(filter), Some(hex)) = (&order.hex, given.hex)
            && !situation.hex_passes(filter, hex, &subject)
        {
            return refuse(OrderFault::WrongHex(hex));
        }
        if !situation.holds(&order.when, &subject) {
            return refuse(OrderFault::ConditionsUnmet);
        }
        Ok(())
    }

    /// E1: in a phase of the event's side, with a unit of the phase's side, once a phase for each.
    fn check_recipient(&self, order: &Event, unit: Option<UnitIx>) -> Result<(), Refusal> {
        let refuse = |fault| Err(Refusal::Order(order.rule, fault));
        if !self.is_for_this_side(order) {
            return refuse(OrderFault::OtherSide);
        }
        if self.is_spent(order) {
            return refuse(OrderFault::Spent);
        }
        if self.this_phase.orders_given.contains(&(order.rule, unit)) {
            return refuse(OrderFault::Given(unit));
        }
        let (Some(unit), Some(Each::Passing(units))) = (unit, &order.each) else {
            return Ok(());
        };
        if self.board[unit].side != self.phase().side {
            return Err(Refusal::NotItsPhase(unit));
        }
        let subject = Subject {
            ends_move: true,
            ..Subject::unit(unit)
        };
        if self.board.is_marker(unit) || !self.situation().selects(units, unit, &subject) {
            return refuse(OrderFault::WrongUnit(unit));
        }
        Ok(())
    }

    /// E1: an order ends any move under way.
    pub(in crate::play) fn give_special_order(&mut self, run: Run) {
        let rule = run.event.rule;
        self.end_current_move();
        self.this_phase.orders_given.insert((rule, run.unit()));
        self.announce(LogEntry::Ordered(GivenOrder {
            rule,
            unit: run.unit(),
            hex: run.about.to,
        }));
        self.roll_or_carry_out(run);
    }
}
