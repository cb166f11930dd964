//! Marching on an approach track (part T).

use super::{March, Refusal, Situation};
use crate::board::{BoxIx, Facing, Place, UnitIx};
use sandtable_format::model::{BoxKind, Die, Role, Span};

impl Situation<'_> {
    pub(super) fn is_leader(&self, unit: UnitIx) -> bool {
        self.board[unit].role == Role::Leader
    }

    /// Whether units may step, turn and pay together (T3).
    pub fn is_group(&self, units: impl Iterator<Item = UnitIx> + Clone) -> bool {
        let formation = |unit: UnitIx| self.board[unit].chain_of_command.first();
        let commands_all = |leader| {
            formation(leader).is_some_and(|his| {
                units
                    .clone()
                    .all(|unit| self.board[unit].chain_of_command.contains(his))
            })
        };
        let first = units.clone().next().and_then(formation);
        units.clone().all(|unit| formation(unit) == first)
            || units
                .clone()
                .any(|unit| self.is_leader(unit) && commands_all(unit))
    }

    /// The box that a move is in, if it may act there as a group.
    pub(crate) fn group_box(&self, march: &March) -> Result<BoxIx, Refusal> {
        match march.at {
            Place::Box(_) if !self.is_group(march.units()) => Err(Refusal::NotAGroup),
            Place::Box(index) => Ok(index),
            _ => Err(Refusal::NotOnTrack),
        }
    }

    /// Boxes a turn (T4).
    pub fn track_speed(&self, units: &[UnitIx], index: BoxIx) -> u32 {
        let speed = self.board[index].speed;
        let mut troops = units
            .iter()
            .filter(|&&unit| !self.is_leader(unit))
            .peekable();
        if troops.peek().is_none() {
            speed.leader()
        } else if troops.all(|&unit| self.board[unit].mounted) {
            speed.mounted()
        } else {
            speed.normal()
        }
    }

    /// Which way a unit faces at this point of its move (T5).
    pub fn facing(&self, march: &March, unit: UnitIx) -> Option<Facing> {
        match (march.at, march.came_from) {
            (Place::Box(index), _) if self.board[index].kind == BoxKind::Town => None,
            (Place::Box(_), Some(from)) => Some(Facing::AwayFrom(from)),
            (Place::Box(_), None) => self.position[unit].facing,
            _ => None,
        }
    }

    /// The roll that leaving its box would take (T7).
    pub fn roll_to_leave(&self, march: &March) -> Option<(Die, Span)> {
        let Place::Box(index) = march.at else {
            return None;
        };
        self.board[index]
            .delay
            .filter(|_| !march.skips_delay && !march.troops().all(|unit| self.is_leader(unit)))
    }

    pub(super) fn step_from_box(
        &self,
        march: &March,
        from: BoxIx,
        to: Place,
    ) -> Result<March, Refusal> {
        self.group_box(march)?;
        let spec = &self.board[from];
        match to {
            Place::Hex(hex) if spec.hexes.contains(&hex) => match march.boxes_moved {
                0 => self.enter(march, None, hex),
                _ => Err(Refusal::JustReachedEntry(from)),
            },
            Place::Box(next) if spec.links.contains(&next) => {
                for unit in march.units() {
                    match self.facing(march, unit) {
                        Some(Facing::AwayFrom(behind)) if behind == next => {
                            return Err(Refusal::FacesAway(unit, next));
                        }
                        Some(Facing::Toward(ahead)) if ahead != next => {
                            return Err(Refusal::FacesToward(unit, ahead));
                        }
                        _ => {}
                    }
                }
                if march.boxes_moved >= march.boxes_allowed {
                    return Err(Refusal::NoBoxesLeft(march.boxes_allowed));
                }
                self.room(march, to)?;
                let mut moved = march.clone();
                moved.at = to;
                moved.came_from = Some(from);
                moved.skips_delay = false;
                moved.boxes_moved += 1;
                Ok(moved)
            }
            _ => Err(Refusal::NotNext(march.at, to)),
        }
    }
}
