//! The cup of an activation phase (S2).

use crate::board::{Chit, Place, UnitIx};
use crate::play::State;
use crate::play::agenda::Task;
use crate::rules::Refusal;
use sandtable_format::model::FormationId;

impl State {
    /// S2: the chits that have not been drawn in this phase.
    pub fn cup(&self) -> impl Iterator<Item = &Chit> {
        let chits = &self.board.sequence[self.phase.phase].chits;
        self.chits_in_cup.iter().map(|&chit| &chits[chit])
    }

    pub(super) fn fill_cup(&mut self) {
        let chits = &self.phase().chits;
        self.chits_in_cup = (0..chits.len())
            .filter(|&chit| self.belongs_in_cup(&chits[chit]))
            .collect();
    }

    /// S2: a chit is left out while its formation has no unit in play and none due.
    pub(super) fn belongs_in_cup(&self, chit: &Chit) -> bool {
        let is_in_play = |&unit: &UnitIx| self.position.whereabouts(unit) != Place::Off;
        if chit.units.iter().any(is_in_play) {
            return true;
        }
        let is_back = |&unit: &UnitIx| self.turn_of_return(unit).is_some_and(|it| it <= self.turn);
        if chit.units.iter().any(is_back) {
            return true;
        }
        self.board
            .arrivals()
            .filter(|&arrival| self.board[arrival].turn <= self.turn)
            .flat_map(|arrival| &self.board[arrival].units)
            .any(|&unit| self.awaits_arrival(unit) && chit.units.contains(&unit))
    }

    /// Where a formation's chit is in the cup.
    pub(crate) fn check_chit(&self, formation: &FormationId) -> Result<usize, Refusal> {
        let place_in_cup = self.cup().position(|chit| chit.formation == *formation);
        place_in_cup.ok_or(Refusal::NotInCup)
    }

    pub(crate) fn draw_chit(&mut self, place_in_cup: usize) {
        let chit = self.chits_in_cup.remove(place_in_cup);
        self.phase.chit_and_step = Some((chit, 0));
        self.do_next([Task::BeginPhase]);
    }

    /// The active chit with its next step, if it has one left.
    pub(super) fn next_step_of_chit(&self) -> Option<(usize, usize)> {
        let (chit, step) = self.phase.chit_and_step?;
        let steps = self.board.chit(self.phase)?.steps.len();
        if step + 1 < steps {
            Some((chit, step + 1))
        } else {
            None
        }
    }
}
