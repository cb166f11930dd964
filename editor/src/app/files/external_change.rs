//! A game's file that another program has changed.

use super::leaving::Next;
use super::merge_conflict::first_conflict;
use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::safekeeping::file_watch::Watch;
use crate::state::{Notice, OnDisk};
use crate::widgets::{self, Button, note};
use egui::{Context, Ui};
use sandtable_format::file::Source;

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
    pub fn new(text: Option<String>, then: Option<Next>) -> Self {
        Self {
            theirs: text.and_then(|text| as_game(&text)).map(Box::new),
            then,
        }
    }
}

impl Dialog for Clash {
    /// None leaves things as they are.
    type Answer = Option<Choice>;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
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
                if Button::new(name).unless(obstacle).clicked(ui) && chosen.is_none() {
                    chosen = Some(Some(choice));
                }
                note(ui, remark);
            });
        }
        chosen.or(widgets::answers(ui, [("Decide later", None)]))
    }

    fn answer(self, choice: Option<Choice>, app: &mut App, ctx: &Context) {
        let Some(choice) = choice else { return };
        let Some(Session { project, desk, .. }) = &mut app.session else {
            return;
        };
        match (choice, self.theirs, project.file.clone()) {
            (Choice::Load, Some(theirs), _) => project.reload(*theirs, desk),
            (Choice::Overwrite, _, Some(file)) => app.write_game(&file, self.then, ctx),
            _ => app.save_as(self.then, ctx),
        }
    }
}

fn as_game(text: &str) -> Option<Source> {
    let source = Source::parse(text).ok()?;
    if first_conflict(text).is_none() && source.document().child("format").is_some() {
        Some(source)
    } else {
        None
    }
}

impl App {
    /// Keeps a watch on the open game's file, and acts on what another program does to it.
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
        if !has_news {
            return;
        }
        let Some(Session { project, desk, .. }) = self.session.as_mut() else {
            return;
        };
        match project.look_at_file() {
            OnDisk::Same => {
                if project.is_file_broken {
                    project.is_file_broken = false;
                    desk.notice = None;
                }
            }
            OnDisk::Gone => {
                project.note_in_no_file();
                desk.notice = Some(Notice::problem(
                    "The game's file is gone. Save to write it again.",
                ));
            }
            OnDisk::Changed(text) if project.is_changed => self.open_dialog(Clash::new(text, None)),
            OnDisk::Changed(text) => match text.as_deref().and_then(as_game) {
                Some(theirs) => {
                    project.reload(theirs, desk);
                    desk.notice = Some(Notice::done(
                        "Another program changed the file, and it is loaded again.",
                    ));
                }
                // A file that is being typed in is often broken for a while.
                None => {
                    project.is_file_broken = true;
                    desk.notice = Some(Notice::problem(
                        "Another program has left the file unreadable. This window has the game as it was: Save writes it back.",
                    ));
                }
            },
        }
    }
}
