//! Ids that a record could not tell from something else.

use super::Report;
use crate::layers::InForce;
use crate::model::{ID_RULE, references};
use std::collections::HashMap;

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let mut seen = HashMap::new();
    references(&in_force.reading.document, |reference| {
        let (id, noun, path) = (reference.name, reference.kind.noun(), reference.path.clone());
        if !reference.defines || reference.quoted {
            return;
        }
        if !reference.kind.admits_id(id) {
            report.error("bad-id", path, format!("“{id}” cannot be the id of a {noun}."), ID_RULE);
        } else if let [shared, _] = reference.kind.namespace()
            && let Some(other) = seen.insert((*shared, id.to_owned()), noun)
        {
            report.error(
                "duplicate-id",
                path,
                format!("A {other} and a {noun} both have the id “{id}”."),
                "Give one of them another id.",
            );
        }
    });
}
