//! The way of an input through the game: it is checked whole, and then applied.
//!
//! Every `check_…` function takes `&self`, and only these can refuse. What they work out on the
//! way, such as a route or the odds, is handed on in an [`Action`].

use super::agenda::Task;
use super::input::in_file_order;
use super::movement::{Hiding, Payment, Route};
use super::state::Stage;
use super::{AdvanceOffer, EliminationCause, Harm, Input, LogEntry, Pending, Ruling, Run, State};
use crate::board::{ArrivalIx, Place, UnitIx};
use crate::rules::{March, Odds, Refusal, Retreat};
use sandtable_format::hex::Hex;
use std::sync::Arc;

/// An input that the rules allow.
enum Action<'input> {
    SetUp(ArrivalIx, Vec<UnitIx>, Place),
    Arrive(March),
    CallFromPool(ArrivalIx),
    Move(Route),
    TurnAround(March),
    SpendCommandPoint(Payment),
    Attack(Odds),
    Support(Odds),
    DeclineSupport(Arc<Odds>),
    Replace(UnitIx, Option<Hex>),
    Hide(Hiding),
    Reveal(UnitIx),
    Order(Run),
    EndPhase,
    Roll(i32),
    DrawFromPool(ArrivalIx, UnitIx),
    /// The chit at this place in the cup is drawn.
    DrawChit(usize),
    LoseExcess(UnitIx),
    Suffer(Harm, UnitIx),
    Retreat(Retreat, &'input [Place]),
    Advance(AdvanceOffer, Vec<UnitIx>, Hex),
    DeclineAdvance,
    Umpire(&'input Ruling),
}

impl State {
    /// Whether the rules allow an input now. It makes no copy of the game.
    pub fn check(&self, input: &Input) -> Result<(), Refusal> {
        self.check_input(input)?;
        Ok(())
    }

    /// Plays an input. One that is refused changes nothing, unless it is for setting off too many
    /// events. That leaves a game which refuses everything.
    pub fn play(&mut self, input: &Input) -> Result<(), Refusal> {
        let action = self.check_input(input)?;
        self.carry_out(action);
        self.check_event_limit()
    }

    /// The state after an input.
    pub fn after(&self, input: &Input) -> Result<Self, Refusal> {
        let action = self.check_input(input)?;
        let mut next = self.clone();
        next.carry_out(action);
        next.check_event_limit()?;
        Ok(next)
    }

    fn check_event_limit(&self) -> Result<(), Refusal> {
        if self.events.have_run_away() {
            return Err(Refusal::TooManyEvents);
        }
        Ok(())
    }

    fn check_input<'input>(&self, input: &'input Input) -> Result<Action<'input>, Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        self.check_event_limit()?;
        let is_ruling = matches!(input, Input::Umpire(_));
        match &self.pending {
            Some(pending) if !is_ruling => self.check_answer(pending, input),
            _ => self.check_order(input),
        }
    }

    /// Checks an input that nobody has asked for: a player's order or an umpire's ruling.
    fn check_order<'input>(&self, input: &'input Input) -> Result<Action<'input>, Refusal> {
        // R7: units that cannot stay where they are move on before anything else is done.
        if !matches!(input, Input::Move(..) | Input::Umpire(_)) && !self.must_move_on().is_empty() {
            return Err(Refusal::MustMoveOn);
        }
        let action = match input {
            Input::Arrive(units, place) => {
                Action::Arrive(self.check_arrival(&in_file_order(units), *place)?)
            }
            Input::Call(pool) => {
                self.may_call(*pool)?;
                Action::CallFromPool(*pool)
            }
            Input::Move(units, steps) => {
                Action::Move(self.check_move(&in_file_order(units), steps)?)
            }
            Input::Turn(units) => Action::TurnAround(self.check_turn(&in_file_order(units))?),
            Input::Spend { units, on, by } => {
                Action::SpendCommandPoint(self.check_payment(&in_file_order(units), *on, *by)?)
            }
            Input::Attack(order) => Action::Attack(self.odds_of_attack(order)?),
            Input::Fire(units, hex) => Action::Attack(self.odds_of_fire(units, *hex)?),
            Input::Replace(unit, hex) => {
                self.check_replacement(*unit, *hex)?;
                Action::Replace(*unit, *hex)
            }
            Input::Hide(units, None) => Action::Hide(self.check_hiding(&in_file_order(units))?),
            Input::Hide(units, Some(place)) => {
                Action::Hide(self.check_hidden_arrival(&in_file_order(units), *place)?)
            }
            Input::Reveal(marker) => {
                self.check_reveal(*marker)?;
                Action::Reveal(*marker)
            }
            Input::Order(given) => Action::Order(self.check_special_order(*given)?),
            Input::End => {
                self.check_end_of_phase()?;
                Action::EndPhase
            }
            Input::Umpire(ruling) => {
                self.check_ruling(ruling)?;
                Action::Umpire(ruling)
            }
            Input::Roll(_) => return Err(Refusal::NotAwaited("a roll")),
            Input::Draw(_) | Input::DrawChit(_) => return Err(Refusal::NotAwaited("a draw")),
            Input::Pick(..) => return Err(Refusal::NotAwaited("a unit to be picked")),
            Input::Retreat(..) => return Err(Refusal::NotAwaited("a retreat")),
            Input::Advance(..) => return Err(Refusal::NotAwaited("an advance")),
            Input::Support(_) => return Err(Refusal::NotAwaited("support")),
        };
        Ok(action)
    }

    /// Checks an input against what the game is waiting for.
    fn check_answer<'input>(
        &self,
        pending: &Pending,
        input: &'input Input,
    ) -> Result<Action<'input>, Refusal> {
        let action = match (pending, input) {
            (_, &Input::Roll(roll)) => {
                let die = pending.die().ok_or(pending.refusal())?;
                if !die.totals().contains(&roll) {
                    return Err(Refusal::ImpossibleRoll(die, roll));
                }
                Action::Roll(roll)
            }
            (&Pending::Draw(pool), &Input::Draw(unit)) => {
                if !self.due(pool).contains(&unit) {
                    return Err(Refusal::NotInPool(unit));
                }
                Action::DrawFromPool(pool, unit)
            }
            (Pending::DrawChit, Input::DrawChit(formation)) => {
                Action::DrawChit(self.check_chit(formation)?)
            }
            (&Pending::PlaceDrawn(pool, unit), Input::Arrive(units, place)) if *units == [unit] => {
                Action::Arrive(self.check_placing_drawn(pool, unit, *place)?)
            }
            (Pending::LoseExcess, &Input::Pick(Harm::Step, unit)) => {
                if !self.excess().contains(&unit) {
                    return Err(Refusal::NotExcess(unit));
                }
                Action::LoseExcess(unit)
            }
            (Pending::Pick(harm, among), &Input::Pick(picked, unit)) if *harm == picked => {
                if !among.contains(&unit) {
                    return Err(Refusal::NotAmongThem(unit));
                }
                Action::Suffer(picked, unit)
            }
            (&Pending::SetUp(entry), Input::Arrive(units, place)) => {
                let units = in_file_order(units).into_owned();
                self.check_set_up(entry, &units, *place)?;
                Action::SetUp(entry, units, *place)
            }
            (Pending::Support(declared, _), Input::Support(units)) => {
                Action::Support(self.odds_with_support(declared, &in_file_order(units))?)
            }
            (Pending::Support(declared, _), Input::End) => Action::DeclineSupport(declared.clone()),
            (Pending::Retreat(owed), Input::Retreat(unit, path)) => {
                Action::Retreat(self.check_retreat(owed, *unit, path)?.clone(), path)
            }
            (Pending::Advance(offer), Input::Advance(units, named)) => {
                let units = in_file_order(units).into_owned();
                let hex = self.check_advance(offer, &units, *named)?;
                Action::Advance(offer.clone(), units, hex)
            }
            (Pending::Advance(offer), Input::End) if offer.is_compulsory => {
                return Err(Refusal::MustAdvance);
            }
            (Pending::Advance(..), Input::End) => Action::DeclineAdvance,
            _ => return Err(pending.refusal()),
        };
        Ok(action)
    }

    /// Applies an action, and goes on until the next input is needed.
    fn carry_out(&mut self, action: Action) {
        let is_preliminary = self.is_preliminary(&action);
        self.clear_log();
        self.events.begin_input();
        self.apply(action);
        self.drop_ended_contacts();
        // K4: contacts are made only as a phase begins, so a ruling that would make others is no
        // part of its start.
        if !is_preliminary || self.find_contacts() != self.contacts() {
            self.this_phase.is_under_way = true;
        } else if !self.this_phase.is_under_way {
            self.note_phase_start();
        }
        self.work_through_agenda();
        self.drop_ended_contacts();
    }

    /// Whether an action can be part of a phase's start, as a ruling and a roll for a reinforcement
    /// are, once the events of that start are over.
    fn is_preliminary(&self, action: &Action) -> bool {
        let is_ruling = matches!(action, Action::Umpire(_));
        let is_chance_roll = matches!(self.pending, Some(Pending::ChanceRoll { .. }));
        (is_ruling || is_chance_roll) && self.this_phase.stage != Stage::Opening
    }

    fn apply(&mut self, action: Action) {
        let awaited = self.pending.take();
        match action {
            Action::SetUp(entry, units, place) => self.set_units_up(entry, units, place),
            Action::Arrive(march) => self.arrive(march),
            Action::CallFromPool(pool) => self.call_from_pool(pool),
            Action::Move(route) => self.make_move(route),
            Action::TurnAround(march) => self.turn_around(march),
            Action::SpendCommandPoint(payment) => self.spend_command_point(payment),
            Action::Attack(odds) => self.attack(odds),
            Action::Support(odds) => self.support_defense(odds),
            Action::DeclineSupport(odds) => self.call_for_combat_roll(odds),
            Action::Replace(unit, hex) => self.replace(unit, hex),
            Action::Hide(hiding) => self.hide(hiding),
            Action::Reveal(marker) => self.reveal(marker),
            Action::Order(run) => self.give_special_order(run),
            Action::EndPhase => {
                self.end_current_move();
                self.do_next([Task::ClosePhase]);
            }
            Action::Roll(roll) => self.settle_roll(awaited, roll),
            Action::DrawFromPool(pool, unit) => self.draw_from_pool(pool, unit),
            Action::DrawChit(place_in_cup) => self.draw_chit(place_in_cup),
            Action::LoseExcess(unit) => self.eliminate(unit, EliminationCause::Stacking),
            Action::Suffer(harm, unit) => self.suffer(harm, unit),
            Action::Retreat(retreat, path) => self.retreat(&retreat, path),
            Action::Advance(offer, units, hex) => self.advance(offer, units, hex),
            Action::DeclineAdvance => {}
            Action::Umpire(ruling) => {
                // A ruling answers nothing, so the game goes on waiting.
                self.pending = awaited;
                self.apply_ruling(ruling);
            }
        }
    }

    fn settle_roll(&mut self, awaited: Option<Pending>, roll: i32) {
        match awaited {
            Some(Pending::DelayRoll {
                span, march, steps, ..
            }) => self.settle_delay(span, march, &steps, roll),
            Some(Pending::ChanceRoll { span, arrival, .. }) => {
                self.settle_chance(span, arrival, roll);
            }
            Some(Pending::CombatRoll(odds)) => self.settle_combat(odds, Some(roll)),
            Some(Pending::MoraleRoll(check, occasion)) => {
                self.settle_morale_check(check, occasion, roll);
            }
            Some(Pending::EventRoll { span, run, .. }) => self.settle_event_roll(run, span, roll),
            Some(Pending::TallyRoll { tally, rule, .. }) => {
                self.change_tally(rule, tally, roll.into(), Some(roll));
            }
            Some(Pending::UmpireRoll(die)) => self.announce(LogEntry::UmpireRolled(die, roll)),
            // Nothing else has a die, so `check_answer` lets no roll through for it.
            _ => {}
        }
    }
}
