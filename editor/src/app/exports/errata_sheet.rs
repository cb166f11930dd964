//! The dialog that gives out the errata sheet or the living rulebook.

use super::controls::{choose, choose_date, either};
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Notice, Project};
use crate::widgets::{self, note};
use egui::{Context, Ui};
use sandtable_exchange::disk::Output;
use sandtable_exchange::print::publish::{Format, Part, Publication, Published};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::Day;
use std::path::{Path, PathBuf};

struct Publishing(Publication);

impl Dialog for Publishing {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        show_choices(ui, &mut self.0, &session?.project);
        widgets::answers(ui, [("Export…", true), ("Cancel", false)])
    }

    fn answer(self, goes_on: bool, app: &mut App, ctx: &Context) {
        if goes_on {
            app.choose_file(self, ctx);
        }
    }
}

impl Purpose for Publishing {
    fn file_type(&self) -> (&'static str, &'static str) {
        let noun = match self.0.part {
            Part::Errata => "errata sheet",
            Part::Rules => "rulebook",
        };
        (noun, self.0.format.extension())
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        let part = match self.0.part {
            Part::Errata => "errata",
            Part::Rules => "rules",
        };
        game.with_extension(format!("{part}.{}", self.0.format.extension()))
    }

    fn has_extension(&self, file: &Path) -> bool {
        Format::of_file(file).is_some()
    }

    fn give_up(self: Box<Self>, app: &mut App) {
        app.open_dialog(*self);
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        app.export_text(self.0, &file);
    }
}

fn show_choices(ui: &mut Ui, publication: &mut Publication, project: &Project) {
    let Publication {
        part,
        format,
        since,
        edition,
    } = publication;
    let dates = project.game().addenda_dates();
    widgets::title(ui, "Export errata or living rules");
    let parts = [
        (Part::Errata, "Errata sheet"),
        (Part::Rules, "Living rules"),
    ];
    either(ui, "What", part, &parts);
    let formats = [
        (Format::Html, "Web page (HTML)"),
        (Format::Markdown, "Markdown"),
    ];
    either(ui, "Format", format, &formats);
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
    let about = match (*part, *since) {
        (Part::Errata, None) => "Every entry by date, with its changes to the game in words.",
        (Part::Errata, Some(_)) => {
            "The entries of that day and later, with their changes in words."
        }
        (Part::Rules, None) => {
            "The rulebook with its values filled in, and a bar beside each change."
        }
        (Part::Rules, Some(_)) => {
            "The sections changed on that day or later, with old words struck out."
        }
    };
    note(ui, about);
}

impl App {
    /// The choices start at the date that the editor shows.
    pub(in crate::app) fn offer_errata_export(&mut self) {
        let as_of = self
            .session
            .as_ref()
            .map_or(AsOf::Latest, |session| session.project.edition.as_of);
        let edition = Edition {
            as_of,
            ..Edition::default()
        };
        self.open_dialog(Publishing(Publication {
            edition,
            ..Publication::default()
        }));
    }

    fn export_text(&mut self, mut publication: Publication, file: &Path) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        // A name that ends in the other format's extension is the designer's last word on it.
        publication.format = Format::of_file(file).unwrap_or(publication.format);
        let Published {
            text,
            mut faults,
            warnings,
        } = publication.of(project.history().document(), project.album.clone());
        faults.extend(warnings);
        match project.guard().write(file, Output::Export, &text) {
            Err(error) => {
                let text = format!("{}: {error}", file.display());
                self.show_problem("Nothing was exported", text);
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
                self.show_problem("Some entries need mending", text);
            }
        }
    }
}
