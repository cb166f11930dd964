//! The right of a form's row: a field, or the way to the page of a table or a list.

use super::{keys, shape_of};
use crate::state::Scope;
use crate::theme::colors;
use crate::widgets::fields::{Field, annotate};
use crate::widgets::{Button, Control, Row, icons};
use crate::words::count;
use egui::{Sense, Ui};
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Game, Shape, TextKind};
use sandtable_format::wording::{label_of, value_in_words};

pub(super) fn show(ui: &mut Ui, scope: &mut Scope, entry: &Path, label: &str) {
    let value = scope.project.value(entry);
    let choices = Shape::at(entry).map_or(&[][..], Shape::choices);
    // Such as a factor, which is one number or one for each step.
    let is_one_or_several = choices.len() > 1 && matches!(value, Some(Value::List(_)));
    match (shape_of(entry, value), choices.first()) {
        (_, Some(Shape::Text(TextKind::Grid))) => offer_to_fit_grid(ui, scope, entry),
        (Some(Shape::Record(_) | Shape::Map { .. } | Shape::List { .. }), _)
            if !is_one_or_several =>
        {
            link_to_page(ui, scope, entry, label)
        }
        (None, None | Some(Shape::Record(_) | Shape::Map { .. })) => show_misfit(ui, scope, entry),
        _ => _ = Field::new(label, entry).in_words().show(ui, scope),
    }
}

fn offer_to_fit_grid(ui: &mut Ui, scope: &mut Scope, grid: &Path) {
    let button = Button::new("Fit the grid to the map's size")
        .tip("Pads or crops its rows. The hexes themselves are painted on the map.")
        .show(ui);
    if annotate(ui, scope, grid, button).clicked() {
        scope.edit("Fit the grid to the map", |edit, _| edit.fit_grids());
    }
}

fn link_to_page(ui: &mut Ui, scope: &mut Scope, entry: &Path, label: &str) {
    let value = scope.project.value(entry);
    let summary = if keys::goes_by_name(entry, value) {
        label.to_owned()
    } else {
        summary_of(scope.game(), entry, value)
    };
    let ink = colors(ui).second;
    let row = Row {
        lead: 10.0,
        ..Row::new(&summary, "", false)
    };
    let link = row.show(ui, |painter, rect| {
        icons::RIGHT.paint(painter, rect.center(), ink)
    });
    if annotate(ui, scope, entry, link.named(format!("Open {label}"))).clicked() {
        scope.desk.form = Some(entry.clone());
    }
}

fn summary_of(game: &Game, path: &Path, value: Option<&Value>) -> String {
    const MOST_NAMED: usize = 8;
    let entries = match value {
        Some(Value::List(members)) => return count(members.len(), "item"),
        Some(Value::Table(entries)) => entries,
        _ => return "Not set".into(),
    };
    if let Some(name) = entries.get("name").and_then(Value::as_text) {
        return name.into();
    }
    // The members of a list have the same keys, so only their values tell them apart.
    if let (Some(Shape::List { .. }), Some(member)) = (Shape::at(&path.parent()), value) {
        return value_in_words(game, path, member);
    }
    let keys = entries.keys().take(MOST_NAMED);
    let mut labels = Vec::from_iter(keys.map(|key| label_of(game, &path.key(key))));
    if entries.len() > MOST_NAMED {
        labels.push("…".into());
    }
    labels.join(", ")
}

/// A value that no field can hold. It can only be read, and removed.
fn show_misfit(ui: &mut Ui, scope: &mut Scope, entry: &Path) {
    let value = scope.project.value(entry);
    let words = value.map(|value| value_in_words(scope.game(), entry, value));
    let row = Row {
        sense: Sense::hover(),
        ..Row::new(words.as_deref().unwrap_or_default(), "", false)
    };
    let response = row.show(ui, |_, _| {});
    annotate(ui, scope, entry, response);
}
