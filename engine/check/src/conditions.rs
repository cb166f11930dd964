//! Turn conditions that cannot be applied, or that leave the game with errors on their turns.

use super::{CHECKS, Chapter, Check, Code, Report, Run, Severity, Subject, changes, trace};
use sandtable_format::document::Value;
use sandtable_format::model::{Kind, paths};
use sandtable_format::wording::listed;

pub(super) const CHECK: Check = Check::new(Run::Scenario(run), &[&IDLE_CONDITION]).running_others();

pub(super) const IDLE_CONDITION: Code = Code {
    name: "idle-condition",
    chapter: Chapter::Changes,
    severities: &[Severity::Warning],
    means: "A turn condition holds on no turn of its scenario.",
    matters: "Its night or mud never comes, and its changes are never checked.",
    cure: "Give it other turns, or lengthen the scenario.",
    rests_on: &[],
};

fn run(subject: &Subject, report: &mut Report) {
    let board = subject.board;
    for (id, condition) in board
        .scenario
        .conditions
        .iter()
        .filter(|_| board.scenario.turns.is_some())
    {
        if let Some(turns) = condition
            .turns
            .filter(|turns| turns.low > board.turns as i32 || turns.high < 1)
        {
            let name = subject.name(Kind::Condition, id);
            let headline = format!(
                "“{name}” is set for turn {turns}, but the scenario has turns 1 to {}.",
                board.turns
            );
            let path = paths::condition(subject.id, id).key("turns");
            report.warning(
                &IDLE_CONDITION,
                path,
                headline,
                "Give it other turns, or lengthen the scenario.",
            );
        }
    }
    let by_turn: indexmap::IndexSet<_> = (1..=board.turns)
        .map(|turn| subject.in_force.conditions_on(turn))
        .collect();
    for conditions in by_turn.iter().filter(|conditions| !conditions.is_empty()) {
        let changed = subject.in_force.under(conditions);
        let names: Vec<_> = conditions
            .iter()
            .map(|id| format!("“{}”", subject.name(Kind::Condition, id)))
            .collect();
        // Starting from what is known, so that the checks leave out what follows from that.
        let mut found = report.clone();
        let [before, after] = [subject.in_force, &changed].map(|it| &it.reading.document);
        // The map's figures decide which hexes there are.
        let has_same_names =
            only_figures_differ(before, after) && before.child("map") == after.child("map");
        let is_needed = |check: &&Check| {
            check.is_under_conditions && !(check.reads_only_names && has_same_names)
        };
        for check in CHECKS.iter().filter(is_needed) {
            if let Run::Game(run) | Run::Layers(run) = check.run {
                run(&changed, &mut found);
            }
        }
        let new = found.findings.split_off(report.findings.len());
        for mut finding in new
            .into_iter()
            .filter(|finding| finding.severity == Severity::Error)
        {
            if !report
                .findings
                .iter()
                .any(|known| known.path == finding.path && known.code == finding.code)
            {
                if finding.code != changes::ADDENDUM_CONFLICT.name {
                    finding.advice += &format!(" It is so during {}.", listed(&names));
                }
                trace(&changed, &mut finding);
                report.findings.push(finding);
            }
        }
    }
}

fn only_figures_differ(before: &Value, after: &Value) -> bool {
    match (before, after) {
        _ if before.is_shared_with(after) => true,
        (Value::Table(before), Value::Table(after)) => {
            before.keys().eq(after.keys())
                && before
                    .values()
                    .zip(after.values())
                    .all(|(a, b)| only_figures_differ(a, b))
        }
        _ => before == after || before.as_number().and(after.as_number()).is_some(),
    }
}
