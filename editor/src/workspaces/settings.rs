//! A window with the general form, for the values that no workspace has a place for.

use crate::state::Command;
use crate::state::Scope;
use crate::theme::colors;
use crate::widgets::{self, Button, form, icons, note};
use egui::Ui;
use sandtable_format::model::{Shape, name_or_id, paths};

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    if let Some(table) = scope.desk.spotlight.take_fallback_form() {
        scope.desk.form = Some(table);
    }
    let Some(path) = scope.desk.form.clone() else {
        return;
    };
    let screen = ui.ctx().content_rect();
    let frame = egui::Frame::popup(ui.style())
        .inner_margin(16)
        .stroke((1.0, colors(ui).faint));
    let window = egui::Window::new("Settings")
        .title_bar(false)
        .resizable(false)
        .frame(frame)
        .default_pos(screen.center_top() + egui::vec2(-300.0, 110.0));
    window.show(ui.ctx(), |ui| {
        ui.set_width(560.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for step in (0..=path.depth()).map(|depth| path.prefix(depth)) {
                let name = if step.depth() == 0 {
                    "All settings".into()
                } else {
                    name_or_id(None, step.last())
                };
                if step.depth() > 0 {
                    note(ui, "›");
                }
                if step == path {
                    ui.add_space(if step.depth() > 0 { 8.0 } else { 0.0 });
                    widgets::title(ui, name);
                } else if Button::new(name)
                    .tip("Go back up to this")
                    .quiet()
                    .clicked(ui)
                {
                    scope.desk.form = Some(step);
                }
            }
            widgets::at_right(ui, |ui| {
                let close = Button::icon_only(icons::CROSS, "Close the settings");
                if scope.desk.form.is_some() && close.clicked(ui) {
                    scope.desk.form = None;
                }
            });
        });
        if let Some(field) = Shape::field_at(&path) {
            note(ui, &field.help);
        }
        if path == paths::map() || path == paths::map().key("numbering") {
            note(
                ui,
                "Changing the size or numbering here leaves every label as it is written. \
                To carry units, zones and addenda along:",
            );
            ui.horizontal(|ui| {
                for command in [Command::ResizeMap, Command::Numbering] {
                    if Button::new(command.name()).clicked(ui) {
                        scope.run(command);
                    }
                }
            });
        }
        let finding = scope
            .project
            .findings_here()
            .find(|finding| scope.desk.spotlight.is_on(&finding.path));
        if let Some(finding) = finding {
            super::findings::callout(ui, scope, finding);
        }
        let height = (screen.height() - 380.0).clamp(200.0, 560.0);
        let list = egui::ScrollArea::vertical()
            .id_salt(&path)
            .auto_shrink([false, true])
            .max_height(height)
            .min_scrolled_height(height);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_width(ui.available_width() - 12.0);
            if let Some(opened) = form::show(ui, scope, &path) {
                scope.desk.form = Some(opened);
            }
        });
    });
}
