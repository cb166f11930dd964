//! The Forces workspace: the formation tree and the table of units.

mod cells;
mod columns;
mod keys;
pub mod missing;
mod start_cell;
mod table;
mod toolbar;
mod totals;
mod tree;

pub use cells::clear as clear_cells;
pub use start_cell::finish_typing as finish_typing_start;

use super::{findings, inspector, pasting};
use crate::state::{Scope, Selection};
use crate::widgets;
use crate::widgets::folding::{Edge, SidePanel};
use egui::{Key, Panel, Ui};

/// The whole workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    // Whatever is to be scrolled to must not be hidden.
    if scope.desk.forces.scroll_to_selection {
        let listing = scope.desk.forces.listing(scope.project);
        if !scope
            .desk
            .selected_units()
            .iter()
            .all(|id| listing.units.contains(id))
        {
            scope.desk.forces.table.query.filter.clear();
        }
        scope.desk.forces.table.shows_totals = false;
    }
    if ui.input(|input| input.pointer.any_click()) {
        scope.desk.rules.pasted = None;
    }
    keys::take(ui, scope);
    SidePanel::new("the formations", Edge::Left, 245.0).show(ui, |ui| tree::show(ui, scope));
    inspector::show(ui, scope);
    findings::show(ui, scope);
    if widgets::is_pressed(ui, Key::Escape) {
        scope.desk.selection = Selection::Nothing;
    }
    toolbar::show(ui, scope);
    if scope.desk.rules.pasted.is_some() {
        let frame = widgets::panel_frame(ui).inner_margin(8);
        Panel::bottom("pasted units")
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| pasting::outcome(ui, scope));
    }
    let listing = scope.desk.forces.listing(scope.project);
    let field = scope.desk.forces.table.field.take();
    super::centre(ui, |ui| {
        if scope.desk.forces.table.shows_totals {
            totals::show(ui, scope, &listing)
        } else {
            table::show(ui, scope, &listing)
        }
    });
    // Rows that were held still for typing may now move.
    if field != scope.desk.forces.table.field {
        ui.ctx().request_repaint();
    }
}
