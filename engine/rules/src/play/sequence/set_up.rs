//! Free set-up: the reinforcements of turn 0, which players place before play begins (K9).

use crate::board::{ArrivalIx, Place, Presence, SideIx, UnitIx};
use crate::play::agenda::Task;
use crate::play::{LogEntry, Pending, State};
use crate::rules::Refusal;

impl State {
    /// K9: the entry that is being set up, while the set-up lasts.
    pub fn setting_up(&self) -> Option<ArrivalIx> {
        match self.pending {
            Some(Pending::SetUp(entry)) => Some(entry),
            _ => None,
        }
    }

    /// The turn as players are told it. The set-up is turn 0.
    pub fn shown_turn(&self) -> u32 {
        if self.has_begun { self.turn } else { 0 }
    }

    /// The side whose phase it is or, in the set-up, whose entry.
    pub fn phasing_side(&self) -> Option<SideIx> {
        match self.setting_up() {
            Some(_) => self.side_to_act(),
            None => self.phase().side,
        }
    }

    /// K9: the entries are set up one after another, in file order.
    pub(super) fn set_up_tasks(&self) -> Vec<Task> {
        let entries = self.board.arrivals();
        entries
            .filter(|&entry| self.board[entry].turn == 0)
            .map(Task::SetUp)
            .collect()
    }

    /// K9: the units of an entry that have yet to be placed.
    pub fn units_to_set_up(&self, entry: ArrivalIx) -> Vec<UnitIx> {
        let units = self.board[entry].units.iter().copied();
        units
            .filter(|&unit| self.position[unit].presence == Presence::Waiting)
            .collect()
    }

    /// K9: an entry is over once none of its waiting units has room.
    pub(crate) fn go_on_setting_up(&mut self, entry: ArrivalIx) {
        let has_room = |unit| {
            let mut places = self.board[entry].places.iter();
            places.any(|&place| self.check_set_up(entry, &[unit], place).is_ok())
        };
        if !self.units_to_set_up(entry).into_iter().any(has_room) {
            return;
        }
        self.pending = Some(Pending::SetUp(entry));
        if !self.this_phase.is_under_way {
            self.note_phase_start();
        }
    }

    /// K9: units are placed at no cost, by M6's rule of room.
    pub(crate) fn check_set_up(
        &self,
        entry: ArrivalIx,
        units: &[UnitIx],
        place: Place,
    ) -> Result<(), Refusal> {
        let &first = units.first().ok_or(Refusal::NoUnits)?;
        for &unit in units {
            let is_waiting = self.position[unit].presence == Presence::Waiting;
            if !is_waiting || !self.board[entry].units.contains(&unit) {
                return Err(Refusal::NotDue(unit));
            }
        }
        if !self.board[entry].places.contains(&place) {
            return Err(Refusal::OutsideSetUp(first, place));
        }
        let pays = false;
        self.situation().arrive(units, place, pays)?;
        Ok(())
    }

    pub(crate) fn set_units_up(&mut self, entry: ArrivalIx, units: Vec<UnitIx>, place: Place) {
        self.bring_on_together(&units, place);
        self.announce(LogEntry::SetUp(units.clone(), place));
        self.overrun(&units, place);
        self.do_next([Task::SetUp(entry)]);
    }
}
