//! Making and spending command points (S3, T6, T8, T9).

use super::{Event, Purchase, State};
use crate::board::UnitIx;
use crate::rules::Refusal;

impl State {
    pub(super) fn refill_pools(&mut self) {
        for side in self.board.sides() {
            let rule = self.board[side].command_points;
            let pool = &mut self.pools[side.0];
            *pool = (*pool + rule.per_turn)
                .min(rule.max.unwrap_or(u32::MAX))
                .max(*pool);
        }
    }

    /// What a commander has left of his own points this turn.
    pub fn own_points(&self, commander: UnitIx) -> u32 {
        self.board[commander].points
            - self
                .this_turn
                .own_points_spent
                .get(&commander)
                .unwrap_or(&0)
    }

    pub(super) fn spend(
        &mut self,
        units: &[UnitIx],
        on: Purchase,
        by: Option<UnitIx>,
    ) -> Result<(), Refusal> {
        let mut march = self.march_of(units)?;
        self.situation().group_box(&march)?;
        match on {
            Purchase::ExtraBox => {
                if let Some(&unit) = units
                    .iter()
                    .find(|&&unit| !self.this_turn.no_extra_box.insert(unit))
                {
                    return Err(Refusal::NoExtraBox(unit));
                }
                march.boxes_allowed += 1;
            }
            Purchase::SkipDelay
                if self.situation().roll_to_leave(&march).is_none()
                    || march.boxes_moved >= march.boxes_allowed =>
            {
                return Err(Refusal::NoRollDue);
            }
            Purchase::SkipDelay => march.skips_delay = true,
        }
        let escort = match by {
            Some(commander) if !units.contains(&commander) => {
                return Err(Refusal::NotWithThem(commander));
            }
            Some(commander) if self.own_points(commander) == 0 => {
                return Err(Refusal::NoPointsOfHisOwn(commander));
            }
            Some(commander) => {
                *self
                    .this_turn
                    .own_points_spent
                    .entry(commander)
                    .or_default() += 1;
                by
            }
            None => {
                let pool =
                    &mut self.pools[self.board[self.phase].side.ok_or(Refusal::EmptyPool)?.0];
                *pool = pool.checked_sub(1).ok_or(Refusal::EmptyPool)?;
                let has_commander = |&piece: &UnitIx| {
                    self.position
                        .troops(&self.board, piece)
                        .iter()
                        .any(|&unit| self.board[unit].points > 0)
                };
                let commander = units
                    .iter()
                    .copied()
                    .find(has_commander)
                    .ok_or(Refusal::NoCommander);
                self.situation()
                    .chart
                    .rules
                    .track
                    .pool_needs_commander
                    .then_some(commander)
                    .transpose()?
            }
        };
        march.escorts.extend(escort);
        self.events.push(Event::Spent {
            units: units.to_vec(),
            on,
            by,
        });
        self.this_phase.moving_has_begun = true;
        self.carry_on(march);
        Ok(())
    }
}
