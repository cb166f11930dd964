//! Watching a game for the turn on which each unit comes onto the map.

use sandtable_rules::board::{Place, UnitIx};
use sandtable_rules::play::{LogEntry, State};

/// Notes the turn on which each unit that starts off the map first stands on it.
pub(crate) struct EntryTurns {
    waiting: Vec<UnitIx>,
    /// The units that have entered, each with its turn.
    pub turns: Vec<(UnitIx, u32)>,
}

impl EntryTurns {
    pub fn new(start: &State) -> Self {
        let units = start.board().units();
        Self {
            waiting: units.filter(|&unit| !is_on_map(start, unit)).collect(),
            turns: Vec::new(),
        }
    }

    /// Looks at the state after one input.
    pub fn watch(&mut self, state: &State) {
        if !state.log().iter().any(may_bring_onto_map) {
            return;
        }
        for unit in self.waiting.extract_if(.., |unit| is_on_map(state, *unit)) {
            self.turns.push((unit, state.turn()));
        }
    }
}

fn is_on_map(state: &State, unit: UnitIx) -> bool {
    matches!(state.position().whereabouts(unit), Place::Hex(_))
}

fn may_bring_onto_map(entry: &LogEntry) -> bool {
    match entry {
        LogEntry::Moved { path, .. } => matches!(path[..], [Place::Box(_), ..]),
        LogEntry::Arrived(..) | LogEntry::Hid(..) => true,
        _ => false,
    }
}
