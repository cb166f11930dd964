//! Saving and loading records of play.

use super::changed_game::ChangedGame;
use crate::app::App;
use crate::app::file_choice::Purpose;
use crate::app::session::Session;
use crate::safekeeping::earlier_saves;
use crate::state::Notice;
use egui::Context;
use sandtable_exchange::disk::{Output, read_file, read_game};
use sandtable_format::document::Value;
use sandtable_format::model::Kind;
use std::path::PathBuf;

/// A file is being chosen for the record of the branch on show.
pub struct SaveRecord;

impl Purpose for SaveRecord {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("record", "txt")
    }

    fn is_saving(&self) -> bool {
        true
    }

    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game.with_extension("record.txt")
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        let Some(Session {
            project,
            desk,
            views,
            ..
        }) = &mut app.session
        else {
            return;
        };
        let Some(playtest) = views.playtest() else {
            return;
        };
        if let Err(error) = project
            .guard()
            .write(&file, Output::Record, &playtest.record())
        {
            let text = format!("{}: {error}", file.display());
            return app.show_problem("The record was not saved", text);
        }
        let what = match playtest.timeline().tree().all().len() {
            1 => "The record".into(),
            count => format!(
                "Branch {} of {count}, without the others,",
                playtest.timeline().branch() + 1
            ),
        };
        desk.notice = Some(Notice::done(format!(
            "{what} is saved to {}.",
            file.display()
        )));
    }
}

/// A record is being chosen, to be loaded as a branch.
pub struct OpenRecord;

impl Purpose for OpenRecord {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("record", "txt")
    }

    fn hint(&self) -> &'static str {
        "Type or paste its path."
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, _: &Context) {
        match read_file(&file) {
            Ok(text) => app.play_record(
                &file.file_stem().unwrap_or_default().to_string_lossy(),
                &text,
            ),
            Err(error) => {
                let text = crate::words::cannot_read(&file, &error);
                app.show_problem("This record cannot be opened", text);
            }
        }
    }
}

impl App {
    /// An example follows the game, whatever fingerprint it may have.
    pub(in crate::app) fn play_example(&mut self, index: usize) {
        let Some(session) = &mut self.session else {
            return;
        };
        let game = session.project.game();
        let Some((id, example)) = game.examples.get_index(index) else {
            return;
        };
        let name = game.name_of(Kind::Example, id);
        let text = example.record.clone().unwrap_or_default();
        let outcome = session.load_record(&name, &text, None);
        self.report_unplayable(outcome);
    }

    /// Loads a record on the date on which the game is the one that was played. If there is none, it asks.
    pub(in crate::app) fn play_record(&mut self, name: &str, text: &str) {
        let Some(session) = &self.session else {
            return;
        };
        let record = match session.read_record(text) {
            Ok(record) => record,
            Err(why) => return self.report_unplayable(Err(why)),
        };
        let project = &session.project;
        let file = project.history().document();
        match record.fitting_date(file, &record.edition) {
            Ok(as_of) => {
                if let Some(session) = &mut self.session {
                    let outcome = session.load_record(name, text, Some(as_of));
                    self.report_unplayable(outcome);
                }
            }
            Err(changed) => {
                let mut question = ChangedGame::new(name, text, changed);
                question.compare(&record, file, self.earlier_versions());
                self.open_dialog(question);
            }
        }
    }

    /// The open game as it was saved, as it was opened, and in each earlier save. Each is read when it is asked for.
    pub(in crate::app) fn earlier_versions(&self) -> impl Iterator<Item = Value> + Clone + use<> {
        let mut in_memory = Vec::new();
        let mut saves = Vec::new();
        if let Some(Session { project, .. }) = &self.session {
            in_memory = vec![project.saved().clone(), project.source.document().clone()];
            if let Some(safe) = &self.safe
                && let Some(game) = &project.file
            {
                saves = earlier_saves::list(&safe.folder, game);
            }
        }
        let saves = saves
            .into_iter()
            .filter_map(|save| Some(read_game(&save.copy).ok()?.document().clone()));
        in_memory.into_iter().chain(saves)
    }

    pub(super) fn report_unplayable(&mut self, outcome: Result<(), String>) {
        if let Err(text) = outcome {
            self.show_problem("This record cannot be played", text);
        }
    }
}
