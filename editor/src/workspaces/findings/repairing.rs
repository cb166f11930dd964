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
use sandtable_format::wording::abridged;
use std::sync::Arc;

/// True when it is to close: on a fix, and on a link to a value too.
pub fn ask_to_repair(ui: &mut Ui, scope: &mut Scope, finding: &Finding) -> bool {
    let project = scope.project;
    let queued = scope.actions.len();
    let previews = remembered(
        ui,
        ("repairs", &finding.path, &finding.headline),
        project,
        || previews(project.history().document(), &finding.fixes),
    );
    ui.set_width(600.0);
    let is_choice = finding.fixes.len() > 1;
    if finding.fixes.len() == 1 {
        widgets::title(ui, "Make this repair?");
    } else {
        widgets::title(ui, "Choose a repair");
    }
    quote(ui, finding, |_| {});
    let mut chosen = None;
    if widgets::is_entered(ui) {
        chosen = finding.fixes.first();
    }
    let height = (ui.ctx().content_rect().height() - 300.0).max(160.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            for (index, (fix, preview)) in finding.fixes.iter().zip(&*previews).enumerate() {
                if is_choice && button(fix, index).clicked(ui) {
                    chosen = Some(fix);
                }
                ui.push_id(index, |ui| changes::table(ui, scope, preview, None));
                ui.add_space(8.0);
            }
        });
    let mut is_cancelled = false;
    note(
        ui,
        "Tried on a copy: this finding goes, and no error comes.",
    );
    ui.horizontal(|ui| {
        widgets::at_right(ui, |ui| {
            if let [only] = &finding.fixes[..]
                && button(only, 0).clicked(ui)
            {
                chosen = Some(only);
            }
            is_cancelled = Button::cancel().clicked(ui);
        });
    });
    if let Some(fix) = chosen {
        apply(scope, fix);
    }
    is_cancelled || scope.actions.len() > queued
}

/// The first fix is the likeliest.
fn button(fix: &Fix, index: usize) -> Button {
    const LONGEST_TITLE: usize = 66;
    let button = Button::new(abridged(&fix.title, LONGEST_TITLE)).icon(icons::BOLT);
    if index == 0 { button.primary() } else { button }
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
