//! Ids that a record could not tell from something else.

use crate::machinery::{Aspect, Chapter, Check, Code, Report, Run, Severity};
use rustc_hash::FxHashMap;
use sandtable_format::layers::InForce;
use sandtable_format::model::{ID_RULE, Reference, definitions};

pub(crate) const CHECK: Check = Check::new(Run::Game(run), &[&BAD_ID, &DUPLICATE_ID]).blind_to(&[
    Aspect::Terrain,
    Aspect::WetHexes,
    Aspect::TerrainsInUse,
    Aspect::Lines,
    Aspect::PlaceNames,
    Aspect::SetUp,
    Aspect::StartHexes,
    Aspect::Figures,
]);

pub(crate) const BAD_ID: Code = Code {
    name: "bad-id",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "An id has a space or a sign in it, does not start with a letter, is a hex's label, or \
        is “off”, “by” or “draw”.",
    matters: "A game record could not tell it from a hex or from one of its own words.",
    cure: "Change the id. The name that players see can stay.",
    rests_on: &[],
};

pub(crate) const DUPLICATE_ID: Code = Code {
    name: "duplicate-id",
    chapter: Chapter::File,
    severities: &[Severity::Error],
    means: "A unit and a formation, or a box and a zone, have the same id.",
    matters: "Wherever either may stand, it is unclear which is meant.",
    cure: "Give one of them another id.",
    rests_on: &[],
};

fn run(in_force: &InForce, report: &mut Report) {
    let mut nouns_by_id = FxHashMap::default();
    definitions(&in_force.reading.document, |definition| {
        let Reference {
            kind,
            path,
            name: id,
            ..
        } = definition;
        let noun = kind.noun();
        if !kind.admits_id(id) {
            let headline = format!("“{id}” cannot be the id of a {noun}.");
            report.error(&BAD_ID, path.clone(), headline, ID_RULE);
        } else if kind.shuns_labels() && in_force.reading.ground.is_label(id) {
            let headline = format!("The id of the {noun} “{id}” is also the label of a hex.");
            let advice = "Give it another id. One in small letters is never a label.";
            report.error(&BAD_ID, path.clone(), headline, advice);
        } else if let [namespace, _] = kind.namespace()
            && let Some(other) = nouns_by_id.insert((*namespace, id.to_owned()), noun)
        {
            let headline = format!("A {other} and a {noun} both have the id “{id}”.");
            let advice = "Give one of them another id.";
            report.error(&DUPLICATE_ID, path.clone(), headline, advice);
        }
    });
}
