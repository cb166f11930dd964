//! What a check of a scenario is given.

use super::ground;
use sandtable_format::layers::InForce;
use sandtable_format::model::{Kind, ScenarioId};
use sandtable_rules::board::{Board, Place, UnitIx};
use sandtable_rules::rules::Situation;
use std::cell::OnceCell;
use std::sync::Arc;

/// A scenario at its start.
pub(super) struct Subject<'a> {
    pub in_force: &'a InForce,
    pub id: &'a ScenarioId,
    pub board: &'a Arc<Board>,
    pub start: Situation<'a>,
    ranges: OnceCell<Vec<ground::Range>>,
}

impl<'a> Subject<'a> {
    pub fn new(in_force: &'a InForce, id: &'a ScenarioId, board: &'a Arc<Board>) -> Self {
        let start = Situation::new(board, board.start(), board.first_turn());
        Self {
            in_force,
            id,
            board,
            start,
            ranges: OnceCell::new(),
        }
    }

    /// The units that are set up or scheduled.
    pub fn forces(&self) -> impl Iterator<Item = UnitIx> {
        let set_up = self
            .board
            .units()
            .filter(|&unit| self.start.position[unit].at != Place::Off);
        set_up.chain(
            self.board
                .arrivals()
                .flat_map(|arrival| self.board[arrival].units.iter().copied()),
        )
    }

    pub fn ranges(&self) -> &[ground::Range] {
        self.ranges.get_or_init(|| ground::ranges(self))
    }

    pub fn name(&self, kind: Kind, id: impl AsRef<str>) -> String {
        self.board.game().name_of(kind, id)
    }
}
