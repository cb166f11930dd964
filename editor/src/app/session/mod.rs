//! One open game with all that shows it. Only here are queued actions carried out.

mod records;

use crate::canvas::Gallery;
use crate::safekeeping::playtests::PlayKeeper;
use crate::state::{
    Action, Command, Desk, MapLayer, Notice, OverriddenStep, Project, Question, Scope, Work,
    Workspace,
};
use crate::workspaces::Views;
use sandtable_format::edit::{Gesture, Parts};
use sandtable_format::layers::Layer;
use std::path::PathBuf;

/// A game that is open in the editor, with the designer's place in it.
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
    /// It is no part of a drag or an entry, and so has ended already.
    is_whole: bool,
}

impl Session {
    /// Opens on the map, with nothing selected.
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
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        let is_typing = field.is_some() && field == last.field;
        last.is_whole || !(is_dragging || is_typing)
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
        let last = self.last_edit.as_ref();
        if last.is_some_and(|last| last.gesture != gesture) {
            let has_asked = self.ask_which_is_meant();
            if has_asked {
                return;
            }
        }
        let layer = self.project.editing().cloned();
        self.project
            .edit(&name, gesture, layer, work, &mut self.desk);
        self.last_edit = Some(LastEdit {
            name,
            gesture,
            field: None,
            is_whole: part_of.is_none(),
        });
    }

    fn edit_file(&mut self, name: &str, part_of: Option<Gesture>, work: Work) {
        let has_asked = self.ask_which_is_meant();
        if has_asked {
            return;
        }
        let gesture = part_of.unwrap_or_else(|| self.desk.new_gesture());
        self.project.edit(name, gesture, None, work, &mut self.desk);
    }

    /// Takes an edit back, and makes it in the addendum that overrides it.
    fn redirect(&mut self, step: OverriddenStep) {
        let OverriddenStep {
            name,
            gesture,
            overridden,
        } = step;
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
        self.project.draw_only(self.parts_to_draw());
        if self.desk.workspace != Workspace::Playtest
            || self.views.playtests.is_up_to_date(&self.project)
        {
            return;
        }
        // Otherwise a save during the playtest would change ids under it.
        self.project.settle_new_ids(&mut self.desk);
        self.pass_on_renames();
        match window {
            Some(window) => self.views.playtests.take_up_soon(&self.project, window),
            None => self.views.playtests.take_up(&self.project),
        }
        if let Some(playtest) = self.views.playtest()
            && self.desk.notice.is_none()
            && playtest.earlier().is_some()
            && playtest.timeline().misfit().is_none()
        {
            let text = "Your play has been replayed on the game as it now stands, and it fits.";
            self.desk.notice = Some(Notice::done(text));
        }
    }

    /// Play always shows the whole map.
    fn parts_to_draw(&self) -> Parts {
        if self.desk.workspace.is_for_play() {
            return Parts::ALL;
        }
        Parts {
            // Hidden names stay in the scenery, and are left out as it is drawn.
            names: true,
            ..MapLayer::parts_where(|layer| self.desk.shows(layer))
        }
    }

    /// Tells the playtests of the ids that have changed.
    pub(super) fn pass_on_renames(&mut self) {
        for (old, new) in self.project.take_renames() {
            self.views.playtests.note_rename(&old, &new);
        }
    }

    /// Carries out what `queue` asks for, and returns what only the window can do.
    pub fn with_scope(&mut self, queue: impl FnOnce(&mut Scope, &mut Views)) -> Vec<WindowRequest> {
        let mut actions = Vec::new();
        let mut scope = Scope {
            project: &self.project,
            desk: &mut self.desk,
            actions: &mut actions,
        };
        queue(&mut scope, &mut self.views);
        let mut requests = Vec::new();
        for action in actions {
            self.carry_out_action(action, &mut requests);
        }
        self.desk.prune(&self.project);
        requests
    }

    fn carry_out_action(&mut self, action: Action, requests: &mut Vec<WindowRequest>) {
        match action {
            Action::Run(command) => requests.push(WindowRequest::Run(command)),
            Action::Window(task) => requests.push(WindowRequest::Task(task)),
            Action::Edit {
                name,
                gesture,
                work,
            } => self.edit(name, gesture, work),
            Action::EditFile {
                name,
                gesture,
                work,
            } => self.edit_file(&name, gesture, work),
            Action::Redirect(step) => self.redirect(*step),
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
                let examples = &self.project.game().examples;
                if let Some(index) = examples.get_index_of(finding.path.parent().last()) {
                    requests.push(WindowRequest::Run(Command::PlayExample(index)));
                }
            }
            Action::Reveal(finding) => {
                self.project.show_scenario_of(&finding);
                self.desk.reveal(&self.project, &finding);
            }
        }
    }
}
