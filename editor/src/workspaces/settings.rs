//! A window with the general form, for the values that no workspace has a place for.

use crate::state::{Command, Scope};
use crate::theme::colors;
use crate::widgets::{self, Button, form, icons, note};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Shape, kind_at, paths};
use sandtable_format::wording::{abridged, label_of};

pub fn show(ui: &mut Ui, scope: &mut Scope) {
    if let Some(table) = scope.desk.spotlight.take_fallback_form() {
        scope.desk.form = Some(table);
    }
    let Some(mut path) = scope.desk.form.clone() else {
        return;
    };
    // Undo may have taken away the thing whose page was open.
    while kind_at(&path).is_some() && scope.project.value(&path).is_none() {
        path = path.parent();
    }
    let screen = ui.ctx().content_rect();
    let frame = egui::Frame::popup(ui.style())
        .inner_margin(16)
        .stroke((1.0, colors(ui).faint));
    let window = egui::Window::new("Settings")
        .title_bar(false)
        .resizable(false)
        .frame(frame)
        .default_pos(screen.center_top() + egui::vec2(-320.0, 110.0));
    window.show(ui.ctx(), |ui| {
        ui.set_width(620.0);
        ui.horizontal(|ui| head(ui, scope, &path));
        advice(ui, scope, &path);
        let height = (screen.height() - 380.0).clamp(200.0, 560.0);
        let list = egui::ScrollArea::vertical()
            .id_salt(&path)
            .auto_shrink([false, true])
            .max_height(height)
            .min_scrolled_height(height);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.set_width(ui.available_width() - 12.0);
            if let Some(thing) = form::show(ui, scope, &path) {
                super::things::delete(scope, &thing);
            }
        });
    });
}

/// The way from all the settings to the page on show. Of a long way, only the last steps fit.
fn head(ui: &mut Ui, scope: &mut Scope, page: &Path) {
    const STEPS_SHOWN: usize = 2;
    const LONGEST_LINK: usize = 16;
    const LETTERS_IN_ALL: usize = 52;
    ui.spacing_mut().item_spacing.x = 2.0;
    if page.depth() == 0 {
        widgets::title(ui, "All settings");
    } else {
        link_up(ui, scope, "All settings", Path::default());
        let first_shown = page.depth().saturating_sub(STEPS_SHOWN).max(1);
        if first_shown > 1 {
            note(ui, " … ›");
        }
        let mut letters_left = LETTERS_IN_ALL;
        for depth in first_shown..page.depth() {
            let step = page.prefix(depth);
            let name = abridged(&label_of(scope.game(), &step), LONGEST_LINK);
            letters_left -= name.chars().count();
            link_up(ui, scope, &name, step);
        }
        ui.add_space(8.0);
        widgets::title(ui, abridged(&label_of(scope.game(), page), letters_left));
    }
    widgets::at_right(ui, |ui| {
        if Button::icon_only(icons::CROSS, "Close the settings").clicked(ui) {
            scope.desk.form = None;
        }
    });
}

fn link_up(ui: &mut Ui, scope: &mut Scope, name: &str, page: Path) {
    let link = Button::new(name).tip("Go back up to this").quiet();
    if link.clicked(ui) {
        scope.desk.form = Some(page);
    }
    note(ui, "›");
}

/// What the page is for, and the finding that has led to it.
fn advice(ui: &mut Ui, scope: &mut Scope, page: &Path) {
    if let Some(field) = Shape::field_at(page) {
        note(ui, &field.help);
    }
    if *page == paths::map() || *page == paths::map().key("numbering") {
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
    let mut findings = scope.project.findings_here();
    if let Some(finding) = findings.find(|finding| scope.desk.spotlight.is_on(&finding.path)) {
        super::findings::callout(ui, scope, finding);
    }
}
