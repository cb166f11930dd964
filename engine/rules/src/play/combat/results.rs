//! Carrying out the codes of a cell, one part at a time (C3, R2).

use crate::board::{Points, UnitIx};
use crate::play::agenda::Task;
use crate::play::{EliminationCause, Event, Harm, Occasion, Pending, State};
use crate::rules::{Factor, Odds};
use sandtable_format::model::{Effects, Game, Order, codes_in};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A combat whose result is being carried out.
#[derive(Clone, Debug)]
pub(in crate::play) struct Combat {
    pub(super) odds: Arc<Odds>,
    /// The printed strength with which the attackers began.
    attack_at_start: Points,
    /// The printed strength with which the defenders began.
    defense_at_start: Points,
    /// The units that have routed or run again in it.
    pub(super) have_run: BTreeSet<UnitIx>,
    /// The units that have retreated or been displaced in it.
    pub(super) have_retreated: BTreeSet<UnitIx>,
}

impl Combat {
    pub(super) fn has_stood_fast(&self, unit: UnitIx) -> bool {
        !self.have_run.contains(&unit) && !self.have_retreated.contains(&unit)
    }
}

/// One of the two sides of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Party {
    Attacker,
    Defender,
}

/// What one party takes of a result: one row of the table in C3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) struct ResultPart {
    party: Party,
    penalty: Penalty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Penalty {
    Eliminate,
    /// The owner picks a unit to suffer, this many times over.
    Pick(Harm, u32),
    MatchLosses,
    CheckMorale,
    /// Every unit retreats this many hexes.
    Retreat(u32),
}

/// C3: what a cell's codes add up to for one party, in the order in which he takes it.
fn penalties(cell: &str, party: Party, game: &Game) -> Vec<Penalty> {
    let mut sum = Effects::default();
    for result in codes_in(cell).filter_map(|code| game.results.get(code)) {
        sum = sum.and(match party {
            Party::Attacker => result.attacker,
            Party::Defender => result.defender,
        });
    }
    let mut penalties = Vec::new();
    if sum.eliminate {
        penalties.push(Penalty::Eliminate);
    }
    if sum.lose > 0 {
        penalties.push(Penalty::Pick(Harm::Step, sum.lose));
    }
    if sum.match_losses {
        penalties.push(Penalty::MatchLosses);
    }
    if sum.disrupt > 0 {
        penalties.push(Penalty::Pick(Harm::Disruption, sum.disrupt));
    }
    if sum.check {
        penalties.push(Penalty::CheckMorale);
    }
    if sum.rout > 0 {
        penalties.push(Penalty::Pick(Harm::Rout, sum.rout));
    }
    if sum.retreat > 0 {
        penalties.push(Penalty::Retreat(sum.retreat));
    }
    penalties
}

impl State {
    /// C3: reads the cell. The defender takes all of his part, and then the attacker.
    pub(crate) fn settle_combat(&mut self, odds: Arc<Odds>, roll: i32) {
        let mut tasks = Vec::new();
        for party in [Party::Defender, Party::Attacker] {
            for penalty in penalties(odds.cell(roll), party, self.board.game()) {
                tasks.push(Task::TakeResult(ResultPart { party, penalty }));
            }
        }
        tasks.push(Task::CloseCombat);
        self.do_next(tasks);
        self.combat = Some(Combat {
            attack_at_start: self.printed_strength(&odds, Party::Attacker),
            defense_at_start: self.printed_strength(&odds, Party::Defender),
            odds: odds.clone(),
            have_run: BTreeSet::new(),
            have_retreated: BTreeSet::new(),
        });
        self.announce(Event::Fought(odds, Some(roll)));
    }

    /// A party's combat units that are still on the map.
    pub(super) fn survivors(&self, odds: &Odds, party: Party) -> impl Iterator<Item = UnitIx> {
        let units = match party {
            Party::Attacker => &odds.attackers,
            Party::Defender => &odds.defenders,
        };
        let units = units.iter().copied();
        units.filter(|&unit| self.board.is_combat(unit) && self.position.hex_of(unit).is_some())
    }

    /// C3: for `match`, attackers count their attack and defenders their defence.
    fn printed_strength(&self, odds: &Odds, party: Party) -> Points {
        let factor = match party {
            Party::Attacker => Factor::Attack,
            Party::Defender => Factor::Defense,
        };
        self.survivors(odds, party)
            .map(|unit| self.situation().printed(unit, factor))
            .sum()
    }

    /// A part that needs an input puts what is left of itself back on the agenda. One that no unit
    /// is left to take is dropped.
    pub(in crate::play) fn take_result(&mut self, part: ResultPart) {
        let Some(combat) = &self.combat else {
            return;
        };
        let units: Vec<_> = self
            .survivors(&combat.odds, part.party)
            .filter(|&unit| self.can_take(combat, unit, part.penalty))
            .collect();
        match part.penalty {
            Penalty::Eliminate => {
                for unit in units {
                    self.eliminate(unit, EliminationCause::Result);
                }
            }
            Penalty::Pick(harm, times) => {
                if units.is_empty() {
                    return;
                }
                if times > 1 {
                    let penalty = Penalty::Pick(harm, times - 1);
                    self.do_next([Task::TakeResult(ResultPart { penalty, ..part })]);
                }
                self.pending = Some(Pending::Pick(harm, units));
            }
            Penalty::MatchLosses => {
                if !units.is_empty() && self.has_lost_less(combat, part.party) {
                    self.do_next([Task::TakeResult(part)]);
                    self.pending = Some(Pending::Pick(Harm::Step, units));
                }
            }
            Penalty::CheckMorale => {
                let check = |unit| Task::CheckMorale(unit, Occasion::Result);
                self.do_next(units.into_iter().map(check));
            }
            Penalty::Retreat(hexes) => {
                self.hexes_run_from.clear();
                self.call_for_retreats(&units, hexes);
                if self.pending.is_some() {
                    self.do_next([Task::TakeResult(part)]);
                }
            }
        }
    }

    fn can_take(&self, combat: &Combat, unit: UnitIx, penalty: Penalty) -> bool {
        match penalty {
            Penalty::Pick(Harm::Disruption, _) => self.position[unit].order == Order::Good,
            // R2: no unit is picked that has routed or run again in this combat.
            Penalty::Pick(Harm::Rout, _) => {
                self.rules().rout.is_some() && !combat.have_run.contains(&unit)
            }
            Penalty::Retreat(_) => combat.has_stood_fast(unit),
            _ => true,
        }
    }

    /// Whether a party has lost less printed strength in this combat than the other has.
    fn has_lost_less(&self, combat: &Combat, party: Party) -> bool {
        let attack_left = self.printed_strength(&combat.odds, Party::Attacker);
        let defense_left = self.printed_strength(&combat.odds, Party::Defender);
        let attacker_lost = combat.attack_at_start.minus(attack_left);
        let defender_lost = combat.defense_at_start.minus(defense_left);
        match party {
            Party::Attacker => attacker_lost < defender_lost,
            Party::Defender => defender_lost < attacker_lost,
        }
    }

    /// The unit that its owner has picked takes the harm.
    pub(crate) fn suffer(&mut self, harm: Harm, unit: UnitIx) {
        match harm {
            Harm::Step => {
                if self.has_spare_step(unit) {
                    self.lose_step(unit, harm);
                } else {
                    self.eliminate(unit, EliminationCause::LastStep);
                }
            }
            Harm::Disruption => self.worsen_to(unit, Order::Disrupted),
            Harm::Rout => {
                self.hexes_run_from.clear();
                self.rout(unit);
            }
        }
    }

    pub(super) fn has_spare_step(&self, unit: UnitIx) -> bool {
        self.position[unit].step < self.board.counter(unit).steps()
    }

    pub(super) fn lose_step(&mut self, unit: UnitIx, cause: Harm) {
        self.position[unit].step += 1;
        self.announce(Event::Reduced {
            unit,
            by_rout: cause == Harm::Rout,
        });
    }
}
