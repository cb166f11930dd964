//! Pasting into a grid from a spreadsheet, and copying a grid out to one.

use crate::state::{Notice, PastePreview, Question, Scope};
use crate::theme::{RADIUS, colors};
use crate::widgets::{self, Button, icons};
use egui::{Event, Ui, ViewportCommand};
use sandtable_engine::Severity;
use sandtable_format::edit::{Edit, EditError, Outcome};

/// Where one pasted value goes while a field has the keyboard.
#[derive(Clone, Copy, PartialEq)]
pub enum OneValue {
    ToField,
    ToGrid,
}

/// Whether something is pasted in this frame.
pub fn is_pasting(ui: &Ui) -> bool {
    ui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::Paste(_)))
    })
}

/// Whether a dialog or a menu lies over the page.
pub fn is_covered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some()) || egui::Popup::is_any_open(ui.ctx())
}

/// Asks for the clipboard, which comes as a paste in a later frame.
pub fn request_paste(ui: &Ui, scope: &mut Scope) {
    ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
    scope.desk.rules.asked_to_paste = Some(ui.ctx().cumulative_frame_nr());
}

/// What was said of the last paste goes when the next comes, wherever that is pasted.
pub fn forget_last_paste(ui: &Ui, scope: &mut Scope) {
    if is_pasting(ui) {
        scope.desk.notice = None;
        scope.desk.rules.pasted = None;
    }
}

/// The text that has just been pasted, unless it is for a field. To be called before the page's fields are drawn.
pub fn take_paste(ui: &Ui, scope: &mut Scope, one_value: OneValue) -> Option<String> {
    let is_covered = scope.desk.question.is_some() || scope.desk.form.is_some() || is_covered(ui);
    let is_typing = one_value == OneValue::ToField && ui.ctx().text_edit_focused();
    let is_for_grid =
        |text: &str| !is_covered && (!is_typing || text.trim().contains(['\t', '\n', '\r']));
    let pasted = ui.input_mut(|input| {
        let index = input
            .events
            .iter()
            .position(|event| matches!(event, Event::Paste(text) if is_for_grid(text)))?;
        if let Event::Paste(text) = input.events.remove(index) {
            Some(text)
        } else {
            None
        }
    });
    if pasted.is_some() {
        scope.desk.rules.asked_to_paste = None;
    } else {
        await_clipboard(ui, scope);
    }
    pasted
}

/// An empty clipboard gives no answer at all, so a request is given up after two frames.
fn await_clipboard(ui: &Ui, scope: &mut Scope) {
    let desk = &mut scope.desk.rules;
    let Some(asked) = desk.asked_to_paste else {
        return;
    };
    if ui.ctx().cumulative_frame_nr() > asked + 2 {
        desk.asked_to_paste = None;
        desk.pasted = Some(Notice::problem(
            "There is nothing to paste. Copy the cells in your spreadsheet first.",
        ));
    } else {
        ui.ctx().request_repaint();
    }
}

/// Queues a paste, and keeps what became of it to be shown by the grid.
pub fn paste(
    ui: &Ui,
    scope: &mut Scope,
    name: &str,
    work: impl FnOnce(&mut Edit) -> Outcome<String> + 'static,
) {
    let_go(ui);
    scope.edit(name, move |edit, desk| {
        let outcome = work(edit);
        desk.rules.pasted = Some(match &outcome {
            Ok(summary) => Notice::done(summary),
            Err(refusal) => refused(refusal),
        });
        outcome.map(drop)
    });
}

/// Shows how a paste was read, for the designer to correct and take.
pub fn preview(ui: &Ui, scope: &mut Scope, preview: PastePreview) {
    let_go(ui);
    scope.desk.question = Some(Question::Paste(Box::new(preview)));
}

/// What is shown by the grid when a paste cannot be read.
pub fn refused(refusal: &EditError) -> Notice {
    Notice::problem(format!("Nothing was pasted. {refusal}"))
}

/// A cell that kept the keyboard would go on showing what it held.
pub fn let_go(ui: &Ui) {
    if let Some(field) = ui.memory(|memory| memory.focused()) {
        ui.memory_mut(|memory| memory.surrender_focus(field));
    }
}

/// Laid out from the right.
pub fn buttons(ui: &mut Ui, scope: &mut Scope, as_text: impl FnOnce() -> String) {
    let paste = Button::new("Paste")
        .icon(icons::PASTE)
        .tip("Cells copied from a spreadsheet, with their headings   Ctrl+V");
    if paste.clicked(ui) {
        request_paste(ui, scope);
    }
    if Button::new("Copy")
        .icon(icons::COPY)
        .tip("To be pasted into a spreadsheet")
        .clicked(ui)
    {
        ui.ctx().copy_text(as_text());
        scope.desk.notice = Some(Notice::done(
            "Copied. Paste it into a spreadsheet, and bring it back the same way.",
        ));
    }
}

/// What became of the last paste, if there was one.
pub fn outcome(ui: &mut Ui, scope: &mut Scope) {
    let Some(Notice { text, is_problem }) = scope.desk.rules.pasted.clone() else {
        return;
    };
    let ink = if is_problem {
        colors(ui).error
    } else {
        colors(ui).good
    };
    egui::Frame::new()
        .fill(ink.gamma_multiply(0.12))
        .corner_radius(RADIUS)
        .inner_margin(8)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                if is_problem {
                    widgets::severity_icon(ui, Severity::Error);
                } else {
                    let (_, rect) = ui.allocate_space(egui::vec2(15.0, 15.0));
                    icons::TICK.paint(ui.painter(), rect.center(), ink);
                }
                ui.add(egui::Label::new(text).wrap());
            });
        });
}
