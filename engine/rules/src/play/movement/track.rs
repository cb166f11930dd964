//! Turning around (T5) and the delay roll (T7).

use crate::board::{Facing, Place, UnitIx};
use crate::play::{LogEntry, State};
use crate::rules::{Halt, March, Refusal};
use sandtable_format::model::Span;

impl State {
    /// T5: a group may turn if it faces some way and has not begun to move.
    pub(crate) fn check_turn(&self, units: &[UnitIx]) -> Result<March, Refusal> {
        let march = self.march_of(units)?;
        self.situation().check_group_in_box(&march)?;
        for unit in units {
            if self.this_phase.have_moved.contains(unit) {
                return Err(Refusal::TurnTakesWholeMove);
            }
        }
        for &unit in units {
            if self.position[unit].facing.is_none() {
                return Err(Refusal::NoFacing(unit));
            }
        }
        Ok(march)
    }

    pub(crate) fn turn_around(&mut self, mut march: March) {
        for unit in march.units() {
            let piece = &mut self.position[unit];
            piece.facing = piece.facing.map(Facing::reversed);
            self.this_turn.no_extra_box.insert(unit);
        }
        self.announce(LogEntry::Turned(march.units().collect(), march.at));
        self.this_phase.moving_has_begun = true;
        march.halt = Some(Halt::Turned);
        self.set_current_move(march);
    }

    /// T7: on a roll within the box's span the move ends. On any other it takes the steps it held.
    pub(crate) fn settle_delay(&mut self, span: Span, mut march: March, held: &[Place], roll: i32) {
        self.announce(LogEntry::DelayRolled {
            units: march.units().collect(),
            at: march.at,
            span,
            roll,
        });
        if span.contains(roll) {
            self.this_turn.no_extra_box.extend(march.units());
            march.halt = Some(Halt::Delayed);
            self.set_current_move(march);
        } else {
            march.skips_delay = true;
            self.follow_held_steps(&march, held);
        }
    }
}
