//! The Balance workspace: many games between bots, and what comes of them.

mod figures;
mod games;
mod heat;
mod observations;
mod people;
mod second_opinion;
mod setup;
mod special;
mod sweep;
mod what_matters;
mod wins;

use crate::canvas::Canvas;
use crate::state::Command;
use crate::state::bot_batch::{Request, Run};
use crate::state::{PlayedGames, Project, Scope};
use crate::theme::{self, color32, colors};
use crate::widgets::folding::{Edge, SidePanel};
use crate::widgets::{self, Button, icons, note};
use egui::{Color32, Panel, RichText, Ui};
use sandtable_format::document::Path;
use sandtable_format::model::{Game, SideId};
use sandtable_rules::board::{Board, SideIx};
use sandtable_scene::{Heat, side_color};
use std::time::Duration;

#[derive(Clone, Copy, Default, PartialEq)]
enum BalancePage {
    #[default]
    Results,
    Map,
    Games,
    OtherValues,
    WhatMatters,
}

impl BalancePage {
    /// Whether it plays a run of its own, and not the batch.
    fn has_own_games(self) -> bool {
        matches!(self, Self::OtherValues | Self::WhatMatters)
    }
}

/// What the workspace keeps from frame to frame: its settings and its runs.
#[derive(Default)]
pub struct Balance {
    request: Request,
    pub run: Option<Run>,
    /// The strong bot's games of the same version.
    second_opinion: Option<Run>,
    /// Why the last batch could not be started.
    refusal: Option<String>,
    page: BalancePage,
    /// The version whose map or games are on show.
    version: usize,
    heat: Heat,
    order: games::GameOrder,
    sweep: sweep::Sweep,
    what_matters: what_matters::WhatMatters,
    old_versions: people::BotsOnOldVersions,
}

impl Balance {
    /// The version whose map or games are on show, once a game has been played.
    pub fn shown(&self) -> Option<&crate::state::bot_batch::Version> {
        let run = self.run.as_ref().filter(|run| run.played() > 0)?;
        run.versions.get(self.version).or(run.versions.last())
    }

    /// What the heat map shows, while its page is open.
    pub fn shown_heat(&self) -> Option<Heat> {
        if self.page == BalancePage::Map {
            Some(self.heat)
        } else {
            None
        }
    }

    /// Turns to “Other values”, for the number at a path.
    pub fn try_values(&mut self, project: &Project, path: &Path) {
        self.sweep = sweep::Sweep::of(&project.in_force, path);
        self.page = BalancePage::OtherValues;
    }

    /// Whether bots are playing, for any page.
    pub fn is_busy(&self) -> bool {
        let runs = [
            &self.run,
            &self.second_opinion,
            &self.sweep.run,
            &self.what_matters.run,
        ];
        runs.into_iter().flatten().any(Run::is_going) || self.old_versions.is_busy()
    }

    fn collect(&mut self, scope: &mut Scope) {
        self.old_versions.collect();
        for run in [
            &mut self.run,
            &mut self.second_opinion,
            &mut self.sweep.run,
            &mut self.what_matters.run,
        ]
        .into_iter()
        .flatten()
        {
            if !run.collect() {
                let text = "The bots failed on this game, so only some games were played. Your work is safe.";
                scope.desk.notice = Some(crate::state::Notice::problem(text));
            }
        }
    }

    /// The whole workspace.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scope: &mut Scope,
        canvas: &mut Canvas,
        played: &PlayedGames,
    ) {
        self.collect(scope);
        SidePanel::new("the choice of games", Edge::Left, 280.0)
            .show(ui, |ui| self.setup(ui, scope));
        widgets::bar(
            ui,
            Panel::top("balance pages"),
            42.0,
            colors(ui).panel,
            |ui| self.pages(ui, scope),
        );
        let run = self.run.as_ref().filter(|run| run.played() > 0);
        let has_results = run.is_some() || !people::by_version(scope, played).is_empty();
        let version = run.map(|run| self.version.min(run.versions.len() - 1));
        super::centre(ui, |ui| match (self.page, self.run.as_ref().zip(version)) {
            (BalancePage::Results, _) if has_results => {
                scrolling(ui, "results", |ui| self.results(ui, scope, played))
            }
            (BalancePage::Map, Some((run, version))) => {
                heat::show(ui, scope, canvas, &run.versions[version], &mut self.heat)
            }
            (BalancePage::Games, Some((run, version))) => {
                games::show(ui, scope, &run.versions[version], &mut self.order)
            }
            (BalancePage::OtherValues, _) => {
                scrolling(ui, "values", |ui| self.sweep.show(ui, scope, &self.request))
            }
            (BalancePage::WhatMatters, _) => scrolling(ui, "steps", |ui| {
                self.what_matters.show(ui, scope, &self.request)
            }),
            _ => invite(ui, scope, played),
        });
        if self.is_busy() {
            ui.ctx().request_repaint_after(Duration::from_millis(150));
        }
    }

    fn results(&mut self, ui: &mut Ui, scope: &mut Scope, played: &PlayedGames) {
        let run = self.run.as_ref().filter(|run| run.played() > 0);
        let sources = people::Sources {
            played,
            run,
            request: &self.request,
            bots: &mut self.old_versions,
        };
        if let Some(run) = run {
            wins::show(ui, scope, run);
            second_opinion::show(ui, scope, run, &mut self.second_opinion);
            observations::show(ui, scope, run);
        }
        people::show(ui, scope, sources);
        if let Some(run) = run {
            figures::show(ui, run);
            special::show(ui, scope, run);
        }
    }

    fn pages(&mut self, ui: &mut Ui, scope: &mut Scope) {
        let pages = [
            (BalancePage::Results, "Results"),
            (BalancePage::Map, "Heat map"),
            (BalancePage::Games, "Every game"),
            (BalancePage::OtherValues, "Other values"),
            (BalancePage::WhatMatters, "What matters"),
        ];
        widgets::choose(ui, 460.0, &pages, &mut self.page);
        if let Some([first, second]) = self.run.as_ref().map(|run| &run.versions[..])
            && matches!(self.page, BalancePage::Map | BalancePage::Games)
        {
            let versions = [(0, &*first.name), (1, &*second.name)];
            let width = (ui.available_width() - 140.0).min(360.0);
            widgets::choose(ui, width, &versions, &mut self.version);
        }
        if self.shown().is_none() || self.page.has_own_games() {
            return;
        }
        widgets::at_right(ui, |ui| {
            if Button::new("Export CSV")
                .icon(icons::EXPORT)
                .tip("One row for each game")
                .clicked(ui)
            {
                scope.run(Command::ExportBatch);
            }
        });
    }
}

fn scrolling(ui: &mut Ui, page: &str, cards: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .id_salt(page)
        .auto_shrink(false)
        .show(ui, |ui| {
            egui::Frame::new().inner_margin(16).show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(12.0, 12.0);
                cards(ui);
            })
        });
}

fn invite(ui: &mut Ui, scope: &Scope, played: &PlayedGames) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.set_max_width(460.0);
        ui.label(RichText::new("Who wins, and how often?").font(theme::bold(19.0)));
        note(ui, "Bots play the scenario hundreds of times. You see wins, scores, losses, arrivals and where the fighting is, and can watch any game. Click “Play the games” to begin.");
        let shown = scope.project.in_force.scenario_id.as_ref();
        if played.games().iter().any(|game| Some(&game.main().scenario) != shown) {
            note(ui, "People have played another scenario. Choose it above to see their results.");
        }
    });
}

fn ink_of_side(ui: &Ui, board: &Board, side: SideIx) -> Color32 {
    ink_of_side_in(ui, board.game(), &board[side].id)
}

/// A side's own colour, moved toward that of text so that it shows on either theme.
fn ink_of_side_in(ui: &Ui, game: &Game, side: &SideId) -> Color32 {
    let own = color32(side_color(game, Some(side)));
    let colors = colors(ui);
    let is_like_the_panel = (own.intensity() - colors.panel.intensity()).abs() < 0.2;
    own.lerp_to_gamma(colors.text, if is_like_the_panel { 0.5 } else { 0.2 })
}

/// Of two versions, the first is the paler.
fn ink_of_version(ui: &Ui, run: &Run, index: usize) -> Color32 {
    if index + 1 == run.versions.len() {
        colors(ui).accent
    } else {
        colors(ui).faint
    }
}
