//! Names and ids: choosing them and changing them.

use super::{Edit, EditError, Outcome, refuse};
use crate::document::{Path, Value};
use crate::layers::bases_of;
use crate::model::{
    Fate, ID_RULE, Kind, Reference, id_for, kind_at, name_or_id, paths, rewrite_references,
};
use std::collections::{HashMap, HashSet};

/// Hands out ids for many new things, without reading the game again for each.
pub struct FreshIds {
    taken: HashSet<String>,
    /// The last number that was put to each stem.
    numbers: HashMap<String, usize>,
}

impl FreshIds {
    pub fn is_taken(&self, id: &str) -> bool {
        self.taken.contains(id)
    }

    /// Keeps some ids from being handed out.
    pub fn reserve(&mut self, ids: impl IntoIterator<Item = String>) {
        self.taken.extend(ids);
    }

    /// An unused id for a thing with this name. It is taken from then on.
    pub fn make<Id: for<'s> From<&'s str>>(&mut self, name: &str, kind: Kind) -> Id {
        let stem = id_for(name, kind, |_| false);
        let mut id = stem.clone();
        let number = self.numbers.entry(stem.clone()).or_insert(1);
        while !self.taken.insert(id.clone()) {
            *number += 1;
            id = format!("{stem}-{number}");
        }
        id.as_str().into()
    }
}

impl Edit<'_> {
    /// A source of unused ids for things of a kind.
    pub fn fresh_ids(&self, kind: Kind) -> FreshIds {
        // An import takes two ids that differ only in their capitals for one.
        let taken = self
            .taken_ids(kind)
            .into_iter()
            .flat_map(|id| [id.to_lowercase(), id])
            .collect();
        FreshIds {
            taken,
            numbers: HashMap::new(),
        }
    }

    /// The ids that a thing of this kind must avoid, in the target and in the layers over it.
    pub(super) fn taken_ids(&self, kind: Kind) -> HashSet<String> {
        let reading = self.reading();
        let ids = [&reading.game, &self.seen.game]
            .into_iter()
            .flat_map(|game| kind.namespace().iter().flat_map(|&kind| game.ids(kind)));
        let added = kind
            .namespace()
            .iter()
            .flat_map(|&kind| self.added_by_layers(kind));
        ids.map(String::from)
            .chain(added.map(|(path, _)| path.last().into()))
            .collect()
    }

    /// The things of a kind that changes add, whether or not those changes are in force.
    pub(super) fn added_by_layers(&self, kind: Kind) -> Vec<(Path, Value)> {
        let file = &self.document;
        let layers = ["addenda", "scenarios", "variants"]
            .into_iter()
            .flat_map(|key| file.entries_under(key));
        let scenarios = file.entries_under("scenarios");
        let conditions = scenarios.flat_map(|(_, scenario)| scenario.entries_under("conditions"));
        let mut added = Vec::new();
        for (_, layer) in layers.chain(conditions) {
            let changes = layer.child("changes").and_then(Value::as_list);
            for change in changes.unwrap_or_default() {
                if let Some(value) = change.child("add")
                    && let Some(path) = change.path_of_change()
                    && kind_at(&path) == Some(kind)
                {
                    added.push((path, value.clone()));
                }
            }
        }
        added
    }

    /// Adds a thing to a table of things, under an id made from its name. Returns its path.
    pub fn add_named(
        &mut self,
        table: &Path,
        name: &str,
        entries: Vec<(&str, Value)>,
    ) -> Outcome<Path> {
        let name = name.trim();
        let kind = match kind_at(&table.key(name)) {
            Some(kind) if !name.is_empty() => kind,
            _ => return refuse("It needs a name."),
        };
        let id: String = self.unused_id(kind, name);
        let name = (name_or_id(None, &id) != name).then(|| ("name", name.into()));
        self.set(
            &table.key(&id),
            Value::table(name.into_iter().chain(entries)),
        )?;
        Ok(table.key(id))
    }

    pub(super) fn unused_id<Id: for<'s> From<&'s str>>(&self, kind: Kind, name: &str) -> Id {
        let taken = self.taken_ids(kind);
        id_for(name, kind, |id| taken.contains(id)).as_str().into()
    }

    /// The stem, or the stem with the first number that makes it unlike the others of its kind.
    pub(super) fn unused_name(&self, kind: Kind, stem: &str) -> String {
        let game = self.reading().game;
        let names: HashSet<_> = game
            .ids(kind)
            .into_iter()
            .map(|id| game.name_of(kind, id))
            .collect();
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(stem.to_owned())
            .chain(numbered)
            .find(|name| !names.contains(name))
            .unwrap_or_default()
    }

    /// Gives the thing at a path an id that suits its name, and carries every reference along.
    /// Returns the id.
    pub fn match_id_to_name(&mut self, kind: Kind, thing: &Path) -> String {
        let old = thing.last();
        let Some(name) = self.get(&thing.key("name")).and_then(Value::as_text) else {
            return old.into();
        };
        let taken = self.taken_ids(kind);
        let new = id_for(name, kind, |id| id != old && taken.contains(id));
        self.change_id(kind, thing, &new);
        new
    }

    /// Changes a key. If it is an id, every reference is carried along.
    pub fn rename(&mut self, entry: &Path, new: &str) -> Outcome {
        let renamed = entry.parent().key(new);
        let missing = || EditError::Refused("That is not in the printed game.".into());
        match self.kind_defined_at(&renamed)? {
            // An id is one and the same in every layer, whichever adds the thing.
            Some(_) if self.get(entry).or(self.seen.document.get(entry)).is_none() => {
                return Err(missing());
            }
            Some(kind) => self.change_id(kind, entry, new),
            None => {
                let value = self.get(entry).cloned().ok_or_else(missing)?;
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
        let kind = kind_at(entry);
        let id = entry.last();
        // Each scenario has ids of its own for what is in it.
        let is_shared = !matches!(entry.words()[..], ["scenarios", _, _, _]);
        if id.is_empty() {
            return refuse("An id cannot be empty.");
        }
        let is_taken_elsewhere = |kind| is_shared && self.taken_ids(kind).contains(id);
        if self.get(entry).is_some() || kind.is_some_and(is_taken_elsewhere) {
            return refuse(format!("The id “{id}” is taken."));
        }
        let Some(kind) = kind else {
            return Ok(None);
        };
        if kind == Kind::Result && !kind.admits_id(id) {
            return refuse("A code has no spaces, and is not a dash.");
        }
        if !kind.admits_id(id) {
            return refuse(format!("“{id}” cannot be an id. {ID_RULE}"));
        }
        if kind.shuns_labels() && self.applier.frame.is_label(id) {
            return refuse(format!(
                "“{id}” cannot be an id, since it is the label of a hex."
            ));
        }
        Ok(Some(kind))
    }

    /// The path of a scenario's thing in the farthest base that has it.
    fn first_stating(&self, thing: &Path) -> Path {
        let ["scenarios", owner, _, _] = thing.words()[..] else {
            return thing.clone();
        };
        let bases = bases_of(&self.document, &owner.into());
        let mut in_bases = bases
            .iter()
            .map(|id| paths::scenario(id).join(&thing.after(2)));
        let first = in_bases.rfind(|path| self.get(path).is_some());
        first.unwrap_or(thing.clone())
    }

    /// Gives a thing a new id, in every mention of it too.
    pub(super) fn change_id(&mut self, kind: Kind, thing: &Path, new: &str) {
        let old = thing.last();
        // Another scenario may have a reinforcement or condition of its own with this id.
        let origin = self.first_stating(thing);
        let owner = if let ["scenarios", owner, _, _] = origin.words()[..] {
            Some(owner)
        } else {
            None
        };
        let first_scenario = self.seen.game.scenarios.keys().next();
        let first_scenario = first_scenario.map_or("", |id| id.as_str());
        // One that is based on the owner has the same thing.
        let file = self.document.clone();
        let has_it = |scenario: &str, owner: &str| {
            scenario == owner || bases_of(&file, &scenario.into()).contains(&owner.into())
        };
        // A path or a record names its scenario before anything in it; a record may mean the first.
        let mut last_quoted: Option<(Path, String)> = None;
        let mut follow = |reference: Reference| {
            if reference.quoted && reference.kind == Kind::Scenario {
                last_quoted = Some((reference.path.parent(), reference.name.into()));
            }
            let is_owned = |owner| match &last_quoted {
                _ if !reference.quoted => has_it(reference.path.prefix(2).last(), owner),
                Some((holder, scenario)) if reference.path.starts_with(holder) => {
                    has_it(scenario, owner)
                }
                _ => has_it(first_scenario, owner),
            };
            let is_meant = refers_to(reference, kind, old) && owner.is_none_or(is_owned);
            if is_meant {
                Fate::Rename(new.into())
            } else {
                Fate::Keep
            }
        };
        for document in self.documents() {
            *document = rewrite_references(document, &mut follow);
        }
        if kind == Kind::Section {
            self.renumber_citations(old, new);
        }
    }
}

/// Whether a reference may be to the thing of a kind that has an id.
pub(super) fn refers_to(reference: Reference, kind: Kind, id: &str) -> bool {
    reference.name == id && reference.kind.targets().contains(&kind)
}
