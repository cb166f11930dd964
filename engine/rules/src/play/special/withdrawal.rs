//! Units that an event takes out of play, and their return (E3).

use super::Done;
use crate::board::special::Return;
use crate::board::{Place, Presence, RuleIx, UnitIx};
use crate::play::{LogEntry, State};
use sandtable_format::document::OrderedSet;
use std::sync::Arc;

/// When and where a withdrawn unit is a reinforcement again.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::play) struct Comeback {
    pub turn: u32,
    pub places: Arc<OrderedSet<Place>>,
}

impl State {
    /// E3: the unit is waiting, but no longer of its reinforcement, and nobody scores it.
    pub(super) fn withdraw(&mut self, rule: RuleIx, unit: UnitIx, to_return: Option<&Return>) {
        let comeback = to_return.map(|it| Comeback {
            turn: self.turn + it.turns_later,
            places: it.places.clone(),
        });
        let turn = comeback.as_ref().map(|comeback| comeback.turn);
        self.announce(LogEntry::Special(rule, Done::Withdrawn(unit, turn)));
        self.leave_hidden_force(unit);
        self.position.remove(&self.board, unit, Presence::Waiting);
        self.position[unit].facing = None;
        self.position[unit].is_supplied = true;
        self.drop_from_current_move(unit);
        self.withdrawn.insert(unit, comeback);
    }

    /// The turn on which a withdrawn unit is due again, if it ever is.
    pub fn turn_of_return(&self, unit: UnitIx) -> Option<u32> {
        Some(self.comeback_of(unit)?.turn)
    }

    pub(in crate::play) fn comeback_of(&self, unit: UnitIx) -> Option<&Comeback> {
        if self.position[unit].presence != Presence::Waiting {
            return None;
        }
        self.withdrawn.get(&unit)?.as_ref()
    }

    /// The withdrawn units that may arrive in this phase.
    pub fn due_to_return(&self) -> Vec<UnitIx> {
        let units = self.withdrawn.keys().copied();
        units.filter(|&unit| self.is_due_to_return(unit)).collect()
    }

    pub(in crate::play) fn is_due_to_return(&self, unit: UnitIx) -> bool {
        self.comeback_of(unit)
            .is_some_and(|it| self.takes_arrivals_of(it.turn))
            && self.board.acts_in(unit, self.phase())
    }
}
