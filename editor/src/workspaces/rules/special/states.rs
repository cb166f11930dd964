//! The page of states, which are markers on units and hexes, and of tallies.

use crate::state::Scope;
use crate::widgets::fields::Field;
use crate::widgets::{self, add_named, note};
use crate::workspaces::page::{self, card};
use crate::workspaces::things::thing_menu;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{name_or_id, paths};

/// A card for the states, and one for the tallies.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let rules = &scope.game().rules;
    page::head(
        ui,
        scope,
        "What your special rules keep track of. Events change these, and any rule can ask about them.",
        |_, _| {},
    );
    card(ui, |ui| {
        let about =
            "Something that a unit or a hex can be, such as Tired or Blown. It shows as a marker.";
        list_head(
            ui,
            scope,
            "States",
            about,
            "states",
            "Add a state",
            "Such as Tired",
        );
        for (index, id) in rules.states.keys().enumerate() {
            entry(ui, scope, &paths::state(id), |ui, scope, state| {
                let label = format!("Colour of {id}");
                Field::new(&label, &state.key("color"))
                    .inherited(rules.color_of_state(index))
                    .width(130.0)
                    .show(ui, scope);
                Field::new(&format!("Quantity of {id}"), &state.key("quantity"))
                    .placeholder("How many")
                    .width(84.0)
                    .show(ui, scope);
                Field::new(&format!("Picture of {id}"), &state.key("picture")).show(ui, scope);
            });
        }
    });
    card(ui, |ui| {
        let about = "A number that the game keeps, such as the weather or an army's morale. It shows as a track.";
        list_head(
            ui,
            scope,
            "Tallies",
            about,
            "tallies",
            "Add a tally",
            "Such as Weather",
        );
        for id in rules.tallies.keys() {
            entry(ui, scope, &paths::tally(id), |ui, scope, tally| {
                for (words, key, absent) in [
                    ("starts at", "start", "0"),
                    ("lowest", "min", "any"),
                    ("highest", "max", "any"),
                ] {
                    widgets::beside(ui, words);
                    Field::new(&format!("{id} {words}"), &tally.key(key))
                        .placeholder(absent)
                        .width(56.0)
                        .show(ui, scope);
                }
            });
        }
    });
}

fn list_head(
    ui: &mut Ui,
    scope: &mut Scope,
    title: &str,
    about: &str,
    key: &str,
    button: &'static str,
    hint: &str,
) {
    page::title_line(ui, scope, title, |ui, scope| {
        if let Some(name) = add_named(ui, button, hint) {
            let table = paths::rules().key(key);
            scope.edit(button, move |edit, _| {
                edit.add_named(&table, &name, Vec::new()).map(drop)
            });
        }
    });
    note(ui, about);
}

fn entry(
    ui: &mut Ui,
    scope: &mut Scope,
    thing: &Path,
    fields: impl FnOnce(&mut Ui, &mut Scope, &Path),
) {
    let left = |ui: &mut Ui, scope: &mut Scope| {
        let label = format!("Name of {}", thing.last());
        Field::new(&label, &thing.key("name"))
            .implied(name_or_id(None, thing.last()))
            .width(200.0)
            .show(ui, scope);
        fields(ui, scope, thing);
    };
    page::rule_line(ui);
    ui.push_id(thing, |ui| {
        page::line(ui, scope, left, |ui, scope| thing_menu(ui, scope, thing))
    });
}
