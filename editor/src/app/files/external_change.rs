//! A game's file that another program has changed, and the earlier saves of it.

use super::{Next, Purpose};
use crate::app::dialogs::Dialog;
use crate::app::{App, Session};
use crate::safekeeping::earlier_saves;
use crate::safekeeping::earlier_saves::EarlierSave;
use crate::safekeeping::file_watch::Watch;
use crate::state::{Notice, OnDisk};
use crate::widgets::{self, Button, Row, note};
use egui::{Context, Ui};
use sandtable_exchange::disk::Output;
use sandtable_exchange::disk::read_game;
use sandtable_format::file::Source;
use std::path::{Path, PathBuf};

/// Both the file and the window have changes.
pub struct Clash {
    /// Unless the file is no longer a game.
    theirs: Option<Box<Source>>,
    /// What a save that met the clash was to be followed by.
    then: Option<Next>,
}

#[derive(Clone, Copy)]
pub enum Choice {
    SaveElsewhere,
    Load,
    Overwrite,
}

impl Clash {
    fn new(text: Option<String>, then: Option<Next>) -> Self {
        Self {
            theirs: text.and_then(|text| as_game(&text)).map(Box::new),
            then,
        }
    }

    /// An answer of none leaves things as they are.
    pub fn ask(&self, ui: &mut Ui) -> Option<Option<Choice>> {
        widgets::title(ui, "Another program has changed the game's file");
        let unreadable = self
            .theirs
            .is_none()
            .then(|| "The file cannot be read as a game now.".to_owned());
        ui.label(
            unreadable
                .as_deref()
                .unwrap_or("This window has changes of its own, which are not saved."),
        );
        let choices = [
            (
                Choice::SaveElsewhere,
                "Save mine under another name…",
                "Both versions are kept.",
                None,
            ),
            (
                Choice::Load,
                "Load the file",
                "Undo brings yours back.",
                unreadable,
            ),
            (
                Choice::Overwrite,
                "Save mine over it",
                "Theirs becomes an earlier save.",
                None,
            ),
        ];
        let mut chosen = None;
        for (choice, name, remark, obstacle) in choices {
            ui.horizontal(|ui| {
                chosen = chosen.or(Button::new(name)
                    .unless(obstacle)
                    .clicked(ui)
                    .then_some(Some(choice)));
                note(ui, remark);
            });
        }
        chosen.or(widgets::answers(ui, [("Decide later", None)]))
    }
}

fn as_game(text: &str) -> Option<Source> {
    Source::parse(text).ok().filter(|source| {
        super::repair::first_conflict(text).is_none() && source.document().child("format").is_some()
    })
}

/// An answer of none closes the list.
pub fn ask_which_save(ui: &mut Ui, saves: &[EarlierSave]) -> Option<Option<PathBuf>> {
    widgets::title(ui, "Restore an earlier save");
    ui.label(match saves {
        [] => "There is none yet. Each time that you save, the version before is kept.",
        _ => "Click one to bring it into this window. Undo takes it back, and the file stays as it is until you save.",
    });
    let list = egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let is_chosen = |(save, place): &(&EarlierSave, usize)| {
                let name = format!("Saved on {}", save.time);
                Row::new(&name, &format!("{place} back"), false)
                    .show(ui, |_, _| {})
                    .clicked()
            };
            saves
                .iter()
                .zip(1..)
                .filter(is_chosen)
                .last()
                .map(|(save, _)| Some(save.copy.clone()))
        });
    list.inner.or(widgets::answers(ui, [("Close", None)]))
}

impl App {
    pub(in crate::app) fn follow_the_file(&mut self, ctx: &Context) {
        let file = self
            .session
            .as_ref()
            .and_then(|session| session.project.file.as_deref());
        if self.watch.as_ref().map(|watch| &*watch.file) != file {
            self.watch = file.map(|file| Watch::start(file, ctx.clone()));
        }
        // The news waits while a question is being answered, or something is being dragged.
        let is_free = !self.is_asking() && !ctx.input(|input| input.pointer.any_down());
        let has_news = is_free && self.watch.as_ref().is_some_and(Watch::has_news);
        let Some(Session { project, desk, .. }) = self.session.as_mut().filter(|_| has_news) else {
            return;
        };
        match project.look_at_file() {
            OnDisk::Same if std::mem::take(&mut project.is_file_broken) => desk.notice = None,
            OnDisk::Same => {}
            OnDisk::Gone => {
                project.note_in_no_file();
                desk.notice = Some(Notice::problem(
                    "The game's file is gone. Save to write it again.",
                ));
            }
            OnDisk::Changed(text) => match Clash::new(text, None) {
                Clash {
                    theirs: Some(theirs),
                    ..
                } if !project.is_changed => {
                    project.reload(*theirs, desk);
                    desk.notice = Some(Notice::done(
                        "Another program changed the file, and it is loaded again.",
                    ));
                }
                // A file that is being typed in is often broken for a while.
                _ if !project.is_changed => {
                    project.is_file_broken = true;
                    desk.notice = Some(Notice::problem(
                        "Another program has left the file unreadable. This window has the game as it was: Save writes it back.",
                    ));
                }
                clash => self.dialog = Some(Dialog::Clash(clash)),
            },
        }
    }

    pub(in crate::app) fn answer_clash(
        &mut self,
        Clash { theirs, then }: Clash,
        choice: Choice,
        ctx: &Context,
    ) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        match (choice, theirs, project.file.clone()) {
            (Choice::Load, Some(theirs), _) => project.reload(*theirs, desk),
            (Choice::Overwrite, _, Some(file)) => self.write_game(&file, then, ctx),
            _ => self.choose_file(Purpose::Save { then }, ctx),
        }
    }

    /// Asks first if it would replace what another program has written.
    pub(in crate::app) fn save_game(&mut self, file: &Path, then: Option<Next>, ctx: &Context) {
        let Some(Session { project, .. }) = &self.session else {
            return;
        };
        let is_own = project
            .file
            .as_ref()
            .is_some_and(|own| sandtable_exchange::disk::is_same_file(own, file));
        match is_own.then(|| project.look_at_file()) {
            Some(OnDisk::Changed(text)) => {
                self.dialog = Some(Dialog::Clash(Clash::new(text, then)))
            }
            _ => self.write_game(file, then, ctx),
        }
    }

    fn write_game(&mut self, file: &Path, then: Option<Next>, ctx: &Context) {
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
            Err(error) => {
                self.dialog = Some(Dialog::NotSaved {
                    cause: format!("{}: {error}", file.display()),
                    then,
                })
            }
        }
    }

    pub(in crate::app) fn offer_earlier_saves(&mut self) {
        let file = self
            .session
            .as_ref()
            .and_then(|session| session.project.file.as_ref());
        let saves = self
            .safe
            .as_ref()
            .zip(file)
            .map(|(safe, file)| earlier_saves::list(&safe.folder, file));
        self.dialog = Some(Dialog::EarlierSaves(saves.unwrap_or_default()));
    }

    pub(in crate::app) fn restore(&mut self, copy: &Path) {
        let Some(Session { project, desk, .. }) = &mut self.session else {
            return;
        };
        match read_game(copy) {
            Ok(source) => {
                project.replace_text("Restore an earlier save", source, desk);
                desk.notice = Some(Notice::done(
                    "The earlier save is on show. Save to keep it, or undo.",
                ));
            }
            Err(error) => {
                let text = crate::words::cannot_read(copy, &error);
                self.dialog = Some(Dialog::Problem {
                    title: "This save cannot be restored",
                    text,
                });
            }
        }
    }
}
