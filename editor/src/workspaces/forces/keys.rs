//! The keys of a spreadsheet. They are taken before any field sees them.

use super::cells;
use crate::state::Scope;
use crate::state::unit_listing::{Cell, Listing};
use crate::workspaces::pasting::{self, OneValue};
use egui::{Event, FocusDirection, Key, Modifiers, Ui};
use sandtable_exchange::import::units::{Attribute, TableColumn};
use sandtable_format::model::paths;

/// How many rows Page Up and Page Down go.
const PAGE: isize = 15;

/// To be called before the table is drawn.
pub fn take(ui: &Ui, scope: &mut Scope) {
    // A click on a formation or a type opens its list, which must not swallow a paste that is meant for the cell.
    if pasting::is_pasting(ui) && !ui.ctx().text_edit_focused() {
        egui::Popup::close_all(ui.ctx());
    }
    if pasting::is_covered(ui) || scope.desk.form.is_some() || scope.desk.forces.table.shows_totals
    {
        return;
    }
    let listing = scope.desk.forces.listing(scope.project);
    let focused = ui.memory(|memory| memory.focused());
    let is_typing = ui.ctx().text_edit_focused();
    if focused.is_some() && focused != scope.desk.forces.table.field && is_typing {
        return;
    }
    let column = scope
        .desk
        .selected_cells(&listing)
        .map(|[(_, column), _]| listing.columns[column]);
    // A start that was pasted into its field would not count until the field was left.
    let one_value = if column == Some(TableColumn::Start) {
        OneValue::ToGrid
    } else {
        OneValue::ToField
    };
    if let Some(text) = pasting::take_paste(ui, scope, one_value) {
        cells::paste(ui, scope, &listing, text);
    } else if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::D)) {
        cells::fill_down(ui, scope, &listing);
    } else if !is_typing && ui.input(|input| input.events.contains(&Event::Copy)) {
        cells::copy(ui, scope, &listing);
    } else if !is_typing && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::A)) {
        scope.desk.select_all_rows(&listing);
    } else if focused.is_none() || focused == scope.desk.forces.table.field {
        let typed_in = if is_typing { focused } else { None };
        move_cursor(ui, scope, &listing, typed_in);
    }
}

/// A key that moves the cursor, and by how many rows and columns.
struct Arrow {
    key: Key,
    down: isize,
    right: isize,
}

impl Arrow {
    fn vertical(key: Key, down: isize) -> Self {
        Self {
            key,
            down,
            right: 0,
        }
    }

    fn horizontal(key: Key, right: isize) -> Self {
        Self {
            key,
            down: 0,
            right,
        }
    }

    /// The cell that it leads to. It stops at the edges of the table.
    fn step(&self, listing: &Listing, (row, column): Cell) -> Cell {
        let row = row.saturating_add_signed(self.down);
        let column = column.saturating_add_signed(self.right);
        (
            row.min(listing.units.len() - 1),
            column.min(listing.columns.len() - 1),
        )
    }
}

/// With no cell selected, Down goes to the selected unit's name, or the first.
fn enter(ui: &Ui, scope: &mut Scope, listing: &Listing) {
    if !listing.units.is_empty()
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::ArrowDown))
    {
        let row = scope
            .desk
            .selected_units()
            .first()
            .and_then(|unit| listing.units.get_index_of(unit));
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        scope.desk.select_cells(listing, [(row.unwrap_or(0), 0); 2]);
        scope.desk.forces.table.has_moved = true;
    }
}

/// Whether a cell's field has a caret among its text, and not all of it selected.
fn is_editing(
    ui: &Ui,
    scope: &Scope,
    listing: &Listing,
    (row, column): Cell,
    field: egui::Id,
) -> bool {
    let unit = &listing.units[row];
    let has_value = match listing.columns[column].attribute() {
        Some(attribute) => scope
            .project
            .value(&paths::unit(unit).key(attribute.key()))
            .is_some(),
        None => scope.project.placements.contains_key(unit),
    };
    let state = egui::TextEdit::load_state(ui.ctx(), field);
    let selection = state.and_then(|state| state.cursor.char_range());
    has_value && selection.is_some_and(|range| range.is_empty())
}

fn move_cursor(ui: &Ui, scope: &mut Scope, listing: &Listing, field: Option<egui::Id>) {
    let Some([from, to]) = scope.desk.selected_cells(listing) else {
        return enter(ui, scope, listing);
    };
    let modifiers = ui.input(|input| input.modifiers);
    let rows = if modifiers.command {
        listing.units.len() as isize
    } else {
        1
    };
    let mut arrows = vec![
        Arrow::vertical(Key::ArrowUp, -rows),
        Arrow::vertical(Key::ArrowDown, rows),
        Arrow::vertical(Key::PageUp, -PAGE),
        Arrow::vertical(Key::PageDown, PAGE),
    ];
    // Once the text is being edited, left and right move within it.
    if !field.is_some_and(|field| is_editing(ui, scope, listing, from, field)) {
        arrows.push(Arrow::horizontal(Key::ArrowLeft, -1));
        arrows.push(Arrow::horizontal(Key::ArrowRight, 1));
    }
    let (row, column) = from;
    let attribute = listing.columns[column].attribute();
    let enter_opens_list =
        from == to && matches!(attribute, Some(Attribute::Formation | Attribute::Type));
    if !enter_opens_list && row + 1 < listing.units.len() {
        arrows.push(Arrow::vertical(Key::Enter, 1));
    }
    let take_key = |arrow: &Arrow| ui.input_mut(|input| input.consume_key(modifiers, arrow.key));
    let Some(arrow) = arrows.into_iter().find(take_key) else {
        return;
    };
    let cells = if modifiers.shift && arrow.key != Key::Enter {
        [from, arrow.step(listing, to)]
    } else {
        [arrow.step(listing, from); 2]
    };
    ui.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        if cells != [from, to]
            && let Some(id) = memory.focused()
        {
            memory.surrender_focus(id);
        }
    });
    scope.desk.select_cells(listing, cells);
    scope.desk.forces.table.has_moved = true;
}
