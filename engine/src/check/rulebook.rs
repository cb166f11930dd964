//! Rulebook text that points at sections and values that are not there.

use super::spelling::nearest_path;
use super::{Code, Finding, Fix, Report, Severity, references};
use crate::document::{Change, Path, Value, Verb};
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
    let lost: Vec<_> = report.lost().cloned().collect();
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
            let headline = format!("Section {id} shows {{{written}}}, but the game has no such value.");
            let advice = "Correct the path, or write {{ for a plain brace.";
            let finding = report.error(&references::UNKNOWN_REFERENCE, path.key("text"), headline, advice);
            let reworded = |meant: Path| text.replace(&format!("{{{written}}}"), &format!("{{{meant}}}"));
            written.parse().into_iter().for_each(|wrong| suggest(finding, document, &wrong, reworded));
        }
        for (index, governed) in section.governs.iter().enumerate().filter(|(_, governed)| !is_there(governed)) {
            let headline = format!("Section {id} governs {governed}, but the game has no such value.");
            let path = path.key("governs").member(index);
            let finding = report.error(&references::UNKNOWN_REFERENCE, path, headline, "Correct the path.");
            suggest(finding, document, governed, |meant| meant.to_string());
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

/// Offers the nearest path, if one is near. `text_with` gives the finding's value with that path in it.
fn suggest(finding: &mut Finding, document: &Value, wrong: &Path, text_with: impl Fn(Path) -> String) {
    if let Some((wrong, guess, meant)) = nearest_path(document, wrong) {
        let fix = Fix::set(format!("Change “{wrong}” to “{}”", guess.word), finding.path.clone(), text_with(meant));
        finding.fix([fix.plain_if(guess.is_sure)]).advice = guess.question();
    }
}
