//! The state as `replay --json` prints it and `expect` reads it.

use super::{Pending, State};
use crate::board::{Place, SideIx};
use crate::rules::victory::{self, Verdict};
use serde_json::{Map, Value as Json, json};

impl State {
    pub fn summary(&self) -> Json {
        let board = &self.board;
        let side_id = |side: SideIx| board[side].id.as_str();
        let by_side = |value: &dyn Fn(SideIx) -> Json| {
            board.sides().map(|side| (side_id(side).into(), value(side))).collect::<Map<_, _>>()
        };
        let units = board.units().map(|unit| {
            let piece = &self.position[unit];
            let at = (piece.at != Place::Off).then(|| board.place_id(piece.at));
            (board[unit].id.to_string(), json!({ "at": at, "step": piece.step, "status": piece.status }))
        });
        json!({
            "turn": self.turn,
            "phase": self.phase().kind,
            "side": self.phase().side.map(side_id),
            "waiting_for": match self.pending() {
                _ if self.verdict.is_some() => "nothing",
                None => "orders",
                Some(Pending::DelayRoll { .. } | Pending::ChanceRoll { .. }) => "roll",
                Some(Pending::Draw(_)) => "draw",
                Some(Pending::PlaceDrawn(..)) => "arrive",
                Some(Pending::LoseExcess) => "lose",
            },
            "winner": self.verdict.map(|verdict| if let Verdict::Won(side) = verdict { side_id(side) } else { "draw" }),
            "score": by_side(&|side| victory::score(board, &self.position, side).into()),
            "command_points": by_side(&|side| self.pool(side).into()),
            "units": units.collect::<Map<_, _>>(),
        })
    }
}
