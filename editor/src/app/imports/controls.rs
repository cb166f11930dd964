//! What the dialogs of imports have in common.

use crate::app::modal::confirm_or_cancel;
use crate::theme::{CONTROL_HEIGHT, colors};
use crate::widgets::{self, Button, icons};
use crate::words::capitalised;
use egui::{RichText, Ui};
use sandtable_engine::Severity;

/// The button that closed the dialog.
pub enum Choice {
    Import,
    ChooseFile,
    Cancel,
}

/// The foot of the dialog: the button that chooses a file at the left, with whatever `beside_it` draws,
/// and Import and Cancel at the right.
pub fn buttons(
    ui: &mut Ui,
    choose_file: Button,
    beside_it: impl FnOnce(&mut Ui),
    import: Button,
) -> Option<Choice> {
    let (chooses_file, imports) = egui::Sides::new().height(CONTROL_HEIGHT).show(
        ui,
        |ui| {
            let is_clicked = choose_file.icon(icons::FOLDER).clicked(ui);
            beside_it(ui);
            is_clicked
        },
        |ui| confirm_or_cancel(ui, import),
    );
    if chooses_file {
        Some(Choice::ChooseFile)
    } else if imports? {
        Some(Choice::Import)
    } else {
        Some(Choice::Cancel)
    }
}

/// An error's words, with a capital and a full stop.
pub fn as_sentence(error: &impl std::fmt::Display) -> String {
    format!("{}.", capitalised(&error.to_string()))
}

/// A line of warning, with its icon.
pub fn warn(ui: &mut Ui, text: &str) {
    widgets::severity_icon(ui, Severity::Warning);
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(colors(ui).warning)).wrap());
}
