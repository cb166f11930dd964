//! The pages for a scenario's briefings, and for the cover and the credits.

use super::page::{self, caption, card, help, setting};
use crate::state::Scope;
use crate::widgets::fields::Field;
use crate::widgets::{self};
use crate::workspaces::markdown_editor;
use egui::Ui;
use sandtable_format::document::Path;
use sandtable_format::model::{Kind, paths};

/// The page with the briefing for both players, and one for each side.
pub fn briefings(ui: &mut Ui, scope: &mut Scope) {
    let game = scope.game();
    let Some(id) = scope.scenario_id() else {
        return page::head(
            ui,
            scope,
            "Briefings belong to a scenario. Add one in the Schedule first.",
            |_, _| {},
        );
    };
    let about = format!(
        "The story on the card of “{}”. Choose another scenario in the bar above.",
        game.name_of(Kind::Scenario, &id)
    );
    page::head(ui, scope, &about, |_, _| {});
    let path = paths::scenario(&id);
    card(ui, |ui| {
        widgets::title(ui, "For both players");
        markdown_editor::show(ui, scope, "Briefing", &path.key("briefing"), 6);
    });
    for side in game.sides.keys() {
        let name = game.name_of(Kind::Side, side);
        let contents = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                widgets::side_icon(ui, game, Some(side));
                widgets::title(ui, &name);
            });
            markdown_editor::show(
                ui,
                scope,
                &format!("Briefing of {name}"),
                &path.key("briefings").key(side),
                3,
            );
        };
        ui.push_id(side, |ui| card(ui, contents));
    }
}

/// The page with the title, the cover picture and the credits.
pub fn cover(ui: &mut Ui, scope: &mut Scope) {
    page::head(
        ui,
        scope,
        "The first page of the kit, and the last lines of the rulebook.",
        |_, _| {},
    );
    card(ui, |ui| {
        let width = (ui.available_width() * 0.5).min(280.0);
        for (label, key) in [
            ("Title", "title"),
            ("Subtitle", "subtitle"),
            ("Cover picture", "cover"),
        ] {
            let path = Path::of([key]);
            setting(ui, label, help(&path), width, |ui| {
                let size = egui::vec2(width, crate::theme::CONTROL_HEIGHT);
                ui.allocate_ui_with_layout(
                    size,
                    egui::Layout::left_to_right(egui::Align::Center),
                    |ui| {
                        ui.set_width(width);
                        Field::new(label, &path).width(width).show(ui, scope)
                    },
                );
            });
        }
    });
    card(ui, |ui| {
        caption(
            ui,
            "Credits",
            "Who designed, drew and tested the game. They end the rulebook.",
        );
        markdown_editor::show(ui, scope, "Credits", &Path::of(["credits"]), 5);
    });
}
