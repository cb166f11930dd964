//! Addenda that are not yet in force on the date that is checked, and cannot be applied when they are.

use super::{Finding, Inquiry, Report, Severity, changes};
use sandtable_format::layers::{AsOf, Edition, InForce, Layer, addenda_in_order};

/// They are warnings, because the game as of this date can be played without them.
pub(super) fn run(inquiry: Inquiry, in_force: &InForce, edition: &Edition) -> Vec<Finding> {
    let mut later = addenda_in_order(inquiry.printed);
    later.retain(|&(date, _)| !edition.as_of.covers(date));
    if later.is_empty() {
        return Vec::new();
    }
    let mut latest = inquiry.resolve(&Edition {
        as_of: AsOf::Latest,
        ..edition.clone()
    });
    latest.skipped.retain(|skipped| {
        later
            .iter()
            .any(|(_, id)| skipped.layer == Layer::Addendum(id.clone()))
    });
    let mut report = Report::default();
    changes::run(&latest, &mut report);
    for finding in &mut report.findings {
        finding.severity = Severity::Warning;
        finding.advice +=
            " It is later than the date that is checked, and bars play from its own date on.";
        finding.scenarios = in_force.game().scenarios.keys().cloned().collect();
    }
    report.findings
}
