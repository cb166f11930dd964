//! From all that the checks have reported to the list that a designer sees.

use super::{Finding, Report, cascade, dismissing};
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;

/// Past this many findings of one code, the rest are only counted.
const MAX_OF_ONE_CODE: usize = 1000;

fn is_in_other_scenario(in_force: &InForce, path: &Path) -> bool {
    let is_other = |id| {
        in_force
            .scenario_id
            .as_ref()
            .is_some_and(|own| own.as_str() != id)
    };
    matches!(path.words()[..], ["scenarios", id, ..] if is_other(id) && in_force.game().scenarios.contains_key(id))
}

/// Drops what belongs to another scenario or follows from an error, and notes where the rest is
/// written and whether it is dismissed.
pub(super) fn settle(in_force: &InForce, Report { mut findings }: Report) -> Vec<Finding> {
    findings.retain(|it| {
        it.places
            .iter()
            .chain([&it.path])
            .any(|path| !is_in_other_scenario(in_force, path))
    });
    cascade::drop_followers(in_force, &mut findings);
    for finding in &mut findings {
        trace(in_force, finding);
        finding.anchor = finding
            .anchor
            .take()
            .or_else(|| dismissing::anchor_of(&in_force.reading.document, &finding.path));
        finding.is_dismissed = in_force
            .game()
            .dismissed
            .iter()
            .any(|entry| finding.is_dismissed_by(entry));
        if finding.scenarios.is_empty() {
            finding.scenarios.extend(in_force.scenario_id.clone());
        }
    }
    findings
}

/// Follows a finding and its fixes from the game in force to the file, unless that has been done.
pub(super) fn trace(in_force: &InForce, finding: &mut Finding) {
    if finding.source.is_none() {
        finding.source = Some(in_force.source_of(&finding.path));
        finding.proposals = finding
            .proposals
            .drain(..)
            .filter_map(|fix| fix.in_file(in_force))
            .collect();
    }
}

/// Leaves out what is dismissed, and makes one of a finding that several scenarios share.
pub(super) fn distinct(all: Vec<Finding>) -> Vec<Finding> {
    let mut merged = indexmap::IndexMap::<(_, Path, String), Finding>::new();
    for finding in all.into_iter().filter(|finding| !finding.is_dismissed) {
        let key = (finding.code, finding.path.clone(), finding.headline.clone());
        merged
            .entry(key)
            .and_modify(|first| first.scenarios.extend(finding.scenarios.iter().cloned()))
            .or_insert(finding);
    }
    merged.into_values().collect()
}

/// The distinct findings by severity and code, up to the limit.
pub(super) fn merge(all: Vec<Finding>) -> Vec<Finding> {
    let mut by_code = indexmap::IndexMap::<_, Vec<Finding>>::new();
    for finding in distinct(all) {
        by_code
            .entry((finding.severity, finding.code))
            .or_default()
            .push(finding);
    }
    by_code.sort_by_key(|(severity, _), _| *severity);
    let limited = by_code.into_values().flat_map(|mut findings| {
        let more = findings.len().saturating_sub(MAX_OF_ONE_CODE);
        findings.truncate(MAX_OF_ONE_CODE);
        if let Some(last) = findings.last_mut().filter(|_| more > 0) {
            last.advice += &format!(" There are {more} more like this.");
        }
        findings
    });
    limited.collect()
}
