//! Choosing a file, in the desktop's dialog or by typing its path.

pub mod desktop_dialog;
mod typed_path;

use super::App;
use egui::Context;
use sandtable_format::model::{Kind, id_for};
use std::path::{Path, PathBuf};

/// What a file is being chosen for. [`App::choose_file`] asks for the file.
pub trait Purpose {
    /// What the file is, and its extension.
    fn file_type(&self) -> (&'static str, &'static str);

    fn use_file(self: Box<Self>, file: PathBuf, app: &mut App, ctx: &Context);

    /// Goes back to the dialog, if any, from which the file was to be chosen.
    fn give_up(self: Box<Self>, _app: &mut App) {}

    fn is_saving(&self) -> bool {
        false
    }

    /// Whether the game's own file is written over without a warning.
    fn saves_the_game(&self) -> bool {
        false
    }

    /// The file that is offered, given the game's.
    fn suggested_file(&self, game: PathBuf) -> PathBuf {
        game
    }

    /// What the desktop's dialog calls the files that it shows, and their extensions.
    fn filter(&self) -> (String, Vec<&'static str>) {
        let (noun, extension) = self.file_type();
        (format!("Sandtable {noun}"), vec![extension])
    }

    /// Whether a name to save under has an extension that will do.
    fn has_extension(&self, file: &Path) -> bool {
        let (_, extension) = self.file_type();
        file.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// What is said under the box for the path.
    fn hint(&self) -> &'static str {
        if self.is_saving() {
            "Type the folder and the file's name."
        } else if !crate::platform::has_file_drop() {
            "Type or paste its path."
        } else {
            "Type or paste its path. You can also drop a file on the window."
        }
    }

    /// Whether a file that is dropped while its path is asked for is the one chosen.
    fn takes_dropped(&self, _file: &Path) -> bool {
        false
    }
}

impl dyn Purpose {
    /// Adds the extension to a new name that lacks it, such as “Ford” or “Ford v1.2”.
    fn with_extension(&self, file: PathBuf) -> PathBuf {
        if !self.is_saving() || self.has_extension(&file) || file.exists() {
            file
        } else {
            file.with_added_extension(self.file_type().1)
        }
    }
}

impl App {
    /// The file that a dialog offers: the game's own, or one named after it beside the last used.
    fn suggested_file(&self, purpose: &dyn Purpose) -> PathBuf {
        let project = self.session.as_ref().map(|session| &session.project);
        let folder = self
            .preferences
            .recent
            .first()
            .and_then(|file| file.parent())
            .map(Path::to_owned)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        let name = id_for(
            project.map_or("game", |project| project.game().title()),
            Kind::Scenario,
            |_| false,
        );
        let game = project
            .and_then(|project| project.file.clone())
            .unwrap_or_else(|| folder.join(format!("{name}.toml")));
        purpose.suggested_file(game)
    }
}
