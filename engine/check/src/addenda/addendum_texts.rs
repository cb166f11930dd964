//! Entries that cite sections which do not exist, or that say more than their data does.

use super::rulebook;
use crate::machinery::{Chapter, Check, Code, Report, Run, Severity};
use sandtable_format::document::Value;
use sandtable_format::layers::{InForce, Layer};
use sandtable_format::model::{Kind, SectionId, paths};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&ADDENDUM_NOT_ENCODED]);

pub(crate) const ADDENDUM_NOT_ENCODED: Code = Code {
    name: "addendum-not-encoded",
    chapter: Chapter::Addenda,
    severities: &[Severity::Hint],
    means: "A correction, rewrite or change has text, but changes no data.",
    matters: "Players read one rule while the playtest follows another.",
    cure: "Record its changes, or make it a clarification.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    let sections = sections_of_any_edition(in_force);
    // A game with no rulebook here may well have one on paper.
    let severity = if sections.is_empty() {
        Severity::Hint
    } else {
        Severity::Warning
    };
    for (id, addendum) in game.addenda.iter() {
        let path = paths::addendum(id);
        let name = game.name_of(Kind::Addendum, id);
        for (index, number) in addendum.sections.iter().enumerate() {
            if sections.iter().any(|section| section.is_within(number)) {
                continue;
            }
            let code = &rulebook::BROKEN_SECTION_REFERENCE;
            let citation = path.key("sections").member(index);
            let headline = format!(
                "The addendum “{name}” cites section {number}, which the rulebook does not have."
            );
            let advice = "Correct the number, or add the section.";
            report.add(severity, code, citation, headline, advice);
        }
        if addendum.is_unencoded()
            && let Some(kind) = addendum.kind
        {
            let headline = format!(
                "The {} “{name}” has text but no data change yet.",
                kind.word()
            );
            let advice = "Record its changes, so that the game plays as it says, \
                or make it a clarification.";
            report.hint(&ADDENDUM_NOT_ENCODED, path.key("changes"), headline, advice);
        }
    }
}

/// An addendum may cite a section that another edition adds or takes away.
fn sections_of_any_edition(in_force: &InForce) -> Vec<SectionId> {
    let game = in_force.game();
    let mut sections: Vec<SectionId> = game.section_numbers();
    if let Some(printed) = in_force.printed.child("rulebook").and_then(Value::as_table) {
        sections.extend(printed.keys().map(|id| SectionId::from(&**id)));
    }
    for id in game.addenda.keys() {
        let changes = Layer::Addendum(id.clone()).changes(&in_force.printed);
        for change in changes.iter().flatten() {
            if let ["rulebook", section] = change.path.words()[..] {
                sections.push(section.into());
            }
        }
    }
    sections
}
