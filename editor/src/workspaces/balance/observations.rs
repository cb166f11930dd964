//! The sentences about a batch that lead to what is idle in the game.

use crate::state::bot_batch::Run;
use crate::state::{Action, Scope};
use crate::widgets::{self, note};
use crate::workspaces::page::card;
use egui::Ui;
use sandtable_analysis::observations::observations;

/// The card “Worth knowing”, once the games have ended and if there is anything to say.
pub fn show(ui: &mut Ui, scope: &mut Scope, run: &Run) {
    let shown = &scope.project.in_force.scenario_id;
    let mut versions = run.versions.iter();
    if run.is_going() {
        return;
    }
    let Some(version) = versions.rfind(|it| it.edition.scenario == *shown) else {
        return;
    };
    let all = observations(version.board(), &version.totals);
    if all.is_empty() {
        return;
    }
    card(ui, |ui| {
        widgets::title(ui, "Worth knowing");
        ui.spacing_mut().item_spacing.y = 6.0;
        if run.versions.len() > 1 {
            note(ui, &version.name);
        }
        for observation in all {
            if ui
                .link(observation.sentence)
                .on_hover_text("Go to it")
                .clicked()
            {
                scope.actions.push(Action::Visit(observation.place));
            }
        }
    });
}
