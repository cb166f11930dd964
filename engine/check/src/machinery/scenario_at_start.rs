//! What a check of a scenario is given, with the questions that several checks put to it.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sandtable_format::document::Path;
use sandtable_format::hex::Hex;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Affected, Kind, ScenarioId, name_or_id, paths};
use sandtable_rules::board::{
    ArrivalIx, Board, BoxIx, Chart, HexSet, Objective, Place, SideIx, UnitIx,
};
use sandtable_rules::rules::{Situation, flood};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A scenario on its compiled board, before anyone has moved.
pub(crate) struct ScenarioAtStart<'a> {
    pub in_force: &'a InForce,
    pub id: &'a ScenarioId,
    pub board: &'a Arc<Board>,
    /// The set-up, about which the rules can be asked.
    pub start: Situation<'a>,
    /// The chart of each turn and condition, once each.
    pub charts: Vec<Arc<Chart>>,
    reaches: OnceCell<Vec<Reach>>,
}

/// The hexes that one side's combat units with one way of moving could ever reach.
pub(crate) struct Reach {
    pub side: Option<SideIx>,
    pub hexes: HexSet,
}

impl<'a> ScenarioAtStart<'a> {
    pub fn new(in_force: &'a InForce, id: &'a ScenarioId, board: &'a Arc<Board>) -> Self {
        let start = Situation::new(board, board.start(), board.first_turn());
        Self {
            in_force,
            id,
            board,
            start,
            charts: board.charts(),
            reaches: OnceCell::new(),
        }
    }

    /// The name that players see for a thing.
    pub fn name(&self, kind: Kind, id: impl AsRef<str>) -> String {
        self.board.game().name_of(kind, id)
    }

    pub fn objective_name(&self, objective: &Objective) -> String {
        let written = &self.board.scenario.victory[&objective.id];
        name_or_id(written.name.as_deref(), &objective.id)
    }

    /// Where the file sets a unit up.
    pub fn setup_path(&self, unit: UnitIx) -> Path {
        paths::setup(self.id, &self.board[unit].id)
    }

    /// Where the file schedules a reinforcement.
    pub fn arrival_path(&self, arrival: ArrivalIx) -> Path {
        paths::reinforcement(self.id, &self.board[arrival].id)
    }

    /// The units that are set up or scheduled.
    pub fn forces(&self) -> impl Iterator<Item = UnitIx> {
        let board = self.board;
        let set_up = board
            .units()
            .filter(|&unit| self.start.position[unit].at != Place::Off);
        let scheduled = board
            .arrivals()
            .flat_map(|arrival| board[arrival].units.iter().copied());
        set_up.chain(scheduled)
    }

    /// One of a side's combat units, set up or scheduled, if it has any.
    pub fn first_combat_unit(&self, side: SideIx) -> Option<UnitIx> {
        self.forces()
            .find(|&unit| self.board[unit].side == Some(side) && self.board.is_combat(unit))
    }

    pub fn has_replacements(&self, side: SideIx) -> bool {
        let rule = self.board.scenario.replacements.get(&self.board[side].id);
        rule.is_some_and(|rule| rule.per_turn > 0)
    }

    /// Whether a way of moving can be in a hex at all: its terrain is open, or a road leads in.
    pub fn can_stand(&self, class: usize, hex: Hex) -> bool {
        let ground = self.board.ground();
        let chart = self.start.chart;
        chart.terrain_cost(ground, class, hex).is_some()
            || ground
                .neighbours(hex)
                .any(|from| chart.step_cost(ground, class, from, hex).is_some())
    }

    /// Whether the terrain of a hex lets a way of moving in, on any turn.
    pub fn is_ever_open(&self, class: usize, hex: Hex) -> bool {
        let board = self.board;
        let is_open = |chart: &Arc<Chart>| chart.terrain_cost(board.ground(), class, hex).is_some();
        self.charts.iter().any(is_open)
    }

    /// Whether a special rule may open a way that the terrain chart closes. Then no check claims
    /// that ground is out of reach.
    pub fn may_open_steps(&self) -> bool {
        let mut charts = self.charts.iter();
        charts.any(|chart| chart.special.may_open_steps())
    }

    /// Whether special rules give points, or change what a unit is worth.
    pub fn has_special_scoring(&self) -> bool {
        self.charts.iter().any(|chart| {
            let mut effects = chart.rules.effects();
            chart.special.modifies(Affected::Points) || effects.any(|it| it.score.is_some())
        })
    }

    /// How many ways of moving the terrain chart has.
    pub fn move_class_count(&self) -> usize {
        self.board.game().move_classes().len().max(1)
    }

    /// Whether a unit could be put in a hex, whatever it costs to enter and whatever a ban says.
    pub fn has_room(&self, unit: UnitIx, hex: Hex) -> bool {
        self.start
            .check_room_to_arrive(&[unit], Place::Hex(hex))
            .is_ok()
    }

    /// The units that are set up or arrive in each box.
    pub fn units_by_box(&self) -> IndexMap<BoxIx, Vec<UnitIx>> {
        let mut by_box = IndexMap::<_, Vec<_>>::new();
        for (place, units) in self.start.position.stacks() {
            if let Place::Box(index) = place {
                by_box.entry(index).or_default().extend(units);
            }
        }
        for arrival in self.board.arrivals() {
            let spec = &self.board[arrival];
            for &place in spec.places.iter() {
                // Its boxes come before its hexes.
                let Place::Box(index) = place else { break };
                by_box.entry(index).or_default().extend(&spec.units);
            }
        }
        by_box
    }

    /// Where the combat units could ever get to. It is worked out once.
    pub fn reaches(&self) -> &[Reach] {
        self.reaches.get_or_init(|| self.find_reaches())
    }

    /// For each side and way of moving, the places where its combat units are set up or may arrive.
    fn starting_places(&self) -> BTreeMap<(Option<SideIx>, usize), Vec<Place>> {
        let board = self.board;
        let mover = |unit: &UnitIx| (board[*unit].side, board[*unit].class);
        let fights = |unit: &&UnitIx| board.is_combat(**unit);
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (place, units) in self.start.position.stacks() {
            for unit in units.iter().filter(fights) {
                places.entry(mover(unit)).or_default().push(place);
            }
        }
        // Hundreds of reinforcements may share a whole edge of the map.
        let mut known = FxHashSet::default();
        for arrival in board.arrivals() {
            let spec = &board[arrival];
            for unit in spec.units.iter().filter(fights) {
                if known.insert((mover(unit), Arc::as_ptr(&spec.places))) {
                    places
                        .entry(mover(unit))
                        .or_default()
                        .extend(spec.places.iter());
                }
            }
        }
        places
    }

    /// The hexes in which units that start in a place may first be on the map.
    fn first_hexes(&self, place: Place) -> Vec<Hex> {
        let board = self.board;
        match place {
            Place::Hex(hex) => vec![hex],
            Place::Box(start) => board
                .boxes()
                .filter(|&index| board[index].track == board[start].track)
                .flat_map(|index| &board[index].hexes)
                .copied()
                .collect(),
            Place::Off => Vec::new(),
        }
    }

    fn find_reaches(&self) -> Vec<Reach> {
        let mut starts = Vec::new();
        for ((side, class), mut places) in self.starting_places() {
            places.dedup();
            let hexes = places.into_iter().flat_map(|place| self.first_hexes(place));
            let open: Vec<_> = hexes.filter(|&hex| self.can_stand(class, hex)).collect();
            if !open.is_empty() {
                starts.push((side, class, open));
            }
        }
        let ground = self.board.ground();
        let chart = self.start.chart;
        let backward = false;
        starts
            .into_par_iter()
            .map(|(side, class, hexes)| Reach {
                side,
                hexes: flood(ground, chart, class, hexes, backward),
            })
            .collect()
    }
}
