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
        new -= i32::from(
            Button::icon_only(icons::MINUS, format!("{name}: one less"))
                .plain()
                .clicked(ui),
        );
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
        new = new.saturating_add(
            Button::icon_only(icons::PLUS, format!("{name}: one more"))
                .plain()
                .clicked(ui)
                .into(),
        );
    });
    (new != value)
        .then(|| new.clamp(*range.start(), *range.end()))
        .filter(|&new| new != value)
}
