//! One unit takes a result by itself, with no combat (E3).

use super::Done;
use crate::board::{RuleIx, UnitIx};
use crate::play::agenda::Task;
use crate::play::combat::Penalty;
use crate::play::{EliminationCause, Harm, LogEntry, Occasion, State};
use sandtable_format::model::{Effects, Order};

impl State {
    /// E3: only a combat unit on the map suffers. It takes the parts in the order of C3.
    pub(super) fn begin_suffering(&mut self, rule: RuleIx, unit: UnitIx, effects: Effects) {
        if !self.board.is_combat(unit) || self.position.hex_of(unit).is_none() {
            return;
        }
        self.announce(LogEntry::Special(rule, Done::Suffers(unit)));
        self.last_to_run.retain(|&runner| runner != unit);
        let penalties = Penalty::all_of(effects).into_iter();
        self.do_next(penalties.map(|penalty| Task::Suffer(unit, penalty)));
    }

    /// With one unit there is nobody to pick, so only a path or a roll is waited for.
    pub(in crate::play) fn suffer_alone(&mut self, unit: UnitIx, penalty: Penalty) {
        let has_run = self.last_to_run.contains(&unit);
        if self.position.hex_of(unit).is_none() {
            return;
        }
        match penalty {
            Penalty::Eliminate => self.eliminate(unit, EliminationCause::Result),
            Penalty::Pick(Harm::Step, times) => {
                self.suffer(Harm::Step, unit);
                if times > 1 {
                    self.do_next([Task::Suffer(unit, Penalty::Pick(Harm::Step, times - 1))]);
                }
            }
            Penalty::Pick(Harm::Disruption, _) if self.position[unit].order == Order::Good => {
                self.suffer(Harm::Disruption, unit);
            }
            Penalty::CheckMorale => self.do_next([Task::CheckMorale(unit, Occasion::Result)]),
            Penalty::Pick(Harm::Rout, _) if !has_run => self.suffer(Harm::Rout, unit),
            Penalty::Retreat(hexes) if !has_run => {
                self.hexes_run_from.clear();
                self.drop_from_current_move(unit);
                self.call_for_own_retreat(unit, hexes);
            }
            Penalty::Pick(..) | Penalty::Retreat(_) | Penalty::MatchLosses => {}
        }
    }
}
