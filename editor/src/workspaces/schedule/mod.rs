//! The Schedule workspace: scenarios, and who arrives when.

mod card;
mod grid;
mod odds_and_traffic;
mod traffic;

pub use odds_and_traffic::OddsAndTraffic;

use super::{findings, inspector, tray};
use crate::state::Command;
use crate::state::{Action, Scope, Selection};
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{self, Button, Row, icons, note};
use crate::words::count;
use egui::{Key, Panel, Ui};
use sandtable_format::layers::Edition;
use sandtable_format::model::{Kind, paths};

/// The whole workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope, odds_and_traffic: &mut OddsAndTraffic) {
    SidePanel::new("the scenarios", Edge::Left, 280.0).show(ui, |ui| {
        widgets::block(ui, 8, |ui| scenarios(ui, scope));
        tray::list(ui, scope);
    });
    inspector::show(ui, scope);
    findings::show(ui, scope);
    if widgets::is_pressed(ui, Key::Escape) {
        scope.desk.selection = Selection::Nothing;
    }
    widgets::bar(
        ui,
        Panel::top("schedule views"),
        42.0,
        crate::theme::colors(ui).panel,
        |ui| {
            let views = [(false, "Who arrives when"), (true, "Odds and traffic")];
            widgets::choose(ui, 280.0, &views, &mut odds_and_traffic.is_shown);
            widgets::at_right(ui, |ui| {
                let button = Button::new("Length and victory")
                    .selected(scope.desk.selection == Selection::Nothing)
                    .tip("Show the scenario itself in the inspector   Esc");
                if button.clicked(ui) {
                    scope.desk.selection = Selection::Nothing;
                    inspector::PANEL.unfold(ui.ctx());
                }
            });
        },
    );
    super::centre(ui, |ui| match scope.project.in_force.scenario() {
        Some(_) if odds_and_traffic.is_shown => odds_and_traffic.show(ui, scope),
        Some((_, scenario)) => grid::show(ui, scope, scenario),
        None => {
            ui.centered_and_justified(|ui| {
                note(
                    ui,
                    "The game has no scenario. Add one with the + at the left.",
                )
            });
        }
    });
}

fn scenarios(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let shown = scope.scenario_id();
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
    ui.horizontal(|ui| {
        ui.add_space(8.0);
        widgets::heading(ui, "Scenarios", |ui| {
            let mut button =
                |icon, name: String| Button::icon_only(icon, name).height(24.0).clicked(ui);
            for (icon, command) in [
                (icons::TRASH, Command::DeleteScenario),
                (icons::COPY, Command::CopyScenario),
            ] {
                if shown.is_some() && button(icon, command.name()) {
                    scope.run(command);
                }
            }
            if let Some(id) = shown.as_ref()
                && button(icons::PEN, "Rename this scenario".into())
            {
                scope.desk.selection = Selection::Nothing;
                scope
                    .desk
                    .spotlight
                    .give_keyboard_to(paths::scenario(id).key("name"));
            }
            if button(icons::PLUS, Command::AddScenario.name()) {
                scope.run(Command::AddScenario);
            }
        });
    });
    for (id, scenario) in game.scenarios.iter() {
        let name = game.name_of(Kind::Scenario, id);
        let length = count(scenario.length() as usize, "turn");
        if Row::new(&name, &length, shown.as_ref() == Some(id))
            .show(ui, |_, _| {})
            .clicked()
        {
            scope.desk.selection = Selection::Nothing;
            scope.actions.push(Action::ShowEdition(Edition {
                scenario: Some(id.clone()),
                ..scope.project.edition.clone()
            }));
        }
    }
    if shown.is_some() {
        let command = Command::DeriveScenario;
        let tip = "It takes all of this one, errata too, and states only what you change";
        if Button::new(command.name())
            .icon(icons::PLUS)
            .quiet()
            .tip(tip)
            .clicked(ui)
        {
            scope.run(command);
        }
    }
}
