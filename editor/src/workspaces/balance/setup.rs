//! What is to be played, and how far it has got.

use super::Balance;
use crate::state::Scope;
use crate::state::bot_batch::{Against, MOST_GAMES, Request, Run};
use crate::theme::colors;
use crate::widgets::fields::text_box;
use crate::widgets::{self, Button, block, dropdown, icons, labelled, note, option, section};
use crate::words::{self, count};
use egui::{RichText, Ui};
use sandtable_analysis::bots::Bot;
use sandtable_format::model::{Game, Kind};

impl Balance {
    /// The panel at the left of the workspace.
    pub(super) fn setup(&mut self, ui: &mut Ui, scope: &mut Scope) {
        section(ui, "Players", |ui| {
            choose_bots(ui, scope.game(), &mut self.request)
        });
        let mut problem = None;
        section(ui, "Games", |ui| {
            problem = choose_games(ui, &mut self.request).err()
        });
        if self.page.has_own_games() {
            if let Some(problem) = problem {
                block(ui, 16, |ui| _ = ui.colored_label(colors(ui).error, problem));
            }
        } else {
            self.compare_with(ui, scope);
            block(ui, 16, |ui| self.controls(ui, scope, problem));
        }
        block(ui, 16, |ui| {
            widgets::heading(ui, "These are bot games", |_| {});
            note(
                ui,
                "No bot plans a whole battle. Their results show what a change does to them, not how people will fare.",
            );
        });
    }

    fn compare_with(&mut self, ui: &mut Ui, scope: &Scope) {
        let game = scope.game();
        let request = &mut self.request;
        let choices = Against::choices(scope.project);
        request
            .against
            .take_if(|against| !choices.contains(against));
        section(ui, "Compare with", |ui| {
            let name = |against: Option<&Against>| {
                against.map_or("Nothing".into(), |against| against.name(game))
            };
            dropdown(
                ui,
                "Compare with",
                None,
                &name(request.against.as_ref()),
                ui.available_width(),
                |ui| {
                    for against in [None].into_iter().chain(choices.iter().map(Some)) {
                        if option(ui, &name(against), against == request.against.as_ref()) {
                            request.against = against.cloned();
                        }
                    }
                },
            );
            note(
                ui,
                "Another date, a variant, another scenario or, once you have edited it, the saved game. Both play on the same seeds.",
            );
        });
    }

    fn controls(&mut self, ui: &mut Ui, scope: &Scope, problem: Option<String>) {
        let colors = colors(ui);
        if let Some(run) = self.run.as_mut().filter(|run| run.is_going()) {
            if Button::new("Stop")
                .icon(icons::PAUSE)
                .tip("The games that have ended are kept")
                .clicked(ui)
            {
                run.cancel();
            }
        } else if Button::new("Play the games")
            .tip("The figures fill in as the games end")
            .icon(icons::PLAY)
            .primary()
            .unless(problem.clone())
            .clicked(ui)
        {
            match Run::start(&self.request, scope.project) {
                Ok(run) => {
                    self.version = run.versions.len() - 1;
                    self.run = Some(run);
                    self.second_opinion = None;
                    self.refusal = None;
                }
                Err(why) => self.refusal = Some(why),
            }
        }
        for why in problem.iter().chain(&self.refusal) {
            ui.label(RichText::new(why).size(12.0).color(colors.error));
        }
        if let Some(run) = &self.run {
            progress(ui, run);
            say_if_stale(ui, scope, run);
        }
    }
}

fn choose_bots(ui: &mut Ui, game: &Game, request: &mut Request) {
    for id in game.sides.keys() {
        let name = game.name_of(Kind::Side, id);
        let current = request.bots.get(id).copied().unwrap_or_default();
        labelled(ui, &name, |ui| {
            let label = format!("Bot of {name}");
            let width = ui.available_width();
            dropdown(ui, &label, None, words::bot(current), width, |ui| {
                for bot in Bot::ALL {
                    if option(ui, words::bot(bot), bot == current) {
                        request.bots.insert(id.clone(), bot);
                    }
                }
            });
        });
    }
}

/// The number of games and the seed. The request takes them only if both can be read.
fn choose_games(ui: &mut Ui, request: &mut Request) -> Result<(), String> {
    let games = number(ui, "Games", "Number of games", request.games.into());
    let seed = number(ui, "Seed", "Seed", request.seed);
    note(ui, "The same seed gives the same games.");
    let Some(games) = games.filter(|games| (1..=MOST_GAMES.into()).contains(games)) else {
        return Err(format!(
            "The number of games is a whole number from 1 to {MOST_GAMES}."
        ));
    };
    request.seed = seed.ok_or("The seed is a whole number.")?;
    request.games = games as u32;
    Ok(())
}

fn progress(ui: &mut Ui, run: &Run) {
    let played = run.played();
    let all = run.request.games as usize;
    let games = count(all, "game");
    let each = if run.versions.len() > 1 {
        " of each version"
    } else {
        ""
    };
    if run.is_going() {
        let bar = egui::ProgressBar::new(played as f32 / all as f32);
        ui.add(bar.desired_height(6.0).fill(colors(ui).accent));
        note(ui, format!("{played} of {games}{each} so far."));
    } else if played < all {
        note(ui, format!("Stopped after {played} of {games}{each}."));
    } else {
        note(ui, format!("{games}{each} played."));
    }
}

fn say_if_stale(ui: &mut Ui, scope: &Scope, run: &Run) {
    if run.is_stale(scope.project) {
        let warning = "These results are of the game as it was, or of another scenario. Play the games again.";
        ui.label(RichText::new(warning).size(12.0).color(colors(ui).warning));
    }
}

/// The button that starts a run or stops it, with how far it has got. True when it is to start.
pub(super) fn play_or_stop(ui: &mut Ui, scope: &Scope, run: &mut Option<Run>, name: &str) -> bool {
    let mut starts = false;
    ui.horizontal(|ui| {
        if let Some(run) = run.as_mut()
            && run.is_going()
        {
            if Button::new("Stop").icon(icons::PAUSE).clicked(ui) {
                run.cancel();
            }
        } else {
            starts = Button::new(name)
                .icon(icons::PLAY)
                .primary()
                .tip("With the bots and the number of games at the left")
                .clicked(ui);
        }
        if let Some(run) = run {
            note(
                ui,
                format!(
                    "{} of {} of each.",
                    run.played(),
                    count(run.request.games as usize, "game")
                ),
            );
        }
    });
    if let Some(run) = run {
        say_if_stale(ui, scope, run);
    }
    starts
}

/// A box for a whole number, which keeps what was typed even while that is none.
fn number(ui: &mut Ui, label: &str, name: &str, value: u64) -> Option<u64> {
    let id = egui::Id::unique(("batch", name));
    let mut text = ui
        .data_mut(|data| data.remove_temp::<String>(id))
        .unwrap_or_else(|| value.to_string());
    let mut has_focus = false;
    labelled(ui, label, |ui| {
        has_focus = text_box(ui, id, name, &mut text, "", 96.0).has_focus()
    });
    let typed = text.trim().replace([',', ' '], "").parse().ok();
    if has_focus || typed != Some(value) {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    typed
}
