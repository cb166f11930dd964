//! Saving and loading records of play, and the table of a batch of bot games.

use super::dialogs::Dialog;
use super::files::Purpose;
use super::{App, Session};
use crate::state::{Notice, Workspace};
use sandtable_engine::file::{Output, read_file};
use sandtable_engine::play::Record;
use std::path::Path;

impl App {
    pub(super) fn save_record(&mut self, file: &Path) {
        let Some(Session { project, desk, views, .. }) = &mut self.session else { return };
        let Some(playtest) = views.playtest_mut() else { return };
        if let Err(error) = project.guard().write(file, Output::Record, &playtest.record(&project.edition)) {
            let text = format!("{}: {error}", file.display());
            return self.dialog = Some(Dialog::Problem { title: "The record was not saved", text });
        }
        playtest.mark_saved();
        let what = match playtest.timeline().branch_count() {
            1 => "The record".into(),
            count => format!("Branch {} of {count}, without the others,", playtest.timeline().branch() + 1),
        };
        desk.notice = Some(Notice::done(format!("{what} is saved to {}.", file.display())));
    }

    pub(super) fn export_batch(&mut self, file: &Path) {
        let Some(Session { project, desk, views, .. }) = &mut self.session else { return };
        let Some(run) = &views.balance.run else { return };
        match run
            .as_csv()
            .and_then(|table| project.guard().write(file, Output::Export, &table).map_err(|error| error.to_string()))
        {
            Ok(()) => desk.notice = Some(Notice::done(format!("Exported to {}.", file.display()))),
            Err(cause) => {
                self.dialog = Some(Dialog::Problem {
                    title: "The games were not exported",
                    text: format!("{}: {cause}", file.display()),
                })
            }
        }
    }

    pub(super) fn save_unsaved_branch(&mut self, ctx: &egui::Context) {
        if let Some(playtest) = self.session.as_mut().and_then(|session| session.views.playtest_mut()) {
            playtest.timeline().unsaved_branch().into_iter().for_each(|branch| playtest.show_branch(branch));
        }
        self.choose_file(Purpose::SaveRecord, ctx);
    }

    pub(super) fn open_record(&mut self, file: &Path) {
        match read_file(file) {
            Ok(text) => self.play_record(&text),
            Err(error) => {
                let text = crate::words::cannot_read(file, &error);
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

    /// The record is in no file of the designer's.
    pub(super) fn resume_playtest(&mut self, text: &str) {
        self.play_record(text);
        self.session
            .iter_mut()
            .filter_map(|session| session.views.playtest_mut())
            .for_each(|playtest| playtest.mark_unsaved());
    }

    fn play_record(&mut self, text: &str) {
        if let Some(Err(text)) = self.session.as_mut().map(|session| session.play_record(text)) {
            self.dialog = Some(Dialog::Problem { title: "This record cannot be played", text });
        }
    }
}

impl Session {
    pub(super) fn watch(&mut self, record: &str) {
        match self.play_record(record) {
            Ok(()) => self.views.playtest_mut().into_iter().for_each(|playtest| {
                playtest.rewind(0);
                playtest.watch();
                self.desk.notice = Some(Notice::done(
                    "This is a bot game. Pause it, move along the timeline, or play on from any moment.",
                ));
            }),
            Err(why) => self.desk.notice = Some(Notice::problem(why)),
        }
    }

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
