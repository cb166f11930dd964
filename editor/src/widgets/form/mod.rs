//! A form for any table or list of the game, made from the format's own description of it. It can
//! show and mend whatever a file holds, however wrong.

mod adding;
mod keys;
mod values;

use super::fields::Field;
use super::{Button, icons};
use crate::state::Scope;
use crate::theme::CONTROL_HEIGHT;
use egui::{Sense, Ui, vec2};
use sandtable_check::describe_path;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::Shape;
use sandtable_format::wording::label_of;

const KEY_WIDTH: f32 = 180.0;
const ROW_HEIGHT: f32 = CONTROL_HEIGHT + 6.0;
const ROWS_OF_PROSE: f32 = 3.0;

/// Lists the entries at a path. A click on a table or a list below it turns the form to that.
/// Returns the thing that is to be deleted, since that may call for a question first.
pub fn show(ui: &mut Ui, scope: &mut Scope, path: &Path) -> Option<Path> {
    let mut to_delete = None;
    let value = scope.project.value(path);
    let shape = shape_of(path, value).unwrap_or(&Shape::Any);
    if keys::goes_by_name(path, value) {
        keys::show_id(ui, scope, path);
    }
    let entries = entries_of(path, shape, value);
    let mut rows = Vec::new();
    for entry in &entries {
        let mut height = ROW_HEIGHT;
        if Shape::at(entry).is_some_and(Field::is_prose) {
            height *= ROWS_OF_PROSE;
        }
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        if scope.desk.spotlight.wants_scroll_to(entry) {
            ui.scroll_to_rect(rect, Some(egui::Align::Center));
        }
        if ui.is_rect_visible(rect) {
            let row = egui::UiBuilder::new()
                .id_salt(entry)
                .max_rect(rect.with_min_y(rect.top() + 5.0))
                .layout(egui::Layout::left_to_right(egui::Align::Min));
            let mut row = ui.new_child(row);
            show_entry(&mut row, scope, entry, shape);
            rows.push((entry, row));
        }
    }
    // The bins come after all the fields, so that Tab leads from one field to the next.
    for (entry, mut row) in rows {
        if !is_removal_clicked(&mut row, scope, entry) {
            continue;
        }
        if keys::goes_by_name(entry, scope.project.value(entry)) {
            to_delete = Some(entry.clone());
        } else {
            remove(scope, entry.clone());
        }
    }
    if !ui.is_sizing_pass() {
        scope.desk.spotlight.end_scroll();
    }
    adding::offer_new_entry(ui, scope, path, shape);
    to_delete
}

/// Of the shapes that a path allows, the one that its value has or, with no value, the first.
fn shape_of(path: &Path, value: Option<&Value>) -> Option<&'static Shape> {
    let shape = Shape::at(path)?;
    match value {
        Some(value) => shape.choice_for(value),
        None => shape.choices().first(),
    }
}

/// Of a table with fixed keys: those that the format does not know, then all that it does.
fn entries_of(path: &Path, shape: &Shape, value: Option<&Value>) -> Vec<Path> {
    let mut keys = match value {
        Some(Value::List(members)) => {
            return (0..members.len()).map(|index| path.member(index)).collect();
        }
        Some(Value::Table(entries)) => Vec::from_iter(entries.keys()),
        _ => Vec::new(),
    };
    if let Shape::Record(fields) = shape {
        keys.retain(|&key| !fields.contains_key(key));
        keys.extend(fields.keys());
    }
    keys.into_iter().map(|key| path.key(key)).collect()
}

fn show_entry(ui: &mut Ui, scope: &mut Scope, entry: &Path, holder: &Shape) {
    let value = scope.project.value(entry);
    let label = label_of(scope.game(), entry);
    if !keys::goes_by_name(entry, value) {
        keys::show(ui, scope, entry, &label, holder);
    }
    let width = ui.available_width() - CONTROL_HEIGHT - 8.0;
    ui.allocate_ui_with_layout(vec2(width, CONTROL_HEIGHT), *ui.layout(), |ui| {
        ui.set_width(width);
        values::show(ui, scope, entry, &label);
    });
}

/// A whole part of the game, such as its map or all its units, is too much to lose by one click.
fn is_removal_clicked(ui: &mut Ui, scope: &Scope, entry: &Path) -> bool {
    let Some(value) = scope.project.value(entry) else {
        return false;
    };
    let is_whole_part = match shape_of(entry, Some(value)) {
        Some(Shape::Map { defines, .. }) => *defines,
        Some(Shape::Record(_)) => entry.depth() == 1,
        _ => false,
    };
    if is_whole_part && value.as_table().is_some_and(|it| !it.is_empty()) {
        return false;
    }
    let name = format!("Remove {}", label_of(scope.game(), entry));
    Button::icon_only(icons::TRASH, name).clicked(ui)
}

fn remove(scope: &mut Scope, entry: Path) {
    let step = format!("Remove {}", describe_path(scope.game(), &entry));
    scope.edit(step, move |edit, _| edit.unset(&entry));
}
