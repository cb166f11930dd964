//! Leaving the open game, and the question about its unsaved work.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::safekeeping::recovery::Abandoned;
use crate::state::Project;
use crate::widgets;
use egui::{Context, Ui};
use sandtable_format::file::Source;
use std::path::PathBuf;

/// Where the designer is going from the open game.
pub enum Next {
    File(PathBuf),
    /// A new game, or a copy of a sample.
    Unsaved(Box<Source>),
    Recovered(Box<Abandoned>),
    StartPage,
    Tour,
    Quit,
}

struct UnsavedWork(Next);

enum Choice {
    Save,
    Cancel,
    DoNotSave,
}

impl Dialog for UnsavedWork {
    type Answer = Choice;

    fn ask(&mut self, ui: &mut Ui, session: Option<&Session>) -> Option<Self::Answer> {
        let game = session.map_or("the game", |session| session.project.game().title());
        widgets::title(ui, format!("Save the changes to {game}?"));
        ui.label("If you do not save them, they are lost.");
        widgets::answers(
            ui,
            [
                ("Save changes", Choice::Save),
                ("Cancel", Choice::Cancel),
                ("Don't save", Choice::DoNotSave),
            ],
        )
    }

    fn answer(self, choice: Choice, app: &mut App, ctx: &Context) {
        match choice {
            Choice::Save => app.save_then(Some(self.0), ctx),
            Choice::Cancel => {}
            Choice::DoNotSave => app.go_to(self.0, ctx),
        }
    }
}

/// The designer is quitting while a file is being exported.
struct UnfinishedExport;

impl Dialog for UnfinishedExport {
    /// Whether to quit.
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, "An export is not finished");
        ui.label("If you quit now, its file is not written.");
        widgets::answers(ui, [("Let it finish", false), ("Quit now", true)])
    }

    fn answer(self, quits: bool, app: &mut App, ctx: &Context) {
        if quits {
            app.exports.clear();
            app.go_to(Next::Quit, ctx);
        }
    }
}

impl App {
    /// Whether edits or play would be lost if the game were closed now.
    pub(in crate::app) fn has_unsaved_work(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.project.is_changed || session.has_unkept_play())
    }

    /// Goes on at once or, if there is unsaved work, asks first what is to become of it.
    pub(in crate::app) fn leave_for(&mut self, next: Next, ctx: &Context) {
        if self.has_unsaved_work() {
            self.open_dialog(UnsavedWork(next));
        } else {
            self.go_to(next, ctx);
        }
    }

    /// Goes on whether or not there is unsaved work.
    pub(super) fn go_to(&mut self, next: Next, ctx: &Context) {
        match next {
            Next::File(file) => self.open_file(&file),
            Next::Recovered(work) => self.recover(*work),
            Next::Unsaved(source) => self.begin(Project::new(*source)),
            Next::StartPage => self.end(),
            Next::Tour => self.begin_tour(),
            Next::Quit if !self.exports.is_empty() => self.open_dialog(UnfinishedExport),
            Next::Quit => {
                self.may_quit = true;
                ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        }
        ctx.request_repaint();
    }
}
