//! How the table of units is being looked at: which are listed, in what order, and which cells are selected.

use super::{Desk, Notice, Placement, Project, Selection};
use crate::jobs::Revision;
use crate::words::count;
use sandtable_exchange::import::units::{Attribute, Block, Column, Plan, TableColumn};
use sandtable_format::model::{FormationId, Kind, ScenarioId, UnitId, paths};
use std::collections::HashSet;
use std::rc::Rc;

/// In the order shown. All after the first [`ALWAYS`] are there only once some unit has a value for them.
const COLUMNS: [Attribute; 13] = {
    use Attribute::*;
    [
        Name,
        Formation,
        Type,
        Combat,
        Morale,
        Move,
        Attack,
        Defense,
        Fire,
        Range,
        Command,
        Points,
        MoraleModifier,
    ]
};
const ALWAYS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub filter: String,
    /// With whether it is descending. Without one, units are in the file's order.
    pub sort: Option<(TableColumn, bool)>,
}

/// A row and a column of a [`Listing`].
pub type Cell = (usize, usize);

#[derive(Debug, Default)]
pub struct UnitTable {
    pub query: Query,
    pub shows_totals: bool,
    /// The cell that a selection of cells starts from, and the one that it reaches to.
    cells: Option<[(UnitId, TableColumn); 2]>,
    /// Where a selection of whole rows starts from.
    first_row: Option<UnitId>,
    pub is_dragging: bool,
    /// The field of the cell that has the keyboard.
    pub field: Option<egui::Id>,
    /// Whether the cursor has moved, so that its cell is to be shown and given the keyboard.
    pub has_moved: bool,
    pub typed_start: Option<TypedStart>,
    listing: Option<Rc<Listing>>,
}

/// What has been typed in a cell of the Starts column that has yet to be left.
#[derive(Debug)]
pub struct TypedStart {
    pub unit: UnitId,
    pub scenario: Option<ScenarioId>,
    pub text: String,
    pub field: egui::Id,
}

/// The rows and columns on show.
#[derive(Debug)]
pub struct Listing {
    pub units: indexmap::IndexSet<UnitId>,
    pub columns: Vec<TableColumn>,
    asked: (Query, Option<FormationId>),
    revision: Revision,
    /// How many units the game had.
    total: usize,
}

/// “combat>3”, or a word that the row must have.
enum Term {
    Word(String),
    Comparison(Column, &'static [std::cmp::Ordering], f64),
}

impl Term {
    fn of(word: &str) -> Self {
        use std::cmp::Ordering::*;
        let signs: [(_, &'static [_]); 5] = [
            (">=", &[Greater, Equal]),
            ("<=", &[Less, Equal]),
            (">", &[Greater]),
            ("<", &[Less]),
            ("=", &[Equal]),
        ];
        let comparison = signs.into_iter().find_map(|(sign, orders)| {
            let (heading, number) = word.split_once(sign)?;
            Some(Self::Comparison(
                Column::named(heading)?,
                orders,
                number.replace(',', ".").parse().ok()?,
            ))
        });
        comparison.unwrap_or_else(|| Self::Word(word.to_lowercase()))
    }
}

fn number(project: &Project, id: &UnitId, column: Column) -> Option<f64> {
    project
        .value(&paths::unit(id))?
        .child(column.attribute.key())?
        .members()
        .get(column.step - 1)?
        .as_number()
}

/// What a cell that is no number shows.
pub fn words_in(project: &Project, id: &UnitId, attribute: Attribute) -> String {
    let game = project.game();
    let unit = game.units.get(id);
    let name = match attribute {
        Attribute::Name => Some(game.name_of(Kind::Unit, id)),
        Attribute::Formation => {
            unit.and_then(|it| Some(game.name_of(Kind::Formation, it.formation.as_ref()?)))
        }
        Attribute::Type => {
            unit.and_then(|it| Some(game.name_of(Kind::UnitType, it.unit_type.as_ref()?)))
        }
        Attribute::Side => game
            .side_of_unit(id)
            .map(|side| game.name_of(Kind::Side, side)),
        _ => None,
    };
    name.unwrap_or_default()
}

/// A text that sorts 2nd before 10th.
fn natural(text: &str) -> String {
    let signs: Vec<_> = text.to_lowercase().chars().collect();
    let runs = signs
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_iter);
    runs.map(|run| {
        if run.starts_with(|sign: char| sign.is_ascii_digit()) {
            format!("{run:0>12}")
        } else {
            run
        }
    })
    .collect()
}

impl Listing {
    fn new(project: &Project, asked: (Query, Option<FormationId>)) -> Self {
        let game = project.game();
        let (query, formation) = &asked;
        let mut units = formation.as_ref().map_or_else(
            || game.units.keys().collect(),
            |id| game.units_of(id.as_str()),
        );
        let start = |id: &UnitId| Placement::describe(project.placements.get(id), game);
        let terms: Vec<_> = query.filter.split_whitespace().map(Term::of).collect();
        if !terms.is_empty() {
            units.retain(|id| {
                let told = [
                    Attribute::Name,
                    Attribute::Formation,
                    Attribute::Type,
                    Attribute::Side,
                ];
                let text = format!(
                    "{} {}",
                    told.map(|it| words_in(project, id, it)).join(" "),
                    start(id)
                )
                .to_lowercase();
                terms.iter().all(|term| match term {
                    Term::Word(word) => text.contains(word) || id.as_str() == word,
                    &Term::Comparison(column, orders, bound) => number(project, id, column)
                        .is_some_and(|own| orders.contains(&own.total_cmp(&bound))),
                })
            });
        }
        if let Some((key, is_descending)) = query.sort {
            let rank = |id: &UnitId| match (key, project.placements.get(id)) {
                (TableColumn::Value(it), _) => (
                    number(project, id, it.into()),
                    natural(&words_in(project, id, it)),
                ),
                (TableColumn::Start, Some(Placement::SetUp(_))) => (Some(0.0), natural(&start(id))),
                (TableColumn::Start, Some(&Placement::Arrives(_, turn))) => {
                    (Some(turn.into()), String::new())
                }
                (TableColumn::Start, Some(Placement::OutOfPlay(_)) | None) => {
                    (Some(f64::INFINITY), start(id))
                }
            };
            let mut ranked: Vec<_> = units.into_iter().map(|id| (rank(id), id)).collect();
            ranked.sort_by(|(a, _), (b, _)| {
                let order =
                    a.0.unwrap_or(0.0)
                        .total_cmp(&b.0.unwrap_or(0.0))
                        .then_with(|| a.1.cmp(&b.1));
                // Blanks come last either way.
                a.0.is_none().cmp(&b.0.is_none()).then(if is_descending {
                    order.reverse()
                } else {
                    order
                })
            });
            units = ranked.into_iter().map(|(_, id)| id).collect();
        }
        let written = project
            .in_force
            .reading
            .document
            .child("units")
            .and_then(|units| units.as_table());
        let is_used = |it: &&Attribute| {
            written.is_some_and(|all| all.values().any(|unit| unit.child(it.key()).is_some()))
        };
        let attributes = COLUMNS[..ALWAYS]
            .iter()
            .chain(COLUMNS[ALWAYS..].iter().filter(is_used));
        Self {
            units: units.into_iter().cloned().collect(),
            columns: attributes
                .copied()
                .map(TableColumn::Value)
                .chain([TableColumn::Start])
                .collect(),
            revision: project.revision,
            total: game.units.len(),
            asked,
        }
    }

    fn rows_between(&self, a: usize, b: usize) -> Vec<UnitId> {
        self.units[a.min(b)..=a.max(b)].iter().cloned().collect()
    }
}

impl Desk {
    /// While a cell is being typed in, the rows stay where they are.
    pub fn listing(&mut self, project: &Project) -> Rc<Listing> {
        let table = &mut self.unit_table;
        let game = project.game();
        let asked = (table.query.clone(), self.listed_formation.clone());
        let is_typing = table.field.is_some() || table.has_moved;
        let holds = |old: &Rc<Listing>| {
            old.asked == asked
                && (old.revision == project.revision
                    || (is_typing && old.total == game.units.len()))
        };
        let kept = table.listing.take().filter(holds);
        table
            .listing
            .insert(kept.unwrap_or_else(|| Rc::new(Listing::new(project, asked))))
            .clone()
    }

    /// The cell that the selection starts from and the one that it reaches to, unless it is of whole rows.
    pub fn selected_cells(&self, listing: &Listing) -> Option<[Cell; 2]> {
        let find = |(unit, column): &(UnitId, TableColumn)| {
            listing
                .units
                .get_index_of(unit)
                .zip(listing.columns.iter().position(|other| other == column))
        };
        let [from, to] = self.unit_table.cells.as_ref()?;
        let from = find(from)?;
        let to = find(to)?;
        // Units may since have been selected elsewhere, or sorted apart.
        self.selected_units()
            .iter()
            .eq(&listing.units[from.0.min(to.0)..=from.0.max(to.0)])
            .then_some([from, to])
    }

    pub fn select_cells(&mut self, listing: &Listing, cells: [Cell; 2]) {
        self.selection = Selection::Units(listing.rows_between(cells[0].0, cells[1].0));
        self.unit_table.first_row = Some(listing.units[cells[0].0].clone());
        self.unit_table.cells =
            Some(cells.map(|(row, column)| (listing.units[row].clone(), listing.columns[column])));
    }

    /// Shift reaches from the row that was clicked last, and Ctrl adds a row or takes it out.
    pub fn select_row(&mut self, listing: &Listing, row: usize, modifiers: egui::Modifiers) {
        let first = self
            .unit_table
            .first_row
            .as_ref()
            .filter(|first| self.selected_units().contains(first));
        match first
            .and_then(|first| listing.units.get_index_of(first))
            .filter(|_| modifiers.shift)
        {
            Some(first) => self.selection = Selection::Units(listing.rows_between(first, row)),
            None => {
                self.select_unit(&listing.units[row], modifiers.shift || modifiers.command);
                self.unit_table.first_row = Some(listing.units[row].clone());
            }
        }
        self.unit_table.cells = None;
    }

    pub fn select_all_rows(&mut self, listing: &Listing) {
        self.selection = Selection::Units(listing.units.iter().cloned().collect());
        self.unit_table.cells = None;
    }

    /// What is selected of the listing, from the top down.
    pub fn selected_block(&self, listing: &Listing) -> Block {
        let selected: HashSet<_> = self.selected_units().iter().collect();
        let columns = match self.selected_cells(listing) {
            Some([(_, a), (_, b)]) => &listing.columns[a.min(b)..=a.max(b)],
            // Where a unit starts belongs to the scenario, and does not go with a copy of the unit.
            None => listing
                .columns
                .strip_suffix(&[TableColumn::Start])
                .unwrap_or(&listing.columns),
        };
        Block {
            units: listing
                .units
                .iter()
                .filter(|id| selected.contains(id))
                .cloned()
                .collect(),
            columns: columns.into(),
        }
    }

    /// Says what an import did. Its ids are kept as they are, since the next import goes by them.
    pub fn note_import(&mut self, plan: &Plan) {
        self.chosen_ids.extend(
            plan.entries
                .iter()
                .filter(|entry| entry.is_new)
                .map(|entry| entry.id.to_string()),
        );
        self.notice = Some(Notice::done(match (plan.added(), plan.changed()) {
            (0, 0) => "The game has all of this already.".into(),
            (0, changed) => format!("Changed {}.", count(changed, "unit")),
            (added, 0) => format!("Added {}.", count(added, "unit")),
            (added, changed) => format!("Added {} and changed {changed}.", count(added, "unit")),
        }));
    }
}
