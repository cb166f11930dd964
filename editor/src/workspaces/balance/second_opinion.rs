//! The strong bot plays the scenario against itself, to see whether it favours the same side.

use super::wins;
use crate::state::Scope;
use crate::state::bot_batch::{Run, Version};
use crate::theme::colors;
use crate::widgets::{Button, icons, note};
use crate::words::count;
use crate::workspaces::page::{self, card};
use egui::Ui;
use sandtable_analysis::second_opinion::{Agreement, SecondOpinion};

/// `second` is the strong bot's run, once it has been asked for.
pub fn show(ui: &mut Ui, scope: &mut Scope, first: &Run, second: &mut Option<Run>) {
    let Some(standard) = first.versions.last() else {
        return;
    };
    if !first.request.is_all_standard() {
        return;
    }
    card(ui, |ui| {
        let title = match second {
            Some(run) if run.is_going() => {
                let games = count(run.request.games as usize, "game");
                format!("Second opinion: {} of {games} so far", run.played())
            }
            Some(run) if run.played() > 0 => {
                format!(
                    "Second opinion: {} of the strong bot",
                    count(run.played(), "game")
                )
            }
            _ => "Second opinion".into(),
        };
        page::title_line(ui, scope, title, |ui, _| start_or_stop(ui, first, second));
        let Some(strong) = second.as_ref().map(|run| &run.versions[0]) else {
            note(
                ui,
                "The strong bot looks ahead, and takes much longer. If its games favour another side, then who wins depends on how well the game is played.",
            );
            return;
        };
        // A verdict that is looked at after every game is sure to be wrong at some time.
        if first.is_going() || second.as_ref().is_some_and(Run::is_going) {
            note(
                ui,
                "The two are compared when the games end, or when you stop them.",
            );
        } else {
            verdict(ui, standard, strong);
        }
        if !strong.totals.games.is_empty() {
            ui.spacing_mut().item_spacing.y = 2.0;
            wins::bars(ui, strong);
        }
    });
}

fn verdict(ui: &mut Ui, standard: &Version, strong: &Version) {
    let board = standard.board();
    let Some(opinion) = SecondOpinion::of(board, &standard.totals, &strong.totals) else {
        note(ui, "It takes ten games of each bot to say anything.");
        return;
    };
    let ink = match opinion.agreement {
        Agreement::Agree => colors(ui).accent,
        Agreement::Disagree => colors(ui).warning,
        Agreement::Unclear => colors(ui).second,
    };
    wins::finding(ui, opinion.headline(), &opinion.explain(board), ink);
}

fn start_or_stop(ui: &mut Ui, first: &Run, second: &mut Option<Run>) {
    if let Some(run) = second.as_mut().filter(|run| run.is_going()) {
        let stop = Button::new("Stop").icon(icons::PAUSE);
        if stop.tip("The games that have ended are kept").clicked(ui) {
            run.cancel();
        }
        return;
    }
    if second
        .as_ref()
        .is_some_and(|run| run.played() == run.request.games as usize)
    {
        return;
    }
    let start = Button::new("Ask the strong bot").icon(icons::PLAY);
    if start
        .tip("It plays up to 100 games against itself")
        .clicked(ui)
    {
        *second = first.second_opinion();
    }
}
