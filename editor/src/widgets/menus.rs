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

/// What the box of a [`prompt`] keeps from frame to frame.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    wants_keyboard: bool,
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
            .data_mut(|data| data.get_temp_mut_or_default::<Typed>(id).wants_keyboard = true);
    }
    let popup = Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        stay_on_top(ui);
        ui.set_width(width);
        let mut typed: Typed = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        if typed.wants_keyboard && !ui.is_sizing_pass() {
            typed.wants_keyboard = false;
            focus(ui, id, &typed.text);
        }
        let field = text_box(ui, id, name, &mut typed.text, hint, width);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        rest(ui, typed.text.trim(), is_entered);
        if ui.should_close() {
            typed.text.clear();
        }
        ui.data_mut(|data| data.insert_temp(id, typed));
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

/// A [`prompt`] for the name of something new. Returns the name once it is given.
pub fn ask_name(opener: &Response, hint: &str) -> Option<String> {
    let mut named = None;
    prompt(opener, 260.0, "New name", hint, |ui, name, is_entered| {
        ui.add_space(4.0);
        let obstacle = name.is_empty().then(|| "Type it first.".into());
        let add = Button::new("Add").tip("Add it under this name   Enter");
        let is_clicked = add.unless(obstacle).clicked(ui);
        if (is_clicked || is_entered) && !name.is_empty() {
            named = Some(name.to_owned());
            ui.close();
        }
    });
    named
}

/// A long list with a box to search it. `choices` is asked for only while the list is open.
pub fn search_menu<T>(opener: &Response, choices: impl FnOnce() -> Vec<(String, T)>) -> Option<T> {
    if opener.clicked() {
        // An old search would hide most of the list.
        let id = id_of_prompt(opener);
        opener.ctx.data_mut(|data| data.remove::<Typed>(id));
    }
    let mut chosen = None;
    let list = |ui: &mut Ui, sought: &str, is_entered: bool| {
        let found = with_all_words(choices(), sought);
        let mut index = long_list(ui, &found);
        if is_entered {
            index = index.or(Some(0));
        }
        if let Some((_, choice)) = index.and_then(|index| found.into_iter().nth(index)) {
            chosen = Some(choice);
            ui.close();
        }
    };
    prompt(opener, 380.0, "Search the list", "Type to search", list);
    chosen
}

/// The choices whose names have every word that is sought.
fn with_all_words<T>(mut choices: Vec<(String, T)>, sought: &str) -> Vec<(String, T)> {
    let sought = sought.to_lowercase();
    choices.retain(|(name, _)| {
        let name = name.to_lowercase();
        sought.split_whitespace().all(|word| name.contains(word))
    });
    choices
}

/// Lays out only the choices that are in view. Returns the index of the one that is clicked.
fn long_list<T>(ui: &mut Ui, choices: &[(String, T)]) -> Option<usize> {
    if choices.is_empty() {
        note(ui, "Nothing has that name.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;
    let list = egui::ScrollArea::vertical()
        .max_height(280.0)
        .min_scrolled_height(280.0)
        .auto_shrink(false);
    list.show_rows(ui, 28.0, choices.len(), |ui, rows| {
        for row in rows {
            if option(ui, &choices[row].0, false) {
                clicked = Some(row);
            }
        }
    });
    clicked
}

/// The click that opens a popup also raises the dialog that it is in, which would hide it.
pub fn stay_on_top(popup: &Ui) {
    popup.ctx().move_to_top(popup.layer_id());
}

fn id_of_prompt(opener: &Response) -> egui::Id {
    opener.id.with("prompt")
}
