//! What is left to be written once the old text has been gone through.

use crate::document::{Path, Value};
use std::collections::HashSet;

/// Which parts of the new document the kept text already says.
#[derive(Default)]
pub(super) struct Cover {
    values: HashSet<Path>,
    tables: HashSet<Path>,
}

impl Cover {
    /// Notes that the text says the whole of a value.
    pub(super) fn value(&mut self, path: &Path) {
        self.values.insert(path.clone());
        self.table(&path.parent());
    }

    /// Notes that the text has a table, and so all those above it.
    pub(super) fn table(&mut self, path: &Path) {
        if self.tables.insert(path.clone()) {
            self.table(&path.parent());
        }
    }

    pub(super) fn has_value(&self, path: &Path) -> bool {
        self.values.contains(path)
    }

    pub(super) fn has_table(&self, path: &Path) -> bool {
        self.tables.contains(path)
    }

    /// What a table or a list holds, each with its path.
    pub(super) fn children<'v>(parent: &Path, container: &'v Value) -> Vec<(Path, &'v Value)> {
        match container {
            Value::Table(table) => table
                .iter()
                .map(|(key, value)| (parent.key(key), value))
                .collect(),
            Value::List(list) => list
                .iter()
                .enumerate()
                .map(|(index, value)| (parent.member(index), value))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What a table holds that the kept text does not say.
    pub(super) fn missing<'v>(&self, parent: &Path, table: &'v Value) -> Vec<(Path, &'v Value)> {
        let mut missing = Vec::new();
        for (path, value) in Self::children(parent, table) {
            if self.has_value(&path) {
                continue;
            }
            if self.has_table(&path) {
                missing.extend(self.missing(&path, value));
            } else {
                missing.push((path, value));
            }
        }
        missing
    }
}
