//! Carrying out the codes of a cell, one effect at a time (C3, R2).

use super::battle::Battle;
use super::{EliminationCause, Event, Harm, Occasion, Pending, State, Task};
use crate::board::{Status, UnitIx};
use crate::rules::Refusal;
use sandtable_format::model::{Effects, Game, codes_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Party {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step(Party, Effect);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Eliminate,
    /// This many times over.
    Pick(Harm, u32),
    Match,
    Check,
    Retreat(u32),
}

/// The effects of a cell's codes, added up and in the order in which they are taken.
pub(super) fn steps_of(cell: &str, game: &Game) -> Vec<Step> {
    let results: Vec<_> = codes_in(cell)
        .filter_map(|code| game.results.get(code))
        .collect();
    let steps = |party| {
        let each = results.iter().map(|result| {
            if party == Party::Attacker {
                result.attacker
            } else {
                result.defender
            }
        });
        let all = each.fold(Effects::default(), Effects::and);
        let pick = |harm, times| (times > 0).then_some(Effect::Pick(harm, times));
        let effects = [
            all.eliminate.then_some(Effect::Eliminate),
            pick(Harm::Step, all.lose),
            all.match_losses.then_some(Effect::Match),
            pick(Harm::Disruption, all.disrupt),
            all.check.then_some(Effect::Check),
            pick(Harm::Rout, all.rout),
            (all.retreat > 0).then_some(Effect::Retreat(all.retreat)),
        ];
        effects
            .into_iter()
            .flatten()
            .map(move |effect| Step(party, effect))
    };
    steps(Party::Defender)
        .chain(steps(Party::Attacker))
        .collect()
}

impl State {
    /// An effect that needs an input puts what is left of itself back on the agenda.
    pub(super) fn apply(&mut self, step: Step) {
        let Step(party, effect) = step;
        let Some(battle) = self.battle.clone() else {
            return;
        };
        let mut units = self.survivors(&battle.odds, party);
        match effect {
            Effect::Eliminate => {
                for unit in units {
                    self.eliminate(unit, EliminationCause::Result);
                }
            }
            Effect::Pick(harm, times) => {
                units.retain(|unit| match harm {
                    Harm::Step => true,
                    Harm::Disruption => self.position[*unit].status == Status::Good,
                    Harm::Rout => {
                        self.situation().chart.rules.rout.is_some()
                            && !battle.have_run.contains(unit)
                    }
                });
                if !units.is_empty() {
                    self.do_next(
                        (times > 1)
                            .then_some(Task::Apply(Step(party, Effect::Pick(harm, times - 1)))),
                    );
                    self.pending = Some(Pending::Pick(harm, units));
                }
            }
            Effect::Match if !units.is_empty() && self.has_lost_less(&battle, party) => {
                self.do_next([Task::Apply(step)]);
                self.pending = Some(Pending::Pick(Harm::Step, units));
            }
            Effect::Match => {}
            Effect::Check => self.do_next(
                units
                    .into_iter()
                    .map(|unit| Task::Check(unit, Occasion::Result)),
            ),
            Effect::Retreat(hexes) => {
                units.retain(|unit| {
                    !battle.have_run.contains(unit) && !battle.have_retreated.contains(unit)
                });
                self.chain.clear();
                if self.call_for_retreats(&units, hexes) {
                    self.do_next([Task::Apply(step)]);
                }
            }
        }
    }

    fn has_lost_less(&self, battle: &Battle, party: Party) -> bool {
        let lost =
            |party| battle.strengths[party as usize].minus(self.strength_of(&battle.odds, party));
        lost(party)
            < lost(if party == Party::Attacker {
                Party::Defender
            } else {
                Party::Attacker
            })
    }

    pub(super) fn suffer(
        &mut self,
        harm: Harm,
        among: &[UnitIx],
        unit: UnitIx,
    ) -> Result<(), Refusal> {
        match harm {
            _ if !among.contains(&unit) => return Err(Refusal::NotAmongThem(unit)),
            Harm::Step if !self.lose_spare_step(unit, harm) => {
                self.eliminate(unit, EliminationCause::LastStep)
            }
            Harm::Step => {}
            Harm::Disruption => self.set_status(unit, Status::Disrupted),
            Harm::Rout => {
                self.chain.clear();
                self.rout(unit);
            }
        }
        Ok(())
    }

    /// False if the unit is on its last step.
    pub(super) fn lose_spare_step(&mut self, unit: UnitIx, to: Harm) -> bool {
        let has_one = self.position[unit].step < self.board.counter(unit).steps();
        if has_one {
            self.position[unit].step += 1;
            self.events.push(Event::Reduced {
                unit,
                by_rout: to == Harm::Rout,
            });
        }
        has_one
    }
}
