//! A check only proposes its fixes. Each is tried on a copy of the file, and is offered only if
//! its finding is then gone and no error has come.

use super::finding::Finding;
use super::fix::Fix;
use super::rank_findings::distinct;
use super::review::findings_to_depth;
use super::run_checks::{Checker, Depth};
use crate::addenda::{conflicts, variants};
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::Edition;
use sandtable_format::model::{MissingPictures, Reading, Shape};
use std::collections::HashMap;
use std::sync::Arc;

/// A trial is a whole check. Later findings get their fixes as earlier ones are mended.
const MOST_TRIALS: usize = 200;

/// Gives findings of this edition those of their fixes that work. Gives up once they are no longer
/// wanted.
pub fn offer_fixes<'a>(
    printed: &Value,
    edition: &Edition,
    missing_pictures: &MissingPictures,
    findings: impl IntoIterator<Item = &'a mut Finding>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<()> {
    let mut checked = None;
    let mut trials_left = MOST_TRIALS;
    for finding in findings {
        if finding.proposals.is_empty() {
            continue;
        }
        if finding.proposals.len() > trials_left {
            break;
        }
        trials_left -= finding.proposals.len();
        let file =
            checked.get_or_insert_with(|| CheckedFile::of(printed, edition, missing_pictures));
        if is_cancelled() {
            return None;
        }
        let working = finding
            .proposals
            .iter()
            .filter(|fix| file.try_fix(finding, fix).is_some());
        finding.fixes = working.cloned().collect();
    }
    Some(())
}

/// A file with its findings, against which fixes are judged.
pub(crate) struct CheckedFile {
    file: Arc<Reading>,
    edition: Edition,
    missing_pictures: MissingPictures,
    pub findings: Vec<Finding>,
    /// Those of the whole game with every addendum, where the edition is something else.
    errors_of_whole: Option<Vec<Finding>>,
}

impl CheckedFile {
    pub fn of(printed: &Value, edition: &Edition, missing_pictures: &MissingPictures) -> Self {
        let file = Reading::of(printed.clone());
        Self::to_depth(Depth::Variants, file, edition, missing_pictures)
    }

    fn to_depth(
        depth: Depth,
        file: Reading,
        edition: &Edition,
        missing_pictures: &MissingPictures,
    ) -> Self {
        let file = Arc::new(file);
        let checker = Checker {
            printed: &file.document,
            missing_pictures,
            earlier: Some(&file),
            memory: &Default::default(),
            is_cancelled: &|| false,
        };
        let found = |edition, depth| {
            distinct(findings_to_depth(checker, depth, edition).unwrap_or_default())
        };
        let whole = Edition::default();
        let findings = found(edition, depth);
        let errors_of_whole = if *edition == whole {
            None
        } else {
            Some(found(&whole, Depth::Errors))
        };
        Self {
            findings,
            errors_of_whole,
            edition: edition.clone(),
            missing_pictures: missing_pictures.clone(),
            file,
        }
    }

    /// The file after a fix, if the fix works.
    pub fn try_fix(&self, finding: &Finding, fix: &Fix) -> Option<Value> {
        let file = Reading::after(fix.applied_to(&self.file)?, Some(&self.file));
        let depth = depth_that_finds(finding);
        let after = Self::to_depth(depth, file, &self.edition, &self.missing_pictures);
        if after.count_like(finding) >= self.count_like(finding) {
            return None;
        }
        if adds_error(&self.findings, &after.findings) {
            return None;
        }
        if let Some(errors_before) = &self.errors_of_whole
            && let Some(errors_after) = &after.errors_of_whole
            && adds_error(errors_before, errors_after)
        {
            return None;
        }
        Some(after.file.document.clone())
    }

    fn count_like(&self, finding: &Finding) -> usize {
        // An entry shows its conflicts one at a time, so the next is no sign that the first is
        // still there.
        let is_alike = |other: &&Finding| {
            if finding.code == conflicts::ADDENDUM_CONFLICT.name {
                other.headline == finding.headline
            } else {
                other.code == finding.code
                    && path_without_indices(other) == path_without_indices(finding)
            }
        };
        self.findings.iter().filter(is_alike).count()
    }
}

/// The least depth at which a finding would show again.
fn depth_that_finds(finding: &Finding) -> Depth {
    let of_other_editions = [
        variants::BROKEN_VARIANT.name,
        conflicts::ADDENDUM_CONFLICT.name,
    ];
    if finding.is_error() {
        Depth::Errors
    } else if of_other_editions.contains(&finding.code) {
        Depth::Variants
    } else {
        Depth::Design
    }
}

fn adds_error(before: &[Finding], after: &[Finding]) -> bool {
    let old = count_errors(before);
    count_errors(after)
        .iter()
        .any(|(error, count)| count > old.get(error).unwrap_or(&0))
}

fn count_errors(findings: &[Finding]) -> HashMap<(&'static str, Path), usize> {
    let mut counts = HashMap::new();
    for error in findings.iter().filter(|finding| finding.is_error()) {
        let kind = (error.code, path_without_indices(error));
        *counts.entry(kind).or_default() += 1;
    }
    counts
}

/// A finding's path without its places in lists, which a fix may shift.
fn path_without_indices(finding: &Finding) -> Path {
    let path = &finding.path;
    let is_index = |depth: usize| {
        path.keys()[depth].parse::<usize>().is_ok()
            && !Shape::at(&path.prefix(depth)).is_some_and(Shape::is_ordered)
    };
    Path::of(
        (0..path.depth())
            .filter(|&depth| !is_index(depth))
            .map(|depth| &path.keys()[depth]),
    )
}
