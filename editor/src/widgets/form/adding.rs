//! The foot of a form, where an entry is added to a list or to a table of the designer's own keys.

use super::KEY_WIDTH;
use crate::state::Scope;
use crate::widgets::fields::enter_text;
use crate::widgets::{Button, icons, note};
use egui::Ui;
use sandtable_check::describe_path;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::Shape;

pub(super) fn offer_new_entry(ui: &mut Ui, scope: &mut Scope, path: &Path, shape: &Shape) {
    ui.add_space(6.0);
    match shape {
        Shape::List { member, .. } => offer_new_member(ui, scope, path, member),
        Shape::Map { value, .. } => _ = ui.horizontal(|ui| offer_new_key(ui, scope, path, value)),
        _ => {}
    }
}

fn offer_new_member(ui: &mut Ui, scope: &mut Scope, list: &Path, shape: &Shape) {
    let button = Button::new("Add an item")
        .tip("Add one at the end of the list")
        .icon(icons::PLUS);
    if !button.clicked(ui) {
        return;
    }
    let member = blank(shape);
    let list = list.clone();
    scope.edit(step_name(scope, &list), move |edit, _| {
        let members = edit.get(&list).and_then(Value::as_list);
        let mut members = members.unwrap_or_default().to_vec();
        members.push(member);
        edit.set(&list, Value::list(members))
    });
}

fn offer_new_key(ui: &mut Ui, scope: &mut Scope, table: &Path, shape: &Shape) {
    let (_, key) = enter_text(ui, table, "New id", "", "New id", KEY_WIDTH);
    note(ui, "Type an id and press Enter to add one.");
    if let Some(key) = key {
        let entry = table.key(&key);
        let value = blank(shape);
        scope.desk.chosen_ids.insert(key);
        scope.edit(step_name(scope, table), move |edit, _| {
            edit.add_entry(&entry, value)
        });
    }
}

fn step_name(scope: &Scope, holder: &Path) -> String {
    format!("Add to {}", describe_path(scope.game(), holder))
}

fn blank(shape: &Shape) -> Value {
    match shape.choices().first() {
        Some(Shape::Record(_) | Shape::Map { .. }) => Value::empty_table(),
        Some(Shape::List { .. }) => Value::list::<Value>([]),
        Some(&Shape::Number { min, max, .. }) => Value::number(1.0_f64.clamp(min, max)),
        Some(Shape::Word(words)) => words.first().map_or("", String::as_str).into(),
        _ => "".into(),
    }
}
