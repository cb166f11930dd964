//! Hiding a force under a pair of markers (T11).
//!
//! A decoy is asked every question that its real marker is, with the same units behind it, so
//! nothing that either does tells them apart.

use crate::board::{MarkerPair, Place, Presence, SideIx, UnitIx};
use crate::play::{LogEntry, State};
use crate::rules::{March, Refusal};
use sandtable_format::model::{Deed, Order, PhaseKind};

const HIDING_PHASES: [PhaseKind; 2] = [PhaseKind::Move, PhaseKind::Reinforce];
const HIDING_RULE: &str = "Forces hide only in a move or reinforcement phase";

/// A force that may hide.
pub(in crate::play) struct Hiding {
    units: Vec<UnitIx>,
    place: Place,
    markers: MarkerPair,
    when: HidingTime,
}

enum HidingTime {
    /// The units are in play, and their side's pool pays.
    InPlay { side: SideIx, cost: u32 },
    /// They arrive hidden, and each marker has a move of its own.
    OnArrival(Vec<March>),
}

impl State {
    /// T11: the command points that hiding these units takes. It is free on turn 1, until they
    /// have moved.
    pub fn cost_to_hide(&self, units: &[UnitIx]) -> u32 {
        let has_moved = |unit: &UnitIx| self.this_turn.have_moved.contains(unit);
        if self.turn == 1 && !units.iter().any(has_moved) {
            return 0;
        }
        self.rules().hidden.as_ref().map_or(0, |rule| rule.cost())
    }

    pub(in crate::play) fn check_hiding(&self, units: &[UnitIx]) -> Result<Hiding, Refusal> {
        self.check_takes_orders(&HIDING_PHASES, HIDING_RULE, units)?;
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let place = self.position[first].at;
        if place == Place::Off {
            return Err(Refusal::NotInPlay(first));
        }
        if units.iter().any(|&unit| self.position[unit].at != place) {
            return Err(Refusal::NotTogether);
        }
        self.check_hides_as_a_group(units, place)?;
        let markers = self.markers_to_hide(units, place)?;
        let side = self.board[first].side.ok_or(Refusal::NoMarkers)?;
        let cost = self.cost_to_hide(units);
        if self.pool(side) < cost {
            return Err(Refusal::HidingCosts(cost));
        }
        Ok(Hiding {
            units: units.to_vec(),
            place,
            markers,
            when: HidingTime::InPlay { side, cost },
        })
    }

    pub(in crate::play) fn check_hidden_arrival(
        &self,
        units: &[UnitIx],
        place: Place,
    ) -> Result<Hiding, Refusal> {
        self.check_takes_orders(&HIDING_PHASES, HIDING_RULE, units)?;
        self.check_due_at(units, place)?;
        self.check_hides_as_a_group(units, place)?;
        let markers = self.markers_to_hide(units, place)?;
        let situation = self.situation();
        let mut moves = Vec::new();
        for marker in markers {
            moves.push(situation.arrive_under(Some(marker), units, place, self.arrivals_pay())?);
        }
        Ok(Hiding {
            units: units.to_vec(),
            place,
            markers,
            when: HidingTime::OnArrival(moves),
        })
    }

    /// T3: on a track, only a group acts together.
    fn check_hides_as_a_group(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        if place.is_box() && !self.situation().is_group(units.iter().copied()) {
            return Err(Refusal::NotAGroup);
        }
        Ok(())
    }

    /// The markers under which these units can hide in a place.
    pub(crate) fn markers_to_hide(
        &self,
        units: &[UnitIx],
        place: Place,
    ) -> Result<MarkerPair, Refusal> {
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let markers = self.spare_markers(self.board[first].side)?;
        self.check_fit_to_hide(units, place)?;
        Ok(markers)
    }

    /// T11: a side may have only so many `forces` hidden at a time.
    pub(crate) fn spare_markers(&self, side: Option<SideIx>) -> Result<MarkerPair, Refusal> {
        let most_forces = self.rules().hidden.as_ref().map_or(0, |rule| rule.forces());
        let is_own = |&[real, _]: &MarkerPair| self.board[real].side == side;
        let is_spare = |pair: &MarkerPair| pair.iter().all(|&one| !self.position.is_on_table(one));
        let own = self.board.marker_pairs().filter(is_own);
        let spare = own.take(most_forces as usize).find(is_spare);
        spare.ok_or(Refusal::NoMarkers)
    }

    /// T11: only units in good order hide, and not next to an enemy piece.
    pub(crate) fn check_fit_to_hide(&self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        for &unit in units {
            let piece = &self.position[unit];
            let is_gone = matches!(piece.presence, Presence::Eliminated | Presence::Exited);
            let is_fit = piece.order == Order::Good && !is_gone;
            if !is_fit || self.board.is_marker(unit) {
                return Err(Refusal::CannotHide(unit));
            }
        }
        if self.is_in_enemy_sight(first, place) {
            return Err(Refusal::HidesInSight);
        }
        let facing = self.position[first].facing;
        let face_alike = units
            .iter()
            .all(|&unit| self.position[unit].facing == facing);
        if place.is_box() && !face_alike {
            return Err(Refusal::NotTogether);
        }
        Ok(())
    }

    pub(in crate::play) fn hide(&mut self, hiding: Hiding) {
        let [real, _] = hiding.markers;
        self.put_under_markers(hiding.markers, &hiding.units, hiding.place);
        match hiding.when {
            HidingTime::InPlay { side, cost } => self.command_pools[side.0] -= cost,
            HidingTime::OnArrival(moves) => {
                self.end_current_move();
                self.note_deed(&hiding.units, Deed::Arrived);
                self.this_phase.moves_of_arrived_markers.extend(moves);
                if hiding.place.is_box() {
                    self.this_turn.arrived_in_box.extend(hiding.markers);
                }
            }
        }
        self.announce(LogEntry::Hid(real, hiding.place));
    }

    /// Puts units in the holding box, and a pair of markers in their place.
    pub(crate) fn put_under_markers(
        &mut self,
        markers: MarkerPair,
        units: &[UnitIx],
        place: Place,
    ) {
        let [real, _] = markers;
        let facing = units.first().and_then(|&unit| self.position[unit].facing);
        for &unit in units {
            self.position.remove(&self.board, unit, Presence::InPlay);
            self.position[unit].hidden_in = Some(real);
            self.drop_from_current_move(unit);
        }
        for marker in markers {
            self.position.bring_on(&self.board, marker, place, marker);
            self.position[marker].facing = facing;
            self.inherit_moves(units, marker);
        }
    }

    /// Makes a piece one that has done nothing in this turn.
    pub(in crate::play) fn forget_moves(&mut self, piece: UnitIx) {
        self.inherit_moves(&[], piece);
    }

    /// T11: neither hiding nor being revealed gives a force a second move.
    pub(in crate::play) fn inherit_moves(&mut self, from: &[UnitIx], heir: UnitIx) {
        for marked in [
            &mut self.this_phase.have_moved,
            &mut self.this_turn.have_moved,
            &mut self.this_turn.arrived_in_box,
            &mut self.this_turn.no_extra_box,
        ] {
            if from.iter().any(|unit| marked.contains(unit)) {
                marked.insert(heir);
            } else {
                marked.remove(&heir);
            }
        }
    }
}
