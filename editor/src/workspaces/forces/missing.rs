//! The offer to make the formations and unit types that pasted units name, and the game lacks.

use super::cells;
use crate::state::{MissingForPaste, Scope};
use crate::widgets::{self, answers, dropdown, labelled, option};
use egui::Ui;
use sandtable_format::model::Kind;
use sandtable_format::wording::listed;

/// So many names are listed.
const MOST_NAMED: usize = 12;

fn list(ui: &mut Ui, label: &str, names: &[String]) {
    if names.is_empty() {
        return;
    }
    let mut shown = names[..names.len().min(MOST_NAMED)].to_vec();
    if names.len() > MOST_NAMED {
        shown.push(format!("{} more", names.len() - MOST_NAMED));
    }
    labelled(ui, label, |ui| {
        ui.vertical(|ui| {
            ui.add_space(6.0);
            ui.add(egui::Label::new(listed(&shown)).wrap());
        });
    });
}

/// True once it is answered.
pub fn ask(ui: &mut Ui, scope: &mut Scope, paste: &mut MissingForPaste) -> bool {
    let game = scope.game();
    widgets::title(ui, "Make what these units belong to?");
    ui.label("The pasted rows name things that the game does not have yet.");
    list(ui, "Formations", &paste.missing.formations);
    list(ui, "Unit types", &paste.missing.unit_types);
    if paste.missing.needs_side {
        labelled(ui, "Their side", |ui| {
            let side = &mut paste.landing.side;
            let shown = side
                .as_ref()
                .map_or(String::new(), |id| game.name_of(Kind::Side, id));
            dropdown(ui, "Side of new formations", None, &shown, 200.0, |ui| {
                for id in game.sides.keys() {
                    if option(ui, &game.name_of(Kind::Side, id), side.as_ref() == Some(id)) {
                        *side = Some(id.clone());
                    }
                }
            });
        });
    }
    let answer = answers(ui, [("Make them and paste", true), ("Cancel", false)]);
    if answer == Some(true) {
        let mut landing = paste.landing.clone();
        landing.adds_missing = true;
        cells::land(scope, landing, paste.text.clone());
    }
    answer.is_some()
}
