//! The state as `replay --json` prints it and `expect` reads it.

use super::{Harm, Pending, State};
use crate::board::{Place, SideIx, UnitIx};
use crate::rules::victory::{self, Verdict};
use serde_json::{Map, Value as Json, json};

impl State {
    pub fn summary(&self) -> Json {
        self.summary_with(self.board.units())
    }

    pub(super) fn summary_with(&self, units: impl Iterator<Item = UnitIx>) -> Json {
        let board = &self.board;
        let side_id = |side: SideIx| board[side].id.as_str();
        let by_side = |value: &dyn Fn(SideIx) -> Json| {
            board
                .sides()
                .map(|side| (side_id(side).into(), value(side)))
                .collect::<Map<_, _>>()
        };
        let place = |at: Place| (at != Place::Off).then(|| board.place_id(at));
        let markers = board.markers().filter_map(|marker| {
            Some((
                board[marker].id.to_string(),
                place(self.position[marker].at)?.into(),
            ))
        });
        let units = units.map(|unit| {
            let piece = &self.position[unit];
            let mut json =
                json!({ "at": place(self.position.whereabouts(unit)), "step": piece.step, "status": piece.status });
            json["hidden"] = piece.hidden_in.is_some().into();
            json["supplied"] = piece.is_supplied.into();
            (board[unit].id.to_string(), json)
        });
        json!({
            "turn": self.turn,
            "phase": self.phase().kind,
            "side": self.phase().side.map(side_id),
            "waiting_for": match self.pending() {
                _ if self.verdict.is_some() => "nothing",
                None => "orders",
                Some(Pending::DelayRoll { .. } | Pending::ChanceRoll { .. } | Pending::CombatRoll(_) | Pending::MoraleRoll(..)) => "roll",
                Some(Pending::Draw(_) | Pending::DrawChit) => "draw",
                Some(Pending::PlaceDrawn(..)) => "arrive",
                Some(Pending::LoseExcess | Pending::Pick(Harm::Step, _)) => "lose",
                Some(Pending::Pick(Harm::Disruption, _)) => "disrupt",
                Some(Pending::Pick(Harm::Rout, _)) => "rout",
                Some(Pending::Retreat(_)) => "retreat",
                Some(Pending::Advance(..)) => "advance",
            },
            "winner": self.verdict.map(|verdict| if let Verdict::Won(side) = verdict { side_id(side) } else { "draw" }),
            "score": by_side(&|side| victory::score(board, &self.position, side).into()),
            "command_points": by_side(&|side| self.pool(side).into()),
            "units": units.collect::<Map<_, _>>(),
            "active": board.chit(self.phase).map(|chit| chit.formation.as_str()),
            "replacements": by_side(&|side| self.replacements(side).into()),
            "markers": markers.collect::<Map<_, _>>(),
        })
    }
}
