//! Saving and loading records of play, and keeping play with the game.

use super::dialogs::Dialog;
use super::{App, Session};
use crate::command::Command;
use crate::state::{Notice, Workspace};
use crate::workspaces::{save_example, save_position};
use sandtable_engine::file::{read_text, write_atomically};
use sandtable_engine::play::Record;
use std::path::Path;

/// A position or an example of play that is waiting for its name.
pub struct Keeping {
    is_example: bool,
    pub name: String,
    pub is_new: bool,
}

impl Keeping {
    pub fn new(command: Command, session: &Session) -> Self {
        let is_example = command == Command::SaveExample;
        let name = session.views.playtest().map_or(String::new(), |playtest| match (playtest.state(), is_example) {
            (state, true) => format!("Turn {}, {}", state.turn(), state.board().phase_name(state.phase_index())),
            (state, false) => format!("From turn {}", state.turn()),
        });
        Self { is_example, name, is_new: true }
    }

    /// A title, and what will happen.
    pub fn words(&self) -> (&'static str, &'static str) {
        match self.is_example {
            true => (
                "Save as an example of play",
                "Play up to this moment is kept with the game, with how it came out. The validator replays it after every edit.",
            ),
            false => (
                "Save the position as a scenario",
                "It starts with every counter where it now stands, at the first phase, and lasts for the turns that are left. \
                 Units that are gone are left out, with the points that they gave.",
            ),
        }
    }
}

impl App {
    pub(super) fn keep(&mut self, keeping: Keeping) {
        let name = Some(keeping.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled").to_owned();
        let Some(session) = &mut self.session else { return };
        session.with_scope(|scope, views| match views.playtest() {
            Some(playtest) if keeping.is_example => save_example(scope, playtest, name),
            Some(playtest) => save_position(scope, playtest, name),
            None => {}
        });
    }

    pub(super) fn save_record(&mut self, file: &Path) {
        let Some(Session { project, desk, views }) = &mut self.session else { return };
        match views.playtest().map(|playtest| write_atomically(file, &playtest.record(&project.edition))) {
            Some(Err(error)) => {
                let text = format!("{}: {error}", file.display());
                self.dialog = Some(Dialog::Problem { title: "The record was not saved", text });
            }
            _ => {
                desk.notice = Some(Notice::done(format!("The record is saved to {}.", file.display())));
                self.settle_notes();
            }
        }
    }

    /// The designer has saved the playtest's notes, or has let them go.
    pub(super) fn settle_notes(&mut self) {
        let playtest = self.session.as_mut().and_then(|session| session.views.playtest_mut());
        playtest.into_iter().for_each(|playtest| playtest.has_unsaved_notes = false);
    }

    pub(super) fn open_record(&mut self, file: &Path) {
        match std::fs::File::open(file).map_err(Into::into).and_then(read_text) {
            Ok(text) => self.play_record(&text),
            Err(error) => {
                let text = crate::cli::cannot_read(file, &error);
                self.dialog = Some(Dialog::Problem { title: "This record cannot be opened", text });
            }
        }
    }

    pub(super) fn play_example(&mut self, index: usize) {
        let example = self.session.as_ref().and_then(|session| session.project.game().examples.get_index(index));
        if let Some(text) = example.and_then(|(_, example)| example.record.clone()) {
            self.play_record(&text);
        }
    }

    fn play_record(&mut self, text: &str) {
        if let Some(Err(text)) = self.session.as_mut().map(|session| session.play_record(text)) {
            self.dialog = Some(Dialog::Problem { title: "This record cannot be played", text });
        }
    }
}

impl Session {
    /// Shows the edition that the record names, and lays the record on its playtest as a branch.
    fn play_record(&mut self, text: &str) -> Result<(), String> {
        let record = Record::parse(text).map_err(|fault| format!("At {fault}"))?;
        if let Some(lacking) = record.edition.lacking_in(self.project.game()) {
            return Err(format!("It does not belong here: {lacking}."));
        }
        self.desk.go_to(Workspace::Playtest);
        self.project.show(record.edition.clone());
        self.ready_playtest();
        self.views.playtest_mut().ok_or("The game has errors. Mend them, and load it again.")?.load(&record.lines);
        self.desk.notice = Some(Notice::done("The record is loaded. Rewind along the timeline to watch it."));
        Ok(())
    }
}
