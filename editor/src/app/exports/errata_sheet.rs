//! The dialog that gives out the errata sheet or the living rulebook.

use crate::app::dialogs::Dialog;
use crate::app::{App, Session};
use crate::state::{Notice, Project};
use crate::widgets::{self, dropdown, labelled, note, option, segmented};
use egui::Ui;
use sandtable_exchange::disk::Output;
use sandtable_exchange::print::publish::{Format, Part, Publication, Published};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::Day;
use std::path::Path;

pub fn show_choices(ui: &mut Ui, publication: &mut Publication, project: &Project) {
    let Publication {
        part,
        format,
        since,
        edition,
    } = publication;
    let dates = project.game().addenda_dates();
    widgets::title(ui, "Export errata or living rules");
    labelled(ui, "What", |ui| {
        let parts = [
            (Part::Errata, "Errata sheet"),
            (Part::Rules, "Living rules"),
        ];
        *part = segmented(ui, ui.available_width(), &parts, Some(*part)).unwrap_or(*part);
    });
    labelled(ui, "Format", |ui| {
        let formats = [
            (Format::Html, "Web page (HTML)"),
            (Format::Markdown, "Markdown"),
        ];
        *format = segmented(ui, ui.available_width(), &formats, Some(*format)).unwrap_or(*format);
    });
    choose_date(ui, "Up to", &mut edition.as_of, &dates);
    since.take_if(|day| !edition.as_of.covers(*day));
    let starts = [None].into_iter().chain(
        dates
            .iter()
            .copied()
            .filter(|&day| edition.as_of.covers(day))
            .map(Some),
    );
    choose(ui, "Extent", since, starts, |since: Option<Day>| {
        since.map_or("In full".into(), |day| format!("Since {}", day.in_words()))
    });
    note(
        ui,
        match (*part, since.is_some()) {
            (Part::Errata, false) => "Every entry by date, with its changes to the game in words.",
            (Part::Errata, true) => {
                "The entries of that day and later, with their changes in words."
            }
            (Part::Rules, false) => {
                "The rulebook with its values filled in, and a bar beside each change."
            }
            (Part::Rules, true) => {
                "The sections changed on that day or later, with old words struck out."
            }
        },
    );
}

pub(in crate::app) fn choose_date(ui: &mut Ui, label: &str, chosen: &mut AsOf, dates: &[Day]) {
    let all = [AsOf::Latest]
        .into_iter()
        .chain(dates.iter().rev().map(|&day| AsOf::Day(day)))
        .chain([AsOf::Printed]);
    choose(ui, label, chosen, all, |as_of| match as_of {
        AsOf::Latest => "The latest entry".into(),
        AsOf::Day(day) => day.in_words(),
        AsOf::Printed => "As printed".into(),
    });
}

pub(in crate::app) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    choices: impl Iterator<Item = T>,
    name: impl Fn(T) -> String,
) {
    labelled(ui, label, |ui| {
        dropdown(
            ui,
            label,
            None,
            &name(*chosen),
            ui.available_width(),
            |ui| {
                for choice in choices {
                    if option(ui, &name(choice), choice == *chosen) {
                        *chosen = choice;
                    }
                }
            },
        );
    });
}

impl App {
    /// The choices start at the date that the editor shows.
    pub(in crate::app) fn offer_export(&mut self) {
        let as_of = self
            .session
            .as_ref()
            .map_or(AsOf::Latest, |session| session.project.edition.as_of);
        let edition = Edition {
            as_of,
            ..Edition::default()
        };
        self.dialog = Some(Dialog::Export(Publication {
            edition,
            ..Publication::default()
        }));
    }

    pub(in crate::app) fn export(&mut self, mut publication: Publication, file: &Path) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        // A name that ends in the other format's extension is the designer's last word on it.
        publication.format = Format::of_file(file).unwrap_or(publication.format);
        let Published { text, faults } = publication.of(project.history().document());
        match project.guard().write(file, Output::Export, &text) {
            Err(error) => {
                let text = format!("{}: {error}", file.display());
                self.dialog = Some(Dialog::Problem {
                    title: "Nothing was exported",
                    text,
                });
            }
            Ok(()) if faults.is_empty() => {
                desk.notice = Some(Notice::done(format!("Exported to {}.", file.display())))
            }
            Ok(()) => {
                let text = format!(
                    "{} is written, but:\n\n{}",
                    file.display(),
                    faults.join("\n")
                );
                self.dialog = Some(Dialog::Problem {
                    title: "Some entries need mending",
                    text,
                });
            }
        }
    }
}
