//! The buttons that every finding has: repair, dismiss and explain.

use crate::state::{Question, Scope};
use crate::widgets::{Button, icons};
use egui::Ui;
use sandtable_check::Finding;

const HEIGHT: f32 = 26.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    Worded,
    Icons,
}

/// Laid out from the right.
pub(super) fn buttons(ui: &mut Ui, scope: &mut Scope, finding: &Finding, labels: Labels) {
    ui.spacing_mut().item_spacing.x = 2.0;
    if Button::icon_only(icons::BOOK, "Explain")
        .height(HEIGHT)
        .clicked(ui)
    {
        scope.desk.question = Some(Question::Explain(Box::new(finding.clone())));
    }
    let dismiss = match labels {
        Labels::Worded => Button::new("Dismiss…")
            .tip("Hide this finding, and note why it is all right")
            .icon(icons::EYE_SHUT)
            .quiet(),
        Labels::Icons => Button::icon_only(icons::EYE_SHUT, "Dismiss…"),
    };
    if finding.can_be_dismissed() && dismiss.height(HEIGHT).clicked(ui) {
        scope.desk.question = Some(Question::Dismiss {
            finding: Box::new(finding.clone()),
            reason: String::new(),
            is_new: true,
        });
    }
    match labels {
        _ if finding.fixes.is_empty() => {}
        Labels::Worded => repair_button(ui, scope, finding),
        Labels::Icons => open_repairs(
            ui,
            scope,
            finding,
            Button::icon_only(icons::BOLT, "Repair…"),
        ),
    }
}

/// Opens the ways to cure a finding.
pub fn repair_button(ui: &mut Ui, scope: &mut Scope, finding: &Finding) {
    open_repairs(
        ui,
        scope,
        finding,
        Button::new("Repair…")
            .tip("See the ways to cure it")
            .icon(icons::BOLT),
    );
}

fn open_repairs(ui: &mut Ui, scope: &mut Scope, finding: &Finding, button: Button) {
    // A fix was tried on one revision, and might do anything to the next.
    let obstacle = scope
        .project
        .is_checking(scope.desk)
        .then(|| "The last edit is still being checked.".into());
    if button
        .selected(true)
        .height(HEIGHT)
        .unless(obstacle)
        .clicked(ui)
    {
        scope.desk.question = Some(Question::Repair(Box::new(finding.clone())));
    }
}
