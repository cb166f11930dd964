//! What has happened, and how the log tells it.

use super::Purchase;
use crate::board::{ArrivalIx, Board, Place, SideIx, UnitIx};
use crate::model::Span;
use crate::rules::{Refusal, victory::Verdict};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    PhaseBegan {
        turn: u32,
        phase: usize,
    },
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
    LeftMap {
        unit: UnitIx,
        exits: bool,
    },
    Overrun(UnitIx, Place),
    LostToStacking(UnitIx),
    GameOver(Verdict),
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
            | Self::Spent { units, .. } => units.first()?,
            Self::Drawn(_, unit) | Self::LeftMap { unit, .. } | Self::Overrun(unit, _) | Self::LostToStacking(unit) => {
                unit
            }
            Self::ChanceRolled { arrival, .. } => board[*arrival].units.first()?,
            Self::PhaseBegan { .. } | Self::CutShort(_) | Self::GameOver(_) => return None,
        };
        board[*unit].side
    }

    pub fn roll(&self) -> Option<i32> {
        match self {
            Self::ChanceRolled { roll, .. } | Self::DelayRolled { roll, .. } => Some(*roll),
            _ => None,
        }
    }

    pub fn describe(&self, board: &Board) -> String {
        let place = |place: &Place| board.place_name(*place);
        let act = |units: &[UnitIx], verb: &str| {
            format!("{} {verb}{}", board.group_name(units), if units.len() == 1 { "s" } else { "" })
        };
        match self {
            Self::PhaseBegan { turn, phase } => format!("Turn {turn} · {}", board.sequence[*phase].name),
            Self::Arrived(units, at) => format!("{} in {}.", act(units, "arrive"), place(at)),
            Self::ChanceRolled { arrival, span, roll } => {
                let outcome = if span.contains(*roll) { "due now" } else { "not this turn" };
                format!("The roll for {} is {roll}, and needs to be {span}: {outcome}.", board.arrival_name(*arrival))
            }
            Self::Drawn(pool, unit) => {
                format!("{} is drawn from {}.", board.unit_name(*unit), board.arrival_name(*pool))
            }
            Self::Moved { units, path } => {
                let (from, to) =
                    (path.first().map(place).unwrap_or_default(), path.last().map(place).unwrap_or_default());
                match path[..] {
                    [Place::Box(_), .., Place::Hex(_)] => {
                        format!("{} the map from {from}, to {to}.", act(units, "enter"))
                    }
                    _ => format!("{} from {from} to {to}.", act(units, "move")),
                }
            }
            Self::Stopped(units) => format!("{} in an enemy zone of control.", act(units, "stop")),
            Self::DelayRolled { units, at, span, roll } => {
                let outcome = if span.contains(*roll) { "delayed" } else { "no delay" };
                format!("{} {roll} in {}, which delays on {span}: {outcome}.", act(units, "roll"), place(at))
            }
            Self::CutShort(refusal) => format!("The move goes no further. {}", refusal.explain(board)),
            Self::Turned(units, at) => format!("{} around in {}.", act(units, "turn"), place(at)),
            Self::Spent { units, on, by } => {
                let payer = by.map_or("The pool".into(), |commander| board.unit_name(commander));
                let what = if *on == Purchase::ExtraBox { "an extra box" } else { "no delay roll" };
                format!("{payer} pays a command point: {what} for {}.", board.group_name(units))
            }
            Self::LeftMap { unit, exits: true } => format!("{} exits the map.", board.unit_name(*unit)),
            Self::LeftMap { unit, exits: false } => {
                format!("{} leaves the map and is eliminated.", board.unit_name(*unit))
            }
            Self::Overrun(unit, at) => {
                format!("{} is caught alone in {} and eliminated.", board.unit_name(*unit), place(at))
            }
            Self::LostToStacking(unit) => {
                format!("{} is eliminated for being over the stacking limit.", board.unit_name(*unit))
            }
            Self::GameOver(Verdict::Won(side)) => {
                format!("The game is over, with victory for {}.", board.side_name(*side))
            }
            Self::GameOver(Verdict::Draw) => "The game is over, and drawn.".into(),
        }
    }
}
