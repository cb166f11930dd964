//! Commands that make something once the designer has given it a name.

use super::Session;
use crate::state::Command;
use crate::state::{Page, Workspace};
use crate::workspaces::{addenda, rules, save_example, save_position};

pub struct Naming {
    command: Command,
    pub name: String,
    pub is_new: bool,
}

impl Naming {
    pub fn new(command: Command, session: &Session) -> Self {
        let name = match (command, session.views.playtest().map(|playtest| playtest.state())) {
            (Command::SaveExample, Some(state)) => {
                format!("Turn {}, {}", state.turn(), state.board().phase_name(state.phase_index()))
            }
            (Command::SavePosition, Some(state)) => format!("From turn {}", state.turn()),
            _ => String::new(),
        };
        Self { command, name, is_new: true }
    }

    /// What will happen.
    pub fn help(&self) -> &'static str {
        match self.command {
            Command::SaveExample => {
                "Play up to this moment is kept with the game, with how it came out. The validator replays it after every edit."
            }
            Command::SavePosition => {
                "It starts with every unit where it now stands, at the first phase, and lasts for the turns that are left. \
                 Units that are gone are left out, with the points that they gave. A decoy starts with its real marker."
            }
            Command::AddVariant => {
                "An optional rule. What you edit next goes into it, until you go back to the printed game."
            }
            Command::AddAddendum => {
                "An entry of the errata, dated today. What you edit next goes into it, and the printed game stays as it was."
            }
            _ => "Such as night or mud. Say on which turns it holds; what you then edit in the rules goes into it.",
        }
    }

    pub fn title(&self) -> String {
        self.command.name().replace('…', "")
    }
}

impl Session {
    pub(super) fn make(&mut self, naming: Naming) {
        let name = Some(naming.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled").to_owned();
        self.with_scope(|scope, views| match (naming.command, views.playtest()) {
            (Command::SaveExample, Some(playtest)) => save_example(scope, playtest, name),
            (Command::SavePosition, Some(playtest)) => save_position(scope, playtest, name),
            (Command::AddVariant, _) => rules::layers::add_variant(scope, name, true),
            (Command::AddAddendum, _) => addenda::add_entry(scope, name),
            (Command::AddCondition, _) => {
                scope.desk.go_to(Workspace::Rules);
                scope.desk.rules.turn_to(Page::Conditions);
                rules::layers::add_condition(scope, name, true);
            }
            _ => {}
        });
    }
}
