//! Starting a scenario, at whatever moment it names (S6). `snapshot` writes what this reads.

use crate::board::{Board, MarkerPair, Place, Presence, UnitIx};
use crate::play::agenda::Task;
use crate::play::state::{ThisPhase, ThisTurn, UnitSet};
use crate::play::{LogEntry, Pending, State};
use crate::rules::Refusal;
use indexmap::IndexMap;
use sandtable_format::model::{Decoy, HiddenForce, PhaseKind};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// S6: what the scenario says has been done in its first turn.
fn first_turn_so_far(board: &Board) -> ThisTurn {
    let start = &board.scenario.start;
    let mut own_points_spent = BTreeMap::new();
    for (id, spent) in &start.points_spent {
        if let Some(commander) = board.unit(id.as_str()) {
            own_points_spent.insert(commander, spent.0.min(board[commander].points));
        }
    }
    let mut pool_draws = BTreeMap::new();
    let mut chances_tried = BTreeSet::new();
    for (arrival, entry) in board.arrivals().zip(board.scenario.reinforcements.values()) {
        if entry.draw.is_some() && entry.drawn > 0 {
            pool_draws.insert(arrival, entry.drawn);
        }
        if entry.chance.is_some_and(|chance| chance.tried) {
            chances_tried.insert(arrival);
        }
    }
    ThisTurn {
        arrived_in_box: UnitSet::from_iter(board.units_of(&start.arrived)),
        no_extra_box: UnitSet::from_iter(board.units_of(&start.no_extra_box)),
        own_points_spent,
        pool_draws,
        chances_tried,
        have_moved: UnitSet::from_iter(board.units_of(&start.moved)),
        have_fired: BTreeSet::from_iter(board.units_of(&start.fired)),
    }
}

impl State {
    /// S6: a game as it waits for its first input. The board must have at least one phase.
    pub fn start(board: Arc<Board>) -> Self {
        let this_turn = first_turn_so_far(&board);
        let mut state = Self::set_up(board, this_turn);
        state.hand_out_first_replacements();
        state.place_hidden_forces();
        state.hide_listed_units();
        state.do_next(state.set_up_tasks());
        state.work_through_agenda();
        state
    }

    /// Begins the first phase, once the forces are set up.
    pub(crate) fn begin_play(&mut self) {
        self.this_phase = ThisPhase::default();
        self.has_begun = true;
        if self.board.scenario.start.after_events {
            self.do_next([Task::ResumePhase]);
        } else {
            self.do_next([Task::BeginPhase]);
        }
        self.resume_activation();
    }

    /// S6: a side's `start` takes the place of the steps that the first turn would give.
    fn hand_out_first_replacements(&mut self) {
        self.receive_replacements();
        for side in self.board.sides() {
            if let Some(rule) = self.board.scenario.replacements.get(&self.board[side].id)
                && let Some(steps) = rule.start
            {
                self.replacement_steps[side.0] = steps;
            }
        }
    }

    /// S6: fills the cup of an activation that has begun.
    fn resume_activation(&mut self) {
        let board = self.board.clone();
        let activation = &board.sequence[self.phase.phase];
        let listed = board.scenario.start.cup.as_ref();
        let active = self.phase.chit_and_step.map(|(chit, _)| chit);
        if activation.kind != PhaseKind::Activate || (listed.is_none() && active.is_none()) {
            return;
        }
        for (index, chit) in activation.chits.iter().enumerate() {
            let is_in_cup = match listed {
                Some(formations) => formations.contains(&chit.formation),
                None => self.belongs_in_cup(chit),
            };
            if is_in_cup && active != Some(index) {
                self.chits_in_cup.push(index);
            }
        }
        if active.is_none() {
            self.begin_between_chits();
        }
    }

    /// Begins an activation phase with the cup as it is, where `begin_phase` would refill it.
    fn begin_between_chits(&mut self) {
        self.reveal_contacts();
        self.announce(LogEntry::PhaseBegan {
            turn: self.turn,
            phase: self.phase,
        });
        self.trace_supply();
        self.note_phase_start();
        self.agenda = if self.chits_in_cup.is_empty() {
            vec![Task::ClosePhase]
        } else {
            vec![Task::WaitFor(Pending::DrawChit)]
        };
    }

    /// T11: the scenario's `hidden` units make one force in each place where they are set up.
    fn hide_listed_units(&mut self) {
        let mut forces = IndexMap::<Place, Vec<UnitIx>>::new();
        for unit in self.board.units_of(&self.board.scenario.hidden) {
            if self.position.is_on_table(unit) {
                forces.entry(self.position[unit].at).or_default().push(unit);
            }
        }
        for (place, units) in forces {
            match self.markers_to_hide(&units, place) {
                Ok([real, decoy]) => {
                    self.put_under_markers([real, decoy], &units, place);
                    self.announce(LogEntry::Hid(real, place));
                }
                Err(refusal) => self.announce(LogEntry::NotHidden(units, refusal)),
            }
        }
    }

    /// S6: puts the scenario's `hidden_forces` under their markers. The log says nothing of one
    /// that hides, since the place where it does so is the real marker's.
    fn place_hidden_forces(&mut self) {
        let board = self.board.clone();
        let mut forces: Vec<_> = board.scenario.hidden_forces.iter().collect();
        // Those with a number go first, so that no other takes their markers.
        forces.sort_by_key(|force| force.number.is_none());
        for force in forces {
            let units = board.members_of(force);
            if units.is_empty() {
                continue;
            }
            match self.check_hidden_force(force, &units) {
                Ok(markers) => self.place_hidden_force(force, &units, markers),
                Err(refusal) => self.announce(LogEntry::NotHidden(units, refusal)),
            }
        }
    }

    /// The markers under which a force of one unit or more can start.
    fn check_hidden_force(
        &self,
        force: &HiddenForce,
        units: &[UnitIx],
    ) -> Result<MarkerPair, Refusal> {
        let first = units[0];
        let place = self.position[first].at;
        for &unit in units {
            if self.position[unit].hidden_in.is_some() {
                return Err(Refusal::CannotHide(unit));
            }
        }
        for &unit in units {
            if self.position[unit].at != place || self.board.are_enemies(unit, first) {
                return Err(Refusal::NotTogether);
            }
        }
        let markers = match force.number {
            Some(number) => self.numbered_markers(first, number)?,
            None => self.spare_markers(self.board[first].side)?,
        };
        if !force.no_decoy
            && let Some((_, decoy_place)) = self.decoy_apart(force)
            && self.is_in_enemy_sight(first, decoy_place)
        {
            return Err(Refusal::HidesInSight);
        }
        self.check_fit_to_hide(units, place)?;
        Ok(markers)
    }

    /// The markers with a number, if they are spare and of a unit's side.
    fn numbered_markers(&self, unit: UnitIx, number: u32) -> Result<MarkerPair, Refusal> {
        for [real, decoy] in self.board.marker_pairs() {
            let marker = self.board[real].marker;
            if marker.is_some_and(|marker| marker.force == number as usize)
                && !self.board.are_enemies(real, unit)
                && !self.position.is_on_table(real)
            {
                return Ok([real, decoy]);
            }
        }
        Err(Refusal::NoMarkers)
    }

    /// A force's decoy and its place, if the scenario gives it one of its own.
    fn decoy_apart<'a>(&self, force: &'a HiddenForce) -> Option<(&'a Decoy, Place)> {
        let spec = force.decoy.as_ref()?;
        let place = self.board.place(spec.at.as_ref()?.as_str())?;
        Some((spec, place))
    }

    fn place_hidden_force(&mut self, force: &HiddenForce, units: &[UnitIx], markers: MarkerPair) {
        let [_, decoy] = markers;
        self.put_under_markers(markers, units, self.position[units[0]].at);
        if force.no_decoy {
            self.position.remove(&self.board, decoy, Presence::Waiting);
        } else if let Some((spec, place)) = self.decoy_apart(force) {
            self.place_decoy(decoy, spec, place);
        }
    }

    fn place_decoy(&mut self, decoy: UnitIx, spec: &Decoy, place: Place) {
        self.position.put(&self.board, decoy, place);
        let came_from = spec.came_from.as_ref();
        self.position[decoy].facing = self.board.facing_in(place, came_from, spec.turned);
        for (marked, is_so) in [
            (&mut self.this_turn.have_moved, spec.moved),
            (&mut self.this_turn.arrived_in_box, spec.arrived),
            (&mut self.this_turn.no_extra_box, spec.no_extra_box),
        ] {
            if is_so {
                marked.insert(decoy);
            } else {
                marked.remove(&decoy);
            }
        }
    }
}
