//! What differs between two dates, two sets of variants or two files.

use crate::state::addenda::ComparedVersion;
use crate::state::{Action, Project, Scope, WindowTask};
use crate::widgets::{self, Button, dropdown, icons, labelled, note, option};
use crate::words::count;
use crate::workspaces::changes::{self, Changes};
use crate::workspaces::page;
use egui::{RichText, Ui};
use sandtable_format::layers::{AsOf, Edition, InForce};
use sandtable_format::model::{Game, Kind};
use sandtable_format::wording::{compare, listed};
use std::iter::once;
use std::sync::Arc;

fn resolve(project: &Project, version: &ComparedVersion) -> InForce {
    let file = version
        .file
        .as_ref()
        .map_or(project.history().document(), |(_, document)| document);
    InForce::resolve(file, &version.edition, Some(&project.in_force))
}

/// What differs between the two versions that are chosen.
pub fn differences(ui: &Ui, scope: &Scope) -> Arc<Changes> {
    let project = scope.project;
    let versions = scope.desk.addenda.compared.clone().unwrap_or_default();
    page::cached(ui, "compared", (project.revision, versions.clone()), || {
        let [before, after] = versions.map(|version| resolve(project, &version).reading);
        Changes::new(compare(&before, &after), before, after)
    })
}

/// The choice of the two versions, and the table of their differences.
pub fn show(ui: &mut Ui, scope: &mut Scope, changes: &Changes) {
    let mut versions = scope.desk.addenda.compared.take().unwrap_or_default();
    page::line(
        ui,
        scope,
        |ui, _| {
            ui.label(RichText::new("Compare").heading());
        },
        |ui, _| {
            if Button::new("Swap sides")
                .tip("Compare them the other way round")
                .icon(icons::SWAP)
                .clicked(ui)
            {
                versions.reverse();
            }
            if !changes.told.is_empty()
                && Button::new("Copy as text")
                    .tip("The differences, a sentence to a line")
                    .icon(icons::COPY)
                    .clicked(ui)
            {
                ui.ctx().copy_text(
                    changes
                        .told
                        .iter()
                        .map(|told| told.sentence() + "\n")
                        .collect(),
                );
            }
        },
    );
    ui.columns(2, |columns| {
        let sides = [
            ("Before", &changes.before.game),
            ("After", &changes.after.game),
        ];
        for (index, (ui, (title, game))) in columns.iter_mut().zip(sides).enumerate() {
            page::card(ui, |ui| {
                widgets::heading(ui, title, |_| {});
                if choose(ui, title, game, &mut versions[index]) {
                    scope
                        .actions
                        .push(Action::Window(WindowTask::CompareWithFile(index)));
                }
            });
        }
    });
    scope.desk.addenda.compared = Some(versions);
    if changes.told.is_empty() {
        note(ui, "The two are the same.");
        return;
    }
    widgets::heading(ui, &count(changes.told.len(), "difference"), |_| {});
    changes::table(ui, scope, changes, None);
}

/// The lists that make up one version. True if another file is wanted.
fn choose(ui: &mut Ui, side: &str, game: &Game, version: &mut ComparedVersion) -> bool {
    let wants_file = choose_file(ui, side, version);
    choose_date(ui, side, game, &mut version.edition.as_of);
    if !game.variants.is_empty() {
        choose_variants(ui, side, game, &mut version.edition);
    }
    if game.scenarios.values().any(|it| !it.changes.is_empty()) {
        choose_scenario(ui, side, game, &mut version.edition);
    }
    wants_file
}

fn list(ui: &mut Ui, side: &str, label: &str, shown: &str, options: impl FnOnce(&mut Ui)) {
    let name = format!("{side}: {label}");
    labelled(ui, label, |ui| {
        dropdown(ui, &name, None, shown, ui.available_width(), options);
    });
}

/// True if another file is wanted.
fn choose_file(ui: &mut Ui, side: &str, version: &mut ComparedVersion) -> bool {
    let file = version
        .file
        .as_ref()
        .and_then(|(path, _)| path.file_name())
        .map(|name| name.display().to_string());
    let shown = file.as_deref().unwrap_or("This game");
    let mut wants_file = false;
    list(ui, side, "File", shown, |ui| {
        if option(ui, "This game", file.is_none()) {
            version.file = None;
        }
        wants_file = option(ui, "Another file…", file.is_some());
    });
    wants_file
}

fn choose_date(ui: &mut Ui, side: &str, game: &Game, chosen: &mut AsOf) {
    let name = |as_of| match as_of {
        AsOf::Printed => "As printed".into(),
        AsOf::Day(day) => day.in_words(),
        AsOf::Latest => "Latest".to_owned(),
    };
    list(ui, side, "As of", &name(*chosen), |ui| {
        let days = game.addenda_dates().into_iter().map(AsOf::Day);
        for as_of in once(AsOf::Printed).chain(days).chain([AsOf::Latest]) {
            if option(ui, &name(as_of), as_of == *chosen) {
                *chosen = as_of;
            }
        }
    });
}

fn choose_variants(ui: &mut Ui, side: &str, game: &Game, edition: &mut Edition) {
    let on: Vec<_> = edition
        .variants
        .iter()
        .map(|id| game.name_of(Kind::Variant, id))
        .collect();
    let shown = if on.is_empty() {
        "None on".into()
    } else {
        listed(&on)
    };
    list(ui, side, "Variants", &shown, |ui| {
        for id in game.variants.keys() {
            let is_on = edition.variants.contains(id);
            if option(ui, &game.name_of(Kind::Variant, id), is_on) {
                edition.variants.retain(|other| other != id);
                if !is_on {
                    edition.variants.push(id.clone());
                }
            }
        }
    });
}

fn choose_scenario(ui: &mut Ui, side: &str, game: &Game, edition: &mut Edition) {
    let first = game.scenarios.keys().next();
    let current = edition.scenario.as_ref().or(first).cloned();
    let shown = current
        .as_ref()
        .map_or(String::new(), |id| game.name_of(Kind::Scenario, id));
    list(ui, side, "Scenario", &shown, |ui| {
        for id in game.scenarios.keys() {
            let is_current = current.as_ref() == Some(id);
            if option(ui, &game.name_of(Kind::Scenario, id), is_current) {
                edition.scenario = Some(id.clone());
            }
        }
    });
}
