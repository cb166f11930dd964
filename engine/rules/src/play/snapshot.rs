//! The start of a phase, written as a scenario that begins there (S6). `start` reads what this writes.
//!
//! `State`, `ThisTurn` and `Piece` are taken apart here without `..`, so a new field does not compile until it is
//! written into the scenario or is said to need no place in it.

use super::{State, ThisTurn};
use crate::board::{ArrivalIx, Board, Facing, PhaseIx, Piece, Place, Position, Status, UnitIx};
use indexmap::{IndexMap, IndexSet};
use sandtable_format::document::{Path, Table, Value};
use sandtable_format::model::{Goal, Scenario, paths};
use std::collections::BTreeSet;
use std::sync::Arc;

impl State {
    /// Remembers the present state as the one that [`Self::as_scenario`] writes.
    pub(super) fn note_phase_start(&mut self) {
        self.phase_start = None;
        let events = std::mem::take(&mut self.events);
        self.phase_start = Some(Arc::new(self.clone()));
        self.events = events;
    }

    /// Whether nothing has been played in this phase but an umpire's rulings and the rolls for reinforcements.
    pub fn is_at_phase_start(&self) -> bool {
        !self.this_phase.is_under_way && self.verdict.is_none()
    }

    /// A scenario that begins where the present phase began, and from which play goes on just as it would here.
    pub fn as_scenario(&self) -> Value {
        let Self {
            board,
            position,
            turn,
            phase,
            cup,
            pools,
            replacements,
            released,
            this_turn,
            // These last no longer than a phase, and the rules make them afresh as it begins.
            this_phase: _,
            phase_start: _,
            battle: _,
            chain: _,
            pending: _,
            agenda: _,
            verdict: _,
            events: _,
        } = self.phase_start.as_deref().unwrap_or(self);
        let ThisTurn {
            arrived_in_box,
            no_extra_box,
            own_points_spent,
            draws,
            chances_tried,
            have_moved,
            have_fired,
        } = this_turn;
        let snapshot = Snapshot {
            board,
            position,
            this_turn,
            written: written_scenario(board),
        };

        let mut start = moment(board, *turn, *phase, cup);
        // A hidden unit has done what its real marker has.
        let mover = |unit: UnitIx| position[unit].hidden_in.unwrap_or(unit);
        put(
            &mut start,
            "moved",
            snapshot.ids(|unit| have_moved.contains(&mover(unit))),
        );
        put(
            &mut start,
            "fired",
            snapshot.ids(|unit| have_fired.contains(&unit)),
        );
        put(
            &mut start,
            "arrived",
            snapshot.ids(|unit| arrived_in_box.contains(&mover(unit))),
        );
        put(
            &mut start,
            "no_extra_box",
            snapshot.ids(|unit| no_extra_box.contains(&mover(unit))),
        );
        let spent = own_points_spent
            .iter()
            .map(|(&unit, &points)| (board[unit].id.as_str(), points.into()));
        put(&mut start, "points_spent", Value::table(spent));

        let mut reinforcements = Table::default();
        for arrival in board.arrivals() {
            let Some(mut entry) = snapshot.still_to_come(arrival) else {
                continue;
            };
            put(
                &mut entry,
                "drawn",
                draws.get(&arrival).map(|&drawn| Value::from(drawn)),
            );
            if released.contains(&arrival) {
                entry.shift_remove("chance");
            } else if let Some(chance) = entry.get_mut("chance") {
                let mut roll = entries_of(Some(chance));
                put(&mut roll, "tried", flag(chances_tried.contains(&arrival)));
                *chance = Value::table(roll);
            }
            reinforcements.insert(board[arrival].id.as_str().into(), Value::table(entry));
        }

        // A key that says how things stand is written afresh, and one that is a rule of the scenario stays.
        let Scenario {
            name: _,
            turns: _,
            victory: _,
            conditions: _,
            start: _,
            command_points: _,
            replacements: _,
            hidden: _,
            hidden_forces: _,
            held: _,
            setup: _,
            out_of_play: _,
            reinforcements: _,
            changes: _,
        } = &board.scenario;
        let mut scenario = snapshot.written.clone();
        put(&mut scenario, "start", Value::table(start));
        put(
            &mut scenario,
            "command_points",
            snapshot.with_starts("command_points", pools),
        );
        put(
            &mut scenario,
            "replacements",
            snapshot.with_starts("replacements", replacements),
        );
        put(&mut scenario, "hidden", None);
        put(&mut scenario, "hidden_forces", snapshot.hidden_forces());
        put(&mut scenario, "held", snapshot.held());
        let (setup, out_of_play) = snapshot.units();
        put(&mut scenario, "setup", setup);
        put(&mut scenario, "out_of_play", out_of_play);
        put(
            &mut scenario,
            "reinforcements",
            Value::table(reinforcements),
        );
        put(&mut scenario, "changes", snapshot.changes_to_the_game());
        Value::table(scenario)
    }
}

struct Snapshot<'a> {
    board: &'a Board,
    position: &'a Position,
    this_turn: &'a ThisTurn,
    /// The scenario that is being played, as it is in force.
    written: Table,
}

impl Snapshot<'_> {
    fn ids(&self, is_listed: impl Fn(UnitIx) -> bool) -> Value {
        Value::list(
            self.board
                .units()
                .filter(|&unit| is_listed(unit))
                .map(|unit| &self.board[unit].id),
        )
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

    /// The tables `setup` and `out_of_play`.
    fn units(&self) -> (Value, Value) {
        let board = self.board;
        let mut setup = Table::default();
        let mut out_of_play = Table::default();
        let groups = self.groups();
        let (pieces, _) = self.position.contents();
        for (unit, piece) in board.units().zip(pieces) {
            // Parties are written as groups, and supply is traced as the phase begins.
            let Piece {
                at,
                last_hex,
                step,
                status,
                facing,
                party: _,
                is_supplied: _,
                hidden_in,
            } = *piece;
            let id = board[unit].id.as_str().into();
            let mut entry = Table::default();
            match status {
                Status::Waiting => continue,
                Status::Eliminated | Status::Exited => {
                    let word = if status == Status::Exited {
                        "exited"
                    } else {
                        "eliminated"
                    };
                    put(&mut entry, "status", Value::from(word));
                    put(
                        &mut entry,
                        "hex",
                        last_hex.map(|hex| Value::from(board.place_id(Place::Hex(hex)))),
                    );
                }
                Status::Good | Status::Disrupted | Status::Routed => {
                    entry = match hidden_in {
                        Some(marker) => {
                            self.stand(self.position[marker].at, self.position[marker].facing)
                        }
                        None => self.stand(at, facing),
                    };
                    put(
                        &mut entry,
                        "group",
                        groups.get(&unit).map(|&group| Value::from(group)),
                    );
                }
            }
            if step > 1 {
                put(&mut entry, "step", Value::from(step));
            }
            match status {
                Status::Disrupted => put(&mut entry, "status", Value::from("disrupted")),
                Status::Routed => put(&mut entry, "status", Value::from("routed")),
                _ => {}
            }
            match entry.get("at") {
                None => out_of_play.insert(id, Value::table(entry)),
                Some(spot) if entry.len() == 1 => setup.insert(id, spot.clone()),
                Some(_) => setup.insert(id, Value::table(entry)),
            };
        }
        (Value::table(setup), Value::table(out_of_play))
    }

    /// Where a piece is, and how it faces there.
    fn stand(&self, place: Place, facing: Option<Facing>) -> Table {
        let mut entry = Table::default();
        put(&mut entry, "at", Value::from(self.board.place_id(place)));
        if let (Place::Box(_), Some(Facing::AwayFrom(behind) | Facing::Toward(behind))) =
            (place, facing)
        {
            put(&mut entry, "came_from", Value::from(&self.board[behind].id));
            put(
                &mut entry,
                "turned",
                flag(facing == Some(Facing::Toward(behind))),
            );
        }
        entry
    }

    /// T3: a number for the party of each combat unit in a box, where a rule asks and formations do not tell.
    fn groups(&self) -> IndexMap<UnitIx, u32> {
        let board = self.board;
        let mut groups = IndexMap::new();
        if !(1..=board.turns).any(|turn| board.chart(turn).rules.track.group_counts_as_one) {
            return groups;
        }
        for (_, stack) in self
            .position
            .stacks()
            .filter(|(place, _)| matches!(place, Place::Box(_)))
        {
            let units: Vec<_> = stack
                .iter()
                .copied()
                .filter(|&unit| board.is_combat(unit))
                .collect();
            let parties: IndexSet<_> = units
                .iter()
                .map(|&unit| self.position[unit].party)
                .collect();
            let formations: BTreeSet<_> = units
                .iter()
                .map(|&unit| &board[unit].chain_of_command)
                .collect();
            let both: BTreeSet<_> = units
                .iter()
                .map(|&unit| (self.position[unit].party, &board[unit].chain_of_command))
                .collect();
            if both.len() == parties.len() && both.len() == formations.len() {
                continue;
            }
            for unit in units {
                let party = parties
                    .get_index_of(&self.position[unit].party)
                    .unwrap_or_default();
                groups.insert(unit, party as u32 + 1);
            }
        }
        groups
    }

    fn hidden_forces(&self) -> Value {
        let mut forces = Vec::new();
        for piece in self.board.markers() {
            let Some(marker) = self.board[piece].marker else {
                continue;
            };
            let Some([real, decoy]) = self.board.pair_of(piece) else {
                continue;
            };
            if marker.is_decoy || self.position[real].at == Place::Off {
                continue;
            }
            let mut force = Table::default();
            put(&mut force, "number", Value::from(marker.force as u32));
            put(
                &mut force,
                "units",
                self.ids(|unit| self.position[unit].hidden_in == Some(real)),
            );
            if self.position[decoy].at == Place::Off {
                put(&mut force, "no_decoy", flag(true));
            } else if self.as_decoy(decoy) != self.as_decoy(real) {
                put(&mut force, "decoy", self.as_decoy(decoy));
            }
            forces.push(Value::table(force));
        }
        Value::list(forces)
    }

    fn as_decoy(&self, marker: UnitIx) -> Value {
        let mut entry = self.stand(self.position[marker].at, self.position[marker].facing);
        put(
            &mut entry,
            "moved",
            flag(self.this_turn.have_moved.contains(&marker)),
        );
        put(
            &mut entry,
            "arrived",
            flag(self.this_turn.arrived_in_box.contains(&marker)),
        );
        put(
            &mut entry,
            "no_extra_box",
            flag(self.this_turn.no_extra_box.contains(&marker)),
        );
        Value::table(entry)
    }

    /// The hexes worth points that each side has taken, whether or not it still stands in them.
    fn held(&self) -> Value {
        let board = self.board;
        let to_hold = board
            .objectives
            .iter()
            .filter(|objective| objective.goal == Goal::Hexes);
        let hexes: IndexSet<_> = to_hold
            .flat_map(|objective| objective.hexes.iter().copied())
            .collect();
        let (_, holders) = self.position.contents();
        let mut held = Table::default();
        for side in board.sides() {
            let own = hexes.iter().filter(|&hex| holders.get(hex) == Some(&side));
            put(
                &mut held,
                board[side].id.as_str(),
                Value::list(own.map(|&hex| board.place_id(Place::Hex(hex)))),
            );
        }
        Value::table(held)
    }

    /// A reinforcement with those of its units that have yet to arrive, if any have.
    fn still_to_come(&self, arrival: ArrivalIx) -> Option<Table> {
        let spec = &self.board[arrival];
        let is_waiting = |unit: UnitIx| self.position[unit].status == Status::Waiting;
        if !spec.units.iter().copied().any(is_waiting) {
            return None;
        }
        let mut entry = entries_of(self.written.get("reinforcements")?.child(spec.id.as_str()));
        if !spec.units.iter().copied().all(is_waiting) {
            let waiting = spec.units.iter().filter(|&&unit| is_waiting(unit));
            put(
                &mut entry,
                "units",
                Value::list(waiting.map(|&unit| &self.board[unit].id)),
            );
        }
        Some(entry)
    }

    /// The scenario's changes to itself are part of what was copied.
    fn changes_to_the_game(&self) -> Value {
        let own = scenario_path(self.board);
        let is_to_itself = |change: &Value| {
            let path = change
                .child("path")
                .and_then(|path| path.as_text()?.parse::<Path>().ok());
            path.is_some_and(|path| path.starts_with(&own))
        };
        let changes = self.written.get("changes").map_or(&[][..], Value::members);
        Value::list(
            changes
                .iter()
                .filter(|change| !is_to_itself(change))
                .cloned(),
        )
    }
}

/// The turn, the phase and, in an activation, the chits.
fn moment(board: &Board, turn: u32, phase: PhaseIx, cup: &[usize]) -> Table {
    let spec = &board.sequence[phase.phase];
    let mut start = Table::default();
    put(&mut start, "turn", Value::from(turn));
    put(&mut start, "phase", spec.id.as_ref().map(Value::from));
    if board.occurrence_of(phase.phase) > 1 {
        put(
            &mut start,
            "occurrence",
            Value::from(board.occurrence_of(phase.phase)),
        );
    }
    if let Some((chit, step)) = phase.chit_and_step {
        put(&mut start, "chit", Value::from(&spec.chits[chit].formation));
        put(&mut start, "step", Value::from(step as u32 + 1));
    }
    if phase.chit_and_step.is_some() || !cup.is_empty() {
        // An empty cup is written too, since no list at all means a full one.
        start.insert(
            "cup".into(),
            Value::list(cup.iter().map(|&chit| &spec.chits[chit].formation)),
        );
    }
    start
}

fn scenario_path(board: &Board) -> Path {
    board
        .scenario_id
        .as_ref()
        .map(paths::scenario)
        .unwrap_or_default()
}

fn written_scenario(board: &Board) -> Table {
    entries_of(board.reading().document.get(&scenario_path(board)))
}

fn entries_of(value: Option<&Value>) -> Table {
    value.and_then(Value::as_table).cloned().unwrap_or_default()
}

/// A switch that is off is not written.
fn flag(is_on: bool) -> Option<Value> {
    if is_on { Some(true.into()) } else { None }
}

/// Sets a key, or takes it out if there is nothing to say.
fn put(table: &mut Table, key: &str, value: impl Into<Option<Value>>) {
    match value.into() {
        Some(Value::List(list)) if list.is_empty() => table.shift_remove(key),
        Some(Value::Table(entries)) if entries.is_empty() => table.shift_remove(key),
        Some(value) => table.insert(key.into(), value),
        None => table.shift_remove(key),
    };
}
