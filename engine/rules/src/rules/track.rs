//! Marching on an approach track (part T).

use super::{March, Refusal, Situation};
use crate::board::{BoxIx, Facing, Place, UnitIx};
use sandtable_format::model::{BoxKind, Die, How, Role, Span};

impl Situation<'_> {
    pub(super) fn is_leader(&self, unit: UnitIx) -> bool {
        self.board[unit].role == Role::Leader
    }

    /// T3: units may step, turn and pay together if all have the same formation, or a leader is
    /// among them whose formation includes all of theirs.
    pub fn is_group(&self, units: impl Iterator<Item = UnitIx> + Clone) -> bool {
        let formation_of = |unit: UnitIx| self.board[unit].chain_of_command.first();
        let first_formation = units.clone().next().and_then(formation_of);
        let is_of_first = |unit| formation_of(unit) == first_formation;
        if units.clone().all(is_of_first) {
            return true;
        }
        let leaders = units.clone().filter(|&unit| self.is_leader(unit));
        leaders.filter_map(formation_of).any(|his| {
            let is_under_him = |unit: UnitIx| self.board[unit].chain_of_command.contains(his);
            units.clone().all(is_under_him)
        })
    }

    /// T3: whether a move is in a box, and may act there as a group.
    pub(crate) fn check_group_in_box(&self, march: &March) -> Result<(), Refusal> {
        if !march.at.is_box() {
            return Err(Refusal::NotOnTrack);
        }
        if !self.is_group(march.units()) {
            return Err(Refusal::NotAGroup);
        }
        Ok(())
    }

    /// T4: how many boxes a turn these units go from a box. Leaders never slow a mounted group.
    pub fn track_speed(&self, units: &[UnitIx], index: BoxIx) -> u32 {
        let speed = self.board[index].speed;
        let keeps_up = |&unit: &UnitIx| self.is_leader(unit) || self.board[unit].mounted;
        if units.iter().all(|&unit| self.is_leader(unit)) {
            speed.leader()
        } else if units.iter().all(keeps_up) {
            speed.mounted()
        } else {
            speed.normal()
        }
    }

    /// T5: which way a unit faces at this point of its move. In a town it faces no way.
    pub fn facing(&self, march: &March, unit: UnitIx) -> Option<Facing> {
        let Place::Box(index) = march.at else {
            return None;
        };
        if self.board[index].kind == BoxKind::Town {
            return None;
        }
        match march.came_from {
            Some(behind) => Some(Facing::AwayFrom(behind)),
            None => self.position[unit].facing,
        }
    }

    /// T7: the roll that leaving its box would take. Leaders by themselves make none.
    pub fn roll_to_leave(&self, march: &March) -> Option<(Die, Span)> {
        let Place::Box(index) = march.at else {
            return None;
        };
        if march.skips_delay || march.troops().all(|unit| self.is_leader(unit)) {
            return None;
        }
        self.board[index].delay
    }

    pub(super) fn step_from_box(
        &self,
        march: &March,
        from: BoxIx,
        to: Place,
    ) -> Result<March, Refusal> {
        self.check_group_in_box(march)?;
        match to {
            Place::Box(next) if self.board[from].links.contains(&next) => {
                self.step_along_track(march, from, next)
            }
            Place::Hex(hex) if self.board[from].hexes.contains(&hex) => {
                // T10: only a unit that began its move in the entry box may enter the map.
                if march.boxes_moved > 0 {
                    return Err(Refusal::JustReachedEntry(from));
                }
                self.enter(march, None, hex, How::Move)
            }
            _ => Err(Refusal::NotNext(march.at, to)),
        }
    }

    /// A step to a linked box needs the facing (T5), the speed (T4) and the room (T2).
    fn step_along_track(&self, march: &March, from: BoxIx, to: BoxIx) -> Result<March, Refusal> {
        for unit in march.units() {
            match self.facing(march, unit) {
                Some(Facing::AwayFrom(behind)) if behind == to => {
                    return Err(Refusal::FacesAway(unit, behind));
                }
                Some(Facing::Toward(ahead)) if ahead != to => {
                    return Err(Refusal::FacesToward(unit, ahead));
                }
                _ => {}
            }
        }
        if march.boxes_moved >= march.boxes_allowed {
            return Err(Refusal::NoBoxesLeft(march.boxes_allowed));
        }
        self.check_room(march, Place::Box(to))?;
        let mut moved = march.clone();
        moved.at = Place::Box(to);
        moved.came_from = Some(from);
        moved.skips_delay = false;
        moved.boxes_moved += 1;
        Ok(moved)
    }
}
