//! The keys of a spreadsheet. They are taken before any field sees them.

use super::cells;
use crate::state::Scope;
use crate::state::unit_listing::Listing;
use crate::workspaces::pasting::{self, OneValue};
use egui::{Event, FocusDirection, Key, Modifiers, Ui};
use sandtable_exchange::import::units::{Attribute, TableColumn};
use sandtable_format::model::paths;

/// How many rows Page Up and Page Down go.
const PAGE: isize = 15;

pub fn take(ui: &Ui, scope: &mut Scope) {
    // A click on a formation or a type opens its list, which must not swallow a paste that is meant for the cell.
    if pasting::is_pasting(ui) && !ui.ctx().text_edit_focused() {
        egui::Popup::close_all(ui.ctx());
    }
    let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some())
        || egui::Popup::is_any_open(ui.ctx());
    if is_covered || scope.desk.form.is_some() || scope.desk.forces.table.shows_totals {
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

fn move_cursor(ui: &Ui, scope: &mut Scope, listing: &Listing, field: Option<egui::Id>) {
    let Some([from, to]) = scope.desk.selected_cells(listing) else {
        return enter(ui, scope, listing);
    };
    // Once the text is being edited, left and right move within it.
    let text = field.and_then(|id| {
        egui::TextEdit::load_state(ui.ctx(), id)?
            .cursor
            .char_range()
    });
    let unit = &listing.units[from.0];
    let attribute = listing.columns[from.1].attribute();
    let has_value = match attribute {
        Some(attribute) => scope
            .project
            .value(&paths::unit(unit).key(attribute.key()))
            .is_some(),
        None => scope.project.placements.contains_key(unit),
    };
    let is_editing = has_value && text.is_some_and(|range| range.is_empty());
    let is_list = from == to && matches!(attribute, Some(Attribute::Formation | Attribute::Type));
    let modifiers = ui.input(|input| input.modifiers);
    let far = listing.units.len() as isize;
    let rows = if modifiers.command { far } else { 1 };
    let moves = [
        (Key::ArrowUp, -rows, 0, true),
        (Key::ArrowDown, rows, 0, true),
        (Key::PageUp, -PAGE, 0, true),
        (Key::PageDown, PAGE, 0, true),
        (Key::ArrowLeft, 0, -1, !is_editing),
        (Key::ArrowRight, 0, 1, !is_editing),
        (
            Key::Enter,
            1,
            0,
            !is_list && from.0 + 1 < listing.units.len(),
        ),
    ];
    let is_pressed = |key| ui.input_mut(|input| input.consume_key(modifiers, key));
    let Some((key, down, right, _)) = moves
        .into_iter()
        .find(|&(key, .., may)| may && is_pressed(key))
    else {
        return;
    };
    let step = |(row, column): (usize, usize)| {
        let row = row.saturating_add_signed(down).min(listing.units.len() - 1);
        (
            row,
            column
                .saturating_add_signed(right)
                .min(listing.columns.len() - 1),
        )
    };
    let cells = if modifiers.shift && key != Key::Enter {
        [from, step(to)]
    } else {
        [step(from); 2]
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
