//! Which units the table lists, in what order, and under which columns.

use crate::jobs::Revision;
use crate::state::project::{Placement, Project};
use indexmap::IndexSet;
use sandtable_exchange::import::units::{Attribute, Column, TableColumn};
use sandtable_format::model::{FormationId, Kind, UnitId, paths};
use std::cmp::Ordering::{self, Equal, Greater, Less};

const ALWAYS_SHOWN: [Attribute; 6] = [
    Attribute::Name,
    Attribute::Formation,
    Attribute::Type,
    Attribute::Combat,
    Attribute::Morale,
    Attribute::Move,
];

/// These columns follow once some unit has a value for them.
const SHOWN_IF_USED: [Attribute; 7] = [
    Attribute::Attack,
    Attribute::Defense,
    Attribute::Fire,
    Attribute::Range,
    Attribute::Command,
    Attribute::Points,
    Attribute::MoraleModifier,
];

/// The words of these are searched by the filter, and so is where the unit starts.
const SEARCHED: [Attribute; 4] = [
    Attribute::Name,
    Attribute::Formation,
    Attribute::Type,
    Attribute::Side,
];

/// Each sign of a comparison, with how a unit's number may stand to the typed one.
const SIGNS: [(&str, &[Ordering]); 5] = [
    (">=", &[Greater, Equal]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    ("<", &[Less]),
    ("=", &[Equal]),
];

/// How the designer has filtered and sorted the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub filter: String,
    /// The column, and whether it is descending. Without one, units are in the file's order.
    pub sort: Option<(TableColumn, bool)>,
}

/// A row and a column of a [`Listing`].
pub type Cell = (usize, usize);

/// The rows and columns on show, with what they were worked out from.
#[derive(Debug)]
pub struct Listing {
    pub units: IndexSet<UnitId>,
    pub columns: Vec<TableColumn>,
    pub(super) query: Query,
    pub(super) formation: Option<FormationId>,
    pub(super) revision: Revision,
    pub(super) units_in_game: usize,
}

impl Listing {
    pub(super) fn new(project: &Project, query: &Query, formation: Option<&FormationId>) -> Self {
        let game = project.game();
        let mut units = match formation {
            Some(id) => game.units_of(id.as_str()),
            None => game.units.keys().collect(),
        };
        let terms: Vec<_> = query.filter.split_whitespace().map(Term::parse).collect();
        if !terms.is_empty() {
            units.retain(|id| meets_all(&terms, project, id));
        }
        if let Some((column, is_descending)) = query.sort {
            let mut keyed: Vec<_> = units
                .into_iter()
                .map(|id| (SortKey::of(project, id, column), id))
                .collect();
            keyed.sort_by(|(first, _), (second, _)| first.compare(second, is_descending));
            units = keyed.into_iter().map(|(_, id)| id).collect();
        }
        Self {
            units: units.into_iter().cloned().collect(),
            columns: columns_of(project),
            query: query.clone(),
            formation: formation.cloned(),
            revision: project.revision,
            units_in_game: game.units.len(),
        }
    }

    pub(super) fn find_cell(&self, (unit, column): &(UnitId, TableColumn)) -> Option<Cell> {
        let row = self.units.get_index_of(unit)?;
        let column = self.columns.iter().position(|other| other == column)?;
        Some((row, column))
    }

    /// The units of two rows and of all between them, from the top down.
    pub(super) fn units_between(&self, from: usize, to: usize) -> impl Iterator<Item = &UnitId> {
        self.units[from.min(to)..=from.max(to)].iter()
    }
}

fn columns_of(project: &Project) -> Vec<TableColumn> {
    let mut columns = Vec::from(ALWAYS_SHOWN.map(TableColumn::Value));
    let written = project.in_force.reading.document.child("units");
    if let Some(units) = written.and_then(|units| units.as_table()) {
        for attribute in SHOWN_IF_USED {
            if units
                .values()
                .any(|unit| unit.child(attribute.key()).is_some())
            {
                columns.push(TableColumn::Value(attribute));
            }
        }
    }
    columns.push(TableColumn::Start);
    columns
}

/// One word of the filter.
enum Term {
    /// The row must have this word.
    Word(String),
    /// A comparison such as “combat>3”.
    Comparison {
        column: Column,
        allowed: &'static [Ordering],
        bound: f64,
    },
}

impl Term {
    fn parse(word: &str) -> Self {
        for (sign, allowed) in SIGNS {
            if let Some((heading, number)) = word.split_once(sign)
                && let Some(column) = Column::named(heading)
                && let Ok(bound) = number.replace(',', ".").parse()
            {
                return Self::Comparison {
                    column,
                    allowed,
                    bound,
                };
            }
        }
        Self::Word(word.to_lowercase())
    }
}

fn meets_all(terms: &[Term], project: &Project, id: &UnitId) -> bool {
    let words = SEARCHED.map(|attribute| words_in(project, id, attribute));
    let text = format!("{} {}", words.join(" "), start_in_words(project, id)).to_lowercase();
    terms.iter().all(|term| match term {
        Term::Word(word) => text.contains(word) || id.as_str() == word,
        Term::Comparison {
            column,
            allowed,
            bound,
        } => number_in(project, id, *column)
            .is_some_and(|own| allowed.contains(&own.total_cmp(bound))),
    })
}

/// A cell is sorted by its number, and then by its words.
struct SortKey {
    number: Option<f64>,
    words: String,
}

impl SortKey {
    fn of(project: &Project, id: &UnitId, column: TableColumn) -> Self {
        if let TableColumn::Value(attribute) = column {
            return Self {
                number: number_in(project, id, attribute.into()),
                words: pad_numbers(&words_in(project, id, attribute)),
            };
        }
        match project.placements.get(id) {
            Some(Placement::SetUp(_)) => Self {
                number: Some(0.0),
                words: pad_numbers(&start_in_words(project, id)),
            },
            Some(&Placement::Arrives(_, turn)) => Self {
                number: Some(turn.into()),
                words: String::new(),
            },
            Some(Placement::OutOfPlay(_)) | None => Self {
                number: Some(f64::INFINITY),
                words: start_in_words(project, id),
            },
        }
    }

    fn compare(&self, other: &Self, is_descending: bool) -> Ordering {
        let order = match (self.number, other.number) {
            // Blanks come last either way.
            (Some(_), None) => return Less,
            (None, Some(_)) => return Greater,
            (Some(own), Some(others)) => own.total_cmp(&others),
            (None, None) => Equal,
        };
        let order = order.then_with(|| self.words.cmp(&other.words));
        if is_descending {
            order.reverse()
        } else {
            order
        }
    }
}

/// A text that sorts 2nd before 10th.
fn pad_numbers(text: &str) -> String {
    let characters: Vec<_> = text.to_lowercase().chars().collect();
    let mut padded = String::new();
    for run in characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let width = if run[0].is_ascii_digit() { 12 } else { 0 };
        padded += &format!("{:0>width$}", String::from_iter(run));
    }
    padded
}

fn number_in(project: &Project, id: &UnitId, column: Column) -> Option<f64> {
    let steps = project
        .value(&paths::unit(id))?
        .child(column.attribute.key())?;
    steps.members().get(column.step - 1)?.as_number()
}

fn start_in_words(project: &Project, id: &UnitId) -> String {
    Placement::describe(project.placements.get(id), project.game())
}

/// What a cell that is no number shows.
pub fn words_in(project: &Project, id: &UnitId, attribute: Attribute) -> String {
    name_in(project, id, attribute).unwrap_or_default()
}

fn name_in(project: &Project, id: &UnitId, attribute: Attribute) -> Option<String> {
    let game = project.game();
    let unit = game.units.get(id);
    match attribute {
        Attribute::Name => Some(game.name_of(Kind::Unit, id)),
        Attribute::Formation => Some(game.name_of(Kind::Formation, unit?.formation.as_ref()?)),
        Attribute::Type => Some(game.name_of(Kind::UnitType, unit?.unit_type.as_ref()?)),
        Attribute::Side => Some(game.name_of(Kind::Side, game.side_of_unit(id)?)),
        _ => None,
    }
}
