//! The log in words. A marker is never told from its decoy, so every side may read the whole log.

use super::special_text::event_roll_in_words;
use crate::board::{Board, Place, UnitIx};
use crate::play::{EliminationCause, LogEntry, Occasion, Purchase, Ruling};
use crate::rules::{CombatKind, Ending, MoraleCheck, Odds, Verdict, signed};
use sandtable_format::model::{Effects, Kind, Order, codes_in};
use sandtable_format::wording::listed;

impl LogEntry {
    /// What happened and why, with the number of the rulebook's section if the game has one on it.
    pub fn describe(&self, board: &Board) -> String {
        board.cited(self.in_words(board), self.topic())
    }

    /// What happened and why, with no citation.
    pub fn in_words(&self, board: &Board) -> String {
        let mut sentence = self.sentence(board);
        // A name may bring a full stop of its own.
        if sentence.ends_with("..") {
            sentence.pop();
        }
        sentence
    }

    fn sentence(&self, board: &Board) -> String {
        let name = |unit: &UnitIx| board.unit_name(*unit);
        let place = |place: &Place| board.place_name(*place);
        let said = |unit: &UnitIx, predicate: &str| board.said_of(&[*unit], predicate);
        let act = |units: &[UnitIx], verb: &str| units_act(units, verb, board);
        match self {
            Self::PhaseBegan { turn, phase } => {
                let turn = board.scenario.turn_with_name(*turn);
                format!("Turn {turn} · {}", board.phase_name(*phase))
            }
            Self::ChitDrawn(phase) => {
                let formation = board.chit(*phase).map(|chit| board.chit_name(chit));
                format!("The chit of {} is drawn.", formation.unwrap_or_default())
            }
            Self::SetUp(units, at) => format!("{} up in {}.", act(units, "set"), place(at)),
            Self::Arrived(units, at) => format!("{} in {}.", act(units, "arrive"), place(at)),
            Self::ChanceRolled {
                arrival,
                span,
                roll,
            } => {
                let arrival = board.arrival_name(*arrival);
                let outcome = if span.contains(*roll) {
                    "due now"
                } else {
                    "not this turn"
                };
                format!("The roll for {arrival} is {roll}, and needs to be {span}: {outcome}.")
            }
            Self::Drawn(pool, unit) => {
                let pool = board.arrival_name(*pool);
                said(unit, &format!("is drawn from “{pool}”."))
            }
            Self::Moved { units, path } => move_in_words(units, path, board),
            Self::Stopped(units, Some(rule)) => {
                format!("{}, by {}.", act(units, "stop"), board.rule_name(*rule))
            }
            Self::Stopped(units, None) => {
                format!("{} in an enemy zone of control.", act(units, "stop"))
            }
            Self::DelayRolled {
                units,
                at,
                span,
                roll,
            } => {
                let they_roll = act(units, "roll");
                let at = place(at);
                let outcome = if span.contains(*roll) {
                    "delayed"
                } else {
                    "no delay"
                };
                format!("{they_roll} {roll} in {at}, which delays on {span}: {outcome}.")
            }
            Self::CutShort(refusal) => {
                format!("The move goes no further. {}", refusal.in_words(board))
            }
            Self::Turned(units, at) => format!("{} around in {}.", act(units, "turn"), place(at)),
            Self::Spent { units, on, by } => payment_in_words(units, *on, *by, board),
            Self::Exited(unit) => said(unit, "exits the map."),
            Self::Eliminated(unit, cause) => said(unit, &format!("{}.", cause.in_words(board))),
            Self::Fought(odds, roll) => combat_in_words(odds, *roll, board),
            Self::Reduced { unit, .. } => said(unit, "loses a step."),
            Self::Became(unit, Order::Routed) => said(unit, "routs."),
            Self::Became(unit, _) => said(unit, "is disrupted."),
            Self::RunsAgain(unit) => said(unit, "runs again."),
            Self::Checked {
                check,
                occasion,
                roll,
            } => morale_check_in_words(check, *occasion, *roll, board),
            Self::Rallied(unit, Order::Good) => said(unit, "rallies, and is in good order."),
            Self::Rallied(unit, _) => said(unit, "rallies, and is now only disrupted."),
            Self::Retreated {
                unit,
                path,
                is_routed,
                displaced_by,
            } => {
                let verb = match displaced_by {
                    Some(friend) => format!("makes way for {},", name(friend)),
                    None if *is_routed => "runs".into(),
                    None => "retreats".into(),
                };
                let path: Vec<_> = path.iter().map(place).collect();
                said(unit, &format!("{verb} {}.", path.join(" → ")))
            }
            Self::Advanced { units, hex, .. } => {
                format!("{} into {}.", act(units, "advance"), board.hex_name(*hex))
            }
            Self::Replaced(unit, None) => said(unit, "takes a replacement step."),
            Self::Replaced(unit, Some(hex)) => {
                said(unit, &format!("is rebuilt in {}.", board.hex_name(*hex)))
            }
            Self::Supply { unit, is_supplied } if *is_supplied => said(unit, "is in supply again."),
            Self::Supply { unit, .. } => said(unit, "is out of supply."),
            Self::Hid(marker, at) => {
                let force = name(marker);
                format!("{force} has two markers in {}. One is a decoy.", place(at))
            }
            Self::NotHidden(units, refusal) => {
                let reason = refusal.in_words(board);
                format!("{} in the open. {reason}", act(units, "start"))
            }
            Self::Revealed {
                marker,
                place,
                units,
            } => revealing_in_words(*marker, *place, units, board),
            Self::Umpired(ruling) => format!("The umpire {}.", ruling.in_words(board)),
            Self::UmpireRolled(die, roll) => format!("The umpire's {die} rolls {roll}."),
            Self::Ordered(given) => given.in_words(board),
            Self::EventRolled {
                rule,
                unit,
                span,
                roll,
            } => event_roll_in_words(*rule, *unit, *span, *roll, board),
            Self::Special(rule, done) => {
                format!("{}: {}.", board.rule_name(*rule), done.in_words(board))
            }
            Self::Triggered(arrival) => {
                format!("The condition for {} is met.", board.arrival_name(*arrival))
            }
            Self::Condition(id, holds) => {
                let name = board.game().name_of(Kind::Condition, id);
                format!("“{name}” {}.", if *holds { "now holds" } else { "is over" })
            }
            Self::GameOver(ending) => ending_in_words(*ending, board),
        }
    }
}

fn ending_in_words(ending: Ending, board: &Board) -> String {
    let mut text = match ending.verdict {
        Verdict::Won(side) => format!(
            "The game is over, with victory for {}",
            board.side_name(side)
        ),
        Verdict::Draw => "The game is over, and drawn".into(),
    };
    if let Some(outcome) = ending.outcome {
        text += &format!(": {}", board[outcome].name);
    }
    text + "."
}

/// The units' name with a verb that agrees with it: “The Guard moves”.
fn units_act(units: &[UnitIx], verb: &str, board: &Board) -> String {
    board.said_of(units, &format!("{verb}s"))
}

fn move_in_words(units: &[UnitIx], path: &[Place], board: &Board) -> String {
    let name = |place: &Place| board.place_name(*place);
    let from = path.first().map(name).unwrap_or_default();
    let to = path.last().map(name).unwrap_or_default();
    if let [Place::Box(_), .., Place::Hex(_)] = path {
        let they_enter = units_act(units, "enter", board);
        return format!("{they_enter} the map from {from}, to {to}.");
    }
    format!("{} from {from} to {to}.", units_act(units, "move", board))
}

fn payment_in_words(
    units: &[UnitIx],
    purchase: Purchase,
    commander: Option<UnitIx>,
    board: &Board,
) -> String {
    let payer = match commander {
        Some(commander) => board.unit_name(commander),
        None => "The pool".into(),
    };
    let bought = match purchase {
        Purchase::ExtraBox => "an extra box",
        Purchase::SkipDelay => "no delay roll",
    };
    let group = board.group_name(units);
    format!("{payer} pays a command point: {bought} for {group}.")
}

fn combat_in_words(odds: &Odds, roll: Option<i32>, board: &Board) -> String {
    let they_attack = match odds.combat_kind {
        CombatKind::Melee if odds.attackers.is_empty() => {
            units_act(&odds.supporters, "bombard", board)
        }
        CombatKind::Melee => units_act(&odds.attackers, "attack", board),
        CombatKind::Fire => units_act(&odds.attackers, "shoot", board) + " at",
    };
    let mut text = format!("{they_attack} {}", odds.targets_in_words(board));
    if !odds.attackers.is_empty() && !odds.supporters.is_empty() {
        text += &format!(", supported by {}", board.group_name(&odds.supporters));
    }
    if !odds.defending_supporters.is_empty() {
        let guns = board.group_name(&odds.defending_supporters);
        text += &format!(", against the fire of {guns}");
    }
    text += &format!(": {}", odds.explain(roll, board));
    if odds.attackers.is_empty() && roll.is_some_and(|roll| harms_attacker(&odds.cell(roll), board))
    {
        text += ", but guns that bombard take no result";
    }
    text + "."
}

fn morale_check_in_words(
    check: &MoraleCheck,
    occasion: Occasion,
    roll: i32,
    board: &Board,
) -> String {
    let checks = occasion.in_words(board);
    let rolled = check.explain(roll, board);
    let passes = check.passing().contains(roll);
    let verb = if passes { "passes" } else { "fails" };
    // Both verbs must agree with the unit's name, so they are said together and then parted.
    let both = board.said_of(&[check.unit], &format!("{checks} and {verb}"));
    let (checks, verb) = both.rsplit_once(" and ").unwrap_or_default();
    format!("{checks}: {rolled}, and {verb}.")
}

fn harms_attacker(cell: &str, board: &Board) -> bool {
    let mut results = codes_in(cell).filter_map(|code| board.game().results.get(code));
    results.any(|result| result.attacker != Effects::default())
}

fn revealing_in_words(marker: UnitIx, place: Place, units: &[UnitIx], board: &Board) -> String {
    let marker = board.unit_name(marker);
    let place = board.place_name(place);
    if units.is_empty() {
        return format!("{marker} in {place} is a decoy.");
    }
    let names: Vec<_> = units.iter().map(|&unit| board.unit_name(unit)).collect();
    format!("{marker} in {place} is real: {}.", listed(&names))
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
                let hex = board.hex_name(hex);
                format!("checks morale for meeting a routed unit in {hex}")
            }
            Self::Rally => "tries to rally".into(),
        }
    }
}

impl Ruling {
    fn in_words(&self, board: &Board) -> String {
        let name = |unit: &UnitIx| board.unit_name(*unit);
        match self {
            Self::Move(units, to) => {
                let group = board.group_name(units);
                format!("puts {group} in {}", board.place_name(*to))
            }
            Self::Flip(unit) => format!("flips {}", name(unit)),
            Self::Mark(unit, Order::Good) => format!("puts {} in good order", name(unit)),
            Self::Mark(unit, order) => format!("marks {} {}", name(unit), order.word()),
            Self::Remove(unit) => format!("removes {}", name(unit)),
            Self::SkipTo(turn) => format!("skips to turn {turn}"),
            Self::Set(state, bearer) => {
                format!("marks {} {}", bearer.name(board), board[*state].name)
            }
            Self::Clear(state, bearer) => {
                format!(
                    "takes the {} marker off {}",
                    board[*state].name,
                    bearer.name(board)
                )
            }
            Self::Tally(tally, value) => format!("sets {} to {value}", board[*tally].name),
            Self::Score(side, points) => {
                format!(
                    "changes the score of {} by {}",
                    board.side_name(*side),
                    signed(*points)
                )
            }
            Self::Roll(die) => format!("calls for a roll of {die}"),
        }
    }
}
