//! What is kept from one run to the next.

use crate::designer::{Designer, FORD};
use eframe::App as _;
use egui::Key;
use sandtable::app::App;
use std::collections::HashMap;

#[derive(Default)]
struct Shelf(HashMap<String, String>);

impl eframe::Storage for Shelf {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

#[test]
fn each_game_opens_as_it_was_left() {
    let mut designer = Designer::with_game(FORD);
    let other = designer.folder.path().join("other.toml");
    std::fs::write(&other, FORD).unwrap();
    let fitted = designer.hex("0303");
    let zoomed = designer
        .command(Key::Equals)
        .command(Key::Equals)
        .hex("0303");
    assert_eq!(designer.open(&other).hex("0303"), fitted);
    designer.click("Forces");

    let shelf = Box::leak(Box::<Shelf>::default());
    designer.window.state_mut().save(shelf);
    let builder = egui_kittest::Harness::builder()
        .with_size([1600.0, 1000.0])
        .with_step_dt(1.0)
        .with_max_steps(12);
    designer.window = builder.build_eframe(|context| {
        context.storage = Some(shelf);
        App::new(context)
            .without_native_dialogs()
            .with_rough_maps(&context.egui_ctx)
    });
    designer.click("other.toml").must_see("Add a unit");
    assert!(designer.open(&designer.file()).hex("0303").distance(zoomed) < 0.01);
}
