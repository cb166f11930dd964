//! Boxes to type in.

use super::{Control, worded_values};
use crate::theme::CONTROL_HEIGHT;
use egui::{Align2, Color32, Key, Response, Ui, vec2};
use sandtable_format::document::Path;

/// Makes the text boxes of a `Ui` the cells of a grid: centred, and with no frame until pointed at.
pub fn flatten(ui: &mut Ui) {
    let visuals = ui.visuals_mut();
    visuals.text_edit_bg_color = Some(Color32::TRANSPARENT);
    visuals.widgets.inactive.bg_stroke.color = Color32::TRANSPARENT;
}

/// A text box whose text counts only when it is left, since half a key is no key.
pub fn enter_text(
    ui: &mut Ui,
    path: &Path,
    name: &str,
    stored: &str,
    placeholder: &str,
    width: f32,
) -> (Response, Option<String>) {
    let id = ui.layer_id().id.with((path, "entered"));
    let mut text = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| stored.into());
    let response = text_box(ui, id, name, &mut text, placeholder, width);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_entered = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    if !is_entered || text.trim() == stored {
        return (response, None);
    }
    (response, Some(text.trim().into()))
}

/// Gives the keyboard back to a box of [`enter_text`], with the text that was refused.
pub fn hand_back(ui: &Ui, id: egui::Id, text: &str) {
    ui.data_mut(|data| data.insert_temp(id, text.to_owned()));
    focus(ui, id, text);
}

/// One line of text. Coming into it selects what it holds, so that typing replaces that.
pub fn text_box(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    text: &mut String,
    placeholder: &str,
    width: f32,
) -> Response {
    let is_flat = ui.visuals().text_edit_bg_color == Some(Color32::TRANSPARENT);
    aligned_text_box(ui, id, name, text, placeholder, width, is_flat)
}

pub(super) fn aligned_text_box(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    text: &mut String,
    placeholder: &str,
    width: f32,
    is_centred: bool,
) -> Response {
    let edit = egui::TextEdit::singleline(text)
        .id(id)
        .hint_text(placeholder.to_owned())
        .margin(vec2(if is_centred { 2.0 } else { 8.0 }, 4.0))
        .align(if is_centred {
            Align2::CENTER_CENTER
        } else {
            Align2::LEFT_CENTER
        });
    let response = ui
        .add_sized([width.max(24.0), CONTROL_HEIGHT], edit)
        .named(name);
    if response.gained_focus() {
        select_all(ui, id, text);
    }
    response
}

/// With no number of `rows` it has a fixed height and scrolls; with one it grows.
pub fn text_area(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    text: &mut String,
    width: f32,
    rows: Option<usize>,
) -> Response {
    show_area(ui, egui::TextEdit::multiline(text), id, name, width, rows)
}

/// The same, for a text that shows values of the game.
pub(super) fn text_area_with_values(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    text: &mut String,
    width: f32,
    rows: Option<usize>,
) -> Response {
    let mut lay_out = |ui: &Ui, text: &dyn egui::TextBuffer, width| {
        let job = worded_values::tinted(ui, text.as_str(), width);
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let before = text.clone();
    let edit = egui::TextEdit::multiline(text).layouter(&mut lay_out);
    let response = show_area(ui, edit, id, name, width, rows);
    if let Some((mended, cursor)) = worded_values::without_broken_values(ui.ctx(), &before, text) {
        *text = mended;
        select(ui, id, cursor..cursor);
    }
    response
}

fn show_area(
    ui: &mut Ui,
    edit: egui::TextEdit,
    id: egui::Id,
    name: &str,
    width: f32,
    rows: Option<usize>,
) -> Response {
    let edit = edit
        .id(id)
        .margin(vec2(8.0, 4.0))
        .desired_width(width - 16.0)
        .desired_rows(rows.unwrap_or(5));
    if rows.is_some() {
        return ui
            .add(edit.margin(vec2(8.0, 6.0)).desired_width(width))
            .named(name);
    }
    let area = egui::ScrollArea::vertical()
        .id_salt(id)
        .max_height(3.3 * CONTROL_HEIGHT)
        .min_scrolled_height(3.3 * CONTROL_HEIGHT);
    area.show(ui, |ui| ui.add(edit).named(name)).inner
}

/// Gives a text box the keyboard.
pub fn focus(ui: &Ui, id: egui::Id, text: &str) {
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.ctx().request_repaint();
    select_all(ui, id, text);
}

/// Gives a control the keyboard, with whatever text it holds selected.
pub fn take_up(ui: &Ui, id: egui::Id) {
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.ctx().request_repaint();
    if egui::TextEdit::load_state(ui.ctx(), id).is_some() {
        select(ui, id, 0..usize::from(u16::MAX));
    }
}

/// Gives a text box the keyboard, with its cursor after so many characters.
pub fn type_at(ui: &Ui, id: egui::Id, characters: usize) {
    take_up(ui, id);
    select(ui, id, characters..characters);
}

pub(super) fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    select(ui, id, 0..text.chars().count());
}

pub(super) fn select(ui: &Ui, id: egui::Id, characters: std::ops::Range<usize>) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(characters.start),
        CCursor::new(characters.end),
    )));
    state.store(ui.ctx(), id);
}

/// Gives a dialog's first field the keyboard, with its text selected, when the dialog opens.
pub fn first_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    placeholder: &str,
    is_new: &mut bool,
) -> Response {
    let id = egui::Id::unique(("dialog", name));
    // The click that opened the dialog can take the focus away again within the frame.
    *is_new &= !ui.memory(|memory| memory.has_focus(id) && memory.had_focus_last_frame(id));
    if *is_new && !ui.is_sizing_pass() {
        focus(ui, id, text);
    }
    text_box(ui, id, name, text, placeholder, ui.available_width())
}
