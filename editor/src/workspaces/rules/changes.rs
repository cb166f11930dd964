//! The changes of a layer, each with what it replaces.

use super::{labels, page};
use crate::state::{Project, Scope};
use crate::theme::{self, colors};
use crate::widgets::fields::annotate;
use crate::widgets::{self, Button, icons, line_of_text, note};
use egui::{Align2, Rect, Sense, Ui, vec2};
use sandtable_engine::document::{Path, Value, Verb};
use sandtable_engine::layers::{Layer, value_at};
use sandtable_engine::model::WrittenChange;
use serde::Deserialize;

struct Line {
    what: String,
    before: Option<String>,
    after: String,
}

/// A value as a designer would say it.
fn in_words(value: &Value) -> String {
    match value {
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
        Value::Text(text) => text.replace('\n', " "),
        Value::List(members) => members.iter().map(in_words).collect::<Vec<_>>().join(", "),
        Value::Table(entries) if entries.is_empty() => "on".into(),
        Value::Table(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{} {}", key.replace('_', " "), in_words(value)));
            entries.collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

fn lines(project: &Project, layer: &Layer, written: &[Value]) -> Vec<Line> {
    let beneath = layer.beneath(project.history().document(), &project.edition);
    let line = |written: &Value| {
        let Some(change) = WrittenChange::deserialize(written).ok().and_then(|written| written.change()) else {
            return Line { what: "A change that cannot be read".into(), before: None, after: in_words(written) };
        };
        let old = || value_at(&beneath, project.ground(), &change.path).as_ref().map(in_words);
        let (before, after) = match &change.verb {
            Verb::To(value) => (old().or(labels::when_absent(&change.path).map(String::from)), in_words(value)),
            Verb::Add(value) => (None, format!("new: {}", in_words(value))),
            Verb::Remove => (old(), "taken away".into()),
            Verb::Insert(member) => (None, format!("with {}", in_words(member))),
            Verb::Delete(member) => (None, format!("without {}", in_words(member))),
            Verb::Replace(words) => {
                (words.old.clone(), words.new.clone().filter(|new| !new.is_empty()).unwrap_or("taken away".into()))
            }
        };
        Line { what: labels::of_path(project.game(), &change.path), before, after }
    };
    written.iter().map(line).collect()
}

pub fn list(ui: &mut Ui, scope: &mut Scope, layer: &Layer) {
    let (project, list) = (scope.project, layer.path().key("changes"));
    let written = project.value(&list).map_or(&[][..], Value::members);
    if written.is_empty() {
        let is_target = project.editing() == Some(layer);
        let advice = if is_target {
            "Edit the game as usual"
        } else {
            "Click “Edit its changes” and edit the game as usual"
        };
        return drop(note(ui, format!("It changes nothing yet. {advice}; each change is listed here.")));
    }
    let lines = page::remembered(ui, ("changes", &list), project, || lines(project, layer, written));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, line) in lines.iter().enumerate() {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
        if ui.is_rect_visible(rect) || super::is_sought(scope, &list.member(index)) {
            let words = format!(
                "{}: {}{}",
                line.what,
                line.before.as_ref().map_or(String::new(), |old| format!("{old} → ")),
                line.after
            );
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &words));
            annotate(ui, scope, &list.member(index), response.on_hover_text(&words));
            paint(ui, rect, line);
            remove_button(ui, scope, rect, &list, index, &line.what);
        }
    }
}

fn paint(ui: &Ui, rect: Rect, line: &Line) {
    let (colors, mut at) = (colors(ui), rect.left_center() + vec2(rect.width() * 0.44, 0.0));
    let left = rect.left_center() + vec2(4.0, 0.0);
    line_of_text(ui, left, Align2::LEFT_CENTER, &line.what, theme::body(13.0), colors.text, at.x - left.x - 12.0);
    let end = rect.right() - 44.0;
    let chip = |at: egui::Pos2, text: &str, ink: egui::Color32, room: f32| {
        let ground = ui.painter().add(egui::Shape::Noop);
        let words =
            line_of_text(ui, at + vec2(7.0, 0.0), Align2::LEFT_CENTER, text, theme::body(12.0), ink, room - 14.0);
        let rect = words.expand2(vec2(7.0, 3.5));
        ui.painter().set(ground, egui::Shape::rect_filled(rect, 4, ink.gamma_multiply(0.14)));
        rect.right()
    };
    if let Some(before) = &line.before {
        at.x = chip(at, before, colors.second, (end - at.x) * 0.45) + 24.0;
        icons::ARROW.paint(ui.painter(), at - vec2(12.0, 0.0), colors.faint);
    }
    chip(at, &line.after, colors.addendum, end - at.x);
}

fn remove_button(ui: &mut Ui, scope: &mut Scope, row: Rect, list: &Path, index: usize, what: &str) {
    let end = &mut widgets::within(ui, (list, index), row.with_min_x(row.right() - 30.0));
    if Button::icon_only(icons::CROSS, format!("Take back the change to {what}")).clicked(end) {
        let list = list.clone();
        scope.edit("Take back a change", move |edit, _| edit.remove_member(&list, index));
    }
}
