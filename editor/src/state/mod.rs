//! What the editor knows. Panels read the [`Project`], change the [`Desk`] as they please, and
//! queue [`Action`]s for anything more.

pub mod addenda;
mod amendments;
mod asking;
pub mod balance;
mod camera;
mod checking;
mod command;
mod desk;
pub mod drafting;
mod following;
mod layer;
mod picture_watch;
mod piles_in_play;
mod placement;
mod playtest_screen;
mod playtests;
mod project;
mod reveal;
mod rules;
mod saving;
mod seeking;
mod target;
pub mod tool;
mod tracing;
pub mod units;
mod view;

pub use amendments::changed_by;
pub use asking::{AskingDesk, Topic, Yardstick};
pub use camera::Camera;
pub use checking::Checker;
pub use command::Command;
pub use desk::{Desk, Notice, Selection, Workspace};
pub use layer::Layer;
pub use piles_in_play::{PilesInPlay, face_of};
pub use placement::Placement;
pub use playtest_screen::{Pace, PlaytestScreen};
pub use playtests::Playtests;
pub use project::Project;
pub use rules::{Named, Page, PastePreview, Question, RulesDesk, Unsettled};
pub use sandtable_exchange::disk::read_file;
pub use sandtable_scene::Pile;
pub use saving::OnDisk;
pub use tool::Tool;
pub use tracing::{Aligning, Proofing, TracingDesk};
pub use view::View;

use sandtable_check::Finding;
use sandtable_format::document::Path;
use sandtable_format::edit::{Edit, Gesture, Outcome};
use sandtable_format::layers::Edition;
use sandtable_format::model::{Game, ScenarioId};

/// A transaction. It may also change the desk, to select what it has made.
pub type Work = Box<dyn FnOnce(&mut Edit, &mut Desk) -> Outcome>;

pub enum Action {
    Run(Command),
    Edit {
        name: String,
        gesture: Option<Gesture>,
        work: Work,
    },
    /// An edit of the file itself, whichever layer is being edited.
    EditFile {
        name: String,
        gesture: Option<Gesture>,
        work: Work,
    },
    Abandon(Gesture),
    /// Make the last edit, which an addendum overrides, in that addendum instead.
    Redirect(Box<Unsettled>),
    ShowEdition(Edition),
    /// Without a layer, edits go to the printed game.
    ChooseTarget(Option<sandtable_format::layers::Layer>),
    /// Go to what a finding is about.
    Reveal(Box<Finding>),
    /// Play a record from its start in the playtest.
    Watch {
        name: String,
        record: String,
    },
    /// Go to where a value is edited.
    Visit(Path),
}

/// What a panel is given.
pub struct Scope<'a> {
    pub project: &'a Project,
    pub desk: &'a mut Desk,
    pub actions: &'a mut Vec<Action>,
}

impl<'a> Scope<'a> {
    pub fn game(&self) -> &'a Game {
        self.project.game()
    }

    pub fn scenario_id(&self) -> Option<ScenarioId> {
        self.project.in_force.scenario_id.clone()
    }

    pub fn run(&mut self, command: Command) {
        self.actions.push(Action::Run(command));
    }

    /// Queues one undo step.
    pub fn edit(
        &mut self,
        name: impl Into<String>,
        work: impl FnOnce(&mut Edit, &mut Desk) -> Outcome + 'static,
    ) {
        self.actions.push(Action::Edit {
            name: name.into(),
            gesture: None,
            work: Box::new(work),
        });
    }

    /// Queues one undo step that goes to the file itself, whichever layer is being edited.
    pub fn edit_file(
        &mut self,
        name: impl Into<String>,
        work: impl FnOnce(&mut Edit, &mut Desk) -> Outcome + 'static,
    ) {
        self.actions.push(Action::EditFile {
            name: name.into(),
            gesture: None,
            work: Box::new(work),
        });
    }

    /// Queues part of a drag or of the typing in a field, which together make one undo step.
    pub fn edit_within(
        &mut self,
        gesture: Gesture,
        name: impl Into<String>,
        work: impl FnOnce(&mut Edit, &mut Desk) -> Outcome + 'static,
    ) {
        self.actions.push(Action::Edit {
            name: name.into(),
            gesture: Some(gesture),
            work: Box::new(work),
        });
    }

    /// Queues an edit of the scenario on show.
    pub fn edit_scenario(
        &mut self,
        name: impl Into<String>,
        work: impl FnOnce(&mut Edit, &mut Desk, &ScenarioId) -> Outcome + 'static,
    ) {
        match self.scenario_id() {
            Some(id) => self.edit(name, move |edit, desk| work(edit, desk, &id)),
            None => {
                self.desk.notice = Some(Notice::problem(
                    "The game has no scenario yet. Add one in the Schedule.",
                ))
            }
        }
    }
}
