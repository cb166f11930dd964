//! One scenario compiled for asking questions quickly: dense indices and cost tables.
//!
//! Compiling never fails. What is broken is left out, so that the validator can put questions to
//! the rules about a draft; only `check::Playable` lets a board be played.

mod chart;
mod citation;
mod hex_set;
mod markers;
mod names;
mod passages;
mod phases;
mod points;
mod position;
mod start;

pub use chart::{CLOSED, Chart, Cover, Table};
pub use citation::Topic;
pub use hex_set::HexSet;
pub use markers::{Marker, MarkerOrder};
pub use passages::Passages;
pub use phases::{Chit, PhaseIx, PhaseSpec};
pub use points::Points;
pub use position::{Facing, Piece, Place, Position, Status};

use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::OrderedSet;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model;
use sandtable_format::model::{
    BoxId, BoxKind, Die, Game, Ground, Reading, Role, Scenario, Span, Speed,
};
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

macro_rules! indices {
    ($($(#[$doc:meta])* $index:ident $field:ident $spec:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $index(pub(crate) usize);

        impl $index {
            /// Its place in file order.
            pub fn index(self) -> usize { self.0 }
        }

        impl std::ops::Index<$index> for Board {
            type Output = $spec;
            fn index(&self, index: $index) -> &$spec { &self.$field[index.0] }
        }

        impl Board {
            pub fn $field(&self) -> impl Iterator<Item = $index> + use<> { (0..self.$field.len()).map($index) }
        }
    )*};
}

indices! {
    SideIx sides SideSpec;
    /// A unit, or a marker that stands for hidden units.
    UnitIx pieces UnitSpec;
    BoxIx boxes BoxSpec;
    /// A reinforcement of the scenario.
    ArrivalIx arrivals ArrivalSpec;
}

#[derive(Debug)]
pub struct SideSpec {
    pub id: model::SideId,
    pub home: OrderedSet<Hex>,
    pub command_points: model::CommandPoints,
}

#[derive(Debug)]
pub struct UnitSpec {
    pub id: model::UnitId,
    /// `None` only in a draft, where such a unit is placed nowhere.
    pub side: Option<SideIx>,
    pub role: Role,
    pub mounted: bool,
    /// Its column of the chart.
    pub class: usize,
    /// Its formation and those above it, nearest first.
    pub chain_of_command: SmallVec<[usize; 4]>,
    /// The command points that it makes each turn.
    pub points: u32,
    pub marker: Option<Marker>,
    /// The reinforcement that brings it. Only a draft has it in several.
    pub arrival: Option<ArrivalIx>,
    /// For each step: attack, defence, fire and movement, as printed.
    pub ratings: SmallVec<[[Points; 4]; 2]>,
}

#[derive(Debug)]
pub struct BoxSpec {
    pub id: BoxId,
    pub track: model::TrackId,
    pub kind: BoxKind,
    pub capacity: Option<u32>,
    pub delay: Option<(Die, Span)>,
    pub speed: Speed,
    pub links: OrderedSet<BoxIx>,
    pub hexes: OrderedSet<Hex>,
}

#[derive(Debug)]
pub struct ArrivalSpec {
    pub id: model::ReinforcementId,
    pub turn: u32,
    pub units: Vec<UnitIx>,
    pub places: OrderedSet<Place>,
    pub draw: Option<u32>,
    pub optional: bool,
    pub chance: Option<(Die, Span)>,
}

#[derive(Debug)]
pub struct Objective {
    pub id: model::VictoryId,
    pub goal: model::Goal,
    pub points: i32,
    pub per: model::Per,
    /// Empty means anywhere, except for hexes to hold.
    pub hexes: OrderedSet<Hex>,
    pub side: Option<SideIx>,
    pub held_by: Option<SideIx>,
    pub wins_at: Option<i32>,
}

#[derive(Debug)]
pub struct Board {
    reading: Arc<Reading>,
    pub scenario_id: Option<model::ScenarioId>,
    pub scenario: Scenario,
    pub turns: u32,
    pub sequence: Vec<PhaseSpec>,
    pub objectives: Vec<Objective>,
    sides: Vec<SideSpec>,
    /// The units, then the markers.
    pieces: Vec<UnitSpec>,
    /// What is printed on a marker.
    blank: model::Unit,
    boxes: Vec<BoxSpec>,
    arrivals: Vec<ArrivalSpec>,
    /// One for each turn. Turns with the same conditions share one.
    charts: Vec<Arc<Chart>>,
    objective_hexes: FxHashSet<Hex>,
    box_ids: FxHashMap<BoxId, BoxIx>,
    /// Made when it is first asked for.
    start: OnceLock<Position>,
}

impl Board {
    pub fn compile(in_force: &InForce) -> Self {
        let Reading { game, ground, .. } = &*in_force.reading;
        let scenario = in_force
            .scenario()
            .map(|(_, scenario)| scenario.clone())
            .unwrap_or_default();
        let turns = scenario.turns.unwrap_or(1);
        let side = |id: &str| game.sides.get_index_of(id).map(SideIx);
        let classes = game.move_classes();
        let side_spec = |(id, side): (&model::SideId, &model::Side)| SideSpec {
            id: id.clone(),
            home: ground.resolve(&side.home),
            command_points: scenario.command_points.get(id).copied().unwrap_or_default(),
        };
        let unit_spec = |(id, unit): (&model::UnitId, &model::Unit)| UnitSpec {
            id: id.clone(),
            side: game
                .side_of(unit.formation.as_ref())
                .and_then(|id| side(id.as_str())),
            role: game.role_of(unit),
            mounted: game.type_of(unit).is_some_and(|spec| spec.mounted),
            class: game
                .type_of(unit)
                .and_then(|spec| classes.get_index_of(&spec.moves_as.as_ref()?))
                .unwrap_or(classes.len()),
            chain_of_command: game
                .chain_of_command(unit.formation.as_ref())
                .filter_map(|id| game.formations.get_index_of(id))
                .collect(),
            points: unit.points.unwrap_or(0),
            marker: None,
            arrival: None,
            ratings: (1..=unit.steps()).map(|step| ratings(unit, step)).collect(),
        };
        let objective = |(id, victory): (&model::VictoryId, &model::Victory)| {
            Some(Objective {
                id: id.clone(),
                goal: victory.goal?,
                points: victory.points.unwrap_or(0),
                per: victory.per,
                hexes: ground.resolve(&victory.areas),
                side: victory.side.as_ref().and_then(|id| side(id.as_str())),
                held_by: victory.held_by.as_ref().and_then(|id| side(id.as_str())),
                wins_at: victory.wins_at,
            })
        };
        let mut board = Self {
            reading: in_force.reading.clone(),
            turns,
            sequence: Vec::new(),
            scenario_id: in_force.scenario_id.clone(),
            blank: model::Unit::default(),
            objectives: scenario.victory.iter().filter_map(objective).collect(),
            sides: game.sides.iter().map(side_spec).collect(),
            pieces: game
                .units
                .iter()
                .map(unit_spec)
                .chain(markers::compile(game))
                .collect(),
            boxes: compile_boxes(game, ground),
            arrivals: Vec::new(),
            charts: chart::for_each_turn(in_force, turns),
            objective_hexes: FxHashSet::default(),
            box_ids: FxHashMap::default(),
            start: OnceLock::new(),
            scenario,
        };
        board.objective_hexes = board
            .objectives
            .iter()
            .flat_map(|objective| objective.hexes.iter().copied())
            .collect();
        // Of two with one id, the first is meant.
        board.box_ids = board
            .boxes
            .iter()
            .enumerate()
            .rev()
            .map(|(index, it)| (it.id.clone(), BoxIx(index)))
            .collect();
        board.sequence = phases::compile(&board);
        board.mark_arrival_phases();
        board.arrivals = board
            .scenario
            .reinforcements
            .iter()
            .map(|(id, entry)| board.compile_arrival(id, entry))
            .collect();
        for (index, arrival) in board.arrivals.iter().enumerate() {
            for unit in &arrival.units {
                board.pieces[unit.0].arrival = Some(ArrivalIx(index));
            }
        }
        board
    }

    fn compile_arrival(
        &self,
        id: &model::ReinforcementId,
        entry: &model::Reinforcement,
    ) -> ArrivalSpec {
        let units = self
            .game()
            .units_in(entry)
            .into_iter()
            .filter_map(|id| self.unit(id.as_str()));
        let mut units: Vec<_> = units.filter(|&unit| self[unit].side.is_some()).collect();
        units.sort();
        let boxes = entry
            .enter()
            .iter()
            .filter_map(|name| self.track_box(name.as_str()))
            .map(Place::Box);
        ArrivalSpec {
            id: id.clone(),
            turn: entry.turn.unwrap_or(1),
            units,
            places: boxes
                .chain(
                    self.ground()
                        .resolve(entry.enter())
                        .into_iter()
                        .map(Place::Hex),
                )
                .collect(),
            draw: entry.draw,
            optional: entry.optional,
            chance: entry
                .chance
                .and_then(|chance| Some((chance.die.unwrap_or_default(), chance.on?))),
        }
    }

    pub fn reading(&self) -> &Arc<Reading> {
        &self.reading
    }

    /// The position that the scenario sets up.
    pub fn start(&self) -> &Position {
        self.start.get_or_init(|| Position::set_up(self))
    }

    pub fn game(&self) -> &Game {
        &self.reading.game
    }

    pub fn ground(&self) -> &Ground {
        &self.reading.ground
    }

    /// The costs and rules of a turn, counted from 1.
    pub fn chart(&self, turn: u32) -> &Chart {
        &self.charts[(turn.clamp(1, self.turns) - 1) as usize]
    }

    pub fn units(&self) -> impl Iterator<Item = UnitIx> + use<> {
        (0..self.game().units.len()).map(UnitIx)
    }

    /// The unit or marker with this id.
    pub fn unit(&self, id: &str) -> Option<UnitIx> {
        let marker = || {
            self.markers()
                .find(|&marker| self[marker].id.as_str() == id)
        };
        self.game()
            .units
            .get_index_of(id)
            .map(UnitIx)
            .or_else(marker)
    }

    pub fn track_box(&self, id: &str) -> Option<BoxIx> {
        self.box_ids.get(id).copied()
    }

    /// The hex or box that a label or id names.
    pub fn place(&self, name: &str) -> Option<Place> {
        self.ground()
            .hex(name)
            .map(Place::Hex)
            .or_else(|| self.track_box(name).map(Place::Box))
    }

    /// The unit as it is printed.
    pub fn counter(&self, unit: UnitIx) -> &model::Unit {
        self.game()
            .units
            .get_index(unit.0)
            .map_or(&self.blank, |(_, counter)| counter)
    }

    pub fn is_named_by_an_objective(&self, hex: Hex) -> bool {
        self.objective_hexes.contains(&hex)
    }

    pub fn is_combat(&self, unit: UnitIx) -> bool {
        self[unit].role == Role::Combat
    }
}

fn ratings(unit: &model::Unit, step: u32) -> [Points; 4] {
    let combat = unit.combat.at(step);
    [
        unit.attack.at(step).or(combat),
        unit.defense.at(step).or(combat),
        unit.fire.at(step),
        unit.movement.at(step),
    ]
    .map(|rating| Points::of(rating.unwrap_or(0.0)))
}

fn compile_boxes(game: &Game, ground: &Ground) -> Vec<BoxSpec> {
    let mut boxes = Vec::new();
    for (track_id, track) in game.tracks.iter() {
        let first = boxes.len();
        boxes.extend(track.boxes.iter().map(|(id, spec)| {
            BoxSpec {
                id: id.clone(),
                track: track_id.clone(),
                kind: spec.kind(),
                capacity: track.capacity_of(spec),
                delay: spec
                    .span()
                    .map(|span| (track.die.unwrap_or_default(), span)),
                speed: track.speed,
                links: OrderedSet::default(),
                hexes: ground.resolve(spec.entry_areas()),
            }
        }));
        let index = |id| Some(first + track.boxes.get_index_of(id)?);
        for (a, b) in track
            .linked_pairs()
            .into_iter()
            .filter_map(|(a, b)| index(a).zip(index(b)))
        {
            boxes[a].links.insert(BoxIx(b));
            boxes[b].links.insert(BoxIx(a));
        }
    }
    boxes
}
