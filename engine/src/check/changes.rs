//! Addenda, variants and other entries whose changes cannot be applied.

use super::Report;
use crate::layers::{InForce, Skipped};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    for Skipped { layer, source, conflict } in &in_force.skipped {
        if in_force.reading.problems.iter().any(|problem| problem.path.starts_with(source)) {
            continue;
        }
        let headline = format!("The {} cannot be applied: {conflict}.", layer.describe(in_force.game()));
        report.error(
            "addendum-conflict",
            source.clone(),
            headline,
            "All its changes are skipped until you correct this one, or the value that it changes.",
        );
    }
}
