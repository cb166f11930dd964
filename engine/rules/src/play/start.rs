//! Starting a scenario, at whatever moment it names (S6). `snapshot` writes what this reads.

use super::{Event, Pending, State, Task, ThisPhase, ThisTurn, UnitSet};
use crate::board::{Board, Place, Status, UnitIx};
use crate::rules::Refusal;
use sandtable_format::model::{Decoy, HiddenForce, PhaseKind};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

impl ThisTurn {
    /// What the scenario says has been done in its first turn.
    fn at_start(board: &Board) -> Self {
        let start = &board.scenario.start;
        let mut own_points_spent = BTreeMap::new();
        for (id, spent) in &start.points_spent {
            if let Some(commander) = board.unit(id.as_str()) {
                own_points_spent.insert(commander, spent.0.min(board[commander].points));
            }
        }
        let mut draws = BTreeMap::new();
        let mut chances_tried = BTreeSet::new();
        for (arrival, entry) in board.arrivals().zip(board.scenario.reinforcements.values()) {
            if entry.draw.is_some() && entry.drawn > 0 {
                draws.insert(arrival, entry.drawn);
            }
            if entry.chance.is_some_and(|chance| chance.tried) {
                chances_tried.insert(arrival);
            }
        }
        Self {
            arrived_in_box: UnitSet::from_iter(board.units_of(&start.arrived)),
            no_extra_box: UnitSet::from_iter(board.units_of(&start.no_extra_box)),
            own_points_spent,
            draws,
            chances_tried,
            have_moved: UnitSet::from_iter(board.units_of(&start.moved)),
            have_fired: BTreeSet::from_iter(board.units_of(&start.fired)),
        }
    }
}

impl State {
    /// The board must have at least one phase.
    pub fn start(board: Arc<Board>) -> Self {
        let mut state = Self {
            position: board.start().clone(),
            turn: board.first_turn(),
            phase: board.first_phase(),
            cup: Vec::new(),
            replacements: board.sides().map(|_| 0).collect(),
            pools: board
                .sides()
                .map(|side| board[side].command_points.start)
                .collect(),
            released: BTreeSet::new(),
            this_turn: ThisTurn::at_start(&board),
            this_phase: ThisPhase::default(),
            phase_start: None,
            battle: None,
            chain: BTreeSet::new(),
            pending: None,
            agenda: vec![Task::BeginPhase],
            verdict: None,
            events: Vec::new(),
            board,
        };
        state.hand_out_first_replacements();
        state.place_hidden_forces();
        state.hide_at_start();
        state.resume_activation();
        state.work();
        state
    }

    fn hand_out_first_replacements(&mut self) {
        self.receive_replacements();
        for side in self.board.sides() {
            if let Some(steps) = self
                .board
                .scenario
                .replacements
                .get(&self.board[side].id)
                .and_then(|rule| rule.start)
            {
                self.replacements[side.0] = steps;
            }
        }
    }

    /// Fills the cup of an activation that has begun.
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
                None => self.takes_the_field(chit),
            };
            if is_in_cup && active != Some(index) {
                self.cup.push(index);
            }
        }
        if active.is_none() {
            self.reveal_contacts();
            self.events.push(Event::PhaseBegan {
                turn: self.turn,
                phase: self.phase,
            });
            self.trace_supply();
            self.note_phase_start();
            self.agenda = vec![if self.cup.is_empty() {
                Task::ClosePhase
            } else {
                Task::Await(Pending::DrawChit)
            }];
        }
    }

    /// Those with a number go first, so that no other takes their markers.
    fn place_hidden_forces(&mut self) {
        let board = self.board.clone();
        let mut forces: Vec<_> = board.scenario.hidden_forces.iter().collect();
        forces.sort_by_key(|force| force.number.is_none());
        for force in forces {
            let units = board.members_of(force);
            if !units.is_empty()
                && let Err(refusal) = self.place_hidden_force(force, &units)
            {
                self.events.push(Event::NotHidden(units, refusal));
            }
        }
    }

    /// The log says nothing of it, since the place where it hides is the real marker's.
    fn place_hidden_force(&mut self, force: &HiddenForce, units: &[UnitIx]) -> Result<(), Refusal> {
        let first = units[0];
        let side = self.board[first].side;
        let place = self.position[first].at;
        if let Some(&unit) = units
            .iter()
            .find(|&&unit| self.position[unit].hidden_in.is_some())
        {
            return Err(Refusal::CannotHide(unit));
        }
        if units
            .iter()
            .any(|&unit| self.position[unit].at != place || self.board[unit].side != side)
        {
            return Err(Refusal::NotTogether);
        }
        let [real, decoy] = match force.number {
            Some(number) => self.numbered_pair(first, number)?,
            None => self.spare_pair(side)?,
        };
        let apart = force
            .decoy
            .as_ref()
            .and_then(|spec| Some((spec, self.board.place(spec.at.as_ref()?.as_str())?)));
        if !force.no_decoy && apart.is_some_and(|(_, place)| self.is_in_sight(first, place)) {
            return Err(Refusal::HidesInSight);
        }
        self.conceal_under([real, decoy], units, place)?;
        if force.no_decoy {
            self.position.remove(&self.board, decoy, Status::Waiting);
        } else if let Some((spec, place)) = apart {
            self.place_decoy(decoy, spec, place);
        }
        Ok(())
    }

    /// The markers with a number, if they are spare and of a unit's side.
    fn numbered_pair(&self, unit: UnitIx, number: u32) -> Result<[UnitIx; 2], Refusal> {
        let is_meant = |&piece: &UnitIx| {
            self.board[piece]
                .marker
                .is_some_and(|it| it.force == number as usize)
        };
        match self.board.markers().find(is_meant) {
            Some(real)
                if self.board[real].side == self.board[unit].side
                    && self.position[real].at == Place::Off =>
            {
                self.board.pair_of(real).ok_or(Refusal::NoMarkers)
            }
            _ => Err(Refusal::NoMarkers),
        }
    }

    fn place_decoy(&mut self, decoy: UnitIx, spec: &Decoy, place: Place) {
        self.position.put(&self.board, decoy, place);
        self.position[decoy].facing =
            self.board
                .facing_in(place, spec.came_from.as_ref(), spec.turned);
        let turn = &mut self.this_turn;
        let marks = [
            (&mut turn.have_moved, spec.moved),
            (&mut turn.arrived_in_box, spec.arrived),
            (&mut turn.no_extra_box, spec.no_extra_box),
        ];
        for (marked, is_so) in marks {
            if is_so {
                marked.insert(decoy);
            } else {
                marked.remove(&decoy);
            }
        }
    }
}
