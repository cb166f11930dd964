//! The inspector of one line of the schedule.

use super::{delete_button, members, nameplate};
use crate::state::{Scope, Selection, Workspace};
use crate::widgets::fields::{self, Field, annotate, tick_box};
use crate::widgets::{
    self, Button, block, dice, dropdown, icons, labelled, note, option, pieces, section,
};
use crate::words::count;
use crate::workspaces::{arrival_odds, findings, sentence};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{Kind, Order, Reinforcement, ReinforcementId, paths};

/// When and where it enters, its units, and its odds.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &ReinforcementId) {
    let game = scope.game();
    let Some((scenario_id, entry)) = scope
        .project
        .in_force
        .scenario()
        .and_then(|(scenario_id, scenario)| Some((scenario_id, scenario.reinforcements.get(id)?)))
    else {
        return;
    };
    let path = paths::reinforcement(scenario_id, id);
    let units = game.units_in(entry);
    nameplate(
        ui,
        &game.name_of_reinforcement(entry),
        &format!("Reinforcement · {}", count(units.len(), "unit")),
        icons::CALENDAR,
    );
    block(ui, 16, |ui| {
        labelled(ui, "Name", |ui| {
            Field::new("Name", &path.key("name"))
                .placeholder("optional")
                .show(ui, scope);
        });
        labelled(ui, "Turn", |ui| {
            Field::new("Turn", &path.key("turn"))
                .width(56.0)
                .show(ui, scope);
            widgets::beside(ui, "0 is a free set-up");
        });
        labelled(ui, "Enters at", |ui| {
            entrance(ui, scope, "Enters at", id, entry, ui.available_width())
        });
        if entry.enter().len() > 1 {
            members(ui, scope, &path.key("enter"), Kind::Entrance);
        }
    });
    section(ui, "Units", |ui| {
        ui.horizontal_wrapped(|ui| {
            for unit in units.iter().take(40) {
                pieces::unit_counter(ui, scope, unit, 1, Order::Good, 46.0);
            }
        });
        members(ui, scope, &path.key("units"), Kind::Force);
    });
    section(ui, "How they come", |ui| {
        conditions(ui, scope, &path, entry);
        ui.add_space(4.0);
        sentence::show(ui, scope, &path, 13.0);
    });
    findings::at(ui, scope, &path);
    arrival_odds::of_reinforcement(ui, scope, id);
    delete_button(ui, scope, "Back to the tray");
    block(ui, 16, |ui| {
        if Button::new("Scenario settings…")
            .tip("Its length, command points and victory conditions")
            .clicked(ui)
        {
            scope.desk.selection = Selection::Nothing;
            scope.desk.go_to(Workspace::Schedule);
        }
    });
}

/// A tick box for whether a path has a value at all. Ticking it writes `first`.
fn switch(ui: &mut Ui, scope: &mut Scope, name: &str, path: Path, mut is_on: bool, first: Value) {
    if tick_box(ui, &mut is_on, name).changed() {
        scope.edit("Change how they come", move |edit, _| {
            if is_on {
                edit.set(&path, first)
            } else {
                edit.unset(&path)
            }
        });
    }
}

fn conditions(ui: &mut Ui, scope: &mut Scope, path: &Path, entry: &Reinforcement) {
    let is_mid_turn = super::scenario_start::begins_in_mid_turn(ui, scope);
    ui.spacing_mut().item_spacing.y = 4.0;
    Field::new("Optional: they may be held back", &path.key("optional")).show(ui, scope);
    switch(
        ui,
        scope,
        "A pool: drawn at random",
        path.key("draw"),
        entry.draw.is_some(),
        1.into(),
    );
    if entry.draw.is_some() {
        labelled(ui, "Up to", |ui| {
            Field::new("Draws a turn", &path.key("draw"))
                .width(56.0)
                .show(ui, scope);
            widgets::beside(ui, "units a turn");
        });
    }
    if entry.drawn > 0 || (is_mid_turn && entry.draw.is_some()) {
        labelled(ui, "Drawn", |ui| {
            Field::new("Drawn already", &path.key("drawn"))
                .width(56.0)
                .show(ui, scope);
            widgets::beside(ui, "in the first turn so far");
        });
    }
    switch(
        ui,
        scope,
        "By chance: on a roll each turn",
        path.key("chance"),
        entry.chance.is_some(),
        Value::table([("on", "1-3".into())]),
    );
    if let Some(chance) = entry.chance {
        ui.spacing_mut().item_spacing.y = 8.0;
        fields::row(ui, scope, "Die", &path.key("chance").key("die"));
        dice::span(
            ui,
            scope,
            &path.key("chance").key("on"),
            chance.die.unwrap_or_default(),
            chance.on,
            "Due",
        );
        if is_mid_turn || chance.tried {
            Field::new(
                "The first turn's roll has failed",
                &path.key("chance").key("tried"),
            )
            .show(ui, scope);
        }
    }
}

/// The choice of where a reinforcement enters.
pub fn entrance(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    id: &ReinforcementId,
    entry: &Reinforcement,
    width: f32,
) {
    let Some(list) = scope
        .scenario_id()
        .map(|scenario| paths::reinforcement(&scenario, id).key("enter"))
    else {
        return;
    };
    let game = scope.game();
    let names: Vec<_> = entry
        .enter()
        .iter()
        .map(|place| game.name_of(Kind::Entrance, place))
        .collect();
    let shown = if names.is_empty() {
        "Choose where they enter".into()
    } else {
        names.join(", ")
    };
    let response = dropdown(ui, name, None, &shown, width, |ui| {
        if option(ui, "Pick on the map…", false) {
            scope.desk.selection = Selection::Reinforcement(id.clone());
            let prompt = "Click the box, or the hexes, where they enter.".into();
            let takes_box = true;
            scope.desk.pick_hexes(list.clone(), prompt, takes_box);
        }
        for (kind, heading) in [(Kind::Box, "Track boxes"), (Kind::Zone, "Zones")] {
            let places = game.ids(kind);
            if places.is_empty() {
                continue;
            }
            egui::Frame::new()
                .inner_margin(8)
                .show(ui, |ui| note(ui, heading));
            for place in places {
                if option(
                    ui,
                    &game.name_of(kind, place),
                    entry.enter().iter().any(|chosen| chosen.as_str() == place),
                ) {
                    let list = list.clone();
                    let place = Value::from(place);
                    scope.edit("Choose where to enter", move |edit, _| {
                        edit.set(&list, place)
                    });
                }
            }
        }
    });
    annotate(ui, scope, &list, response);
}
