//! Making and spending command points (S3, T6, T8, T9).

use crate::board::{SideIx, UnitIx};
use crate::play::{LogEntry, Purchase, State};
use crate::rules::{March, Refusal};

/// A command point that may be spent.
pub(in crate::play) struct Payment {
    /// The move, with what the point buys.
    march: March,
    purchase: Purchase,
    payer: Payer,
}

#[derive(Clone, Copy)]
enum Payer {
    Commander(UnitIx),
    Pool(SideIx),
}

impl State {
    /// S3: the command points in a side's pool.
    pub fn pool(&self, side: SideIx) -> u32 {
        self.command_pools[side.0]
    }

    /// S3: what a commander has left of his own points this turn.
    pub fn own_points(&self, commander: UnitIx) -> u32 {
        let spent = self.this_turn.own_points_spent.get(&commander);
        self.board[commander].points - spent.unwrap_or(&0)
    }

    /// S3: each turn adds `per_turn`, as far as `max`. A pool that is above `max` stays as it is.
    pub(crate) fn refill_command_pools(&mut self) {
        for side in self.board.sides() {
            let rule = self.board[side].command_points;
            let pool = self.command_pools[side.0];
            let refilled = (pool + rule.per_turn).min(rule.max.unwrap_or(u32::MAX));
            self.command_pools[side.0] = refilled.max(pool);
        }
    }

    pub(in crate::play) fn check_payment(
        &self,
        units: &[UnitIx],
        purchase: Purchase,
        commander: Option<UnitIx>,
    ) -> Result<Payment, Refusal> {
        let mut march = self.march_of(units)?;
        self.situation().check_group_in_box(&march)?;
        match purchase {
            Purchase::ExtraBox => {
                self.check_extra_box(units)?;
                march.boxes_allowed += 1;
            }
            Purchase::SkipDelay => {
                self.check_delay_is_due(&march)?;
                march.skips_delay = true;
            }
        }
        let payer = self.check_payer(units, commander)?;
        match payer {
            Payer::Commander(commander) => march.escorts.push(commander),
            Payer::Pool(_) => {
                if self.rules().track.pool_needs_commander {
                    let commander = self.commander_among(units);
                    march.escorts.push(commander.ok_or(Refusal::NoCommander)?);
                }
            }
        }
        Ok(Payment {
            march,
            purchase,
            payer,
        })
    }

    /// T6: once a turn, and not after turning or a delay.
    fn check_extra_box(&self, units: &[UnitIx]) -> Result<(), Refusal> {
        for &unit in units {
            if self.this_turn.no_extra_box.contains(&unit) {
                return Err(Refusal::NoExtraBox(unit));
            }
        }
        Ok(())
    }

    /// T8: a roll must be due, and the group must have a box left to move.
    fn check_delay_is_due(&self, march: &March) -> Result<(), Refusal> {
        let has_box_left = march.boxes_moved < march.boxes_allowed;
        if !has_box_left || self.situation().roll_to_leave(march).is_none() {
            return Err(Refusal::NoRollDue);
        }
        Ok(())
    }

    /// T9: the point comes from a commander in the group, or from the side's pool.
    fn check_payer(&self, units: &[UnitIx], commander: Option<UnitIx>) -> Result<Payer, Refusal> {
        if let Some(commander) = commander {
            if !units.contains(&commander) {
                return Err(Refusal::NotWithThem(commander));
            }
            if self.own_points(commander) == 0 {
                return Err(Refusal::NoPointsOfHisOwn(commander));
            }
            return Ok(Payer::Commander(commander));
        }
        let side = self.phase().side.ok_or(Refusal::EmptyPool)?;
        if self.pool(side) == 0 {
            return Err(Refusal::EmptyPool);
        }
        Ok(Payer::Pool(side))
    }

    /// The first of these pieces that is a commander, or a marker that hides one.
    fn commander_among(&self, pieces: &[UnitIx]) -> Option<UnitIx> {
        pieces.iter().copied().find(|&piece| {
            let troops = self.position.troops(&self.board, piece);
            troops.iter().any(|&unit| self.board[unit].points > 0)
        })
    }

    /// T9: paying counts as the start of the group's move.
    pub(in crate::play) fn spend_command_point(&mut self, payment: Payment) {
        let march = payment.march;
        if payment.purchase == Purchase::ExtraBox {
            self.this_turn.no_extra_box.extend(march.units());
        }
        let commander = match payment.payer {
            Payer::Commander(commander) => {
                let spent = self.this_turn.own_points_spent.entry(commander);
                *spent.or_default() += 1;
                Some(commander)
            }
            Payer::Pool(side) => {
                self.command_pools[side.0] -= 1;
                None
            }
        };
        self.announce(LogEntry::Spent {
            units: march.units().collect(),
            on: payment.purchase,
            by: commander,
        });
        self.this_phase.moving_has_begun = true;
        self.set_current_move(march);
    }
}
