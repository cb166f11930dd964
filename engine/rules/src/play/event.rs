//! What has happened.

use super::{Occasion, Purchase, Ruling};
use crate::board::{ArrivalIx, Board, PhaseIx, Place, SideIx, Status, Topic, UnitIx};
use crate::rules::{MoraleCheck, Odds, Refusal, victory::Verdict};
use sandtable_format::hex::Hex;
use sandtable_format::model::Span;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    PhaseBegan {
        turn: u32,
        phase: PhaseIx,
    },
    ChitDrawn(PhaseIx),
    Arrived(Vec<UnitIx>, Place),
    ChanceRolled {
        arrival: ArrivalIx,
        span: Span,
        roll: i32,
    },
    Drawn(ArrivalIx, UnitIx),
    /// The path begins where the units stood.
    Moved {
        units: Vec<UnitIx>,
        path: Vec<Place>,
    },
    Stopped(Vec<UnitIx>),
    DelayRolled {
        units: Vec<UnitIx>,
        at: Place,
        span: Span,
        roll: i32,
    },
    /// Steps that were held for a roll proved illegal.
    CutShort(Refusal),
    Turned(Vec<UnitIx>, Place),
    Spent {
        units: Vec<UnitIx>,
        on: Purchase,
        by: Option<UnitIx>,
    },
    Exited(UnitIx),
    Eliminated(UnitIx, EliminationCause),
    /// An attack that is below the table has no roll.
    Fought(Arc<Odds>, Option<i32>),
    Reduced {
        unit: UnitIx,
        by_rout: bool,
    },
    /// It is disrupted, or routs.
    Became(UnitIx, Status),
    RunsAgain(UnitIx),
    Checked {
        check: MoraleCheck,
        occasion: Occasion,
        roll: i32,
    },
    Rallied(UnitIx, Status),
    /// The path begins where the unit stood.
    Retreated {
        unit: UnitIx,
        path: Vec<Place>,
        is_routed: bool,
    },
    Advanced(Vec<UnitIx>, Hex),
    /// With a hex, the unit has come back there.
    Replaced(UnitIx, Option<Hex>),
    Supply {
        unit: UnitIx,
        is_supplied: bool,
    },
    Hid(UnitIx, Place),
    /// A force that the scenario hides has had to start in the open.
    NotHidden(Vec<UnitIx>, Refusal),
    /// A decoy has no units.
    Revealed {
        marker: UnitIx,
        place: Place,
        units: Vec<UnitIx>,
    },
    Umpired(Ruling),
    GameOver(Verdict),
}

/// Why a unit is eliminated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EliminationCause {
    Result,
    LastStep,
    NoRetreat,
    /// It is routed, and has no path.
    NoRun,
    NoWayOn,
    LeftMap,
    Overrun(Place),
    Stacking,
    Umpire,
}

impl Event {
    /// The side that it happened to.
    pub fn side(&self, board: &Board) -> Option<SideIx> {
        let unit = match self {
            Self::Arrived(units, _)
            | Self::Moved { units, .. }
            | Self::Stopped(units)
            | Self::DelayRolled { units, .. }
            | Self::Turned(units, _)
            | Self::Spent { units, .. }
            | Self::Advanced(units, _)
            | Self::NotHidden(units, _) => units.first()?,
            Self::Drawn(_, unit)
            | Self::Exited(unit)
            | Self::Eliminated(unit, _)
            | Self::Reduced { unit, .. }
            | Self::Became(unit, _)
            | Self::RunsAgain(unit)
            | Self::Rallied(unit, _)
            | Self::Retreated { unit, .. }
            | Self::Replaced(unit, _)
            | Self::Supply { unit, .. }
            | Self::Hid(unit, _)
            | Self::Revealed { marker: unit, .. } => unit,
            Self::Fought(odds, _) => odds.attackers.first()?,
            Self::Checked { check, .. } => &check.unit,
            Self::ChanceRolled { arrival, .. } => board[*arrival].units.first()?,
            Self::ChitDrawn(phase) => return board.chit(*phase).map(|chit| chit.side),
            Self::PhaseBegan { .. } | Self::CutShort(_) | Self::Umpired(_) | Self::GameOver(_) => {
                return None;
            }
        };
        board[*unit].side
    }

    /// The rule that brought it about.
    pub fn topic(&self) -> Option<Topic> {
        Some(match self {
            Self::PhaseBegan { .. }
            | Self::Umpired(_)
            | Self::Eliminated(_, EliminationCause::Umpire) => {
                return None;
            }
            Self::CutShort(refusal) | Self::NotHidden(_, refusal) => return refusal.topic(),
            Self::ChitDrawn(_) => Topic::Activation,
            Self::Arrived(..) | Self::ChanceRolled { .. } => Topic::Reinforcements,
            Self::Drawn(..) => Topic::Pools,
            Self::Moved { path, .. } if matches!(path[..], [Place::Box(_), ..]) => Topic::Tracks,
            Self::Moved { .. }
            | Self::Eliminated(_, EliminationCause::LeftMap | EliminationCause::Overrun(_)) => {
                Topic::Movement
            }
            Self::Stopped(_) => Topic::Zones,
            Self::DelayRolled { .. } | Self::Turned(..) => Topic::Tracks,
            Self::Spent { .. } => Topic::CommandPoints,
            Self::Exited(_) | Self::GameOver(_) => Topic::Victory,
            Self::Eliminated(_, EliminationCause::Stacking) => Topic::Stacking,
            Self::Fought(odds, _) => odds.combat_kind.topic(),
            Self::Became(_, Status::Routed)
            | Self::RunsAgain(_)
            | Self::Retreated {
                is_routed: true, ..
            }
            | Self::Reduced { by_rout: true, .. }
            | Self::Eliminated(_, EliminationCause::NoWayOn | EliminationCause::NoRun) => {
                Topic::Rout
            }
            Self::Eliminated(..) | Self::Reduced { .. } | Self::Retreated { .. } => Topic::Results,
            Self::Became(..) => Topic::Disruption,
            Self::Checked {
                occasion: Occasion::Rally,
                ..
            }
            | Self::Rallied(..) => Topic::Rally,
            Self::Checked { .. } => Topic::Morale,
            Self::Advanced(..) => Topic::Advance,
            Self::Replaced(..) => Topic::Replacements,
            Self::Supply { .. } => Topic::Supply,
            Self::Hid(..) | Self::Revealed { .. } => Topic::Hidden,
        })
    }

    pub fn roll(&self) -> Option<i32> {
        match self {
            Self::ChanceRolled { roll, .. }
            | Self::DelayRolled { roll, .. }
            | Self::Checked { roll, .. } => Some(*roll),
            Self::Fought(_, roll) => *roll,
            _ => None,
        }
    }
}
