//! Ids that a record could not tell from something else.

use super::Report;
use crate::layers::InForce;
use crate::model::{Kind, is_valid_id, references};
use std::collections::HashMap;

pub(super) fn run(in_force: &InForce, report: &mut Report) {
    let mut seen = HashMap::new();
    references(&in_force.reading.document, |reference| {
        let (id, noun, path) = (reference.name, reference.kind.noun(), reference.path.clone());
        if !reference.defines || reference.quoted {
            return;
        }
        let is_valid = match reference.kind {
            Kind::Section => true,
            Kind::Result => !id.is_empty() && id != "-" && !id.contains(char::is_whitespace),
            _ => is_valid_id(id),
        };
        if !is_valid {
            let advice =
                "An id starts with a letter, goes on in letters, digits, - and _, and is not “off”, “by” or “draw”.";
            report.error("bad-id", path, format!("“{id}” cannot be the id of a {noun}."), advice);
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
