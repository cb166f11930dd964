//! Titles, notes and other text that is only read.

use super::{Button, Lettering, block, icons};
use crate::theme::{self, RADIUS, colors};
use egui::{Align, Layout, Rect, Response, RichText, Sense, Ui, WidgetInfo, vec2};

/// The title of a panel or a dialog, on one line.
pub fn title(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).font(theme::bold(15.5))).truncate())
}

/// A title with a cross at its right; true when that is clicked.
pub fn closable_title(ui: &mut Ui, text: &str, cross: &str) -> bool {
    let cross = |ui: &mut Ui| {
        Button::icon_only(icons::CROSS, cross)
            .height(22.0)
            .clicked(ui)
    };
    egui::Sides::new()
        .height(22.0)
        .show(ui, |ui| title(ui, text), cross)
        .1
}

/// Secondary text.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).size(12.0).color(colors(ui).faint))
}

/// Ends a list of which only the first `most` are shown.
pub fn note_the_rest(ui: &mut Ui, length: usize, most: usize) {
    if length > most {
        note(ui, format!("and {} more", length - most));
    }
}

/// Secondary text after a control, on a level with it.
pub fn beside(ui: &mut Ui, text: &str) {
    ui.allocate_ui_with_layout(
        vec2(0.0, theme::CONTROL_HEIGHT),
        Layout::left_to_right(Align::Center),
        |ui| note(ui, text),
    );
}

/// The top of an inspector: a picture, a name and what the thing is.
pub fn nameplate(ui: &mut Ui, name: &str, what: &str, picture: impl FnOnce(&egui::Painter, Rect)) {
    block(ui, 16, |ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
        picture(
            ui.painter(),
            Rect::from_min_size(rect.min, vec2(40.0, 38.0)),
        );
        let width = rect.width() - 52.0;
        let top = rect.min + vec2(52.0, 9.0);
        let bottom = rect.min + vec2(52.0, 29.0);
        Lettering::bold(15.5, colors(ui).text).left(ui, top, name, width);
        Lettering::body(12.0, colors(ui).faint).left(ui, bottom, what, width);
    });
}

/// A figure on a card, with what it means under it.
pub fn figure(ui: &mut Ui, width: f32, value: &str, caption: &str) {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 52.0), Sense::hover());
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, format!("{value} {caption}")));
    ui.painter().rect_filled(rect, RADIUS, colors.field);
    let top = rect.min + vec2(10.0, 17.0);
    let bottom = rect.min + vec2(10.0, 37.0);
    Lettering::bold(16.0, colors.text).left(ui, top, value, width - 16.0);
    Lettering::body(12.0, colors.faint).left(ui, bottom, caption, width - 16.0);
}
