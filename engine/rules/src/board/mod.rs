//! One scenario compiled for asking questions quickly: dense indices and cost tables.
//!
//! Compiling never fails. What is broken is left out, so that the validator can put questions to
//! the rules about a draft; only `check::Playable` lets a board be played.

mod chart;
mod chart_cache;
mod citation;
mod compile;
mod hex_set;
mod ledger;
mod markers;
mod names;
mod passages;
mod phases;
mod points;
mod position;
pub(crate) mod special;
mod specs;
mod start;
mod table;

pub use chart::{CLOSED, Chart, Cover};
pub use hex_set::HexSet;
pub(crate) use ledger::Deeds;
pub use ledger::{Bearer, Ledger};
pub use markers::{Marker, MarkerOrder, MarkerPair};
pub use passages::Passages;
pub use phases::{Chit, PhaseIx, PhaseSpec};
pub use points::Points;
pub use position::{Facing, Piece, Place, Position, Presence};
pub use special::{Cause, Event, HexFilter, RuleKind, RuleSpec, SpecialRules, Test, UnitFilter};
pub use specs::{
    ArrivalIx, ArrivalSpec, BoxIx, BoxSpec, Objective, OutcomeIx, OutcomeSpec, RuleIx, SideIx,
    SideSpec, StateIx, StateSpec, TallyIx, TallySpec, UnitIx, UnitSpec,
};
pub use table::Table;

use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use sandtable_format::model::{
    BoxId, ConditionId, Entrance, Game, Ground, Reading, Role, Scenario, ScenarioId, StateId, Unit,
};
use std::sync::{Arc, OnceLock};

/// One scenario of a game, compiled. Nothing in it changes during play.
#[derive(Debug)]
pub struct Board {
    reading: Arc<Reading>,
    pub scenario_id: Option<ScenarioId>,
    pub scenario: Scenario,
    /// The number of the last turn.
    pub turns: u32,
    /// S1: the phases of each turn, in order.
    pub sequence: Vec<PhaseSpec>,
    /// S4: the conditions of victory.
    pub objectives: Vec<Objective>,
    sides: Vec<SideSpec>,
    /// The units, then the markers.
    pieces: Vec<UnitSpec>,
    /// What is printed on a marker.
    blank_counter: Unit,
    boxes: Vec<BoxSpec>,
    arrivals: Vec<ArrivalSpec>,
    rules: Vec<RuleSpec>,
    states: Vec<StateSpec>,
    tallies: Vec<TallySpec>,
    outcomes: Vec<OutcomeSpec>,
    /// O2: the turn conditions that have a test.
    pub(crate) tested_conditions: Vec<(ConditionId, Test)>,
    /// Whether any test asks what units have done, or who holds a hex. If not, none of it is kept.
    asks_for_deeds: bool,
    pub asks_for_holders: bool,
    charts: chart_cache::Charts,
    objective_hexes: FxHashSet<Hex>,
    box_ids: FxHashMap<BoxId, BoxIx>,
    /// The starting position, made when it is first asked for.
    start: OnceLock<Position>,
}

impl Board {
    /// What the board was compiled from.
    pub fn reading(&self) -> &Arc<Reading> {
        &self.reading
    }

    /// The position that the scenario sets up.
    pub fn start(&self) -> &Position {
        self.start.get_or_init(|| Position::set_up(self))
    }

    /// The game as it is in force.
    pub fn game(&self) -> &Game {
        &self.reading.game
    }

    /// The map.
    #[inline]
    pub fn ground(&self) -> &Ground {
        &self.reading.ground
    }

    /// The units in file order, without the markers.
    pub fn units(&self) -> impl Iterator<Item = UnitIx> + use<> {
        (0..self.game().units.len()).map(UnitIx)
    }

    /// The unit or marker with this id.
    pub fn unit(&self, id: &str) -> Option<UnitIx> {
        if let Some(index) = self.game().units.get_index_of(id) {
            return Some(UnitIx(index));
        }
        let mut markers = self.markers();
        markers.find(|&marker| self[marker].id.as_str() == id)
    }

    /// The box with this id, on whatever track.
    pub fn track_box(&self, id: &str) -> Option<BoxIx> {
        self.box_ids.get(id).copied()
    }

    /// The side with this id.
    pub fn side(&self, id: &str) -> Option<SideIx> {
        self.game().sides.get_index_of(id).map(SideIx)
    }

    /// The state with this id.
    pub fn state(&self, id: &str) -> Option<StateIx> {
        self.game().rules.states.get_index_of(id).map(StateIx)
    }

    fn states_of(&self, ids: &[StateId]) -> Vec<StateIx> {
        ids.iter()
            .filter_map(|id| self.state(id.as_str()))
            .collect()
    }

    /// The tally with this id.
    pub fn tally(&self, id: &str) -> Option<TallyIx> {
        self.game().rules.tallies.get_index_of(id).map(TallyIx)
    }

    /// Where units may come on: the boxes, then the hexes.
    fn places_of(&self, entrances: &[Entrance]) -> OrderedSet<Place> {
        let boxes = entrances
            .iter()
            .filter_map(|it| self.track_box(it.as_str()));
        let hexes = self.ground().resolve(entrances).into_iter();
        boxes.map(Place::Box).chain(hexes.map(Place::Hex)).collect()
    }

    /// Whether there is any modifier, ban or event, or any test of what units have done.
    pub fn has_special_rules(&self) -> bool {
        !self.rules.is_empty() || self.asks_for_deeds
    }

    /// Whether anything is tested or carried out as a phase begins (E, O1, O2).
    pub(crate) fn has_opening_rules(&self) -> bool {
        self.rules.iter().any(|rule| rule.kind == RuleKind::Event)
            || !self.tested_conditions.is_empty()
            || self.arrivals.iter().any(|arrival| arrival.when.is_some())
    }

    /// The hex or box that a label or id names.
    pub fn place(&self, name: &str) -> Option<Place> {
        if let Some(hex) = self.ground().hex(name) {
            return Some(Place::Hex(hex));
        }
        self.track_box(name).map(Place::Box)
    }

    /// The unit as it is printed.
    pub fn counter(&self, unit: UnitIx) -> &Unit {
        match self.game().units.get_index(unit.0) {
            Some((_, counter)) => counter,
            None => &self.blank_counter,
        }
    }

    /// Whether a hex is in the `where` of a victory condition.
    pub fn is_named_by_an_objective(&self, hex: Hex) -> bool {
        self.objective_hexes.contains(&hex)
    }

    /// Whether a piece is a combat unit: not a leader, an HQ or a marker.
    #[inline]
    pub fn is_combat(&self, unit: UnitIx) -> bool {
        self[unit].role == Role::Combat
    }

    pub(crate) fn first_combat_unit(&self, units: &[UnitIx]) -> Option<UnitIx> {
        units.iter().copied().find(|&unit| self.is_combat(unit))
    }

    /// Whether two pieces are of different sides.
    #[inline]
    pub fn are_enemies(&self, one: UnitIx, other: UnitIx) -> bool {
        self[one].side != self[other].side
    }

    pub(crate) fn share_formation(&self, one: UnitIx, other: UnitIx) -> bool {
        self[one].chain_of_command == self[other].chain_of_command
    }

    /// The home hexes of a unit's side.
    pub(crate) fn home_of(&self, unit: UnitIx) -> impl Iterator<Item = Hex> {
        let home = self[unit].side.map(|side| self[side].home.iter());
        home.unwrap_or_default().copied()
    }
}
