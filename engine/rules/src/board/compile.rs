//! Making a board from a game in force. Whatever a draft gets wrong is left out.

use super::specs::Ratings;
use super::{
    ArrivalIx, ArrivalSpec, Board, BoxIx, BoxSpec, Objective, OutcomeSpec, Place, Points, SideIx,
    SideSpec, StateSpec, TallySpec, UnitSpec, markers, phases, special,
};
use rustc_hash::{FxHashMap, FxHashSet};
use sandtable_format::document::OrderedSet;
use sandtable_format::layers::InForce;
use sandtable_format::model::{
    Game, Ground, Kind, Reading, Reinforcement, ReinforcementId, Scenario, SideId, Unit, Winner,
    name_or_id, paths,
};
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

impl Board {
    /// Compiles the scenario that is in force. With none, the board has one turn and no set-up.
    pub fn compile(in_force: &InForce) -> Self {
        Self::compile_after(in_force, None)
    }

    /// The same, but what an `earlier` board has worked out about the same map is not worked out again.
    pub fn compile_after(in_force: &InForce, earlier: Option<&Self>) -> Self {
        let Reading { game, ground, .. } = &*in_force.reading;
        let scenario = match in_force.scenario() {
            Some((_, scenario)) => scenario.clone(),
            None => Scenario::default(),
        };
        let turns = scenario.turns.unwrap_or(1);
        let mut pieces = compile_units(game);
        pieces.extend(markers::compile(game));
        let mut board = Self {
            reading: in_force.reading.clone(),
            scenario_id: in_force.scenario_id.clone(),
            turns,
            sequence: Vec::new(),
            objectives: compile_objectives(game, ground, &scenario),
            sides: compile_sides(game, ground, &scenario),
            pieces,
            blank_counter: Unit::default(),
            boxes: compile_boxes(game, ground),
            arrivals: Vec::new(),
            rules: special::register(&in_force.reading, &scenario),
            states: compile_states(game),
            tallies: compile_tallies(game),
            outcomes: Vec::new(),
            tested_conditions: Vec::new(),
            asks_for_deeds: is_asked_for(in_force, "did"),
            asks_for_holders: is_asked_for(in_force, "held_by"),
            charts: Default::default(),
            objective_hexes: FxHashSet::default(),
            box_ids: FxHashMap::default(),
            start: OnceLock::new(),
            scenario,
        };
        // The rest is made by asking the board so far.
        board.index_hexes_and_boxes();
        board.sequence = phases::compile(&board);
        board.mark_arrival_phases();
        board.add_arrivals();
        board.add_outcomes_and_conditions();
        board.add_charts(in_force, earlier);
        board
    }

    fn add_outcomes_and_conditions(&mut self) {
        for (id, outcome) in self.scenario.outcomes.iter() {
            let winner = match &outcome.winner {
                Some(Winner::Side(side)) => self.side(side.as_str()),
                _ => None,
            };
            self.outcomes.push(OutcomeSpec {
                id: id.clone(),
                name: name_or_id(outcome.name.as_deref(), id),
                winner,
                is_sudden: outcome.sudden,
                when: self.test(outcome.when.as_ref()),
            });
        }
        for (id, condition) in self.scenario.conditions.iter() {
            if let Some(test) = &condition.when {
                self.tested_conditions
                    .push((id.clone(), self.test(Some(test))));
            }
        }
    }

    fn index_hexes_and_boxes(&mut self) {
        for objective in &self.objectives {
            self.objective_hexes.extend(&objective.hexes);
        }
        for (index, spec) in self.boxes.iter().enumerate() {
            // Of two with one id, the first is meant.
            self.box_ids.entry(spec.id.clone()).or_insert(BoxIx(index));
        }
    }

    fn add_arrivals(&mut self) {
        let mut by_entrances = FxHashMap::default();
        for (index, (id, entry)) in self.scenario.reinforcements.iter().enumerate() {
            let places = by_entrances
                .entry(entry.enter())
                .or_insert_with(|| Arc::new(self.places_of(entry.enter())));
            let arrival = self.compile_arrival(id, entry, places.clone());
            for unit in &arrival.units {
                self.pieces[unit.0].arrival = Some(ArrivalIx(index));
            }
            self.arrivals.push(arrival);
        }
    }

    fn compile_arrival(
        &self,
        id: &ReinforcementId,
        entry: &Reinforcement,
        places: Arc<OrderedSet<Place>>,
    ) -> ArrivalSpec {
        let ids = self.game().units_in(entry).into_iter();
        let mut units: Vec<_> = ids
            .filter_map(|id| self.unit(id.as_str()))
            .filter(|&unit| self[unit].side.is_some())
            .collect();
        units.sort();
        let chance = entry
            .chance
            .and_then(|chance| Some((chance.die.unwrap_or_default(), chance.on?)));
        ArrivalSpec {
            id: id.clone(),
            turn: entry.turn.unwrap_or(1),
            units,
            places,
            draw: entry.draw,
            optional: entry.optional,
            chance,
            when: entry.when.as_ref().map(|test| self.test(Some(test))),
        }
    }
}

/// Whether any test of the game or of its scenario has a key.
fn is_asked_for(in_force: &InForce, key: &str) -> bool {
    let mut tables = Vec::from(["modifiers", "bans", "events"].map(|it| paths::rules().key(it)));
    if let Some(id) = &in_force.scenario_id {
        let of_scenario = ["outcomes", "conditions", "reinforcements"];
        tables.extend(of_scenario.map(|it| paths::scenario(id).key(it)));
    }
    let mut values = tables
        .iter()
        .filter_map(|it| in_force.reading.document.get(it));
    values.any(|value| special::speaks_of(value, key))
}

fn compile_states(game: &Game) -> Vec<StateSpec> {
    let mut states = Vec::new();
    for (index, id) in game.rules.states.keys().enumerate() {
        states.push(StateSpec {
            id: id.clone(),
            name: game.name_of(Kind::State, id),
            color: game.rules.color_of_state(index),
        });
    }
    states
}

fn compile_tallies(game: &Game) -> Vec<TallySpec> {
    let mut tallies = Vec::new();
    for id in game.rules.tallies.keys() {
        tallies.push(TallySpec {
            id: id.clone(),
            name: game.name_of(Kind::Tally, id),
        });
    }
    tallies
}

fn side_named(game: &Game, id: Option<&SideId>) -> Option<SideIx> {
    game.sides.get_index_of(id?).map(SideIx)
}

fn compile_sides(game: &Game, ground: &Ground, scenario: &Scenario) -> Vec<SideSpec> {
    let mut sides = Vec::new();
    for (id, side) in game.sides.iter() {
        sides.push(SideSpec {
            id: id.clone(),
            home: ground.resolve(&side.home),
            command_points: scenario.command_points.get(id).copied().unwrap_or_default(),
        });
    }
    sides
}

fn compile_units(game: &Game) -> Vec<UnitSpec> {
    let classes = game.move_classes();
    let mut units = Vec::with_capacity(game.units.len());
    let mut commands = FxHashMap::default();
    for (id, unit) in game.units.iter() {
        let formation = unit.formation.as_ref();
        let (side, chain_of_command) = commands.entry(formation).or_insert_with(|| {
            let chain = game.chain_of_command(formation);
            let chain = chain.filter_map(|id| game.formations.get_index_of(id));
            (
                side_named(game, game.side_of(formation)),
                SmallVec::from_iter(chain),
            )
        });
        let unit_type = game.type_of(unit);
        let class = unit_type.and_then(|spec| classes.get_index_of(&spec.moves_as.as_ref()?));
        units.push(UnitSpec {
            id: id.clone(),
            side: *side,
            role: game.role_of(unit),
            mounted: unit_type.is_some_and(|spec| spec.mounted),
            // The chart has one more column, for units that name no way of moving.
            class: class.unwrap_or(classes.len()),
            chain_of_command: chain_of_command.clone(),
            points: unit.points.unwrap_or(0),
            marker: None,
            arrival: None,
            ratings: (1..=unit.steps()).map(|step| ratings(unit, step)).collect(),
        });
    }
    units
}

/// A counter's `combat` stands for both its attack and its defence.
fn ratings(unit: &Unit, step: u32) -> Ratings {
    let combat = unit.combat.at(step);
    let printed = [
        unit.attack.at(step).or(combat),
        unit.defense.at(step).or(combat),
        unit.fire.at(step),
        unit.movement.at(step),
    ];
    printed.map(|rating| Points::of(rating.unwrap_or(0.0)))
}

fn compile_objectives(game: &Game, ground: &Ground, scenario: &Scenario) -> Vec<Objective> {
    let mut objectives = Vec::new();
    for (id, victory) in scenario.victory.iter() {
        let Some(goal) = victory.goal else {
            continue;
        };
        objectives.push(Objective {
            id: id.clone(),
            goal,
            points: victory.points.unwrap_or(0),
            per: victory.per,
            hexes: ground.resolve(&victory.areas),
            side: side_named(game, victory.side.as_ref()),
            held_by: side_named(game, victory.held_by.as_ref()),
            wins_at: victory.wins_at,
        });
    }
    objectives
}

fn compile_boxes(game: &Game, ground: &Ground) -> Vec<BoxSpec> {
    let mut boxes = Vec::new();
    for (track_id, track) in game.tracks.iter() {
        let first_of_track = boxes.len();
        let die = track.die.unwrap_or_default();
        for (id, spec) in track.boxes.iter() {
            boxes.push(BoxSpec {
                id: id.clone(),
                track: track_id.clone(),
                kind: spec.kind(),
                capacity: track.capacity_of(spec),
                delay: spec.span().map(|span| (die, span)),
                speed: track.speed,
                links: OrderedSet::default(),
                hexes: ground.resolve(spec.entry_areas()),
            });
        }
        let index_of = |id| Some(first_of_track + track.boxes.get_index_of(id)?);
        for (one, other) in track.linked_pairs() {
            if let Some(one) = index_of(one)
                && let Some(other) = index_of(other)
            {
                boxes[one].links.insert(BoxIx(other));
                boxes[other].links.insert(BoxIx(one));
            }
        }
    }
    boxes
}
