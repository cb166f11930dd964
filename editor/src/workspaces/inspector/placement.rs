//! Where units start in the scenario, and the ways to change that.

use crate::state::{Placement, Scope, Selection, Tool, Workspace};
use crate::tools;
use crate::widgets::fields::enter_text;
use crate::widgets::{Button, dropdown, option};
use crate::workspaces::force_commands;
use egui::{Key, Ui};
use sandtable_format::document::Path;
use sandtable_format::model::{ForceId, UnitId};

/// There must be at least one.
pub fn of_units(ui: &mut Ui, scope: &mut Scope, ids: &[UnitId]) {
    let project = scope.project;
    let forces = force_commands::as_forces(ids);
    let placement = project.placements.get(&ids[0]);
    let is_shared = ids.iter().all(|id| project.placements.get(id) == placement);
    ui.label(if is_shared {
        Placement::describe(placement, scope.game())
    } else {
        "In several places".into()
    });
    ui.horizontal_wrapped(|ui| {
        offer_to_show(ui, scope, &ids[0], placement);
        if ids.iter().any(|id| project.placements.contains_key(id))
            && Button::new("Back to the tray")
                .tip("Take it out of this scenario. It stays in the game.")
                .clicked(ui)
        {
            force_commands::withdraw(scope, forces.clone());
        }
    });
    if let [id] = ids {
        super::unit_start::show(ui, scope, id);
    }
    offer(ui, scope, &forces);
}

/// The button that leads to where a unit starts, unless that is in view or nowhere.
fn offer_to_show(ui: &mut Ui, scope: &mut Scope, unit: &UnitId, placement: Option<&Placement>) {
    let name = match placement {
        Some(Placement::Arrives(id, _)) => {
            let button =
                Button::new("Show in the schedule").tip("Go to the reinforcement that brings it");
            if button.clicked(ui) {
                scope.desk.selection = Selection::Reinforcement(id.clone());
                scope.desk.go_to(Workspace::Schedule);
            }
            return;
        }
        Some(Placement::OutOfPlay(_)) => return,
        Some(Placement::SetUp(_)) => "Show on the map",
        None => "Go to the map",
    };
    if scope.desk.workspace == Workspace::Map {
        return;
    }
    let button = Button::new(name).tip("Units are set up by dragging them on the map");
    if button.clicked(ui) {
        scope.desk.take_up(Tool::SELECT);
        for pile in scope.project.piles.iter() {
            if pile.ids().any(|id| id == unit) {
                scope.desk.camera.reveal(pile.point);
            }
        }
    }
}

/// The ways to put forces into the scenario without dragging them.
pub fn offer(ui: &mut Ui, scope: &mut Scope, forces: &[ForceId]) {
    let path = Path::of(["setup"]);
    let prompt = "Set up in… (type a hex or box)";
    let (field, typed) = enter_text(ui, &path, "Set up in", "", prompt, ui.available_width());
    let field = field
        .on_hover_text("Type a hex's number, a place name or the name of a box, and press Enter");
    // Leaving the field by a click may have selected other units.
    if let Some(typed) = typed
        && ui.input(|input| input.key_pressed(Key::Enter))
        && let Some(place) = super::typed_place(ui, scope, &field, &typed)
    {
        tools::set_up(scope, forces, &place);
        if let Some(point) = scope.project.point_of(&place) {
            scope.desk.camera.reveal(point);
        }
    }
    let project = scope.project;
    let scenario = project.in_force.scenario();
    let turns = scenario.map_or(1..=1, |(_, scenario)| {
        scenario.first_turn()..=scenario.turns.unwrap_or(1)
    });
    dropdown(
        ui,
        "Schedule for a turn",
        None,
        "Schedule for a turn…",
        ui.available_width(),
        |ui| {
            for turn in turns {
                if option(ui, &project.turn_in_words(turn), false) {
                    force_commands::schedule(scope, forces.to_vec(), turn);
                }
            }
        },
    );
}
