//! What the game waits for, and what it does by itself between two inputs.

use super::{State, results::Step};
use crate::board::{ArrivalIx, Place, UnitIx};
use crate::rules::{March, MoraleCheck, Odds, Retreat};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, Span};
use std::sync::Arc;

/// A procedure that waits for an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    /// A move waits in a delay box with the steps that it would go on by.
    DelayRoll {
        die: Die,
        span: Span,
        march: March,
        steps: Vec<Place>,
    },
    ChanceRoll {
        die: Die,
        span: Span,
        arrival: ArrivalIx,
    },
    CombatRoll(Arc<Odds>),
    MoraleRoll(MoraleCheck, Occasion),
    Draw(ArrivalIx),
    DrawChit,
    PlaceDrawn(ArrivalIx, UnitIx),
    /// The phase has ended with hexes over the stacking limit.
    LoseExcess,
    /// The owner picks one of these units to take a result.
    Pick(Harm, Vec<UnitIx>),
    /// The owner gives the path of one of these.
    Retreat(Vec<Retreat>),
    /// Any of these attackers may enter the hex that they have emptied.
    Advance(Hex, Vec<UnitIx>),
}

/// A result that falls on one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Step,
    Disruption,
    Rout,
}

/// Why morale is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Result,
    /// A routed unit has passed through it in this hex.
    PassedThrough(Hex),
    /// It has entered a routed unit's hex.
    Entered(Hex),
    Rally,
}

impl Pending {
    pub fn die(&self) -> Option<Die> {
        match self {
            Self::DelayRoll { die, .. } | Self::ChanceRoll { die, .. } => Some(*die),
            Self::CombatRoll(odds) => Some(odds.die()),
            Self::MoraleRoll(check, _) => Some(check.die),
            _ => None,
        }
    }

    /// Anything else was worked out for the position as it stands, which must not change under it.
    pub fn admits_umpire(&self) -> bool {
        matches!(self, Self::DrawChit | Self::ChanceRoll { .. })
    }

    pub(super) fn in_words(&self) -> &'static str {
        match self {
            Self::DelayRoll { .. }
            | Self::ChanceRoll { .. }
            | Self::CombatRoll(_)
            | Self::MoraleRoll(..) => "a roll",
            Self::Draw(_) => "a draw",
            Self::DrawChit => "a chit to be drawn",
            Self::PlaceDrawn(..) => "the drawn unit to be placed",
            Self::LoseExcess => "a unit over the stacking limit to be picked",
            Self::Pick(Harm::Step, _) => "the unit that loses a step to be picked",
            Self::Pick(Harm::Disruption, _) => "the unit that is disrupted to be picked",
            Self::Pick(Harm::Rout, _) => "the unit that routs to be picked",
            Self::Retreat(_) => "a retreat",
            Self::Advance(..) => "an advance to be made or declined",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Task {
    BeginPhase,
    ClosePhase,
    Await(Pending),
    /// One step of a combat result.
    Apply(Step),
    CloseBattle,
    Check(UnitIx, Occasion),
    /// Takes up a move that checks or a sighting broke off, if all these movers are still in it.
    GoOn {
        movers: Vec<UnitIx>,
        steps: Vec<Place>,
    },
}

impl State {
    /// Puts tasks, in their order, ahead of all that are there.
    pub(super) fn do_next(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        self.agenda.extend(tasks.into_iter().rev());
    }

    /// Goes on until an input is needed.
    pub(super) fn work(&mut self) {
        while self.pending.is_none() && self.verdict.is_none() {
            self.reveal_contacts();
            match self.agenda.pop() {
                None => return,
                Some(Task::BeginPhase) => self.begin_phase(),
                Some(Task::ClosePhase) => self.close_phase(),
                Some(Task::Await(pending)) => self.pending = Some(pending),
                Some(Task::Apply(step)) => self.apply(step),
                Some(Task::CloseBattle) => self.close_battle(),
                Some(Task::Check(unit, occasion)) => self.check(unit, occasion),
                Some(Task::GoOn { movers, steps }) => self.go_on(&movers, &steps),
            }
        }
    }
}
