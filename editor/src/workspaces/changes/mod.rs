//! A list of changes, each with what was there before and what is there after.

pub mod markup;
mod pictures;

use super::page;
use crate::state::{Action, Project, Scope};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::fields::annotate;
use crate::widgets::{self, Button, Control, Lettering, icons, note};
use crate::words::count;
use egui::text::LayoutJob;
use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use pictures::Picture;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::{InForce, Layer};
use sandtable_format::model::Reading;
use sandtable_format::wording::{ChangeInWords, Subject, prose, tell};
use std::sync::{Arc, OnceLock};

/// More rows than these are only counted.
const MOST_ROWS: usize = 300;
const LINE_HEIGHT: f32 = 54.0;

/// Changes with the two games that they lie between.
pub struct Changes {
    pub before: Arc<Reading>,
    pub after: Arc<Reading>,
    pub told: Vec<ChangeInWords>,
    /// For each row, drawn when it first comes into view.
    pictures: Vec<OnceLock<[Picture; 2]>>,
}

impl Changes {
    /// Only the first `MOST_ROWS` of them get a row.
    pub fn new(told: Vec<ChangeInWords>, before: Arc<Reading>, after: Arc<Reading>) -> Self {
        Self {
            pictures: told
                .iter()
                .take(MOST_ROWS)
                .map(|_| OnceLock::new())
                .collect(),
            told,
            before,
            after,
        }
    }

    /// What a layer changes. It is kept until the game is edited.
    pub fn of(ui: &Ui, scope: &Scope, layer: &Layer) -> Arc<Self> {
        let project = scope.project;
        page::remembered(ui, ("changes", layer.path()), project, || {
            let (before, after) = before_and_after(project, layer);
            let changes = layer.changes(&project.in_force.reading.document);
            Self::new(tell(&changes, &before, &after), before, after)
        })
    }

    /// A layer in conflict leaves the game as it was, so pictures would show no change.
    fn are_applied(&self) -> bool {
        !Arc::ptr_eq(&self.before, &self.after)
    }

    fn show_pictures(&self, ui: &Ui, index: usize, room: Rect) {
        let told = &self.told[index];
        let draw = || pictures::pair(told, [&self.before, &self.after]);
        let [before, after] = self.pictures[index].get_or_init(draw);
        let [_, left, right] = columns(room);
        before.show(ui, left, &format!("Picture of {} before", told.what));
        after.show(ui, right, &format!("Picture of {} after", told.what));
    }
}

/// The game beneath a layer, and with it laid on. Those of a dated addendum are known already.
fn before_and_after(project: &Project, layer: &Layer) -> (Arc<Reading>, Arc<Reading>) {
    if let Layer::Addendum(id) = layer
        && let Some(chapter) = project.chapters().iter().find(|chapter| chapter.id == *id)
    {
        return (chapter.before.clone(), chapter.after.clone());
    }
    let file = project.history().document();
    let beneath = layer.beneath(file, &project.edition);
    let before = Reading::after(beneath, Some(&project.in_force.reading));
    let after = InForce::with_layer(file, &project.edition, layer, Some(&project.in_force));
    (Arc::new(before), after.reading)
}

/// A layer's changes, each of which can be taken back.
pub fn of_layer(ui: &mut Ui, scope: &mut Scope, layer: &Layer) {
    let changes = Changes::of(ui, scope, layer);
    if changes.told.is_empty() {
        let is_target = scope.project.editing() == Some(layer);
        let advice = if is_target {
            "Edit the game as usual"
        } else {
            "Click “Edit its changes” and edit the game as usual"
        };
        note(
            ui,
            format!("It changes nothing yet. {advice}; each change is listed here."),
        );
        return;
    }
    table(ui, scope, &changes, Some(&layer.path().key("changes")));
}

/// `list` is where the changes are written, if they can be taken back.
pub fn table(ui: &mut Ui, scope: &mut Scope, changes: &Changes, list: Option<&Path>) {
    let colors = colors(ui);
    egui::Frame::new()
        .fill(colors.bar)
        .stroke((1.0, colors.line))
        .corner_radius(RADIUS)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (_, head) = ui.allocate_space(vec2(ui.available_width(), 28.0));
            for (title, cell) in ["What", "Before", "After"].into_iter().zip(columns(head)) {
                Lettering::body(12.0, colors.faint).left(
                    ui,
                    cell.left_center(),
                    title,
                    cell.width(),
                );
            }
            for index in 0..changes.pictures.len() {
                ui.push_id(index, |ui| row(ui, scope, changes, index, list));
            }
        });
    if changes.told.len() > MOST_ROWS {
        let rest = count(changes.told.len() - MOST_ROWS, "more change");
        note(ui, format!("and {rest}"));
    }
}

/// The cells of a row: what is changed, before, and after.
fn columns(row: Rect) -> [Rect; 3] {
    let left = row.left() + 12.0;
    let width = row.width() - 12.0 - 36.0;
    let middle = left + width * 0.42;
    let value = (width * 0.58 - 28.0) / 2.0;
    [
        left..=middle - 12.0,
        middle..=middle + value,
        middle + value + 28.0..=left + width,
    ]
    .map(|span| Rect::from_x_y_ranges(span, row.y_range()))
}

fn row(ui: &mut Ui, scope: &mut Scope, changes: &Changes, index: usize, list: Option<&Path>) {
    let told = &changes.told[index];
    let colors = colors(ui);
    let width = ui.available_width();
    let text = if let Subject::Prose(runs) | Subject::Rule(runs) = &told.subject {
        let mut job = markup::on_panel(&prose::abridged(runs), colors);
        job.wrap.max_width = width - 24.0;
        Some(ui.painter().layout_job(job))
    } else {
        None
    };
    let below = match &text {
        Some(text) => text.size().y,
        None if changes.are_applied() => pictures::height(&told.subject),
        None => 0.0,
    };
    let height = LINE_HEIGHT + if below > 0.0 { below + 10.0 } else { 0.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    let sources: Vec<_> = list
        .into_iter()
        .flat_map(|list| told.changes.iter().map(|&index| list.member(index)))
        .collect();
    if !(ui.is_rect_visible(rect) || sources.iter().any(|source| page::is_sought(scope, source))) {
        return;
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, told.sentence()));
    ui.painter()
        .hline(rect.x_range(), rect.top() + 0.5, (1.0, colors.line));
    let line = rect.with_max_y(rect.top() + LINE_HEIGHT);
    summary_line(ui, scope, told, line);
    let under = rect
        .with_min_y(line.bottom())
        .with_max_y(rect.bottom() - 10.0);
    if let Some(text) = text {
        ui.painter()
            .galley(under.min + vec2(12.0, 0.0), text, colors.second);
    } else if below > 0.0 {
        changes.show_pictures(ui, index, under);
    }
    let at_fault = sources
        .iter()
        .find(|source| scope.project.finding_at(source).is_some());
    let response = match at_fault.or(sources.first()) {
        Some(source) => annotate(ui, scope, source, response),
        None => response,
    };
    response.on_hover_text(told.sentence());
    if let Some(list) = list {
        take_back_button(ui, scope, line, list, told);
    }
}

/// A link to what is changed, and its two values.
fn summary_line(ui: &mut Ui, scope: &mut Scope, told: &ChangeInWords, line: Rect) {
    let colors = colors(ui);
    let [what, before, after] = columns(line);
    let link = ui.interact(what, ui.scope_id().with("what"), Sense::click());
    link.describe(|| {
        egui::WidgetInfo::labeled(egui::Role::Link, true, format!("Show {}", told.what))
    });
    let ink = if link.hovered() || link.has_focus() {
        colors.accent
    } else {
        colors.text
    };
    let mut name = LayoutJob::simple(told.what.clone(), theme::body(13.0), ink, what.width());
    name.wrap.max_rows = 2;
    let name = ui.painter().layout_job(name);
    let place = Align2::LEFT_CENTER.anchor_size(what.left_center(), name.size());
    ui.painter().galley(place.min, name, ink);
    if link
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text(format!("{}\nClick to go there.", told.sentence()))
        .clicked()
    {
        scope.actions.push(Action::Visit(told.path.clone()));
    }
    for (cell, value, absent, ink) in [
        (before, &told.before, "not there", colors.second),
        (after, &told.after, "taken away", colors.good),
    ] {
        match value {
            Some(value) => paint_value(ui, cell, value, ink),
            None => {
                Lettering::body(12.0, colors.faint).left(
                    ui,
                    cell.left_center(),
                    absent,
                    cell.width(),
                );
            }
        }
    }
    icons::ARROW.paint(
        ui.painter(),
        pos2(after.left() - 14.0, line.center().y),
        colors.faint,
    );
}

/// On a ground tinted in its own colour. A long one takes up to three lines.
fn paint_value(ui: &Ui, cell: Rect, value: &str, ink: Color32) {
    let margin = vec2(7.0, 2.0);
    let width = cell.width() - 2.0 * margin.x;
    let mut job = LayoutJob::simple(value.into(), theme::body(12.0), ink, width);
    job.wrap.max_rows = 3;
    let words = ui.painter().layout_job(job);
    let ground = Align2::LEFT_CENTER.anchor_size(cell.left_center(), words.size() + 2.0 * margin);
    ui.painter()
        .rect_filled(ground, 4, ink.gamma_multiply(0.14));
    ui.painter().galley(ground.min + margin, words, ink);
}

fn take_back_button(ui: &mut Ui, scope: &mut Scope, line: Rect, list: &Path, told: &ChangeInWords) {
    let end = &mut widgets::within(ui, "take back", line.with_min_x(line.right() - 34.0));
    let name = format!("Take back the change to {}", told.what);
    if !Button::icon_only(icons::CROSS, name).clicked(end) {
        return;
    }
    let list = list.clone();
    let taken = told.changes.clone();
    scope.edit("Take back a change", move |edit, _| {
        let all = edit.get(&list).map_or(&[][..], Value::members);
        let mut kept = Vec::new();
        for (index, change) in all.iter().enumerate() {
            if !taken.contains(&index) {
                kept.push(change.clone());
            }
        }
        if kept.is_empty() {
            edit.write(&list, None)
        } else {
            edit.write(&list, Some(Value::list(kept)))
        }
    });
}
