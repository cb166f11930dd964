//! Entries that cite sections which do not exist, or that say more than their data does.

use super::{Chapter, Check, Code, Report, Run, Severity, rulebook};
use sandtable_format::layers::{InForce, Layer};
use sandtable_format::model::{Kind, SectionId, paths};

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&ADDENDUM_NOT_ENCODED]);

pub(super) const ADDENDUM_NOT_ENCODED: Code = Code {
    name: "addendum-not-encoded",
    chapter: Chapter::Changes,
    severities: &[Severity::Hint],
    means: "A correction, rewrite or change has text, but changes no data.",
    matters: "Players read one rule while the playtest follows another.",
    cure: "Record its changes, or make it a clarification.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let game = in_force.game();
    // An entry may cite a section that another edition adds or takes away.
    let printed = in_force
        .printed
        .child("rulebook")
        .and_then(|rulebook| rulebook.as_table());
    let mut sections: Vec<SectionId> = printed
        .into_iter()
        .flat_map(|all| all.keys())
        .map(|id| (&**id).into())
        .collect();
    let changes = game
        .addenda
        .keys()
        .flat_map(|id| Layer::Addendum(id.clone()).changes(&in_force.printed))
        .flatten();
    sections.extend(changes.filter_map(|change| match change.path.words()[..] {
        ["rulebook", id] => Some(id.into()),
        _ => None,
    }));
    sections.extend(game.rulebook.keys().cloned());

    for (id, entry) in game.addenda.iter() {
        let path = paths::addendum(id);
        let name = game.name_of(Kind::Addendum, id);
        // A game with no rulebook here may well have one on paper.
        let severity = if sections.is_empty() {
            Severity::Hint
        } else {
            Severity::Warning
        };
        for (index, number) in entry.sections.iter().enumerate() {
            if !sections.iter().any(|id| id.is_within(number)) {
                let headline = format!(
                    "The addendum “{name}” cites section {number}, which the rulebook does not have."
                );
                let advice = "Correct the number, or add the section.";
                report.add(
                    severity,
                    &rulebook::BROKEN_SECTION_REFERENCE,
                    path.key("sections").member(index),
                    headline,
                    advice,
                );
            }
        }
        if let Some(kind) = entry.kind.filter(|_| entry.is_unencoded()) {
            let headline = format!(
                "The {} “{name}” has text but no data change yet.",
                kind.word()
            );
            let advice = "Record its changes, so that the game plays as it says, or make it a clarification.";
            report.add(
                Severity::Hint,
                &ADDENDUM_NOT_ENCODED,
                path.key("changes"),
                headline,
                advice,
            );
        }
    }
}
