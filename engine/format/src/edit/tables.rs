//! Edits of combat tables.

use super::{Edit, EditError, Outcome, refuse};
use crate::document::{Key, Path, Value};
use crate::model::{Die, Heading, ResultsTable, TableKind, read_part};

/// A cell in which nothing happens.
pub(super) const NO_EFFECT: &str = "-";

impl Edit<'_> {
    /// Adds a table of odds for a d6, with no effects yet. Returns its path.
    pub fn add_table(&mut self, name: &str) -> Outcome<Path> {
        let columns = Value::list(["1:2", "1:1", "2:1", "3:1", "4:1"]);
        let entries = vec![
            ("kind", "odds".into()),
            ("die", "d6".into()),
            ("columns", columns),
        ];
        let table = self.add_named(&Path::of(["tables"]), name, entries)?;
        self.add_rows(&table, Die::default().totals())?;
        Ok(table)
    }

    pub(super) fn table(&self, table: &Path) -> Outcome<ResultsTable> {
        self.must_be_in_target(table)?;
        read_part(&self.document, table)
            .ok_or_else(|| EditError::Refused("That table is no longer there.".into()))
    }

    /// An empty text is a cell with no effect.
    pub fn set_cell(&mut self, table: &Path, roll: &str, column: usize, text: &str) -> Outcome {
        self.own_list(&table.key("columns"))?;
        let row = table.key("rows").key(roll);
        let mut cells = self.document.members_at(&row).to_vec();
        cells.resize(cells.len().max(column + 1), NO_EFFECT.into());
        let text = text.trim();
        let cell = if text.is_empty() { NO_EFFECT } else { text };
        cells[column] = cell.into();
        self.set(&row, Value::list(cells))
    }

    /// Changes and rulebook text name a cell by its heading, and so they follow.
    pub fn set_heading(&mut self, table: &Path, column: usize, heading: &str) -> Outcome {
        let list = table.key("columns");
        let kind = self.table(table)?.kind.unwrap_or(TableKind::Odds);
        let columns = self.own_list(&list)?;
        if Heading::parse(heading, kind).is_none() {
            let wanted = if kind == TableKind::Odds {
                "odds such as 3:1"
            } else {
                "a number such as 4 or −2"
            };
            return refuse(format!(
                "A column of this table is headed by {wanted}, not “{heading}”."
            ));
        }
        if columns.contains(&heading.into()) {
            return refuse(format!("The table has a column {heading} already."));
        }
        if let Some(old) = columns.get(column).and_then(Value::as_text)
            && self.recording.is_none()
        {
            for roll in self.table(table)?.rows.keys() {
                let row = table.key("rows").key(roll);
                self.respell_path(&row.key(old), &row.key(heading));
            }
        }
        self.set(&list.member(column), heading)
    }

    /// The new column is headed by a value between its neighbours', and has no effects yet.
    pub fn insert_column(&mut self, table: &Path, at: usize) -> Outcome {
        let heading = heading_between(&self.table(table)?, at);
        let insert =
            |cells: &mut Vec<Value>, cell: &str| cells.insert(at.min(cells.len()), cell.into());
        self.change_columns(
            table,
            |headings| insert(headings, &heading),
            |cells| insert(cells, NO_EFFECT),
        )
    }

    /// Takes out a heading and its cell in every row.
    pub fn remove_column(&mut self, table: &Path, at: usize) -> Outcome {
        let remove = |cells: &mut Vec<Value>| {
            if at < cells.len() {
                cells.remove(at);
            }
        };
        self.change_columns(table, remove, remove)
    }

    fn change_columns(
        &mut self,
        table: &Path,
        change_headings: impl Fn(&mut Vec<Value>),
        change_row: impl Fn(&mut Vec<Value>),
    ) -> Outcome {
        let mut columns = self.own_list(&table.key("columns"))?;
        let width = columns.len();
        change_headings(&mut columns);
        self.set(&table.key("columns"), Value::list(columns))?;
        for roll in self.table(table)?.rows.keys() {
            let row = table.key("rows").key(roll);
            let mut cells = self.document.members_at(&row).to_vec();
            cells.resize(cells.len().max(width), NO_EFFECT.into());
            change_row(&mut cells);
            self.set(&row, Value::list(cells))?;
        }
        Ok(())
    }

    /// Adds those of the rolls that have no row yet, each in its place.
    pub fn add_rows(&mut self, table: &Path, rolls: impl IntoIterator<Item = i32>) -> Outcome {
        let spec = self.table(table)?;
        let path = table.key("rows");
        let known = spec.rows_by_roll();
        let blank = Value::list(vec![NO_EFFECT; spec.columns.len()]);
        let mut rows = self
            .get(&path)
            .and_then(Value::as_table)
            .cloned()
            .unwrap_or_default();
        let new = rolls.into_iter().filter(|roll| !known.contains_key(roll));
        rows.extend(new.map(|roll| (Key::from(roll.to_string()), blank.clone())));
        rows.sort_by_cached_key(|roll, _| roll.trim().parse().unwrap_or(i32::MAX));
        self.set(&path, Value::table(rows))
    }
}

fn heading_between(table: &ResultsTable, at: usize) -> String {
    let kind = table.kind.unwrap_or(TableKind::Odds);
    let value = |index: usize| {
        Heading::parse(table.columns.get(index)?, kind)
            .map(|heading| heading.above as f64 / heading.below as f64)
    };
    let tidy = |number: f64| (number * 100.0).round() / 100.0;
    let is_odds = kind == TableKind::Odds;
    let value = match (at.checked_sub(1).and_then(value), value(at)) {
        (Some(low), Some(high)) if low.floor() + 1.0 < high => low.floor() + 1.0,
        (Some(low), Some(high)) => low.midpoint(high),
        (Some(low), None) => low.floor() + 1.0,
        (None, Some(high)) if is_odds && high <= 1.0 => 1.0 / ((1.0 / high).floor() + 1.0),
        (None, Some(high)) => high.ceil() - 1.0,
        (None, None) => 1.0,
    };
    if !is_odds {
        tidy(value).to_string()
    } else if value > 0.0 && value < 1.0 {
        format!("1:{}", tidy(1.0 / value))
    } else {
        format!("{}:1", tidy(value))
    }
}
