//! A whole number that is typed, or stepped with a button on either side.

use super::{Button, icons, text::aligned_text_box};
use egui::Ui;
use std::ops::RangeInclusive;

/// Returns the number if it has changed.
pub fn stepper(ui: &mut Ui, name: &str, value: i32, range: RangeInclusive<i32>) -> Option<i32> {
    let id = ui.layer_id().id.with(("stepper", name));
    let mut new = value;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let less = Button::icon_only(icons::MINUS, format!("{name}: one less"));
        if less.plain().clicked(ui) {
            new = new.saturating_sub(1);
        }
        let mut text = ui
            .data_mut(|data| data.remove_temp::<String>(id))
            .unwrap_or_else(|| value.to_string());
        let field = aligned_text_box(ui, id, name, &mut text, "", 48.0, true);
        if field.changed() {
            new = text.trim().replace('−', "-").parse().unwrap_or(value);
        }
        if field.has_focus() && (new == value || field.changed()) {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        let more = Button::icon_only(icons::PLUS, format!("{name}: one more"));
        if more.plain().clicked(ui) {
            new = new.saturating_add(1);
        }
    });
    // A number that is out of range stays so until it is changed.
    if new != value {
        new = new.clamp(*range.start(), *range.end());
    }
    if new == value { None } else { Some(new) }
}
