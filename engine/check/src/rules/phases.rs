//! Phases in which nothing can act, and what has no phase to act in.

use crate::arrival::reinforcements;
use crate::machinery::{Chapter, Check, Code, Fix, Part, Report, Run, ScenarioAtStart, Severity};
use indexmap::IndexMap;
use sandtable_format::document::Value;
use sandtable_format::model::{Kind, Phase, PhaseKind, paths};
use sandtable_rules::board::{Board, PhaseSpec, SideIx, UnitIx};

pub(crate) const CHECK: Check = Check::new(Run::Scenario(run), &[&IDLE_PHASE, &MISSING_PHASE]);

pub(crate) const IDLE_PHASE: Code = Code {
    name: "idle-phase",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "No unit of the game could act in a phase, such as a fire phase for a side that has no \
        fire factors.",
    matters: "Players must end an empty phase every turn, and its side or types may be wrong.",
    cure: "Correct its side or types, or take it out of the sequence.",
    rests_on: &[Part::Forces, Part::Rules, Part::Placing],
};

pub(crate) const MISSING_PHASE: Code = Code {
    name: "missing-phase",
    chapter: Chapter::Rules,
    severities: &[Severity::Hint],
    means: "Units have movement points, a fire factor or replacements, and no phase in which to \
        use them.",
    matters: "The numbers on their counters never count.",
    cure: "Add such a phase for their side, or widen the types of one.",
    rests_on: &[Part::Forces, Part::Rules],
};

/// The scenarios share their sequence, so it is judged by all the game's units.
fn run(scenario: &ScenarioAtStart, report: &mut Report) {
    check_idle_phases(scenario, report);
    if !report.has(&reinforcements::NEVER_ARRIVES) {
        for side in scenario.board.sides() {
            check_missing_phases(scenario, side, report);
        }
    }
}

/// Whether a unit's counter lets it do anything in a kind of phase.
fn is_able(board: &Board, unit: UnitIx, kind: PhaseKind) -> bool {
    match kind {
        PhaseKind::Fire | PhaseKind::DefensiveFire => {
            board.counter(unit).fire.iter().any(|rating| rating.0 > 0.0)
        }
        PhaseKind::Combat | PhaseKind::Rally | PhaseKind::Replace => board.is_combat(unit),
        PhaseKind::Move | PhaseKind::Reinforce | PhaseKind::Activate | PhaseKind::Free => true,
    }
}

fn check_idle_phases(scenario: &ScenarioAtStart, report: &mut Report) {
    let board = scenario.board;
    let sequence = &board.game().rules.sequence;
    // If these differ, a phase could not be compiled, and an error says why.
    if board.sequence.len() != sequence.len() {
        return;
    }
    // A phase that is played twice is told once.
    let phases: IndexMap<_, _> = sequence.iter().zip(&board.sequence).collect();
    for (id, phase) in phases {
        let Some(why) = why_idle(board, phase) else {
            continue;
        };
        let name = scenario.name(Kind::Phase, id);
        let headline = format!("Nothing can act in the phase “{name}”: {why}.");
        let advice = "Take it out of the sequence, or give it something to do.";
        let rest = Value::list(sequence.iter().filter(|&other| other != id));
        let title = "Take it out of the sequence";
        report
            .hint(&IDLE_PHASE, paths::phase(id), headline, advice)
            .propose(Fix::set(title, paths::rules().key("sequence"), rest));
    }
}

fn why_idle(board: &Board, phase: &PhaseSpec) -> Option<String> {
    if phase.kind == PhaseKind::Activate {
        return why_activation_is_idle(board, phase);
    }
    if phase.kind == PhaseKind::Free {
        return None;
    }
    let side = phase.side?;
    // A side with no units at all is only unfinished.
    if !board.units().any(|unit| board[unit].side == Some(side)) {
        return None;
    }
    let name = board.side_name(side);
    let acting = || board.units().filter(|&unit| board.acts_in(unit, phase));
    if acting().next().is_none() {
        return Some(format!("{name} has no unit of its types"));
    }
    if !acting().any(|unit| is_able(board, unit, phase.kind)) {
        return Some(match phase.kind {
            PhaseKind::Fire | PhaseKind::DefensiveFire => {
                format!("none of its {name} units has a fire factor")
            }
            _ => format!("it has no {name} combat unit"),
        });
    }

    let scenarios = || board.game().scenarios.values();
    let has_replacements = scenarios()
        .filter_map(|scenario| scenario.replacements.get(&board[side].id))
        .any(|rule| rule.per_turn != 0);
    if phase.kind == PhaseKind::Replace && !has_replacements {
        return Some(format!("no scenario gives {name} replacements"));
    }
    let has_reinforcements = scenarios().any(|scenario| !scenario.reinforcements.is_empty());
    if phase.kind == PhaseKind::Reinforce && !has_reinforcements {
        return Some("no scenario has reinforcements".into());
    }
    None
}

fn why_activation_is_idle(board: &Board, phase: &PhaseSpec) -> Option<String> {
    let lacks_steps =
        |written: &Phase| written.kind == Some(PhaseKind::Activate) && written.steps.is_empty();
    let is_unfinished =
        board.units().next().is_none() || board.game().rules.phases.values().any(lacks_steps);
    if is_unfinished || !phase.chits.is_empty() {
        return None;
    }
    Some("no formation with units has a chit".into())
}

fn check_missing_phases(scenario: &ScenarioAtStart, side: SideIx, report: &mut Report) {
    let board = scenario.board;
    let own_units = || board.units().filter(|&unit| board[unit].side == Some(side));

    let has_movement_points = |&unit: &UnitIx| {
        board
            .counter(unit)
            .movement
            .at(1)
            .is_some_and(|points| points > 0.0)
    };
    let movers = own_units().filter(has_movement_points);
    let left_out = without_phase(board, movers, &[PhaseKind::Move]);
    report_left_out(board, side, &left_out, "move", report);

    let firers = own_units().filter(|&unit| is_able(board, unit, PhaseKind::Fire));
    let left_out = without_phase(board, firers, &[PhaseKind::Fire, PhaseKind::DefensiveFire]);
    report_left_out(board, side, &left_out, "fire", report);

    if scenario.has_replacements(side) {
        let combat_units = || own_units().filter(|&unit| board.is_combat(unit));
        let left_out = without_phase(board, combat_units(), &[PhaseKind::Replace]);
        // Replacements may well be for some types only.
        if left_out.len() == combat_units().count() {
            report_left_out(board, side, &left_out, "take replacements", report);
        }
    }
}

/// Those of the units that act in no phase of these kinds.
fn without_phase(
    board: &Board,
    units: impl Iterator<Item = UnitIx>,
    kinds: &[PhaseKind],
) -> Vec<UnitIx> {
    let phases: Vec<_> = board
        .phases()
        .filter(|phase| kinds.contains(&phase.kind))
        .collect();
    units
        .filter(|&unit| !phases.iter().any(|phase| board.acts_in(unit, phase)))
        .collect()
}

fn report_left_out(board: &Board, side: SideIx, units: &[UnitIx], verb: &str, report: &mut Report) {
    if units.is_empty() {
        return;
    }
    let path = paths::rules().key("sequence");
    let headline = format!("No phase lets {} {verb}.", board.group_name(units));
    let advice = format!(
        "Give {} such a phase, or widen the types of one.",
        board.side_name(side)
    );
    report
        .hint(&MISSING_PHASE, path, headline, advice)
        .about(format!("{} {verb}", board[side].id));
}
