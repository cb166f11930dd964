//! What importing a table would do to a game. Nothing is done unless every cell can be read.

mod identity;
mod reader;
mod references;
mod unit_rows;

use super::{Attribute, Mapping, Table, cells};
use sandtable_format::document::{Path, Value};
use sandtable_format::edit::{Edit, EditError, Outcome, UnitValues};
use sandtable_format::model::{FormationId, Game, Kind, UnitId, name_or_id};

/// Faults past this many are only counted.
const MAX_FAULTS: usize = 200;

/// A cell, a row or a whole table that cannot be imported.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Counts from 1, as the spreadsheet does.
    pub row: Option<usize>,
    /// Its index from 0.
    pub column: Option<usize>,
    /// A sentence or two that begin with the place.
    pub message: String,
}

/// A value that a row gives its unit, or takes away.
#[derive(Clone, Debug, PartialEq)]
pub struct Alteration {
    pub attribute: Attribute,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

/// A row that adds a unit or changes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub row: usize,
    pub id: UnitId,
    pub name: String,
    pub is_new: bool,
    pub alterations: Vec<Alteration>,
}

/// The units that an import would add and change, and what stands in its way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub entries: Vec<Entry>,
    /// How many rows say what the game says already.
    pub unchanged: usize,
    /// The formations and unit types to be made, each with its path.
    pub additions: Vec<(Kind, Path, Value)>,
    /// Whether the table names a formation or a unit type that the game does not have.
    pub names_missing: bool,
    /// The first of the faults.
    pub faults: Vec<Fault>,
    pub fault_count: usize,
    /// What was left out, and why.
    pub notes: Vec<String>,
}

impl Plan {
    /// Reads the table against the game as an edit finds it, and changes nothing.
    pub fn new(table: &Table, mapping: &Mapping, edit: &Edit) -> Self {
        reader::Planner::new(table, mapping, edit).read()
    }

    /// How many units are new.
    pub fn added(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_new).count()
    }

    /// Whether a new unit goes into another formation than this.
    pub fn adds_outside(&self, formation: &FormationId) -> bool {
        let new = self.entries.iter().filter(|entry| entry.is_new);
        new.flat_map(|entry| &entry.alterations)
            .any(|it| it.attribute == Attribute::Formation && it.after != Some(formation.into()))
    }

    /// How many of the game's units it changes.
    pub fn changed(&self) -> usize {
        self.entries.len() - self.added()
    }

    /// The names of the formations or the unit types that it makes.
    pub fn made(&self, kind: Kind) -> impl Iterator<Item = String> {
        let made = self
            .additions
            .iter()
            .filter(move |(other, ..)| *other == kind);
        made.map(|(_, path, thing)| {
            name_or_id(thing.child("name").and_then(Value::as_text), path.last())
        })
    }

    /// “Combat 4/2 to 5/3, Morale none to 4” or, for a new unit, “Formation Red Foot, Combat 3”.
    pub fn tell(&self, entry: &Entry, game: &Game) -> String {
        let shown = |attribute, value: &Option<Value>| {
            let text = value.as_ref().map_or("none".into(), cells::plain);
            let kind = match attribute {
                Attribute::Formation if value.is_some() => Kind::Formation,
                Attribute::Type if value.is_some() => Kind::UnitType,
                _ => return text,
            };
            let made = self
                .additions
                .iter()
                .find(|(other, path, _)| *other == kind && path.last() == text);
            made.and_then(|(.., thing)| thing.child("name"))
                .map_or_else(|| game.name_of(kind, &text), cells::plain)
        };
        let tell = |alteration: &Alteration| {
            let attribute = alteration.attribute;
            let heading = attribute.heading();
            let after = shown(attribute, &alteration.after);
            if !entry.is_new {
                let before = shown(attribute, &alteration.before);
                return Some(format!("{heading} {before} to {after}"));
            }
            match attribute {
                Attribute::Name => None,
                Attribute::Formation | Attribute::Type => Some(after),
                _ => Some(format!("{heading} {after}")),
            }
        };
        let told = entry.alterations.iter().filter_map(tell);
        told.collect::<Vec<_>>().join(", ")
    }

    /// Makes the changes, or fails with the first fault.
    pub fn carry_out(&self, edit: &mut Edit) -> Outcome {
        if let Some(fault) = self.faults.first() {
            return Err(EditError::Refused(fault.message.clone()));
        }
        for (_, path, thing) in &self.additions {
            edit.set(path, thing.clone())?;
        }
        let values = |entry: &Entry| -> UnitValues<'static> {
            entry
                .alterations
                .iter()
                .map(|it| (it.attribute.key(), it.after.clone()))
                .collect()
        };
        edit.write_units(
            self.entries
                .iter()
                .map(|entry| (entry.id.clone(), values(entry))),
        )
    }
}
