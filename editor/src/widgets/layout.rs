//! Frames, blocks and bars, in which a panel lays out its contents.

use super::{Lettering, begin_pane};
use crate::theme::{self, colors};
use egui::{Align, Color32, Frame, Layout, Margin, Rect, RichText, Sense, Ui, vec2};

/// The ground of a panel, with no margin.
pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(colors(ui).panel)
}

/// A panel's contents, scrolling if they must.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            contents(ui);
        });
}

/// A padded part of a panel, with a line under it.
pub fn block(ui: &mut Ui, padding: i8, contents: impl FnOnce(&mut Ui)) {
    let shown = Frame::new()
        .inner_margin(Margin::symmetric(padding, 12))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 8.0;
            contents(ui);
        });
    ui.painter().hline(
        shown.response.rect.x_range(),
        shown.response.rect.bottom() - 0.5,
        (1.0, colors(ui).line),
    );
}

/// A section's head, with `extra` at its right.
pub fn heading(ui: &mut Ui, title: &str, extra: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(
                RichText::new(title.to_uppercase())
                    .font(theme::bold(10.5))
                    .extra_letter_spacing(0.7)
                    .color(colors(ui).faint),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), extra);
        },
    );
}

/// A [`block`] under a [`heading`].
pub fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    block(ui, 16, |ui| {
        heading(ui, title, |_| {});
        contents(ui);
    });
}

/// A label in a column of its own, then a control.
pub fn labelled(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(76.0, theme::CONTROL_HEIGHT), Sense::hover());
        Lettering::body(13.0, colors(ui).second).left(ui, rect.left_center(), label, 82.0);
        control(ui);
    });
}

/// An upright line between the groups of a toolbar.
pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(5.0, 18.0), Sense::hover());
    ui.painter()
        .vline(rect.center().x, rect.y_range(), (1.0, colors(ui).line));
}

/// A strip across the top or bottom of what room is left.
pub fn bar(
    ui: &mut Ui,
    panel: egui::Panel,
    height: f32,
    fill: Color32,
    contents: impl FnOnce(&mut Ui),
) {
    let frame = Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(12, 0));
    begin_pane(ui);
    panel
        .exact_size(height)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| ui.horizontal_centered(contents));
}

/// Fills the rest of a line from its right end.
pub fn at_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// A `Ui` in a rectangle that is already taken, laid out along one line.
pub fn within(ui: &mut Ui, salt: impl egui::AsIdSalt, rect: Rect) -> Ui {
    ui.new_child(
        egui::UiBuilder::new()
            .id_salt(salt)
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    )
}

/// Whether the window is as low as a small laptop's.
pub fn is_low_window(ui: &Ui) -> bool {
    ui.ctx().content_rect().height() < 800.0
}
