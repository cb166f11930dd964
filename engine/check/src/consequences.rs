//! What each addendum does to the findings: the game is checked just before it and just after it.

use super::{Depth, Finding, Inquiry, Report, Severity, changes, examples, merge, settle};
use indexmap::IndexMap;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{
    AsOf, Edition, InForce, Layer, addenda_in_order, conflicts_of_addenda,
};
use sandtable_format::model::{AddendumId, paths};

#[derive(Clone, Debug, Default)]
pub struct Consequences {
    /// Why the entry cannot be applied, whether or not it is in force.
    pub conflict: Option<Finding>,
    pub cures: Vec<Finding>,
    /// With the examples of play that it breaks, and the later entries that it puts in conflict.
    pub causes: Vec<Finding>,
}

/// Of every dated entry. Gives up once the answer is no longer wanted.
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
    changes::run(&latest, &mut conflicts);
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
        if let Some(changes) = printed.get(&list).filter(|_| own.conflict.is_none()) {
            so_far.put(list.keys(), changes.clone());
            let after = findings_of(&so_far, &latest, &edition, is_cancelled)?;
            // Errors hide how the examples play, and an example that is mended was written for a later game.
            let was_playable = before
                .iter()
                .all(|finding| finding.severity != Severity::Error);
            own.cures = only_in(&before, &after)
                .filter(|finding| finding.code != examples::CODE)
                .collect();
            own.causes = only_in(&after, &before)
                .filter(|finding| was_playable || finding.code != examples::CODE)
                .collect();
            if !conflicts.findings.is_empty() {
                let anyway = conflicts_of_addenda(&without_changes(printed.clone(), id));
                let later = entries
                    .iter()
                    .skip_while(|&other| other != id)
                    .filter(|other| !anyway.contains(other));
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
    let inquiry = Inquiry {
        printed: file,
        missing_pictures: &Default::default(),
        earlier: Some(&first.reading),
        is_cancelled,
    };
    let mut findings = inquiry.of_scenarios(Depth::Design, &first, edition)?;
    findings.retain(|finding| !finding.path.starts_with(&Path::of(["addenda"])));
    if findings
        .iter()
        .all(|finding| finding.severity != Severity::Error)
    {
        let mut report = Report::default();
        examples::run(&first, Some(AsOf::Latest), &mut report, is_cancelled)?;
        findings.extend(settle(&first, report));
    }
    Some(merge(findings))
}

/// A finding that is only worded otherwise, as when a figure in it has changed, is the same finding.
fn only_in(these: &[Finding], those: &[Finding]) -> impl Iterator<Item = Finding> {
    let mut unmatched: Vec<_> = those
        .iter()
        .filter(|that| these.iter().all(|this| this.headline != that.headline))
        .collect();
    let new = these
        .iter()
        .filter(|this| those.iter().all(|that| this.headline != that.headline));
    let has_no_twin = move |this: &&Finding| {
        let twin = unmatched.iter().position(|that| {
            (that.code, &that.path, &that.marks) == (this.code, &this.path, &this.marks)
        });
        twin.map(|twin| unmatched.swap_remove(twin)).is_none()
    };
    new.filter(has_no_twin).cloned()
}
