//! What the dialogs of imports have in common.

use crate::theme::colors;
use crate::widgets;
use egui::{RichText, Ui};
use sandtable_engine::Severity;

/// The button that closed the dialog.
pub enum Choice {
    Import,
    ChooseFile,
    Cancel,
}

pub fn warn(ui: &mut Ui, text: &str) {
    widgets::severity_icon(ui, Severity::Warning);
    ui.add(egui::Label::new(RichText::new(text).size(12.0).color(colors(ui).warning)).wrap());
}
