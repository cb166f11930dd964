//! Addenda that are not yet in force on the date that is checked, and cannot be applied when they
//! are.

use super::conflicts;
use crate::machinery::run_checks::Checker;
use crate::machinery::{Finding, Report, Severity};
use sandtable_format::layers::{AsOf, Edition, InForce, Layer, addenda_in_order};

/// They are warnings, because the game as of this date can be played without them.
pub(crate) fn run(checker: Checker, in_force: &InForce, edition: &Edition) -> Vec<Finding> {
    let later: Vec<_> = addenda_in_order(checker.printed)
        .into_iter()
        .filter(|&(date, _)| !edition.as_of.covers(date))
        .map(|(_, id)| Layer::Addendum(id))
        .collect();
    if later.is_empty() {
        return Vec::new();
    }
    let mut latest = checker.resolve(&Edition {
        as_of: AsOf::Latest,
        ..edition.clone()
    });
    latest
        .skipped
        .retain(|skipped| later.contains(&skipped.layer));
    let mut report = Report::default();
    conflicts::run(&latest, &mut report);
    for finding in &mut report.findings {
        finding.severity = Severity::Warning;
        finding.advice +=
            " It is later than the date that is checked, and bars play from its own date on.";
        finding.scenarios = in_force.game().scenarios.keys().cloned().collect();
    }
    report.findings
}
