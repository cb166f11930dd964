//! The list of keys that Help shows.

use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::widgets;
use egui::{Key, Ui};

pub struct Shortcuts;

impl Dialog for Shortcuts {
    type Answer = ();

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "Keyboard shortcuts");
        list(ui);
        widgets::answers(ui, [("Close", ())])
    }
}

fn list(ui: &mut Ui) {
    let on_the_map = [
        ("Pan", "Space and drag, right button, or two fingers"),
        ("Zoom about the pointer", "Wheel, or pinch"),
        ("Erase with a drawing tool", "Shift"),
        ("Paint a terrain", "Its place in the list, such as 3"),
        ("Add hexes to the selection; take them out", "Shift; Ctrl"),
        ("Give up a drag or an entry", "Esc"),
        ("Go to the next control; press it", "Tab; Enter"),
        ("Go to the next panel; the one before", "F6; Shift+F6"),
        ("On the map: move the cursor; click there", "Arrows; Enter"),
        ("On the map: go from box to box", "Page Down; Page Up"),
        (
            "On the map: drag from the cursor",
            "Shift+Arrow, then Enter",
        ),
    ];
    let ctx = ui.ctx().clone();
    let commands = crate::menus::commands()
        .filter(|command| command.shortcut().is_some())
        .map(|command| (command.name(), command.shortcut_text(&ctx)));
    egui::ScrollArea::vertical()
        .max_height(400.0)
        .min_scrolled_height(400.0)
        .show(ui, |ui| {
            for (key, by) in [
                (Key::ArrowUp, 26.0),
                (Key::ArrowDown, -26.0),
                (Key::PageUp, 380.0),
                (Key::PageDown, -380.0),
            ] {
                if ui.input(|input| input.key_pressed(key)) {
                    ui.scroll_with_delta(egui::vec2(0.0, by));
                }
            }
            for (name, keys) in on_the_map
                .map(|(name, keys)| (name.into(), keys.into()))
                .into_iter()
                .chain(commands)
            {
                egui::Sides::new().height(16.0).show(
                    ui,
                    |ui| ui.label(name),
                    |ui| {
                        ui.add_space(14.0);
                        widgets::keycap(ui, &keys);
                    },
                );
            }
        });
}
