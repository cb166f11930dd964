//! The forces that a scenario starts hidden, and where their decoys are.

use super::unit_start::facing;
use crate::state::{Placement, Scope};
use crate::widgets::fields::{Field, annotate, enter_text};
use crate::widgets::{
    self, Button, block, dropdown, icons, labelled, note, option, search_menu, section,
};
use egui::Ui;
use sandtable_format::document::{Path, Value};
use sandtable_format::model::{HiddenForce, Kind, Scenario, Spot};

#[derive(Clone, Copy, PartialEq)]
enum DecoyPlace {
    Together,
    Apart,
    Gone,
}

impl DecoyPlace {
    const ALL: [Self; 3] = [Self::Together, Self::Apart, Self::Gone];

    fn of(force: &HiddenForce) -> Self {
        match force.decoy {
            _ if force.no_decoy => Self::Gone,
            Some(_) => Self::Apart,
            None => Self::Together,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Together => "With the real marker",
            Self::Apart => "Somewhere else",
            Self::Gone => "Already removed",
        }
    }
}

/// `path` is the scenario's.
pub fn show(ui: &mut Ui, scope: &mut Scope, path: &Path, scenario: &Scenario) {
    let game = scope.game();
    let list = path.key("hidden_forces");
    let none = if scenario.hidden_forces.is_empty() {
        "Nobody"
    } else {
        "Only the forces below"
    };
    section(ui, "Hidden at the start", |ui| {
        widgets::id_list(
            ui,
            scope,
            "the hidden forces",
            &path.key("hidden"),
            Kind::Force,
            none,
        );
        if game.rules.hidden.is_none() {
            note(ui, "Hidden movement is switched off in Rules.");
            return;
        }
        let opener = Button::new("Add a force with its own decoy…")
            .icon(icons::PLUS)
            .tip("A hidden force whose decoy starts somewhere else, or is gone")
            .show(ui);
        let choices = || {
            game.ids(Kind::Force)
                .into_iter()
                .map(|id| (game.name_of(Kind::Force, id), Value::from(id)))
                .collect()
        };
        if let Some(force) = search_menu(&opener, choices) {
            let list = list.clone();
            let entry = Value::table([("units", Value::list([force]))]);
            scope.edit("Add a hidden force", move |edit, _| {
                edit.push_member(&list, entry).map(drop)
            });
        }
    });
    for (index, force) in scenario.hidden_forces.iter().enumerate() {
        block(ui, 16, |ui| hidden_force(ui, scope, &list, index, force));
    }
}

fn hidden_force(ui: &mut Ui, scope: &mut Scope, list: &Path, index: usize, force: &HiddenForce) {
    let path = list.member(index);
    let title = force.number.map_or("Hidden force".into(), |number| {
        format!("Hidden force {number}")
    });
    widgets::heading(ui, &title, |ui| {
        if Button::icon_only(icons::TRASH, format!("Delete “{title}”"))
            .height(22.0)
            .clicked(ui)
        {
            let list = list.clone();
            scope.edit("Delete a hidden force", move |edit, _| {
                edit.remove_member(&list, index)
            });
        }
    });
    widgets::id_list(
        ui,
        scope,
        &format!("the units of {}", title.to_lowercase()),
        &path.key("units"),
        Kind::Force,
        "Nobody",
    );
    let real = real_place(scope, force);
    match &real {
        Some(spot) => note(
            ui,
            format!(
                "The real marker is with them, in {}.",
                scope.game().name_of(Kind::Spot, spot)
            ),
        ),
        None => note(ui, "Set them up where the real marker is to stand."),
    };
    labelled(ui, "Number", |ui| {
        Field::new("Number of the markers", &path.key("number"))
            .placeholder("any")
            .width(56.0)
            .show(ui, scope);
    });
    labelled(ui, "Decoy", |ui| decoy_place(ui, scope, &path, force, real));
    if force.no_decoy {
        return;
    }
    let Some(decoy) = force.decoy.as_ref() else {
        return;
    };
    let path = path.key("decoy");
    labelled(ui, "Decoy is in", |ui| {
        decoy_spot(ui, scope, &path.key("at"), decoy.at.as_ref())
    });
    facing(
        ui,
        scope,
        &path,
        decoy.at.as_ref(),
        decoy.came_from.as_ref(),
    );
    let is_marked = decoy.moved || decoy.arrived || decoy.no_extra_box;
    if is_marked || super::scenario_start::begins_in_mid_turn(ui, scope) {
        ui.spacing_mut().item_spacing.y = 4.0;
        Field::new("It has moved this turn", &path.key("moved")).show(ui, scope);
        Field::new("It has arrived in its box this turn", &path.key("arrived")).show(ui, scope);
        Field::new(
            "It can buy no extra box this turn",
            &path.key("no_extra_box"),
        )
        .show(ui, scope);
    }
}

/// Where the first of a force's units is set up.
fn real_place(scope: &Scope, force: &HiddenForce) -> Option<Spot> {
    let mut units = force
        .units
        .iter()
        .flat_map(|id| scope.game().units_of(id.as_str()));
    units.find_map(|unit| match scope.project.placements.get(unit) {
        Some(Placement::SetUp(spot)) => Some(spot.clone()),
        _ => None,
    })
}

fn decoy_place(
    ui: &mut Ui,
    scope: &mut Scope,
    path: &Path,
    force: &HiddenForce,
    real: Option<Spot>,
) {
    let current = DecoyPlace::of(force);
    dropdown(
        ui,
        "Decoy",
        None,
        current.name(),
        ui.available_width(),
        |ui| {
            for choice in DecoyPlace::ALL {
                if !option(ui, choice.name(), choice == current) || choice == current {
                    continue;
                }
                let path = path.clone();
                let decoy = Value::table(real.iter().map(|spot| ("at", Value::from(spot))));
                scope.edit("Place a decoy", move |edit, _| {
                    edit.unset(&path.key("decoy"))?;
                    edit.unset(&path.key("no_decoy"))?;
                    match choice {
                        DecoyPlace::Together => Ok(()),
                        DecoyPlace::Apart => edit.set(&path.key("decoy"), decoy),
                        DecoyPlace::Gone => edit.set(&path.key("no_decoy"), true),
                    }
                });
            }
        },
    );
}

fn decoy_spot(ui: &mut Ui, scope: &mut Scope, path: &Path, current: Option<&Spot>) {
    let stored = current.map_or(String::new(), |spot| scope.game().name_of(Kind::Spot, spot));
    let (field, typed) = enter_text(
        ui,
        path,
        "Decoy is in",
        &stored,
        "A hex or box",
        ui.available_width(),
    );
    let field = annotate(ui, scope, path, field);
    if let Some(typed) = typed
        && let Some(place) = super::typed_place(ui, scope, &field, &typed)
    {
        let spot = crate::tools::spot_of(scope.project, &place);
        let path = path.clone();
        scope.edit("Place a decoy", move |edit, _| {
            for key in ["came_from", "turned"] {
                edit.unset(&path.parent().key(key))?;
            }
            edit.set(&path, &spot)
        });
    }
}
