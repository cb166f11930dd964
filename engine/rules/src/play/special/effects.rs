//! Carrying out one effect of an event (E3).

use super::Run;
use crate::board::special::{Amount, Effect, MarkedHex};
use crate::board::{Bearer, RuleIx, SideIx, StateIx, TallyIx, UnitIx};
use crate::play::{LogEntry, Pending, State};
use crate::rules::Subject;

/// What a special rule has done, for the log.
#[derive(Clone, Debug, PartialEq)]
pub enum Done {
    Marked {
        bearer: Bearer,
        state: StateIx,
        is_set: bool,
    },
    Tally {
        tally: TallyIx,
        was: i32,
        now: i32,
        roll: Option<i32>,
    },
    Scored(SideIx, i32),
    /// The unit takes a result, whose parts are told after this.
    Suffers(UnitIx),
    /// With the turn on which it is due again.
    Withdrawn(UnitIx, Option<u32>),
    /// G: a modifier has made a unit's retreat this many hexes.
    RetreatLength(UnitIx, u32),
}

impl State {
    pub(super) fn carry_out_effect(&mut self, run: &Run, index: usize) {
        let rule = run.event.rule;
        let subject = run.about.subject();
        match &run.event.effects[index] {
            Effect::Mark {
                state,
                is_set,
                hexes,
            } => {
                for bearer in bearers(hexes.as_deref(), &subject) {
                    let has_changed = self.position.ledger.mark(bearer, *state, *is_set);
                    if has_changed {
                        let done = Done::Marked {
                            bearer,
                            state: *state,
                            is_set: *is_set,
                        };
                        self.announce(LogEntry::Special(rule, done));
                    }
                }
            }
            Effect::SetTally(tally, value) => {
                self.change_tally(rule, *tally, (*value).into(), None)
            }
            Effect::AddToTally(tally, amount) => {
                let was = i64::from(self.position.ledger.tally(*tally));
                let sum = was + i64::from(self.amount(amount, &subject));
                self.change_tally(rule, *tally, sum, None);
            }
            &Effect::RollTally(tally, die) => {
                self.pending = Some(Pending::TallyRoll { die, tally, rule });
            }
            Effect::Score(whose, amount) => {
                let points = self.amount(amount, &subject);
                for side in self.board.sides() {
                    if points != 0 && self.situation().is_of(&[*whose], Some(side), &subject) {
                        self.position.ledger.add_points(side, points);
                        self.announce(LogEntry::Special(rule, Done::Scored(side, points)));
                    }
                }
            }
            Effect::Suffer(effects) => {
                if let Some(unit) = run.unit() {
                    self.begin_suffering(rule, unit, *effects);
                }
            }
            Effect::Withdraw(comeback) => {
                if let Some(unit) = run.unit() {
                    self.withdraw(rule, unit, comeback.as_ref());
                }
            }
        }
    }

    fn amount(&self, amount: &Amount, subject: &Subject) -> i32 {
        let times = self
            .situation()
            .times_for(amount.for_each.as_ref(), subject);
        let product = times.saturating_mul(amount.add.into());
        product.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// A tally that stays as it was is told only if a die was rolled for it.
    pub(in crate::play) fn change_tally(
        &mut self,
        rule: RuleIx,
        tally: TallyIx,
        value: i64,
        roll: Option<i32>,
    ) {
        let was = self.position.ledger.tally(tally);
        self.position.ledger.set_tally(&self.board, tally, value);
        let now = self.position.ledger.tally(tally);
        if now != was || roll.is_some() {
            let done = Done::Tally {
                tally,
                was,
                now,
                roll,
            };
            self.announce(LogEntry::Special(rule, done));
        }
    }
}

/// What an effect marks: its hexes or, with none, the event's unit.
fn bearers(hexes: Option<&[MarkedHex]>, subject: &Subject) -> Vec<Bearer> {
    let Some(hexes) = hexes else {
        return Vec::from_iter(subject.unit.map(Bearer::Unit));
    };
    let mut bearers = Vec::new();
    for hex in hexes {
        match *hex {
            MarkedHex::To => bearers.extend(subject.to.map(Bearer::Hex)),
            MarkedHex::Targets => bearers.extend(subject.targets.iter().copied().map(Bearer::Hex)),
            MarkedHex::Named(hex) => bearers.push(Bearer::Hex(hex)),
        }
    }
    bearers
}
