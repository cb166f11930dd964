//! The Testers workspace: the pack that goes to playtesters, and all that comes back from them.

mod games;
mod notes;
mod pack;

use super::page;
use crate::state::{PlayedGames, Scope, TestersPage};
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{Row, menu_heading};
use egui::Ui;

/// The whole workspace.
pub fn show(ui: &mut Ui, scope: &mut Scope, played: &mut PlayedGames) {
    SidePanel::new("the pages", Edge::Left, 216.0).show(ui, |ui| {
        egui::Frame::new()
            .inner_margin(6)
            .show(ui, |ui| contents(ui, scope, played));
    });
    let shown = scope.desk.testers.page;
    super::centre(ui, |ui| {
        page::frame(ui, shown, |ui| match shown {
            TestersPage::Pack => pack::show(ui, scope),
            TestersPage::Games => games::show(ui, scope, played),
            TestersPage::Notes => notes::show(ui, scope, &played.games()),
            TestersPage::Answers => notes::answers(ui, scope, &played.games()),
        });
    });
}

fn contents(ui: &mut Ui, scope: &mut Scope, played: &PlayedGames) {
    let games = played.games();
    let reports = || games.iter().flat_map(|game| &game.reports);
    let mut row = |ui: &mut Ui, page, name: &str, count: usize| {
        let remark = if count > 0 {
            count.to_string()
        } else {
            String::new()
        };
        let is_open = scope.desk.testers.page == page;
        if Row::new(name, &remark, is_open)
            .show(ui, |_, _| {})
            .clicked()
        {
            scope.desk.testers.page = page;
            ui.ctx().request_repaint();
        }
    };
    menu_heading(ui, "Going out");
    row(ui, TestersPage::Pack, "The pack", 0);
    menu_heading(ui, "Coming back");
    row(ui, TestersPage::Games, "Games played", games.len());
    row(
        ui,
        TestersPage::Notes,
        "Notes",
        reports().map(|it| it.pins.len()).sum(),
    );
    row(
        ui,
        TestersPage::Answers,
        "Answers",
        reports().map(|it| it.answers.len()).sum(),
    );
}
