//! Rulebook text that points at sections and values that are not there.

use super::{Code, Report, Severity, references};
use crate::document::{Change, Path, Verb};
use crate::edit::citations;
use crate::layers::{Applier, Conflict, InForce, Scope};
use crate::model::{paths, placeholders};

pub(super) const BROKEN_SECTION_REFERENCE: Code = Code {
    name: "broken-section-reference",
    severities: &[Severity::Warning, Severity::Hint],
    means: "The rulebook or an addendum cites a section that is not there. It is a hint in a game with no \
        rulebook.",
    matters: "Players are sent to a rule that they cannot find.",
    cure: "Correct the number, or add the section.",
    rests_on: &[],
};

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let (game, document) = (in_force.game(), &in_force.reading.document);
    // A value is there if a change could set it, since paths reach further than the file does.
    let lost: Vec<_> = report.findings.iter().filter_map(|finding| finding.lost.clone()).collect();
    let is_there = |path: &Path| {
        document.get(path).is_some() || lost.iter().any(|lost| path.starts_with(lost)) || {
            let change = Change { path: path.clone(), from: None, verb: Verb::To(false.into()) };
            !matches!(
                Applier::new(document).apply(&mut document.clone(), &change, Scope::Anything),
                Err(Conflict::Missing(_))
            )
        }
    };
    for (id, section) in game.rulebook.iter() {
        let (path, text) = (paths::section(id), section.text.as_deref().unwrap_or_default());
        let shown = placeholders(text)
            .into_iter()
            .map(|range| &text[range])
            .filter(|written| !written.parse().is_ok_and(|path| is_there(&path)));
        for written in shown {
            report.error(
                &references::UNKNOWN_REFERENCE,
                path.key("text"),
                format!("Section {id} shows {{{written}}}, but the game has no such value."),
                "Correct the path, or write {{ for a plain brace.",
            );
        }
        for (index, governed) in section.governs.iter().enumerate().filter(|(_, governed)| !is_there(governed)) {
            report.error(
                &references::UNKNOWN_REFERENCE,
                path.key("governs").member(index),
                format!("Section {id} governs {governed}, but the game has no such value."),
                "Correct the path.",
            );
        }
        let is_known = |number: &str| game.rulebook.keys().any(|id| id.is_within(number));
        for number in citations(text).filter(|number| !is_known(number)) {
            report
                .warning(
                    &BROKEN_SECTION_REFERENCE,
                    path.key("text"),
                    format!("Section {id} refers to {number}, but the rulebook has no such section."),
                    "Correct the number, or add the section.",
                )
                .about(number);
        }
    }
}
