//! A finding's fixes, each with what it would change.

use super::callout::quote;
use crate::state::{Notice, Scope};
use crate::widgets::{self, Button, icons, note};
use crate::workspaces::changes::{self, Changes};
use crate::workspaces::page::remembered;
use egui::Ui;
use sandtable_check::{Finding, Fix};
use sandtable_format::document::Value;
use sandtable_format::model::Reading;
use std::sync::Arc;

/// True when it is to close: on a fix, and on a link to a value too.
pub fn ask_to_repair(ui: &mut Ui, scope: &mut Scope, finding: &Finding) -> bool {
    const LONGEST_TITLE: usize = 76;
    let project = scope.project;
    let queued = scope.actions.len();
    let previews = remembered(
        ui,
        ("repairs", &finding.path, &finding.headline),
        project,
        || previews(project.history().document(), &finding.fixes),
    );
    ui.set_width(600.0);
    widgets::title(
        ui,
        if finding.fixes.len() == 1 {
            "Make this repair?"
        } else {
            "Choose a repair"
        },
    );
    quote(ui, finding, |_| {});
    let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none());
    let height = (ui.ctx().content_rect().height() - 280.0).max(160.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            for (index, (fix, preview)) in finding.fixes.iter().zip(&*previews).enumerate() {
                ui.push_id(index, |ui| changes::table(ui, scope, preview, None));
                let button = Button::new(String::from_iter(fix.title.chars().take(LONGEST_TITLE)))
                    .icon(icons::BOLT);
                if if index == 0 { button.primary() } else { button }.clicked(ui)
                    || (is_entered && index == 0)
                {
                    apply(scope, fix);
                }
                ui.add_space(8.0);
            }
        });
    let mut is_cancelled = false;
    ui.horizontal(|ui| {
        note(
            ui,
            "Tried on a copy: this finding goes, and no error comes.",
        );
        widgets::at_right(ui, |ui| is_cancelled = Button::cancel().clicked(ui));
    });
    is_cancelled || scope.actions.len() > queued
}

fn previews(file: &Value, fixes: &[Fix]) -> Vec<Changes> {
    let before = Arc::new(Reading::of(file.clone()));
    let preview = |fix: &Fix| {
        let after = Arc::new(Reading::after(
            fix.applied_to(&before).unwrap_or(file.clone()),
            Some(&before),
        ));
        Changes::new(fix.told(&before, &after), before.clone(), after)
    };
    fixes.iter().map(preview).collect()
}

fn apply(scope: &mut Scope, fix: &Fix) {
    let Fix { title, changes, .. } = fix.clone();
    scope.edit_file(title.clone(), move |edit, desk| {
        desk.notice = Some(Notice::done(format!("Done: {title}. Undo takes it back.")));
        edit.carry_out(&changes)
    });
}
