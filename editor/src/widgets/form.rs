//! A form for any table or list of the game, made from the format's own description of it. It can
//! show and mend whatever a file holds, however wrong.

use super::Control;
use super::fields::{Field, annotate, enter_text};
use super::{Button, Row, dropdown, icons, line_of_text, notation, note, option};
use crate::state::Scope;
use crate::theme::{self, CONTROL_HEIGHT, colors};
use crate::words::count;
use egui::{Align2, Sense, Ui, vec2};
use sandtable_check::{describe_path, nearest_word};
use sandtable_format::document::{Key, Path, Value};
use sandtable_format::model::{Game, Shape, TextKind, name_or_id};
use sandtable_format::wording::of_key;

const KEY_WIDTH: f32 = 150.0;
const ROW_HEIGHT: f32 = CONTROL_HEIGHT + 6.0;

/// Lists the entries at a path. Returns the table or list below it that was clicked.
pub fn show(ui: &mut Ui, scope: &mut Scope, path: &Path) -> Option<Path> {
    let value = scope.project.value(path);
    let shape = Shape::at(path)
        .and_then(|shape| value.map_or(shape.choices().first(), |value| shape.choice_for(value)))
        .unwrap_or(&Shape::Any);
    let present = value
        .and_then(Value::as_table)
        .into_iter()
        .flat_map(|table| table.keys());
    let entries: Vec<Path> = match (shape, value.and_then(Value::as_list)) {
        (_, Some(members)) => (0..members.len()).map(|index| path.member(index)).collect(),
        (Shape::Record(fields), _) => present
            .filter(|key| !fields.contains_key(*key))
            .chain(fields.keys())
            .map(|key| path.key(key))
            .collect(),
        _ => present.map(|key| path.key(key)).collect(),
    };
    let mut opened = None;
    for entry in &entries {
        let is_sought = scope.desk.spotlight.wants_scroll_to(entry);
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW_HEIGHT * lines_of(entry)),
            Sense::hover(),
        );
        if is_sought {
            ui.scroll_to_rect(rect, Some(egui::Align::Center));
        }
        if ui.is_rect_visible(rect) {
            let row = egui::UiBuilder::new()
                .id_salt(entry)
                .max_rect(rect.with_min_y(rect.top() + 5.0))
                .layout(egui::Layout::left_to_right(egui::Align::Min));
            opened = opened
                .or(show_entry(&mut ui.new_child(row), scope, entry, shape).then(|| entry.clone()));
        }
    }
    if !ui.is_sizing_pass() {
        scope.desk.spotlight.end_scroll();
    }
    offer_new_entry(ui, scope, path, shape);
    opened
}

fn lines_of(entry: &Path) -> f32 {
    if Shape::at(entry).is_some_and(Field::is_prose) {
        3.0
    } else {
        1.0
    }
}

/// True if it is to be opened.
fn show_entry(ui: &mut Ui, scope: &mut Scope, entry: &Path, holder: &Shape) -> bool {
    let value = scope.project.value(entry);
    let shape = Shape::at(entry);
    let name = name_or_id(None, entry.last());
    show_key(ui, scope, entry, holder);
    let width = ui.available_width() - CONTROL_HEIGHT - 8.0;
    let mut opens = false;
    let choice = shape.and_then(|shape| {
        value
            .and_then(|value| shape.choice_for(value))
            .or(shape.choices().first())
    });
    ui.allocate_ui_with_layout(vec2(width, CONTROL_HEIGHT), *ui.layout(), |ui| {
        ui.set_width(width);
        match (choice, value) {
            (Some(Shape::Text(TextKind::Grid)), _) => {
                let button = Button::new("Fit the grid to the map's size")
                    .tip("Pads or crops its rows. The hexes themselves are painted on the map.")
                    .show(ui);
                if annotate(ui, scope, entry, button).clicked() {
                    scope.edit("Fit the grid to the map", |edit, _| edit.fit_grids());
                }
            }
            (Some(Shape::List { .. }), Some(Value::List(_)))
                if shape.is_some_and(|shape| shape.choices().len() > 1) =>
            {
                Field::new(&name, entry).show(ui, scope);
            }
            (
                Some(Shape::Record(_) | Shape::Map { .. } | Shape::List { .. }),
                None | Some(Value::List(_) | Value::Table(_)),
            ) if value.is_none_or(|value| {
                shape.is_some_and(|shape| shape.choice_for(value).is_some())
            }) =>
            {
                let summary = summary_of(scope.game(), entry, value);
                let ink = colors(ui).second;
                let row = Row {
                    lead: 10.0,
                    ..Row::new(&summary, "", false)
                }
                .show(ui, |painter, rect| {
                    icons::RIGHT.paint(painter, rect.center(), ink)
                });
                opens = annotate(ui, scope, entry, row.named(format!("Open {name}"))).clicked();
            }
            (None | Some(Shape::Record(_) | Shape::Map { .. }), _) => {
                let text =
                    value.map_or(String::new(), |value| notation::text_of(value, &Shape::Any));
                let row = Row {
                    sense: Sense::hover(),
                    ..Row::new(&text, "", false)
                }
                .show(ui, |_, _| {});
                annotate(ui, scope, entry, row);
            }
            _ => {
                Field::new(&name, entry).show(ui, scope);
            }
        }
    });
    if value.is_some()
        && Button::icon_only(icons::CROSS, format!("Remove {}", entry.last())).clicked(ui)
    {
        let entry = entry.clone();
        scope.edit(
            format!("Remove {}", describe_path(scope.game(), &entry)),
            move |edit, _| edit.unset(&entry),
        );
    }
    opens
}

fn summary_of(game: &Game, path: &Path, value: Option<&Value>) -> String {
    let entries = match value {
        Some(Value::List(members)) => return count(members.len(), "item"),
        Some(Value::Table(entries)) => entries,
        _ => return "Not set".into(),
    };
    if let Some(name) = entries.get("name").and_then(Value::as_text) {
        return name.into();
    }
    let name_of = |key: &Key| match Shape::at(path) {
        Some(&Shape::Map {
            key: TextKind::Id(kind),
            ..
        }) => game.name_of(kind, key),
        _ => of_key(&path.key(key)),
    };
    Vec::from_iter(entries.keys().take(8).map(name_of)).join(", ")
}

/// A key that the designer chose can be changed, and so can one that the format does not know.
fn show_key(ui: &mut Ui, scope: &mut Scope, entry: &Path, holder: &Shape) {
    let key = entry.last();
    let mut renamed = None;
    match holder {
        &Shape::Map {
            key: TextKind::Id(kind),
            defines: false,
            ..
        } if !scope.game().ids(kind).is_empty() => {
            let game = scope.game();
            let list = dropdown(
                ui,
                &format!("Choice of {key}"),
                None,
                &game.name_of(kind, key),
                KEY_WIDTH,
                |ui| {
                    let unused = game
                        .ids(kind)
                        .into_iter()
                        .filter(|id| scope.project.value(&entry.parent().key(id)).is_none());
                    for id in unused {
                        if option(ui, &game.name_of(kind, id), false) {
                            renamed = Some(String::from(id));
                        }
                    }
                },
            );
            if !game.ids(kind).contains(&key) {
                annotate(ui, scope, entry, list);
            }
        }
        Shape::Map { .. } => {
            renamed = enter_text(ui, entry, &format!("Id of {key}"), key, "", KEY_WIDTH).1
        }
        Shape::Record(fields) if !fields.contains_key(key) => {
            dropdown(
                ui,
                &format!("Meaning of {key}"),
                None,
                key,
                KEY_WIDTH,
                |ui| {
                    let unused = fields
                        .keys()
                        .filter(|known| scope.project.value(&entry.parent().key(known)).is_none());
                    let mut unused: Vec<_> = unused.collect();
                    note(ui, "Change it to");
                    let likeliest = nearest_word(key, unused.iter().map(|known| &***known));
                    unused.sort_by_key(|known| likeliest != Some(known));
                    for known in unused {
                        if option(ui, known, false) {
                            renamed = Some(known.to_string());
                        }
                    }
                },
            );
        }
        _ => {
            let (rect, _) = ui.allocate_exact_size(vec2(KEY_WIDTH, CONTROL_HEIGHT), Sense::hover());
            line_of_text(
                ui,
                rect.left_center(),
                Align2::LEFT_CENTER,
                &name_or_id(None, key),
                theme::body(13.0),
                colors(ui).second,
                KEY_WIDTH,
            );
        }
    }
    if let Some(new) = renamed {
        let entry = entry.clone();
        scope.edit(format!("Rename {key}"), move |edit, desk| {
            edit.rename(&entry, &new)
                .map(|()| desk.note_rename(&entry, &new))
        });
    }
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

fn offer_new_entry(ui: &mut Ui, scope: &mut Scope, path: &Path, shape: &Shape) {
    let name = format!("Add to {}", describe_path(scope.game(), path));
    let path = path.clone();
    match shape {
        Shape::List { member, .. }
            if Button::new("Add an item")
                .tip("Add one at the end of the list")
                .icon(icons::PLUS)
                .clicked(ui) =>
        {
            let member = blank(member);
            scope.edit(name, move |edit, _| {
                let members = edit
                    .get(&path)
                    .and_then(Value::as_list)
                    .unwrap_or_default()
                    .iter()
                    .cloned();
                edit.set(&path, Value::list(members.chain([member])))
            });
        }
        Shape::Map { value, .. } => {
            ui.horizontal(|ui| {
                if let Some(key) = enter_text(ui, &path, "New id", "", "New id", KEY_WIDTH).1 {
                    let value = blank(value);
                    scope.desk.chosen_ids.insert(key.clone());
                    scope.edit(name, move |edit, _| edit.add_entry(&path.key(key), value));
                }
                note(ui, "Type an id and press Enter to add one.");
            });
        }
        _ => {}
    }
}
