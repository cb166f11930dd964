//! Ids that a record could not tell from something else.

use super::{Chapter, Check, Code, Report, Run, Severity};
use rustc_hash::FxHashMap;
use sandtable_format::layers::InForce;
use sandtable_format::model::{ID_RULE, definitions};

pub(super) const CHECK: Check = Check::new(Run::Game(run), &[&BAD_ID, &DUPLICATE_ID]);

pub(super) const BAD_ID: Code = Code {
    name: "bad-id",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "An id has a space or a sign in it, does not start with a letter, is a hex's label, or is “off”, “by” or “draw”.",
    matters: "A game record could not tell it from a hex or from one of its own words.",
    cure: "Change the id. The name that players see can stay.",
    rests_on: &[],
};

pub(super) const DUPLICATE_ID: Code = Code {
    name: "duplicate-id",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A unit and a formation, or a box and a zone, have the same id.",
    matters: "Wherever either may stand, it is unclear which is meant.",
    cure: "Give one of them another id.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let mut seen = FxHashMap::default();
    definitions(&in_force.reading.document, |reference| {
        let id = reference.name;
        let noun = reference.kind.noun();
        let path = || reference.path.clone();
        if !reference.kind.admits_id(id) {
            report.error(
                &BAD_ID,
                path(),
                format!("“{id}” cannot be the id of a {noun}."),
                ID_RULE,
            );
        } else if reference.kind.shuns_labels() && in_force.reading.ground.is_label(id) {
            let headline = format!("The id of the {noun} “{id}” is also the label of a hex.");
            report.error(
                &BAD_ID,
                path(),
                headline,
                "Give it another id. One in small letters is never a label.",
            );
        } else if let [shared, _] = reference.kind.namespace()
            && let Some(other) = seen.insert((*shared, id.to_owned()), noun)
        {
            report.error(
                &DUPLICATE_ID,
                path(),
                format!("A {other} and a {noun} both have the id “{id}”."),
                "Give one of them another id.",
            );
        }
    });
}
