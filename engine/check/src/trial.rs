//! A check only proposes its fixes. Each is tried on a copy of the file, and is offered only if
//! its finding is then gone and no error has come.

use super::{Depth, Finding, Fix, Inquiry, Severity, changes, distinct, variants};
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::Edition;
use sandtable_format::model::{MissingPictures, Reading, Shape};
use std::collections::HashMap;
use std::sync::Arc;

/// A trial is a whole check. Later findings get their fixes as earlier ones are mended.
const MOST_TRIALS: usize = 200;

/// Gives findings of this edition those of their fixes that work. Gives up once they are no longer wanted.
pub fn offer_fixes<'a>(
    printed: &Value,
    edition: &Edition,
    missing_pictures: &MissingPictures,
    findings: impl IntoIterator<Item = &'a mut Finding>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<()> {
    let mut trial = None;
    let mut left = MOST_TRIALS;
    for finding in findings
        .into_iter()
        .filter(|finding| !finding.proposals.is_empty())
    {
        let Some(rest) = left.checked_sub(finding.proposals.len()) else {
            break;
        };
        let trial = trial.get_or_insert_with(|| Trial::of(printed, edition, missing_pictures));
        (!is_cancelled()).then_some(())?;
        let working = finding
            .proposals
            .iter()
            .filter(|fix| trial.passes(finding, fix).is_some());
        finding.fixes = working.cloned().collect();
        left = rest;
    }
    Some(())
}

/// A file with its findings, against which fixes are judged.
pub(super) struct Trial {
    file: Arc<Reading>,
    edition: Edition,
    missing_pictures: MissingPictures,
    pub findings: Vec<Finding>,
    /// Those of the whole game with every addendum, where the edition is something else.
    errors_of_whole: Option<Vec<Finding>>,
}

impl Trial {
    pub fn of(printed: &Value, edition: &Edition, missing_pictures: &MissingPictures) -> Self {
        Self::to(
            Depth::Variants,
            Reading::of(printed.clone()),
            edition,
            missing_pictures,
        )
    }

    fn to(
        depth: Depth,
        file: Reading,
        edition: &Edition,
        missing_pictures: &MissingPictures,
    ) -> Self {
        let file = Arc::new(file);
        let inquiry = Inquiry {
            printed: &file.document,
            missing_pictures,
            earlier: Some(&file),
            is_cancelled: &|| false,
        };
        let found = |edition, depth| distinct(inquiry.findings(depth, edition).unwrap_or_default());
        let whole = Edition::default();
        Self {
            findings: found(edition, depth),
            errors_of_whole: (*edition != whole).then(|| found(&whole, Depth::Errors)),
            edition: edition.clone(),
            missing_pictures: missing_pictures.clone(),
            file,
        }
    }

    /// The file after a fix, if the fix works.
    pub fn passes(&self, finding: &Finding, fix: &Fix) -> Option<Value> {
        let depth = match finding.severity {
            Severity::Error => Depth::Errors,
            _ if [
                variants::BROKEN_VARIANT.name,
                changes::ADDENDUM_CONFLICT.name,
            ]
            .contains(&finding.code) =>
            {
                Depth::Variants
            }
            _ => Depth::Design,
        };
        let file = Reading::after(fix.applied_to(&self.file)?, Some(&self.file));
        let after = Self::to(depth, file, &self.edition, &self.missing_pictures);
        let count = |findings: &[Finding]| {
            // An entry shows its conflicts one at a time, so the next is no sign that the first is still there.
            let is_it = |other: &&Finding| {
                if finding.code == changes::ADDENDUM_CONFLICT.name {
                    other.headline == finding.headline
                } else {
                    other.code == finding.code && spot(other) == spot(finding)
                }
            };
            findings.iter().filter(is_it).count()
        };
        let harms_whole = self
            .errors_of_whole
            .as_ref()
            .zip(after.errors_of_whole.as_ref());
        let harms = adds_error(&self.findings, &after.findings)
            || harms_whole.is_some_and(|(before, after)| adds_error(before, after));
        (count(&after.findings) < count(&self.findings) && !harms)
            .then(|| after.file.document.clone())
    }
}

fn adds_error(before: &[Finding], after: &[Finding]) -> bool {
    let mut gained = HashMap::<_, i32>::new();
    for (findings, sign) in [(before, -1), (after, 1)] {
        for error in findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
        {
            *gained.entry((error.code, spot(error))).or_default() += sign;
        }
    }
    gained.values().any(|&count| count > 0)
}

/// A finding's path without its places in lists, which a fix may shift.
fn spot(finding: &Finding) -> Path {
    let path = &finding.path;
    let is_place = |depth: usize| {
        path.keys()[depth].parse::<usize>().is_ok()
            && !Shape::at(&path.prefix(depth)).is_some_and(Shape::is_ordered)
    };
    Path::of(
        (0..path.depth())
            .filter(|&depth| !is_place(depth))
            .map(|depth| &path.keys()[depth]),
    )
}
