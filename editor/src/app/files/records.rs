//! Saving and loading records of play, and the table of a batch of bot games.

use super::changed_game::ChangedGame;
use crate::app::dialogs::Dialog;
use crate::app::{App, Session};
use crate::safekeeping::earlier_saves;
use crate::state::{Notice, Workspace};
use sandtable_exchange::disk::is_bot_heading;
use sandtable_exchange::disk::read_game;
use sandtable_exchange::disk::{Output, read_file};
use sandtable_format::layers::{AsOf, Edition};
use sandtable_format::model::Kind;
use sandtable_rules::play::Record;
use std::path::Path;

impl App {
    pub(in crate::app) fn save_record(&mut self, file: &Path) {
        let Some(Session {
            project,
            desk,
            views,
            ..
        }) = &mut self.session
        else {
            return;
        };
        let Some(playtest) = views.playtest() else {
            return;
        };
        if let Err(error) = project
            .guard()
            .write(file, Output::Record, &playtest.record())
        {
            let text = format!("{}: {error}", file.display());
            return self.dialog = Some(Dialog::Problem {
                title: "The record was not saved",
                text,
            });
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

    pub(in crate::app) fn export_batch(&mut self, file: &Path) {
        let Some(Session {
            project,
            desk,
            views,
            ..
        }) = &mut self.session
        else {
            return;
        };
        let Some(run) = &views.balance.run else {
            return;
        };
        match run.as_csv().and_then(|table| {
            project
                .guard()
                .write(file, Output::Export, &table)
                .map_err(|error| error.to_string())
        }) {
            Ok(()) => desk.notice = Some(Notice::done(format!("Exported to {}.", file.display()))),
            Err(cause) => {
                self.dialog = Some(Dialog::Problem {
                    title: "The games were not exported",
                    text: format!("{}: {cause}", file.display()),
                })
            }
        }
    }

    pub(in crate::app) fn open_record(&mut self, file: &Path) {
        match read_file(file) {
            Ok(text) => self.play_record(
                &file.file_stem().unwrap_or_default().to_string_lossy(),
                &text,
            ),
            Err(error) => {
                let text = crate::words::cannot_read(file, &error);
                self.dialog = Some(Dialog::Problem {
                    title: "This record cannot be opened",
                    text,
                });
            }
        }
    }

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
        self.report(outcome);
    }

    /// Loads a record on the date on which the game is the one that was played. If there is none, it asks.
    pub(in crate::app) fn play_record(&mut self, name: &str, text: &str) {
        let Some(session) = &mut self.session else {
            return;
        };
        let record = match session.read_record(text) {
            Ok(record) => record,
            Err(why) => return self.report(Err(why)),
        };
        let project = &session.project;
        let file = project.history().document();
        match record.fitting_date(file, &record.edition) {
            Ok(as_of) => {
                let outcome = session.load_record(name, text, Some(as_of));
                self.report(outcome);
            }
            Err(changed) => {
                let saves = self.safe.as_ref().zip(project.file.as_ref());
                let saves = saves
                    .map(|(safe, game)| earlier_saves::list(&safe.folder, game))
                    .unwrap_or_default();
                let saves = saves
                    .iter()
                    .filter_map(|save| Some(read_game(&save.copy).ok()?.document().clone()));
                let versions = [project.saved().clone(), project.source.document().clone()]
                    .into_iter()
                    .chain(saves);
                let mut question = ChangedGame::new(name, text, changed);
                question.compare(&record, file, versions);
                self.dialog = Some(Dialog::ChangedGame(question.into()));
            }
        }
    }

    pub(in crate::app) fn play_on_changed_game(&mut self, question: &ChangedGame) {
        if let Some(session) = &mut self.session {
            let outcome = session.load_record(&question.name, &question.record, None);
            self.report(outcome);
        }
    }

    fn report(&mut self, outcome: Result<(), String>) {
        if let Err(text) = outcome {
            self.dialog = Some(Dialog::Problem {
                title: "This record cannot be played",
                text,
            });
        }
    }
}

impl Session {
    /// Plays a bot's game from its start.
    pub(in crate::app) fn watch(&mut self, name: &str, record: &str) {
        if let Err(why) = self.load_record(name, record, None) {
            self.desk.notice = Some(Notice::problem(why));
        } else if let Some(playtest) = self.views.playtest_mut() {
            playtest.rewind(0);
            playtest.watch();
            let text = "This is a bot game. Pause it, move along the timeline, or play on from any moment.";
            self.desk.notice = Some(Notice::done(text));
        }
    }

    fn read_record<'a>(&self, text: &'a str) -> Result<Record<'a>, String> {
        let record = Record::parse(text).map_err(|fault| format!("At {fault}"))?;
        match record.edition.lacking_in(self.project.game()) {
            Some(lacking) => Err(format!("It does not belong here: {lacking}.")),
            None => Ok(record),
        }
    }

    /// Shows the edition that the record names, on another date if one is given, and adds the record as a branch.
    fn load_record(&mut self, name: &str, text: &str, as_of: Option<AsOf>) -> Result<(), String> {
        let mut record = self.read_record(text)?;
        record
            .lines
            .retain(|line| !(line.text.is_empty() && is_bot_heading(line.note)));
        let edition = Edition {
            as_of: as_of.unwrap_or(record.edition.as_of),
            ..record.edition.clone()
        };
        let edition = edition.unpinned(self.project.game());
        let date = match edition.as_of {
            AsOf::Printed => ", on the game as printed".into(),
            AsOf::Day(day) => format!(", on the game as of {}", day.in_words()),
            AsOf::Latest => String::new(),
        };
        self.desk.go_to(Workspace::Playtest);
        self.project.show(edition);
        self.ready_playtest();
        let playtest = self
            .views
            .playtest_mut()
            .ok_or("The game has errors. Mend them, and load it again.")?;
        playtest.load(name, &record.lines);
        let text = format!("The record is loaded{date}. Rewind along the timeline to watch it.");
        self.desk.notice = Some(Notice::done(text));
        Ok(())
    }
}
