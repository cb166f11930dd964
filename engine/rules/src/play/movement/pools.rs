//! Reinforcements that are drawn at random from a pool (M7).

use crate::board::{ArrivalIx, Place, UnitIx};
use crate::play::{LogEntry, Pending, State};
use crate::rules::{March, Refusal};

impl State {
    /// M7: whether a pool may be drawn from now.
    pub fn may_call(&self, pool: ArrivalIx) -> Result<(), Refusal> {
        let Some(most_draws) = self.board[pool].draw else {
            return Err(Refusal::NothingToDraw(pool));
        };
        let due = self.due(pool);
        if due.is_empty() {
            return Err(Refusal::NothingToDraw(pool));
        }
        let drawn = self.this_turn.pool_draws.get(&pool);
        if drawn.is_some_and(|&drawn| drawn >= most_draws) {
            return Err(Refusal::DrawsUsed(pool));
        }
        if self.this_phase.moving_has_begun {
            return Err(Refusal::DrawsComeFirst);
        }
        if !due.iter().all(|&unit| self.has_room_to_arrive(unit)) {
            return Err(Refusal::NoRoomToDraw(pool));
        }
        Ok(())
    }

    /// M7: with `all_or_none`, a pool that has been begun must be finished.
    pub(crate) fn check_no_draw_is_owed(&self) -> Result<(), Refusal> {
        if !self.rules().pools.all_or_none {
            return Ok(());
        }
        for &pool in self.this_turn.pool_draws.keys() {
            if self.may_call(pool).is_ok() {
                return Err(Refusal::MustDrawAll(pool));
            }
        }
        Ok(())
    }

    pub(crate) fn call_from_pool(&mut self, pool: ArrivalIx) {
        *self.this_turn.pool_draws.entry(pool).or_default() += 1;
        self.pending = Some(Pending::Draw(pool));
    }

    pub(crate) fn draw_from_pool(&mut self, pool: ArrivalIx, unit: UnitIx) {
        self.announce(LogEntry::Drawn(pool, unit));
        self.pending = Some(Pending::PlaceDrawn(pool, unit));
    }

    /// The move with which the unit that was drawn would arrive in a place.
    pub(crate) fn check_placing_drawn(
        &self,
        pool: ArrivalIx,
        unit: UnitIx,
        place: Place,
    ) -> Result<March, Refusal> {
        if !self.board[pool].places.contains(&place) {
            return Err(Refusal::EntersElsewhere(unit, place));
        }
        self.arrival_march(&[unit], place)
    }
}
