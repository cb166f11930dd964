//! The part of a scenario's inspector that holds its victory conditions.

use super::places;
use crate::state::{Action, Scope};
use crate::widgets::fields::{self, Field};
use crate::widgets::{self, Button, block, dropdown, icons, labelled, option};
use crate::words::count;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Goal, Scenario, ScenarioId, Victory, name_or_id, paths};

const PICK_HEXES: &str = "Click the hexes that this victory condition is about.";

/// Each with the file's word for it, and its name.
const GOALS: [(Goal, &str, &str); 4] = [
    (Goal::Hexes, "hexes", "Holding hexes"),
    (Goal::Eliminated, "eliminated", "Enemy eliminated"),
    (
        Goal::RoutedOrReduced,
        "routed-or-reduced",
        "Enemy routed or reduced",
    ),
    (Goal::Exits, "exits", "Leaving the map"),
];

/// Each condition, a list to add one from, and the way to the scenario's outcomes.
pub fn show(ui: &mut Ui, scope: &mut Scope, id: &ScenarioId, scenario: &Scenario) {
    let path = paths::scenario(id);
    for (key, victory) in scenario.victory.iter() {
        block(ui, 16, |ui| {
            condition(ui, scope, &paths::victory(id, key), victory)
        });
    }
    block(ui, 16, |ui| {
        let list = dropdown(
            ui,
            "Add a victory condition",
            None,
            "Add a victory condition…",
            ui.available_width(),
            |ui| offer_goals(ui, scope),
        );
        if scenario.victory.is_empty() {
            fields::annotate(ui, scope, &path.key("victory"), list);
        }
        let outcomes = match scenario.outcomes.len() {
            0 => "Levels of victory…".into(),
            number => format!("{}…", count(number, "outcome")),
        };
        if Button::new(outcomes)
            .tip("Decisive and marginal victories, and sudden ends")
            .clicked(ui)
        {
            scope.actions.push(Action::Visit(path.key("outcomes")));
        }
    });
}

fn offer_goals(ui: &mut Ui, scope: &mut Scope) {
    for (goal, word, name) in GOALS {
        if option(ui, name, false) {
            scope.edit_scenario("Add a victory condition", move |edit, desk, scenario| {
                let id = edit.add_victory_condition(scenario, word)?;
                if goal == Goal::Hexes {
                    let list = paths::victory(scenario, &id).key("where");
                    let takes_box = false;
                    desk.pick_hexes(list, PICK_HEXES.into(), takes_box);
                }
                Ok(())
            });
        }
    }
}

fn condition(ui: &mut Ui, scope: &mut Scope, path: &Path, victory: &Victory) {
    let goal = GOALS
        .iter()
        .find(|(goal, ..)| Some(*goal) == victory.goal)
        .map_or_else(
            || name_or_id(None, path.last()),
            |(.., name)| (*name).into(),
        );
    widgets::heading(ui, &format!("Victory · {goal}"), |ui| {
        if Button::icon_only(icons::TRASH, format!("Delete the condition “{goal}”"))
            .height(22.0)
            .clicked(ui)
        {
            let path = path.clone();
            scope.edit("Delete a victory condition", move |edit, _| {
                edit.unset(&path)
            });
        }
    });
    labelled(ui, "Name", |ui| {
        Field::new("Name of the condition", &path.key("name"))
            .placeholder("optional")
            .show(ui, scope);
    });
    labelled(ui, "Points", |ui| {
        Field::new("Points", &path.key("points"))
            .width(56.0)
            .show(ui, scope);
        if victory.goal == Some(Goal::Hexes) {
            widgets::beside(ui, "for each hex");
        } else {
            widgets::beside(ui, "per");
            Field::new("Points are per", &path.key("per")).show(ui, scope);
        }
    });
    if matches!(victory.goal, Some(Goal::Hexes | Goal::Exits)) || !victory.areas.is_empty() {
        places(ui, scope, &path.key("where"), PICK_HEXES);
    }
    labelled(ui, "Scored by", |ui| {
        Field::new("Scored by", &path.key("side"))
            .placeholder("Any side")
            .show(ui, scope);
    });
    if victory.goal == Some(Goal::Hexes) {
        labelled(ui, "First held by", |ui| {
            Field::new("First held by", &path.key("held_by"))
                .placeholder("Nobody")
                .show(ui, scope);
        });
    }
    labelled(ui, "Wins at", |ui| {
        Field::new("Wins at", &path.key("wins_at"))
            .width(56.0)
            .placeholder("never")
            .show(ui, scope);
        widgets::beside(ui, "points, at once");
    });
}
