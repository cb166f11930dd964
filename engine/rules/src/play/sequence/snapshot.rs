//! The start of a phase, written as a scenario that begins there (S6). `start` reads what this
//! writes.
//!
//! `LastingState`, `ThisTurn`, `Piece` and `Scenario` are taken apart here without `..`, so a new
//! field does not compile until it is written into the scenario or is said to need no place in it.

use super::special_snapshot;
use super::tables::{put, put_switch};
use crate::board::{
    ArrivalIx, Bearer, Board, Facing, PhaseIx, Piece, Place, Position, Presence, UnitIx,
};
use crate::play::State;
use crate::play::special::Comeback;
use crate::play::state::{LastingState, ThisTurn, UnitSet};
use indexmap::{IndexMap, IndexSet};
use sandtable_format::document::{Path, Table, Value};
use sandtable_format::layers::detached;
use sandtable_format::model::{Goal, Order, Scenario, paths};
use std::collections::{BTreeMap, BTreeSet};

impl State {
    /// A scenario that begins where the present phase began, and from which play goes on just as it
    /// would here.
    pub fn as_scenario(&self) -> Value {
        let lasting = self.lasting_state();
        let LastingState {
            board,
            position,
            turn,
            phase,
            chits_in_cup,
            command_pools,
            replacement_steps,
            released_arrivals,
            triggered_arrivals,
            this_turn,
            is_setting_up,
            withdrawn,
            // `special_snapshot` writes these.
            conditions_met: _,
            spent_events: _,
            stage: _,
        } = lasting;
        let Scenario {
            // These are rules of the scenario, and stay as they are written.
            name: _,
            briefing: _,
            briefings: _,
            turn_names: _,
            turns: _,
            victory: _,
            outcomes: _,
            conditions: _,
            // A position stands alone, or an edit of a base would move its units.
            based_on: _,
            without: _,
            // These say how things stand, and are written afresh.
            start: _,
            command_points: _,
            replacements: _,
            hidden: _,
            hidden_forces: _,
            held: _,
            setup: _,
            out_of_play: _,
            hex_states: _,
            reinforcements: _,
            changes: _,
        } = &board.scenario;
        let snapshot = Snapshot {
            board,
            position,
            this_turn,
            is_setting_up,
            withdrawn,
            written: as_played(board).unwrap_or_default(),
        };
        let mut start = moment(board, turn, phase, chits_in_cup);
        snapshot.add_turn_so_far(&mut start);
        special_snapshot::add_to_start(&lasting, &mut start);
        let command_points = snapshot.with_starts("command_points", command_pools);
        let replacements = snapshot.with_starts("replacements", replacement_steps);
        let units = snapshot.units();
        let reinforcements = snapshot.reinforcements(released_arrivals, triggered_arrivals);

        let mut scenario = snapshot.written.clone();
        put(&mut scenario, "start", Value::table(start));
        put(&mut scenario, "command_points", command_points);
        put(&mut scenario, "replacements", replacements);
        put(&mut scenario, "hidden", None);
        put(&mut scenario, "hidden_forces", snapshot.hidden_forces());
        put(&mut scenario, "held", snapshot.held());
        put(&mut scenario, "setup", Value::table(units.setup));
        put(
            &mut scenario,
            "out_of_play",
            Value::table(units.out_of_play),
        );
        put(
            &mut scenario,
            "hex_states",
            special_snapshot::hex_states(board, position),
        );
        put(&mut scenario, "reinforcements", reinforcements);
        put(&mut scenario, "changes", snapshot.changes_to_the_game());
        Value::table(scenario)
    }
}

struct Snapshot<'a> {
    board: &'a Board,
    position: &'a Position,
    this_turn: &'a ThisTurn,
    is_setting_up: bool,
    withdrawn: &'a BTreeMap<UnitIx, Option<Comeback>>,
    /// The scenario that is being played, as it is in force.
    written: Table,
}

/// The scenario's two tables of the units that have arrived.
#[derive(Default)]
struct UnitTables {
    setup: Table,
    out_of_play: Table,
}

impl Snapshot<'_> {
    fn unit_ids(&self, is_listed: impl Fn(UnitIx) -> bool) -> Value {
        let units = self.board.units().filter(|&unit| is_listed(unit));
        Value::list(units.map(|unit| &self.board[unit].id))
    }

    /// A hidden unit has done what its real marker has.
    fn ids_of_movers(&self, pieces: &UnitSet) -> Value {
        self.unit_ids(|unit| pieces.contains(&self.position[unit].hidden_in.unwrap_or(unit)))
    }

    fn add_turn_so_far(&self, start: &mut Table) {
        let ThisTurn {
            arrived_in_box,
            no_extra_box,
            own_points_spent,
            have_moved,
            have_fired,
            // These are written with each reinforcement.
            pool_draws: _,
            chances_tried: _,
        } = self.this_turn;
        let fired = self.unit_ids(|unit| have_fired.contains(&unit));
        let spent = own_points_spent
            .iter()
            .map(|(&commander, &points)| (self.board[commander].id.as_str(), points.into()));
        put(start, "moved", self.ids_of_movers(have_moved));
        put(start, "fired", fired);
        put(start, "arrived", self.ids_of_movers(arrived_in_box));
        put(start, "no_extra_box", self.ids_of_movers(no_extra_box));
        put(start, "points_spent", Value::table(spent));
    }

    /// One of the scenario's tables by side, with what each side has in hand as its `start`.
    fn with_starts(&self, key: &str, in_hand: &[u32]) -> Value {
        let mut sides = entries_of(self.written.get(key));
        for side in self.board.sides() {
            if let Some(entry) = sides.get_mut(self.board[side].id.as_str()) {
                let mut rule = entries_of(Some(entry));
                put(&mut rule, "start", Value::from(in_hand[side.index()]));
                *entry = Value::table(rule);
            }
        }
        Value::table(sides)
    }

    fn units(&self) -> UnitTables {
        let mut tables = UnitTables::default();
        let groups = self.groups();
        let (pieces, _) = self.position.contents();
        for (unit, piece) in self.board.units().zip(pieces) {
            let Some(entry) = self.unit_entry(unit, piece, groups.get(&unit).copied()) else {
                continue;
            };
            let id = self.board[unit].id.as_str().into();
            match entry.get("at") {
                None => tables.out_of_play.insert(id, Value::table(entry)),
                Some(place) if entry.len() == 1 => tables.setup.insert(id, place.clone()),
                Some(_) => tables.setup.insert(id, Value::table(entry)),
            };
        }
        tables
    }

    /// What is written of a unit, unless it has yet to arrive.
    fn unit_entry(&self, unit: UnitIx, piece: &Piece, group: Option<u32>) -> Option<Table> {
        let Piece {
            at,
            last_hex,
            step,
            presence,
            order,
            facing,
            hidden_in,
            // Parties are written as groups, and supply is traced as the phase begins.
            party: _,
            is_supplied: _,
        } = *piece;
        let states = special_snapshot::states_of(self.board, self.position, Bearer::Unit(unit));
        let is_as_printed = step == 1 && states.members().is_empty();
        let mut entry = match (presence, hidden_in) {
            (Presence::Waiting, _) if is_as_printed => return None,
            (Presence::Waiting, _) => self.departure("withdrawn", None),
            (Presence::Eliminated, _) => self.departure("eliminated", last_hex.map(Place::Hex)),
            (Presence::Exited, _) => self.departure("exited", last_hex.map(Place::Hex)),
            (_, Some(marker)) => self.stand(self.position[marker].at, self.position[marker].facing),
            (_, None) => self.stand(at, facing),
        };
        put(&mut entry, "group", group.map(Value::from));
        if step > 1 {
            put(&mut entry, "step", Value::from(step));
        }
        if order != Order::Good {
            put(&mut entry, "status", Value::from(order.word()));
        }
        put(&mut entry, "states", states);
        Some(entry)
    }

    /// How a unit left play, and from where.
    fn departure(&self, status: &str, from: Option<Place>) -> Table {
        let mut entry = Table::default();
        put(&mut entry, "status", Value::from(status));
        if let Some(place) = from {
            put(&mut entry, "hex", Value::from(self.board.place_id(place)));
        }
        entry
    }

    /// Where a piece is, and how it faces there.
    fn stand(&self, place: Place, facing: Option<Facing>) -> Table {
        let mut entry = Table::default();
        put(&mut entry, "at", Value::from(self.board.place_id(place)));
        if place.is_box()
            && let Some(Facing::AwayFrom(behind) | Facing::Toward(behind)) = facing
        {
            let has_turned = facing == Some(Facing::Toward(behind));
            put(&mut entry, "came_from", Value::from(&self.board[behind].id));
            put_switch(&mut entry, "turned", has_turned);
        }
        entry
    }

    /// T3: a number for the party of each combat unit in a box, where a rule asks for parties and
    /// formations do not tell them.
    fn groups(&self) -> IndexMap<UnitIx, u32> {
        let board = self.board;
        let mut groups = IndexMap::new();
        if !(1..=board.turns).any(|turn| board.chart(turn).rules.track.group_counts_as_one) {
            return groups;
        }
        for (place, stack) in self.position.stacks() {
            let combat_units = stack.iter().copied().filter(|&unit| board.is_combat(unit));
            let units: Vec<_> = combat_units.collect();
            if !place.is_box() || self.parties_are_formations(&units) {
                continue;
            }
            let mut parties = IndexSet::new();
            for unit in units {
                let (party, _) = parties.insert_full(self.position[unit].party);
                groups.insert(unit, party as u32 + 1);
            }
        }
        groups
    }

    fn parties_are_formations(&self, units: &[UnitIx]) -> bool {
        units.iter().all(|&unit| {
            units.iter().all(|&other| {
                let share_party = self.position[unit].party == self.position[other].party;
                share_party == self.board.share_formation(unit, other)
            })
        })
    }

    fn hidden_forces(&self) -> Value {
        let mut forces = Vec::new();
        for [real, decoy] in self.board.marker_pairs() {
            if !self.position.is_on_table(real) {
                continue;
            }
            let marker = self.board[real].marker;
            let number = marker.map(|marker| Value::from(marker.force as u32));
            let units = self.unit_ids(|unit| self.position[unit].hidden_in == Some(real));
            let mut force = Table::default();
            put(&mut force, "number", number);
            put(&mut force, "units", units);
            if !self.position.is_on_table(decoy) {
                put(&mut force, "no_decoy", Value::from(true));
            } else if self.as_decoy(decoy) != self.as_decoy(real) {
                put(&mut force, "decoy", self.as_decoy(decoy));
            }
            forces.push(Value::table(force));
        }
        Value::list(forces)
    }

    fn as_decoy(&self, marker: UnitIx) -> Value {
        let mut entry = self.stand(self.position[marker].at, self.position[marker].facing);
        for (key, marked) in [
            ("moved", &self.this_turn.have_moved),
            ("arrived", &self.this_turn.arrived_in_box),
            ("no_extra_box", &self.this_turn.no_extra_box),
        ] {
            put_switch(&mut entry, key, marked.contains(&marker));
        }
        Value::table(entry)
    }

    /// The hexes worth points that each side has taken, whether or not it still stands in them.
    fn held(&self) -> Value {
        let board = self.board;
        let mut hexes_to_hold = IndexSet::new();
        for objective in &board.objectives {
            if objective.goal == Goal::Hexes {
                hexes_to_hold.extend(objective.hexes.iter().copied());
            }
        }
        let (_, holders) = self.position.contents();
        if board.asks_for_holders {
            hexes_to_hold.extend(holders.keys().copied());
        }
        let mut held = Table::default();
        for side in board.sides() {
            let labels = hexes_to_hold
                .iter()
                .filter(|&hex| holders.get(hex) == Some(&side))
                .map(|&hex| board.place_id(Place::Hex(hex)));
            put(&mut held, board[side].id.as_str(), Value::list(labels));
        }
        Value::table(held)
    }

    fn reinforcements(
        &self,
        released: &BTreeSet<ArrivalIx>,
        triggered: &BTreeSet<ArrivalIx>,
    ) -> Value {
        let mut reinforcements = Table::default();
        for arrival in self.board.arrivals() {
            let Some(mut entry) = self.still_to_come(arrival) else {
                continue;
            };
            let drawn = self.this_turn.pool_draws.get(&arrival).copied();
            put(&mut entry, "drawn", drawn.map(Value::from));
            if triggered.contains(&arrival) {
                entry.shift_remove("when");
            }
            if released.contains(&arrival) {
                entry.shift_remove("chance");
            } else if let Some(chance) = entry.get_mut("chance") {
                let mut roll = entries_of(Some(chance));
                let is_tried = self.this_turn.chances_tried.contains(&arrival);
                put_switch(&mut roll, "tried", is_tried);
                *chance = Value::table(roll);
            }
            reinforcements.insert(self.board[arrival].id.as_str().into(), Value::table(entry));
        }
        special_snapshot::add_returns(
            self.board,
            self.position,
            self.withdrawn,
            &mut reinforcements,
        );
        Value::table(reinforcements)
    }

    /// A reinforcement with those of its units that have yet to arrive, if any have.
    fn still_to_come(&self, arrival: ArrivalIx) -> Option<Table> {
        let spec = &self.board[arrival];
        let is_waiting = |&unit: &UnitIx| {
            self.position[unit].presence == Presence::Waiting && !self.withdrawn.contains_key(&unit)
        };
        let waiting: Vec<_> = spec.units.iter().copied().filter(is_waiting).collect();
        if waiting.is_empty() {
            return None;
        }
        let mut entry = entries_of(self.written.get("reinforcements")?.child(spec.id.as_str()));
        // K9: units that found no room in the set-up are due from turn 1.
        if spec.turn == 0 && !self.is_setting_up {
            put(&mut entry, "turn", Value::from(1));
        }
        if waiting.len() < spec.units.len() {
            let ids = waiting.iter().map(|&unit| &self.board[unit].id);
            put(&mut entry, "units", Value::list(ids));
        }
        Some(entry)
    }

    /// The scenario's changes to itself are part of what was copied, and so are left out.
    fn changes_to_the_game(&self) -> Value {
        let own_path = scenario_path(self.board);
        let is_to_itself =
            |change: &Value| changed_path(change).is_some_and(|path| path.starts_with(&own_path));
        let changes = self.written.get("changes").map_or(&[][..], Value::members);
        let to_the_game = changes.iter().filter(|change| !is_to_itself(change));
        Value::list(to_the_game.cloned())
    }
}

/// The turn, the phase and, in an activation, the chits.
fn moment(board: &Board, turn: u32, phase: PhaseIx, cup: &[usize]) -> Table {
    let spec = &board.sequence[phase.phase];
    let mut start = Table::default();
    put(&mut start, "turn", Value::from(turn));
    put(&mut start, "phase", spec.id.as_ref().map(Value::from));
    let occurrence = board.occurrence_of(phase.phase);
    if occurrence > 1 {
        put(&mut start, "occurrence", Value::from(occurrence));
    }
    if let Some((chit, step)) = phase.chit_and_step {
        put(&mut start, "chit", Value::from(&spec.chits[chit].formation));
        put(&mut start, "step", Value::from(step as u32 + 1));
    }
    if phase.chit_and_step.is_some() || !cup.is_empty() {
        // An empty cup is written too, since no list at all means a full one.
        let formations = cup.iter().map(|&chit| &spec.chits[chit].formation);
        start.insert("cup".into(), Value::list(formations));
    }
    start
}

fn changed_path(change: &Value) -> Option<Path> {
    change.child("path")?.as_text()?.parse().ok()
}

fn scenario_path(board: &Board) -> Path {
    let id = board.scenario_id.as_ref();
    id.map(paths::scenario).unwrap_or_default()
}

/// The scenario that is being played, with all that it has from its bases.
fn as_played(board: &Board) -> Option<Table> {
    detached(&board.reading().document, board.scenario_id.as_ref()?)
}

fn entries_of(value: Option<&Value>) -> Table {
    value.and_then(Value::as_table).cloned().unwrap_or_default()
}
