//! What is done to the selected cells: copying, pasting, filling down and clearing.

use crate::state::units::Listing;
use crate::state::{Notice, Scope};
use crate::words::count;
use crate::workspaces::orders;
use egui::Ui;
use sandtable_engine::exchange::units::{Attribute, Block, Landing};

pub fn copy(ui: &Ui, scope: &mut Scope, listing: &Listing) {
    let block = scope.desk.selected_block(listing);
    if !block.units.is_empty() {
        ui.ctx().copy_text(block.as_text(&scope.project.in_force.reading));
        scope.desk.notice =
            Some(Notice::done(format!("Copied {}.", count(block.units.len() * block.columns.len(), "cell"))));
    }
}

/// With nothing selected, the rows are new units.
pub fn paste(ui: &Ui, scope: &mut Scope, listing: &Listing, text: String) {
    let selected = scope.desk.selected_block(listing);
    let room = Block {
        units: listing.units.iter().skip_while(|&id| selected.units.first() != Some(id)).cloned().collect(),
        columns: listing.columns.iter().skip_while(|&it| selected.columns.first() != Some(it)).copied().collect(),
    };
    let landing = Landing { selected, room, formation: orders::current_formation(scope) };
    let_go(ui, scope);
    scope.edit("Paste into the units", move |edit, desk| {
        let plan = landing.paste(&text, edit);
        desk.rules.pasted =
            plan.as_ref().err().map(|refusal| Notice::problem(format!("Nothing was pasted. {refusal}")));
        plan.map(|plan| desk.note_import(&plan))
    });
}

/// One row takes its values from the row above it. Whole rows keep their names.
pub fn fill_down(ui: &Ui, scope: &mut Scope, listing: &Listing) {
    let Block { mut units, mut columns } = scope.desk.selected_block(listing);
    if let [only] = &units[..] {
        let above = listing.units.get_index_of(only).and_then(|row| listing.units.get_index(row.checked_sub(1)?));
        units.splice(..0, above.cloned());
    }
    if units.len() < 2 {
        return scope.desk.notice = Some(Notice::problem("Select the cell to copy and those under it first."));
    }
    columns.retain(|&it| it != Attribute::Name || scope.desk.selected_cells(listing).is_some());
    let_go(ui, scope);
    scope.edit("Fill down", move |edit, _| edit.fill_down(&units, &Vec::from_iter(columns.iter().map(|it| it.key()))));
}

/// False unless several cells, and not whole rows, are selected.
pub fn clear(scope: &mut Scope) -> bool {
    let listing = scope.desk.listing(scope.project);
    if scope.desk.selected_cells(&listing).is_none_or(|[from, to]| from == to) {
        return false;
    }
    let Block { units, columns } = scope.desk.selected_block(&listing);
    let keys: Vec<_> = columns.into_iter().filter(|it| it.may_be_cleared()).map(Attribute::key).collect();
    if keys.is_empty() {
        scope.desk.notice =
            Some(Notice::problem("Only factors can be cleared. To delete units, select their counters."));
    } else {
        scope.edit("Clear the cells", move |edit, _| edit.clear_units(&units, &keys));
    }
    true
}

/// A cell that kept the keyboard would go on showing what it held.
fn let_go(ui: &Ui, scope: &mut Scope) {
    ui.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
    scope.desk.unit_table.field = None;
}
