//! Which keys are pressed, and whether something else has a claim to them.

use egui::Ui;

/// Whether a key is pressed that no field, menu or dialog has a claim to.
pub fn is_pressed(ui: &Ui, key: egui::Key) -> bool {
    !is_keyboard_claimed(ui) && ui.input(|input| input.key_pressed(key))
}

/// Whether Enter is pressed in a dialog while no control has the keyboard, which is for its filled button.
pub fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
}

/// Whether a field, a menu or a dialog had the keyboard as the last frame ended.
pub fn is_keyboard_claimed(ui: &Ui) -> bool {
    ui.ctx()
        .data(|data| data.get_temp(egui::Id::unique("keyboard is claimed")))
        .unwrap_or(false)
}

/// To be called as a frame ends. By the time that panels see Escape or Enter, egui may have taken
/// the keyboard from the field that it was meant for.
pub fn note_claims_to_keyboard(ctx: &egui::Context, has_dialog: bool) {
    let is_claimed = has_dialog || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx);
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("keyboard is claimed"), is_claimed));
}
