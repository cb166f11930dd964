//! Reading each row into the values that it gives its unit.

use super::super::cells::{self, value_of};
use super::super::roster::Roster;
use super::super::table::{Row, tidied};
use super::super::{Attribute, Column, Mapping, Table};
use super::{Alteration, Entry, Fault, MAX_FAULTS, Plan};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, FreshIds};
use sandtable_format::model::{Game, Kind, MAX_UNITS, SideId, UnitId, paths};
use sandtable_format::pattern;
use sandtable_format::wording::spreadsheet::unguarded;
use std::collections::{HashMap, HashSet};

/// A table on its way to a plan.
pub(super) struct Planner<'a> {
    pub table: &'a Table,
    pub mapping: &'a Mapping,
    pub edit: &'a Edit<'a>,
    /// The game in force.
    pub game: &'a Game,
    pub sides: Roster<'a>,
    pub formations: Roster<'a>,
    pub types: Roster<'a>,
    pub ids: FreshIds,
    pub type_ids: FreshIds,
    /// The ids of the formations and types that are being made, by side and folded name. A type has no side.
    pub made: HashMap<(Option<SideId>, String), String>,
    /// The factors whose one column holds all steps, as in 4/2.
    slashed: HashSet<Attribute>,
    /// The formations and types that have been reported as unknown.
    pub unknown: HashSet<(Attribute, String)>,
    pub has_noted_repeat: bool,
    pub plan: Plan,
}

/// What a row says of an attribute: `None` if nothing, and `Some(None)` if that the unit lacks it.
pub(super) type Said = Option<Option<Value>>;

impl<'a> Planner<'a> {
    pub(super) fn new(table: &'a Table, mapping: &'a Mapping, edit: &'a Edit<'a>) -> Self {
        let game = &edit.seen().game;
        let has_slash = |index| {
            let has_steps = |row: &Row| pattern!(r"\d ?/ ?\d").is_match(&row.cell(index).text);
            table.has_whole_factors || mapping.body(table).iter().any(has_steps)
        };
        Self {
            table,
            mapping,
            edit,
            game,
            sides: Roster::of(game, Kind::Side),
            formations: Roster::of(game, Kind::Formation),
            types: Roster::of(game, Kind::UnitType),
            ids: edit.fresh_ids(Kind::Unit),
            type_ids: edit.fresh_ids(Kind::UnitType),
            made: HashMap::new(),
            slashed: Attribute::all()
                .filter(|&it| it.has_steps() && mapping.index_of(it).is_some_and(has_slash))
                .collect(),
            unknown: HashSet::new(),
            has_noted_repeat: false,
            plan: Plan::default(),
        }
    }

    pub(super) fn read(mut self) -> Plan {
        if self.screen_columns() {
            let rows = self.screen_rows();
            for (row, id) in rows.iter().zip(self.identify(&rows)) {
                self.read_row(row, id);
            }
            self.note_remarks(&rows);
            self.note_hidden_rows(&rows);
        }
        let total = self.game.units.len() + self.plan.added();
        if total > MAX_UNITS {
            self.fault(None, None, || {
                format!("There would be {total} units, and a game may have {MAX_UNITS}.")
            });
        }
        self.plan
            .faults
            .sort_by_key(|fault| (fault.row, fault.column));
        self.plan
    }

    /// Counts a fault. Only those that are kept are put into words.
    pub(super) fn fault(
        &mut self,
        row: Option<usize>,
        column: Option<usize>,
        problem: impl FnOnce() -> String,
    ) {
        self.plan.fault_count += 1;
        if self.plan.faults.len() < MAX_FAULTS {
            let message = match (row, column.map(|column| self.mapping.describe(column))) {
                (Some(row), Some(column)) => format!("In row {row}, {column}: {}", problem()),
                (Some(row), None) => format!("In row {row}: {}", problem()),
                (None, Some(column)) => format!("In {column}: {}", problem()),
                (None, None) => problem(),
            };
            self.plan.faults.push(Fault {
                row,
                column,
                message,
            });
        }
    }

    pub(super) fn column(&self, index: usize) -> Option<Column> {
        *self.mapping.columns.get(index)?
    }

    /// A cell's text, whether or not it is sound.
    pub(super) fn peek(&self, row: &'a Row, attribute: Attribute) -> &'a str {
        self.mapping
            .index_of(attribute)
            .map_or("", |index| unguarded(&row.cell(index).text))
    }

    /// A cell that holds sound text, with the index of its column.
    pub(super) fn text(&mut self, row: &'a Row, attribute: Attribute) -> Option<(usize, &'a str)> {
        let index = self.mapping.index_of(attribute)?;
        let text = self.sound(row, index, cells::text(row.cell(index)))?;
        if text.is_empty() {
            None
        } else {
            Some((index, text))
        }
    }

    /// What was read from a cell. A problem with it becomes a fault.
    pub(super) fn sound<T>(
        &mut self,
        row: &Row,
        index: usize,
        read: Result<T, String>,
    ) -> Option<T> {
        match read {
            Ok(value) => Some(value),
            Err(problem) => {
                self.fault(Some(row.number), Some(index), || problem);
                None
            }
        }
    }

    /// A row with no id is at fault already, and is read for its other faults.
    fn read_row(&mut self, row: &'a Row, id: Option<UnitId>) {
        let edit = self.edit;
        let path = id.as_ref().map(paths::unit);
        let in_force = path
            .as_ref()
            .and_then(|path| edit.seen().document.get(path));
        let in_target = path.as_ref().and_then(|path| edit.get(path));
        let is_new = id.is_some() && in_force.is_none();
        let mut alterations = Vec::new();
        for attribute in Attribute::all() {
            let before = value_of(in_force, attribute);
            let said = match attribute {
                Attribute::Id | Attribute::Side => None,
                Attribute::Name => id.as_ref().and_then(|id| self.name(row, id, is_new)),
                Attribute::Formation | Attribute::Type if is_new => {
                    self.reference_of_new_unit(row, attribute)
                }
                Attribute::Formation | Attribute::Type => self.reference(row, attribute, before),
                _ => self.steps(row, attribute, before),
            };
            let Some(after) = said else { continue };
            // A table made of the game in force, or of the game as printed, changes neither.
            if is_same(after.as_ref(), before) {
                continue;
            }
            let printed = value_of(in_target, attribute);
            if is_same(before, printed) && in_force.is_some() == in_target.is_some() {
                alterations.push(Alteration {
                    attribute,
                    before: before.cloned(),
                    after,
                });
            } else if in_target.is_none() || !is_same(after.as_ref(), printed) {
                self.fault(Some(row.number), self.mapping.index_of(attribute), || {
                    let before = before.map_or("none".into(), cells::plain);
                    format!("An addendum, a variant or the scenario makes this {before}. Choose that under “Editing” to change it.")
                });
            }
        }
        let Some(id) = id else { return };
        if alterations.is_empty() {
            self.plan.unchanged += 1;
            return;
        }
        let name = alterations
            .iter()
            .find(|it| it.attribute == Attribute::Name)
            .and_then(|it| it.after.as_ref());
        let name = name.map_or_else(|| self.game.name_of(Kind::Unit, &id), cells::plain);
        self.plan.entries.push(Entry {
            row: row.number,
            id,
            name,
            is_new,
            alterations,
        });
    }

    fn name(&mut self, row: &'a Row, id: &UnitId, is_new: bool) -> Said {
        let (_, name) = self.text(row, Attribute::Name)?;
        // A name that the unit was found by, however it is spelt, is no new name.
        let is_key = self.peek(row, Attribute::Id).is_empty();
        if !is_new && (is_key || tidied(&self.game.name_of(Kind::Unit, id)) == name) {
            return None;
        }
        Some(Some(name.into()))
    }

    /// A step that has no column stays as it is, unless one before it is cleared.
    fn steps(&mut self, row: &Row, attribute: Attribute, before: Option<&Value>) -> Said {
        let columns = self.columns_of(attribute);
        let is_slashed = self.slashed.contains(&attribute);
        let mut steps = match before {
            Some(before) if !is_slashed => before.members().to_vec(),
            _ => Vec::new(),
        };
        let mut is_sound = !columns.is_empty();
        for (step, index) in columns {
            let read = cells::values(attribute, row.cell(index), self.table.thousands);
            let Some(values) = self.sound(row, index, read) else {
                is_sound = false;
                continue;
            };
            let earlier = step - 1;
            if values.is_empty() {
                if !is_slashed {
                    steps.truncate(earlier);
                }
            } else if earlier <= steps.len() {
                steps.splice(earlier..steps.len().min(earlier + values.len()), values);
            } else if is_sound {
                is_sound = false;
                let skipped = Column {
                    attribute,
                    step: steps.len() + 1,
                };
                self.fault(Some(row.number), Some(index), || {
                    format!("It needs a value for {} too.", skipped.heading())
                });
            }
        }
        if !is_sound {
            return None;
        }
        Some(cells::of_steps(steps))
    }

    /// The step and the index of each column of an attribute, from full strength down.
    fn columns_of(&self, attribute: Attribute) -> Vec<(usize, usize)> {
        let mut columns = Vec::new();
        for (index, column) in self.mapping.columns.iter().enumerate() {
            if let Some(column) = column
                && column.attribute == attribute
            {
                columns.push((column.step, index));
            }
        }
        columns.sort();
        columns
    }
}

/// One value is the same as a list of it, and no value the same as an empty list.
fn is_same(a: Option<&Value>, b: Option<&Value>) -> bool {
    a.map_or(&[][..], Value::members) == b.map_or(&[][..], Value::members)
}
