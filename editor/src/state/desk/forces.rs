//! What is in hand in the Forces workspace.

use super::unit_listing::{Listing, Query};
use crate::state::project::Project;
use sandtable_exchange::import::units::TableColumn;
use sandtable_format::model::{FormationId, ScenarioId, UnitId};
use std::rc::Rc;

/// The Forces workspace's part of the desk.
#[derive(Debug, Default)]
pub struct ForcesDesk {
    /// The formation whose units the table lists; without one, it lists all.
    pub listed_formation: Option<FormationId>,
    /// Whether the table has yet to scroll to the selected unit.
    pub scroll_to_selection: bool,
    pub table: UnitTable,
}

/// How the table of units is being looked at and typed in.
#[derive(Debug, Default)]
pub struct UnitTable {
    pub query: Query,
    pub shows_totals: bool,
    /// The cell that a selection of cells starts from, and the one that it reaches to.
    pub(super) cells: Option<[(UnitId, TableColumn); 2]>,
    /// Where a selection of whole rows starts from.
    pub(super) first_row: Option<UnitId>,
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

impl ForcesDesk {
    /// The rows and columns on show. While a cell is being typed in, the rows stay where they are.
    pub fn listing(&mut self, project: &Project) -> Rc<Listing> {
        let table = &mut self.table;
        if let Some(old) = &table.listing
            && old.query == table.query
            && old.formation == self.listed_formation
        {
            let is_typing = table.field.is_some() || table.has_moved;
            let has_same_units = old.units_in_game == project.game().units.len();
            if old.revision == project.revision || (is_typing && has_same_units) {
                return old.clone();
            }
        }
        let listing = Rc::new(Listing::new(
            project,
            &table.query,
            self.listed_formation.as_ref(),
        ));
        table.listing = Some(listing.clone());
        listing
    }
}
