//! One open game with all that shows it. Only here are queued actions carried out.

use super::{bars, target};
use crate::command::Command;
use crate::state::{Action, Desk, Project, Scope, Workspace};
use crate::workspaces::{self, Views};

pub struct Session {
    pub project: Project,
    pub desk: Desk,
    pub views: Views,
}

impl Session {
    pub fn new(project: Project) -> Self {
        let mut desk = Desk::new();
        desk.prune(&project);
        Self { project, desk, views: Views::default() }
    }

    /// Returns the commands that were asked for.
    pub fn show(&mut self, ui: &mut egui::Ui) -> Vec<Command> {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.desk.notice = None;
        }
        self.ready_playtest();
        let seen = (self.project.revision, self.desk.outline());
        let mut commands = Vec::from_iter(bars::context_bar(ui, self));
        commands.extend(self.with_scope(|scope, views| {
            target::banner(ui, scope);
            bars::status_bar(ui, scope);
            workspaces::show(ui, scope, views);
        }));
        // Panels that were drawn before the change have yet to show it.
        if seen != (self.project.revision, self.desk.outline()) {
            ui.ctx().request_repaint();
        }
        commands
    }

    /// Brings the playtest up to date with the game, if it is on show.
    pub fn ready_playtest(&mut self) {
        self.project.set_playing(self.desk.workspace == Workspace::Playtest);
        if self.desk.workspace == Workspace::Playtest && !self.views.is_playing(&self.project) {
            // Otherwise a save during the playtest would change ids under it.
            self.project.settle_new_ids(&mut self.desk);
            self.views.start_playtest(&self.project, &mut self.desk);
        }
    }

    /// Carries out what `queue` asks for, but for commands, which are returned.
    pub fn with_scope(&mut self, queue: impl FnOnce(&mut Scope, &mut Views)) -> Vec<Command> {
        let (mut actions, mut commands) = (Vec::new(), Vec::new());
        queue(&mut Scope { project: &self.project, desk: &mut self.desk, actions: &mut actions }, &mut self.views);
        for action in actions {
            match action {
                Action::Run(command) => commands.push(command),
                Action::Edit { name, gesture, work } => self.project.edit(&name, gesture, work, &mut self.desk),
                Action::Abandon(gesture) => self.project.abandon(gesture),
                Action::ShowEdition(edition) => self.project.show(edition),
                Action::ChooseTarget(target) => self.project.choose_target(target),
                // An example is at fault where its play stops.
                Action::Reveal(finding) if finding.code == "broken-example" => {
                    let example = self.project.game().examples.get_index_of(finding.path.parent().last());
                    commands.extend(example.map(Command::PlayExample));
                }
                Action::Reveal(finding) => {
                    self.project.show_scenario_of(&finding);
                    self.desk.reveal(&self.project, &finding);
                }
            }
        }
        self.desk.prune(&self.project);
        commands
    }
}
