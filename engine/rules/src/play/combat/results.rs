//! Carrying out the codes of a cell, one part at a time (C3, R2).

use crate::board::{Points, UnitIx};
use crate::play::agenda::Task;
use crate::play::special::Occurrence;
use crate::play::{Done, EliminationCause, Harm, LogEntry, Occasion, Pending, State};
use crate::rules::{CombatKind, Factor, Odds};
use sandtable_format::model::{Deed, Effects, Game, Moment, Order, Party, codes_in};
use std::collections::{BTreeMap, BTreeSet};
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
    /// G: how far each unit is to retreat, which is fixed as its party's retreat begins.
    retreat_lengths: BTreeMap<UnitIx, u32>,
}

impl Combat {
    pub(super) fn has_stood_fast(&self, unit: UnitIx) -> bool {
        !self.have_run.contains(&unit) && !self.have_retreated.contains(&unit)
    }
}

/// What one party takes of a result: one row of the table in C3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) struct ResultPart {
    party: Party,
    penalty: Penalty,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::play) enum Penalty {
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
            Party::Attackers => result.attacker,
            Party::Defenders => result.defender,
        });
    }
    Penalty::all_of(sum)
}

impl Penalty {
    /// In the order in which they are taken.
    pub fn all_of(sum: Effects) -> Vec<Self> {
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
}

impl State {
    /// C3: reads the cell. The defender takes all of his part, and then the attacker.
    /// With no roll, the attack was below the table and has no result.
    pub(crate) fn settle_combat(&mut self, odds: Arc<Odds>, roll: Option<i32>) {
        let cell = roll.map_or("-".into(), |roll| odds.cell(roll));
        let mut tasks = Vec::new();
        for party in [Party::Defenders, Party::Attackers] {
            for penalty in penalties(&cell, party, self.board.game()) {
                tasks.push(Task::TakeResult(ResultPart { party, penalty }));
            }
        }
        if self.has_events(Moment::Combat) {
            let about = Occurrence {
                combat: Some((odds.clone(), cell.into())),
                ..Occurrence::default()
            };
            tasks.extend(self.events_of(Moment::Combat, &about));
        }
        tasks.extend([Task::CloseCombat, Task::CountCombat(odds.clone())]);
        self.do_next(tasks);
        self.combat = Some(Combat {
            attack_at_start: self.printed_strength(&odds, Party::Attackers),
            defense_at_start: self.printed_strength(&odds, Party::Defenders),
            odds: odds.clone(),
            have_run: BTreeSet::new(),
            have_retreated: BTreeSet::new(),
            retreat_lengths: BTreeMap::new(),
        });
        self.announce(LogEntry::Fought(odds, roll));
    }

    pub(in crate::play) fn count_combat(&mut self, odds: &Odds) {
        let deed = match odds.combat_kind {
            CombatKind::Melee => Deed::Attacked,
            CombatKind::Fire => Deed::Fired,
        };
        self.note_deed(&odds.attackers, deed);
        self.note_deed(&odds.supporters, deed);
    }

    /// A party's combat units that are still on the map.
    pub(super) fn survivors(&self, odds: &Odds, party: Party) -> impl Iterator<Item = UnitIx> {
        let units = match party {
            Party::Attackers => &odds.attackers,
            Party::Defenders => &odds.defenders,
        };
        let units = units.iter().copied();
        units.filter(|&unit| self.board.is_combat(unit) && self.position.hex_of(unit).is_some())
    }

    /// C3: for `match`, attackers count their attack and defenders their defence.
    fn printed_strength(&self, odds: &Odds, party: Party) -> Points {
        let factor = match party {
            Party::Attackers => Factor::Attack,
            Party::Defenders => Factor::Defense,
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
                let lengths = self.retreat_lengths(&units, hexes);
                self.call_for_retreats(&lengths);
                if self.pending.is_some() {
                    self.do_next([Task::TakeResult(part)]);
                }
            }
        }
    }

    /// G: each unit that is to retreat, with how far. One whose retreat comes to 0 stays.
    fn retreat_lengths(&mut self, units: &[UnitIx], hexes: u32) -> Vec<(UnitIx, u32)> {
        let mut lengths = Vec::new();
        for &unit in units {
            let length = self.fix_retreat_length(unit, hexes);
            if length > 0 {
                lengths.push((unit, length));
            }
        }
        lengths
    }

    /// G: how far a unit retreats in this combat. It is worked out and told only the first time.
    fn fix_retreat_length(&mut self, unit: UnitIx, hexes: u32) -> u32 {
        let Some(combat) = &self.combat else {
            return 0;
        };
        if let Some(&length) = combat.retreat_lengths.get(&unit) {
            return length;
        }
        let (length, rules) = self
            .situation()
            .length_of_retreat(unit, hexes, &combat.odds);
        if let Some(combat) = &mut self.combat {
            combat.retreat_lengths.insert(unit, length);
        }
        for rule in rules {
            self.announce(LogEntry::Special(rule, Done::RetreatLength(unit, length)));
        }
        length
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
        let attack_left = self.printed_strength(&combat.odds, Party::Attackers);
        let defense_left = self.printed_strength(&combat.odds, Party::Defenders);
        let attacker_lost = combat.attack_at_start.minus(attack_left);
        let defender_lost = combat.defense_at_start.minus(defense_left);
        match party {
            Party::Attackers => attacker_lost < defender_lost,
            Party::Defenders => defender_lost < attacker_lost,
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
        self.announce(LogEntry::Reduced {
            unit,
            by_rout: cause == Harm::Rout,
        });
    }
}
