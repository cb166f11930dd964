//! The way of an input through the game: it is checked whole, and then applied.
//!
//! Every `check_…` function takes `&self`, and only these can refuse. What they work out on the
//! way, such as a route or the odds, is handed on in an [`Action`].

use super::agenda::Task;
use super::input::in_file_order;
use super::movement::{Hiding, Payment, Route};
use super::{EliminationCause, Harm, Input, Pending, Ruling, State};
use crate::board::{ArrivalIx, Place, UnitIx};
use crate::rules::{CombatKind, March, Odds, Refusal};
use sandtable_format::hex::Hex;

/// An input that the rules allow.
enum Action<'input> {
    Arrive(March),
    CallFromPool(ArrivalIx),
    Move(Route),
    TurnAround(March),
    SpendCommandPoint(Payment),
    Attack(Odds),
    Replace(UnitIx, Option<Hex>),
    Hide(Hiding),
    Reveal(UnitIx),
    EndPhase,
    Roll(i32),
    DrawFromPool(ArrivalIx, UnitIx),
    /// The chit at this place in the cup is drawn.
    DrawChit(usize),
    LoseExcess(UnitIx),
    Suffer(Harm, UnitIx),
    Retreat {
        unit: UnitIx,
        from: Hex,
        path: &'input [Place],
    },
    Advance(Vec<UnitIx>, Hex),
    DeclineAdvance,
    Umpire(&'input Ruling),
}

impl State {
    /// Whether the rules allow an input now. It makes no copy of the game.
    pub fn check(&self, input: &Input) -> Result<(), Refusal> {
        self.check_input(input)?;
        Ok(())
    }

    /// Plays an input. One that is refused changes nothing.
    pub fn play(&mut self, input: &Input) -> Result<(), Refusal> {
        let action = self.check_input(input)?;
        self.carry_out(action);
        Ok(())
    }

    /// The state after an input.
    pub fn after(&self, input: &Input) -> Result<Self, Refusal> {
        let action = self.check_input(input)?;
        let mut next = self.clone();
        next.carry_out(action);
        Ok(next)
    }

    fn check_input<'input>(&self, input: &'input Input) -> Result<Action<'input>, Refusal> {
        if self.verdict.is_some() {
            return Err(Refusal::GameOver);
        }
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
            Input::Attack(units, hex) => {
                Action::Attack(self.odds(CombatKind::Melee, &in_file_order(units), *hex)?)
            }
            Input::Fire(units, hex) => {
                Action::Attack(self.odds(CombatKind::Fire, &in_file_order(units), *hex)?)
            }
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
            Input::Advance(_) => return Err(Refusal::NotAwaited("an advance")),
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
            (Pending::Retreat(owed), Input::Retreat(unit, path)) => Action::Retreat {
                unit: *unit,
                from: self.check_retreat(owed, *unit, path)?.from,
                path,
            },
            (Pending::Advance(hex, among), Input::Advance(units)) => {
                let units = in_file_order(units).into_owned();
                self.check_advance(&units, among, *hex)?;
                Action::Advance(units, *hex)
            }
            (Pending::Advance(..), Input::End) => Action::DeclineAdvance,
            _ => return Err(pending.refusal()),
        };
        Ok(action)
    }

    /// Applies an action, and goes on until the next input is needed.
    fn carry_out(&mut self, action: Action) {
        let is_preliminary = matches!(action, Action::Umpire(_))
            || matches!(self.pending, Some(Pending::ChanceRoll { .. }));
        self.clear_log();
        self.apply(action);
        if !is_preliminary {
            self.this_phase.is_under_way = true;
        } else if !self.this_phase.is_under_way {
            self.note_phase_start();
        }
        self.work_through_agenda();
    }

    fn apply(&mut self, action: Action) {
        let awaited = self.pending.take();
        match action {
            Action::Arrive(march) => self.arrive(march),
            Action::CallFromPool(pool) => self.call_from_pool(pool),
            Action::Move(route) => self.make_move(route),
            Action::TurnAround(march) => self.turn_around(march),
            Action::SpendCommandPoint(payment) => self.spend_command_point(payment),
            Action::Attack(odds) => self.attack(odds),
            Action::Replace(unit, hex) => self.replace(unit, hex),
            Action::Hide(hiding) => self.hide(hiding),
            Action::Reveal(marker) => self.reveal(marker),
            Action::EndPhase => self.do_next([Task::ClosePhase]),
            Action::Roll(roll) => self.settle_roll(awaited, roll),
            Action::DrawFromPool(pool, unit) => self.draw_from_pool(pool, unit),
            Action::DrawChit(place_in_cup) => self.draw_chit(place_in_cup),
            Action::LoseExcess(unit) => self.eliminate(unit, EliminationCause::Stacking),
            Action::Suffer(harm, unit) => self.suffer(harm, unit),
            Action::Retreat { unit, from, path } => self.retreat(unit, from, path),
            Action::Advance(units, hex) => self.advance(units, hex),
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
            Some(Pending::CombatRoll(odds)) => self.settle_combat(odds, roll),
            Some(Pending::MoraleRoll(check, occasion)) => {
                self.settle_morale_check(check, occasion, roll);
            }
            // Nothing else has a die, so `check_answer` lets no roll through for it.
            _ => {}
        }
    }
}
