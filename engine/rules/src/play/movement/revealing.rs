//! Revealing the markers of hidden forces (T11).

use crate::board::{Place, Presence, UnitIx};
use crate::play::{EliminationCause, LogEntry, State};
use crate::rules::Refusal;
use sandtable_format::hex::Hex;
use sandtable_format::model::PhaseKind;

impl State {
    /// The enemy's pieces in a hex and next to it.
    fn enemies_around(&self, of: UnitIx, hex: Hex) -> impl Iterator<Item = UnitIx> {
        let neighbours = self.board.ground().layout.neighbours(hex);
        let hexes = neighbours.into_iter().chain([hex]);
        hexes
            .flat_map(|hex| self.position.stack(Place::Hex(hex)))
            .copied()
            .filter(move |&other| self.board.are_enemies(of, other))
    }

    /// T11: whether a piece would have an enemy piece next to it in a place.
    pub(crate) fn is_in_enemy_sight(&self, piece: UnitIx, place: Place) -> bool {
        let Some(hex) = place.hex() else {
            return false;
        };
        self.enemies_around(piece, hex).next().is_some()
    }

    /// T11: whether pieces that enter a hex reveal a marker, be it the enemy's or one of them.
    pub(super) fn makes_contact(&self, movers: &[UnitIx], hex: Hex) -> bool {
        if !self.has_secrets() {
            return false;
        }
        movers.iter().any(|&mover| {
            let mut enemies = self.enemies_around(mover, hex);
            enemies.any(|enemy| self.board.is_marker(mover) || self.board.is_marker(enemy))
        })
    }

    /// T11: the owner may reveal a marker in a phase of his. In a box, the force must have room.
    pub(crate) fn check_reveal(&self, marker: UnitIx) -> Result<(), Refusal> {
        let place = self.position[marker].at;
        if !self.board.is_marker(marker) || place == Place::Off {
            return Err(Refusal::NotAMarker(marker));
        }
        if self.board[marker].side != self.phase().side {
            return Err(Refusal::NotItsPhase(marker));
        }
        if place.is_box() {
            let force = self.position.troops(&self.board, marker);
            self.situation().room_for(&force, place)?;
        }
        Ok(())
    }

    /// T11: reveals each marker that is next to an enemy piece. Units that spread out from one may
    /// reveal another.
    pub(crate) fn reveal_contacts(&mut self) {
        while self.has_secrets() {
            let mut sighted = Vec::new();
            for marker in self.board.markers() {
                let place = self.position[marker].at;
                if self.is_in_enemy_sight(marker, place) {
                    sighted.push((place, marker));
                }
            }
            if sighted.is_empty() {
                return;
            }
            // By place, since the order of a pair's ids would give the real one away.
            sighted.sort();
            for (_, marker) in sighted {
                self.reveal(marker);
            }
        }
    }

    /// T11: after the last turn the forces on the map show themselves, to be scored like any other.
    pub(crate) fn reveal_forces_on_map(&mut self) {
        for [real, _] in self.board.marker_pairs() {
            if self.position.hex_of(real).is_some() {
                self.reveal(real);
            }
        }
    }

    /// T11: a decoy just goes. A real marker takes its decoy along, and its units take its place.
    pub(crate) fn reveal(&mut self, marker: UnitIx) {
        let place = self.position[marker].at;
        let Some([real, decoy]) = self.board.pair_of(marker) else {
            return;
        };
        if place == Place::Off {
            return;
        }
        let units = if marker == real {
            self.position.troops(&self.board, real).to_vec()
        } else {
            Vec::new()
        };
        self.announce(LogEntry::Revealed {
            marker,
            place,
            units: units.clone(),
        });
        // Arriving began its move, which being revealed ends.
        let arrived = &self.this_phase.moves_of_arrived_markers;
        let has_just_arrived = arrived.iter().any(|march| march.includes(marker));
        if has_just_arrived && self.phase().kind == PhaseKind::Move {
            self.this_phase.have_moved.insert(marker);
        }
        self.take_marker_off(marker);
        self.take_marker_off(decoy);
        self.put_in_the_open(&units, real, place);
    }

    /// E3: a unit that is withdrawn leaves its hidden force. Both markers go with the last.
    pub(in crate::play) fn leave_hidden_force(&mut self, unit: UnitIx) {
        let Some(real) = self.position[unit].hidden_in.take() else {
            return;
        };
        for marker in self.board.pair_of(real).into_iter().flatten() {
            self.drop_from_current_move(marker);
            if self.position.troops(&self.board, real).is_empty() {
                self.take_marker_off(marker);
            }
        }
    }

    fn take_marker_off(&mut self, marker: UnitIx) {
        self.position.remove(&self.board, marker, Presence::Waiting);
        self.drop_from_current_move(marker);
        let arrived = &mut self.this_phase.moves_of_arrived_markers;
        arrived.retain(|march| !march.includes(marker));
    }

    /// T11: the units spread from their marker's place to the nearest hexes that have room.
    fn put_in_the_open(&mut self, units: &[UnitIx], marker: UnitIx, place: Place) {
        let party = self.board.first_combat_unit(units);
        for &unit in units {
            self.position[unit].hidden_in = None;
            self.position[unit].facing = self.position[marker].facing;
            self.inherit_moves(&[marker], unit);
            let room = match place {
                Place::Hex(hex) => self.situation().nearest_room(unit, [hex]).map(Place::Hex),
                _ => Some(place),
            };
            if let Some(room) = room {
                let party = party.unwrap_or(unit);
                self.position.bring_on(&self.board, unit, room, party);
            } else {
                // It is lost where its marker stood, and not where it hid.
                self.position[unit].last_hex = self.position[marker].last_hex;
                self.eliminate(unit, EliminationCause::Stacking);
            }
        }
    }
}
