//! The panel that holds the question, and the legend of its answer.

use super::shading::Shading;
use crate::state::{AskingDesk, Inquiry, Project, Scope, Yardstick};
use crate::theme::colors;
use crate::widgets::Control;
use crate::widgets::{self, Button, dropdown, icons, labelled, note, option, stepper};
use crate::words::findings;
use egui::Ui;
use sandtable_engine::Severity;
use sandtable_format::model::{Kind, UnitId};

const MOST_TURNS: u32 = 12;
const LONGEST_SIGHT: u32 = 60;

/// There is no answer until the first has come.
pub fn show(ui: &mut Ui, scope: &mut Scope, answer: Option<&Result<Shading, String>>) {
    let project = scope.project;
    let asking = &mut scope.desk.map.asking;
    let before = asking.clone();
    widgets::block(ui, 16, |ui| {
        asking.is_open = !widgets::closable_title(ui, "Ask the rules", "Stop asking")
    });
    widgets::block(ui, 16, |ui| question(ui, project, asking));
    widgets::block(ui, 16, |ui| {
        match answer {
            Some(Ok(shading)) => shading.show_legend(ui),
            Some(Err(cause)) => {
                ui.colored_label(colors(ui).warning, cause);
            }
            None => {
                note(ui, "Asking…");
            }
        }
        caveats(ui, project, asking.topic);
    });
    if *asking != before {
        ui.ctx().request_repaint();
    }
}

fn question(ui: &mut Ui, project: &Project, asking: &mut AskingDesk) {
    dropdown(
        ui,
        "Question",
        None,
        asking.topic.name(),
        ui.available_width(),
        |ui| {
            let current = asking.topic;
            for topic in Inquiry::ALL {
                if option(ui, topic.name(), topic == current) {
                    asking.topic = topic;
                }
            }
        },
    );
    match asking.topic {
        Inquiry::Reach => {
            choose_unit(ui, project, asking);
            count(ui, "Turns", &mut asking.turns, MOST_TURNS);
        }
        Inquiry::Sight => count(ui, "Range", &mut asking.range, LONGEST_SIGHT),
        Inquiry::Zones => {}
        Inquiry::Supply => choose_unit(ui, project, asking),
        Inquiry::Distance => {
            choose_entry(ui, project, asking);
            let choices = [
                (Yardstick::Hexes, "Hexes"),
                (Yardstick::Points, "Move points"),
                (Yardstick::Turns, "Turns"),
            ];
            widgets::choose(ui, ui.available_width(), &choices, &mut asking.yardstick);
            if asking.yardstick != Yardstick::Hexes {
                choose_unit(ui, project, asking);
            }
        }
    }
    // Only conditions, such as mud, make one turn differ from another.
    match project
        .in_force
        .scenario()
        .filter(|(_, scenario)| !scenario.conditions.is_empty())
    {
        Some((_, scenario)) => count(ui, "On turn", &mut asking.turn, scenario.turns.unwrap_or(1)),
        None => asking.turn = 1,
    }
}

fn count(ui: &mut Ui, name: &str, number: &mut u32, most: u32) {
    labelled(ui, name, |ui| {
        let stepped = stepper(ui, name, *number as i32, 1..=most.max(1) as i32);
        *number = stepped.map_or(*number, |new| new as u32).min(most.max(1));
    });
}

fn choose_entry(ui: &mut Ui, project: &Project, asking: &mut AskingDesk) {
    let game = project.game();
    let current = asking.entry.clone();
    let name = current
        .as_ref()
        .map_or("None".into(), |id| game.name_of(Kind::Box, id));
    labelled(ui, "From", |ui| {
        let width = ui.available_width();
        dropdown(ui, "Entry to measure from", None, &name, width, |ui| {
            for id in AskingDesk::entries(project) {
                if option(
                    ui,
                    &game.name_of(Kind::Box, id),
                    current.as_ref() == Some(id),
                ) {
                    asking.entry = Some(id.clone());
                }
            }
        });
    });
}

fn choose_unit(ui: &mut Ui, project: &Project, asking: &mut AskingDesk) {
    let game = project.game();
    labelled(ui, "Unit", |ui| {
        let name = asking
            .unit
            .as_ref()
            .map_or("None".into(), |id| game.name_of(Kind::Unit, id));
        let mut short: String = name.chars().take(16).collect();
        if name.chars().count() > 16 {
            short.push('…');
        }
        let opener = Button::new(short)
            .icon(icons::SEARCH)
            .tip(name)
            .show(ui)
            .named("Unit to ask about");
        let described = |id: &UnitId| {
            let formation = game.units[id]
                .formation
                .iter()
                .map(|id| format!(" · {}", game.name_of(Kind::Formation, id)));
            (
                game.name_of(Kind::Unit, id) + &formation.collect::<String>(),
                id.clone(),
            )
        };
        if let Some(unit) =
            widgets::search_menu(&opener, || game.units.keys().map(described).collect())
        {
            asking.unit = Some(unit);
            asking.hex = None;
        }
    });
}

fn caveats(ui: &mut Ui, project: &Project, topic: Inquiry) {
    note(
        ui,
        match topic {
            Inquiry::Reach => {
                "Select a counter, or a hex to try the unit from. All others stand still."
            }
            Inquiry::Sight => "Select a hex or a counter to look from.",
            Inquiry::Zones => "As the scenario is set up.",
            Inquiry::Supply => "For this unit's side and way of moving.",
            Inquiry::Distance => "The first hex counts. Only turns take account of other units.",
        },
    );
    let errors = project
        .findings_here()
        .filter(|finding| finding.severity == Severity::Error)
        .count();
    if errors > 0 {
        let errors = findings(errors, Severity::Error);
        note(
            ui,
            format!(
                "The game has {errors}. What is broken is left out, and a missing cost counts as 0."
            ),
        );
    }
}
