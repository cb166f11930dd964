//! What becomes of a file that is opened, or dropped on the window, whatever kind it is.

use super::App;
use super::file_choice::Purpose;
use super::files::leaving::Next;
use super::imports::tiled_map::is_tiled;
use egui::Context;
use sandtable_format::model::{PicturePath, paths};
use std::path::PathBuf;

pub struct OpenGame;

impl Purpose for OpenGame {
    fn file_type(&self) -> (&'static str, &'static str) {
        ("game", "toml")
    }

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context) {
        app.open_any_file(file, ctx);
    }
}

impl App {
    pub(super) fn open_any_file(&mut self, file: PathBuf, ctx: &Context) {
        if let Some(dialog) = self.dialog.take_if(|dialog| dialog.takes_dropped(&file)) {
            dialog.use_dropped(file, self, ctx);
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
