//! A block of the unit table's cells, to and from the clipboard.

use super::cells::{self, plain, value_of};
use super::roster::Roster;
use super::table::{Cell, Row, Table};
use super::{Attribute, Column, Mapping, Plan, column_letters, delimited};
use sandtable_format::document::Value;
use sandtable_format::edit::{Edit, EditError, Outcome, Start};
use sandtable_format::file::MAX_FILE_BYTES;
use sandtable_format::model::{
    FormationId, Kind, MAX_UNITS, Reading, ScenarioId, SideId, UnitId, paths,
};
use sandtable_format::wording::spreadsheet::{guarded, joined};

/// A column of the unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableColumn {
    Value(Attribute),
    /// Where the unit starts in the scenario on show. It is the last column.
    Start,
}

impl TableColumn {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Value(Attribute::Command) => "Rating",
            Self::Value(attribute) => attribute.heading(),
            Self::Start => "Starts",
        }
    }

    pub fn attribute(self) -> Option<Attribute> {
        match self {
            Self::Value(attribute) => Some(attribute),
            Self::Start => None,
        }
    }
}

/// Cells of the unit table.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub units: Vec<UnitId>,
    pub columns: Vec<TableColumn>,
}

impl Block {
    /// As a spreadsheet takes it.
    pub fn as_text(&self, reading: &Reading, start_of: impl Fn(&UnitId) -> Start) -> String {
        let formations = Roster::of(&reading.game, Kind::Formation);
        let types = Roster::of(&reading.game, Kind::UnitType);
        let cell = |id: &UnitId, column: TableColumn| {
            let TableColumn::Value(attribute) = column else {
                return guarded(&start_of(id).text(&reading.game));
            };
            match (
                attribute,
                value_of(reading.document.get(&paths::unit(id)), attribute),
            ) {
                (Attribute::Name, _) => guarded(&reading.game.name_of(Kind::Unit, id)),
                (Attribute::Formation, Some(Value::Text(id))) => guarded(&formations.call(id)),
                (Attribute::Type, Some(Value::Text(id))) => guarded(&types.call(id)),
                (_, Some(steps @ Value::List(_))) => guarded(&plain(steps)),
                (_, value) => value.map(plain).unwrap_or_default(),
            }
        };
        joined(
            self.units.iter().map(|id| {
                self.columns
                    .iter()
                    .map(|&column| cell(id, column))
                    .collect()
            }),
            b'\t',
        )
    }
}

/// Where pasted cells go.
#[derive(Clone, Debug)]
pub struct Landing {
    /// The cells that are selected. One pasted row, or one cell, fills them all.
    pub selected: Block,
    /// Whether units are selected by their counters, so that no column is.
    pub is_whole_units: bool,
    /// All from the first of them down and to the right.
    pub room: Block,
    /// Rows past the end of the table are new units of its last unit's formation and type, or else of this.
    pub formation: Option<FormationId>,
    /// The scenario that the Starts column is of.
    pub scenario: Option<ScenarioId>,
    /// Whether formations and unit types that the game lacks are made. If not, the paste is refused.
    pub adds_missing: bool,
    /// The side of a new formation whose row names none.
    pub side: Option<SideId>,
}

/// What would have to be made for a paste, by name.
#[derive(Clone, Debug)]
pub struct Missing {
    pub formations: Vec<String>,
    pub unit_types: Vec<String>,
    /// Whether there are new formations, and no column gives their sides.
    pub needs_side: bool,
}

/// What a paste has done.
pub struct Pasted {
    pub plan: Plan,
    /// The units that start somewhere else than they did, each with where.
    pub moved: Vec<(UnitId, Start)>,
}

/// Pasted cells, each in the row of its unit and the column that it lands in.
struct LaidOut {
    /// With what else each row needs in columns after the pasted ones.
    table: Table,
    mapping: Mapping,
    starts: Vec<(UnitId, Start)>,
}

fn refuse<T>(reason: String) -> Outcome<T> {
    Err(EditError::Refused(reason))
}

impl Landing {
    /// Pastes cells, unless any cannot be read.
    pub fn paste(&self, text: &str, edit: &mut Edit) -> Outcome<Pasted> {
        let LaidOut {
            table,
            mapping,
            starts,
        } = self.read(text, edit)?;
        let plan = Plan::new(&table, &mapping, edit);
        plan.carry_out(edit)?;
        let moved = edit.set_starts(self.scenario.as_ref(), starts)?;
        Ok(Pasted { plan, moved })
    }

    /// What the game lacks for a paste, if it would go through once that was made.
    pub fn missing(&self, text: &str, edit: &Edit) -> Option<Missing> {
        let LaidOut {
            table, mut mapping, ..
        } = self.read(text, edit).ok()?;
        mapping.adds_missing = true;
        let plan = Plan::new(&table, &mapping, edit);
        if plan.additions.is_empty() || !plan.faults.is_empty() {
            return None;
        }
        let formations = Vec::from_iter(plan.made(Kind::Formation));
        let has_sides = mapping.columns.contains(&Some(Attribute::Side.into()));
        Some(Missing {
            needs_side: !formations.is_empty() && !has_sides,
            formations,
            unit_types: plan.made(Kind::UnitType).collect(),
        })
    }

    /// Cells that come with their headings are read as a file's are, wherever they are pasted.
    fn read(&self, text: &str, edit: &Edit) -> Outcome<LaidOut> {
        let refusal = |error| EditError::Refused(format!("The clipboard cannot be read: {error}."));
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(refusal(super::TableError::TooLarge));
        }
        let whole = if text.contains('\t') {
            delimited::split(text, b'\t')
        } else {
            delimited::read(text)
        };
        let mut laid_out = match whole {
            Ok(table) if !Mapping::sheets_of_units(std::slice::from_ref(&table)).is_empty() => {
                LaidOut {
                    mapping: Mapping::guess(&table),
                    table,
                    starts: Vec::new(),
                }
            }
            _ => self.lay_out(&delimited::split(text, b'\t').map_err(refusal)?, edit)?,
        };
        laid_out.mapping.adds_missing = self.adds_missing;
        laid_out.mapping.side = self.side.clone();
        Ok(laid_out)
    }

    /// The rows that are to land, with `None` for an empty one. Headings over them must be those that they land under.
    fn rows_of<'a>(&self, pasted: &'a Table) -> Outcome<Vec<Option<&'a Row>>> {
        let (height, _) = pasted.extent;
        if height == 0 || height > MAX_UNITS {
            return refuse(format!(
                "Copy from 1 to {MAX_UNITS} rows in your spreadsheet first."
            ));
        }
        let mut rows: Vec<_> = (1..=height).map(|number| pasted.row(number)).collect();
        let Some(top) = rows[0] else { return Ok(rows) };
        let headed = |(index, text): (usize, &str)| {
            let attributes = Attribute::all().map(TableColumn::Value);
            let mut columns = attributes.chain([TableColumn::Start]);
            Some((
                index,
                columns.find(|column| column.heading().eq_ignore_ascii_case(text))?,
            ))
        };
        let headings: Option<Vec<_>> = top.filled().map(headed).collect();
        if let Some(headings) = headings
            && height > 1
        {
            for (index, column) in headings {
                if self.room.columns.get(index) != Some(&column) {
                    let heading = column.heading();
                    return refuse(format!(
                        "Cells headed {heading} would land in another column. Paste them under it."
                    ));
                }
            }
            rows.remove(0);
        }
        Ok(rows)
    }

    fn lay_out(&self, pasted: &Table, edit: &Edit) -> Outcome<LaidOut> {
        let mut rows = self.rows_of(pasted)?;
        let room = self.room.columns.len();
        let width = pasted.extent.1.min(room).max(pasted.width());
        if width > room {
            return refuse(format!(
                "That is {width} columns, and there is room for {room}. Copy the headings too."
            ));
        }
        if width == 1 && self.is_whole_units {
            return refuse(
                "Whole units are selected. Click the cell where the column is to begin.".into(),
            );
        }
        let fills_selection = rows.len() == 1 && !self.selected.units.is_empty();
        let is_one_value = fills_selection && width == 1;
        if fills_selection {
            rows = vec![rows[0]; self.selected.units.len()];
        }
        let units = if rows.len() == self.selected.units.len() {
            &self.selected.units
        } else {
            &self.room.units
        };
        let mut columns = if is_one_value {
            self.selected.columns.clone()
        } else {
            self.room.columns[..width].into()
        };
        let pasted_columns = columns.len();
        for needed in [
            Attribute::Id,
            Attribute::Name,
            Attribute::Formation,
            Attribute::Type,
        ]
        .map(TableColumn::Value)
        {
            if !columns.contains(&needed) {
                columns.push(needed);
            }
        }

        let game = &edit.seen().game;
        let last = units.last().and_then(|id| game.units.get(id));
        let formation = last
            .and_then(|unit| unit.formation.as_ref())
            .or(self.formation.as_ref());
        let unit_type = last
            .and_then(|unit| unit.unit_type.as_ref())
            .or(game.unit_types.keys().next());
        let name_column = columns
            .iter()
            .position(|&column| column == TableColumn::Value(Attribute::Name));
        let mut table = Table {
            has_whole_factors: true,
            thousands: pasted.thousands,
            ..Table::default()
        };
        let mut ids = edit.fresh_ids(Kind::Unit);
        let mut starts = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            let text_in = |column: usize| match row {
                Some(row) if column < pasted_columns => {
                    &*row.cell(if is_one_value { 0 } else { column }).text
                }
                _ => "",
            };
            let is_new = index >= units.len();
            let id = match (units.get(index), name_column.map_or("", text_in)) {
                (Some(id), _) => id.clone(),
                (None, _) if row.is_none() => continue,
                (None, _) if self.room.columns == [TableColumn::Start] => {
                    return refuse(format!(
                        "Row {} is past the last unit, so it is nobody's start.",
                        index + 1
                    ));
                }
                (None, "") => ids.make("unit", Kind::Unit),
                (None, name) => ids.make(name, Kind::Unit),
            };
            for (place, column) in columns.iter().enumerate() {
                let text = match (column.attribute(), text_in(place)) {
                    (None, text) => {
                        starts.push((id.clone(), start_in(text, index + 1, place, edit.seen())?));
                        continue;
                    }
                    (Some(Attribute::Id), _) => id.as_str(),
                    (Some(Attribute::Formation), "") if is_new => {
                        formation.map_or("", |id| id.as_str())
                    }
                    (Some(Attribute::Type), "") if is_new => unit_type.map_or("", |id| id.as_str()),
                    (_, text) => text,
                };
                table
                    .put(index + 1, place, Cell::of(text))
                    .map_err(|error| EditError::Refused(error.to_string()))?;
            }
        }
        let columns = columns
            .into_iter()
            .map(|column| column.attribute().map(Column::from))
            .collect();
        Ok(LaidOut {
            table,
            mapping: Mapping {
                columns,
                ..Mapping::default()
            },
            starts,
        })
    }
}

fn start_in(text: &str, row: usize, column: usize, reading: &Reading) -> Outcome<Start> {
    let cell = Cell::of(text);
    cells::text(&cell)
        .and_then(|text| Start::read(text, reading))
        .map_err(|problem| {
            EditError::Refused(format!(
                "In row {row}, column {} (Starts): {problem}",
                column_letters(column)
            ))
        })
}
