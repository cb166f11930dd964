//! Small menus and prompts that open from a button.

use super::text::{focus, text_box};
use super::{Button, icons, note, option};
use egui::{Key, Popup, PopupCloseBehavior, Response, Ui};

/// The [`option`]s that a button opens.
pub fn menu(opener: &Response, width: f32, options: impl FnOnce(&mut Ui)) {
    Popup::menu(opener).show(|ui| {
        stay_on_top(ui);
        ui.set_width(width);
        scrolling_options(ui, options);
    });
}

/// A list is as tall as the window allows, so that its last options are not missed.
pub(super) fn scrolling_options(ui: &mut Ui, options: impl FnOnce(&mut Ui)) {
    let tallest = 0.8 * ui.ctx().content_rect().height();
    let bar = &mut ui.spacing_mut().scroll;
    bar.dormant_handle_opacity = 0.5;
    bar.dormant_background_opacity = 0.3;
    bar.floating_width = 6.0;
    bar.floating_allocated_width = 8.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.set_max_height(tallest);
    egui::ScrollArea::vertical()
        .max_height(tallest)
        .min_scrolled_height(tallest)
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::VisibleWhenNeeded)
        .show(ui, options);
}

/// A title among the options of a menu.
pub fn menu_heading(ui: &mut Ui, title: &str) {
    let margin = egui::Margin {
        left: 8,
        right: 8,
        top: 8,
        bottom: 2,
    };
    egui::Frame::new()
        .inner_margin(margin)
        .show(ui, |ui| super::heading(ui, title, |_| {}));
}

/// A popup with a text box that has the keyboard. `rest` is given the text, and whether Enter was pressed.
pub fn prompt(
    opener: &Response,
    width: f32,
    name: &str,
    hint: &str,
    rest: impl FnOnce(&mut Ui, &str, bool),
) {
    let id = id_of_prompt(opener);
    if opener.clicked() {
        // What a stray click closed the box on is offered again.
        opener
            .ctx
            .data_mut(|data| data.get_temp_mut_or_default::<(String, bool)>(id).1 = true);
    }
    Popup::menu(opener)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            stay_on_top(ui);
            ui.set_width(width);
            let (mut text, mut is_new) = ui
                .data(|data| data.get_temp::<(String, bool)>(id))
                .unwrap_or_default();
            if !ui.is_sizing_pass() && std::mem::take(&mut is_new) {
                focus(ui, id, &text);
            }
            let field = text_box(ui, id, name, &mut text, hint, width);
            rest(
                ui,
                text.trim(),
                field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)),
            );
            if ui.should_close() {
                text.clear();
            }
            ui.data_mut(|data| data.insert_temp(id, (text, is_new)));
        });
}

/// A button that asks what the new thing is called.
pub fn add_named(ui: &mut Ui, button: &str, hint: &str) -> Option<String> {
    let opener = Button::new(button)
        .tip("It asks for a name first")
        .icon(icons::PLUS)
        .show(ui);
    ask_name(&opener, hint)
}

pub fn ask_name(opener: &Response, hint: &str) -> Option<String> {
    let mut named = None;
    prompt(opener, 260.0, "New name", hint, |ui, name, is_entered| {
        ui.add_space(4.0);
        let obstacle = name.is_empty().then(|| "Type it first.".into());
        if (Button::new("Add")
            .tip("Add it under this name   Enter")
            .unless(obstacle)
            .clicked(ui)
            || is_entered)
            && !name.is_empty()
        {
            named = Some(name.to_owned());
            ui.close();
        }
    });
    named
}

/// A long list with a box to search it. `choices` is asked for only while the list is open.
pub fn search_menu<T>(opener: &Response, choices: impl FnOnce() -> Vec<(String, T)>) -> Option<T> {
    let mut chosen = None;
    if opener.clicked() {
        // An old search would hide most of the list.
        let id = id_of_prompt(opener);
        opener
            .ctx
            .data_mut(|data| data.remove::<(String, bool)>(id));
    }
    prompt(
        opener,
        380.0,
        "Search the list",
        "Type to search",
        |ui, sought, is_entered| {
            let sought = sought.to_lowercase();
            let mut choices = choices();
            choices.retain(|(name, _)| {
                sought
                    .split_whitespace()
                    .all(|word| name.to_lowercase().contains(word))
            });
            if choices.is_empty() {
                note(ui, "Nothing has that name.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut index = if is_entered { Some(0) } else { None };
            let list = egui::ScrollArea::vertical()
                .max_height(280.0)
                .min_scrolled_height(280.0)
                .auto_shrink(false);
            list.show_rows(ui, 28.0, choices.len(), |ui, rows| {
                for row in rows {
                    if option(ui, &choices[row].0, false) {
                        index = Some(row);
                    }
                }
            });
            chosen = index
                .and_then(|index| choices.into_iter().nth(index))
                .map(|(_, choice)| choice);
            if chosen.is_some() {
                ui.close();
            }
        },
    );
    chosen
}

/// The click that opens a popup also raises the dialog that it is in, which would hide it.
pub fn stay_on_top(popup: &Ui) {
    popup.ctx().move_to_top(popup.layer_id());
}

fn id_of_prompt(opener: &Response) -> egui::Id {
    opener.id.with("prompt")
}
