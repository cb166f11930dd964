//! Dismissing a finding with a reason, and bringing it back.

use super::callout::quote;
use super::row::{line, sentence};
use crate::state::{Action, Notice, Scope};
use crate::theme::colors;
use crate::widgets::fields::{focus, text_box};
use crate::widgets::{self, Button, answers, icons, note};
use egui::{Id, Ui, vec2};
use sandtable_check::{Finding, restoration};
use sandtable_format::model::Dismissal;
use sandtable_format::wording::title_of;

/// Asks for the reason. True when the question is to close.
pub fn ask_to_dismiss(
    ui: &mut Ui,
    scope: &mut Scope,
    finding: &Finding,
    reason: &mut String,
    is_new: &mut bool,
) -> bool {
    widgets::title(ui, "Dismiss this finding?");
    quote(ui, finding, |_| {});
    let id = Id::unique("reason for dismissing");
    if *is_new && !ui.is_sizing_pass() {
        *is_new = false;
        focus(ui, id, reason);
    }
    text_box(
        ui,
        id,
        "Reason",
        reason,
        "Why is it as you want it?",
        ui.available_width(),
    );
    note(
        ui,
        "The reason is kept in the game's file. The findings list can bring it back.",
    );
    let answer = answers(ui, [("Dismiss", true), ("Cancel", false)]);
    if answer == Some(true) {
        let dismissal = finding.dismissal(reason);
        scope.edit_file("Dismiss a finding", move |edit, desk| {
            desk.notice = Some(Notice::done(
                "Dismissed. Undo, or the list of dismissed findings, brings it back.",
            ));
            edit.carry_out(&[dismissal])
        });
    }
    answer.is_some()
}

/// A line of the file's `dismissed` list, with the finding that it hides.
pub(super) fn row(ui: &mut Ui, scope: &mut Scope, entry: &Dismissal) {
    let project = scope.project;
    let finding = project
        .dismissed
        .iter()
        .find(|finding| finding.is_dismissed_by(entry));
    let code = entry.code.as_deref().unwrap_or_default();
    let path = entry.path.clone().unwrap_or_default();
    let subject = title_of(project.game(), &path);
    let what = finding.map_or_else(
        || format!("Not found at present: {code}, of {subject}."),
        |it| it.headline.clone(),
    );
    let reason = entry
        .reason
        .as_ref()
        .map_or("No reason given.".into(), |reason| format!("“{reason}”"));
    let (rect, response) = line(ui, format!("Dismissed: {what} {reason}"));
    icons::EYE_SHUT.paint(
        ui.painter(),
        rect.left_center() + vec2(22.0, 0.0),
        colors(ui).faint,
    );
    let room = &mut widgets::within(ui, response.id, rect.with_max_x(rect.right() - 12.0));
    let name = if finding.is_some() {
        "Bring back"
    } else {
        "Forget"
    };
    let mut right = rect.right();
    widgets::at_right(room, |ui| {
        take_back_button(ui, scope, entry, name);
        right = ui.min_rect().left() - 10.0;
    });
    let room = rect.with_min_x(rect.left() + 40.0).with_max_x(right);
    let (left, right) = room.split_left_right_at_fraction(0.6);
    sentence(ui, left.with_max_x(left.right() - 12.0), &what, "");
    sentence(ui, right, &reason, "");
    let response = response.on_hover_text(format!("{what}\n{reason}"));
    if response.clicked()
        && let Some(finding) = finding
    {
        scope
            .actions
            .push(Action::Reveal(Box::new(finding.clone())));
    }
}

fn take_back_button(ui: &mut Ui, scope: &mut Scope, entry: &Dismissal, name: &str) {
    let button = Button::new(name)
        .tip("Take this dismissal out of the game")
        .icon(icons::UNDO)
        .height(26.0);
    if button.clicked(ui)
        && let Some(change) = restoration(scope.project.history().document(), entry)
    {
        scope.edit_file("Take back a dismissal", move |edit, _| {
            edit.carry_out(&[change])
        });
    }
}
