//! Pasting a spreadsheet's cells into the unit table.

use super::table::{Cell, Row, Table};
use super::{
    Attribute, Block, Column, Mapping, Plan, TableColumn, cells, column_letters, delimited,
};
use sandtable_format::edit::{Edit, EditError, Outcome, Start};
use sandtable_format::file::MAX_FILE_BYTES;
use sandtable_format::model::{
    FormationId, Game, Kind, MAX_UNITS, Reading, ScenarioId, SideId, UnitId,
};

/// A row cannot be imported without these.
const NEEDED: [Attribute; 4] = [
    Attribute::Id,
    Attribute::Name,
    Attribute::Formation,
    Attribute::Type,
];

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

/// The units and columns that pasted rows fall on.
struct Fit<'a> {
    /// With `None` for an empty one. Those past the last of the units are new units.
    rows: Vec<Option<&'a Row>>,
    units: &'a [UnitId],
    columns: Vec<TableColumn>,
    /// Whether one cell fills all of the columns.
    is_one_value: bool,
}

impl Fit<'_> {
    /// What a row puts into the column at a place.
    fn text_in<'r>(&self, row: Option<&'r Row>, place: usize) -> &'r str {
        match row {
            Some(row) if place < self.columns.len() => {
                &row.cell(if self.is_one_value { 0 } else { place }).text
            }
            _ => "",
        }
    }

    /// Its columns, and then those that are needed and were not pasted.
    fn all_columns(&self) -> Vec<TableColumn> {
        let mut columns = self.columns.clone();
        for needed in NEEDED.map(TableColumn::Value) {
            if !columns.contains(&needed) {
                columns.push(needed);
            }
        }
        columns
    }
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
        let height = pasted.typed_height;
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

    fn fit<'a>(&'a self, pasted: &'a Table) -> Outcome<Fit<'a>> {
        let mut rows = self.rows_of(pasted)?;
        let room = self.room.columns.len();
        let width = pasted.typed_width.min(room).max(pasted.width());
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
        let columns = if is_one_value {
            self.selected.columns.clone()
        } else {
            self.room.columns[..width].into()
        };
        Ok(Fit {
            rows,
            units,
            columns,
            is_one_value,
        })
    }

    /// What a new unit has where its cell is blank: the formation and the type of the last unit.
    fn inherited<'a>(
        &'a self,
        attribute: Attribute,
        last: Option<&UnitId>,
        game: &'a Game,
    ) -> &'a str {
        let last = last.and_then(|id| game.units.get(id));
        match attribute {
            Attribute::Formation => {
                let own = last.and_then(|unit| unit.formation.as_ref());
                own.or(self.formation.as_ref()).map_or("", |id| id.as_str())
            }
            Attribute::Type => {
                let own = last.and_then(|unit| unit.unit_type.as_ref());
                own.or(game.unit_types.keys().next())
                    .map_or("", |id| id.as_str())
            }
            _ => "",
        }
    }

    fn lay_out(&self, pasted: &Table, edit: &Edit) -> Outcome<LaidOut> {
        let fit = self.fit(pasted)?;
        let columns = fit.all_columns();
        let name_column = columns
            .iter()
            .position(|column| column.attribute() == Some(Attribute::Name));
        let mut table = Table {
            has_whole_factors: true,
            thousands: pasted.thousands,
            ..Table::default()
        };
        let mut ids = edit.fresh_ids(Kind::Unit);
        let mut starts = Vec::new();
        for (index, &row) in fit.rows.iter().enumerate() {
            let number = index + 1;
            let is_new = index >= fit.units.len();
            let id = if !is_new {
                fit.units[index].clone()
            } else if row.is_none() {
                continue;
            } else if self.room.columns == [TableColumn::Start] {
                return refuse(format!(
                    "Row {number} is past the last unit, so it is nobody's start."
                ));
            } else {
                let name = name_column.map_or("", |place| fit.text_in(row, place));
                ids.make(if name.is_empty() { "unit" } else { name }, Kind::Unit)
            };
            for (place, &column) in columns.iter().enumerate() {
                let mut text = fit.text_in(row, place);
                let TableColumn::Value(attribute) = column else {
                    starts.push((id.clone(), start_in(text, number, place, edit.seen())?));
                    continue;
                };
                if attribute == Attribute::Id {
                    text = id.as_str();
                } else if is_new && text.is_empty() {
                    text = self.inherited(attribute, fit.units.last(), &edit.seen().game);
                }
                table
                    .put(number, place, Cell::of(text))
                    .map_err(|error| EditError::Refused(error.to_string()))?;
            }
        }
        let meaning = |column: TableColumn| column.attribute().map(Column::from);
        let mapping = Mapping {
            columns: columns.into_iter().map(meaning).collect(),
            ..Mapping::default()
        };
        Ok(LaidOut {
            table,
            mapping,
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
