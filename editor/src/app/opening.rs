//! What becomes of a file that is opened, or dropped on the window, whatever kind it is.

use super::App;
use super::file_choice::Purpose;
use super::files::leaving::Next;
use super::imports::tiled_map::is_tiled;
use super::player::is_turn_file;
use super::testers::is_report_or_record;
use crate::safekeeping::reports::is_report;
use egui::Context;
use sandtable_exchange::pack::{self, is_pack};
use sandtable_format::model::{PicturePath, paths};
use sandtable_playtest::TurnFile;
use std::path::{Path, PathBuf};

/// Whether a file is one of those that go to playtesters or come from them.
pub(crate) fn is_for_players(file: &Path) -> bool {
    is_pack(file) || is_turn_file(file) || is_report(file)
}

/// A game, a pack or a turn file is being chosen, to be opened.
pub struct OpenGame;

impl Purpose for OpenGame {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("game", "toml")
    }

    fn filter(&self) -> (String, Vec<&'static str>) {
        (
            "Games, packs and turn files".into(),
            vec!["toml", pack::EXTENSION, TurnFile::EXTENSION],
        )
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.open_any_file(file, ctx);
    }
}

impl App {
    /// Opens the file that the command line names.
    pub fn open_at_launch(&mut self, file: &Path, ctx: &Context) {
        // Work that a crash has left is asked about before a fault in this file is.
        let questions = std::mem::take(&mut self.dialogs);
        if is_for_players(file) {
            self.open_any_file(file.into(), ctx);
        } else {
            self.open_file(file);
        }
        self.dialogs.extend(questions);
    }

    /// Reports and records may come by the dozen. Of anything else, the first is opened.
    pub(super) fn open_dropped(&mut self, files: Vec<PathBuf>, ctx: &Context) {
        let Some(first) = files.first().cloned() else {
            return;
        };
        let are_reports = files
            .iter()
            .any(|file| file.is_dir() || is_report_or_record(file));
        if let Some(dialog) = self.dialogs.pop_if(|it| it.takes_dropped(&first)) {
            dialog.use_dropped(first, self, ctx);
        } else if !self.dialogs.is_empty() {
            let advice = "Finish with the dialog that is open, and then drop it again.";
            self.show_problem("The file was not opened", advice.into());
        } else if are_reports {
            self.take_in(files);
        } else {
            self.open_any_file(first, ctx);
        }
    }

    pub(super) fn open_any_file(&mut self, file: PathBuf, ctx: &Context) {
        if is_pack(&file) {
            self.open_pack(&file);
        } else if is_turn_file(&file) {
            self.open_turn(&file);
        } else if is_report(&file) {
            self.take_in(vec![file]);
        } else if self.player.is_some() {
            self.leave_for(Next::File(file), ctx);
        } else if self.session.is_some() && PicturePath::has_extension(&file.to_string_lossy()) {
            self.use_picture(&file, crate::state::PictureUse::Value(paths::scan()));
        } else if self.takes_as_units(&file) {
            self.open_units(file);
        } else if is_tiled(&file) {
            self.open_tiled_map(file, ctx);
        } else {
            self.leave_for(Next::File(file), ctx);
        }
    }
}
