//! What special rules take from the things that happen: deeds to note, and events to set off.

use crate::board::{Place, UnitIx};
use crate::play::{LogEntry, State};
use sandtable_format::model::{Deed, How};

impl State {
    /// F1: a move counts once it is over, and a combat after its advance. The rest count at once.
    pub(in crate::play) fn react_to(&mut self, entry: &LogEntry) {
        if !self.board.has_special_rules() {
            return;
        }
        match *entry {
            LogEntry::Moved {
                ref units,
                ref path,
            } => {
                for unit in self.troops_of(units) {
                    self.position.ledger.note_step(unit);
                }
                if let [from, Place::Hex(to)] = path[..] {
                    self.set_off_entered(units, from.hex(), to, How::Move);
                }
            }
            LogEntry::Arrived(ref units, place) => {
                self.note_deed(units, Deed::Arrived);
                if let Place::Hex(to) = place {
                    self.set_off_entered(units, None, to, How::Arrive);
                }
            }
            LogEntry::Retreated { unit, ref path, .. } => {
                self.note_deed(&[unit], Deed::Retreated);
                if let [.., from, Place::Hex(to)] = path[..] {
                    self.set_off_entered(&[unit], from.hex(), to, How::Retreat);
                }
            }
            LogEntry::Advanced {
                ref units,
                ref origins,
                hex,
            } => {
                self.note_deed(units, Deed::Advanced);
                for (&unit, &from) in units.iter().zip(origins) {
                    self.set_off_entered(&[unit], Some(from), hex, How::Advance);
                }
            }
            LogEntry::Replaced(unit, _) => self.note_deed(&[unit], Deed::Replaced),
            LogEntry::Exited(unit) => self.note_deed(&[unit], Deed::Moved),
            LogEntry::Eliminated(unit, _) => self.set_off_eliminated(unit),
            _ => {}
        }
    }

    pub(in crate::play) fn note_deed(&mut self, units: &[UnitIx], deed: Deed) {
        for &unit in units {
            self.position.ledger.note(unit, deed);
        }
    }

    /// T11: a hidden force has done what either of its markers has, so that no test tells them apart.
    fn troops_of(&self, pieces: &[UnitIx]) -> Vec<UnitIx> {
        let troops = |&piece: &UnitIx| self.position.troops(&self.board, piece);
        pieces.iter().flat_map(troops).collect()
    }
}
