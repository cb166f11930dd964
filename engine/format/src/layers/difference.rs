//! The changes that make one game of another. Each is as narrow as it can be, so that it still
//! applies, and hides nothing else, when the game beneath it is edited.

use super::grid_cell::GridKind;
use crate::document::{Change, Grid, Path, Table, Value, Verb};
use crate::model::{Ground, Shape, paths};

pub(crate) fn difference(old: &Value, new: &Value, frame: &Ground) -> Vec<Change> {
    let mut differ = Differ {
        old,
        new,
        frame,
        changes: Vec::new(),
    };
    differ.compare(&Path::default(), Some(old), Some(new));
    // A hex can be given a terrain only once the game has it.
    differ
        .changes
        .sort_by_key(|change| change.path.starts_with(&paths::terrain_grid()));
    differ.changes
}

struct Differ<'a> {
    old: &'a Value,
    new: &'a Value,
    frame: &'a Ground,
    changes: Vec<Change>,
}

impl Differ<'_> {
    fn note(&mut self, path: &Path, verb: Verb) {
        self.changes.push(Change::new(path.clone(), verb));
    }

    fn compare(&mut self, path: &Path, old: Option<&Value>, new: Option<&Value>) {
        if old == new {
            return;
        }
        let field = Shape::field_at(path);
        let usual = field
            .and_then(|field| field.default.as_ref())
            .filter(|usual| usual.as_table().is_none());
        match (old, new) {
            (Some(Value::Table(old)), Some(Value::Table(new))) => self.tables(path, old, new),
            (None, Some(Value::Table(new))) if field.is_some() && !new.is_empty() => {
                self.tables(path, &Table::default(), new)
            }
            (Some(Value::Grid(old)), Some(Value::Grid(new))) => self.grids(path, old, new),
            (None, Some(Value::Grid(new))) => self.grids(
                path,
                &Grid::from_fn(self.frame.columns, self.frame.rows, |_| "0"),
                new,
            ),
            (Some(Value::List(old)), Some(Value::List(new))) => self.lists(path, old, new),
            (None, Some(Value::List(new))) if is_unordered(path) && !new.is_empty() => {
                self.lists(path, &[], new)
            }
            (None, Some(new)) if field.is_none() => self.note(path, Verb::Add(new.clone())),
            (_, Some(new)) => self.note(path, Verb::To(new.clone())),
            (_, None) if old == usual => {}
            (_, None) => self.note(path, usual.cloned().map_or(Verb::Remove, Verb::To)),
        }
    }

    fn tables(&mut self, path: &Path, old: &Table, new: &Table) {
        for key in old
            .keys()
            .chain(new.keys().filter(|&key| !old.contains_key(key)))
        {
            self.compare(&path.key(key), old.get(key), new.get(key));
        }
    }

    fn grids(&mut self, path: &Path, old: &Grid, new: &Grid) {
        let kind = if *path == paths::terrain_grid() {
            GridKind::Terrain
        } else {
            GridKind::Elevation
        };
        for (hex, word) in new.changed_since(old) {
            let meaning = kind.meaning_of(self.new, word);
            self.note(&path.key(self.frame.label(hex)), Verb::To(meaning));
        }
    }

    fn lists(&mut self, path: &Path, old: &[Value], new: &[Value]) {
        if let Some(headings) = self.headings_of(path)
            && headings.len() == old.len()
            && headings.len() == new.len()
        {
            for (column, heading) in headings.iter().enumerate() {
                if old[column] != new[column] {
                    self.note(&path.key(heading), Verb::To(new[column].clone()));
                }
            }
            return;
        }
        let is_set = |list: &[Value]| {
            let texts: std::collections::HashSet<_> =
                list.iter().filter_map(Value::as_text).collect();
            texts.len() == list.len()
        };
        let (kept, gone): (Vec<_>, Vec<_>) = old.iter().partition(|member| new.contains(member));
        let keeps_order = is_unordered(path) || new.iter().take(kept.len()).eq(kept);
        if path.keys()[0].as_ref() == "tables" || !(is_set(old) && is_set(new) && keeps_order) {
            return self.note(path, Verb::To(Value::list(new.iter().cloned())));
        }
        for member in gone {
            self.note(path, Verb::Delete(member.clone()));
        }
        for member in new.iter().filter(|member| !old.contains(member)) {
            self.note(path, Verb::Insert(member.clone()));
        }
    }

    /// For a row of a results table, the headings by which its cells can be named in both games.
    fn headings_of(&self, row: &Path) -> Option<Vec<String>> {
        let ["tables", _, "rows", _] = row.words()[..] else {
            return None;
        };
        let path = row.prefix(2).key("columns");
        let columns = self.new.get(&path)?;
        if self.old.get(&path) != Some(columns) {
            return None;
        }
        let columns = columns.as_list()?;
        let texts = columns.iter().filter_map(Value::as_text);
        let distinct: indexmap::IndexSet<_> = texts.map(String::from).collect();
        if distinct.len() < columns.len() {
            return None;
        }
        Some(distinct.into_iter().collect())
    }
}

fn is_unordered(list: &Path) -> bool {
    matches!(
        list.words()[..],
        ["map", "hexsides" | "roads", _] | ["tracks", _, "links"] | ["rules", "markers"]
    )
}
