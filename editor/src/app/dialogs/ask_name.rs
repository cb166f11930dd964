//! Commands that make something once the designer has given it a name.

use crate::app::App;
use crate::app::modal::Dialog;
use crate::app::session::Session;
use crate::state::{Command, Page, Workspace};
use crate::widgets::{self, fields::first_field, note};
use crate::workspaces::rules::layers::{FurtherEdits, add_condition, add_variant};
use crate::workspaces::{SavedPosition, addenda, save_example};
use egui::{Context, Ui};

/// Asks for the name of what a command is about to make.
pub struct Naming {
    command: Command,
    name: String,
    is_new: bool,
    position: Option<SavedPosition>,
}

impl Naming {
    pub fn new(command: Command, session: &Session) -> Self {
        let mut position = None;
        let state = session.views.playtest().map(|playtest| playtest.state());
        let name = match (command, state) {
            (Command::SaveExample, Some(state)) => {
                format!(
                    "Turn {}, {}",
                    state.turn(),
                    state.board().phase_name(state.phase_index())
                )
            }
            (Command::SavePosition, Some(state)) => {
                let saved = SavedPosition::of(state);
                let name = saved.name.clone();
                position = Some(saved);
                name
            }
            _ => String::new(),
        };
        Self {
            command,
            name,
            is_new: true,
            position,
        }
    }

    /// What will happen.
    fn help(&self) -> &str {
        if let Some(position) = &self.position {
            return &position.explanation;
        }
        match self.command {
            Command::SaveExample => {
                "Play up to this moment is kept with the game, with how it came out. Sandtable replays it after every edit."
            }
            Command::AddVariant => {
                "An optional rule. What you edit next goes into it, until you go back to the printed game."
            }
            Command::AddAddendum => {
                "An entry of the errata, dated today. What you edit next goes into it, and the printed game stays as it was."
            }
            _ => {
                "Such as night or mud. Say on which turns it holds; what you then edit in the rules goes into it."
            }
        }
    }

    /// The words on the button that makes it.
    fn button(&self) -> &'static str {
        self.position
            .as_ref()
            .map_or("Add it to the game", |position| position.button)
    }

    fn title(&self) -> String {
        self.command.name().replace('…', "")
    }
}

impl Dialog for Naming {
    type Answer = bool;

    fn ask(&mut self, ui: &mut Ui, _: Option<&Session>) -> Option<Self::Answer> {
        widgets::title(ui, self.title());
        first_field(ui, "Name", &mut self.name, "Its name", &mut self.is_new);
        note(ui, self.help());
        widgets::answers(ui, [(self.button(), true), ("Cancel", false)])
    }

    fn answer(self, makes_it: bool, app: &mut App, _: &Context) {
        if makes_it && let Some(session) = &mut app.session {
            session.make(self);
        }
    }
}

impl Session {
    fn make(&mut self, naming: Naming) {
        let name = match naming.name.trim() {
            "" => "Untitled".to_owned(),
            name => name.to_owned(),
        };
        self.with_scope(|scope, views| match (naming.command, views.playtest()) {
            (Command::SaveExample, Some(playtest)) => save_example(scope, playtest, name),
            (Command::SavePosition, _) => {
                if let Some(position) = naming.position {
                    position.add_to_the_game(scope, name);
                }
            }
            (Command::AddVariant, _) => add_variant(scope, name, FurtherEdits::IntoIt),
            (Command::AddAddendum, _) => addenda::add_entry(scope, name),
            (Command::AddCondition, _) => {
                scope.desk.go_to(Workspace::Rules);
                scope.desk.rules.turn_to(Page::Conditions);
                add_condition(scope, name, FurtherEdits::IntoIt);
            }
            _ => {}
        });
    }
}
