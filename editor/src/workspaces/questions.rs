//! The question that the desk has for the designer, asked by whichever panel knows about it.

use super::things::{ask_id, ask_to_delete};
use super::{addenda, findings, forces, rules};
use crate::state::{Action, Question, Scope};
use egui::{Id, Ui};

/// As a dialog, until it is answered or closed.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let Some(mut question) = scope.desk.question.take() else {
        return;
    };
    let frame = egui::Frame::popup(ui.style())
        .inner_margin(20)
        .corner_radius(10);
    let modal = egui::Modal::new(Id::unique(std::mem::discriminant(&question)))
        .frame(frame)
        .show(ui.ctx(), |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 10.0;
            match &mut question {
                Question::Rename {
                    named,
                    text,
                    is_new,
                    problem,
                } => ask_id(ui, scope, named, text, is_new, problem.as_deref()),
                Question::Delete { name, things, uses } => {
                    ask_to_delete(ui, scope, name, things, uses)
                }
                Question::WhichIsMeant(unsettled) => {
                    addenda::ask_which_is_meant(ui, scope, unsettled)
                }
                Question::Fold(day) => addenda::ask_to_fold(ui, scope, day),
                Question::Repair(finding) => findings::ask_to_repair(ui, scope, finding),
                Question::Dismiss {
                    finding,
                    reason,
                    is_new,
                } => findings::ask_to_dismiss(ui, scope, finding, reason, is_new),
                Question::Explain(finding) => findings::explain(ui, finding),
                Question::MakeMissing(paste) => forces::missing::ask(ui, scope, paste),
                Question::Paste(preview) => rules::paste_preview::ask(ui, scope, preview),
            }
        });
    let is_answered = modal.inner;
    if is_answered {
        return;
    }
    if !modal.should_close() {
        scope.desk.question = Some(question);
    } else if let Question::WhichIsMeant(unsettled) = question {
        scope.actions.push(Action::Abandon(unsettled.gesture));
    }
}
