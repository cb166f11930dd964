//! A block of the unit table's cells, to and from the clipboard.

use super::cells::{plain, value_of};
use super::roster::Roster;
use super::table::{Cell, Table};
use super::{Attribute, Column, Mapping, Plan, delimited};
use crate::document::Value;
use crate::edit::{Edit, EditError, Outcome};
use crate::file::MAX_FILE_BYTES;
use crate::model::{FormationId, Kind, MAX_UNITS, Reading, UnitId, paths};
use crate::wording::spreadsheet::{guarded, joined};

/// Cells of the unit table.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub units: Vec<UnitId>,
    pub columns: Vec<Attribute>,
}

impl Block {
    /// As a spreadsheet takes it.
    pub fn as_text(&self, reading: &Reading) -> String {
        let [formations, types] = [Kind::Formation, Kind::UnitType].map(|kind| Roster::of(&reading.game, kind));
        let row = |id: &UnitId| {
            let cell =
                |&attribute: &Attribute| match (attribute, value_of(reading.document.get(&paths::unit(id)), attribute))
                {
                    (Attribute::Name, _) => guarded(&reading.game.name_of(Kind::Unit, id)),
                    (Attribute::Formation, Some(Value::Text(id))) => guarded(&formations.call(id)),
                    (Attribute::Type, Some(Value::Text(id))) => guarded(&types.call(id)),
                    (_, Some(steps @ Value::List(_))) => guarded(&plain(steps)),
                    (_, value) => value.map(plain).unwrap_or_default(),
                };
            self.columns.iter().map(cell).collect()
        };
        joined(self.units.iter().map(row), b'\t')
    }
}

/// Where pasted cells go.
pub struct Landing {
    /// The cells that are selected. One pasted row, or one cell, fills them all.
    pub selected: Block,
    /// All from the first of them down and to the right.
    pub room: Block,
    /// Rows past the end of the table are new units of its last unit's formation and type, or else of this.
    pub formation: Option<FormationId>,
}

impl Landing {
    /// Cells that come with their headings are imported as a file's are, wherever they are pasted.
    pub fn paste(&self, text: &str, edit: &mut Edit) -> Outcome<Plan> {
        let refusal = |error| EditError::Refused(format!("The clipboard cannot be read: {error}."));
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(refusal(super::TableError::TooLarge));
        }
        let table = if text.contains('\t') { delimited::split(text, b'\t') } else { delimited::read(text) };
        let plan = match table.map(|table| (Mapping::sheets_of_units(std::slice::from_ref(&table)), table)) {
            Ok((with_headings, table)) if !with_headings.is_empty() => Plan::new(&table, &Mapping::guess(&table), edit),
            _ => {
                let pasted = delimited::split(text, b'\t').map_err(refusal)?;
                let (table, mapping) = self.lay_out(&pasted, edit)?;
                Plan::new(&table, &mapping, edit)
            }
        };
        plan.carry_out(edit).map(|()| plan)
    }

    /// The pasted cells, with what else each row needs in columns after them.
    fn lay_out(&self, pasted: &Table, edit: &Edit) -> Outcome<(Table, Mapping)> {
        let refuse = |reason: String| Err(EditError::Refused(reason));
        let ((height, width), game) = (pasted.extent, &edit.seen().game);
        let width = width.min(self.room.columns.len()).max(pasted.width());
        if height == 0 || height > MAX_UNITS {
            return refuse(format!("Copy from 1 to {MAX_UNITS} rows in your spreadsheet first."));
        } else if width > self.room.columns.len() {
            let room = self.room.columns.len();
            return refuse(format!("That is {width} columns, and there is room for {room}. Copy the headings too."));
        }
        let is_repeated = height == 1 && !self.selected.units.is_empty();
        let units =
            if is_repeated || height == self.selected.units.len() { &self.selected.units } else { &self.room.units };
        let is_one = is_repeated && width == 1;
        let mut columns = if is_one { self.selected.columns.clone() } else { self.room.columns[..width].to_vec() };
        let filled = columns.len();
        let needed = [Attribute::Id, Attribute::Name, Attribute::Formation, Attribute::Type];
        columns.extend(Vec::from_iter(needed.into_iter().filter(|it| !columns.contains(it))));

        let last = units.last().and_then(|id| game.units.get(id));
        let formation = last.and_then(|unit| unit.formation.as_ref()).or(self.formation.as_ref());
        let unit_type = last.and_then(|unit| unit.unit_type.as_ref()).or(game.unit_types.keys().next());
        let (mut table, mut ids) = (Table { has_whole_factors: true, ..Table::default() }, edit.fresh_ids(Kind::Unit));
        for index in 0..if is_repeated { units.len() } else { height } {
            let row = pasted.row(if is_repeated { 1 } else { index + 1 });
            let cell = |column: usize| {
                row.filter(|_| column < filled).map_or("", |row| &row.cell(if is_one { 0 } else { column }).text)
            };
            let name = columns.iter().position(|&it| it == Attribute::Name).map(cell).filter(|name| !name.is_empty());
            let id = match units.get(index) {
                Some(id) => id.clone(),
                None if row.is_none() => continue,
                None => ids.make(name.unwrap_or("unit"), Kind::Unit),
            };
            for (column, attribute) in columns.iter().enumerate() {
                let text = match (attribute, cell(column)) {
                    (Attribute::Id, _) => id.as_str(),
                    (Attribute::Formation, "") if index >= units.len() => formation.map_or("", |id| id.as_str()),
                    (Attribute::Type, "") if index >= units.len() => unit_type.map_or("", |id| id.as_str()),
                    (_, text) => text,
                };
                table.put(index + 1, column, Cell::of(text)).map_err(|error| EditError::Refused(error.to_string()))?;
            }
        }
        let columns = columns.into_iter().map(|attribute| Some(Column::from(attribute))).collect();
        Ok((Table { thousands: pasted.thousands, ..table }, Mapping { columns, ..Mapping::default() }))
    }
}
