//! Controls for what is either on or off.

use super::Control;
use crate::theme::colors;
use egui::{Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

/// The width of a [`switch`].
pub const SWITCH_WIDTH: f32 = 34.0;

/// Its name is for screen readers; the caller shows a label of its own.
pub fn switch(ui: &mut Ui, is_on: bool, name: &str) -> Response {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(SWITCH_WIDTH, 20.0), Sense::click());
    response.describe(|| WidgetInfo::selected(Role::CheckBox, true, is_on, name));
    let (fill, knob) = if is_on {
        (colors.accent, colors.on_accent)
    } else {
        (colors.hover, colors.faint)
    };
    let edge = if response.has_focus() {
        colors.text
    } else if response.hovered() {
        colors.faint
    } else {
        fill
    };
    ui.painter()
        .rect(rect, 10, fill, (1.0, edge), StrokeKind::Inside);
    ui.painter().circle_filled(
        rect.center() + vec2(if is_on { 7.0 } else { -7.0 }, 0.0),
        6.5,
        knob,
    );
    response
}

/// A box to tick, with its name beside it.
pub fn tick_box(ui: &mut Ui, is_on: &mut bool, name: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for state in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            state.corner_radius = 3.into();
        }
        widgets.inactive.bg_stroke = widgets.hovered.bg_stroke;
        ui.checkbox(is_on, name).named(name)
    })
    .inner
}
