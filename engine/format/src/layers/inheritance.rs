//! Scenarios that are based on others. The file has only what each one *states*, and addenda and
//! variants are laid on that, so that a change of a base reaches all that are built on it. The game
//! that is played and edited has every scenario *whole*.

use super::{Applier, Conflict, Scope, difference};
use crate::document::{Change, Key, OrderedSet, Path, Table, Value};
use crate::model::{ScenarioId, paths};

/// How many scenarios may lie beneath one.
pub const MOST_BASES: usize = 10;

/// What a scenario never takes from its base. The base's `changes` are a layer of their own.
const OWN_KEYS: [&str; 4] = ["name", "based_on", "without", "changes"];

/// Tables are merged key by key down to an entry, such as one reinforcement. A value within that,
/// such as a test, is replaced whole.
const DEEPEST_MERGE: usize = 2;

fn scenario<'a>(document: &'a Value, id: &str) -> Option<&'a Value> {
    document.child("scenarios")?.child(id)
}

fn base_of<'a>(document: &'a Value, id: &str) -> Option<&'a str> {
    scenario(document, id)?.child("based_on")?.as_text()
}

/// The scenarios beneath one, nearest first. A circle is followed once.
pub fn bases_of(document: &Value, id: &ScenarioId) -> Vec<ScenarioId> {
    let mut bases = Vec::<ScenarioId>::new();
    let mut next = base_of(document, id.as_str());
    while let Some(base) = next {
        let is_new = base != id.as_str() && bases.iter().all(|other| other.as_str() != base);
        if !is_new || bases.len() == MOST_BASES || scenario(document, base).is_none() {
            break;
        }
        bases.push(base.into());
        next = base_of(document, base);
    }
    bases
}

/// The scenarios that are based on another.
fn derived_scenarios(document: &Value) -> Vec<ScenarioId> {
    let mut derived = Vec::new();
    for (id, scenario) in document.entries_under("scenarios") {
        if scenario.child("based_on").is_some() {
            derived.push((&**id).into());
        }
    }
    derived
}

pub(crate) fn has_inheritance(document: &Value) -> bool {
    !derived_scenarios(document).is_empty()
}

/// How many bases the scenario has that a path leads into.
fn depth_at(document: &Value, path: &Path) -> usize {
    match path.words()[..] {
        ["scenarios", id, _, ..] => bases_of(document, &id.into()).len(),
        _ => 0,
    }
}

/// The document with every scenario whole.
pub fn with_whole_scenarios(stated: &Value) -> Value {
    let mut document = stated.clone();
    for id in derived_scenarios(stated) {
        let bases = bases_of(stated, &id);
        let mut whole = Table::default();
        for part in bases.iter().rev().chain([&id]) {
            if let Some(own) = scenario(stated, part.as_str()).and_then(Value::as_table) {
                whole = laid_over(whole, own);
            }
        }
        document.put(paths::scenario(&id).keys(), Value::Table(whole.into()));
    }
    document
}

fn laid_over(mut base: Table, own: &Table) -> Table {
    base.retain(|key, _| !OWN_KEYS.contains(&&**key));
    let mut base = Value::Table(base.into());
    for path in left_out(own) {
        base.take(path.keys());
    }
    let base = base.as_table().cloned().unwrap_or_default();
    merged(base, own, &Path::default())
}

/// What a scenario's `without` names, as paths within it.
fn left_out(scenario: &Table) -> Vec<Path> {
    let listed = scenario.get("without").map_or(&[][..], Value::members);
    let paths = listed
        .iter()
        .filter_map(|path| path.as_text()?.parse::<Path>().ok());
    paths.map(|path| path.after(2)).collect()
}

/// A value of the base as a table that can be merged with. `at` is its path within the scenario.
fn mergeable(value: &Value, at: &Path) -> Option<Table> {
    match (value, &at.words()[..]) {
        _ if at.depth() > DEEPEST_MERGE => None,
        (Value::Text(_), ["setup", _]) => Some(Table::from_iter([("at".into(), value.clone())])),
        _ => value.as_table().cloned(),
    }
}

fn merged(mut base: Table, own: &Table, at: &Path) -> Table {
    for (key, value) in own {
        let path = at.key(key);
        let beneath = base.get(key).and_then(|it| mergeable(it, &path));
        let whole = match (beneath, value.as_table()) {
            (Some(beneath), Some(own)) => Value::Table(merged(beneath, own, &path).into()),
            _ => value.clone(),
        };
        base.insert(key.clone(), whole);
    }
    base
}

/// Where a file states the value that a scenario has at a path. That may be in one of its bases.
pub fn stated_at(stated: &Value, path: &Path) -> Path {
    let ["scenarios", id, key, ..] = path.words()[..] else {
        return path.clone();
    };
    if OWN_KEYS.contains(&key) || stated.get(path).is_some() {
        return path.clone();
    }
    for base in bases_of(stated, &id.into()) {
        let in_base = paths::scenario(&base).join(&path.after(2));
        if stated.get(&in_base).is_some() {
            return in_base;
        }
    }
    path.clone()
}

/// A scenario of a whole document as it would be with no base: the changes of its bases are its own.
pub fn detached(whole: &Value, id: &ScenarioId) -> Option<Table> {
    let mut own = whole.get(&paths::scenario(id))?.as_table()?.clone();
    own.shift_remove("based_on");
    own.shift_remove("without");
    let bases = bases_of(whole, id);
    let mut changes = Vec::new();
    for part in bases.iter().rev().chain([id]) {
        let listed = whole.get(&paths::scenario(part).key("changes"));
        for change in listed.and_then(Value::as_list).unwrap_or_default() {
            changes.push(redirected(change, part, id));
        }
    }
    if !changes.is_empty() {
        own.insert("changes".into(), Value::list(changes));
    }
    Some(own)
}

/// A written change that, if it was to one scenario, is to another.
pub(crate) fn redirected(change: &Value, from: &ScenarioId, to: &ScenarioId) -> Value {
    let mut change = change.clone();
    if let Some(path) = change.path_of_change()
        && from != to
        && path.starts_with(&paths::scenario(from))
    {
        let path = paths::scenario(to).join(&path.after(2));
        change.put(&["path".into()], path.to_string().into());
    }
    change
}

/// What a file that was `stated` must state, once an edit has made its whole form into `after`.
/// A value that the edit leaves alone stays as it was, be it stated or inherited.
pub(crate) fn restated(stated: &Value, after: &Value) -> Value {
    let before = with_whole_scenarios(stated);
    let mut file = after.clone();
    for id in derived_scenarios(after) {
        let table = |document| scenario(document, id.as_str()).and_then(Value::as_table);
        let (Some(stated), Some(before), Some(new)) = (table(stated), table(&before), table(after))
        else {
            continue;
        };
        let mut own = stated.clone();
        if before != new {
            let base = bases_of(after, &id).into_iter().next();
            let Some(base) = base else { continue };
            own = restated_scenario(stated, before, new, after, &base);
        }
        file.put(paths::scenario(&id).keys(), Value::Table(own.into()));
    }
    file
}

/// What one scenario must state. `game` has every scenario whole, as the edit leaves it.
fn restated_scenario(
    stated: &Table,
    before: &Table,
    after: &Table,
    game: &Value,
    base: &ScenarioId,
) -> Table {
    let beneath = scenario(game, base.as_str()).and_then(Value::as_table);
    let mut beneath = beneath.cloned().unwrap_or_default();
    beneath.retain(|key, _| !OWN_KEYS.contains(&&**key));
    let whole = Value::Table(after.clone().into());
    let mut without = left_out(after);
    without.retain(|path| whole.get(path).is_none());
    let versions = Versions {
        stated: Some(stated),
        before: Some(before),
        after,
        base: &beneath,
    };
    let mut own = versions.to_state(&Path::default(), &mut without);
    if without.is_empty() {
        own.shift_remove("without");
    } else {
        let in_full = |path| paths::scenario(base).join(path).to_string();
        own.insert("without".into(), Value::list(without.iter().map(in_full)));
    }
    own
}

/// One table of a scenario that is being edited.
struct Versions<'a> {
    stated: Option<&'a Table>,
    before: Option<&'a Table>,
    after: &'a Table,
    base: &'a Table,
}

impl Versions<'_> {
    /// What must be stated of it. What it lacks of its base is added to `without`.
    fn to_state(&self, at: &Path, without: &mut Vec<Path>) -> Table {
        for key in self.base.keys() {
            let was_there = self.before.is_none_or(|it| it.contains_key(key));
            if was_there && !self.after.contains_key(key) {
                without.push(at.key(key));
            }
        }
        let stated_first = self.stated.into_iter().flat_map(Table::keys);
        let keys = OrderedSet::from_iter(stated_first.chain(self.after.keys()));
        let mut own = Table::default();
        for key in keys {
            if let Some(value) = self.entry_to_state(key, &at.key(key), without) {
                own.insert(key.clone(), value);
            }
        }
        own
    }

    fn entry_to_state(&self, key: &Key, at: &Path, without: &mut Vec<Path>) -> Option<Value> {
        let after = self.after.get(key)?;
        let stated = self.stated.and_then(|it| it.get(key));
        let before = self.before.and_then(|it| it.get(key));
        if before == Some(after) {
            return stated.cloned();
        }
        let base = self.base.get(key);
        if base == Some(after) {
            return None;
        }
        let beneath = base.and_then(|it| mergeable(it, at));
        let (Some(base), Some(table)) = (&beneath, after.as_table()) else {
            return Some(after.clone());
        };
        let stated = stated.and_then(|it| mergeable(it, at));
        let before = before.and_then(|it| mergeable(it, at));
        let versions = Versions {
            stated: stated.as_ref(),
            before: before.as_ref(),
            after: table,
            base,
        };
        let own = versions.to_state(at, without);
        if own.is_empty() {
            return None;
        }
        Some(Value::Table(own.into()))
    }
}

impl Applier {
    /// Applies a change to a file. One that reaches what a scenario inherits has that stated.
    pub(crate) fn apply_to_file(
        &self,
        stated: &mut Value,
        change: &Change,
        scope: Scope,
    ) -> Result<(), Conflict> {
        if depth_at(stated, &change.path) == 0 {
            return self.apply(stated, change, scope);
        }
        let mut whole = with_whole_scenarios(stated);
        self.apply(&mut whole, change, scope)?;
        *stated = restated(stated, &whole);
        Ok(())
    }

    /// The changes that make a file into a whole game, without those that inheritance brings about.
    pub(crate) fn changes_to_file(&self, stated: &Value, wanted: &Value) -> Vec<Change> {
        let mut changes = difference(&with_whole_scenarios(stated), wanted, &self.frame);
        if !has_inheritance(stated) {
            return changes;
        }
        changes.sort_by_key(|change| depth_at(stated, &change.path));
        let mut file = stated.clone();
        let mut needed = Vec::new();
        for change in changes {
            let path = &change.path;
            let follows = depth_at(&file, path) > 0
                && (path.words()[2] == "without"
                    || with_whole_scenarios(&file).get(path) == wanted.get(path));
            if !follows {
                _ = self.apply_to_file(&mut file, &change, Scope::Anything);
                needed.push(change);
            }
        }
        needed
    }
}
