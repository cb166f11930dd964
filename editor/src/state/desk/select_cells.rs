//! Selecting rows and cells in the table of units.

use super::Desk;
use super::selection::Selection;
use super::unit_listing::{Cell, Listing};
use sandtable_exchange::import::units::{Block, TableColumn};
use std::collections::HashSet;

impl Desk {
    /// The cell that the selection starts from and the one that it reaches to, unless it is of
    /// whole rows.
    pub fn selected_cells(&self, listing: &Listing) -> Option<[Cell; 2]> {
        let [from, to] = self.forces.table.cells.as_ref()?;
        let from = listing.find_cell(from)?;
        let to = listing.find_cell(to)?;
        // Units may since have been selected elsewhere, or sorted apart.
        let still_holds = listing
            .units_between(from.0, to.0)
            .eq(self.selected_units());
        if still_holds { Some([from, to]) } else { None }
    }

    /// Selects the block between two cells, and the units of its rows.
    pub fn select_cells(&mut self, listing: &Listing, corners: [Cell; 2]) {
        let [(first_row, _), (last_row, _)] = corners;
        self.select_rows(listing, first_row, last_row);
        let table = &mut self.forces.table;
        table.first_row = Some(listing.units[first_row].clone());
        table.cells = Some(
            corners.map(|(row, column)| (listing.units[row].clone(), listing.columns[column])),
        );
    }

    /// Shift reaches from the row that was clicked last, and Ctrl adds a row or takes it out.
    pub fn select_row(&mut self, listing: &Listing, row: usize, keys: egui::Modifiers) {
        self.forces.table.cells = None;
        if keys.shift
            && let Some(first) = &self.forces.table.first_row
            && self.selected_units().contains(first)
            && let Some(first_row) = listing.units.get_index_of(first)
        {
            self.select_rows(listing, first_row, row);
            return;
        }
        self.select_unit(&listing.units[row], keys.shift || keys.command);
        self.forces.table.first_row = Some(listing.units[row].clone());
    }

    /// Selects every unit that is listed.
    pub fn select_all_rows(&mut self, listing: &Listing) {
        self.selection = Selection::Units(listing.units.iter().cloned().collect());
        self.forces.table.cells = None;
    }

    fn select_rows(&mut self, listing: &Listing, from: usize, to: usize) {
        self.selection = Selection::Units(listing.units_between(from, to).cloned().collect());
    }

    /// What is selected of the listing, from the top down.
    pub fn selected_block(&self, listing: &Listing) -> Block {
        let selected: HashSet<_> = self.selected_units().iter().collect();
        let units = listing.units.iter().filter(|id| selected.contains(id));
        let all = &listing.columns;
        let columns = match self.selected_cells(listing) {
            Some([(_, from), (_, to)]) => &all[from.min(to)..=from.max(to)],
            // Where a unit starts belongs to the scenario, and does not go with a copy of the unit.
            None => all.strip_suffix(&[TableColumn::Start]).unwrap_or(all),
        };
        Block {
            units: units.cloned().collect(),
            columns: columns.into(),
        }
    }
}
