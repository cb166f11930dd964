//! Names and ids: choosing them, changing them and deleting what has them.

use super::{Edit, EditError, Outcome};
use crate::document::{Path, Value};
use crate::model::{Fate, ID_RULE, Kind, Reference, Shape, TextKind, id_for, paths, rewrite_references};
use std::collections::HashSet;

impl Edit<'_> {
    /// The ids that a thing of this kind must avoid, in the target and in the layers over it.
    fn taken(&self, kind: Kind) -> HashSet<String> {
        let reading = self.reading();
        let ids = [&reading.game, &self.seen.game]
            .into_iter()
            .flat_map(|game| kind.namespace().iter().flat_map(|&kind| game.ids(kind)));
        ids.map(String::from).collect()
    }

    pub(super) fn unused_id<Id: for<'s> From<&'s str>>(&self, kind: Kind, name: &str) -> Id {
        let taken = self.taken(kind);
        id_for(name, kind, |id| taken.contains(id)).as_str().into()
    }

    /// The stem, or the stem with the first number that makes it unlike the others of its kind.
    pub(super) fn unused_name(&self, kind: Kind, stem: &str) -> String {
        let game = self.reading().game;
        let names: HashSet<_> = game.ids(kind).into_iter().map(|id| game.name_of(kind, id)).collect();
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(stem.to_owned()).chain(numbered).find(|name| !names.contains(name)).unwrap_or_default()
    }

    /// Gives the thing at a path an id that suits its name, and carries every reference along.
    /// Returns the id.
    pub fn match_id_to_name(&mut self, kind: Kind, thing: &Path) -> String {
        let old = thing.last();
        let Some(name) = self.get(&thing.key("name")).and_then(Value::as_text) else { return old.into() };
        let taken = self.taken(kind);
        let new = id_for(name, kind, |id| id != old && taken.contains(id));
        self.change_id(kind, thing, &new);
        new
    }

    /// Changes a key. If it is an id, every reference is carried along.
    pub fn rename(&mut self, entry: &Path, new: &str) -> Outcome {
        let renamed = entry.parent().key(new);
        let value = self.get(entry).cloned();
        let value = value.ok_or_else(|| EditError::Refused("That is not in the printed game.".into()))?;
        match self.kind_defined_at(&renamed)? {
            Some(kind) => self.change_id(kind, entry, new),
            None => {
                self.set(&renamed, value)?;
                self.unset(entry)?;
            }
        }
        Ok(())
    }

    /// Adds to a table whose keys the designer chooses.
    pub fn add_entry(&mut self, entry: &Path, value: Value) -> Outcome {
        self.kind_defined_at(entry)?;
        self.set(entry, value)
    }

    /// The kind of thing whose id a new key would be. Refuses a key that cannot be used.
    fn kind_defined_at(&self, entry: &Path) -> Outcome<Option<Kind>> {
        let kind = match Shape::at(&entry.parent()) {
            Some(&Shape::Map { key: TextKind::Id(kind), defines: true, .. }) => Some(kind),
            _ => None,
        };
        let (id, is_shared) = (entry.last(), |kind: Kind| kind.namespace().len() > 1);
        let refusal = match kind {
            _ if id.is_empty() => "An id cannot be empty.".into(),
            _ if self.get(entry).is_some() => format!("The id “{id}” is taken."),
            Some(kind) if is_shared(kind) && self.taken(kind).contains(id) => format!("The id “{id}” is taken."),
            Some(kind) if !kind.admits_id(id) => format!("“{id}” cannot be an id. {ID_RULE}"),
            _ => return Ok(kind),
        };
        Err(EditError::Refused(refusal))
    }

    fn change_id(&mut self, kind: Kind, thing: &Path, new: &str) {
        let old = thing.last();
        // Another scenario may have a reinforcement or condition of its own with this id.
        let owner = if let ["scenarios", owner, _, _] = thing.words()[..] { Some(owner) } else { None };
        let first = self.seen.game.scenarios.keys().next().map_or("", |id| id.as_str());
        // A path or a record names its scenario before anything in it; a record may mean the first.
        let mut last_quoted: Option<(Path, String)> = None;
        self.document = rewrite_references(&self.document, |reference| {
            if reference.quoted && reference.kind == Kind::Scenario {
                last_quoted = Some((reference.path.parent(), reference.name.into()));
            }
            let is_owned = |owner| match &last_quoted {
                _ if !reference.quoted => reference.path.prefix(2).last() == owner,
                Some((holder, scenario)) if reference.path.starts_with(holder) => scenario == owner,
                _ => first == owner,
            };
            let is_meant = names(reference, kind, old) && owner.is_none_or(is_owned);
            if is_meant { Fate::Rename(new.into()) } else { Fate::Keep }
        });
    }

    /// Deletes things, with every mention of them in the game itself and the notes and dismissals
    /// about them. Changes, rulebook text and examples are the designer's to reword, and stay.
    pub fn delete(&mut self, kind: Kind, ids: &[&str]) -> Outcome {
        let before = self.reading().game;
        if let Some(id) = ids.iter().find(|id| !before.ids(kind).contains(id)) {
            let name = self.seen.game.name_of(kind, id);
            return Err(EditError::Refused(format!(
                "{name} is not in the printed game, so it cannot be deleted there."
            )));
        }
        let mut remarks = Vec::new();
        self.document = rewrite_references(&self.document, |reference| {
            if !ids.iter().any(|id| names(reference, kind, id)) {
                return Fate::Keep;
            }
            if matches!(reference.path.words()[..], ["notes" | "dismissed", _, ..]) {
                remarks.push(reference.path.prefix(2));
            }
            Fate::Drop
        });
        // Left behind, they would attach to the next thing with that id. Last first, as members move up.
        remarks.dedup();
        remarks.iter().rev().try_for_each(|remark| self.unset(remark))?;
        // A reinforcement goes with its last unit.
        for (scenario_id, scenario) in self.reading().game.scenarios.iter() {
            for (id, _) in scenario.reinforcements.iter().filter(|(_, reinforcement)| reinforcement.units().is_empty())
            {
                let was = before.scenarios.get(scenario_id).and_then(|scenario| scenario.reinforcements.get(id));
                if was.is_some_and(|was| !was.units().is_empty()) {
                    self.unset(&paths::reinforcement(scenario_id, id))?;
                }
            }
        }
        Ok(())
    }
}

fn names(reference: Reference, kind: Kind, id: &str) -> bool {
    reference.name == id && reference.kind.targets().contains(&kind)
}
