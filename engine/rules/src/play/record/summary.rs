//! The state as `replay --json` prints it and `expect` reads it.

use crate::board::{Bearer, Place, SideIx, UnitIx};
use crate::play::{Harm, Pending, State};
use crate::rules::Verdict;
use serde_json::{Map, Value as Json, json};

impl State {
    /// The state as `replay --json` prints it.
    pub fn summary(&self) -> Json {
        self.summary_with(self.board.units())
    }

    /// The summary, with only these of the units.
    pub(super) fn summary_with(&self, units: impl Iterator<Item = UnitIx>) -> Json {
        let board = &self.board;
        let units: Map<_, _> = units
            .map(|unit| (board[unit].id.to_string(), self.unit_summary(unit)))
            .collect();
        let mut markers = Map::new();
        for marker in board.markers() {
            if let Some(place) = self.id_of_place(self.position[marker].at) {
                markers.insert(board[marker].id.to_string(), place.into());
            }
        }
        let ledger = &self.position.ledger;
        let mut tallies = Map::new();
        for tally in board.tallies() {
            tallies.insert(board[tally].id.to_string(), ledger.tally(tally).into());
        }
        let mut hex_states = Map::new();
        for hex in ledger.marked_hexes() {
            hex_states.insert(board.hex_name(hex), self.ids_of_states(Bearer::Hex(hex)));
        }
        let outcome = self.ending.and_then(|ending| ending.outcome);
        let side_id = |side: Option<SideIx>| side.map(|side| board[side].id.as_str());
        let phase = match self.setting_up() {
            Some(_) => json!("setup"),
            None => json!(self.phase().kind),
        };
        json!({
            "turn": self.shown_turn(),
            "phase": phase,
            "side": side_id(self.phasing_side()),
            "to_act": side_id(self.giver_of_next_input()),
            "waiting_for": self.waiting_for(),
            "winner": self.winner_id(),
            "score": self.by_side(|side| self.situation().score(side).into()),
            "command_points": self.by_side(|side| self.pool(side).into()),
            "units": units,
            "active": board.chit(self.phase).map(|chit| chit.formation.as_str()),
            "replacements": self.by_side(|side| self.replacements(side).into()),
            "markers": markers,
            "outcome": outcome.map(|outcome| board[outcome].id.as_str()),
            "tallies": tallies,
            "hex_states": hex_states,
        })
    }

    fn ids_of_states(&self, bearer: Bearer) -> Json {
        let states = self.position.ledger.states_of(bearer);
        states.map(|state| self.board[state].id.as_str()).collect()
    }

    /// A roll or a draw is the input of the phase's side, whoever's unit it is for.
    fn giver_of_next_input(&self) -> Option<SideIx> {
        if self.ending.is_some() {
            return None;
        }
        match &self.pending {
            Some(pending) if pending.die().is_some() => self.phase().side,
            _ => self.side_to_act(),
        }
    }

    fn unit_summary(&self, unit: UnitIx) -> Json {
        let piece = &self.position[unit];
        json!({
            "at": self.id_of_place(self.position.whereabouts(unit)),
            "step": piece.step,
            "status": piece.status(),
            "hidden": piece.hidden_in.is_some(),
            "supplied": piece.is_supplied,
            "states": self.ids_of_states(Bearer::Unit(unit)),
        })
    }

    fn id_of_place(&self, place: Place) -> Option<String> {
        match place {
            Place::Off => None,
            _ => Some(self.board.place_id(place)),
        }
    }

    fn by_side(&self, value: impl Fn(SideIx) -> Json) -> Map<String, Json> {
        self.board
            .sides()
            .map(|side| (self.board[side].id.to_string(), value(side)))
            .collect()
    }

    fn waiting_for(&self) -> &'static str {
        if self.ending.is_some() {
            return "nothing";
        }
        let Some(pending) = &self.pending else {
            return "orders";
        };
        match pending {
            Pending::DelayRoll { .. }
            | Pending::ChanceRoll { .. }
            | Pending::EventRoll { .. }
            | Pending::TallyRoll { .. }
            | Pending::UmpireRoll(_)
            | Pending::CombatRoll(_)
            | Pending::MoraleRoll(..) => "roll",
            Pending::Draw(_) | Pending::DrawChit => "draw",
            Pending::SetUp(_) | Pending::PlaceDrawn(..) => "arrive",
            Pending::Support(..) => "support",
            Pending::LoseExcess => Harm::Step.verb(),
            Pending::Pick(harm, _) => harm.verb(),
            Pending::Retreat(_) => "retreat",
            Pending::Advance(..) => "advance",
        }
    }

    fn winner_id(&self) -> Option<&str> {
        match self.verdict()? {
            Verdict::Won(side) => Some(self.board[side].id.as_str()),
            Verdict::Draw => Some("draw"),
        }
    }
}
