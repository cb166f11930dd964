//! The whole review of an edition: its own checks, then its variants, later addenda and examples.

use super::finding::{Finding, Report};
use super::memory::Memory;
use super::rank_findings::{finish_findings, rank};
use super::run_checks::{Checker, Depth};
use crate::addenda::{examples, later_conflicts, variants};
use sandtable_format::document::Value;
use sandtable_format::layers::{Edition, InForce};
use sandtable_format::model::{MissingPictures, Reading};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// All that the validator has to say of an edition.
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// The findings that stand, with the errors first.
    pub findings: Vec<Finding>,
    /// The findings that the designer has accepted.
    pub dismissed: Vec<Finding>,
}

/// The findings of the edition's scenario or, if it names none, of every scenario: errors first.
/// Every picture is taken to be there.
pub fn check(printed: &Value, edition: &Edition) -> Vec<Finding> {
    let none_missing = MissingPictures::new();
    let memory = Memory::default();
    let is_cancelled = || false;
    let review = review(
        printed,
        edition,
        &none_missing,
        None,
        &memory,
        &is_cancelled,
    );
    review.unwrap_or_default().findings
}

/// As [`check`], but also gives what is dismissed, and gives up once the answer is no longer
/// wanted. What is unchanged since `earlier` is not read again, and what `memory` holds of the last
/// review is not checked again.
pub fn review(
    printed: &Value,
    edition: &Edition,
    missing_pictures: &MissingPictures,
    earlier: Option<&Arc<Reading>>,
    memory: &Memory,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Review> {
    memory.begin_review(printed, edition);
    let checker = Checker {
        printed,
        missing_pictures,
        earlier,
        memory,
        is_cancelled,
    };
    let all = findings_to_depth(checker, Depth::Examples, edition)?;
    let (dismissed, findings) = all.into_iter().partition(|finding| finding.is_dismissed);
    Some(Review {
        findings: rank(findings),
        dismissed,
    })
}

/// Every finding down to a depth, unranked and with those that are dismissed.
pub(crate) fn findings_to_depth(
    checker: Checker,
    depth: Depth,
    edition: &Edition,
) -> Option<Vec<Finding>> {
    let first = checker.resolve(edition);
    let checker = Checker {
        earlier: Some(&first.reading),
        ..checker
    };
    if depth < Depth::Variants {
        return checker.check_scenarios(depth, &first, edition);
    }

    // With errors nothing can be played, and every variant and example would only say so again.
    let has_errors = AtomicBool::new(false);
    let is_needless = || has_errors.load(Ordering::Relaxed) || (checker.is_cancelled)();
    let (own, others) = rayon::join(
        || {
            let findings = checker.check_scenarios(depth, &first, edition)?;
            has_errors.store(findings.iter().any(Finding::is_error), Ordering::Relaxed);
            Some(findings)
        },
        || {
            let checker = Checker {
                is_cancelled: &is_needless,
                ..checker
            };
            check_other_editions(checker, depth, &first, edition)
        },
    );
    let mut findings = own?;
    if !has_errors.into_inner() {
        findings.extend(others?);
    }
    Some(findings)
}

fn check_other_editions(
    checker: Checker,
    depth: Depth,
    first: &InForce,
    edition: &Edition,
) -> Option<Vec<Finding>> {
    let mut report = Report::default();
    variants::run(checker, first, edition, &mut report)?;
    report
        .findings
        .extend(later_conflicts::run(checker, first, edition));
    if depth == Depth::Examples {
        let as_of = Some(edition.as_of);
        examples::run(first, None, as_of, &mut report, checker.is_cancelled)?;
    }
    Some(finish_findings(first, report))
}
