//! Loading a record of play as a branch of the playtest.

use super::Session;
use crate::state::{Notice, Workspace};
use sandtable_exchange::disk::is_bot_heading;
use sandtable_format::layers::{AsOf, Edition};
use sandtable_rules::play::Record;

impl Session {
    /// Plays a bot's game from its start.
    pub(super) fn watch(&mut self, name: &str, record: &str) {
        if let Err(why) = self.load_record(name, record, None) {
            self.desk.notice = Some(Notice::problem(why));
        } else if let Some(playtest) = self.views.playtest_mut() {
            playtest.rewind(0);
            playtest.watch();
            let text = "This is a bot game. Pause it, move along the timeline, or play on from any moment.";
            self.desk.notice = Some(Notice::done(text));
        }
    }

    /// Fails with a sentence if the text is no record, or names something that this game lacks.
    pub fn read_record<'a>(&self, text: &'a str) -> Result<Record<'a>, String> {
        let record = Record::parse(text).map_err(|fault| format!("At {fault}"))?;
        match record.edition.lacking_in(self.project.game()) {
            Some(lacking) => Err(format!("It does not belong here: {lacking}.")),
            None => Ok(record),
        }
    }

    /// Shows the edition that the record names, on another date if one is given, and adds the record as a branch.
    pub fn load_record(
        &mut self,
        name: &str,
        text: &str,
        as_of: Option<AsOf>,
    ) -> Result<(), String> {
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
        self.ready_playtest(None);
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
