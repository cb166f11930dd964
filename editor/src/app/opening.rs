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
    /// Reports and records may come by the dozen. Of anything else, the first is opened.
    pub(super) fn open_dropped(&mut self, mut files: Vec<PathBuf>, ctx: &Context) {
        let are_reports = files
            .iter()
            .any(|file| file.is_dir() || is_report_or_record(file));
        if are_reports && self.dialog.is_none() {
            self.take_in(files);
        } else if !files.is_empty() {
            self.open_any_file(files.swap_remove(0), ctx);
        }
    }

    pub(super) fn open_any_file(&mut self, file: PathBuf, ctx: &Context) {
        if let Some(dialog) = self.dialog.take_if(|dialog| dialog.takes_dropped(&file)) {
            dialog.use_dropped(file, self, ctx);
        } else if is_pack(&file) {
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
