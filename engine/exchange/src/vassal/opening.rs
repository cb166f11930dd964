//! What a module lays out, beside the units in the open, for a scenario that takes up a game under way.

use super::slots::{Slot, Slots};
use super::xml::Element;
use crate::print::pieces::{self, Piece, PieceId};
use crate::print::subject::Subject;
use rustc_hash::FxBuildHasher;
use sandtable_format::model::{FormationId, Game, SheetPlace, SideId, UnitId};
use sandtable_rules::board::{Bearer, Board, Place};
use sandtable_rules::play::State;
use std::hash::BuildHasher;
use std::sync::Arc;

/// The markers, hidden forces and drawn chits with which a scenario begins.
#[derive(Default)]
pub struct Opening {
    /// Each hidden force's name, with the units that are in its holding box.
    pub hidden: Vec<(String, Vec<UnitId>)>,
    /// The markers of hidden forces, with their sides.
    forces: Vec<(SheetPlace, SideId, Piece)>,
    /// Markers of control and of states, each with the face that it shows, from 1.
    markers: Vec<(SheetPlace, Piece, usize)>,
    /// The chits that have left the cup.
    pub drawn: Vec<FormationId>,
}

impl Opening {
    pub fn new(subject: &Subject) -> Self {
        let board = Arc::new(Board::compile(&subject.in_force));
        let mut opening = Self::default();
        opening.mark_held_hexes(&board);
        let ledger = &board.start().ledger;
        for hex in ledger.marked_hexes() {
            for state in ledger.states_of(Bearer::Hex(hex)) {
                let marker = pieces::state_marker(board.game(), &board[state].id);
                opening.markers.push((SheetPlace::Hex(hex), marker, 1));
            }
        }
        if board.sequence.is_empty() {
            return opening;
        }
        if board.scenario.hides_forces() {
            opening.hide_forces(&State::start(board.clone()));
        }
        let start = &board.scenario.start;
        for chit in &board.sequence[board.first_phase().phase].chits {
            let is_active = start.chit.as_ref() == Some(&chit.formation);
            let has_left_cup = start
                .cup
                .as_ref()
                .is_some_and(|cup| !cup.contains(&chit.formation));
            if is_active || has_left_cup {
                opening.drawn.push(chit.formation.clone());
            }
        }
        opening
    }

    fn mark_held_hexes(&mut self, board: &Board) {
        let sides: Vec<_> = board.game().sides.keys().collect();
        for pair in sides.chunks(2) {
            for (side, face) in pair.iter().zip(1..) {
                let Some(areas) = board.scenario.held.get(*side) else {
                    continue;
                };
                for hex in board.ground().resolve(areas) {
                    if board.is_named_by_an_objective(hex) {
                        self.markers.push((
                            SheetPlace::Hex(hex),
                            pieces::control_marker(board.game(), pair),
                            face,
                        ));
                    }
                }
            }
        }
    }

    fn hide_forces(&mut self, state: &State) {
        let board = state.board();
        let position = state.position();
        for (marker, piece) in board.markers().zip(pieces::hidden_forces(board)) {
            if position[marker].at == Place::Off {
                continue;
            }
            if let Some((place, side)) = board
                .sheet_place(position[marker].at)
                .zip(board[marker].side)
            {
                self.forces.push((place, board[side].id.clone(), piece));
            }
            let units = board
                .units()
                .filter(|&unit| position[unit].hidden_in == Some(marker));
            let units: Vec<_> = units.map(|unit| board[unit].id.clone()).collect();
            if !units.is_empty() {
                self.hidden.push((board.unit_name(marker), units));
            }
        }
    }

    /// Whether a unit begins in a hidden force.
    pub fn is_hidden(&self, unit: &UnitId) -> bool {
        self.hidden.iter().any(|(_, units)| units.contains(unit))
    }

    /// The markers that start on the map or a track. `name_of` gives a place its name.
    pub fn markers(
        &self,
        game: &Game,
        slots: &mut Slots,
        name_of: impl Fn(&SheetPlace) -> String,
    ) -> Vec<(SheetPlace, Element)> {
        let mut placed = Vec::new();
        for (place, piece, shown) in &self.markers {
            let slot = Slot {
                id: PieceId::placed_in(&piece.id, &name_of(place)),
                shown: *shown,
                ..Slot::marker(piece.clone())
            };
            placed.push((place.clone(), slots.add(slot)));
        }
        // The real marker must not always lie at the bottom of its pair.
        let mut forces = self.forces.clone();
        forces.sort_by_key(|(place, _, piece)| {
            FxBuildHasher
                .hash_one((game.title(), name_of(place), piece.id.to_string()))
                .swap_bytes()
        });
        for (place, side, piece) in forces {
            let slot = Slot {
                id: PieceId::placed_in(&piece.id, &name_of(&place)),
                ..Slot::hidden_force(game, &side, piece)
            };
            placed.push((place, slots.add(slot)));
        }
        placed
    }
}

/// Every marker of hidden movement that the game has.
pub fn hidden_force_markers(subject: &Subject) -> Vec<Slot> {
    let board = Board::compile(&subject.in_force);
    let mut slots = Vec::new();
    for (marker, piece) in board.markers().zip(pieces::hidden_forces(&board)) {
        if let Some(side) = board[marker].side {
            slots.push(Slot::hidden_force(board.game(), &board[side].id, piece));
        }
    }
    slots
}
