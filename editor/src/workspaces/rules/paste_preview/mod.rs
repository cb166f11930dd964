//! The dialog that shows how a pasted chart or table was read, and lets the designer correct that.

mod chart;
mod table;

use super::pasting;
use crate::state::{PastePreview, Scope};
use crate::theme::{self, RADIUS, colors};
use crate::widgets::{self, Button, line_of_text};
use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, WidgetInfo};
use sandtable_engine::Severity;

/// The height of all in the dialog but what scrolls, with a margin.
const SURROUNDINGS: f32 = 220.0;

/// True once it is answered.
pub fn ask(ui: &mut Ui, scope: &mut Scope, preview: &mut PastePreview) -> bool {
    let window = ui.ctx().content_rect().size();
    let (title, width) = match preview {
        PastePreview::Chart(chart) => ("Paste into the terrain chart", chart::width(chart)),
        PastePreview::Table { table, .. } => ("Paste a combat table", table::width(table)),
    };
    ui.set_width(width.max(600.0).min(window.x - 100.0));
    widgets::title(ui, title);
    let height = (window.y - SURROUNDINGS).max(120.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| match preview {
            PastePreview::Chart(chart) => chart::show(ui, scope.game(), chart),
            PastePreview::Table { table, .. } => table::show(ui, scope.game(), table),
        });
    let (verb, obstacle) = match preview {
        PastePreview::Chart(chart) => ("Take the chart", chart.obstacle()),
        PastePreview::Table { .. } => ("Take the table", None),
    };
    let mut is_taken = obstacle.is_none() && widgets::is_entered(ui);
    let mut is_cancelled = false;
    egui::Sides::new()
        .height(theme::CONTROL_HEIGHT)
        .shrink_left()
        .wrap()
        .show(
            ui,
            |ui| {
                if let Some(obstacle) = &obstacle {
                    widgets::note(ui, obstacle);
                }
            },
            |ui| {
                let take = Button::new(verb)
                    .primary()
                    .tip("As one step that can be undone   Enter");
                is_taken |= take.unless(obstacle.clone()).clicked(ui);
                is_cancelled = Button::cancel().clicked(ui);
            },
        );
    if is_taken {
        take(ui, scope, preview.clone());
    }
    is_taken || is_cancelled
}

fn take(ui: &Ui, scope: &mut Scope, preview: PastePreview) {
    match preview {
        PastePreview::Chart(chart) => {
            pasting::paste(ui, scope, "Paste into the terrain chart", move |edit| {
                edit.paste_chart(&chart)
            });
        }
        PastePreview::Table { path, table } => {
            pasting::paste(ui, scope, "Paste a table", move |edit| {
                let path = path.map_or_else(|| edit.add_table("Combat results"), Ok)?;
                edit.paste_table(&path, &table)
            })
        }
    }
}

/// Something that the designer should look at, with the means to answer it under it.
fn doubt(ui: &mut Ui, text: &str, answers: impl FnOnce(&mut Ui)) {
    let fill = colors(ui).warning.gamma_multiply(0.12);
    egui::Frame::new()
        .fill(fill)
        .corner_radius(RADIUS)
        .inner_margin(10)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                widgets::severity_icon(ui, Severity::Warning);
                ui.add(egui::Label::new(text).wrap());
            });
            answers(ui);
        });
}

/// A cell that is only to be read. `name` says where it is, for screen readers.
fn cell(ui: &Ui, rect: Rect, name: &str, text: &str, ink: Color32) {
    line_of_text(
        ui,
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        theme::body(13.0),
        ink,
        rect.width() - 8.0,
    );
    let response = ui.interact(
        rect,
        ui.scope_id().with((name, rect.left() as i32)),
        Sense::hover(),
    );
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{name}: {text}")));
}
