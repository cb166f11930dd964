//! The line at the foot of the window: what a click will do, or has just done.

use crate::state::Scope;
use crate::theme::{self, colors};
use crate::widgets::{self, at_right, bar};
use egui::{Align, Layout, Panel, RichText, Ui, UiBuilder};
use sandtable_engine::Severity;

/// The hint at the left; the hex under the pointer, the map's size and the counts of findings at the right.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let colors = colors(ui);
    let project = scope.project;
    bar(ui, Panel::bottom("status bar"), 28.0, colors.bar, |ui| {
        at_right(ui, |ui| {
            for severity in [Severity::Hint, Severity::Warning, Severity::Error] {
                let count = project.count(severity);
                ui.label(RichText::new(count.to_string()).size(12.0))
                    .accessible_name(format!(
                        "{} in all",
                        crate::words::findings(count, severity)
                    ));
                ui.add_space(-4.0);
                widgets::severity_icon(ui, severity)
                    .on_hover_text(crate::words::findings(count, severity));
            }
            widgets::divider(ui);
            widgets::note(
                ui,
                format!(
                    "{} × {} hexes",
                    project.ground().columns,
                    project.ground().rows
                ),
            );
            if scope.desk.workspace.has_canvas() && !scope.desk.canvas.pointed_at.is_empty() {
                widgets::divider(ui);
                widgets::note(ui, &scope.desk.canvas.pointed_at);
            }
            let rest = UiBuilder::new()
                .max_rect(ui.available_rect_before_wrap())
                .layout(Layout::left_to_right(Align::Center));
            ui.scope_builder(rest, |ui| say_what_happens(ui, scope));
        });
    });
}

fn say_what_happens(ui: &mut Ui, scope: &Scope) {
    let colors = colors(ui);
    let (subject, hint, keys) = crate::workspaces::hint(scope);
    ui.shrink_clip_rect(ui.max_rect());
    ui.label(
        RichText::new(subject)
            .font(theme::bold(12.0))
            .color(colors.accent),
    );
    let (text, ink) = match &scope.desk.notice {
        Some(notice) if notice.is_problem => (&notice.text, colors.error),
        Some(notice) => (&notice.text, colors.text),
        None => (&hint, colors.second),
    };
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(ink)).truncate());
    if scope.desk.notice.is_none() {
        for (key, effect) in keys {
            if ui.available_width() > 150.0 {
                ui.add_space(6.0);
                widgets::keycap(ui, key);
                widgets::note(ui, *effect);
            }
        }
    }
}
