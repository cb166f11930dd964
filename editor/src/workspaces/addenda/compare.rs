//! What differs between two dates, two sets of variants or two files.

use crate::state::addenda::ComparedVersion;
use crate::state::{Action, Project, Scope, WindowTask};
use crate::widgets::{self, Button, dropdown, icons, labelled, note, option};
use crate::words::count;
use crate::workspaces::changes::{self, Changes};
use crate::workspaces::page;
use egui::{RichText, Ui};
use sandtable_format::layers::{AsOf, InForce};
use sandtable_format::model::{Game, Kind};
use sandtable_format::wording::{compare, listed};
use std::sync::Arc;

fn resolve(project: &Project, version: &ComparedVersion) -> InForce {
    let file = version
        .file
        .as_ref()
        .map_or(project.history().document(), |(_, document)| document);
    InForce::resolve(file, &version.edition, Some(&project.in_force))
}

pub fn differences(ui: &Ui, scope: &Scope) -> Arc<Changes> {
    let project = scope.project;
    let id = egui::Id::unique("compared");
    let stamp = (
        project.revision,
        scope.desk.addenda.compared.clone().unwrap_or_default(),
    );
    let kept = ui
        .data(|data| data.get_temp::<(_, Arc<Changes>)>(id))
        .filter(|(made, _): &((_, _), _)| stamp == *made);
    kept.map(|(_, kept)| kept).unwrap_or_else(|| {
        let [before, after] = stamp
            .1
            .each_ref()
            .map(|version| resolve(project, version).reading);
        let made = Arc::new(Changes::new(compare(&before, &after), before, after));
        ui.data_mut(|data| data.insert_temp(id, (stamp, made.clone())));
        made
    })
}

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

/// True if another file is wanted.
fn choose(ui: &mut Ui, side: &str, game: &Game, version: &mut ComparedVersion) -> bool {
    let mut wants_file = false;
    let list = |ui: &mut Ui, label: &str, shown: &str, options: &mut dyn FnMut(&mut Ui)| {
        labelled(ui, label, |ui| {
            dropdown(
                ui,
                &format!("{side}: {label}"),
                None,
                shown,
                ui.available_width(),
                options,
            );
        })
    };
    let file = version
        .file
        .as_ref()
        .and_then(|(path, _)| path.file_name())
        .map(|name| name.display().to_string());
    list(
        ui,
        "File",
        file.as_deref().unwrap_or("This game"),
        &mut |ui| {
            if option(ui, "This game", file.is_none()) {
                version.file = None;
            }
            wants_file = option(ui, "Another file…", file.is_some());
        },
    );
    let edition = &mut version.edition;
    let dates = game.addenda_dates();
    let name = |as_of| match as_of {
        AsOf::Printed => "As printed".into(),
        AsOf::Day(day) => day.in_words(),
        AsOf::Latest => "Latest".to_owned(),
    };
    list(ui, "As of", &name(edition.as_of), &mut |ui| {
        for as_of in [AsOf::Printed]
            .into_iter()
            .chain(dates.iter().copied().map(AsOf::Day))
            .chain([AsOf::Latest])
        {
            if option(ui, &name(as_of), as_of == edition.as_of) {
                edition.as_of = as_of;
            }
        }
    });
    if !game.variants.is_empty() {
        let on: Vec<_> = edition
            .variants
            .iter()
            .map(|id| game.name_of(Kind::Variant, id))
            .collect();
        list(
            ui,
            "Variants",
            &if on.is_empty() {
                "None on".into()
            } else {
                listed(&on)
            },
            &mut |ui| {
                for id in game.variants.keys() {
                    let is_on = edition.variants.contains(id);
                    if option(ui, &game.name_of(Kind::Variant, id), is_on) {
                        edition.variants.retain(|other| other != id);
                        if !is_on {
                            edition.variants.push(id.clone());
                        }
                    }
                }
            },
        );
    }
    if game
        .scenarios
        .values()
        .any(|scenario| !scenario.changes.is_empty())
    {
        let shown = edition
            .scenario
            .as_ref()
            .or(game.scenarios.keys().next())
            .cloned();
        list(
            ui,
            "Scenario",
            &shown
                .as_ref()
                .map_or(String::new(), |id| game.name_of(Kind::Scenario, id)),
            &mut |ui| {
                for id in game.scenarios.keys() {
                    if option(
                        ui,
                        &game.name_of(Kind::Scenario, id),
                        shown.as_ref() == Some(id),
                    ) {
                        edition.scenario = Some(id.clone());
                    }
                }
            },
        );
    }
    wants_file
}
