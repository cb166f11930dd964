//! What each addendum does to the findings: the game is checked just before it and just after it.

use super::finding::{Finding, Report};
use super::rank_findings::{finish_findings, rank};
use super::run_checks::{Checker, Depth};
use crate::addenda::{conflicts, examples};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{
    AsOf, Edition, InForce, Layer, addenda_in_order, conflicts_of_addenda,
};
use sandtable_format::model::{AddendumId, paths};

/// What one addendum does to the findings.
#[derive(Clone, Debug, Default)]
pub struct Consequences {
    /// Why the entry cannot be applied, whether or not it is in force.
    pub conflict: Option<Finding>,
    /// The findings that are gone after it.
    pub cures: Vec<Finding>,
    /// The findings that it brings, with the examples of play that it breaks, and the later
    /// entries that it puts in conflict.
    pub causes: Vec<Finding>,
}

/// The consequences of every dated addendum. It gives up once the answer is no longer wanted.
pub fn consequences(
    printed: &Value,
    variants: &Edition,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<IndexMap<AddendumId, Consequences>> {
    let edition = Edition {
        scenario: None,
        as_of: AsOf::Latest,
        ..variants.clone()
    };
    let entries: Vec<_> = addenda_in_order(printed)
        .into_iter()
        .map(|(_, id)| id)
        .collect();
    let mut conflicts = Report::default();
    let latest = InForce::resolve(printed, &edition, None);
    conflicts::run(&latest, &mut conflicts);
    let conflict_of = |id| {
        conflicts
            .findings
            .iter()
            .find(|finding| finding.path.starts_with(&paths::addendum(id)))
    };

    let mut so_far = entries.iter().fold(printed.clone(), without_changes);
    let mut before = findings_of(&so_far, &latest, &edition, is_cancelled)?;
    let mut all = IndexMap::new();
    for id in &entries {
        let list = paths::addendum(id).key("changes");
        let mut own = Consequences {
            conflict: conflict_of(id).cloned(),
            ..Consequences::default()
        };
        if own.conflict.is_none()
            && let Some(changes) = printed.get(&list)
        {
            so_far.put(list.keys(), changes.clone());
            let after = findings_of(&so_far, &latest, &edition, is_cancelled)?;
            own.cures = cured(&before, &after);
            own.causes = caused(&before, &after);
            if !conflicts.findings.is_empty() {
                let in_conflict_anyway =
                    conflicts_of_addenda(&without_changes(printed.clone(), id));
                let later = entries
                    .iter()
                    .skip_while(|&other| other != id)
                    .filter(|other| !in_conflict_anyway.contains(other));
                own.causes.extend(later.filter_map(conflict_of).cloned());
            }
            before = after;
        }
        all.insert(id.clone(), own);
    }
    Some(all)
}

fn without_changes(mut file: Value, id: &AddendumId) -> Value {
    file.take(Layer::Addendum(id.clone()).path().key("changes").keys());
    file
}

/// Every example is played with the addenda so far, whatever date it names.
fn findings_of(
    file: &Value,
    latest: &InForce,
    edition: &Edition,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Vec<Finding>> {
    let first = InForce::resolve(file, edition, Some(latest));
    let checker = Checker {
        printed: file,
        missing_pictures: &Default::default(),
        earlier: Some(&first.reading),
        memory: &Default::default(),
        is_cancelled,
    };
    let mut findings = checker.check_scenarios(Depth::Design, &first, edition)?;
    findings.retain(|finding| !finding.path.starts_with(&Path::of(["addenda"])));
    if !findings.iter().any(Finding::is_error) {
        let mut report = Report::default();
        examples::run(&first, Some(AsOf::Latest), None, &mut report, is_cancelled)?;
        findings.extend(finish_findings(&first, report));
    }
    Some(rank(findings))
}

/// An example that an addendum mends was written for a later game, so that is no cure.
fn cured(before: &[Finding], after: &[Finding]) -> Vec<Finding> {
    only_in(before, after)
        .into_iter()
        .filter(|finding| !is_broken_example(finding))
        .collect()
}

fn caused(before: &[Finding], after: &[Finding]) -> Vec<Finding> {
    let mut new = only_in(after, before);
    // Errors hide how the examples play, so those that show once they are gone may be old.
    if before.iter().any(Finding::is_error) {
        new.retain(|finding| !is_broken_example(finding));
    }
    new
}

fn is_broken_example(finding: &Finding) -> bool {
    finding.code == examples::BROKEN_EXAMPLE.name
}

/// Those of `these` that `those` lack. A finding that is only worded otherwise, as when a figure
/// in it has changed, is the same finding.
fn only_in(these: &[Finding], those: &[Finding]) -> Vec<Finding> {
    let is_among = |finding: &Finding, others: &[Finding]| {
        others
            .iter()
            .any(|other| other.headline == finding.headline)
    };
    let mut unmatched: Vec<_> = those.iter().filter(|that| !is_among(that, these)).collect();
    let mut only = Vec::new();
    for this in these.iter().filter(|this| !is_among(this, those)) {
        let twin = unmatched.iter().position(|that| {
            that.code == this.code && that.path == this.path && that.marks == this.marks
        });
        if let Some(twin) = twin {
            unmatched.swap_remove(twin);
        } else {
            only.push(this.clone());
        }
    }
    only
}
