//! Events in words. A marker is never told from its decoy, so every side may read the whole log.

use super::{EliminationCause, Event, Occasion, Purchase, Ruling};
use crate::board::{Board, Place, Status, UnitIx};
use crate::rules::{CombatKind, victory::Verdict};
use sandtable_format::model::Order;
use sandtable_format::wording::listed;

impl Event {
    /// What happened and why, with the number of the rulebook's section if the game has one on it.
    pub fn describe(&self, board: &Board) -> String {
        board.cited(self.in_words(board), self.topic())
    }

    pub fn in_words(&self, board: &Board) -> String {
        // A name may bring a full stop of its own.
        let sentence = self.sentence(board);
        if sentence.ends_with("..") {
            sentence[..sentence.len() - 1].into()
        } else {
            sentence
        }
    }

    fn sentence(&self, board: &Board) -> String {
        let place = |place: &Place| board.place_name(*place);
        let name = |unit: &UnitIx| board.unit_name(*unit);
        let hex = |hex| board.place_name(Place::Hex(hex));
        let act = |units: &[UnitIx], verb: &str| {
            format!(
                "{} {verb}{}",
                board.group_name(units),
                if units.len() == 1 { "s" } else { "" }
            )
        };
        match self {
            Self::PhaseBegan { turn, phase } => {
                format!("Turn {turn} · {}", board.phase_name(*phase))
            }
            Self::ChitDrawn(phase) => {
                format!(
                    "The chit of {} is drawn.",
                    board
                        .chit(*phase)
                        .map(|chit| board.chit_name(chit))
                        .unwrap_or_default()
                )
            }
            Self::Arrived(units, at) => format!("{} in {}.", act(units, "arrive"), place(at)),
            Self::ChanceRolled {
                arrival,
                span,
                roll,
            } => {
                let outcome = if span.contains(*roll) {
                    "due now"
                } else {
                    "not this turn"
                };
                format!(
                    "The roll for {} is {roll}, and needs to be {span}: {outcome}.",
                    board.arrival_name(*arrival)
                )
            }
            Self::Drawn(pool, unit) => {
                format!(
                    "{} is drawn from “{}”.",
                    board.unit_name(*unit),
                    board.arrival_name(*pool)
                )
            }
            Self::Moved { units, path } => {
                let from = path.first().map(place).unwrap_or_default();
                let to = path.last().map(place).unwrap_or_default();
                match path[..] {
                    [Place::Box(_), .., Place::Hex(_)] => {
                        format!("{} the map from {from}, to {to}.", act(units, "enter"))
                    }
                    _ => format!("{} from {from} to {to}.", act(units, "move")),
                }
            }
            Self::Stopped(units) => format!("{} in an enemy zone of control.", act(units, "stop")),
            Self::DelayRolled {
                units,
                at,
                span,
                roll,
            } => {
                let outcome = if span.contains(*roll) {
                    "delayed"
                } else {
                    "no delay"
                };
                format!(
                    "{} {roll} in {}, which delays on {span}: {outcome}.",
                    act(units, "roll"),
                    place(at)
                )
            }
            Self::CutShort(refusal) => {
                format!("The move goes no further. {}", refusal.in_words(board))
            }
            Self::Turned(units, at) => format!("{} around in {}.", act(units, "turn"), place(at)),
            Self::Spent { units, on, by } => {
                let payer = by.map_or("The pool".into(), |commander| board.unit_name(commander));
                let what = if *on == Purchase::ExtraBox {
                    "an extra box"
                } else {
                    "no delay roll"
                };
                format!(
                    "{payer} pays a command point: {what} for {}.",
                    board.group_name(units)
                )
            }
            Self::Exited(unit) => format!("{} exits the map.", name(unit)),
            Self::Eliminated(unit, cause) => format!("{} {}.", name(unit), cause.in_words(board)),
            Self::Fought(odds, roll) => {
                let blow = if odds.combat_kind == CombatKind::Melee {
                    act(&odds.attackers, "attack")
                } else {
                    act(&odds.attackers, "shoot") + " at"
                };
                format!("{blow} {}: {}.", hex(odds.hex), odds.explain(*roll, board))
            }
            Self::Reduced { unit, .. } => format!("{} loses a step.", name(unit)),
            Self::Became(unit, Status::Routed) => format!("{} routs.", name(unit)),
            Self::Became(unit, _) => format!("{} is disrupted.", name(unit)),
            Self::RunsAgain(unit) => format!("{} runs again.", name(unit)),
            Self::Checked {
                check,
                occasion,
                roll,
            } => {
                let outcome = if check.passing().contains(*roll) {
                    "passes"
                } else {
                    "fails"
                };
                format!(
                    "{} {}: {}, and {outcome}.",
                    name(&check.unit),
                    occasion.in_words(board),
                    check.explain(*roll, board)
                )
            }
            Self::Rallied(unit, Status::Good) => {
                format!("{} rallies, and is in good order.", name(unit))
            }
            Self::Rallied(unit, _) => format!("{} rallies, and is now only disrupted.", name(unit)),
            Self::Retreated {
                unit,
                path,
                is_routed,
            } => {
                let path: Vec<_> = path.iter().map(place).collect();
                format!(
                    "{} {} {}.",
                    name(unit),
                    if *is_routed { "runs" } else { "retreats" },
                    path.join(" → ")
                )
            }
            Self::Advanced(units, into) => {
                format!("{} into {}.", act(units, "advance"), hex(*into))
            }
            Self::Replaced(unit, None) => format!("{} takes a replacement step.", name(unit)),
            Self::Replaced(unit, Some(at)) => format!("{} is rebuilt in {}.", name(unit), hex(*at)),
            Self::Supply {
                unit,
                is_supplied: true,
            } => format!("{} is in supply again.", name(unit)),
            Self::Supply {
                unit,
                is_supplied: false,
            } => format!("{} is out of supply.", name(unit)),
            Self::Hid(marker, at) => format!(
                "{} has two markers in {}. One is a decoy.",
                name(marker),
                place(at)
            ),
            Self::NotHidden(units, why) => format!(
                "{} in the open. {}",
                act(units, "start"),
                why.in_words(board)
            ),
            Self::Revealed {
                marker,
                place: at,
                units,
            } if units.is_empty() => {
                format!("{} in {} is a decoy.", name(marker), place(at))
            }
            Self::Revealed {
                marker,
                place: at,
                units,
            } => {
                format!(
                    "{} in {} is real: {}.",
                    name(marker),
                    place(at),
                    listed(&units.iter().map(name).collect::<Vec<_>>())
                )
            }
            Self::Umpired(ruling) => format!("The umpire {}.", ruling.in_words(board)),
            Self::GameOver(Verdict::Won(side)) => {
                format!(
                    "The game is over, with victory for {}.",
                    board.side_name(*side)
                )
            }
            Self::GameOver(Verdict::Draw) => "The game is over, and drawn.".into(),
        }
    }
}

impl EliminationCause {
    fn in_words(self, board: &Board) -> String {
        match self {
            Self::Result | Self::Umpire => "is eliminated".into(),
            Self::LastStep => "loses its last step and is eliminated".into(),
            Self::NoRetreat => "has no path of retreat and is eliminated".into(),
            Self::NoRun => "has nowhere to run and is eliminated".into(),
            Self::NoWayOn => "can neither stay nor move on, and is eliminated".into(),
            Self::LeftMap => "leaves the map and is eliminated".into(),
            Self::Overrun(at) => {
                format!("is caught alone in {} and eliminated", board.place_name(at))
            }
            Self::Stacking => "is eliminated for being over the stacking limit".into(),
        }
    }
}

impl Occasion {
    /// What a unit does, and why.
    pub fn in_words(self, board: &Board) -> String {
        match self {
            Self::Result => "checks morale".into(),
            Self::PassedThrough(_) => "checks morale as a routed unit passes through".into(),
            Self::Entered(hex) => {
                format!(
                    "checks morale for meeting a routed unit in {}",
                    board.place_name(Place::Hex(hex))
                )
            }
            Self::Rally => "tries to rally".into(),
        }
    }
}

impl Ruling {
    fn in_words(&self, board: &Board) -> String {
        match *self {
            Self::Move(ref units, to) => format!(
                "puts {} in {}",
                board.group_name(units),
                board.place_name(to)
            ),
            Self::Flip(unit) => format!("flips {}", board.unit_name(unit)),
            Self::Mark(unit, Order::Good) => {
                format!("puts {} in good order", board.unit_name(unit))
            }
            Self::Mark(unit, order) => format!("marks {} {}", board.unit_name(unit), order.word()),
            Self::Remove(unit) => format!("removes {}", board.unit_name(unit)),
            Self::SkipTo(turn) => format!("skips to turn {turn}"),
        }
    }
}
