//! The moment and the position at which a scenario starts (S6).

use super::{Board, Facing, PhaseIx, Place, Position, Presence, SideIx, UnitIx};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::model::{
    BoxId, BoxKind, Departure, ForceId, FormationId, HiddenForce, Setup,
};
use smallvec::SmallVec;

/// What makes units that are set up in one place a party.
#[derive(PartialEq, Eq, Hash)]
enum PartyBy<'a> {
    Group(u32),
    Formation(&'a SmallVec<[usize; 4]>),
}

impl Board {
    /// The turn on which play begins.
    pub fn first_turn(&self) -> u32 {
        self.scenario.first_turn()
    }

    /// The phase in which play begins. What the scenario names and the sequence lacks is passed
    /// over.
    pub fn first_phase(&self) -> PhaseIx {
        let Some(phase) = self.named_first_phase() else {
            return PhaseIx::default();
        };
        PhaseIx {
            phase,
            chit_and_step: self.first_chit_and_step(phase),
        }
    }

    fn first_chit_and_step(&self, phase: usize) -> Option<(usize, usize)> {
        let start = &self.scenario.start;
        let chit = self.chit_of(phase, start.chit.as_ref()?)?;
        let last_step = self.sequence[phase].chits[chit].steps.len();
        let step = (start.step.unwrap_or(1) as usize).min(last_step);
        Some((chit, step - 1))
    }

    /// The place in the sequence of the phase that the scenario begins in, if the sequence has it.
    pub fn named_first_phase(&self) -> Option<usize> {
        let start = &self.scenario.start;
        if self.sequence.is_empty() {
            return None;
        }
        if start.phase.is_none() {
            return Some(0);
        }
        (0..self.sequence.len())
            .filter(|&phase| self.sequence[phase].id == start.phase)
            .nth(start.occurrence.unwrap_or(1) as usize - 1)
    }

    /// How often a phase has come in the turn, this time included.
    pub fn occurrence_of(&self, phase: usize) -> u32 {
        self.sequence[..=phase]
            .iter()
            .filter(|other| other.id == self.sequence[phase].id)
            .count() as u32
    }

    /// A formation's place among the chits of an activation.
    pub fn chit_of(&self, phase: usize, formation: &FormationId) -> Option<usize> {
        self.sequence[phase]
            .chits
            .iter()
            .position(|chit| chit.formation == *formation)
    }

    /// The units that some units and formations stand for, in file order.
    pub fn units_of(&self, forces: &[ForceId]) -> Vec<UnitIx> {
        let ids = forces
            .iter()
            .flat_map(|force| self.game().units_of(force.as_str()));
        let mut units: Vec<_> = ids.filter_map(|id| self.unit(id.as_str())).collect();
        units.sort_unstable();
        units.dedup();
        units
    }

    /// The units of a hidden force that are set up.
    pub fn members_of(&self, force: &HiddenForce) -> Vec<UnitIx> {
        let units = self.units_of(&force.units).into_iter();
        units
            .filter(|&unit| self.start().is_on_table(unit))
            .collect()
    }

    /// T5: how a piece faces that has come to a place from a box. `None` where no march could
    /// leave it so.
    pub fn facing_in(
        &self,
        place: Place,
        came_from: Option<&BoxId>,
        has_turned: bool,
    ) -> Option<Facing> {
        let Place::Box(here) = place else { return None };
        let behind = self.track_box(came_from?.as_str())?;
        if self[here].kind == BoxKind::Town || !self[here].links.contains(&behind) {
            return None;
        }
        Some(if has_turned {
            Facing::Toward(behind)
        } else {
            Facing::AwayFrom(behind)
        })
    }
}

impl Position {
    /// The scenario's position, with every unit still in the open.
    pub(super) fn set_up(board: &Board) -> Self {
        let mut position = Self::empty(board);
        for (side, areas) in &board.scenario.held {
            let Some(side) = board.game().sides.get_index_of(side) else {
                continue;
            };
            for hex in board.ground().resolve(areas) {
                position.set_holder(hex, Some(SideIx(side)));
            }
        }
        position.take_out_of_play(board);
        position.place_units(board);
        for unit in board.units_of(&board.scenario.start.unsupplied) {
            position[unit].is_supplied = false;
        }
        position
    }

    fn take_out_of_play(&mut self, board: &Board) {
        for (id, entry) in &board.scenario.out_of_play {
            let Some(unit) = unit_with_a_side(board, id.as_str()) else {
                continue;
            };
            self[unit].presence = match entry.status {
                Departure::Eliminated => Presence::Eliminated,
                Departure::Exited => Presence::Exited,
                Departure::Withdrawn => Presence::Waiting,
            };
            self[unit].last_hex = entry
                .hex
                .as_ref()
                .and_then(|label| board.ground().hex(label.as_str()));
            self[unit].step = entry.step.unwrap_or(1);
        }
    }

    fn place_units(&mut self, board: &Board) {
        let mut placed: Vec<(UnitIx, Place, &Setup)> = Vec::new();
        for (id, setup) in &board.scenario.setup {
            if let Some(unit) = unit_with_a_side(board, id.as_str())
                && let Some(place) = setup.at().and_then(|spot| board.place(spot.as_str()))
            {
                placed.push((unit, place, setup));
            }
        }
        // In this order, none has to make room for a later one.
        placed.sort_by_key(|&(_, place, _)| place);
        let mut hidden = FxHashSet::default();
        for force in &board.scenario.hidden_forces {
            hidden.extend(board.units_of(&force.units));
        }
        let mut parties = FxHashMap::default();
        for (unit, place, setup) in placed {
            let party_by = match setup.group() {
                Some(group) => PartyBy::Group(group),
                None => PartyBy::Formation(&board[unit].chain_of_command),
            };
            let party = *parties.entry((place, party_by)).or_insert(unit);
            match place {
                // T11: a marker holds no hex.
                Place::Hex(hex) if hidden.contains(&unit) => {
                    let holder = self.holder(hex);
                    self.bring_on(board, unit, place, party);
                    self.set_holder(hex, holder);
                }
                _ => self.bring_on(board, unit, place, party),
            }
            self[unit].step = setup.step();
            self[unit].order = setup.order();
            self[unit].facing = board.facing_in(place, setup.came_from(), setup.has_turned());
        }
    }
}

fn unit_with_a_side(board: &Board, id: &str) -> Option<UnitIx> {
    let unit = board.unit(id)?;
    if board[unit].side.is_none() || board.is_marker(unit) {
        return None;
    }
    Some(unit)
}
