//! The inspector of a scenario: first what every game has, which is length, victory and set-up.

use super::{hidden_forces, nameplate, scenario_start, victory};
use crate::state::{Action, Command, Placement, Scope, Workspace};
use crate::widgets::fields::{self, Field};
use crate::widgets::{self, Button, block, icons, labelled, section};
use crate::words::count;
use crate::workspaces::page;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, PhaseKind, ScenarioId, paths};

/// Of the scenario on show.
pub fn show(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let Some((id, scenario)) = scope.project.in_force.scenario() else {
        return;
    };
    let path = paths::scenario(id);
    nameplate(
        ui,
        &game.name_of(Kind::Scenario, id),
        &format!("Scenario · {}", count(scenario.length() as usize, "turn")),
        icons::FLAG,
    );
    block(ui, 16, |ui| {
        fields::row(ui, scope, "Name", &path.key("name"));
        labelled(ui, "Turns", |ui| {
            Field::new("First turn", &path.key("start").key("turn"))
                .width(56.0)
                .show(ui, scope);
            widgets::beside(ui, "to");
            Field::new("Last turn", &path.key("turns"))
                .width(56.0)
                .show(ui, scope);
        });
        scenario_start::moment(ui, scope, &path.key("start"));
    });
    if let Some(base) = &scenario.based_on {
        section(ui, "Based on", |ui| based_on(ui, scope, base));
    }
    victory::show(ui, scope, id, scenario);
    section(ui, "Set-up", |ui| set_up(ui, scope));
    section(ui, "On its card", |ui| {
        let briefing = scenario.briefing.as_deref().unwrap_or_default();
        let name = if briefing.is_empty() {
            "Write a briefing…"
        } else {
            "Edit the briefing…"
        };
        if Button::new(name)
            .icon(icons::BOOK)
            .tip("The story, for both players and for each side")
            .clicked(ui)
        {
            scope.actions.push(Action::Visit(path.key("briefing")));
        }
    });
    section(ui, "Names of turns", |ui| {
        super::turn_names::show(ui, scope, &path, scenario)
    });
    section(ui, "Command points", |ui| command_points(ui, scope, id));
    section(ui, "Replacement steps", |ui| {
        replacements(ui, scope, &path.key("replacements"))
    });
    hidden_forces::show(ui, scope, &path, scenario);
    scenario_start::held_hexes(ui, scope, &path.key("held"), scenario);
    scenario_start::out_of_play(ui, scope, scenario);
    scenario_start::earlier_in_the_turn(ui, scope, &path.key("start"), scenario);
    block(ui, 16, |ui| super::id_button(ui, scope, path));
}

/// How many units start where, with the way to each place where that is changed.
fn set_up(ui: &mut Ui, scope: &mut Scope) {
    let project = scope.project;
    let placements = project.placements.values();
    let at_start = placements
        .filter(|it| matches!(it, Placement::SetUp(_)))
        .count();
    let scenario = project.in_force.scenario().map(|(_, scenario)| scenario);
    let entries = scenario
        .into_iter()
        .flat_map(|it| it.reinforcements.values());
    let arriving: usize = entries
        .map(|entry| project.game().units_in(entry).len())
        .sum();
    let waiting = project.unplaced.len();
    ui.label(format!(
        "{} set up, {arriving} to arrive, {waiting} in the tray.",
        count(at_start, "unit")
    ));
    let button = Button::new("Place units on the map").icon(icons::FLAG);
    if button
        .tip("Drag them there from the tray under the map")
        .clicked(ui)
    {
        scope.run(Command::Show(Workspace::Map));
    }
}

fn based_on(ui: &mut Ui, scope: &mut Scope, base: &ScenarioId) {
    let name = scope.game().name_of(Kind::Scenario, base);
    widgets::note(
        ui,
        format!("All that you have not changed here follows “{name}”, errata too."),
    );
    if Button::new("Detach")
        .icon(icons::SCISSORS)
        .tip("It keeps all that it has now, and follows no longer")
        .clicked(ui)
        && let Some(id) = scope.scenario_id()
    {
        scope.edit_file("Detach the scenario", move |edit, _| {
            edit.detach_scenario(&id)
        });
    }
}

fn command_points(ui: &mut Ui, scope: &mut Scope, id: &ScenarioId) {
    let game = scope.game();
    for side in game.sides.keys() {
        page::side_line(ui, game, side);
        ui.add_space(-8.0);
        let columns = [
            ("At the start", "start", "0".into()),
            ("Each turn", "per_turn", "0".into()),
            ("At most", "max", "any".into()),
        ];
        fields::columns(ui, scope, &paths::command_points(id, side), columns);
    }
}

fn replacements(ui: &mut Ui, scope: &mut Scope, all: &Path) {
    let game = scope.game();
    for side in game.sides.keys() {
        let name = game.name_of(Kind::Side, side);
        let path = all.key(side);
        page::side_line(ui, game, side);
        ui.add_space(-8.0);
        ui.horizontal(|ui| {
            Field::new(&format!("Replacements of {name}"), &path.key("per_turn"))
                .width(44.0)
                .show(ui, scope);
            widgets::beside(ui, "a turn, from turn");
            Field::new(
                &format!("First replacements of {name}"),
                &path.key("from_turn"),
            )
            .width(44.0)
            .show(ui, scope);
        });
        if scope.project.value(&path).is_some() {
            ui.horizontal(|ui| {
                let start = path.key("start");
                Field::new(&format!("Replacements in hand of {name}"), &start)
                    .width(44.0)
                    .show(ui, scope);
                widgets::beside(ui, "in hand at the start");
            });
            ui.add_space(-4.0);
            Field::new(&format!("{name} may save them up"), &path.key("saved")).show(ui, scope);
        }
    }
    if !game
        .rules
        .phases
        .values()
        .any(|phase| phase.kind == Some(PhaseKind::Replace))
    {
        widgets::note(
            ui,
            "They are spent in a Replace phase, which the sequence of play does not have.",
        );
    }
}
