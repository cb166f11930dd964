//! The values and the sections that a text can refer to.

use crate::state::Scope;
use crate::workspaces::labels;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Game, SectionId, Shape, paths};
use sandtable_format::wording::sentence::Sentence;

/// The parts of the game whose values are offered.
const PARTS: [&str; 9] = [
    "rules",
    "terrain",
    "hexsides",
    "roads",
    "tables",
    "results",
    "sides",
    "tracks",
    "scenarios",
];

/// Nothing under these keys is offered.
const TOO_DETAILED: [&str; 5] = ["rows", "boxes", "links", "setup", "changes"];

/// The sections that have a number, each with its heading.
pub fn sections(game: &Game) -> Vec<(String, SectionId)> {
    let mut sections = game.sections_in_order();
    sections.retain(|(id, _)| id.number().is_some());
    sections
        .into_iter()
        .map(|(id, _)| (game.heading_of_section(id), id.clone()))
        .collect()
}

/// The values that a text can show, each with what it is now if that is a number.
pub fn with_figures(scope: &Scope) -> Vec<(String, Path)> {
    let mut choices = choices(scope, false);
    for (label, path) in &mut choices {
        if let Some(number) = scope.project.value(path).and_then(Value::as_number) {
            *label += &format!(" = {number}");
        }
    }
    choices
}

/// The values that a text can show or, `with_wholes`, all that a section can govern.
pub fn choices(scope: &Scope, with_wholes: bool) -> Vec<(String, Path)> {
    let mut found = Vec::new();
    let phases = paths::rules().key("phases");
    for key in PARTS {
        walk(scope, Path::of([key]), with_wholes, &mut found);
    }
    // A phase as a whole can be governed, but has no value worth showing.
    found.retain(|path| !path.starts_with(&phases) || (with_wholes && path.parent() == phases));
    found.sort_by_key(|path| path.starts_with(&phases));
    found
        .into_iter()
        .map(|path| (labels::of_path(scope.game(), &path), path))
        .collect()
}

/// Adds the choices at and below a path.
fn walk(scope: &Scope, path: Path, with_wholes: bool, found: &mut Vec<Path>) {
    let value = scope.project.value(&path);
    let is_in_rule = Sentence::thing_at(&path).is_some_and(|rule| rule != path);
    let keys: Vec<_> = match (Shape::at(&path), value) {
        // A section governs a special rule as a whole, and can show only what that has.
        _ if is_in_rule && (with_wholes || value.is_none()) => return,
        (Some(Shape::Record(fields)), _) if value.is_some() || with_wholes => {
            fields.keys().cloned().collect()
        }
        (_, Some(Value::Table(entries))) => entries.keys().cloned().collect(),
        _ if matches!(path.last(), "name" | "symbol" | "look" | "color") => return,
        (_, Some(_)) => return found.push(path),
        (_, None) => {
            let has_usual = Shape::field_at(&path).is_some_and(|field| field.default.is_some());
            if has_usual || with_wholes {
                found.push(path);
            }
            return;
        }
    };
    if with_wholes && path != paths::rules() {
        found.push(path.clone());
    }
    for key in keys {
        if !TOO_DETAILED.contains(&&*key) {
            walk(scope, path.key(&key), with_wholes, found);
        }
    }
}
