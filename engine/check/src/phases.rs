//! Phases in which nothing can act, and what has no phase to act in.

use super::{Chapter, Check, Code, Fix, Part, Report, Run, Severity, Subject, schedule};
use sandtable_format::document::Value;
use sandtable_format::model::{Kind, PhaseKind, paths};
use sandtable_rules::board::{Board, PhaseSpec, SideIx, UnitIx};

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&IDLE_PHASE, &MISSING_PHASE]);

pub(super) const IDLE_PHASE: Code = Code {
    name: "idle-phase",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "No unit of the game could act in a phase, such as a fire phase for a side that has no fire factors.",
    matters: "Players must end an empty phase every turn, and its side or types may be wrong.",
    cure: "Correct its side or types, or take it out of the sequence.",
    rests_on: &[Part::Forces, Part::Rules, Part::Placing],
};

pub(super) const MISSING_PHASE: Code = Code {
    name: "missing-phase",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "Units have movement points, a fire factor or replacements, and no phase in which to use them.",
    matters: "The numbers on their counters never count.",
    cure: "Add such a phase for their side, or widen the types of one.",
    rests_on: &[Part::Forces, Part::Rules],
};

/// Whether a unit's counter lets it do anything in a kind of phase.
fn is_able(board: &Board, unit: UnitIx, kind: PhaseKind) -> bool {
    let counter = board.counter(unit);
    match kind {
        PhaseKind::Fire | PhaseKind::DefensiveFire => {
            counter.fire.iter().any(|rating| rating.0 > 0.0)
        }
        PhaseKind::Combat | PhaseKind::Rally | PhaseKind::Replace => board.is_combat(unit),
        PhaseKind::Move | PhaseKind::Reinforce | PhaseKind::Activate => true,
    }
}

/// The scenarios share their sequence, so it is judged by all the game's units.
fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    let rules = &subject.board.game().rules;
    // Otherwise a phase could not be compiled, and an error says why.
    if board.sequence.len() == rules.sequence.len() {
        let phases: indexmap::IndexMap<_, _> = rules.sequence.iter().zip(&board.sequence).collect();
        for (id, why) in phases
            .into_iter()
            .filter_map(|(id, phase)| Some((id, why_idle(board, phase)?)))
        {
            let headline = format!(
                "Nothing can act in the phase “{}”: {why}.",
                subject.name(Kind::Phase, id)
            );
            let rest = Value::list(rules.sequence.iter().filter(|&other| other != id));
            report
                .hint(
                    &IDLE_PHASE,
                    paths::phase(id),
                    headline,
                    "Take it out of the sequence, or give it something to do.",
                )
                .fix([Fix::set(
                    "Take it out of the sequence",
                    paths::rules().key("sequence"),
                    rest,
                )]);
        }
    }
    if !report.has(&schedule::NEVER_ARRIVES) {
        for side in board.sides() {
            missing_phases(subject, side, report);
        }
    }
}

fn why_idle(board: &Board, phase: &PhaseSpec) -> Option<String> {
    let scenarios = || board.game().scenarios.values();
    if phase.kind == PhaseKind::Activate {
        let has_steps = |spec: &sandtable_format::model::Phase| {
            spec.kind != Some(phase.kind) || !spec.steps.is_empty()
        };
        let is_ready =
            board.units().next().is_some() && board.game().rules.phases.values().all(has_steps);
        return (is_ready && phase.chits.is_empty())
            .then(|| "no formation with units has a chit".into());
    }
    // A side with no units at all is only unfinished.
    let side = phase
        .side
        .filter(|&side| board.units().any(|unit| board[unit].side == Some(side)))?;
    let name = board.side_name(side);
    let acting = || board.units().filter(|&unit| board.acts_in(unit, phase));
    match phase.kind {
        _ if acting().next().is_none() => Some(format!("{name} has no unit of its types")),
        PhaseKind::Fire | PhaseKind::DefensiveFire
            if !acting().any(|unit| is_able(board, unit, phase.kind)) =>
        {
            Some(format!("none of its {name} units has a fire factor"))
        }
        kind if !acting().any(|unit| is_able(board, unit, kind)) => {
            Some(format!("it has no {name} combat unit"))
        }
        PhaseKind::Replace
            if scenarios().all(|it| {
                it.replacements
                    .get(&board[side].id)
                    .is_none_or(|it| it.per_turn == 0)
            }) =>
        {
            Some(format!("no scenario gives {name} replacements"))
        }
        PhaseKind::Reinforce if scenarios().all(|it| it.reinforcements.is_empty()) => {
            Some("no scenario has reinforcements".into())
        }
        _ => None,
    }
}

fn missing_phases(subject: &Subject, side: SideIx, report: &mut Report) {
    let board = subject.board;
    let has_steps = board
        .scenario
        .replacements
        .get(&board[side].id)
        .is_some_and(|rule| rule.per_turn > 0);
    type Need<'a> = (&'a str, &'a [PhaseKind], &'a dyn Fn(UnitIx) -> bool);
    let needs: [Need; 3] = [
        ("move", &[PhaseKind::Move], &|unit| {
            board
                .counter(unit)
                .movement
                .at(1)
                .is_some_and(|points| points > 0.0)
        }),
        (
            "fire",
            &[PhaseKind::Fire, PhaseKind::DefensiveFire],
            &|unit| is_able(board, unit, PhaseKind::Fire),
        ),
        ("take replacements", &[PhaseKind::Replace], &|unit| {
            has_steps && board.is_combat(unit)
        }),
    ];
    for (verb, kinds, could) in needs {
        let phases: Vec<_> = board
            .phases()
            .filter(|phase| kinds.contains(&phase.kind))
            .collect();
        let able: Vec<_> = board
            .units()
            .filter(|&unit| board[unit].side == Some(side) && could(unit))
            .collect();
        let left_out: Vec<_> = able
            .iter()
            .copied()
            .filter(|&unit| !phases.iter().any(|phase| board.acts_in(unit, phase)))
            .collect();
        // Replacements may well be for some types only.
        if !left_out.is_empty() && (kinds != [PhaseKind::Replace] || left_out.len() == able.len()) {
            let headline = format!("No phase lets {} {verb}.", board.group_name(&left_out));
            let advice = format!(
                "Give {} such a phase, or widen the types of one.",
                board.side_name(side)
            );
            let about = format!("{} {verb}", board[side].id);
            report
                .hint(
                    &MISSING_PHASE,
                    paths::rules().key("sequence"),
                    headline,
                    advice,
                )
                .about(about);
        }
    }
}
