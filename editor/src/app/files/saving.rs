//! Saving the game, and the dialog for a save that failed.

use super::external_change::Clash;
use super::leaving::Next;
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::safekeeping::earlier_saves;
use crate::state::{Notice, OnDisk};
use crate::theme::colors;
use crate::widgets;
use egui::{Context, RichText, Ui};
use sandtable_exchange::disk::Output;
use std::path::{Path, PathBuf};

/// A file is being chosen to save the game in.
pub struct SaveGame {
    /// Where the designer goes once it is saved.
    pub then: Option<Next>,
}

impl Purpose for SaveGame {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("game", "toml")
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn saves_the_game(&self) -> bool {
        true
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.save_game(&file, self.then, ctx);
    }
}

struct NotSaved {
    cause: String,
    then: Option<Next>,
}

impl Dialog for NotSaved {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "The game was not saved");
        ui.label(RichText::new(&self.cause).color(colors(ui).error));
        ui.label("Your changes are still in this window, and the file is as it was.");
        widgets::answers(ui, [("Save somewhere else…", true), ("Cancel", false)])
    }

    fn answer(self, saves_elsewhere: bool, app: &mut App, ctx: &Context) {
        if saves_elsewhere {
            app.save_as(self.then, ctx);
        }
    }
}

impl App {
    /// Saves the game, asking for a file if it has none. Only once it is saved does the window go on to `then`.
    pub(in crate::app) fn save_then(&mut self, then: Option<Next>, ctx: &Context) {
        match self
            .session
            .as_ref()
            .and_then(|session| session.project.file.clone())
        {
            Some(file) => self.save_game(&file, then, ctx),
            None => self.save_as(then, ctx),
        }
    }

    /// As [`Self::save_then`], but it always asks for a file.
    pub(in crate::app) fn save_as(&mut self, then: Option<Next>, ctx: &Context) {
        self.choose_file(SaveGame { then }, ctx);
    }

    /// Asks first if it would replace what another program has written.
    fn save_game(&mut self, file: &Path, then: Option<Next>, ctx: &Context) {
        let Some(Session { project, .. }) = &self.session else {
            return;
        };
        let is_own = project
            .file
            .as_ref()
            .is_some_and(|own| sandtable_exchange::disk::is_same_file(own, file));
        if is_own && let OnDisk::Changed(text) = project.look_at_file() {
            self.open_dialog(Clash::new(text, then));
        } else {
            self.write_game(file, then, ctx);
        }
    }

    pub(super) fn write_game(&mut self, file: &Path, then: Option<Next>, ctx: &Context) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        let copied = match (&self.safe, project.guard().check(file, Output::Game)) {
            (Some(safe), Ok(())) => earlier_saves::keep(&safe.folder, file),
            _ => Ok(()),
        };
        match project.save(file, desk) {
            Ok(()) => {
                desk.notice = Some(match copied {
                    Ok(()) => Notice::done(format!("Saved to {}.", file.display())),
                    Err(error) => Notice::problem(format!(
                        "Saved, but no copy of the version before could be kept: {error}."
                    )),
                });
                if let Some(file) = &project.file {
                    self.preferences.remember(file);
                }
                if let Some(next) = then {
                    self.go_to(next, ctx);
                }
            }
            Err(error) => self.open_dialog(NotSaved {
                cause: format!("{}: {error}", file.display()),
                then,
            }),
        }
    }
}
