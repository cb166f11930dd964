//! Whose move it is (M1, M2), and units that must move on (R7).

use crate::board::{Place, Points, UnitIx};
use crate::play::State;
use crate::play::input::in_file_order;
use crate::rules::{Halt, March, Refusal};
use sandtable_format::model::PhaseKind;

impl State {
    /// M1, M2: the move that an order to these units would go on with, or begin.
    pub fn march_of(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        self.check_takes_orders(&[PhaseKind::Move], "Units move only in a move phase", units)?;
        self.check_no_draw_is_owed()?;
        if self.must_move_on().iter().any(|unit| !units.contains(unit)) {
            return Err(Refusal::MustMoveOn);
        }
        for &unit in units {
            if self.position[unit].at == Place::Off {
                return Err(Refusal::NotInPlay(unit));
            }
        }
        if let Some(march) = &self.this_phase.current_move
            && units.iter().any(|&unit| march.includes(unit))
        {
            if let Some(&newcomer) = units.iter().find(|&&unit| !march.includes(unit)) {
                return Err(Refusal::NoPickingUp(newcomer));
            }
            return march.only(units);
        }
        self.new_march(units)
    }

    /// M1: each unit has one move a phase. T1: one that has arrived in a box has none.
    fn new_march(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        for unit in units {
            if self.this_turn.arrived_in_box.contains(unit) {
                return Err(Refusal::Halted(Halt::Arrived));
            }
        }
        for &unit in units {
            if self.this_phase.have_moved.contains(&unit) {
                return Err(Refusal::HasMoved(unit));
            }
        }
        for march in &self.this_phase.moves_of_arrived_markers {
            if march.units().eq(units.iter().copied()) {
                return Ok(march.clone());
            }
        }
        self.situation().begin(&in_file_order(units))
    }

    /// M3: whether a unit could still take a step, by itself or with the commanders bound to it.
    /// One that a modifier has made free does not count.
    pub(crate) fn can_take_a_step(&self, unit: UnitIx) -> bool {
        let march = self.march_of(&[unit]);
        let Ok(march) = march.or_else(|_| self.escorted_march(unit)) else {
            return false;
        };
        let situation = self.situation();
        let ways = situation.next_to(march.at);
        let mut steps = ways
            .iter()
            .filter_map(|&to| situation.step(&march, to).ok());
        steps.any(|next| !self.is_made_free(unit, &march, &next))
    }

    /// G: whether a step costs nothing only by a modifier. Such a step could be taken for ever.
    fn is_made_free(&self, unit: UnitIx, before: &March, after: &March) -> bool {
        let (Place::Hex(from), Place::Hex(to)) = (before.at, after.at) else {
            return false;
        };
        after.spent().eq(before.spent())
            && self.situation().cost(unit, Some(from), to) != Ok(Points::ZERO)
    }

    /// T9: the move of a unit together with the commanders who paid for it.
    fn escorted_march(&self, unit: UnitIx) -> Result<March, Refusal> {
        let mut units = match &self.this_phase.current_move {
            Some(march) => march.escorts.clone(),
            None => Vec::new(),
        };
        units.push(unit);
        self.march_of(&units)
    }

    /// Makes this the one move that may go on, which ends any other.
    pub(super) fn set_current_move(&mut self, march: March) {
        for unit in march.units() {
            self.this_phase.have_moved.insert(unit);
            self.this_turn.have_moved.insert(unit);
        }
        let is_over = |unit| march.troops().all(|mover| mover != unit);
        self.position.ledger.end_moves(is_over);
        self.this_phase.current_move = Some(march);
    }

    pub(crate) fn end_current_move(&mut self) {
        self.position.ledger.end_moves(|_| true);
        self.this_phase.current_move = None;
    }

    pub(crate) fn drop_from_current_move(&mut self, unit: UnitIx) {
        self.position.ledger.end_moves(|mover| mover == unit);
        if let Some(march) = &mut self.this_phase.current_move {
            march.drop_out(unit);
        }
    }

    /// R7: the combat units that have stepped into a hex where they cannot stay.
    pub fn must_move_on(&self) -> Vec<UnitIx> {
        let Some(march) = &self.this_phase.current_move else {
            return Vec::new();
        };
        if self.situation().can_stay(march) {
            return Vec::new();
        }
        let combat_units = march.units().filter(|&unit| self.board.is_combat(unit));
        combat_units.collect()
    }

    /// R7: a unit that must move on and cannot. It is one with no way of its own, or else the last
    /// of too many.
    pub(super) fn stranded_unit(&self) -> Option<UnitIx> {
        let march = self.this_phase.current_move.as_ref()?;
        let bound = self.must_move_on();
        let last = *bound.last()?;
        let has_way_on = |units: &[UnitIx]| {
            let escorted = march.only(&[units, &march.escorts].concat());
            escorted.is_ok_and(|march| self.situation().has_way_on(&march))
        };
        if has_way_on(&bound) {
            return None;
        }
        let without_a_way = bound.iter().copied().find(|&unit| !has_way_on(&[unit]));
        Some(without_a_way.unwrap_or(last))
    }
}
