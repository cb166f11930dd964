//! Drawing the open game: its bars, and the workspace between them.

use super::bars::{context_bar, edit_target, status_bar};
use super::session::{Session, WindowRequest};
use crate::state::{Notice, Workspace};
use crate::widgets::folding;
use crate::workspaces;
use sandtable_playtest::Playtest;

impl Session {
    /// The playtest, while its workspace is the one on show.
    pub fn playtest_on_show(&self) -> Option<&Playtest> {
        if self.desk.workspace == Workspace::Playtest {
            self.views.playtest()
        } else {
            None
        }
    }

    /// Returns the commands that were asked for.
    pub fn show(&mut self, ui: &mut egui::Ui) -> Vec<WindowRequest> {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.desk.notice = None;
        }
        if let Some(failure) = self.gallery.open(ui.ctx(), &self.project) {
            self.desk.notice = Some(Notice::problem(failure));
        }
        self.ready_playtest(Some(ui.ctx()));
        self.views.played.follow(self.project.file.as_deref());
        let seen = (self.project.revision, self.desk.appearance());
        let mut commands = Vec::new();
        if !folding::is_map_only(ui.ctx()) {
            commands.extend(context_bar::show(ui, self).map(WindowRequest::Run));
        }
        commands.extend(self.with_scope(|scope, views| {
            context_bar::lock_banner(ui, scope.project);
            edit_target::banner(ui, scope);
            status_bar::show(ui, scope);
            workspaces::show(ui, scope, views);
        }));
        self.ask_about_ended_edit(ui.ctx());
        // Panels that were drawn before the change have yet to show it.
        if seen != (self.project.revision, self.desk.appearance()) {
            ui.ctx().request_repaint();
        }
        commands
    }
}
