//! Turn conditions that cannot be applied, or that leave the game with errors on their turns.

use super::conflicts;
use crate::machinery::{
    Chapter, Check, Code, Finding, Report, Run, ScenarioAtStart, Severity, Touched,
};
use indexmap::IndexSet;
use sandtable_format::layers::InForce;
use sandtable_format::model::{ConditionId, Kind, paths};
use sandtable_format::wording::listed;

pub(crate) const CHECK: Check = Check::new(Run::TurnConditions(run), &[&IDLE_CONDITION]);

pub(crate) const IDLE_CONDITION: Code = Code {
    name: "idle-condition",
    chapter: Chapter::Addenda,
    severities: &[Severity::Warning],
    means: "A turn condition holds on no turn of its scenario.",
    matters: "Its night or mud never comes, and its changes are never checked.",
    cure: "Give it other turns, or lengthen the scenario.",
    rests_on: &[],
};

fn run(scenario: &ScenarioAtStart, checks: &[Check], report: &mut Report) {
    let board = scenario.board;
    if board.scenario.turns.is_some() {
        check_turns(scenario, report);
    }
    for conditions in combinations(scenario) {
        if conditions.is_empty() {
            continue;
        }
        let changed = scenario.in_force.under(&conditions);
        let names: Vec<_> = conditions
            .iter()
            .map(|id| format!("“{}”", scenario.name(Kind::Condition, id)))
            .collect();
        for mut finding in check_again(checks, scenario.in_force, &changed, report) {
            let is_known = report
                .findings
                .iter()
                .any(|known| known.path == finding.path && known.code == finding.code);
            if is_known || !finding.is_error() {
                continue;
            }
            if finding.code != conflicts::ADDENDUM_CONFLICT.name {
                finding.advice += &format!(" It is so during {}.", listed(&names));
            }
            finding.locate_in_file(&changed);
            report.findings.push(finding);
        }
    }
}

/// The sets of conditions that hold together on some turn. Those with a test are tried one at a time,
/// since there can be too many mixes of them.
fn combinations<'a>(scenario: &'a ScenarioAtStart) -> IndexSet<Vec<&'a ConditionId>> {
    let ScenarioAtStart {
        board, in_force, ..
    } = scenario;
    let mut combinations = IndexSet::new();
    for turn in 1..=board.turns {
        combinations.insert(in_force.conditions_on(turn, &[]));
        for id in board.scenario.conditions.keys() {
            combinations.insert(in_force.conditions_on(turn, std::slice::from_ref(id)));
        }
    }
    combinations
}

fn check_turns(scenario: &ScenarioAtStart, report: &mut Report) {
    let last = scenario.board.turns;
    for (id, condition) in scenario.board.scenario.conditions.iter() {
        if let Some(turns) = &condition.turns
            && !(1..=last).any(|turn| turns.contains(turn))
        {
            let name = scenario.name(Kind::Condition, id);
            let path = paths::condition(scenario.id, id).key("turns");
            let headline = format!(
                "“{name}” is set for turn {turns}, but the scenario has turns 1 to {last}."
            );
            let advice = "Give it other turns, or lengthen the scenario.";
            report.warning(&IDLE_CONDITION, path, headline, advice);
        }
    }
}

/// What the checks find in the game as some turn conditions have changed it.
fn check_again(
    checks: &[Check],
    usual: &InForce,
    changed: &InForce,
    known: &Report,
) -> Vec<Finding> {
    let touched = Touched::between(usual, changed);
    // The checks start from what is known, so that they leave out what follows from that.
    let mut report = known.clone();
    for check in checks {
        if !check.is_under_conditions || touched.escapes(check) {
            continue;
        }
        if let Run::Game(run) | Run::Layers(run) = check.run {
            run(changed, &mut report);
        }
    }
    report.findings.split_off(known.findings.len())
}
