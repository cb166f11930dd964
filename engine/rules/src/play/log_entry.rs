//! What has happened. `record/log_text.rs` has the words for it.

use super::{Done, GivenOrder, Occasion, Purchase, Ruling};
use crate::board::{ArrivalIx, Board, PhaseIx, Place, RuleIx, SideIx, UnitIx};
use crate::rules::{Ending, MoraleCheck, Odds, Refusal};
use sandtable_format::hex::Hex;
use sandtable_format::model::{ConditionId, Die, Order, Span, Topic};
use std::sync::Arc;

/// Something that has happened in a game, and is a line of its log.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    PhaseBegan {
        turn: u32,
        phase: PhaseIx,
    },
    ChitDrawn(PhaseIx),
    /// K9: the units are placed before play begins.
    SetUp(Vec<UnitIx>, Place),
    Arrived(Vec<UnitIx>, Place),
    ChanceRolled {
        arrival: ArrivalIx,
        span: Span,
        roll: i32,
    },
    /// The unit has come up from the pool.
    Drawn(ArrivalIx, UnitIx),
    /// The path begins where the units stood.
    Moved {
        units: Vec<UnitIx>,
        path: Vec<Place>,
    },
    /// A ban or, with none, an enemy zone of control has ended the move.
    Stopped(Vec<UnitIx>, Option<RuleIx>),
    DelayRolled {
        units: Vec<UnitIx>,
        at: Place,
        span: Span,
        roll: i32,
    },
    /// Steps that were held for a roll proved illegal.
    CutShort(Refusal),
    Turned(Vec<UnitIx>, Place),
    /// A command point was spent, by a commander or else from the pool.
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
    /// The unit is disrupted, or routs.
    Became(UnitIx, Order),
    RunsAgain(UnitIx),
    /// A unit has rolled against its morale.
    Checked {
        check: MoraleCheck,
        occasion: Occasion,
        roll: i32,
    },
    Rallied(UnitIx, Order),
    /// The path begins where the unit stood.
    Retreated {
        unit: UnitIx,
        path: Vec<Place>,
        is_routed: bool,
        /// K7: the unit that it makes room for.
        displaced_by: Option<UnitIx>,
    },
    Advanced {
        units: Vec<UnitIx>,
        /// The hex that each has come from.
        origins: Vec<Hex>,
        hex: Hex,
    },
    /// With a hex, the unit has come back there.
    Replaced(UnitIx, Option<Hex>),
    Supply {
        unit: UnitIx,
        is_supplied: bool,
    },
    /// A force has hidden under this marker and its decoy.
    Hid(UnitIx, Place),
    /// A force that the scenario hides has had to start in the open.
    NotHidden(Vec<UnitIx>, Refusal),
    /// A decoy has no units.
    Revealed {
        marker: UnitIx,
        place: Place,
        units: Vec<UnitIx>,
    },
    /// E1: one of the designer's orders is given.
    Ordered(GivenOrder),
    /// E2: the roll for an event's `chance`.
    EventRolled {
        rule: RuleIx,
        unit: Option<UnitIx>,
        span: Span,
        roll: i32,
    },
    /// A special rule has done something.
    Special(RuleIx, Done),
    /// O1: the test of a reinforcement has held.
    Triggered(ArrivalIx),
    /// O2: the test of a turn condition has begun, or ceased, to hold.
    Condition(ConditionId, bool),
    Umpired(Ruling),
    UmpireRolled(Die, i32),
    GameOver(Ending),
}

/// Why a unit is eliminated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EliminationCause {
    /// C3: a combat result eliminates it outright.
    Result,
    /// C3: it loses its last step.
    LastStep,
    /// C4: it has no path of retreat.
    NoRetreat,
    /// R6: it is routed, and has no path.
    NoRun,
    /// R7: it can neither stay in its hex nor move on.
    NoWayOn,
    /// M5: it leaves the map, and no victory condition scores that.
    LeftMap,
    /// C5: it is a leader or an HQ, and is caught alone here.
    Overrun(Place),
    /// M3: there is no room for it.
    Stacking,
    /// The umpire removes it.
    Umpire,
}

impl LogEntry {
    /// The side that it happened to.
    pub fn side(&self, board: &Board) -> Option<SideIx> {
        let unit = match self {
            Self::SetUp(units, _)
            | Self::Arrived(units, _)
            | Self::Moved { units, .. }
            | Self::Stopped(units, _)
            | Self::DelayRolled { units, .. }
            | Self::Turned(units, _)
            | Self::Spent { units, .. }
            | Self::Advanced { units, .. }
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
            Self::Fought(odds, _) => odds.attackers.first().or(odds.supporters.first())?,
            Self::Checked { check, .. } => &check.unit,
            Self::Ordered(GivenOrder { unit, .. }) | Self::EventRolled { unit, .. } => {
                unit.as_ref()?
            }
            Self::Special(_, Done::Scored(side, _)) => return Some(*side),
            Self::Special(_, done) => return board[done.unit()?].side,
            Self::ChanceRolled { arrival, .. } | Self::Triggered(arrival) => {
                board[*arrival].units.first()?
            }
            Self::ChitDrawn(phase) => return board.chit(*phase).map(|chit| chit.side),
            Self::PhaseBegan { .. }
            | Self::CutShort(_)
            | Self::Condition(..)
            | Self::Umpired(_)
            | Self::UmpireRolled(..)
            | Self::GameOver(_) => {
                return None;
            }
        };
        board[*unit].side
    }

    /// The rule that brought it about.
    pub fn topic(&self) -> Option<Topic> {
        let topic = match self {
            Self::PhaseBegan { .. }
            | Self::Condition(..)
            | Self::Umpired(_)
            | Self::UmpireRolled(..) => return None,
            // A special rule gives its own section with its name.
            Self::Ordered(_)
            | Self::EventRolled { .. }
            | Self::Special(..)
            | Self::Stopped(_, Some(_)) => return None,
            Self::CutShort(refusal) | Self::NotHidden(_, refusal) => refusal.topic()?,
            Self::Eliminated(_, cause) => cause.topic()?,
            Self::ChitDrawn(_) => Topic::ACTIVATION,
            Self::SetUp(..)
            | Self::Arrived(..)
            | Self::ChanceRolled { .. }
            | Self::Triggered(_) => Topic::REINFORCEMENTS,
            Self::Drawn(..) => Topic::POOLS,
            Self::Moved { path, .. } if matches!(path[..], [Place::Box(_), ..]) => Topic::TRACKS,
            Self::Moved { .. } => Topic::MOVEMENT,
            Self::Stopped(_, None) => Topic::ZONES,
            Self::DelayRolled { .. } | Self::Turned(..) => Topic::TRACKS,
            Self::Spent { .. } => Topic::COMMAND_POINTS,
            Self::Exited(_) | Self::GameOver(_) => Topic::VICTORY,
            Self::Fought(odds, _) => odds.combat_kind.topic(),
            Self::Became(_, Order::Routed) | Self::RunsAgain(_) => Topic::ROUT,
            Self::Became(..) => Topic::DISRUPTION,
            Self::Retreated { is_routed, .. } if *is_routed => Topic::ROUT,
            Self::Reduced { by_rout, .. } if *by_rout => Topic::ROUT,
            Self::Reduced { .. } => Topic::RESULTS,
            Self::Retreated { .. } => Topic::RETREAT,
            Self::Checked { occasion, .. } if *occasion == Occasion::Rally => Topic::RALLY,
            Self::Checked { .. } => Topic::MORALE,
            Self::Rallied(..) => Topic::RALLY,
            Self::Advanced { .. } => Topic::ADVANCE,
            Self::Replaced(..) => Topic::REPLACEMENTS,
            Self::Supply { .. } => Topic::SUPPLY,
            Self::Hid(..) | Self::Revealed { .. } => Topic::HIDDEN,
        };
        Some(topic)
    }

    /// The roll that decided it, if one did.
    pub fn roll(&self) -> Option<i32> {
        match self {
            Self::ChanceRolled { roll, .. }
            | Self::DelayRolled { roll, .. }
            | Self::EventRolled { roll, .. }
            | Self::UmpireRolled(_, roll)
            | Self::Checked { roll, .. } => Some(*roll),
            Self::Fought(_, roll) | Self::Special(_, Done::Tally { roll, .. }) => *roll,
            _ => None,
        }
    }

    /// The special rules that it names.
    pub fn rules(&self) -> Vec<RuleIx> {
        match self {
            Self::Ordered(GivenOrder { rule, .. })
            | Self::EventRolled { rule, .. }
            | Self::Special(rule, _)
            | Self::Stopped(_, Some(rule)) => vec![*rule],
            Self::CutShort(refusal) => Vec::from_iter(refusal.rule()),
            Self::Fought(odds, roll) => odds.rules(*roll),
            Self::Checked { check, .. } => {
                let adjustments = check.adjustments.iter();
                adjustments.filter_map(|it| it.cause.rule()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl EliminationCause {
    fn topic(self) -> Option<Topic> {
        match self {
            Self::Result | Self::LastStep => Some(Topic::RESULTS),
            Self::NoRetreat => Some(Topic::RETREAT),
            Self::NoRun | Self::NoWayOn => Some(Topic::ROUT),
            Self::LeftMap | Self::Overrun(_) => Some(Topic::MOVEMENT),
            Self::Stacking => Some(Topic::STACKING),
            Self::Umpire => None,
        }
    }
}
