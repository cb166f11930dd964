//! From all that the checks have reported to the list that a designer sees.

use super::finding::{Finding, Report};
use super::{cascade, dismissals};
use indexmap::IndexMap;
use sandtable_format::document::Path;
use sandtable_format::layers::InForce;

/// Past this many findings of one code, the rest are only counted.
const MAX_OF_ONE_CODE: usize = 1000;

fn is_in_other_scenario(in_force: &InForce, path: &Path) -> bool {
    let ["scenarios", id, ..] = path.words()[..] else {
        return false;
    };
    let Some(own) = &in_force.scenario_id else {
        return false;
    };
    own.as_str() != id && in_force.game().scenarios.contains_key(id)
}

/// Drops what belongs to another scenario or follows from an error, and notes where the rest is
/// written and whether it is dismissed.
pub(crate) fn finish_findings(in_force: &InForce, report: Report) -> Vec<Finding> {
    let is_of_this_scenario = |finding: &Finding| {
        finding
            .all_paths()
            .any(|path| !is_in_other_scenario(in_force, path))
    };
    let mut findings = report.findings;
    findings.retain(is_of_this_scenario);
    cascade::drop_followers(in_force, &mut findings);
    for finding in &mut findings {
        finding.locate_in_file(in_force);
        if finding.anchor.is_none() {
            finding.anchor = dismissals::anchor_of(&in_force.reading.document, &finding.path);
        }
        finding.is_dismissed = in_force
            .game()
            .dismissed
            .iter()
            .any(|entry| finding.is_dismissed_by(entry));
        if finding.scenarios.is_empty()
            && let Some(id) = &in_force.scenario_id
        {
            finding.scenarios.push(id.clone());
        }
    }
    findings
}

/// Leaves out what is dismissed, and makes one of a finding that several scenarios share.
pub(crate) fn distinct(all: Vec<Finding>) -> Vec<Finding> {
    let mut merged = IndexMap::<(_, Path, String), Finding>::new();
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
pub(crate) fn rank(all: Vec<Finding>) -> Vec<Finding> {
    let mut by_code = IndexMap::<_, Vec<Finding>>::new();
    for finding in distinct(all) {
        by_code
            .entry((finding.severity, finding.code))
            .or_default()
            .push(finding);
    }
    by_code.sort_by_key(|(severity, _), _| *severity);
    let mut ranked = Vec::new();
    for mut findings in by_code.into_values() {
        if findings.len() > MAX_OF_ONE_CODE {
            let more = findings.len() - MAX_OF_ONE_CODE;
            findings.truncate(MAX_OF_ONE_CODE);
            findings[MAX_OF_ONE_CODE - 1].advice += &format!(" There are {more} more like this.");
        }
        ranked.extend(findings);
    }
    ranked
}
