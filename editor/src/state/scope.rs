//! What a panel is given, and the actions that it may queue.

use super::{Command, Desk, Notice, OverriddenStep, Project, Work};
use sandtable_check::Finding;
use sandtable_format::document::Path;
use sandtable_format::edit::{Edit, Gesture, Outcome};
use sandtable_format::layers::{Edition, Layer};
use sandtable_format::model::{Game, ScenarioId};

/// A panel's request. It is carried out once all panels have been drawn.
pub enum Action {
    Run(Command),
    /// An edit of the layer that is being edited.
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
    /// Take back a drag or an entry that was given up.
    Abandon(Gesture),
    /// Make the last edit, which an addendum overrides, in that addendum instead.
    Redirect(Box<OverriddenStep>),
    ShowEdition(Edition),
    /// Without a layer, edits go to the printed game.
    ChooseTarget(Option<Layer>),
    /// Go to what a finding is about.
    Reveal(Box<Finding>),
    /// Play a record from its start in the playtest.
    Watch {
        name: String,
        record: String,
    },
    /// Go to Balance, to have other values of a number played.
    TryValues(Path),
    /// Go to where a value is edited.
    Visit(Path),
    Window(WindowTask),
}

/// What only the window can do, since it takes a dialog or another view.
pub enum WindowTask {
    /// Ask for a picture's file.
    ChoosePicture(PictureUse),
    /// Ask for a game's file, to be the earlier (0) or the later (1) side of the comparison.
    CompareWithFile(usize),
    Replay(super::ReplayRequest),
    /// Ask who played a game and how it ended. Without an id, it is a new one.
    EnterGame(Option<sandtable_playtest::GameId>),
}

/// What a picture is wanted for.
pub enum PictureUse {
    /// To be the value at a path.
    Value(Path),
    /// To go into the Markdown at a path, near the characters that are selected.
    InText(Path, Option<std::ops::Range<usize>>),
}

/// What a panel is given.
pub struct Scope<'a> {
    pub project: &'a Project,
    pub desk: &'a mut Desk,
    pub actions: &'a mut Vec<Action>,
}

impl<'a> Scope<'a> {
    /// The game as it is on show.
    pub fn game(&self) -> &'a Game {
        self.project.game()
    }

    /// The scenario on show, unless the game has none.
    pub fn scenario_id(&self) -> Option<ScenarioId> {
        self.project.in_force.scenario_id.clone()
    }

    /// Queues a command, as if it were chosen from a menu.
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
        let Some(id) = self.scenario_id() else {
            let text = "The game has no scenario yet. Add one in the Schedule.";
            self.desk.notice = Some(Notice::problem(text));
            return;
        };
        self.edit(name, move |edit, desk| work(edit, desk, &id));
    }
}
