//! One open game with all that shows it. Only here are queued actions carried out.

mod records;

use crate::canvas::Gallery;
use crate::safekeeping::playtests::PlayKeeper;
use crate::state::Command;
use crate::state::{
    Action, Desk, Notice, OverriddenStep, Project, Question, Scope, Work, Workspace,
};
use crate::workspaces::Views;
use sandtable_format::edit::{Gesture, Parts};
use sandtable_format::layers::Layer;
use std::path::PathBuf;

pub struct Session {
    pub project: Project,
    pub desk: Desk,
    pub views: Views,
    pub gallery: Gallery,
    pub tour: Option<Tour>,
    pub play_store: Option<PlayStore>,
    /// What was last asked of the Export dialog.
    pub last_export: sandtable_exchange::print::Choices,
    /// The file that units were last imported from.
    pub last_spreadsheet: Option<PathBuf>,
    last_edit: Option<LastEdit>,
}

/// How far the guided tour has got.
#[derive(Default)]
pub struct Tour {
    pub step: usize,
    /// How far the card has been dragged from its corner.
    pub shift: egui::Vec2,
}

/// Where the open game's playtests are written.
pub struct PlayStore {
    /// The game's file when this was set up. A sample has none.
    pub game: Option<PathBuf>,
    pub keeper: PlayKeeper,
    /// The playtests' count of changes when they were last handed to the keeper.
    pub kept: Option<u64>,
    pub has_failed: bool,
}

/// What a panel has asked for that only the window can do.
pub enum WindowRequest {
    Run(Command),
    Task(crate::state::WindowTask),
}

/// An edit that may yet go on, and so has not been asked about.
struct LastEdit {
    name: String,
    gesture: Gesture,
    /// The field that it is being typed in, once that is known.
    field: Option<egui::Id>,
    is_whole: bool,
}

impl Session {
    pub fn new(project: Project) -> Self {
        let mut desk = Desk::default();
        desk.prune(&project);
        Self {
            project,
            desk,
            views: Views::default(),
            gallery: Gallery::default(),
            tour: None,
            play_store: None,
            last_export: Default::default(),
            last_spreadsheet: None,
            last_edit: None,
        }
    }

    /// Whether there is play that would be lost with the window, as that of a new game with no file would.
    pub fn has_unkept_play(&self) -> bool {
        self.play_store
            .as_ref()
            .is_none_or(|store| store.has_failed)
            && self.views.playtests.has_play()
    }

    /// Once an edit has ended, asks which version is meant if an addendum overrides it.
    pub fn ask_about_ended_edit(&mut self, ctx: &egui::Context) {
        if self.has_edit_ended(ctx) {
            self.ask_which_is_meant();
        }
    }

    fn has_edit_ended(&mut self, ctx: &egui::Context) -> bool {
        let Some(last) = &mut self.last_edit else {
            return false;
        };
        let field = if ctx.text_edit_focused() {
            ctx.memory(|memory| memory.focused())
        } else {
            None
        };
        last.field = last.field.or(field);
        last.is_whole
            || !(ctx.input(|input| input.pointer.any_down())
                || (field.is_some() && field == last.field))
    }

    /// True if an addendum overrides the last edit, so that there is something to ask.
    fn ask_which_is_meant(&mut self) -> bool {
        let Some(LastEdit { name, gesture, .. }) = self.last_edit.take() else {
            return false;
        };
        let Some(overridden) = self.project.history().overridden_edit() else {
            return false;
        };
        self.desk.question = Some(Question::WhichIsMeant(Box::new(OverriddenStep {
            name,
            gesture,
            overridden,
        })));
        self.desk.notice = None;
        true
    }

    fn edit(&mut self, name: String, part_of: Option<Gesture>, work: Work) {
        let gesture = part_of.unwrap_or_else(|| self.desk.new_gesture());
        // Once another edit has followed it, an edit can no longer be moved into an addendum.
        if self
            .last_edit
            .as_ref()
            .is_some_and(|last| last.gesture != gesture)
            && self.ask_which_is_meant()
        {
            return;
        }
        self.project.edit(
            &name,
            gesture,
            self.project.editing().cloned(),
            work,
            &mut self.desk,
        );
        self.last_edit = Some(LastEdit {
            name,
            gesture,
            field: None,
            is_whole: part_of.is_none(),
        });
    }

    fn redirect(
        &mut self,
        OverriddenStep {
            name,
            gesture,
            overridden,
        }: OverriddenStep,
    ) {
        let layer = Layer::Addendum(overridden.entry);
        self.project.abandon(gesture);
        self.desk.notice = Some(Notice::done(format!(
            "The {} has the edit.",
            layer.describe(self.project.game())
        )));
        let work: Work = Box::new(move |edit, _| edit.carry_out(&overridden.meant));
        self.project
            .edit(&name, gesture, Some(layer), work, &mut self.desk);
    }

    /// Brings the playtest up to date with the game, if it is on show. With a window to wake, it does
    /// not wait for a large game.
    pub fn ready_playtest(&mut self, window: Option<&egui::Context>) {
        self.project.set_playing(self.desk.workspace.is_for_play());
        // Names are left out as they are drawn. Play always shows the whole map.
        let parts = Parts {
            names: true,
            ..crate::state::MapLayer::parts_where(|layer| self.desk.shows(layer))
        };
        self.project
            .draw_only(if self.desk.workspace.is_for_play() {
                Parts::ALL
            } else {
                parts
            });
        if self.desk.workspace == Workspace::Playtest
            && !self.views.playtests.is_up_to_date(&self.project)
        {
            // Otherwise a save during the playtest would change ids under it.
            self.project.settle_new_ids(&mut self.desk);
            self.pass_on_renames();
            match window {
                Some(window) => self.views.playtests.take_up_soon(&self.project, window),
                None => self.views.playtests.take_up(&self.project),
            }
            let Some(playtest) = self.views.playtest() else {
                return;
            };
            if self.desk.notice.is_none()
                && playtest.earlier().is_some()
                && playtest.timeline().misfit().is_none()
            {
                let text = "Your play has been replayed on the game as it now stands, and it fits.";
                self.desk.notice = Some(Notice::done(text));
            }
        }
    }

    /// Tells the playtests of the ids that have changed.
    pub(super) fn pass_on_renames(&mut self) {
        for (old, new) in self.project.take_renames() {
            self.views.playtests.note_rename(&old, &new);
        }
    }

    /// Carries out what `queue` asks for, but for commands, which are returned.
    pub fn with_scope(&mut self, queue: impl FnOnce(&mut Scope, &mut Views)) -> Vec<WindowRequest> {
        let mut actions = Vec::new();
        let mut commands = Vec::new();
        queue(
            &mut Scope {
                project: &self.project,
                desk: &mut self.desk,
                actions: &mut actions,
            },
            &mut self.views,
        );
        for action in actions {
            match action {
                Action::Run(command) => commands.push(WindowRequest::Run(command)),
                Action::Window(task) => commands.push(WindowRequest::Task(task)),
                Action::Edit {
                    name,
                    gesture,
                    work,
                } => self.edit(name, gesture, work),
                Action::EditFile {
                    name,
                    gesture,
                    work,
                } if !self.ask_which_is_meant() => {
                    let gesture = gesture.unwrap_or_else(|| self.desk.new_gesture());
                    self.project
                        .edit(&name, gesture, None, work, &mut self.desk)
                }
                Action::EditFile { .. } => {}
                Action::Redirect(unsettled) => self.redirect(*unsettled),
                Action::Watch { name, record } => self.watch(&name, &record),
                Action::TryValues(path) => {
                    self.desk.go_to(Workspace::Balance);
                    self.views.balance.try_values(&self.project, &path);
                }
                Action::Visit(path) => self.desk.visit(&self.project, &path),
                Action::Abandon(gesture) => self.project.abandon(gesture),
                Action::ShowEdition(edition) => self.project.show(edition),
                Action::ChooseTarget(target) => self.project.choose_target(target),
                // An example is at fault where its play stops.
                Action::Reveal(finding) if finding.code == "broken-example" => {
                    let example = self
                        .project
                        .game()
                        .examples
                        .get_index_of(finding.path.parent().last());
                    commands.extend(example.map(Command::PlayExample).map(WindowRequest::Run));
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
