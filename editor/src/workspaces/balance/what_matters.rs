//! What matters: a small step on each of the scenario's main numbers, ranked by what it does.

use super::{setup, wins};
use crate::state::bot_batch::{Request, Run, Version};
use crate::state::{Action, Scope};
use crate::theme::colors;
use crate::widgets::{self, Button, note};
use crate::words::plain_value;
use crate::workspaces::page::{self, card, rule_line};
use egui::{RichText, Ui};
use sandtable_analysis::fair_setting::{main_numbers, stepped};
use sandtable_analysis::statistics::Estimate;
use sandtable_check::Playable;
use sandtable_format::document::{Path, Value};
use sandtable_format::layers::TriedValue;
use sandtable_format::wording::title_of;
use std::cmp::Ordering;

const MOST_NUMBERS: usize = 30;

/// The page “What matters”, and its run.
#[derive(Default)]
pub struct WhatMatters {
    /// The number of each version in the run but the first, which is the game as it is.
    paths: Vec<Path>,
    pub run: Option<Run>,
    refusal: Option<String>,
}

impl WhatMatters {
    /// The button, and under it the numbers, the weightiest first.
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope, request: &Request) {
        card(ui, |ui| {
            widgets::title(ui, "What matters");
            note(
                ui,
                "Takes one small step on each of the scenario's main numbers, and plays the same games again for each.",
            );
            if setup::play_or_stop(ui, scope, &mut self.run, "Try each number") {
                self.refusal = self.start(scope, request).err();
            }
            if let Some(refusal) = &self.refusal {
                ui.colored_label(colors(ui).error, refusal);
            }
        });
        let Some([as_it_is, steps @ ..]) = self
            .run
            .as_ref()
            .filter(|it| it.played() > 0)
            .map(|it| &it.versions[..])
        else {
            return;
        };
        let mut ranked = Vec::from_iter(
            steps
                .iter()
                .zip(&self.paths)
                .map(|(step, path)| (Gain::between(as_it_is, step), step, path)),
        );
        let is_going = self.run.as_ref().is_some_and(Run::is_going);
        ranked.sort_by(|(a, ..), (b, ..)| b.compare(a));
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (gain, step, path) in ranked {
                rule_line(ui);
                // A finding that is looked for after every game is sure to turn up by chance.
                let wins = if is_going { None } else { Some(gain.wins) };
                row(ui, scope, &step.name, &gain.side_name, wins, path);
            }
        });
    }

    fn start(&mut self, scope: &Scope, request: &Request) -> Result<(), String> {
        let project = scope.project;
        let can_be_played = |path: &Path, value: &Value| {
            let tried =
                TriedValue::new(project.history().document(), &project.edition, path, value);
            tried.is_ok_and(|it| {
                Playable::after(&it.file, &it.edition, Some(&project.in_force)).is_ok()
            })
        };
        let mut steps = Vec::new();
        for (path, now) in main_numbers(&project.in_force)
            .into_iter()
            .take(MOST_NUMBERS)
        {
            let mut others = [1, -1]
                .into_iter()
                .filter_map(|by| stepped(&path, &now, by));
            if let Some(other) = others.find(|other| can_be_played(&path, other)) {
                let title = title_of(project.game(), &path);
                let name = format!(
                    "{title}: {} instead of {}",
                    plain_value(&other),
                    plain_value(&now)
                );
                steps.push((name, path, other));
            }
        }
        let trials = steps
            .iter()
            .map(|(name, path, value)| (name.clone(), Some((path, value))));
        let trials = [("As it is".into(), None)].into_iter().chain(trials);
        self.run = Some(Run::of_values(request, project, trials)?);
        self.paths = steps.into_iter().map(|(_, path, _)| path).collect();
        Ok(())
    }
}

/// What a step does for the side that gains most by it.
#[derive(Default)]
struct Gain {
    side_name: String,
    wins: Estimate,
}

impl Gain {
    fn between(before: &Version, after: &Version) -> Self {
        let board = after.board();
        let gains = board.sides().map(|side| Self {
            side_name: board.side_name(side),
            wins: wins::gain_of(side, before, after),
        });
        gains.max_by(Self::compare).unwrap_or_default()
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.wins.value.total_cmp(&other.wins.value)
    }
}

/// Until the games have ended there is no gain to tell.
fn row(
    ui: &mut Ui,
    scope: &mut Scope,
    name: &str,
    side: &str,
    gain: Option<Estimate>,
    path: &Path,
) {
    let (told, ink) = match gain {
        Some(gain) if gain.is_more_than_noise() => {
            let [value, low, high] =
                [gain.value, gain.low, gain.high].map(|share| (100.0 * share).round() as i32);
            let told = format!("{side} wins {value} more in 100 ({low} to {high})");
            (told, colors(ui).accent)
        }
        Some(_) => ("Could be noise".into(), colors(ui).faint),
        None => ("Still playing".into(), colors(ui).faint),
    };
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.add(egui::Label::new(name).truncate());
        },
        |ui, scope| {
            if Button::new("Try other values").quiet().clicked(ui) {
                scope.actions.push(Action::TryValues(path.clone()));
            }
            ui.label(RichText::new(told).color(ink));
        },
    );
}
