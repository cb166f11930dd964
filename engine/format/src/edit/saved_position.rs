//! Adding a position from play to the game, as a scenario.

use super::{Edit, Outcome};
use crate::document::{Path, Value};
use crate::model::{Kind, ScenarioId, definitions, paths, references};
use indexmap::IndexMap;
use std::collections::HashSet;

impl Edit<'_> {
    /// Adds a scenario that was written from the game in force. What it says of a unit or box that only a layer
    /// adds becomes a change, so that the game stays sound while that layer is off.
    pub fn put_position(&mut self, name: &str, scenario: Value) -> Outcome<ScenarioId> {
        let id = self.put_scenario(name, scenario)?;
        let own = paths::scenario(&id);
        let mut changes = Vec::new();
        // Last first, as members move up.
        for (part, thing) in self.parts_naming_additions(&own).into_iter().rev() {
            let Some(value) = self.get(&part).cloned() else {
                continue;
            };
            let is_member = self
                .get(&part.parent())
                .is_some_and(|list| list.as_list().is_some());
            let (target, verb) = if is_member {
                (part.parent(), "insert")
            } else {
                (part.clone(), "add")
            };
            self.unset(&part)?;
            let layer = self.variant_adding(&thing).unwrap_or(own.clone());
            changes.push((
                layer,
                Value::table([("path", target.to_string().into()), (verb, value)]),
            ));
        }
        for (layer, change) in changes.into_iter().rev() {
            self.push_member(&layer.key("changes"), change)?;
        }
        Ok(id)
    }

    /// The entries and list members of a scenario that name something which the target lacks, each with that id.
    fn parts_naming_additions(&self, scenario: &Path) -> IndexMap<Path, String> {
        let defined_in = |document: &Value| {
            let mut defined = HashSet::<(Kind, String)>::new();
            definitions(document, |it| {
                defined.insert((it.kind, it.name.into()));
            });
            defined
        };
        let in_target = defined_in(&self.document);
        let in_force = defined_in(&self.seen.document);
        let mut parts = IndexMap::new();
        references(&self.document, |it| {
            if it.quoted || it.defines || !it.path.starts_with(scenario) {
                return;
            }
            let is_among = |defined: &HashSet<_>| {
                it.kind
                    .targets()
                    .iter()
                    .any(|&kind| defined.contains(&(kind, it.name.to_owned())))
            };
            if is_among(&in_force) && !is_among(&in_target) {
                let part = match it.path.words()[2..] {
                    [
                        "setup" | "out_of_play" | "reinforcements" | "victory",
                        _,
                        ..,
                    ] => it.path.prefix(4),
                    ["hidden_forces", _, "decoy", ..] => it.path.prefix(5),
                    _ => it.path.clone(),
                };
                parts.entry(part).or_insert_with(|| it.name.to_owned());
            }
        });
        parts
    }

    /// The variant whose changes add the thing with an id.
    fn variant_adding(&self, id: &str) -> Option<Path> {
        let adds_it = |change: &Value| {
            let path = change.path_of_change();
            change.child("add").is_some() && path.is_some_and(|path| path.last() == id)
        };
        let mut variants = self.document.child("variants")?.as_table()?.iter();
        let (variant, _) = variants.find(|(_, it)| {
            it.child("changes")
                .is_some_and(|changes| changes.members().iter().any(adds_it))
        })?;
        Some(Path::of(["variants", &**variant]))
    }
}
