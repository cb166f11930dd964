//! Turn conditions that cannot be applied, or that leave the game with errors on their turns.

use super::{Report, Severity, Subject, changes, costs, references, tables, values};

pub(super) fn run(subject: &Subject, report: &mut Report) {
    let by_turn: indexmap::IndexSet<_> =
        (1..=subject.board.turns).map(|turn| subject.in_force.conditions_on(turn)).collect();
    for conditions in by_turn.iter().filter(|conditions| !conditions.is_empty()) {
        let changed = subject.in_force.under(conditions);
        let mut found = Report::default();
        for run in [changes::run, values::run, references::run, costs::run, tables::run] {
            run(&changed, &mut found);
        }
        for mut finding in found.findings.into_iter().filter(|finding| finding.severity == Severity::Error) {
            if !report.findings.iter().any(|known| known.path == finding.path && known.code == finding.code) {
                finding.source = Some(changed.source_of(&finding.path));
                report.findings.push(finding);
            }
        }
    }
}
