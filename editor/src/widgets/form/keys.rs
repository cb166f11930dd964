//! The left of a form's row. A key that the designer chose can be changed there, and so can one
//! that the format does not know.

use super::KEY_WIDTH;
use crate::state::Scope;
use crate::theme::{self, CONTROL_HEIGHT, colors};
use crate::widgets::fields::{annotate, enter_text};
use crate::widgets::{beside, dropdown, line_of_text, note, option};
use egui::{Align2, Sense, Ui, vec2};
use sandtable_check::nearest_word;
use sandtable_format::document::{Key, Path, Value};
use sandtable_format::model::{Kind, Shape, TextKind, kind_at};
use sandtable_format::wording::of_key;

/// Whether an entry is a thing that is listed by its name, and has its id on its own page.
/// A result's code and a section's number are what a designer knows those by.
pub(super) fn goes_by_name(entry: &Path, value: Option<&Value>) -> bool {
    let is_table = matches!(value, Some(Value::Table(_)));
    is_table && !matches!(kind_at(entry), None | Some(Kind::Result | Kind::Section))
}

/// The first row of a thing's own page.
pub(super) fn show_id(ui: &mut Ui, scope: &mut Scope, thing: &Path) {
    ui.add_space(5.0);
    ui.horizontal(|ui| {
        show_label(ui, "Id");
        let (field, new) = enter_text(ui, thing, "Id", thing.last(), "", KEY_WIDTH);
        annotate(ui, scope, thing, field);
        beside(ui, "In records and spreadsheets");
        if let Some(new) = new {
            rename(scope, thing, new);
        }
    });
}

pub(super) fn show(ui: &mut Ui, scope: &mut Scope, entry: &Path, label: &str, holder: &Shape) {
    let key = entry.last();
    let new_key = match holder {
        &Shape::Map {
            key: TextKind::Id(kind),
            defines: false,
            ..
        } if !scope.game().ids(kind).is_empty() => choose_thing(ui, scope, entry, label, kind),
        Shape::Map { .. } => enter_text(ui, entry, &format!("Id of {label}"), key, "", KEY_WIDTH).1,
        Shape::Record(fields) if !fields.contains_key(key) => {
            choose_meaning(ui, scope, entry, label, fields.keys().collect())
        }
        _ => return show_label(ui, label),
    };
    if let Some(new_key) = new_key {
        rename(scope, entry, new_key);
    }
}

fn show_label(ui: &mut Ui, label: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(KEY_WIDTH, CONTROL_HEIGHT), Sense::hover());
    line_of_text(
        ui,
        rect.left_center(),
        Align2::LEFT_CENTER,
        label,
        theme::body(13.0),
        colors(ui).second,
        KEY_WIDTH,
    );
}

/// Whether the table that holds an entry has none with this key.
fn is_free(scope: &Scope, entry: &Path, key: &str) -> bool {
    scope.project.value(&entry.parent().key(key)).is_none()
}

/// For a key that names a thing of the game.
fn choose_thing(
    ui: &mut Ui,
    scope: &mut Scope,
    entry: &Path,
    label: &str,
    kind: Kind,
) -> Option<String> {
    let game = scope.game();
    let ids = game.ids(kind);
    let mut chosen = None;
    let name = format!("Choice of {label}");
    let list = dropdown(ui, &name, None, label, KEY_WIDTH, |ui| {
        for &id in &ids {
            if is_free(scope, entry, id) && option(ui, &game.name_of(kind, id), false) {
                chosen = Some(id.to_owned());
            }
        }
    });
    if !ids.contains(&entry.last()) {
        annotate(ui, scope, entry, list);
    }
    chosen
}

/// For a key that the format does not know. The likeliest of those that it does comes first.
fn choose_meaning(
    ui: &mut Ui,
    scope: &Scope,
    entry: &Path,
    label: &str,
    mut known: Vec<&Key>,
) -> Option<String> {
    let mut chosen = None;
    let name = format!("Meaning of {label}");
    dropdown(ui, &name, None, label, KEY_WIDTH, |ui| {
        known.retain(|key| is_free(scope, entry, key));
        let likeliest = nearest_word(entry.last(), known.iter().map(|key| &***key));
        known.sort_by_key(|key| likeliest != Some(key));
        note(ui, "Change it to");
        for key in known {
            if option(ui, &of_key(&entry.parent().key(key)), false) {
                chosen = Some(key.to_string());
            }
        }
    });
    chosen
}

fn rename(scope: &mut Scope, entry: &Path, new_key: String) {
    let entry = entry.clone();
    scope.edit(format!("Rename {}", entry.last()), move |edit, desk| {
        edit.rename(&entry, &new_key)?;
        desk.note_rename(&entry, &new_key);
        if desk.form.as_ref() == Some(&entry) {
            desk.form = Some(entry.parent().key(&new_key));
        }
        Ok(())
    });
}
