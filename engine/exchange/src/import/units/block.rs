//! A block of the unit table's cells, and its text for the clipboard.

use super::Attribute;
use super::cells::{plain, value_of};
use super::roster::Roster;
use sandtable_format::document::Value;
use sandtable_format::edit::Start;
use sandtable_format::model::{Kind, Reading, UnitId, paths};
use sandtable_format::wording::spreadsheet::{guarded, joined};

/// A column of the unit table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableColumn {
    Value(Attribute),
    /// Where the unit starts in the scenario on show. It is the last column.
    Start,
}

impl TableColumn {
    /// What stands over it in the window.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Value(Attribute::Command) => "Rating",
            Self::Value(attribute) => attribute.heading(),
            Self::Start => "Starts",
        }
    }

    /// What it shows of a unit, unless that is its start.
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
            let unit = reading.document.get(&paths::unit(id));
            match (attribute, value_of(unit, attribute)) {
                (Attribute::Name, _) => guarded(&reading.game.name_of(Kind::Unit, id)),
                (Attribute::Formation, Some(Value::Text(id))) => guarded(&formations.call(id)),
                (Attribute::Type, Some(Value::Text(id))) => guarded(&types.call(id)),
                (_, Some(steps @ Value::List(_))) => guarded(&plain(steps)),
                (_, value) => value.map(plain).unwrap_or_default(),
            }
        };
        let row = |id| {
            self.columns
                .iter()
                .map(|&column| cell(id, column))
                .collect()
        };
        joined(self.units.iter().map(row), b'\t')
    }
}
