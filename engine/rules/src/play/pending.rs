//! What the game can wait for, other than an order.

use super::{AdvanceOffer, Run};
use crate::board::{ArrivalIx, Place, RuleIx, TallyIx, UnitIx};
use crate::rules::{March, MoraleCheck, Odds, Refusal, Retreat};
use sandtable_format::hex::Hex;
use sandtable_format::model::{Die, Span};
use std::sync::Arc;

/// A procedure that waits for an input.
#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    /// T7: a move waits in a delay box, with the steps that it would go on by.
    DelayRoll {
        die: Die,
        span: Span,
        march: March,
        steps: Vec<Place>,
    },
    /// M6: a reinforcement is due if the roll falls within the span.
    ChanceRoll {
        die: Die,
        span: Span,
        arrival: ArrivalIx,
    },
    /// E2: an event is carried out if the roll falls within the span.
    EventRoll { die: Die, span: Span, run: Run },
    /// E3: an event sets a tally to the roll.
    TallyRoll {
        die: Die,
        tally: TallyIx,
        rule: RuleIx,
    },
    /// H2: the umpire rolls a die for the log.
    UmpireRoll(Die),
    /// K9: the owner places the units of this entry before play begins.
    SetUp(ArrivalIx),
    /// K3: the defender may add any of these guns against the declared attack.
    Support(Arc<Odds>, Vec<UnitIx>),
    /// C2: an attack or a shot waits for its roll on the table.
    CombatRoll(Arc<Odds>),
    /// R1: a unit checks morale.
    MoraleRoll(MoraleCheck, Occasion),
    /// M7: a unit is drawn at random from this pool.
    Draw(ArrivalIx),
    /// S2: a chit is drawn at random from the cup.
    DrawChit,
    /// M7: the owner places the unit that was drawn.
    PlaceDrawn(ArrivalIx, UnitIx),
    /// M3: the phase has ended with hexes over the stacking limit.
    LoseExcess,
    /// C3: the owner picks one of these units to take a result.
    Pick(Harm, Vec<UnitIx>),
    /// C4: the path of one of these is to be given.
    Retreat(Vec<Retreat>),
    /// C5: units may enter the hexes that the combat has emptied.
    Advance(AdvanceOffer),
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
    /// C3: a combat result calls for it.
    Result,
    /// R7: a routed unit has passed through it in this hex.
    PassedThrough(Hex),
    /// R7: it has entered a routed unit's hex.
    Entered(Hex),
    /// R10: it tries to rally.
    Rally,
}

impl Pending {
    /// The die to be rolled, if a roll is awaited.
    pub fn die(&self) -> Option<Die> {
        match self {
            Self::DelayRoll { die, .. }
            | Self::ChanceRoll { die, .. }
            | Self::EventRoll { die, .. }
            | Self::TallyRoll { die, .. }
            | Self::UmpireRoll(die) => Some(*die),
            Self::CombatRoll(odds) => Some(odds.die()),
            Self::MoraleRoll(check, _) => Some(check.die),
            _ => None,
        }
    }

    /// Whether the umpire may act meanwhile. Most of what is awaited was worked out for the
    /// position as it stands, which must not change under it.
    pub fn admits_umpire(&self) -> bool {
        matches!(
            self,
            Self::DrawChit
                | Self::ChanceRoll { .. }
                | Self::EventRoll { .. }
                | Self::TallyRoll { .. }
                | Self::SetUp(_)
        )
    }

    /// What any other input is told.
    pub(super) fn refusal(&self) -> Refusal {
        Refusal::Awaiting(match self {
            Self::DelayRoll { .. }
            | Self::ChanceRoll { .. }
            | Self::EventRoll { .. }
            | Self::TallyRoll { .. }
            | Self::UmpireRoll(_)
            | Self::CombatRoll(_)
            | Self::MoraleRoll(..) => "a roll",
            Self::SetUp(_) => "the units to be set up",
            Self::Support(..) => "the defender to add support or decline it",
            Self::Draw(_) => "a draw",
            Self::DrawChit => "a chit to be drawn",
            Self::PlaceDrawn(..) => "the drawn unit to be placed",
            Self::LoseExcess => "a unit over the stacking limit to be picked",
            Self::Pick(Harm::Step, _) => "the unit that loses a step to be picked",
            Self::Pick(Harm::Disruption, _) => "the unit that is disrupted to be picked",
            Self::Pick(Harm::Rout, _) => "the unit that routs to be picked",
            Self::Retreat(_) => "a retreat",
            Self::Advance(..) => "an advance to be made or declined",
        })
    }
}
