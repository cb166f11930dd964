//! A slider.

use super::line_of_text;
use crate::theme::{self, CONTROL_HEIGHT, colors};
use egui::{Align2, Key, Sense, Ui, WidgetInfo, pos2, vec2};

/// Fills the rest of the line. Returns the percentage that it has just been moved to.
pub fn percent_slider(ui: &mut Ui, name: &str, percent: u32) -> Option<u32> {
    let colors = colors(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, percent.into(), name));
    let (left, right, y) = (rect.left() + 7.0, rect.right() - 48.0, rect.center().y);
    let pointed = response.interact_pointer_pos().map(|at| (at.x - left) / (right - left) * 100.0);
    let pressed = |key| if response.has_focus() && ui.input(|input| input.key_pressed(key)) { 5.0 } else { 0.0 };
    let keyed = percent as f32 + pressed(Key::ArrowRight) - pressed(Key::ArrowLeft);
    let now = pointed.unwrap_or(keyed).clamp(0.0, 100.0).round();
    let (knob, lock) = (
        pos2(left + (right - left) * now / 100.0, y),
        egui::EventFilter { horizontal_arrows: true, ..Default::default() },
    );
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, lock));
    ui.painter().hline(left..=right, y, (3.0, colors.hover));
    ui.painter().hline(left..=knob.x, y, (3.0, colors.accent));
    let edge = if response.hovered() || response.has_focus() { colors.text } else { colors.panel };
    ui.painter().circle(knob, 7.0, colors.accent, (1.5, edge));
    line_of_text(
        ui,
        rect.right_center(),
        Align2::RIGHT_CENTER,
        &format!("{now}%"),
        theme::body(12.5),
        colors.second,
        40.0,
    );
    Some(now as u32).filter(|&now| now != percent)
}
