//! Hiding forces under a pair of markers, and revealing them (T11).
//!
//! A decoy is asked every question that its real marker is, with the same units behind it, so
//! nothing that either does tells them apart.

use super::{EliminationCause, Event, State};
use crate::board::{Place, SideIx, Status, UnitIx};
use crate::rules::Refusal;
use indexmap::IndexMap;
use sandtable_format::model::PhaseKind;

const HIDING_PHASES: [PhaseKind; 2] = [PhaseKind::Move, PhaseKind::Reinforce];
const HIDING_RULE: &str = "Forces hide only in a move or reinforcement phase";

impl State {
    pub(super) fn spare_pair(&self, side: Option<SideIx>) -> Result<[UnitIx; 2], Refusal> {
        let most = self
            .situation()
            .chart
            .rules
            .hidden
            .as_ref()
            .map_or(0, |rule| rule.forces());
        let own = self
            .board
            .markers()
            .filter(|&marker| self.board[marker].side == side)
            .step_by(2);
        let mut pairs = own
            .take(most as usize)
            .filter_map(|marker| self.board.pair_of(marker));
        pairs
            .find(|pair| {
                pair.iter()
                    .all(|&marker| self.position[marker].at == Place::Off)
            })
            .ok_or(Refusal::NoMarkers)
    }

    pub(super) fn is_in_sight(&self, piece: UnitIx, place: Place) -> bool {
        let Place::Hex(hex) = place else { return false };
        let near = self
            .board
            .ground()
            .layout
            .neighbours(hex)
            .into_iter()
            .chain([hex]);
        near.flat_map(|hex| self.position.stack(Place::Hex(hex)))
            .any(|&other| self.board[other].side != self.board[piece].side)
    }

    /// Puts units in the holding box, and a pair of markers in their place.
    fn conceal(&mut self, units: &[UnitIx], place: Place) -> Result<[UnitIx; 2], Refusal> {
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let pair = self.spare_pair(self.board[first].side)?;
        self.conceal_under(pair, units, place)?;
        self.events.push(Event::Hid(pair[0], place));
        Ok(pair)
    }

    pub(super) fn conceal_under(
        &mut self,
        pair: [UnitIx; 2],
        units: &[UnitIx],
        place: Place,
    ) -> Result<(), Refusal> {
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let facing = self.position[first].facing;
        let is_unfit = |&&unit: &&UnitIx| {
            self.board[unit].marker.is_some()
                || !matches!(self.position[unit].status, Status::Good | Status::Waiting)
        };
        if let Some(&unit) = units.iter().find(is_unfit) {
            return Err(Refusal::CannotHide(unit));
        } else if self.is_in_sight(first, place) {
            return Err(Refusal::HidesInSight);
        } else if matches!(place, Place::Box(_))
            && units
                .iter()
                .any(|&unit| self.position[unit].facing != facing)
        {
            return Err(Refusal::NotTogether);
        }
        for &unit in units {
            self.position.remove(&self.board, unit, Status::Good);
            self.position[unit].hidden_in = Some(pair[0]);
            self.drop_from_march(unit);
        }
        for marker in pair {
            self.position.bring_on(&self.board, marker, place, marker);
            self.position[marker].facing = facing;
            self.inherit_moves(units, marker);
        }
        Ok(())
    }

    /// Neither hiding nor showing itself gives a force a second move.
    fn inherit_moves(&mut self, from: &[UnitIx], heir: UnitIx) {
        let turn = &mut self.this_turn;
        let phase = &mut self.this_phase;
        for used in [
            &mut phase.have_moved,
            &mut turn.have_moved,
            &mut turn.arrived_in_box,
            &mut turn.no_extra_box,
        ] {
            if from.iter().any(|unit| used.contains(unit)) {
                used.insert(heir)
            } else {
                used.remove(&heir)
            };
        }
    }

    /// The scenario's `hidden` units make one force in each place where they are set up.
    pub(super) fn hide_at_start(&mut self) {
        let mut by_place = IndexMap::<_, Vec<_>>::new();
        for unit in self.board.units_of(&self.board.scenario.hidden) {
            by_place
                .entry(self.position[unit].at)
                .or_default()
                .push(unit);
        }
        by_place.shift_remove(&Place::Off);
        for (place, units) in by_place {
            if let Err(refusal) = self.conceal(&units, place) {
                self.events.push(Event::NotHidden(units, refusal));
            }
        }
    }

    /// The command points that hiding these units takes. They are still as set up until they first move on turn 1.
    pub fn cost_to_hide(&self, units: &[UnitIx]) -> u32 {
        let is_as_set_up = self.turn == 1
            && !units
                .iter()
                .any(|unit| self.this_turn.have_moved.contains(unit));
        self.situation()
            .chart
            .rules
            .hidden
            .as_ref()
            .filter(|_| !is_as_set_up)
            .map_or(0, |rule| rule.cost())
    }

    pub(super) fn hide(&mut self, units: &[UnitIx]) -> Result<(), Refusal> {
        self.takes_orders(&HIDING_PHASES, HIDING_RULE, units)?;
        let first = *units.first().ok_or(Refusal::NoUnits)?;
        let place = self.position[first].at;
        let cost = self.cost_to_hide(units);
        match place {
            Place::Off => return Err(Refusal::NotInPlay(first)),
            _ if units.iter().any(|&unit| self.position[unit].at != place) => {
                return Err(Refusal::NotTogether);
            }
            Place::Box(_) if !self.situation().is_group(units.iter().copied()) => {
                return Err(Refusal::NotAGroup);
            }
            _ => self.conceal(units, place)?,
        };
        let pool = &mut self.pools[self.board[first].side.ok_or(Refusal::NoMarkers)?.0];
        *pool = pool.checked_sub(cost).ok_or(Refusal::HidingCosts(cost))?;
        Ok(())
    }

    pub(super) fn arrive_hidden(&mut self, units: &[UnitIx], place: Place) -> Result<(), Refusal> {
        self.takes_orders(&HIDING_PHASES, HIDING_RULE, units)?;
        self.may_arrive(units, place)?;
        if matches!(place, Place::Box(_)) && !self.situation().is_group(units.iter().copied()) {
            return Err(Refusal::NotAGroup);
        }
        self.this_phase.march = None;
        for marker in self.conceal(units, place)? {
            let march = self.situation().arrive_under(
                Some(marker),
                units,
                place,
                self.phase().kind == PhaseKind::Move,
            )?;
            self.this_turn
                .arrived_in_box
                .extend(matches!(place, Place::Box(_)).then_some(marker));
            self.this_phase.arrived_hidden.push(march);
        }
        Ok(())
    }

    pub(super) fn reveal_at_will(&mut self, marker: UnitIx) -> Result<(), Refusal> {
        let place = self.position[marker].at;
        if self.board[marker].marker.is_none() || place == Place::Off {
            return Err(Refusal::NotAMarker(marker));
        } else if self.board[marker].side != self.phase().side {
            return Err(Refusal::NotItsPhase(marker));
        } else if let Place::Box(_) = place {
            self.situation()
                .room_for(&self.position.troops(&self.board, marker), place)?;
        }
        self.reveal(marker);
        Ok(())
    }

    /// Reveals each marker that is next to an enemy piece. True if there was one.
    pub(super) fn reveal_contacts(&mut self) -> bool {
        if !self.has_secrets() {
            return false;
        }
        let seen = self.events.len();
        loop {
            // By place, since the order of a pair's ids would give the real one away.
            let mut found: Vec<_> = self
                .board
                .markers()
                .map(|marker| (self.position[marker].at, marker))
                .collect();
            found.retain(|&(place, marker)| self.is_in_sight(marker, place));
            if found.is_empty() {
                return self.events.len() > seen;
            }
            found.sort();
            for (_, marker) in found {
                self.reveal(marker);
            }
        }
    }

    /// The real markers on the map show themselves, to be scored like any other units.
    pub(super) fn reveal_all(&mut self) {
        for marker in self.board.markers().step_by(2) {
            if self.position.hex_of(marker).is_some() {
                self.reveal(marker);
            }
        }
    }

    /// A decoy just goes. A real marker takes its decoy along, and its units spread out as far as stacking needs.
    pub(super) fn reveal(&mut self, marker: UnitIx) {
        let place = self.position[marker].at;
        let facing = self.position[marker].facing;
        let Some([real, decoy]) = self.board.pair_of(marker).filter(|_| place != Place::Off) else {
            return;
        };
        let units = if marker == real {
            self.position.troops(&self.board, real).to_vec()
        } else {
            Vec::new()
        };
        self.events.push(Event::Revealed {
            marker,
            place,
            units: units.clone(),
        });
        if self
            .this_phase
            .arrived_hidden
            .iter()
            .any(|march| march.includes(marker))
        {
            self.this_phase
                .have_moved
                .extend(Some(marker).filter(|_| self.phase().kind == PhaseKind::Move));
        }
        for gone in [marker, decoy] {
            self.position.remove(&self.board, gone, Status::Waiting);
            self.drop_from_march(gone);
            self.this_phase
                .arrived_hidden
                .retain(|march| !march.includes(gone));
        }
        let party = units
            .iter()
            .copied()
            .find(|&unit| self.board.is_combat(unit));
        for &unit in &units {
            (self.position[unit].hidden_in, self.position[unit].facing) = (None, facing);
            self.inherit_moves(&[real], unit);
            let room = match place {
                Place::Hex(hex) => self.situation().nearest_room(unit, [hex]).map(Place::Hex),
                _ => Some(place),
            };
            match room {
                Some(place) => {
                    self.position
                        .bring_on(&self.board, unit, place, party.unwrap_or(unit))
                }
                None => {
                    // It is lost where its marker stood, and not where it hid.
                    self.position[unit].last_hex = self.position[real].last_hex;
                    self.eliminate(unit, EliminationCause::Stacking);
                }
            }
        }
    }
}
