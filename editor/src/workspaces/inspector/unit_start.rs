//! The state in which one unit starts the scenario: its step, its order and its facing, or how it went out of play.

use crate::state::Scope;
use crate::widgets::fields::{self, Field, annotate};
use crate::widgets::{self, dropdown, labelled, option};
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{BoxId, BoxKind, Kind, Role, Spot, UnitId, paths};

/// Nothing, for a unit that arrives later or is in the tray.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &UnitId) {
    let game = scope.game();
    let Some((scenario_id, scenario)) = scope.project.in_force.scenario() else {
        return;
    };
    let Some(unit) = game.units.get(id) else {
        return;
    };
    let step = |ui: &mut Ui, scope: &mut Scope, entry: &Path| {
        if unit.steps() > 1 || scope.project.value(&entry.key("step")).is_some() {
            labelled(ui, "On step", |ui| {
                Field::new("Starts on step", &entry.key("step"))
                    .width(44.0)
                    .show(ui, scope);
                widgets::beside(ui, &format!("of {}; 1 is full strength", unit.steps()));
            });
        }
    };
    if let Some(setup) = scenario.setup.get(id) {
        let entry = paths::setup(scenario_id, id);
        let is_combat = game.role_of(unit) == Role::Combat;
        step(ui, scope, &entry);
        if is_combat {
            fields::row(ui, scope, "Order", &entry.key("status"));
        }
        if !game.rules.states.is_empty() {
            labelled(ui, "Markers", |ui| {
                widgets::id_list(
                    ui,
                    scope,
                    "its markers at the start",
                    &entry.key("states"),
                    Kind::State,
                    "None",
                );
            });
        }
        facing(ui, scope, &entry, setup.at(), setup.came_from());
        let is_in_box = setup
            .at()
            .is_some_and(|spot| game.find_box(spot.as_str()).is_some());
        if setup.group().is_some()
            || (is_combat && is_in_box && game.rules.track.group_counts_as_one)
        {
            labelled(ui, "Group", |ui| {
                Field::new("Group in its box", &entry.key("group"))
                    .placeholder("its formation")
                    .show(ui, scope);
            });
        }
    } else if scenario.out_of_play.contains_key(id) {
        let entry = paths::out_of_play(scenario_id, id);
        fields::row(ui, scope, "How", &entry.key("status"));
        labelled(ui, "Last hex", |ui| {
            Field::new("Last hex", &entry.key("hex"))
                .placeholder("optional")
                .show(ui, scope);
        });
        step(ui, scope, &entry);
    }
}

/// The controls for the facing of a piece in a box. `entry` is the table that says where the piece is.
pub fn facing(
    ui: &mut Ui,
    scope: &mut Scope,
    entry: &Path,
    spot: Option<&Spot>,
    came_from: Option<&BoxId>,
) {
    const NOWHERE: &str = "Nowhere: it faces no way";
    let game = scope.game();
    let here = spot.map(|spot| BoxId::from(spot.as_str()));
    let links = match here
        .as_ref()
        .and_then(|here| Some((here, game.find_box(here.as_str())?)))
    {
        Some((here, (_, track, spec))) if spec.kind() != BoxKind::Town => track.neighbours(here),
        _ => Default::default(),
    };
    if links.is_empty() && came_from.is_none() {
        return;
    }
    let name =
        |behind: Option<&BoxId>| behind.map_or(NOWHERE.into(), |id| game.name_of(Kind::Box, id));
    labelled(ui, "Came from", |ui| {
        let list = dropdown(
            ui,
            "Came from",
            None,
            &name(came_from),
            ui.available_width(),
            |ui| {
                for behind in [None].into_iter().chain(links.iter().copied().map(Some)) {
                    if option(ui, &name(behind), behind == came_from) && behind != came_from {
                        let entry = entry.clone();
                        let behind = behind.cloned();
                        scope.edit("Change a facing", move |edit, _| match behind {
                            Some(behind) => edit.set(&entry.key("came_from"), &behind),
                            None => edit
                                .unset(&entry.key("turned"))
                                .and_then(|()| edit.unset(&entry.key("came_from"))),
                        });
                    }
                }
            },
        );
        annotate(ui, scope, &entry.key("came_from"), list);
    });
    if came_from.is_some() {
        Field::new("It has turned around", &entry.key("turned")).show(ui, scope);
    }
}
